/* The way that hardware counters are read, tried on page faults, which every kernel can count. */
#include "bench/measure/counters/counters.h"
#include "tests/support/testing.h"

#include <linux/perf_event.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

enum { PAGES = 1000, STRAY_FAULTS = 800 };

static pthread_barrier_t step;

static void *fault_pages(void *unused) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    volatile char *pages =
        mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    madvise((void *)pages, PAGES * page, MADV_NOHUGEPAGE);
    for (size_t i = 0; i < PAGES; i++) {
        pages[i * page] = 1;
    }
    return unused;
}

/* Like a thread of a pool, it works before and while the counting is on, and outlives it. */
static void *pool_thread(void *unused) {
    for (int round = 0; round < 2; round++) {
        fault_pages(NULL);
        pthread_barrier_wait(&step);
        pthread_barrier_wait(&step);
    }
    return unused;
}

static void counts_every_thread_between_start_and_stop(void **state) {
    (void)state;
    static const uint64_t events[COUNTER_COUNT] = {PERF_COUNT_SW_PAGE_FAULTS, PERF_COUNT_SW_DUMMY,
                                                   PERF_COUNT_SW_PAGE_FAULTS_MIN};
    perf_group group;
    if (!perf_group_open(&group, PERF_TYPE_SOFTWARE, events)) {
        skip();
    }
    pthread_t pooled, brief;
    pthread_barrier_init(&step, NULL, 2);
    require(pthread_create(&pooled, NULL, pool_thread, NULL) == 0);
    pthread_barrier_wait(&step);

    perf_group_start(&group);
    pthread_barrier_wait(&step);
    fault_pages(NULL);
    require(pthread_create(&brief, NULL, fault_pages, NULL) == 0);
    pthread_join(brief, NULL);
    pthread_barrier_wait(&step);
    event_counts counted;
    require(perf_group_stop(&group, &counted));

    pthread_barrier_wait(&step);
    pthread_join(pooled, NULL);
    perf_group_close(&group);
    assert_in_range(counted.events[0], 3 * PAGES, 3 * PAGES + STRAY_FAULTS);
    assert_int_equal(counted.events[1], 0);
    assert_in_range(counted.events[2], 3 * PAGES, counted.events[0]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_every_thread_between_start_and_stop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
