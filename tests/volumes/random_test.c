/* Every variant that takes volumes labels random ones as naive does. An argument sets their number.
 */
#include "tests/volumes/trial.h"

#include <stdlib.h>

static void check_variant(trial *run, const fb_input *input, const fb_variant *variant,
                          const fb_answer *expected, random_stream *random) {
    const fb_shape shape = fb_grid_shape(&input->grid);
    for (fb_options options = {.variant = variant}; next_options(run, &options, random);) {
        fb_answer answer = random_answer(shape, sizeof *answer.labels, random);
        fb_difference difference = {"it solves"};
        ensure_right(fb_solve(input, &answer, &options, run->workspace, NULL) == FB_OK &&
                         !fb_describe_difference(input, expected, &answer, &difference),
                     difference.text, input, &options);
        release_answer(&answer, shape, sizeof *answer.labels);
        run->solves++;
    }
}

int main(int argc, char **argv) {
    trial run = trial_start("naive", volume_thread_counts);
    random_stream random = {24};
    for (long left = argc > 1 ? strtol(argv[1], NULL, 10) : 1000; left > 0; left--) {
        fb_input input = random_input(&run, random_shape(&random, false), &random);
        fb_answer expected = naive_labels(&input);
        uint32_t needed = FB_VOLUMES | (input.grid.cell_bytes > 1 ? FB_WIDE_VALUES : 0);
        for (size_t i = 0; i < fb_variant_count(); i++) {
            const fb_variant *variant = fb_variant_at(i);
            if ((variant->traits & needed) == needed && variant != fb_variant_find("naive")) {
                check_variant(&run, &input, variant, &expected, &random);
            }
        }
        fb_answer_free(&expected);
    }
    trial_end(&run);
    return 0;
}
