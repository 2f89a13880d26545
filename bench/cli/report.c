/* floodbench report: rebuilds the tables, charts and pages of a results folder from its data. */
#include "bench/report/report.h"
#include "bench/base/command_line.h"
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"

typedef struct report_request {
    const char *readme_path;
} report_request;

static const command_option options[] = {
    {"readme", "FILE",
     "Also put the headline table into `FILE`, between the lines `<!-- headline -->` and "
     "`<!-- /headline -->`.",
     INTO(report_request, readme_path)},
    {0}};

static const command_line syntax = {.operands = "DIR [--readme FILE]",
                                    .about = "Rebuilds a results folder's `" MARKDOWN_FILE
                                             "`, `charts/`, `" PAGE_FILE "` and `" TABLE_FOLDER
                                             "/` from its data. See `docs/report.md`.",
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
    write_report(folder, request.readme_path);
    printf("%s/" MARKDOWN_FILE "\n%s/" PAGE_FILE "\n%s/" TABLE_FOLDER "/\n", folder, folder,
           folder);
    return EXIT_FINE;
}
