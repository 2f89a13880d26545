/* A directory's pixels. They are stored in blocks, which are strips or tiles, of all samples or of
 * one plane. A band is the blocks that cover some rows. It grows as they decode, and then its rows
 * go to the raster. Strips of all samples are decoded a row at a time, since one may be the whole
 * image. */
#include "formats/tiff/decoder.h"

#ifdef FLOODBENCH_HAVE_TIFF
#include <stdlib.h>

/* A block is allocated before it is decoded. It may be so large, plus what the best compression
 * could make of the whole file. */
enum { FREE_BLOCK_BYTES = 16 << 20, MOST_EXPANSION = 32768 };

typedef struct band {
    fb_tiff *tiff;
    fb_raster *raster;
    bool tiled, by_rows;
    uint32_t bits; /* of a stored sample */
    size_t planes, block_rows, block_cols, block_stride;
    uint8_t *blocks;
    size_t capacity;
} band;

static size_t block_size(const band *from) {
    return from->block_rows * from->block_stride;
}

static uint32_t block_at(const band *from, size_t top, size_t left, size_t plane) {
    TIFF *handle = from->tiff->handle;
    plane += from->tiff->plane;
    return from->tiled ? TIFFComputeTile(handle, (uint32_t)left, (uint32_t)top, 0, (uint16_t)plane)
                       : TIFFComputeStrip(handle, (uint32_t)top, (uint16_t)plane);
}

/* A sparse file stores no bytes for a block that is all no-data, or all 0. */
static bool is_empty(const band *from, uint32_t block) {
    int failed = 0;
    return TIFFGetStrileOffsetWithErr(from->tiff->handle, block, &failed) == 0 && !failed;
}

static fb_status decode_block(band *to, size_t slot, size_t top, size_t left, size_t plane) {
    TIFF *handle = to->tiff->handle;
    if ((slot + 1) * block_size(to) > to->capacity) {
        to->capacity = (slot + slot / 2 + 1) * block_size(to);
        uint8_t *blocks = realloc(to->blocks, to->capacity);
        if (!blocks) {
            return FB_FAIL_MEMORY(to->tiff->reading->error);
        }
        to->blocks = blocks;
    }
    const uint32_t block = block_at(to, top, left, plane);
    if (is_empty(to, block)) {
        return TIFFGetStrileByteCount(handle, block) == 0 && !to->tiff->blocks_missing
                   ? FB_OK
                   : FB_REJECT_DAMAGED(to->tiff->reading, "TIFF", "some pixels have no place");
    }
    uint8_t *bytes = to->blocks + slot * block_size(to);
    const size_t rows_left = to->raster->height - top;
    const size_t rows = to->tiled || to->block_rows < rows_left ? to->block_rows : rows_left;
    const tmsize_t size = (tmsize_t)(rows * to->block_stride);
    const bool whole = to->by_rows ? TIFFReadScanline(handle, bytes, (uint32_t)top, 0) > 0
                       : to->tiled ? TIFFReadEncodedTile(handle, block, bytes, size) == size
                                   : TIFFReadEncodedStrip(handle, block, bytes, size) == size;
    return whole && !*to->tiff->complaint ? FB_OK : fb_tiff_explain(to->tiff);
}

/* `row` is NULL in an empty block. libtiff puts samples of whole bytes in the machine's order. */
static uint64_t sample_at(const band *from, const uint8_t *row, size_t index) {
    uint64_t sample = 0;
    if (!row) {
        sample = from->raster->layout.no_data;
    } else if (from->bits % 8 != 0) {
        sample = fb_packed_sample(row, from->bits, index);
    } else {
        memcpy(&sample, row + index * (from->bits / 8), from->bits / 8);
    }
    return sample;
}

/* Adds `count` pixels from a row of each plane. */
static fb_status add_piece(const band *from, const uint8_t *const rows[4], size_t count) {
    const fb_pixel_layout *layout = &from->raster->layout;
    const size_t samples = layout->samples, width = layout->bits / 8, most = FB_BATCH / 4;
    if (from->planes == 1 && rows[0] && from->bits == layout->bits) {
        return fb_raster_add(from->raster, rows[0], count);
    }
    fb_status status = FB_OK;
    for (size_t done = 0; done < count && status == FB_OK; done += most) {
        uint8_t bytes[FB_BATCH * sizeof(uint64_t)];
        const size_t batch = count - done < most ? count - done : most;
        const bool packed_grey = samples == 1 && rows[0] && from->bits < 8;
        if (packed_grey) {
            fb_unpack_samples(rows[0] + done * from->bits / 8, from->bits, batch, bytes);
        }
        for (size_t i = 0; !packed_grey && i < batch * samples; i++) {
            const uint64_t sample = from->planes > 1
                                        ? sample_at(from, rows[i % samples], done + i / samples)
                                        : sample_at(from, rows[0], done * samples + i);
            memcpy(bytes + i * width, &sample, width);
        }
        status = fb_raster_add(from->raster, bytes, batch);
    }
    return status;
}

