/* Command-line values: what is accepted, and what the rest is told. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/subjects/selection.h"
#include "tests/support/dying.h"
#include "tests/support/testing.h"

static void unknown_names_list_the_known(void **state) {
    (void)state;
    assert_int_equal(parse_problem("3197"), FB_SWANS);
    assert_int_equal(parse_isa("portable"), FB_ISA_PORTABLE);
    assert_exits(parse_problem("wall"), EXIT_USAGE, "ward, walls, swans, label");
    assert_exits(parse_problem(NULL), EXIT_USAGE, "missing problem");
    assert_exits(parse_isa("sse"), EXIT_USAGE, "portable, avx2, neon");
    assert_exits(parse_isa(fb_isa_available(FB_ISA_NEON) ? "avx2" : "neon"), EXIT_USAGE, "lacks");
    require_pattern(FB_WALLS, "noise:density=0.4");
    assert_exits(require_pattern(FB_WALLS, "nois"), EXIT_USAGE, "spiral");
    assert_exits(require_pattern(FB_WALLS, "noise:colour=1"), EXIT_USAGE, "colour");
}

static void sizes_are_strict(void **state) {
    (void)state;
    fb_shape size = parse_size("1x1000000");
    assert_int_equal(size.rows, 1);
    assert_int_equal(size.cols, 1000000);
    assert_int_equal(parse_size("32768x32768").cols, 32768);
    const char *bad[] = {"",     "5",         "5x",          "x5",
                         "5x5x", "-5x5",      "5x+5",        "5x 5",
                         "0x5",  "1x1000001", "32768x32769", "18446744073709551617x1"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_exits(parse_size(bad[i]), EXIT_USAGE, "bad size");
    }
}

static void numbers_are_strict(void **state) {
    (void)state;
    assert_true(parse_whole("--seed", "18446744073709551615", 0, UINT64_MAX) == UINT64_MAX);
    assert_int_equal(parse_whole("--seed", "010", 10, 10), 10);
    assert_true(parse_real("--seconds", "2.5e-1", 0, 1) == 0.25);
    const char *bad[] = {"", "-1", " 1", "1s", "0x1", "nan", "inf", "1,5", "18446744073709551616"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_exits(parse_whole("--seed", bad[i], 0, UINT64_MAX), EXIT_USAGE, "--seed takes");
        assert_exits(parse_real("seconds", bad[i], 0, 9), EXIT_USAGE, "--seconds takes");
    }
    assert_exits(parse_whole("--threads", "0", 1, 8), EXIT_USAGE, "from 1 to 8, not '0'");
}

static void parameters_stay_with_their_pattern(void **state) {
    (void)state;
    text_list list = {0};
    split_patterns("noise:density=0.4,grain=4,maze,blobs:grain=2", &list);
    split_commas("a,b=1", &list);
    const char *expected[] = {"noise:density=0.4,grain=4", "maze", "blobs:grain=2", "a", "b=1"};
    require(list.count == COUNT_OF(expected));
    for (size_t i = 0; i < list.count; i++) {
        assert_string_equal(list.items[i], expected[i]);
    }
    assert_null(list.items[list.count]);
    assert_exits(split_commas("a,,b", &list), EXIT_USAGE, "empty item");
    text_list_free(&list);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unknown_names_list_the_known),
        cmocka_unit_test(sizes_are_strict),
        cmocka_unit_test(numbers_are_strict),
        cmocka_unit_test(parameters_stay_with_their_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
