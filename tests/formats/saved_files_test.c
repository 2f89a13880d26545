/* Each way of saving a file gives the clean file's case, and fb_check accepts none of them. */
#include "tests/formats/expectations.h"

#include <string.h>

static const char *const clean_files[FB_PROBLEM_COUNT] = {
    [FB_WARD] = "2 3\nabb\ndul\n1 2\nWDRWUL\n",
    [FB_WALLS] = "3 2\n01\n11\n10\n",
    [FB_SWANS] = "2 3\nLX.\nXXL\n",
    [FB_LABEL] = "2 3\n01a\n#10\n",
};

/* What goes at each place in the clean file. NULL leaves it as it is. */
typedef struct style {
    const char *opening, *before_line, *line_end, *between_numbers, *between_cells;
    bool unfinished; /* no line end after the last line */
    size_t warnings;
} style;

#define NO_BREAK_SPACE "\xC2\xA0"

static const style styles[] = {
    {.line_end = "\r\n"},
    {.line_end = "\r"},
    {.line_end = "\r\r\n"},
    {.unfinished = true},
    {.line_end = "\r\n", .unfinished = true},
    {.opening = "\n \n", .line_end = "\n\n\t\n"},
    {.before_line = " \t"},
    {.line_end = "\t \n"},
    {.between_numbers = "   "},
    {.opening = "\xEF\xBB\xBF"},
    {.before_line = NO_BREAK_SPACE, .between_numbers = NO_BREAK_SPACE},
    {.between_cells = NO_BREAK_SPACE, .line_end = "\xE2\x80\xAF\n"},
    {.between_cells = " "},
    {.between_numbers = "\t", .between_cells = "\t"},
    {.between_numbers = ",", .between_cells = ","},
    {.between_cells = ","},
    {.between_numbers = "; ", .between_cells = " ; "},
    {.between_numbers = ";", .between_cells = ";", .line_end = ";;\r\n;;;\r\n"},
    {.between_numbers = ",", .line_end = ",\n"},
    {.opening = "Sample input 1\n", .warnings = 1},
    {.opening = "# 3 3\n\n23747\n2024-01-02\n16946 \xEB\xB2\xBD\n", .warnings = 1},
    {.opening = "type the size first\n", .line_end = "\r\n", .warnings = 1},
};

static const char *or_else(const char *text, const char *otherwise) {
    return text ? text : otherwise;
}

static void restyle(const char *clean, const style *as, char *out) {
    const size_t rows = (size_t)(clean[0] - '0');
    out = stpcpy(out, or_else(as->opening, ""));
    for (size_t line = 0; *clean; line++, clean++) {
        out = stpcpy(out, or_else(as->before_line, ""));
        for (; *clean != '\n'; clean++) {
            const char same[] = {*clean, '\0'};
            out = stpcpy(out, *clean == ' ' ? or_else(as->between_numbers, same) : same);
            if (line >= 1 && line <= rows && clean[1] != '\n') {
                out = stpcpy(out, or_else(as->between_cells, ""));
            }
        }
        out = stpcpy(out, as->unfinished && !clean[1] ? "" : or_else(as->line_end, "\n"));
    }
}

static void count_warning(void *count, uint64_t line, const char *message) {
    assert_int_equal(line, 1);
    assert_non_null(strstr(message, "title line"));
    ++*(size_t *)count;
}

static void every_style_of_every_problem(void **state) {
    (void)state;
    for (fb_problem problem = FB_WARD; problem < FB_PROBLEM_COUNT; problem++) {
        const char *clean = clean_files[problem];
        assert_int_equal(fb_check(problem, clean, strlen(clean), NULL), FB_OK);
        for (size_t i = 0; i < COUNT_OF(styles); i++) {
            char text[512];
            restyle(clean, &styles[i], text);
            size_t warnings = 0;
            fb_read_options options = {.warn = count_warning, .user = &warnings};
            expect_read_as(problem, (content){text, strlen(text)}, &options, clean);
            assert_int_equal(warnings, styles[i].warnings);
            assert_int_equal(fb_check(problem, text, strlen(text), NULL), FB_ERROR_INPUT);
        }
    }
}

