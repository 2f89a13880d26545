/* Messages on standard error, and the last check that standard output was written. */
#include "bench/base/diagnostics.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int status_line_width;
static bool dying;

/* LeakSanitizer asks this at exit. Memory held at a fatal error is no leak, and reporting it would
 * replace the exit status. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
int __lsan_is_turned_off(void) {
    return dying;
}

static void do_nothing(int number) {
    (void)number;
}

/* Makes a write past the file size limit fail like any other, where SIGXFSZ would kill. A handler,
 * unlike SIG_IGN, is not passed on to the programs that we start. */
__attribute__((constructor)) static void survive_size_limit(void) {
    sigaction(SIGXFSZ, &(struct sigaction){.sa_handler = do_nothing}, NULL);
}

void show_status_line(const char *text) {
    if (status_line_width > 0 || *text) {
        fprintf(stderr, "\r%-*s\r", status_line_width, text);
    }
    status_line_width = (int)strlen(text);
}

static void begin_message(void) {
    show_status_line("");
    fputs("floodbench: ", stderr);
}

static void __attribute__((format(printf, 1, 0)))
print_message(const char *format, va_list values) {
    begin_message();
    vfprintf(stderr, format, values);
    fputc('\n', stderr);
}

void die(int exit_status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_message(format, values);
    va_end(values);
    dying = true;
    exit(exit_status);
}

void warning(const char *format, ...) {
    va_list values;
    va_start(values, format);
    print_message(format, values);
    va_end(values);
}

void print_failure(const char *file, const fb_error *error) {
    begin_message();
    if (file) {
        fprintf(stderr, "%s:", file);
    }
    if (error->line) {
        fprintf(stderr, "%" PRIu64 ":", error->line);
    }
    if (error->line && error->column) {
        fprintf(stderr, "%" PRIu64 ":", error->column);
    }
    fprintf(stderr, "%s%s\n", file || error->line ? " " : "", error->message);
}

void die_with(const char *file, const fb_error *error) {
    print_failure(file, error);
    bool machine = error->status == FB_ERROR_MEMORY || error->status == FB_ERROR_IO;
    dying = true;
    exit(machine ? EXIT_MACHINE : EXIT_USAGE);
}

int finish_output(int exit_status) {
    if (fflush(stdout) != 0) {
        die(EXIT_MACHINE, "cannot write to standard output: %s", strerror(errno));
    }
    if (ferror(stdout)) {
        die(EXIT_MACHINE, "cannot write to standard output: some of the output was lost");
    }
    return exit_status;
}

bool use_colour(FILE *stream) {
    const char *no_colour = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((no_colour && *no_colour) || (terminal && strcmp(terminal, "dumb") == 0)) {
        return false;
    }
    return isatty(fileno(stream));
}
