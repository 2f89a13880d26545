#include "variants/bitset/bitset.h"

const fb_variant fb_bitset = {
    .interface_version = FB_INTERFACE_VERSION,
    .traits = FB_USES_SIMD,
    .name = "bitset",
    .ward = {fb_bitset_ward, "flood 8x8 bit tiles from all wards at once"},
    .walls = {fb_bitset_walls, "flood each room, count its bits, and add that to its rim"},
    .swans = {fb_bitset_swans, "dilate by doubling steps, and flood on from the last dry try"},
    .label = {fb_bitset_label, "flood 8x8 bit tiles, a region at a time"},
};
