#include "bench/subjects/selection.h"

#include "bench/base/diagnostics.h"
#include "generators/patterns.h"

static size_t next_place(size_t *count) {
    if (*count == MOST_LISTED) {
        die(EXIT_USAGE, "a list of sizes or thread counts holds at most %d", MOST_LISTED);
    }
    return (*count)++;
}

void number_list_add(number_list *list, uint32_t number) {
    if (!number_list_has(list, number)) {
        list->items[next_place(&list->count)] = number;
    }
}

void size_list_add(size_list *list, fb_shape size) {
    if (!size_list_has(list, size)) {
        list->items[next_place(&list->count)] = size;
    }
}

bool number_list_has(const number_list *list, uint32_t number) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->items[i] == number) {
            return true;
        }
    }
    return false;
}

bool size_list_has(const size_list *list, fb_shape size) {
    for (size_t i = 0; i < list->count; i++) {
        if (fb_same_size(list->items[i], size)) {
            return true;
        }
    }
    return false;
}

uint32_t number_list_largest(const number_list *list) {
    uint32_t largest = 0;
    for (size_t i = 0; i < list->count; i++) {
        largest = list->items[i] > largest ? list->items[i] : largest;
    }
    return largest;
}

number_list connectivities_for(const selection *chosen, fb_shape shape) {
    const number_list *given = &chosen->connectivities;
    number_list fitting = {0};
    fb_error error;
    for (size_t i = 0; i < given->count; i++) {
        if (check_connectivity(given->items[i], shape, &error) == FB_OK) {
            number_list_add(&fitting, given->items[i]);
        }
    }
    if (given->count == 0) {
        number_list_add(&fitting, default_connectivity(shape));
    } else if (fitting.count == 0) {
        die_with(NULL, &error);
    }
    return fitting;
}

selection default_selection(void) {
    return (selection){.seed = PATTERN_DEFAULT_SEED};
}

void selection_clear(selection *chosen) {
    text_list_free(&chosen->patterns);
    text_list_free(&chosen->inputs);
    text_list_free(&chosen->variants);
    text_list_free(&chosen->plugins);
}
