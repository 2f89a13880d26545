/* Making a case, its reference answer and its scratch files. */
#include "bench/timing/stage.h"

#include "bench/support/diagnostics.h"
#include "bench/support/files.h"
#include "generators/patterns.h"
#include "generators/random.h"

#include <endian.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static uint64_t hash_pair(uint64_t hash, uint32_t first, uint32_t second) {
    return random_mix(hash ^ ((uint64_t)first << 32 | second));
}

/* Results folders record it, so it never changes. */
uint64_t hash_input(const fb_input *input) {
    const fb_grid *grid = &input->grid;
    uint64_t hash = hash_pair(0, grid->rows, grid->cols);
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t col = 0; col < grid->cols; col += 8) {
            uint64_t word = 0;
            memcpy(&word, grid->cells + row * grid->stride + col,
                   grid->cols - col < 8 ? grid->cols - col : 8);
            hash = random_mix(hash ^ le64toh(word));
        }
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
    return status == FB_OK ? fb_solve(input, answer, &options, NULL, error) : status;
}

/* Goes down the table from the baseline until one answer repeats an earlier one. */
static fb_status find_reference(solved_case *right, bool confirm, fb_error *error) {
    size_t first = 0, count = 0;
    while (strcmp(fb_variant_at(first)->name, BASELINE_VARIANT) != 0) {
        first++;
    }
    fb_answer *answers = allocate_zeroed(fb_variant_count(), sizeof *answers);
    fb_status status = FB_OK;
    bool settled = false;
    for (; !settled && status == FB_OK && fb_variant_at(first + count); count++) {
        status = solve_with(fb_variant_at(first + count), &right->input, &answers[count], error);
        settled = !confirm;
        for (size_t i = 0; i < count && status == FB_OK; i++) {
            settled =
                settled || fb_answers_equal(&right->input, &answers[i], &answers[count], NULL);
        }
    }
    if (status == FB_OK && !settled) {
        die(EXIT_FINDING, "no two variants agree on an answer; `floodbench stress` will show why");
    }
    right->answer = answers[count - 1];
    for (size_t i = 0; i + 1 < count; i++) {
        fb_answer_free(&answers[i]);
    }
    free(answers);
    return status;
}

fb_status stage_open(const planned_case *planned, bool confirm, stage *current, fb_error *error) {
    const result_case *facts = &planned->facts;
    *current = (stage){.facts = *facts};
    fb_status status = FB_OK;
    if (planned->file) {
        current->instance = *planned->file;
    } else {
        status = pattern_generate(facts->problem, facts->input, facts->rows, facts->cols,
                                  facts->seed, &current->instance, error);
    }
    if (status == FB_OK) {
        current->instance.input.connectivity = facts->connectivity;
        current->right.input = current->instance.input;
        current->facts.hash = hash_input(&current->right.input);
        status = find_reference(&current->right, confirm, error);
    }
    if (status != FB_OK) {
        stage_close(current);
    }
    return status;
}

static FILE *open_scratch(const char *name, char **path) {
    *path = format_text("%s/%s", scratch_folder(), name);
    FILE *stream = fopen(*path, "we");
    if (!stream) {
        die(EXIT_MACHINE, "cannot write %s: %s", *path, strerror(errno));
    }
    return stream;
}

static void close_scratch(FILE *stream, const char *path, bool written) {
    if (!written || ferror(stream) || fclose(stream) != 0) {
        die(EXIT_MACHINE, "cannot write %s: %s", path, strerror(errno));
    }
}

void stage_for_kernels(stage *current) {
    if (!current->case_path) {
        FILE *stream = open_scratch("case", &current->case_path);
        write_case_file(stream, &current->right);
        close_scratch(stream, current->case_path, true);
    }
}

void stage_for_programs(stage *current) {
    if (current->text_path) {
        return;
    }
    FILE *stream = open_scratch("input", &current->text_path);
    close_scratch(stream, current->text_path,
                  fb_write_case(stream, &current->instance, NULL) == FB_OK);
    stream = open_memstream(&current->expected, &current->expected_size);
    if (!stream ||
        fb_write_answer(stream, &current->right.input, &current->right.answer, NULL) != FB_OK ||
        fclose(stream) != 0) {
        die(EXIT_MACHINE, "out of memory");
    }
}

/* A file that is removed this soon never reaches the disk, so no write-back disturbs a sample. */
static void remove_scratch(char *path) {
    if (path) {
        unlink(path);
    }
    free(path);
}

void stage_close(stage *current) {
    if (!current->facts.from_file) {
        fb_case_free(&current->instance);
    }
    fb_answer_free(&current->right.answer);
    remove_scratch(current->case_path);
    remove_scratch(current->text_path);
    free(current->expected);
    *current = (stage){0};
}
