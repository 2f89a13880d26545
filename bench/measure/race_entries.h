/* Who takes part in a race: commands, sources, and an entry of our own to measure them by. */
#ifndef FLOODBENCH_TIMING_RACE_ENTRIES_H
#define FLOODBENCH_TIMING_RACE_ENTRIES_H

#include "bench/measure/session.h"
#include "bench/subjects/languages/program.h"

typedef struct race_entry {
    char *name;
    char *script; /* for sh */
    run_limits limits;
    run_limits judge_limits; /* those for its language, whatever the options say */
    bool held_to_memory;     /* if not, it has the generous limit of any timed process */
} race_entry;

typedef struct race_entries {
    race_entry *items;
    size_t count;
    int exit_status; /* from the sources that are left out */
} race_entries;

/* Sorts the operands into sources and commands. Dies on one that can be neither. */
void sort_operands(char *const *operands, text_list *sources, text_list *commands);

/* Builds the sources. One that can't be built is reported and left out. */
race_entries enter_programs(const text_list *sources, const text_list *commands,
                            const program_rules *rules);
/* Adds `floodbench solve`, or a described problem's reference. */
void enter_own_program(race_entries *entries, const selection *chosen, const program_rules *rules);
void race_entries_free(race_entries *entries);

#endif
