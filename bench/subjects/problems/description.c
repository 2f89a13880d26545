/* Reading a description, and refusing one that no case could obey or that could be read in two
 * ways. */
#include "bench/subjects/problems/description_keys.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"
#include "generators/problems/described_marks.h"
#include "generators/problems/described_paths.h"

#include <glib.h>
#include <stdlib.h>

#define LARGEST_NUMBER INT64_C(1000000000000000000)

enum { MOST_GRIDS = 1000000 };

/* Version 1.1 had those before "grids". */
static const char *const keys[] = {
    "name",      "header",         "rows",       "cols",         "separator", "open",
    "solid",     "marks",          "first",      "last",         "border",    "numbers",
    "reference", "validator",      "time_limit", "memory_limit", "grids",     "opening",
    "closing",   "cells",          "connected",  "format",       "checker",   "checker_style",
    "tolerance", "case_sensitive", "files",      "allowances",   NULL};

static bool is_of_first_version(const description *form) {
    bool later = false;
    for (const char *const *key = keys; *key; key++) {
        later |= strcmp(*key, "grids") == 0;
        if (later && member(form, *key)) {
            return false;
        }
    }
    return !json_is_array(member(form, "marks"));
}

static void refuse_unknown_keys(const description *form) {
    for (void *item = json_object_iter(form->document); item;
         item = json_object_iter_next(form->document, item)) {
        const char *key = json_object_iter_key(item);
        if (!g_strv_contains(keys, key)) {
            fault(form, is_printable(key, "") ? key : "?", "no such key; the keys are %s",
                  g_strjoinv(", ", (char **)keys));
        }
    }
}

/* ---- The header and the size ---- */

static int by_name(const void *left, const void *right) {
    return strcmp(((const number_rule *)left)->name, ((const number_rule *)right)->name);
}

static void read_numbers(description *form) {
    json_t *numbers = read_object(form, "numbers", "{\"k\": [0, 30]}", MOST_NUMBERS);
    for (void *item = json_object_iter(numbers); item;
         item = json_object_iter_next(numbers, item)) {
        const char *name = json_object_iter_key(item);
        if (!*name || strpbrk(name, "{}") || !is_printable(name, "") || strcmp(name, "rows") == 0 ||
            strcmp(name, "cols") == 0) {
            fault(form, "numbers",
                  "a name must be printable, with no braces, and not rows or cols");
        }
        interval range = read_interval(form, "numbers", json_object_iter_value(item),
                                       (interval){-LARGEST_NUMBER, LARGEST_NUMBER});
        form->rules.numbers[form->rules.number_count++] =
            (number_rule){name, range.least, range.most};
    }
    if (form->rules.varied) {
        qsort(form->rules.numbers, form->rules.number_count, sizeof(number_rule), by_name);
    }
}

/* `name` follows an opening brace. */
static uint32_t find_field(const description *form, const char *key, const char *name) {
    const bool in_header = strcmp(key, "header") == 0;
    size_t length = strcspn(name, "}\n");
    const uint32_t end = in_header ? FIELD_GRIDS : FIELD_COUNT;
    for (uint32_t field = in_header ? 0 : FIELD_GRIDS; field < end && name[length] == '}';
         field++) {
        const char *known = field_name(form, field);
        if (known && spells(name, length, known)) {
            return field;
        }
    }
    fault(form, key, "found {%.*s%s, expected %s", (int)(length < 40 ? length : 40), name,
          name[length] == '}' ? "}" : "",
          in_header ? "{rows}, {cols} or a name from \"numbers\"" : "{grids}");
}

