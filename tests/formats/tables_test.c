/* Text for label that has no size line, or whose cells are numbers. */
#include "tests/formats/expectations.h"

#include <floodbench/shape.h>

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { ROOM = 512 };

static void keep_warning(void *kept, uint64_t line, const char *message) {
    (void)line;
    snprintf(kept, ROOM, "%s", message);
}

/* `values` has a space after each cell, but a slash after each row. */
static void expect_values_with(fb_read_options options, const char *text, const char *values,
                               const char *warning) {
    char found[ROOM] = "", said[ROOM] = "";
    options.flags |= FB_READ_WIDE;
    options.warn = keep_warning;
    options.user = said;
    fb_case instance;
    fb_error error;
    if (read_content(FB_LABEL, (content){text, strlen(text)}, &options, &instance, &error)) {
        fail_msg("%s\nwas refused: %s", text, error.message);
    }
    const fb_grid *grid = &instance.input.grid;
    for (size_t i = 0; i < (size_t)grid->rows * grid->cols; i++) {
        const uint64_t cell = fb_grid_value(grid, i / grid->cols, i % grid->cols);
        snprintf(found + strlen(found), ROOM - strlen(found), "%" PRId64 "%c",
                 fb_case_value(&instance, cell), (i + 1) % grid->cols ? ' ' : '/');
    }
    fb_case_free(&instance);
    if (strcmp(found, values) != 0 || (warning ? !strstr(said, warning) : *said != '\0')) {
        fail_msg("%s\ngave %s and the warning \"%s\"", text, found, said);
    }
}

#define WITH(chosen) ((fb_read_options){.flags = (chosen)})

static void expect_values(const char *text, const char *values, const char *warning) {
    expect_values_with(WITH(0), text, values, warning);
}

static void each_layout_gives_the_same_cells(void **state) {
    (void)state;
    static const char *const files[] = {
        "0 255 -1\n7 0 70000\n",
        "# made by savetxt\n0.000e+00 2.550e+02 -1.000e+00\n7.0 -0.0 7E4 # the last row\n",
        "2 3\n0 255 -1\n7 0 70000\n",
        "2,3,\r\n0,255,-1\r\n,,\r\n7,0,70000",
        "\xEF\xBB\xBF\"0\";\"255,0\";\"-1\"\r\n\"7\";\"0\";\"70000\"\r\n",
        ",0,1,2\n0,0,255,-1\n1,7,0,70000\n",
        "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",0,255,-1\n\"2\",7,0,70000\n",
        "\ta\tb\tc\nx\tFalse\t255\t-1\ny\t7\t0\t70000\n",
        ",,,,\n,,0,255,-1,\n,,7,0,70000,\n,,,,\n",
        "0,255,-1\r\r\n7,0,70000\r\r\n",
        "0|255|-1\n7|0|70000\n",
        "a,b,c\n0,255,-1\n7,0,70000\n",
        "left,middle,right\n0,255,-1\n7,0,70000\n",
        "#,one,two,three\ntop,0,255,-1\nbottom,7,0,70000\n",
        "top,0,255,-1\nbottom,7,0,70000\n",
        "y,0,1,2\n10,0,255,-1\n20,7,0,70000\n",
        ",10,20,30\n0.5,0,255,-1\n0.25,7,0,70000\n",
        ",Unnamed: 0,0,1,2\n0,0,0,255,-1\n1,1,7,0,70000\n",
        "Unnamed: 0,one,two,three\n0,0,255,-1\n1,7,0,70000\n",
        "\"\",\"X\",\"V1\",\"V2\",\"V3\"\n\"1\",1,0,255,-1\n\"2\",2,7,0,70000\n",
        "\"V1\" \"V2\" \"V3\"\n\"1\" 0 255 -1\n\"2\" 7 0 70000\n",
        "V1 V2 V3\n1 0 255 -1\n2 7 0 70000\n",
        "   0    1      2\n0  0  255     -1\n1  7    0  70000\n",
        "# 2 3\n0 255 -1\n7 0 70000\n# the end\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        expect_values(files[i], "0 255 -1/7 0 70000/", NULL);
    }
}

