#include "tests/formats/png_maker.h"

#include <png.h>
#include <zlib.h>

enum { WHITE = 3, WIDEST = 2048, HEADER_TYPE = 12, HEADER_WIDTH = 16, HEADER_CHECKSUM = 29 };

static uint8_t file[1 << 18];

unsigned shade_at(uint32_t row, uint32_t col) {
    return (row * 3 + col * col + row * col / 3) % 4;
}

static unsigned sample_of(const png_kind *kind, unsigned shade) {
    unsigned white = (1U << kind->depth) - 1;
    const unsigned greys[] = {0, white / 2, white / 2 + 1, white};
    return kind->colour_type == PNG_COLOR_TYPE_PALETTE && kind->depth > 1 ? shade : greys[shade];
}

static void describe(png_structp png, png_infop info, const png_kind *kind) {
    static const png_color four[] = {{0, 0, 0}, {255, 0, 255}, {0, 255, 0}, {255, 255, 255}};
    static const png_color two[] = {{0, 0, 0}, {255, 255, 255}};
    static const png_byte alphas[] = {255, 255, 1, 0};
    png_set_IHDR(png, info, kind->cols, kind->rows, kind->depth, kind->colour_type,
                 kind->interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 0.25); /* which a reader must not apply */
    int colours = kind->depth == 1 ? 2 : 4;
    if (kind->colour_type == PNG_COLOR_TYPE_PALETTE) {
        png_set_PLTE(png, info, colours == 2 ? two : four, colours);
    }
    if (kind->clear_white && !(kind->colour_type & PNG_COLOR_MASK_ALPHA)) {
        png_uint_16 white = (png_uint_16)sample_of(kind, WHITE);
        png_set_tRNS(png, info, alphas + 4 - colours, colours,
                     &(png_color_16){0, white, white, white, white});
    }
}

static void paint_row(const png_kind *kind, uint32_t row, int channels, uint8_t *out) {
    for (uint32_t col = 0; col < kind->cols; col++) {
        unsigned shade = shade_at(row, col);
        for (int channel = 0; channel < channels; channel++) {
            bool alpha = channels % 2 == 0 && channel == channels - 1;
            unsigned sample =
                alpha ? !(kind->clear_white && shade == WHITE) : sample_of(kind, shade);
            if (kind->depth == 16) {
                *out++ = (uint8_t)(sample >> 8);
            }
            *out++ = (uint8_t)sample;
        }
    }
}

content make_png(png_kind kind) {
    FILE *stream = fmemopen(file, sizeof file, "w");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    require(stream && info && kind.cols <= WIDEST);
    png_init_io(png, stream);
    describe(png, info, &kind);
    png_write_info(png, info);
    png_set_packing(png);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--) {
        for (uint32_t row = 0; row < kind.rows; row++) {
            uint8_t samples[8 * WIDEST];
            paint_row(&kind, row, png_get_channels(png, info), samples);
            png_write_row(png, samples);
        }
    }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    content made = {file, (size_t)ftell(stream)};
    require(fclose(stream) == 0);
    return made;
}

void claim_png_size(uint32_t rows, uint32_t cols) {
    png_save_uint_32(file + HEADER_WIDTH, cols);
    png_save_uint_32(file + HEADER_WIDTH + 4, rows);
    png_save_uint_32(file + HEADER_CHECKSUM,
                     (png_uint_32)crc32(0, file + HEADER_TYPE, HEADER_CHECKSUM - HEADER_TYPE));
}
