/* swans: sweeps find every cell's distance to water; each day that the search tries is then a
 * threshold and a labelling.
 *
 * Distance is kept as heat, 65535 less the distance, so that it saturates at 0 and 16 bits do. A
 * longer melt measures again from the water of a later day. A strip sweeps down by itself, notes
 * the heat that leaves its top and bottom, takes in that of the others, then sweeps up and
 * sideways. */
#include "variants/planes/lake.h"
#include "variants/rowsweep/forest.h"
#include "variants/rowsweep/rowsweep.h"

#include <string.h>

enum { LONGEST_DISTANCE = UINT16_MAX - 1 };
enum { LEAVING_TOP, LEAVING_BOTTOM, FROM_ABOVE, EDGE_ROWS };

typedef struct heat_map {
    fb_forest forest;
    const fb_lake *lake;
    uint16_t *heat;
    uint16_t *edges; /* EDGE_ROWS per strip */
    bool measured;
    uint32_t measured_day;
} heat_map;

static uint16_t *heat_row(const heat_map *map, uint32_t row) {
    return map->heat + 64 * (size_t)map->lake->water.words * row;
}

static uint16_t *edge_row(const heat_map *map, uint32_t strip, uint32_t which) {
    return map->edges + 64 * (size_t)map->lake->water.words * (EDGE_ROWS * strip + which);
}

static size_t row_bytes(const heat_map *map) {
    return 64 * sizeof *map->heat * map->lake->water.words;
}

static void warm(const heat_map *map, uint16_t *heat, const uint16_t *other, uint32_t steps) {
    const fb_shape *water = &map->lake->water;
    water->kernels->heat_from(other, (uint16_t)fb_min(steps, UINT16_MAX), water->words, heat);
}

static void sweep_down(void *job, uint32_t strip) {
    const heat_map *map = job;
    const fb_shape *water = &map->lake->water;
    fb_strip part = fb_strip_of(&map->forest, strip);
    memset(edge_row(map, strip, LEAVING_TOP), 0, row_bytes(map));
    for (uint32_t row = part.top; row < part.bottom; row++) {
        uint16_t *heat = heat_row(map, row);
        water->kernels->heat_sources(map->lake->apart_water + row * water->pitch, water->words,
                                     heat);
        if (row > part.top) {
            warm(map, heat, heat_row(map, row - 1), 1);
        }
        if (strip > 0) {
            warm(map, edge_row(map, strip, LEAVING_TOP), heat, row - part.top);
        }
    }
    memcpy(edge_row(map, strip, LEAVING_BOTTOM), heat_row(map, part.bottom - 1), row_bytes(map));
}

static void sweep_up(void *job, uint32_t strip) {
    const heat_map *map = job;
    const fb_shape *water = &map->lake->water;
    fb_strip part = fb_strip_of(&map->forest, strip);
    uint16_t *from_above = edge_row(map, strip, FROM_ABOVE);
    memset(from_above, 0, row_bytes(map));
    for (uint32_t other = 0; other < map->forest.strips.count; other++) {
        fb_strip far = fb_strip_of(&map->forest, other);
        if (other < strip) {
            warm(map, from_above, edge_row(map, other, LEAVING_BOTTOM), part.top - far.bottom + 1);
        } else if (other > strip) {
            warm(map, heat_row(map, part.bottom - 1), edge_row(map, other, LEAVING_TOP),
                 far.top - part.bottom + 1);
        }
    }
    for (uint32_t row = part.bottom; row-- > part.top;) {
        uint16_t *heat = heat_row(map, row);
        if (strip > 0) {
            warm(map, heat, from_above, row - part.top);
        }
        if (row + 1 < part.bottom) {
            warm(map, heat, heat_row(map, row + 1), 1);
        }
        water->kernels->heat_along(water->words, heat);
    }
}

static void threshold_strip(void *job, uint32_t strip) {
    const heat_map *map = job;
    const fb_shape *water = &map->lake->water;
    fb_strip part = fb_strip_of(&map->forest, strip);
    uint16_t least = (uint16_t)(UINT16_MAX - (map->lake->day - map->measured_day));
    for (uint32_t row = part.top; row < part.bottom; row++) {
        water->kernels->heat_at_least(heat_row(map, row), water->grid.cols, least,
                                      fb_members_row(water, row));
    }
}

static void melt(void *job, fb_lake *lake) {
    heat_map *map = job;
    if (!map->measured || lake->day - map->measured_day > LONGEST_DISTANCE) {
        fb_each_strip(lake->strips, sweep_down, map);
        fb_each_strip(lake->strips, sweep_up, map);
        map->measured = true;
        map->measured_day = lake->apart_day;
    }
    fb_each_strip(lake->strips, threshold_strip, map);
}

static bool joined(void *job, fb_lake *lake) {
    return fb_forest_joins(job, lake->swans);
}

fb_status fb_rowsweep_swans(const fb_input *input, fb_answer *answer, fb_context *context) {
    fb_lake lake;
    fb_status status = fb_lake_create(&lake, input, context);
    if (status != FB_OK) {
        return status;
    }
    heat_map map = {.lake = &lake};
    size_t row_cells = 64 * (size_t)lake.water.words;
    map.edges = FB_SCRATCH(context, uint16_t, row_cells * EDGE_ROWS * lake.strips.count);
    map.heat = FB_SCRATCH(context, uint16_t, row_cells * input->grid.rows);
    if (!map.edges || !map.heat || !fb_forest_create(&map.forest, &lake.water, false, context)) {
        return FB_ERROR_MEMORY;
    }
    answer->day = fb_first_joined_day(&lake, &(fb_melting){melt, joined, &map, LONGEST_DISTANCE});
    return FB_OK;
}
