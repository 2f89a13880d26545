/* SplitMix64, in integers only, so that a seed gives the same grid on every platform. Saved cases
 * depend on these streams: they never change. */
#ifndef FLOODBENCH_GENERATORS_RANDOM_H
#define FLOODBENCH_GENERATORS_RANDOM_H

#include <stdint.h>

typedef struct random_stream {
    uint64_t state;
} random_stream;

static inline uint64_t random_mix(uint64_t value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9u;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBu;
    return value ^ (value >> 31);
}

/* Mixing makes the streams of nearby seeds, and of one seed's purposes, unrelated. */
static inline random_stream random_start(uint64_t seed, uint64_t purpose) {
    return (random_stream){random_mix(random_mix(seed + 0x9E3779B97F4A7C15u) + purpose)};
}

static inline uint64_t random_next(random_stream *stream) {
    stream->state += 0x9E3779B97F4A7C15u;
    return random_mix(stream->state);
}

/* From 0 to bound - 1. */
static inline uint32_t random_below(random_stream *stream, uint32_t bound) {
    return (uint32_t)(((random_next(stream) >> 32) * bound) >> 32);
}

#endif
