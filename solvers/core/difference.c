/* Putting a wrong answer into words, be it in memory or printed. */
#include <floodbench/problem.h>

#include <inttypes.h>
#include <string.h>

enum { MOST_QUOTED = 48 };

/* `start` is NULL past the end of the output. */
typedef struct span {
    const char *start;
    size_t size;
} span;

typedef struct quotation {
    char text[2 * MOST_QUOTED];
} quotation;

#define TELL(difference, ...)                                                                      \
    (snprintf((difference)->text, sizeof(difference)->text, __VA_ARGS__), true)

/* Names about `most` bytes of the text, from `column` on. */
static quotation quote(span text, size_t column, size_t most) {
    quotation quoted = {"'"};
    if (!text.start || column >= text.size) {
        snprintf(quoted.text, sizeof quoted.text, "the end of the %s",
                 text.start ? "line" : "output");
        return quoted;
    }
    size_t used = 1, next = column;
    for (; next < text.size && used <= most; next++) {
        unsigned char byte = (unsigned char)text.start[next];
        used += (size_t)snprintf(quoted.text + used, sizeof quoted.text - used,
                                 byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
    snprintf(quoted.text + used, sizeof quoted.text - used,
             most > 1 && next < text.size ? "'..." : "'");
    return quoted;
}

static bool tell_row(size_t row, span expected, span got, fb_difference *difference) {
    size_t col = 0;
    while (col < expected.size && col < got.size && expected.start[col] == got.start[col]) {
        col++;
    }
    return TELL(difference, "row %zu, column %zu: expected %s, got %s", row + 1, col + 1,
                quote(expected, col, 1).text, quote(got, col, 1).text);
}

bool fb_describe_difference(const fb_input *input, const fb_answer *expected, const fb_answer *got,
                            fb_difference *difference) {
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    fb_cell where;
    if (fb_answers_equal(input, expected, got, &where)) {
        return false;
    }
    uint32_t rows = input->grid.rows, layer = where.row / rows, row = where.row % rows;
    size_t right_row = fb_answer_offset(expected, rows, layer, row);
    size_t wrong_row = fb_answer_offset(got, rows, layer, row);
    if (problem->answer_kind == FB_ANSWER_NUMBER) {
        return TELL(difference, "expected %s %u, got %u", problem->number_name, expected->day,
                    got->day);
    }
    if (problem->answer_kind == FB_ANSWER_CHARACTERS) {
        return tell_row(where.row,
                        (span){(const char *)expected->cells + right_row, input->grid.cols},
                        (span){(const char *)got->cells + wrong_row, input->grid.cols}, difference);
    }
    uint32_t right = expected->labels[right_row + where.col];
    uint32_t wrong = got->labels[wrong_row + where.col];
    if (right == wrong) {
        return TELL(difference, "expected %u regions, got %u", expected->regions, got->regions);
    }
    if (input->grid.layers > 1) {
        return TELL(difference, "layer %u, row %u, column %u: expected label %u, got %u", layer + 1,
                    row + 1, where.col + 1, right, wrong);
    }
    return TELL(difference, "row %u, column %u: expected label %u, got %u", row + 1, where.col + 1,
                right, wrong);
}

bool fb_describe_table_difference(const fb_region_table *expected, const fb_region_table *got,
                                  fb_difference *difference) {
    if (expected->count != got->count) {
        return TELL(difference, "expected statistics of %zu regions, got %zu", expected->count,
                    got->count);
    }
    for (size_t i = 0; i < expected->count; i++) {
        const fb_region_stats *right = &expected->regions[i], *wrong = &got->regions[i];
#define TELL_IF_DIFFERENT(field)                                                                   \
    if (right->field != wrong->field) {                                                            \
        return TELL(difference, "region %zu: expected " #field " %" PRIu64 ", got %" PRIu64,       \
                    i + 1, (uint64_t)right->field, (uint64_t)wrong->field);                        \
    }
        TELL_IF_DIFFERENT(value)
        TELL_IF_DIFFERENT(area)
        TELL_IF_DIFFERENT(top)
        TELL_IF_DIFFERENT(left)
        TELL_IF_DIFFERENT(bottom)
        TELL_IF_DIFFERENT(right)
        TELL_IF_DIFFERENT(row_sum)
        TELL_IF_DIFFERENT(col_sum)
        TELL_IF_DIFFERENT(front)
        TELL_IF_DIFFERENT(back)
        TELL_IF_DIFFERENT(layer_sum)
    }
    return false;
}

static bool is_space(char byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static span without_trailing_space(span text) {
    while (text.size > 0 && is_space(text.start[text.size - 1])) {
        text.size--;
    }
    return text;
}

static span take(span *text, size_t size) {
    span taken = {text->start, size};
    *text = (span){text->start + size, text->size - size};
    return taken;
}

static span take_line(span *text) {
    const char *end = memchr(text->start, '\n', text->size);
    return without_trailing_space(take(text, end ? (size_t)(end - text->start) + 1 : text->size));
}

static span take_token(span *text) {
    while (text->size > 0 && is_space(*text->start)) {
        take(text, 1);
    }
    size_t size = 0;
    while (size < text->size && !is_space(text->start[size])) {
        size++;
    }
    return take(text, size);
}

bool fb_describe_output_difference(const fb_problem_descriptor *problem, const char *expected,
                                   size_t expected_size, const char *got, size_t got_size,
                                   fb_difference *difference) {
    bool by_token = problem->answer_kind == FB_ANSWER_TOKENS;
    span (*take_next)(span *) = by_token ? take_token : take_line;
    span expected_rest = without_trailing_space((span){expected, expected_size});
    span got_rest = without_trailing_space((span){got, got_size});
    for (size_t i = 0; expected_rest.size > 0 || got_rest.size > 0; i++) {
        span right = expected_rest.size ? take_next(&expected_rest) : (span){0};
        span wrong = got_rest.size ? take_next(&got_rest) : (span){0};
        bool both = right.start && wrong.start;
        if (both && right.size == wrong.size && memcmp(right.start, wrong.start, right.size) == 0) {
            continue;
        }
        if (both && problem->answer_kind == FB_ANSWER_CHARACTERS) {
            return tell_row(i, right, wrong, difference);
        }
        return TELL(difference, "%s %zu: expected %s, got %s", by_token ? "token" : "line", i + 1,
                    quote(right, 0, MOST_QUOTED).text, quote(wrong, 0, MOST_QUOTED).text);
    }
    return false;
}
