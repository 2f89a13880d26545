/* GIF through giflib. The format has a palette even for grey, and writers reorder
 * it freely, so a pixel's value is its colour, or its level if all palettes are grey. */
#include "formats/raster/animation.h"

#ifdef FLOODBENCH_HAVE_GIF
#include <gif_lib.h>
#include <stdlib.h>

enum { MOST_FRAME_OPENING = 1024 };

typedef struct decoder {
    GifFileType *gif;
    fb_reading *reading;
    GraphicsControlBlock control; /* of the current frame */
    const uint8_t *indexes;       /* likewise */
    fb_raster raster;
    fb_animation animation;
    fb_pixel_layout layout;
    uint64_t rows, cols;
} decoder;

static int supply_bytes(GifFileType *gif, GifByteType *bytes, int size) {
    fb_text *unread = gif->UserData;
    return (int)fb_take_bytes(unread, bytes, (size_t)size);
}

static fb_status explain(const fb_reading *reading, int code) {
    if (code == D_GIF_ERR_NOT_ENOUGH_MEM) {
        return FB_FAIL_MEMORY(reading->error);
    }
    /* giflib sets no code for some failures. */
    const char *complaint = code == D_GIF_ERR_READ_FAILED ? FB_CUT_SHORT : GifErrorString(code);
    return FB_REJECT_DAMAGED(reading, "GIF", complaint ? complaint : "a frame is incomplete");
}

