/* PBM, PGM and PPM, at a threshold that the input's last byte chooses. */
#include "formats/format.h"
#include "tests/fuzz/reading.h"

extern const fb_format fb_netpbm_format;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (size > 0 && bytes[0] == 'P' && fb_netpbm_format.probe(fb_text_of(bytes, size))) {
        insist_on_inversion(bytes, size, bytes[size - 1], false);
        insist_on_values(bytes, size);
        fb_case unaided;
        read_checked(FB_LABEL, bytes, size, &(fb_read_options){0}, &unaided);
        fb_case_free(&unaided);
    }
    return 0;
}
