/* A described problem's cases as text. */
#include "bench/subjects/problems/description.h"

#include "generators/problems/described_grids.h"
#include "generators/problems/described_marks.h"
#include "generators/problems/described_paths.h"

#include <floodbench/error.h>

#include <errno.h>
#include <glib.h>
#include <inttypes.h>

enum { MOST_QUOTED = 24 };

const char *field_name(const description *form, uint32_t field) {
    return field == FIELD_ROWS    ? "rows"
           : field == FIELD_COLS  ? "cols"
           : field == FIELD_GRIDS ? "grids"
                                  : form->rules.numbers[field].name;
}

size_t byte_order_mark_size(const char *text, size_t size) {
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

static void put_text(FILE *stream, const char *text) {
    for (; *text; text++) {
        putc_unlocked(*text, stream);
    }
}

static void write_pieces(FILE *stream, const header_piece *piece, const fb_case *instance) {
    for (;; piece++) {
        fwrite(piece->text, 1, piece->length, stream);
        if (piece->field == NO_FIELD) {
            break;
        }
        fprintf(stream, "%" PRId64,
                piece->field == FIELD_ROWS    ? instance->input.grid.rows
                : piece->field == FIELD_COLS  ? instance->input.grid.cols
                : piece->field == FIELD_GRIDS ? grid_count(instance)
                                              : numbers_of(instance)[piece->field]);
    }
}

static void write_grid(FILE *stream, const description *form, const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    write_pieces(stream, form->header, instance);
    for (uint32_t row = 0; row < grid.rows && !ferror(stream); row++) {
        for (uint32_t col = 0; col < grid.cols; col++) {
            text_buffer buffer;
            put_text(stream, text_of_value(&form->texts, get_cell(&grid, row, col), &buffer));
            put_text(stream, col + 1 < grid.cols ? form->separator : "\n");
        }
    }
}

fb_status write_described_case(FILE *stream, const description *form, const fb_case *instance,
                               fb_error *error) {
    write_pieces(stream, form->opening, instance);
    for (uint32_t i = 0; i < grid_count(instance); i++) {
        const fb_case grid = grid_at(instance, i);
        write_grid(stream, form, &grid);
    }
    write_pieces(stream, form->closing, instance);
    return fflush(stream) == 0 && !ferror(stream)
               ? FB_OK
               : FB_FAIL(error, FB_ERROR_IO, "cannot write: %s", strerror(errno));
}

typedef struct cursor {
    const description *form;
    const char *start, *at, *end;
    fb_error *error;
} cursor;

typedef struct quotation {
    char text[MOST_QUOTED + 8];
} quotation;

/* In words if the text starts with nothing visible. Bytes outside printable ASCII become '?'. */
static quotation quote(const char *text, size_t size) {
    quotation quoted = {"'"};
    const char *words = size == 0       ? "the end of the file"
                        : *text == '\n' ? "the end of the line"
                        : *text == '\r' ? "a carriage return"
                                        : NULL;
    if (words) {
        snprintf(quoted.text, sizeof quoted.text, "%s", words);
        return quoted;
    }
    size_t length = 0;
    for (; length < size && length < MOST_QUOTED && text[length] != '\n'; length++) {
        quoted.text[1 + length] =
            (char)(text[length] >= ' ' && text[length] <= '~' ? text[length] : '?');
    }
    quoted.text[1 + length] = '\'';
    return quoted;
}

/* Refuses the `length` bytes at the cursor or, for 0, the rest of its line. */
static fb_status refuse(const cursor *in, size_t length, const char *expected) {
    if (!in->error) {
        return FB_ERROR_INPUT;
    }
    uint64_t line = 1;
    const char *line_start = in->start;
    for (const char *at = in->start; at < in->at; at++) {
        line += *at == '\n';
        line_start = *at == '\n' ? at + 1 : line_start;
    }
    uint64_t column = 1 + count_characters(line_start, (size_t)(in->at - line_start));
    return FB_FAIL_AT(in->error, FB_ERROR_INPUT, line, column, "found %s, expected %s",
                      quote(in->at, length ? length : (size_t)(in->end - in->at)).text, expected);
}

static fb_status expect_text(cursor *in, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++, in->at++) {
        if (in->at == in->end || *in->at != text[i]) {
            return refuse(in, 0, quote(text + i, length - i).text);
        }
    }
    return FB_OK;
}

