/* floodbench report: rebuilds the tables, charts and pages of a results folder from its data. */
#include "bench/base/diagnostics.h"
#include "bench/base/options.h"
#include "bench/base/process/child.h"
#include "bench/report/charts/gnuplot.h"
#include "bench/report/output.h"
#include "bench/report/readme.h"

#include <stdlib.h>

enum { OPTION_README = 256 };

static const option_row rows[] = {
    {OPTION_README, "readme", "FILE",
     "Also put the headline table into `FILE`, between the lines `<!-- headline -->` and "
     "`<!-- /headline -->`."},
    {0}};

static const command_syntax syntax = {"DIR [--readme FILE]",
                                      "Rebuilds a results folder's `" MARKDOWN_FILE
                                      "`, `charts/`, `" PAGE_FILE "` and `" TABLE_FOLDER
                                      "/` from its data. See `docs/report.md`.",
                                      {{NULL, rows}}};

static int report_on(const char *folder, const char *readme_path) {
    results all = {0};
    results_error error = {{0}};
    if (!results_load(folder, &all, &error)) {
        die(EXIT_USAGE, "%s", error.message);
    }
    readme quoting = readme_path ? readme_load(readme_path) : (readme){0};
    document report = {0};
    headline quoted = compose_report(&all, &report);
    if (readme_path && !quoted.table) {
        die(EXIT_USAGE, "%s holds no measurements to put into %s", folder, readme_path);
    }
    const char *failure = draw_charts(&report);
    write_report(folder, &report, !failure);
    if (readme_path) {
        readme_rewrite(&quoting, &quoted);
    }
    exit_if_interrupted();
    printf("%s/" MARKDOWN_FILE "\n%s/" PAGE_FILE "\n%s/" TABLE_FOLDER "/\n", folder, folder,
           folder);
    if (failure) {
        die(finish_output(EXIT_MACHINE), "the tables are written, but not the charts: %s", failure);
    }
    free(quoting.text);
    document_free(&report);
    results_free(&all);
    return finish_output(EXIT_FINE);
}

static int report_command(int argc, char **argv) {
    const char *readme_path = NULL;
    while (read_option(argc, argv, &syntax) != -1) {
        readme_path = optarg;
    }
    if (optind == argc || !*argv[optind]) {
        die(EXIT_USAGE, "report needs a results folder, as 'bench --out' and 'race --out' write");
    }
    if (argc - optind > 1) {
        die(EXIT_USAGE, "report takes one folder, but '%s' is a second", argv[optind + 1]);
    }
    catch_interrupts();
    return report_on(argv[optind], readme_path);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        die(EXIT_USAGE, "this is a helper program: run 'floodbench report'");
    }
    return report_command(argc - 1, argv + 1);
}
