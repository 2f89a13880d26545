/* Solving an input, handing it to its problem's style, and scaling it down by merging cells. */
#include "bench/report/drawing/scene.h"

#include "bench/base/diagnostics.h"

#include <floodbench/problem.h>

#include <glib.h>
#include <stdarg.h>
#include <stdlib.h>

enum { SMALL_VOLUME = 1 << 15, SLICES_OF_SMALL = 64, SLICES_OF_LARGE = 16, GUTTER = 0x6b7280 };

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

void arrange_slices(scene *view, uint32_t across) {
    contact_sheet *sheet = &view->sheet;
    sheet->across = CLAMP(across, 1, sheet->count);
    sheet->rows = divide_up(sheet->count, sheet->across) * (view->input.grid.rows + 1) - 1;
    sheet->cols = sheet->across * (view->input.grid.cols + 1) - 1;
}

/* All layers of a small volume, or else some that are evenly spaced, on a sheet near to square. */
static void choose_slices(scene *view) {
    const fb_shape shape = fb_input_shape(&view->input);
    const uint32_t most = cell_count(view) <= SMALL_VOLUME ? SLICES_OF_SMALL : SLICES_OF_LARGE;
    const uint32_t step = divide_up(shape.layers, most), count = divide_up(shape.layers, step);
    view->sheet =
        (contact_sheet){.first = (shape.layers - 1) % step / 2, .step = step, .count = count};
    uint32_t across = 1;
    while (across < count && (across + 1) * shape.cols < divide_up(count, across) * shape.rows) {
        across++;
    }
    arrange_slices(view, across);
    if (shape.layers > 1) {
        const size_t used = strlen(view->caption);
        snprintf(view->caption + used, sizeof view->caption - used,
                 step > 1 ? "; layers %u to %u in reading order, in steps of %u"
                          : "; layers %u to %u in reading order",
                 view->sheet.first + 1, view->sheet.first + (count - 1) * step + 1, step);
    }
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
    choose_slices(&view);
    return view;
}

void scene_free(scene *view) {
    fb_answer_free(&view->answer);
    free(view->marks);
    free(view->days);
    *view = (scene){0};
}

cell_look scene_cell(const scene *view, uint32_t row, uint32_t col) {
    const fb_grid *grid = &view->input.grid;
    const contact_sheet *sheet = &view->sheet;
    size_t layer = 0;
    if (sheet->count > 1) {
        const uint32_t slice = row / (grid->rows + 1) * sheet->across + col / (grid->cols + 1);
        row %= grid->rows + 1;
        col %= grid->cols + 1;
        if (slice >= sheet->count || row == grid->rows || col == grid->cols) {
            return (cell_look){GUTTER, ' ', RANK_PLAIN, NO_NUMBER};
        }
        layer = sheet->first + slice * sheet->step;
    }
    return view->style->look_of(view, (fb_cell){row, col},
                                (layer * grid->rows + row) * grid->cols + col);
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
    const contact_sheet *grid = &view->sheet;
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
