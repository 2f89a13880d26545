/* A workspace is a list of blocks. The n-th request of a solve gets the n-th block, replaced if it
 * is too small, so solving like inputs again allocates nothing. */
#include "core/strips.h"

#include <stdlib.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define SANITIZING_ADDRESSES
#endif
#endif
#if defined(__SANITIZE_ADDRESS__) || defined(SANITIZING_ADDRESSES)
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

enum { ALIGNMENT = 64, FIRST_CAPACITY = 16 };

typedef struct block {
    char *memory;
    size_t bytes;
} block;

struct fb_workspace {
    fb_allocator allocator;
    fb_phase_observer observer;
    block *blocks;
    size_t capacity; /* entries without memory have bytes = 0 */
};

static void *system_allocate(void *user, size_t bytes) {
    (void)user;
    void *memory = NULL;
    return posix_memalign(&memory, ALIGNMENT, bytes) == 0 ? memory : NULL;
}

static void system_release(void *user, void *memory, size_t bytes) {
    (void)user;
    (void)bytes;
    free(memory);
}

static void release(const fb_allocator *allocator, void *memory, size_t bytes) {
    ASAN_UNPOISON_MEMORY_REGION(memory, bytes);
    if (memory && allocator->release) {
        allocator->release(allocator->user, memory, bytes);
    }
}

fb_workspace *fb_workspace_create(const fb_allocator *allocator) {
    fb_allocator chosen = allocator && allocator->allocate
                              ? *allocator
                              : (fb_allocator){system_allocate, system_release, NULL};
    fb_workspace *workspace = chosen.allocate(chosen.user, sizeof *workspace);
    if (workspace) {
        *workspace = (fb_workspace){.allocator = chosen};
    }
    return workspace;
}

void fb_workspace_destroy(fb_workspace *workspace) {
    if (!workspace) {
        return;
    }
    fb_allocator allocator = workspace->allocator;
    for (size_t i = 0; i < workspace->capacity; i++) {
        release(&allocator, workspace->blocks[i].memory, workspace->blocks[i].bytes);
    }
    release(&allocator, workspace->blocks, workspace->capacity * sizeof(block));
    release(&allocator, workspace, sizeof *workspace);
}

void fb_workspace_observe(fb_workspace *workspace, const fb_phase_observer *observer) {
    if (workspace) {
        workspace->observer = observer ? *observer : (fb_phase_observer){0};
    }
}

static bool grow_list(fb_workspace *workspace) {
    const fb_allocator *allocator = &workspace->allocator;
    size_t capacity = workspace->capacity ? 2 * workspace->capacity : FIRST_CAPACITY;
    block *blocks = allocator->allocate(allocator->user, capacity * sizeof(block));
    if (!blocks) {
        return false;
    }
    for (size_t i = 0; i < capacity; i++) {
        blocks[i] = i < workspace->capacity ? workspace->blocks[i] : (block){NULL, 0};
    }
    release(allocator, workspace->blocks, workspace->capacity * sizeof(block));
    workspace->blocks = blocks;
    workspace->capacity = capacity;
    return true;
}

static void *lend_scratch(fb_context *context, size_t bytes) {
    fb_workspace *workspace = context->call->workspace;
    size_t index = context->call->blocks_lent;
    const fb_allocator *allocator = &workspace->allocator;
    if (index == workspace->capacity && !grow_list(workspace)) {
        return NULL;
    }
    block *next = &workspace->blocks[index];
    if (!next->memory || next->bytes < bytes) {
        size_t size = bytes ? bytes : 1;
        release(allocator, next->memory, next->bytes);
        next->memory = allocator->allocate(allocator->user, size);
        next->bytes = next->memory ? size : 0;
        if (!next->memory) {
            return NULL;
        }
    }
    /* Lets AddressSanitizer see an overrun into the spare end of a reused block. */
    ASAN_POISON_MEMORY_REGION(next->memory, next->bytes);
    ASAN_UNPOISON_MEMORY_REGION(next->memory, bytes);
    context->call->blocks_lent++;
    return next->memory;
}

fb_context fb_context_of(fb_call *call) {
    return (fb_context){.threads = 1,
                        .scratch = lend_scratch,
                        .parallel_for = fb_parallel_for,
                        .observer = call->workspace->observer,
                        .call = call};
}
