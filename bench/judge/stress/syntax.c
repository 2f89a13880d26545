/* The rows from which stress and hunt get their parsing, help and manual. */
#include "bench/judge/stress/syntax.h"

#include <stddef.h>

static const option_row limit_rows[] = {
    {OPTION_LANGUAGE, "language", "L",
     "The language of the sources, such as `pypy`, or the one whose allowances a command gets. "
     "Default: by the extension, and none for a command."},
    {OPTION_TIME_LIMIT, "time-limit", "S",
     "Wall seconds for each run. Default: the judge's limit for the language."},
    {OPTION_MEMORY_LIMIT, "memory-limit", "MB",
     "Resident memory. Default: the judge's limit for the language, and none for variants."},
    {OPTION_STACK_LIMIT, "stack-limit", "MB",
     "The stack. Default: the memory limit, and unchanged for variants."},
    {0}};

static const option_row case_rows[] = {
    {OPTION_SIZE, "size", "RxC", "The grid's size. Default: the judge's largest."},
    {OPTION_SEED, "seed", "N", "The seed of the random choices. Default: 1."},
    {OPTION_CONNECTIVITY, "connectivity", "4|8",
     "`label`: with 8, cells that share only a corner touch. Default: 4."},
    {OPTION_BINARY, "binary", NULL, "`label`: use only grids of 0 and 1."},
    {0}};

static const option_row stress_rows[] = {
    {OPTION_SECONDS, "seconds", "S",
     "Stop after this long. Default: 10, but not before every edge case and pattern has run."},
    {OPTION_CASES, "cases", "N", "Stop after the first N cases."},
    {OPTION_SHARD, "shard", "I/N", "Run only every Nth case, starting with case I."},
    {OPTION_INPUT, "input", "FILE|DIR",
     "Judge this file, or the test set in this folder, instead of generated cases. May be "
     "repeated."},
    {OPTION_KEEP_GOING, "keep-going", NULL,
     "Go on after a failure, group the failures by kind, and shrink one of each."},
    {OPTION_SKIP, "skip", "TAG,..", "Leave out the cases with one of these tags, such as `day-0`."},
    {OPTION_SHRINK_SECONDS, "shrink-seconds", "S",
     "The time for shrinking a failure. Default: 10."},
    {OPTION_OUT, "out", "DIR",
     "Where failures and `verdicts.csv` go. Default: `floodbench-failures`."},
    {OPTION_SIZE, "size", "RxC",
     "The full size. Default: the judge's largest, and 1500x1500 for the variants."},
    {OPTION_CONNECTIVITY, "connectivity", "4|8",
     "`label`: which cells touch. Default: 4 for a program, both for the variants."},
    {0}};

static const option_row stress_variant_rows[] = {
    {OPTION_VARIANT, "variant", "V,..",
     "Only these variants. Default: all, with plug-ins and peers."},
    {OPTION_PLUGIN, "plugin", "FILE.so", "Add a variant of your own. May be repeated."},
    {OPTION_THREADS, "threads", "N,..",
     "The thread counts to test. Default: 1, 2, 3, 7 and all cores."},
    {OPTION_ISA, "isa", "SET", "The instruction set to test. Default: each that this CPU has."},
    {0}};

static const option_row hunt_rows[] = {
    {OPTION_SECONDS, "seconds", "S",
     "How long to search. Every pattern is timed anyway. Default: 30."},
    {OPTION_ANY_ASPECT, "any-aspect", NULL,
     "Also vary the grid's shape, from one row to one column, at the same number of cells."},
    {OPTION_OUT, "out", "FILE",
     "Where the input goes, with its recipe in `FILE.txt`. Default: `floodbench-hunt.in`."},
    {0}};

static const option_row hunt_variant_rows[] = {
    {OPTION_VARIANT, "variant", "V", "The variant to time. Default: the plug-in."},
    {OPTION_PLUGIN, "plugin", "FILE.so", "Add a variant of your own."},
    {OPTION_THREADS, "threads", "N", "Use at most N threads. Default: all cores."},
    {OPTION_ISA, "isa", "SET", "The instruction set. Default: the best that this CPU has."},
    {0}};

const command_syntax stress_syntax = {
    "PROBLEM [SOURCE|DIR]... [OPTION]... [-- COMMAND [ARGUMENT]...]",
    "Judges source files, or `COMMAND`, on standard input and output. With neither, it tests the "
    "variants. A failing case is shrunk and saved, and the exit status is 1. `PROBLEM` may be the "
    "path of a description. `COMMAND` gets its arguments as given, with no shell. Programs run "
    "with your rights: this is no sandbox. See `docs/stress.md`.",
    {{NULL, stress_rows},
     {NULL, case_rows},
     {"Limits", limit_rows},
     {"Reading the files of `--input`", SHAPE_OPTION_ROWS},
     {"Without a program", stress_variant_rows}}};

const command_syntax hunt_syntax = {
    "PROBLEM [OPTION]... (SOURCE | --variant V | -- COMMAND [ARGUMENT]...)",
    "Searches for the input that makes a program or a variant slowest, and times the find afresh "
    "against the worst pattern. `PROBLEM` may be the path of a description. Programs run with your "
    "rights: this is no sandbox. See `docs/hunt-and-race.md`.",
    {{NULL, hunt_rows},
     {NULL, case_rows},
     {"Limits", limit_rows},
     {"Without a program", hunt_variant_rows}}};
