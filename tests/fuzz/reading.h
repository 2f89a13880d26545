/* What must hold whatever bytes a reader is given. Each check aborts if it fails. */
#ifndef FLOODBENCH_TESTS_FUZZ_READING_H
#define FLOODBENCH_TESTS_FUZZ_READING_H

#include <floodbench.h>

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define insist(condition)                                                                          \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition);              \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

/* fb_read, checking that a refusal is explained and that a case survives being written and read. */
bool read_checked(fb_problem problem, const void *bytes, size_t size,
                  const fb_read_options *options, fb_case *result);
/* Written and read again, it is the same problem. */
void insist_on_round_trip(const fb_case *instance);
/* They are the same problem, though their cells may have other values. */
void insist_equivalent(const fb_case *first, const fb_case *second);
/* Reads a map or an image with and without FB_READ_INVERT, which must give opposite cells. */
void insist_on_inversion(const void *bytes, size_t size, uint32_t threshold, bool may_hold_nan);
/* Reads with FB_READ_VALUES and with FB_READ_NONZERO, which must find the same foreground. Returns
 * whether the file held numbers. */
bool insist_on_values(const void *bytes, size_t size);
/* Reads the file by its content. Its last page must be the last layer of the whole. */
void insist_on_pages(const void *bytes, size_t size);

#endif
