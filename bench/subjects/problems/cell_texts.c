/* A text that is a number or a letter is kept as a range of one, so that all compare alike. */
#include "bench/subjects/problems/description.h"

#include <glib.h>

/* A byte that is no UTF-8 counts as a character. */
static size_t character_size(const char *text, size_t size) {
    return g_unichar_validate(g_utf8_get_char_validated(text, (gssize)MIN(size, 4)))
               ? (size_t)(g_utf8_next_char(text) - text)
               : 1;
}

size_t count_characters(const char *text, size_t size) {
    size_t count = 0;
    for (size_t done = 0; done < size; count++) {
        done += character_size(text + done, size - done);
    }
    return count;
}

size_t bytes_of_characters(const char *text, size_t size, size_t count) {
    size_t done = 0;
    for (; count > 0 && done < size; count--) {
        done += character_size(text + done, size - done);
    }
    return done;
}

size_t scan_number(const char *text, size_t size, int64_t *number) {
    size_t start = size > 0 && text[0] == '-', end = start;
    *number = 0;
    for (; end < size && g_ascii_isdigit(text[end]); end++) {
        if (*number > (INT64_MAX - 9) / 10) {
            return 0;
        }
        *number = *number * 10 + (text[end] - '0');
    }
    if (end == start || (text[start] == '0' && end > 1)) {
        return 0;
    }
    *number = start ? -*number : *number;
    return end;
}

/* The text of `size` bytes, which need not end there, as a range of one. */
static text_range single(const char *text, size_t size) {
    int64_t number;
    if (size > 0 && scan_number(text, size, &number) == size) {
        return (text_range){RANGE_OF_NUMBERS, text, number, number, 0};
    }
    if (size == 1 && g_ascii_isalpha(*text)) {
        return (text_range){RANGE_OF_LETTERS, text, *text, *text, 0};
    }
    return (text_range){RANGE_OF_ONE, text, 0, 0, 0};
}

text_range parse_text_range(const char *text) {
    const char *dots = strstr(text, "..");
    if (dots) {
        text_range low = single(text, (size_t)(dots - text));
        text_range high = single(dots + 2, strlen(dots + 2));
        bool same_case = (low.least & ' ') == (high.least & ' ');
        if (low.kind == high.kind &&
            (low.kind == RANGE_OF_NUMBERS || (low.kind == RANGE_OF_LETTERS && same_case))) {
            low.most = high.most;
            return low;
        }
    }
    return single(text, strlen(text));
}

bool ranges_overlap(const text_range *first, const text_range *second) {
    if (first->kind != second->kind) {
        return false;
    }
    return first->kind == RANGE_OF_ONE
               ? strcmp(first->text, second->text) == 0
               : first->least <= second->most && second->least <= first->most;
}

bool add_text_range(cell_texts *texts, text_range range) {
    uint64_t others = (uint64_t)range.most - (uint64_t)range.least;
    if (range.most < range.least || others >= NO_TEXT - texts->count) {
        return false;
    }
    range.first_value = texts->count;
    texts->count += (uint32_t)others + 1;
    texts->ranges = g_renew(text_range, texts->ranges, texts->range_count + 1);
    texts->ranges[texts->range_count++] = range;
    return true;
}

/* printf would take most of the time of writing a grid. */
static const char *spell_number(int64_t number, text_buffer *buffer) {
    char *start = buffer->bytes + sizeof buffer->bytes - 1;
    *start = '\0';
    int64_t left = number < 0 ? -number : number;
    do {
        *--start = (char)('0' + left % 10);
        left /= 10;
    } while (left > 0);
    if (number < 0) {
        *--start = '-';
    }
    return start;
}

const char *text_of_value(const cell_texts *texts, uint32_t value, text_buffer *buffer) {
    const text_range *range = texts->ranges + texts->range_count - 1;
    while (range->first_value > value) {
        range--;
    }
    if (range->kind == RANGE_OF_ONE) {
        return range->text;
    }
    int64_t number = range->least + (value - range->first_value);
    if (range->kind == RANGE_OF_NUMBERS) {
        return spell_number(number, buffer);
    }
    buffer->bytes[0] = (char)number;
    buffer->bytes[1] = '\0';
    return buffer->bytes;
}

uint32_t value_of_text(const cell_texts *texts, const char *text, size_t size) {
    const text_range found = single(text, size);
    for (size_t i = 0; i < texts->range_count; i++) {
        const text_range *range = &texts->ranges[i];
        if (range->kind == found.kind && found.least >= range->least &&
            found.least <= range->most &&
            (found.kind != RANGE_OF_ONE ||
             (strlen(range->text) == size && memcmp(range->text, text, size) == 0))) {
            return range->first_value + (uint32_t)(found.least - range->least);
        }
    }
    return NO_TEXT;
}
