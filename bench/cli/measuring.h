/* What bench, race and compare share. */
#ifndef FLOODBENCH_CLI_MEASURING_H
#define FLOODBENCH_CLI_MEASURING_H

#include "bench/cli/commands.h"
#include "bench/cli/options.h"
#include "bench/measure/run.h"
#include "bench/report/report.h"

/* The rows of a bench_setup, and their sections. A command's own rows come first, and can give an
 * option another default. */
extern const command_option measured_case_options[], measured_variant_options[];

/* Takes the operands that are left: the optional PROBLEM, and after --input the further files that
 * a shell made of a wildcard. */
void take_problem_and_files(const char *command, parsed_line *line, selection *chosen);

#endif
