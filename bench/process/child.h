/* Running a program under limits. It gets its arguments as given, with no shell. When child_run
 * returns, the program and all its descendants are gone. This is no sandbox. */
#ifndef FLOODBENCH_PROCESS_CHILD_H
#define FLOODBENCH_PROCESS_CHILD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A limit of 0 is no limit. */
typedef struct child_request {
    char *const *argv;
    char *const *environment; /* NAME=VALUE entries to add, then NULL; may be NULL */
    const char *input_path;   /* standard input; NULL for an empty one */
    double time_limit;        /* wall seconds */
    uint64_t memory_limit;    /* resident bytes */
    uint64_t stack_limit;     /* bytes; 0 keeps ours */
    size_t output_limit;      /* bytes of standard output */
    bool excuse_waiting; /* time spent queuing for a CPU is left out of wall time and its limit */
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

typedef struct child_result {
    child_outcome outcome;
    int code;
    double wall_seconds, cpu_seconds;
    uint64_t peak_memory; /* resident bytes, none of them ours */
    char *output;         /* standard output, with a NUL after it */
    size_t output_size;
    char error_tail[2048]; /* the end of standard error */
} child_result;

child_result child_run(const child_request *request);
void child_result_free(child_result *result);

/* A stack can't pass the hard limit, which a shell's plain `ulimit -s` lowers too. Says so if that
 * is less than `bytes`, since a right program may then crash. */
void warn_of_small_stack(uint64_t bytes);

/* From here on SIGINT, SIGTERM and SIGHUP only set a flag and stop the running child. */
void catch_interrupts(void);
bool interrupted(void);
/* If a signal was caught: cleans up as at exit, then ends by that signal. Otherwise returns. */
void exit_if_interrupted(void);

#endif
