/* Sorting a described problem's small cases into classes. */
#include "generators/problems/described_lists.h"

#include "generators/cases/variety.h"

enum { WALL_COST = 2 * SMALL_CELLS };

/* The cheapest way to each cell from those that cost 0: a step costs 1, and a solid cell more than
 * any number of steps. Bellman and Ford's relaxation. */
static void spread_costs(const fb_case *instance, uint32_t *costs) {
    const fb_grid grid = cells_of(instance);
    const value_span solid = rules_of(instance)->solid;
    const uint32_t *values = (const uint32_t *)(const void *)grid.cells;
    const uint32_t area = grid.rows * grid.cols;
    for (uint32_t pass = 0, changes = 1; changes > 0; pass++) {
        changes = 0;
        for (uint32_t i = 0; i < area; i++) {
            uint32_t cell = pass % 2 ? area - 1 - i : i, next[4];
            uint32_t toll = span_holds(solid, values[cell]) ? WALL_COST + 1 : 1;
            for (uint32_t side = neighbours(&grid, cell, next); side-- > 0;) {
                changes += costs[next[side]] + toll < costs[cell];
                costs[cell] = smaller(costs[cell], costs[next[side]] + toll);
            }
        }
    }
}

/* The answer is unknown here, so this goes by what grid problems ask. From the first kind of mark,
 * or the first cell: how far does a search spread, how soon does it get to the border, does it
 * reach every open cell, and how many walls and what detour lie on the way to the second kind, or
 * the last cell? */
uint64_t classify_described(const fb_case *instance) {
    const grid_rules *rules = rules_of(instance);
    const fb_grid grid = cells_of(instance);
    const uint32_t *values = (const uint32_t *)(const void *)grid.cells;
    uint32_t costs[SMALL_CELLS] = {0}, area = grid.rows * grid.cols, sources = 0;
    for (uint32_t cell = 0; cell < area; cell++) {
        bool source = span_holds(rules->marks[0].values, values[cell]);
        costs[cell] = source ? 0 : UINT32_MAX / 2;
        sources += source;
    }
    costs[0] = sources ? costs[0] : 0;
    spread_costs(instance, costs);
    uint32_t reach = 0, target = rules->mark_count > 1 ? UINT32_MAX : costs[area - 1];
    uint32_t way_out = UINT32_MAX;
    bool reaches_all = true;
    for (uint32_t cell = 0; cell < area; cell++) {
        reach = costs[cell] < WALL_COST ? larger(reach, costs[cell]) : reach;
        uint32_t next[4];
        way_out = neighbours(&grid, cell, next) < 4 ? smaller(way_out, costs[cell]) : way_out;
        reaches_all &= costs[cell] < WALL_COST || !span_holds(rules->open, values[cell]);
        if (span_holds(rules->marks[1].values, values[cell])) {
            target = smaller(target, costs[cell]);
        }
    }
    return CLASS_OF(smaller(sources, 2), magnitude(reach), reaches_all,
                    way_out < WALL_COST ? smaller(way_out, 4) : 5, smaller(target / WALL_COST, 3),
                    target % WALL_COST > grid.rows + grid.cols - 2);
}
