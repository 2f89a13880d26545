/* A grid that fits gets a character per cell, so colour is never needed to read it. A larger one is
 * merged into blocks twice as tall as wide, the shape of a character. */
#include "bench/report/drawing/scene.h"

#include "bench/base/diagnostics.h"

#include <floodbench/problem.h>

#include <glib.h>
#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { MOST_LINES = 500, FOREGROUND = 38, BACKGROUND = 48 };

typedef struct screen {
    uint32_t width, column;
    bool colour, true_colour, half_blocks;
} screen;

static uint32_t terminal_width(void) {
    const char *setting = getenv("COLUMNS");
    long columns = setting ? strtol(setting, NULL, 10) : 0;
    if (columns > 0 && columns <= (long)FB_MAX_SIDE) {
        return (uint32_t)columns;
    }
    struct winsize size;
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

static screen open_screen(uint32_t width) {
    screen out = {.width = width, .colour = use_colour(stdout)};
    const char *depth = getenv("COLORTERM");
    out.true_colour =
        out.colour && depth && (strcmp(depth, "truecolor") == 0 || strcmp(depth, "24bit") == 0);
    out.half_blocks =
        out.colour && setlocale(LC_CTYPE, "") && strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
    setlocale(LC_CTYPE, "C");
    return out;
}

/* The nearest of the 6x6x6 cube in a 256-colour terminal, whose levels are 0, 95, 135, ... 255. */
static uint32_t cube_index(rgb colour) {
    uint32_t index = 0;
    for (int channel = 0; channel < CHANNELS; channel++) {
        uint32_t value = channel_of(colour, channel);
        index = index * 6 + (value < 48 ? 0 : value < 115 ? 1 : (value - 35) / 40);
    }
    return 16 + index;
}

static void set_colour(const screen *out, int layer, rgb colour) {
    if (out->true_colour) {
        printf("\033[%d;2;%u;%u;%um", layer, channel_of(colour, 0), channel_of(colour, 1),
               channel_of(colour, 2));
    } else if (out->colour) {
        printf("\033[%d;5;%um", layer, cube_index(colour));
    }
}

static void reset_colour(const screen *out) {
    if (out->colour) {
        fputs("\033[0m", stdout);
    }
}

static void print_glyph(const screen *out, const cell_look *look) {
    if (out->colour) {
        set_colour(out, BACKGROUND, look->colour);
        set_colour(out, FOREGROUND, ink_on(look->colour));
    }
    putchar(look->glyph);
}

static void print_glyphs(const screen *out, const picture *tiles) {
    /* A coloured space after each glyph makes the cells square. */
    bool padded = out->colour && 2 * tiles->cols <= out->width;
    const cell_look *look = tiles->tiles;
    for (uint32_t row = 0; row < tiles->rows; row++) {
        for (uint32_t col = 0; col < tiles->cols; col++) {
            print_glyph(out, look++);
            fputs(padded ? " " : "", stdout);
        }
        reset_colour(out);
        putchar('\n');
    }
}

static void print_half_blocks(const screen *out, const picture *tiles) {
    for (size_t row = 0; row < tiles->rows; row += 2) {
        for (size_t col = 0; col < tiles->cols; col++) {
            set_colour(out, FOREGROUND, tiles->tiles[row * tiles->cols + col].colour);
            if (row + 1 < tiles->rows) {
                set_colour(out, BACKGROUND, tiles->tiles[(row + 1) * tiles->cols + col].colour);
            }
            fputs("\xe2\x96\x80", stdout); /* the upper half block */
        }
        reset_colour(out);
        putchar('\n');
    }
}

static void end_line(screen *out) {
    putchar('\n');
    out->column = 0;
}

/* Leaves a gap before the next `length` characters, or starts a line if they would not fit. */
static void make_room(screen *out, uint32_t gap, size_t length) {
    if (out->column > 0 && out->column + gap + length > out->width) {
        end_line(out);
    } else if (out->column > 0) {
        out->column += (uint32_t)printf("%*s", (int)gap, "");
    }
}

static void print_words(screen *out, const char *text) {
    while (*text) {
        size_t length = strcspn(text, " ");
        make_room(out, 1, length);
        out->column += (uint32_t)printf("%.*s", (int)length, text);
        text += length + strspn(text + length, " ");
    }
}

static void print_legend(screen *out, const scene *view) {
    uint32_t gap = 0;
    for (size_t i = 0; i < view->legend_count; i++) {
        const legend_entry *entry = &view->legend[i];
        make_room(out, gap, 2 + strlen(entry->meaning));
        print_glyph(out, &entry->look);
        reset_colour(out);
        out->column++;
        print_words(out, entry->meaning);
        gap = entry->meaning[0] ? 3 : 0;
    }
    end_line(out);
}

static void print_caption(screen *out, const scene *view, uint32_t block_rows,
                          uint32_t block_cols) {
    const fb_grid *grid = &view->input.grid;
    char *text = g_strdup_printf("%s %s: %s", fb_descriptor(view->input.problem)->info->name,
                                 fb_size_text(fb_grid_shape(grid)).text, view->caption);
    print_words(out, text);
    free(text);
    if (block_rows > 1 || block_cols > 1) {
        text = g_strdup_printf("(%ux%u cells to a character)",
                               block_rows < grid->rows ? block_rows : grid->rows,
                               block_cols < grid->cols ? block_cols : grid->cols);
        print_words(out, text);
        free(text);
    }
    end_line(out);
}

void print_scene(const scene *given, uint32_t width) {
    width = width > 0 ? width : terminal_width();
    screen out = open_screen(width);
    scene arranged = *given;
    const scene *view = &arranged;
    const uint32_t fitting = (width + 1) / (view->input.grid.cols + 1);
    arrange_slices(&arranged, fitting > 0 ? fitting : 2);
    const contact_sheet *grid = &view->sheet;
    uint32_t block_cols = divide_up(grid->cols, width);
    uint32_t block_rows = divide_up(grid->rows, MOST_LINES);
    bool merged = block_cols > 1 || block_rows > 1;
    if (merged) {
        block_rows = block_rows > 2 * block_cols ? block_rows + block_rows % 2 : 2 * block_cols;
    }
    bool halves = merged && out.half_blocks;
    picture tiles = picture_of(view, halves ? block_rows / 2 : block_rows, block_cols);
    if (halves) {
        print_half_blocks(&out, &tiles);
    } else {
        print_glyphs(&out, &tiles);
    }
    free(tiles.tiles);
    end_line(&out);
    print_caption(&out, view, block_rows, block_cols);
    print_legend(&out, view);
}
