/* The floodbench command. It solves with the built-in variants itself, and becomes a helper program
 * for everything else, so that `solve` never waits for the libraries that the helpers load. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/programs.h"
#include "bench/cli/solve.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct command {
    const char *name, *summary;
    const char *helper;
    const char *needs; /* what the helper can't be built without, or NULL */
} command;

#define TIMING_NEEDS "g++, libbenchmark-dev and libjansson-dev"

static const command commands[] = {
    {"list", "name the problems, variants or patterns", "floodbench-tools", NULL},
    {"solve", "print the answer to an input", "floodbench-solve", NULL},
    {"gen", "make an input from a pattern, map or image, or a test set", "floodbench-tools", NULL},
    {"check", "hold an input to the judge's exact format and limits", "floodbench-tools", NULL},
    {"show", "draw an input with its answer", "floodbench-show", "libpng-dev"},
    {"bench", "time the variants and write a results folder", "floodbench-bench", TIMING_NEEDS},
    {"race", "rank outside programs on the worst cases", "floodbench-bench", TIMING_NEEDS},
    {"report", "make tables and charts from a results folder", "floodbench-report",
     "libjansson-dev and libpng-dev"},
    {"compare", "find regressions between two runs or builds", "floodbench-bench", TIMING_NEEDS},
    {"stress", "test the variants, or judge an outside program", "floodbench-stress", NULL},
    {"hunt", "search for the input that makes a solver slowest", "floodbench-stress", NULL},
};

static void print_usage(FILE *stream) {
    fputs("Usage: floodbench COMMAND [ARGUMENT]...\n"
          "Solves, times and stress-tests grid connectivity problems.\n\nCommands:\n",
          stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        fprintf(stream, "  %-8s %s\n", commands[i].name, commands[i].summary);
    }
    fputs("\nOptions:\n"
          "  -h, --help   this text; after a command, that command's options\n"
          "  --version    the version\n\n"
          "PROBLEM is ward, walls, swans or label, or the judge's number. No FILE, or -, is\n"
          "standard input. Exit status: 0 fine, 1 a finding, 2 bad usage or input, 3 the\n"
          "machine failed (memory, disk, a missing tool).\n",
          stream);
}

static const command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(name, commands[i].name) == 0) {
            return &commands[i];
        }
    }
    char *known = NULL;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        add_to_comma_list(&known, "", commands[i].name);
    }
    die(EXIT_USAGE, "unknown command '%s'; the commands are %s", name, known);
}

static _Noreturn void become_helper(const command *chosen, char **argv) {
    argv[0] = require_helper(chosen->helper, chosen->needs);
    restore_affinity();
    execv(argv[0], argv);
    die(EXIT_MACHINE, "cannot run %s: %s", argv[0], strerror(errno));
}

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
        become_helper(find_command(argv[2]), (char *[]){argv[0], argv[2], "--help", NULL});
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        print_usage(stdout);
        return finish_output(EXIT_FINE);
    }
    const command *chosen = find_command(argv[1]);
    if (strcmp(chosen->name, "solve") == 0) {
        solve_request request = parse_solve_request(argc - 1, argv + 1);
        if (request.options.variant && request.plugins.count == 0) {
            return run_solve(&request);
        }
    }
    become_helper(chosen, argv);
}
