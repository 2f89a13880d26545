/* Ward's start and trip off the fast path: the steps are gathered from all remaining lines. */
#include "io/case.h"
#include "io/readers.h"
#include "io/trip.h"

#include <stdlib.h>

static const char step_of[256] = {['U'] = 'U', ['D'] = 'D', ['L'] = 'L', ['R'] = 'R', ['W'] = 'W',
                                  ['u'] = 'U', ['d'] = 'D', ['l'] = 'L', ['r'] = 'R', ['w'] = 'W'};

static fb_status read_start(fb_text *text, const fb_grid *grid, fb_cell *start, fb_error *error) {
    fb_line line;
    fb_number pair[2];
    if (!fb_take_line(text, &line)) {
        return FB_REJECT(text, text->end, error,
                         "found the end of the file, expected the start line: row then column");
    }
    if (fb_is_pair(line, pair)) {
        return fb_accept_start(text, pair, grid, start, error);
    }
    fb_text ahead = *text;
    fb_line later;
    bool extra_row = false;
    while (!extra_row && fb_take_line(&ahead, &later)) {
        extra_row = fb_is_pair(later, pair);
    }
    return FB_REJECT(text, line.next, error,
                     "found %s%s, expected the start line after %" PRIu32 " row%s: row then column",
                     extra_row ? "the extra row " : "", fb_quote(line.next, line.end).text,
                     grid->rows, grid->rows == 1 ? "" : "s");
}

static fb_status gather_steps(fb_text text, char *steps, size_t *length, fb_error *error) {
    size_t count = 0;
    for (fb_line line; fb_take_line(&text, &line);) {
        while (line.next < line.end) {
            if (!step_of[*line.next]) {
                return FB_REJECT(&text, line.next, error,
                                 "found %s, expected a step: U, D, L, R or W",
                                 fb_name_character(line.next, line.end).text);
            }
            for (; line.next < line.end && step_of[*line.next]; line.next++) {
                if (count == FB_MAX_TRIP) {
                    return FB_FAIL_IN(&text, line.next, error, FB_ERROR_LIMIT,
                                      FB_LONG_TRIP_MESSAGE);
                }
                steps[count++] = step_of[*line.next];
            }
            fb_skip_gaps(&line, text.gaps);
        }
    }
    *length = count;
    return FB_OK;
}

static void place_error_at_step(fb_text text, size_t step, fb_error *error) {
    for (fb_line line; fb_take_line(&text, &line);) {
        if (fb_skip_characters(&line, text.gaps, &step)) {
            fb_place_error(&text, line.next, error);
            return;
        }
    }
}

fb_status fb_read_saved_trip(fb_text text, uint32_t flags, fb_case *result, fb_error *error) {
    fb_cell start = {0, 0};
    fb_status status = read_start(&text, &result->input.grid, &start, error);
    if (status != FB_OK) {
        return status;
    }
    size_t left = (size_t)(text.end - text.next), length = 0, bad_step = 0;
    char *steps = malloc(left < FB_MAX_TRIP ? left + 1 : FB_MAX_TRIP);
    if (!steps) {
        return FB_FAIL_MEMORY(error);
    }
    status = gather_steps(text, steps, &length, error);
    if (status == FB_OK) {
        status =
            fb_take_trip(result, start, steps, length, flags | FB_READ_BORROW, &bad_step, error);
        if (status == FB_ERROR_INPUT) {
            place_error_at_step(text, bad_step, error);
        }
    }
    result->storage[FB_STORED_TRIP] = steps;
    return status;
}
