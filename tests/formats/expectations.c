#include "tests/formats/expectations.h"

#include <inttypes.h>
#include <string.h>

fb_status read_content(fb_problem problem, content file, const fb_read_options *options,
                       fb_case *result, fb_error *error) {
    uint8_t *copy = malloc(file.size ? file.size : 1);
    require(copy);
    memcpy(copy, file.bytes, file.size);
    fb_status status = fb_read(problem, copy, file.size, options, result, error);
    free(copy);
    return status;
}

void expect_written(const fb_case *instance, const char *clean) {
    char text[4096] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    require(stream);
    assert_int_equal(fb_write_case(stream, instance, NULL), FB_OK);
    fclose(stream);
    assert_string_equal(text, clean);
}

void expect_read_as(fb_problem problem, content file, const fb_read_options *options,
                    const char *clean) {
    fb_case instance;
    fb_error error;
    if (read_content(problem, file, options, &instance, &error) != FB_OK) {
        fail_msg("%.*s\nwas refused: %s", (int)file.size, (const char *)file.bytes, error.message);
    }
    expect_written(&instance, clean);
    fb_case_free(&instance);
}

void expect_error(const fb_error *error, const char *expected) {
    char actual[sizeof error->message + 64];
    snprintf(actual, sizeof actual, "%" PRIu64 ":%" PRIu64 ": %s", error->line, error->column,
             error->message);
    if (strncmp(actual, expected, strlen(expected)) != 0) {
        fail_msg("got \"%s\", expected \"%s...\"", actual, expected);
    }
}

void expect_refused(fb_problem problem, content file, fb_status status, const char *expected) {
    fb_case instance;
    fb_error error = {0};
    fb_status actual = read_content(problem, file, NULL, &instance, &error);
    expect_error(&error, expected);
    assert_int_equal(actual, status);
    assert_int_equal(error.status, status);
    assert_null(instance.input.grid.cells);
    assert_int_equal(read_content(problem, file, NULL, &instance, NULL), status);
}
