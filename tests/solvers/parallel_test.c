/* Every variant against naive on small random cases, with 2, 3, 7 or 16 real threads and random
 * parameters. FLOODBENCH_CASES sets the number of cases, and FLOODBENCH_SEED picks other ones. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <floodbench/problem.h>

#include <stdlib.h>
#include <string.h>

static unsigned long setting(const char *variable, unsigned long preset) {
    const char *text = getenv(variable);
    return text ? strtoul(text, NULL, 10) : preset;
}

/* Numbers are small, so that thresholds fall within a small grid. */
static fb_variant with_random_parameters(const fb_variant *original, random_stream *random) {
    fb_variant variant = *original;
    for (const fb_parameter *each = variant.parameters; each && each->name; each++) {
        uint32_t words = 0,
                 number = each->least + random_below(random, 1u << random_below(random, 7));
        while (each->words && each->words[words]) {
            words++;
        }
        char digits[16];
        snprintf(digits, sizeof digits, "%u", number < each->most ? number : each->most);
        const char *value = words ? each->words[random_below(random, words)] : digits;
        if (random_below(random, 4) > 0) {
            ENSURE(fb_variant_configure(&variant, each->name, value, NULL) == FB_OK);
        }
    }
    return variant;
}

static bool takes(const fb_variant *variant, const fb_grid *grid) {
    return (grid->cell_bytes <= 1 || (variant->traits & FB_WIDE_VALUES)) &&
           (grid->layers <= 1 || (variant->traits & FB_VOLUMES));
}

static void try_variants(trial *run, const fb_input *input, uint32_t threads, uint32_t flags,
                         random_stream *random) {
    fb_answer expected, got;
    ENSURE(fb_answer_create(input, &expected, NULL) == FB_OK &&
           fb_answer_create(input, &got, NULL) == FB_OK);
    fb_options options = {.variant = fb_variant_find(run->reference)};
    ENSURE(fb_solve(input, &expected, &options, run->workspace, NULL) == FB_OK);
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    const size_t bytes = fb_answer_cell_bytes(problem) * fb_shape_cells(fb_input_shape(input));
    for (size_t i = 0; i < fb_variant_count(); i++) {
        const fb_variant variant = with_random_parameters(fb_variant_at(i), random);
        if (strcmp(variant.name, "naive") == 0 || !takes(&variant, &input->grid)) {
            continue;
        }
        if (bytes > 0) {
            memset(fb_answer_buffer(problem, &got), 0xA5, bytes);
        }
        options = (fb_options){&variant, threads, FB_ISA_BEST, flags};
        if (fb_solve(input, &got, &options, run->workspace, NULL) != FB_OK ||
            !fb_answers_equal(input, &expected, &got, NULL)) {
            fprintf(stderr, "%s %s, connectivity %u: %s on %u threads\n", problem->info->name,
                    fb_size_text(fb_input_shape(input)).text, input->connectivity, variant.name,
                    threads);
            trial_failed(__FILE__, __LINE__, "the answers agree");
        }
        run->solves++;
    }
    fb_answer_free(&expected);
    fb_answer_free(&got);
}

/* A third of label's cases are wide, and a third have their rows cut into layers. */
static void try_label(trial *run, fb_input input, uint32_t threads, random_stream *random) {
    const bool wide = random_below(random, 3) == 0;
    input = wide ? trial_widen(&input, 2u << random_below(random, 3), random) : input;
    input.connectivity = 4 + 4 * random_below(random, 2);
    if (input.grid.rows > 1 && random_below(random, 3) == 0) {
        input.grid.layers = 2 + random_below(random, input.grid.rows / 2);
        input.grid.rows /= input.grid.layers;
        input.connectivity = (const uint32_t[]){6, 18, 26}[random_below(random, 3)];
    }
    try_variants(run, &input, threads, FB_FORCE_THREADS, random);
    if (wide) {
        free((void *)input.grid.cells);
    }
}

/* Only a team that is not forced lets one thread take over another's work. */
static void try_unforced(trial *run, random_stream *random) {
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        fb_case instance;
        ENSURE(pattern_generate(problem, "noise-dense", fb_flat_shape(700, 600), 1, &instance,
                                NULL) == FB_OK);
        try_variants(run, &instance.input, 2, 0, random);
        fb_case_free(&instance);
    }
}

int main(void) {
    static const uint32_t thread_counts[] = {2, 3, 7, 16};
    const unsigned long cases = setting("FLOODBENCH_CASES", 480);
    trial run = trial_start("bfs", NULL);
    random_stream random = random_start(setting("FLOODBENCH_SEED", 1), 0);
    try_unforced(&run, &random);
    run.reference = "naive";
    for (unsigned long i = 0; i < cases; i++) {
        /* In blocks, since a change in the size of the team starts or ends threads. */
        const uint32_t threads = thread_counts[i * COUNT_OF(thread_counts) / cases];
        const uint32_t rows = threads + random_below(&random, 16);
        const uint32_t cols = 1 + random_below(&random, 4u << random_below(&random, 5));
        fb_case instance =
            trial_random_case((fb_problem)(i % FB_PROBLEM_COUNT), rows, cols, &random);
        if (instance.input.problem == FB_LABEL) {
            try_label(&run, instance.input, threads, &random);
        } else {
            try_variants(&run, &instance.input, threads, FB_FORCE_THREADS, &random);
        }
        fb_case_free(&instance);
    }
    printf("%lu cases, %zu solves\n", cases, run.solves);
    trial_end(&run);
    return 0;
}
