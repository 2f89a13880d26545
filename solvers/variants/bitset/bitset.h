/* bitset: frontiers as bits, flooded a tile at a time (see flood.h). */
#ifndef FLOODBENCH_VARIANTS_BITSET_H
#define FLOODBENCH_VARIANTS_BITSET_H

#include <floodbench.h>

fb_status fb_bitset_ward(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_bitset_walls(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_bitset_swans(const fb_input *input, fb_answer *answer, fb_context *context);
fb_status fb_bitset_label(const fb_input *input, fb_answer *answer, fb_context *context);

/* ward, giving up with FB_ERROR_UNSUPPORTED after `budget` visits to tiles. */
fb_status fb_bitset_ward_within(const fb_input *input, fb_answer *answer, fb_context *context,
                                size_t budget);

#endif
