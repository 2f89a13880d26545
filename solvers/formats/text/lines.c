#include "formats/text/lines.h"

#include <stdarg.h>
#include <string.h>

#define HUGE_NUMBER INT64_C(100000000000)

fb_place fb_place_of(const fb_text *text, const uint8_t *at) {
    fb_place place = {1, 1};
    const uint8_t *line_start = text->start;
    for (const uint8_t *byte = text->start; byte < at; byte++) {
        if (*byte == '\n' || (*byte == '\r' && (byte + 1 == text->end || byte[1] != '\n'))) {
            place.line++;
            line_start = byte + 1;
        }
    }
    for (; line_start < at; place.column++) {
        fb_take_character(&line_start, at);
    }
    return place;
}

void fb_place_error(const fb_text *text, const uint8_t *at, fb_error *error) {
    if (error) {
        fb_place place = fb_place_of(text, at);
        error->line = place.line;
        error->column = place.column;
    }
}

void fb_add_to_error(fb_error *error, const char *format, ...) {
    if (error) {
        const size_t length = strlen(error->message);
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(error->message + length, sizeof error->message - length, format, arguments);
        va_end(arguments);
    }
}

fb_text fb_text_of(const uint8_t *bytes, size_t size) {
    return (fb_text){bytes, bytes, bytes + size, FB_GAP_ALL, NULL};
}

static const uint8_t *find_or_end(const uint8_t *from, const uint8_t *end, int byte) {
    const uint8_t *found = memchr(from, byte, (size_t)(end - from));
    return found ? found : end;
}

bool fb_take_whole_line(fb_text *text, fb_line *line) {
    if (text->next >= text->end) {
        return false;
    }
    if (!text->line_feed || text->line_feed < text->next) {
        text->line_feed = find_or_end(text->next, text->end, '\n');
    }
    *line = (fb_line){text->next, find_or_end(text->next, text->line_feed, '\r')};
    const uint8_t *last = line->end + 1 == text->line_feed ? text->line_feed : line->end;
    text->next = last + (last < text->end);
    return true;
}

bool fb_take_line(fb_text *text, fb_line *line) {
    while (fb_take_whole_line(text, line)) {
        fb_skip_gaps(line, text->gaps);
        if (line->next < line->end) {
            return true;
        }
    }
    return false;
}

size_t fb_skip_gaps(fb_line *line, unsigned gaps) {
    size_t delimiters = 0;
    for (const uint8_t *after = line->next; after < line->end; line->next = after) {
        uint32_t character = fb_take_character(&after, line->end);
        if ((character == ',' && (gaps & FB_GAP_COMMA)) ||
            (character == ';' && (gaps & FB_GAP_SEMICOLON))) {
            delimiters++;
        } else if (character == ' ' ? !(gaps & FB_GAP_SPACE) : !fb_is_blank(character)) {
            break;
        }
    }
    return delimiters;
}

bool fb_skip_characters(fb_line *line, unsigned gaps, size_t *count) {
    for (; *count > 0 && line->next < line->end; --*count) {
        fb_take_character(&line->next, line->end);
        fb_skip_gaps(line, gaps);
    }
    return line->next < line->end;
}

bool fb_consists_of(fb_line line, const char *characters) {
    while (line.next < line.end && *line.next && strchr(characters, *line.next)) {
        line.next++;
    }
    return line.next == line.end;
}

bool fb_take_number(fb_line *line, fb_number *number) {
    bool negative = line->next < line->end && *line->next == '-';
    const uint8_t *digit = line->next + negative;
    if (digit == line->end || !fb_is_digit(*digit)) {
        return false;
    }
    int64_t value = 0;
    for (; digit < line->end && fb_is_digit(*digit); digit++) {
        value = value < HUGE_NUMBER ? value * 10 + (*digit - '0') : value;
    }
    *number = (fb_number){negative ? -value : value, line->next, digit};
    line->next = digit;
    return true;
}

bool fb_is_pair(fb_line line, fb_number pair[2]) {
    for (size_t i = 0; i < 2; i++) {
        if (!fb_take_number(&line, &pair[i])) {
            return false;
        }
        fb_skip_gaps(&line, FB_GAP_ALL);
    }
    return line.next == line.end && pair[0].end != pair[1].start;
}

bool fb_find_size_line(fb_text *text, fb_line *line) {
    while (fb_is_near_top(text) && fb_take_line(text, line)) {
        if (fb_is_pair(*line, (fb_number[2]){{0}})) {
            return true;
        }
    }
    return false;
}

fb_status fb_accept_size(const fb_text *text, fb_number rows, fb_number cols, fb_grid *grid,
                         fb_error *error) {
    const fb_number sides[] = {rows, cols};
    const char *const names[] = {"rows", "columns"};
    for (size_t i = 0; i < 2; i++) {
        fb_phrase found = fb_quote(sides[i].start, sides[i].end);
        if (sides[i].value < 1) {
            return FB_REJECT(text, sides[i].start, error, "found %s %s, expected at least 1",
                             found.text, names[i]);
        }
        if (sides[i].value > FB_MAX_SIDE) {
            return FB_FAIL_IN(text, sides[i].start, error, FB_ERROR_LIMIT,
                              "found %s %s, expected at most the limit of 1,000,000 a side",
                              found.text, names[i]);
        }
    }
    if (rows.value * cols.value > FB_MAX_CELLS) {
        return FB_FAIL_IN(text, rows.start < cols.start ? rows.start : cols.start, error,
                          FB_ERROR_LIMIT,
                          "found the size %" PRId64 "x%" PRId64
                          ", expected at most the limit of 2^30 (1,073,741,824) cells",
                          rows.value, cols.value);
    }
    *grid = (fb_grid){.rows = (uint32_t)rows.value, .cols = (uint32_t)cols.value};
    return FB_OK;
}
