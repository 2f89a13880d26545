/* How the harness asks a worker for one sample. `compare` uses this between different builds, so a
 * change here or in the case file needs a new WORKER_PROTOCOL, with the old one still served.
 *
 *   floodbench bench WORKER_PROTOCOL CASE_FILE VARIANT MODULE THREADS ISA SECONDS
 *
 * An empty VARIANT is the copy floor, and an empty MODULE means a built-in one. A call that takes
 * more than SECONDS ends the worker by SIGALRM. Otherwise it prints one of these and exits with 0:
 *
 *   ok PEAK_BYTES {Google Benchmark's JSON record}
 *   wrong DETAIL | crash DETAIL | unsupported DETAIL
 *
 * With nothing after WORKER_PROTOCOL, it prints that word and a line about the build. */
#ifndef FLOODBENCH_TIMING_WORKER_PROTOCOL_H
#define FLOODBENCH_TIMING_WORKER_PROTOCOL_H

#define WORKER_PROTOCOL "worker-1"

/* Places in the worker's own argv. */
enum {
    WORKER_CASE_FILE = 1,
    WORKER_VARIANT,
    WORKER_MODULE,
    WORKER_THREADS,
    WORKER_ISA,
    WORKER_SECONDS,
    WORKER_WORD_COUNT
};

#endif
