/* Running variants against each other. These need no test framework, so they also run under an
 * emulator; a failure prints the case and aborts. */
#ifndef FLOODBENCH_TESTS_TRIAL_H
#define FLOODBENCH_TESTS_TRIAL_H

#include "generators/random.h"

#include <floodbench/shape.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

_Noreturn void trial_failed(const char *file, int line, const char *what);
#define ENSURE(condition) ((condition) ? (void)0 : trial_failed(__FILE__, __LINE__, #condition))

/* Scratch and answers are dirty from one solve to the next, and grids end at a guard page. */
typedef struct trial {
    fb_workspace *workspace;
    const char *reference;         /* the variant whose answers count as right */
    const uint32_t *thread_counts; /* ends with 0 */
    uint8_t *guarded;
    size_t guarded_size;
    size_t solves;
} trial;

trial trial_start(const char *reference, const uint32_t *thread_counts);
void trial_end(trial *run);

/* Checks every variant but naive, with every instruction set and thread count that it uses, and
 * label with both connectivities. The rows lie `padding` bytes apart. */
void trial_agree(trial *run, const fb_input *input, uint32_t padding);

/* Noise, stripes and copied rows, at a random density, with random wards or swans. */
fb_case trial_random_case(fb_problem problem, uint32_t rows, uint32_t cols, random_stream *random);

/* A label grid of bytes, with the same regions in cells that differ in just one of their bytes.
 * Free its cells. */
fb_input trial_widen(const fb_input *input, size_t cell_bytes, random_stream *random);

/* Every pattern that fits the size. */
void trial_patterns(trial *run, fb_problem problem, uint32_t rows, uint32_t cols);

#endif
