/* Scaling a scene down by merging blocks of cells. */
#include "bench/report/drawing/scene.h"

#include "bench/base/memory.h"

static cell_look merge_block(const scene *view, fb_cell first, fb_cell end) {
    uint64_t sums[CHANNELS] = {0}, count = 0;
    uint32_t glyph_counts[128] = {0}, most = 0;
    cell_look mark = {.rank = RANK_PLAIN}, merged = {.number = NO_NUMBER};
    for (uint32_t row = first.row; row < end.row; row++) {
        for (uint32_t col = first.col; col < end.col; col++, count++) {
            cell_look look = scene_cell(view, row, col);
            mark = look.rank > mark.rank ? look : mark;
            for (int channel = 0; channel < CHANNELS; channel++) {
                sums[channel] += channel_of(look.colour, channel);
            }
            if (++glyph_counts[look.glyph & 127] > most) {
                most++;
                merged.glyph = look.glyph;
            }
        }
    }
    for (int channel = 0; channel < CHANNELS && count > 0; channel++) {
        merged.colour = merged.colour << 8 | (rgb)((sums[channel] + count / 2) / count);
    }
    return mark.rank > RANK_PLAIN ? mark : merged;
}

static uint32_t block_end(uint32_t first, uint32_t block, uint32_t side) {
    return side - first < block ? side : first + block;
}

picture picture_of(const scene *view, uint32_t block_rows, uint32_t block_cols) {
    const fb_grid *grid = &view->input.grid;
    picture result = {NULL, divide_up(grid->rows, block_rows), divide_up(grid->cols, block_cols)};
    result.tiles = allocate_zeroed((size_t)result.rows * result.cols, sizeof *result.tiles);
    bool merging = block_rows > 1 || block_cols > 1;
    cell_look *tile = result.tiles;
    for (uint32_t row = 0; row < grid->rows; row += block_rows) {
        for (uint32_t col = 0; col < grid->cols; col += block_cols) {
            fb_cell end = {block_end(row, block_rows, grid->rows),
                           block_end(col, block_cols, grid->cols)};
            *tile++ =
                merging ? merge_block(view, (fb_cell){row, col}, end) : scene_cell(view, row, col);
        }
    }
    return result;
}
