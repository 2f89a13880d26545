/* GIF through giflib. The format has a palette even for grey, and writers reorder
 * it freely, so a pixel's value is its colour, or its level if all the palette is grey. */
#include "formats/raster/raster.h"

#ifdef FLOODBENCH_HAVE_GIF
#include <gif_lib.h>
#include <stdlib.h>

typedef struct decoder {
    GifFileType *gif;
    fb_reading *reading;
    int transparent; /* an index, or NO_TRANSPARENT_COLOR */
    fb_raster raster;
} decoder;

static int supply_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    fb_text *unread = gif->UserData;
    return (int)fb_take_bytes(unread, bytes, (size_t)size);
}

static fb_status explain(const fb_reading *reading, int code) {
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM) {
        return FB_FAIL_MEMORY(reading->error);
    }
    return FB_REJECT_DAMAGED(reading, "GIF",
                             code == D_GIF_ERR_READ_FAILED ? FB_CUT_SHORT : GifErrorString(code));
}

/* Passes the extensions before the next frame or the end, noting a transparent colour. */
static bool find_frame(decoder *image, GifRecordType *record) {
    while (DGifGetRecordType(image->gif, record) == GIF_OK) {
        if (*record != EXTENSION_RECORD_TYPE) {
            return true;
        }
        int code = 0;
        GifByteType *block = NULL;
        GraphicsControlBlock control;
        int outcome = DGifGetExtension(image->gif, &code, &block);
        if (outcome == GIF_OK && block && code == GRAPHICS_EXT_FUNC_CODE &&
            DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK) {
            image->transparent = control.TransparentColor;
        }
        while (outcome == GIF_OK && block) {
            outcome = DGifGetExtensionNext(image->gif, &block);
        }
        if (outcome != GIF_OK) {
            break;
        }
    }
    return false;
}

static bool is_grey(const ColorMapObject *palette) {
    bool grey = true;
    for (int i = 0; i < palette->ColorCount; i++) {
        const GifColorType entry = palette->Colors[i];
        grey &= entry.Red == entry.Green && entry.Green == entry.Blue;
    }
    return grey;
}

/* The palette's index of each pixel of the frame, in the order of the file. */
static fb_status read_indexes(decoder *image, fb_store *indexes) {
    const GifImageDesc *frame = &image->gif->Image;
    for (int row = 0; row < frame->Height && frame->Width > 0; row++) {
        uint8_t *line = fb_store_extend(indexes, (size_t)frame->Width);
        if (!line) {
            return FB_FAIL_MEMORY(image->reading->error);
        }
        fb_justify_bytes(image->reading, 2 * indexes->count);
        if (DGifGetLine(image->gif, line, frame->Width) != GIF_OK) {
            return explain(image->reading, image->gif->Error);
        }
    }
    static const size_t tops[] = {0, 4, 2, 1}, steps[] = {8, 8, 4, 2};
    const size_t rows = (size_t)frame->Height, cols = (size_t)frame->Width;
    fb_lattice passes[4];
    for (size_t i = 0; i < 4; i++) {
        passes[i] = (fb_lattice){.start = tops[i] * cols,
                                 .rows = (rows + steps[i] - 1 - tops[i]) / steps[i],
                                 .cols = cols,
                                 .row_step = (ptrdiff_t)(steps[i] * cols),
                                 .col_step = 1};
    }
    return !frame->Interlace || fb_store_scatter(indexes, passes, 4)
               ? FB_OK
               : FB_FAIL_MEMORY(image->reading->error);
}

