/* Buffered writing for the writers, which hand over a few bytes at a time. The first failure is
 * kept, later writes do nothing, and fb_output_finish reports it. */
#ifndef FLOODBENCH_FORMATS_OUTPUT_H
#define FLOODBENCH_FORMATS_OUTPUT_H

#include "formats/decimal.h"

#include <floodbench/shape.h>

typedef struct fb_output {
    FILE *stream;
    int failure; /* an errno value, or 0 */
    size_t used;
    uint8_t buffer[16384];
} fb_output;

void fb_output_start(fb_output *output, FILE *stream);
void fb_output_drain(fb_output *output);
void fb_output_bytes(fb_output *output, const void *bytes, size_t size);
/* Flushes the stream. */
fb_status fb_output_finish(fb_output *output, fb_error *error);

/* Where the next `most` bytes may be put directly; fb_output_advance then takes their end. */
static inline uint8_t *fb_output_reserve(fb_output *output, size_t most) {
    if (sizeof output->buffer - output->used < most) {
        fb_output_drain(output);
    }
    return output->buffer + output->used;
}

static inline void fb_output_advance(fb_output *output, const uint8_t *end) {
    output->used = (size_t)(end - output->buffer);
}

static inline void fb_output_byte(fb_output *output, uint8_t byte) {
    *fb_output_reserve(output, 1) = byte;
    output->used++;
}

/* In decimal, then `closer`. */
static inline void fb_output_number(fb_output *output, uint64_t number, uint8_t closer) {
    fb_output_advance(output,
                      fb_put_number(fb_output_reserve(output, FB_NUMBER_ROOM), number, closer));
}

/* The writers count rows on from one layer to the next. */
static inline const uint32_t *fb_labels_of_row(const fb_grid *grid, const fb_answer *answer,
                                               size_t row) {
    return answer->labels +
           fb_answer_offset(answer, grid->rows, row / grid->rows, row % grid->rows);
}

/* The size line of a grid or a volume, above rows of `numbers` or of characters. */
void fb_output_size(fb_output *output, const fb_grid *grid, bool numbers);

/* FB_ERROR_ARGUMENT unless the answer has what the input's problem calls for. */
fb_status fb_check_writable(const FILE *stream, const fb_input *input, const fb_answer *answer,
                            fb_error *error);

#endif
