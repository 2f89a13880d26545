/* Delta debugging over the problem's edits, such as of rows, steps and cells: try to lose halves,
 * then quarters, and so on down to single ones. Every change makes the case smaller or plainer, so
 * it ends. */
#include "bench/judge/shrink.h"

#include "bench/base/diagnostics.h"
#include "generators/cases/edit.h"
#include "generators/cases/paint.h"
#include "generators/problems/described_grids.h"

#include <glib.h>

enum { REMEMBERED_CASES = 1 << 16, FRESH_CASE_COUNT = 3000 };

typedef struct shrinker {
    const shrink_request *request;
    fb_case *best;
    uint64_t *passed; /* hashes of cases that were tried in vain, each at its own hash */
    bool stopped;
} shrinker;

/* Takes over the candidate, which an edit with this status made. True if it is the new best. */
static bool consider(shrinker *state, fb_status status, fb_case *candidate, const fb_error *error) {
    state->stopped |= state->request->must_stop(state->request->user);
    if (status == FB_ERROR_INPUT) {
        return false;
    }
    if (status != FB_OK) {
        die_with(NULL, error);
    }
    uint64_t hash = case_hash(candidate), *slot = &state->passed[hash % REMEMBERED_CASES];
    shrink_reply reply = SHRINK_PASSES;
    if (!state->stopped && *slot != hash && hash != case_hash(state->best)) {
        reply = state->request->try_case(state->request->user, candidate);
    }
    if (reply != SHRINK_FAILS) {
        *slot = hash;
        state->stopped |= reply == SHRINK_STOP;
        fb_case_free(candidate);
        return false;
    }
    fb_case_free(state->best);
    *state->best = *candidate;
    return true;
}

/* From the end backwards, so that a success does not move the pieces still to be tried. */
static bool sweep(shrinker *state, const case_edit *way, uint32_t piece) {
    bool progress = false;
    for (uint32_t end = way->extent(state->best); end > 0 && !state->stopped;) {
        uint32_t count = smaller(piece, end);
        fb_case candidate;
        fb_error error;
        fb_status status = way->apply(state->best, end - count, count, &candidate, &error);
        progress |= consider(state, status, &candidate, &error);
        end = smaller(end - count, way->extent(state->best));
    }
    return progress;
}

/* Ends after a round of single pieces in which none could go. */
static bool reduce(shrinker *state, const case_edit *(*way_at)(fb_problem, size_t)) {
    fb_problem problem = state->best->input.problem;
    bool any_progress = false;
    for (uint32_t parts = 1; !state->stopped;) {
        bool progress = false, finest = true;
        const case_edit *way;
        for (size_t i = 0; (way = way_at(problem, i)); i++) {
            uint32_t piece = (way->extent(state->best) + parts - 1) / parts;
            finest &= piece <= 1;
            progress |= sweep(state, way, piece);
        }
        if (finest && !progress) {
            break;
        }
        any_progress |= progress;
        parts = progress ? (parts + 1) / 2 : 2 * parts;
    }
    return any_progress;
}

case_plan plan_like(const case_plan *plan, const fb_case *instance) {
    case_plan like = instance->input.grid.layers > 1 ? plan_of_volumes(plan) : *plan;
    like.size.layers = instance->input.grid.layers > 1 ? like.size.layers : 1;
    return like;
}

static void try_fresh_cases(shrinker *state) {
    const case_plan *plan = state->request->fresh_cases;
    for (uint32_t i = 0; plan && i < FRESH_CASE_COUNT && !state->stopped &&
                         case_cell_count(state->best) > TINY_CELLS;
         i++) {
        random_stream random = random_start(~plan->seed, i);
        fb_case candidate;
        fb_error error;
        const case_plan like = plan_like(plan, state->best);
        fb_status status = tiny_case(&like, TINY_CELLS, &random, &candidate, &error);
        candidate.input.connectivity = state->best->input.connectivity;
        consider(state, status, &candidate, &error);
    }
}

static const case_edit *whole_grids(fb_problem problem, size_t index) {
    static const case_edit drop = {grid_count, drop_grids};
    (void)problem;
    return index == 0 ? &drop : NULL;
}

static void lead_with(shrinker *state, uint32_t lead) {
    if (grid_count(state->best) > 1) {
        fb_case same;
        fb_error error;
        if (change_lead(state->best, lead, &same, &error) != FB_OK) {
            die_with(NULL, &error);
        }
        fb_case_free(state->best);
        *state->best = same;
    }
}

/* Edits act on the lead, so each grid of an input takes its turn as that. */
static bool reduce_each_grid(shrinker *state, const case_edit *(*way_at)(fb_problem, size_t)) {
    bool progress = false;
    for (uint32_t lead = 0; lead < grid_count(state->best) && !state->stopped; lead++) {
        lead_with(state, lead);
        progress |= reduce(state, way_at);
    }
    lead_with(state, LARGEST_GRID);
    return progress;
}

static void reduce_fully(shrinker *state) {
    for (bool progress = true; progress;) {
        if (grid_count(state->best) > 1) {
            reduce(state, whole_grids);
        }
        const bool others_may_follow =
            reduce_each_grid(state, case_cut) && grid_count(state->best) > 1;
        progress = others_may_follow || reduce_each_grid(state, case_simplification);
    }
}

bool shrink_case(const shrink_request *request, fb_case *instance) {
    shrinker state = {request, instance, g_new0(uint64_t, REMEMBERED_CASES), false};
    reduce_fully(&state);
    bool minimal = !state.stopped;
    uint64_t before = case_hash(instance);
    try_fresh_cases(&state);
    if (case_hash(instance) != before) {
        reduce_fully(&state);
        minimal = !state.stopped;
    }
    g_free(state.passed);
    return minimal;
}
