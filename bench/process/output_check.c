/* Outputs are compared line by line, and a difference is told in the problem's own terms. */
#include "bench/process/output_check.h"

#include "bench/support/diagnostics.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_QUOTED = 48 };

typedef struct span {
    const char *start;
    size_t size;
} span;

typedef struct quotation {
    char text[2 * MOST_QUOTED];
} quotation;

char *expected_output(const fb_input *input, size_t *size) {
    const fb_options options = {.variant = fb_variant_find("bfs"), .threads = 1};
    char *text = NULL;
    FILE *stream = open_memstream(&text, size);
    if (!stream) {
        die(EXIT_MACHINE, "out of memory");
    }
    fb_answer answer;
    fb_error error;
    if (fb_answer_create(input, &answer, &error) != FB_OK ||
        fb_solve(input, &answer, &options, NULL, &error) != FB_OK ||
        fb_write_answer(stream, input, &answer, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    fb_answer_free(&answer);
    if (fclose(stream) != 0 || !text) {
        die(EXIT_MACHINE, "out of memory");
    }
    return text;
}

static span without_trailing_space(span text) {
    while (text.size > 0 && isspace((unsigned char)text.start[text.size - 1])) {
        text.size--;
    }
    return text;
}

/* Past the last line, the result's start is NULL. */
static span take_line(span *text) {
    if (text->size == 0) {
        return (span){0};
    }
    const char *end = memchr(text->start, '\n', text->size);
    span line = {text->start, end ? (size_t)(end - text->start) + 1 : text->size};
    text->start += line.size;
    text->size -= line.size;
    return without_trailing_space(line);
}

/* Names at most `most` bytes of a line, from `column` on. Unprintable ones are shown in hex. */
static quotation quote(span line, size_t column, size_t most) {
    quotation quoted = {"'"};
    if (!line.start || column >= line.size) {
        snprintf(quoted.text, sizeof quoted.text, "the end of the %s",
                 line.start ? "line" : "output");
        return quoted;
    }
    size_t used = 1, next = column;
    for (; next < line.size && used <= most; next++) {
        unsigned char byte = (unsigned char)line.start[next];
        used += (size_t)snprintf(quoted.text + used, sizeof quoted.text - used,
                                 byte >= ' ' && byte <= '~' ? "%c" : "\\x%02x", byte);
    }
    snprintf(quoted.text + used, sizeof quoted.text - used,
             most > 1 && next < line.size ? "'..." : "'");
    return quoted;
}

static void describe(fb_problem problem, size_t number, span expected, span got,
                     output_difference *difference) {
    if (expected.start && got.start && (problem == FB_WARD || problem == FB_WALLS)) {
        size_t column = 0;
        while (column < expected.size && column < got.size &&
               expected.start[column] == got.start[column]) {
            column++;
        }
        snprintf(difference->text, sizeof difference->text,
                 "row %zu, column %zu: expected %s, got %s", number, column + 1,
                 quote(expected, column, 1).text, quote(got, column, 1).text);
    } else {
        snprintf(difference->text, sizeof difference->text, "line %zu: expected %s, got %s", number,
                 quote(expected, 0, MOST_QUOTED).text, quote(got, 0, MOST_QUOTED).text);
    }
}

bool outputs_match(fb_problem problem, const char *expected, size_t expected_size, const char *got,
                   size_t got_size, output_difference *difference) {
    span expected_rest = without_trailing_space((span){expected, expected_size});
    span got_rest = without_trailing_space((span){got, got_size});
    for (size_t number = 1; expected_rest.size > 0 || got_rest.size > 0; number++) {
        span expected_line = take_line(&expected_rest), got_line = take_line(&got_rest);
        if (!expected_line.start || !got_line.start || expected_line.size != got_line.size ||
            memcmp(expected_line.start, got_line.start, got_line.size) != 0) {
            if (difference) {
                describe(problem, number, expected_line, got_line, difference);
            }
            return false;
        }
    }
    return true;
}
