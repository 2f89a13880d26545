/* The OpenCV peer and bfs share no code, so each checks the other. */
#include "bench/subjects/plugins/plugin.h"
#include "generators/random.h"
#include "tests/patterns/cases.h"

#include <string.h>

enum { PADDING = 3, DIRT = 0xA5 };

static const fb_variant *peer;
static fb_workspace *workspace;

/* The peer gets padded rows, and an answer full of dirt whose padding it has to leave alone. */
static void compare_once(const fb_input *input, uint32_t threads, const char *name) {
    const fb_grid *grid = &input->grid;
    const size_t stride = grid->cols + PADDING, size = input->problem == FB_LABEL ? 4 : 1;
    uint8_t *cells = malloc(grid->rows * stride);
    void *output = malloc(grid->rows * stride * size);
    require(cells && output);
    memset(cells, 'L', grid->rows * stride);
    memset(output, DIRT, grid->rows * stride * size);
    for (size_t row = 0; row < grid->rows; row++) {
        memcpy(cells + row * stride, grid->cells + row * grid->stride, grid->cols);
    }
    fb_input padded = *input;
    if (threads > 1) { /* and packed rows on one thread */
        padded.grid.cells = cells;
        padded.grid.stride = stride;
    }
    fb_answer expected = solve_by_bfs(input);
    fb_answer answer = {.cells = output, .labels = output, .stride = stride};
    fb_options options = {.variant = peer, .threads = threads};
    assert_int_equal(fb_solve(&padded, &answer, &options, workspace, NULL), FB_OK);
    if (!fb_answers_equal(input, &expected, &answer, NULL)) {
        fail_msg("%s %s at %ux%u, connectivity %u, %u threads",
                 fb_problem_describe(input->problem)->name, name, grid->rows, grid->cols,
                 input->connectivity, threads);
    }
    for (size_t row = 0; row < grid->rows; row++) {
        const uint8_t *padding = (uint8_t *)output + (row * stride + grid->cols) * size;
        assert_int_equal(count_bytes(padding, PADDING * size, DIRT), PADDING * size);
    }
    fb_answer_free(&expected);
    free(output);
    free(cells);
}

/* Frees the case. */
static void compare(fb_case instance, const char *name) {
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        for (uint32_t sides = 4; sides <= (instance.input.problem == FB_LABEL ? 8 : 4);
             sides += 4) {
            instance.input.connectivity = sides;
            compare_once(&instance.input, threads, name);
        }
    }
    fb_case_free(&instance);
}

static void compare_pattern(fb_problem problem, const pattern_info *info) {
    static const uint32_t sizes[][2] = {{1, 2}, {2, 1}, {1, 70}, {70, 1}, {31, 87}, {205, 130}};
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        compare(generate(problem, info->name, sizes[i][0], sizes[i][1]), info->name);
    }
}

static void agrees_on_every_pattern(void **state) {
    (void)state;
    for_each_pattern(compare_pattern);
}

static void agrees_on_tiny_grids(void **state) {
    (void)state;
    random_stream random = random_start(1, 0);
    for (uint32_t seed = 0; seed < 1200; seed++) {
        fb_problem problem = (fb_problem)(seed % FB_PROBLEM_COUNT);
        uint32_t rows = 1 + random_below(&random, 7), cols = 1 + random_below(&random, 7);
        char spec[32];
        if (problem == FB_WARD || problem == FB_LABEL) {
            snprintf(spec, sizeof spec, "letters:values=%u", 2 + random_below(&random, 5));
        } else {
            snprintf(spec, sizeof spec, "noise:density=0.%u", random_below(&random, 10));
        }
        compare(generate_seeded(problem, spec, rows, cols + (problem == FB_SWANS), seed), spec);
    }
}

/* Around the limits of both kinds of distance, the 16-bit labels and floodFill's 16-bit positions.
 */
static void agrees_past_narrow_types(void **state) {
    (void)state;
    for (uint32_t cols = 508; cols <= 516; cols++) {
        compare(generate(FB_SWANS, "solid", 1, cols), "solid");
    }
    for (uint32_t cols = 16001; cols <= 16004; cols++) {
        compare(generate(FB_SWANS, "solid", 1, cols), "solid");
    }
    compare(generate(FB_SWANS, "solid", 300, 300), "solid");
    compare(generate(FB_SWANS, "solid", 1, 70000), "solid");
    compare(generate(FB_SWANS, "solid", 70000, 1), "solid");
    compare(generate(FB_SWANS, "ponds", 2, 70000), "ponds");
    compare(generate(FB_LABEL, "checkerboard", 400, 400), "checkerboard");
    compare(generate(FB_WALLS, "checkerboard", 400, 400), "checkerboard");
}

static void any_byte_is_a_value(void **state) {
    (void)state;
    for (uint32_t values = 2; values <= 6; values++) {
        for (fb_problem problem = FB_WARD; problem <= FB_LABEL; problem += FB_LABEL - FB_WARD) {
            fb_case instance = generate(problem, "letters", 20, 20);
            for (size_t i = 0; i < area_of(&instance); i++) {
                instance.cells[i] = (uint8_t)(instance.cells[i] % values - 1);
            }
            compare(instance, "bytes around zero");
        }
    }
}

static void a_lake_needs_two_swans(void **state) {
    (void)state;
    static const char *const lakes[] = {"..X", "L.X", "LLL"};
    for (size_t i = 0; i < LENGTH(lakes); i++) {
        fb_input input = {
            .problem = FB_SWANS,
            .grid = {.cells = (const uint8_t *)lakes[i], .rows = 1, .cols = 3, .stride = 3}};
        assert_int_equal(
            fb_solve(&input, &(fb_answer){0}, &(fb_options){.variant = peer}, workspace, NULL),
            FB_ERROR_INPUT);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(agrees_on_every_pattern), cmocka_unit_test(agrees_on_tiny_grids),
        cmocka_unit_test(agrees_past_narrow_types), cmocka_unit_test(any_byte_is_a_value),
        cmocka_unit_test(a_lake_needs_two_swans)};
    plugin_spec spec = parse_plugin_spec(PEER_FILE);
    loaded_plugin loaded = load_plugin(&spec, false);
    peer = &loaded.variant;
    workspace = fb_workspace_create(NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    fb_workspace_destroy(workspace);
    plugin_spec_free(&spec);
    return failures;
}
