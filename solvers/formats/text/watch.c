/* Refusing input while it still arrives, from a pipe or out of gzip. Each time that it doubles,
 * what there is of it is read on trial, and it may grow only as far as the cells found can need.
 * Once a trial has shown rows of text, counting them takes over, which needs no memory. */
#include "formats/text/watch.h"

#include "formats/text/fields.h"
#include "problems/ward/trip.h"

#include <stdlib.h>

enum { FIRST_TRIAL = 256 << 10, BLOCK = 16 << 10, MOST_BYTES_PER_STEP = 8 };

void fb_start_extent(fb_reading *reading, const fb_text *rows, fb_extent extent) {
    if (reading->extent) {
        extent.gaps = rows->gaps;
        extent.lines_above = fb_place_of(rows, rows->next).line - 1;
        *reading->extent = extent;
    }
    fb_note_rows(reading, 0, extent.cols);
}

void fb_note_rows(fb_reading *reading, size_t rows, size_t cols) {
    fb_justify_cells(reading, (rows + 1) * cols);
    if (reading->extent) {
        reading->extent->good_rows = rows;
    }
}

size_t fb_most_rows(size_t cols) {
    const size_t most = cols > FB_MAX_SIDE ? 0 : FB_MAX_CELLS / cols;
    return most < FB_MAX_SIDE ? most : FB_MAX_SIDE;
}

fb_status fb_reject_many_rows(size_t cols, fb_error *error) {
    const size_t most = fb_most_rows(cols);
    if (most == 0 || most == FB_MAX_SIDE) {
        return FB_FAIL(error, FB_ERROR_LIMIT,
                       "found more %s, expected at most the limit of 1,000,000 a side",
                       most ? "rows" : "columns");
    }
    return FB_FAIL(error, FB_ERROR_LIMIT,
                   "found more than %zu rows of this length, expected at most the limit of 2^30 "
                   "(1,073,741,824) cells",
                   most);
}

static fb_status reject_padding(const fb_watch *watch, uint64_t size, fb_error *error) {
    return FB_FAIL(error, FB_ERROR_LIMIT,
                   "found %s%s over %" PRIu64 " bytes, expected no more than its grid can need",
                   watch->wrapper ? watch->wrapper->name : "input",
                   watch->wrapper ? " that unpacks to" : " of", size - 1);
}

/* Enough of UTF-16 for finding its rows: a byte for each unit, with '?' for any beyond ASCII. */
static uint8_t *narrow_units(const fb_watch *watch, const uint8_t *bytes, size_t count,
                             uint8_t *narrow) {
    for (size_t i = 0; i < count; i++, bytes += 2) {
        const uint32_t unit = (uint32_t)bytes[!watch->low_byte] << 8 | bytes[watch->low_byte];
        narrow[i] = unit < 0x80 ? (uint8_t)unit : fb_is_blank(unit) ? ' ' : '?';
    }
    return narrow;
}

/* ---- Counting ---- */

/* In doubt a line is no row, so that a good file is never refused. Parts of a character that a
 * block's end has cut are skipped. */
static fb_status count_row(fb_watch *watch, fb_line part, fb_error *error) {
    const fb_extent *extent = &watch->extent;
    while (!watch->line_is_settled && part.next < part.end) {
        fb_skip_gaps(&part, extent->gaps);
        const uint32_t first = part.next < part.end ? fb_take_character(&part.next, part.end) : 0;
        watch->line_is_settled = first >= ' ' && first < FB_STRAY_BYTE && first != '"';
        watch->rows += watch->line_is_settled && !(extent->numbers && first == '#');
    }
    if (extent->stated_rows == 0) {
        return watch->rows > fb_most_rows(extent->cols) ? fb_reject_many_rows(extent->cols, error)
                                                        : FB_OK;
    }
    if (watch->rows > extent->stated_rows && !watch->problem->text->tail) {
        fb_set_error(error, FB_ERROR_INPUT, watch->lines + 1, 1,
                     "found an extra row, expected the end of the file after %zu row%s",
                     extent->stated_rows, extent->stated_rows == 1 ? "" : "s");
        return FB_ERROR_INPUT;
    }
    return FB_OK;
}

static fb_status count_steps(fb_watch *watch, fb_line part, fb_error *error) {
    const size_t length = fb_length_of(part);
    uint32_t letters = 0;
    for (size_t i = 0; i < length; i++) {
        letters += (uint8_t)((part.next[i] | FB_CASE_BIT) - 'a') < 26;
    }
    if (watch->steps + letters <= FB_MAX_TRIP) {
        watch->steps += letters;
        return FB_OK;
    }
    for (; watch->steps <= FB_MAX_TRIP; watch->column++) {
        watch->steps += fb_is_letter(*part.next++);
    }
    fb_set_error(error, FB_ERROR_LIMIT, watch->lines + 1, watch->column, FB_LONG_TRIP_MESSAGE);
    return FB_ERROR_LIMIT;
}

static fb_status count_block(fb_watch *watch, fb_line block, fb_error *error) {
    fb_status status = FB_OK;
    while (status == FB_OK && block.next < block.end) {
        const uint8_t *end = memchr(block.next, watch->line_end, fb_length_of(block));
        const fb_line part = {block.next, end ? end : block.end};
        if (watch->lines >= watch->extent.lines_above) {
            status = count_row(watch, part, error);
        }
        if (status == FB_OK && watch->extent.stated_rows &&
            watch->rows > watch->extent.stated_rows) {
            status = count_steps(watch, part, error);
        }
        watch->lines += end != NULL;
        watch->column = end ? 0 : watch->column + fb_length_of(part);
        watch->line_is_settled &= !end;
        block.next = part.end + (end != NULL);
    }
    return status;
}

