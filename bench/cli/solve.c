/* Reading an input, solving it and printing the answer. */
#include "bench/cli/solve.h"

#include "bench/support/diagnostics.h"
#include "bench/support/files.h"

static void save_labels(const solve_request *request, const fb_input *input,
                        const fb_answer *answer) {
    atomic_file file = atomic_open(request->labels_path);
    fb_error error;
    if (fb_write_labels(file.stream, request->labels_format, input, answer, &error) != FB_OK) {
        die_with(request->labels_path, &error);
    }
    atomic_commit(&file);
}

int run_solve(const solve_request *request) {
    fb_case instance = load_case(request->problem, request->path, &request->input);
    fb_answer answer;
    fb_error error;
    if (fb_answer_create(&instance.input, &answer, &error) != FB_OK ||
        fb_solve(&instance.input, &answer, &request->options, NULL, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    if (request->labels_path) {
        save_labels(request, &instance.input, &answer);
    }
    if (fb_write_answer(stdout, &instance.input, &answer, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    fb_answer_free(&answer);
    fb_case_free(&instance);
    return finish_output(EXIT_FINE);
}
