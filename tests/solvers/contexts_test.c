/* A built-in solver works with any context: a caller's own, and whatever a plug-in hands on. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <floodbench/problem.h>

#include <stdlib.h>
#include <string.h>

/* The context comes first, so that a solver that wrote past it would spoil `canary`. */
typedef struct own_context {
    fb_context context;
    uint8_t canary[256];
    void *blocks[256];
    size_t count;
} own_context;

static void *lend(fb_context *context, size_t bytes) {
    own_context *own = (own_context *)context;
    ENSURE(own->count < COUNT_OF(own->blocks));
    ENSURE(posix_memalign(&own->blocks[own->count], 64, bytes + 1) == 0);
    return memset(own->blocks[own->count++], 0xA5, bytes);
}

static const fb_variant *built_in;
static const fb_input *real_input;

static fb_status with_own_context(const fb_input *input, fb_answer *answer, fb_context *unused) {
    (void)unused;
    own_context own = {.context = {.threads = 2, .isa = FB_ISA_PORTABLE, .scratch = lend}};
    fb_status status =
        fb_variant_method(built_in, input->problem)->solve(real_input, answer, &own.context);
    for (size_t i = 0; i < sizeof own.canary; i++) {
        ENSURE(own.canary[i] == 0);
    }
    while (own.count) {
        free(own.blocks[--own.count]);
    }
    return status;
}

static fb_status with_same_context(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_variant_method(built_in, input->problem)->solve(real_input, answer, context);
}

static fb_status with_copied_context(const fb_input *input, fb_answer *answer,
                                     fb_context *context) {
    fb_context copy = *context;
    copy.threads = 1;
    return with_same_context(input, answer, &copy);
}

static fb_status after_nested_solve(const fb_input *input, fb_answer *answer, fb_context *context) {
    ENSURE(fb_solve(input, answer, NULL, NULL, NULL) == FB_OK);
    return with_same_context(input, answer, context);
}

static void expect_right(const fb_answer *expected, fb_answer *answer, fb_status status) {
    ENSURE(status == FB_OK && fb_answers_equal(real_input, expected, answer, NULL));
    const fb_problem_descriptor *problem = fb_descriptor(real_input->problem);
    if (fb_answer_buffer(problem, answer)) {
        memset(fb_answer_buffer(problem, answer), 0xA5,
               answer->stride * real_input->grid.rows * fb_answer_cell_bytes(problem));
    }
    answer->day = answer->regions = 77; /* a direct caller need not clear these */
}

static void try_problem(fb_problem problem) {
    fb_case instance;
    fb_answer expected, answer;
    ENSURE(pattern_generate(problem, "noise", fb_flat_shape(70, 90), 1, &instance, NULL) == FB_OK);
    real_input = &instance.input;
    ENSURE(fb_answer_create(real_input, &expected, NULL) == FB_OK);
    ENSURE(fb_answer_create(real_input, &answer, NULL) == FB_OK);
    ENSURE(fb_solve(real_input, &expected, NULL, NULL, NULL) == FB_OK);
    /* What fb_solve sees has other wards than what the plug-in hands on. */
    fb_input decoy = instance.input;
    decoy.wards = &(fb_cell){0, 0};
    decoy.ward_count = 1;
    const fb_solver wrappers[] = {with_own_context, with_same_context, with_copied_context,
                                  after_nested_solve};
    for (size_t i = 0; (built_in = fb_variant_at(i)); i++) {
        expect_right(&expected, &answer, with_own_context(real_input, &answer, NULL));
        for (size_t j = 0; j < COUNT_OF(wrappers); j++) {
            const fb_named_method methods[] = {{FB_ANY_PROBLEM, {wrappers[j], ""}}, {0}};
            fb_variant plugin = {.interface_version = FB_INTERFACE_VERSION,
                                 .traits = FB_USES_THREADS,
                                 .name = "wrapper",
                                 .methods = methods};
            fb_options options = {&plugin, 3, FB_ISA_BEST, FB_FORCE_THREADS};
            expect_right(&expected, &answer, fb_solve(&decoy, &answer, &options, NULL, NULL));
        }
    }
    fb_answer_free(&expected);
    fb_answer_free(&answer);
    fb_case_free(&instance);
}

int main(void) {
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        try_problem((fb_problem)problem);
    }
    return 0;
}
