/* Allocation that ends the program when memory runs out. */
#include "bench/base/memory.h"

#include "bench/base/diagnostics.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void *or_die(void *memory) {
    if (!memory) {
        die(EXIT_MACHINE, "out of memory");
    }
    return memory;
}

/* Never 0, so that NULL always means failure. */
static size_t bytes_for(size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > PTRDIFF_MAX) {
        die(EXIT_MACHINE, "out of memory");
    }
    return bytes ? bytes : 1;
}

void *allocate_zeroed(size_t count, size_t size) {
    return or_die(calloc(bytes_for(count, size), 1));
}

void *reallocate(void *memory, size_t count, size_t size) {
    return or_die(realloc(memory, bytes_for(count, size)));
}

char *copy_text(const char *text) {
    return or_die(strdup(text));
}

char *format_text(const char *format, ...) {
    char *text = NULL;
    va_list values;
    va_start(values, format);
    int length = vasprintf(&text, format, values);
    va_end(values);
    return or_die(length < 0 ? NULL : text);
}

void text_list_add(text_list *list, const char *text) {
    list->items = reallocate(list->items, list->count + 2, sizeof *list->items);
    list->items[list->count++] = copy_text(text);
    list->items[list->count] = NULL;
}

bool holds_text(const text_list *list, const char *text) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

void text_list_add_once(text_list *list, const char *text) {
    if (!holds_text(list, text)) {
        text_list_add(list, text);
    }
}

void text_list_free(text_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i]);
    }
    free(list->items);
    *list = (text_list){0};
}
