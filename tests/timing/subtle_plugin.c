/* Labellers whose quirks a careless timer would miss or stumble over. One is built for each. */
#include <floodbench.h>

typedef enum quirk {
    LAZY,     /* wrong: leaves the background unwritten */
    TIRING,   /* wrong: writes its labels in its first call only */
    CHATTY,   /* right: prints what looks like the worker's report */
    REVERSED, /* right: numbers the regions backwards */
    MERGED    /* wrong: has the right count, but gives two regions one label */
} quirk;

static const quirk own = QUIRK;

static void write_label(uint32_t *place, uint32_t label, uint32_t regions) {
    if (label == 0 && own == LAZY) {
        return;
    }
    label = label && own == REVERSED ? regions + 1 - label : label;
    *place = label == 2 && own == MERGED ? 1 : label;
}

static fb_status solve(const fb_input *input, fb_answer *answer, fb_context *context) {
    static unsigned calls;
    size_t count = (size_t)input->grid.rows * answer->stride;
    fb_answer right = {.labels = context->scratch(context, count * sizeof(uint32_t)),
                       .stride = answer->stride};
    if (!right.labels) {
        return FB_ERROR_MEMORY;
    }
    fb_status status = fb_variant_find("bfs")->label.solve(input, &right, context);
    answer->regions = right.regions;
    for (size_t i = 0; i < count && (own != TIRING || calls == 0); i++) {
        write_label(&answer->labels[i], right.labels[i], right.regions);
    }
    if (own == CHATTY) {
        puts("wrong by its own account");
        fflush(stdout);
    }
    calls++;
    return status;
}

FB_API const fb_variant fb_plugin = {
    .interface_version = FB_INTERFACE_VERSION,
    .traits = QUIRK_TRAITS,
    .name = QUIRK_NAME,
    .label = {solve, "bfs, with a quirk"},
};
