/* A table as a picture, for pages that can't colour a table or hold its thumbnails. */
#include "bench/report/render/canvas.h"
#include "bench/report/render/render.h"

#include <math.h>

/* In pixels. */
static const double margin = 6, header_height = 30, key_height = 20, key_step_width = 48;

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
    double left = margin, width = 0;
    for (size_t row = 1; row < grid->rows; row++) {
        left = cell_at(grid, row, 0)->thumbnail ? 2 * margin + thumbnail_side : left;
    }
    for (size_t row = 0; row < grid->rows; row++) {
        const cell *entry = cell_at(grid, row, 0);
        double middle = row == 0 ? (header_height - margin) / 2 : row_top(row) + thumbnail_side / 2;
        if (entry->thumbnail) {
            draw_thumbnail(sheet, (point){margin, row_top(row)}, thumbnail_side, entry->thumbnail);
        }
        draw_text(sheet, (point){left, middle}, entry->text, (lettering){.longest = LONGEST_TEXT});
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
    if (header->swatch) {
        draw_box(sheet, (point){left, header_height - margin}, (point){right, header_height - 3},
                 (pen){.colour = header->swatch});
    }
    for (size_t row = 1; row < grid->rows; row++) {
        draw_cell(sheet, (point){left, row_top(row)}, (point){right, row_top(row) + thumbnail_side},
                  cell_at(grid, row, col));
    }
    return right + 2;
}

static double draw_key(canvas *sheet, const table *grid, double top) {
    double left = margin;
    for (int step = 0; step < HEAT_KEY_STEPS; step++) {
        cell sample = heat_key_step(grid, step);
        draw_cell(sheet, (point){left, top}, (point){left + key_step_width, top + key_height},
                  &sample);
        left += key_step_width;
    }
    draw_text(sheet, (point){margin, top + 1.6 * key_height}, heat_key_title(grid), (lettering){0});
    return left;
}

static GBytes *gallery_picture(canvas *sheet, const table *grid) {
    enum { LETTERS_IN_A_LINE = 18 };
    const double card_width = 220, line_height = 17;
    double left = 0;
    for (size_t row = 1; row < grid->rows; row++, left += card_width) {
        const cell *name = cell_at(grid, row, 0);
        point at = {left + card_side + margin, line_height / 2};
        if (name->thumbnail) {
            draw_thumbnail(sheet, (point){left, 0}, card_side, name->thumbnail);
        }
        draw_text(sheet, at, name->text, (lettering){.bold = true, .longest = LETTERS_IN_A_LINE});
        g_autoptr(GPtrArray) lines = wrap_words(cell_at(grid, row, 1)->text, LETTERS_IN_A_LINE);
        for (guint line = 0; line < lines->len; line++) {
            at.y += line_height;
            draw_text(sheet, at, lines->pdata[line], (lettering){0});
        }
    }
    return canvas_finish(sheet, left, card_side + 2, grid->caption);
}

GBytes *table_picture(const canvas_backend *backend, const table *grid) {
    canvas sheet = canvas_start(backend);
    if (grid->gallery) {
        return gallery_picture(&sheet, grid);
    }
    double right = draw_names(&sheet, grid), key_top = row_top(grid->rows) + margin;
    for (size_t col = 1; col < grid->cols; col++) {
        right = draw_column(&sheet, grid, col, right);
    }
    right = fmax(right, draw_key(&sheet, grid, key_top));
    return canvas_finish(&sheet, right + margin, key_top + 2 * key_height + margin, grid->caption);
}
