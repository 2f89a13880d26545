/* PBM, PGM and PPM. */
#include "tests/formats/expectations.h"

static void all_six_kinds_agree(void **state) {
    (void)state;
    const content files[] = {
        CONTENT("P1\n# a comment\n3 2\n011\n1 0 0\n"),
        CONTENT("\xEF\xBB\xBF\r\nP1\r\n3 2\r\n011100"),
        CONTENT("P2 3 # width\n2 9\n9 0 4\n0 5 9 # done\n"),
        CONTENT("P3 3 2 255  0 255 0  255 0 0  0 0 255  127 127 127  128 128 128  255 255 0"),
        CONTENT("P4\n3 2\n\x7F\x80"),
        CONTENT("P5\n3 2\n255\n\xFF\n\x7F \x80\xC0"),
        CONTENT("P5\r\n3 2\r\n255\r\n\xFF\0\0\0\xFF\xFF"),
        CONTENT("P5 3 2 255# note\n\xFF\0\0\0\xFF\xFF\n"),
        CONTENT("P5 3 2 65535 \x80\0\x7F\xFF\0\xFF\0\0\xFF\0\xFF\xFF"),
        CONTENT("P6 3 2 1 \0\1\0\1\0\0\0\0\1\1\0\1\1\1\1\1\1\0"),
    };
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        fb_read_options options = {.flags = FB_READ_THRESHOLD, .threshold = 128};
        expect_read_as(FB_LABEL, files[i], &options, "2 3\n100\n011\n");
        options.flags |= FB_READ_INVERT;
        expect_read_as(FB_LABEL, files[i], &options, "2 3\n011\n100\n");
    }
    expect_read_as(FB_LABEL, FILE_OF("P4 9 2 \xAA\x80\x01\x7F"), NULL,
                   "2 9\n010101010\n111111101\n");
    expect_read_as(FB_LABEL, FILE_OF("P5\r2 1\r255\r\n\xFF"), NULL, "1 2\n01\n");
}

static void expect_at_threshold(content file, uint32_t threshold, const char *clean) {
    const fb_read_options options = {.flags = FB_READ_THRESHOLD, .threshold = threshold};
    expect_read_as(FB_LABEL, file, &options, clean);
}

static void luma_is_scaled_and_rounded(void **state) {
    (void)state;
    const content greys = CONTENT("P2 4 1 255 0 1 254 255");
    expect_at_threshold(greys, 0, "1 4\n1111\n");
    expect_at_threshold(greys, 1, "1 4\n0111\n");
    expect_at_threshold(greys, 255, "1 4\n0001\n");
    expect_at_threshold(FILE_OF("P2 3 1 2 0 1 2"), 128, "1 3\n011\n");
    /* Pure blue, red and green have the lumas 29, 76 and 150. */
    const content primaries = CONTENT("P3 3 1 255  0 0 255  255 0 0  0 255 0");
    expect_at_threshold(primaries, 29, "1 3\n111\n");
    expect_at_threshold(primaries, 30, "1 3\n011\n");
    expect_at_threshold(primaries, 76, "1 3\n011\n");
    expect_at_threshold(primaries, 77, "1 3\n001\n");
    expect_at_threshold(primaries, 150, "1 3\n001\n");
    expect_at_threshold(primaries, 151, "1 3\n000\n");
}

static void broken_images_are_explained(void **state) {
    (void)state;
    const struct {
        content file;
        const char *error;
    } cases[] = {
        {CONTENT("P5\n"), "2:1: found the end of the file, expected the image's width"},
        {CONTENT("P2\n2 x\n"), "2:3: found 'x', expected the image's height"},
        {CONTENT("P4 0 1 "), "1:4: found '0' columns, expected at least 1"},
        {CONTENT("P2 1 1 0 0"), "1:8: found '0', expected a maximum value from 1 to 65535"},
        {CONTENT("P5 1 1 65536 xx"), "1:8: found '65536', expected a maximum value"},
        {CONTENT("P2 2 1 9\n3 10"), "2:3: found '10', expected a sample from 0 to 9"},
        {CONTENT("P2 2 1 9\n3"), "2:2: found the end of the file, expected a sample"},
        {CONTENT("P1 2 1\n02"), "2:2: found '2', expected a pixel"},
        {CONTENT("P1 2 1\n011"), "2:3: found '1', expected the end of the file"},
        {CONTENT("P1 2 1\n01\n10"), "3:1: found '1', expected the end of the file"},
        {CONTENT("P4 3 2 \x60\x80P4 1 1 \0"), "0:0: found images of different sizes"},
        {CONTENT("P6 1 1 255\nab"), "2:1: found 2 bytes of pixels, expected 3"},
        {CONTENT("P5 1 1 255\nabc"), "2:2: found 2 more bytes after the last pixel"},
        {CONTENT("P5 2 1 97\nab"), "2:1: found the sample 98 in row 1, column 2"},
        {CONTENT("P5 1 1 255x"), "1:11: found 'x', expected white space"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refused(FB_LABEL, cases[i].file, FB_ERROR_INPUT, cases[i].error);
    }
    expect_refused(FB_LABEL, FILE_OF("P4 65536 65536 "), FB_ERROR_LIMIT, "1:4: found the size");
}

static void text_may_follow_a_plain_bitmap(void **state) {
    (void)state;
    expect_read_as(FB_LABEL, FILE_OF("P1 2 1\n01\nmade by \xFF\0"), NULL, "1 2\n10\n");
    expect_refused(FB_LABEL, FILE_OF("P2 1 1 9\n5 junk"), FB_ERROR_INPUT, "2:3: found 'j'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_six_kinds_agree),
        cmocka_unit_test(luma_is_scaled_and_rounded),
        cmocka_unit_test(text_may_follow_a_plain_bitmap),
        cmocka_unit_test(broken_images_are_explained),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
