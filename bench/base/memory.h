/* Allocation for the programs whose start is timed, and which therefore load no GLib: the command
 * itself, floodbench-solve and the worker. It dies with EXIT_MACHINE when memory runs out. Release
 * the results with free. Options gather their values in a text_list, so all commands meet that. */
#ifndef FLOODBENCH_SUPPORT_MEMORY_H
#define FLOODBENCH_SUPPORT_MEMORY_H

#include <stdbool.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

void *allocate_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *reallocate(void *memory, size_t count, size_t size) __attribute__((returns_nonnull));
char *copy_text(const char *text) __attribute__((returns_nonnull));
char *format_text(const char *format, ...) __attribute__((format(printf, 1, 2), returns_nonnull));

typedef struct text_list {
    char **items; /* owned copies, then NULL, so that it can serve as an argv */
    size_t count;
} text_list;

void text_list_add(text_list *list, const char *text);
void text_list_add_once(text_list *list, const char *text);
bool holds_text(const text_list *list, const char *text);
void text_list_free(text_list *list);

#endif
