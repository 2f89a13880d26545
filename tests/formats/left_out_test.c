/* A build without the optional decoders names the format that it lacks, and the package. */
#include "tests/formats/expectations.h"

static void each_format_is_named(void **state) {
    (void)state;
    static const struct {
        content file;
        const char *error;
    } cases[] = {
#define LEFT_OUT(name, package)                                                                    \
    "0:0: support for " name " was left out of this build; install " package
        {CONTENT("\x1F\x8B\x08"), LEFT_OUT("gzip data", "zlib1g-dev")},
        {CONTENT("MM\0*"), LEFT_OUT("a TIFF image", "libtiff-dev")},
        {CONTENT("\xFF\xD8\xFF\xE0"), LEFT_OUT("a JPEG image", "libjpeg-dev")},
        {CONTENT("GIF89a"), LEFT_OUT("a GIF image", "libgif-dev")},
        {CONTENT("BM............\x28\0\0\0"), LEFT_OUT("a BMP image", "libgdk-pixbuf-2.0-dev")},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        expect_refused(FB_LABEL, cases[i].file, FB_ERROR_UNSUPPORTED, cases[i].error);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_format_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
