/* The commands, each in a file of its name. */
#ifndef FLOODBENCH_CLI_COMMANDS_H
#define FLOODBENCH_CLI_COMMANDS_H

#include <stdio.h>

/* argv[0] is the command's name. Returns the exit status. */
typedef int command_main(int argc, char **argv);

/* They are weak, so that one table serves each program and build, whichever of them it holds. */
__attribute__((weak)) command_main bench_command, check_command, compare_command, gen_command,
    hunt_command, list_command, merge_command, race_command, report_command, show_command,
    solve_command, stress_command;

/* Runs the command argv[0], and checks that its output was written. */
int run_command(int argc, char **argv);
void print_usage(FILE *stream);
/* Replaces this process by a program in libexec/floodbench, whose path becomes argv[0]. */
_Noreturn void become_helper(const char *name, char **argv);

#endif
