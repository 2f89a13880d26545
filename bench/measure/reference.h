/* The right answer to a case, and the hash that identifies its input. */
#ifndef FLOODBENCH_TIMING_REFERENCE_H
#define FLOODBENCH_TIMING_REFERENCE_H

#include "bench/measure/worker/protocol.h"

#define REFERENCE_VARIANT "bfs"

/* Gives the image that variant's answer, to be freed with fb_answer_free. When the variant is
 * itself to be judged, set `confirm`: the answer is then one on which two different algorithms
 * agree. */
fb_status solve_for_reference(case_image *image, bool confirm, fb_error *error);

/* Results folders record both, so neither ever changes. The first continues `hash`. */
uint64_t hash_by_words(uint64_t hash, const void *bytes, size_t size);
uint64_t hash_input(const fb_input *input);

#endif
