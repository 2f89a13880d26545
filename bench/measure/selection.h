/* The options that choose what to measure, which bench, compare and race share. */
#ifndef FLOODBENCH_TIMING_SELECTION_H
#define FLOODBENCH_TIMING_SELECTION_H

#include "bench/base/arguments.h"
#include "bench/base/input_file.h"
#include "bench/base/options.h"

enum { MOST_LISTED = 64 };

/* An empty list or a zero means that the option was not given. Lists hold nothing twice. */
typedef struct selection {
    bool has_problem;
    fb_problem problem;
    text_list variants, patterns, inputs, plugins;
    const char *baseline;
    bool binary;
    grid_size sizes[MOST_LISTED];
    uint32_t threads[MOST_LISTED], connectivities[MOST_LISTED], isas[MOST_LISTED];
    size_t size_count, thread_count, connectivity_count, isa_count;
    input_options reading;
    uint64_t seed;
    unsigned rounds;
    double time_limit;
} selection;

enum {
    OPTION_PATTERN = 256,
    OPTION_INPUT,
    OPTION_SIZE,
    OPTION_SEED,
    OPTION_ROUNDS,
    OPTION_TIME_LIMIT,
    OPTION_VARIANT,
    OPTION_THREADS,
    OPTION_PLUGIN,
    OPTION_ISA,
    OPTION_BINARY,
    FIRST_COMMAND_OPTION
};

/* A command lists input_option_rows after these. Its own rows, which come first, can give an option
 * other defaults. */
extern const option_row case_option_rows[], variant_option_rows[];

selection selection_start(void);
void take_selection_option(int option, const char *value, selection *chosen);
/* Replaces the thread counts with this list. */
void choose_threads(selection *chosen, const char *list);
/* Takes what is left from argv[optind]: the optional PROBLEM, and after --input the further files
 * that a shell made of a wildcard. */
void take_last_argument(int argc, char **argv, selection *chosen);
bool selects_problem(const selection *chosen, fb_problem problem);
/* Walks the chosen problem, or all: false once `index` is past them. */
bool selected_problem(const selection *chosen, size_t index, fb_problem *problem);
/* The chosen problem, or else the one that images are read as. */
fb_problem files_problem(const selection *chosen);
/* Dies if --connectivity was given for a problem without one. */
void require_use_of_connectivity(const selection *chosen);
void selection_free(selection *chosen);

bool holds_number(const uint32_t *numbers, size_t count, uint32_t number);
bool holds_size(const selection *chosen, grid_size size);

#endif
