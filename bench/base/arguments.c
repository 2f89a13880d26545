/* Names, sizes and numbers from the command line. */
#include "bench/base/arguments.h"

#include "bench/base/diagnostics.h"

#include <ctype.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void add_to_comma_list(char **list, const char *prefix, const char *name) {
    char *longer = format_text("%s%s%s%s", *list ? *list : "", *list ? ", " : "", prefix, name);
    free(*list);
    *list = longer;
}

fb_problem parse_problem(const char *text) {
    const fb_problem_info *found = text ? fb_problem_find(text) : NULL;
    if (found) {
        return found->problem;
    }
    char *known = NULL;
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        add_to_comma_list(&known, "", fb_problem_describe((fb_problem)problem)->name);
    }
    if (!text) {
        die(EXIT_USAGE, "missing problem; the problems are %s", known);
    }
    die(EXIT_USAGE, "unknown problem '%s'; the problems are %s", text, known);
}

/* Returns what follows the digits; NULL if there are none, or too many for 64 bits. */
static const char *read_whole(const char *text, uint64_t *value) {
    if (!isdigit((unsigned char)*text)) {
        return NULL;
    }
    char *end = NULL;
    errno = 0;
    *value = strtoull(text, &end, 10);
    return errno ? NULL : end;
}

static const char *read_further_side(const char *text, uint64_t *side) {
    return text && (*text == 'x' || *text == 'X') ? read_whole(text + 1, side) : NULL;
}

fb_shape parse_size(const char *text) {
    uint64_t layers = 1, rows = 0, cols = 0;
    const char *rest = read_further_side(read_whole(text, &rows), &cols);
    if (rest && *rest) {
        layers = rows;
        rows = cols;
        rest = read_further_side(rest, &cols);
    }
    if (!rest || *rest) {
        die(EXIT_USAGE,
            "bad size '%s': expected ROWSxCOLUMNS, such as 1000x1000, or LAYERSxROWSxCOLUMNS",
            text);
    }
    if (layers < 1 || rows < 1 || cols < 1 || layers > FB_MAX_SIDE || rows > FB_MAX_SIDE ||
        cols > FB_MAX_SIDE) {
        die(EXIT_USAGE, "bad size '%s': each side must be from 1 to %u", text, FB_MAX_SIDE);
    }
    if (layers * rows * cols > FB_MAX_CELLS) {
        die(EXIT_USAGE, "bad size '%s': the limit is %u cells", text, FB_MAX_CELLS);
    }
    return (fb_shape){(uint32_t)layers, (uint32_t)rows, (uint32_t)cols, 1};
}

fb_isa parse_isa(const char *text) {
    char *known = NULL;
    for (int number = FB_ISA_PORTABLE; number < FB_ISA_COUNT; number++) {
        fb_isa isa = (fb_isa)number;
        if (strcmp(text, fb_isa_name(isa)) == 0) {
            free(known);
            if (!fb_isa_available(isa)) {
                die(EXIT_USAGE, "this CPU lacks the instruction set '%s'; its best is %s", text,
                    fb_isa_name(FB_ISA_BEST));
            }
            return isa;
        }
        add_to_comma_list(&known, "", fb_isa_name(isa));
    }
    die(EXIT_USAGE, "unknown instruction set '%s'; the sets are %s", text, known);
}

/* Callers may name an option with or without its dashes. */
static const char *dashes_for(const char *option) {
    return *option == '-' ? "" : "--";
}

uint64_t parse_whole(const char *option, const char *text, uint64_t least, uint64_t most) {
    uint64_t value = 0;
    const char *rest = read_whole(text, &value);
    if (!rest || *rest || value < least || value > most) {
        die(EXIT_USAGE, "%s%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
            dashes_for(option), option, least, most, text);
    }
    return value;
}

double parse_real(const char *option, const char *text, double least, double most) {
    char *rest = NULL;
    double value = strtod(text, &rest);
    bool decimal = text[strspn(text, "0123456789.eE+-")] == '\0';
    if (!decimal || rest == text || *rest || value < least || value > most) {
        if (most == DBL_MAX) {
            die(EXIT_USAGE, "%s%s takes a number, not '%s'", dashes_for(option), option, text);
        }
        die(EXIT_USAGE, "%s%s takes a number from %g to %g, not '%s'", dashes_for(option), option,
            least, most, text);
    }
    return value;
}

void split_commas(const char *text, text_list *list) {
    char *copy = copy_text(text);
    for (char *rest = copy; rest;) {
        const char *item = strsep(&rest, ",");
        if (!*item) {
            die(EXIT_USAGE, "the list '%s' has an empty item", text);
        }
        text_list_add(list, item);
    }
    free(copy);
}

void split_patterns(const char *text, text_list *list) {
    text_list items = {0};
    split_commas(text, &items);
    for (size_t i = 0; i < items.count; i++) {
        const char *item = items.items[i];
        if (i > 0 && item[strcspn(item, ":=")] == '=') {
            char **pattern = &list->items[list->count - 1];
            char *joined = format_text("%s,%s", *pattern, item);
            free(*pattern);
            *pattern = joined;
        } else {
            text_list_add(list, item);
        }
    }
    text_list_free(&items);
}
