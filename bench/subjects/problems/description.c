/* Reading a description, and refusing one that no case could obey or that could be read in two
 * ways. */
#include "bench/subjects/problems/description.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "generators/problems/described_marks.h"

#include <errno.h>
#include <glib.h>
#include <jansson.h>
#include <stdlib.h>
#include <sys/stat.h>

#define LARGEST_NUMBER INT64_C(1000000000000000000)

static const char *const keys[] = {
    "name",      "header",    "rows",       "cols",         "separator", "open",
    "solid",     "marks",     "first",      "last",         "border",    "numbers",
    "reference", "validator", "time_limit", "memory_limit", NULL};

typedef struct interval {
    int64_t least, most;
} interval;

static _Noreturn __attribute__((format(printf, 3, 4))) void
fault(const description *form, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    die(EXIT_USAGE, "%s: \"%s\": %s", form->path, key, cause);
}

/* The value as JSON, so that no control character reaches the terminal. For a last message. */
static const char *shown(const json_t *value) {
    static char text[64];
    size_t size =
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    if (size >= sizeof text) {
        return "a long value";
    }
    text[size] = '\0';
    return value ? text : "nothing";
}

static const json_t *member(const description *form, const char *key) {
    return json_object_get(form->document, key);
}

static bool is_printable(const char *text, const char *allowed) {
    for (; *text; text++) {
        if (((unsigned char)*text < ' ' || *text == '\x7f') && !strchr(allowed, *text)) {
            return false;
        }
    }
    return true;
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

/* `absent` is NULL for a key that must be there. `controls` are the control characters allowed. */
static const char *read_text(const description *form, const char *key, const char *absent,
                             const char *controls) {
    const json_t *value = member(form, key);
    if (!value && absent) {
        return absent;
    }
    if (!json_is_string(value) || !is_printable(json_string_value(value), controls)) {
        fault(form, key, "found %s, expected printable text in quotes", shown(value));
    }
    return json_string_value(value);
}

static interval read_interval(const description *form, const char *key, const json_t *value,
                              interval bounds) {
    const json_t *least = json_array_get(value, 0), *most = json_array_get(value, 1);
    interval found = {json_integer_value(least), json_integer_value(most)};
    if (json_array_size(value) != 2 || !json_is_integer(least) || !json_is_integer(most) ||
        found.least < bounds.least || found.least > found.most || found.most > bounds.most) {
        fault(form, key, "found %s, expected [least, most], two whole numbers from %lld to %lld",
              shown(value), (long long)bounds.least, (long long)bounds.most);
    }
    return found;
}

static double read_limit(const description *form, const char *key, double absent, double least,
                         double most) {
    const json_t *value = member(form, key);
    if (value && (json_number_value(value) < least || json_number_value(value) > most)) {
        fault(form, key, "found %s, expected a number from %.10g to %.10g", shown(value), least,
              most);
    }
    return value ? json_number_value(value) : absent;
}

/* The object under `key`, or NULL. */
static json_t *read_object(const description *form, const char *key, const char *example,
                           size_t most) {
    json_t *object = json_object_get(form->document, key);
    if (object && !json_is_object(object)) {
        fault(form, key, "found %s, expected an object such as %s", shown(object), example);
    }
    if (json_object_size(object) > most) {
        fault(form, key, "found %zu of them, expected at most %zu", json_object_size(object), most);
    }
    return object;
}

/* ---- The header and the size ---- */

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
}

/* `name` follows an opening brace. */
static uint32_t find_field(const description *form, const char *name) {
    size_t length = strcspn(name, "}\n");
    for (uint32_t field = 0; field < FIELD_COUNT && name[length] == '}'; field++) {
        const char *known = field_name(form, field);
        if (known && spells(name, length, known)) {
            return field;
        }
    }
    fault(form, "header", "found {%.*s%s, expected {rows}, {cols} or a name from \"numbers\"",
          (int)(length < 40 ? length : 40), name, name[length] == '}' ? "}" : "");
}