/* `fields` start as the rules' ranges. Reading one narrows it, so a second mention must agree. */
static fb_status parse_pieces(cursor *in, const header_piece *piece,
                              number_rule fields[FIELD_COUNT]) {
    for (;; piece++) {
        fb_status status = expect_text(in, piece->text, piece->length);
        if (status != FB_OK || piece->field == NO_FIELD) {
            return status;
        }
        number_rule *field = &fields[piece->field];
        int64_t number;
        size_t length = scan_number(in->at, (size_t)(in->end - in->at), &number);
        if (length == 0 || number < field->least || number > field->most) {
            char expected[128];
            snprintf(expected, sizeof expected, "%.40s, from %" PRId64 " to %" PRId64,
                     field_name(in->form, piece->field), field->least, field->most);
            return refuse(in, length, expected);
        }
        in->at += length;
        field->least = field->most = number;
    }
}

static size_t cell_length(const cursor *in) {
    const description *form = in->form;
    size_t length = 0, most = (size_t)(in->end - in->at);
    most = *form->separator ? most : bytes_of_characters(in->at, most, form->cell_width);
    while (length < most && in->at[length] != *form->separator && !strchr("\r\n", in->at[length])) {
        length++;
    }
    return length;
}

static bool may_stand_anywhere(const grid_rules *rules, uint32_t value) {
    bool allowed = span_holds(rules->open, value) || span_holds(rules->solid, value);
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        allowed |= span_holds(rules->marks[kind].values, value);
    }
    return allowed;
}

static fb_status parse_cell(cursor *in, const fb_grid *grid, fb_cell cell) {
    const description *form = in->form;
    size_t length = cell_length(in);
    uint32_t value = value_of_text(&form->texts, in->at, length);
    uint32_t forced = forced_value(&form->rules, fb_grid_shape(grid), cell);
    if (forced != NOT_FORCED && value != forced) {
        text_buffer buffer;
        const char *text = text_of_value(&form->texts, forced, &buffer);
        return refuse(in, length, quote(text, strlen(text)).text);
    }
    if (forced == NOT_FORCED && !may_stand_anywhere(&form->rules, value)) {
        return refuse(in, length, "an open cell, a solid cell or a mark");
    }
    set_cell(grid, cell.row, cell.col, value);
    in->at += length;
    const char *after = cell.col + 1 < grid->cols ? form->separator : "\n";
    return expect_text(in, after, strlen(after));
}

static fb_status parse_cells(cursor *in, fb_case *result) {
    const grid_rules *rules = &in->form->rules;
    const fb_grid grid = cells_of(result);
    fb_status status = FB_OK;
    for (fb_cell at = {0, 0}; at.row < grid.rows && status == FB_OK; at.row++) {
        for (at.col = 0; at.col < grid.cols && status == FB_OK; at.col++) {
            status = parse_cell(in, &grid, at);
        }
    }
    for (uint32_t kind = 0; kind < rules->mark_count && status == FB_OK; kind++) {
        const mark_rule *mark = &rules->marks[kind];
        uint32_t count = count_marks(result, kind);
        if (count < mark->least || count > mark->most) {
            return FB_FAIL(in->error, FB_ERROR_INPUT, "found %u of '%.40s', expected %u to %u",
                           count, mark->name, mark->least, mark->most);
        }
    }
    return status;
}

/* Says which grid is meant, unless the error has a place or there can be only one. */
static fb_status in_grid(fb_status status, const grid_rules *rules, uint32_t index,
                         fb_error *error) {
    if (status != FB_ERROR_INPUT || !error || error->line || rules->most_grids == 1) {
        return status;
    }
    const fb_error cause = *error;
    return FB_FAIL(error, status, "grid %u: %.200s", index + 1, cause.message);
}

