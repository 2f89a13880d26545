/* walls by rowsweep.
 *
 * Each strip links its rooms, less those of one cell, and adds its cells up at its own roots. The
 * demoted ones pass their sums on. Every node then gets its room's id and last digit. These are
 * spread over a window of three rows, in which vectors sum the distinct rooms around each wall.
 * Where the window holds one room at most, bit operations do instead; and if the whole grid does,
 * nothing needs weighing. */
#include "engines/forest.h"
#include "problems/walls/packed.h"
#include "problems/walls/packed_digits.h"
#include "problems/walls/rowsweep_lone.h"

#define SEVERAL_ROOMS UINT32_MAX

typedef struct weighing {
    fb_forest forest;
    fb_plane plane;
    fb_answer *answer;
    /* Each strip's rows of open cells, with the row above and the row below. A vector of zeros
     * follows each row. */
    uint64_t *open;
    size_t open_step;
    bool *has_lone;  /* per row */
    uint32_t *sizes; /* per node */
    room_names nodes;
    room_names windows; /* three rows per strip, each with a spare block before it and one after */
    uint32_t joined_cells, lone_rows;
} weighing;

/* The row may be just outside the strip, as -1 is when it wraps round. */
static uint64_t *open_row(const weighing *work, uint32_t strip, uint32_t row) {
    return work->open + (uint32_t)(row + 2 * strip + 1) * work->open_step;
}

FB_ALWAYS_INLINE void pack_open_cells(const fb_plane *plane, uint32_t row, uint64_t *open) {
    for (size_t word = row < plane->grid.rows ? plane->pitch - FB_LONG_LANES : 0;
         word <= plane->pitch; word += FB_LONG_LANES) {
        fb_store(open + word, (fb_bytes){0});
    }
    if (row < plane->grid.rows) {
        fb_pack_row(fb_grid_row(&plane->grid, row), plane->grid.cols, fb_plane_room(plane, row),
                    FB_ROOMS_RULE.selection, open);
    }
}

/* Packing keeps two rows ahead, so that its stores are done before vectors load them. */
static void link_strip(void *job, uint32_t strip) {
    weighing *work = job;
    const fb_plane plane = work->plane;
    uint32_t top = fb_strip_top(work->forest.strips, strip), lone_rows = 0, joined_cells = 0;
    uint32_t bottom = fb_strip_top(work->forest.strips, strip + 1);
    size_t step = work->open_step;
    uint64_t *open = open_row(work, strip, top);
    fb_longs counts = {0};
    pack_open_cells(&plane, top - 1, open - step);
    pack_open_cells(&plane, top, open);
    pack_open_cells(&plane, top + 1, open + step);
    for (uint32_t row = top; row < bottom; row++, open += step) {
        if (row + 2 <= bottom) {
            pack_open_cells(&plane, row + 2, open + 2 * step);
        }
        lone_rows += work->has_lone[row] =
            drop_lone_cells(open, plane.pitch, step, fb_members_row(&plane, row), &counts);
    }
    for (size_t lane = 0; lane < FB_LONG_LANES; lane++) {
        joined_cells += (uint32_t)counts[lane];
    }
    __atomic_fetch_add(&work->joined_cells, joined_cells, __ATOMIC_RELAXED);
    __atomic_fetch_add(&work->lone_rows, lone_rows, __ATOMIC_RELAXED);
    fb_link_and_count(job, strip);
}

static void write_around_one_room(const weighing *work, uint32_t strip, fb_strip part, uint32_t row,
                                  uint32_t size) {
    const uint64_t *here = open_row(work, strip, row);
    const uint64_t *const open[3] = {here - work->open_step, here, here + work->open_step};
    mark_rim(open, work->plane.grid.cols, fb_answer_room(&work->forest, work->answer, part, row),
             (uint8_t)('0' + (size + 1) % 10), work->answer->cells + row * work->answer->stride);
}

static void write_strip_of_one_room(void *job, uint32_t strip) {
    const weighing *work = job;
    fb_strip part = fb_strip_of(&work->forest, strip);
    for (uint32_t row = part.top; row < part.bottom; row++) {
        write_around_one_room(work, strip, part, row, work->joined_cells);
    }
}

