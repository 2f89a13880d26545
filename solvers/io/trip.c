/* The walk has no branch, since steps are unpredictable. A position is one word, with the row in
 * its low half. Each step stores it in the next free slot, which only a W then keeps, and ORs its
 * distance from the edges into a word whose sign bits tell afterwards if it ever left the grid.
 * Only then does a second, plain walk look for the step to blame. */
#include "io/trip.h"

#include "core/error.h"
#include "io/case.h"
#include "io/census.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define ONE_ROW UINT64_C(1)
#define ONE_COLUMN (UINT64_C(1) << 32)
#define SIGN_BITS UINT64_C(0x8000000080000000)

static const uint64_t moves[256] = {
    ['U'] = -ONE_ROW, ['D'] = ONE_ROW, ['L'] = -ONE_COLUMN, ['R'] = ONE_COLUMN};

static uint64_t pack(fb_cell cell) {
    return cell.row * ONE_ROW + cell.col * ONE_COLUMN;
}

static fb_cell unpack(uint64_t position) {
    return (fb_cell){(uint32_t)position, (uint32_t)(position >> 32)};
}

/* Sets the ward count and the last cell. `wards` has a slot to spare. When merging, a W that
 * follows a W is dropped. False if the trip strays. */
static inline bool walk(fb_input *input, fb_cell start, const uint8_t *steps, size_t length,
                        bool merging, fb_cell *wards) {
    const uint64_t corner = pack((fb_cell){input->grid.rows - 1, input->grid.cols - 1});
    uint64_t position = pack(start);
    uint64_t margins = 0;
    size_t count = 0, repeats = 0;
    for (size_t i = 0; i < length; i++) {
        uint64_t move = moves[steps[i]];
        position += move;
        margins |= position | (corner - position);
        wards[count] = unpack(position);
        size_t stays = move == 0;
        count += stays & ~repeats;
        repeats = stays & merging;
    }
    input->ward_count = count;
    input->last = unpack(position);
    return (margins & SIGN_BITS) == 0;
}

static fb_status blame_step(const fb_grid *grid, fb_cell cell, const uint8_t *steps, size_t length,
                            size_t *bad_step, fb_error *error) {
    size_t index = 0;
    for (; index + 1 < length; index++) {
        fb_cell next = unpack(pack(cell) + moves[steps[index]]);
        if (next.row >= grid->rows || next.col >= grid->cols ||
            (moves[steps[index]] == 0 && steps[index] != 'W')) {
            break;
        }
        cell = next;
    }
    if (bad_step) {
        *bad_step = index;
    }
    if (moves[steps[index]] == 0) {
        return FB_FAIL(error, FB_ERROR_INPUT,
                       "found the byte 0x%02X as step %zu, expected U, D, L, R or W", steps[index],
                       index + 1);
    }
    return FB_FAIL(error, FB_ERROR_INPUT,
                   "found the step '%c' from row %" PRIu32 ", column %" PRIu32 " off the %" PRIu32
                   "x%" PRIu32 " grid (step %zu), expected the trip to stay on it",
                   steps[index], cell.row + 1, cell.col + 1, grid->rows, grid->cols, index + 1);
}

static void replace_storage(fb_case *instance, int slot, void *memory) {
    free(instance->storage[slot]);
    instance->storage[slot] = memory;
}

fb_status fb_take_trip(fb_case *instance, fb_cell start, const char *trip, size_t length,
                       uint32_t flags, size_t *bad_step, fb_error *error) {
    fb_input input = instance->input;
    const uint8_t *steps = (const uint8_t *)trip;
    if (start.row >= input.grid.rows || start.col >= input.grid.cols) {
        return FB_FAIL(error, FB_ERROR_INPUT,
                       "found the start at row %" PRIu64 ", column %" PRIu64
                       ", expected it on the %" PRIu32 "x%" PRIu32 " grid",
                       (uint64_t)start.row + 1, (uint64_t)start.col + 1, input.grid.rows,
                       input.grid.cols);
    }
    if (length > FB_MAX_TRIP) {
        return FB_FAIL(error, FB_ERROR_LIMIT, FB_LONG_TRIP_MESSAGE);
    }
    fb_census census = fb_count_steps(trip, length);
    if (length > 0 && census.members != length) {
        return blame_step(&input.grid, start, steps, length, bad_step, error);
    }
    bool copies = length > 0 && !(flags & FB_READ_BORROW);
    bool merging = flags & FB_READ_MERGE_WARDS;
    size_t stops = length - census.marks + 1;
    size_t most_wards = merging && stops < census.marks ? stops : census.marks;
    fb_cell *wards = malloc((most_wards + 1) * sizeof *wards);
    char *copy = copies ? malloc(length) : NULL;
    fb_status status = FB_OK;
    if (!wards || (copies && !copy)) {
        status = FB_FAIL_MEMORY(error);
    } else if (!walk(&input, start, steps, length, merging, wards) && length > 0) {
        status = blame_step(&input.grid, start, steps, length, bad_step, error);
    }
    if (status != FB_OK) {
        free(wards);
        free(copy);
        return status;
    }
    input.wards = wards;
    instance->input = input;
    instance->start = start;
    instance->trip = copies ? memcpy(copy, trip, length) : length > 0 ? trip : "";
    instance->trip_length = length;
    replace_storage(instance, FB_STORED_WARDS, wards);
    replace_storage(instance, FB_STORED_TRIP, copy);
    return FB_OK;
}
