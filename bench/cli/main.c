/* The floodbench command. It solves with the built-in variants itself, and becomes a helper program
 * for everything else, so that `solve` never waits for the libraries that the helpers load. */
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"
#include "bench/cli/solve.h"

#include <string.h>

int main(int argc, char **argv) {
    if (argc < 2) {
        print_usage(stderr);
        return EXIT_USAGE;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("floodbench %s\n", fb_version());
        return finish_output(EXIT_FINE);
    }
    if (strcmp(argv[1], "help") == 0 && argc > 2) {
        become_helper("floodbench-tools", (char *[]){argv[0], argv[2], "--help", NULL});
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_usage(stdout);
        return finish_output(EXIT_FINE);
    }
    if (strcmp(argv[1], "solve") == 0) {
        solve_request request = parse_solve_request(argc - 1, argv + 1);
        if (request.variant) {
            return run_solve(&request);
        }
        become_helper("floodbench-solve", argv);
    }
    become_helper("floodbench-tools", argv);
}
