/* floodbench-worker: one process, one sample of one kernel on one case. See protocol.h.
 *
 * A first call starts the threads and touches the memory. A second shows how long a warm call
 * takes. A long kernel's fourth call is the sample; a short one is repeated, and the median is the
 * sample. Each stage starts with a dirtied answer and ends with a check. */
#include "bench/support/arguments.h"
#include "bench/support/diagnostics.h"
#include "bench/support/roster.h"
#include "bench/timing/worker/protocol.h"
#include "bench/timing/worker/shim.h"
#include "bench/timing/worker/worker.h"

#include <fcntl.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <unistd.h>

static const double long_call_ns = 2e6;      /* from here up, one warm call is steady enough */
static const double repeat_for_ns = 1.5e6;   /* to settle a shorter one, and again to time it */
static const double shortest_batch_ns = 1e5; /* dwarfs the reading of the clocks */
static const double settled_call_ns = 3e7;   /* so long that warming up is lost in it */
enum { SETTLING_CALLS = 10, FEWEST_BATCHES = 3, MOST_BATCHES = 15 };

typedef struct job {
    solved_case right;
    fb_options options;
    fb_workspace *workspace;
    fb_answer answer;
    fb_error error; /* of the first call that failed */
    double limit_seconds;
    int report;
} job;

/* Skips exit handlers, where a plug-in or its thread pool might still crash or hang. */
static _Noreturn void finish(const job *work, const char *status, const char *detail) {
    _exit(dprintf(work->report, "%s %s", status, detail) < 0 ? EXIT_MACHINE : EXIT_FINE);
}

static void call_kernel(void *user) {
    job *work = user;
    if (work->error.status == FB_OK) {
        work->error.status = fb_solve(&work->right.input, &work->answer, &work->options,
                                      work->workspace, &work->error);
    }
}

static void set_alarm(double seconds) {
    time_t whole = (time_t)seconds;
    struct itimerval timer = {.it_value = {whole, (suseconds_t)((seconds - (double)whole) * 1e6)}};
    setitimer(ITIMER_REAL, &timer, NULL);
}

static void dirty_answer(job *work, uint8_t dirt) {
    if (answer_buffer(&work->answer)) {
        memset(answer_buffer(&work->answer), dirt, answer_size(&work->right.input));
    }
}

static shim_timing time_calls(job *work, int iterations, int batches) {
    set_alarm(work->limit_seconds + (batches > 1 ? 1 : 0));
    shim_timing timing = shim_time(call_kernel, work, iterations, batches);
    set_alarm(0);
    if (work->error.status != FB_OK) {
        finish(work, work->error.status == FB_ERROR_UNSUPPORTED ? "unsupported" : "crash",
               work->error.message);
    }
    if (timing.nanoseconds < 0) {
        finish(work, "crash", "Google Benchmark reported no time");
    }
    return timing;
}

static void require_right_answer(const job *work) {
    const fb_variant *variant = work->options.variant;
    char *difference =
        variant == &copy_floor
            ? NULL
            : find_difference(&work->right, &work->answer, variant->traits & FB_ANY_LABEL_ORDER);
    if (difference) {
        finish(work, "wrong", difference);
    }
}

/* Caches need several passes to settle, which a kernel that is little above the floor feels: its
 * third call can take twice as long as its tenth. */
static shim_timing time_short_calls(job *work) {
    dirty_answer(work, 0xFF);
    double call_ns = 0, spent_ns = 0;
    for (int calls = 0; calls < SETTLING_CALLS && spent_ns < repeat_for_ns; calls++) {
        call_ns = 1 + time_calls(work, 1, 1).nanoseconds;
        spent_ns += call_ns;
    }
    int iterations = 1 + (int)(shortest_batch_ns / call_ns);
    int batches = (int)(repeat_for_ns / (iterations * call_ns)) | 1;
    batches = batches < FEWEST_BATCHES ? FEWEST_BATCHES : batches;
    return time_calls(work, iterations, batches > MOST_BATCHES ? MOST_BATCHES : batches);
}

