#include "bench/cli/measuring.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"

const command_option measured_case_options[] = {
    {.shared = &pattern_option, .help = "Default: all, or none beside `--input`."},
    {.shared = &input_option},
    {.shared = &size_option, .help = "Default: 1000x1000 and 1500x1500."},
    {.shared = &seed_option},
    {.shared = &connectivity_option, .help = "Default: 4."},
    {.shared = &binary_option},
    {"rounds", "N", "Samples of each contender on each case, at least 2. Default: 5.",
     INTO(bench_setup, rounds), .least = 2, .most = 1000},
    {.shared = &time_limit_option, .help = "Default: 2, and less for `naive`."},
    {0}};

const command_option measured_variant_options[] = {
    {.shared = &variant_option, .help = "Plug-ins always join. Default: all."},
    {.shared = &threads_option, .help = "Each count is a contender. Default: 1 and all cores."},
    {.shared = &isa_option, .help = "Each is a contender. Default: the best that this CPU has."},
    {.shared = &plugin_option},
    {0}};

void take_problem_and_files(const char *command, parsed_line *line, selection *chosen) {
    for (const char *word; (word = next_operand(line));) {
        bool is_file = chosen->inputs.count > 0 && g_file_test(word, G_FILE_TEST_EXISTS);
        if (!chosen->has_problem && (!is_file || fb_problem_find(word))) {
            chosen->has_problem = true;
            chosen->problem = parse_problem(word);
        } else if (is_file) {
            text_list_add_once(&chosen->inputs, word);
        } else {
            die(EXIT_USAGE, "%s: found the extra argument '%s', expected one problem", command,
                word);
        }
    }
}
