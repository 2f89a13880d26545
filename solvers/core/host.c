#include "core/host.h"

#ifdef _OPENMP

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <omp.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <unistd.h>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#define NEVER_HAD_THREADS __libc_single_threaded
#else
#define NEVER_HAD_THREADS false
#endif

/* ---- fork ----
 * libgomp's workers do not survive a fork, and a child that starts a team waits for them for ever.
 * Any code in the parent may have started them. */

static bool parent_had_threads, workers_are_lost;

static void note_threads(void) {
    __atomic_store_n(&parent_had_threads, !NEVER_HAD_THREADS, __ATOMIC_RELAXED);
}

static void lose_workers(void) {
    workers_are_lost |= parent_had_threads;
}

/* Linux flags a process from its fork until it runs a new program. The flags are the seventh field
 * after the name, which ends at the last parenthesis. In doubt, the answer is yes. */
static bool is_forked_child(void) {
    enum { FORKED_WITHOUT_EXEC = 0x40, FIELDS_TO_FLAGS = 7 };
    char text[256] = "";
    FILE *file = fopen("/proc/self/stat", "re");
    if (file) {
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
    }
    const char *field = strrchr(text, ')');
    for (int i = 0; field && i < FIELDS_TO_FLAGS; i++) {
        field = strchr(field + 1, ' ');
    }
    return !field || (strtoul(field, NULL, 10) & FORKED_WITHOUT_EXEC);
}

/* The handlers see only the forks that are still to come. */
__attribute__((constructor)) static void watch_forks(void) {
    workers_are_lost = pthread_atfork(note_threads, NULL, lose_workers) != 0 ||
                       (!NEVER_HAD_THREADS && is_forked_child());
}

bool fb_workers_are_lost(void) {
    return workers_are_lost;
}

/* ---- Threads that can't start ----
 * OpenMP has no way to report one. So plain threads, with stacks as large as OpenMP's, are started
 * first, and all that they took is given back just before the team starts. */

/* Beside each stack: room for its guard page and for what the runtime allocates. */
enum { MARGIN_BYTES = 1 << 20, RECORD_BYTES = 1 << 16 };
enum { RETRY_MICROSECONDS = 100 };
#define LONGEST_WAIT_SECONDS 1.0
#define LONGEST_WAIT_FOR_LOCK 0.2

#ifdef KMP_VERSION_MAJOR

/* Each of LLVM's workers also has malloc reserve a heap for it. */
static size_t bytes_per_thread(void) {
    return kmp_get_stacksize_s() + ((size_t)128 << 20);
}

#else

/* A number of kilobytes, or of the unit that follows it. */
static size_t stack_setting(const char *variable) {
    const char *text = getenv(variable), *units = "BKMG";
    char *rest = NULL;
    size_t number = text ? strtoul(text, &rest, 10) : 0;
    if (!number) {
        return 0;
    }
    rest += strspn(rest, " \t");
    const char *unit = *rest ? strchr(units, toupper((unsigned char)*rest)) : NULL;
    size_t shift = unit ? 10 * (size_t)(unit - units) : 10;
    return number < (SIZE_MAX / 2) >> shift ? number << shift : SIZE_MAX / 2;
}

/* libgomp does not tell, so this is the most that it may take. */
static size_t bytes_per_thread(void) {
    static const char *const variables[] = {"OMP_STACKSIZE", "OMP_STACKSIZE_ALL", "GOMP_STACKSIZE"};
    size_t bytes = 0;
    pthread_attr_t defaults;
    pthread_attr_init(&defaults);
    pthread_attr_getstacksize(&defaults, &bytes);
    pthread_attr_destroy(&defaults);
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++) {
        size_t setting = stack_setting(variables[i]);
        bytes = setting > bytes ? setting : bytes;
    }
    return bytes;
}

#endif

/* It has the first RECORD_BYTES of a mapping, and its thread's stack has the rest. The C library
 * would hold on to a stack of its own making. */
