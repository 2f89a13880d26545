/* The orientation among Exif tags, through libexif. */
#include "formats/raster/raster.h"

#ifdef FLOODBENCH_HAVE_EXIF
#include <libexif/exif-data.h>
#include <stdlib.h>

fb_status fb_orient_by_exif(fb_raster *raster, const uint8_t *tags, size_t size) {
    /* The library wants the tags as a JPEG file has them: after a name, and in under 64 KB. */
    static const uint8_t name[] = "Exif\0";
    const size_t skipped =
        size >= sizeof name && !memcmp(tags, name, sizeof name) ? sizeof name : 0;
    size = size - skipped < UINT16_MAX ? size - skipped : UINT16_MAX;
    uint8_t *named = malloc(sizeof name + size);
    ExifData *data = named ? exif_data_new() : NULL;
    if (!data) {
        free(named);
        return FB_FAIL_MEMORY(raster->reading->error);
    }
    memcpy(named, name, sizeof name);
    memcpy(named + sizeof name, tags + skipped, size);
    exif_data_unset_option(data, EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
    exif_data_load_data(data, named, (unsigned)(sizeof name + size));
    const ExifEntry *entry = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
    if (entry && entry->size >= 2) {
        const ExifByteOrder order = exif_data_get_byte_order(data);
        raster->orientation = entry->size == 4 && entry->components == 1
                                  ? exif_get_long(entry->data, order)
                                  : exif_get_short(entry->data, order);
    }
    exif_data_unref(data);
    free(named);
    return FB_OK;
}
#else
fb_status fb_orient_by_exif(fb_raster *raster, const uint8_t *tags, size_t size) {
    (void)tags, (void)size;
    static const fb_format exif = {.name = "an image's Exif tags", .package = "libexif-dev"};
    return fb_reject_left_out(&exif, raster->reading->error);
}
#endif
