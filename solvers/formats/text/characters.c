#include "formats/text/characters.h"

/* By length in UTF-8: the least character, and the bits that mark its first byte. */
static const uint32_t least_character[] = {0, 0, 0x80, 0x800, 0x10000};
static const uint8_t lead_bits[] = {0, 0, 0xC0, 0xE0, 0xF0};

uint32_t fb_take_character(const uint8_t **next, const uint8_t *end) {
    const uint8_t *bytes = (*next)++;
    if (bytes[0] < 0x80) {
        return bytes[0];
    }
    size_t length = bytes[0] >= 0xF0 ? 4 : bytes[0] >= 0xE0 ? 3 : 2;
    bool whole = bytes[0] >= 0xC0 && (size_t)(end - bytes) >= length;
    uint32_t character = bytes[0] ^ lead_bits[length];
    for (size_t i = 1; whole && i < length; i++) {
        whole = (bytes[i] & 0xC0) == 0x80;
        character = character << 6 | (bytes[i] & 0x3FU);
    }
    if (!whole || character < least_character[length] || character >= FB_STRAY_BYTE ||
        (character >= 0xD800 && character < 0xE000)) {
        return (uint32_t)FB_STRAY_BYTE + bytes[0];
    }
    *next = bytes + length;
    return character;
}

bool fb_is_blank(uint32_t character) {
    /* A lone 0xA0 is the no-break space of Windows-1252. */
    return character == ' ' || character == '\t' || character == 0xA0 || character == 0x2007 ||
           character == 0x202F || character == 0xFEFF || character == FB_STRAY_BYTE + 0xA0;
}

static const char *special_name(uint32_t character) {
    switch (character) {
    case ' ':
        return "a space";
    case '\t':
        return "a tab";
    case '\n':
        return "the end of the line";
    case '\r':
        return "a carriage return";
    case 0xA0:
        return "a no-break space";
    case 0xFEFF:
        return "a byte-order mark";
    case FB_REPLACEMENT:
        return "a damaged character";
    default:
        return NULL;
    }
}

fb_phrase fb_name_character(const uint8_t *at, const uint8_t *end) {
    fb_phrase name;
    uint32_t character = at < end ? fb_take_character(&at, end) : '\n';
    if (special_name(character)) {
        snprintf(name.text, sizeof name.text, "%s", special_name(character));
    } else if (character > ' ' && character <= '~') {
        snprintf(name.text, sizeof name.text, "'%c'", (int)character);
    } else if (character < 0x80 || character >= FB_STRAY_BYTE) {
        snprintf(name.text, sizeof name.text, "the byte 0x%02X", character & 0xFF);
    } else {
        snprintf(name.text, sizeof name.text, "the character U+%04X", character);
    }
    return name;
}

bool fb_looks_binary(const uint8_t *start, const uint8_t *end) {
    enum { SPAN = 4096 };
    for (const uint8_t *byte = start; byte < end && byte - start < SPAN; byte++) {
        if (*byte < '\t' || (*byte > '\r' && *byte < ' ')) {
            return true;
        }
    }
    return false;
}

fb_phrase fb_quote(const uint8_t *start, const uint8_t *end) {
    fb_phrase quoted = {"'"};
    size_t length = 1;
    if (fb_looks_binary(start, end)) {
        return (fb_phrase){"binary data"};
    }
    while (start < end && length < sizeof quoted.text - sizeof "...'" - 10) {
        uint32_t character = fb_take_character(&start, end);
        bool printable = character >= ' ' && character <= '~';
        quoted.text[length++] = (char)(printable ? character : fb_is_blank(character) ? ' ' : '?');
    }
    snprintf(quoted.text + length, sizeof quoted.text - length, "%s'", start < end ? "..." : "");
    return quoted;
}
