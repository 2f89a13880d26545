/* Volumes large enough for rowsweep to stream its labels past the cache, to flush its lists and to
 * sort many regions, against bfs. */
#include "tests/volumes/trial.h"

#include <stdlib.h>

/* Boxes of three values in a lattice, with specks between them. */
static uint8_t *draw_boxes(fb_shape shape, random_stream *random) {
    uint8_t *cells = malloc(fb_shape_cells(shape)), *next = cells;
    ENSURE(cells);
    for (uint32_t layer = 0; layer < shape.layers; layer++) {
        for (uint32_t row = 0; row < shape.rows; row++) {
            for (uint32_t col = 0; col < shape.cols; col++) {
                bool inside = layer % 5 < 2 && row % 7 < 2 && (col + layer) % 50 < 20;
                *next++ = inside || random_below(random, 300) == 0 ? (uint8_t)(1 + row / 9 % 3) : 0;
            }
        }
    }
    return cells;
}

static void check(trial *run, fb_shape shape, uint32_t gap, uint32_t connectivity, uint32_t flags) {
    random_stream random = {shape.cols};
    uint8_t *cells = draw_boxes(shape, &random);
    const fb_input input = {
        .problem = FB_LABEL, .connectivity = connectivity, .grid = fb_grid_over(cells, shape)};
    const size_t stride = shape.cols + gap;
    fb_answer expected, got = {.labels = malloc(fb_shape_rows(shape) * stride * sizeof(uint32_t)),
                               .stride = stride};
    fb_region_table right = {0}, table = {0};
    fb_options options = {.variant = fb_variant_find("bfs"), .flags = flags};
    ENSURE(got.labels && fb_answer_create(&input, &expected, NULL) == FB_OK);
    ENSURE(fb_label_regions(&input, &expected, NULL, &right, &options, NULL, NULL) == FB_OK);
    for (options.variant = fb_variant_find("rowsweep"); next_options(run, &options, &random);) {
        fb_difference difference = {"it solves"};
        ensure_right(fb_label_regions(&input, &got, NULL, &table, &options, NULL, NULL) == FB_OK &&
                         !fb_describe_difference(&input, &expected, &got, &difference) &&
                         !fb_describe_table_difference(&right, &table, &difference),
                     difference.text, &input, &options);
        run->solves++;
    }
    fb_region_table_free(&right);
    fb_region_table_free(&table);
    fb_answer_free(&expected);
    fb_answer_free(&got);
    free(cells);
}

int main(void) {
    trial run = trial_start("bfs", volume_thread_counts);
    check(&run, (fb_shape){130, 181, 181, 1}, 0, 26, FB_COLUMN_MAJOR);
    check(&run, (fb_shape){20, 50, 4200, 1}, 0, 18, 0);
    check(&run, (fb_shape){3, 4700, 300, 1}, 5, 6, 0);
    check(&run, (fb_shape){3, 100000, 1, 1}, 0, 26, 0);
    trial_end(&run);
    return 0;
}
