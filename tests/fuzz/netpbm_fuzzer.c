/* PBM, PGM and PPM, at a threshold that the input's last byte chooses. */
#include "io/readers.h"
#include "tests/fuzz/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size > 0 && bytes[0] == 'P' && fb_is_netpbm(fb_text_of(bytes, size))) {
        insist_on_inversion(bytes, size, bytes[size - 1]);
    }
    return 0;
}