/* `whole` gets the text, with a line end after it unless it is empty. */
static header_piece *read_pieces(const description *form, const char *key, const char *absent,
                                 char **whole, bool used[FIELD_COUNT]) {
    const char *text = read_text(form, key, absent, "\n\t");
    size_t size = strlen(text);
    text = *whole = g_strdup_printf("%s%s", text, size && text[size - 1] != '\n' ? "\n" : "");
    header_piece *pieces = g_new0(header_piece, size + 1), *piece = pieces;
    for (const char *brace; (brace = strchr(text, '{')); piece++) {
        *piece = (header_piece){text, (size_t)(brace - text), find_field(form, key, brace + 1)};
        used[piece->field] = true;
        text = strchr(brace, '}') + 1;
        if (strchr("{0123456789", *text)) {
            fault(form, key, "{%s} runs into the number that follows it",
                  field_name(form, piece->field));
        }
    }
    *piece = (header_piece){text, strlen(text), NO_FIELD};
    return pieces;
}

static void read_header(description *form, bool used[FIELD_COUNT]) {
    form->header = read_pieces(form, "header", NULL, &form->header_text, used);
    for (uint32_t i = 0; i < form->rules.number_count; i++) {
        if (!used[i]) {
            fault(form, "numbers", "the header has no {%s}", field_name(form, i));
        }
    }
    form->opening = read_pieces(form, "opening", "", &form->opening_text, used);
    form->closing = read_pieces(form, "closing", "", &form->closing_text, used);
}

static void read_grids(description *form) {
    const json_t *grids = member(form, "grids");
    const interval count =
        grids ? read_interval(form, "grids", grids, (interval){1, MOST_GRIDS}) : (interval){1, 1};
    form->rules.least_grids = (uint32_t)count.least;
    form->rules.most_grids = (uint32_t)count.most;
    form->rules.most_cells = (uint64_t)read_limit(form, "cells", 0, 1, FB_MAX_CELLS);
}

/* A side that the header leaves out equals the other. If it leaves out both, they are fixed. */
static void read_sizes(description *form, const bool used[FIELD_COUNT]) {
    const interval sides = {1, FB_MAX_SIDE};
    grid_rules *rules = &form->rules;
    rules->square = used[FIELD_ROWS] != used[FIELD_COLS];
    interval rows = read_interval(form, "rows", member(form, "rows"), sides);
    interval cols = !used[FIELD_COLS] && !member(form, "cols")
                        ? rows
                        : read_interval(form, "cols", member(form, "cols"), sides);
    if (rules->square) {
        rows.least = cols.least = rows.least > cols.least ? rows.least : cols.least;
        rows.most = cols.most = rows.most < cols.most ? rows.most : cols.most;
        if (rows.least > rows.most) {
            fault(form, "cols", "the header makes the grid square, but \"rows\" has no such size");
        }
    } else if (!used[FIELD_ROWS] && (rows.least < rows.most || cols.least < cols.most)) {
        fault(form, "header", "it has no {rows}, but the size is not fixed");
    }
    if (!rules->most_cells && rows.most * cols.most > FB_MAX_CELLS) {
        fault(form, "rows", "with \"cols\", that is more than the limit of %u cells", FB_MAX_CELLS);
    }
    rules->least = fb_flat_shape((uint32_t)rows.least, (uint32_t)cols.least);
    rules->most = fb_flat_shape((uint32_t)rows.most, (uint32_t)cols.most);
}

/* ---- Cells ---- */

static void require_separable(description *form, const char *key, const text_range *range) {
    const uint32_t last = form->texts.count - 1;
    const uint32_t nearest_zero =
        range->least < 0 && range->most > 0 ? last - (uint32_t)range->most : last;
    const uint32_t samples[] = {range->first_value, nearest_zero, last};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        text_buffer buffer;
        const char *text = text_of_value(&form->texts, samples[i], &buffer);
        size_t width = count_characters(text, strlen(text));
        form->cell_width = form->cell_width ? form->cell_width : width;
        if (!*form->separator && width != form->cell_width) {
            fault(form, key, "\"%s\" gives cells of different lengths, which need a \"separator\"",
                  range->text);
        }
        if (strpbrk(text, form->separator)) {
            fault(form, key, "\"%s\" holds a character of the separator", text);
        }
    }
}

