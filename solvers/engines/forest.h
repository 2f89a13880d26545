/* The regions of a plane, as a forest of row segments built a strip per thread.
 *
 * Each strip has its own range of nodes, handed out in raster order, and a root is the least node
 * of its tree. Then all seams are merged at once. A root that a seam puts under another is
 * "demoted": only such nodes point out of their strip, and there are at most two per column of a
 * seam. So a solver passes values between strips through the demoted nodes, and does all the rest
 * within strips. Nothing serial grows with the grid.
 *
 * Rows here are those of the plane, so a volume's strips are slabs of whole layers. */
#ifndef FLOODBENCH_ENGINES_FOREST_H
#define FLOODBENCH_ENGINES_FOREST_H

#include "core/strips.h"
#include "engines/nodes.h"
#include "engines/plane.h"
#include "engines/segments.h"

/* Marks the entry of a demoted node. */
#define FB_DEMOTED 0x80000000u

typedef struct fb_demotion {
    uint32_t node;
    uint32_t root; /* once fb_resolve_demotions has run */
} fb_demotion;

typedef struct fb_seam {
    fb_demotion *demotions;
    uint32_t count;
    uint32_t first_spare; /* a node of no strip for each demotion, to carry its root's values */
} fb_seam;

typedef struct fb_forest {
    const fb_plane *plane;
    fb_strips strips;
    uint32_t strip_nodes; /* the length of each strip's range, a multiple of 64 */
    size_t capacity;      /* of an array with an entry per node; only the used ones are touched */
    uint32_t *parents;
    uint8_t *bytes;        /* one per node for the solver, if it asked */
    fb_segments segments;  /* row after row */
    uint32_t *row_ends;    /* the first node that neither the row nor those above it use */
    uint32_t *root_counts; /* per strip, from fb_link_and_count */
    uint64_t *sole_values; /* per strip: what all its members hold, or 0 if values were compared */
    bool *repeats;         /* per row: it equals the row above in its strip, and has its segments */
    fb_seam *seams;        /* the one on top of each strip */
    uint64_t *join_scratch;
    size_t join_words; /* of that, for each strip */
} fb_forest;

bool fb_forest_create(fb_forest *forest, const fb_plane *plane, bool with_bytes,
                      fb_context *context) FB_PER_SET(fb_forest_create);

/* The first step of building it. The job of this and every task here is the forest, or a struct
 * that starts with one. */
void fb_link_strip(void *job, uint32_t strip) FB_PER_SET(fb_link_strip);
/* The same, for a solver that will ask fb_is_one_region. */
void fb_link_and_count(void *job, uint32_t strip) FB_PER_SET(fb_link_and_count);
/* The second step. */
void fb_merge_seams(fb_forest *forest) FB_PER_SET(fb_merge_seams);
/* The third, a task for fb_each_seam: finds the root of each demoted node. */
void fb_resolve_demotions(void *job, uint32_t strip) FB_PER_SET(fb_resolve_demotions);

/* After the second step: do the members, if any, all lie in one region? */
bool fb_is_one_region(const fb_forest *forest) FB_PER_SET(fb_is_one_region);
/* The third step, after which each demoted node is a root of its strip again. */
void fb_detach_strips(fb_forest *forest) FB_PER_SET(fb_detach_strips);

/* Runs a task that goes through the demotions of the seam on top of its strip. */
void fb_each_seam(fb_forest *forest, fb_loop_task *task) FB_PER_SET(fb_each_seam);

/* Builds the forest anew and tells whether two members are in one region. */
bool fb_forest_joins(fb_forest *forest, const fb_cell cells[2]) FB_PER_SET(fb_forest_joins);

static inline fb_segments fb_segments_row(const fb_forest *forest, uint32_t row) {
    size_t first = row * fb_row_pitch(forest->plane->words);
    return (fb_segments){forest->segments.cuts + first, forest->segments.bases + first};
}

/* Those of a row of the grid, which may be a volume. */
static inline fb_segments fb_segments_at(const fb_forest *forest, uint32_t layer, uint32_t row) {
    const fb_plane *plane = forest->plane;
    return fb_is_volume(plane)
               ? fb_segments_from(fb_segments_row(forest, layer), (ptrdiff_t)row * plane->row_words)
               : fb_segments_row(forest, row);
}

static inline uint64_t *fb_join_scratch(const fb_forest *forest, uint32_t strip) {
    return forest->join_scratch + strip * forest->join_words;
}

/* Not the start of the range, so that no node is 0. */
static inline uint32_t fb_first_node(const fb_forest *forest, uint32_t strip) {
    return strip * forest->strip_nodes + 64;
}

/* A strip's rows and nodes; each range is without its end. */
typedef struct fb_strip {
    uint32_t top, bottom, first_node, end_node;
} fb_strip;

/* For a strip that is linked. */
static inline fb_strip fb_strip_of(const fb_forest *forest, uint32_t strip) {
    uint32_t bottom = fb_strip_top(forest->strips, strip + 1);
    return (fb_strip){fb_strip_top(forest->strips, strip), bottom, fb_first_node(forest, strip),
                      forest->row_ends[bottom - 1]};
}

/* How many rows after `row`, up to `bottom`, repeat it. */
static inline uint32_t fb_count_repeats(const fb_forest *forest, uint32_t row, uint32_t bottom) {
    uint32_t next = row + 1;
    while (next < bottom && forest->repeats[next]) {
        next++;
    }
    return next - row - 1;
}

/* The room, as in rows.h, of a row of the answer that its strip is about to write. */
static inline size_t fb_answer_room(const fb_forest *forest, const fb_answer *answer, fb_strip part,
                                    uint32_t row) {
    return fb_room(forest->plane->grid.cols, answer->stride, part.bottom - row);
}

static inline uint32_t fb_count_demoted(const fb_forest *forest) {
    uint32_t demoted = 0;
    for (uint32_t strip = 0; strip < forest->strips.count; strip++) {
        demoted += forest->seams[strip].count;
    }
    return demoted;
}

static inline size_t fb_nodes_in_use(const fb_forest *forest) {
    size_t nodes = 0;
    for (uint32_t strip = 0; strip < forest->strips.count; strip++) {
        nodes += fb_strip_of(forest, strip).end_node - fb_first_node(forest, strip);
    }
    return nodes;
}

#endif
