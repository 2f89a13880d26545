/* BMP through gdk-pixbuf, which gives colours even where the file has a palette. A pixel's value is
 * its colour, or its level if all the image is grey. */
#include "formats/raster/raster.h"

/* Where the header's fields are in the file. OS/2's short header has its sides in 16 bits. */
enum {
    PIXELS_OFFSET_AT = 10,
    HEADER_SIZE_AT = 14,
    WIDTH_AT = 18,
    BITS_AT = 28,
    COMPRESSION_AT = 30,
    COLOURS_USED_AT = 46,
    SHORT_HEADER = 12
};

#ifdef FLOODBENCH_HAVE_BMP
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <stdlib.h>

enum { PLAIN = 0, RUNS_OF_8 = 1, RUNS_OF_4 = 2, RGBA = 4 };

typedef struct header {
    size_t rows, cols, stride, pixels_at, palette_at, colours;
    uint32_t bits, compression;
    bool from_top;
} header;

static uint32_t field_at(fb_text file, size_t at, size_t size) {
    uint64_t field = 0;
    if (at + size <= fb_bytes_left(file)) {
        fb_load_words(file.next + at, size, false, 1, &field);
    }
    return (uint32_t)field;
}

static header read_header(fb_text file) {
    const size_t size = field_at(file, HEADER_SIZE_AT, 4), side = size == SHORT_HEADER ? 2 : 4;
    const int32_t height = (int32_t)field_at(file, WIDTH_AT + side, side);
    header found = {.rows = (size_t)llabs(height),
                    .cols = field_at(file, WIDTH_AT, side),
                    .pixels_at = field_at(file, PIXELS_OFFSET_AT, 4),
                    .palette_at = HEADER_SIZE_AT + size,
                    .bits = field_at(file, BITS_AT - 2 * (4 - side), 2),
                    .from_top = height < 0};
    if (size > SHORT_HEADER) {
        found.compression = field_at(file, COMPRESSION_AT, 4);
        found.colours = field_at(file, COLOURS_USED_AT, 4);
    }
    found.stride = (found.cols * found.bits + 31) / 32 * 4;
    return found;
}

static const uint8_t *stored_row(fb_text file, const header *image, size_t row) {
    return file.next + image->pixels_at +
           (image->from_top ? row : image->rows - 1 - row) * image->stride;
}

/* The library makes up the pixels that a file lacks, and those that its palette lacks. */
static const char *find_fault(fb_text file, const header *image) {
    const size_t size = fb_bytes_left(file);
    if (image->compression == RUNS_OF_8 || image->compression == RUNS_OF_4) {
        /* Runs close with the code 0 1, which only padding may follow. */
        while (file.end - file.next > 2 && file.end[-1] == 0) {
            file.end--;
        }
        return image->pixels_at < size && file.end[-2] == 0 && file.end[-1] == 1 ? NULL
                                                                                 : FB_CUT_SHORT;
    }
    if (size < image->pixels_at + image->rows * image->stride) {
        return FB_CUT_SHORT;
    }
    const bool partial =
        image->bits <= 8 && image->colours > 0 && image->colours >> image->bits == 0;
    for (size_t row = 0; partial && row < image->rows; row++) {
        for (size_t col = 0; col < image->cols; col++) {
            if (fb_packed_sample(stored_row(file, image, row), image->bits, col) >=
                image->colours) {
                return FB_NOT_IN_PALETTE;
            }
        }
    }
    return NULL;
}

/* Pillow and OpenCV put alpha in the spare byte of plain 32-bit pixels, which the library ignores.
 * Other programs leave that byte at 0. */
static void restore_alpha(fb_text file, const header *image, uint8_t *pixels, size_t stride) {
    bool used = false;
    for (int pass = 0; pass < 1 + used; pass++) {
        for (size_t row = 0; row < image->rows; row++) {
            const uint8_t *stored = stored_row(file, image, row);
            for (size_t at = RGBA - 1; at < RGBA * image->cols; at += RGBA) {
                used |= stored[at] != 0;
                pixels[row * stride + at] = pass ? stored[at] : UINT8_MAX;
            }
        }
    }
}

