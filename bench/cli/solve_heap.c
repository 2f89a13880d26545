/* A fresh process pays a page fault for every 4 kB that it touches, which for one solve costs more
 * than the solving. One fault on a 2 MB page replaces 512 of them.
 *
 * Rather than hand each part of the program an allocator, we prepare malloc's own heap: grow it
 * once, ask for huge pages there, and give the space back. Whatever doesn't fit gets ordinary
 * pages, which bounds the memory wasted on huge pages that are barely touched. */
#include "bench/cli/solve.h"

#include <malloc.h>
#include <stdlib.h>
#include <sys/mman.h>

#if defined(M_MMAP_MAX) && defined(MADV_HUGEPAGE)

enum {
    HUGE_PAGE = 2 << 20,
    LEAST_INPUT = 64 << 10, /* a smaller one is solved before a huge page has been cleared */
    LEAST_SPAN = 3 * HUGE_PAGE,
    SPAN_PER_INPUT_BYTE = 3,
    USUAL_MMAP_MAX = 65536,
};

/* Takes up the heap below the first huge page. */
static void *volatile filler;

void put_heap_on_huge_pages(size_t input_size) {
    size_t span = SPAN_PER_INPUT_BYTE * input_size / HUGE_PAGE * HUGE_PAGE;
    span = span > LEAST_SPAN ? span : LEAST_SPAN;
    if (input_size < LEAST_INPUT || !mallopt(M_TRIM_THRESHOLD, -1) || !mallopt(M_MMAP_MAX, 0)) {
        return;
    }
    uint8_t *block = malloc(HUGE_PAGE + span);
    if (block) {
        size_t lead = HUGE_PAGE - (uintptr_t)block % HUGE_PAGE;
        madvise(block + lead, span, MADV_HUGEPAGE);
        void *shrunk = realloc(block, lead);
        filler = shrunk ? shrunk : block;
    }
    mallopt(M_MMAP_MAX, USUAL_MMAP_MAX);
}

#else

void put_heap_on_huge_pages(size_t input_size) {
    (void)input_size;
}

#endif
