/* auto's constants. They change its speed and never its answers. scripts/refit-auto tries other
 * values on the machine that it runs on, and needs each on a line of its own. */
#ifndef FLOODBENCH_ENGINES_ESTIMATE_CONSTANTS_H
#define FLOODBENCH_ENGINES_ESTIMATE_CONSTANTS_H

/* Costs, in about a quarter of a nanosecond. Labelling pays for each vector of a row, more if the
 * row differs from the one above, and then for each word that differs and each run in it. */
enum {
    FB_COST_OF_REPEATED_VECTOR = 16,
    FB_COST_OF_CHANGED_VECTOR = 48,
    FB_COST_OF_CHANGED_WORD = 8,
    FB_COST_OF_RUN = 2,
    FB_COST_OF_RUN_BY_VALUE = 4,
    FB_COST_OF_SCAN_VISIT = 72,
    FB_COST_OF_TILE_VISIT = 56,
};

/* Budgets, in 64ths of what labelling would cost. */
enum {
    /* A scan fill starts unless its seeds alone would take more than the first. It gets the second
     * on top of that, and the third in step with the share of the members that it has reached. */
    FB_MOST_SEEDS_SHARE = 48,
    FB_OPENING_SHARE = 2,
    FB_EARNED_SHARE = 80,
    /* A tile search gets enough for a fairly straight path, within the first two. One whose work
     * may serve again gets the third. */
    FB_LEAST_SEARCH_SHARE = 8,
    FB_MOST_SEARCH_SHARE = 40,
    FB_KEPT_SEARCH_SHARE = 80,
    FB_CLOSING_SHARE = 20, /* of that budget again, if the sides are close when it runs out */
};

enum {
    FB_FREE_SCAN_VISITS = 4, /* these two come on top of any budget */
    FB_FREE_TILE_VISITS = 32,
    FB_LEAST_CELLS_TO_PACK = 768,
    FB_LEAST_CELLS_IN_LAYER = 24,
    FB_LEAST_ROWS_TO_SEARCH = 6,
    FB_WIDEST_TO_TRANSPOSE = 100,
};

#endif
