/* PBM, PGM and PPM, with their samples as text (P1 to P3) or as bytes (P4 to P6). Images that
 * follow one another are the layers of a volume. */
#include "formats/raster/raster.h"

enum { GREATEST_WHITE = 65535, BATCH = 256 };

typedef struct image {
    fb_text text;
    fb_line rest;
    bool bitmap, raw;
    size_t channels;
    uint32_t white;
    fb_raster raster;
} image;

static bool is_white_space(uint8_t byte) {
    return byte == ' ' || (byte >= '\t' && byte <= '\r');
}

static void skip_comment(fb_line *rest) {
    if (rest->next < rest->end && *rest->next == '#') {
        while (rest->next < rest->end && *rest->next != '\n' && *rest->next != '\r') {
            rest->next++;
        }
    }
}

static void skip_white_space(fb_line *rest) {
    for (skip_comment(rest); rest->next < rest->end; skip_comment(rest)) {
        const uint8_t *after = rest->next;
        if (!fb_is_blank(fb_take_character(&after, rest->end)) && !is_white_space(*rest->next)) {
            return;
        }
        rest->next = after;
    }
}

static bool probe(fb_text text) {
    fb_line rest = {text.next, text.end};
    skip_white_space(&rest);
    if (rest.end - rest.next < 3 || rest.next[0] != 'P' || rest.next[1] < '1' ||
        rest.next[1] > '6') {
        return false;
    }
    const uint8_t *after_magic = rest.next += 2;
    skip_white_space(&rest);
    return rest.next > after_magic &&
           (rest.next == rest.end || fb_is_digit(*rest.next) || *rest.next == '-');
}

static fb_status reject_next(const image *file, const char *expected, fb_error *error) {
    const fb_line rest = file->rest;
    return FB_REJECT(&file->text, rest.next, error, "found %s, expected %s",
                     rest.next < rest.end ? fb_name_character(rest.next, rest.end).text
                                          : "the end of the file",
                     expected);
}

static fb_status take_number(image *file, const char *what, fb_number *number, fb_error *error) {
    skip_white_space(&file->rest);
    return fb_take_number(&file->rest, number) ? FB_OK : reject_next(file, what, error);
}

static fb_status take_in_range(image *file, const char *what, uint32_t least, uint32_t most,
                               uint32_t *value, fb_error *error) {
    fb_number number = {0};
    fb_status status = take_number(file, what, &number, error);
    if (status == FB_OK && (number.value < least || number.value > most)) {
        return FB_REJECT(&file->text, number.start, error,
                         "found %s, expected %s from %" PRIu32 " to %" PRIu32,
                         fb_quote(number.start, number.end).text, what, least, most);
    }
    *value = (uint32_t)number.value;
    return status;
}

static fb_status read_header(image *file, fb_grid *size, fb_error *error) {
    skip_white_space(&file->rest);
    int kind = file->rest.next[1] - '1';
    file->rest.next += 2;
    file->raw = kind >= 3;
    file->bitmap = kind % 3 == 0;
    file->channels = kind % 3 == 2 ? 3 : 1;
    file->white = 1;
    fb_number width = {0}, height = {0};
    fb_status status = take_number(file, "the image's width", &width, error);
    if (status == FB_OK) {
        status = take_number(file, "the image's height", &height, error);
    }
    if (status == FB_OK) {
        status = fb_accept_size(&file->text, height, width, size, error);
    }
    if (status == FB_OK && !file->bitmap) {
        status = take_in_range(file, "a maximum value", 1, GREATEST_WHITE, &file->white, error);
    }
    return status;
}

/* In a bitmap 1 is black, and no white space need follow it. */
static fb_status take_plain_sample(image *file, uint32_t *sample, fb_error *error) {
    if (!file->bitmap) {
        return take_in_range(file, "a sample", 0, file->white, sample, error);
    }
    skip_white_space(&file->rest);
    if (file->rest.next == file->rest.end || (*file->rest.next | 1) != '1') {
        return reject_next(file, "a pixel, '0' or '1'", error);
    }
    *sample = *file->rest.next++ == '0';
    return FB_OK;
}

/* Lays the samples out as the raw kinds do, but for a bitmap's, which get a byte each. */
static fb_status read_plain_pixels(image *file, fb_error *error) {
    fb_status status = FB_OK;
    size_t left = (size_t)file->raster.height * file->raster.cols;
    for (size_t count = 0; left > 0 && status == FB_OK; left -= count) {
        uint8_t bytes[BATCH * 3 * sizeof(uint16_t)], *next = bytes;
        count = left < BATCH ? left : BATCH;
        for (size_t i = 0; i < count * file->channels && status == FB_OK; i++) {
            uint32_t sample = 0;
            status = take_plain_sample(file, &sample, error);
            if (file->white > 255) {
                *next++ = (uint8_t)(sample >> 8);
            }
            *next++ = (uint8_t)sample;
        }
        status = status == FB_OK ? fb_raster_add(&file->raster, bytes, count) : status;
        fb_justify_cells(file->raster.reading, file->raster.count);
    }
    return status;
}

static size_t raw_row_size(const image *file, size_t cols) {
    return file->bitmap ? (cols + 7) / 8 : cols * file->channels * (file->white > 255 ? 2 : 1);
}

/* One byte of white space ends the header, or CRLF if the pixels still fit after that. */
static fb_status find_raw_pixels(image *file, const fb_grid *size, fb_error *error) {
    fb_line *rest = &file->rest;
    skip_comment(rest);
    if (rest->next == rest->end || !is_white_space(*rest->next)) {
        return reject_next(file, "white space and then the pixels", error);
    }
    size_t needed = size->rows * raw_row_size(file, size->cols);
    size_t left = (size_t)(rest->end - rest->next) - 1;
    fb_justify_bytes(file->raster.reading, (size_t)(rest->next - file->text.next) + needed);
    if (left < needed) {
        return FB_REJECT(&file->text, rest->next + 1, error,
                         "found %zu bytes of pixels, expected %zu: the image is cut short", left,
                         needed);
    }
    rest->next += left > needed && rest->next[0] == '\r' && rest->next[1] == '\n' ? 2 : 1;
    return FB_OK;
}