/* `text` is NULL if the value is no string. */
static value_span add_texts(description *form, const char *key, const char *text) {
    if (!text || !*text || !is_printable(text, "")) {
        fault(form, key, "a cell must be printable text in quotes, such as \"0\" or \"1..100\"");
    }
    uint32_t first = form->texts.count;
    if (!add_text_range(&form->texts, parse_text_range(text))) {
        fault(form, key, "found \"%s\", expected a rising range, and under 2^32 texts in all",
              text);
    }
    require_separable(form, key, &form->texts.ranges[form->texts.range_count - 1]);
    return (value_span){first, form->texts.count - first};
}

static value_span read_texts(description *form, const char *key) {
    const json_t *list = member(form, key);
    value_span span = {form->texts.count, 0};
    if (json_array_size(list) == 0) {
        fault(form, key, "found %s, expected a list of texts such as [\"0\"]", shown(list));
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        span.count += add_texts(form, key, json_string_value(json_array_get(list, i))).count;
    }
    return span;
}

/* Without solid texts, the later half of the open ones draw the shapes. */
static void read_terrain(description *form) {
    grid_rules *rules = &form->rules;
    const json_t *solid = member(form, "solid");
    rules->open = read_texts(form, "open");
    if (solid && !(json_is_array(solid) && json_array_size(solid) == 0)) {
        rules->solid = read_texts(form, "solid");
    } else if (rules->open.count == 1) {
        rules->solid = rules->open;
    } else {
        rules->solid.count = rules->open.count / 2;
        rules->solid.first = rules->open.count -= rules->solid.count;
    }
}

static void add_mark(description *form, const char *name, const json_t *counts) {
    mark_rule *mark = &form->rules.marks[form->rules.mark_count++];
    mark->name = name;
    mark->values = add_texts(form, "marks", name);
    const text_range *own = &form->texts.ranges[form->texts.range_count - 1];
    for (const text_range *other = form->texts.ranges; other < own; other++) {
        if (ranges_overlap(own, other)) {
            fault(form, "marks", "\"%s\" is an open cell, a solid cell or another mark already",
                  name);
        }
    }
    interval count = read_interval(form, "marks", counts, (interval){0, INT64_MAX});
    mark->least = count.least < UINT32_MAX ? (uint32_t)count.least : UINT32_MAX;
    mark->most = count.most < UINT32_MAX ? (uint32_t)count.most : UINT32_MAX;
}

static void read_mark_list(description *form, const json_t *list) {
    if (json_array_size(list) > MOST_MARKS) {
        fault(form, "marks", "found %zu of them, expected at most %d", json_array_size(list),
              MOST_MARKS);
    }
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *mark = json_array_get(list, i);
        const json_t *text = json_object_get(mark, "text"), *count = json_object_get(mark, "count");
        if (!text || !count || json_object_size(mark) != 2) {
            fault(form, "marks",
                  "found %s, expected a mark such as {\"text\": \"S\", \"count\": [1, 1]}",
                  shown(mark));
        }
        add_mark(form, json_string_value(text), count);
    }
}

static int rarest_first(const void *left, const void *right) {
    void *const items[] = {*(void *const *)left, *(void *const *)right};
    json_int_t most[2];
    for (size_t i = 0; i < 2; i++) {
        most[i] = json_integer_value(json_array_get(json_object_iter_value(items[i]), 1));
    }
    return most[0] != most[1]
               ? (most[0] > most[1]) - (most[0] < most[1])
               : strcmp(json_object_iter_key(items[0]), json_object_iter_key(items[1]));
}

/* An object's keys have no order, but version 1.1 took them as they were written. */
static void read_marks(description *form) {
    if (json_is_array(member(form, "marks"))) {
        read_mark_list(form, member(form, "marks"));
        return;
    }
    json_t *marks = read_object(form, "marks", "{\"S\": [1, 1]}, or a list", MOST_MARKS);
    void *items[MOST_MARKS];
    size_t count = 0;
    for (void *item = json_object_iter(marks); item; item = json_object_iter_next(marks, item)) {
        items[count++] = item;
    }
    if (form->rules.varied) {
        qsort((void *)items, count, sizeof *items, rarest_first);
    }
    for (size_t i = 0; i < count; i++) {
        add_mark(form, json_object_iter_key(items[i]), json_object_iter_value(items[i]));
    }
}

