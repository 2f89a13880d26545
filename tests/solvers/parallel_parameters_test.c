/* Parameters reach the solver, and its counters and threads reach the observer. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <string.h>

typedef struct seen {
    const char *counter;
    uint64_t total;
    uint32_t threads;
} seen;

static void count(void *user, const char *counter, uint64_t amount) {
    seen *so_far = user;
    so_far->total += strcmp(counter, so_far->counter) == 0 ? amount : 0;
}

static void use_threads(void *user, uint32_t threads) {
    seen *so_far = user;
    so_far->threads = threads > so_far->threads ? threads : so_far->threads;
}

/* Labels an open grid of 20x30. `key` may be NULL. */
static seen observe(const char *name, const char *key, const char *value, uint32_t threads,
                    const char *counter) {
    fb_variant variant = *fb_variant_find(name);
    ENSURE(!key || fb_variant_configure(&variant, key, value, NULL) == FB_OK);
    fb_case instance;
    fb_answer answer;
    ENSURE(pattern_generate(FB_LABEL, "open", fb_flat_shape(20, 30), 1, &instance, NULL) == FB_OK);
    ENSURE(fb_answer_create(&instance.input, &answer, NULL) == FB_OK);
    seen result = {counter, 0, 1};
    fb_workspace *workspace = fb_workspace_create(NULL);
    fb_workspace_observe(
        workspace,
        &(fb_phase_observer){.user = &result, .count = count, .use_threads = use_threads});
    const fb_options options = {&variant, threads, FB_ISA_BEST, FB_FORCE_THREADS};
    ENSURE(fb_solve(&instance.input, &answer, &options, workspace, NULL) == FB_OK &&
           answer.regions == 1);
    fb_workspace_destroy(workspace);
    fb_answer_free(&answer);
    fb_case_free(&instance);
    return result;
}

static void try_counters(void) {
    enum { DIAGONALS = 20 + 30 - 1 };
    ENSURE(observe("levelbfs", NULL, NULL, 1, "levels").total == DIAGONALS);
    ENSURE(observe("levelbfs", "alpha", "0", 1, "bottom-up levels").total == 0);
    /* The source's own level is always narrow. */
    ENSURE(observe("levelbfs", "alpha", "1000", 1, "bottom-up levels").total == DIAGONALS - 1);
    const seen shared = observe("levelbfs", "wide", "1", 3, "shared levels");
    ENSURE(shared.total == (shared.threads > 1 ? DIAGONALS - 1 : 0));
#ifdef _OPENMP
    ENSURE(shared.threads == 3);
#endif
    ENSURE(observe("hooking", NULL, NULL, 1, "skipped cells").total == 20 * 30);
    ENSURE(observe("hooking", "rounds", "0", 1, "skipped cells").total == 1);
    ENSURE(observe("lockfree", "strip", "1", 1, "retries").total == 0);
}

static void try_refusals(void) {
    static const char *const wrong[] = {
        "", "-1", "+1", " 1", "1 ", "1.0", "0x1", "5", "4294967297", "99999999999999999999999"};
    fb_variant variant = *fb_variant_find("hooking");
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        fb_error error;
        ENSURE(fb_variant_configure(&variant, "rounds", wrong[i], &error) == FB_ERROR_ARGUMENT);
        ENSURE(strstr(error.message, "from 0 to 4"));
    }
    ENSURE(fb_variant_configure(&variant, "round", "1", NULL) == FB_ERROR_ARGUMENT);
    ENSURE(fb_variant_configure(&variant, NULL, "1", NULL) == FB_ERROR_ARGUMENT);
    ENSURE(variant.settings.given == 0);
}

/* A variant that hands its context to another's solver does not pass on its settings. */
static void try_borrowed_context(void) {
    fb_variant variant = *fb_variant_find("lockfree");
    ENSURE(fb_variant_configure(&variant, "find", "split", NULL) == FB_OK);
    const fb_context context = {.variant = &variant};
    const fb_parameter *others = fb_variant_find("hooking")->parameters;
    ENSURE(fb_parameter_value(&context, variant.parameters, 0) == 2);
    ENSURE(fb_parameter_value(&context, others, 0) == others[0].preset);
}

int main(void) {
    try_counters();
    try_refusals();
    try_borrowed_context();
    return 0;
}
