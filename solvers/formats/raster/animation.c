#include "formats/raster/animation.h"

#include <stdlib.h>

bool fb_frame_fits(const fb_raster *raster, const fb_frame *frame) {
    return frame->top + frame->rows <= raster->height && frame->left + frame->cols <= raster->cols;
}

static void fill_pixels(uint8_t *pixels, size_t count, const uint8_t *pixel, size_t size) {
    for (size_t i = 0; i < count; i++) {
        memcpy(pixels + i * size, pixel, size);
    }
}

/* The row is drawn in `shown`, so that `kept` can take what the disposal leaves. */
static fb_status add_row(const fb_animation *animation, const fb_frame *frame, size_t row,
                         uint8_t *shown) {
    fb_raster *raster = animation->raster;
    const size_t size = raster->layout.samples * raster->layout.bits / 8;
    const size_t row_size = raster->cols * size, start = frame->left * size;
    uint8_t *kept = animation->canvas ? animation->canvas + row * row_size : shown;
    if (animation->frames_drawn == 0) {
        fill_pixels(kept, raster->cols, frame->blank, size);
    }
    memmove(shown, kept, row_size);
    const bool inside = row >= frame->top && row < frame->top + frame->rows;
    fb_status status =
        inside ? frame->draw_row(frame->user, row - frame->top, shown + start) : FB_OK;
    if (status == FB_OK && fb_wants_page(raster->reading, animation->frames_drawn)) {
        status = fb_raster_add(raster, shown, raster->cols);
    }
    if (inside && frame->disposal == FB_KEEP_FRAME) {
        memmove(kept + start, shown + start, frame->cols * size);
    } else if (inside && frame->disposal == FB_CLEAR_FRAME) {
        fill_pixels(kept + start, frame->cols, frame->blank, size);
    }
    return status;
}

fb_status fb_add_frame(fb_animation *animation, const fb_frame *frame) {
    const fb_raster *raster = animation->raster;
    const size_t row_size = (size_t)raster->cols * raster->layout.samples * raster->layout.bits / 8;
    if (animation->frames_drawn == 0) {
        animation->first_delay = frame->delay;
        animation->canvas = animation->frame_count > 1 ? malloc(raster->height * row_size) : NULL;
    }
    animation->uneven |= frame->delay != animation->first_delay;
    uint8_t *shown = malloc(row_size);
    fb_status status = shown && (animation->canvas || animation->frame_count == 1)
                           ? FB_OK
                           : FB_FAIL_MEMORY(raster->reading->error);
    for (size_t row = 0; row < raster->height && status == FB_OK; row++) {
        status = add_row(animation, frame, row, shown);
    }
    free(shown);
    animation->frames_drawn++;
    return status;
}

fb_status fb_finish_animation(fb_animation *animation, fb_status status) {
    free(animation->canvas);
    const fb_reading *reading = animation->raster->reading;
    if (status == FB_OK && animation->uneven && !reading->options.page &&
        !(reading->options.flags & FB_READ_VOLUME)) {
        status =
            FB_FAIL(reading->error, FB_ERROR_INPUT,
                    "found frames that last unequally long, as when a writer has merged equal "
                    "ones, expected an option: --volume takes each for one layer, and --page N "
                    "reads one");
    }
    status = status == FB_OK ? fb_raster_finish(animation->raster) : status;
    return status;
}
