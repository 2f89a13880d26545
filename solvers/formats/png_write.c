/* A label map as a picture, with a colour for each region. */
#include "formats/png_session.h"

#ifdef FLOODBENCH_HAVE_PNG

typedef struct encoder {
    fb_png_session session;
    png_structp png;
    png_infop info;
    uint8_t *pixels;
} encoder;

/* Multiplying by an odd number permutes the 24-bit colours and keeps black for background alone.
 * This one is the golden ratio's share of 2^24, which sets near labels far apart. */
static uint32_t colour_of(uint32_t label) {
    return label == 0 ? 0 : ((label - 1) % 0xFFFFFF + 1) * 0x9E3779U;
}

static void pass_on_bytes(png_structp png, png_bytep bytes, size_t size) {
    fb_output_bytes(png_get_io_ptr(png), bytes, size);
}

static void skip_flush(png_structp png) {
    (void)png;
}

static void encode(encoder *image, fb_output *output, const fb_grid *grid,
                   const fb_answer *answer) {
    png_set_write_fn(image->png, output, pass_on_bytes, skip_flush);
    png_set_IHDR(image->png, image->info, grid->cols, grid->rows, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(image->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_level(image->png, 3);
    png_write_info(image->png, image->info);
    png_write_chunk(image->png, (png_const_bytep)FB_PNG_LABEL_MAP, NULL, 0);
    image->pixels = png_malloc(image->png, 3 * (size_t)grid->cols);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            uint32_t colour = colour_of(answer->labels[row * answer->stride + col]);
            image->pixels[3 * col] = (uint8_t)(colour >> 16);
            image->pixels[3 * col + 1] = (uint8_t)(colour >> 8);
            image->pixels[3 * col + 2] = (uint8_t)colour;
        }
        png_write_row(image->png, image->pixels);
    }
    png_write_end(image->png, NULL);
}

static fb_status encode_or_explain(encoder *image, fb_output *output, const fb_grid *grid,
                                   const fb_answer *answer, fb_error *error) {
    if (!image->info) {
        return FB_FAIL_MEMORY(error);
    }
    if (setjmp(png_jmpbuf(image->png)) == 0) {
        encode(image, output, grid, answer);
        return FB_OK;
    }
    if (image->session.out_of_memory) {
        return FB_FAIL_MEMORY(error);
    }
    return FB_FAIL(error, FB_ERROR_IO, "cannot write the PNG: %s", image->session.complaint);
}

fb_status fb_write_png(fb_output *output, const fb_grid *grid, const fb_answer *answer,
                       fb_error *error) {
    if (grid->layers > 1) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT,
                       "a PNG image can't hold a volume: write it as .tif, .npy or .txt");
    }
    encoder image = {0};
    image.png = png_create_write_struct_2(FB_PNG_CALLBACKS(&image.session));
    image.info = png_create_info_struct(image.png);
    fb_status status = encode_or_explain(&image, output, grid, answer, error);
    png_free(image.png, image.pixels);
    png_destroy_write_struct(&image.png, &image.info);
    return status;
}

#endif