static fb_status add_row(const band *from, size_t top, size_t row) {
    const size_t cols = from->raster->cols;
    fb_status status = FB_OK;
    for (size_t left = 0, slot = 0; left < cols && status == FB_OK; left += from->block_cols) {
        const uint8_t *rows[4] = {NULL};
        for (size_t plane = 0; plane < from->planes; plane++, slot++) {
            if (!is_empty(from, block_at(from, top, left, plane))) {
                rows[plane] = from->blocks + slot * block_size(from) + row * from->block_stride;
            }
        }
        status =
            add_piece(from, rows, cols - left < from->block_cols ? cols - left : from->block_cols);
    }
    return status;
}

static fb_status add_band(band *from, size_t top) {
    fb_status status = FB_OK;
    for (size_t left = 0, slot = 0; left < from->raster->cols; left += from->block_cols) {
        for (size_t plane = 0; plane < from->planes && status == FB_OK; plane++) {
            status = decode_block(from, slot++, top, left, plane);
        }
    }
    for (size_t row = 0;
         row < from->block_rows && top + row < from->raster->height && status == FB_OK; row++) {
        status = add_row(from, top, row);
    }
    return status;
}

/* libtiff would flip the rows by the orientation, but that is the raster's job. */
static fb_status add_converted(const band *from) {
    fb_raster *raster = from->raster;
    char complaint[1024];
    TIFFRGBAImage image;
    if (!TIFFRGBAImageBegin(&image, from->tiff->handle, 1, complaint)) {
        return FB_REJECT_DAMAGED(raster->reading, "TIFF", "its colours can't be converted");
    }
    image.req_orientation = image.orientation;
    uint32_t *pixels = malloc(from->block_rows * raster->cols * sizeof *pixels);
    fb_status status = pixels ? FB_OK : FB_FAIL_MEMORY(raster->reading->error);
    for (size_t top = 0; top < raster->height && status == FB_OK; top += from->block_rows) {
        const size_t rows =
            raster->height - top < from->block_rows ? raster->height - top : from->block_rows;
        image.row_offset = (int)top;
        status = TIFFRGBAImageGet(&image, pixels, raster->cols, (uint32_t)rows) &&
                         !*from->tiff->complaint
                     ? fb_raster_add(raster, pixels, rows * raster->cols)
                     : fb_tiff_explain(from->tiff);
    }
    free(pixels);
    TIFFRGBAImageEnd(&image);
    return status;
}

fb_status fb_tiff_add_pixels(fb_tiff *tiff, fb_raster *raster, bool converted) {
    const bool separate = fb_tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    band from = {.tiff = tiff,
                 .raster = raster,
                 .tiled = TIFFIsTiled(tiff->handle),
                 .bits = fb_tiff_short(tiff, TIFFTAG_BITSPERSAMPLE),
                 .planes = separate ? raster->layout.samples : 1};
    const size_t strip_rows = fb_tiff_long(tiff, TIFFTAG_ROWSPERSTRIP);
    from.by_rows = !from.tiled && from.planes == 1 && !converted && !tiff->by_planes;
    from.block_cols = from.tiled ? fb_tiff_long(tiff, TIFFTAG_TILEWIDTH) : raster->cols;
    from.block_rows = from.by_rows                  ? 1
                      : from.tiled                  ? fb_tiff_long(tiff, TIFFTAG_TILELENGTH)
                      : strip_rows < raster->height ? strip_rows
                                                    : raster->height;
    from.block_stride =
        (from.block_cols * raster->layout.samples / from.planes * from.bits + 7) / 8;
    const size_t stride = converted ? raster->cols * sizeof(uint32_t) : from.block_stride;
    if (from.block_rows == 0 || from.block_cols == 0 ||
        (from.by_rows && TIFFScanlineSize64(tiff->handle) != stride) ||
        stride >
            (FREE_BLOCK_BYTES + MOST_EXPANSION * fb_bytes_left(tiff->file)) / from.block_rows) {
        return FB_REJECT_DAMAGED(tiff->reading, "TIFF",
                                 "its strips or tiles have an impossible size");
    }
    /* A strip is fetched whole before its first row is decoded. */
    fb_justify_bytes(tiff->reading, (uint64_t)raster->rows * raster->cols * raster->layout.samples *
                                        raster->layout.bits / 4);
    tiff->decoding = true;
    tiff->complaint[0] = '\0';
    fb_status status = converted ? add_converted(&from) : FB_OK;
    for (size_t top = 0; !converted && top < raster->height && status == FB_OK;
         top += from.block_rows) {
        status = add_band(&from, top);
    }
    tiff->decoding = false;
    free(from.blocks);
    return status;
}
#endif
