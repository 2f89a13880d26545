/* Teams of OpenMP threads: when one is worth having, and running one without harm to the host. This
 * is the library's only parallel region. */
#ifndef FLOODBENCH_CORE_SCHEDULER_H
#define FLOODBENCH_CORE_SCHEDULER_H

#include <floodbench.h>

/* The CPUs that the calling thread can keep busy, or 1 while its teams have been losing time. */
uint32_t fb_useful_threads(void);

/* Whether a job of about `steps` nanoseconds should have a team. It takes a much longer one to
 * repay waking workers that have gone to sleep, or several that follow each other closely. */
bool fb_team_repays(size_t steps);

/* False while the calling thread's workers have been slow to hear of their work, as on cores that
 * share no cache with it. All that it hands them is then slow to arrive too. */
bool fb_team_is_close(void);

/* The calling thread is member 0. Where `size` is over 1, the members are an OpenMP team, and may
 * meet at barriers. A lone member is in no region of its own, so it must not. */
typedef void fb_team_task(void *job, uint32_t member, uint32_t size);

/* Runs `task` on each of at most `threads` threads, and waits for all. There are fewer where no
 * more can start, and one after a fork or without OpenMP. */
void fb_run_team(uint32_t threads, fb_team_task *task, void *job);

/* The same for a task in which member 0 also works alone or waits, so that its own time says little
 * of what the team saved. The task stores how long one thread would have taken. */
void fb_run_timed_team(uint32_t threads, fb_team_task *task, void *job,
                       const double *seconds_alone);

#endif
