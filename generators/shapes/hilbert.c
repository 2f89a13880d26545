/* A corridor that bends at nearly every step, so neither rows nor columns help a fill along.
 *
 * It is Jakub Cerveny's generalisation of the Hilbert curve to rectangles, over rooms at even
 * positions. The curve enters a block at its origin and leaves at the far end of the same side. It
 * needs no diagonal step as long as that side is even, which every split keeps. */
#include "generators/shapes/shapes.h"

typedef struct block {
    fb_cell origin;
    heading along, across;
    uint32_t length, breadth; /* in rooms */
} block;

/* A split leaves at most two blocks waiting, and 2^28 rooms take under 40 splits. */
enum { MOST_WAITING = 128 };

static heading reversed(heading way) {
    return (heading){-way.down, -way.right};
}

static fb_cell room_in(const block *whole, uint32_t along, uint32_t across) {
    return cell_towards(cell_towards(whole->origin, whole->along, 2 * along), whole->across,
                        2 * across);
}

static uint32_t even_half(uint32_t size) {
    return size / 2 + (size > 2 ? size / 2 % 2 : 0);
}

/* Stores the parts last first, and returns how many there are. */
static size_t split(block whole, block *parts) {
    heading along = whole.along, across = whole.across;
    if (2 * whole.length > 3 * whole.breadth) {
        uint32_t half = even_half(whole.length);
        parts[0] =
            (block){room_in(&whole, half, 0), along, across, whole.length - half, whole.breadth};
        parts[1] = (block){whole.origin, along, across, half, whole.breadth};
        return 2;
    }
    uint32_t rise = even_half(whole.breadth), half = whole.length / 2;
    parts[0] = (block){room_in(&whole, whole.length - 1, rise - 1), reversed(across),
                       reversed(along), rise, whole.length - half};
    parts[1] = (block){room_in(&whole, 0, rise), along, across, whole.length, whole.breadth - rise};
    parts[2] = (block){whole.origin, across, along, rise, half};
    return 3;
}

/* Joins a block one room wide to the corridor, which ends at `from`, and returns the new end. */
static fb_cell extend(canvas *art, fb_cell from, const block *line) {
    canvas_row(art, (from.row + line->origin.row) / 2)[(from.col + line->origin.col) / 2] = OPEN;
    *canvas_at(art, line->origin) = OPEN;
    return canvas_line(art, line->origin, line->breadth == 1 ? line->along : line->across,
                       2 * (line->length * line->breadth - 1), OPEN);
}

void draw_hilbert(canvas *art) {
    uint32_t rows = divide_up(art->rows, 2), cols = divide_up(art->cols, 2);
    heading right = heading_of(0), down = heading_of(1);
    block waiting[MOST_WAITING];
    waiting[0] = cols >= rows ? (block){{0, 0}, right, down, cols, rows}
                              : (block){{0, 0}, down, right, rows, cols};
    if (waiting[0].breadth > 1) {
        waiting[0].length &= ~1u;
    }
    fb_cell end = {0, 0};
    for (size_t count = 1; count > 0;) {
        block next = waiting[--count];
        if (next.length == 1 || next.breadth == 1) {
            end = extend(art, end, &next);
        } else {
            count += split(next, &waiting[count]);
        }
    }
    art->ends[1] = end;
}
