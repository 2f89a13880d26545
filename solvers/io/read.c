/* fb_read. */
#include "core/error.h"
#include "io/clean_text.h"

fb_status fb_read(fb_problem problem, const void *bytes, size_t size,
                  const fb_read_options *options, fb_case *result, fb_error *error) {
    const fb_read_options defaults = {0};
    *result = (fb_case){.input.problem = problem, .trip = ""};
    fb_status status = fb_read_clean_text(bytes, size, options ? options : &defaults, result);
    if (status != FB_OK) {
        fb_case_free(result);
        return FB_FAIL(error, status, "expected the judge's format");
    }
    return FB_OK;
}
