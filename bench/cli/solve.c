/* Reading an input, solving it and printing the answer. */
#include "bench/cli/solve.h"

#include "bench/support/diagnostics.h"

int run_solve(const solve_request *request) {
    fb_case instance = load_case(request->problem, request->path, &request->input);
    fb_answer answer;
    fb_error error;
    if (fb_answer_create(&instance.input, &answer, &error) != FB_OK ||
        fb_solve(&instance.input, &answer, &request->options, NULL, &error) != FB_OK ||
        fb_write_answer(stdout, &instance.input, &answer, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    fb_answer_free(&answer);
    fb_case_free(&instance);
    return finish_output(EXIT_FINE);
}
