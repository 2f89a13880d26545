/* The case that is being measured: its input, its hash, its right answer and its scratch files. */
#include "bench/measure/sample.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"
#include "generators/random.h"

#include <floodbench/error.h>

#include <errno.h>
#include <unistd.h>

uint64_t hash_by_words(uint64_t hash, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, MIN(size - at, sizeof word));
        hash = random_mix(hash ^ GUINT64_FROM_LE(word));
    }
    return hash;
}

static uint64_t hash_pair(uint64_t hash, uint32_t first, uint32_t second) {
    return random_mix(hash ^ ((uint64_t)first << 32 | second));
}

static uint64_t hash_input(const fb_input *input, fb_shape shape) {
    uint64_t hash = hash_pair(0, shape.rows, shape.cols);
    hash = shape.layers > 1 ? hash_pair(hash, shape.layers, 0) : hash;
    for (uint32_t row = 0; row < fb_shape_rows(shape); row++) {
        hash = hash_by_words(hash, fb_grid_row(&input->grid, row), fb_shape_row_bytes(shape));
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
    g_autofree fb_answer *answers = g_new0(fb_answer, fb_variant_count());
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
    return status;
}

/* FB_ERROR_UNSUPPORTED means that a described problem has no such case. */
static fb_status find_right_answer(prepared_case *current, bool confirm, fb_error *error) {
    current->instance.input.connectivity = current->facts.connectivity;
    current->right.input = current->instance.input;
    current->facts.shape = fb_input_shape(&current->right.input);
    current->facts.hash = hash_input(&current->right.input, current->facts.shape);
    if (problem_of(current->facts.problem)->has_variants) {
        return solve_for_reference(&current->right, confirm, error);
    }
    current->facts.shape.cell_bytes = 1; /* how its cells are held is nothing to its programs */
    if (case_is_legal(&current->instance)) {
        current->expected = right_output(&current->instance, &current->expected_size);
    }
    return current->expected ? FB_OK
                             : FB_FAIL(error, FB_ERROR_UNSUPPORTED,
                                       "the problem's validator or format program refuses it");
}

uint64_t hash_of_file(const plan *cases, size_t index) {
    fb_case instance;
    fb_error error;
    if (read_input(&cases->inputs, cases->cases[index].file, &instance, &error) != FB_OK) {
        return 0;
    }
    uint64_t hash = hash_input(&instance.input, fb_input_shape(&instance.input));
    fb_case_free(&instance);
    return hash;
}

bool prepare_case(const plan *cases, size_t index, bool confirm, prepared_case *current,
                  results *all, int *exit_status) {
    const user_input *file = cases->cases[index].file;
    const result_case *facts = &cases->cases[index].facts;
    *current = (prepared_case){.facts = *facts};
    fb_error error;
    fb_status status = file ? read_input(&cases->inputs, file, &current->instance, &error)
                            : pattern_generate(facts->problem, facts->input, facts->shape,
                                               facts->seed, &current->instance, &error);
    status = status == FB_OK ? find_right_answer(current, confirm, &error) : status;
    if (status == FB_OK) {
        return true;
    }
    prepared_case_free(current);
    if (!interrupted()) {
        g_autofree char *title = case_title(facts);
        warning("leaving out %s: %s", title, error.message);
        if (all) {
            results_add_skipped(all, title, error.message);
        }
        if (status != FB_ERROR_UNSUPPORTED || file) {
            *exit_status = MAX(*exit_status, status == FB_ERROR_MEMORY ? EXIT_MACHINE : EXIT_USAGE);
        }
    }
    return false;
}

static void write_image(FILE *stream, prepared_case *current) {
    write_case_image(stream, &current->right);
}

static void write_text(FILE *stream, prepared_case *current) {
    write_case(stream, current->paths[SCRATCH_TEXT], &current->instance);
    if (current->expected) {
        return;
    }
    FILE *answer = open_memstream(&current->expected, &current->expected_size);
    if (!answer ||
        fb_write_answer(answer, &current->right.input, &current->right.answer, NULL) != FB_OK ||
        fclose(answer) != 0) {
        die(EXIT_MACHINE, "out of memory");
    }
}

static const struct {
    const char *name;
    void (*write)(FILE *stream, prepared_case *current);
} scratch_files[SCRATCH_FILE_COUNT] = {[SCRATCH_IMAGE] = {"case", write_image},
                                       [SCRATCH_LOOK_ALIKES] = {"look-alikes", write_look_alikes},
                                       [SCRATCH_SPOT_CHECKS] = {"spot-checks", write_spot_checks},
                                       [SCRATCH_TEXT] = {"input", write_text}};

char *scratch_path(prepared_case *current, scratch_file file) {
    char **path = &current->paths[file];
    if (!*path) {
        *path = g_build_filename(scratch_folder(), scratch_files[file].name, NULL);
        FILE *stream = fopen(*path, "we");
        if (stream) {
            scratch_files[file].write(stream, current);
        }
        if (!stream || ferror(stream) || fclose(stream) != 0) {
            die(EXIT_MACHINE, "cannot write %s: %s", *path, strerror(errno));
        }
    }
    return *path;
}

/* A file that is removed this soon never reaches the disk, so no write-back disturbs a sample. */
void prepared_case_free(prepared_case *current) {
    for (size_t file = 0; file < SCRATCH_FILE_COUNT; file++) {
        if (current->paths[file]) {
            unlink(current->paths[file]);
        }
        g_free(current->paths[file]);
    }
    fb_case_free(&current->instance);
    fb_answer_free(&current->right.answer);
    free(current->expected);
    *current = (prepared_case){0};
}
