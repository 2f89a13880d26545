/* The frames of an animated GIF or PNG as layers. A frame is drawn on a part of what the earlier
 * ones left, and the layer is all that then shows. */
#ifndef FLOODBENCH_FORMATS_ANIMATION_H
#define FLOODBENCH_FORMATS_ANIMATION_H

#include "formats/raster/raster.h"

/* What becomes of a frame's area before the next is drawn. */
typedef enum fb_disposal { FB_KEEP_FRAME, FB_CLEAR_FRAME, FB_UNDO_FRAME } fb_disposal;

typedef struct fb_frame {
    size_t top, left, rows, cols;
    fb_disposal disposal;
    double delay;
    uint8_t blank[8]; /* the pixel that clears it, and that lies around the first frame */
    /* Draws one of the frame's rows over the pixels that are there. */
    fb_status (*draw_row)(const void *user, size_t row, uint8_t *pixels);
    const void *user;
} fb_frame;

/* Start with zeros but for the first two. The raster has been started, and its pixels have whole
 * bytes. */
typedef struct fb_animation {
    fb_raster *raster;
    size_t frame_count;
    size_t frames_drawn;
    uint8_t *canvas; /* only if there are several frames */
    double first_delay;
    bool uneven;
} fb_animation;

bool fb_frame_fits(const fb_raster *raster, const fb_frame *frame);
/* The frame must fit. */
fb_status fb_add_frame(fb_animation *animation, const fb_frame *frame);
/* Releases the canvas. If `status` is FB_OK, finishes the raster. */
fb_status fb_finish_animation(fb_animation *animation, fb_status status);

#endif
