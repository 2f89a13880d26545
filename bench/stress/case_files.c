/* Reference answers and saved cases. */
#include "bench/stress/case_files.h"

#include "bench/support/diagnostics.h"
#include "bench/support/files.h"
#include "bench/support/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_NAIVE_VISITS = 2000000 };

const fb_variant *reference_variant(const fb_input *input) {
    uint64_t cells = (uint64_t)input->grid.rows * input->grid.cols;
    uint64_t passes = input->problem == FB_WARD    ? input->ward_count + 1
                      : input->problem == FB_SWANS ? input->grid.rows + input->grid.cols
                                                   : cells;
    return fb_variant_find(cells * passes <= MOST_NAIVE_VISITS ? "naive" : "bfs");
}

fb_answer reference_answer(const fb_input *input) {
    const fb_options options = {.variant = reference_variant(input), .threads = 1};
    fb_answer answer;
    fb_error error;
    if (fb_answer_create(input, &answer, &error) != FB_OK ||
        fb_solve(input, &answer, &options, NULL, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    return answer;
}

void require_writable_folder(const char *folder) {
    make_folders(folder);
    if (access(folder, W_OK | X_OK) != 0) {
        die(EXIT_MACHINE, "cannot write in %s: %s", folder, strerror(errno));
    }
}

void save_input(const char *path, const fb_case *instance) {
    fb_error error;
    atomic_file file = atomic_open(path);
    if (fb_write_case(file.stream, instance, &error) != FB_OK) {
        die_with(path, &error);
    }
    atomic_commit(&file);
}

void save_case(const char *stem, const fb_case *instance) {
    char *input_path = format_text("%s.in", stem), *answer_path = format_text("%s.ans", stem);
    fb_answer answer = reference_answer(&instance->input);
    fb_error error;
    atomic_file input = atomic_open(input_path), output = atomic_open(answer_path);
    if (fb_write_case(input.stream, instance, &error) != FB_OK) {
        die_with(input_path, &error);
    }
    if (fb_write_answer(output.stream, &instance->input, &answer, &error) != FB_OK) {
        die_with(answer_path, &error);
    }
    if (output.temporary) {
        unlink(output.path); /* both new files are written by now */
    }
    atomic_commit(&input);
    atomic_commit(&output);
    fb_answer_free(&answer);
    free(input_path);
    free(answer_path);
}
