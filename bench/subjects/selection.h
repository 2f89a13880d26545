/* What a command works on, as the options that commands share have chosen it. */
#ifndef FLOODBENCH_SUBJECTS_SELECTION_H
#define FLOODBENCH_SUBJECTS_SELECTION_H

#include "bench/base/memory.h"
#include "bench/subjects/input_file.h"
#include "bench/subjects/languages/program.h"

#include <floodbench/shape.h>

enum { MOST_LISTED = 64 };

/* Lists keep the order given, and hold nothing twice. */
typedef struct number_list {
    uint32_t items[MOST_LISTED];
    size_t count;
} number_list;

typedef struct size_list {
    fb_shape items[MOST_LISTED];
    size_t count;
} size_list;

/* Both die with EXIT_USAGE when the list is full. */
void number_list_add(number_list *list, uint32_t number);
void size_list_add(size_list *list, fb_shape size);
bool number_list_has(const number_list *list, uint32_t number);
bool size_list_has(const size_list *list, fb_shape size);
/* 0 for an empty list. */
uint32_t number_list_largest(const number_list *list);

/* An empty list or a zero means that the option was not given. */
typedef struct selection {
    bool has_problem;
    fb_problem problem;

    text_list patterns, inputs;
    size_list sizes;
    uint64_t seed;
    number_list connectivities;
    bool binary;
    input_options reading; /* with the first of the connectivities */

    text_list variants, plugins;
    const char *baseline; /* joins the contenders too */
    number_list threads, isas;
    program_rules rules; /* --language, and the limits in `given` */
} selection;

/* Nothing chosen, and the usual seed. */
selection default_selection(void);
void selection_clear(selection *chosen);

/* The chosen connectivities that fit the shape, or its default if none was chosen. Dies with
 * EXIT_USAGE if some were and none fits. */
number_list connectivities_for(const selection *chosen, fb_shape shape);

/* Dies unless `spec` is a pattern of the problem, with valid parameters. */
void require_pattern(fb_problem problem, const char *spec);

#endif
