/* A table with coloured cells as a picture, for pages that can't colour a table. */
#include "bench/report/render/canvas.h"
#include "bench/report/render/render.h"

#include <math.h>

/* In pixels. */
static const double margin = 6, header_height = 30, key_height = 20, key_step_width = 44;

enum { LONGEST_TEXT = 28 };

static double row_top(size_t row) {
    return header_height + ((double)row - 1) * (thumbnail_side + 2);
}

static void draw_cell(canvas *sheet, point from, point to, const cell *entry) {
    if (entry->heat) {
        draw_box(sheet, from, to, (pen){.colour = entry->heat});
    }
    draw_text(sheet, (point){(from.x + to.x) / 2, (from.y + to.y) / 2}, entry->text,
              (lettering){TEXT_CENTRED, entry->strong, false, entry->heat, LONGEST_TEXT});
}

/* These three return the right edge of what they drew. */
static double draw_names(canvas *sheet, const table *grid) {
    double left = 2 * margin + thumbnail_side, width = 0;
    for (size_t row = 1; row < grid->rows; row++) {
        const cell *entry = cell_at(grid, row, 0);
        if (entry->thumbnail) {
            draw_thumbnail(sheet, (point){margin, row_top(row)}, entry->thumbnail);
        }
        draw_text(sheet, (point){left, row_top(row) + thumbnail_side / 2}, entry->text,
                  (lettering){.longest = LONGEST_TEXT});
        width = fmax(width, text_width(entry->text, LONGEST_TEXT));
    }
    return left + width + 2 * margin;
}

static double draw_column(canvas *sheet, const table *grid, size_t col, double left) {
    double right = left;
    for (size_t row = 0; row < grid->rows; row++) {
        right = fmax(right, left + text_width(cell_at(grid, row, col)->text, LONGEST_TEXT) + 14);
    }
    const cell *header = cell_at(grid, 0, col);
    draw_cell(sheet, (point){left, 0}, (point){right, header_height - margin}, header);
    draw_box(sheet, (point){left, header_height - margin}, (point){right, header_height - 3},
             (pen){.colour = header->swatch});
    for (size_t row = 1; row < grid->rows; row++) {
        draw_cell(sheet, (point){left, row_top(row)}, (point){right, row_top(row) + thumbnail_side},
                  cell_at(grid, row, col));
    }
    return right + 2;
}

static double draw_key(canvas *sheet, double top) {
    double left = margin;
    for (int slowdown = 1; slowdown <= HOTTEST_SLOWDOWN; slowdown *= 2) {
        char text[16];
        snprintf(text, sizeof text, "%dx%s", slowdown, slowdown == HOTTEST_SLOWDOWN ? "+" : "");
        draw_cell(sheet, (point){left, top}, (point){left + key_step_width, top + key_height},
                  &(cell){.text = text, .heat = heat_colour(slowdown)});
        left += key_step_width;
    }
    draw_text(sheet, (point){left + margin, top + key_height / 2}, HEAT_KEY_TITLE, (lettering){0});
    return left + margin + text_width(HEAT_KEY_TITLE, LONGEST_TEXT);
}

char *heat_map_svg(const table *grid) {
    canvas sheet = canvas_start();
    double right = draw_names(&sheet, grid), key_top = row_top(grid->rows) + margin;
    for (size_t col = 1; col < grid->cols; col++) {
        right = draw_column(&sheet, grid, col, right);
    }
    right = fmax(right, draw_key(&sheet, key_top));
    return canvas_finish(&sheet, right + margin, key_top + key_height + margin, grid->caption);
}
