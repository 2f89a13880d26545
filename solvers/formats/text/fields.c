#include "formats/text/fields.h"

#include <locale.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* ---- What a field spells ---- */

static bool is_word(fb_line field, const char *word) {
    return fb_length_of(field) == strlen(word) &&
           strncasecmp((const char *)field.next, word, strlen(word)) == 0;
}

/* Spreadsheets write #N/A, #DIV/0! and so on, in the user's language. */
static bool is_error_value(fb_line field) {
    static const char *const words[] = {"n/a", "<na>", "null", "none", "missing", "-", "--", "?"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (is_word(field, words[i])) {
            return true;
        }
    }
    if (fb_length_of(field) < 3 || *field.next != '#') {
        return fb_length_of(field) > 4 && memcmp(field.next, "Err:", 4) == 0;
    }
    for (const uint8_t *byte = field.next; byte < field.end; byte++) {
        if (*byte == ' ' || (*byte >= 'a' && *byte <= 'z')) {
            return false;
        }
    }
    return field.next[1] >= 'A';
}

/* Digits, perhaps with a sign and with decimals that are all zero: nearly every field. */
static fb_field_kind parse_integer(fb_line text, int64_t *value) {
    const bool negative = *text.next == '-';
    text.next += negative || *text.next == '+';
    const uint8_t *const digits = text.next;
    bool fits = true;
    for (*value = 0; text.next < text.end && fb_is_digit(*text.next); text.next++) {
        const int digit = *text.next - '0';
        fits = fits && !__builtin_mul_overflow(*value, 10, value) &&
               !__builtin_add_overflow(*value, negative ? -digit : digit, value);
    }
    const size_t count = (size_t)(text.next - digits);
    if (text.next < text.end && *text.next == '.') {
        do {
            text.next++;
        } while (text.next < text.end && *text.next == '0');
    }
    if (count == 0 || (text.next < text.end && !is_word(text, "e+00"))) {
        return FB_NAME;
    }
    return count > 1 && *digits == '0' ? FB_LEADING_ZERO : fits ? FB_WHOLE_NUMBER : FB_NAME;
}

static bool parse_real(fb_line text, uint8_t delimiter, double *value) {
    char copy[400]; /* "%f" of the greatest double has 316 characters */
    const size_t length = fb_length_of(text);
    if (length >= sizeof copy || memchr(text.next, 'x', length)) {
        return false;
    }
    for (size_t i = 0; i < length; i++) {
        copy[i] = (char)(text.next[i] == ',' && delimiter == ';' ? '.' : text.next[i]);
    }
    copy[length] = '\0';
    char *end = NULL;
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL); /* built in, so it can't fail */
    *value = strtod_l(copy, &end, plain);
    freelocale(plain);
    return end == copy + length;
}

static fb_field_kind parse_field(fb_field *field, uint8_t delimiter) {
    const fb_line text = field->text;
    if (text.next == text.end) {
        return FB_EMPTY_FIELD;
    }
    const fb_field_kind kind = parse_integer(text, &field->whole);
    if (kind != FB_NAME) {
        field->real = (double)field->whole;
        return kind;
    }
    if (is_word(text, "true") || is_word(text, "false")) {
        field->real = is_word(text, "true");
    } else if (fb_length_of(text) == 2 && memcmp(text.next, "NA", 2) == 0) {
        field->real = NAN;
    } else if (!parse_real(text, delimiter, &field->real)) {
        return is_error_value(text) ? FB_ERROR_VALUE : FB_NAME;
    }
    const bool fits = field->real > -0x1p63 && field->real < 0x1p63;
    field->whole = fits ? (int64_t)field->real : 0;
    return (double)field->whole == field->real ? FB_WHOLE_NUMBER : FB_REAL_NUMBER;
}

/* ---- Fields ---- */

uint8_t fb_choose_delimiter(fb_line line) {
    fb_skip_gaps(&line, FB_GAP_SPACE); /* a tab may be an indent */
    while (line.end > line.next && line.end[-1] == '\t') {
        line.end--;
    }
    const char *delimiter = ";,\t| ";
    while (*delimiter != ' ' && !memchr(line.next, *delimiter, fb_length_of(line))) {
        delimiter++;
    }
    return (uint8_t)*delimiter;
}

/* The bytes of the blank at `at`, or 0 if there is none. */
static size_t blank_at(const uint8_t *at, const uint8_t *end) {
    if (*at < 0x80) {
        return *at == ' ' || *at == '\t';
    }
    const uint8_t *after = at;
    return fb_is_blank(fb_take_character(&after, end)) ? (size_t)(after - at) : 0;
}

