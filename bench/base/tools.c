/* Finding outside tools, and writing their command lines. */
#include "bench/base/diagnostics.h"
#include "bench/base/programs.h"

#include <glib.h>

char *require_tool(const char *name, const char *package) {
    char *path = g_find_program_in_path(name);
    if (!path) {
        die(EXIT_MACHINE, "%s is not on PATH; install it (on Debian and Ubuntu: apt install %s)",
            name, package);
    }
    return path;
}

char *shell_quote(const char *word) {
    static const char plain[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+./:,@%";
    return *word && !word[strspn(word, plain)] ? g_strdup(word) : g_shell_quote(word);
}
