/* The processes below this one, as /proc shows them. */
#ifndef FLOODBENCH_PROCESS_DESCENDANTS_H
#define FLOODBENCH_PROCESS_DESCENDANTS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* It is 0 for a process that is gone. */
uint64_t resident_bytes(pid_t process);
/* Of all descendants together. Past `limit`, a page that they share is counted only once. */
uint64_t descendants_resident_bytes(uint64_t limit);

/* Seconds on a CPU, and in the queue for one. They stay 0 on a kernel that does not keep count. */
typedef struct thread_times {
    double running, waiting;
} thread_times;

/* Replaces `busiest` by any thread that has run for as long. The one that does the work need not be
 * the first: Java's isn't. */
void find_busiest_thread(pid_t process, thread_times *busiest);

/* Sends each descendant SIGKILL. False if there was none to send it to. */
bool kill_descendants(void);

#endif
