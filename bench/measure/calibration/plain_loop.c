/* plain-loop VARIANT THREADS RxC: prints the median nanoseconds of labelling a stream of new grids
 * of noise. It uses none of the harness, so scripts/calibrate-first-calls can hold that against it.
 */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/progress.h"
#include "bench/results/statistics.h"
#include "generators/patterns.h"

#include <floodbench/problem.h>

#include <glib.h>

enum { FEWEST_GRIDS = 40, CELLS_IN_ALL = 1 << 24 };

static uint8_t *make_stream(fb_problem problem, fb_shape size, size_t count) {
    size_t cells = fb_shape_cells(size);
    uint8_t *stream = g_malloc0_n(count, cells);
    for (size_t i = 0; i < count; i++) {
        fb_case made;
        fb_error error;
        if (pattern_generate(problem, "noise", size, i, &made, &error) != FB_OK) {
            die_with("noise", &error);
        }
        for (uint32_t row = 0; row < size.rows; row++) {
            memcpy(stream + i * cells + (size_t)row * size.cols, fb_grid_row(&made.input.grid, row),
                   size.cols);
        }
        fb_case_free(&made);
    }
    return stream;
}

int main(int argc, char **argv) {
    if (argc != 4 || !fb_variant_find(argv[1])) {
        die(EXIT_USAGE, "usage: plain-loop VARIANT THREADS RxC");
    }
    fb_options options = {.variant = fb_variant_find(argv[1]),
                          .threads = (uint32_t)parse_whole("THREADS", argv[2], 1, FB_MAX_THREADS)};
    fb_shape size = parse_size(argv[3]);
    size_t cells = fb_shape_cells(size), count = FEWEST_GRIDS + CELLS_IN_ALL / cells;
    fb_problem problem = fb_image_descriptor()->info->problem;
    uint8_t *stream = make_stream(problem, size, count), *in_place = g_malloc0_n(cells, 1);
    fb_input input = {.problem = problem, .grid = fb_grid_over(in_place, size)};
    fb_answer answer = {.labels = g_malloc0_n(cells, sizeof(uint32_t)), .stride = size.cols};
    fb_workspace *workspace = fb_workspace_create(NULL);
    double *times = g_malloc0_n(count, sizeof *times);

    for (size_t i = 0; i < count; i++) {
        fb_error error;
        memcpy(in_place, stream + i * cells, cells);
        double start = seconds_now();
        if (fb_solve(&input, &answer, &options, workspace, &error) != FB_OK) {
            die_with("noise", &error);
        }
        times[i] = seconds_now() - start;
    }
    printf("%.0f\n", median_of(times, count) * 1e9);

    free(times);
    fb_workspace_destroy(workspace);
    free(answer.labels);
    free(in_place);
    free(stream);
    return finish_output(EXIT_FINE);
}
