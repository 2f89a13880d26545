#include "problems/swans/packed_lake.h"

#include "engines/dilate.h"

typedef struct packing {
    fb_lake *lake;
    uint32_t swans; /* found so far */
} packing;

/* Packs the water, and returns whether the row may hold a swan. */
static inline bool pack_water(const uint8_t *cells, uint32_t cols, size_t room, uint64_t *bits) {
    uint64_t swans = 0;
    size_t whole = cols / 64;
    for (size_t word = 0; word < whole; word++) {
        swans |= fb_match_block(cells + 64 * word, 0xFF, 'L');
        bits[word] = ~fb_match_block(cells + 64 * word, 0xFF, 'X');
    }
    if (cols % 64) {
        fb_spare_block spare;
        fb_tail tail = fb_tail_of(cells, 1, cols, room, &spare);
        swans |= fb_match_block(tail.block, 0xFF, 'L');
        bits[whole] =
            ~fb_match_block(tail.block, 0xFF, 'X') >> tail.shift & fb_last_word_mask(cols);
    }
    return swans;
}

static void pack_rows(void *job, uint32_t first, uint32_t end) {
    packing *work = job;
    const fb_plane water = work->lake->water;
    fb_swan_tally tally = {0};
    for (uint32_t row = first; row < end; row++) {
        if (pack_water(fb_grid_row(&water.grid, row), water.grid.cols, fb_plane_room(&water, row),
                       fb_members_row(&water, row))) {
            fb_tally_row(&tally, &water.grid, row);
        }
    }
    for (uint32_t i = 0; i < tally.count; i++) {
        uint32_t place = __atomic_fetch_add(&work->swans, 1, __ATOMIC_RELAXED);
        if (place < 2) {
            work->lake->swans[place] = tally.swans[i];
        }
    }
}

/* The two planes lie in one, with guard rows before, between and after them. */
static bool create_planes(fb_lake *lake, const fb_input *input, fb_context *context) {
    fb_input both = *input;
    both.grid.rows = 2 * input->grid.rows + 3 * FB_DILATION_GUARD_ROWS;
    if (!fb_plane_create(&lake->water, &both, (fb_rule){0}, context)) {
        return false;
    }
    lake->water.grid = input->grid;
    lake->water.members = fb_members_row(&lake->water, FB_DILATION_GUARD_ROWS);
    lake->apart_water = fb_members_row(&lake->water, input->grid.rows + FB_DILATION_GUARD_ROWS);
    return true;
}

fb_status fb_lake_create(fb_lake *lake, const fb_input *input, fb_context *context) {
    *lake = (fb_lake){.strips = fb_split_rows(&input->grid, context)};
    if (!create_planes(lake, input, context)) {
        return FB_ERROR_MEMORY;
    }
    lake->masks = FB_SCRATCH(context, uint64_t, FB_DILATION_MASKS * lake->water.pitch);
    if (!lake->masks) {
        return FB_ERROR_MEMORY;
    }
    fb_enter_phase(context, "pack");
    packing work = {.lake = lake};
    fb_share_rows(lake->strips, fb_steps_to_move(input->grid.rows * input->grid.cols), pack_rows,
                  &work);
    /* Those of one row are in order already. */
    if (lake->swans[0].row > lake->swans[1].row) {
        fb_cell lower = lake->swans[0];
        lake->swans[0] = lake->swans[1];
        lake->swans[1] = lower;
    }
    return work.swans == 2 ? FB_OK : FB_ERROR_INPUT;
}

uint32_t fb_first_joined_day(fb_lake *lake, const fb_melting *melting) {
    /* By this day the swans' own two cells have melted a path, whatever else the lake holds. */
    uint32_t joined_day = (fb_gap(lake->swans[0].row, lake->swans[1].row) +
                           fb_gap(lake->swans[0].col, lake->swans[1].col)) /
                          2;
    bool bracketed = false;
    while (joined_day > 0) {
        if (melting->joined(melting->job, lake)) {
            joined_day = lake->day;
            bracketed = true;
        } else {
            uint64_t *spare = lake->apart_water;
            lake->apart_water = lake->water.members;
            lake->apart_day = lake->day;
            lake->water.members = spare;
        }
        uint32_t gap = joined_day - lake->apart_day;
        if (gap <= 1) {
            break;
        }
        uint32_t doubling = fb_min(fb_max(lake->apart_day, 1), melting->longest_step);
        lake->day = lake->apart_day + fb_min(doubling, bracketed ? gap / 2 : gap - 1);
        fb_enter_phase(lake->strips.context, "melt");
        melting->melt(melting->job, lake);
    }
    return joined_day;
}

typedef struct melt {
    const fb_lake *lake;
    fb_dilation plan;
} melt;

/* Water after d days is a union of diamonds of radius d. For k <= d, such a diamond and its copies
 * k cells up, down, left and right cover the diamond of radius d + k. Looking off the lake at the
 * nearest cell on it loses nothing, since that cell is nearer to every source. */
static void dilate_strip(void *job, uint32_t strip) {
    const fb_lake *lake = ((const melt *)job)->lake;
    const fb_dilation plan = ((const melt *)job)->plan;
    const uint64_t *before = lake->apart_water;
    uint64_t *after = lake->water.members;
    uint32_t reach = lake->day - lake->apart_day, last_row = lake->water.grid.rows - 1;
    uint32_t end = fb_strip_top(lake->strips, strip + 1);
    for (uint32_t row = fb_strip_top(lake->strips, strip); row < end; row++) {
        uint32_t above = row - fb_min(row, reach), below = fb_min(row + reach, last_row);
        fb_dilate_row(&plan, before + above * plan.pitch, before + row * plan.pitch,
                      before + below * plan.pitch, after + row * plan.pitch);
    }
}

void fb_melt_by_dilation(void *job, fb_lake *lake) {
    (void)job;
    const fb_plane *water = &lake->water;
    melt work = {lake, fb_plan_dilation(water->grid.cols, water->pitch, lake->day - lake->apart_day,
                                        lake->masks)};
    size_t bytes = 2 * sizeof(uint64_t) * water->pitch * water->grid.rows;
    fb_each_strip_sized(lake->strips, fb_steps_to_move(bytes), dilate_strip, &work);
}
