/* Running a program, or a function in a process of its own, under limits. When the call returns,
 * the process and all its descendants are gone. This is no sandbox. */
#ifndef FLOODBENCH_PROCESS_CHILD_H
#define FLOODBENCH_PROCESS_CHILD_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A limit of 0 is no limit. */
typedef struct child_request {
    char *const *argv;        /* passed as given, with no shell */
    char *const *environment; /* NAME=VALUE entries to add, then NULL; may be NULL */
    const char *folder;       /* where it runs; NULL: where we do */
    const char *input_path;   /* standard input; if NULL, that is the bytes of `input` */
    const char *input;
    size_t input_size;
    double time_limit;     /* wall seconds */
    uint64_t memory_limit; /* resident bytes */
    uint64_t stack_limit;  /* bytes; 0 keeps ours */
    size_t output_limit;   /* bytes of standard output */
    uint64_t file_limit;   /* bytes of any file that it writes */
    bool finishes;         /* it runs to its end even after an interrupt */
    bool excuse_waiting;   /* time spent queuing for a CPU is left out of wall time and its limit */
    /* For child_call: a counter in shared memory, which the work raises at the start and the end of
     * each span that it wants timed. The time limit is then for each span. May be NULL. */
    const atomic_uint *spans;
} child_request;

typedef enum child_outcome {
    CHILD_EXITED,   /* `code` is the exit status */
    CHILD_SIGNALED, /* `code` is the signal */
    CHILD_TIME_LIMIT,
    CHILD_MEMORY_LIMIT,
    CHILD_OUTPUT_LIMIT,
    CHILD_NOT_STARTED, /* `code` is errno */
    CHILD_INTERRUPTED  /* we were asked to stop */
} child_outcome;

enum { ERROR_END_SIZE = 2048 };

typedef struct child_result {
    child_outcome outcome;
    int code;
    bool machine_out_of_memory; /* the signal is the kernel's, which had no memory left */
    bool machine_stack_short;   /* it crashed with less stack than was asked for: perhaps of that */
    double wall_seconds, cpu_seconds;
    uint64_t peak_memory; /* resident bytes, after child_run, none of them ours */
    char *output;         /* standard output, with a NUL after it */
    size_t output_size;
    /* The two ends of standard error, which may overlap. */
    char error_head[ERROR_END_SIZE], error_tail[ERROR_END_SIZE];
    size_t error_size;
} child_result;

child_result child_run(const child_request *request);
/* Runs `work` in a forked copy of this process, which exits with the status that it returns. The
 * request's `argv`, `environment` and `folder` play no part. */
typedef int child_work(void *user);
child_result child_call(const child_request *request, child_work *work, void *user);
void child_result_free(child_result *result);

/* From here on SIGINT, SIGTERM and SIGHUP only set a flag and stop the running child. */
void catch_interrupts(void);
bool interrupted(void);
/* If a signal was caught: cleans up as at exit, then ends by that signal. Otherwise returns. */
void exit_if_interrupted(void);

#endif
