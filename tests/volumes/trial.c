#include "tests/volumes/trial.h"

#include <stdlib.h>
#include <string.h>

enum { DIRT = 0xA5, MOST_CELLS = 12000 };

const uint32_t volume_thread_counts[] = {1, 1, 2, 3, 7, 16, 0};

fb_shape random_shape(random_stream *random, bool flat) {
    static const uint32_t widths[] = {1, 2, 3, 31, 63, 64, 65, 127, 128, 129, 200, 257, 513, 600};
    static const uint32_t longest[] = {2, 4, 9, 40};
    for (;;) {
        fb_shape shape = {
            .layers = flat ? 1 : 2 + random_below(random, longest[random_below(random, 4)]),
            .rows = 1 + random_below(random, longest[random_below(random, 4)]),
            .cols = random_below(random, 3) ? widths[random_below(random, COUNT_OF(widths))]
                                            : 1 + random_below(random, 20)};
        if (fb_shape_cells(shape) <= MOST_CELLS) {
            return shape;
        }
    }
}

void locate(fb_shape shape, size_t cell, uint32_t place[3]) {
    place[0] = (uint32_t)(cell / shape.cols / shape.rows);
    place[1] = (uint32_t)(cell / shape.cols % shape.rows);
    place[2] = (uint32_t)(cell % shape.cols);
}

bool lies_on(uint32_t sides, fb_shape shape, size_t cell) {
    uint32_t at[3];
    locate(shape, cell, at);
    return ((sides & FB_FRONT_AND_BACK) && (at[0] == 0 || at[0] == shape.layers - 1)) ||
           ((sides & FB_TOP_AND_BOTTOM) && (at[1] == 0 || at[1] == shape.rows - 1)) ||
           ((sides & FB_LEFT_AND_RIGHT) && (at[2] == 0 || at[2] == shape.cols - 1));
}

void add_cell(fb_region_stats *region, fb_shape shape, size_t cell, uint64_t value) {
    uint32_t at[3];
    locate(shape, cell, at);
    if (region->area++ == 0) {
        *region = (fb_region_stats){value, .area = 1, .front = at[0], .top = at[1], .left = at[2]};
    }
    region->layer_sum += at[0];
    region->row_sum += at[1];
    region->col_sum += at[2];
    region->back = at[0];
    region->top = at[1] < region->top ? at[1] : region->top;
    region->bottom = at[1] > region->bottom ? at[1] : region->bottom;
    region->left = at[2] < region->left ? at[2] : region->left;
    region->right = at[2] > region->right ? at[2] : region->right;
}

/* In cells. */
typedef struct layout {
    size_t stride, layer_stride;
} layout;

static size_t index_in(layout steps, fb_shape shape, size_t cell) {
    uint32_t place[3];
    locate(shape, cell, place);
    return place[0] * steps.layer_stride + place[1] * steps.stride + place[2];
}

static size_t span_of(layout steps, fb_shape shape) {
    return index_in(steps, shape, fb_shape_cells(shape) - 1) + 1;
}

/* Without gaps, with gaps after rows or layers, or with the layers' rows taking turns. */
static layout random_layout(fb_shape shape, random_stream *random) {
    size_t row = shape.cols + (random_below(random, 3) ? 0 : random_below(random, 4));
    size_t gap = random_below(random, 3) ? 0 : random_below(random, 4);
    return random_below(random, 5) ? (layout){row, row * shape.rows + gap}
                                   : (layout){row * shape.layers + gap, row};
}

static void draw_boxes(uint8_t *cells, fb_shape shape, uint32_t kinds, random_stream *random) {
    const uint32_t sides[3] = {shape.layers, shape.rows, shape.cols};
    for (uint32_t boxes = random_below(random, 12); boxes; boxes--) {
        uint32_t first[3], length[3];
        uint8_t value = (uint8_t)random_below(random, kinds + 1);
        for (int axis = 0; axis < 3; axis++) {
            first[axis] = random_below(random, sides[axis]);
            length[axis] = 1 + random_below(random, sides[axis] - first[axis]);
        }
        for (size_t layer = first[0]; layer < first[0] + length[0]; layer++) {
            for (size_t row = first[1]; row < first[1] + length[1]; row++) {
                memset(cells + (layer * shape.rows + row) * shape.cols + first[2], value,
                       length[2]);
            }
        }
    }
}

/* A cell mostly copies an earlier neighbour, or is noise. The first layers may hold one value. */
static void draw(uint8_t *cells, fb_shape shape, random_stream *random) {
    static const uint32_t densities[] = {2, 10, 14, 31, 50, 70, 95, 100};
    static const uint32_t copying[] = {0, 0, 60, 90, 99};
    const size_t size = fb_shape_cells(shape), area = (size_t)shape.rows * shape.cols;
    const size_t steps[] = {1, shape.cols, area, shape.cols + 1, area + 1, area + shape.cols - 1};
    uint32_t kinds = random_below(random, 2) ? 1 : 2 + random_below(random, 6);
    uint32_t density = densities[random_below(random, COUNT_OF(densities))];
    uint32_t copies = copying[random_below(random, COUNT_OF(copying))];
    size_t plain = random_below(random, 3) ? 0 : random_below(random, (uint32_t)size);
    size_t step = 1;
    for (size_t cell = 0; cell < size; cell++) {
        if (random_below(random, 50) == 0) {
            step = steps[random_below(random, COUNT_OF(steps))];
        }
        uint32_t value = cell < plain ? 1 : 1 + random_below(random, kinds);
        cells[cell] = cell >= step && random_below(random, 100) < copies ? cells[cell - step]
                      : random_below(random, 100) < density              ? (uint8_t)value
                                                                         : 0;
    }
    if (random_below(random, 3) == 0) {
        draw_boxes(cells, shape, kinds, random);
    }
}

