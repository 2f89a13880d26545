/* The rule that makes a cell of a pixel, and how the reading options give one. */
#include "formats/case.h"
#include "formats/raster/steps.h"

#include <floodbench/formats.h>

#include <errno.h>
#include <math.h>
#include <stdlib.h>

bool fb_rule_is_given(const fb_raster *raster) {
    const fb_read_options *options = &raster->reading->options;
    return (options->flags & (FB_READ_THRESHOLD | FB_READ_NONZERO | FB_READ_VALUES)) ||
           options->background || raster->layout.array || raster->layout.label_map;
}

/* On the scale to 255, a pixel is bright if its luma, once rounded, reaches the threshold. */
void fb_cut_at(fb_raster *raster, double threshold) {
    fb_cell_rule *rule = &raster->rule;
    const bool scaled =
        !raster->layout.array && threshold >= 0 && threshold <= 255 && threshold == (int)threshold;
    const double white = (double)raster->layout.white * FB_LUMA_SCALE;
    rule->least = !scaled         ? threshold * FB_LUMA_SCALE
                  : threshold > 0 ? (2 * threshold - 1) * white / 510
                                  : -INFINITY;
    memcpy(rule->weights, fb_luma_weights, sizeof rule->weights);
    rule->by_level = rule->joined = true;
    rule->named_count = 0;
}

static bool is_named(const fb_cell_rule *rule, uint64_t value) {
    bool named = false;
    for (size_t i = 0; i < rule->named_count; i++) {
        named |= rule->named[i] == value;
    }
    return named;
}

static void name_value(fb_cell_rule *rule, uint64_t value) {
    if (!is_named(rule, value) && rule->named_count < FB_MOST_NAMED) {
        rule->named[rule->named_count++] = value;
    }
}

void fb_name_background(fb_cell_rule *rule, uint64_t value) {
    rule->named_count = 1;
    rule->named[0] = rule->zero_as = value;
}

void fb_name_no_background(fb_raster *raster) {
    const fb_pixel_layout *layout = &raster->layout;
    const uint8_t *clear = memchr(layout->clearness, FB_TRANSPARENT, sizeof layout->clearness);
    const uint32_t bits = layout->bits * (layout->colour ? 3 : 1);
    /* The cell for 0 is a value that no pixel shows. */
    raster->rule.zero_as = clear && fb_has_byte_pixels(raster)
                               ? (uint64_t)(clear - layout->clearness)
                           : layout->palette_size > 0 ? layout->palette_size
                                                      : UINT64_C(1) << (bits < 62 ? bits : 62);
    raster->rule.named_count = 0;
}

/* Names each value that looks like this colour of 8 bits a channel. */
static void name_colour(fb_raster *raster, const uint8_t colour[3]) {
    const fb_pixel_layout *layout = &raster->layout;
    for (uint32_t index = 0; index < layout->palette_size; index++) {
        if (memcmp(layout->palette[index], colour, 3) == 0) {
            name_value(&raster->rule, index);
        }
    }
    uint64_t samples[3];
    for (size_t i = 0; i < 3; i++) {
        samples[i] = colour[i] * (layout->white / 255) + colour[i] * (layout->white % 255) / 255;
    }
    if (layout->colour) {
        name_value(&raster->rule,
                   (samples[0] << layout->bits | samples[1]) << layout->bits | samples[2]);
    } else if (layout->palette_size == 0 && colour[0] == colour[1] && colour[1] == colour[2]) {
        name_value(&raster->rule, layout->min_is_white ? layout->white - samples[0] : samples[0]);
    }
}

/* Writers choose how to store grey: as colour, by a palette or in fewer bits. So a number is a grey
 * level in a colour image, and where it is too large to be a stored value. */
static void name_number(fb_raster *raster, uint64_t number) {
    const fb_pixel_layout *layout = &raster->layout;
    const bool reduced = layout->palette_size > 0 ? number >= layout->palette_size
                                                  : number > layout->white && !layout->array &&
                                                        number * layout->white % 255 == 0;
    if (layout->colour && number <= layout->white) {
        name_value(&raster->rule, (number << layout->bits | number) << layout->bits | number);
    } else if (reduced && number <= 255) {
        name_colour(raster, (const uint8_t[]){(uint8_t)number, (uint8_t)number, (uint8_t)number});
    } else {
        name_value(&raster->rule, number);
    }
}

