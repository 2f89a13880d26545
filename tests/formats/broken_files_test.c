/* Each kind of broken file, with the place and the message that it gets. */
#include "tests/formats/expectations.h"

#include <string.h>

typedef struct broken_file {
    fb_problem problem;
    content file;
    const char *error;
} broken_file;

#define NO_SIZE "found the grid's first row, expected the size line, which is missing"
#define MAP "type octile\nheight 2\nwidth 2\nmap\n"

static const broken_file broken_files[] = {
    {FB_WALLS, CONTENT(""), "1:1: found an empty file, expected the size line"},
    {FB_LABEL, CONTENT("\xEF\xBB\xBF \r\n\n"), "1:1: found an empty file"},
    {FB_WALLS, CONTENT("01\n10\n"), "1:1: " NO_SIZE},
    {FB_SWANS, CONTENT("L.L\n"), "1:1: " NO_SIZE},
    {FB_WALLS, CONTENT("0 1 0\n1 1 0\n"), "1:1: " NO_SIZE},
    {FB_WALLS, CONTENT("1,1\n1,0\n0,0\n"), "1:1: " NO_SIZE},
    {FB_WALLS, CONTENT("A maze\n\n 0110\n1001\n"), "3:2: " NO_SIZE},
    {FB_WARD, CONTENT("ab\nba\n1 2\nWD\n"), "1:1: " NO_SIZE},
    {FB_WARD, CONTENT("title\n2 2\nab\nb\n1 2\nWD\n"), "4:2: found a short row"},
    {FB_WALLS,
     CONTENT("\x7F"
             "ELF\2\1\1"),
     "1:1: found binary data of an unknown format"},
    {FB_LABEL, CONTENT("RIFF\x24\1\0\0WAVE"), "1:1: found binary data of an unknown format"},
    {FB_WALLS, CONTENT("1 1\n0\n\x1B[2J"), "3:1: found the extra row binary data, expected"},
    {FB_LABEL,
     CONTENT("\xFD"
             "7zXZ\0"),
     "1:1: found data compressed by xz"},
    {FB_WALLS, CONTENT("title\n2\n01\n10\n"), "2:2: found '2', expected the size line"},
    {FB_WALLS, CONTENT("2 2 2\n01\n10\n"), "1:5: found '2 2 2', expected the size line"},
    {FB_WARD, CONTENT("1 x\nab\n1 1\nW\n"), "1:3: found '1 x', expected the size line"},
    {FB_WALLS, CONTENT("0 2\n"), "1:1: found '0' rows, expected at least 1"},
    {FB_WALLS, CONTENT("2 -2\n01\n10\n"), "1:3: found '-2' columns, expected at least 1"},
    {FB_WALLS, CONTENT("2 3\n010\n01\n"), "3:3: found a short row of 2 cells, expected 3"},
    {FB_WALLS, CONTENT("2 3\n01\n0101\n"), "2:3: found a short row"},
    {FB_WALLS, CONTENT("2 3\r010\r01011\r"), "3:4: found a long row of 5 cells, expected 3"},
    {FB_WALLS, CONTENT("1 2\r\n0, 1, 1\r\n"), "2:7: found a long row of 3 cells, expected 2"},
    {FB_WALLS, CONTENT("2 2\n01\n"), "3:1: found the end of the file, expected row 2 of 2"},
    {FB_WALLS, CONTENT("1 2\n01\n\n 10\n"), "4:2: found the extra row '10', expected the end"},
    {FB_WALLS, CONTENT("1 3\n021\n"), "2:2: found '2', expected '0' or '1'"},
    {FB_WALLS, CONTENT("1 2\n0\0\n"), "2:2: found the byte 0x00, expected"},
    {FB_WALLS,
     CONTENT("1 2\n\xC2\xA0"
             "0\xC3\xA9\n"),
     "2:3: found the character U+00E9"},
    {FB_WALLS, CONTENT("1 2\n01\n# done\n"), "3:1: found the extra row '# done'"},
    {FB_WALLS, CONTENT("x\n1 2\n0\n"), "3:2: found a short row of 1 cell, expected 2 (line 2 was"},
    {FB_LABEL, CONTENT("1 3\n10 2\n"), "2:3: found a space, expected a cell: separate all"},
    {FB_LABEL, CONTENT("1 3\n1 20\n"), "2:4: found '0', expected a separator"},
    {FB_LABEL, CONTENT("1 2\n1,,0\n"), "2:3: found an empty field"},
    {FB_LABEL, CONTENT("2 3\n1,0\n0,1\n"), "2:4: found a short row of 2 cells"},
    {FB_LABEL, CONTENT("1 2\n1\xFF\n"), "2:2: found the byte 0xFF, expected a printable"},
    {FB_LABEL, CONTENT("1 2\n1\xC0\xB1\n"), "2:2: found the byte 0xC0"},
    {FB_LABEL, CONTENT("scan\nP1\n2 1\n0 1\n"), "2:1: found 'P1', expected it to open a PBM"},
    {FB_SWANS, CONTENT("1 3\n.X.\n"), "2:4: found no swan, expected exactly two"},
    {FB_SWANS, CONTENT("1 3\nLX.\n"), "2:4: found only one swan, expected exactly two"},
    {FB_SWANS, CONTENT("lake\n2 2\nLL\n. l\n"), "4:3: found a third swan (3 in all)"},
    {FB_SWANS, CONTENT("1 3\nLOL\n"), "2:2: found 'O', expected '.', 'X' or 'L'"},
    {FB_WARD, CONTENT("2 2\nab\naB\n1 1\n"),
     "3:2: found 'B', expected a lower-case letter: the grid mixes"},
    {FB_WARD, CONTENT("2 2\nAB\nab\n1 1\n"),
     "3:1: found 'a', expected an upper-case letter: the grid mixes"},
    {FB_WARD, CONTENT("2 2\nab\n1 1\nW\n"), "3:1: found the start line, expected row 2 of 2"},
    {FB_WARD, CONTENT("1 2\nab\nud\n1 1\n"), "3:1: found the extra row 'ud', expected the start"},
    {FB_WARD, CONTENT("1 2\nab\n"), "3:1: found the end of the file, expected the start line"},
    {FB_WARD, CONTENT("1 2\nab\n1\n"), "3:1: found '1', expected the start line"},
    {FB_WARD, CONTENT("1 2\nab\n0 1\n"), "3:1: found the start row '0' off the grid"},
    {FB_WARD, CONTENT("1 2\nab\n1 3\n"),
     "3:3: found the start column '3' off the grid, expected 1 to 2"},
    {FB_WARD, CONTENT("1 2\nab\n1 4294967297\n"), "3:3: found the start column '4294967297'"},
    {FB_WARD, CONTENT("1 2\nab\n1 1\nRXW\n"), "4:2: found 'X', expected a step"},
    {FB_WARD, CONTENT("1 2\nab\n1 1\nWUD\n"), "4:2: found the step 'U' from row 1, column 1 off"},
    {FB_WARD, CONTENT("1 2\nab\n1 1\nrl\n\n r w r\n"),
     "6:6: found the step 'R' from row 1, column 2"},
    {FB_LABEL, CONTENT(MAP "..\n.\n"), "6:2: found a short row of 1 cell, expected 2"},
    {FB_LABEL, CONTENT(MAP "..\n"), "6:1: found the end of the file, expected row 2 of 2"},
    {FB_LABEL, CONTENT(MAP "..\n..\n..\n"), "7:1: found the extra row"},
    {FB_LABEL, CONTENT("type octile\nheight 2\nheight 2\n"),
     "3:1: found 'height 2', expected 'width'"},
    {FB_LABEL, CONTENT("type octile\nheight 1\nwidth 1\n.\n"), "4:1: found '.', expected 'map'"},
    {FB_WALLS, CONTENT(MAP "..\n..\n"), "1:1: found a MovingAI map, expected problem text"},
    {FB_WARD, CONTENT("P5 1 1 255 x"), "1:1: found a Netpbm image, expected problem text"},
    {FB_SWANS, CONTENT("\x89PNG\r\n"), "1:1: found a PNG image, expected problem text"},
    {FB_LABEL, CONTENT("PK\3\4"), "1:1: found a zip archive"},
    {FB_WALLS,
     CONTENT("1\0 \0"
             "1\0"),
     "1:1: found binary data, or UTF-16 without"},
    {FB_LABEL,
     CONTENT("\xFF\xFE"
             "1\0 \0"
             "1\0\n\0\0\xD8"),
     "2:1: found a damaged character"},
};

