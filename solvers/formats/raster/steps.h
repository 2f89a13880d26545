/* What the steps of a raster, which raster.h lists, offer each other. */
#ifndef FLOODBENCH_FORMATS_STEPS_H
#define FLOODBENCH_FORMATS_STEPS_H

#include "formats/raster/raster.h"

#include <math.h>

/* ---- Pixels ---- */

typedef struct fb_pixels {
    size_t count;
    uint64_t values[FB_BATCH]; /* as stored, with their sign; a colour's samples side by side */
    uint64_t clearness[FB_BATCH];
    bool bright[FB_BATCH]; /* only set for a rule by level */
} fb_pixels;

/* The number that a float of 16, 32 or 64 bits stands for. */
double fb_float_of(uint64_t word, uint32_t bits);
/* Converts the next `count` pixels. Fails at a fraction, unless the rule needs no values. */
fb_status fb_load_pixels(const fb_raster *raster, const uint8_t *bytes, size_t count,
                         fb_pixels *pixels);
/* Whether a pixel is one small sample. Such are kept as they are, with no clearness beside them. */
bool fb_has_byte_pixels(const fb_raster *raster);
/* False if every kept pixel is known to be opaque. */
bool fb_may_be_clear(const fb_raster *raster);
/* The clearness of a pixel that is one small sample. */
uint64_t fb_clearness_of_byte(const fb_pixel_layout *layout, uint64_t sample);
/* Gives back the kept pixels from `start` to `end`, or as many of them as fit a batch. */
void fb_recall_batch(const fb_raster *raster, size_t start, size_t end, fb_pixels *pixels);

typedef struct fb_colour {
    double channels[3]; /* red, green and blue, from 0 to the layout's white */
} fb_colour;

/* How a value looks. */
static inline fb_colour fb_colour_of(const fb_pixel_layout *layout, uint64_t value) {
    if (layout->palette_size > 0) {
        const uint8_t *entry = layout->palette[(uint8_t)value];
        return (fb_colour){{entry[0], entry[1], entry[2]}};
    }
    if (layout->colour) {
        const uint32_t bits = layout->bits, all = (1U << bits) - 1;
        return (fb_colour){{(uint32_t)(value >> 2 * bits), (uint32_t)(value >> bits) & all,
                            (uint32_t)value & all}};
    }
    const double number = layout->kind == FB_UNSIGNED ? (double)value : (double)(int64_t)value;
    const double grey = layout->min_is_white ? (double)layout->white - number : number;
    return (fb_colour){{grey, grey, grey}};
}

static inline double fb_weigh(const double weights[3], fb_colour colour) {
    return weights[0] * colour.channels[0] + weights[1] * colour.channels[1] +
           weights[2] * colour.channels[2];
}

/* The greatest difference within a channel. */
static inline double fb_colour_distance(fb_colour one, fb_colour other) {
    double most = 0;
    for (size_t i = 0; i < 3; i++) {
        const double difference = fabs(one.channels[i] - other.channels[i]);
        most = difference > most ? difference : most;
    }
    return most;
}

/* Luma is Rec. 601's, kept in thousandths of a sample so that no step rounds. */
#define FB_LUMA_SCALE 1000.0
static const double fb_luma_weights[3] = {299, 587, 114};

static inline double fb_luma(fb_colour colour) {
    return fb_weigh(fb_luma_weights, colour);
}

/* ---- Rules ---- */

/* The rule that the options give. Where they give none, it reads by value. */
fb_status fb_rule_from_options(fb_raster *raster);
/* Whether the options or the format settle the rule, whatever the pixels are. */
bool fb_rule_is_given(const fb_raster *raster);
/* Makes the rule cut at a threshold, as fb_read_options defines one. */
void fb_cut_at(fb_raster *raster, double threshold);
/* Makes this value the background, in place of 0. */
void fb_name_background(fb_cell_rule *rule, uint64_t value);
/* Leaves only the pixels that can't be seen as background. */
void fb_name_no_background(fb_raster *raster);
void fb_mark_bright(const fb_raster *raster, fb_pixels *pixels);
/* Replaces the values by cells. */
void fb_apply_rule(const fb_cell_rule *rule, fb_pixels *pixels);

