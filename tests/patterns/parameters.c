/* Pattern parameters: the spellings that are accepted, and the reasons given for the rest. */
#include "tests/patterns/cases.h"

#include <string.h>

static bool draw_alike(const char *first_spec, const char *second_spec) {
    fb_case first = generate(FB_WALLS, first_spec, 60, 60);
    fb_case second = generate(FB_WALLS, second_spec, 60, 60);
    bool alike = memcmp(first.cells, second.cells, area_of(&first)) == 0;
    fb_case_free(&first);
    fb_case_free(&second);
    return alike;
}

static void spellings_of_a_number_agree(void **state) {
    (void)state;
    static const char *const specs[] = {"noise:density=.4,grain=2",
                                        "noise:grain=2.0,density=4e-1",
                                        "noise:density=0.04E+1,grain=002",
                                        "noise:density=0.39999999999999997,grain=2",
                                        "noise:density=0.4000000000000000000000000001,grain=2",
                                        "noise:density=4000000000000000000000000e-25,grain=2",
                                        "percolation:density=0.4,grain=2"};
    for (size_t i = 0; i < LENGTH(specs); i++) {
        assert_true(draw_alike(specs[i], "noise:density=0.4,grain=2"));
    }
    assert_false(draw_alike("noise:density=0.41,grain=2", "noise:density=0.4,grain=2"));
    assert_false(draw_alike("noise:density=0.4", "noise:density=0.4,grain=2"));
    assert_true(draw_alike("noise:density=0", "solid"));
    assert_true(draw_alike("noise:density=1", "open"));
}

static void grain_makes_each_cell_a_square(void **state) {
    (void)state;
    fb_case fine = generate(FB_LABEL, "noise", 5, 7);
    fb_case coarse = generate(FB_LABEL, "noise:grain=3", 13, 20);
    for (size_t cell = 0; cell < area_of(&coarse); cell++) {
        assert_int_equal(coarse.cells[cell], fine.cells[cell / 20 / 3 * 7 + cell % 20 / 3]);
    }
    fb_case_free(&fine);
    fb_case_free(&coarse);
}

static void steps_sets_the_length_of_the_trip(void **state) {
    (void)state;
    fb_case preset = generate(FB_WARD, "tour", 3, 5);
    fb_case longer = generate(FB_WARD, "tour:steps=300001", 3, 5);
    assert_int_equal(preset.trip_length, 30);
    assert_int_equal(longer.trip_length, 300001);
    fb_case_free(&preset);
    fb_case_free(&longer);
}

static void bad_specs_name_their_fault(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {"", "walls has no pattern ''"},
        {"nois", "walls has no pattern 'nois'"},
        {"noises:grain=1", "no pattern 'noises'"},
        {"ponds", "walls has no pattern 'ponds'"},
        {"noise:", "found '', expected KEY=VALUE"},
        {"noise:grain", "found 'grain', expected KEY=VALUE"},
        {"noise:grain=2,", "expected KEY=VALUE"},
        {"noise:size=2", "no parameter 'size'; it takes density, grain"},
        {"open:grain=2", "it takes none"},
        {"noise:grain=2,grain=2", "grain is given twice"},
        {"noise:grain=0", "expected a whole number from 1 to 1024"},
        {"noise:grain=1025", "from 1 to 1024"},
        {"noise:grain=1.5", "whole number"},
        {"noise:grain=18446744073709551617", "whole number"},
        {"noise:grain=1e99999999999999999999", "whole number"},
        {"noise:density=1.000001", "expected a number from 0 to 1"},
        {"noise:density=-0.1", "found density='-0.1'"},
        {"noise:density=0,4", "found '4', expected KEY=VALUE"},
        {"noise:density=", "expected a number"},
        {"noise:density=.", "expected a number"},
        {"noise:density=0.1.2", "expected a number"},
        {"noise:density=1e", "expected a number"},
        {"noise:density=nan", "expected a number"},
        {"noise:density=0x1", "expected a number"},
    };
    for (size_t i = 0; i < LENGTH(faults); i++) {
        fb_case instance;
        fb_error error = {0};
        assert_int_equal(pattern_find(FB_WALLS, faults[i][0], NULL, NULL), FB_ERROR_ARGUMENT);
        assert_int_equal(
            pattern_generate(FB_WALLS, faults[i][0], fb_flat_shape(4, 4), 1, &instance, &error),
            FB_ERROR_ARGUMENT);
        assert_null(instance.cells);
        if (!strstr(error.message, faults[i][1])) {
            fail_msg("'%s' gave: %s", faults[i][0], error.message);
        }
    }
    assert_int_equal(pattern_find(FB_WALLS, NULL, NULL, NULL), FB_ERROR_ARGUMENT);
    assert_int_equal(pattern_find((fb_problem)FB_PROBLEM_COUNT, "open", NULL, NULL),
                     FB_ERROR_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(spellings_of_a_number_agree),
                                       cmocka_unit_test(grain_makes_each_cell_a_square),
                                       cmocka_unit_test(steps_sets_the_length_of_the_trip),
                                       cmocka_unit_test(bad_specs_name_their_fault)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