static const broken_file oversized_files[] = {
    {FB_WALLS, CONTENT("1000001 1\n"),
     "1:1: found '1000001' rows, expected at most the limit of 1,000,000"},
    {FB_WALLS, CONTENT("1 4294967297\n0\n"), "1:3: found '4294967297' columns"},
    {FB_WARD, CONTENT("18446744073709551617 1\na\n1 1\n"),
     "1:1: found '18446744073709551617' rows"},
    {FB_SWANS, CONTENT("32768 32769\n"),
     "1:1: found the size 32768x32769, expected at most the limit of 2^30"},
    {FB_LABEL, CONTENT("65536 65536\n"), "1:1: found the size 65536x65536"},
    {FB_LABEL, CONTENT("type octile\nheight 1\nwidth 1000001\nmap\n"),
     "3:7: found '1000001' columns"},
};

/* Files that solve reads, or would if they were whole. */
static const broken_file unfit_for_the_judge[] = {
    {FB_WALLS, CONTENT("1 2\r\n01\r\n"), "1:4: found a carriage return, expected a line feed"},
    {FB_WALLS, CONTENT("1 2\n01"), "2:3: found the end of the file, expected a line feed"},
    {FB_WALLS, CONTENT("1 2\n01\n\n"),
     "3:1: found the end of the line, expected the end of the file"},
    {FB_WALLS, CONTENT("1  2\n01\n"), "1:3: found a space, expected the number of columns"},
    {FB_WALLS, CONTENT("01 2\n01\n"),
     "1:1: found '01', expected the number of rows, from 1 to 1000 with no"},
    {FB_WALLS,
     CONTENT("\xEF\xBB\xBF"
             "1 1\n0\n"),
     "1:1: found a byte-order mark"},
    {FB_WALLS, CONTENT("1 1001\n"),
     "1:3: found '1001', expected the number of columns, from 1 to 1000"},
    {FB_SWANS, CONTENT("1501 2\n"),
     "1:1: found '1501', expected the number of rows, from 1 to 1500"},
    {FB_SWANS, CONTENT("1 2\nLl\n"),
     "2:2: found 'l', expected '.', 'X' or 'L' for row 1, column 2"},
    {FB_WARD, CONTENT("1 1\nA\n1 1\n"), "2:1: found 'A', expected a lower-case letter"},
    {FB_WARD, CONTENT("1 1\na\n1 1\nWw\n"),
     "4:2: found 'w', expected U, D, L, R, W or a line feed"},
    {FB_WARD, CONTENT("1 1\na\n1 1\nW\nW\n"), "5:1: found 'W', expected the end of the file"},
    {FB_WARD, CONTENT("1 1\na\n1 1\nWD\n"), "4:2: found the step 'D'"},
};

