#include "variants/rowsweep/rowsweep.h"

const fb_variant fb_rowsweep = {
    .interface_version = FB_INTERFACE_VERSION,
    .traits = FB_USES_THREADS | FB_USES_SIMD,
    .name = "rowsweep",
    .ward = {fb_rowsweep_ward, "label runs in parallel strips, then mark the warded regions"},
    .walls = {fb_rowsweep_walls, "label and weigh runs in parallel strips, then sum at each wall"},
    .swans = {fb_rowsweep_swans, "distance sweeps, then a search over the day, labelling runs"},
    .label = {fb_rowsweep_label, "runs linked in parallel strips and merged at the seams"},
};
