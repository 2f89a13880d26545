/* floodbench merge: joins results folders. */
#include "bench/cli/commands.h"

#include "bench/base/command_line.h"
#include "bench/base/diagnostics.h"
#include "bench/results/merge.h"

typedef struct merge_request {
    const char *out;
} merge_request;

static const command_option merge_options[] = {
    {"out", "DIR", "The results folder to write. It must be given.", INTO(merge_request, out)},
    {0}};

static const command_line syntax = {
    .operands = "DIR... --out DIR",
    .about =
        "Joins the results folders of `bench --shard`, or of runs on different cases. Runs from "
        "different machines stay apart, and the report sets them side by side. It exits with "
        "status 2 if a shard is missing, unfinished or there twice. See `docs/long-runs.md`.",
    .sections = {{.options = merge_options}}};

int merge_command(int argc, char **argv) {
    merge_request request = {0};
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, NULL);
    if (line.operand_count == 0 || !request.out || !*request.out) {
        die(EXIT_USAGE, "merge: expected the results folders to join, and --out DIR");
    }
    return merge_folders(line.operands, line.operand_count, request.out) ? EXIT_FINE : EXIT_USAGE;
}
