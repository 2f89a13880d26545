/* TIFF and BigTIFF through libtiff. ../tiff.c finds the pages among a file's directories, file.c
 * lets libtiff read from memory, axes.c understands the description, layout.c a directory's other
 * tags, and blocks.c decodes. */
#ifndef FLOODBENCH_FORMATS_TIFF_DECODER_H
#define FLOODBENCH_FORMATS_TIFF_DECODER_H

#include "formats/raster/raster.h"

/* The description by which a label map is known when it is read back. */
#define FB_TIFF_LABEL_MAP "floodbench labels"

fb_status fb_write_tiff(fb_output *output, const fb_grid *grid, const fb_answer *answer,
                        fb_error *error);

#ifdef FLOODBENCH_HAVE_TIFF
#include <tiffio.h>

typedef struct fb_tiff {
    TIFF *handle;
    fb_text file;
    uint64_t position;
    fb_reading *reading;
    bool decoding;       /* then some of libtiff's warnings mean that pixels are missing */
    bool unnamed_extras; /* the directory has more samples than its tags explain */
    bool blocks_missing; /* from a directory's list: libtiff makes them look like sparse ones */
    bool holds_array;    /* by tifffile or ImageJ, as only the first directory says */
    bool by_planes;      /* each plane of the directory is a slice */
    uint16_t plane;      /* the one that is being decoded */
    bool mixed;          /* the pages store their pixels in different ways */
    char complaint[128]; /* the first */
} fb_tiff;

/* `file` and `reading` are set. Close it even after a failure. */
fb_status fb_tiff_open(fb_tiff *tiff);
void fb_tiff_close(fb_tiff *tiff);
/* Refuses the file as damaged, with libtiff's complaint. */
fb_status fb_tiff_explain(const fb_tiff *tiff);

/* Tags of the current directory, or their defaults. */
uint16_t fb_tiff_short(const fb_tiff *tiff, uint32_t tag);
uint32_t fb_tiff_long(const fb_tiff *tiff, uint32_t tag);
const char *fb_tiff_text(const fb_tiff *tiff, uint32_t tag);

/* What the description says lies along the pages. Each count is 1 where it says nothing. */
typedef struct fb_tiff_axes {
    uint64_t slices, times, channels;
    bool unnamed; /* there are further axes or series */
    bool planes_are_slices;
} fb_tiff_axes;

static inline uint64_t fb_tiff_stated_pages(const fb_tiff_axes *axes) {
    return axes->slices * axes->times * axes->channels;
}

fb_tiff_axes fb_tiff_find_axes(const fb_tiff *tiff);
/* Fails unless so many pages are one volume. */
fb_status fb_tiff_check_axes(const fb_tiff_axes *axes, uint64_t pages, fb_reading *reading);

bool fb_tiff_holds_array(const fb_tiff *tiff);
/* Equal for directories that store their pixels in the same way. */
uint64_t fb_tiff_hash_layout(const fb_tiff *tiff);
/* The samples of the layout have whole bytes, even where the file's are packed. `converted` is set
 * for a colour space such as CMYK, which libtiff has to turn into the layout's RGBA. */
fb_status fb_tiff_choose_layout(const fb_tiff *tiff, fb_pixel_layout *layout, bool *converted);
/* Adds the current directory's pixels as one layer. */
fb_status fb_tiff_add_pixels(fb_tiff *tiff, fb_raster *raster, bool converted);
#endif

#endif
