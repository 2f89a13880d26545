/* Problem text off the fast path. The size line is the first line that is two whole numbers, and
 * whatever stands above it is a title. */
#include "formats/text/rows.h"
#include "formats/text/text.h"

typedef struct titles {
    size_t count;
    fb_line first, last;
    fb_line numeric; /* the last that opens as a size line would; NULL pointers if none does */
} titles;

static void add_title(titles *skipped, fb_line line) {
    fb_line rest = line;
    fb_number number;
    bool after_size = skipped->numeric.next && fb_consists_of(line, "0123456789");
    if (!after_size && fb_take_number(&rest, &number)) {
        skipped->numeric = line;
    }
    skipped->first = skipped->count++ == 0 ? line : skipped->first;
    skipped->last = line;
}

static fb_status reject_size_line(const fb_text *text, fb_line line, fb_error *error) {
    fb_line rest = line;
    fb_number number;
    for (int taken = 0; taken < 2 && fb_take_number(&rest, &number); taken++) {
        fb_skip_gaps(&rest, FB_GAP_ALL);
    }
    return FB_REJECT(text, rest.next, error,
                     "found %s, expected the size line: two whole numbers, rows then columns",
                     fb_quote(line.next, line.end).text);
}

/* A damaged size line passes for a title, and a later line, such as ward's start, for the size. */
static fb_status explain_titles(const fb_text *text, const titles *skipped, fb_line size_line,
                                fb_status status, fb_error *error) {
    if (skipped->numeric.next && skipped->numeric.next != skipped->last.next &&
        fb_consists_of(skipped->last, "abcdefghijklmnopqrstuvwxyz")) {
        return reject_size_line(text, skipped->numeric, error);
    }
    fb_add_to_error(error, " (line %" PRIu64 " was taken for the size line)",
                    fb_place_of(text, size_line.next).line);
    return status;
}

static fb_status read_body(fb_text text, fb_line size_line, const fb_number size[2],
                           fb_reading *reading) {
    const fb_text_form *form = reading->problem->text;
    fb_grid *grid = &reading->result->input.grid;
    fb_status status = fb_accept_size(&text, size[0], size[1], grid, reading->error);
    if (status != FB_OK) {
        return status;
    }
    fb_alphabet alphabet;
    if (reading->problem->has_values) {
        text.gaps = fb_choose_gaps(&text, size_line, grid, &reading->options);
        fb_alphabet_of_values(&alphabet, &reading->options, text.gaps);
    } else {
        fb_text ahead = text;
        fb_line line;
        fb_alphabet_of_form(&alphabet, form, fb_take_line(&ahead, &line) ? *line.next : 0);
    }
    const fb_text rows = text;
    status = fb_read_rows(&text, true, &alphabet, reading);
    if (status == FB_OK) {
        status = fb_check_marks(form, &rows, grid, reading->error);
    }
    if (status == FB_OK && form->tail) {
        status =
            form->tail->read_saved(&text, reading->options.flags, reading->result, reading->error);
    }
    return status;
}

/* PBM's rows would pass for label text, but with 0 and 1 meaning the opposite. */
static bool is_netpbm_title(const titles *skipped) {
    fb_line line = skipped->last;
    if (line.end - line.next < 2 || line.next[0] != 'P' || line.next[1] != '1') {
        return false;
    }
    line.next += 2;
    fb_skip_gaps(&line, FB_GAP_ALL);
    return line.next == line.end;
}

fb_status fb_read_sized_text(fb_text file, fb_reading *reading) {
    fb_error *error = reading->error;
    fb_text text = file;
    titles skipped = {0};
    fb_line line, next;
    fb_number size[2];
    while (fb_is_near_top(&text) && fb_take_line(&text, &line)) {
        if (!fb_is_pair(line, size)) {
            add_title(&skipped, line);
            if (reading->problem->has_values && is_netpbm_title(&skipped)) {
                return FB_REJECT(&text, line.next, error,
                                 "found 'P1', expected it to open a PBM file, before its size");
            }
            continue;
        }
        fb_status status = read_body(text, line, size, reading);
        if (status == FB_OK) {
            fb_accept_characters(reading, file, line.next);
        } else if (reading->problem->has_values && fb_take_line(&text, &next) &&
                   fb_is_pair(next, size) && skipped.count == 0) {
            fb_add_to_error(error, "; if the size line is a row, give --no-header");
        } else if (skipped.count > 0 && status != FB_ERROR_MEMORY) {
            status = explain_titles(&text, &skipped, line, status, error);
        }
        return status;
    }
    if (skipped.count == 0) {
        return FB_REJECT(&text, text.start, error,
                         "found an empty file, expected the size line: rows then columns");
    }
    return reject_size_line(&text, skipped.numeric.next ? skipped.numeric : skipped.first, error);
}