fb_status fb_watch_count(fb_watch *watch, const uint8_t *bytes, size_t size, fb_error *error) {
    fb_status status = FB_OK;
    for (size_t units = size / watch->unit; units > 0 && status == FB_OK;) {
        const size_t count = units < BLOCK ? units : BLOCK;
        uint8_t narrow[BLOCK];
        const uint8_t *block = watch->unit == 2 ? narrow_units(watch, bytes, count, narrow) : bytes;
        status = count_block(watch, (fb_line){block, block + count}, error);
        units -= count;
        bytes += count * watch->unit;
        watch->counted += count * watch->unit;
        const uint64_t most = watch->extent.stated_rows ? watch->extent.stated_rows : FB_MAX_SIDE;
        const uint64_t rows = watch->rows < most ? watch->rows : most;
        const uint64_t needed = (rows + 1) * (watch->extent.cols + 1) * FB_MOST_BYTES_PER_CELL +
                                watch->steps * MOST_BYTES_PER_STEP;
        if (status == FB_OK && watch->counted > FB_ROOM_FOR_HEADERS + needed) {
            status = reject_padding(watch, watch->counted, error);
        }
    }
    return status;
}

/* ---- Trials ---- */

static fb_status read_on_trial(fb_watch *watch, const uint8_t *bytes, size_t size,
                               fb_reading *trial) {
    const fb_text file = fb_text_of(bytes, size);
    watch->low_byte = FB_OPENS_WITH(file, "\xFE\xFF");
    watch->unit = watch->low_byte || FB_OPENS_WITH(file, "\xFF\xFE") ? 2 : 1;
    uint8_t *narrow = NULL;
    if (watch->unit == 2) {
        size /= 2;
        narrow = malloc(size);
        if (!narrow) {
            return FB_FAIL_MEMORY(trial->error);
        }
        bytes = narrow_units(watch, bytes, size, narrow);
    }
    watch->line_end = memchr(bytes, '\n', size) ? '\n' : '\r';
    const fb_format *const *row = fb_formats;
    for (bool passed = !watch->wrapper; !passed; row++) {
        passed = *row == watch->wrapper;
    }
    const fb_status status = fb_read_layers(row, bytes, size, trial);
    free(narrow);
    return status;
}

static fb_status try_opening(fb_watch *watch, const uint8_t *bytes, size_t size, fb_error *error) {
    fb_extent *extent = &watch->extent;
    fb_case opening = {0};
    fb_error complaint = {0};
    fb_reading trial = {.problem = watch->problem,
                        .options = watch->options,
                        .result = &opening,
                        .error = &complaint,
                        .extent = extent};
    trial.options.warn = NULL;
    *extent = (fb_extent){0};
    const fb_status status = read_on_trial(watch, bytes, size, &trial);
    fb_case_free(&opening);
    if (status == FB_ERROR_UNSUPPORTED && !watch->wrapper) {
        watch->next_trial = UINT64_MAX; /* a program that has the decoder will see it whole */
        return FB_OK;
    }
    const uint64_t allowed = FB_ROOM_FOR_HEADERS + trial.justified_bytes;
    const bool settled = extent->cols == 0 && status != FB_ERROR_LIMIT;
    watch->next_trial = settled && allowed > 2 * size ? allowed + 1 : 2 * size;
    watch->counting = extent->good_rows >= FB_OPENING_ROWS ||
                      (extent->good_rows > 0 && extent->good_rows == extent->stated_rows);
    /* What there is may well be cut short, and a small part may be all header. */
    const bool excused = status == FB_OK || status == FB_ERROR_INPUT || size <= FB_ROOM_FOR_HEADERS;
    if (excused && (watch->counting || size <= allowed)) {
        return FB_OK;
    }
    if (status == FB_OK) {
        return reject_padding(watch, size, error);
    }
    if (error) {
        *error = complaint;
    }
    return status;
}

fb_status fb_watch_check(fb_watch *watch, const uint8_t *bytes, size_t size, fb_error *error) {
    if (size <= FB_ROOM_FOR_HEADERS) {
        return FB_OK;
    }
    fb_status status = FB_OK;
    while (status == FB_OK && !watch->counting && size >= watch->next_trial) {
        status = try_opening(watch, bytes, watch->next_trial, error);
    }
    return status == FB_OK && watch->counting
               ? fb_watch_count(watch, bytes + watch->counted, size - watch->counted, error)
               : status;
}

fb_watch *fb_watch_stream(fb_problem problem, const fb_read_options *options) {
    fb_watch *watch = malloc(sizeof *watch);
    if (watch) {
        const fb_reading reading = {.problem = fb_descriptor(problem), .options = *options};
        *watch = fb_watch_content(&reading, NULL);
    }
    return watch;
}

fb_watch fb_watch_content(const fb_reading *reading, const fb_format *wrapper) {
    return (fb_watch){.problem = reading->problem,
                      .options = reading->options,
                      .wrapper = wrapper,
                      .next_trial = FIRST_TRIAL};
}
