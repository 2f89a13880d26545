/* The regions of a plane that hold a seed, by raster scans: 4-connected, and on byte cells.
 * In morphology this is reconstruction by dilation, with the seeds as the marker.
 *
 * Method: scans go down and up in turn. A visit to a vector of a row fills the runs that hold a
 * reached cell (run_fill.h), and seeds the cells that they join above, below and to either side.
 * What goes the scan's way is taken up in the same scan, so a path costs a scan for each time that
 * it turns back, however long and wide it is. Strips scan at the same time, in rounds, and seeds
 * cross the seams between rounds.
 *
 * A fill from one seed would keep one strip busy at a time. So the strips that it has not come to
 * may guess: each fills from a member on its seam, and passes nothing on. If the fill then runs
 * into those cells, they were all in its region. If it enters elsewhere, or never, they are
 * dropped.
 *
 * Invariant: a vector is pending if it has reached cells that have not been spread. Scans visit
 * only those, and a row is packed only when a scan comes near it. */
#ifndef FLOODBENCH_ENGINES_SCAN_FILL_H
#define FLOODBENCH_ENGINES_SCAN_FILL_H

#include "core/strips.h"
#include "engines/plane.h"

/* From `first` up to `end`; empty unless first < end. */
typedef struct fb_row_range {
    uint32_t first, end;
} fb_row_range;

/* The state of one strip. */
typedef struct fb_scan {
    _Alignas(64) fb_row_range own;
    fb_row_range ready;         /* the rows that are packed; nothing is reached in the others */
    fb_row_range ahead, behind; /* hold the pending rows of this scan, and of the next */
    bool upwards;
    bool guessing;  /* what it has reached is connected, but perhaps to no seed */
    size_t visits;  /* that are not yet in the fill's work */
    size_t reached; /* the number of such cells, if `is_counted` */
    bool is_counted;
} fb_scan;

typedef struct fb_scan_fill {
    const fb_plane *plane;
    fb_strips strips;
    fb_scan *scans;
    size_t pitch, pending_pitch;
    uint64_t *reached;
    uint64_t *pending;        /* a bit for each vector */
    uint64_t *left, *up;      /* the joins, if the plane's rule compares values */
    uint64_t *on_row, *empty; /* a row with every column set, and one with none */
    size_t work;              /* the visits of all strips so far */
    size_t last_round;        /* its visits */
    uint32_t own_strip;       /* the calling thread's */
} fb_scan_fill;

bool fb_scan_fill_create(fb_scan_fill *fill, const fb_plane *plane, fb_strips strips,
                         fb_context *context) FB_PER_SET(fb_scan_fill_create);

/* Valid in a strip's ready rows. */
static inline uint64_t *fb_reached_row(const fb_scan_fill *fill, uint32_t row) {
    return fill->reached + row * fill->pitch;
}

/* Seeds members of a row of the strip; `seeds` is padded with zeros to whole vectors. */
void fb_seed_row(fb_scan_fill *fill, uint32_t strip, uint32_t row, const uint64_t *seeds)
    FB_PER_SET(fb_seed_row);

/* In visits: a fill gets `opening`, and `earned` in step with the share of `members` reached. */
typedef struct fb_scan_budget {
    size_t opening, earned, members;
} fb_scan_budget;

/* Returns whether the fill is complete. */
bool fb_scan_on_budget(fb_scan_fill *fill, fb_scan_budget budget) FB_PER_SET(fb_scan_on_budget);

#endif
