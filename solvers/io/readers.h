/* The readers that fb_read chooses among. Each fills in a case that has only its problem set, and
 * leaves the freeing to its caller. `options` is never NULL, and its threshold is always set. */
#ifndef FLOODBENCH_IO_READERS_H
#define FLOODBENCH_IO_READERS_H

#include "io/lines.h"

#define FB_NOT_TEXT_MESSAGE                                                                        \
    "found %s, expected problem text; `floodbench gen PROBLEM --from FILE` converts it"

/* The fast path, for text laid out as the judge does it. For any other bytes it returns
 * FB_ERROR_INPUT with no reason. */
fb_status fb_read_clean_text(const uint8_t *bytes, size_t size, const fb_read_options *options,
                             fb_case *result);

/* Problem text or a map, after any title lines. */
fb_status fb_read_saved_text(fb_text text, const fb_read_options *options, fb_case *result,
                             fb_error *error);
/* Ward's start line and trip, which are the rest of the text. */
fb_status fb_read_saved_trip(fb_text text, uint32_t flags, fb_case *result, fb_error *error);

/* `text` stands after `line`, the map's first. */
bool fb_is_map(fb_text text, fb_line line);
fb_status fb_read_map(fb_text text, const fb_read_options *options, fb_case *result,
                      fb_error *error);

bool fb_is_netpbm(fb_text text);
fb_status fb_read_netpbm(fb_text text, const fb_read_options *options, fb_case *result,
                         fb_error *error);

fb_status fb_read_png(const uint8_t *bytes, size_t size, const fb_read_options *options,
                      fb_case *result, fb_error *error);

static inline void fb_warn(const fb_read_options *options, uint64_t line, const char *message) {
    if (options->warn) {
        options->warn(options->user, line, message);
    }
}

/* For a file that turned out to be problem text. */
static inline void fb_warn_of_image_options(const fb_read_options *options) {
    if (options->flags & (FB_READ_INVERT | FB_READ_THRESHOLD)) {
        fb_warn(options, 0, "this is text, on which inverting and thresholds have no effect");
    }
}

#endif
