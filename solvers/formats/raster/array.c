#include "formats/raster/array.h"

#include "formats/case.h"
#include "formats/raster/steps.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

/* A page may come from a volume past the limit, but gzip must not unpack without bound. */
#define MOST_JUSTIFIED (8 * (uint64_t)FB_MAX_CELLS)

static size_t item_size(const fb_array *array) {
    return array->layout.samples * array->layout.bits / 8;
}

static fb_status add_items(fb_raster *raster, const fb_array *array, const uint8_t *items,
                           size_t count) {
    if (array->slope == 0) {
        return fb_raster_add(raster, items, count);
    }
    const fb_pixel_layout *stored = &array->layout;
    const size_t size = item_size(array);
    fb_status status = FB_OK;
    for (size_t batch = 0; count > 0 && status == FB_OK; count -= batch, items += batch * size) {
        uint64_t words[FB_BATCH];
        double values[FB_BATCH];
        batch = count < FB_BATCH ? count : FB_BATCH;
        fb_load_words(items, size, stored->big_endian, batch, words);
        for (size_t i = 0; i < batch; i++) {
            const double item = stored->kind == FB_FLOAT ? fb_float_of(words[i], stored->bits)
                                : stored->kind == FB_SIGNED
                                    ? (double)(int64_t)fb_extend_sign(words[i], size)
                                    : (double)words[i];
            values[i] = array->slope * item + array->intercept;
        }
        status = fb_raster_add(raster, values, batch);
    }
    return status;
}

/* Copies `count` slices across the first axis of an array in Fortran order, into C order. */
static inline __attribute__((always_inline)) void
gather(size_t size, const uint8_t *items, const uint64_t sides[3], size_t count, uint8_t *band) {
    const size_t step = sides[0], rows = sides[1], cols = sides[2];
    for (size_t row = 0; row < rows; row++) {
        for (size_t col = 0; col < cols; col++) {
            const uint8_t *from = items + (col * rows + row) * step * size;
            for (size_t i = 0; i < count; i++) {
                memcpy(band + ((i * rows + row) * cols + col) * size, from + i * size, size);
            }
        }
    }
}

/* Gathers several slices at once, since their items share cache lines. */
static fb_status add_transposed(fb_raster *raster, const fb_array *array, const uint8_t *items,
                                size_t first) {
    const bool flat = array->sides[0] == 1;
    const uint64_t *sides = flat ? (uint64_t[]){array->sides[1], 1, array->sides[2]} : array->sides;
    const size_t size = item_size(array), slice = sides[1] * sides[2];
    const size_t slices = flat ? sides[0] : raster->layers;
    const size_t most = slices < CACHE_LINE / size ? slices : CACHE_LINE / size;
    uint8_t *band = malloc(most * slice * size);
    fb_status status = band ? FB_OK : FB_FAIL_MEMORY(raster->reading->error);
    for (size_t done = 0; done < slices && status == FB_OK; done += most) {
        const size_t count = slices - done < most ? slices - done : most;
        const uint8_t *from = items + (first + done) * size;
        if (size == 1) {
            gather(1, from, sides, count, band);
        } else {
            gather(size, from, sides, count, band);
        }
        status = add_items(raster, array, band, count * slice);
    }
    free(band);
    return status;
}

static fb_status check_length(fb_text file, const fb_array *array, fb_reading *reading) {
    const uint64_t slice = array->sides[1] * array->sides[2] * item_size(array);
    const uint64_t needed = array->sides[0] * slice, left = fb_bytes_left(file);
    fb_justify_bytes(reading, (uint64_t)(file.next - file.start) +
                                  (needed < MOST_JUSTIFIED ? needed : MOST_JUSTIFIED));
    if (left < needed || left - needed > array->most_padding) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found %" PRIu64 " bytes of items, expected %" PRIu64 ": the %s %s", left,
                       needed, left < needed ? array->name : "shape",
                       left < needed ? "is cut short" : "is wrong, or more arrays follow");
    }
    return FB_OK;
}

fb_status fb_read_array(fb_text file, const fb_array *array, fb_reading *reading) {
    const fb_pixel_layout scaled = {.kind = FB_FLOAT,
                                    .bits = 64,
                                    .big_endian = FB_NATIVE_BIG_ENDIAN,
                                    .samples = 1,
                                    .array = true};
    const uint64_t *sides = array->sides;
    reading->page_alone =
        reading->options.page > 0 && array->layout.array && sides[0] <= FB_MAX_SIDE;
    fb_raster raster;
    fb_status status = fb_raster_start_stack(&raster, reading, sides[0], sides[1], sides[2],
                                             array->slope == 0 ? &array->layout : &scaled);
    status = status == FB_OK ? check_length(file, array, reading) : status;
    if (status != FB_OK) {
        return status;
    }
    const size_t first = reading->page_alone ? reading->options.page - 1 : 0;
    const size_t slice = sides[1] * sides[2];
    status = array->fortran_order
                 ? add_transposed(&raster, array, file.next, first)
                 : add_items(&raster, array, file.next + first * slice * item_size(array),
                             raster.layers * slice);
    return status == FB_OK ? fb_raster_finish(&raster) : status;
}
