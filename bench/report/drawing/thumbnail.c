/* Thumbnails come from a small grid of the pattern: a large one scaled down would be a blur. */
#include "bench/report/drawing/scene.h"

#ifdef WITH_THUMBNAILS

#include "bench/base/diagnostics.h"
#include "generators/patterns.h"

#include <glib.h>
#include <png.h>

enum { THUMBNAIL_CELLS = 17 };

static char *encode(const scene *view) {
    uint8_t pixels[THUMBNAIL_CELLS][THUMBNAIL_CELLS][CHANNELS];
    for (uint32_t row = 0; row < THUMBNAIL_CELLS; row++) {
        for (uint32_t col = 0; col < THUMBNAIL_CELLS; col++) {
            rgb colour = scene_cell(view, row, col).colour;
            for (int channel = 0; channel < CHANNELS; channel++) {
                pixels[row][col][channel] = (uint8_t)channel_of(colour, channel);
            }
        }
    }
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = THUMBNAIL_CELLS,
                        .height = THUMBNAIL_CELLS,
                        .format = PNG_FORMAT_RGB};
    uint8_t file[2 * sizeof pixels];
    png_alloc_size_t size = sizeof file;
    if (!png_image_write_to_memory(&header, file, &size, 0, pixels, 0, NULL)) {
        die(EXIT_MACHINE, "cannot draw a thumbnail: %s", header.message);
    }
    g_autofree char *encoded = g_base64_encode(file, size);
    return g_strconcat("data:image/png;base64,", encoded, NULL);
}

char *pattern_thumbnail(const result_case *subject) {
    const fb_shape size = subject->shape.layers > 1
                              ? (fb_shape){4, THUMBNAIL_CELLS / 2, THUMBNAIL_CELLS / 2, 1}
                              : fb_flat_shape(THUMBNAIL_CELLS, THUMBNAIL_CELLS);
    fb_case small = {0};
    if (subject->from_file || !can_draw(subject->problem) ||
        pattern_generate(subject->problem, subject->input, size, subject->seed, &small, NULL) !=
            FB_OK) {
        return NULL;
    }
    small.input.connectivity = subject->connectivity;
    scene view = scene_create(&small.input);
    view.hides_marks = subject->shape.rows > THUMBNAIL_CELLS;
    char *address = encode(&view);
    scene_free(&view);
    fb_case_free(&small);
    return address;
}

#else

char *pattern_thumbnail(const result_case *subject) {
    (void)subject;
    return NULL;
}

#endif
