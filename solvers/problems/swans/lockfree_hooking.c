/* swans by lockfree and by hooking: each day, all threads join the thawed cells to the water beside
 * them, until the swans have one root. On a day when much of the lake thaws, it is cheaper to build
 * the forest anew.
 * lockfree.c and hooking.c in engines/concurrent have the methods, their invariants and sources. */
#include "engines/concurrent/cell_forest.h"
#include "problems/swans/levelbfs_lake.h"

enum { CELLS_PER_ADDITION = 16 }; /* that a build goes through in the time of adding one */

typedef struct meeting {
    const fb_input *input;
    fb_answer *answer;
    const fb_forest_method *method;
    fb_melting_lake lake;
    fb_cell_forest forest;
    uint64_t retries;
} meeting;

static void add_thawed(void *job, const uint32_t *cells, uint32_t count, bool shared) {
    meeting *work = job;
    const uint32_t retries =
        work->method->add(&work->forest, work->lake.search.states, cells, count, shared);
    if (retries) {
        __atomic_fetch_add(&work->retries, retries, __ATOMIC_RELAXED);
    }
}

static uint32_t root_of(uint32_t *parents, uint32_t cell) {
    uint32_t root = cell;
    while (parents[root] != root) {
        root = parents[root];
    }
    return parents[cell] = root;
}

static fb_status meet(fb_team *team, void *job) {
    meeting *work = job;
    fb_melting_lake *lake = &work->lake;
    fb_cell_forest *forest = &work->forest;
    const fb_status status = fb_melting_lake_create(lake, team, &work->input->grid);
    if (status != FB_OK) {
        return status;
    }
    const fb_padded layout = lake->search.layout;
    const fb_grid states = {.cells = (uint8_t *)lake->search.states + fb_padded_index(layout, 0, 0),
                            .rows = lake->grid->rows,
                            .cols = lake->grid->cols,
                            .stride = layout.width};
    if (!fb_cell_forest_create(forest, team, &states, FB_EVEN_SO_FAR, 4) ||
        !work->method->build(forest)) {
        return FB_ERROR_MEMORY;
    }
    while (root_of(forest->parents, lake->swans[0]) != root_of(forest->parents, lake->swans[1])) {
        fb_enter_phase(team->context, "melt");
        fb_melt_one_day(lake);
        if (lake->thawed.size <= states.rows * states.cols / CELLS_PER_ADDITION) {
            fb_visit_frontier(&lake->search, &lake->thawed, add_thawed, work);
        } else if (!work->method->build(forest)) {
            return FB_ERROR_MEMORY;
        }
    }
    work->answer->day = lake->day;
    fb_count(team->context, "retries", work->retries);
    return FB_OK;
}

fb_status fb_swans_lockfree(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, meet,
                        &(meeting){.input = input, .answer = answer, .method = &fb_lockfree});
}

fb_status fb_swans_hooking(const fb_input *input, fb_answer *answer, fb_context *context) {
    return fb_lead_team(context, &input->grid, meet,
                        &(meeting){.input = input, .answer = answer, .method = &fb_hooking});
}
