/* bitset: frontiers as bits, flooded a tile at a time (see flood.h). */
#ifndef FLOODBENCH_VARIANTS_BITSET_H
#define FLOODBENCH_VARIANTS_BITSET_H

#include "variants/planes/wards.h"

fb_status fb_bitset_ward(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_bitset_walls(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_bitset_swans(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_bitset_label(const fb_input *input, fb_answer *answer, fb_context *context);

/* ward, from wards that are stamped already. If a strip's work would pass `budget`, it leaves the
 * stamps as they are and returns FB_ERROR_UNSUPPORTED. */
fb_status fb_bitset_reveal(const fb_wards *wards, fb_context *context, size_t budget);

#endif
