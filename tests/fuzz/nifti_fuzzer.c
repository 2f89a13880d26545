/* NIfTI volumes. An input is a whole file. */
#include "tests/fuzz/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (insist_on_values(bytes, size)) {
        insist_on_pages(bytes, size);
    }
    return 0;
}
