/* Small cases, chosen for variety. Most random grids test the same few things: most lakes thaw in a
 * day. So each problem sorts small cases into classes, by their answers and their structure, and
 * each case is the one of several candidates whose class has had the fewest turns. Where only a
 * program knows the answers, the best few candidates are then compared by those. */
#ifndef FLOODBENCH_GENERATORS_CASES_VARIETY_H
#define FLOODBENCH_GENERATORS_CASES_VARIETY_H

#include "generators/cases/cases.h"

enum { SMALL_CELLS = 256, VARIED_CASE_COUNT = 600, CLASS_SLOTS = 4096 };

/* Start from zeros. It remembers its choices, so cases may be asked for in any order. */
typedef struct variety {
    uint32_t chosen_count;
    uint8_t chosen[VARIED_CASE_COUNT]; /* which of its candidates each case is */
    uint16_t turns[CLASS_SLOTS], answer_turns[CLASS_SLOTS];
} variety;

fb_status varied_case(const case_plan *plan, variety *choices, uint32_t index, fb_case *result,
                      fb_error *error);
/* Below CLASS_SLOTS. It stands for the problem's class, and whether the grid is tall. */
size_t class_slot(const fb_case *instance);
/* The features that make up that class; none for a case that is not small. Returns how many. */
enum { MOST_FEATURES = 7 };
size_t class_features(const fb_case *instance, uint8_t features[MOST_FEATURES]);
/* One candidate. */
fb_status small_case(const case_plan *plan, random_stream *random, fb_case *result,
                     fb_error *error);

/* For a problem's `classify`, which gets at most SMALL_CELLS cells, with no gap between rows. */

/* Regions of equal cells, and each cell's region in raster order. */
typedef struct region_map {
    uint32_t count;
    uint32_t value[SMALL_CELLS];
    uint16_t area[SMALL_CELLS], first_cell[SMALL_CELLS], region_of[SMALL_CELLS];
} region_map;

region_map map_regions(const fb_grid *grid);
/* Stores the cells beside `cell`, and returns how many there are. */
uint32_t neighbours(const fb_grid *grid, uint32_t cell, uint32_t found[4]);
/* 0, 1, 2 for 2 and 3, 3 for 4 to 7, and so on. */
uint32_t magnitude(uint32_t count);
/* By `bfs`, on this thread. The answer is left alone if memory runs out. */
void solve_plainly(const fb_input *input, fb_answer *answer);

/* One number for up to MOST_FEATURES features, each below 256. */
#define CLASS_OF(...)                                                                              \
    class_of((const uint64_t[]){__VA_ARGS__}, sizeof(uint64_t[]){__VA_ARGS__} / sizeof(uint64_t))
uint64_t class_of(const uint64_t *features, size_t count);

#endif
