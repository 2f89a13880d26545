/* An image is a header, the cells, the wards and the answer, each aligned to a cache line. Other
 * builds read and write it too, so a new field goes into the header's padding and is 0 for them. */
#include "bench/measure/case_image.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <floodbench/problem.h>

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ALIGNMENT = 64 };

typedef struct image_header {
    uint32_t problem, connectivity, rows, cols;
    uint32_t ward_count, last_row, last_col, day, regions;
    uint32_t unsolved;
} image_header;

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

size_t grid_bytes(const fb_input *input) {
    return (size_t)input->grid.rows * input->grid.cols * fb_descriptor(input->problem)->cell_bytes;
}

size_t answer_bytes(const fb_input *input) {
    return (size_t)input->grid.rows * input->grid.cols *
           fb_answer_cell_bytes(fb_descriptor(input->problem));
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

void write_case_image(FILE *stream, const case_image *image) {
    const fb_input *input = &image->input;
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    const fb_grid *grid = &input->grid;
    image_header header = {.problem = input->problem,
                           .connectivity = input->connectivity,
                           .rows = grid->rows,
                           .cols = grid->cols,
                           .ward_count = (uint32_t)input->ward_count,
                           .last_row = input->last.row,
                           .last_col = input->last.col,
                           .day = image->answer.day,
                           .regions = image->answer.regions,
                           .unsolved = !image->solved};
    write_section(stream, &header, sizeof header);
    for (uint32_t row = 0; row < grid->rows; row++) {
        fwrite(grid->cells + row * grid->stride, problem->cell_bytes, grid->cols, stream);
    }
    write_padding(stream, grid_bytes(input));
    write_section(stream, input->wards, input->ward_count * sizeof *input->wards);
    if (image->solved) {
        write_section(stream, fb_answer_buffer(problem, &image->answer), answer_bytes(input));
    }
}

/* Returns the image's length, or 0 if these bytes hold none. */
static size_t read_image(uint8_t *bytes, size_t size, case_image *image) {
    image_header header = {0};
    memcpy(&header, bytes, size < sizeof header ? size : sizeof header);
    const fb_problem_descriptor *problem = fb_descriptor((fb_problem)header.problem);
    if (!problem) {
        return 0;
    }
    *image =
        (case_image){.input = {.problem = problem->problem,
                               .connectivity = header.connectivity,
                               .grid = {bytes + aligned(sizeof header), header.rows, header.cols,
                                        (size_t)header.cols * problem->cell_bytes},
                               .ward_count = header.ward_count,
                               .last = {header.last_row, header.last_col}},
                     .solved = !header.unsolved};
    size_t wards_at = aligned(sizeof header) + aligned(grid_bytes(&image->input));
    size_t answer_at = wards_at + aligned(header.ward_count * sizeof(fb_cell));
    size_t length = answer_at + (image->solved ? aligned(answer_bytes(&image->input)) : 0);
    if (length > size) {
        return 0;
    }
    image->input.wards = (const fb_cell *)(bytes + wards_at);
    image->answer = fb_answer_over(problem, bytes + answer_at, header.cols);
    image->answer.day = header.day;
    image->answer.regions = header.regions;
    return length;
}

image_list map_case_images(const char *path) {
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    struct stat status;
    uint8_t *bytes = MAP_FAILED;
    if (descriptor >= 0 && fstat(descriptor, &status) == 0) {
        bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE,
                     descriptor, 0);
    }
    if (bytes == MAP_FAILED) {
        die(EXIT_MACHINE, "cannot read %s: %s", path,
            errno == ENOMEM ? "out of memory" : strerror(errno));
    }
    close(descriptor);
    image_list list = {0};
    for (size_t at = 0, size = (size_t)status.st_size; at < size;) {
        list.images = reallocate(list.images, list.count + 1, sizeof *list.images);
        size_t length = read_image(bytes + at, size - at, &list.images[list.count++]);
        if (length == 0) {
            die(EXIT_USAGE, "%s is not a case file", path);
        }
        at += length;
    }
    return list;
}
