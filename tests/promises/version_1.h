/* The types of interface version 1, as programs and plug-ins have compiled them in.
 * Never edit this file to make a test pass: the test is saying that those binaries would break. */
#ifndef FLOODBENCH_TESTS_VERSION_1_H
#define FLOODBENCH_TESTS_VERSION_1_H

#include <stddef.h>
#include <stdint.h>

/* What a plug-in sees. Each enum of the real header is an int here. */

typedef struct {
    uint32_t row, col;
} v1_cell;

typedef struct {
    const uint8_t *cells;
    uint32_t rows, cols;
    size_t stride;
} v1_grid;

typedef struct {
    int problem;
    uint32_t connectivity;
    v1_grid grid;
    const v1_cell *wards;
    size_t ward_count;
    v1_cell last;
} v1_input;

typedef struct {
    uint8_t *cells;
    uint32_t *labels;
    size_t stride;
    uint32_t day, regions;
} v1_answer;

typedef struct v1_context {
    uint32_t threads;
    int isa;
    void *(*scratch)(struct v1_context *context, size_t bytes);
} v1_context;

typedef struct {
    int (*solve)(const v1_input *input, v1_answer *answer, v1_context *context);
    const char *description;
} v1_method;

typedef struct {
    uint32_t interface_version, traits;
    const char *name;
    v1_method ward, walls, swans, label;
} v1_variant;

/* What only the library's callers see. */

typedef struct {
    int status;
    uint64_t line, column;
    char message[256];
} v1_error;

typedef struct {
    int problem;
    const char *name, *judge_number, *summary;
    uint32_t judge_side, judge_trip, time_limit_ms, memory_limit_mb;
} v1_problem_info;

typedef struct {
    uint32_t area, top, left, bottom, right;
} v1_region;

typedef struct {
    void *(*allocate)(void *user, size_t bytes);
    void (*release)(void *user, void *memory, size_t bytes);
    void *user;
} v1_allocator;

typedef struct {
    const v1_variant *variant;
    uint32_t threads;
    int isa;
    uint32_t flags;
} v1_options;

typedef struct {
    v1_input input;
    uint8_t *cells;
    v1_cell start;
    const char *trip;
    size_t trip_length;
    void *storage[4];
} v1_case;

typedef struct {
    uint32_t flags, threshold;
    const char *background;
    void (*warn)(void *user, uint64_t line, const char *message);
    void *user;
} v1_read_options;

#endif
