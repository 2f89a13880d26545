/* An example plug-in with threads, parameters and counters: label, by union-find in strips of rows.
 * Each thread unites the cells of its own strips, and then one thread joins the seams.
 *
 *     cc -O2 -shared -fPIC $(pkg-config --cflags floodbench) strip_union.c -o strip_union.so */
#include <floodbench.h>

enum { STRIPS, FIND };
enum { FIND_PLAIN, FIND_HALVE };

static const char *const find_rules[] = {"plain", "halve", NULL};
static const fb_parameter parameters[] = {
    {.name = "strips", .meaning = "strips for each thread", .preset = 1, .least = 1, .most = 64},
    {.name = "find",
     .meaning = "whether finds halve paths",
     .preset = FIND_HALVE,
     .words = find_rules},
    {0}};

/* A cell is row * cols + col. A root is the least cell of its tree: its region's first. */
typedef struct job {
    const fb_input *input;
    fb_answer *answer;
    uint32_t *parents;
    uint32_t *ranks;       /* of each root among those of its strip, from 1 */
    uint32_t *roots_above; /* each strip */
    uint32_t strips;
    bool halves;
} job;

static uint32_t top_row(const job *work, uint32_t strip) {
    return (uint32_t)((uint64_t)work->input->grid.rows * strip / work->strips);
}

static uint32_t strip_of(const job *work, uint32_t row) {
    return (uint32_t)((((uint64_t)row + 1) * work->strips - 1) / work->input->grid.rows);
}

/* Off the grid, a column wraps around to a large number. */
static uint8_t value_at(const job *work, uint32_t row, uint32_t col) {
    const fb_grid *grid = &work->input->grid;
    return col < grid->cols ? grid->cells[row * grid->stride + col] : 0;
}

static uint32_t find(uint32_t *parents, uint32_t cell, bool halves) {
    for (; parents[cell] != cell; cell = parents[cell]) {
        if (halves) {
            parents[cell] = parents[parents[cell]];
        }
    }
    return cell;
}

/* Returns whether they were in different trees. */
static bool unite(const job *work, uint32_t one, uint32_t other) {
    one = find(work->parents, one, work->halves);
    other = find(work->parents, other, work->halves);
    work->parents[one > other ? one : other] = one > other ? other : one;
    return one != other;
}

/* Unites a cell with its neighbours in the row above, and returns how many trees that joined. */
static uint32_t unite_upwards(const job *work, uint32_t row, uint32_t col) {
    const uint32_t cols = work->input->grid.cols, corners = work->input->connectivity == 8;
    uint32_t unions = 0;
    for (uint32_t above = col - corners; above != col + corners + 1; above++) {
        if (value_at(work, row - 1, above) == value_at(work, row, col)) {
            unions += unite(work, row * cols + col, (row - 1) * cols + above);
        }
    }
    return unions;
}

static void unite_strip(void *shared, uint32_t strip) {
    const job *work = shared;
    const uint32_t top = top_row(work, strip), end = top_row(work, strip + 1);
    const uint32_t cols = work->input->grid.cols;
    for (uint32_t row = top; row < end; row++) {
        for (uint32_t col = 0, cell = row * cols; col < cols; col++, cell++) {
            const uint8_t value = value_at(work, row, col);
            work->parents[cell] =
                value && value == value_at(work, row, col - 1) ? work->parents[cell - 1] : cell;
            if (value && row > top) {
                unite_upwards(work, row, col);
            }
        }
    }
    /* A parent comes before its child, so one pass points every cell at its root. */
    for (uint32_t cell = top * cols; cell < end * cols; cell++) {
        work->parents[cell] = work->parents[work->parents[cell]];
    }
}

static uint64_t join_seams(const job *work) {
    uint64_t unions = 0;
    for (uint32_t strip = 1; strip < work->strips; strip++) {
        const uint32_t row = top_row(work, strip);
        for (uint32_t col = 0; col < work->input->grid.cols; col++) {
            unions += value_at(work, row, col) ? unite_upwards(work, row, col) : 0;
        }
    }
    return unions;
}

static void count_roots(void *shared, uint32_t strip) {
    const job *work = shared;
    const uint32_t cols = work->input->grid.cols, end = top_row(work, strip + 1);
    uint32_t count = 0;
    for (uint32_t row = top_row(work, strip); row < end; row++) {
        for (uint32_t col = 0, cell = row * cols; col < cols; col++, cell++) {
            if (work->parents[cell] == cell && value_at(work, row, col)) {
                work->ranks[cell] = ++count;
            }
        }
    }
    work->roots_above[strip + 1] = count;
}

/* Other threads read the same trees now, so no path is halved. */
static void write_strip(void *shared, uint32_t strip) {
    const job *work = shared;
    const uint32_t cols = work->input->grid.cols, end = top_row(work, strip + 1);
    const uint32_t top = top_row(work, strip);
    uint32_t *labels = work->answer->labels;
    const size_t stride = work->answer->stride;
    uint32_t last_parent = UINT32_MAX, label = 0;
    for (uint32_t row = top; row < end; row++) {
        for (uint32_t col = 0, cell = row * cols; col < cols; col++, cell++) {
            const bool open = value_at(work, row, col);
            if (open && work->parents[cell] != last_parent) {
                last_parent = work->parents[cell];
                const uint32_t root = find(work->parents, cell, false);
                label = work->roots_above[strip_of(work, root / cols)] + work->ranks[root];
            }
            labels[row * stride + col] = open ? label : 0;
        }
    }
}

static fb_status solve_label(const fb_input *input, fb_answer *answer, fb_context *context) {
    const uint32_t rows = input->grid.rows;
    const uint32_t strips = context->threads * fb_parameter_value(context, parameters, STRIPS);
    const size_t bytes = sizeof(uint32_t) * rows * input->grid.cols;
    job work = {.input = input,
                .answer = answer,
                .strips = strips < rows ? strips : rows,
                .halves = fb_parameter_value(context, parameters, FIND) == FIND_HALVE};
    work.parents = context->scratch(context, bytes);
    work.ranks = context->scratch(context, bytes);
    work.roots_above = context->scratch(context, sizeof(uint32_t) * (work.strips + 1));
    if (!work.parents || !work.ranks || !work.roots_above) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "unite");
    context->parallel_for(context, work.strips, unite_strip, &work);
    fb_enter_phase(context, "seams");
    fb_count(context, "seam unions", join_seams(&work));
    fb_enter_phase(context, "number");
    context->parallel_for(context, work.strips, count_roots, &work);
    work.roots_above[0] = 0;
    for (uint32_t strip = 0; strip < work.strips; strip++) {
        work.roots_above[strip + 1] += work.roots_above[strip];
    }
    answer->regions = work.roots_above[work.strips];
    fb_enter_phase(context, "write");
    context->parallel_for(context, work.strips, write_strip, &work);
    return FB_OK;
}

const fb_variant fb_plugin = {
    .interface_version = FB_INTERFACE_VERSION,
    .traits = FB_USES_THREADS,
    .name = "strips",
    .label = {solve_label, "union-find in strips of rows, joined at the seams"},
    .parameters = parameters,
};
