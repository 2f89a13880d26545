/* The options that commands share. Each is defined once, parses into a `selection`, and means the
 * same wherever it is. A command's row adds its default:
 *
 *     {.shared = &size_option, .help = "Default: the judge's largest.", .single = true}
 */
#ifndef FLOODBENCH_CLI_OPTIONS_H
#define FLOODBENCH_CLI_OPTIONS_H

#include "bench/base/command_line.h"
#include "bench/subjects/selection.h"

/* Cases. */
extern const command_option pattern_option, input_option, size_option, seed_option,
    connectivity_option, binary_option;
/* Variants. */
extern const command_option variant_option, plugin_option, threads_option, isa_option;
/* Outside programs. The time limit also holds for a variant's call. */
extern const command_option language_option, time_limit_option, memory_limit_option,
    stack_limit_option;

/* A whole section, for every command that reads a user's file. */
extern const command_option reading_options[];

#endif
