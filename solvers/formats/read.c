/* fb_read: tries the fast path, and otherwise asks the table of formats. */
#include "formats/text/text.h"

#include <floodbench/formats.h>

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

void fb_restart(fb_reading *reading) {
    fb_case_free(reading->result);
    *reading->result = (fb_case){.input.problem = reading->problem->info->problem, .trip = ""};
}

void fb_warn(const fb_reading *reading, uint64_t line, const char *format, ...) {
    if (reading->options.warn) {
        char message[384];
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(message, sizeof message, format, arguments);
        va_end(arguments);
        reading->options.warn(reading->options.user, line, message);
    }
}

void fb_record(const fb_reading *reading, const char *format, ...) {
    fb_read_record *record = &reading->result->record;
    size_t length = strlen(record->summary);
    if (length > 0 && length + 2 < sizeof record->summary) {
        record->summary[length++] = ';';
        record->summary[length++] = ' ';
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(record->summary + length, sizeof record->summary - length, format, arguments);
    va_end(arguments);
}

/* A decoder may complain over several lines, or quote the file. A message is one line of ASCII. */
void fb_describe_damage(const fb_reading *reading, const char *kind, const char *complaint) {
    char line[160];
    size_t length = 0;
    for (const char *next = complaint; *next && length + 1 < sizeof line; length++) {
        const size_t blanks = strspn(next, " \t\r\n");
        line[length] = (char)(blanks ? ' ' : *next > ' ' && *next <= '~' ? *next : '?');
        next += blanks ? blanks : 1;
    }
    fb_set_error(reading->error, FB_ERROR_INPUT, 0, 0,
                 "found a damaged %s (%.*s), expected a whole one", kind, (int)length, line);
}

static fb_text without_mark(const uint8_t *bytes, size_t size) {
    fb_text file = fb_text_of(bytes, size);
    if (FB_OPENS_WITH(file, "\xEF\xBB\xBF")) {
        file.start = file.next += 3;
    }
    return file;
}

static const fb_format *const *find_format(const fb_format *const *row, fb_text file) {
    while (!(*row)->probe(file)) {
        row++;
    }
    return row;
}

static bool is_refused(const fb_format *format) {
    return !format->read && !format->unwrap && !format->package;
}

static fb_status read_once(const fb_format *format, fb_text file, fb_reading *reading) {
    if (format != &fb_text_format) {
        fb_record(reading, "%s", format->name);
    }
    return format->read ? format->read(file, reading) : fb_reject_left_out(format, reading->error);
}

static fb_status read_as(const fb_format *format, fb_text file, fb_reading *reading) {
    if (is_refused(format)) {
        return FB_REJECT(
            &file, file.next, reading->error, "found %s, expected plain text%s", format->name,
            reading->problem->has_values ? ", a map, a .npy array or an image such as PNG or TIFF"
                                         : "");
    }
    if (format != &fb_text_format && !format->wrapper && !reading->problem->has_values) {
        /* What looks like a signature, such as "P1", may be the title of problem text. */
        fb_status status = fb_text_format.read(file, reading);
        if (status == FB_OK || status == FB_ERROR_MEMORY) {
            return status;
        }
        if (!(reading->options.flags & FB_READ_SHAPE)) {
            return FB_REJECT(
                &file, file.next, reading->error,
                "found %s, expected problem text; `floodbench gen PROBLEM --from FILE` "
                "converts it",
                format->name);
        }
        reading->problem = fb_image_descriptor();
        fb_restart(reading);
    }
    fb_status status = read_once(format, file, reading);
    if (format->has_pages && reading->options.page &&
        (status == FB_ERROR_INPUT || status == FB_ERROR_LIMIT)) {
        fb_restart(reading);
        reading->page_alone = true;
        status = read_once(format, file, reading);
    }
    return status;
}

fb_status fb_read_layers(const fb_format *const *row, const uint8_t *bytes, size_t size,
                         fb_reading *reading) {
    uint8_t *content = NULL;
    fb_status status = FB_OK;
    for (bool wrapped = true; wrapped && status == FB_OK; row++) {
        fb_restart(reading);
        status = fb_read_clean_text(bytes, size, reading);
        if (status != FB_ERROR_INPUT) {
            break;
        }
        fb_restart(reading);
        const fb_text file = without_mark(bytes, size);
        row = find_format(row, file);
        wrapped = (*row)->unwrap != NULL;
        if (wrapped) {
            uint8_t *wrapper = content;
            content = NULL;
            status = (*row)->unwrap(file, reading, &content, &size);
            free(wrapper);
            bytes = content;
            reading->options.flags &= ~FB_READ_BORROW;
        } else {
            status = read_as(*row, file, reading);
        }
    }
    free(content);
    return status;
}

fb_status fb_read(fb_problem problem, const void *bytes, size_t size,
                  const fb_read_options *options, fb_case *result, fb_error *error) {
    if (result) {
        *result = (fb_case){0};
    }
    if (!result || (!bytes && size > 0) || !fb_descriptor(problem)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a problem, bytes and a case are needed");
    }
    fb_error complaint = {0}; /* a reader may fail, and the next succeed */
    fb_reading reading = {.problem = fb_descriptor(fb_descriptor(problem)->info->problem),
                          .options = options ? *options : (fb_read_options){0},
                          .result = result,
                          .error = &complaint};
    if ((reading.options.flags & FB_READ_THRESHOLD) && !isfinite(reading.options.threshold)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the threshold is no finite number");
    }
    const uint32_t chosen =
        reading.options.flags & (FB_READ_THRESHOLD | FB_READ_VALUES | FB_READ_NONZERO);
    if (chosen & (chosen - 1)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "only one of FB_READ_THRESHOLD, _VALUES and _NONZERO may be set");
    }
    const uint32_t flags = reading.options.flags;
    if (((flags & FB_READ_HEADER) && (flags & FB_READ_NO_HEADER)) ||
        ((flags & FB_READ_INDEX) && (flags & FB_READ_NO_INDEX))) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "a flag for tables is set together with its opposite");
    }
    fb_status status = fb_read_layers(fb_formats, bytes ? bytes : "", size, &reading);
    if (status == FB_OK && reading.options.page) {
        status = fb_keep_page(&reading);
    }
    if (status != FB_OK) {
        fb_case_free(result);
    }
    if (status != FB_OK && error) {
        *error = complaint;
    }
    return status;
}

fb_status fb_check_opening(const uint8_t *bytes, size_t size, uint32_t page, fb_error *error) {
    const fb_format *format = *find_format(fb_formats, without_mark(bytes, size));
    if (format == &fb_text_format) {
        const uint8_t *line_end = memrchr(bytes, '\n', size);
        size = line_end ? (size_t)(line_end - bytes) : 0;
    }
    fb_case opening;
    const fb_read_options any_values = {.flags = FB_READ_NONZERO, .page = page};
    fb_status status =
        fb_read(fb_image_descriptor()->info->problem, bytes, size, &any_values, &opening, error);
    fb_case_free(&opening);
    return status == FB_ERROR_LIMIT || is_refused(format) ? status : FB_OK;
}
