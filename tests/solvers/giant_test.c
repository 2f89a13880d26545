/* The largest grid, 32768x32768. It needs about 16 GB and some minutes, so it runs only when
 * FLOODBENCH_GIANT is set. Every variant but naive must give auto's answer. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <stdlib.h>
#include <string.h>

enum { SIDE = 32768, SKIPPED = 77 };

static uint64_t fingerprint(const fb_input *input, const fb_answer *answer) {
    uint64_t hash = answer->day + answer->regions;
    for (size_t cell = 0; input->problem != FB_SWANS && cell < FB_MAX_CELLS; cell++) {
        hash = hash * 1000003 + (answer->labels ? answer->labels[cell] : answer->cells[cell]);
    }
    return hash;
}

static void solve_with_all(fb_problem problem, const char *pattern, uint32_t day_or_regions) {
    fb_case instance;
    fb_answer answer;
    ENSURE(pattern_generate(problem, pattern, fb_flat_shape(SIDE, SIDE), 1, &instance, NULL) ==
           FB_OK);
    ENSURE(fb_answer_create(&instance.input, &answer, NULL) == FB_OK);
    ENSURE(fb_solve(&instance.input, &answer, NULL, NULL, NULL) == FB_OK);
    ENSURE(answer.day + answer.regions == day_or_regions);
    uint64_t expected = fingerprint(&instance.input, &answer);
    for (size_t i = 0; i < fb_variant_count(); i++) {
        fb_options options = {.variant = fb_variant_at(i)};
        if (options.variant == fb_variant_default() || !strcmp(options.variant->name, "naive")) {
            continue;
        }
        if (problem != FB_SWANS) {
            memset(answer.labels ? (void *)answer.labels : answer.cells, 0x5A,
                   (size_t)FB_MAX_CELLS * (answer.labels ? sizeof *answer.labels : 1));
        }
        fb_status status = fb_solve(&instance.input, &answer, &options, NULL, NULL);
        printf("%s %s, %s: status %d\n", fb_problem_describe(problem)->name, pattern,
               options.variant->name, (int)status);
        fflush(stdout);
        ENSURE(status == FB_OK && fingerprint(&instance.input, &answer) == expected);
    }
    fb_answer_free(&answer);
    fb_case_free(&instance);
}

int main(void) {
    if (!getenv("FLOODBENCH_GIANT")) {
        puts("SKIP: FLOODBENCH_GIANT is not set");
        return SKIPPED;
    }
    solve_with_all(FB_LABEL, "checkerboard", FB_MAX_CELLS / 2);
    solve_with_all(FB_WALLS, "streaks", 0);
    solve_with_all(FB_WARD, "noise", 0);
    solve_with_all(FB_SWANS, "solid", SIDE - 1);
    return 0;
}
