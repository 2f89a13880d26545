/* The frames of an animated PNG. libpng knows only still images, so each frame's data is wrapped as
 * one, with the file's header and palette, and decoded so. */
#include "formats/png_session.h"
#include "formats/raster/animation.h"

#ifdef FLOODBENCH_HAVE_PNG
#include <zlib.h>

enum { SIGNATURE = 8, CHUNK_FRAME = 12, CONTROL_SIZE = 26, SEQUENCE = 4, MOST_EXPANSION = 1032 };

typedef struct chunk {
    const uint8_t *start, *data; /* it starts with its length and its name */
    size_t size;
} chunk;

typedef struct player {
    fb_text file;
    fb_animation animation;
    uint32_t sequence; /* the number that the next chunk of the animation must have */
    fb_frame frame;
    bool blends;
    /* The frame as a PNG file: `head_size` bytes that all frames share, then its data. */
    uint8_t *still;
    size_t head_size, size;
    uint8_t *pixels;
} player;

static bool take_chunk(fb_text *file, chunk *next) {
    if (fb_bytes_left(*file) < CHUNK_FRAME ||
        png_get_uint_32(file->next) > fb_bytes_left(*file) - CHUNK_FRAME) {
        return false;
    }
    *next = (chunk){file->next, file->next + 8, png_get_uint_32(file->next)};
    file->next += CHUNK_FRAME + next->size;
    return true;
}

static bool is_named(const chunk *one, const char *name) {
    return memcmp(one->start + 4, name, 4) == 0;
}

static bool is_intact(const chunk *one) {
    return crc32_z(0, one->start + 4, one->size + 4) == png_get_uint_32(one->data + one->size);
}

/* Its checksum is left out: the file's own have been checked. */
static void append_chunk(player *film, const char *name, const uint8_t *data, size_t size) {
    uint8_t *out = film->still + film->size;
    png_save_uint_32(out, (png_uint_32)size);
    memcpy(out + 4, name, 4);
    memcpy(out + 8, data, size);
    png_save_uint_32(out + 8 + size, 0);
    film->size += CHUNK_FRAME + size;
}

static size_t pixel_size(const fb_pixel_layout *layout) {
    return layout->samples * layout->bits / 8;
}

/* 0 for a transparent pixel, 2 for an opaque one, and 1 for any other. */
static int cover_of(const fb_pixel_layout *layout, const uint8_t *pixel) {
    if (!layout->alpha) {
        const uint8_t clearness = pixel_size(layout) == 1 ? layout->clearness[*pixel] : FB_OPAQUE;
        return (clearness != FB_TRANSPARENT) + (clearness == FB_OPAQUE);
    }
    const uint8_t low = pixel[pixel_size(layout) - 1];
    const uint8_t high = pixel[pixel_size(layout) - layout->bits / 8];
    return ((low | high) != 0) + ((low & high) == UINT8_MAX);
}

static fb_status draw_row(const void *user, size_t row, uint8_t *pixels) {
    const player *film = user;
    const fb_raster *raster = film->animation.raster;
    const size_t size = pixel_size(&raster->layout), row_size = film->frame.cols * size;
    const uint8_t *drawn = film->pixels + row * row_size;
    if (!film->blends) {
        memcpy(pixels, drawn, row_size);
    }
    for (size_t at = 0; film->blends && at < row_size; at += size) {
        const int cover = cover_of(&raster->layout, drawn + at);
        if (cover == 1 && cover_of(&raster->layout, pixels + at) > 0) {
            return FB_FAIL(raster->reading->error, FB_ERROR_INPUT,
                           "found frames that shine through one another, expected slices: save "
                           "them as a TIFF stack");
        }
        if (cover > 0) {
            memcpy(pixels + at, drawn + at, size);
        }
    }
    return FB_OK;
}

