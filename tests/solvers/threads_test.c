/* Answers do not depend on the number of threads, on how many OpenMP grants, or on who calls. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <pthread.h>
#include <stdlib.h>

static const uint32_t thread_counts[] = {1, 2, 3, 7, 0};

static void try_random_cases(const uint32_t *counts, uint32_t most_rows, long rounds,
                             uint64_t seed) {
    trial run = trial_start("naive", counts);
    random_stream random = random_start(seed, 0);
    for (long round = 0; round < rounds * FB_PROBLEM_COUNT; round++) {
        uint32_t rows = 1 + random_below(&random, most_rows), cols = 1 + random_below(&random, 140);
        fb_case instance =
            trial_random_case((fb_problem)(round % FB_PROBLEM_COUNT), rows, cols, &random);
        trial_agree(&run, &instance.input, random_below(&random, 3));
        fb_case_free(&instance);
    }
    trial_end(&run);
}

/* auto floods strips only on a taller grid than those, and only while the regions are small. */
static void try_small_regions_across_seams(void) {
    static const char *const patterns[] = {"letters:values=5", "letters:values=9", "checkerboard"};
    trial run = trial_start("bfs", (const uint32_t[]){2, 3, 7, 40, 0});
    for (uint32_t round = 0; round < 12; round++) {
        fb_case instance;
        ENSURE(pattern_generate(FB_WARD, patterns[round % 3], fb_flat_shape(40 + 7 * round, 150),
                                round, &instance, NULL) == FB_OK);
        /* Of the tour's wards, a few on several letters. */
        fb_cell wards[150];
        for (size_t i = 0; i < COUNT_OF(wards); i++) {
            wards[i] = instance.input.wards[i * i * 37 % instance.input.ward_count];
        }
        fb_input input = instance.input;
        input.wards = wards;
        input.ward_count = COUNT_OF(wards);
        trial_agree(&run, &input, round % 3);
        fb_case_free(&instance);
    }
    trial_end(&run);
}

static void *call_from_own_thread(void *seed) {
    try_random_cases((const uint32_t[]){1, 2, 0}, 20, 3, *(const uint64_t *)seed);
    return NULL;
}

static void try_several_callers(void) {
    pthread_t callers[3];
    uint64_t seeds[3] = {11, 12, 13};
    for (size_t i = 0; i < 3; i++) {
        ENSURE(pthread_create(&callers[i], NULL, call_from_own_thread, &seeds[i]) == 0);
    }
    for (size_t i = 0; i < 3; i++) {
        ENSURE(pthread_join(callers[i], NULL) == 0);
    }
}

static void try_inside_parallel_region(void) {
#ifdef _OPENMP
#pragma omp parallel for num_threads(3)
#endif
    for (uint64_t seed = 21; seed < 24; seed++) {
        try_random_cases(thread_counts, 20, 3, seed);
    }
}

int main(int argc, char **argv) {
    try_random_cases(thread_counts, 24, argc > 1 ? strtol(argv[1], NULL, 10) : 8, 1);
    try_random_cases((const uint32_t[]){13, 0}, 12, 5, 2); /* more threads than rows */
    trial run = trial_start("bfs", (const uint32_t[]){2, 7, 0});
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        trial_patterns(&run, (fb_problem)problem, 45, 131);
    }
    trial_end(&run);
    try_small_regions_across_seams();
    try_several_callers();
    try_inside_parallel_region();
    return 0;
}
