/* Filling holes and flooding, in flat grids and volumes, against naive's regions. */
#include "tests/volumes/trial.h"

#include <stdlib.h>
#include <string.h>

/* The regions of the cells that are like one of this value. */
static fb_answer regions_like(const fb_input *input, uint64_t value) {
    fb_shape shape = fb_grid_shape(&input->grid);
    shape.cell_bytes = 1;
    uint8_t *cells = malloc(fb_shape_bytes(shape));
    ENSURE(cells);
    for (size_t cell = 0; cell < fb_shape_cells(shape); cell++) {
        uint64_t own = value_at(&input->grid, cell);
        cells[cell] = own == value ||
                      (input->binary && own != input->background && value != input->background);
    }
    fb_answer answer = naive_labels(&(fb_input){.problem = FB_LABEL,
                                                .connectivity = input->connectivity,
                                                .grid = fb_grid_over(cells, shape)});
    free(cells);
    return answer;
}

static void check_random_input(trial *run, bool floods, random_stream *random) {
    const fb_shape shape = random_shape(random, random_below(random, 2));
    const uint32_t cells = (uint32_t)fb_shape_cells(shape), seed = random_below(random, cells);
    const uint32_t sides = random_below(random, 8);
    uint32_t place[3];
    locate(shape, seed, place);
    fb_input input = random_input(run, shape, random);
    choose_background(&input, random);
    input.binary = random_below(random, 2);
    fb_answer map = regions_like(&input, floods ? value_at(&input.grid, seed) : input.background);
    bool *reached = calloc(map.regions + 1, sizeof *reached);
    ENSURE(reached);
    for (size_t cell = 0; cell < cells; cell++) {
        reached[map.labels[cell]] |=
            map.labels[cell] && (floods ? cell == seed : lies_on(sides, shape, cell));
    }
    for (fb_options options = {.variant = fb_variant_default()};
         next_options(run, &options, random);) {
        fb_answer mask = random_answer(shape, 1, random);
        fb_status status =
            floods ? fb_flood_region(&input, place[0], (fb_cell){place[1], place[2]}, &mask,
                                     &options, run->workspace, NULL)
                   : fb_fill_holes(&input, sides, &mask, &options, run->workspace, NULL);
        bool right = status == FB_OK;
        for (size_t cell = 0; cell < cells; cell++) {
            right &= mask.cells[answer_index(&mask, shape, cell)] ==
                     (reached[map.labels[cell]] == floods);
        }
        ensure_right(right, floods ? "the flood" : "the holes", &input, &options);
        release_answer(&mask, shape, 1);
        run->solves++;
    }
    free(reached);
    fb_answer_free(&map);
}

static void a_ring_is_filled_and_wrong_calls_are_refused(void) {
    static const uint8_t ring[3][4] = {{0, 7, 0, 0}, {7, 0, 7, 0}, {0, 7, 0, 0}};
    static const uint8_t filled[3][4] = {{0, 1, 0, 0}, {1, 1, 1, 0}, {0, 1, 0, 0}};
    fb_input input = {.problem = FB_LABEL, .grid = fb_grid_over(ring, fb_flat_shape(3, 4))};
    uint8_t cells[3][4];
    fb_answer mask = {.cells = cells[0], .stride = 4};
    fb_error error;
    ENSURE(fb_fill_holes(&input, FB_LEFT_AND_RIGHT | FB_TOP_AND_BOTTOM, &mask, NULL, NULL, NULL) ==
           FB_OK);
    ENSURE(memcmp(cells, filled, sizeof cells) == 0);
    ENSURE(fb_flood_region(&input, 1, (fb_cell){0, 0}, &mask, NULL, NULL, &error) ==
           FB_ERROR_ARGUMENT);
    ENSURE(strstr(error.message, "outside the 3x4 grid"));
    ENSURE(fb_fill_holes(&input, 0, &(fb_answer){.stride = 4}, NULL, NULL, &error) ==
           FB_ERROR_ARGUMENT);
    ENSURE(strstr(error.message, "needs cells"));
    ENSURE(fb_flood_region(NULL, 0, (fb_cell){0, 0}, &mask, NULL, NULL, NULL) == FB_ERROR_ARGUMENT);
    input.problem = FB_WALLS;
    ENSURE(fb_fill_holes(&input, 0, &mask, NULL, NULL, NULL) == FB_ERROR_ARGUMENT);
}

int main(void) {
    a_ring_is_filled_and_wrong_calls_are_refused();
    trial run = trial_start("naive", volume_thread_counts);
    random_stream random = {5};
    for (int i = 0; i < 600; i++) {
        check_random_input(&run, i % 2, &random);
    }
    trial_end(&run);
    return 0;
}
