/* Turning the samples of an image, an array or a table into cells, the same way for every format.
 * A reader says how its pixels are stored and hands them over in order.
 *
 *   pixels.c   samples become a value and a clearness for each pixel
 *   rule.c     a rule makes a cell of those two; the options may give the rule
 *   glance.c   if they don't, the pixels are kept, and looked over for a third value
 *   survey.c   if there is one, they are measured
 *   content.c  and the measures tell what the image holds, which gives the rule */
#ifndef FLOODBENCH_FORMATS_RASTER_H
#define FLOODBENCH_FORMATS_RASTER_H

#include "formats/format.h"
#include "formats/raster/store.h"

#define FB_NATIVE_BIG_ENDIAN (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__)

typedef enum fb_sample_kind { FB_UNSIGNED, FB_SIGNED, FB_FLOAT, FB_BOOL } fb_sample_kind;

/* Clearness runs from opaque to transparent. A missing pixel is background under every rule. */
enum { FB_OPAQUE = 0, FB_TRANSPARENT = 255, FB_MISSING = 256 };

typedef struct fb_pixel_layout {
    fb_sample_kind kind;
    uint32_t bits; /* of a sample: 8, 16, 32 or 64; or 1, 2 or 4, packed from a byte's high end */
    bool big_endian;
    uint32_t samples; /* to a pixel: grey, or red, green and blue; then alpha; then any others */
    bool colour, alpha;
    uint64_t white;    /* the brightest sample; 0 for the greatest that the bits hold */
    bool min_is_white; /* the other way round */
    bool has_no_data;
    uint64_t no_data; /* the bits of the sample that marks a missing pixel */

    bool array;     /* numbers rather than brightness: read by value unless told otherwise */
    bool label_map; /* written by fb_write_labels, so read by value too */
    bool lossy;

    /* Only for one unsigned sample of at most 8 bits. */
    uint32_t palette_size; /* 0 for grey */
    uint8_t palette[256][3];
    uint8_t clearness[256];

    /* For a format whose palette the reader has applied: the value of its first entry. */
    uint64_t first_entry;
} fb_pixel_layout;

enum { FB_MOST_NAMED = 256 };

/* A pixel is foreground if it can be seen, is not named as background, and is bright enough. */
typedef struct fb_cell_rule {
    uint64_t named[FB_MOST_NAMED];
    size_t named_count;
    bool names_foreground;
    bool by_level;
    double weights[3], least; /* the weighted sum of red, green and blue must reach `least` */
    bool joined;              /* all foreground gets one cell value, rather than its own */
    bool inverted;
    uint64_t zero_as; /* the cell of foreground whose value is 0: a value that is background */
} fb_cell_rule;

typedef struct fb_raster {
    fb_reading *reading;
    fb_pixel_layout layout;
    /* A stack is one tall image of `layers` times `height` rows. */
    uint32_t rows, cols, layers, height;
    size_t count; /* of the pixels so far */

    /* A reader may set these after the start. */
    const uint8_t *validity; /* a byte for each pixel; 0 where it is missing */
    unsigned orientation;    /* as in TIFF and Exif: 1 to 8, and anything else for upright */

    fb_cell_rule rule;
    bool keeps_pixels; /* until the end; otherwise they become cells at once */
    fb_store values, clearness, cells;
} fb_raster;

/* Checks the size against the limits. Nothing needs releasing but the reading's result. */
fb_status fb_raster_start(fb_raster *raster, fb_reading *reading, uint64_t rows, uint64_t cols,
                          const fb_pixel_layout *layout);
/* The same for a stack. Its reader then adds each layer for which fb_wants_page holds. */
fb_status fb_raster_start_stack(fb_raster *raster, fb_reading *reading, uint64_t layers,
                                uint64_t rows, uint64_t cols, const fb_pixel_layout *layout);
/* Makes room for one more layer, where a file does not say how many it has. */
fb_status fb_raster_add_layer(fb_raster *raster);
/* The next `count` pixels, which start at a whole byte. */
fb_status fb_raster_add(fb_raster *raster, const void *pixels, size_t count);
/* For pixels that came lattice after lattice, as those of an interlaced image do. */
fb_status fb_raster_reorder(fb_raster *raster, const fb_lattice *lattices, size_t count);
/* Sets the orientation from the block of Exif tags in a JPEG or a PNG. */
fb_status fb_orient_by_exif(fb_raster *raster, const uint8_t *tags, size_t size);
/* Once all have been added: makes the result, and records how it was read. */
fb_status fb_raster_finish(fb_raster *raster);

/* Gives samples of 1 to 8 bits a byte each. They are packed from a byte's high end. */
void fb_unpack_samples(const uint8_t *bytes, uint32_t bits, size_t count, uint8_t *samples);
/* One such sample, of up to 32 bits. */
uint32_t fb_packed_sample(const uint8_t *bytes, uint32_t bits, size_t index);

#endif
