/* The case file: a header, the cells, the wards and the answer, each aligned to a cache line. */
#include "bench/timing/case_file.h"

#include "bench/support/diagnostics.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ALIGNMENT = 64 };

typedef struct case_header {
    uint32_t problem, connectivity, rows, cols;
    uint32_t ward_count, last_row, last_col, day, regions;
} case_header;

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

size_t answer_size(const fb_input *input) {
    size_t cells = (size_t)input->grid.rows * input->grid.cols;
    return input->problem == FB_LABEL   ? cells * sizeof(uint32_t)
           : input->problem == FB_SWANS ? 0
                                        : cells;
}

void *answer_buffer(const fb_answer *answer) {
    return answer->labels ? (void *)answer->labels : answer->cells;
}

static void write_padding(FILE *stream, size_t written) {
    static const char zeros[ALIGNMENT];
    fwrite(zeros, 1, aligned(written) - written, stream);
}

static void write_section(FILE *stream, const void *bytes, size_t size) {
    if (size > 0) {
        fwrite(bytes, 1, size, stream);
        write_padding(stream, size);
    }
}

void write_case_file(FILE *stream, const solved_case *solved) {
    const fb_input *input = &solved->input;
    const fb_grid *grid = &input->grid;
    case_header header = {input->problem,  input->connectivity,         grid->rows,
                          grid->cols,      (uint32_t)input->ward_count, input->last.row,
                          input->last.col, solved->answer.day,          solved->answer.regions};
    write_section(stream, &header, sizeof header);
    for (uint32_t row = 0; row < grid->rows; row++) {
        fwrite(grid->cells + row * grid->stride, 1, grid->cols, stream);
    }
    write_padding(stream, (size_t)grid->rows * grid->cols);
    write_section(stream, input->wards, input->ward_count * sizeof *input->wards);
    write_section(stream, answer_buffer(&solved->answer), answer_size(input));
}

solved_case map_case_file(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    uint8_t *bytes = MAP_FAILED;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0) {
        bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE,
                     descriptor, 0);
    }
    if (bytes == MAP_FAILED) {
        die(EXIT_MACHINE, "cannot read %s: %s", path, strerror(errno));
    }
    close(descriptor);
    case_header header;
    memcpy(&header, bytes, sizeof header);
    size_t wards_at = aligned(sizeof header) + aligned((size_t)header.rows * header.cols);
    size_t answer_at = wards_at + aligned(header.ward_count * sizeof(fb_cell));
    solved_case solved = {
        .input = {.problem = (fb_problem)header.problem,
                  .connectivity = header.connectivity,
                  .grid = {bytes + aligned(sizeof header), header.rows, header.cols, header.cols},
                  .ward_count = header.ward_count,
                  .last = {header.last_row, header.last_col}},
        .answer = {.stride = header.cols, .day = header.day, .regions = header.regions}};
    if (answer_at + aligned(answer_size(&solved.input)) != (size_t)status.st_size) {
        die(EXIT_USAGE, "%s is not a case file", path);
    }
    solved.input.wards = (const fb_cell *)(bytes + wards_at);
    if (header.problem == FB_LABEL) {
        solved.answer.labels = (uint32_t *)(bytes + answer_at);
    } else if (header.problem != FB_SWANS) {
        solved.answer.cells = bytes + answer_at;
    }
    return solved;
}
