/* NumPy arrays. An input is what follows the magic string. If it opens with a brace, it is a header
 * up to its first line feed, and the version and the length are supplied too. */
#include "tests/fuzz/reading.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const uint8_t *header_end = size > 0 && *bytes == '{' ? memchr(bytes, '\n', size) : NULL;
    const size_t length = header_end ? (size_t)(header_end + 1 - bytes) : 0;
    const uint8_t opening[] = {
        0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, (uint8_t)length, (uint8_t)(length >> 8)};
    const size_t supplied = header_end ? sizeof opening : sizeof "\x93NUMPY" - 1;
    uint8_t *file = malloc(supplied + size);
    insist(file);
    memcpy(file, opening, supplied);
    memcpy(file + supplied, bytes, size);
    if (insist_on_values(file, supplied + size)) {
        insist_on_inversion(file, supplied + size, bytes[size - 1], true);
    }
    free(file);
    return 0;
}
