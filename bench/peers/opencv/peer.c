/* opencv: the peer, as a plug-in. OpenCV does the connectivity, with plain C around it. */
#include "peer.h"

static fb_status solve(const fb_input *input, fb_answer *answer, fb_context *context) {
    static const fb_solver solvers[] = {[FB_WARD] = peer_ward,
                                        [FB_WALLS] = peer_walls,
                                        [FB_SWANS] = peer_swans,
                                        [FB_LABEL] = peer_label};
    fb_status status = imgproc_use_threads(context->threads);
    return status == FB_OK ? solvers[input->problem](input, answer, context) : status;
}

const fb_variant fb_plugin = {
    .interface_version = FB_INTERFACE_VERSION,
    .traits = FB_USES_THREADS | FB_ANY_LABEL_ORDER,
    .name = "opencv",
    .ward = {solve, "connectedComponents for the warded letters, then a look-up"},
    .walls = {solve, "connectedComponents, then a sum at each wall"},
    .swans = {solve, "distanceTransform, then a bisection of the day with floodFill"},
    .label = {solve, "connectedComponents, or connectedComponentsWithStats"},
};
