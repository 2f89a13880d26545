#include "bench/measure/worker/reply.h"

#include "bench/base/diagnostics.h"

#include <fcntl.h>
#include <stdarg.h>
#include <unistd.h>

static int descriptor;

void reply_open(void) {
    descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);
}

void reply_print(const char *format, ...) {
    va_list values;
    va_start(values, format);
    int written = vdprintf(descriptor, format, values);
    va_end(values);
    if (written < 0) {
        _exit(EXIT_MACHINE);
    }
}

void reply_close(void) {
    _exit(EXIT_FINE);
}

void reply_failure(result_status status, const char *detail) {
    reply_print("%s %s", status_names[status], detail);
    reply_close();
}
