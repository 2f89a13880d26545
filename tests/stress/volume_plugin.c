/* A plug-in for volumes that is bfs but for the fault named by the variable FAULT. */
#include <floodbench/shape.h>

#include <stdlib.h>
#include <string.h>

static bool has_fault(const char *name) {
    const char *fault = getenv("FAULT");
    return fault && strcmp(fault, name) == 0;
}

static fb_status label(const fb_input *input, fb_answer *answer, fb_context *context) {
    (void)context;
    fb_input seen = *input;
    if (has_fault("corners") && seen.connectivity == 26) {
        seen.connectivity = 18;
    }
    if (has_fault("grid stride")) {
        seen.grid.layer_stride = 0;
    }
    const size_t layer_size = input->grid.rows * answer->stride;
    if (has_fault("gap") && answer->layer_stride > layer_size) {
        answer->labels[layer_size] = 0;
    }
    return fb_solve(&seen, answer, &(fb_options){.variant = fb_variant_find("bfs")}, NULL, NULL);
}

const fb_variant fb_plugin = {.interface_version = FB_INTERFACE_VERSION,
                              .traits = FB_VOLUMES,
                              .name = "layered",
                              .label = {label, "bfs, with a fault in volumes"}};
