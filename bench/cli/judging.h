/* What the command lines of stress and hunt have in common. */
#ifndef FLOODBENCH_CLI_JUDGING_H
#define FLOODBENCH_CLI_JUDGING_H

#include "bench/cli/options.h"
#include "bench/judge/campaign.h"

#define MOST_SECONDS 1e7

extern const command_option limit_options[];

/* What is judged: the command, or else the sources, or else the variants. */
typedef struct judged_programs {
    char **command;
    text_list sources;
    text_list left_out; /* other files in the sources' folders */
    bool any;           /* a command or a source */
    bool is_class;      /* several sources, or a folder of them */
} judged_programs;

/* Takes the problem and the sources from the operands, and dies on options that don't go with them.
 * `name` is the command's. */
judged_programs take_judged_programs(const char *name, parsed_line *line, selection *chosen);
void judged_programs_free(judged_programs *programs);

/* One for each size chosen, or one of the judge's size. Where a limit on cells keeps that from the
 * longest sides, `with_longest` adds the widest size and the tallest. Free them. */
case_plan *plan_sizes(const char *name, const selection *chosen, bool with_longest, size_t *count);
/* The variants, under the limits given and otherwise the problem's time limit. */
subject variants_subject(const selection *chosen, const contender *variants, size_t count);

/* ---- stress's table of a class ---- */

/* `scores` has one for each of the paths. */
void print_scoreboard(const text_list *paths, const score *scores);
void save_scoreboard(const char *file, const text_list *paths, const score *scores);

#endif
