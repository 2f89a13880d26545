/* The commands of floodbench-bench. Each takes argv from its own name on, and returns the exit
 * status. */
#ifndef FLOODBENCH_TIMING_COMMANDS_H
#define FLOODBENCH_TIMING_COMMANDS_H

int bench_command(int argc, char **argv);
int compare_command(int argc, char **argv);
int race_command(int argc, char **argv);

#endif
