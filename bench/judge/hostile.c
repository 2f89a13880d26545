/* Guard pages, odd strides, wide values and junk. */
#include "bench/judge/hostile.h"

#include "bench/base/diagnostics.h"
#include "generators/random.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { JUNK = 0xA5 };

static guarded_buffer guarded_create(size_t size, hostile_layout layout) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE), inner = (size + page - 1) / page * page;
    guarded_buffer buffer = {.mapped = inner + 2 * page};
    buffer.mapping = mmap(NULL, buffer.mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (buffer.mapping == MAP_FAILED ||
        mprotect(buffer.mapping + page, inner, PROT_READ | PROT_WRITE) != 0) {
        die(EXIT_MACHINE, "out of memory");
    }
    buffer.bytes = buffer.mapping + page + (layout == LAYOUT_PACKED ? inner - size : 0);
    return buffer;
}

static size_t stride_for(uint32_t cols, hostile_layout layout, size_t padding) {
    return layout == LAYOUT_PACKED ? cols : (cols + padding) | 1;
}

/* Where the rows lie, in elements. Rows count on from one layer to the next. */
typedef struct spacing {
    fb_shape shape;
    size_t stride, layer_stride;
} spacing;

/* A padded layer's stride is odd, and no multiple of a row's. */
static spacing spacing_for(fb_shape shape, hostile_layout layout, size_t padding) {
    const size_t stride = stride_for(shape.cols, layout, padding), layer = shape.rows * stride;
    return (spacing){shape, stride,
                     layout == LAYOUT_PACKED || shape.layers == 1 ? layer : (layer + 1) | 1};
}

static size_t row_start(const spacing *rows, size_t row) {
    return row / rows->shape.rows * rows->layer_stride + row % rows->shape.rows * rows->stride;
}

static size_t span_of(const spacing *rows) {
    return row_start(rows, fb_shape_rows(rows->shape) - 1) + rows->shape.cols;
}

/* The elements from a row's start to the next one's. The last row has no padding. */
static size_t room_of_row(const spacing *rows, size_t row) {
    return row + 1 < fb_shape_rows(rows->shape) ? row_start(rows, row + 1) - row_start(rows, row)
                                                : rows->shape.cols;
}

/* Packed: the byte alone, in a place that depends on its value, so a solver that looks at part of a
 * cell loses or joins regions. Padded: the byte, under bits that are drawn for its region, so there
 * are as many values as regions and half have the sign bit. Cells that touch stay equal or unequal.
 */
static uint64_t widen(uint8_t value, uint32_t region, size_t cell_bytes, hostile_layout layout) {
    if (layout == LAYOUT_PACKED || value == 0) {
        return (uint64_t)value << 8 * (value % cell_bytes);
    }
    return random_mix(region) << 8 | value;
}

static void store_cell(uint8_t *cell, size_t cell_bytes, uint64_t value) {
    uint16_t half = (uint16_t)value;
    uint32_t word = (uint32_t)value;
    memcpy(cell,
           cell_bytes == 2   ? (void *)&half
           : cell_bytes == 4 ? (void *)&word
                             : &value,
           cell_bytes);
}

/* The padding looks like cells, so that a solver which reads it goes wrong: it repeats the row's
 * last cell, but for a swan or a letter near its end. */
static void lay_out_grid(hostile_call *call, uint32_t cell_bytes, const fb_answer *expected,
                         hostile_layout layout) {
    const fb_grid source = call->input.grid;
    fb_shape shape = fb_input_shape(&call->input);
    bool widens = shape.cell_bytes < cell_bytes;
    shape.cell_bytes = cell_bytes;
    const spacing rows = spacing_for(shape, layout, 3);
    const size_t width = fb_shape_row_bytes(shape);
    call->grid = guarded_create(span_of(&rows) * cell_bytes, layout);
    for (size_t row = 0; row < fb_shape_rows(shape); row++) {
        const size_t stride = room_of_row(&rows, row) * cell_bytes;
        uint8_t *cells = call->grid.bytes + row_start(&rows, row) * cell_bytes;
        const uint8_t *values = source.cells + row * source.stride;
        memcpy(cells, values, widens ? 0 : width);
        for (size_t col = 0; widens && col < source.cols; col++) {
            uint32_t region = expected->labels[row * expected->stride + col];
            store_cell(cells + col * cell_bytes, cell_bytes,
                       widen(values[col], region, cell_bytes, layout));
        }
        for (size_t at = width; at < stride; at++) {
            cells[at] = at + 2 == stride ? 'L' : cells[width - cell_bytes + at % cell_bytes];
        }
    }
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    mprotect(call->grid.mapping + page, call->grid.mapped - 2 * page, PROT_READ);
    fb_set_grid(&call->input, fb_grid_over(call->grid.bytes, shape));
    call->input.grid.stride = rows.stride * cell_bytes;
    call->input.grid.layer_stride = rows.layer_stride * cell_bytes;
}

hostile_call hostile_call_create(const fb_input *input, uint32_t cell_bytes,
                                 const fb_answer *expected, hostile_layout layout) {
    /* A '.' also fools a ward solver that takes its answer for a record of where it has been. */
    hostile_call call = {.input = *input, .junk = layout == LAYOUT_PACKED ? JUNK : '.'};
    lay_out_grid(&call, cell_bytes, expected, layout);
    const fb_problem_descriptor *form = fb_descriptor(call.input.problem);
    const spacing rows = spacing_for(fb_input_shape(input), layout, 9);
    call.output_size = span_of(&rows) * fb_answer_cell_bytes(form);
    call.output = guarded_create(call.output_size, layout);
    call.answer = fb_answer_over(form, call.output.bytes, rows.stride);
    call.answer.layer_stride = rows.layer_stride;
    return call;
}

void soil_answer(hostile_call *call) {
    memset(call->output.bytes, call->junk, call->output_size);
}

uint32_t overrun_row(const hostile_call *call) {
    size_t element = fb_answer_cell_bytes(fb_descriptor(call->input.problem));
    const spacing rows = {fb_input_shape(&call->input), call->answer.stride,
                          call->answer.layer_stride};
    for (uint32_t row = 0; row < fb_shape_rows(rows.shape); row++) {
        const uint8_t *bytes = call->output.bytes + row_start(&rows, row) * element;
        for (size_t i = rows.shape.cols * element, end = room_of_row(&rows, row) * element; i < end;
             i++) {
            if (bytes[i] != call->junk) {
                return row + 1;
            }
        }
    }
    return 0;
}

void hostile_call_free(hostile_call *call) {
    munmap(call->grid.mapping, call->grid.mapped);
    munmap(call->output.mapping, call->output.mapped);
}

static void *allocate_junk(void *user, size_t bytes) {
    (void)user;
    void *memory;
    return posix_memalign(&memory, 64, bytes) == 0 ? memset(memory, JUNK, bytes) : NULL;
}

static void release_junk(void *user, void *memory, size_t bytes) {
    (void)user, (void)bytes;
    free(memory);
}

fb_workspace *soiled_workspace(void) {
    fb_workspace *workspace =
        fb_workspace_create(&(fb_allocator){allocate_junk, release_junk, NULL});
    if (!workspace) {
        die(EXIT_MACHINE, "out of memory");
    }
    return workspace;
}
