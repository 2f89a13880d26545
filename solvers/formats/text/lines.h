/* Splitting text into lines and numbers, and saying where in it something is. */
#ifndef FLOODBENCH_FORMATS_LINES_H
#define FLOODBENCH_FORMATS_LINES_H

#include "formats/text/characters.h"
#include <floodbench/error.h>

#include <inttypes.h>

/* Spreadsheets pad lines with separators, so by default those count as blanks do. Label text may
 * use some of them as cells instead. */
enum { FB_GAP_SPACE = 1, FB_GAP_COMMA = 2, FB_GAP_SEMICOLON = 4, FB_GAP_ALL = 7 };

typedef struct fb_text {
    const uint8_t *start, *next, *end;
    unsigned gaps;
    const uint8_t *line_feed; /* the next one or `end`, once found; keeps CR-only files linear */
} fb_text;

/* A line or a part of one. `next` advances as it is read. */
typedef struct fb_line {
    const uint8_t *next, *end;
} fb_line;

static inline size_t fb_length_of(fb_line line) {
    return (size_t)(line.end - line.next);
}

/* Counted from 1, in characters. LF, CRLF and CR each end a line. */
typedef struct fb_place {
    uint64_t line, column;
} fb_place;

/* Takes time in proportion to the text before `at`, so it is for messages only. */
fb_place fb_place_of(const fb_text *text, const uint8_t *at);
void fb_place_error(const fb_text *text, const uint8_t *at, fb_error *error);

void fb_add_to_error(fb_error *error, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

/* Each evaluates to its status. */
#define FB_FAIL_IN(text, at, error, status, ...)                                                   \
    (fb_set_error(error, status, 0, 0, __VA_ARGS__), fb_place_error(text, at, error),              \
     (fb_status)(status))
#define FB_REJECT(text, at, error, ...) FB_FAIL_IN(text, at, error, FB_ERROR_INPUT, __VA_ARGS__)

fb_text fb_text_of(const uint8_t *bytes, size_t size);
/* The next line, as it stands. False at the end of the text. */
bool fb_take_whole_line(fb_text *text, fb_line *line);
/* The next line that holds more than gaps, without those at its start. */
bool fb_take_line(fb_text *text, fb_line *line);
/* Steps past blanks and separators, and returns how many were commas or semicolons. */
size_t fb_skip_gaps(fb_line *line, unsigned gaps);
/* Moves to the character that has `count` others before it, not counting gaps. If the line has too
 * few, takes them from `count` and returns false. */
bool fb_skip_characters(fb_line *line, unsigned gaps, size_t *count);

bool fb_consists_of(fb_line line, const char *characters);

typedef struct fb_number {
    int64_t value; /* held to about plus or minus 10^12, so it can't overflow */
    const uint8_t *start, *end;
} fb_number;

/* Digits, perhaps after a minus sign. False, with nothing taken, if there are none. */
bool fb_take_number(fb_line *line, fb_number *number);
/* Whether the line is two numbers and nothing else. */
bool fb_is_pair(fb_line line, fb_number pair[2]);

enum { FB_ROOM_FOR_TITLES = 1 << 20 };

static inline bool fb_is_near_top(const fb_text *text) {
    return text->next - text->start < FB_ROOM_FOR_TITLES;
}

/* Takes lines up to the first such pair. False if there is none near the top. */
bool fb_find_size_line(fb_text *text, fb_line *line);

/* Checks rows and columns against zero and the limits, and stores them in `grid`. */
fb_status fb_accept_size(const fb_text *text, fb_number rows, fb_number cols, fb_grid *grid,
                         fb_error *error);

#endif
