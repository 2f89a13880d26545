/* The shared options for outside programs. They are apart, so that solve links no language. */
#include "bench/cli/options.h"

static void take_language(const command_option *option, const char *text, void *field) {
    (void)option;
    *(const language **)field = parse_language(text);
}

const command_option language_option = {
    "language", "L", "The language of the sources, or the one whose allowances a command gets.",
    PARSED_INTO(selection, rules.language, take_language)};

const command_option time_limit_option = {
    "time-limit", "S", "Seconds for one call or one run.", INTO(selection, rules.given.seconds),
    0.001,        1e7};

const command_option memory_limit_option = {
    "memory-limit", "MB", "A program's resident memory.", INTO(selection, rules.given.memory_mb), 1,
    MOST_MEGABYTES};

const command_option stack_limit_option = {
    "stack-limit", "MB",          "A program's stack.", INTO(selection, rules.given.stack_mb),
    0.125,         MOST_MEGABYTES};
