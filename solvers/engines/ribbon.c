/* Links a ribbon: vectors compare each cell with its earlier neighbours, and the first cell of each
 * stretch that touches a run above lists the two runs. A run takes the parent of the first one that
 * it touches, and is united with the others. */
#include "engines/ribbon.h"

enum { PAIRS_WORTH_UNITING = 512, MOST_PAIRS = PAIRS_WORTH_UNITING + 2 * 64 + 16 };

typedef struct pairs {
    uint32_t own[MOST_PAIRS], upper[MOST_PAIRS];
    uint32_t count;
} pairs;

typedef struct links {
    pairs firsts, merges;
    uint32_t made; /* make-set has come this far */
} links;

/* The first cells of the runs in a word, and the node of the run before them. */
typedef struct heads {
    uint64_t cells;
    uint32_t node_before;
} heads;

/* Cells that join the row above. Of the runs there, one is the last to start at or before the cell
 * straight up, and a cell joins that, the one before it or the one after. */
typedef struct touches {
    uint64_t level, previous, next;
} touches;

static inline void list_pairs(pairs *listed, uint64_t cells, heads own, heads upper) {
    fb_list_ranks(cells, own.cells, own.node_before, listed->own + listed->count);
    fb_list_ranks(cells, upper.cells, upper.node_before, listed->upper + listed->count);
    listed->count += fb_count_bits(cells);
}

/* Adds `step` to the entries of `moved` in a list that has one for each of `cells`. */
static inline void step_entries(uint32_t *list, uint64_t cells, uint64_t moved, int step) {
    for (; moved; moved &= moved - 1) {
        list[fb_count_bits(cells & fb_through_lowest(moved)) - 1] += (uint32_t)step;
    }
}

/* Firsts stay in raster order, so a parent is copied only once it is set. A run that comes from the
 * word before may have been united already, so it gets only merges. */
FB_ALWAYS_INLINE void list_links(links *listed, touches all, heads own, heads upper) {
    uint64_t firsts = fb_first_in_segments(all.level | all.previous | all.next, own.cells) &
                      (own.cells | -own.cells);
    uint64_t first_next = firsts & ~(all.level | all.previous);
    uint32_t *uppers = listed->firsts.upper + listed->firsts.count;
    list_pairs(&listed->firsts, firsts, own, upper);
    step_entries(uppers, firsts, firsts & all.previous, -1);
    step_entries(uppers, firsts, first_next, 1);
    if (all.level & ~firsts) {
        list_pairs(&listed->merges, all.level & ~firsts, own, upper);
    }
    if (all.previous & ~firsts) {
        list_pairs(&listed->merges, all.previous & ~firsts, own,
                   (heads){upper.cells, upper.node_before - 1});
    }
    if (all.next & ~first_next) {
        list_pairs(&listed->merges, all.next & ~first_next, own,
                   (heads){upper.cells, upper.node_before + 1});
    }
}

/* Keeps the pairs whose parents differ, and returns their number. Unlike unions, these steps do not
 * wait for each other. */
static size_t drop_siblings(pairs *listed, const uint32_t *parents) {
    size_t kept = 0;
    for (size_t i = 0, count = listed->count; i < count; i++) {
        uint32_t own = parents[listed->own[i]], upper = parents[listed->upper[i]];
        listed->own[kept] = own;
        listed->upper[kept] = upper;
        kept += own != upper;
    }
    return kept;
}

static void apply_links(links *listed, uint32_t *parents, uint32_t end_node) {
    uint32_t end = 64 * fb_words_for(end_node + FB_NODE_SLACK);
    fb_make_sets(parents, listed->made, end);
    listed->made = end;
    for (size_t i = 0, count = listed->firsts.count; i < count; i++) {
        parents[listed->firsts.own[i]] = parents[listed->firsts.upper[i]];
    }
    for (size_t i = 0, count = drop_siblings(&listed->merges, parents); i < count; i++) {
        fb_unite_nodes(parents, listed->merges.own[i], listed->merges.upper[i]);
    }
    listed->firsts.count = listed->merges.count = 0;
}

