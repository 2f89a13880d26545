/* What auto knows of a grid before it chooses. */
#ifndef FLOODBENCH_VARIANTS_AUTO_ESTIMATE_H
#define FLOODBENCH_VARIANTS_AUTO_ESTIMATE_H

#include "variants/planes/shape.h"

typedef struct fb_estimate {
    size_t labelling_cost; /* on one thread, in a flood's visits to tiles */
    bool fragmented;       /* so few neighbours join that regions are most likely tiny */
} fb_estimate;

/* Reads about one row in 30. `scratch` is as for fb_join_row. */
fb_estimate fb_estimate_shape(const fb_shape *shape, uint64_t *scratch);

#endif
