/* A first, quick look at all the kept pixels. For a mask it is the only one. */
#include "formats/raster/steps.h"

static uint64_t shown_value(uint64_t value, uint64_t clearness) {
    return clearness < FB_TRANSPARENT ? value
           : clearness == FB_MISSING  ? FB_MISSING_VALUE
                                      : FB_TRANSPARENT_VALUE;
}

void fb_recall_values(const fb_raster *raster, size_t start, size_t count, uint64_t *values) {
    if (!fb_may_be_clear(raster)) {
        fb_store_load(&raster->values, start, count, values);
        return;
    }
    for (size_t done = 0; done < count; done += FB_BATCH) {
        fb_pixels pixels;
        fb_recall_batch(raster, start + done, start + count, &pixels);
        for (size_t i = 0; i < pixels.count; i++) {
            values[done + i] = shown_value(pixels.values[i], pixels.clearness[i]);
        }
    }
}

static void note_pixel(fb_survey *survey, uint64_t value, uint64_t clearness) {
    const size_t count = survey->first_count;
    survey->any_translucent |= clearness > FB_OPAQUE && clearness < FB_TRANSPARENT;
    if (clearness >= FB_TRANSPARENT) {
        *(clearness == FB_MISSING ? &survey->any_missing : &survey->any_transparent) = true;
    } else if (count < 2 && (count == 0 || value != survey->first_values[0])) {
        survey->first_values[survey->first_count++] = value;
    } else if (value != survey->first_values[0] && value != survey->first_values[1]) {
        survey->first_count = 3;
    }
}

static size_t glance_at_bytes(const fb_raster *raster, fb_survey *survey) {
    const uint8_t *samples = *raster->values.block;
    bool found[256] = {false};
    size_t runs = 1;
    found[samples[0]] = true;
    for (size_t i = 1, count = raster->count; i < count; i++) {
        found[samples[i]] = true;
        runs += samples[i] != samples[i - 1];
    }
    for (size_t sample = 0; sample < 256; sample++) {
        if (found[sample]) {
            note_pixel(survey, sample, fb_clearness_of_byte(&raster->layout, sample));
        }
    }
    return runs;
}

size_t fb_glance_at_pixels(const fb_raster *raster, fb_survey *survey) {
    *survey = (fb_survey){0};
    if (fb_has_byte_pixels(raster)) {
        return glance_at_bytes(raster, survey);
    }
    size_t runs = 0;
    uint64_t value = 0, clearness = UINT64_MAX;
    for (size_t done = 0; done < raster->count; done += FB_BATCH) {
        fb_pixels pixels;
        fb_recall_batch(raster, done, raster->count, &pixels);
        for (size_t i = 0; i < pixels.count; i++) {
            if (pixels.values[i] != value || pixels.clearness[i] != clearness) {
                value = pixels.values[i];
                clearness = pixels.clearness[i];
                note_pixel(survey, value, clearness);
                runs++;
            }
        }
    }
    return runs;
}
