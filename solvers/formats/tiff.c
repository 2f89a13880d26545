/* Finding the one image of a TIFF. Besides pages, its directories may hold thumbnails, the levels
 * of a pyramid and masks, and each may have further ones below it. See tiff/decoder.h. */
#include "formats/case.h"
#include "formats/tiff/decoder.h"

#ifdef FLOODBENCH_HAVE_TIFF
enum { MOST_DIRECTORIES = 1024 };

typedef struct directory {
    uint64_t offset;
    uint32_t rows, cols;
    bool nested, reduced, mask;
} directory;

typedef struct directories {
    directory found[MOST_DIRECTORIES];
    size_t count;
} directories;

static uint64_t cells_of(const directory *one) {
    return (uint64_t)one->rows * one->cols;
}

static bool enter(fb_tiff *tiff, uint64_t offset) {
    tiff->unnamed_extras = false;
    return TIFFSetSubDirectory(tiff->handle, offset);
}

/* Describes the current directory, and lists those below it. */
static void note_directory(const fb_tiff *tiff, directories *all, directory *current) {
    const uint32_t kind = fb_tiff_long(tiff, TIFFTAG_SUBFILETYPE);
    current->rows = fb_tiff_long(tiff, TIFFTAG_IMAGELENGTH);
    current->cols = fb_tiff_long(tiff, TIFFTAG_IMAGEWIDTH);
    current->reduced = kind & FILETYPE_REDUCEDIMAGE;
    current->mask = kind & FILETYPE_MASK;
    uint16_t count = 0;
    const uint64_t *offsets = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_SUBIFD, &count, &offsets);
    for (size_t i = 0; !current->nested && i < count && all->count < MOST_DIRECTORIES; i++) {
        all->found[all->count++] = (directory){.offset = offsets[i], .nested = true};
    }
}

static bool halves(uint32_t side, uint32_t whole) {
    return side < whole && (side == whole / 2 || side == (whole + 1) / 2);
}

static fb_status list_directories(fb_tiff *tiff, directories *all) {
    directory previous = {0};
    for (bool more = true; more && all->count < MOST_DIRECTORIES;) {
        directory *current = &all->found[all->count++];
        *current = (directory){.offset = TIFFCurrentDirOffset(tiff->handle)};
        note_directory(tiff, all, current);
        /* ImageMagick calls the levels of its pyramids pages. */
        current->reduced |=
            halves(current->rows, previous.rows) && halves(current->cols, previous.cols);
        previous = *current;
        more = !TIFFLastDirectory(tiff->handle);
        if (more && !TIFFReadDirectory(tiff->handle)) {
            return fb_tiff_explain(tiff);
        }
    }
    if (all->count == MOST_DIRECTORIES) {
        return FB_REJECT_STACK(tiff->reading, "pages");
    }
    for (directory *each = all->found; each < all->found + all->count; each++) {
        if (each->nested && !enter(tiff, each->offset)) {
            return fb_tiff_explain(tiff);
        }
        if (each->nested) {
            note_directory(tiff, all, each);
        }
    }
    return FB_OK;
}

/* The image is the largest. Another is a page too, unless it is marked as reduced, or is smaller
 * and one of the two lies below another directory. Pages would become the layers of a volume. */
static fb_status find_image(const fb_tiff *tiff, const directories *all, const directory **image,
                            const directory **mask) {
    const directory *const end = all->found + all->count, *best = all->found;
    for (const directory *each = all->found; each < end; each++) {
        const bool better = cells_of(each) == cells_of(best) ? best->reduced && !each->reduced
                                                             : cells_of(each) > cells_of(best);
        best = !each->mask && (best->mask || better) ? each : best;
    }
    size_t unmarked = 0;
    for (const directory *each = all->found; each < end; each++) {
        const bool same_size = each->rows == best->rows && each->cols == best->cols;
        unmarked += !each->mask && !each->reduced && !each->nested;
        if (each != best && each->mask && same_size) {
            *mask = each;
        } else if (unmarked > 1 || (each != best && same_size && each->reduced == best->reduced)) {
            return FB_REJECT_STACK(tiff->reading, "pages");
        }
    }
    *image = best;
    return FB_OK;
}

static fb_status add_directory(fb_tiff *tiff, const directory *source, fb_reading *reading,
                               const uint8_t *validity, fb_raster *raster) {
    if (!enter(tiff, source->offset)) {
        return fb_tiff_explain(tiff);
    }
    fb_pixel_layout layout;
    bool converted = false;
    fb_status status = fb_tiff_choose_layout(tiff, &layout, &converted);
    if (status == FB_OK) {
        status = fb_raster_start(raster, reading, source->rows, source->cols, &layout);
    }
    raster->validity = validity;
    return status == FB_OK ? fb_tiff_add_pixels(tiff, raster, converted) : status;
}

/* The mask is read first, as a case of its own. */
static fb_status read_directories(fb_tiff *tiff, const directory *image, const directory *mask) {
    fb_case valid = {0};
    fb_raster raster;
    fb_status status = FB_OK;
    if (mask) {
        fb_reading of_mask = *tiff->reading;
        of_mask.options = (fb_read_options){.flags = FB_READ_NONZERO};
        of_mask.result = &valid;
        valid.input.problem = tiff->reading->result->input.problem;
        status = add_directory(tiff, mask, &of_mask, NULL, &raster);
        status = status == FB_OK ? fb_raster_finish(&raster) : status;
    }
    status =
        status == FB_OK ? add_directory(tiff, image, tiff->reading, valid.cells, &raster) : status;
    if (status == FB_OK) {
        raster.orientation = fb_tiff_short(tiff, TIFFTAG_ORIENTATION);
        status = fb_raster_finish(&raster);
    }
    fb_case_free(&valid);
    return status;
}

static fb_status read_tiff(fb_text file, fb_reading *reading) {
    fb_tiff tiff = {.file = file, .reading = reading};
    directories all;
    all.count = 0;
    const directory *image = NULL, *mask = NULL;
    fb_status status = fb_tiff_open(&tiff);
    status = status == FB_OK ? list_directories(&tiff, &all) : status;
    status = status == FB_OK ? find_image(&tiff, &all, &image, &mask) : status;
    status = status == FB_OK ? read_directories(&tiff, image, mask) : status;
    fb_tiff_close(&tiff);
    return status;
}
#endif

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, "II*\0") || FB_OPENS_WITH(file, "MM\0*") ||
           FB_OPENS_WITH(file, "II+\0") || FB_OPENS_WITH(file, "MM\0+");
}

const fb_format fb_tiff_format = {
    .name = "a TIFF image",
    .probe = probe,
    .package = "libtiff-dev",
#ifdef FLOODBENCH_HAVE_TIFF
    .read = read_tiff,
#endif
    .ending = ".tif",
    .other_ending = ".tiff",
    .label_format = FB_LABELS_TIFF,
    .write = fb_write_tiff,
};