static bool decode_still(png_structp png, png_infop info, player *film, fb_text *unread) {
    const fb_pixel_layout *layout = &film->animation.raster->layout;
    if (setjmp(png_jmpbuf(png)) != 0) {
        return false;
    }
    png_set_read_fn(png, unread, fb_png_supply_bytes);
    png_set_crc_action(png, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_read_info(png, info);
    png_set_packing(png);
    if (layout->alpha) {
        png_set_tRNS_to_alpha(png);
    }
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    const size_t row_size = film->frame.cols * pixel_size(layout);
    if (png_get_rowbytes(png, info) != row_size ||
        film->frame.rows * row_size / 16 > MOST_EXPANSION * film->size) {
        png_error(png, "a frame lacks pixels");
    }
    film->pixels = png_malloc(png, film->frame.rows * row_size);
    png_set_benign_errors(png, 0);
    for (size_t row = 0; row < (size_t)passes * film->frame.rows; row++) {
        png_read_row(png, film->pixels + row % film->frame.rows * row_size, NULL);
    }
    return true;
}

static fb_status play_frame(player *film) {
    fb_reading *reading = film->animation.raster->reading;
    append_chunk(film, "IEND", film->file.next, 0);
    fb_text unread = fb_text_of(film->still, film->size);
    fb_png_session session = {0};
    png_structp png = png_create_read_struct_2(FB_PNG_CALLBACKS(&session));
    png_infop info = png_create_info_struct(png);
    const fb_status status = info && decode_still(png, info, film, &unread)
                                 ? fb_add_frame(&film->animation, &film->frame)
                                 : fb_png_explain(&session, reading);
    png_free(png, film->pixels);
    film->pixels = NULL;
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

/* A cleared area is transparent, where the pixels can be. */
static bool start_frame(player *film, const chunk *control) {
    const fb_raster *raster = film->animation.raster;
    const uint8_t *fields = control->data;
    if (control->size != CONTROL_SIZE || fields[24] > FB_UNDO_FRAME ||
        film->animation.frames_drawn == film->animation.frame_count) {
        return false;
    }
    const double per_second = png_get_uint_16(fields + 22) ? png_get_uint_16(fields + 22) : 100;
    const uint8_t *clear = memchr(raster->layout.clearness, FB_TRANSPARENT, 256);
    film->frame = (fb_frame){.cols = png_get_uint_32(fields + 4),
                             .rows = png_get_uint_32(fields + 8),
                             .left = png_get_uint_32(fields + 12),
                             .top = png_get_uint_32(fields + 16),
                             .delay = png_get_uint_16(fields + 20) / per_second,
                             .disposal = (fb_disposal)fields[24],
                             .blank = {clear ? (uint8_t)(clear - raster->layout.clearness) : 0},
                             .draw_row = draw_row,
                             .user = film};
    film->blends = fields[25] != 0;
    film->size = film->head_size;
    memcpy(film->still + SIGNATURE + 8, fields + 4, 8); /* the header's width and height */
    return fb_frame_fits(raster, &film->frame);
}

/* A still image before the first frame's chunk is no part of the animation. The palette may come
 * after that chunk. */
static bool take_in(player *film, const chunk *next) {
    const bool control = is_named(next, "fcTL"), data = is_named(next, "fdAT");
    if (!is_intact(next) ||
        ((control || data) &&
         (next->size < SEQUENCE || png_get_uint_32(next->data) != film->sequence++))) {
        return false;
    }
    if (is_named(next, "IHDR") || is_named(next, "PLTE") || is_named(next, "tRNS")) {
        const bool in_head = film->size == film->head_size;
        append_chunk(film, (const char *)next->start + 4, next->data, next->size);
        film->head_size = in_head ? film->size : film->head_size;
    } else if (film->frame.user && (data || is_named(next, "IDAT"))) {
        const size_t skipped = data ? SEQUENCE : 0;
        append_chunk(film, "IDAT", next->data + skipped, next->size - skipped);
    }
    return !control || start_frame(film, next);
}

static fb_status play(player *film, fb_reading *reading) {
    fb_text rest = film->file;
    film->head_size = film->size = fb_take_bytes(&rest, film->still, SIGNATURE);
    for (chunk next; take_chunk(&rest, &next);) {
        const bool last = is_named(&next, "IEND");
        if (film->frame.user && (last || is_named(&next, "fcTL"))) {
            const fb_status status = play_frame(film);
            if (status != FB_OK) {
                return status;
            }
            fb_justify_bytes(reading, (uint64_t)(rest.next - rest.start));
        }
        if (!take_in(film, &next)) {
            return FB_REJECT_DAMAGED(reading, "PNG", "a chunk of its animation is wrong");
        }
        if (last) {
            return film->animation.frames_drawn == film->animation.frame_count
                       ? FB_OK
                       : FB_REJECT_DAMAGED(reading, "PNG", "frames are missing");
        }
    }
    return FB_REJECT_DAMAGED(reading, "PNG", FB_CUT_SHORT);
}

fb_status fb_read_png_frames(fb_text file, size_t count, fb_raster *raster) {
    player film = {.file = file,
                   .animation = {.raster = raster, .frame_count = count},
                   .still = malloc(fb_bytes_left(file) + CHUNK_FRAME)};
    fb_justify_bytes(raster->reading,
                     2 * (uint64_t)raster->rows * raster->cols * pixel_size(&raster->layout));
    if (!film.still) {
        return FB_FAIL_MEMORY(raster->reading->error);
    }
    const fb_status status = play(&film, raster->reading);
    free(film.still);
    return fb_finish_animation(&film.animation, status);
}
#endif