static void rows_of_digits_are_characters(void **state) {
    (void)state;
    expect_values("0110\n1002\n", "0 1 1 0/1 0 0 2/", NULL);
    expect_values("110\n101\n", "1 1 0/1 0 1/", NULL);
    expect_values("#.\n.#\n", "35 46/46 35/", NULL);
    expect_values("1.1\n..1\n", "1 46 1/46 46 1/", NULL);
    expect_values("A maze\n011\n100\n", "0 1 1/1 0 0/", "skipped the title line 'A maze'");
    expect_values("1\n0\n12\n", "1/0/12/", NULL);
    expect_values("x,x,x\n0,0,0\n", "120 120 120/0 0 0/", NULL);
    expect_values("a,b,a\n0,0,0\n", "97 98 97/0 0 0/", NULL);
    expect_values("0 0 0\n# 0 0\n0 # 0\n", "0 0 0/35 0 0/0 35 0/", NULL);
    expect_values("##.\n010\n", "35 35 46/0 1 0/", NULL);
    expect_values_with(WITH(FB_READ_HEADER), "ab\n01\n", "0 1/", "skipped the title");
    expect_values_with(WITH(FB_READ_NO_HEADER), "ab\n01\n", "97 98/0 1/", NULL);
}

static void long_counts_are_names(void **state) {
    (void)state;
    expect_values("0,1,2,3,4\n5,5,0,0,5\n", "5 5 0 0 5/", NULL);
    expect_values("1 2 3 4 5\n5 5 0 0 5\n", "5 5 0 0 5/", NULL);
    expect_values("1,5\n2,5\n3,0\n4,0\n5,5\n", "5/5/0/0/5/", NULL);
    expect_values("2,3,4,5,6\n5,5,0,0,5\n", "2 3 4 5 6/5 5 0 0 5/", NULL);
    expect_values("0,1,2,3,4\n", "0 1 2 3 4/", NULL);
    expect_values(",a,b\n0,0,5\n1,1,5\n2,2,0\n", "0 5/1 5/2 0/", NULL);
    expect_values("one,two,three\n0,1,2\n0,5,5\n", "0 1 2/0 5 5/", NULL);
    expect_values("0 1\n1 0\n", "0 1/1 0/", NULL);
}

static void options_are_final(void **state) {
    (void)state;
    const char *counts = "0,1,2\n1,5,0\n2,0,5\n";
    expect_values_with(WITH(FB_READ_HEADER | FB_READ_INDEX), counts, "5 0/0 5/", NULL);
    expect_values_with(WITH(FB_READ_HEADER | FB_READ_NO_INDEX), counts, "1 5 0/2 0 5/", NULL);
    expect_values_with(WITH(FB_READ_NO_HEADER | FB_READ_INDEX), counts, "1 2/5 0/0 5/", NULL);
    expect_values_with(WITH(FB_READ_NO_HEADER | FB_READ_NO_INDEX), counts, "0 1 2/1 5 0/2 0 5/",
                       NULL);
    expect_values_with(WITH(FB_READ_NO_HEADER), "1,2,3,4,5\n0,0,0,0,0\n", "1 2 3 4 5/0 0 0 0 0/",
                       NULL);
    expect_values_with(WITH(FB_READ_HEADER), "9,7,9\n5,0,5\n", "5 0 5/", NULL);
    expect_values_with(WITH(FB_READ_HEADER), "one,two\n5,0\n", "5 0/", NULL);
    expect_values_with(WITH(FB_READ_INDEX), "7,0,5\n7,1,0\n", "0 5/1 0/", NULL);
}

static void two_numbers_are_a_size_or_a_row(void **state) {
    (void)state;
    expect_values("7 9\n1 0\n", "7 9/1 0/", NULL);
    expect_values("3 2\n0,5\n1,15\n2,0\n", "0 5/1 15/2 0/", NULL);
    expect_values("2 2\n1 0\n0 1\n", "1 0/0 1/", NULL);
    expect_values_with(WITH(FB_READ_NO_HEADER), "2 2\n1 0\n0 1\n", "2 2/1 0/0 1/", NULL);
    expect_values("left,right\n2,2\n1,0\n0,1\n", "2 2/1 0/0 1/", NULL);
    expect_values("0,7\n1,2\n3,4\n", "0 7/1 2/3 4/", NULL);
}

static void titles_hold_no_cell(void **state) {
    (void)state;
    expect_values("Plate 3\n5 0 5\n0 0 5\n", "5 0 5/0 0 5/", "skipped the title line 'Plate 3'");
    expect_values("Plate 3,,\n,,\n5,0,5\n0,0,5\n", "5 0 5/0 0 5/", "skipped the title line");
    expect_values("Plate 3\n2 3\n15 0 5\n0 0 5\n", "15 0 5/0 0 5/", "skipped the title line");
}

