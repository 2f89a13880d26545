/* Quoting, cleaning and measuring users' text. */
#include "bench/base/user_text.h"

#include <floodbench/text.h>

#include <locale.h>
#include <stdint.h>
#include <string.h>
#include <wchar.h>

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
    char *copy = copy_text(text);
    uint8_t *const bytes = (uint8_t *)copy, *const end = bytes + strlen(copy);
    for (const uint8_t *next = bytes; next < end;) {
        uint8_t *const start = bytes + (next - bytes);
        const uint32_t character = fb_take_character(&next, end);
        const bool control = character < ' ' || (character >= 0x7F && character < 0xA0);
        if (character >= FB_STRAY_BYTE || (control && !keep_controls)) {
            memset(start, '?', (size_t)(next - start));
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
    locale_t unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL), before = uselocale(unicode);
    size_t columns = 0;
    for (const uint8_t *next = (const uint8_t *)text, *end = next + strlen(text); next < end;) {
        const int width = wcwidth((wchar_t)fb_take_character(&next, end));
        columns += width < 0 ? 1 : (size_t)width;
    }
    uselocale(before);
    if (unicode) {
        freelocale(unicode);
    }
    return columns;
}

void print_block(FILE *stream, const char *title, const char *text, size_t size) {
    fprintf(stream, "%s:%s\n", title, size ? "" : " nothing");
    for (size_t i = 0; i < size; i++) {
        bool control =
            (unsigned char)text[i] < ' ' ? !strchr("\n\t\r", text[i]) : text[i] == '\x7f';
        fputs(i == 0 || text[i - 1] == '\n' ? "    " : "", stream);
        if (text[i] != '\r') {
            fputc(control ? '?' : text[i], stream);
        }
    }
    fputs(size && text[size - 1] != '\n' ? "\n" : "", stream);
}
