/* The processes below this one, as /proc shows them. */
#ifndef FLOODBENCH_PROCESS_LAUNCHER_DESCENDANTS_H
#define FLOODBENCH_PROCESS_LAUNCHER_DESCENDANTS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

/* It is 0 for a process that is gone. */
uint64_t resident_bytes(pid_t process);
/* Of all descendants together. Past `limit`, a page that they share is counted only once. */
uint64_t descendants_resident_bytes(uint64_t limit);

/* How long its main thread has queued for a CPU; 0 on a kernel that does not keep count. */
double waiting_seconds(pid_t process);

/* Sends each descendant SIGKILL. False if there was none to send it to. */
bool kill_descendants(void);

#endif
