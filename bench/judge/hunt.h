/* hunt: hill climbing over recipes, from the slowest patterns, and then a fresh timing of the find.
 */
#ifndef FLOODBENCH_JUDGE_HUNT_H
#define FLOODBENCH_JUDGE_HUNT_H

#include "bench/base/progress.h"
#include "bench/judge/verdict.h"
#include "generators/cases/recipe.h"

typedef struct hunt_request {
    case_plan plan;
    uint32_t connectivity;
    subject judged; /* a program, or one variant */
    double seconds;
    bool any_aspect;
    const char *out;
} hunt_request;

/* Dies unless the find and its account may be written. */
void require_room_for_find(const char *path);
/* Tells of the find on standard output, and saves it. Returns the exit status. */
int run_hunt(const hunt_request *request);

/* ---- Inside this folder ---- */

/* A recipe, and the size at which it is followed. */
typedef struct sized_recipe {
    recipe recipe;
    fb_shape size;
} sized_recipe;

typedef struct timed_recipe {
    sized_recipe sized;
    double seconds; /* 0 if it could not be timed */
} timed_recipe;

/* A hunt is over once `ending` has a verdict: `last` failed, or we were interrupted. */
typedef struct hunt {
    const hunt_request *request;
    judgement ending;
    sized_recipe last;
    uint64_t tried;
    progress bar;
} hunt;

case_plan plan_of(const hunt *state, const sized_recipe *sized);
/* False if it makes no legal case, as a tile too small for two swans doesn't. */
bool make_case(const hunt *state, const sized_recipe *sized, fb_case *result);
/* The subject's time on the case that `sized` made, or 0. `counts` is time_variant's. */
double time_case(hunt *state, const sized_recipe *sized, const fb_case *instance, bool counts);

/* Each pattern's time, slowest first. There are planned_pattern_count of them; free the array. */
timed_recipe *survey_patterns(hunt *state);
/* The slowest recipe found by the deadline, on the clock of seconds_now. */
timed_recipe climb(hunt *state, const timed_recipe *survey, double deadline);

#endif
