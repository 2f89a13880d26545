/* The top-down levels of levelbfs, and the choice of direction. levels.h has the method. */
#include "engines/concurrent/levels.h"

#include "engines/concurrent/parameters.h"

enum { ALPHA, WIDE };
enum { MOST_WAYS = 8, FORCED_WIDE = 48, LEVELS_PER_BOUNDS = 8 };

const fb_parameter fb_levelbfs_parameters[] = {
    [ALPHA] = {"alpha", "a frontier of over one cell in this many goes bottom-up; 0: never", 12, 0,
               FB_MAX_CELLS, NULL},
    [WIDE] = {"wide", "the least frontier that the threads share", 512, 1, FB_MAX_CELLS, NULL},
    {0}};

static size_t state_bytes(fb_state_kind kind) {
    return kind == FB_BYTES ? 1 : kind == FB_LETTERS ? sizeof(uint16_t) : sizeof(uint32_t);
}

bool fb_frontier_create(fb_frontier *frontier, const fb_level_search *search) {
    fb_context *context = search->team->context;
    *frontier = (fb_frontier){.cells = FB_SCRATCH(context, uint32_t, search->layout.size)};
    frontier->queues = FB_SCRATCH(context, fb_queue, search->team->size);
    return frontier->cells && frontier->queues;
}

bool fb_level_search_create(fb_level_search *search, const fb_team *team, const fb_grid *grid,
                            fb_state_kind kind) {
    fb_context *context = team->context;
    const uint32_t alpha = fb_parameter_value(context, fb_levelbfs_parameters, ALPHA);
    const uint32_t wide = fb_parameter_value(context, fb_levelbfs_parameters, WIDE);
    *search =
        (fb_level_search){.team = team, .kind = kind, .layout = fb_pad(grid), .rows = grid->rows};
    search->least_shared = team->size == 1              ? UINT32_MAX
                           : fb_forces_threads(context) ? fb_min(wide, FORCED_WIDE)
                                                        : wide;
    search->least_bottom_up = alpha ? grid->rows * grid->cols / alpha + 1 : UINT32_MAX;
    search->least_wide = fb_min(search->least_shared, search->least_bottom_up);
    search->states = context->scratch(context, state_bytes(kind) * search->layout.size);
    return search->states && fb_frontier_create(&search->spare, search);
}

void fb_paint_border_rows(const fb_level_search *search, int byte) {
    const size_t bytes = state_bytes(search->kind), width = search->layout.width;
    memset(search->states, byte, width * bytes);
    memset((char *)search->states + (search->layout.size - width - 1) * bytes, byte,
           (width + 1) * bytes);
}

void fb_count_levels(const fb_level_search *search) {
    const fb_context *context = search->team->context;
    fb_count(context, "levels", search->levels);
    fb_count(context, "shared levels", search->shared_levels);
    fb_count(context, "bottom-up levels", search->bottom_up_levels);
}

/* ---- Shares of a frontier ---- */

typedef struct level {
    const fb_level_search *search;
    const fb_frontier *from;
    fb_marking marking;
    uint32_t parts;
    uint32_t ways; /* the most cells that one of `from` can add */
    fb_cells_task *task;
    void *job;
} level;

static void visit_share(const fb_frontier *frontier, fb_range share, fb_cells_task *task, void *job,
                        bool shared) {
    for (uint32_t i = 0, before = 0; i < frontier->queue_count && before < share.end; i++) {
        const fb_queue queue = frontier->queues[i];
        const uint32_t after = before + queue.end - queue.first;
        const uint32_t first = fb_max(share.first, before), end = fb_min(share.end, after);
        if (first < end) {
            task(job, frontier->cells + queue.first + (first - before), end - first, shared);
        }
        before = after;
    }
}

/* Whether each part can keep its own queue. */
static bool is_even(const fb_frontier *frontier, uint32_t parts) {
    const uint32_t fair = frontier->size / parts;
    bool even = frontier->queue_count == parts;
    for (uint32_t part = 0; even && part < parts; part++) {
        even = frontier->queues[part].end - frontier->queues[part].first <= fair + fair / 16 + 1;
    }
    return even;
}

/* The part's cells, counted through the queues. `unshared` gets the indices whose neighbours no
 * other part can reach. */
static fb_range share_of(const level *work, uint32_t part, fb_range *unshared) {
    const fb_frontier *frontier = work->from;
    *unshared = (fb_range){0, 0};
    if (work->parts <= 1) {
        return (fb_range){0, frontier->size};
    }
    if (!is_even(frontier, work->parts)) {
        return fb_share_of(frontier->size, part, work->parts);
    }
    const uint32_t reach = 2 * (work->search->layout.width + 1);
    uint32_t before = 0, greatest_before = 0, least_after = UINT32_MAX;
    for (uint32_t other = 0; other < work->parts; other++) {
        const fb_queue *queue = &frontier->queues[other];
        if (other < part) {
            before += queue->end - queue->first;
            greatest_before = fb_max(greatest_before, queue->greatest);
        } else if (other > part) {
            least_after = fb_min(least_after, queue->least);
        }
    }
    unshared->first = greatest_before + reach + 1;
    unshared->end = fb_max(least_after, unshared->first + reach) - reach;
    return (fb_range){before, before + frontier->queues[part].end - frontier->queues[part].first};
}

