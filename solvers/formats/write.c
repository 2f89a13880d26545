/* An answer as the judge expects it, and a table of regions as CSV. */
#include "formats/case.h"
#include "formats/format.h"

#include <floodbench/formats.h>

#include <stdlib.h>

enum { LINE_ROOM = 16 * FB_NUMBER_ROOM };

/* Area and bounds, with `gap` between them and `closer` after. */
static inline uint8_t *put_region(uint8_t *out, const fb_region_stats *region, bool volume,
                                  uint8_t gap, uint8_t closer) {
    out = fb_put_number(out, region->area, gap);
    out = volume ? fb_put_number(out, region->front + 1, gap) : out;
    out = fb_put_number(out, region->top + 1, gap);
    out = fb_put_number(out, region->left + 1, gap);
    out = volume ? fb_put_number(out, region->back + 1, gap) : out;
    out = fb_put_number(out, region->bottom + 1, gap);
    return fb_put_number(out, region->right + 1, closer);
}

static void write_table(fb_output *output, const fb_region_stats *regions, size_t count,
                        bool volume) {
    fb_output_number(output, count, '\n');
    for (size_t i = 0; i < count && !output->failure; i++) {
        uint8_t *out = fb_output_reserve(output, LINE_ROOM);
        fb_output_advance(output, put_region(out, &regions[i], volume, ' ', '\n'));
    }
}

static fb_status write_regions(fb_output *output, const fb_input *input, const fb_answer *answer,
                               fb_error *error) {
    fb_region_stats *regions = malloc(((size_t)answer->regions + 1) * sizeof *regions);
    if (!regions) {
        return FB_FAIL_MEMORY(error);
    }
    fb_status status = fb_measure_regions(input, answer, regions, error);
    if (status == FB_OK) {
        write_table(output, regions, answer->regions, input->grid.layers > 1);
    }
    free(regions);
    return status;
}

fb_status fb_write_answer(FILE *stream, const fb_input *input, const fb_answer *answer,
                          fb_error *error) {
    fb_status status = fb_check_writable(stream, input, answer, error);
    if (status != FB_OK) {
        return status;
    }
    fb_output output;
    fb_output_start(&output, stream);
    const fb_answer_kind kind = fb_descriptor(input->problem)->answer_kind;
    if (kind == FB_ANSWER_NUMBER) {
        fb_output_number(&output, answer->day, '\n');
    } else if (kind == FB_ANSWER_LABELS) {
        status = write_regions(&output, input, answer, error);
    } else {
        for (size_t row = 0; row < input->grid.rows; row++) {
            fb_output_bytes(&output, answer->cells + row * answer->stride, input->grid.cols);
            fb_output_byte(&output, '\n');
        }
    }
    return status == FB_OK ? fb_output_finish(&output, error) : status;
}

fb_status fb_write_table_as_answer(FILE *stream, const fb_grid *grid, const fb_region_table *table,
                                   fb_error *error) {
    fb_output output;
    fb_output_start(&output, stream);
    write_table(&output, table->regions, table->count, grid->layers > 1);
    return fb_output_finish(&output, error);
}

fb_status fb_write_statistics(FILE *stream, const fb_case *instance, const fb_region_table *table,
                              fb_error *error) {
    if (!stream || !instance || !table || (!table->regions && table->count > 0)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a stream, a case and a table are needed");
    }
    const bool signs = fb_case_has_signs(instance), volume = instance->input.grid.layers > 1;
    const char *header = volume
                             ? "label,value,area,front,top,left,back,bottom,right,centroid_layer,"
                               "centroid_row,centroid_col\n"
                             : "label,value,area,top,left,bottom,right,centroid_row,centroid_col\n";
    fb_output output;
    fb_output_start(&output, stream);
    fb_output_bytes(&output, header, strlen(header));
    uint64_t cell = 0, value = 0;
    for (size_t i = 0; i < table->count && !output.failure; i++) {
        const fb_region_stats *region = &table->regions[i];
        if (region->area == 0) {
            return FB_FAIL(error, FB_ERROR_ARGUMENT, "region %zu has no area", i + 1);
        }
        if (region->value != cell) {
            cell = region->value;
            value = (uint64_t)fb_case_value(instance, cell);
        }
        const bool negative = signs && value >> 63;
        uint8_t *out = fb_put_number(fb_output_reserve(&output, LINE_ROOM), i + 1, ',');
        *out = '-';
        out = fb_put_number(out + negative, negative ? -value : value, ',');
        out = put_region(out, region, volume, ',', ',');
        if (volume) {
            out = fb_put_quotient(out, region->layer_sum + region->area, region->area, ',');
        }
        out = fb_put_quotient(out, region->row_sum + region->area, region->area, ',');
        out = fb_put_quotient(out, region->col_sum + region->area, region->area, '\n');
        fb_output_advance(&output, out);
    }
    return fb_output_finish(&output, error);
}
