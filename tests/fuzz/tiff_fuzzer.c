/* TIFF images and stacks: strips, tiles, and the axes in ImageJ's and OME's descriptions. */
#include "tests/fuzz/reading.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size < 4 || (memcmp(bytes, "II*", 4) != 0 && memcmp(bytes, "MM\0*", 4) != 0)) {
        return -1;
    }
    insist_on_pages(bytes, size);
    return 0;
}
