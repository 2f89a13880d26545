#include "bench/measure/prepared_case.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/measure/other_grids.h"
#include "bench/measure/reference.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"

#include <floodbench/error.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static fb_status find_right_answer(prepared_case *current, bool confirm, fb_error *error) {
    if (problem_of(current->facts.problem)->has_variants) {
        return solve_for_reference(&current->right, confirm, error);
    }
    if (case_is_legal(&current->instance)) {
        current->expected = right_output(&current->instance, &current->expected_size);
    }
    return current->expected
               ? FB_OK
               : FB_FAIL(error, FB_ERROR_UNSUPPORTED, "the problem's validator refuses it");
}

fb_status prepare_case(const planned_case *planned, bool confirm, prepared_case *current,
                       fb_error *error) {
    const result_case *facts = &planned->facts;
    *current = (prepared_case){.facts = *facts};
    fb_status status = planned->file
                           ? read_user_file(planned->file, &current->instance, error)
                           : pattern_generate(facts->problem, facts->input, facts->rows,
                                              facts->cols, facts->seed, &current->instance, error);
    if (status == FB_OK) {
        current->instance.input.connectivity = facts->connectivity;
        current->right.input = current->instance.input;
        current->facts.shape = fb_input_shape(&current->right.input);
        current->facts.reading = planned->file ? current->instance.record.summary : NULL;
        current->facts.hash = hash_input(&current->right.input);
        status = find_right_answer(current, confirm, error);
    }
    if (status != FB_OK) {
        prepared_case_free(current);
    }
    return status;
}

static void write_image(FILE *stream, prepared_case *current) {
    write_case_image(stream, &current->right);
}

static void write_warm_ups(FILE *stream, prepared_case *current) {
    write_look_alikes(stream, &current->facts, &current->right.input);
}

static void write_checks(FILE *stream, prepared_case *current) {
    write_spot_checks(stream, &current->facts);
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
                                       [SCRATCH_LOOK_ALIKES] = {"look-alikes", write_warm_ups},
                                       [SCRATCH_SPOT_CHECKS] = {"spot-checks", write_checks},
                                       [SCRATCH_TEXT] = {"input", write_text}};

char *scratch_path(prepared_case *current, scratch_file file) {
    char **path = &current->paths[file];
    if (!*path) {
        *path = format_text("%s/%s", scratch_folder(), scratch_files[file].name);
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
        free(current->paths[file]);
    }
    fb_case_free(&current->instance);
    fb_answer_free(&current->right.answer);
    free(current->expected);
    *current = (prepared_case){0};
}
