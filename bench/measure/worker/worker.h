/* The parts of floodbench-worker. It starts for every sample, so it uses no GLib. */
#ifndef FLOODBENCH_MEASURE_WORKER_H
#define FLOODBENCH_MEASURE_WORKER_H

#include "bench/base/memory.h"
#include "bench/measure/counters/counters.h"
#include "bench/measure/worker/protocol.h"
#include "bench/measure/worker/shim.h"
#include "bench/results/results.h"
#include "bench/subjects/plugins/plugin.h"

#include <sys/types.h>

/* Ends the worker with this reply. */
_Noreturn void reply_failure(result_status status, const char *detail);
void reply_print(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* ---- The solver under test, with the buffers that all its calls share ---- */

/* Reads the input and fills the answer's buffer, a share on each thread. It wants rows without
 * gaps. */
extern const fb_variant copy_floor;

typedef struct kernel {
    fb_options options;
    loaded_plugin module; /* zeros for the floor */
    bool statistics;
    double limit_seconds; /* for one call */

    fb_workspace *workspace;
    uint8_t *input_buffer;
    size_t input_capacity;
    fb_input input; /* the case in place */
    fb_answer answer;
    fb_region_table table;
    fb_error error; /* of the first call that failed since the case was put in place */
} kernel;

/* Makes buffers that hold any image of these lists, of which the first has the case. */
void kernel_allocate(kernel *tested, const image_list *lists, size_t list_count);

/* Fills the answer with junk, and copies the image's input into place. */
void kernel_place(kernel *tested, const case_image *image, uint8_t junk);
void kernel_spoil_answer(kernel *tested, uint8_t junk);
/* While it is read-only, a solver that writes to its input crashes. */
void kernel_protect_input(const kernel *tested, bool read_only);

/* One call on the case in place. The argument is the kernel. */
void kernel_call(void *user);
/* Ends the worker after that long, unless it is called again before. 0: never. */
void set_alarm(double seconds);

/* Unless the last calls gave the image's answer, ends the worker with a reply that says what was
 * wrong, followed by `circumstance`. */
void kernel_require_right(kernel *tested, const case_image *image, const char *circumstance);

/* ---- Taking a sample. Each way checks what it times, and returns only if that is right. ---- */

typedef struct job {
    kernel *tested;
    shim_step call; /* kernel_call, or a wrapper that looks into it */
    const case_image *right;

    /* For a first call: */
    image_list look_alikes;
    bool prefaults;
    size_t heap_growth;
    const char *module;
} job;

typedef struct outcome {
    shim_timing timing;
    uint64_t peak_memory; /* 0 unless the process's first call was on the case */
    bool spoilt;          /* by page faults; the heap grew by `heap_growth` meanwhile */
    size_t heap_growth;
} outcome;

/* The process's very first call. */
outcome time_cold_call(const job *work);
/* The first call on the case, after calls on its look-alikes. */
outcome time_first_call(const job *work);
/* Calls that follow others on the same case. */
outcome time_warm_calls(const job *work);
/* After one call on each look-alike, if there are any, so that a simulation repeats exactly. */
event_counts count_one_call(const job *work);

/* ---- Checks of a plug-in that one timed call can't make. A fault ends the worker. ---- */

/* Solves the case again, and returns how many threads work on it. */
uint32_t require_granted_threads(kernel *tested, const case_image *right);
/* Solves the small cases many times over in the same buffers. It may decline them. */
void require_steady_answers(kernel *tested, const image_list *spot_checks);

/* ---- Looking into a call ---- */

/* Has the kernel's calls report their threads and counters and, if asked for, their phases. */
void observe_calls(kernel *tested, bool with_phases);
/* Forgets the threads and counters so far. */
void start_observation(void);
/* kernel_call, after which the phases are that call's. */
void call_in_phases(void *tested);
/* A line of the reply for each phase, in the order of their first marks. */
void reply_with_phases(void);
/* Lines for the last call's counters, and for its threads if it reported them. */
void reply_with_observation(void);

/* ---- This process's memory: how much a solver uses, and keeping page faults out of its time ----
 */

/* Freed memory then stays mapped, so a solver that calls malloc is as warm as one with a workspace.
 */
void keep_freed_memory(void);

typedef struct memory_use {
    uint64_t resident, peak, mapped_files; /* bytes */
} memory_use;

memory_use read_memory_use(void);
/* The most that was resident beyond `before`. Code that was paged in meanwhile is left out. */
uint64_t memory_added_since(memory_use before);

typedef struct paging {
    long faults; /* of all threads */
    size_t heap_bytes;
} paging;

paging read_paging(void);
/* Grows the heap by `growth`, and pages in all of it, and the code of the program and of `module`,
 * which is a path or NULL. */
void prefault(size_t growth, const char *module);

/* ---- This process's threads, of whatever library ---- */

/* All but the main thread. Free the list. */
size_t list_other_threads(pid_t **threads);

/* Gives each thread a CPU of its own, as far as they go, and then frees them. */
void pin_threads(void);
void release_threads(void);
/* From now on, only the main thread is freed. */
void keep_threads_placed(void);

/* Repeats the call for a few milliseconds, and returns how many threads worked on it at a time. A
 * caller that only waits for the others is not one of them. In doubt it counts too few. */
uint32_t count_working_threads(void (*call)(void *user), void *user);

#endif
