/* libpng's callbacks for failure and memory, which turn its errors into ours. */
#ifndef FLOODBENCH_FORMATS_PNG_SESSION_H
#define FLOODBENCH_FORMATS_PNG_SESSION_H

#include "formats/raster/raster.h"

#ifdef FLOODBENCH_HAVE_PNG
#include <png.h>
#include <stdlib.h>

/* The empty chunk by which a label map is known when it is read back. The capital at its end tells
 * an editor to drop it when the pixels change. */
#define FB_PNG_LABEL_MAP "fbLM"

/* libpng's error pointer and its memory pointer both point to one of these. */
typedef struct fb_png_session {
    bool out_of_memory;
    char complaint[128];
} fb_png_session;

static inline void fb_png_fail(png_structp png, png_const_charp complaint) {
    fb_png_session *session = png_get_error_ptr(png);
    snprintf(session->complaint, sizeof session->complaint, "%s", complaint);
    png_longjmp(png, 1);
}

static inline void fb_png_ignore(png_structp png, png_const_charp warning) {
    (void)png;
    (void)warning;
}

static inline png_voidp fb_png_allocate(png_structp png, png_alloc_size_t size) {
    fb_png_session *session = png_get_mem_ptr(png);
    void *memory = malloc(size);
    session->out_of_memory |= !memory;
    return memory;
}

static inline void fb_png_release(png_structp png, png_voidp memory) {
    (void)png;
    free(memory);
}

static inline fb_status fb_png_explain(const fb_png_session *session, const fb_reading *reading) {
    return session->out_of_memory ? FB_FAIL_MEMORY(reading->error)
                                  : FB_REJECT_DAMAGED(reading, "PNG", session->complaint);
}

/* For png_set_read_fn, with the unread part of the file. */
static inline void fb_png_supply_bytes(png_structp png, png_bytep bytes, size_t size) {
    if (fb_take_bytes(png_get_io_ptr(png), bytes, size) < size) {
        png_error(png, FB_CUT_SHORT);
    }
}

/* The arguments of png_create_read_struct_2 and png_create_write_struct_2. */
#define FB_PNG_CALLBACKS(session)                                                                  \
    PNG_LIBPNG_VER_STRING, session, fb_png_fail, fb_png_ignore, session, fb_png_allocate,          \
        fb_png_release

/* Adds the frames of an animation, and finishes the raster. Its samples have whole bytes. */
fb_status fb_read_png_frames(fb_text file, size_t count, fb_raster *raster);
fb_status fb_write_png(fb_output *output, const fb_grid *grid, const fb_answer *answer,
                       fb_error *error);
#endif

#endif
