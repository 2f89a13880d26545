/* The programs that solve first are built without the decoders of gzip, TIFF and the like, whose
 * libraries take longer to load than most solves. For such a file they become floodbench-tools. */
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/programs.h"
#include "bench/cli/solve.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* Says where the input now is: "named" or "stdin". */
#define HANDED_OVER "FLOODBENCH_HANDED_OVER"

input_file open_solve_input(const solve_request *request) {
    const char *place = getenv(HANDED_OVER);
    input_file file =
        input_file_open_as(place && strcmp(place, "stdin") == 0 ? NULL : request->path,
                           request->chosen.problem, &request->chosen.reading);
    file.name = input_file_name(request->path);
    return file;
}

/* A stream can't be read twice. */
static bool put_on_standard_input(const input_file *file) {
    const int copy = memfd_create("input", 0);
    size_t done = 0;
    for (ssize_t count = 1; copy >= 0 && done < file->size && count > 0;) {
        count = pwrite(copy, file->bytes + done, file->size - done, (off_t)done);
        done += count > 0 ? (size_t)count : 0;
    }
    return done == file->size && dup2(copy, STDIN_FILENO) >= 0;
}

void hand_over_to_decoders(const solve_request *request, const input_file *file) {
    if (getenv(HANDED_OVER)) {
        return;
    }
    char **arguments = reallocate(NULL, (size_t)request->argc + 2, sizeof *arguments);
    arguments[0] = require_helper("floodbench-tools", NULL);
    memcpy(arguments + 1, request->argv, ((size_t)request->argc + 1) * sizeof *arguments);
    restore_affinity();
    if ((file->reopens || put_on_standard_input(file)) &&
        setenv(HANDED_OVER, file->reopens ? "named" : "stdin", 1) == 0) {
        execv(arguments[0], arguments);
    }
    die(EXIT_MACHINE, "cannot pass %s to %s: %s", file->name, arguments[0], strerror(errno));
}
