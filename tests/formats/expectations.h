/* Assertions on what the readers make of some bytes. */
#ifndef FLOODBENCH_TESTS_FORMATS_EXPECTATIONS_H
#define FLOODBENCH_TESTS_FORMATS_EXPECTATIONS_H

#include "tests/support/testing.h"

#include <floodbench.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

typedef struct content {
    const void *bytes;
    size_t size;
} content;

/* For a string literal, which may hold NULs: as an initialiser, and as a value. */
#define CONTENT(literal)                                                                           \
    { literal, sizeof(literal) - 1 }
#define FILE_OF(literal) ((content)CONTENT(literal))

/* fb_read on a copy of the exact size, so that a sanitizer sees any read past the end. */
fb_status read_content(fb_problem problem, content file, const fb_read_options *options,
                       fb_case *result, fb_error *error);
/* Written again, the case is `clean`. */
void expect_written(const fb_case *instance, const char *clean);
void expect_read_as(fb_problem problem, content file, const fb_read_options *options,
                    const char *clean);
/* `expected` is "LINE:COLUMN: " and then the start of the message. */
void expect_error(const fb_error *error, const char *expected);
void expect_refused(fb_problem problem, content file, fb_status status, const char *expected);

#endif
