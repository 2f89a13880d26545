/* floodbench check: holds inputs to the exact format, and the answers beside them to ours. */
#include "bench/base/diagnostics.h"
#include "bench/base/input_file.h"
#include "bench/base/options.h"
#include "bench/cli/commands.h"
#include "bench/judge/suite/saved_cases.h"

#include <stdlib.h>

static const command_syntax syntax = {
    .operands = "PROBLEM [FILE|DIR]...",
    .about = "Accepts only the judge's exact format and limits. For any other input, it names the "
             "first thing that the judge would reject, and exits with status 1. So it does if the "
             "`.ans` or `.out` file beside a `.in` file disagrees with our answer. `DIR` stands "
             "for the `.in` files under it. See `docs/test-sets.md`."};

/* An answer file does not say which connectivity it is for, so either will do. */
static bool answer_agrees(fb_problem problem, const char *path) {
    if (!has_answer_file(path)) {
        return true;
    }
    fb_case instance = read_case(problem, path);
    char *words = answer_file_disagreement(path, &instance);
    bool agrees = !words;
    if (!agrees && problem_of(problem)->descriptor->has_connectivity) {
        instance.input.connectivity = 8;
        char *also = answer_file_disagreement(path, &instance);
        agrees = !also;
        free(also);
    }
    if (!agrees) {
        warning("%s", words);
    }
    free(words);
    fb_case_free(&instance);
    return agrees;
}

/* Returns the exit status that the file deserves. */
static int check_file(fb_problem problem, const char *path) {
    input_file file;
    fb_error error;
    if (input_file_try_open(path, &file, &error) != FB_OK) {
        print_failure(file.name, &error);
        return error.status == FB_ERROR_IO || error.status == FB_ERROR_MEMORY ? EXIT_MACHINE
                                                                              : EXIT_USAGE;
    }
    fb_status status = check_case_text(problem, file.bytes, file.size, &error);
    if (status == FB_ERROR_MEMORY) {
        die_with(file.name, &error);
    }
    bool fine = status == FB_OK && answer_agrees(problem, path);
    if (fine) {
        printf("%s: ok\n", file.name);
    } else if (status != FB_OK) {
        print_failure(file.name, &error);
    }
    input_file_close(&file);
    return fine ? EXIT_FINE : EXIT_FINDING;
}

int check_command(int argc, char **argv) {
    read_option(argc, argv, &syntax);
    fb_problem problem = parse_any_problem(optind < argc ? argv[optind++] : NULL);
    if (optind == argc) {
        return check_file(problem, "-");
    }
    int worst = EXIT_FINE;
    size_t checked = 0, faulty = 0;
    for (; optind < argc; optind++) {
        text_list files = list_case_files(argv[optind]);
        for (size_t i = 0; i < files.count; i++, checked++) {
            int status = check_file(problem, files.items[i]);
            faulty += status != EXIT_FINE;
            worst = status > worst ? status : worst;
        }
        text_list_free(&files);
    }
    if (checked > 1) {
        printf("%zu of %zu cases are ok\n", checked - faulty, checked);
    }
    return worst;
}