fb_input random_input(const trial *run, fb_shape shape, random_stream *random) {
    const size_t size = fb_shape_cells(shape);
    const size_t width = random_below(random, 2) ? 1 : 1u << random_below(random, 4);
    const size_t byte = random_below(random, (uint32_t)width);
    const layout steps = random_layout(shape, random);
    const size_t bytes = span_of(steps, shape) * width;
    uint8_t *drawn = calloc(size, 1);
    ENSURE(drawn && bytes <= run->guarded_size);
    draw(drawn, shape, random);
    uint8_t *cells = run->guarded + (random_below(random, 2) ? 0 : run->guarded_size - bytes);
    memset(cells, 1, bytes);
    for (size_t cell = 0; cell < size; cell++) {
        uint8_t *to = memset(cells + index_in(steps, shape, cell) * width, 0, width);
        to[byte] = drawn[cell];
    }
    free(drawn);
    return (fb_input){.problem = FB_LABEL,
                      .connectivity =
                          fb_connectivities(shape)[random_below(random, shape.layers > 1 ? 3 : 2)],
                      .grid = {.cells = cells,
                               .rows = shape.rows,
                               .cols = shape.cols,
                               .stride = steps.stride * width,
                               .cell_bytes = (uint32_t)width,
                               .layers = shape.layers,
                               .layer_stride = steps.layer_stride * width}};
}

void choose_background(fb_input *input, random_stream *random) {
    const uint32_t cells = (uint32_t)fb_shape_cells(fb_grid_shape(&input->grid));
    const uint32_t kind = random_below(random, 6);
    input->background = kind < 4    ? 0
                        : kind == 4 ? value_at(&input->grid, random_below(random, cells))
                                    : UINT64_MAX;
}

uint64_t value_at(const fb_grid *grid, size_t cell) {
    uint32_t place[3];
    locate(fb_grid_shape(grid), cell, place);
    fb_grid layer = fb_grid_layer(grid, place[0]);
    return fb_grid_value(&layer, place[1], place[2]);
}

size_t answer_index(const fb_answer *answer, fb_shape shape, size_t cell) {
    return index_in((layout){answer->stride, fb_answer_offset(answer, shape.rows, 1, 0)}, shape,
                    cell);
}

fb_answer random_answer(fb_shape shape, size_t cell_bytes, random_stream *random) {
    const layout steps = random_layout(shape, random);
    void *buffer = malloc(span_of(steps, shape) * cell_bytes);
    ENSURE(buffer);
    memset(buffer, DIRT, span_of(steps, shape) * cell_bytes);
    return (fb_answer){.cells = buffer,
                       .labels = buffer,
                       .stride = steps.stride,
                       .regions = DIRT,
                       .layer_stride = steps.layer_stride};
}

void release_answer(fb_answer *answer, fb_shape shape, size_t cell_bytes) {
    for (size_t cell = 0; cell < fb_shape_cells(shape); cell += shape.cols) {
        memset(answer->cells + answer_index(answer, shape, cell) * cell_bytes, DIRT,
               shape.cols * cell_bytes);
    }
    size_t bytes = span_of((layout){answer->stride, answer->layer_stride}, shape) * cell_bytes;
    ENSURE(answer->cells[0] == DIRT && memcmp(answer->cells, answer->cells + 1, bytes - 1) == 0);
    free(answer->cells);
}

bool next_options(const trial *run, fb_options *options, random_stream *random) {
    do {
        options->isa = (fb_isa)(options->isa + 1);
    } while (options->isa < FB_ISA_COUNT && !fb_isa_available(options->isa));
    uint32_t counts = 1;
    while (run->thread_counts[counts]) {
        counts++;
    }
    options->threads = run->thread_counts[random_below(random, counts)];
    options->flags |= FB_FORCE_THREADS;
    return options->isa == FB_ISA_PORTABLE ||
           (options->isa < FB_ISA_COUNT && (options->variant->traits & FB_USES_SIMD));
}

fb_answer naive_labels(const fb_input *input) {
    fb_answer answer;
    ENSURE(fb_answer_create(input, &answer, NULL) == FB_OK);
    fb_options options = {.variant = fb_variant_find("naive")};
    ENSURE(fb_solve(input, &answer, &options, NULL, NULL) == FB_OK);
    return answer;
}

void ensure_right(bool right, const char *what, const fb_input *input, const fb_options *options) {
    if (!right) {
        fprintf(stderr, "%s of %u-byte cells, connectivity %u, by %s (%s, %u threads, flags %u)\n",
                fb_size_text(fb_grid_shape(&input->grid)).text, input->grid.cell_bytes,
                input->connectivity, options->variant->name, fb_isa_name(options->isa),
                options->threads, options->flags);
        trial_failed(__FILE__, __LINE__, what);
    }
}
