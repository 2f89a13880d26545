/* Rounding figures for people, and keeping users' text harmless. */
#include "bench/results/text.h"

#include "bench/support/memory.h"

#include <stdbool.h>
#include <string.h>

static short_text three_digits(double value, const char *unit) {
    short_text result = {"-"};
    if (value > 0 && (value < 0.001 || value >= 1e12)) {
        snprintf(result.text, sizeof result.text, "%.2e%s", value, unit);
    } else if (value > 0) {
        int decimals = 0;
        for (double scaled = value; scaled < 99.95; decimals++) {
            scaled *= 10;
        }
        snprintf(result.text, sizeof result.text, "%.*f%s", decimals, value, unit);
    }
    return result;
}

short_text format_time(double nanoseconds) {
    static const char *const units[] = {" ns", " us", " ms", " s"};
    size_t unit = 0;
    for (; nanoseconds >= 999.5 && unit + 1 < COUNT_OF(units); unit++) {
        nanoseconds /= 1000;
    }
    return three_digits(nanoseconds, units[unit]);
}

short_text format_ratio(double ratio) {
    return three_digits(ratio, "x");
}

short_text format_memory(uint64_t bytes) {
    return three_digits((double)bytes / (1 << 20), " MB");
}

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

/* The length of the UTF-8 character that starts here, or 0 if there is none. */
static size_t decode(const unsigned char *bytes, uint32_t *character) {
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = bytes[0];
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8) {
        return bytes[0] < 0x80;
    }
    size_t length = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    *character &= 0x7Fu >> length;
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return 0;
        }
        *character = *character << 6 | (bytes[i] & 0x3Fu);
    }
    bool surrogate = *character >= 0xD800 && *character < 0xE000;
    return *character < least[length] || *character > 0x10FFFF || surrogate ? 0 : length;
}

static char *copy_cleaned(const char *text, bool keep_controls) {
    char *copy = copy_text(text);
    for (char *place = copy; *place;) {
        uint32_t character = 0;
        size_t length = decode((const unsigned char *)place, &character);
        bool control = character < ' ' || (character >= 0x7F && character < 0xA0);
        if (length == 0 || (control && !keep_controls)) {
            *place++ = '?';
        } else {
            place += length;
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

bool holds_text(const text_list *list, const char *text) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}