static void skip_blanks(fb_line *line, uint8_t delimiter) {
    while (line->next < line->end && (*line->next != '\t' || delimiter != '\t')) {
        const size_t blank = blank_at(line->next, line->end);
        if (blank == 0) {
            return;
        }
        line->next += blank;
    }
}

fb_field fb_take_field(fb_line *line, uint8_t delimiter) {
    skip_blanks(line, delimiter);
    fb_line text = {line->next, line->next};
    bool in_quotes = false;
    while (line->next < line->end && (in_quotes || *line->next != delimiter)) {
        const size_t blank = in_quotes ? 0 : blank_at(line->next, line->end);
        if (blank && delimiter == ' ') {
            break;
        }
        in_quotes ^= *line->next == '"';
        line->next += blank ? blank : 1;
        text.end = blank ? text.end : line->next;
    }
    line->next += line->next < line->end && *line->next == delimiter;
    const bool quoted = fb_length_of(text) >= 2 && *text.next == '"' && text.end[-1] == '"';
    fb_field field = {.text = {text.next + quoted, text.end - quoted}, .quoted = quoted};
    field.kind = parse_field(&field, delimiter);
    return field;
}

bool fb_is_list_of_numbers(const char *list) {
    fb_line rest = {(const uint8_t *)list, (const uint8_t *)list + strlen(list)};
    do {
        const fb_field field = fb_take_field(&rest, ',');
        if (!fb_is_number(&field) || *field.text.next == '.' || field.text.end[-1] == '.') {
            return false;
        }
    } while (rest.next < rest.end);
    return rest.end[-1] != ',';
}

/* ---- Rows ---- */

bool fb_has_word(fb_line line) {
    for (; fb_length_of(line) >= 2; line.next++) {
        if (fb_is_letter(line.next[0]) && fb_is_letter(line.next[1])) {
            return true;
        }
    }
    return false;
}

/* A comment runs from a '#' that opens the line or follows a blank. It has a word, and so is no row
 * of a maze. It is no error value, and no header whose first name is '#'. */
static bool is_comment(fb_line rest) {
    fb_line opening = {rest.next, rest.next};
    while (opening.end < rest.end && !strchr(" \t,;|", *opening.end)) {
        opening.end++;
    }
    const bool lone = fb_length_of(opening) == 1 && opening.end < rest.end && *opening.end != ' ';
    return !lone && !is_error_value(opening) && fb_has_word(rest);
}

fb_line fb_table_content(fb_line line) {
    const uint8_t *mark = memchr(line.next, '#', fb_length_of(line));
    if (mark && (mark == line.next || mark[-1] == ' ') && is_comment((fb_line){mark, line.end})) {
        line.end = mark;
    }
    fb_line rest = line;
    for (fb_skip_gaps(&rest, FB_GAP_ALL); rest.next < rest.end && *rest.next == '"';) {
        rest.next++;
        fb_skip_gaps(&rest, FB_GAP_ALL);
    }
    return rest.next < rest.end ? line : (fb_line){line.end, line.end};
}

bool fb_take_table_row(fb_text *text, fb_line *row) {
    for (fb_line line; fb_take_whole_line(text, &line);) {
        line = fb_table_content(line);
        if (line.next < line.end) {
            *row = line;
            return true;
        }
    }
    return false;
}

fb_row fb_examine_row(fb_text *text, uint8_t delimiter) {
    fb_row row = {.from = *text};
    if (!fb_take_table_row(text, &row.line)) {
        return row;
    }
    row.from.next = row.line.next;
    row.delimiter = delimiter ? delimiter : fb_choose_delimiter(row.line);
    fb_line rest = row.line;
    /* A row of twice the limit is known to be too long, whatever its margin and index. */
    for (size_t taken = 0; rest.next < rest.end && taken < (size_t)2 * FB_MAX_SIDE; taken++) {
        const fb_field field = fb_take_field(&rest, row.delimiter);
        if (field.kind == FB_EMPTY_FIELD) {
            continue;
        }
        if (row.end == 0) {
            row.margin = taken;
            row.first = field;
        }
        row.end = taken + 1;
        row.last = field;
        row.names += field.kind == FB_NAME;
        row.cells += field.kind != FB_NAME;
        row.leading_names = row.cells == 0 ? row.names : row.leading_names;
    }
    return row;
}