/* Lays out a band's rows, with 0 for the background, up to the end of its last word. */
FB_ALWAYS_INLINE void lay_out_band(const fb_plane *plane, fb_band band, uint8_t *cells,
                                   size_t cell_bytes) {
    const fb_selection chosen = plane->rule.selection;
    uint8_t background = chosen.others ? chosen.value : chosen.value ^ chosen.mask;
    size_t row_bytes = plane->grid.cols * cell_bytes, used = band.cells * cell_bytes;
    size_t end = 64 * band.words * cell_bytes;
    fb_copy_rows(cells, row_bytes, fb_grid_row(&plane->grid, band.top), plane->grid.stride,
                 row_bytes, band.rows);
    memset(cells + used, background, end - used);
    for (size_t at = plane->rule.by_value ? end : 0; at < end; at += FB_VECTOR_BYTES) {
        fb_bytes matching = (fb_bytes)((fb_load(cells + at) & chosen.mask) == chosen.value);
        fb_store(cells + at, chosen.others ? ~matching : matching);
    }
}

FB_ALWAYS_INLINE uint64_t equal_back(const uint8_t *block, size_t back, size_t cell_bytes) {
    return fb_equal_block(block, block - back * cell_bytes, cell_bytes);
}

/* A diagonal link is needed only where neither the cell nor its neighbour on that side joins the
 * row above straight up. */
FB_ALWAYS_INLINE void link_bands(const fb_ribbon *ribbon, const fb_plane *plane, fb_strip *part,
                                 size_t cell_bytes) {
    /* A block that ends the band before, and the band. */
    _Alignas(64) uint8_t buffer[(64 + FB_MOST_BAND_CELLS) * sizeof(uint64_t)];
    uint8_t *cells = (uint8_t *)memset(buffer, 0, 64 * cell_bytes) + 64 * cell_bytes;
    const uint32_t cols = ribbon->cols;
    const bool diagonal = plane->diagonal;
    links listed;
    listed.firsts.count = listed.merges.count = 0;
    listed.made = part->first_node - 64;
    uint32_t last_node = part->first_node - 1;
    uint64_t earlier_heads = 0, earlier_up = 0;
    for (uint32_t top = part->top; top < part->bottom; top += ribbon->band_rows) {
        fb_band band = fb_band_at(ribbon, top, part->bottom);
        lay_out_band(plane, band, cells, cell_bytes);
        uint64_t *band_members = ribbon->members + band.first_word;
        fb_segments segments = fb_segments_from(ribbon->segments, band.first_word);
        const uint8_t *block = cells;
        for (size_t word = 0; word < band.words; word++, block += 64 * cell_bytes) {
            uint64_t members = fb_nonzero_block(block, cell_bytes);
            uint64_t has_left = ~ribbon->row_starts[word];
            uint64_t left = has_left & equal_back(block, 1, cell_bytes);
            uint64_t up = members & equal_back(block, cols, cell_bytes);
            uint64_t carried = earlier_heads >> (64 - cols);
            heads own = {members & ~left, last_node};
            heads upper = {own.cells << cols | carried, last_node - fb_count_bits(carried)};
            band_members[word] = members;
            segments.cuts[word] = own.cells & ~(uint64_t)1;
            segments.bases[word] = last_node + (uint32_t)(own.cells & 1);
            touches above = {.level = up & ~(left & (up << 1 | earlier_up >> 63))};
            if (diagonal) {
                uint64_t has_right = ~fb_row_ends(ribbon->row_starts + word);
                uint64_t up_left =
                    own.cells & ~up & has_left & equal_back(block, cols + 1, cell_bytes);
                above.level |= up_left & ~upper.cells;
                above.previous = up_left & upper.cells;
                above.next = members & ~up & ~(left >> 1) & has_right &
                             equal_back(block, cols - 1, cell_bytes);
            }
            list_links(&listed, above, own, upper);
            last_node += fb_count_bits(own.cells);
            earlier_heads = own.cells;
            earlier_up = up;
            if (listed.firsts.count + listed.merges.count >= PAIRS_WORTH_UNITING) {
                apply_links(&listed, ribbon->parents, last_node + 1);
            }
        }
        memcpy(buffer, block - 64 * cell_bytes, 64 * cell_bytes);
    }
    part->end_node = last_node + 1;
    apply_links(&listed, ribbon->parents, part->end_node);
}

