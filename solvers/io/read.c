/* fb_read: tries the fast path, and otherwise picks a reader by the file's first bytes. */
#include "io/readers.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_THRESHOLD = 128 };

#define OPENS_WITH(text, literal) opens_with(text, literal, sizeof(literal) - 1)

static bool opens_with(fb_text text, const char *signature, size_t length) {
    return (size_t)(text.end - text.next) >= length && memcmp(text.next, signature, length) == 0;
}

/* Files that we don't read, but that deserve a better message than one about their first byte. */
static const char *unreadable_kind(fb_text text) {
    if (OPENS_WITH(text, "\xFF\xFE\0\0") || OPENS_WITH(text, "\0\0\xFE\xFF")) {
        return "UTF-32 text";
    }
    if (memchr(text.next, 0, text.end - text.next < 2 ? (size_t)(text.end - text.next) : 2)) {
        return "binary data, or UTF-16 without a byte-order mark";
    }
    return OPENS_WITH(text, "\xFF\xD8\xFF") ? "a JPEG image"
           : OPENS_WITH(text, "GIF8")       ? "a GIF image"
           : OPENS_WITH(text, "\x1F\x8B")   ? "gzip data"
           : OPENS_WITH(text, "PK\3\4")     ? "a zip archive or a spreadsheet's own format"
           : OPENS_WITH(text, "\x93NUMPY")  ? "a NumPy array"
                                            : NULL;
}

static fb_status read_utf8(fb_text text, const fb_read_options *options, fb_case *result,
                           fb_error *error) {
    if (OPENS_WITH(text, "\xEF\xBB\xBF")) {
        text.start = text.next += 3;
    }
    bool netpbm = fb_is_netpbm(text);
    if (netpbm && result->input.problem == FB_LABEL) {
        return fb_read_netpbm(text, options, result, error);
    }
    /* For the other problems, "P1" may be a title. */
    fb_status status = fb_read_saved_text(text, options, result, error);
    if (status == FB_ERROR_INPUT && netpbm) {
        return FB_REJECT(&text, text.start, error, FB_NOT_TEXT_MESSAGE, "a Netpbm image");
    }
    return status;
}

static fb_status read_any(const uint8_t *bytes, size_t size, const fb_read_options *options,
                          fb_case *result, fb_error *error) {
    const bool label = result->input.problem == FB_LABEL;
    const fb_text text = fb_text_of(bytes, size);
    if (OPENS_WITH(text, "\x89PNG")) {
        return label ? fb_read_png(bytes, size, options, result, error)
                     : FB_REJECT(&text, bytes, error, FB_NOT_TEXT_MESSAGE, "a PNG image");
    }
    if (unreadable_kind(text)) {
        return FB_REJECT(&text, bytes, error, "found %s, expected plain text%s",
                         unreadable_kind(text), label ? ", a map, Netpbm or PNG" : "");
    }
    if (!OPENS_WITH(text, "\xFF\xFE") && !OPENS_WITH(text, "\xFE\xFF")) {
        return read_utf8(text, options, result, error);
    }
    uint8_t *converted = fb_utf8_from_utf16(bytes, size, &size);
    if (!converted) {
        return FB_FAIL_MEMORY(error);
    }
    fb_status status = read_utf8(fb_text_of(converted, size), options, result, error);
    free(converted);
    return status;
}

fb_status fb_read(fb_problem problem, const void *bytes, size_t size,
                  const fb_read_options *options, fb_case *result, fb_error *error) {
    if (result) {
        *result = (fb_case){0};
    }
    if (!result || (!bytes && size > 0) || !fb_problem_describe(problem)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a problem, bytes and a case are needed");
    }
    fb_read_options chosen = options ? *options : (fb_read_options){0};
    chosen.threshold = chosen.flags & FB_READ_THRESHOLD ? chosen.threshold : DEFAULT_THRESHOLD;
    if (chosen.threshold > 255) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the threshold is above 255");
    }
    const fb_case blank = {.input.problem = problem, .trip = ""};
    bytes = bytes ? bytes : "";
    *result = blank;
    fb_status status = fb_read_clean_text(bytes, size, &chosen, result);
    if (status == FB_ERROR_MEMORY) {
        status = FB_FAIL_MEMORY(error);
    } else if (status != FB_OK) {
        fb_case_free(result);
        *result = blank;
        status = read_any(bytes, size, &chosen, result, error);
    }
    if (status != FB_OK) {
        fb_case_free(result);
    }
    return status;
}