/* Passes the extensions before the next frame or the end, noting how that frame is shown. */
static bool find_frame(decoder *image, GifRecordType *record) {
    image->control = (GraphicsControlBlock){.TransparentColor = NO_TRANSPARENT_COLOR};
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
            image->control = control;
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

static const ColorMapObject *palette_of(const GifFileType *gif) {
    return gif->Image.ColorMap ? gif->Image.ColorMap : gif->SColorMap;
}

/* Grey is the end of a colour's samples. */
static void put_colour(const decoder *image, GifColorType entry, uint8_t alpha, uint8_t *pixel) {
    const uint8_t samples[] = {entry.Red, entry.Green, entry.Blue, alpha};
    memcpy(pixel, samples + sizeof samples - image->layout.samples, image->layout.samples);
}

static fb_status draw_row(const void *user, size_t row, uint8_t *pixels) {
    const decoder *image = user;
    const ColorMapObject *palette = palette_of(image->gif);
    const size_t cols = (size_t)image->gif->Image.Width;
    for (size_t col = 0; col < cols; col++, pixels += image->layout.samples) {
        const int index = image->indexes[row * cols + col];
        if (index == image->control.TransparentColor) {
            continue;
        }
        if (index >= palette->ColorCount) {
            return FB_REJECT_DAMAGED(image->reading, "GIF", FB_NOT_IN_PALETTE);
        }
        put_colour(image, palette->Colors[index], UINT8_MAX, pixels);
    }
    return FB_OK;
}

/* A frame need not fill its canvas. The rest is transparent, or has the background's colour. */
static void choose_blank(const decoder *image, uint8_t *pixel) {
    const GifFileType *gif = image->gif;
    const bool coloured = image->control.TransparentColor == NO_TRANSPARENT_COLOR &&
                          (image->animation.frames_drawn > 0 || !gif->Image.ColorMap) &&
                          gif->SColorMap && gif->SBackGroundColor < gif->SColorMap->ColorCount;
    put_colour(image,
               coloured ? gif->SColorMap->Colors[gif->SBackGroundColor]
                        : palette_of(gif)->Colors[0],
               coloured ? UINT8_MAX : 0, pixel);
}

/* Decoding may end a damaged frame at another byte than skimming did. */
static fb_status reject_frame_count(const decoder *image) {
    return FB_REJECT_DAMAGED(image->reading, "GIF", "its frames overlap in the file");
}

static fb_status read_frame(decoder *image) {
    if (image->animation.frames_drawn == image->animation.frame_count) {
        return reject_frame_count(image);
    }
    const GifImageDesc *place = &image->gif->Image;
    const int disposal = image->control.DisposalMode;
    fb_frame frame = {.top = (size_t)place->Top,
                      .left = (size_t)place->Left,
                      .rows = (size_t)place->Height,
                      .cols = (size_t)place->Width,
                      .disposal = disposal == DISPOSE_BACKGROUND ? FB_CLEAR_FRAME
                                  : disposal == DISPOSE_PREVIOUS ? FB_UNDO_FRAME
                                                                 : FB_KEEP_FRAME,
                      .delay = image->control.DelayTime,
                      .draw_row = draw_row,
                      .user = image};
    if (!fb_frame_fits(&image->raster, &frame)) {
        return FB_REJECT_DAMAGED(image->reading, "GIF", "its frame leaves the canvas");
    }
    choose_blank(image, frame.blank);
    void *block = NULL;
    fb_store indexes = {.block = &block, .total = frame.rows * frame.cols, .width = 1};
    fb_status status = read_indexes(image, &indexes);
    image->indexes = block;
    status = status == FB_OK ? fb_add_frame(&image->animation, &frame) : status;
    free(block);
    return status;
}

/* Counts the frame and notes its palette, without decoding it. */
static fb_status skim_frame(decoder *image) {
    GifFileType *gif = image->gif;
    const GifColorType first = palette_of(gif)->Colors[0];
    if (image->animation.frame_count++ == 0) {
        image->layout.first_entry = (uint64_t)(first.Red << 16 | first.Green << 8 | first.Blue);
    }
    image->layout.colour |= !is_grey(palette_of(gif));
    const size_t count = image->animation.frame_count;
    const uint64_t rows = (uint64_t)gif->SHeight, cols = (uint64_t)gif->SWidth;
    const fb_status status =
        fb_check_stack(image->reading->page_alone ? 1 : count, rows, cols, image->reading->error);
    if (status != FB_OK) {
        return status;
    }
    fb_justify_bytes(image->reading, count * (2 * rows * cols + MOST_FRAME_OPENING));
    int code_size = 0;
    GifByteType *block = NULL;
    int outcome = DGifGetCode(gif, &code_size, &block);
    while (outcome == GIF_OK && block) {
        outcome = DGifGetCodeNext(gif, &block);
    }
    return outcome == GIF_OK ? FB_OK : explain(image->reading, gif->Error);
}

/* A single image may lack its trailer, but a stack that does may lack frames too. */
static fb_status visit_frames(fb_text file, decoder *image, fb_status (*visit)(decoder *image)) {
    int code = 0;
    GifFileType *gif = image->gif = DGifOpen(&file, supply_bytes, &code);
    if (!gif) {
        return explain(image->reading, code);
    }
    fb_status status = FB_OK;
    for (size_t count = 0; status == FB_OK; count++) {
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        const bool ended = file.next == file.end;
        if (!find_frame(image, &record)) {
            status = count == 1 && ended ? FB_OK : explain(image->reading, gif->Error);
            break;
        }
        if (record != IMAGE_DESC_RECORD_TYPE) {
            status = count > 0 ? FB_OK : explain(image->reading, D_GIF_ERR_NO_IMAG_DSCR);
            break;
        }
        status = DGifGetImageDesc(gif) != GIF_OK ? explain(image->reading, gif->Error)
                 : !palette_of(gif)              ? explain(image->reading, D_GIF_ERR_NO_COLOR_MAP)
                                                 : visit(image);
        GifFreeSavedImages(gif); /* giflib would keep each frame's palette */
        gif->ImageCount = 0;
    }
    image->rows = (uint64_t)gif->SHeight;
    image->cols = (uint64_t)gif->SWidth;
    DGifCloseFile(gif, &code);
    return status;
}

static fb_status read_gif(fb_text file, fb_reading *reading) {
    decoder image = {.reading = reading, .layout = {.bits = 8, .alpha = true}};
    image.animation.raster = &image.raster;
    fb_status status = visit_frames(file, &image, skim_frame);
    image.layout.samples = image.layout.colour ? 4 : 2;
    image.layout.first_entry &= image.layout.colour ? UINT64_MAX : UINT8_MAX;
    if (status == FB_OK) {
        status = fb_raster_start_stack(&image.raster, reading, image.animation.frame_count,
                                       image.rows, image.cols, &image.layout);
    }
    status = status == FB_OK ? visit_frames(file, &image, read_frame) : status;
    if (status == FB_OK && image.animation.frames_drawn < image.animation.frame_count) {
        status = reject_frame_count(&image);
    }
    return fb_finish_animation(&image.animation, status);
}
#endif

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, "GIF87a") || FB_OPENS_WITH(file, "GIF89a");
}

const fb_format fb_gif_format = {
    .name = "a GIF image",
    .probe = probe,
    .has_pages = true,
    .package = "libgif-dev",
#ifdef FLOODBENCH_HAVE_GIF
    .read = read_gif,
#endif
};
