/* The course of a raster: its pixels arrive, become cells, and are turned upright. */
#include "formats/case.h"
#include "formats/raster/steps.h"

#include <floodbench/formats.h>

#include <stdlib.h>

static uint64_t white_of(const fb_pixel_layout *layout) {
    if (layout->array || layout->palette_size > 0 || layout->kind == FB_FLOAT) {
        return 255;
    }
    return layout->white ? layout->white
                         : UINT64_MAX >> (64 - layout->bits + (layout->kind == FB_SIGNED));
}

static fb_status start(fb_raster *raster, fb_reading *reading, uint64_t layers, uint64_t rows,
                       uint64_t cols, const fb_pixel_layout *layout) {
    /* A grid of label has no trip, so the kept pixels use its slots and are freed with the case. */
    void **slots = reading->result->storage;
    const size_t total = layers * rows * cols;
    *raster = (fb_raster){
        .reading = reading,
        .layout = *layout,
        .rows = (uint32_t)(layers * rows),
        .cols = (uint32_t)cols,
        .layers = (uint32_t)layers,
        .height = (uint32_t)rows,
        .values = {.block = &slots[FB_STORED_TRIP], .total = total, .width = 1},
        .clearness = {.block = &slots[FB_STORED_WARDS], .total = total},
        .cells = {.block = &slots[FB_STORED_CELLS], .total = total, .width = 1},
    };
    raster->layout.white = white_of(layout);
    fb_status status = fb_check_stack(layers, rows, cols, reading->error);
    status = status == FB_OK ? fb_rule_from_options(raster) : status;
    /* Black may turn out to be all that is drawn on a transparent ground. */
    raster->keeps_pixels = !fb_rule_is_given(raster) || layout->palette_size > 0 ||
                           (layout->alpha && !raster->rule.by_level && layout->kind != FB_FLOAT);
    return status;
}

fb_status fb_raster_start(fb_raster *raster, fb_reading *reading, uint64_t rows, uint64_t cols,
                          const fb_pixel_layout *layout) {
    return start(raster, reading, 1, rows, cols, layout);
}

fb_status fb_raster_start_stack(fb_raster *raster, fb_reading *reading, uint64_t layers,
                                uint64_t rows, uint64_t cols, const fb_pixel_layout *layout) {
    const fb_status status =
        start(raster, reading, reading->page_alone ? 1 : layers, rows, cols, layout);
    return status == FB_OK && reading->page_alone ? fb_check_page(reading, layers) : status;
}

fb_status fb_raster_add_layer(fb_raster *raster) {
    raster->layers++;
    raster->rows += raster->height;
    raster->values.total = raster->clearness.total = raster->cells.total =
        (size_t)raster->rows * raster->cols;
    return fb_check_stack(raster->layers, raster->height, raster->cols, raster->reading->error);
}

static bool has_signs(const fb_raster *raster) {
    return raster->layout.kind == FB_SIGNED || raster->layout.kind == FB_FLOAT;
}

static fb_status add_cells(fb_raster *raster, fb_pixels *pixels) {
    fb_apply_rule(&raster->rule, pixels);
    if (!fb_store_add(&raster->cells, pixels->values, pixels->count, has_signs(raster))) {
        return FB_FAIL_MEMORY(raster->reading->error);
    }
    if (raster->cells.width > 1 && !(raster->reading->options.flags & FB_READ_WIDE)) {
        return FB_FAIL(raster->reading->error, FB_ERROR_LIMIT,
                       "found values that need %zu bits, expected bytes without FB_READ_WIDE",
                       8 * raster->cells.width);
    }
    return FB_OK;
}

static fb_status add_batch(fb_raster *raster, const uint8_t *bytes, size_t count) {
    fb_pixels pixels;
    const fb_status status = fb_load_pixels(raster, bytes, count, &pixels);
    raster->count += count;
    if (status != FB_OK || !raster->keeps_pixels) {
        return status == FB_OK ? add_cells(raster, &pixels) : status;
    }
    return fb_store_add(&raster->values, pixels.values, count, has_signs(raster)) &&
                   fb_store_add(&raster->clearness, pixels.clearness, count, false)
               ? FB_OK
               : FB_FAIL_MEMORY(raster->reading->error);
}

static fb_status add_bytes(fb_raster *raster, const uint8_t *bytes, size_t count) {
    uint8_t *samples = fb_store_extend(&raster->values, count);
    if (!samples) {
        return FB_FAIL_MEMORY(raster->reading->error);
    }
    fb_unpack_samples(bytes, raster->layout.bits, count, samples);
    raster->count += count;
    raster->keeps_pixels = true;
    return FB_OK;
}

static bool leaves_palette(const fb_raster *raster) {
    if (raster->layout.palette_size == 0 || !fb_has_byte_pixels(raster)) {
        return false;
    }
    const uint8_t *indexes = *raster->values.block;
    uint8_t greatest = 0;
    for (size_t i = 0; i < raster->count; i++) {
        greatest = indexes[i] > greatest ? indexes[i] : greatest;
    }
    return greatest >= raster->layout.palette_size;
}

fb_status fb_raster_add(fb_raster *raster, const void *pixels, size_t count) {
    const fb_pixel_layout *layout = &raster->layout;
    fb_justify_bytes(raster->reading, (raster->count + count) * layout->samples * layout->bits / 4);
    if (fb_has_byte_pixels(raster)) {
        return add_bytes(raster, pixels, count);
    }
    fb_status status = FB_OK;
    const size_t most = FB_BATCH / layout->samples, size = layout->samples * layout->bits / 8;
    for (size_t done = 0; done < count && status == FB_OK; done += most) {
        status = add_batch(raster, (const uint8_t *)pixels + done * size,
                           count - done < most ? count - done : most);
    }
    return status;
}

