/* The sweeps of the full run. */
#include "bench/timing/plan.h"

#include "generators/patterns.h"

#include <stdlib.h>

enum { SIDE = 1000, TEN_TIMES_THE_CELLS_SIDE = 3162, STRIP_LENGTH = 1000000 };

/* Each makes the literal definition do far more than linear work. */
static const char *const size_patterns[FB_PROBLEM_COUNT] = {
    [FB_WARD] = "all-wards", [FB_WALLS] = "pillars", [FB_SWANS] = "solid", [FB_LABEL] = "spiral"};
/* Close together at first, to give a quadratic solver several points before it times out. */
static const uint32_t sides[] = {64, 90, 128, 180, 256, 512, 1024, 2048, 4096};
static const double densities[] = {0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9};
static const double grains[] = {1, 2, 4, 8, 16, 32};

static void add_sized(plan *cases, result_case facts, sweep_kind sweep, const char *pattern,
                      uint32_t rows, uint32_t cols) {
    facts.sweep = sweep;
    facts.input = (char *)pattern;
    facts.rows = rows;
    facts.cols = cols;
    facts.position = sweep == SWEEP_THREADS ? 0 : (double)rows * cols;
    plan_add_pattern(cases, facts);
}

static void add_noise(plan *cases, result_case facts, sweep_kind sweep, const double *positions,
                      size_t count) {
    facts.sweep = sweep;
    facts.rows = facts.cols = SIDE;
    for (size_t i = 0; i < count; i++) {
        facts.position = positions[i];
        facts.input = format_text("noise:%s=%g", sweep_names[sweep], positions[i]);
        plan_add_pattern(cases, facts);
        free(facts.input);
    }
}

static void add_problem(plan *cases, const text_list *named, result_case facts) {
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        add_sized(cases, facts, SWEEP_SIZE, size_patterns[facts.problem], sides[i], sides[i]);
    }
    add_noise(cases, facts, SWEEP_DENSITY, densities, COUNT_OF(densities));
    add_noise(cases, facts, SWEEP_GRAIN, grains, COUNT_OF(grains));
    add_sized(cases, facts, SWEEP_THREADS, "percolation", 2048, 2048);
    for (size_t i = 0; i < (named->count ? named->count : pattern_count(facts.problem)); i++) {
        const char *pattern = named->count ? named->items[i] : pattern_at(facts.problem, i).name;
        add_sized(cases, facts, SWEEP_SCALING, pattern, SIDE, SIDE);
        add_sized(cases, facts, SWEEP_SCALING, pattern, TEN_TIMES_THE_CELLS_SIDE,
                  TEN_TIMES_THE_CELLS_SIDE);
    }
    if (facts.problem == FB_SWANS) {
        add_sized(cases, facts, SWEEP_STRIP, "solid", 1, STRIP_LENGTH);
    }
}

void plan_add_sweeps(plan *cases, const selection *chosen) {
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        if (selects_problem(chosen, problem)) {
            add_problem(cases, &chosen->patterns,
                        (result_case){.problem = problem, .seed = chosen->seed});
        }
    }
}
