/* Generating and solving, for tests in which neither may fail. */
#ifndef FLOODBENCH_TESTS_PATTERNS_CASES_H
#define FLOODBENCH_TESTS_PATTERNS_CASES_H

#include "generators/patterns.h"
#include "tests/support/testing.h"

#define LENGTH(array) (sizeof(array) / sizeof(array)[0])

static inline fb_case generate_seeded(fb_problem problem, const char *spec, uint32_t rows,
                                      uint32_t cols, uint64_t seed) {
    fb_case instance;
    fb_error error;
    if (pattern_generate(problem, spec, fb_flat_shape(rows, cols), seed, &instance, &error) !=
        FB_OK) {
        fail_msg("%s at %ux%u: %s", spec, rows, cols, error.message);
        abort();
    }
    return instance;
}

static inline fb_case generate(fb_problem problem, const char *spec, uint32_t rows, uint32_t cols) {
    return generate_seeded(problem, spec, rows, cols, PATTERN_DEFAULT_SEED);
}

static inline fb_answer solve_by_bfs(const fb_input *input) {
    fb_answer answer;
    require(fb_answer_create(input, &answer, NULL) == FB_OK);
    fb_options options = {.variant = fb_variant_find("bfs")};
    require(fb_solve(input, &answer, &options, NULL, NULL) == FB_OK);
    return answer;
}

static inline size_t count_bytes(const void *bytes, size_t size, int wanted) {
    size_t count = 0;
    for (size_t i = 0; i < size; i++) {
        count += ((const uint8_t *)bytes)[i] == wanted;
    }
    return count;
}

static inline size_t area_of(const fb_case *instance) {
    return (size_t)instance->input.grid.rows * instance->input.grid.cols;
}

/* The case as gen writes it. Free the result. */
static inline char *case_text(const fb_case *instance, size_t *size) {
    char *text = NULL;
    FILE *stream = open_memstream(&text, size);
    require(stream && fb_write_case(stream, instance, NULL) == FB_OK);
    require(fclose(stream) == 0);
    return text;
}

static inline void for_each_pattern(void (*check)(fb_problem problem, const pattern_info *info)) {
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        for (size_t i = 0; i < pattern_count((fb_problem)problem); i++) {
            pattern_info info = pattern_at((fb_problem)problem, i);
            check((fb_problem)problem, &info);
        }
    }
}

#endif
