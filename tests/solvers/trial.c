#include "tests/solvers/trial.h"

#include "generators/patterns.h"

#include <floodbench/problem.h>

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { DIRT = 0xA5 };

void trial_failed(const char *file, int line, const char *what) {
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    abort();
}

static void *allocate_dirty(void *user, size_t bytes) {
    (void)user;
    void *memory = NULL;
    ENSURE(posix_memalign(&memory, 64, bytes) == 0);
    memset(memory, DIRT, bytes);
    return memory;
}

static void release_dirty(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

trial trial_start(const char *reference, const uint32_t *thread_counts) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    trial run = {.workspace =
                     fb_workspace_create(&(fb_allocator){allocate_dirty, release_dirty, 0}),
                 .reference = reference,
                 .thread_counts = thread_counts,
                 .guarded_size = (size_t)16 << 20};
    uint8_t *mapping =
        mmap(NULL, run.guarded_size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ENSURE(run.workspace && mapping != MAP_FAILED);
    run.guarded = mapping + page;
    ENSURE(mprotect(run.guarded, run.guarded_size, PROT_READ | PROT_WRITE) == 0);
    return run;
}

void trial_end(trial *run) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    ENSURE(run->solves > 0);
    munmap(run->guarded - page, run->guarded_size + 2 * page);
    fb_workspace_destroy(run->workspace);
}

/* Against the upper guard page, or with odd padding the lower. The padding looks like cells. */
static fb_grid guarded_copy(const trial *run, const fb_input *input, uint32_t padding) {
    const fb_grid *grid = &input->grid;
    size_t width = fb_input_shape(input).cell_bytes;
    size_t stride = (grid->cols + padding) * width, size = grid->rows * stride - padding * width;
    ENSURE(size <= run->guarded_size);
    uint8_t *cells = padding % 2 ? run->guarded : run->guarded + run->guarded_size - size;
    memset(cells, grid->cells[0], size);
    for (uint32_t row = 0; row < grid->rows; row++) {
        memcpy(cells + row * stride, grid->cells + row * grid->stride, grid->cols * width);
    }
    fb_grid copy = fb_grid_over(cells, fb_input_shape(input));
    copy.stride = stride;
    return copy;
}

static void describe(const fb_input *input, const fb_options *options, fb_cell where) {
    fprintf(stderr, "%s %ux%u, connectivity %u: %s (%s, %u threads) differs at (%u, %u)\n",
            fb_problem_describe(input->problem)->name, input->grid.rows, input->grid.cols,
            input->connectivity, options->variant->name, fb_isa_name(options->isa),
            options->threads, where.row, where.col);
    for (uint32_t row = 0; row < input->grid.rows && row < 40; row++) {
        for (uint32_t col = 0; col < input->grid.cols && col < 200; col++) {
            uint8_t cell = input->grid.cells[row * input->grid.stride + col];
            fputc(cell >= ' ' && cell <= '~' ? cell : '0' + cell % 10, stderr);
        }
        fputc('\n', stderr);
    }
}

static void check_one(trial *run, const fb_input *input, const fb_options *options,
                      const fb_answer *expected) {
    const fb_grid *grid = &input->grid;
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    size_t cell_size = problem->has_values ? sizeof(uint32_t) : 1;
    size_t stride = grid->stride / grid->cell_bytes;
    size_t size = ((grid->rows - 1) * stride + grid->cols) * cell_size;
    void *buffer = malloc(size);
    ENSURE(buffer);
    memset(buffer, DIRT, size);
    fb_answer answer = {
        .cells = buffer, .labels = buffer, .stride = stride, .day = DIRT, .regions = DIRT};
    fb_cell where = {0, 0};
    if (fb_solve(input, &answer, options, run->workspace, NULL) != FB_OK ||
        !fb_answers_equal(input, expected, &answer, &where)) {
        describe(input, options, where);
        trial_failed(__FILE__, __LINE__, "the answers agree");
    }
    for (size_t row = 1; row < grid->rows; row++) {
        for (size_t col = grid->cols * cell_size; col < stride * cell_size; col++) {
            ENSURE(answer.cells[(row - 1) * stride * cell_size + col] == DIRT);
        }
    }
    free(buffer);
    run->solves++;
}

static void check_variant(trial *run, const fb_input *input, const fb_variant *variant,
                          const fb_answer *expected) {
    for (int isa = FB_ISA_PORTABLE; isa < FB_ISA_COUNT; isa++) {
        bool used = isa == FB_ISA_PORTABLE || (variant->traits & FB_USES_SIMD);
        for (size_t i = 0; used && fb_isa_available((fb_isa)isa) && run->thread_counts[i]; i++) {
            if (i == 0 || (variant->traits & FB_USES_THREADS)) {
                fb_options options = {variant, run->thread_counts[i], (fb_isa)isa,
                                      FB_FORCE_THREADS};
                check_one(run, input, &options, expected);
            }
        }
    }
}

