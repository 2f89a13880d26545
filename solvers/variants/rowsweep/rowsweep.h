/* rowsweep: strips of row segments, linked in parallel and merged at the seams (see forest.h). */
#ifndef FLOODBENCH_VARIANTS_ROWSWEEP_H
#define FLOODBENCH_VARIANTS_ROWSWEEP_H

#include "variants/planes/wards.h"

fb_status fb_rowsweep_ward(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_rowsweep_walls(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_rowsweep_swans(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_rowsweep_label(const fb_input *input, fb_answer *answer, fb_context *context);

/* ward, from wards that are stamped already. */
fb_status fb_rowsweep_reveal(const fb_wards *wards, fb_context *context);

#endif