/* ---- The survey ---- */

/* The survey gives these values to the pixels that can't be seen. */
#define FB_TRANSPARENT_VALUE UINT64_C(0x8000000100000001)
#define FB_MISSING_VALUE UINT64_C(0x8000000100000002)

enum { FB_FEW_VALUES = 16, FB_MOST_VALUES = 1 << 17 };

static inline bool fb_is_seen(uint64_t value) {
    return value != FB_TRANSPARENT_VALUE && value != FB_MISSING_VALUE;
}

/* Gives back the values of `count` kept pixels, as the survey has them. */
void fb_recall_values(const fb_raster *raster, size_t start, size_t count, uint64_t *values);

typedef struct fb_survey {
    /* These hold for the whole image. */
    size_t first_count;
    uint64_t first_values[2]; /* of pixels that can be seen; `first_count` is 3 if there are more */
    bool any_transparent, any_missing, any_translucent;

    /* The others are only measured where there are more than two values, the unseen included. In a
     * large and busy image they come from bands of its rows. */
    size_t values;      /* different ones, counted up to FB_MOST_VALUES */
    size_t regions;     /* of equal cells that touch by their sides, within a layer */
    size_t appearances; /* the values of each layer, added up */
    /* The ground is the commonest value. The figure is what is common far from it: one value, if
     * that makes a plateau. Otherwise it is the farthest, or in a lossy image the mean of many. */
    uint64_t ground, figure;
    bool has_plateau;
    bool grey; /* all that can be seen */
    fb_colour ground_colour, figure_colour;
    double span;               /* the greatest difference within a channel */
    double brightest;          /* luma */
    double black, first_entry; /* their shares of the pixels that can be seen */
    uint64_t black_value;

    /* Each of these is a share, from 0 to 1. */
    double tiny;      /* of the regions: those of one or two cells */
    double crossings; /* for each region: corners at which four values meet */
    double stairs;    /* of runs in a row: those whose luma is between that of their neighbours */
    double on_ground; /* of the pixels */
    double common;    /* of the pixels: those whose value covers 2% of the image */
    double flat;      /* of the pixels off the ground: those equal to all their neighbours */
    double edges;     /* of the pairs of neighbours: the unequal ones */
    double gentle;    /* of the edges: those off the ground that step by an eighth of the span */
    double smooth;    /* of the edges: those that step to one of the nearest values */
    double blends;    /* of the pixels at edges, but for ground and figure: those on a slope */

    /* These measure colours along the line from the ground, at 0, to the figure, at 1. */
    double strays;       /* of the pixels off the ground: those far from the line */
    double near_figure;  /* of the pixels past 0.25: those within 0.1 of the figure */
    double level_middle; /* of the pixels past 0.25: those from 0.3 to 0.7 that are on no slope */
    double terraces; /* of the pixels at edges and these: flat ones from 0.12 to 0.88 or, among few
                        exact values, anywhere but on the ground and the figure */
} fb_survey;

/* Measures the kept pixels. Returns false if memory runs out. */
bool fb_survey_pixels(const fb_raster *raster, fb_survey *survey);
/* Only the measures that hold for the whole image. Returns the number of runs of equal values. */
size_t fb_glance_at_pixels(const fb_raster *raster, fb_survey *survey);

/* ---- Content ---- */

typedef struct fb_verdict {
    fb_content content;
    char description[96]; /* such as "a label image, by value" */
    bool obvious;         /* so that the user need not be told */
} fb_verdict;

/* Completes the rule for the kept pixels, or refuses them. */
fb_status fb_choose_rule(fb_raster *raster, fb_verdict *verdict);

#endif
