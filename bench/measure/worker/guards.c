#include "bench/measure/worker/guards.h"

#include "bench/base/memory.h"
#include "bench/measure/worker/own_threads.h"
#include "bench/measure/worker/reply.h"

#include <time.h>
#include <unistd.h>

/* A fault on one call in twenty slips through 200 calls once in 28,000 times. */
enum { SPOT_CALLS = 200, SPOT_CLOCKS = CLOCKS_PER_SEC / 2, SETTLING_MICROSECONDS = 150000 };

static uint32_t count_threads(kernel *tested, const case_image *right) {
    kernel_place(tested, right, 0xFF);
    set_alarm(2 * tested->limit_seconds + 1);
    uint32_t used = count_working_threads(kernel_call, tested);
    set_alarm(0);
    kernel_require_right(tested, right, ", when the case was solved again");
    return used;
}

void require_granted_threads(kernel *tested, const case_image *right) {
    uint32_t granted = tested->options.threads;
    if (count_threads(tested, right) <= granted) {
        return;
    }
    /* Some libraries start a pool as they load, which spins for a while and then sleeps for good.
     */
    usleep(SETTLING_MICROSECONDS);
    uint32_t used = count_threads(tested, right);
    if (used > granted) {
        reply_failure(RESULT_OVER_THREADS,
                      format_text("used %u threads, but was granted %u%s", used, granted,
                                  tested->options.variant->traits & FB_USES_THREADS
                                      ? ""
                                      : ": it does not declare FB_USES_THREADS"));
    }
}

void require_steady_answers(kernel *tested, const image_list *spot_checks) {
    static const uint8_t junk[] = {0xFF, 0x00, 0x01, 0xA5};
    clock_t start = clock();
    for (size_t call = 0; call < SPOT_CALLS && clock() - start < SPOT_CLOCKS; call++) {
        const case_image *small = &spot_checks->images[call % spot_checks->count];
        kernel_place(tested, small, junk[call % sizeof junk]);
        set_alarm(tested->limit_seconds + 1);
        kernel_call(tested);
        set_alarm(0);
        if (tested->error.status != FB_ERROR_UNSUPPORTED) {
            char circumstance[96];
            snprintf(circumstance, sizeof circumstance, ", in spot check %zu, on %ux%u of noise",
                     call + 1, small->input.grid.rows, small->input.grid.cols);
            kernel_require_right(tested, small, circumstance);
        }
    }
}
