#include "formats/output.h"

#include <floodbench/error.h>
#include <floodbench/problem.h>

#include <errno.h>
#include <string.h>

void fb_output_start(fb_output *output, FILE *stream) {
    output->stream = stream;
    output->failure = 0;
    output->used = 0;
}

static void send(fb_output *output, const void *bytes, size_t size) {
    errno = 0;
    if (!output->failure && fwrite(bytes, 1, size, output->stream) != size) {
        output->failure = errno ? errno : EIO;
    }
}

void fb_output_drain(fb_output *output) {
    send(output, output->buffer, output->used);
    output->used = 0;
}

void fb_output_bytes(fb_output *output, const void *bytes, size_t size) {
    if (size > sizeof output->buffer - output->used) {
        fb_output_drain(output);
    }
    if (size > sizeof output->buffer) {
        send(output, bytes, size);
    } else if (size > 0) {
        memcpy(output->buffer + output->used, bytes, size);
        output->used += size;
    }
}

fb_status fb_output_finish(fb_output *output, fb_error *error) {
    fb_output_drain(output);
    if (!output->failure && (fflush(output->stream) != 0 || ferror(output->stream))) {
        output->failure = errno ? errno : EIO;
    }
    if (output->failure) {
        return FB_FAIL(error, FB_ERROR_IO, "cannot write: %s", strerror(output->failure));
    }
    return FB_OK;
}

/* A blank line keeps three sides from passing for the first row of a table. */
void fb_output_size(fb_output *output, const fb_grid *grid, bool numbers) {
    if (grid->layers > 1) {
        fb_output_number(output, grid->layers, ' ');
    }
    fb_output_number(output, grid->rows, ' ');
    fb_output_number(output, grid->cols, '\n');
    if (grid->layers > 1 && numbers && grid->cols == 3) {
        fb_output_byte(output, '\n');
    }
}

fb_status fb_check_writable(const FILE *stream, const fb_input *input, const fb_answer *answer,
                            fb_error *error) {
    if (!stream || !input || !answer || !fb_descriptor(input->problem)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a stream, an input and an answer are needed");
    }
    const fb_problem_descriptor *problem = fb_descriptor(input->problem);
    if (fb_answer_cell_bytes(problem) > 0 &&
        (!fb_answer_buffer(problem, answer) || answer->stride < input->grid.cols)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the answer has no buffer, or too short a stride");
    }
    if (input->grid.layers > 1 && !problem->has_volumes) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED, "%s has no volumes", problem->info->name);
    }
    return fb_check_shape(fb_grid_shape(&input->grid), error);
}
