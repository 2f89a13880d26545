/* The bytes that the writers produce, and what they do when the disk is full. */
#include "generators/random.h"
#include "tests/formats/expectations.h"

#include <floodbench/shape.h>

#include <string.h>

static uint32_t labels[] = {1, 0, 2, 99, 1, 1, 0, 99};
static const fb_input two_regions = {
    .problem = FB_LABEL,
    .grid = {.cells = (const uint8_t *)"1\0001?11\0", .rows = 2, .cols = 3, .stride = 4}};
static const fb_answer labelled = {.labels = labels, .stride = 4, .regions = 2};

static char written[4096];

static FILE *capture(void) {
    memset(written, 0, sizeof written);
    FILE *stream = fmemopen(written, sizeof written, "w");
    require(stream);
    return stream;
}

static void expect_captured(FILE *stream, content expected) {
    assert_int_equal(ftell(stream), expected.size);
    assert_memory_equal(written, expected.bytes, expected.size);
    fclose(stream);
}

static void expect_answer(const fb_input *input, const fb_answer *answer, const char *expected) {
    FILE *stream = capture();
    assert_int_equal(fb_write_answer(stream, input, answer, NULL), FB_OK);
    expect_captured(stream, (content){expected, strlen(expected)});
}

static void answers(void **state) {
    (void)state;
    uint8_t cells[] = "#.?.#";
    expect_answer(&(fb_input){.problem = FB_WARD, .grid = {.rows = 2, .cols = 2}},
                  &(fb_answer){.cells = cells, .stride = 3}, "#.\n.#\n");
    const fb_input lake = {.problem = FB_SWANS, .grid = {.rows = 1, .cols = 2}};
    expect_answer(&lake, &(fb_answer){.day = 0}, "0\n");
    expect_answer(&lake, &(fb_answer){.day = 1000}, "1000\n");
    expect_answer(&lake, &(fb_answer){.day = UINT32_MAX}, "4294967295\n");
    expect_answer(&two_regions, &labelled, "2\n3 1 1 2 2\n1 1 3 1 3\n");
}

static void label_maps(void **state) {
    (void)state;
    FILE *stream = capture();
    assert_int_equal(fb_write_labels(stream, FB_LABELS_TEXT, &two_regions, &labelled, NULL), FB_OK);
    expect_captured(stream, FILE_OF("1 0 2\n1 1 0\n"));
    stream = capture();
    assert_int_equal(fb_write_labels(stream, FB_LABELS_NPY, &two_regions, &labelled, NULL), FB_OK);
    expect_captured(stream, FILE_OF("\x93NUMPY\1\0\x76\0"
                                    "{'descr': '<i4', 'fortran_order': False, 'shape': (2, 3), }"
                                    "                                                          \n"
                                    "\1\0\0\0\0\0\0\0\2\0\0\0\1\0\0\0\1\0\0\0\0\0\0\0"));
}

static fb_case case_of(fb_problem problem, const void *cells, uint32_t cols) {
    return (fb_case){.input = {.problem = problem,
                               .grid = {.cells = cells, .rows = 1, .cols = cols, .stride = cols}}};
}

static void cells_outside_the_alphabet_are_respelt(void **state) {
    (void)state;
    fb_case instance = case_of(FB_WALLS, "\0\1\3", 3);
    expect_written(&instance, "1 3\n011\n");
    instance = case_of(FB_SWANS, "L\0XL", 4);
    expect_written(&instance, "1 4\nL.XL\n");
    instance = case_of(FB_WARD, "a\0\1\0", 4);
    expect_written(&instance, "1 4\nabcb\n1 1\n\n");

    uint8_t every_value[256];
    for (size_t value = 0; value < 256; value++) {
        every_value[value] = (uint8_t)value;
    }
    FILE *stream = capture();
    instance = case_of(FB_WARD, every_value, 27);
    assert_int_equal(fb_write_case(stream, &instance, NULL), FB_ERROR_INPUT);
    instance = case_of(FB_LABEL, every_value, 256);
    assert_int_equal(fb_write_case(stream, &instance, NULL), FB_OK);
    fclose(stream);
    require(fb_read(FB_LABEL, written, strlen(written), NULL, &instance, NULL) == FB_OK);
    assert_int_equal(instance.cells[0], 0);
    for (size_t col = 1; col < 256; col++) {
        assert_null(memchr(instance.cells, instance.cells[col], col));
    }
    fb_case_free(&instance);
}

static void cells_that_look_like_a_table_read_back(void **state) {
    (void)state;
    static const uint8_t alphabet[] = "\0\0"
                                      "112||\"#%'-.eNA";
    random_stream random = random_start(1, 0);
    for (int trial = 0; trial < 20000; trial++) {
        const fb_shape shape = {1 + random_below(&random, 3), 1 + random_below(&random, 3),
                                1 + random_below(&random, 6), 1};
        uint8_t cells[3 * 3 * 6];
        for (size_t i = 0; i < sizeof cells; i++) {
            cells[i] = alphabet[random_below(&random, sizeof alphabet - 1)];
        }
        fb_case instance = {.input = {.problem = FB_LABEL, .grid = fb_grid_over(cells, shape)}};
        FILE *stream = capture();
        assert_int_equal(fb_write_case(stream, &instance, NULL), FB_OK);
        fclose(stream);
        require(fb_read(FB_LABEL, written, strlen(written), NULL, &instance, NULL) == FB_OK);
        require(fb_same_size(fb_input_shape(&instance.input), shape));
        assert_memory_equal(instance.cells, cells, fb_shape_cells(shape));
        fb_case_free(&instance);
    }
}

static void a_full_disk_is_an_error(void **state) {
    (void)state;
    for (int writer = 0; writer < 5; writer++) {
        FILE *stream = fopen("/dev/full", "w");
        require(stream);
        fb_error error = {0};
        const fb_case instance = {.input = two_regions};
        fb_status status = writer == 4   ? fb_write_case(stream, &instance, &error)
                           : writer == 3 ? fb_write_answer(stream, &two_regions, &labelled, &error)
                                         : fb_write_labels(stream, (fb_label_format)writer,
                                                           &two_regions, &labelled, &error);
        fclose(stream);
        if (writer != FB_LABELS_PNG || status != FB_ERROR_UNSUPPORTED) {
            assert_int_equal(status, FB_ERROR_IO);
            expect_error(&error, "0:0: cannot write: No space left");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers),
        cmocka_unit_test(label_maps),
        cmocka_unit_test(cells_outside_the_alphabet_are_respelt),
        cmocka_unit_test(cells_that_look_like_a_table_read_back),
        cmocka_unit_test(a_full_disk_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
