/* UTF-16 with a byte-order mark, as PowerShell writes it: a wrapper around UTF-8. */
#include "formats/format.h"

#ifdef FLOODBENCH_HAVE_UTF16
#include <iconv.h>
#include <stdlib.h>

extern const fb_format fb_utf16_format;

static fb_status unwrap(fb_text file, fb_reading *reading, uint8_t **content, size_t *size) {
    size_t left = fb_bytes_left(file), room = left / 2 * 3;
    *content = malloc(room);
    if (!*content) {
        return FB_FAIL_MEMORY(reading->error);
    }
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1) {
        return fb_reject_left_out(&fb_utf16_format, reading->error);
    }
    char *in = (char *)(uintptr_t)file.next, *out = (char *)*content; // NOLINT: only read
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    *size = (size_t)(out - (char *)*content);
    const fb_text text = fb_text_of(*content, *size);
    return left == 0 ? FB_OK
                     : FB_REJECT(&text, text.end, reading->error,
                                 "found a damaged character, expected UTF-16");
}
#endif

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, "\xFF\xFE") || FB_OPENS_WITH(file, "\xFE\xFF");
}

const fb_format fb_utf16_format = {
    .name = "UTF-16 text",
    .probe = probe,
    .wrapper = true,
    .package = "glibc's gconv modules",
#ifdef FLOODBENCH_HAVE_UTF16
    .unwrap = unwrap,
#endif
};
