/* Every pattern gives a legal input, at any size and at the ends of its parameters' ranges. */
#include "tests/patterns/cases.h"

#include <string.h>

static bool fits_judge(const fb_case *instance) {
    const fb_problem_info *problem = fb_problem_describe(instance->input.problem);
    return instance->input.grid.rows <= problem->judge_side &&
           instance->input.grid.cols <= problem->judge_side;
}

static void require_valid(fb_problem problem, const char *spec, uint32_t rows, uint32_t cols) {
    if (problem == FB_SWANS && rows * cols == 1) {
        return;
    }
    fb_case instance = generate(problem, spec, rows, cols), reread = {0};
    assert_in_range(instance.trip_length, 0, 200000);
    size_t size = 0;
    char *text = case_text(&instance, &size);
    fb_error error;
    if (fb_read(problem, text, size, NULL, &reread, &error) != FB_OK ||
        (fits_judge(&instance) && fb_check(problem, text, size, &error) != FB_OK)) {
        fail_msg("%s %s at %ux%u: %s", fb_problem_describe(problem)->name, spec, rows, cols,
                 error.message);
        abort();
    }
    assert_int_equal(reread.input.grid.rows, rows);
    assert_int_equal(reread.input.grid.cols, cols);
    assert_memory_equal(reread.input.grid.cells, instance.cells, area_of(&instance));
    assert_int_equal(reread.input.ward_count, instance.input.ward_count);
    free(text);
    fb_case_free(&reread);
    fb_case_free(&instance);
}

static void check_small_sizes(fb_problem problem, const pattern_info *info) {
    static const uint32_t sides[] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 13, 31, 64};
    for (size_t i = 0; i < LENGTH(sides) * LENGTH(sides); i++) {
        require_valid(problem, info->name, sides[i / LENGTH(sides)], sides[i % LENGTH(sides)]);
    }
}

static void check_extreme_sizes(fb_problem problem, const pattern_info *info) {
    uint32_t side = fb_problem_describe(problem)->judge_side;
    require_valid(problem, info->name, side, side);
    if (problem == FB_WARD || problem == FB_SWANS) { /* their staging depends on the size */
        require_valid(problem, info->name, 1, FB_MAX_SIDE);
        require_valid(problem, info->name, FB_MAX_SIDE / 10, 1);
    }
}

static void check_parameter_ranges(fb_problem problem, const pattern_info *info) {
    for (size_t i = 0; i < info->parameter_count; i++) {
        const pattern_parameter *parameter = &info->parameters[i];
        if (strcmp(parameter->name, "bits") == 0) {
            continue; /* wide cells are numbers, outside the judge's format: see wide.c */
        }
        const double values[] = {parameter->least, parameter->whole ? 3 : 0.25,
                                 parameter->most < 200000 ? parameter->most : 200000};
        for (size_t value = 0; value < LENGTH(values); value++) {
            char spec[96];
            snprintf(spec, sizeof spec, "%s:%s=%g", info->name, parameter->name, values[value]);
            require_valid(problem, spec, 1, 2);
            require_valid(problem, spec, 5, 1);
            require_valid(problem, spec, 37, 50);
        }
    }
}

static void check_description(fb_problem problem, const pattern_info *info) {
    pattern_info found;
    assert_int_equal(pattern_find(problem, info->name, &found, NULL), FB_OK);
    assert_ptr_equal(found.parameters, info->parameters); /* so no other row has this name */
    assert_true(strlen(info->worst_for) > 0);
    if (problem == FB_LABEL) {
        fb_case grid = generate(problem, info->name, 50, 50);
        size_t binary = count_bytes(grid.cells, 2500, 0) + count_bytes(grid.cells, 2500, '1');
        assert_int_equal(binary < 2500, info->many_valued);
        fb_case_free(&grid);
    }
}

static void patterns_hold_at_small_sizes(void **state) {
    (void)state;
    for_each_pattern(check_small_sizes);
}