fb_status fb_raster_reorder(fb_raster *raster, const fb_lattice *lattices, size_t count) {
    return fb_store_scatter(&raster->values, lattices, count) &&
                   fb_store_scatter(&raster->clearness, lattices, count) &&
                   fb_store_scatter(&raster->cells, lattices, count)
               ? FB_OK
               : FB_FAIL_MEMORY(raster->reading->error);
}

/* Makes the cells of byte pixels in their place, by a table. False if they would not fit. */
static bool settle_bytes(fb_raster *raster) {
    if (!fb_has_byte_pixels(raster) || raster->rule.zero_as > UINT8_MAX) {
        return false;
    }
    fb_pixels table = {.count = 256};
    for (size_t sample = 0; sample < table.count; sample++) {
        table.values[sample] = raster->layout.kind == FB_BOOL ? sample != 0 : sample;
        table.clearness[sample] = fb_clearness_of_byte(&raster->layout, sample);
    }
    fb_mark_bright(raster, &table);
    fb_apply_rule(&raster->rule, &table);
    uint8_t *cells = *raster->values.block;
    for (size_t i = 0, count = raster->count; i < count; i++) {
        cells[i] = (uint8_t)table.values[cells[i]];
    }
    *raster->cells.block = cells;
    *raster->values.block = NULL;
    raster->cells.count = raster->count;
    return true;
}

static fb_status settle_kept_pixels(fb_raster *raster) {
    fb_status status = FB_OK;
    const size_t count = settle_bytes(raster) ? 0 : raster->count;
    for (size_t done = 0; done < count && status == FB_OK; done += FB_BATCH) {
        fb_pixels pixels;
        fb_recall_batch(raster, done, count, &pixels);
        fb_mark_bright(raster, &pixels);
        status = add_cells(raster, &pixels);
    }
    fb_store_free(&raster->values);
    fb_store_free(&raster->clearness);
    return status;
}

/* From 5 on, the stored rows are columns. Some orientations also count either of them backwards. */
static bool turn_upright(fb_raster *raster) {
    const unsigned tag = raster->orientation;
    const bool transposed = tag >= 5;
    fb_lattice places = {.rows = raster->height,
                         .cols = raster->cols,
                         .row_step = transposed ? 1 : raster->cols,
                         .col_step = transposed ? raster->height : 1};
    if (tag == 3 || tag == 4 || tag == 6 || tag == 7) {
        places.start += (places.rows - 1) * (size_t)places.row_step;
        places.row_step = -places.row_step;
    }
    if (tag == 2 || tag == 3 || tag == 7 || tag == 8) {
        places.start += (places.cols - 1) * (size_t)places.col_step;
        places.col_step = -places.col_step;
    }
    raster->height = (uint32_t)(transposed ? places.cols : places.rows);
    raster->cols = (uint32_t)(transposed ? places.rows : places.cols);
    fb_lattice *layers = malloc(raster->layers * sizeof *layers);
    for (size_t i = 0; layers && i < raster->layers; i++) {
        layers[i] = places;
        layers[i].start += i * places.rows * places.cols;
    }
    const bool moved = layers && fb_store_scatter(&raster->cells, layers, raster->layers);
    free(layers);
    return moved;
}

static void record_reading(const fb_raster *raster, const fb_verdict *verdict, bool turned) {
    fb_reading *reading = raster->reading;
    reading->result->record.content = verdict->content;
    fb_record(reading, "%s%s", verdict->description, raster->rule.inverted ? ", inverted" : "");
    if (raster->layout.has_no_data || raster->validity) {
        fb_record(reading, "cells without data are background");
    }
    if (turned) {
        fb_record(reading, "turned by its orientation tag");
    }
    if (reading->options.background) {
        fb_record(reading, "%s %s", raster->rule.names_foreground ? "foreground" : "background",
                  reading->options.background);
    }
    if (!verdict->obvious) {
        fb_warn(reading, 0, "read as %s", verdict->description);
    }
    const double given = reading->options.threshold, stored = raster->rule.least / FB_LUMA_SCALE;
    if (reading->options.flags & FB_READ_THRESHOLD && given > 0 && given != 128 &&
        stored > 2 * given) {
        fb_warn(reading, 0,
                "the threshold %g is a luma out of 255, which is %.0f here; for the stored number "
                "%g, write %g",
                given, stored, given, given - 0.5);
    }
}

fb_status fb_raster_finish(fb_raster *raster) {
    fb_reading *reading = raster->reading;
    if (leaves_palette(raster)) {
        return FB_REJECT_DAMAGED(reading, "image", FB_NOT_IN_PALETTE);
    }
    fb_verdict verdict;
    fb_status status = reading->page_alone ? FB_OK : fb_check_page(reading, raster->layers);
    status = status == FB_OK ? fb_choose_rule(raster, &verdict) : status;
    if (status == FB_OK && raster->keeps_pixels) {
        status = settle_kept_pixels(raster);
    }
    if (status == FB_OK && !raster->rule.joined) {
        const fb_cell_meaning numbers = {
            .numbers = true, .negative = raster->cells.negative, .zero_as = raster->rule.zero_as};
        status = fb_case_explain_cells(reading->result, &numbers, reading->error);
    }
    const bool turned = raster->orientation >= 2 && raster->orientation <= 8;
    if (status == FB_OK && turned && !turn_upright(raster)) {
        status = FB_FAIL_MEMORY(reading->error);
    }
    if (status != FB_OK) {
        return status;
    }
    record_reading(raster, &verdict, turned);
    const fb_shape shape = {raster->layers, raster->height, raster->cols,
                            (uint32_t)raster->cells.width};
    fb_case_adopt_shaped(reading->result, *raster->cells.block, shape);
    return FB_OK;
}
