/* What OpenMP would do to the host process, found out beforehand: wait for ever for workers that a
 * fork has lost, or end the process because a thread can't start. */
#ifndef FLOODBENCH_CORE_HOST_H
#define FLOODBENCH_CORE_HOST_H

#include <floodbench.h>

#include <sys/types.h>

/* True in the forked child of a process that had threads, also if the library was loaded after the
 * fork. Such a process must never start a team. */
bool fb_workers_are_lost(void);

/* How many more of OpenMP's threads, up to `wanted`, the limits on memory and processes allow. */
uint32_t fb_count_startable_threads(uint32_t wanted);

/* How many more threads this process's cgroups allow: at least 1, or UINT32_MAX without a limit. */
uint32_t fb_processes_left_in_groups(void);

/* Held from that count until OpenMP has started the threads, so that no other caller of the
 * library, in this process or another, counts on the same room. It is taken only where
 * room is scarce, and waited for at most a fifth of a second. */
int fb_lock_thread_starts(void);
void fb_unlock_thread_starts(int lock);

pid_t fb_thread_id(void);
bool fb_thread_exists(pid_t thread);

#endif
