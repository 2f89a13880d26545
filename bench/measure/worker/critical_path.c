/* Projecting a call onto more cores than there are. Its strips run one after another, and of each
 * loop over them only the slowest counts. */
#include "bench/measure/worker/worker.h"

#include "bench/base/progress.h"

#include <math.h>

static struct {
    double seconds;       /* so far, but for the loop that is running */
    double slowest_strip; /* of that loop */
    double last_mark;
    uint32_t strips; /* the most that a loop has had */
} path;

static double take_lap(void) {
    double before = path.last_mark;
    path.last_mark = seconds_now();
    return path.last_mark - before;
}

static void enter_strip(void *user, uint32_t strip, uint32_t count) {
    (void)user;
    if (strip == 0) {
        path.seconds += take_lap();
        path.slowest_strip = 0;
        path.strips = count > path.strips ? count : path.strips;
    } else {
        path.slowest_strip = fmax(path.slowest_strip, take_lap());
    }
    if (strip == count) {
        path.seconds += path.slowest_strip;
    }
}

const fb_phase_observer strip_timer = {.enter_strip = enter_strip};

void call_strip_by_strip(void *tested) {
    path.seconds = 0;
    path.strips = 1;
    take_lap();
    kernel_call(tested);
    path.seconds += take_lap();
}

double critical_path_nanoseconds(void) {
    return path.seconds * 1e9;
}

uint32_t critical_path_strips(void) {
    return path.strips;
}
