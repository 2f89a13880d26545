/* The PNG: cells scaled to a comfortable size, numbered where there is room, above a colour key. */
#include "bench/report/drawing/scene.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"

#include <errno.h>
#include <glib.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_SIDE = 2048, /* these are all in pixels */
    COMFORTABLE_SIDE = 1024,
    THINNEST_SIDE = 16,
    LARGEST_CELL = 32,
    SMALLEST_NUMBERED_CELL = 14,
    DIGIT_ZOOM = 2,
    DIGIT_ADVANCE = 4 * DIGIT_ZOOM,
    KEY_GAP = 8,
    KEY_HEIGHT = 20
};

typedef struct canvas {
    uint8_t *pixels;
    int width, height;
} canvas;

typedef struct box {
    int left, top, width, height;
} box;

static void fill(canvas *image, box area, rgb colour) {
    int right = MIN(area.left + area.width, image->width);
    int bottom = MIN(area.top + area.height, image->height);
    for (int y = MAX(area.top, 0); y < bottom; y++) {
        for (int x = MAX(area.left, 0); x < right; x++) {
            for (int channel = 0; channel < CHANNELS; channel++) {
                image->pixels[(y * image->width + x) * CHANNELS + channel] =
                    (uint8_t)channel_of(colour, channel);
            }
        }
    }
}

static int number_width(int32_t number) {
    return snprintf(NULL, 0, "%d", number) * DIGIT_ADVANCE - DIGIT_ZOOM;
}

/* Fills the box, and centres the look's number in it if that fits. */
static void draw_tile(canvas *image, box area, const cell_look *look) {
    /* Five rows of three pixels, an octal digit to a row. */
    static const uint16_t font[10] = {075557, 026227, 071747, 071717, 055711,
                                      074717, 074757, 071111, 075757, 075717};
    fill(image, area, look->colour);
    if (look->number == NO_NUMBER || area.height < SMALLEST_NUMBERED_CELL ||
        number_width(look->number) + 2 > area.width) {
        return;
    }
    int left = area.left + (area.width + number_width(look->number)) / 2 + DIGIT_ZOOM;
    int top = area.top + (area.height - 5 * DIGIT_ZOOM) / 2;
    int32_t rest = look->number;
    do {
        left -= DIGIT_ADVANCE;
        for (int dot = 0; dot < 15; dot++) {
            if (font[rest % 10] >> (14 - dot) & 1) {
                box square = {left + dot % 3 * DIGIT_ZOOM, top + dot / 3 * DIGIT_ZOOM, DIGIT_ZOOM,
                              DIGIT_ZOOM};
                fill(image, square, ink_on(look->colour));
            }
        }
        rest /= 10;
    } while (rest > 0);
}

/* Thickens the marks of one rank, which would get lost among cells of a pixel or two. */
static void enlarge_marks(canvas *image, const picture *tiles, box tile, look_rank rank,
                          int least_size) {
    int margin = (least_size - MIN(tile.width, tile.height)) / 2;
    const cell_look *look = tiles->tiles;
    for (int row = 0; row < (int)tiles->rows && margin > 0; row++) {
        for (int col = 0; col < (int)tiles->cols; col++, look++) {
            if (look->rank == rank) {
                box area = {col * tile.width - margin, row * tile.height - margin,
                            tile.width + 2 * margin, tile.height + 2 * margin};
                if (rank == RANK_ACTOR) {
                    fill(image, (box){area.left - 2, area.top - 2, area.width + 4, area.height + 4},
                         BLACK);
                }
                fill(image, area, look->colour);
            }
        }
    }
}

static void draw_cells(canvas *image, const picture *tiles, box tile) {
    const cell_look *look = tiles->tiles;
    for (int row = 0; row < (int)tiles->rows; row++) {
        for (int col = 0; col < (int)tiles->cols; col++, look++) {
            draw_tile(image, (box){col * tile.width, row * tile.height, tile.width, tile.height},
                      look);
        }
    }
    enlarge_marks(image, tiles, tile, RANK_TRAIL, 3);
    enlarge_marks(image, tiles, tile, RANK_ACTOR, 13);
}

/* Appends the steps of the legend's scale, if it has one and the image is wide enough. */
static void append_key(canvas *image, const scene *view) {
    const cell_look *steps[MOST_LEGEND_ENTRIES];
    int count = 0;
    for (size_t i = 0; i < view->legend_count; i++) {
        if (view->legend[i].look.number != NO_NUMBER) {
            steps[count++] = &view->legend[i].look;
        }
    }
    if (count == 0 || number_width(steps[count - 1]->number) + 2 > image->width / count) {
        return;
    }
    int top = image->height, width = MIN(image->width / count, 64);
    image->height += KEY_GAP + KEY_HEIGHT;
    image->pixels =
        g_realloc_n(image->pixels, (size_t)image->width * (size_t)image->height, CHANNELS);
    fill(image, (box){0, top, image->width, KEY_GAP + KEY_HEIGHT}, WHITE);
    for (int i = 0; i < count; i++) {
        draw_tile(image, (box){i * width, top + KEY_GAP, width, KEY_HEIGHT}, steps[i]);
    }
}

static canvas draw_poster(const scene *view) {
    const contact_sheet *grid = &view->sheet;
    uint32_t side = grid->rows > grid->cols ? grid->rows : grid->cols;
    uint32_t block = divide_up(side, LONGEST_SIDE);
    int zoom = CLAMP(COMFORTABLE_SIDE / (int)side, 1, LARGEST_CELL);
    picture tiles = picture_of(view, block, block);
    box tile = {0, 0, MAX(zoom, (int)divide_up(THINNEST_SIDE, tiles.cols)),
                MAX(zoom, (int)divide_up(THINNEST_SIDE, tiles.rows))};
    canvas image = {NULL, tile.width * (int)tiles.cols, tile.height * (int)tiles.rows};
    image.pixels = g_malloc0_n((size_t)image.width * (size_t)image.height, CHANNELS);
    draw_cells(&image, &tiles, tile);
    /* The largest cells carry their own numbers. */
    if (zoom < LARGEST_CELL) {
        append_key(&image, view);
    }
    free(tiles.tiles);
    return image;
}

static void encode(const canvas *image, FILE *stream, const char *name) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = (png_uint_32)image->width,
                        .height = (png_uint_32)image->height,
                        .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_stdio(&header, stream, 0, image->pixels, 0, NULL)) {
        die(EXIT_MACHINE, "cannot write %s: %s", name,
            ferror(stream) ? strerror(errno) : header.message);
    }
}

void write_poster(const scene *view, const char *path) {
    canvas image = draw_poster(view);
    if (strcmp(path, "-") == 0) {
        encode(&image, stdout, "standard output");
    } else {
        atomic_file file = output_open(path);
        encode(&image, file.stream, path);
        output_commit(&file);
    }
    free(image.pixels);
}
