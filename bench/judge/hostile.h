/* Memory laid out to expose a solver's assumptions. */
#ifndef FLOODBENCH_JUDGE_HOSTILE_H
#define FLOODBENCH_JUDGE_HOSTILE_H

#include <floodbench/problem.h>

typedef enum hostile_layout {
    LAYOUT_PACKED, /* no padding; each buffer ends where a forbidden page begins */
    LAYOUT_PADDED  /* odd strides with junk between rows and layers; each begins where a forbidden
                      page ends */
} hostile_layout;

typedef struct guarded_buffer {
    uint8_t *mapping, *bytes;
    size_t mapped;
} guarded_buffer;

/* The grid is read-only. */
typedef struct hostile_call {
    fb_input input;
    fb_answer answer;
    guarded_buffer grid, output;
    size_t output_size;
    uint8_t junk;
} hostile_call;

/* The input with cells of this width. Bytes that become wider cells get values that
 * leave the answer as it is, which is `expected`. */
hostile_call hostile_call_create(const fb_input *input, uint32_t cell_bytes,
                                 const fb_answer *expected, hostile_layout layout);
/* Call it before each solve. */
void soil_answer(hostile_call *call);
/* The first row, from 1 and counted on through the layers, after whose end the answer was written
 * to; 0 if there is none. */
uint32_t overrun_row(const hostile_call *call);
void hostile_call_free(hostile_call *call);

/* Its scratch memory comes full of junk. */
fb_workspace *soiled_workspace(void);

#endif
