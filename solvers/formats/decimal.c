#include "formats/decimal.h"

/* Each macro appends every digit in turn to the digits `first`. */
#define ADD_FOURTH(first)                                                                          \
    (first), (first) | 1 << 24, (first) | 2 << 24, (first) | 3 << 24, (first) | 4 << 24,           \
        (first) | 5 << 24, (first) | 6 << 24, (first) | 7 << 24, (first) | 8 << 24,                \
        (first) | 9 << 24
#define ADD_THIRD(first)                                                                           \
    ADD_FOURTH(first), ADD_FOURTH((first) | 1 << 16), ADD_FOURTH((first) | 2 << 16),               \
        ADD_FOURTH((first) | 3 << 16), ADD_FOURTH((first) | 4 << 16),                              \
        ADD_FOURTH((first) | 5 << 16), ADD_FOURTH((first) | 6 << 16),                              \
        ADD_FOURTH((first) | 7 << 16), ADD_FOURTH((first) | 8 << 16),                              \
        ADD_FOURTH((first) | 9 << 16)
#define ADD_SECOND(first)                                                                          \
    ADD_THIRD(first), ADD_THIRD((first) | 1 << 8), ADD_THIRD((first) | 2 << 8),                    \
        ADD_THIRD((first) | 3 << 8), ADD_THIRD((first) | 4 << 8), ADD_THIRD((first) | 5 << 8),     \
        ADD_THIRD((first) | 6 << 8), ADD_THIRD((first) | 7 << 8), ADD_THIRD((first) | 8 << 8),     \
        ADD_THIRD((first) | 9 << 8)

const uint32_t fb_four_digits[FB_FOUR_DIGITS] = {
    ADD_SECOND(0), ADD_SECOND(1), ADD_SECOND(2), ADD_SECOND(3), ADD_SECOND(4),
    ADD_SECOND(5), ADD_SECOND(6), ADD_SECOND(7), ADD_SECOND(8), ADD_SECOND(9)};

uint8_t *fb_put_long_number(uint8_t *out, uint64_t number) {
    size_t length = 0;
    for (uint64_t rest = number; rest > 0; rest /= 10) {
        length++;
    }
    for (size_t i = length; i-- > 0; number /= 10) {
        out[i] = (uint8_t)('0' + number % 10);
    }
    return out + length;
}
