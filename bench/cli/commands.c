/* The table of commands. */
#include "bench/cli/commands.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/programs.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

typedef struct command {
    const char *name;
    command_main *run; /* NULL if it is not in this program */
    const char *summary;
    const char *needs; /* what it can't be built without, or NULL */
} command;

#define TIMING_NEEDS "g++ and libbenchmark-dev"

static const command commands[] = {
    {"list", list_command, "name the problems, variants or patterns", NULL},
    {"solve", solve_command, "print the answer to an input", NULL},
    {"gen", gen_command, "make an input from a pattern, map or image, or a test set", NULL},
    {"check", check_command, "hold an input to the judge's exact format and limits", NULL},
    {"show", show_command, "draw an input with its answer", "libpng-dev"},
    {"bench", bench_command, "time the variants and write a results folder", TIMING_NEEDS},
    {"race", race_command, "rank outside programs on the worst cases", TIMING_NEEDS},
    {"merge", merge_command, "join the results folders of shards or of machines", NULL},
    {"report", report_command, "make tables and charts from a results folder", NULL},
    {"compare", compare_command, "find regressions between two runs, builds or plug-ins",
     TIMING_NEEDS},
    {"stress", stress_command, "test the variants, or judge an outside program", NULL},
    {"hunt", hunt_command, "search for the input that makes a solver slowest", NULL},
};

void print_usage(FILE *stream) {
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

int run_command(int argc, char **argv) {
    const command *chosen = find_command(argv[0]);
    if (!chosen->run) {
        die(EXIT_MACHINE, "%s is missing from this build; install %s and build again", chosen->name,
            chosen->needs ? chosen->needs : "floodbench");
    }
    return finish_output(chosen->run(argc, argv));
}

void become_helper(const char *name, char **argv) {
    argv[0] = require_helper(name, "pkg-config, libglib2.0-dev and libjansson-dev");
    restore_affinity();
    execv(argv[0], argv);
    die(EXIT_MACHINE, "cannot run %s: %s", argv[0], strerror(errno));
}
