/* From stored samples to values and clearness, a batch at a time. */
#include "formats/case.h"
#include "formats/raster/steps.h"

#include <math.h>

uint32_t fb_packed_sample(const uint8_t *bytes, uint32_t bits, size_t index) {
    const size_t start = index * bits, end = start + bits;
    uint64_t word = 0;
    for (size_t at = start / 8; at < (end + 7) / 8; at++) {
        word = word << 8 | bytes[at];
    }
    return (uint32_t)(word >> (-end & 7) & ((UINT64_C(1) << bits) - 1));
}

void fb_unpack_samples(const uint8_t *bytes, uint32_t bits, size_t count, uint8_t *samples) {
    if (bits == 8) {
        memcpy(samples, bytes, count);
        return;
    }
    size_t i = 0;
    /* The product holds eight copies of the byte, nine bits apart, so that bit 7 - k of the byte is
     * the top bit of the product's byte k. */
    for (; bits == 1 && i + 8 <= count; i += 8) {
        const uint64_t spread =
            (bytes[i / 8] * UINT64_C(0x8040201008040201)) >> 7 & UINT64_C(0x0101010101010101);
        memcpy(samples + i, &spread, sizeof spread);
    }
    for (; i < count; i++) {
        samples[i] = (uint8_t)fb_packed_sample(bytes, bits, i);
    }
}

/* IEEE 754's binary16 is a sign, 5 bits of exponent and 10 of fraction. */
static double from_half(uint64_t word) {
    const unsigned exponent = word >> 10 & 31, fraction = word & 1023;
    double size = fraction ? NAN : INFINITY;
    if (exponent < 31) {
        const uint64_t units = exponent ? (uint64_t)(1024 + fraction) << (exponent - 1) : fraction;
        size = (double)units * 0x1p-24;
    }
    return word >> 15 ? -size : size;
}

double fb_float_of(uint64_t word, uint32_t bits) {
    const union {
        uint64_t word;
        float single;
        double twice;
    } number = {word};
    return bits == 16 ? from_half(word) : bits == 32 ? number.single : number.twice;
}

/* A number that is not whole gets a value that nobody would name. */
static fb_status convert_floats(const fb_raster *raster, fb_pixels *pixels) {
    const fb_pixel_layout *layout = &raster->layout;
    const uint32_t flags = raster->reading->options.flags;
    /* A float of 32 bits that was written as 0.7 must reach the threshold 0.7. */
    const double threshold = layout->bits == 32 ? (float)raster->reading->options.threshold
                                                : raster->reading->options.threshold;
    for (size_t i = 0; i < pixels->count; i++) {
        const double number = fb_float_of(pixels->values[i], layout->bits);
        const bool fits = number >= -0x1p63 && number < 0x1p63;
        const bool whole = fits && (double)(int64_t)number == number;
        pixels->clearness[i] = isnan(number) ? FB_MISSING : pixels->clearness[i];
        pixels->bright[i] = number >= threshold;
        if (pixels->clearness[i] == FB_MISSING) {
            pixels->values[i] = 0;
        } else if (whole || (flags & (FB_READ_THRESHOLD | FB_READ_NONZERO))) {
            pixels->values[i] = whole ? (uint64_t)(int64_t)number : FB_MISSING_VALUE;
        } else {
            const size_t cell = raster->count + i, row = cell / raster->cols;
            char layer[32] = "";
            if (raster->layers > 1) {
                snprintf(layer, sizeof layer, "layer %zu, ", row / raster->height + 1);
            }
            return FB_FAIL(raster->reading->error, FB_ERROR_INPUT,
                           "found the %s %.9g in %srow %zu, column %zu, expected a whole number%s; "
                           "--threshold X or --nonzero says what is foreground",
                           fits ? "fractional number" : "value", number, layer,
                           row % raster->height + 1, cell % raster->cols + 1,
                           isfinite(number) && !fits ? " of 64 bits" : "");
        }
    }
    return FB_OK;
}