static void utf16_in_both_byte_orders(void **state) {
    (void)state;
    for (fb_problem problem = FB_WARD; problem < FB_PROBLEM_COUNT; problem++) {
        for (size_t low = 0; low < 2; low++) {
            char text[512];
            restyle(clean_files[problem], &(style){.line_end = "\xA0\r\n"}, text);
            uint8_t wide[1024] = {0};
            wide[low] = 0xFF;
            wide[1 - low] = 0xFE;
            for (size_t i = 0; text[i]; i++) {
                wide[2 + 2 * i + low] = (uint8_t)text[i];
            }
            expect_read_as(problem, (content){wide, 2 + 2 * strlen(text)}, NULL,
                           clean_files[problem]);
        }
    }
    /* Two characters that share their first surrogate, then the first again. */
    expect_read_as(FB_LABEL,
                   FILE_OF("\xFE\xFF\0\x31\0 \0\x33\0\n\xD8\x3D\xDE\0\xD8\x3D\xDE\1\xD8\x3D\xDE\0"),
                   NULL, "1 3\n212\n");
}

static void letter_case_and_wrapped_trips(void **state) {
    (void)state;
    const char *ward = clean_files[FB_WARD];
    expect_read_as(FB_SWANS, FILE_OF("2 3\nlx.\nXxL\n"), NULL, clean_files[FB_SWANS]);
    expect_read_as(FB_WARD, FILE_OF("2 3\nABB\nDUL\n1 2\nWDRWUL\n"), NULL, ward);
    expect_read_as(FB_WARD, FILE_OF("2 3\nabb\ndul\n1 2\nwdrwul\n"), NULL, ward);
    expect_read_as(FB_WARD, FILE_OF("2 3\nabb\ndul\n1 2\nWD\nRWU\n\nL\n"), NULL, ward);
    expect_read_as(FB_WARD, FILE_OF("2 3\nabb\ndul\n1 2\nW,D,R\nW U L"), NULL, ward);
    expect_read_as(FB_WARD, FILE_OF("1 1\na\n1 1"), NULL, "1 1\na\n1 1\n\n");
    expect_read_as(FB_WARD, FILE_OF("1 1\r\na\r\n1 1\r\n"), NULL, "1 1\na\n1 1\n\n");
}

static void label_characters_are_values(void **state) {
    (void)state;
    expect_read_as(FB_LABEL, FILE_OF("1 4\naA0a\n"), NULL, "1 4\naA0a\n");
    expect_read_as(FB_LABEL, FILE_OF("2 3\nab,\n;,a\n"), NULL, "2 3\nab1\n21a\n");
    expect_read_as(FB_LABEL, FILE_OF("1 3\n\xE2\x96\x88\xC2\xB7\xE2\x96\x88\n"),
                   &(fb_read_options){.background = "\xC2\xB7"}, "1 3\n101\n");
    expect_read_as(FB_LABEL, FILE_OF("1 4\n.#0_\n"), &(fb_read_options){.background = "._"},
                   "1 4\n0#10\n");
    expect_read_as(FB_LABEL, FILE_OF("3 3\n # \n   \n# #\n"), &(fb_read_options){.background = " "},
                   "3 3\n0#0\n000\n#0#\n");
    expect_read_as(FB_LABEL, FILE_OF("1 3\na,a\n"), &(fb_read_options){.background = ","},
                   "1 3\na0a\n");
    expect_read_as(FB_LABEL, FILE_OF("P2 of the set\n1 2\n01\n"), NULL, "1 2\n01\n");
    expect_read_as(FB_WALLS, FILE_OF("P1\n1 2\n01\n"), NULL, "1 2\n01\n");
}

static void maps(void **state) {
    (void)state;
    const content map = CONTENT("type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n");
    expect_read_as(FB_LABEL, map, NULL, "2 4\n1110\n0001\n");
    expect_read_as(FB_LABEL, map, &(fb_read_options){.background = "@O"}, "2 4\n1110\n0111\n");
    expect_read_as(FB_LABEL, map, &(fb_read_options){.background = "255"}, "2 4\n1110\n0001\n");
    expect_read_as(FB_LABEL, map, &(fb_read_options){.flags = FB_READ_INVERT}, "2 4\n0001\n1110\n");
    expect_read_as(
        FB_LABEL,
        FILE_OF("\xEF\xBB\xBF# a town\r\ntype tile\r\nwidth,2\r\n\r\nheight,1\r\nmap,\r\n@,."),
        NULL, "1 2\n01\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_style_of_every_problem),
        cmocka_unit_test(utf16_in_both_byte_orders),
        cmocka_unit_test(letter_case_and_wrapped_trips),
        cmocka_unit_test(label_characters_are_values),
        cmocka_unit_test(maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
