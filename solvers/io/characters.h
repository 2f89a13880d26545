/* Decoding characters, and naming them in messages. */
#ifndef FLOODBENCH_IO_CHARACTERS_H
#define FLOODBENCH_IO_CHARACTERS_H

#include <floodbench.h>

enum {
    FB_REPLACEMENT = 0xFFFD,  /* stands for damaged UTF-16 */
    FB_STRAY_BYTE = 0x110000, /* plus the byte, for one that is not UTF-8 */
};

/* Decodes the UTF-8 at *next, which is before `end`, and steps past it. */
uint32_t fb_take_character(const uint8_t **next, const uint8_t *end);
/* Space, tab, the no-break spaces, and a byte-order mark out of place. */
bool fb_is_blank(uint32_t character);

static inline bool fb_is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

/* Returned by value, so that a call can stand among printf's arguments. Always printable ASCII. */
typedef struct fb_phrase {
    char text[48];
} fb_phrase;

/* "'x'", "a tab", "the character U+00E9"; or "the end of the line" when `at` is `end`. */
fb_phrase fb_name_character(const uint8_t *at, const uint8_t *end);
/* The start of the text, in quotes. */
fb_phrase fb_quote(const uint8_t *start, const uint8_t *end);

/* Converts UTF-16 that opens with a byte-order mark. NULL if memory runs out; else free it. */
uint8_t *fb_utf8_from_utf16(const uint8_t *bytes, size_t size, size_t *converted_size);

#endif
