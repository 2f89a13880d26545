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

#if defined(M_MMAP_THRESHOLD) && defined(MADV_HUGEPAGE)

enum { HUGE_PAGE = 2 << 20, HUGE_SPAN = 3 * HUGE_PAGE, USUAL_MMAP_THRESHOLD = 128 << 10 };

/* Takes up the heap below the first huge page. */
static void *volatile filler;

void put_heap_on_huge_pages(void) {
    if (!mallopt(M_MMAP_THRESHOLD, 2 * HUGE_SPAN) || !mallopt(M_TRIM_THRESHOLD, 2 * HUGE_SPAN)) {
        return;
    }
    uint8_t *block = malloc(HUGE_PAGE + HUGE_SPAN);
    if (block) {
        size_t lead = HUGE_PAGE - (uintptr_t)block % HUGE_PAGE;
        madvise(block + lead, HUGE_SPAN, MADV_HUGEPAGE);
        void *shrunk = realloc(block, lead);
        filler = shrunk ? shrunk : block;
    }
    mallopt(M_MMAP_THRESHOLD, USUAL_MMAP_THRESHOLD);
}

#else

void put_heap_on_huge_pages(void) {
}

#endif
