/* floodbench check: holds inputs to the exact format, and the answers beside them to ours. */
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/cli/commands.h"
#include "bench/cli/options.h"
#include "bench/judge/test_sets.h"

static const command_option options[] = {
    {.shared = &connectivity_option, .help = "Default: either, but one for all answers of a set."},
    {0}};

static const command_line syntax = {
    .operands = "PROBLEM [FILE|DIR]... [OPTION]...",
    .about = "Accepts only the judge's exact format and limits. For any other input, it names the "
             "first thing that the judge would reject, and exits with status 1. So it does if an "
             "`.ans` or `.out` file disagrees with our answer, or is missing from a set that has "
             "others. `DIR` stands for the tests under it. See `docs/test-sets.md`.",
    .sections = {{.options = options}}};

int check_command(int argc, char **argv) {
    selection chosen = default_selection();
    parsed_line line = parse_command_line(argc, argv, &syntax, NULL, &chosen);
    set_check check = {
        parse_any_problem(next_operand(&line)),
        .connectivities = {chosen.connectivities.items[0], chosen.connectivities.items[1]}};
    if (check.connectivities[0] && !problem_of(check.problem)->descriptor->has_connectivity) {
        die(EXIT_USAGE, "check: --connectivity is for label only");
    }
    if (chosen.connectivities.count > COUNT_OF(check.connectivities)) {
        die(EXIT_USAGE, "check: --connectivity takes one value, or two");
    }
    if (line.operand_count == 0) {
        text_list_add(&chosen.inputs, "-");
    }
    /* Each folder is a set, and the loose files together are one more. */
    for (char *path; (path = (char *)next_operand(&line));) {
        if (is_folder(path)) {
            check_set(&check, &(text_list){&path, 1});
        } else {
            text_list_add(&chosen.inputs, path);
        }
    }
    check_set(&check, &chosen.inputs);
    if (check.cases > 1) {
        printf("%zu of %zu cases are ok%s\n", check.cases - check.faulty, check.cases,
               check.answered ? "" : "; none has an answer file");
    }
    selection_clear(&chosen);
    return check.exit_status;
}
