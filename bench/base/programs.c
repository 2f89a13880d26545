/* Finding programs. Ours are found from this executable's place, so an installation can move. */
#include "bench/base/programs.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define HELPER_FOLDER "libexec/floodbench"

/* Takes over `path`, and returns it only if it names a file that allows `access_mode`. */
static char *keep_if_file(char *path, int access_mode) {
    struct stat status;
    if (stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, access_mode) == 0) {
        return path;
    }
    free(path);
    return NULL;
}

static char *own_path(void) {
    char *path = realpath("/proc/self/exe", NULL);
    if (!path) {
        die(EXIT_MACHINE, "cannot find this program through /proc/self/exe: %s", strerror(errno));
    }
    return path;
}

/* The build folder or installation prefix, or NULL. It is this executable's folder for the command
 * as built, the one above for the command as installed, and the one above that for a helper. */
static char *find_prefix(void) {
    char *folder = own_path();
    char *slash = NULL;
    for (int level = 0; level < 3 && (slash = strrchr(folder, '/')); level++) {
        *slash = '\0';
        char *helpers = format_text("%s/" HELPER_FOLDER, folder);
        bool found = access(helpers, X_OK) == 0;
        free(helpers);
        if (found) {
            return folder;
        }
    }
    free(folder);
    return NULL;
}

char *find_helper(const char *name) {
    char *prefix = find_prefix();
    char *path =
        prefix ? keep_if_file(format_text("%s/" HELPER_FOLDER "/%s", prefix, name), F_OK) : NULL;
    free(prefix);
    return path;
}

char *require_helper(const char *name, const char *needs) {
    char *path = find_helper(name);
    if (!path && needs) {
        die(EXIT_MACHINE, HELPER_FOLDER "/%s is missing; install %s and build again", name, needs);
    }
    if (!path) {
        die(EXIT_MACHINE, HELPER_FOLDER "/%s is missing; build or install floodbench again", name);
    }
    return path;
}

char *floodbench_path(void) {
    char *prefix = find_prefix();
    if (!prefix) {
        return own_path();
    }
    char *path = keep_if_file(format_text("%s/floodbench", prefix), X_OK);
    if (!path) {
        path = keep_if_file(format_text("%s/bin/floodbench", prefix), X_OK);
    }
    if (!path) {
        die(EXIT_MACHINE, "the floodbench command is missing from %s", prefix);
    }
    free(prefix);
    return path;
}
