/* Commits the fault that its argument names, for a sanitizer to report. With no argument it is
 * correct, and passes under ThreadSanitizer only if Archer has explained OpenMP's barrier to it. */
#include <limits.h>
#include <omp.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

/* Each of two threads writes its own slot, then reads the other's. */
static int exchange(bool with_barrier) {
    volatile int slots[2] = {0};
    int sum = 0;
#pragma omp parallel num_threads(2) reduction(+ : sum)
    {
        int self = omp_get_thread_num();
        for (int round = 0; round < (with_barrier ? 1 : 100000); round++) {
            slots[self] = 1;
            if (with_barrier) {
#pragma omp barrier
            }
            sum += slots[1 - self];
        }
    }
    return sum;
}

static int read_past_end(size_t size) {
    char *bytes = calloc(size, 1);
    int value = bytes ? ((volatile char *)bytes)[size] : 0;
    free(bytes);
    return value;
}

/* Many blocks, since a stale register may keep the last few reachable. */
static int lose_memory(size_t size) {
    static void *volatile latest;
    for (int i = 0; i < 100; i++) {
        latest = malloc(size);
    }
    return latest == NULL;
}

int main(int argc, char **argv) {
    const char *fault = argc > 1 ? argv[1] : "";
    if (strcmp(fault, "overrun") == 0) {
        return read_past_end(strlen(fault));
    }
    if (strcmp(fault, "leak") == 0) {
        return lose_memory(strlen(fault));
    }
    if (strcmp(fault, "overflow") == 0) {
        volatile int largest = INT_MAX;
        return largest + argc;
    }
    return exchange(strcmp(fault, "race") != 0) == 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
