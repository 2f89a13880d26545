/* An input of several grids. The case's own grid is its *lead*, on which shapes, edits and tags
 * act. The others are stored with it, and none that is generated is higher or wider. */
#ifndef FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_GRIDS_H
#define FLOODBENCH_GENERATORS_PROBLEMS_DESCRIBED_GRIDS_H

#include "generators/problems/described.h"

/* These two take a case of any problem. */
uint32_t grid_count(const fb_case *instance);
uint64_t total_cells(const fb_case *instance);
/* A grid and its numbers, in the order of the input. It borrows from the case: never free it. */
fb_case grid_at(const fb_case *instance, uint32_t index);
/* 0 for a single grid. */
uint64_t hash_other_grids(const fb_case *instance);

#define LARGEST_GRID UINT32_MAX
/* A new case of these grids, led by the one at the index `lead`, which may be LARGEST_GRID. */
fb_status gather_grids(const fb_case *grids, uint32_t count, uint32_t lead, fb_case *result,
                       fb_error *error);
/* The same input under another lead. */
fb_status change_lead(const fb_case *source, uint32_t lead, fb_case *result, fb_error *error);
/* An edit, whose extent is grid_count. */
fb_status drop_grids(const fb_case *source, uint32_t first, uint32_t count, fb_case *result,
                     fb_error *error);
fb_status copy_other_grids(const fb_case *source, fb_case *result, fb_error *error);

/* State that is left over from one grid shows on the next, so the order of the sizes matters. */
typedef enum grid_order { LARGE_FIRST, LARGE_LAST, LARGE_TWICE, ANY_ORDER } grid_order;

typedef struct grid_series {
    uint32_t count; /* with the lead; cut to what the limit on cells allows */
    grid_order order;
    bool crowded; /* the others are about as large as they may be */
    bool vetted;  /* each is tried alone by `is_legal`, so that no one of them spoils the case */
} grid_series;

/* Replaces the other grids by random ones. */
fb_status draw_other_grids(fb_case *instance, grid_series wanted, random_stream *random,
                           fb_error *error);

#endif
