/* Pattern names and parameters. The first three bytes choose the problem and a small size. A
 * pattern that is accepted must draw a valid input, and the same one each time. */
#include "generators/patterns.h"
#include "tests/fuzz/reading.h"

#include <string.h>

enum { HEADER_SIZE = 3, LARGEST_SIDE = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < HEADER_SIZE) {
        return 0;
    }
    fb_problem problem = (fb_problem)(bytes[0] % FB_PROBLEM_COUNT);
    uint32_t rows = 1U + bytes[1] % LARGEST_SIDE, cols = 1U + bytes[2] % LARGEST_SIDE;
    char *spec = strndup((const char *)bytes + HEADER_SIZE, size - HEADER_SIZE);
    insist(spec);
    fb_error error = {0};
    fb_case first, second;
    pattern_info info;
    bool known = pattern_find(problem, spec, &info, NULL) == FB_OK && info.flat;
    bool drawn =
        pattern_generate(problem, spec, fb_flat_shape(rows, cols), size, &first, &error) == FB_OK;
    insist(drawn == (known && (problem != FB_SWANS || rows * cols > 1)));
    if (drawn) {
        insist(pattern_generate(problem, spec, fb_flat_shape(rows, cols), size, &second, NULL) ==
               FB_OK);
        insist_equivalent(&first, &second);
        insist_on_round_trip(&first);
        fb_case_free(&first);
        fb_case_free(&second);
    } else {
        insist(error.status != FB_OK && error.message[0]);
    }
    free(spec);
    return 0;
}