static void patterns_hold_at_extreme_sizes(void **state) {
    (void)state;
    for_each_pattern(check_extreme_sizes);
}

static void patterns_hold_over_their_ranges(void **state) {
    (void)state;
    for_each_pattern(check_parameter_ranges);
}

static void the_catalogue_describes_itself(void **state) {
    (void)state;
    for_each_pattern(check_description);
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        assert_true(pattern_count((fb_problem)problem) >= 16);
        assert_null(pattern_at((fb_problem)problem, pattern_count((fb_problem)problem)).name);
    }
}

static void impossible_sizes_are_refused(void **state) {
    (void)state;
    fb_case instance;
    assert_int_equal(pattern_generate(FB_SWANS, "open", fb_flat_shape(1, 1), 1, &instance, NULL),
                     FB_ERROR_INPUT);
    assert_int_equal(pattern_generate(FB_WALLS, "open", fb_flat_shape(0, 5), 1, &instance, NULL),
                     FB_ERROR_INPUT);
    assert_int_equal(
        pattern_generate(FB_WARD, "open", fb_flat_shape(32768, 32769), 1, &instance, NULL),
        FB_ERROR_LIMIT);
    assert_null(instance.cells);
}

/* Unrelated grids agree on half their cells, also when one is slid along the other. */
static void nearby_seeds_are_unrelated(void **state) {
    (void)state;
    enum { CELLS = 10000, MOST_SLIDE = 3 };
    for (uint64_t seed = 0; seed < 20; seed++) {
        fb_case first = generate_seeded(FB_WALLS, "noise", 1, CELLS + 2 * MOST_SLIDE, seed);
        fb_case second = generate_seeded(FB_WALLS, "noise", 1, CELLS + 2 * MOST_SLIDE, seed + 1);
        for (size_t slide = 0; slide <= (size_t)2 * MOST_SLIDE; slide++) {
            size_t agreed = 0;
            for (size_t i = 0; i < CELLS; i++) {
                agreed += first.cells[i + MOST_SLIDE] == second.cells[i + slide];
            }
            assert_in_range(agreed, 4750, 5250);
        }
        fb_case_free(&first);
        fb_case_free(&second);
    }
}

static void expect_conversion(fb_problem problem, const char *cells, const char *expected) {
    fb_case instance;
    const fb_grid shape = {.cells = (const uint8_t *)cells, .rows = 2, .cols = 3, .stride = 4};
    require(case_from_shape(problem, &shape, 1, &instance, NULL) == FB_OK);
    assert_memory_equal(instance.cells, expected, 6);
    for (size_t i = 0; i < instance.input.ward_count; i++) {
        fb_cell ward = instance.input.wards[i];
        assert_int_not_equal(cells[ward.row * 4 + ward.col], 0);
    }
    fb_case_free(&instance);
}

static void shapes_become_cases(void **state) {
    (void)state;
    const char *shape = "\0ab?c\0\0?";
    expect_conversion(FB_WARD, shape, "abbbaa");
    expect_conversion(FB_WALLS, shape, "100011");
    expect_conversion(FB_SWANS, shape, "XL.LXX");
    expect_conversion(FB_LABEL, shape, (const char[]){0, '1', '1', '1', 0, 0});
    expect_conversion(FB_SWANS, "\0\0\0?\0\0\0?", "LXXXXL");
    expect_conversion(FB_SWANS, "\0a\0?\0\0\0?", "L.XXXL");
    expect_conversion(FB_WARD, "\0\0\0?\0\0\0?", "aaaaaa");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(patterns_hold_at_small_sizes),
                                       cmocka_unit_test(patterns_hold_at_extreme_sizes),
                                       cmocka_unit_test(patterns_hold_over_their_ranges),
                                       cmocka_unit_test(the_catalogue_describes_itself),
                                       cmocka_unit_test(impossible_sizes_are_refused),
                                       cmocka_unit_test(nearby_seeds_are_unrelated),
                                       cmocka_unit_test(shapes_become_cases)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
