/* Each alphabet is a test on a whole vector. Lanes count their hits in a byte, and are emptied
 * before they can overflow. Counting needs no branch, and no knowledge of where rows end. */
#include "io/census.h"

#include <string.h>

enum { LANES = sizeof(fb_bytes), VECTORS_PER_BLOCK = 255 };

typedef struct hits {
    fb_bytes members, marks;
} hits;

static hits ward_hits(fb_bytes bytes) {
    return (hits){(fb_bytes)(bytes - 'a' < 26), {0}};
}

static hits walls_hits(fb_bytes bytes) {
    return (hits){(fb_bytes)((bytes | 1) == '1'), {0}};
}

static hits swans_hits(fb_bytes bytes) {
    fb_bytes swans = (fb_bytes)(bytes == 'L');
    return (hits){(fb_bytes)((bytes == '.') | (bytes == 'X')) | swans, swans};
}

static hits label_hits(fb_bytes bytes) {
    return (hits){(fb_bytes)((bytes - '!' <= '~' - '!') & (bytes != ',') & (bytes != ';')), {0}};
}

static hits step_hits(fb_bytes bytes) {
    fb_bytes wards = (fb_bytes)(bytes == 'W');
    fb_bytes moves = (fb_bytes)((bytes == 'U') | (bytes == 'D') | (bytes == 'L') | (bytes == 'R'));
    return (hits){moves | wards, wards};
}

/* Inlined so that `test` is too. */
static inline __attribute__((always_inline)) fb_census count(hits (*test)(fb_bytes),
                                                             const uint8_t *bytes, size_t size) {
    fb_census total = {0, 0};
    while (size > 0) {
        hits sums = {{0}, {0}};
        size_t vectors = size / LANES < VECTORS_PER_BLOCK ? size / LANES : VECTORS_PER_BLOCK;
        size_t taken = vectors > 0 ? vectors * LANES : size;
        uint8_t tail[LANES] = {0}; /* NUL is in no alphabet */
        const uint8_t *block = vectors > 0 ? bytes : memcpy(tail, bytes, size);
        for (size_t offset = 0; offset < taken; offset += LANES) {
            fb_bytes vector;
            memcpy(&vector, block + offset, LANES);
            hits found = test(vector);
            sums.members -= found.members;
            sums.marks -= found.marks;
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            total.members += sums.members[lane];
            total.marks += sums.marks[lane];
        }
        bytes += taken;
        size -= taken;
    }
    return total;
}

fb_census fb_count_cells(fb_problem problem, const uint8_t *bytes, size_t size) {
    switch (problem) {
    case FB_WARD:
        return count(ward_hits, bytes, size);
    case FB_WALLS:
        return count(walls_hits, bytes, size);
    case FB_SWANS:
        return count(swans_hits, bytes, size);
    default:
        return count(label_hits, bytes, size);
    }
}

fb_census fb_count_steps(const char *trip, size_t length) {
    return count(step_hits, (const uint8_t *)trip, length);
}
