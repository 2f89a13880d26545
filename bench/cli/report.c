/* floodbench report: rebuilds the tables, charts and pages of a results folder from its data. */
#include "bench/report/report.h"
#include "bench/base/arguments.h"
#include "bench/base/command_line.h"
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"

static const command_option options[] = {
    {"subject", "V",
     "Make the headline about this variant, plug-in or program. Default: the run's only plug-in, "
     "or else the default variant.",
     INTO(report_request, subject)},
    {"variant", "V", "Show only these, beside the baseline and the floor. Default: all.",
     INTO(report_request, variants), .list_value = "V,..", .split = split_patterns},
    {"readme", "FILE",
     "Also put the headline table into `FILE`, between the lines `<!-- headline -->` and "
     "`<!-- /headline -->`.",
     INTO(report_request, readme_path)},
    {0}};

static const command_line syntax = {
    .operands = "DIR [OPTION]...",
    .about = "Rebuilds a results folder's `" MARKDOWN_FILE "`, `pages/`, `charts/`, `" FIGURE_FOLDER
             "/`, `" PAGE_FILE "` and `" TABLE_FOLDER "/` from its data. See `docs/report.md`.",
    .sections = {{.options = options}}};

int report_command(int argc, char **argv) {
    report_request request = {0};
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, NULL);
    const char *folder = next_operand(&line);
    if (!folder || !*folder) {
        die(EXIT_USAGE, "report needs a results folder, as 'bench --out' and 'race --out' write");
    }
    if (line.operand_count > 0) {
        die(EXIT_USAGE, "report takes one folder, but '%s' is a second", *line.operands);
    }
    write_report(folder, &request);
    text_list_free(&request.variants);
    printf("%s/" MARKDOWN_FILE "\n%s/" PAGE_FILE "\n%s/" TABLE_FOLDER "/\n%s/" FIGURE_FOLDER "/\n",
           folder, folder, folder, folder);
    return EXIT_FINE;
}
