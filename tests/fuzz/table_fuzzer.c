/* Text for label with no size line: tables of numbers, and bare rows. */
#include "tests/fuzz/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (insist_on_values(bytes, size)) {
        insist_on_inversion(bytes, size, bytes[size - 1], true);
    }
    const fb_read_options named = {.flags = FB_READ_WIDE | (size % 2 ? FB_READ_FOREGROUND : 0),
                                   .background = "#, "};
    fb_case instance;
    read_checked(FB_LABEL, bytes, size, &named, &instance);
    fb_case_free(&instance);
    static const uint32_t headers[] = {0, FB_READ_HEADER, FB_READ_NO_HEADER},
                          indexes[] = {0, FB_READ_INDEX, FB_READ_NO_INDEX};
    const fb_read_options settled = {.flags =
                                         FB_READ_WIDE | headers[size % 3] | indexes[size / 3 % 3]};
    read_checked(FB_LABEL, bytes, size, &settled, &instance);
    fb_case_free(&instance);
    return 0;
}
