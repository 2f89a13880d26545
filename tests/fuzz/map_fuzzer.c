/* MovingAI maps. The first line is supplied, so that every input reaches the map reader. */
#include "tests/fuzz/reading.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char opening[] = "type octile\n";
    const size_t length = sizeof opening - 1;
    uint8_t *map = malloc(length + size);
    insist(map);
    memcpy(map, opening, length);
    memcpy(map + length, bytes, size);
    insist_on_inversion(map, length + size, 0, false);
    free(map);
    return 0;
}
