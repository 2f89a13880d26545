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
    bool writes_mask; /* `run` fills answer->cells, and heeds `background` and `binary` itself */
};

/* Checks an input of a known problem, and fills in its defaults, so no solver has to know them. */
fb_status fb_complete_input(fb_input *input, fb_error *error);

/* Checks the request, runs it, and puts its errors into words. */
fb_status fb_run_request(fb_request *request, const fb_input *input, fb_answer *answer,
                         fb_workspace *workspace, fb_error *error);

/* What fb_solve runs: the variant's method, and the renumbering that it may need. */
fb_status fb_run_method(const fb_request *request, fb_answer *answer, fb_context *context);

static inline bool fb_fits_cell(uint64_t value, uint32_t cell_bytes) {
    return cell_bytes >= sizeof value || value >> 8 * cell_bytes == 0;
}

/* Replaces the grid with a copy in scratch memory, if the variant needs one to heed the input's
 * `background` and `binary`. False if memory runs out. */
bool fb_hand_over_cells(fb_input *input, const fb_variant *variant, fb_context *context);
/* The width of the cells that a variant gets, and the bits in which they differ from the input's.
 */
uint32_t fb_handed_cell_bytes(const fb_input *input);
uint64_t fb_flipped_bits(const fb_input *input);

#endif