static void visit_part(void *job, uint32_t part) {
    const level *work = job;
    fb_range unshared;
    visit_share(work->from, share_of(work, part, &unshared), work->task, work->job,
                work->parts > 1);
}

static uint32_t parts_for(const fb_level_search *search, uint32_t cells) {
    return cells >= search->least_shared ? search->team->size : 1;
}

static void run_parts(level *work, fb_loop_task *task) {
    if (work->parts > 1) {
        fb_team_step(work->search->team, task, work);
    } else {
        task(work, 0);
    }
}

void fb_visit_frontier(const fb_level_search *search, const fb_frontier *frontier,
                       fb_cells_task *task, void *job) {
    run_parts(&(level){search, frontier, .parts = parts_for(search, frontier->size), .task = task,
                       .job = job},
              visit_part);
}

void fb_end_level(fb_level_search *search, fb_frontier *frontier, uint32_t parts) {
    fb_frontier next = search->spare;
    next.queue_count = parts;
    next.size = 0;
    for (uint32_t part = 0; part < parts; part++) {
        next.size += next.queues[part].end - next.queues[part].first;
    }
    search->spare = *frontier;
    *frontier = next;
    search->levels++;
    search->shared_levels += parts > 1;
}

/* ---- Top-down ---- */

/* One thread's queue, while it grows. */
typedef struct local_queue {
    void *states;
    uint32_t width, *tail;
    fb_marking marking;
    fb_state_kind kind;
    fb_range unshared;
} local_queue;

FB_ALWAYS_INLINE uint32_t shared_state(const void *states, size_t cell, fb_state_kind kind) {
    return kind == FB_BYTES ? __atomic_load_n((const uint8_t *)states + cell, __ATOMIC_RELAXED)
           : kind == FB_LETTERS
               ? __atomic_load_n((const uint16_t *)states + cell, __ATOMIC_RELAXED)
               : __atomic_load_n((const uint32_t *)states + cell, __ATOMIC_RELAXED);
}

#define SWAP_STATE(type)                                                                           \
    __atomic_compare_exchange_n((type *)states + cell, &(type){(type)unmarked}, (type)marked,      \
                                false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)

/* True for the one thread that marks the cell. Most tries end at the plain load. */
FB_ALWAYS_INLINE bool claim(void *states, size_t cell, uint32_t unmarked, uint32_t marked,
                            fb_state_kind kind) {
    return shared_state(states, cell, kind) == unmarked &&
           (kind == FB_BYTES     ? SWAP_STATE(uint8_t)
            : kind == FB_LETTERS ? SWAP_STATE(uint16_t)
                                 : SWAP_STATE(uint32_t));
}

FB_ALWAYS_INLINE uint32_t *claim_around(local_queue queue, uint32_t cell, fb_state_kind kind) {
    const uint32_t flip = queue.marking.flip;
    const uint32_t unmarked =
        kind == FB_LETTERS ? shared_state(queue.states, cell, kind) ^ flip : queue.marking.unmarked;
    const uint32_t above = cell - queue.width, below = cell + queue.width;
    const uint32_t around[MOST_WAYS] = {above,     cell - 1,  cell + 1,  below,
                                        above - 1, above + 1, below - 1, below + 1};
    const int ways = kind == FB_WORDS_8 ? 8 : 4;
#pragma GCC unroll 8
    for (int way = 0; way < ways; way++) {
        if (claim(queue.states, around[way], unmarked, unmarked ^ flip, kind)) {
            *queue.tail++ = around[way];
        }
    }
    return queue.tail;
}

FB_ALWAYS_INLINE uint32_t *expand_kind(local_queue queue, const uint32_t *cells, uint32_t count,
                                       bool shared, fb_state_kind kind) {
    for (size_t i = 0; shared && i < count; i++) {
        const uint32_t cell = cells[i];
        queue.tail =
            cell - queue.unshared.first < queue.unshared.end - queue.unshared.first
                ? fb_expand_cell(queue.states, queue.width, cell, queue.tail, queue.marking, kind)
                : claim_around(queue, cell, kind);
    }
    for (size_t i = 0; !shared && i < count; i++) {
        queue.tail =
            fb_expand_cell(queue.states, queue.width, cells[i], queue.tail, queue.marking, kind);
    }
    return queue.tail;
}

static void expand(void *job, const uint32_t *cells, uint32_t count, bool shared) {
    local_queue *queue = job;
    queue->tail = FB_WITH_KIND(queue->kind, expand_kind, *queue, cells, count, shared);
}

