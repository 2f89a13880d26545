/* How a problem's input is spelled as text, and the watch on a stream of it. For the library, the
 * generators and the harness; it is not installed. */
#ifndef FLOODBENCH_TEXT_H
#define FLOODBENCH_TEXT_H

#include <floodbench.h>

/* Refuses a stream as soon as it passes a limit, so that the rest, which may be endless, need not
 * be read. The problem must have a text form. NULL if memory runs out; release it with free. */
typedef struct fb_watch fb_watch;
fb_watch *fb_watch_stream(fb_problem problem, const fb_read_options *options);
/* Give it all that has arrived so far, each time that more has. */
fb_status fb_watch_check(fb_watch *watch, const uint8_t *bytes, size_t size, fb_error *error);

typedef struct fb_census {
    size_t members; /* bytes of the alphabet */
    size_t marks;   /* those of them that the problem keeps count of */
} fb_census;

struct fb_line;
struct fb_output;
struct fb_text;

/* What follows the rows in a file. Its first line is two numbers. */
typedef struct fb_text_tail {
    const char *first_line; /* its name in messages */
    /* Only the judge's layout; anything else is FB_ERROR_INPUT, with no reason. */
    fb_status (*read_clean)(struct fb_line *rest, uint32_t flags, fb_case *result);
    fb_status (*read_saved)(const struct fb_text *rest, uint32_t flags, fb_case *result,
                            fb_error *error);
    fb_status (*check)(struct fb_text *rest, const fb_grid *grid, fb_error *error);
    void (*write)(struct fb_output *output, const fb_case *instance);
} fb_text_tail;

/* A file is the size line, the rows and perhaps a tail. All after `expected` may be zero. */
typedef struct fb_text_form {
    /* Defines the judge's alphabet. */
    fb_census (*count)(const uint8_t *bytes, size_t size);
    const char *expected; /* that alphabet, in words */

    const char *aliases; /* pairs: a character that people also use, then the one that it means */
    bool either_case;    /* the grid may be all in upper case */
    /* The character for a cell that can't be written as itself; 0 to have an unused one chosen. */
    uint8_t (*spell)(uint8_t cell);

    /* A grid has exactly `marks` marks. The function rejects rows that have `found` instead. */
    size_t marks;
    fb_status (*reject_marks)(const struct fb_text *rows, size_t found, fb_error *error);

    const fb_text_tail *tail;
} fb_text_form;

extern const fb_text_form fb_ward_text, fb_walls_text, fb_swans_text, fb_label_text;

#endif