static shim_timing time_warm_calls(job *work, double cold_ns) {
    pin_threads();
    dirty_answer(work, 0x01);
    shim_timing timing = time_calls(work, 1, 1);
    release_threads();
    require_right_answer(work);
    /* A baseline's second call is up to 17% slower than its later ones; its fourth is not. */
    if (timing.nanoseconds >= long_call_ns && timing.nanoseconds < settled_call_ns) {
        time_calls(work, 1, 1);
        timing = time_calls(work, 1, 1);
        require_right_answer(work);
    }
    if (timing.nanoseconds < long_call_ns || cold_ns < long_call_ns) {
        timing = time_short_calls(work);
        require_right_answer(work);
    }
    return timing;
}

static void do_nothing(void *user) {
    (void)user;
}

static _Noreturn void take_sample(job *work) {
    shim_time(do_nothing, NULL, 1, 1); /* the library's start-up is not the kernel's to pay for */
    dirty_answer(work, 0xA5);
    memory_use before = read_memory_use();
    shim_timing timing = time_calls(work, 1, 1);
    memory_use after = read_memory_use();
    require_right_answer(work);
    /* Next to a call this near the limit, the cost of cold memory is lost in the noise. */
    if (timing.nanoseconds < work->limit_seconds * 1e9 / 4) {
        timing = time_warm_calls(work, timing.nanoseconds);
    }
    /* Code that was paged in meanwhile is not working memory. */
    uint64_t base = before.resident + after.mapped_files - before.mapped_files;
    finish(work, "ok",
           format_text("%" PRIu64 " %s", after.peak > base ? after.peak - base : 0, timing.record));
}

static const fb_variant *choose_variant(const job *work, const char *name, const char *module) {
    const fb_variant *variant = *module ? load_plugin(module)
                                : *name ? fb_variant_find(name)
                                        : &copy_floor;
    if (!variant) {
        finish(work, "unsupported", "this build has no such variant");
    }
    return variant;
}

/* Faulting the answer's pages in one by one would take longer than a fast kernel's whole sample. */
static void allocate_answer(job *work) {
    const fb_input *input = &work->right.input;
    void *buffer = input->problem == FB_SWANS
                       ? NULL
                       : mmap(NULL, answer_size(input), PROT_READ | PROT_WRITE,
                              MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    work->workspace = fb_workspace_create(NULL);
    if (!work->workspace || buffer == MAP_FAILED) {
        finish(work, "crash", "out of memory");
    }
    work->answer = (fb_answer){.cells = input->problem == FB_LABEL ? NULL : buffer,
                               .labels = input->problem == FB_LABEL ? buffer : NULL,
                               .stride = input->grid.cols};
}

int main(int argc, char **argv) {
    if (argc != WORKER_WORD_COUNT) {
        die(EXIT_USAGE, "floodbench-worker is started by floodbench, not by hand");
    }
#ifdef M_MMAP_MAX
    /* Freed memory stays mapped, so a solver that calls malloc is as warm as one with a workspace.
     */
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, -1);
#endif
    /* What a plug-in prints must not get into the report. */
    job work = {.report = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)};
    dup2(STDERR_FILENO, STDOUT_FILENO);

    work.limit_seconds = parse_real("seconds", argv[WORKER_SECONDS], 1e-6, 1e9);
    work.right = map_case_file(argv[WORKER_CASE_FILE]);
    work.options = (fb_options){
        .variant = choose_variant(&work, argv[WORKER_VARIANT], argv[WORKER_MODULE]),
        .threads = (uint32_t)parse_whole("threads", argv[WORKER_THREADS], 1, FB_MAX_THREADS),
        .isa = parse_isa(argv[WORKER_ISA]),
        .flags = FB_KEEP_LABEL_ORDER};
    allocate_answer(&work);
    take_sample(&work);
}
