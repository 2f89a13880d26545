/* The frames of GIF and PNG. An input is a whole file, whose canvas is kept small and whose
 * checksums are mended, so that changes reach the code behind them. */
#include "tests/fuzz/reading.h"

#include <string.h>

enum { SIGNATURE = 8, CHUNK_FRAME = 12, HEADER_END = 24, SMALL_SIDE = 31 };

static uint32_t checksum(const uint8_t *bytes, size_t size) {
    uint32_t sum = UINT32_MAX;
    for (size_t i = 0; i < 8 * size; i++) {
        sum = sum >> 1 ^ ((sum ^ (uint32_t)bytes[i / 8] >> i % 8) & 1 ? 0xEDB88320u : 0);
    }
    return ~sum;
}

static void mend_png(uint8_t *file, size_t size) {
    for (size_t at = 16; at < HEADER_END; at++) {
        file[at] &= at % 4 == 3 ? SMALL_SIDE : 0;
    }
    for (size_t at = SIGNATURE; size - at >= CHUNK_FRAME;) {
        const size_t length = (size_t)file[at + 2] << 8 | file[at + 3];
        if (length > size - at - CHUNK_FRAME) {
            break;
        }
        const uint32_t sum = __builtin_bswap32(checksum(file + at + 4, length + 4));
        memcpy(file + at + 8 + length, &sum, sizeof sum);
        at += CHUNK_FRAME + length;
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const bool png = size >= HEADER_END && memcmp(bytes, "\x89PNG", 4) == 0;
    if (!png && (size < HEADER_END || memcmp(bytes, "GIF89a", 6) != 0)) {
        return -1;
    }
    uint8_t *file = malloc(size);
    insist(file);
    memcpy(file, bytes, size);
    if (png) {
        mend_png(file, size);
    }
    for (size_t at = 6; !png && at < 10; at++) {
        file[at] &= at % 2 == 0 ? SMALL_SIDE : 0;
    }
    insist_on_pages(file, size);
    free(file);
    return 0;
}
