/* The table of problems, and the methods of those that the library has. */
#include "bench/subjects/problems/problem.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/process/child.h"
#include "bench/subjects/input_file.h"
#include "bench/subjects/problems/description.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_NAIVE_VISITS = 2000000 };
enum { TRIES_BEFORE_WARNING = 50, REFUSALS_BEFORE_GIVING_UP = 200 };

static problem_row rows[FB_PROBLEM_COUNT], described;

void require_success(fb_status status, const char *name, const fb_error *error) {
    if (status != FB_OK) {
        die_with(name, error);
    }
}

const fb_variant *reference_variant(const fb_input *input) {
    uint64_t cells = fb_shape_cells(fb_input_shape(input));
    uint64_t passes = fb_descriptor(input->problem)->naive_passes(input);
    return fb_variant_find(cells * passes <= MOST_NAIVE_VISITS ? "naive" : "bfs");
}

fb_answer reference_answer(const fb_input *input) {
    const fb_options options = {.variant = reference_variant(input), .threads = 1};
    fb_answer answer;
    fb_error error;
    require_success(fb_answer_create(input, &answer, &error), NULL, &error);
    require_success(fb_solve(input, &answer, &options, NULL, &error), NULL, &error);
    return answer;
}

static FILE *open_text(char **text, size_t *size) {
    FILE *stream = open_memstream(text, size);
    if (!stream) {
        die(EXIT_MACHINE, "out of memory");
    }
    return stream;
}

static void close_text(FILE *stream, fb_status status, const fb_error *error) {
    require_success(status, NULL, error);
    if (fclose(stream) != 0) {
        die(EXIT_MACHINE, "out of memory");
    }
}

static char *answer_by_library(const fb_case *instance, size_t *size) {
    char *text = NULL;
    fb_error error;
    fb_answer answer = reference_answer(&instance->input);
    FILE *stream = open_text(&text, size);
    close_text(stream, fb_write_answer(stream, &instance->input, &answer, &error), &error);
    fb_answer_free(&answer);
    return text;
}

static fb_case read_by_library(fb_problem problem, const char *path) {
    return load_case(problem, path, NULL);
}

static const case_methods library_methods = {.read = read_by_library,
                                             .write = fb_write_case,
                                             .check = fb_check,
                                             .answer = answer_by_library};

fb_problem parse_any_problem(const char *text) {
    if (!text || fb_problem_find(text) || (!strpbrk(text, "./") && access(text, F_OK) != 0)) {
        return parse_problem(text);
    }
    described = open_described_problem(text);
    return described.info->problem;
}

const problem_row *described_problem(void) {
    return &described;
}

/* The constants for one problem with wider cells share its row. */
const problem_row *problem_of(fb_problem problem) {
    const fb_problem_descriptor *descriptor = fb_descriptor(problem);
    if (!descriptor) {
        return &described;
    }
    const fb_problem_info *info = descriptor->info;
    rows[info->problem] = (problem_row){
        fb_descriptor(info->problem), info, info->name, info->name, true, &library_methods, NULL};
    return &rows[info->problem];
}

static const case_methods *methods_for(const fb_case *instance) {
    return problem_of(instance->input.problem)->methods;
}

fb_case read_case(fb_problem problem, const char *path) {
    return problem_of(problem)->methods->read(problem, path);
}

void write_case(FILE *stream, const char *name, const fb_case *instance) {
    fb_error error;
    require_success(methods_for(instance)->write(stream, instance, &error), name, &error);
}

char *case_text(const fb_case *instance, size_t *size) {
    char *text = NULL;
    fb_error error;
    FILE *stream = open_text(&text, size);
    close_text(stream, methods_for(instance)->write(stream, instance, &error), &error);
    return text;
}

fb_status check_case_text(fb_problem problem, const void *bytes, size_t size, fb_error *error) {
    return problem_of(problem)->methods->check(problem, bytes, size, error);
}

char *right_output(const fb_case *instance, size_t *size) {
    return methods_for(instance)->answer(instance, size);
}

bool is_blank(const char *output) {
    return output[strspn(output, " \t\r\n")] == '\0';
}

static fb_status validate(const fb_case *instance, fb_error *error) {
    const case_methods *methods = methods_for(instance);
    return methods->validate ? methods->validate(instance, error) : FB_OK;
}

bool case_is_legal(const fb_case *instance) {
    return validate(instance, NULL) == FB_OK;
}

void require_legal(const char *name, const fb_case *instance) {
    fb_error error;
    if (validate(instance, &error) != FB_OK && !interrupted()) {
        die_with(name, &error);
    }
}

bool admit_case(const fb_case *instance) {
    static uint64_t admitted, refused;
    static bool warned;
    fb_error error;
    if (validate(instance, &error) == FB_OK) {
        admitted++;
        return true;
    }
    if (interrupted()) {
        return false;
    }
    if (++refused == REFUSALS_BEFORE_GIVING_UP && admitted == 0) {
        die(EXIT_USAGE, "none of %d cases is legal: %s", REFUSALS_BEFORE_GIVING_UP, error.message);
    }
    if (!warned && refused > admitted && refused + admitted >= TRIES_BEFORE_WARNING) {
        warned = true;
        warning("most cases are left out, %" PRIu64 " of the first %" PRIu64 ": %s", refused,
                refused + admitted, error.message);
    }
    return false;
}

bool draw_probe(const case_plan *plan, uint32_t index, fb_case *result) {
    random_stream random = random_start(random_mix(plan->seed), index);
    fb_error error;
    require_success(
        random_case(plan, fb_flat_shape(2 + index % 7, 2 + index % 11), &random, result, &error),
        NULL, &error);
    bool legal = case_is_legal(result);
    if (!legal) {
        fb_case_free(result);
    }
    return legal;
}
