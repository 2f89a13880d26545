/* The search behind hunt: hill climbing over recipes, from the slowest patterns. */
#ifndef FLOODBENCH_STRESS_SEARCH_H
#define FLOODBENCH_STRESS_SEARCH_H

#include "bench/base/progress.h"
#include "bench/judge/stress/options.h"
#include "generators/cases/recipe.h"

/* A recipe, and the size at which it is followed. */
typedef struct sized_recipe {
    recipe recipe;
    uint32_t rows, cols;
} sized_recipe;

typedef struct timed_recipe {
    sized_recipe sized;
    double seconds; /* 0 if it could not be timed */
} timed_recipe;

/* A hunt is over once `ending` has a verdict: `last` failed, or we were interrupted. */
typedef struct hunt {
    const stress_options *options;
    subject judged;
    judgement ending;
    sized_recipe last;
    uint64_t tried;
    progress bar;
} hunt;

case_plan plan_of(const hunt *state, const sized_recipe *sized);
/* False if it makes no legal case, as a tile too small for two swans doesn't. */
bool make_case(const hunt *state, const sized_recipe *sized, fb_case *result);
/* The subject's time on the case that `sized` made, or 0. */
double time_case(hunt *state, const sized_recipe *sized, const fb_case *instance);

/* Each pattern's time, slowest first. There are planned_pattern_count of them; free the array. */
timed_recipe *survey_patterns(hunt *state);
/* The slowest recipe found by the deadline, on the clock of seconds_now. */
timed_recipe climb(hunt *state, const timed_recipe *survey, double deadline);

#endif
