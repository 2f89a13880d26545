/* Memory that outlives a call, so that a loop of calls takes no page faults. */
#ifndef FLOODBENCH_PYTHON_KEPT_MEMORY_H
#define FLOODBENCH_PYTHON_KEPT_MEMORY_H

#include <floodbench.h>

typedef struct block {
    char *memory; /* aligned to 64 bytes; NULL when there was none */
    size_t bytes;
} block;

/* At least `bytes`, uncleared. These three may be called from any thread, and after a fork. */
block take_block(size_t bytes);
void give_block(block spare);
/* Frees the blocks that wait to be taken again, and returns their size. */
size_t free_idle_blocks(void);

/* The workspace of one call. It must not move while it is open. */
typedef struct scratch {
    fb_workspace *workspace;
    block arena; /* for small requests */
    size_t used;
} scratch;

/* NULL when memory ran out, which the library then reports. */
fb_workspace *open_scratch(scratch *space);
void close_scratch(scratch *space);

#endif
