/* What auto knows of a grid before it chooses. */
#ifndef FLOODBENCH_VARIANTS_AUTO_ESTIMATE_H
#define FLOODBENCH_VARIANTS_AUTO_ESTIMATE_H

#include "variants/planes/shape.h"

/* Roughly what labelling the shape's runs would cost on one thread, in visits to tiles by a flood.
 * It reads about one row in 64. `scratch` is as for fb_join_row. */
size_t fb_labelling_cost(const fb_shape *shape, uint64_t *scratch);

#endif