static void weigh_strip(void *job, uint32_t strip) {
    const weighing *work = job;
    const fb_forest *forest = &work->forest;
    fb_strip part = fb_strip_of(forest, strip);
    uint32_t *sizes = work->sizes, cleared = part.first_node;
    for (uint32_t row = part.top, repeats; row < part.bottom; row += repeats + 1) {
        repeats = fb_count_repeats(forest, row, part.bottom);
        for (; cleared < forest->row_ends[row] + FB_NODE_SLACK; cleared += 64) {
            memset(sizes + cleared, 0, 64 * sizeof *sizes);
        }
        count_members(fb_members_row(&work->plane, row), fb_segments_row(forest, row),
                      work->plane.words, repeats + 1, sizes);
    }
    sum_into_roots(forest->parents, part.first_node, part.end_node, sizes);
}

static void pass_sizes_up(void *job, uint32_t strip) {
    const weighing *work = job;
    const fb_seam *seam = &work->forest.seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        __atomic_fetch_add(&work->sizes[seam->demotions[i].root],
                           work->sizes[seam->demotions[i].node], __ATOMIC_RELAXED);
    }
}

/* A room's id is its root. A demoted node gets a spare one as its parent, with the id and digit. */
static void pass_rooms_down(void *job, uint32_t strip) {
    const weighing *work = job;
    const fb_seam *seam = &work->forest.seams[strip];
    for (uint32_t i = 0; i < seam->count; i++) {
        uint32_t root = seam->demotions[i].root, spare = seam->first_spare + i;
        work->nodes.digits[spare] = (uint8_t)(work->sizes[root] % 10);
        work->forest.parents[spare] = root;
        work->forest.parents[seam->demotions[i].node] = spare;
    }
}

static void name_rooms(void *job, uint32_t strip) {
    const weighing *work = job;
    fb_strip part = fb_strip_of(&work->forest, strip);
    name_nodes(work->forest.parents, part.first_node, part.end_node, work->sizes, work->nodes);
}

/* The id of a row's one room: 0 if it has none, or else SEVERAL_ROOMS, as with any lone cell. */
static uint32_t sole_room(const weighing *work, uint32_t row) {
    if (row >= work->plane.grid.rows || work->has_lone[row]) {
        return row < work->plane.grid.rows ? SEVERAL_ROOMS : 0;
    }
    const uint64_t *members = fb_members_row(&work->plane, row);
    fb_segments segments = fb_segments_row(&work->forest, row);
    uint32_t sole = 0;
    for (size_t word = 0; word < work->plane.words; word++) {
        const uint32_t *ids = work->forest.parents + segments.bases[word];
        if (members[word]) {
            sole = sole ? sole : *ids;
            /* A word has at most 32 segments, and the shift drops the ids after its own. */
            uint32_t others = (uint32_t)~fb_match_ints(ids, 32, sole, 0);
            if (others << (31 - fb_count_bits(segments.cuts[word]))) {
                return SEVERAL_ROOMS;
            }
        }
    }
    return sole;
}

/* A row of the window. Its cells are named only if a row with several rooms is near. */
typedef struct window_row {
    uint32_t sole_room;
    bool is_named;
    room_names cells;
} window_row;

static void name_row(const weighing *work, uint32_t strip, uint32_t row, window_row *slot) {
    const fb_plane *plane = &work->plane;
    const uint64_t *open = open_row(work, strip, row);
    bool on_grid = row < plane->grid.rows;
    spread_names(on_grid ? fb_members_row(plane, row) : open,
                 fb_segments_row(&work->forest, on_grid ? row : 0), plane->words, work->nodes,
                 slot->cells);
    if (on_grid && work->has_lone[row]) {
        name_lone_cells(open, fb_members_row(plane, row), plane->words, row, slot->cells);
    }
    slot->is_named = true;
}