static uint32_t read_forced(description *form, const char *key) {
    if (!member(form, key)) {
        return NOT_FORCED;
    }
    const char *text = read_text(form, key, NULL, "");
    uint32_t value = value_of_text(&form->texts, text, strlen(text));
    if (value != NO_TEXT) {
        return value;
    }
    value_span added = add_texts(form, key, text);
    if (added.count > 1) {
        fault(form, key, "found the range \"%s\", expected one text", text);
    }
    return added.first;
}

static void require_room(const description *form) {
    const grid_rules *rules = &form->rules;
    for (size_t i = 0; i < rules->mark_count; i++) {
        const mark_rule *mark = &rules->marks[i];
        if (span_holds(mark->values, rules->border)) {
            fault(form, "border", "\"%s\" is a mark, and so can't fill the border", mark->name);
        }
        if ((uint32_t)span_holds(mark->values, rules->first) +
                span_holds(mark->values, rules->last) >
            mark->most) {
            fault(form, "marks", "\"first\" and \"last\" alone make too many of \"%s\"",
                  mark->name);
        }
    }
    if (rules->most_cells && !grid_fits(rules, largest_size(rules, 1))) {
        fault(form, "cells", "it leaves no room for the fewest grids, with their marks");
    }
    if (!rules->most_cells && !marks_fit(rules, rules->most)) {
        fault(form, rules->mark_count ? "marks" : "last",
              "even %ux%u has no room for the marks and the forced cells", rules->most.rows,
              rules->most.cols);
    }
}

static void read_connection(description *form) {
    grid_rules *rules = &form->rules;
    const json_t *value = member(form, "connected");
    const bool marks = g_strcmp0(json_string_value(value), "marks") == 0;
    if (value && !marks && !json_is_boolean(value)) {
        fault(form, "connected", "found %s, expected true, false or \"marks\"", shown(value));
    }
    rules->connected = marks                 ? CONNECTED_MARKS
                       : json_is_true(value) ? CONNECTED_ALL
                                             : CONNECTED_NONE;
    if (rules->connected == CONNECTED_NONE) {
        return;
    }
    const bool corners = (rules->first != NOT_FORCED && is_passable(rules, rules->first)) ||
                         (rules->last != NOT_FORCED && is_passable(rules, rules->last));
    if (json_array_size(member(form, "solid")) == 0) {
        fault(form, "connected", "there are no \"solid\" cells to divide the grid");
    }
    if (marks && !corners && rules->mark_count == 0) {
        fault(form, "connected", "there are no marks, and no open \"first\" or \"last\"");
    }
    if (corners && rules->border != NOT_FORCED && !is_passable(rules, rules->border)) {
        fault(form, "connected", "the \"border\" cuts off the corners");
    }
}

/* ---- The whole ---- */

void read_description(const char *path, description *result) {
    *result = (description){.path = path, .document = load_document(path)};
    refuse_unknown_keys(result);
    result->name = read_text(result, "name", NULL, "");
    if (!*result->name) {
        fault(result, "name", "it is empty");
    }
    bool used[FIELD_COUNT] = {false};
    result->rules.varied = !is_of_first_version(result);
    read_grids(result);
    read_numbers(result);
    read_header(result, used);
    read_sizes(result, used);
    result->separator = read_text(result, "separator", "", "\t");
    if (strpbrk(result->separator, "0123456789")) {
        fault(result, "separator", "it holds a digit");
    }
    read_terrain(result);
    read_marks(result);
    result->rules.first = read_forced(result, "first");
    result->rules.last = read_forced(result, "last");
    result->rules.border = read_forced(result, "border");
    require_room(result);
    read_connection(result);
    read_judging_keys(result);
}
