#include "io/alphabet.h"

#include "io/case.h"
#include "io/lines.h"

#include <string.h>

const char *fb_expected_cell(fb_problem problem) {
    static const char *const words[FB_PROBLEM_COUNT] = {
        [FB_WARD] = "a lower-case letter",
        [FB_WALLS] = "'0' or '1'",
        [FB_SWANS] = "'.', 'X' or 'L'",
        [FB_LABEL] = "a printable character",
    };
    return words[problem];
}

static void start_alphabet(fb_alphabet *alphabet, fb_problem problem) {
    *alphabet = (fb_alphabet){.expected = fb_expected_cell(problem)};
    for (size_t byte = 0; byte < 256; byte++) {
        alphabet->ascii[byte] = FB_NOT_A_CELL;
    }
}

static void spell(fb_alphabet *alphabet, const char *characters, const char *cells) {
    for (size_t i = 0; characters[i]; i++) {
        alphabet->ascii[(uint8_t)characters[i]] = (uint8_t)cells[i];
    }
}

static bool is_printable_cell(uint8_t byte, unsigned gaps) {
    fb_line line = {&byte, &byte + 1};
    fb_skip_gaps(&line, gaps);
    return byte >= ' ' && byte <= '~' && line.next < line.end;
}

static bool is_background(const fb_alphabet *alphabet, uint32_t character) {
    const uint8_t *next = (const uint8_t *)alphabet->background;
    for (const uint8_t *end = next + strlen(alphabet->background); next < end;) {
        if (fb_take_character(&next, end) == character) {
            return true;
        }
    }
    return false;
}

void fb_alphabet_of_text(fb_alphabet *alphabet, fb_problem problem, uint8_t first, unsigned gaps,
                         const char *background) {
    static const char lower[] = "abcdefghijklmnopqrstuvwxyz";
    start_alphabet(alphabet, problem);
    if (problem == FB_WARD && first >= 'A' && first <= 'Z') {
        spell(alphabet, "ABCDEFGHIJKLMNOPQRSTUVWXYZ", lower);
        alphabet->expected = "an upper-case letter";
    } else if (problem == FB_WARD) {
        spell(alphabet, lower, lower);
    } else if (problem == FB_WALLS) {
        spell(alphabet, "01", "01");
    } else if (problem == FB_SWANS) {
        spell(alphabet, ".XLxl", ".XLXL");
    } else {
        alphabet->others = FB_OTHERS_ARE_VALUES;
        alphabet->background = background ? background : "0";
        for (uint8_t byte = 0; byte < 0x80; byte++) {
            if (is_printable_cell(byte, gaps)) {
                alphabet->ascii[byte] = is_background(alphabet, byte) ? 0 : byte;
            }
        }
    }
}

void fb_alphabet_of_map(fb_alphabet *alphabet, unsigned gaps, bool invert) {
    start_alphabet(alphabet, FB_LABEL);
    alphabet->others = FB_OTHERS_ARE_WALLS;
    for (uint8_t byte = 0; byte < 0x80; byte++) {
        bool passable = byte == '.' || byte == 'G' || byte == 'S';
        if (is_printable_cell(byte, gaps)) {
            alphabet->ascii[byte] = passable != invert ? FB_FOREGROUND : 0;
        }
    }
}

/* Values are handed out from 255 down and never taken back, so a free one ends the search. */
static unsigned value_beyond_ascii(fb_alphabet *alphabet, uint32_t character) {
    for (unsigned value = 255; value > 0; value--) {
        if (alphabet->ascii[value] == value) {
            continue;
        }
        if (alphabet->holder[value] == 0) {
            alphabet->holder[value] = character;
        }
        if (alphabet->holder[value] == character) {
            return value;
        }
    }
    return FB_TOO_MANY_VALUES;
}

unsigned fb_cell_of(fb_alphabet *alphabet, uint32_t character) {
    if (character < 0x80) {
        return alphabet->ascii[character];
    }
    if (alphabet->others == FB_ASCII_ONLY || character <= 0xA0 || character == FB_REPLACEMENT ||
        character >= FB_STRAY_BYTE) {
        return FB_NOT_A_CELL;
    }
    if (alphabet->others == FB_OTHERS_ARE_WALLS) {
        return alphabet->ascii['@'];
    }
    return is_background(alphabet, character) ? 0 : value_beyond_ascii(alphabet, character);
}
