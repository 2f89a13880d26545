/* A file format is a row of the table in table.c, defined in the format's own file. */
#ifndef FLOODBENCH_FORMATS_FORMAT_H
#define FLOODBENCH_FORMATS_FORMAT_H

#include "formats/output.h"
#include "formats/text/lines.h"

#include <floodbench/problem.h>

#include <string.h>

/* One call of fb_read. */
typedef struct fb_reading {
    const fb_problem_descriptor *problem;
    fb_read_options options;
    fb_case *result; /* starts with only its problem set; a reader never frees it */
    fb_error *error;
    bool page_alone;          /* the chosen page is read as if the file had no other: see pages.c */
    uint64_t justified_bytes; /* how long the file can need to be, by what has been read of it */
    struct fb_extent *extent; /* set only while an opening is tried: see text/watch.h */
} fb_reading;

typedef struct fb_format {
    const char *name; /* as in "found a PNG image" */
    bool (*probe)(fb_text file);
    /* A format has one of these two, or neither if it is only known in order to be refused. A
     * wrapper's content is a block from malloc, and is offered to the rows after its own. */
    fb_status (*read)(fb_text file, fb_reading *reading);
    fb_status (*unwrap)(fb_text file, fb_reading *reading, uint8_t **content, size_t *size);
    bool wrapper;
    bool has_pages;      /* its reader heeds `page_alone` */
    const char *package; /* what a build needs to have the functions, if more than libc */

    /* Only for a format that label maps are written in. */
    const char *ending, *other_ending;
    fb_label_format label_format;
    fb_status (*write)(fb_output *output, const fb_grid *grid, const fb_answer *answer,
                       fb_error *error);
} fb_format;

/* In the order of probing, then NULL. The last is text, which takes whatever is left. */
extern const fb_format *const fb_formats[];
extern const fb_format fb_text_format;

fb_status fb_reject_left_out(const fb_format *format, fb_error *error);

/* For a string literal, which may hold NULs. */
#define FB_OPENS_WITH(file, literal) fb_opens_with(file, literal, sizeof(literal) - 1)

static inline size_t fb_bytes_left(fb_text file) {
    return (size_t)(file.end - file.next);
}

static inline bool fb_opens_with(fb_text file, const char *signature, size_t length) {
    return fb_bytes_left(file) >= length && memcmp(file.next, signature, length) == 0;
}

/* Copies as many of the next `size` bytes as there are, and returns that number. */
static inline size_t fb_take_bytes(fb_text *file, void *bytes, size_t size) {
    const size_t taken = size < fb_bytes_left(*file) ? size : fb_bytes_left(*file);
    memcpy(bytes, file->next, taken);
    file->next += taken;
    return taken;
}

/* Readers note their progress, which is what holds back a compression bomb. A cell takes at most 52
 * bytes: numpy.savetxt's widest number, in UTF-16. */
enum { FB_MOST_BYTES_PER_CELL = 64, FB_ROOM_FOR_HEADERS = 4 << 20 };

static inline void fb_justify_bytes(fb_reading *reading, uint64_t bytes) {
    reading->justified_bytes = bytes > reading->justified_bytes ? bytes : reading->justified_bytes;
}

static inline void fb_justify_cells(fb_reading *reading, uint64_t cells) {
    fb_justify_bytes(reading, cells * FB_MOST_BYTES_PER_CELL);
}

/* For a decoder's complaint about the file. */
#define FB_CUT_SHORT "the file is cut short"
#define FB_NOT_IN_PALETTE "a pixel is not in the palette"
#define FB_REJECT_DAMAGED(reading, kind, complaint)                                                \
    (fb_describe_damage(reading, kind, complaint), FB_ERROR_INPUT)
void fb_describe_damage(const fb_reading *reading, const char *kind, const char *complaint);
/* For a file of several pages or frames that make no volume. */
#define FB_REJECT_STACK(reading, parts)                                                            \
    FB_FAIL((reading)->error, FB_ERROR_INPUT,                                                      \
            "found %s, expected the slices of one volume: --page N reads one of them", parts)

/* fb_check_size, for a stack. */
fb_status fb_check_stack(uint64_t layers, uint64_t rows, uint64_t cols, fb_error *error);
/* Fails unless the chosen page is one of so many. */
fb_status fb_check_page(const fb_reading *reading, uint64_t pages);
/* Leaves only the chosen page of the result. */
fb_status fb_keep_page(fb_reading *reading);

/* `index` counts from 0. */
static inline bool fb_wants_page(const fb_reading *reading, size_t index) {
    return !reading->page_alone || index + 1 == reading->options.page;
}

/* Reads the bytes as the first format from `row` on that claims them. */
fb_status fb_read_layers(const fb_format *const *row, const uint8_t *bytes, size_t size,
                         fb_reading *reading);
/* Adds a clause to the result's record of how it was read. */
void fb_record(const fb_reading *reading, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Empties the result, for another attempt. */
void fb_restart(fb_reading *reading);
/* Call it only once the file is known to be good, so that a bad file gets one message. */
void fb_warn(const fb_reading *reading, uint64_t line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