static void write_row(const weighing *work, uint32_t strip, fb_strip part, uint32_t row,
                      window_row window[3]) {
    uint32_t room = 0;
    for (size_t i = 0; i < 3; i++) {
        if (window[i].sole_room) {
            room = !room || room == window[i].sole_room ? window[i].sole_room : SEVERAL_ROOMS;
        }
    }
    if (room != SEVERAL_ROOMS) {
        write_around_one_room(work, strip, part, row, room ? work->nodes.digits[room] : 0);
        return;
    }
    for (uint32_t i = 0; i < 3; i++) {
        if (!window[i].is_named) {
            name_row(work, strip, row + i - 1, &window[i]);
        }
    }
    room_names here = window[1].cells;
    neighbourhood rows = {here, window[0].cells.digits - here.digits,
                          window[2].cells.digits - here.digits};
    sum_rooms(open_row(work, strip, row), rows, work->plane.grid.cols,
              fb_answer_room(&work->forest, work->answer, part, row),
              work->answer->cells + row * work->answer->stride);
}

static void write_strip(void *job, uint32_t strip) {
    const weighing *work = job;
    fb_strip part = fb_strip_of(&work->forest, strip);
    size_t arrays = 1 + work->windows.id_bytes, step = work->windows.step;
    window_row window[3];
    for (size_t i = 0; i < 3; i++) {
        room_names cells =
            names_from(work->windows, (ptrdiff_t)((3 * strip + i) * arrays * step + 64));
        for (uint8_t *array = cells.digits; array < cells.digits + arrays * step; array += step) {
            array[-1] = array[64 * work->plane.words] = 0;
        }
        window[i] = (window_row){sole_room(work, part.top + (uint32_t)i - 1), false, cells};
    }
    for (uint32_t row = part.top; row < part.bottom; row++) {
        write_row(work, strip, part, row, window);
        window_row next = {row + 2 <= part.bottom ? sole_room(work, row + 2) : 0, false,
                           window[0].cells};
        window[0] = window[1];
        window[1] = window[2];
        window[2] = next;
    }
}

static bool start_weighing(weighing *work, const fb_input *input, fb_context *context) {
    const fb_forest *forest = &work->forest;
    if (!fb_plane_create(&work->plane, input, (fb_rule){0}, context) ||
        !fb_forest_create(&work->forest, &work->plane, false, context)) {
        return false;
    }
    size_t strips = forest->strips.count, rows = input->grid.rows;
    uint32_t id_bytes = id_bytes_for(forest->capacity);
    work->open_step = work->plane.pitch + FB_LONG_LANES;
    work->open = FB_SCRATCH(context, uint64_t, (rows + 2 * strips) * work->open_step);
    work->has_lone = FB_SCRATCH(context, bool, rows);
    work->windows = (room_names){NULL, 64 * ((size_t)work->plane.words + 2), id_bytes};
    work->windows.digits =
        FB_SCRATCH(context, uint8_t, 3 * strips * (1 + id_bytes) * work->windows.step + 64);
    work->nodes = (room_names){FB_SCRATCH(context, uint8_t, (1 + id_bytes) * forest->capacity),
                               forest->capacity, id_bytes};
    work->sizes = FB_SCRATCH(context, uint32_t, forest->capacity);
    return work->open && work->has_lone && work->windows.digits && work->nodes.digits &&
           work->sizes;
}

fb_status fb_walls_rowsweep(const fb_input *input, fb_answer *answer, fb_context *context) {
    weighing work = {.answer = answer};
    fb_forest *forest = &work.forest;
    fb_enter_phase(context, "link");
    if (!start_weighing(&work, input, context)) {
        return FB_ERROR_MEMORY;
    }
    fb_each_strip(forest->strips, link_strip, &work);
    fb_merge_seams(forest);
    if (!work.lone_rows && fb_is_one_region(forest)) {
        fb_enter_phase(context, "write");
        fb_each_strip(forest->strips, write_strip_of_one_room, &work);
        return FB_OK;
    }
    fb_detach_strips(forest);
    fb_enter_phase(context, "weigh");
    fb_each_strip(forest->strips, weigh_strip, &work);
    fb_each_seam(forest, pass_sizes_up);
    fb_each_seam(forest, pass_rooms_down);
    fb_each_strip_sized(forest->strips, fb_nodes_in_use(forest), name_rooms, &work);
    fb_enter_phase(context, "write");
    fb_each_strip(forest->strips, write_strip, &work);
    return FB_OK;
}