static void read_header(description *form, bool used[FIELD_COUNT]) {
    const char *text = read_text(form, "header", NULL, "\n\t");
    size_t size = strlen(text);
    text = form->header_text =
        g_strdup_printf("%s%s", text, size && text[size - 1] != '\n' ? "\n" : "");
    header_piece *piece = form->header = g_new0(header_piece, size + 1);
    for (const char *brace; (brace = strchr(text, '{')); piece++) {
        *piece = (header_piece){text, (size_t)(brace - text), find_field(form, brace + 1)};
        used[piece->field] = true;
        text = strchr(brace, '}') + 1;
        if (strchr("{0123456789", *text)) {
            fault(form, "header", "{%s} runs into the number that follows it",
                  field_name(form, piece->field));
        }
    }
    *piece = (header_piece){text, strlen(text), NO_FIELD};
    for (uint32_t i = 0; i < form->rules.number_count; i++) {
        if (!used[i]) {
            fault(form, "numbers", "the header has no {%s}", field_name(form, i));
        }
    }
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
    if (rows.most * cols.most > FB_MAX_CELLS) {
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

static void read_marks(description *form) {
    json_t *marks = read_object(form, "marks", "{\"S\": [1, 1]}", MOST_MARKS);
    for (void *item = json_object_iter(marks); item; item = json_object_iter_next(marks, item)) {
        mark_rule *mark = &form->rules.marks[form->rules.mark_count++];
        mark->name = json_object_iter_key(item);
        mark->values = add_texts(form, "marks", mark->name);
        const text_range *own = &form->texts.ranges[form->texts.range_count - 1];
        for (const text_range *other = form->texts.ranges; other < own; other++) {
            if (ranges_overlap(own, other)) {
                fault(form, "marks", "\"%s\" is an open cell, a solid cell or another mark already",
                      mark->name);
            }
        }
        interval count =
            read_interval(form, "marks", json_object_iter_value(item), (interval){0, INT64_MAX});
        mark->least = count.least < UINT32_MAX ? (uint32_t)count.least : UINT32_MAX;
        mark->most = count.most < UINT32_MAX ? (uint32_t)count.most : UINT32_MAX;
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
    for (const mark_rule *mark = rules->marks; mark < rules->marks + rules->mark_count; mark++) {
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
    if (!marks_fit(rules, rules->most)) {
        fault(form, rules->mark_count ? "marks" : "last",
              "even %ux%u has no room for the marks and the forced cells", rules->most.rows,
              rules->most.cols);
    }
}

/* ---- The whole ---- */

static char *read_program_path(const description *form, const char *key) {
    const char *given = read_text(form, key, NULL, "");
    int folder_length = *given == '/' ? 0 : (int)(base_name(form->path) - form->path);
    char *path = g_strdup_printf("%.*s%s", folder_length, form->path, given);
    struct stat status;
    errno = 0;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        fault(form, key, "cannot read '%s': %s", path, errno ? strerror(errno) : "it is no file");
    }
    return path;
}

static json_t *load_document(const char *path) {
    size_t size;
    char *text = read_whole_file(path, &size);
    if (!text) {
        die(EXIT_USAGE, "cannot read the description %s: %s", path, strerror(errno));
    }
    size_t start = byte_order_mark_size(text, size);
    json_error_t error;
    json_t *document = json_loadb(text + start, size - start, JSON_REJECT_DUPLICATES, &error);
    free(text);
    if (!document) {
        die(EXIT_USAGE, "%s:%d:%d: not a description in JSON: %s", path, error.line, error.column,
            is_printable(error.text, "") ? error.text : "it is not text");
    }
    if (!json_is_object(document)) {
        die(EXIT_USAGE, "%s: found a list, expected an object that describes a problem", path);
    }
    return document;
}

void read_description(const char *path, description *result) {
    *result = (description){.path = path, .document = load_document(path)};
    refuse_unknown_keys(result);
    result->name = read_text(result, "name", NULL, "");
    if (!*result->name) {
        fault(result, "name", "it is empty");
    }
    bool used[FIELD_COUNT] = {false};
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
    result->seconds = read_limit(result, "time_limit", 2, 0.001, 3600);
    result->memory_mb = read_limit(result, "memory_limit", 512, 1, 1048576);
    result->reference = read_program_path(result, "reference");
    result->validator = member(result, "validator") ? read_program_path(result, "validator") : NULL;
}