static void link_strip(void *job, uint32_t strip) {
    const fb_ribbon *ribbon = job;
    const fb_plane plane = ribbon->plane;
    FB_FOR_WIDTH(&plane, link_bands, ribbon, &plane, &ribbon->parts[strip]);
}

/* The root of a cell within its strip, or 0 if it is no member. */
static uint32_t root_at(const fb_ribbon *ribbon, uint32_t row, uint32_t col) {
    uint32_t cell = row * ribbon->cols + col;
    return ribbon->members[cell / 64] >> cell % 64 & 1
               ? fb_find_root(ribbon->parents, fb_node_at(ribbon->segments, cell))
               : 0;
}

/* Lists the pairs of roots that touch across the seam on top of a row, and returns their end. */
static fb_demotion *list_contacts(const fb_ribbon *ribbon, uint32_t row, fb_demotion *contacts) {
    const fb_plane *plane = &ribbon->plane;
    for (uint32_t col = 0; col < ribbon->cols; col++) {
        uint32_t own = root_at(ribbon, row, col);
        uint32_t end = fb_min(col + 1 + plane->diagonal, ribbon->cols);
        for (uint32_t up = col - (plane->diagonal && col > 0); own && up < end; up++) {
            *contacts = (fb_demotion){own, root_at(ribbon, row - 1, up)};
            contacts += contacts->root &&
                        (!plane->rule.by_value || fb_grid_value(&plane->grid, row, col) ==
                                                      fb_grid_value(&plane->grid, row - 1, up));
        }
    }
    return contacts;
}

/* All contacts are listed before any union, so that path halving moves only demoted nodes out of
 * their strip. The demotions take the place of the contacts. */
static void merge_seams(fb_ribbon *ribbon) {
    fb_demotion *end = ribbon->demotions;
    for (uint32_t strip = 1; strip < ribbon->strips.count; strip++) {
        end = list_contacts(ribbon, ribbon->parts[strip].top, end);
    }
    for (const fb_demotion *contact = ribbon->demotions; contact < end; contact++) {
        uint32_t one = fb_find_root(ribbon->parents, contact->node);
        uint32_t other = fb_find_root(ribbon->parents, contact->root);
        if (one != other) {
            ribbon->parents[fb_max(one, other)] = fb_min(one, other);
            ribbon->demotions[ribbon->demoted++].node = fb_max(one, other);
        }
    }
    for (uint32_t i = 0; i < ribbon->demoted; i++) {
        ribbon->demotions[i].root = fb_find_root(ribbon->parents, ribbon->demotions[i].node);
    }
}

/* Each word's pattern is the first one's, moved to the first row start in it. */
static void mark_row_starts(fb_ribbon *ribbon) {
    uint32_t cols = ribbon->cols, words = fb_band_at(ribbon, 0, ribbon->rows).words,
             lag = 64 % cols, first = 0;
    uint64_t pattern = 1;
    for (uint32_t length = cols; length < 64; length *= 2) {
        pattern |= pattern << length;
    }
    for (uint32_t word = 0; word <= words; word++) {
        ribbon->row_starts[word] = pattern << first;
        first += (first < lag ? cols : 0) - lag;
    }
}

/* Gives each strip its rows and its first node, and returns how many nodes there may be. */
static size_t plan_strips(const fb_ribbon *ribbon, uint32_t spare_nodes) {
    uint32_t most_in_row = ribbon->plane.rule.by_value ? ribbon->cols : (ribbon->cols + 1) / 2;
    uint32_t nodes = 64 * fb_words_for(spare_nodes);
    for (uint32_t strip = 0; strip < ribbon->strips.count; strip++) {
        uint32_t top = 64 * fb_strip_top(ribbon->strips, strip);
        uint32_t bottom = fb_min(64 * fb_strip_top(ribbon->strips, strip + 1), ribbon->rows);
        ribbon->parts[strip] = (fb_strip){.top = top, .bottom = bottom, .first_node = nodes + 64};
        nodes += 64 * fb_words_for((bottom - top) * most_in_row + 4 * FB_NODE_SLACK);
    }
    return nodes;
}