static void expect_all_refused(const broken_file *files, size_t count, fb_status status) {
    for (const broken_file *next = files; next < files + count; next++) {
        expect_refused(next->problem, next->file, status, next->error);
        assert_int_equal(fb_check(next->problem, next->file.bytes, next->file.size, NULL),
                         FB_ERROR_INPUT);
    }
}

static void broken_files_are_explained(void **state) {
    (void)state;
    expect_all_refused(broken_files, COUNT_OF(broken_files), FB_ERROR_INPUT);
}

static void limits_are_named(void **state) {
    (void)state;
    expect_all_refused(oversized_files, COUNT_OF(oversized_files), FB_ERROR_LIMIT);
}

static void check_names_the_first_departure(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(unfit_for_the_judge); i++) {
        const broken_file *next = &unfit_for_the_judge[i];
        fb_error error = {0};
        assert_int_equal(fb_check(next->problem, next->file.bytes, next->file.size, &error),
                         FB_ERROR_INPUT);
        expect_error(&error, next->error);
    }
}

static void check_holds_the_trip_to_the_judge(void **state) {
    (void)state;
    static char text[200100] = "1 1\na\n1 1\n";
    const size_t head = strlen(text);
    assert_int_equal(fb_check(FB_WARD, text, head, NULL), FB_OK);
    const size_t lengths[] = {0, 200000, 200001};
    fb_error error = {0};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        memset(text + head, 'W', lengths[i]);
        text[head + lengths[i]] = '\n';
        assert_int_equal(fb_check(FB_WARD, text, head + lengths[i] + 1, &error),
                         lengths[i] <= 200000 ? FB_OK : FB_ERROR_INPUT);
    }
    expect_error(&error, "4:200001: found a longer trip, expected at most 200000 steps");
}

static void wrong_calls_are_refused(void **state) {
    (void)state;
    fb_case instance;
    const fb_read_options options = {.flags = FB_READ_THRESHOLD, .threshold = __builtin_inf()};
    assert_int_equal(fb_read(FB_WALLS, NULL, 0, NULL, &instance, NULL), FB_ERROR_INPUT);
    assert_int_equal(fb_read(FB_WALLS, NULL, 1, NULL, &instance, NULL), FB_ERROR_ARGUMENT);
    assert_int_equal(fb_read(FB_WALLS, "", 0, NULL, NULL, NULL), FB_ERROR_ARGUMENT);
    assert_int_equal(fb_read((fb_problem)4, "", 0, NULL, &instance, NULL), FB_ERROR_ARGUMENT);
    assert_int_equal(fb_read(FB_LABEL, "", 0, &options, &instance, NULL), FB_ERROR_ARGUMENT);
    assert_int_equal(fb_check((fb_problem)4, "", 0, NULL), FB_ERROR_ARGUMENT);
    assert_int_equal(fb_case_create(FB_WALLS, 0, 1, &instance, NULL), FB_ERROR_INPUT);
    assert_int_equal(fb_case_create(FB_WALLS, 1000000, 1074, &instance, NULL), FB_ERROR_LIMIT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_files_are_explained),
        cmocka_unit_test(limits_are_named),
        cmocka_unit_test(check_names_the_first_departure),
        cmocka_unit_test(check_holds_the_trip_to_the_judge),
        cmocka_unit_test(wrong_calls_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
