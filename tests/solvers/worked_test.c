/* Cases worked out on paper, for every variant including naive. */
#include "tests/support/testing.h"

#include <floodbench.h>

#include <string.h>

static void expect_output(fb_problem problem, uint32_t connectivity, const char *text,
                          const char *expected) {
    fb_case instance;
    fb_answer answer;
    require(fb_read(problem, text, strlen(text), NULL, &instance, NULL) == FB_OK);
    instance.input.connectivity = connectivity;
    require(fb_answer_create(&instance.input, &answer, NULL) == FB_OK);
    for (size_t i = 0; i < fb_variant_count(); i++) {
        char output[256] = "";
        FILE *stream = fmemopen(output, sizeof output, "w");
        fb_options options = {.variant = fb_variant_at(i)};
        require(stream && fb_solve(&instance.input, &answer, &options, NULL, NULL) == FB_OK);
        require(fb_write_answer(stream, &instance.input, &answer, NULL) == FB_OK);
        fclose(stream);
        assert_string_equal(output, expected);
    }
    fb_answer_free(&answer);
    fb_case_free(&instance);
}

static void ward(void **state) {
    (void)state;
    /* The second group of a is another region, and the cells walked over stay hidden. */
    expect_output(FB_WARD, 0, "2 9\naabaacdef\nbabbacdef\n1 1\nWRRRRRRRR\n",
                  "..#####..\n#.######.\n");
    expect_output(FB_WARD, 0, "3 3\nzzz\nzzz\nzzz\n2 2\n\n", "#.#\n...\n#.#\n");
    expect_output(FB_WARD, 0, "1 1\nq\n1 1\nWW\n", ".\n");
}

static void walls(void **state) {
    (void)state;
    /* One room on all four sides counts once; two rooms of one size both count. */
    expect_output(FB_WALLS, 0, "3 3\n000\n010\n000\n", "000\n090\n000\n");
    expect_output(FB_WALLS, 0, "1 11\n00001000011\n", "00009000051\n");
    expect_output(FB_WALLS, 0, "2 6\n000001\n000011\n", "000000\n000001\n");
}

static void swans(void **state) {
    (void)state;
    expect_output(FB_SWANS, 0, "1 2\nLL\n", "0\n");
    expect_output(FB_SWANS, 0, "1 9\nLXXXXXXXL\n", "4\n");
    expect_output(FB_SWANS, 0, "1 9\nLXX.X.XXL\n", "1\n");
    /* The long way round is open first. */
    expect_output(FB_SWANS, 0, "4 8\nLXXXXXXL\n.XXXXXX.\n.XXXXXX.\n...XX...\n", "1\n");
}

static void label(void **state) {
    (void)state;
    const char *grid = "3 8\n10100002\n10101020\n11100322\n";
    expect_output(FB_LABEL, 4, grid, "5\n7 1 1 3 3\n1 1 8 1 8\n1 2 5 2 5\n3 2 7 3 8\n1 3 6 3 6\n");
    expect_output(FB_LABEL, 8, grid, "4\n7 1 1 3 3\n4 1 7 3 8\n1 2 5 2 5\n1 3 6 3 6\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(ward), cmocka_unit_test(walls),
                                       cmocka_unit_test(swans), cmocka_unit_test(label)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
