/* Decoding characters, and naming them in messages. */
#ifndef FLOODBENCH_FORMATS_CHARACTERS_H
#define FLOODBENCH_FORMATS_CHARACTERS_H

#include <floodbench/text.h>

enum { FB_CASE_BIT = 'a' ^ 'A', FB_REPLACEMENT = 0xFFFD /* stands for damaged text */ };

enum { FB_STRAY_BYTE = 0x110000 };

/* Decodes the UTF-8 at *next, which is before `end`, and steps past it. A byte that starts no
 * character is taken alone, and gives FB_STRAY_BYTE plus that byte. */
uint32_t fb_take_character(const uint8_t **next, const uint8_t *end);

/* Space, tab, the no-break spaces, and a byte-order mark out of place. */
bool fb_is_blank(uint32_t character);

static inline bool fb_is_digit(uint32_t character) {
    return character >= '0' && character <= '9';
}

static inline bool fb_is_letter(uint32_t character) {
    return (character | FB_CASE_BIT) - 'a' < 26;
}

/* Returned by value, so that a call can stand among printf's arguments. Always printable ASCII. */
typedef struct fb_phrase {
    char text[48];
} fb_phrase;

/* "'x'", "a tab", "the character U+00E9"; or "the end of the line" when `at` is `end`. */
fb_phrase fb_name_character(const uint8_t *at, const uint8_t *end);
/* Whether a control character that no text has comes early in it. */
bool fb_looks_binary(const uint8_t *start, const uint8_t *end);
/* The start of the text, in quotes; or "binary data". */
fb_phrase fb_quote(const uint8_t *start, const uint8_t *end);

#endif
