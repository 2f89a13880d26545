/* Text, the format of whatever no other claims. */
#include "formats/text/text.h"

#include "formats/text/watch.h"

void fb_warn_of_titles(const fb_reading *reading, fb_text text, const uint8_t *body) {
    fb_line first = {0};
    size_t count = 0;
    for (fb_line line; fb_take_line(&text, &line) && line.end <= body; count++) {
        first = count == 0 ? line : first;
    }
    if (count == 0) {
        return;
    }
    fb_record(reading, "skipped %zu title line%s", count, count == 1 ? "" : "s");
    const uint64_t place = fb_place_of(&text, first.next).line;
    const fb_phrase title = fb_quote(first.next, first.end);
    if (count == 1) {
        fb_warn(reading, place, "skipped the title line %s", title.text);
    } else {
        fb_warn(reading, place, "skipped %zu title lines, starting with %s", count, title.text);
    }
}

void fb_accept_characters(fb_reading *reading, fb_text text, const uint8_t *body) {
    fb_record(reading, "a cell for each character");
    fb_warn_of_titles(reading, text, body);
    if (reading->options.flags & (FB_READ_INVERT | FB_READ_THRESHOLD)) {
        fb_warn(reading, 0, "this is text, on which inverting and thresholds have no effect");
    }
}

static fb_status read_characters(fb_text file, fb_reading *reading) {
    fb_restart(reading);
    fb_status status = fb_read_sized_text(file, reading);
    if (status == FB_ERROR_INPUT) {
        fb_restart(reading);
        status = fb_read_bare_rows(file, reading);
    }
    return status == FB_ERROR_UNSUPPORTED ? FB_ERROR_INPUT : status;
}

/* Text that fits its size line with a character to a cell is characters. Otherwise separated
 * numbers are a table, and the rest is characters again. */
static fb_status read_values(fb_text file, fb_reading *reading) {
    const fb_status of_volume = fb_read_volume_text(file, reading);
    if (of_volume != FB_ERROR_UNSUPPORTED) {
        return of_volume;
    }
    if (!fb_prefers_numbers(file, &reading->options)) {
        const fb_status status = reading->options.background ? read_characters(file, reading)
                                                             : fb_read_sized_text(file, reading);
        if (status != FB_ERROR_INPUT) {
            return status;
        }
    }
    fb_restart(reading);
    bool met_character = false;
    const fb_status status = fb_read_numbers(file, reading, &met_character);
    if (status == FB_ERROR_UNSUPPORTED) {
        return read_characters(file, reading);
    }
    if (met_character) {
        const fb_error of_table = *reading->error;
        const fb_status again = read_characters(file, reading);
        if (again != FB_ERROR_INPUT) {
            return again;
        }
        *reading->error = of_table;
    }
    return status;
}

static fb_status read_text(fb_text file, fb_reading *reading) {
    const bool values = reading->problem->has_values;
    fb_text rest = file;
    if (fb_looks_binary(file.next, file.end) && !fb_find_size_line(&rest, &(fb_line){0})) {
        return FB_REJECT(&file, file.next, reading->error,
                         "found binary data of an unknown format, expected plain text%s",
                         values ? ", a map, an image or a .npy array" : "");
    }
    /* Counting finds a file past a limit much sooner than the readers would. */
    fb_watch watch = fb_watch_content(reading, NULL);
    fb_status status = reading->extent
                           ? FB_OK
                           : fb_watch_check(&watch, file.next, fb_bytes_left(file), reading->error);
    if (status != FB_OK) {
        return status;
    }
    status = values ? read_values(file, reading) : fb_read_sized_text(file, reading);
    if (status == FB_ERROR_INPUT && !values) {
        fb_explain_missing_size(file, reading);
    }
    return status;
}

static bool probe(fb_text file) {
    (void)file;
    return true;
}

static bool counts_up(const uint32_t *labels, size_t step, size_t length) {
    size_t counted = 1;
    while (counted < length && labels[counted * step] == labels[0] + counted) {
        counted++;
    }
    return counted == length;
}

/* Labels that count along the first row or column would be read back as a header or an index, and
 * "1 2" as a size line. A plus sign on the first rules that out, and changes no number. */
static bool needs_sign(const fb_grid *grid, const fb_answer *answer) {
    const bool across = grid->cols > 2 || (grid->rows <= 2 && answer->labels[0] == 1);
    const bool pair = grid->rows == 1 && grid->cols == 2 && answer->labels[0] && answer->labels[1];
    return pair || (grid->rows > 1 && grid->cols > 1 &&
                    ((across && counts_up(answer->labels, 1, grid->cols)) ||
                     (grid->rows > 2 && counts_up(answer->labels, answer->stride, grid->rows))));
}

static fb_status write_labels(fb_output *output, const fb_grid *grid, const fb_answer *answer,
                              fb_error *error) {
    (void)error;
    if (grid->layers > 1) {
        fb_output_size(output, grid, true);
    } else if (needs_sign(grid, answer)) {
        fb_output_byte(output, '+');
    }
    for (size_t row = 0; row < fb_shape_rows(fb_grid_shape(grid)) && !output->failure; row++) {
        const uint32_t *labels = fb_labels_of_row(grid, answer, row);
        for (size_t col = 0; col < grid->cols; col++) {
            fb_output_number(output, labels[col], col + 1 < grid->cols ? ' ' : '\n');
        }
    }
    return FB_OK;
}

const fb_format fb_text_format = {.name = "text",
                                  .probe = probe,
                                  .read = read_text,
                                  .ending = ".txt",
                                  .label_format = FB_LABELS_TEXT,
                                  .write = write_labels};
