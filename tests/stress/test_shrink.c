/* The shrinker, on failures whose smallest case is known. */
#include "bench/judge/shrink.h"
#include "generators/patterns.h"
#include "tests/support/testing.h"

#include <string.h>

/* Fails on three walls in a row above an open cell. */
static shrink_reply has_ledge(void *user, const fb_case *candidate) {
    const fb_grid *grid = &candidate->input.grid;
    int *tries_left = user;
    if ((*tries_left)-- == 0) {
        return SHRINK_STOP;
    }
    for (uint32_t row = 0; row + 1 < grid->rows; row++) {
        for (uint32_t col = 0; col + 2 < grid->cols; col++) {
            const uint8_t *cell = grid->cells + row * grid->stride + col;
            if (memcmp(cell, "111", 3) == 0 && cell[grid->stride + 1] == '0') {
                return SHRINK_FAILS;
            }
        }
    }
    return SHRINK_PASSES;
}

/* No dropping of rows or columns leads from the first size to the second. */
static shrink_reply has_odd_size(void *user, const fb_case *candidate) {
    (void)user;
    const fb_grid *grid = &candidate->input.grid;
    bool fails = (grid->rows == 6 && grid->cols == 6) || (grid->rows == 1 && grid->cols == 13);
    return fails ? SHRINK_FAILS : SHRINK_PASSES;
}

static bool never(void *user) {
    (void)user;
    return false;
}

static shrink_reply is_40_by_40(void *user, const fb_case *candidate) {
    (void)user;
    const fb_grid *grid = &candidate->input.grid;
    return grid->rows == 40 && grid->cols == 40 ? SHRINK_FAILS : SHRINK_PASSES;
}

static bool edits_ran_out(void *user) {
    int *edits_left = user;
    return --*edits_left == 0;
}

static fb_case noise(uint32_t side) {
    fb_case instance;
    require(pattern_generate(FB_WALLS, "noise", fb_flat_shape(side, side), 1, &instance, NULL) ==
            FB_OK);
    return instance;
}

static void a_large_case_shrinks_in_few_tries(void **state) {
    (void)state;
    fb_case instance = noise(1000);
    int tries_left = 100;
    assert_true(shrink_case(&(shrink_request){has_ledge, never, &tries_left, NULL}, &instance));
    assert_int_equal(instance.input.grid.rows * instance.input.grid.cols, 6);
    assert_memory_equal(instance.cells, "111000", 6);
    fb_case_free(&instance);
}

static void a_stopped_shrink_keeps_a_failing_case(void **state) {
    (void)state;
    fb_case instance = noise(100);
    int tries_left = 3;
    assert_false(shrink_case(&(shrink_request){has_ledge, never, &tries_left, NULL}, &instance));
    assert_int_equal(tries_left, -1);
    assert_in_range(instance.input.grid.rows * instance.input.grid.cols, 7, 9999);
    assert_int_equal(has_ledge(&tries_left, &instance), SHRINK_FAILS);
    fb_case_free(&instance);
}

/* On a plain grid, all edits but the first few repeat an earlier one or change nothing. */
static void edits_that_give_nothing_to_try_can_be_stopped(void **state) {
    (void)state;
    fb_case instance;
    require(pattern_generate(FB_WALLS, "open", fb_flat_shape(40, 40), 1, &instance, NULL) == FB_OK);
    for (int edits = 100; edits <= 1000; edits *= 10) {
        int left = edits;
        assert_false(
            shrink_case(&(shrink_request){is_40_by_40, edits_ran_out, &left, NULL}, &instance));
        assert_true(left >= -1);
    }
    fb_case_free(&instance);
}

static void a_tiny_case_is_found_where_dropping_cannot_lead(void **state) {
    (void)state;
    fb_case instance = noise(6);
    const case_plan plan = {.problem = FB_WALLS, .size = fb_flat_shape(1000, 1000), .seed = 1};
    assert_true(shrink_case(&(shrink_request){has_odd_size, never, NULL, &plan}, &instance));
    assert_int_equal(instance.input.grid.cols, 13);
    assert_memory_equal(instance.cells, "0000000000000", 13);
    fb_case_free(&instance);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_case_shrinks_in_few_tries),
        cmocka_unit_test(a_stopped_shrink_keeps_a_failing_case),
        cmocka_unit_test(edits_that_give_nothing_to_try_can_be_stopped),
        cmocka_unit_test(a_tiny_case_is_found_where_dropping_cannot_lead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