static fb_status check_raw_samples(const image *file, const fb_grid *size, fb_error *error) {
    if (file->bitmap || file->white == 255 || file->white == GREATEST_WHITE) {
        return FB_OK;
    }
    for (size_t i = 0; i < (size_t)size->rows * size->cols * file->channels; i++) {
        const uint8_t *bytes = file->rest.next;
        uint32_t sample = file->white > 255 ? bytes[2 * i] * 256U + bytes[2 * i + 1] : bytes[i];
        if (sample > file->white) {
            size_t pixel = i / file->channels;
            return FB_REJECT(&file->text, file->rest.next, error,
                             "found the sample %" PRIu32 " in row %zu, column %zu of the pixels, "
                             "expected at most %" PRIu32,
                             sample, pixel / size->cols + 1, pixel % size->cols + 1, file->white);
        }
    }
    return FB_OK;
}

/* The bits are turned round, so that white is 1 as in every other format. */
static fb_status add_bitmap_row(fb_raster *raster, const uint8_t *bytes) {
    fb_status status = FB_OK;
    size_t left = raster->cols;
    for (size_t count = 0; left > 0 && status == FB_OK; left -= count) {
        uint8_t turned[BATCH];
        count = left < 8 * sizeof turned ? left : 8 * sizeof turned;
        for (size_t i = 0; i < (count + 7) / 8; i++) {
            turned[i] = (uint8_t) ~*bytes++;
        }
        status = fb_raster_add(raster, turned, count);
    }
    return status;
}

static fb_status read_raw_pixels(image *file, const fb_grid *size, fb_error *error) {
    fb_status status = find_raw_pixels(file, size, error);
    status = status == FB_OK ? check_raw_samples(file, size, error) : status;
    for (size_t row = 0; row < size->rows && status == FB_OK; row++) {
        status = file->bitmap ? add_bitmap_row(&file->raster, file->rest.next)
                              : fb_raster_add(&file->raster, file->rest.next, size->cols);
        file->rest.next += raw_row_size(file, size->cols);
    }
    return status;
}

/* More pixels than the header promised mean that its size is wrong. A plain bitmap alone may go on
 * with other text, after white space. */
static fb_status read_ending(image *file, bool *more, fb_error *error) {
    fb_line *rest = &file->rest;
    const uint8_t *pixels_end = rest->next;
    while (rest->next < rest->end && is_white_space(*rest->next)) {
        rest->next++;
    }
    *more = probe(fb_text_of(rest->next, (size_t)(rest->end - rest->next)));
    if (*more) {
        return FB_OK;
    }
    if (!file->raw) {
        skip_white_space(rest);
    }
    if (rest->next == rest->end) {
        return FB_OK;
    }
    if (file->raw) {
        return FB_REJECT(&file->text, pixels_end, error,
                         "found %zu more bytes after the last pixel, expected the end of the file",
                         (size_t)(rest->end - pixels_end));
    }
    return !file->bitmap || rest->next == pixels_end || (*rest->next | 1) == '1'
               ? reject_next(file, "the end of the file after the last pixel", error)
               : FB_OK;
}

static fb_pixel_layout layout_of(const image *file) {
    return (fb_pixel_layout){.bits = file->bitmap && file->raw ? 1
                                     : file->white > 255       ? 16
                                                               : 8,
                             .big_endian = true,
                             .samples = (uint32_t)file->channels,
                             .colour = file->channels == 3,
                             .white = file->white};
}

/* `fresh` says that the image starts the raster anew, rather than adding a layer to it. */
static fb_status read_image(image *file, bool fresh, fb_reading *reading) {
    fb_raster *raster = &file->raster;
    fb_grid size = {0};
    fb_status status = read_header(file, &size, reading->error);
    if (status != FB_OK) {
        return status;
    }
    const fb_pixel_layout layout = layout_of(file);
    if (fresh) {
        status = fb_raster_start(raster, reading, size.rows, size.cols, &layout);
    } else if (size.rows != raster->height || size.cols != raster->cols ||
               layout.bits != raster->layout.bits || layout.white != raster->layout.white ||
               layout.samples != raster->layout.samples) {
        status = FB_REJECT_STACK(reading, "images of different sizes or kinds");
    } else {
        status = fb_raster_add_layer(raster);
    }
    return status != FB_OK ? status
           : file->raw     ? read_raw_pixels(file, &size, reading->error)
                           : read_plain_pixels(file, reading->error);
}

/* A page is found by reading those before it, each in the place of the last. */
static fb_status read_netpbm(fb_text text, fb_reading *reading) {
    image file = {.text = text, .rest = {text.next, text.end}};
    const bool alone = reading->page_alone;
    fb_status status = FB_OK;
    size_t pages = 0;
    for (bool more = true; status == FB_OK && more && !(alone && pages == reading->options.page);) {
        status = read_image(&file, pages++ == 0 || alone, reading);
        status = status == FB_OK ? read_ending(&file, &more, reading->error) : status;
    }
    status = status == FB_OK && alone ? fb_check_page(reading, pages) : status;
    return status == FB_OK ? fb_raster_finish(&file.raster) : status;
}

const fb_format fb_netpbm_format = {
    .name = "a Netpbm image", .probe = probe, .read = read_netpbm, .has_pages = true};
