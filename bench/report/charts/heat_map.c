/* A table with coloured cells as an SVG picture, for pages that can't colour a table. */
#include "bench/report/charts/svg.h"

#include "bench/base/memory.h"
#include "bench/report/charts/thumbnail.h"
#include "bench/report/formats/markup.h"

#include <stdlib.h>

enum {
    MARGIN = 6,
    HEADER_HEIGHT = 30,
    ROW_HEIGHT = THUMBNAIL_SIDE + 2,
    KEY_HEIGHT = 20,
    KEY_STEP_WIDTH = 44,
    KEY_WIDTH = HEAT_KEY_STEPS * KEY_STEP_WIDTH + 30 * CHARACTER_WIDTH,
    LONGEST_TEXT = 28
};

static int column_width(const table *grid, size_t col) {
    size_t longest = 0;
    for (size_t row = 0; row < grid->rows; row++) {
        const char *text = cell_at(grid, row, col)->text;
        size_t length = text ? count_characters(text) : 0;
        longest = length > longest ? length : longest;
    }
    int characters = longest < LONGEST_TEXT ? (int)longest : LONGEST_TEXT;
    return characters * CHARACTER_WIDTH + (col == 0 ? THUMBNAIL_SIDE + MARGIN : 0) + 16;
}

static void write_box(FILE *stream, int left, int top, int width, int height, rgb colour) {
    fprintf(stream, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" fill=\"#%06x\"/>", left,
            top, width, height, colour);
}

static void write_text(FILE *stream, int x, int middle, const cell *entry) {
    const char *ink = ink_on(entry->heat) == WHITE ? " class=\"on-dark\"" : " class=\"on-light\"";
    fprintf(stream, "<text x=\"%d\" y=\"%d\"%s%s>", x, middle + 4, entry->heat ? ink : "",
            entry->strong ? " font-weight=\"bold\"" : "");
    char *shown = shorten(entry->text ? entry->text : "", LONGEST_TEXT);
    write_xml_text(stream, shown);
    free(shown);
    fputs("</text>\n", stream);
}

static int row_top(size_t row) {
    return HEADER_HEIGHT + ((int)row - 1) * ROW_HEIGHT;
}

static void write_row_names(FILE *stream, const table *grid) {
    for (size_t row = 1; row < grid->rows; row++) {
        const cell *entry = cell_at(grid, row, 0);
        if (entry->thumbnail) {
            fprintf(stream,
                    "<image x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" xlink:href=\"%s\"/>",
                    MARGIN, row_top(row), THUMBNAIL_SIDE, THUMBNAIL_SIDE, entry->thumbnail);
        }
        write_text(stream, 2 * MARGIN + THUMBNAIL_SIDE, row_top(row) + ROW_HEIGHT / 2, entry);
    }
}

static void write_column(FILE *stream, const table *grid, size_t col, int left, int width) {
    const cell *header = cell_at(grid, 0, col);
    fputs("<g text-anchor=\"middle\">\n", stream);
    if (header->swatch) {
        write_box(stream, left, HEADER_HEIGHT - 6, width - 2, 3, header->swatch);
    }
    write_text(stream, left + width / 2, HEADER_HEIGHT / 2 - 2, header);
    for (size_t row = 1; row < grid->rows; row++) {
        const cell *entry = cell_at(grid, row, col);
        if (entry->heat) {
            write_box(stream, left, row_top(row), width - 2, ROW_HEIGHT - 2, entry->heat);
        }
        write_text(stream, left + width / 2, row_top(row) + ROW_HEIGHT / 2, entry);
    }
    fputs("</g>\n", stream);
}

static void write_key(FILE *stream, int top) {
    int left = MARGIN;
    for (size_t step = 0; step < HEAT_KEY_STEPS; step++, left += KEY_STEP_WIDTH) {
        char text[16];
        snprintf(text, sizeof text, "%dx%s", heat_key[step], step + 1 == HEAT_KEY_STEPS ? "+" : "");
        cell entry = {.text = text, .heat = heat_colour(heat_key[step])};
        write_box(stream, left, top, KEY_STEP_WIDTH, KEY_HEIGHT, entry.heat);
        write_text(stream, left + MARGIN, top + KEY_HEIGHT / 2, &entry);
    }
    write_text(stream, left + MARGIN, top + KEY_HEIGHT / 2, &(cell){.text = HEAT_KEY_TITLE});
}

void write_heat_map_svg(FILE *stream, const table *grid) {
    int width = 2 * MARGIN, key_top = row_top(grid->rows) + MARGIN;
    for (size_t col = 0; col < grid->cols; col++) {
        width += column_width(grid, col);
    }
    open_svg(stream, width > KEY_WIDTH ? width : KEY_WIDTH, key_top + KEY_HEIGHT + MARGIN,
             grid->caption);
    fprintf(stream, "<g font-size=\"%d\">\n", FONT_SIZE);
    write_row_names(stream, grid);
    int left = MARGIN + column_width(grid, 0);
    for (size_t col = 1; col < grid->cols; col++) {
        write_column(stream, grid, col, left, column_width(grid, col));
        left += column_width(grid, col);
    }
    write_key(stream, key_top);
    fputs("</g>\n</svg>\n", stream);
}
