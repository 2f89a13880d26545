/* The check command. */
#include "bench/cli/commands.h"
#include "bench/support/arguments.h"
#include "bench/support/diagnostics.h"
#include "bench/support/input_file.h"

static const char usage[] =
    "Usage: floodbench check PROBLEM [FILE]\n"
    "Accepts only the judge's exact format and limits. For any other input, it names the first\n"
    "thing that the judge would reject, and exits with status 1.\n";

int check_command(int argc, char **argv) {
    static const struct option no_options[] = {{0}};
    next_option(argc, argv, no_options, usage);
    fb_problem problem = parse_problem(optind < argc ? argv[optind++] : NULL);
    const char *path = optind < argc ? argv[optind++] : NULL;
    if (optind < argc) {
        die(EXIT_USAGE, "check: found the extra argument '%s', expected one file", argv[optind]);
    }
    input_file file = input_file_open(path);
    fb_error error;
    fb_status status = fb_check(problem, file.bytes, file.size, &error);
    if (status == FB_ERROR_MEMORY) {
        die_with(file.name, &error);
    }
    if (status == FB_OK) {
        printf("%s: ok\n", file.name);
    } else {
        print_failure(file.name, &error);
    }
    input_file_close(&file);
    return status == FB_OK ? EXIT_FINE : EXIT_FINDING;
}
