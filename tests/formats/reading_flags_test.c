/* The flags of fb_read that choose what a cell is. */
#include "tests/formats/expectations.h"

#include <math.h>
#include <string.h>

#define WITH(chosen) (&(fb_read_options){.flags = (chosen)})

static void each_flag_has_its_reading(void **state) {
    (void)state;
    const content image = FILE_OF("P2 4 1 255  0 1 2 200");
    expect_read_as(FB_LABEL, image,
                   &(fb_read_options){.flags = FB_READ_THRESHOLD, .threshold = 1.5}, "1 4\n0011\n");
    expect_read_as(FB_LABEL, image, WITH(FB_READ_VALUES), "1 4\n0123\n");
    expect_read_as(FB_LABEL, image, WITH(FB_READ_NONZERO), "1 4\n0111\n");
    expect_read_as(FB_LABEL, image, WITH(FB_READ_NONZERO | FB_READ_INVERT), "1 4\n1000\n");
    expect_read_as(FB_LABEL, FILE_OF("P2 2 1 255  0 1"), NULL, "1 2\n01\n");
    expect_read_as(FB_LABEL, FILE_OF("1 3\n0ab\n"), WITH(FB_READ_NONZERO), "1 3\n011\n");
    expect_read_as(FB_LABEL, FILE_OF("1 3\n0ab\n"),
                   &(fb_read_options){.flags = FB_READ_FOREGROUND, .background = "b"},
                   "1 3\n00b\n");
    fb_case instance;
    assert_int_equal(
        read_content(FB_LABEL, image, WITH(FB_READ_VALUES | FB_READ_NONZERO), &instance, NULL),
        FB_ERROR_ARGUMENT);
}

static void opposite_flags_are_a_wrong_call(void **state) {
    (void)state;
    const fb_read_options wrong[] = {{.flags = FB_READ_HEADER | FB_READ_NO_HEADER},
                                     {.flags = FB_READ_INDEX | FB_READ_NO_INDEX},
                                     {.flags = FB_READ_THRESHOLD, .threshold = NAN}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        fb_case instance;
        assert_int_equal(read_content(FB_LABEL, FILE_OF("1 1\n1\n"), &wrong[i], &instance, NULL),
                         FB_ERROR_ARGUMENT);
    }
}

static void the_case_records_its_reading(void **state) {
    (void)state;
    fb_case instance;
    require(read_content(FB_LABEL, FILE_OF("P2 4 1 255  0 1 2 0"), NULL, &instance, NULL) == FB_OK);
    assert_int_equal(instance.record.content, FB_CONTENT_LABELS);
    assert_string_equal(instance.record.summary,
                        "a Netpbm image; a label image, by value (--values)");
    fb_case_free(&instance);
}

static void zero_keeps_its_value_as_foreground(void **state) {
    (void)state;
    fb_case instance;
    const fb_read_options options = {.background = "7,9"};
    require(read_content(FB_LABEL, FILE_OF("P2 4 1 255  0 7 2 9"), &options, &instance, NULL) ==
            FB_OK);
    assert_true(instance.cells[0] && !instance.cells[1] && instance.cells[2] && !instance.cells[3]);
    assert_int_equal(fb_case_value(&instance, instance.cells[0]), 0);
    assert_int_equal(fb_case_value(&instance, instance.cells[2]), 2);
    fb_case_free(&instance);
}

static void cells_are_as_narrow_as_their_values(void **state) {
    (void)state;
    static const struct {
        const char *text;
        fb_problem problem;
    } cases[] = {
        {"1 2\n255 0\n", FB_LABEL},
        {"1 2\n-128 127\n", FB_LABEL},
        {"1 2\n-1 128\n", FB_LABEL_16},
        {"1 2\n65535 256\n", FB_LABEL_16},
        {"1 2\n65536 1\n", FB_LABEL_32},
        {"1 2\n4294967295 1\n", FB_LABEL_32},
        {"1 2\n4294967295 -1\n", FB_LABEL_64},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const content file = {cases[i].text, strlen(cases[i].text)};
        fb_case instance;
        require(read_content(FB_LABEL, file, WITH(FB_READ_WIDE), &instance, NULL) == FB_OK);
        assert_int_equal(instance.input.problem, cases[i].problem);
        if (cases[i].problem != FB_LABEL) {
            expect_written(&instance, cases[i].text);
            expect_refused(FB_LABEL, file, FB_ERROR_LIMIT, "0:0: found values that need");
        }
        fb_case_free(&instance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_flag_has_its_reading),
        cmocka_unit_test(opposite_flags_are_a_wrong_call),
        cmocka_unit_test(the_case_records_its_reading),
        cmocka_unit_test(zero_keeps_its_value_as_foreground),
        cmocka_unit_test(cells_are_as_narrow_as_their_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