/* A frame need not fill its canvas. The rest is transparent, or has the background's colour. */
static fb_status add_canvas(decoder *image, const ColorMapObject *palette, const uint8_t *indexes) {
    const GifFileType *gif = image->gif;
    const GifImageDesc *frame = &gif->Image;
    const int outside = image->transparent == NO_TRANSPARENT_COLOR && palette == gif->SColorMap
                            ? gif->SBackGroundColor
                            : image->transparent;
    const size_t samples = image->raster.layout.samples;
    uint8_t *pixels = malloc((size_t)gif->SWidth * samples);
    fb_status status = pixels ? FB_OK : FB_FAIL_MEMORY(image->reading->error);
    for (int row = -frame->Top; row < gif->SHeight - frame->Top && status == FB_OK; row++) {
        uint8_t *next = pixels;
        for (int col = -frame->Left; col < gif->SWidth - frame->Left; col++, next += samples) {
            const bool inside = row >= 0 && row < frame->Height && col >= 0 && col < frame->Width;
            const int index = inside ? *indexes++ : outside;
            const bool opaque = index != image->transparent;
            if (opaque && index >= palette->ColorCount) {
                status = FB_REJECT_DAMAGED(image->reading, "GIF", FB_NOT_IN_PALETTE);
                break;
            }
            const GifColorType entry = palette->Colors[opaque ? index : 0];
            const uint8_t pixel[] = {entry.Red, entry.Green, entry.Blue, opaque ? UINT8_MAX : 0};
            memcpy(next, pixel + sizeof pixel - samples, samples);
        }
        status =
            status == FB_OK ? fb_raster_add(&image->raster, pixels, image->raster.cols) : status;
    }
    free(pixels);
    return status;
}

static fb_status read_frame(decoder *image) {
    const GifFileType *gif = image->gif;
    const GifImageDesc *frame = &gif->Image;
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : gif->SColorMap;
    if (!palette) {
        return explain(image->reading, D_GIF_ERR_NO_COLOR_MAP);
    }
    const bool colour = !is_grey(palette);
    const GifColorType first = palette->Colors[0];
    const fb_pixel_layout layout = {
        .bits = 8,
        .samples = colour ? 4 : 2,
        .colour = colour,
        .alpha = true,
        .first_entry =
            colour ? (uint64_t)(first.Red << 16 | first.Green << 8 | first.Blue) : first.Red};
    fb_status status = fb_raster_start(&image->raster, image->reading, (uint64_t)gif->SHeight,
                                       (uint64_t)gif->SWidth, &layout);
    if (status != FB_OK) {
        return status;
    }
    if (frame->Left + frame->Width > gif->SWidth || frame->Top + frame->Height > gif->SHeight) {
        return FB_REJECT_DAMAGED(image->reading, "GIF", "its frame leaves the canvas");
    }
    void *block = NULL;
    fb_store indexes = {
        .block = &block, .total = (size_t)frame->Height * (size_t)frame->Width, .width = 1};
    status = read_indexes(image, &indexes);
    status = status == FB_OK ? add_canvas(image, palette, block) : status;
    free(block);
    return status;
}

static fb_status decode(decoder *image) {
    GifRecordType record = UNDEFINED_RECORD_TYPE;
    if (!find_frame(image, &record)) {
        return explain(image->reading, image->gif->Error);
    }
    if (record != IMAGE_DESC_RECORD_TYPE) {
        return explain(image->reading, D_GIF_ERR_NO_IMAG_DSCR);
    }
    if (DGifGetImageDesc(image->gif) != GIF_OK) {
        return explain(image->reading, image->gif->Error);
    }
    fb_status status = read_frame(image);
    if (status == FB_OK && find_frame(image, &record) && record == IMAGE_DESC_RECORD_TYPE) {
        return FB_REJECT_STACK(image->reading, "frames");
    }
    return status;
}

static fb_status read_gif(fb_text file, fb_reading *reading) {
    int code = 0;
    decoder image = {.gif = DGifOpen(&file, supply_bytes, &code),
                     .reading = reading,
                     .transparent = NO_TRANSPARENT_COLOR};
    if (!image.gif) {
        return explain(reading, code);
    }
    fb_status status = decode(&image);
    DGifCloseFile(image.gif, &code);
    return status == FB_OK ? fb_raster_finish(&image.raster) : status;
}
#endif

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, "GIF87a") || FB_OPENS_WITH(file, "GIF89a");
}

const fb_format fb_gif_format = {
    .name = "a GIF image",
    .probe = probe,
    .package = "libgif-dev",
#ifdef FLOODBENCH_HAVE_GIF
    .read = read_gif,
#endif
};
