/* An image is a header, the cells, the wards and the answer, each aligned to a cache line. Other
 * builds read and write it too, so a new field goes into the header's padding and is 0 for them. */
#include "bench/measure/worker/protocol.h"

#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { ALIGNMENT = 64 };

typedef struct image_header {
    uint32_t problem; /* the constant that gives the cells' width too */
    uint32_t connectivity, rows, cols;
    uint32_t ward_count, last_row, last_col, day, regions;
    uint32_t unsolved, layers;
} image_header;

static size_t aligned(size_t size) {
    return (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
}

size_t answer_bytes(const fb_input *input) {
    return fb_shape_cells(fb_input_shape(input)) *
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
    fb_shape shape = fb_input_shape(&image->input);
    fb_input named = image->input, *input = &named;
    fb_set_grid(&named, fb_grid_over(NULL, shape));
    image_header header = {.problem = input->problem,
                           .connectivity = input->connectivity,
                           .rows = shape.rows,
                           .cols = shape.cols,
                           .ward_count = (uint32_t)input->ward_count,
                           .last_row = input->last.row,
                           .last_col = input->last.col,
                           .day = image->answer.day,
                           .regions = image->answer.regions,
                           .unsolved = !image->solved,
                           .layers = shape.layers};
    write_section(stream, &header, sizeof header);
    for (uint32_t row = 0; row < fb_shape_rows(shape); row++) {
        fwrite(fb_grid_row(&image->input.grid, row), 1, fb_shape_row_bytes(shape), stream);
    }
    write_padding(stream, fb_shape_bytes(shape));
    write_section(stream, input->wards, input->ward_count * sizeof *input->wards);
    if (image->solved) {
        write_section(stream, fb_answer_buffer(fb_descriptor(input->problem), &image->answer),
                      answer_bytes(input));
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
    fb_input input = {.problem = (fb_problem)header.problem,
                      .connectivity = header.connectivity,
                      .grid = {.rows = header.rows, .cols = header.cols, .layers = header.layers},
                      .ward_count = header.ward_count,
                      .last = {header.last_row, header.last_col}};
    fb_shape shape = fb_input_shape(&input);
    input.grid = fb_grid_over(bytes + aligned(sizeof header), shape);
    *image = (case_image){.input = input, .solved = !header.unsolved};
    size_t wards_at = aligned(sizeof header) + aligned(fb_shape_bytes(shape));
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