/* Takes a whole number or a colour, and returns its end: NULL if there is none. */
static const char *take_name(fb_raster *raster, const char *text) {
    char *end = NULL;
    errno = 0;
    if (text[0] == '#' && strspn(text + 1, "0123456789abcdefABCDEF") == 6) {
        const unsigned long code = strtoul(text + 1, &end, 16);
        name_colour(raster,
                    (const uint8_t[]){(uint8_t)(code >> 16), (uint8_t)(code >> 8), (uint8_t)code});
        return end;
    }
    name_number(raster,
                text[0] == '-' ? (uint64_t)strtoll(text, &end, 10) : strtoull(text, &end, 10));
    return errno || end == text ? NULL : end;
}

static fb_status name_values(fb_raster *raster, const char *list) {
    fb_cell_rule *rule = &raster->rule;
    rule->named_count = 0;
    rule->names_foreground = raster->reading->options.flags & FB_READ_FOREGROUND;
    const char *next = *list ? take_name(raster, list) : list;
    for (size_t count = 1; next && *next == ',' && count < FB_MOST_NAMED; count++) {
        next = take_name(raster, next + 1);
    }
    if (!next || *next) {
        return FB_FAIL(raster->reading->error, FB_ERROR_INPUT,
                       "found %s for --%s, expected up to %d whole numbers or #RRGGBB colours with "
                       "commas between, since the file holds numbers",
                       fb_quote((const uint8_t *)list, (const uint8_t *)list + strlen(list)).text,
                       rule->names_foreground ? "foreground" : "background", FB_MOST_NAMED);
    }
    if (rule->named_count == 0) {
        fb_name_no_background(raster);
    } else {
        rule->zero_as = is_named(rule, 0) ? 0 : rule->named[0];
    }
    if (rule->names_foreground) {
        for (rule->zero_as = 1; is_named(rule, rule->zero_as);) {
            rule->zero_as++;
        }
    }
    return FB_OK;
}

fb_status fb_rule_from_options(fb_raster *raster) {
    const fb_read_options *options = &raster->reading->options;
    raster->rule = (fb_cell_rule){
        .named_count = 1,
        .joined = options->flags & (FB_READ_NONZERO | FB_READ_INVERT | FB_READ_SHAPE),
        .inverted = options->flags & FB_READ_INVERT,
    };
    if (options->flags & FB_READ_THRESHOLD) {
        const fb_pixel_layout *layout = &raster->layout;
        if (!layout->array && layout->kind != FB_FLOAT && options->threshold > 255 &&
            options->threshold > (double)layout->white) {
            return FB_FAIL(
                raster->reading->error, FB_ERROR_INPUT,
                "found the --threshold %.9g, expected at most the image's white, %" PRIu64,
                options->threshold, layout->white < 255 ? 255 : layout->white);
        }
        fb_cut_at(raster, options->threshold);
    }
    return options->background ? name_values(raster, options->background) : FB_OK;
}

void fb_mark_bright(const fb_raster *raster, fb_pixels *pixels) {
    const fb_cell_rule *rule = &raster->rule;
    for (size_t i = 0; rule->by_level && i < pixels->count; i++) {
        const fb_colour colour = fb_colour_of(&raster->layout, pixels->values[i]);
        pixels->bright[i] = fb_weigh(rule->weights, colour) >= rule->least;
    }
}

void fb_apply_rule(const fb_cell_rule *restrict rule, fb_pixels *restrict pixels) {
    for (size_t i = 0; i < pixels->count; i++) {
        const uint64_t value = pixels->values[i], clearness = pixels->clearness[i];
        const bool chosen = (clearness < FB_TRANSPARENT) & (!rule->by_level || pixels->bright[i]) &
                            (is_named(rule, value) == rule->names_foreground);
        const bool foreground = (chosen != rule->inverted) & (clearness != FB_MISSING);
        const uint64_t cell = rule->joined ? FB_FOREGROUND : value ? value : rule->zero_as;
        pixels->values[i] = foreground ? cell : 0;
    }
}
