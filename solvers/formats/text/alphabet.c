/* What each character of a row stands for. */
#include "formats/case.h"
#include "formats/text/census.h"
#include "formats/text/rows.h"

static void start_alphabet(fb_alphabet *alphabet, const char *expected) {
    *alphabet = (fb_alphabet){.expected = expected};
    for (size_t byte = 0; byte < 256; byte++) {
        alphabet->ascii[byte] = FB_NOT_A_CELL;
    }
}

void fb_alphabet_of_form(fb_alphabet *alphabet, const fb_text_form *form, uint8_t first) {
    const bool upper = form->either_case && first >= 'A' && first <= 'Z';
    start_alphabet(alphabet, upper ? "an upper-case letter" : form->expected);
    alphabet->one_case = form->either_case;
    for (uint8_t byte = 0; byte < 0x80; byte++) {
        if (fb_is_in_alphabet(form, byte)) {
            alphabet->ascii[upper ? byte ^ FB_CASE_BIT : byte] = byte;
        }
    }
    for (const char *pair = form->aliases; pair && *pair; pair += 2) {
        alphabet->ascii[(uint8_t)pair[0]] = (uint8_t)pair[1];
    }
}

static bool is_printable_cell(uint8_t byte, unsigned gaps) {
    fb_line line = {&byte, &byte + 1};
    fb_skip_gaps(&line, gaps);
    return byte >= ' ' && byte <= '~' && line.next < line.end;
}

static bool is_background(const fb_alphabet *alphabet, uint32_t character) {
    const uint8_t *next = (const uint8_t *)alphabet->named;
    for (const uint8_t *end = next + strlen(alphabet->named); next < end;) {
        if (fb_take_character(&next, end) == character) {
            return !alphabet->named_are_foreground;
        }
    }
    return alphabet->named_are_foreground;
}

void fb_alphabet_of_values(fb_alphabet *alphabet, const fb_read_options *options, unsigned gaps) {
    start_alphabet(alphabet, "a printable character");
    alphabet->open = true;
    alphabet->joined = options->flags & FB_READ_NONZERO;
    alphabet->named = options->background ? options->background : "0";
    alphabet->named_are_foreground = options->background && (options->flags & FB_READ_FOREGROUND);
    for (uint8_t byte = 0; byte < 0x80; byte++) {
        if (is_printable_cell(byte, gaps)) {
            const uint8_t value = alphabet->joined ? FB_FOREGROUND : byte;
            alphabet->ascii[byte] = is_background(alphabet, byte) ? 0 : value;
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
    if (!alphabet->open || character <= 0xA0 || character == FB_REPLACEMENT ||
        character >= FB_STRAY_BYTE) {
        return FB_NOT_A_CELL;
    }
    if (is_background(alphabet, character)) {
        return 0;
    }
    return alphabet->joined ? FB_FOREGROUND : value_beyond_ascii(alphabet, character);
}
