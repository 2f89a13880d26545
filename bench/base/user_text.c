/* Quoting, cleaning and measuring users' text. */
#include "bench/base/user_text.h"

#include <glib.h>

void write_csv_text(FILE *stream, const char *text) {
    char first = text[strspn(text, " \n")];
    bool formula = first && strchr("=+-@\t\r", first);
    /* In some locales a spreadsheet splits at semicolons or tabs. */
    bool quoted = text[strcspn(text, ",;\"\t\r\n")] != '\0';
    fprintf(stream, "%s%s", quoted ? "\"" : "", formula ? "'" : "");
    for (; *text; text++) {
        if (*text == '"') {
            fputc('"', stream);
        }
        fputc(*text, stream);
    }
    fputs(quoted ? "\"" : "", stream);
}

static char *copy_cleaned(const char *text, bool keep_controls) {
    char *copy = g_strdup(text);
    for (const char *rest = copy; !g_utf8_validate(rest, -1, &rest);) {
        copy[rest - copy] = '?';
    }
    for (char *at = copy; *at && !keep_controls; at = g_utf8_next_char(at)) {
        if (g_unichar_iscntrl(g_utf8_get_char(at))) {
            memset(at, '?', (size_t)(g_utf8_next_char(at) - at));
        }
    }
    return copy;
}

char *copy_as_utf8(const char *text) {
    return copy_cleaned(text, true);
}

char *copy_printable(const char *text) {
    return copy_cleaned(text, false);
}

size_t display_width(const char *text) {
    g_autofree char *valid = copy_as_utf8(text);
    size_t columns = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        columns += g_unichar_iszerowidth(character) ? 0 : g_unichar_iswide(character) ? 2 : 1;
    }
    return columns;
}

void print_block(FILE *stream, const char *title, const char *text, size_t size) {
    fprintf(stream, "%s:%s\n", title, size ? "" : " nothing");
    for (size_t i = 0; i < size; i++) {
        const bool control = g_ascii_iscntrl(text[i]) && text[i] != '\n' && text[i] != '\t';
        fputs(i == 0 || text[i - 1] == '\n' ? "    " : "", stream);
        if (text[i] != '\r') {
            fputc(control ? '?' : text[i], stream);
        }
    }
    fputs(size && text[size - 1] != '\n' ? "\n" : "", stream);
}