/* These labels count along the first row, the first column, or both. */
static void label_maps_read_back(void **state) {
    (void)state;
    for (uint32_t shape = 0; shape < 36; shape++) {
        const uint32_t rows = 1 + shape / 6, cols = 1 + shape % 6;
        for (uint32_t kind = 0; kind < 6; kind++) {
            uint32_t labels[36];
            char expected[ROOM] = "", *text = NULL;
            for (uint32_t i = 0; i < rows * cols; i++) {
                labels[i] = kind % 2 + (kind < 2 ? i : kind < 4 ? i / cols : i % cols);
                snprintf(expected + strlen(expected), ROOM - strlen(expected), "%u%c", labels[i],
                         (i + 1) % cols ? ' ' : '/');
            }
            const fb_input input = {
                .problem = FB_LABEL,
                .grid = fb_grid_over((const uint8_t[36]){0}, fb_flat_shape(rows, cols))};
            const fb_answer answer = {.labels = labels, .stride = cols, .regions = rows * cols};
            size_t size = 0;
            FILE *stream = open_memstream(&text, &size);
            require(fb_write_labels(stream, FB_LABELS_TEXT, &input, &answer, NULL) == FB_OK);
            fclose(stream);
            expect_values(text, expected, NULL);
            free(text);
        }
    }
}

static void a_bad_field_is_named_in_any_row(void **state) {
    (void)state;
    static const struct {
        content file;
        const char *error;
    } cases[] = {
        {CONTENT("1,0,0\n#N/A,0,0\n1,0,0\n"), "2:1: found '#N/A', expected a number"},
        {CONTENT("#N/A,#N/A\n1,0\n1,0\n"), "1:1: found '#N/A', expected a number"},
        {CONTENT("#DIV/0!,0\n1,2\n1,1\n"), "1:1: found '#DIV/0!', expected a number"},
        {CONTENT("###,###,###\n1,0,0\n"), "1:1: found '###', expected a number"},
        {CONTENT("bad,bad,bad\n1,0,0\n"), "1:1: found 'bad', expected a number"},
        {CONTENT("1,-,0\n1,0,0\n"), "1:3: found '-', expected a number"},
        {CONTENT("size,9\n1,0,0\n1,0,0\n"), "1:1: found 'size', expected a number"},
        {CONTENT("1,0,1\n,,\n1,0,1\n"), "2:1: found an empty row inside the table"},
        {CONTENT("1\t0\n\t\n1\t0\n"), "2:1: found an empty row inside the table"},
        {CONTENT("1\n\"\"\n0\n"), "2:1: found an empty row inside the table"},
        {CONTENT("aabb\naabb\n000\n"), "3:4: found a short row"},
        {CONTENT("a,b\n,\nb,a\n"), "2:1: found an empty row inside the table"},
        {CONTENT("1 0\n1 0\n# next slice\n0 1\n0 1\n"), "3:1: found a stack of 2 blocks"},
        {CONTENT("0,1,2\n0,0,2\n"), "1:1: found a first row that counts up"},
        {CONTENT("1,0,0\n2,0,0\n3,0,0\n"), "1:1: found a first column that may only name"},
        {CONTENT(",0,1\n1,0,1\n0,0,0\n1,1,1\n"), "2:1: found a first column that may only name"},
        {CONTENT(",a,b\n0,1,1\n1,0,1\nsum,1,2\n"), "2:1: found a first column that may only name"},
        {CONTENT("maze\n0110\n"), "1:1: found 'maze' above rows of as many digits"},
        {CONTENT("type octile\nheight 1\nwidth 2\nmap\n.X\n"), "5:2: found 'X', expected one of"},
        {CONTENT("n/a,10,0\n1,0,1\n"), "1:1: found 'n/a', expected a number"},
        {CONTENT("a,b,c\n10,#REF!,0\n1,0,1\n"), "2:4: found '#REF!', expected a number"},
        {CONTENT("10,,0\n1,0,1\n"), "1:4: found an empty field"},
        {CONTENT(",10,0\n1,0,1\n"), "2:1: found a row that starts in another column"},
        {CONTENT("10 0 1\n1 0\n"), "2:4: found a short row of 2 numbers, expected 3"},
        {CONTENT("10 0 1\n1 0 1 1\n"), "2:7: found a long row, expected 3 numbers"},
        {CONTENT("3 3\n10 0 1\n1 0 1\n"), "1:1: found 2 rows below the size line '3 3'"},
        {CONTENT("0110\n100\n"), "2:4: found a short row"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refused(FB_LABEL, cases[i].file, FB_ERROR_INPUT, cases[i].error);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_layout_gives_the_same_cells),
        cmocka_unit_test(rows_of_digits_are_characters),
        cmocka_unit_test(long_counts_are_names),
        cmocka_unit_test(options_are_final),
        cmocka_unit_test(two_numbers_are_a_size_or_a_row),
        cmocka_unit_test(titles_hold_no_cell),
        cmocka_unit_test(label_maps_read_back),
        cmocka_unit_test(a_bad_field_is_named_in_any_row),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