bool fb_link_ribbon(fb_ribbon *ribbon, const fb_input *input, fb_rule rule, fb_context *context) {
    uint32_t rows = input->grid.rows, cols = input->grid.cols, words = fb_words_for(rows * cols);
    fb_strips strips = fb_split_rows(&input->grid, context);
    strips.rows = fb_words_for(rows);
    strips.count = fb_min(strips.count, strips.rows);
    uint32_t most_contacts = 3 * cols * (strips.count - 1);
    uint64_t *members = FB_SCRATCH(context, uint64_t, words + 2);
    uint64_t *cuts = FB_SCRATCH(context, uint64_t, words + 2);
    uint32_t *bases = FB_SCRATCH(context, uint32_t, words + 2);
    ribbon->parts = FB_SCRATCH(context, fb_strip, strips.count);
    ribbon->demotions = FB_SCRATCH(context, fb_demotion, most_contacts);
    if (!members || !cuts || !bases || !ribbon->parts || !ribbon->demotions) {
        return false;
    }
    members[0] = members[words + 1] = cuts[0] = cuts[words + 1] = bases[0] = bases[words + 1] = 0;
    ribbon->plane = fb_plane_over(input, rule);
    ribbon->rows = rows;
    ribbon->cols = cols;
    ribbon->band_rows = 64 * (FB_WIDEST_RIBBON / cols);
    ribbon->strips = strips;
    ribbon->members = members + 1;
    ribbon->segments = (fb_segments){cuts + 1, bases + 1};
    ribbon->demoted = 0;
    ribbon->parents = FB_SCRATCH(context, uint32_t, plan_strips(ribbon, most_contacts));
    if (!ribbon->parents) {
        return false;
    }
    mark_row_starts(ribbon);
    fb_each_strip(strips, link_strip, ribbon);
    merge_seams(ribbon);
    return true;
}

/* A ribbon pays for each cell and each run, and rowsweep pays little for a row that repeats the one
 * above. A few rows tell which is cheaper. Costs are in cells of a ribbon. */
static bool repeats_many_runs(const fb_grid *grid) {
    enum { SAMPLES = 8, LEAST_ROWS = 256, COST_OF_RUN = 3, COST_OF_REPEAT = 72, COST_OF_ROW = 200 };
    if (grid->rows < LEAST_ROWS || grid->cols + COST_OF_RUN * grid->cols / 2 <= COST_OF_REPEAT) {
        return false;
    }
    uint32_t by_ribbon = 0, by_rows = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        /* Odd and even rows take turns, lest the samples fall in step with a pattern. */
        uint32_t row = (grid->rows * (2 * i + 1) / SAMPLES / 2 | 1) + i % 2, changes = 0;
        for (uint32_t col = 1; col < grid->cols; col++) {
            changes += fb_grid_value(grid, row, col) != fb_grid_value(grid, row, col - 1);
        }
        bool repeats = !memcmp(fb_grid_row(grid, row), fb_grid_row(grid, row - 1),
                               grid->cols * grid->cell_bytes);
        by_ribbon += grid->cols + COST_OF_RUN * changes / 2;
        by_rows += repeats ? COST_OF_REPEAT : COST_OF_ROW;
    }
    return by_rows < by_ribbon;
}

/* A column without gaps is the same memory as a row, in the same raster order. */
fb_status fb_solve_by_shape(fb_solver by_ribbon, fb_solver by_rows, const fb_input *input,
                            fb_answer *answer, fb_context *context) {
    const fb_grid *grid = &input->grid;
    if (answer->stride == 1 && grid->stride == grid->cell_bytes) {
        fb_input row = *input;
        fb_answer along = *answer;
        row.grid = fb_grid_over(grid->cells, (fb_shape){1, 1, grid->rows, grid->cell_bytes});
        along.stride = grid->rows;
        fb_status status = by_rows(&row, &along, context);
        answer->regions = along.regions;
        return status;
    }
    bool narrow = grid->cols <= FB_WIDEST_RIBBON && !repeats_many_runs(grid);
    return (narrow ? by_ribbon : by_rows)(input, answer, context);
}
