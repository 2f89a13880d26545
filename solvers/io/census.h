/* Counting bytes a vector at a time, which is all the validation that a clean file needs. */
#ifndef FLOODBENCH_IO_CENSUS_H
#define FLOODBENCH_IO_CENSUS_H

#include <floodbench.h>

/* Sixteen bytes, which every x86-64 and Arm CPU handles at once. A comparison gives 0 or 255. */
typedef uint8_t fb_bytes __attribute__((vector_size(16)));

typedef struct fb_census {
    size_t members; /* bytes of the alphabet */
    size_t marks;   /* swans in a lake, or W steps in a trip */
} fb_census;

/* For label, the alphabet is printable ASCII without the separators: space, comma and semicolon. */
fb_census fb_count_cells(fb_problem problem, const uint8_t *bytes, size_t size);
fb_census fb_count_steps(const char *trip, size_t length);

#endif
