/* Printing numbers by the million: eight digits at once, with no loop over them. */
#ifndef FLOODBENCH_FORMATS_DECIMAL_H
#define FLOODBENCH_FORMATS_DECIMAL_H

#include <stdint.h>
#include <string.h>

/* Each function may write so many bytes, some of them past the end that it returns. */
enum { FB_NUMBER_ROOM = 32, FB_FOUR_DIGITS = 10000, FB_EIGHT_DIGITS = 100000000 };

#define FB_ZERO_DIGITS UINT64_C(0x3030303030303030)

/* The digits of each number below 10^4, a byte each, the first in the lowest. */
extern const uint32_t fb_four_digits[FB_FOUR_DIGITS];

/* The same for a number below 10^8. */
static inline uint64_t fb_spread_digits(uint32_t number) {
    const uint64_t last_four = fb_four_digits[number % FB_FOUR_DIGITS];
    return fb_four_digits[number / FB_FOUR_DIGITS] | last_four << 32;
}

static inline uint8_t *fb_put_digits(uint8_t *out, uint64_t digits, unsigned count) {
    digits |= FB_ZERO_DIGITS;
    memcpy(out, &digits, sizeof digits);
    return out + count;
}

/* For a number of more than eight digits. */
uint8_t *fb_put_long_number(uint8_t *out, uint64_t number);

/* In decimal, then `closer`. */
static inline uint8_t *fb_put_number(uint8_t *out, uint64_t number, uint8_t closer) {
    if (number < FB_EIGHT_DIGITS) {
        const uint64_t digits = number < FB_FOUR_DIGITS ? (uint64_t)fb_four_digits[number] << 32
                                                        : fb_spread_digits((uint32_t)number);
        const unsigned zeros = (unsigned)__builtin_ctzll(digits | UINT64_C(1) << 56) / 8;
        out = fb_put_digits(out, digits >> 8 * zeros, 8 - zeros);
    } else {
        out = fb_put_long_number(out, number);
    }
    *out = closer;
    return out + 1;
}

/* Rounded to eight decimals, of which the zeros at the end are left out, but for the first. */
static inline uint8_t *fb_put_quotient(uint8_t *out, uint64_t dividend, uint32_t divisor,
                                       uint8_t closer) {
    uint64_t whole = dividend, decimals = 0;
    if (divisor > 1) {
        const uint64_t fraction = (dividend % divisor * FB_EIGHT_DIGITS + divisor / 2) / divisor;
        whole = dividend / divisor + fraction / FB_EIGHT_DIGITS;
        decimals = fb_spread_digits((uint32_t)(fraction % FB_EIGHT_DIGITS));
    }
    const unsigned zeros = (unsigned)__builtin_clzll(decimals | 1) / 8;
    out = fb_put_digits(fb_put_number(out, whole, '.'), decimals, 8 - zeros);
    *out = closer;
    return out + 1;
}

#endif
