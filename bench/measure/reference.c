#include "bench/measure/reference.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"
#include "bench/subjects/problems/problem.h"
#include "generators/random.h"

#include <endian.h>
#include <stdlib.h>
#include <string.h>

uint64_t hash_by_words(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < sizeof word ? size - at : sizeof word);
        hash = random_mix(hash ^ le64toh(word));
    }
    return hash;
}

static uint64_t hash_pair(uint64_t hash, uint32_t first, uint32_t second) {
    return random_mix(hash ^ ((uint64_t)first << 32 | second));
}

uint64_t hash_input(const fb_input *input) {
    const fb_grid *grid = &input->grid;
    uint64_t hash = hash_pair(0, grid->rows, grid->cols);
    size_t row_bytes = fb_shape_row_bytes(fb_input_shape(input));
    for (uint32_t row = 0; row < grid->rows; row++) {
        hash = hash_by_words(hash, grid->cells + row * grid->stride, row_bytes);
    }
    for (size_t i = 0; i < input->ward_count; i++) {
        hash = hash_pair(hash, input->wards[i].row, input->wards[i].col);
    }
    return hash_pair(hash, input->last.row, input->last.col);
}

/* On one thread, so that no idle OpenMP thread of ours spins beside the next sample. */
static fb_status solve_with(const fb_variant *variant, const fb_input *input, fb_answer *answer,
                            fb_error *error) {
    fb_options options = {.variant = variant, .threads = 1};
    fb_status status = fb_answer_create(input, answer, error);
    status = status == FB_OK ? fb_solve(input, answer, &options, NULL, error) : status;
    if (status != FB_OK) {
        fb_answer_free(answer);
    }
    return status;
}

/* Goes down the table of variants until one answer repeats an earlier one. */
fb_status solve_for_reference(case_image *image, bool confirm, fb_error *error) {
    size_t next = 0, count = 0;
    while (strcmp(fb_variant_at(next)->name, REFERENCE_VARIANT) != 0) {
        next++;
    }
    fb_answer *answers = allocate_zeroed(fb_variant_count(), sizeof *answers);
    fb_status status = FB_OK;
    for (; !image->solved && status == FB_OK && fb_variant_at(next); next++) {
        status = solve_with(fb_variant_at(next), &image->input, &answers[count], error);
        if (status == FB_OK) {
            image->solved = !confirm;
            for (size_t i = 0; i < count; i++) {
                image->solved |=
                    fb_answers_equal(&image->input, &answers[i], &answers[count], NULL);
            }
            count++;
        } else if (status == FB_ERROR_UNSUPPORTED && count > 0) {
            status = FB_OK; /* not every variant takes wide cells */
        }
    }
    if (status == FB_OK && !image->solved) {
        die(EXIT_FINDING, "no two variants agree on an answer; `floodbench stress` will show why");
    }
    if (image->solved) {
        image->answer = answers[--count];
    }
    while (count > 0) {
        fb_answer_free(&answers[--count]);
    }
    free(answers);
    return status;
}
