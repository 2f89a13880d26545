/* A case as it lies in memory, written to a file so that a worker starts without parsing or
 * solving. A file holds one image or several, and is private to one machine and one run. */
#ifndef FLOODBENCH_TIMING_CASE_IMAGE_H
#define FLOODBENCH_TIMING_CASE_IMAGE_H

#include <floodbench.h>

typedef struct case_image {
    fb_input input;
    bool solved;      /* otherwise there is no answer */
    fb_answer answer; /* with stride = cols */
} case_image;

typedef struct image_list {
    case_image *images;
    size_t count;
} image_list;

/* The bytes of the cells, and of an answer's buffer, without gaps between the rows. */
size_t grid_bytes(const fb_input *input);
size_t answer_bytes(const fb_input *input);

/* The caller checks the stream for errors. */
void write_case_image(FILE *stream, const case_image *image);
/* Read-only, without gaps between the rows, and never empty. Dies on a failure. */
image_list map_case_images(const char *path);

#endif
