/* Guard pages, odd strides and junk. */
#include "bench/stress/hostile.h"

#include "bench/support/diagnostics.h"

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

/* The padding looks like cells, so that a solver which reads it goes wrong. */
static void lay_out_grid(hostile_call *call, const fb_grid *source, hostile_layout layout) {
    size_t stride = stride_for(source->cols, layout, 3);
    call->grid = guarded_create((source->rows - 1) * stride + source->cols, layout);
    for (uint32_t row = 0; row < source->rows; row++) {
        uint8_t *cells = call->grid.bytes + row * stride;
        memcpy(cells, source->cells + row * source->stride, source->cols);
        for (size_t col = source->cols; col < stride && row + 1 < source->rows; col++) {
            cells[col] = col + 2 == stride ? 'L' : cells[source->cols - 1];
        }
    }
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    mprotect(call->grid.mapping + page, call->grid.mapped - 2 * page, PROT_READ);
    call->input.grid.cells = call->grid.bytes;
    call->input.grid.stride = stride;
}

static size_t element_size(const fb_input *input) {
    return input->problem == FB_LABEL ? sizeof(uint32_t) : input->problem != FB_SWANS;
}

hostile_call hostile_call_create(const fb_input *input, hostile_layout layout) {
    /* A '.' also fools a ward solver that takes its answer for a record of where it has been. */
    hostile_call call = {.input = *input, .junk = layout == LAYOUT_PACKED ? JUNK : '.'};
    const fb_grid *grid = &input->grid;
    lay_out_grid(&call, grid, layout);
    call.answer.stride = stride_for(grid->cols, layout, 9);
    call.output_size = ((grid->rows - 1) * call.answer.stride + grid->cols) * element_size(input);
    call.output = guarded_create(call.output_size, layout);
    if (input->problem == FB_LABEL) {
        call.answer.labels = (uint32_t *)call.output.bytes;
    } else if (input->problem != FB_SWANS) {
        call.answer.cells = call.output.bytes;
    }
    return call;
}

void soil_answer(hostile_call *call) {
    memset(call->output.bytes, call->junk, call->output_size);
}

uint32_t overrun_row(const hostile_call *call) {
    size_t element = element_size(&call->input), row_size = call->answer.stride * element;
    for (uint32_t row = 0; row + 1 < call->input.grid.rows; row++) {
        for (size_t i = call->input.grid.cols * element; i < row_size; i++) {
            if (call->output.bytes[row * row_size + i] != call->junk) {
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