static void find_bounds(fb_queue *queue, const uint32_t *cells) {
    uint32_t least = UINT32_MAX, greatest = 0;
    for (size_t i = queue->first; i < queue->end; i++) {
        least = fb_min(least, cells[i]);
        greatest = fb_max(greatest, cells[i]);
    }
    queue->least = least;
    queue->greatest = greatest;
}

/* A part's queue starts after all that the parts before it can add. Its cells lie at most a step
 * beyond those of the last level, so their exact bounds are found only now and then. */
static void fill_queue(void *job, uint32_t part) {
    const level *work = job;
    const fb_level_search *search = work->search;
    fb_range unshared;
    const fb_range share = share_of(work, part, &unshared);
    const uint32_t first = share.first * work->ways;
    local_queue queue = {search->states, search->layout.width, search->spare.cells + first,
                         work->marking,  search->kind,         unshared};
    visit_share(work->from, share, work->task, &queue, work->parts > 1);
    fb_queue filled = {first, (uint32_t)(queue.tail - search->spare.cells), UINT32_MAX, 0};
    if (unshared.first < unshared.end && search->levels % LEVELS_PER_BOUNDS != 0) {
        const fb_queue *before = &work->from->queues[part];
        const uint32_t step = search->layout.width + 1;
        filled.least = fb_max(before->least, step) - step;
        filled.greatest = fb_min(before->greatest + step, search->layout.size);
    } else if (work->parts > 1) {
        find_bounds(&filled, search->spare.cells);
    }
    search->spare.queues[part] = filled;
}

void fb_advance(fb_level_search *search, fb_frontier *frontier, fb_marking marking) {
    if (frontier->size >= search->least_bottom_up) {
        fb_advance_bottom_up(search, frontier, marking);
        return;
    }
    const uint32_t ways = search->kind == FB_WORDS_8 ? 8 : 4;
    const bool queues_fit = frontier->size <= search->layout.size / ways;
    level work = {search, frontier, marking, queues_fit ? parts_for(search, frontier->size) : 1,
                  ways,   expand,   NULL};
    run_parts(&work, fill_queue);
    fb_end_level(search, frontier, work.parts);
}

/* ---- Among candidates ---- */

/* Each candidate has one thread, so no claim is needed. One that is marked early only leads to
 * others that the next level would reach. */
static void admit(void *job, const uint32_t *cells, uint32_t count, bool shared) {
    (void)shared;
    local_queue *queue = job;
    uint8_t *states = queue->states;
    const uint32_t width = queue->width, unmarked = queue->marking.unmarked;
    const uint32_t marked = unmarked ^ queue->marking.flip;
    uint32_t *tail = queue->tail;
    for (size_t i = 0; i < count; i++) {
        const uint32_t cell = cells[i];
        const uint32_t around[4] = {cell - width, cell - 1, cell + 1, cell + width};
        uint32_t led = 0;
#pragma GCC unroll 4
        for (int side = 0; side < 4; side++) {
            led |= shared_state(states, around[side], FB_BYTES) == marked;
        }
        if (led && states[cell] == unmarked) {
            __atomic_store_n(states + cell, (uint8_t)marked, __ATOMIC_RELAXED);
            *tail++ = cell;
        }
    }
    queue->tail = tail;
}

void fb_advance_into(fb_level_search *search, const fb_frontier *candidates, fb_frontier *frontier,
                     fb_marking marking) {
    if (candidates->size >= search->least_bottom_up) {
        fb_advance_bottom_up(search, frontier, marking);
        return;
    }
    level work = {search, candidates, marking, parts_for(search, candidates->size), 1, admit, NULL};
    run_parts(&work, fill_queue);
    fb_end_level(search, frontier, work.parts);
}

/* ---- Whole searches ---- */

/* Closes the gaps between the queues, which leaves room for all that is unmarked. */
static uint32_t run_narrow(fb_level_search *search, fb_frontier *frontier, fb_marking marking) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < frontier->queue_count; i++) {
        const fb_queue queue = frontier->queues[i];
        memmove(frontier->cells + count, frontier->cells + queue.first,
                (queue.end - queue.first) * sizeof *frontier->cells);
        count += queue.end - queue.first;
    }
    const fb_range rest =
        FB_WITH_KIND(search->kind, fb_run_narrow_levels, search, frontier->cells, count, marking);
    fb_set_frontier(frontier, rest.first, rest.end);
    return rest.end - count;
}

uint32_t fb_exhaust(fb_level_search *search, fb_frontier *frontier, fb_marking marking) {
    const uint32_t marked_goal = marking.unmarked ^ marking.flip;
    uint32_t marked = 0;
    while (frontier->size > 0 && (search->kind != FB_BYTES || fb_state(search->states, search->goal,
                                                                       FB_BYTES) != marked_goal)) {
        if (frontier->size < search->least_wide) {
            marked += run_narrow(search, frontier, marking);
        } else {
            fb_advance(search, frontier, marking);
            marked += frontier->size;
        }
    }
    return marked;
}