typedef struct probe {
    struct probe *previous;
    pthread_mutex_t *gate;
    pthread_t thread;
    pid_t id;
} probe;

static void *wait_at_gate(void *own) {
    probe *self = own;
    self->id = fb_thread_id();
    pthread_mutex_lock(self->gate);
    pthread_mutex_unlock(self->gate);
    return NULL;
}

static probe *start_probe(probe *previous, pthread_mutex_t *gate, size_t bytes) {
    probe *made =
        mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
    if (made == MAP_FAILED) {
        return NULL;
    }
    *made = (probe){.previous = previous, .gate = gate};
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    bool started = pthread_attr_setstack(&attributes, (char *)made + RECORD_BYTES,
                                         bytes - RECORD_BYTES) == 0 &&
                   pthread_create(&made->thread, &attributes, wait_at_gate, made) == 0;
    pthread_attr_destroy(&attributes);
    if (!started) {
        munmap(made, bytes);
    }
    return started ? made : NULL;
}

/* A joined thread counts against the limit on processes until the kernel has removed it. Returns
 * whether it has. */
static bool end_probe(probe *ending, size_t bytes) {
    pthread_join(ending->thread, NULL);
    pid_t id = ending->id;
    munmap(ending, bytes);
    double deadline = omp_get_wtime() + LONGEST_WAIT_SECONDS;
    while (fb_thread_exists(id)) {
        if (omp_get_wtime() > deadline) {
            return false;
        }
        sched_yield();
    }
    return true;
}

uint32_t fb_count_startable_threads(uint32_t wanted) {
    size_t bytes = (bytes_per_thread() / MARGIN_BYTES + 2) * MARGIN_BYTES;
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&gate);
    probe *last = NULL, *next = NULL;
    for (uint32_t i = 0; i < wanted && (next = start_probe(last, &gate, bytes)); i++) {
        last = next;
    }
    pthread_mutex_unlock(&gate);
    uint32_t count = 0;
    for (; last; last = next) {
        next = last->previous;
        count += end_probe(last, bytes);
    }
    pthread_mutex_destroy(&gate);
    return count;
}

static rlim_t limit_on(__typeof__(RLIMIT_AS) resource) {
    struct rlimit limit = {0};
    getrlimit((unsigned)resource, &limit);
    return limit.rlim_cur;
}

/* The user has no more threads than the whole machine. */
static bool room_is_scarce(void) {
    enum { PLENTY = 4096 };
    struct sysinfo machine;
    return limit_on(RLIMIT_AS) != RLIM_INFINITY || limit_on(RLIMIT_DATA) != RLIM_INFINITY ||
           sysinfo(&machine) != 0 || limit_on(RLIMIT_NPROC) < (rlim_t)machine.procs + PLENTY ||
           fb_processes_left_in_groups() < PLENTY;
}

/* The workers of a pool share one limit on processes, and tend to start their teams together. Any
 * file that all can open and nothing else locks would do. It is never read or written. */
int fb_lock_thread_starts(void) {
    int lock = room_is_scarce() ? open("/proc/sys/kernel/threads-max", O_RDONLY | O_CLOEXEC) : -1;
    double deadline = omp_get_wtime() + LONGEST_WAIT_FOR_LOCK;
    while (lock >= 0 && flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
           omp_get_wtime() < deadline) {
        usleep(RETRY_MICROSECONDS);
    }
    return lock;
}

/* Closing alone would leave the lock with a child that was forked meanwhile. */
void fb_unlock_thread_starts(int lock) {
    if (lock >= 0) {
        flock(lock, LOCK_UN);
        close(lock);
    }
}

pid_t fb_thread_id(void) {
    return (pid_t)syscall(SYS_gettid);
}

/* Signal 0 is not sent. */
bool fb_thread_exists(pid_t thread) {
    return kill(thread, 0) == 0;
}

#endif
