/* A corridor that fills a volume and winds at every scale: Peano's curve, over rooms at even
 * positions.
 *
 * The curve crosses a box from one corner to the opposite one, which it can if all sides are odd.
 * The longest side is cut into three odd parts, and the middle part is crossed backwards along the
 * other two axes. */
#include "generators/shapes/shapes.h"

/* A cut leaves two boxes waiting, and a side takes at most 14 cuts. */
enum { AXES = 3, MOST_WAITING = 2 * 14 * AXES + 1 };

typedef struct box {
    int32_t entry[AXES], way[AXES], rooms[AXES]; /* `way` is 1 or -1 */
} box;

/* Stores the parts last first. */
static void cut(box whole, size_t axis, box parts[3]) {
    const int32_t outer = whole.rooms[axis] / 3 | 1, middle = whole.rooms[axis] - 2 * outer;
    parts[0] = parts[1] = parts[2] = whole;
    for (size_t other = 0; other < AXES; other++) {
        if (other != axis) {
            parts[1].entry[other] += whole.way[other] * (whole.rooms[other] - 1);
            parts[1].way[other] = -whole.way[other];
        }
    }
    parts[0].rooms[axis] = parts[2].rooms[axis] = outer;
    parts[1].rooms[axis] = middle;
    parts[1].entry[axis] += whole.way[axis] * outer;
    parts[0].entry[axis] += whole.way[axis] * (outer + middle);
}

static int32_t odd_rooms(uint32_t side) {
    return (int32_t)((divide_up(side, 2) - 1) & ~1u) + 1;
}

void draw_peano(canvas *art) {
    box waiting[MOST_WAITING];
    waiting[0] =
        (box){.way = {1, 1, 1},
              .rooms = {odd_rooms(canvas_layers(art)), odd_rooms(art->rows), odd_rooms(art->cols)}};
    size_t last = 0;
    for (size_t count = 1; count > 0;) {
        const box next = waiting[--count];
        size_t axis = next.rooms[1] > next.rooms[0];
        axis = next.rooms[2] > next.rooms[axis] ? 2 : axis;
        if (next.rooms[axis] > 1) {
            cut(next, axis, &waiting[count]);
            count += 3;
            continue;
        }
        const size_t room =
            2 * (((size_t)next.entry[0] * art->rows + (size_t)next.entry[1]) * art->cols +
                 (size_t)next.entry[2]);
        art->cells[room] = art->cells[(last + room) / 2] = OPEN;
        last = room;
    }
}