void trial_agree(trial *run, const fb_input *input, uint32_t padding) {
    fb_input task = *input;
    task.grid = guarded_copy(run, input, padding);
    fb_options reference = {.variant = fb_variant_find(run->reference)};
    fb_answer expected;
    ENSURE(reference.variant && fb_answer_create(input, &expected, NULL) == FB_OK);
    uint32_t widest = fb_descriptor(task.problem)->has_connectivity ? 8 : 4;
    for (task.connectivity = 4; task.connectivity <= widest; task.connectivity += 4) {
        ENSURE(fb_solve(&task, &expected, &reference, run->workspace, NULL) == FB_OK);
        for (size_t i = 0; i < fb_variant_count(); i++) {
            const fb_variant *variant = fb_variant_at(i);
            if (variant != reference.variant && strcmp(variant->name, "naive") != 0 &&
                (task.grid.cell_bytes == 1 || (variant->traits & FB_WIDE_VALUES))) {
                check_variant(run, &task, variant, &expected);
            }
        }
    }
    fb_answer_free(&expected);
}

static void draw_cells(fb_case *instance, random_stream *random) {
    static const uint8_t alphabets[FB_PROBLEM_COUNT][4] = {
        {'a', 0, 'c', 255}, {'0', '1', 255, 2}, {'.', 'X', 'X', 'X'}, {1, 0, 255, 128}};
    static const uint32_t shares[] = {0, 2, 20, 300, 500, 593, 700, 850, 980, 1000};
    uint32_t cols = instance->input.grid.cols, size = instance->input.grid.rows * cols;
    uint32_t first_share = shares[random_below(random, COUNT_OF(shares))];
    uint32_t copy_up = shares[random_below(random, 9)] * random_below(random, 2);
    uint32_t copy_left = shares[random_below(random, 9)] * random_below(random, 2);
    uint32_t others = 1 + 2 * random_below(random, 2);
    uint8_t *cells = instance->cells;
    for (uint32_t cell = 0; cell < size; cell++) {
        bool first = random_below(random, 1000) < first_share;
        cells[cell] =
            alphabets[instance->input.problem][first ? 0 : 1 + random_below(random, others)];
        if (cell >= cols && random_below(random, 1000) < copy_up) {
            cells[cell] = cells[cell - cols];
        } else if (cell > 0 && random_below(random, 1000) < copy_left) {
            cells[cell] = cells[cell - 1];
        }
    }
}

static void draw_trip(fb_case *instance, random_stream *random) {
    const fb_grid *grid = &instance->input.grid;
    char trip[600];
    size_t length = random_below(random, random_below(random, 2) ? 8 : sizeof trip);
    fb_cell start = {random_below(random, grid->rows), random_below(random, grid->cols)};
    fb_cell at = start;
    for (size_t i = 0; i < length; i++) {
        bool repeats = i > 0 && random_below(random, 8) > 0;
        trip[i] = (repeats ? trip + i - 1 : &"UDLRW"[random_below(random, 5)])[0];
        fb_cell next = {at.row + (trip[i] == 'D') - (trip[i] == 'U'),
                        at.col + (trip[i] == 'R') - (trip[i] == 'L')};
        if (next.row < grid->rows && next.col < grid->cols) {
            at = next;
        } else {
            trip[i] = 'W';
        }
    }
    ENSURE(fb_case_set_trip(instance, start, trip, length, NULL) == FB_OK);
}

fb_case trial_random_case(fb_problem problem, uint32_t rows, uint32_t cols, random_stream *random) {
    fb_case instance;
    cols += problem == FB_SWANS && rows * cols == 1;
    ENSURE(fb_case_create(problem, rows, cols, &instance, NULL) == FB_OK);
    draw_cells(&instance, random);
    if (problem == FB_WARD) {
        draw_trip(&instance, random);
    } else if (problem == FB_SWANS) {
        uint32_t first = random_below(random, rows * cols);
        uint32_t second = random_below(random, rows * cols - 1);
        instance.cells[first] = instance.cells[second + (second >= first)] = 'L';
    }
    return instance;
}

fb_input trial_widen(const fb_input *input, size_t cell_bytes, random_stream *random) {
    fb_input wide = *input;
    size_t count = (size_t)input->grid.rows * input->grid.cols;
    uint8_t *cells = calloc(count, cell_bytes);
    ENSURE(cells);
    uint32_t varying = random_below(random, (uint32_t)cell_bytes);
    uint8_t filler = (uint8_t)(255 * random_below(random, 2));
    for (size_t cell = 0; cell < count; cell++) {
        memset(cells + cell * cell_bytes, input->grid.cells[cell] ? filler : 0, cell_bytes);
        cells[cell * cell_bytes + varying] = input->grid.cells[cell];
    }
    fb_set_grid(&wide, fb_grid_over(cells, (fb_shape){1, input->grid.rows, input->grid.cols,
                                                      (uint32_t)cell_bytes}));
    return wide;
}

void trial_patterns(trial *run, fb_problem problem, uint32_t rows, uint32_t cols) {
    for (size_t i = 0; i < pattern_count(problem); i++) {
        fb_case instance;
        ENSURE(pattern_generate(problem, pattern_at(problem, i).name, fb_flat_shape(rows, cols), 1,
                                &instance, NULL) == FB_OK);
        trial_agree(run, &instance.input, (uint32_t)i % 3);
        fb_case_free(&instance);
    }
}
