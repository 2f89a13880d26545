/* The fast path of fb_read. */
#ifndef FLOODBENCH_IO_CLEAN_TEXT_H
#define FLOODBENCH_IO_CLEAN_TEXT_H

#include <floodbench.h>

/* Reads text laid out as the judge does it, into a case that has only its problem set. For any
 * other bytes it returns FB_ERROR_INPUT with no reason. The caller frees the case on failure. */
fb_status fb_read_clean_text(const uint8_t *bytes, size_t size, const fb_read_options *options,
                             fb_case *result);

#endif
