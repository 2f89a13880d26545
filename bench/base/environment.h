/* Keeping the user's environment from bending a measurement or a verdict. */
#ifndef FLOODBENCH_SUPPORT_ENVIRONMENT_H
#define FLOODBENCH_SUPPORT_ENVIRONMENT_H

#include <sched.h>
#include <stdint.h>

/* The CPUs that the process started with. */
const cpu_set_t *allowed_cpus(void);
/* Gives this thread back those CPUs. Call it before an exec: under
 * OMP_PROC_BIND and its kin libgomp pins a process as it loads, and exec passes that on. */
void restore_affinity(void);
/* Keeps this thread, and the programs that it starts, where it now runs, until restore_affinity. */
void stay_on_this_cpu(void);

typedef enum idle_threads { IDLE_THREADS_SPIN, IDLE_THREADS_SLEEP } idle_threads;

/* Drops the variables that tune OpenMP, Google Benchmark, OpenCV and malloc, and names them on
 * standard error. Libraries read them as they load, so the program starts again with `argv` if
 * there were any, or if OpenMP's idle threads are to sleep. Call it once, before any output. */
void clean_environment(char **argv, idle_threads idle);
/* The same, given a command's arguments from its name on, which main's argv[0] precedes. */
void use_clean_environment(char **argv, idle_threads idle);

/* The CPUs that this process can keep busy: its affinity mask, within its cgroups' quota. */
uint32_t usable_cores(void);
/* What "all cores" means: those, but no more than OMP_NUM_THREADS or OMP_THREAD_LIMIT asked for,
 * and 1 in a build without OpenMP. */
uint32_t default_thread_count(void);
/* Before timing on that many: dies with EXIT_MACHINE if a limit on processes or memory forbids
 * them, and warns if they outnumber the usable cores. */
void require_threads(uint32_t count);

#endif
