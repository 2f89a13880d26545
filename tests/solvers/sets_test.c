/* The instruction set that the argument names gives bfs's answers, and is handed to a plug-in. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <string.h>

enum { SKIPPED = 77 };

static fb_isa handed;

static fb_status note_set(const fb_input *input, fb_answer *answer, fb_context *context) {
    handed = context->isa;
    return fb_variant_method(fb_variant_default(), input->problem)->solve(input, answer, context);
}

static void solve_with(const fb_variant *variant, fb_isa isa, fb_problem problem) {
    fb_case instance;
    fb_answer expected, answer;
    ENSURE(pattern_generate(problem, "noise", fb_flat_shape(90, 200), 1, &instance, NULL) == FB_OK);
    const fb_input *input = &instance.input;
    ENSURE(fb_answer_create(input, &expected, NULL) == FB_OK);
    ENSURE(fb_answer_create(input, &answer, NULL) == FB_OK);
    fb_options by_bfs = {.variant = fb_variant_find("bfs")}, options = {variant, 1, isa, 0};
    ENSURE(fb_solve(input, &expected, &by_bfs, NULL, NULL) == FB_OK);
    ENSURE(fb_solve(input, &answer, &options, NULL, NULL) == FB_OK);
    ENSURE(fb_answers_equal(input, &expected, &answer, NULL));
    fb_answer_free(&expected);
    fb_answer_free(&answer);
    fb_case_free(&instance);
}

int main(int argc, char **argv) {
    ENSURE(argc == 2);
    fb_isa isa = FB_ISA_PORTABLE;
    while (strcmp(fb_isa_name(isa), argv[1]) != 0) {
        ENSURE(++isa < FB_ISA_COUNT);
    }
    if (!fb_isa_available(isa)) {
        printf("SKIP: this CPU has no %s\n", argv[1]);
        return SKIPPED;
    }
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        solve_with(NULL, isa, (fb_problem)problem);
    }
    fb_variant plugin = *fb_variant_default();
    plugin.label.solve = note_set;
    solve_with(&plugin, isa, FB_LABEL);
    ENSURE(handed == isa);
    return 0;
}
