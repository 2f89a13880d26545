/* The worker's answer to the harness; see protocol.h. */
#ifndef FLOODBENCH_TIMING_WORKER_REPLY_H
#define FLOODBENCH_TIMING_WORKER_REPLY_H

#include "bench/results/results.h"

/* Takes standard output for the reply, so that what a plug-in prints can't get into it. */
void reply_open(void);
void reply_print(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* Both skip exit handlers, where a plug-in or its thread pool might still crash or hang. */
_Noreturn void reply_close(void);
_Noreturn void reply_failure(result_status status, const char *detail);

#endif
