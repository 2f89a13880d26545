#include "problems/label/bitset.h"

/* Numbers a strip's pieces, and returns how many regions start in it. */
static uint32_t number_pieces(const fb_painting *work, uint32_t strip, uint32_t before) {
    const fb_flood_strip *part = &work->floods.parts[strip];
    fb_numbering *own = &work->numberings[strip];
    *own = (fb_numbering){.regions = own->regions, .before = before};
    own->first_changed_row = before && own->regions ? part->top : UINT32_MAX;
    uint32_t demoted = 0;
    for (uint32_t index = part->first_piece; index < part->end_piece; index++) {
        fb_labelled_piece *piece = &work->pieces[index];
        uint32_t root = work->floods.roots[index];
        if (root == index) {
            piece->final_label = before + piece->label - demoted;
            continue;
        }
        piece->final_label = work->pieces[root].final_label;
        own->least = demoted++ ? own->least : piece->label - 1;
        own->most = piece->label + 1;
        own->first_changed_row = fb_min(own->first_changed_row, piece->top);
        if (own->regions == 1 && piece->final_label == 1) {
            own->first_changed_row = UINT32_MAX;
        }
    }
    return own->regions - demoted;
}

/* An addition may wrap round, and so subtract. */
static void fill_table(void *job, uint32_t strip) {
    const fb_painting *work = job;
    const fb_flood_strip *part = &work->floods.parts[strip];
    const fb_numbering own = work->numberings[strip];
    uint32_t label = own.least, addition = own.before;
    for (uint32_t index = part->first_piece; index < part->end_piece; index++) {
        const fb_labelled_piece piece = work->pieces[index];
        if (work->floods.roots[index] != index) {
            for (; label < piece.label; label++) {
                own.additions[label - own.least] = addition;
            }
            own.additions[label++ - own.least] = piece.final_label - piece.label;
            addition--;
        }
    }
    own.additions[label - own.least] = addition;
}

/* Most blocks need only the ends of the table, or one entry more, and so go by vectors. */
FB_ALWAYS_INLINE void renumber_block(const fb_numbering own, uint32_t *restrict labels,
                                     size_t count) {
    uint32_t low = UINT32_MAX, high = 0, span = own.most - own.least;
    for (size_t i = 0; i < count; i++) {
        uint32_t entry = labels[i] - own.least, inside = -(uint32_t)((entry > 0) & (entry < span));
        low = fb_min(low, entry | ~inside);
        high = fb_max(high, entry & inside);
    }
    if (low < high) {
        for (size_t i = 0; i < count; i++) {
            uint32_t entry = fb_min(fb_max(labels[i], own.least), own.most) - own.least;
            labels[i] += own.additions[entry] & -(uint32_t)(labels[i] != 0);
        }
        return;
    }
    uint32_t first = own.additions[0], middle = own.additions[high], last = own.additions[span];
    for (size_t i = 0; i < count; i++) {
        uint32_t addition = labels[i] <= own.least ? first : labels[i] < own.most ? middle : last;
        labels[i] += addition & -(uint32_t)(labels[i] != 0);
    }
}

typedef struct renumbering {
    const fb_painting *painting;
    uint32_t top; /* no label above this row changes */
} renumbering;

static void renumber_rows(void *job, uint32_t first, uint32_t end) {
    enum { BLOCK = 128 };
    const renumbering *rows = job;
    const fb_painting *work = rows->painting;
    size_t cols = work->floods.plane->grid.cols, whole = cols / BLOCK * BLOCK;
    for (uint32_t row = rows->top + first, strip = 0; row < rows->top + end; row++) {
        while (row >= fb_strip_top(work->floods.strips, strip + 1)) {
            strip++;
        }
        const fb_numbering own = work->numberings[strip];
        if (row < own.first_changed_row) {
            continue;
        }
        uint32_t *labels = work->answer->labels + row * work->answer->stride;
        for (size_t col = 0; col < whole; col += BLOCK) {
            renumber_block(own, labels + col, BLOCK);
        }
        renumber_block(own, labels + whole, cols - whole);
    }
}

bool fb_renumber_strips(fb_painting *work, fb_context *context) {
    fb_strips strips = work->floods.strips;
    fb_join_pieces(&work->floods);
    renumbering rows = {work, strips.rows};
    uint32_t regions = 0;
    size_t entries = 0;
    for (uint32_t strip = 0; strip < strips.count; strip++) {
        fb_numbering *own = &work->numberings[strip];
        regions += number_pieces(work, strip, regions);
        entries += own->most - own->least + 1;
        rows.top = fb_min(rows.top, own->first_changed_row);
        own->additions = FB_SCRATCH(context, uint32_t, own->most - own->least + 1);
        if (!own->additions) {
            return false;
        }
    }
    work->answer->regions = regions;
    fb_enter_phase(context, "renumber");
    fb_each_strip_sized(strips, entries / 4, fill_table, work);
    strips.rows -= rows.top;
    size_t bytes = sizeof(uint32_t) * strips.rows * work->floods.plane->grid.cols;
    fb_share_rows(strips, fb_steps_to_move(2 * bytes), renumber_rows, &rows);
    return true;
}
