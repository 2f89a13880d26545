/* floodbench-solve: solve when that needs a plug-in or a peer. */
#include "bench/base/diagnostics.h"
#include "bench/cli/solve.h"

#include <string.h>

int main(int argc, char **argv) {
    if (argc < 2 || strcmp(argv[1], "solve") != 0) {
        die(EXIT_USAGE, "this helper is run by floodbench; see floodbench --help");
    }
    return solve_command(argc - 1, argv + 1);
}
