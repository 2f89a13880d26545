/* The start of floodbench-tools and floodbench-solve. */
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"

int main(int argc, char **argv) {
    if (argc < 2) {
        die(EXIT_USAGE, "this helper is run by floodbench; see floodbench --help");
    }
    return run_command(argc - 1, argv + 1);
}
