#include "bench/measure/worker/worker.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>

/* The cells start a cache line into their page, as they do in an image. At the same offset as the
 * answer, the CPU would take loads from one for stores to the other. */
enum { CACHE_LINE = 64 };

static size_t wards_offset(const fb_input *input) {
    return (fb_shape_bytes(fb_input_shape(input)) / CACHE_LINE + 2) * CACHE_LINE;
}

/* Outside the heap and paged in, so that it is no part of the solver's memory. */
static void *map_buffer(size_t bytes) {
    void *buffer = mmap(NULL, bytes ? bytes : 1, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    if (buffer == MAP_FAILED) {
        reply_failure(RESULT_OUT_OF_MEMORY, "no memory for the input and the answer");
    }
    return buffer;
}

static size_t larger(size_t first, size_t second) {
    return first > second ? first : second;
}

void kernel_allocate(kernel *tested, const image_list *lists, size_t list_count) {
    size_t answer_capacity = 0;
    for (size_t list = 0; list < list_count; list++) {
        for (size_t i = 0; i < lists[list].count; i++) {
            const fb_input *input = &lists[list].images[i].input;
            tested->input_capacity = larger(
                tested->input_capacity, wards_offset(input) + input->ward_count * sizeof(fb_cell));
            answer_capacity = larger(answer_capacity, answer_bytes(input));
        }
    }
    const case_image *own = &lists[0].images[0];
    tested->input_buffer = map_buffer(tested->input_capacity);
    tested->answer =
        fb_answer_over(fb_descriptor(own->input.problem), map_buffer(answer_capacity), 0);
    if (tested->statistics) {
        tested->table.capacity = own->answer.regions;
        tested->table.regions = reallocate(NULL, own->answer.regions, sizeof(fb_region_stats));
    }
    tested->workspace = fb_workspace_create(NULL);
    if (!tested->workspace) {
        reply_failure(RESULT_OUT_OF_MEMORY, "no memory for a workspace");
    }
}

void kernel_spoil_answer(kernel *tested, uint8_t junk) {
    void *buffer = fb_answer_buffer(fb_descriptor(tested->input.problem), &tested->answer);
    if (buffer) {
        memset(buffer, junk, answer_bytes(&tested->input));
    }
    if (tested->table.regions) {
        memset(tested->table.regions, junk, tested->table.capacity * sizeof(fb_region_stats));
    }
    tested->table.count = 0;
}

void kernel_place(kernel *tested, const case_image *image, uint8_t junk) {
    const fb_input *source = &image->input;
    uint8_t *cells = tested->input_buffer + CACHE_LINE;
    fb_cell *wards = (fb_cell *)(tested->input_buffer + wards_offset(source));
    tested->input = *source;
    tested->input.grid.cells = cells;
    tested->input.wards = wards;
    tested->answer.stride = source->grid.cols;
    tested->error.status = FB_OK;
    kernel_spoil_answer(tested, junk);
    memcpy(cells, source->grid.cells, fb_shape_bytes(fb_input_shape(source)));
    memcpy(wards, source->wards, source->ward_count * sizeof *wards);
}

void kernel_protect_input(const kernel *tested, bool read_only) {
    mprotect(tested->input_buffer, tested->input_capacity,
             PROT_READ | (read_only ? 0 : PROT_WRITE));
}

void kernel_call(void *user) {
    kernel *tested = user;
    if (tested->error.status != FB_OK) {
        return;
    }
    start_observation();
    tested->error.status =
        tested->statistics ? fb_label_regions(&tested->input, &tested->answer, NULL, &tested->table,
                                              &tested->options, tested->workspace, &tested->error)
                           : fb_solve(&tested->input, &tested->answer, &tested->options,
                                      tested->workspace, &tested->error);
}

void set_alarm(double seconds) {
    time_t whole = (time_t)seconds;
    struct itimerval timer = {.it_value = {whole, (suseconds_t)((seconds - (double)whole) * 1e6)}};
    setitimer(ITIMER_REAL, &timer, NULL);
}
