/* known_work SOURCE FOLDER KIND STEPS THREADS: prints the counts of that many steps on each thread.
 * A step of KIND `steady` is a predictable branch, of `random` a branch on a random bit, of
 * `strided` a write to a new cache line, and of `cleared` a byte of a memset. The same work is done
 * before and after, uncounted. */
#include "bench/measure/counters/counters.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 4, LINE = 64, LINES = 1 << 20 };

static const char *kind;
static long steps;
static volatile char memory[LINES * LINE];

static void *work(void *unused) {
    if (strcmp(kind, "cleared") == 0) {
        return memset((char *)memory, 0, (size_t)steps);
    }
    uint64_t state = 1, mask = strcmp(kind, "random") == 0 ? 1ULL << 63 : 0;
    long stride = strcmp(kind, "strided") == 0 ? LINE : 0;
    for (long step = 0; step < steps; step++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        if (state & mask) {
            memory[0] = 0;
        }
        memory[step % LINES * stride] = 0;
    }
    return unused;
}

static void work_on_threads(long count) {
    pthread_t threads[MOST_THREADS];
    for (long i = 1; i < count; i++) {
        pthread_create(&threads[i], NULL, work, NULL);
    }
    work(NULL);
    for (long i = 1; i < count; i++) {
        pthread_join(threads[i], NULL);
    }
}

int main(int argc, char **argv) {
    const counter_source *source = argc == 6 ? find_counter_source(argv[1]) : NULL;
    if (!source) {
        return 2;
    }
    char *obstacle = counting_obstacle(source);
    if (obstacle) {
        puts(obstacle);
        free(obstacle);
        return 77;
    }
    counters_open(source, argv, argv[2]);
    kind = argv[3];
    steps = strtol(argv[4], NULL, 10);
    long threads = strtol(argv[5], NULL, 10);
    work_on_threads(threads);
    counters_start();
    work_on_threads(threads);
    event_counts counted = counters_stop();
    work_on_threads(threads);
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        printf("%" PRIu64 " ", counted.events[i]);
    }
    puts("");
    return 0;
}
