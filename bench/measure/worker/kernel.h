/* The solver under test, with the buffers that all its calls share. */
#ifndef FLOODBENCH_TIMING_WORKER_KERNEL_H
#define FLOODBENCH_TIMING_WORKER_KERNEL_H

#include "bench/measure/case_image.h"
#include "bench/subjects/plugins/plugin.h"

/* Reads the input and fills the answer's buffer, on one thread. It wants rows without gaps. */
extern const fb_variant copy_floor;

typedef struct kernel {
    fb_options options;
    loaded_plugin module; /* zeros if the variant is built in */
    bool statistics;
    double limit_seconds; /* for one call */

    fb_workspace *workspace;
    uint8_t *input_buffer;
    size_t input_capacity;
    fb_input input; /* the case in place */
    fb_answer answer;
    fb_region_table table;
    fb_error error; /* of the first call that failed since the case was put in place */
} kernel;

/* Makes buffers that hold any image of these lists, of which the first has the case. */
void kernel_allocate(kernel *tested, const image_list *lists, size_t list_count);

/* Fills the answer with junk, and copies the image's input into place. */
void kernel_place(kernel *tested, const case_image *image, uint8_t junk);
void kernel_spoil_answer(kernel *tested, uint8_t junk);
/* While it is read-only, a solver that writes to its input crashes. */
void kernel_protect_input(const kernel *tested, bool read_only);

/* One call on the case in place. The argument is the kernel. */
void kernel_call(void *user);
/* Ends the worker after that long, unless it is called again before. 0: never. */
void set_alarm(double seconds);

/* Unless the last calls gave the image's answer, ends the worker with a reply that says what was
 * wrong, followed by `circumstance`. */
void kernel_require_right(kernel *tested, const case_image *image, const char *circumstance);

#endif
