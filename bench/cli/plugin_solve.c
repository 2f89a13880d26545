/* solve, with a variant that has to be loaded. */
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"
#include "bench/cli/solve.h"
#include "bench/subjects/plugins/roster.h"

/* Loading the peers takes longer than most solves, and would count against a plug-in that is timed
 * as a whole process. So they are loaded only for a name that nothing else has. */
static roster roster_for(const solve_request *request) {
    roster variants = roster_load(&request->plugins, false);
    if (!request->variant_name || roster_lookup(&variants, request->variant_name)) {
        return variants;
    }
    roster_free(&variants);
    return roster_load(&request->plugins, true);
}

/* Without --variant, a lone plug-in is the one to use. */
int solve_command(int argc, char **argv) {
    solve_request request = parse_solve_request(argc, argv);
    if (!request.variant_name && request.plugins.count > 1) {
        die(EXIT_USAGE, "solve: with several plug-ins, choose one with --variant");
    }
    roster variants = roster_for(&request);
    if (request.variant_name) {
        request.options.variant = roster_find(&variants, request.variant_name)->variant;
    } else if (request.plugins.count == 1) {
        request.options.variant = variants.entries[variants.count - 1].variant;
    }
    int exit_status = run_solve(&request);
    roster_free(&variants);
    text_list_free(&request.plugins);
    return exit_status;
}
