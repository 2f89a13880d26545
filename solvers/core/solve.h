/* fb_solve, for entry points that do more than call the variant's method. */
#ifndef FLOODBENCH_CORE_SOLVE_H
#define FLOODBENCH_CORE_SOLVE_H

#include <floodbench.h>

/* The arguments of a solve. Once they are checked, their defaults are filled in. */
typedef struct fb_request fb_request;
struct fb_request {
    fb_status (*run)(const fb_request *request, fb_answer *answer, fb_context *context);
    fb_input input;
    fb_options options;
    fb_region_table *table; /* fb_label_regions gives one, and may then give no label map */
    fb_region_filter filter;
};

/* Checks the request, runs it, and puts its errors into words. */
fb_status fb_run_request(fb_request *request, const fb_input *input, fb_answer *answer,
                         fb_workspace *workspace, fb_error *error);

/* What fb_solve runs: the variant's method, and the renumbering that it may need. */
fb_status fb_run_method(const fb_request *request, fb_answer *answer, fb_context *context);

#endif
