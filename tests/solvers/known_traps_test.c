/* Inputs on which other labellers have broken, and sizes at which 16 bits run out. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <string.h>

/* Checks that the variants agree, and returns the number of regions or the day. */
static uint32_t agreed_count(trial *run, fb_case instance) {
    fb_answer answer;
    trial_agree(run, &instance.input, 0);
    ENSURE(fb_answer_create(&instance.input, &answer, NULL) == FB_OK);
    ENSURE(fb_solve(&instance.input, &answer, NULL, NULL, NULL) == FB_OK);
    uint32_t count = instance.input.problem == FB_SWANS ? answer.day : answer.regions;
    fb_answer_free(&answer);
    fb_case_free(&instance);
    return count;
}

static fb_case generated(fb_problem problem, const char *pattern, uint32_t rows, uint32_t cols) {
    fb_case instance;
    ENSURE(pattern_generate(problem, pattern, fb_flat_shape(rows, cols), 1, &instance, NULL) ==
           FB_OK);
    return instance;
}

static void odd_strip_heights(void) {
    trial run = trial_start("bfs", (const uint32_t[]){2, 3, 4, 5, 6, 8, 11, 0});
    for (uint32_t rows = 9; rows <= 23; rows++) {
        ENSURE(agreed_count(&run, generated(FB_LABEL, "serpentine-vertical", rows, 87)) == 1);
    }
    ENSURE(agreed_count(&run, generated(FB_LABEL, "solid", 31, 87)) == 0);
    ENSURE(agreed_count(&run, generated(FB_LABEL, "open", 31, 87)) == 1);
    trial_end(&run);
}

static void foreground_in_one_row(trial *run) {
    for (uint32_t row = 0; row < 7; row++) {
        fb_case instance = generated(FB_LABEL, "solid", 7, 70);
        memset(instance.cells + 70 * row, 1, 70);
        instance.cells[70 * row + 64] = 0;
        ENSURE(agreed_count(run, instance) == 2);
    }
}

static void more_than_65535_labels(trial *run) {
    ENSURE(agreed_count(run, generated(FB_LABEL, "checkerboard", 400, 400)) == 80000);
    /* Each tooth starts as a label of its own. */
    ENSURE(agreed_count(run, generated(FB_LABEL, "comb", 3, 140001)) == 1);
}

static void melts_longer_than_65535_days(trial *run) {
    ENSURE(agreed_count(run, generated(FB_SWANS, "solid", 1, 1000000)) == 499999);
    ENSURE(agreed_count(run, generated(FB_SWANS, "solid", 131075, 1)) == 65537);
}

/* 37564x73862 overflows 31 bits. It is refused before any cell is read. */
static void past_2_to_the_31_cells(void) {
    uint8_t cell = 1;
    uint32_t label;
    fb_input input = {.problem = FB_LABEL,
                      .grid = fb_grid_over(&cell, fb_flat_shape(37564, 73862))};
    fb_error error;
    ENSURE(fb_solve(&input, &(fb_answer){.labels = &label, .stride = 73862}, NULL, NULL, &error) ==
           FB_ERROR_LIMIT);
    ENSURE(strstr(error.message, "2^30"));
}

int main(void) {
    odd_strip_heights();
    trial run = trial_start("bfs", (const uint32_t[]){1, 3, 0});
    foreground_in_one_row(&run);
    more_than_65535_labels(&run);
    melts_longer_than_65535_days(&run);
    trial_end(&run);
    past_2_to_the_31_cells();
    return 0;
}
