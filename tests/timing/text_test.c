/* Rounding of figures, and users' text in CSV and on a terminal. */
#include "bench/results/text.h"
#include "tests/support/testing.h"

static void figures_have_three_digits(void **state) {
    (void)state;
    assert_string_equal(format_time(999.4).text, "999 ns");
    assert_string_equal(format_time(999.6).text, "1.00 us");
    assert_string_equal(format_time(99960).text, "100 us");
    assert_string_equal(format_time(1.5e6).text, "1.50 ms");
    assert_string_equal(format_time(2e12).text, "2000 s");
    assert_string_equal(format_time(0).text, "-");
    assert_string_equal(format_ratio(0.01234).text, "0.0123x");
    assert_string_equal(format_memory(3 << 19).text, "1.50 MB");
}

static void assert_csv(const char *text, const char *expected) {
    char field[64] = "";
    FILE *stream = fmemopen(field, sizeof field, "w");
    require(stream);
    write_csv_text(stream, text);
    fclose(stream);
    assert_string_equal(field, expected);
}

static void csv_is_quoted_and_never_a_formula(void **state) {
    (void)state;
    assert_csv("./a.out < x", "./a.out < x");
    assert_csv("noise:density=0.4,grain=4", "\"noise:density=0.4,grain=4\"");
    assert_csv("say \"hi\"\n", "\"say \"\"hi\"\"\n\"");
    assert_csv("=1+1", "'=1+1");
    assert_csv(" @SUM(A1,A2)", "\"' @SUM(A1,A2)\"");
    assert_csv("-1", "'-1");
    assert_csv("+1", "'+1");
    assert_csv("\t=1", "\"'\t=1\"");
    assert_csv("a;=1", "\"a;=1\"");
}

static void assert_copy(char *copy, const char *expected) {
    assert_string_equal(copy, expected);
    free(copy);
}

static void only_utf8_survives(void **state) {
    (void)state;
    assert_copy(copy_as_utf8("\xC3\xA9\xF0\x9F\x8C\x8A\n"), "\xC3\xA9\xF0\x9F\x8C\x8A\n");
    assert_copy(copy_as_utf8("caf\xE9 \xC0\xAF \xED\xA0\x80 \xE2\x82"), "caf? ?? ??? ??");
    assert_copy(copy_printable("\033[2J\n\xC2\x9B."), "?[2J???.");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(figures_have_three_digits),
        cmocka_unit_test(csv_is_quoted_and_never_a_formula),
        cmocka_unit_test(only_utf8_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
