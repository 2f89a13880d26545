#include "problems/ward/packed_wards.h"

/* Threads that set bits of one word would have to lock it, so each share of the list has a plane of
 * its own, and those are then merged. Four are enough to leave the grid as the larger cost. */
enum { MOST_SHARES = 4, LEAST_WARDS_IN_SHARE = 4096 };

/* A list this short has its rows found first, which spares clearing and reading the others. */
enum { MOST_WARDS_TO_BOUND = 1024 };

/* What one strip holds. */
typedef struct survey {
    uint32_t top, bottom;
    size_t vectors;
    bool other_letters; /* than the first ward's */
} survey;

typedef struct stamping {
    const fb_wards *wards;
    size_t pitch, words; /* of a row; of a plane */
    uint32_t shares;
    uint8_t letter;
    survey *surveys;
} stamping;

/* A ward's byte is often that of the one before it, whose store it must then wait for. So several
 * distant parts of the list take turns. */
static void stamp_wards(const fb_cell *list, size_t count, size_t pitch, uint8_t *bytes) {
    enum { PARTS = 4 };
    size_t part = count / PARTS;
#define STAMP(ward) bytes[(ward).row * pitch + (ward).col / 8] |= (uint8_t)(1 << (ward).col % 8)
    for (size_t i = 0; i < part; i++) {
#pragma GCC unroll 4
        for (size_t turn = 0; turn < PARTS; turn++) {
            STAMP(list[turn * part + i]);
        }
    }
    for (size_t i = PARTS * part; i < count; i++) {
        STAMP(list[i]);
    }
}

static void stamp_share(void *job, uint32_t share) {
    enum { BATCH = 4096 };
    const stamping *work = job;
    const fb_wards *wards = work->wards;
    if (share >= work->shares) {
        return;
    }
    uint64_t *bits = wards->bits + share * work->words;
    memset(bits + wards->top * work->pitch, 0,
           (wards->bottom - wards->top) * work->pitch * sizeof *bits);
    size_t end = wards->input->ward_count * (share + 1) / work->shares;
    for (size_t done = wards->input->ward_count * share / work->shares; done < end; done += BATCH) {
        const fb_cell *list = wards->input->wards + done;
        size_t count = end - done < BATCH ? end - done : BATCH;
        bool one_cell = memcmp(list, list + 1, (count - 1) * sizeof *list) == 0;
        stamp_wards(list, one_cell ? 1 : count, 8 * work->pitch, (uint8_t *)bits);
    }
}

static bool wards_other_letter(const stamping *work, uint32_t row, size_t word, uint64_t warded) {
    const fb_grid *grid = &work->wards->input->grid;
    const uint8_t *cells = fb_grid_row(grid, row) + 64 * word;
    if (64 * word + 64 <= grid->cols) {
        return warded & ~fb_match_block(cells, 0xFF, work->letter);
    }
    while (warded && cells[fb_lowest_bit(warded)] == work->letter) {
        warded &= warded - 1;
    }
    return warded;
}

/* Merges the shares into the first, and looks at the result. */
static void survey_strip(void *job, uint32_t strip) {
    const stamping *work = job;
    const fb_wards *wards = work->wards;
    survey found = {.top = UINT32_MAX};
    uint32_t bottom = fb_min(wards->bottom, fb_strip_top(wards->strips, strip + 1));
    for (uint32_t row = fb_max(wards->top, fb_strip_top(wards->strips, strip)); row < bottom;
         row++) {
        uint64_t *bits = wards->bits + row * work->pitch;
        for (size_t word = 0; word < work->pitch; word += FB_LONG_LANES) {
            fb_longs warded = (fb_longs)fb_load(bits + word);
            for (uint32_t share = 1; share < work->shares; share++) {
                warded |= (fb_longs)fb_load(bits + share * work->words + word);
            }
            uint64_t lanes = fb_top_bits(warded | -warded);
            if (!lanes) {
                continue;
            }
            fb_store(bits + word, (fb_bytes)warded);
            found =
                (survey){fb_min(found.top, row), row + 1, found.vectors + 1, found.other_letters};
            for (; lanes && !found.other_letters; lanes &= lanes - 1) {
                size_t own = word + fb_lowest_bit(lanes);
                found.other_letters = wards_other_letter(work, row, own, bits[own]);
            }
        }
    }
    work->surveys[strip] = found;
}

bool fb_wards_create(fb_wards *wards, const fb_input *input, fb_answer *answer,
                     fb_context *context) {
    const fb_rule any_letter = {.by_value = true};
    size_t count = input->ward_count;
    *wards = (fb_wards){.input = input, .answer = answer};
    wards->strips = fb_split_rows(&input->grid, context);
    if (!count) {
        return fb_plane_create(&wards->letters, input, any_letter, context);
    }
    fb_enter_phase(context, "stamp");
    fb_cell bounds[2] = {{0, 0}, {input->grid.rows - 1, 0}};
    if (count <= MOST_WARDS_TO_BOUND) {
        fb_bound_cells(input->wards, count, bounds);
    }
    wards->top = bounds[0].row;
    wards->bottom = bounds[1].row + 1;
    stamping work = {.wards = wards, .pitch = fb_row_pitch(fb_words_for(input->grid.cols))};
    work.words = work.pitch * input->grid.rows;
    work.shares =
        fb_min(fb_min(wards->strips.count, MOST_SHARES),
               (uint32_t)count / (fb_forces_threads(context) ? 2 : LEAST_WARDS_IN_SHARE) + 1);
    work.letter = fb_grid_row(&input->grid, input->wards[0].row)[input->wards[0].col];
    work.surveys = FB_SCRATCH(context, survey, wards->strips.count);
    wards->bits = FB_SCRATCH(context, uint64_t, work.shares * work.words);
    if (!wards->bits || !work.surveys) {
        return false;
    }
    fb_each_strip_sized(wards->strips, count, stamp_share, &work);
    fb_each_strip_sized(wards->strips, count, survey_strip, &work);
    bool other_letters = false;
    wards->top = UINT32_MAX;
    wards->bottom = 0;
    for (const survey *found = work.surveys; found < work.surveys + wards->strips.count; found++) {
        wards->top = fb_min(wards->top, found->top);
        wards->bottom = fb_max(wards->bottom, found->bottom);
        wards->vectors += found->vectors;
        other_letters |= found->other_letters;
    }
    fb_rule one_letter = {.selects = true, .selection = {0xFF, work.letter, false}};
    return fb_plane_create(&wards->letters, input, other_letters ? any_letter : one_letter,
                           context);
}
