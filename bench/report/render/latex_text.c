/* Escaping, measuring and wrapping. */
#include "bench/report/render/latex_text.h"

#include <glib.h>
#include <string.h>

/* Besides TeX's special characters: those that its default font encoding prints as others, the
 * pairs that it joins, and what \\ would take for its own argument at the start of a row. */
static const struct {
    const char *plain, *escaped;
} escapes[] = {{"\\", "\\textbackslash{}"},
               {"{", "\\{"},
               {"}", "\\}"},
               {"$", "\\$"},
               {"&", "\\&"},
               {"#", "\\#"},
               {"%", "\\%"},
               {"_", "\\_"},
               {"^", "\\textasciicircum{}"},
               {"~", "\\textasciitilde{}"},
               {"<", "\\textless{}"},
               {">", "\\textgreater{}"},
               {"|", "\\textbar{}"},
               {"\"", "\\texttt{\\char34}"},
               {"`", "\\textasciigrave{}"},
               {"'", "\\textquotesingle{}"},
               {"[", "{[}"},
               {"]", "{]}"},
               {"*", "{*}"},
               {"µ", "$\\mu$"},
               {"–", "--"},
               {NULL, NULL}};

void write_latex_text(FILE *stream, const char *text) {
    while (*text) {
        size_t i = 0;
        while (escapes[i].plain && strncmp(text, escapes[i].plain, strlen(escapes[i].plain)) != 0) {
            i++;
        }
        if (escapes[i].plain) {
            fputs(escapes[i].escaped, stream);
            text += strlen(escapes[i].plain);
        } else {
            fprintf(stream, "%c%s", text[0], strncmp(text, "--", 2) == 0 ? "{}" : "");
            text++;
        }
    }
}

static int width_of(char first_byte) {
    static const struct {
        const char *characters;
        int width;
    } classes[] = {{" .,:;!|'[]ijl-", 285},
                   {"()frst", 340},
                   {"0123456789acegoz/*_{}$\\\"`^~", 430},
                   {"bdhknpquvxy?\xc2\xe2", 515},
                   {"mw%<>=+#&@", 710}};
    for (size_t i = 0; i < COUNT_OF(classes); i++) {
        if (strchr(classes[i].characters, first_byte)) {
            return classes[i].width;
        }
    }
    return first_byte == 'W' || first_byte & 0x80 ? 880 : 780;
}

int latex_width(const char *text, size_t length, bool bold) {
    int width = 0;
    for (const char *at = text; at < text + length && width < 1000000; at = g_utf8_next_char(at)) {
        width += width_of(*at);
    }
    return bold ? width * 117 / 100 : width;
}

/* At least one character. */
static size_t line_length(const char *text, bool bold, int width) {
    size_t fits = (size_t)(g_utf8_next_char(text) - text), after_break = 0;
    while (text[fits] && latex_width(text, fits + 1, bold) <= width) {
        after_break = strchr(" ,/", text[fits]) ? fits + 1 : after_break;
        fits = (size_t)(g_utf8_next_char(text + fits) - text);
    }
    return text[fits] && text[fits] != ' ' && after_break > 0 ? after_break : fits;
}

void wrap_latex_text(text_list *lines, const char *text, bool bold, int width) {
    while (*text) {
        size_t length = line_length(text, bold, width);
        g_autofree char *line =
            g_strdup_printf("%.*s", (int)length - (text[length - 1] == ' '), text);
        text_list_add(lines, line);
        text += length + strspn(text + length, " ");
    }
}

void write_latex_paragraph(FILE *stream, const char *text) {
    enum { LONGEST_WORD = 8000 };
    while (*text) {
        size_t length = strcspn(text, " ");
        g_autofree char *word = g_strdup_printf("%.*s", (int)length, text);
        text_list pieces = {0};
        wrap_latex_text(&pieces, word, false, LONGEST_WORD);
        for (size_t i = 0; i < pieces.count; i++) {
            fputs(i > 0 ? "\\hfil\\penalty0\\hfilneg{}" : "", stream);
            write_latex_text(stream, pieces.items[i]);
        }
        text += length;
        if (*text) {
            fputc(*text++, stream);
        }
        text_list_free(&pieces);
    }
}