fb_status check_promises(const fb_case *instance, fb_error *error) {
    const grid_rules *rules = rules_of(instance);
    if (rules->most_cells && total_cells(instance) > rules->most_cells) {
        return FB_FAIL(error, FB_ERROR_INPUT,
                       "found %" PRIu64 " cells in all, expected at most %" PRIu64,
                       total_cells(instance), rules->most_cells);
    }
    fb_status status = FB_OK;
    for (uint32_t i = 0; i < grid_count(instance) && status == FB_OK; i++) {
        const fb_case grid = grid_at(instance, i);
        status = in_grid(check_connection(&grid, error), rules, i, error);
    }
    return status;
}

static fb_status parse_grid(cursor *in, fb_problem problem, fb_case *result) {
    const grid_rules *rules = &in->form->rules;
    number_rule fields[FIELD_COUNT] = {[FIELD_ROWS] = {NULL, rules->least.rows, rules->most.rows},
                                       [FIELD_COLS] = {NULL, rules->least.cols, rules->most.cols}};
    memcpy(fields, rules->numbers, sizeof rules->numbers);
    *result = (fb_case){0};
    fb_status status = parse_pieces(in, in->form->header, fields);
    if (status != FB_OK) {
        return status;
    }
    fb_shape sides =
        fb_flat_shape((uint32_t)fields[FIELD_ROWS].most, (uint32_t)fields[FIELD_COLS].most);
    if (rules->square) { /* the side that was not read is still at its most */
        sides.rows = sides.cols = smaller(sides.rows, sides.cols);
    }
    status = create_case(staging_of(problem), sides, result, in->error);
    for (uint32_t i = 0; i < rules->number_count && status == FB_OK; i++) {
        numbers_of(result)[i] = fields[i].least;
    }
    return status == FB_OK ? free_on_error(parse_cells(in, result), result) : status;
}

static fb_status parse_closing(cursor *in, uint32_t count) {
    number_rule fields[FIELD_COUNT] = {[FIELD_GRIDS] = {NULL, count, count}};
    fb_status status = parse_pieces(in, in->form->closing, fields);
    return status == FB_OK && in->at < in->end ? refuse(in, 0, "the end of the file") : status;
}

/* Unless the opening has given their count, the grids go on until only the closing is left. */
static bool has_another_grid(cursor in, const number_rule *allowed, uint32_t count) {
    in.error = NULL;
    return count < allowed->least ||
           (count < allowed->most && in.at < in.end && parse_closing(&in, count) != FB_OK);
}

fb_status parse_described_case(const description *form, fb_problem problem, const char *text,
                               size_t size, fb_case *result, fb_error *error) {
    const grid_rules *rules = &form->rules;
    cursor in = {form, text, text, text + size, error};
    number_rule fields[FIELD_COUNT] = {
        [FIELD_GRIDS] = {NULL, rules->least_grids, rules->most_grids}};
    g_autoptr(GArray) grids = g_array_new(FALSE, FALSE, sizeof(fb_case));
    g_array_set_clear_func(grids, (GDestroyNotify)fb_case_free);
    *result = (fb_case){0};
    fb_status status = parse_pieces(&in, form->opening, fields);
    while (status == FB_OK && has_another_grid(in, &fields[FIELD_GRIDS], grids->len)) {
        fb_case grid;
        status = in_grid(parse_grid(&in, problem, &grid), rules, grids->len, error);
        g_array_append_val(grids, grid);
    }
    status = status == FB_OK ? parse_closing(&in, grids->len) : status;
    if (status == FB_OK) {
        status = gather_grids(&g_array_index(grids, fb_case, 0), grids->len, LARGEST_GRID, result,
                              error);
    }
    return status == FB_OK ? free_on_error(check_promises(result, error), result) : status;
}
