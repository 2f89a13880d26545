/* Exit statuses, and messages on standard error. The harness ends at the first error. */
#ifndef FLOODBENCH_SUPPORT_DIAGNOSTICS_H
#define FLOODBENCH_SUPPORT_DIAGNOSTICS_H

#include <floodbench.h>

enum { EXIT_FINE = 0, EXIT_FINDING = 1, EXIT_USAGE = 2, EXIT_MACHINE = 3 };

/* These print "floodbench: ", the message and a line end. */
_Noreturn void die(int exit_status, const char *format, ...) __attribute__((format(printf, 2, 3)));
void warning(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* "FILE:LINE:COLUMN: cause", with as much of the place as is known. `file` may be NULL. */
void print_failure(const char *file, const fb_error *error);
/* Prints it, then exits with EXIT_MACHINE for memory and I/O, or else EXIT_USAGE. */
_Noreturn void die_with(const char *file, const fb_error *error);

/* One line on a terminal that the next status or message replaces. "" takes it away. */
void show_status_line(const char *text);

/* Flushes standard output and returns `exit_status`; dies with EXIT_MACHINE if a write failed. */
int finish_output(int exit_status);
/* The stream is a terminal, and neither NO_COLOR nor TERM=dumb forbids colour. */
bool use_colour(FILE *stream);

#endif