static fb_status add_pixels(fb_text file, const header *image, GdkPixbuf *decoded,
                            fb_reading *reading) {
    uint8_t *pixels = gdk_pixbuf_get_pixels(decoded);
    const size_t stride = (size_t)gdk_pixbuf_get_rowstride(decoded);
    fb_pixel_layout layout = {.bits = 8,
                              .samples = (uint32_t)gdk_pixbuf_get_n_channels(decoded),
                              .alpha = gdk_pixbuf_get_has_alpha(decoded)};
    if (layout.alpha && image->bits == 32 && image->compression == PLAIN) {
        restore_alpha(file, image, pixels, stride);
    }
    for (size_t row = 0; row < image->rows && !layout.colour; row++) {
        for (size_t col = 0; col < image->cols; col++) {
            const uint8_t *pixel = pixels + row * stride + col * layout.samples;
            layout.colour |= pixel[0] != pixel[1] || pixel[1] != pixel[2];
        }
    }
    if (image->bits <= 8) {
        layout.first_entry =
            field_at(file, image->palette_at, 4) & (layout.colour ? 0xFFFFFF : 0xFF);
    }
    fb_raster raster;
    fb_status status = fb_raster_start(&raster, reading, image->rows, image->cols, &layout);
    for (size_t row = 0; row < image->rows && status == FB_OK; row++) {
        uint8_t *line = pixels + row * stride;
        for (size_t col = 0; layout.alpha && !layout.colour && col < image->cols; col++) {
            line[col * RGBA + 1] = line[col * RGBA + 3]; /* alpha follows grey directly */
        }
        status = fb_raster_add(&raster, line, image->cols);
    }
    return status == FB_OK ? fb_raster_finish(&raster) : status;
}

static fb_status explain(const GError *complaint, fb_reading *reading) {
    if (g_error_matches(complaint, GDK_PIXBUF_ERROR, GDK_PIXBUF_ERROR_INSUFFICIENT_MEMORY)) {
        return FB_FAIL_MEMORY(reading->error);
    }
    return FB_REJECT_DAMAGED(reading, "BMP", complaint ? complaint->message : FB_CUT_SHORT);
}

static fb_status read_bmp(fb_text file, fb_reading *reading) {
    const header image = read_header(file);
    const fb_status status = fb_check_size(image.rows, image.cols, reading->error);
    if (status != FB_OK) {
        return status;
    }
    fb_justify_bytes(reading, image.rows * image.cols * RGBA);
    const char *fault = find_fault(file, &image);
    if (fault) {
        return FB_REJECT_DAMAGED(reading, "BMP", fault);
    }
    g_autoptr(GError) complaint = NULL;
    g_autoptr(GdkPixbufLoader) loader = gdk_pixbuf_loader_new_with_type("bmp", &complaint);
    if (!loader) {
        return FB_FAIL(reading->error, FB_ERROR_UNSUPPORTED, "cannot read BMP: %s",
                       complaint->message);
    }
    const bool whole =
        gdk_pixbuf_loader_write(loader, file.next, fb_bytes_left(file), &complaint) &&
        gdk_pixbuf_loader_close(loader, &complaint);
    GdkPixbuf *decoded = whole ? gdk_pixbuf_loader_get_pixbuf(loader) : NULL;
    if (!decoded || (size_t)gdk_pixbuf_get_width(decoded) != image.cols ||
        (size_t)gdk_pixbuf_get_height(decoded) != image.rows) {
        return explain(complaint, reading);
    }
    return add_pixels(file, &image, decoded, reading);
}
#endif

/* Text may open with "BM" too, but has no header of 12 to 124 bytes announced after it. */
static bool probe(fb_text file) {
    if (!FB_OPENS_WITH(file, "BM") || fb_bytes_left(file) <= HEADER_SIZE_AT) {
        return false;
    }
    file.next += HEADER_SIZE_AT;
    const uint8_t header_size = *file.next++;
    return header_size >= SHORT_HEADER && header_size <= 124 && FB_OPENS_WITH(file, "\0\0\0");
}

const fb_format fb_bmp_format = {
    .name = "a BMP image",
    .probe = probe,
    .package = "libgdk-pixbuf-2.0-dev",
#ifdef FLOODBENCH_HAVE_BMP
    .read = read_bmp,
#endif
};
