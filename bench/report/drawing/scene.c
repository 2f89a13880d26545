/* Solving an input, handing it to its problem's style, and scaling it down by merging cells. */
#include "bench/report/drawing/scene.h"

#include "bench/base/diagnostics.h"

#include <floodbench/problem.h>

#include <glib.h>
#include <stdarg.h>
#include <stdlib.h>

static const style *const styles[FB_PROBLEM_COUNT] = {
    [FB_WARD] = &ward_style,
    [FB_WALLS] = &walls_style,
    [FB_SWANS] = &swans_style,
    [FB_LABEL] = &label_style,
};

void add_to_legend(scene *view, cell_look look, const char *format, ...) {
    legend_entry *entry = &view->legend[view->legend_count++];
    entry->look = look;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry->meaning, sizeof entry->meaning, format, arguments);
    va_end(arguments);
}

bool can_draw(fb_problem problem) {
    const fb_problem_info *info = fb_problem_describe(problem);
    return info && styles[info->problem];
}

scene scene_create(const fb_input *input) {
    const fb_problem_info *problem = fb_descriptor(input->problem)->info;
    scene view = {.input = *input, .style = styles[problem->problem]};
    if (!view.style) {
        die(EXIT_USAGE, "there is no way to draw %s", problem->name);
    }
    fb_error error = {0};
    if (fb_answer_create(input, &view.answer, &error) != FB_OK ||
        fb_solve(input, &view.answer, NULL, NULL, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    view.style->prepare(&view);
    return view;
}

void scene_free(scene *view) {
    fb_answer_free(&view->answer);
    free(view->marks);
    free(view->days);
    *view = (scene){0};
}

cell_look scene_cell(const scene *view, uint32_t row, uint32_t col) {
    return view->style->look_of(view, (fb_cell){row, col},
                                (size_t)row * view->input.grid.cols + col);
}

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
    result.tiles = g_malloc0_n((size_t)result.rows * result.cols, sizeof *result.tiles);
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