/* Only an alpha of 0 is transparent. */
static uint64_t clearness_of_alpha(uint64_t alpha, uint64_t white) {
    if (alpha == 0 || alpha >= white) {
        return alpha ? FB_OPAQUE : FB_TRANSPARENT;
    }
    const uint64_t opacity = (uint64_t)((double)alpha * 255 / (double)white + 0.5);
    return FB_TRANSPARENT - (opacity ? opacity : 1);
}

/* In place: a pixel's value goes where a sample was that has been read. */
static void join_samples(const fb_pixel_layout *layout, fb_pixels *pixels) {
    const uint64_t *next = pixels->values;
    const uint32_t bits = layout->bits;
    for (size_t i = 0; i < pixels->count; i++, next += layout->samples) {
        if (layout->alpha) {
            pixels->clearness[i] = clearness_of_alpha(next[layout->colour ? 3 : 1], layout->white);
        }
        pixels->values[i] =
            layout->colour ? (next[0] << bits | next[1]) << bits | next[2] : next[0];
    }
}

static void mark_missing(const fb_raster *raster, fb_pixels *pixels) {
    const fb_pixel_layout *layout = &raster->layout;
    const uint64_t sample = layout->no_data;
    const uint64_t no_data =
        layout->colour ? (sample << layout->bits | sample) << layout->bits | sample : sample;
    for (size_t i = 0; i < pixels->count; i++) {
        if ((layout->has_no_data && pixels->values[i] == no_data) ||
            (raster->validity && !raster->validity[raster->count + i])) {
            pixels->values[i] = 0;
            pixels->clearness[i] = FB_MISSING;
        }
    }
}

fb_status fb_load_pixels(const fb_raster *raster, const uint8_t *bytes, size_t count,
                         fb_pixels *pixels) {
    const fb_pixel_layout *layout = &raster->layout;
    pixels->count = count;
    fb_load_words(bytes, layout->bits / 8, layout->big_endian, count * layout->samples,
                  pixels->values);
    memset(pixels->clearness, 0, count * sizeof *pixels->clearness);
    if (layout->samples > 1) {
        join_samples(layout, pixels);
    }
    if (layout->has_no_data || raster->validity) {
        mark_missing(raster, pixels);
    }
    if (layout->kind == FB_FLOAT) {
        return convert_floats(raster, pixels);
    }
    for (size_t i = 0; layout->kind == FB_SIGNED && i < count; i++) {
        pixels->values[i] = fb_extend_sign(pixels->values[i], layout->bits / 8);
    }
    fb_mark_bright(raster, pixels);
    return FB_OK;
}

bool fb_has_byte_pixels(const fb_raster *raster) {
    const fb_pixel_layout *layout = &raster->layout;
    return layout->bits <= 8 && layout->samples == 1 && layout->kind != FB_SIGNED &&
           !raster->validity;
}

bool fb_may_be_clear(const fb_raster *raster) {
    static const uint8_t opaque[sizeof raster->layout.clearness];
    return raster->clearness.width > 0 || raster->layout.has_no_data ||
           memcmp(raster->layout.clearness, opaque, sizeof opaque) != 0;
}

uint64_t fb_clearness_of_byte(const fb_pixel_layout *layout, uint64_t sample) {
    return layout->has_no_data && sample == layout->no_data ? FB_MISSING
                                                            : layout->clearness[sample];
}

void fb_recall_batch(const fb_raster *raster, size_t start, size_t end, fb_pixels *pixels) {
    const size_t count = end - start < FB_BATCH ? end - start : FB_BATCH;
    pixels->count = count;
    fb_store_load(&raster->values, start, count, pixels->values);
    if (!fb_has_byte_pixels(raster)) {
        fb_store_load(&raster->clearness, start, count, pixels->clearness);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        pixels->clearness[i] = fb_clearness_of_byte(&raster->layout, pixels->values[i]);
    }
}
