/* solve, with a variant that has to be loaded. */
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"
#include "bench/cli/solve.h"
#include "bench/subjects/contender.h"

int solve_command(int argc, char **argv) {
    solve_request request = parse_solve_request(argc, argv);
    const text_list *names = &request.chosen.variants, *plugins = &request.chosen.plugins;
    if (names->count == 0 && plugins->count > 1) {
        die(EXIT_USAGE, "solve: with several plug-ins, choose one with --variant");
    }
    if (!request.variant) {
        contender_list known = load_variants_for(plugins, names);
        request.variant = names->count > 0 ? require_contender(&known, names->items[0])->variant
                                           : known.items[known.count - 1].variant;
        contender_list_free(&known);
    }
    return run_solve(&request);
}
