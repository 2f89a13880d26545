/* floodbench-tools: list, gen, check, and solve when that needs a decoder. */
#include "bench/base/diagnostics.h"
#include "bench/cli/commands.h"
#include "bench/cli/solve.h"

#include <string.h>

int main(int argc, char **argv) {
    const struct {
        const char *name;
        int (*run)(int argc, char **argv);
    } commands[] = {{"check", check_command},
                    {"gen", gen_command},
                    {"list", list_command},
                    {"solve", solve_command}};
    for (size_t i = 0; argc > 1 && i < COUNT_OF(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            return finish_output(commands[i].run(argc - 1, argv + 1));
        }
    }
    die(EXIT_USAGE, "this helper is run by floodbench; see floodbench --help");
}
