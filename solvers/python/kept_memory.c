/* The C library hands large freed blocks back to the kernel, and faulting them in again takes
 * several times as long as labelling. So the last few wait here, up to a bound. */
#include "kept_memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { MOST_IDLE_BLOCKS = 64, MOST_IDLE_BYTES = 256 << 20 };
enum { ALIGNMENT = 64, HUGE_PAGE = 2 << 20, ARENA_BYTES = 128 << 10, MOST_FROM_ARENA = 32 << 10 };

static block idle[MOST_IDLE_BLOCKS]; /* the oldest first */
static size_t idle_count, idle_bytes;

/* Nobody waits for this lock: who finds it taken uses the C library. So a child that was forked
 * while another thread held it cannot hang. */
static atomic_flag busy = ATOMIC_FLAG_INIT;

static bool try_lock(void) {
    return !atomic_flag_test_and_set_explicit(&busy, memory_order_acquire);
}

static void unlock(void) {
    atomic_flag_clear_explicit(&busy, memory_order_release);
}

static block remove_idle(size_t index) {
    const block found = idle[index];
    idle_count--;
    idle_bytes -= found.bytes;
    memmove(idle + index, idle + index + 1, (idle_count - index) * sizeof *idle);
    return found;
}

/* Huge pages are asked for from the size at which NumPy does. */
static block new_block(size_t bytes) {
    const bool huge = bytes >= 2 * (size_t)HUGE_PAGE;
    void *memory = NULL;
    if (posix_memalign(&memory, huge ? HUGE_PAGE : ALIGNMENT, bytes) != 0) {
        return (block){0};
    }
    if (huge) {
        madvise(memory, bytes, MADV_HUGEPAGE);
    }
    return (block){memory, bytes};
}

/* The newest that fits is the likeliest to be in a cache. It may be half as large again. */
block take_block(size_t bytes) {
    block found = {0};
    if (try_lock()) {
        for (size_t i = idle_count; i-- > 0 && !found.memory;) {
            if (idle[i].bytes >= bytes && idle[i].bytes - bytes <= bytes / 2) {
                found = remove_idle(i);
            }
        }
        unlock();
    }
    found = found.memory ? found : new_block(bytes);
    return found.memory || !free_idle_blocks() ? found : new_block(bytes);
}

void give_block(block spare) {
    if (!spare.memory || spare.bytes > MOST_IDLE_BYTES || !try_lock()) {
        free(spare.memory);
        return;
    }
    while (idle_count == MOST_IDLE_BLOCKS || idle_bytes + spare.bytes > MOST_IDLE_BYTES) {
        free(remove_idle(0).memory);
    }
    idle[idle_count++] = spare;
    idle_bytes += spare.bytes;
    unlock();
}

size_t free_idle_blocks(void) {
    if (!try_lock()) {
        return 0;
    }
    const size_t freed = idle_bytes;
    while (idle_count) {
        free(remove_idle(idle_count - 1).memory);
    }
    unlock();
    return freed;
}

/* A large request gets a block of its own, whose size is noted in front of the memory lent. */
static void *lend(void *user, size_t bytes) {
    scratch *space = user;
    if (bytes <= MOST_FROM_ARENA && space->used + bytes <= space->arena.bytes) {
        char *memory = space->arena.memory + space->used;
        space->used += (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
        return memory;
    }
    const block own = take_block(bytes + ALIGNMENT);
    if (!own.memory) {
        return NULL;
    }
    memcpy(own.memory, &own.bytes, sizeof own.bytes);
    return own.memory + ALIGNMENT;
}

static void take_back(void *user, void *memory, size_t bytes) {
    (void)bytes;
    const scratch *space = user;
    if ((uintptr_t)memory - (uintptr_t)space->arena.memory >= space->arena.bytes) {
        block own = {.memory = (char *)memory - ALIGNMENT};
        memcpy(&own.bytes, own.memory, sizeof own.bytes);
        give_block(own);
    }
}

fb_workspace *open_scratch(scratch *space) {
    *space = (scratch){.arena = take_block(ARENA_BYTES)};
    space->workspace = fb_workspace_create(&(fb_allocator){lend, take_back, space});
    return space->workspace;
}

void close_scratch(scratch *space) {
    fb_workspace_destroy(space->workspace);
    give_block(space->arena);
}
