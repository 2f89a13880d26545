/* JPEG through libjpeg, a row at a time. The library would make up the pixels that a damaged file
 * lacks and only warn, so such warnings are errors here. */
#include "formats/raster/raster.h"

#ifdef FLOODBENCH_HAVE_JPEG
#include <setjmp.h>

#include <jpeglib.h>

#include <jerror.h>

enum {
    MOST_PIXELS_PER_BYTE = 512, /* a block of 8x8 takes a bit at least */
    MOST_SCANS = 100            /* encoders write about ten, and each is a pass over the image */
};

typedef struct decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    char complaint[JMSG_LENGTH_MAX];
    fb_raster raster;
} decoder;

static void fail(j_common_ptr jpeg) {
    decoder *image = jpeg->client_data;
    jpeg->err->format_message(jpeg, image->complaint);
    longjmp(image->escape, 1);
}

static void fail_on_warning(j_common_ptr jpeg, int level) {
    const int code = jpeg->err->msg_code;
    const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR ||
                          code == JWRN_NOT_SEQUENTIAL || code == JWRN_ADOBE_XFORM;
    if (level < 0 && !harmless) {
        fail(jpeg);
    }
}

static void limit_scans(j_common_ptr jpeg) {
    decoder *image = jpeg->client_data;
    if (image->jpeg.input_scan_number > MOST_SCANS) {
        snprintf(image->complaint, sizeof image->complaint, "more than %d scans", MOST_SCANS);
        longjmp(image->escape, 1);
    }
}

static fb_status take_orientation(decoder *image) {
    for (jpeg_saved_marker_ptr marker = image->jpeg.marker_list; marker; marker = marker->next) {
        if (FB_OPENS_WITH(fb_text_of(marker->data, marker->data_length), "Exif\0")) {
            return fb_orient_by_exif(&image->raster, marker->data, marker->data_length);
        }
    }
    return FB_OK;
}

/* Inks are stored as the light that they leave, as Adobe's programs have it. */
static void apply_black_ink(uint8_t *pixels, size_t count) {
    for (size_t i = 0; i < 4 * count; i++) {
        pixels[i] = (uint8_t)((pixels[i] * pixels[i | 3] + 127) / 255);
    }
}

/* Further images may follow the first, as in MPO. Smaller ones are previews or gain maps. */
static bool has_twin(decoder *image, fb_text file) {
    static const uint8_t boundary[] = {0xFF, 0xD9, 0xFF, 0xD8, 0xFF};
    struct jpeg_decompress_struct *jpeg = &image->jpeg;
    const size_t unread = jpeg->src->bytes_in_buffer;
    const int components = jpeg->num_components;
    /* The decoder may have passed the first image's closing marker already. */
    const uint8_t *from = file.end - unread - 2;
    const uint8_t *found = memmem(from, unread + 2, boundary, sizeof boundary);
    if (!found || setjmp(image->escape) != 0) {
        return false;
    }
    jpeg_abort_decompress(jpeg);
    jpeg_mem_src(jpeg, found + 2, (size_t)(file.end - found - 2));
    jpeg_read_header(jpeg, TRUE);
    return jpeg->image_height == image->raster.rows && jpeg->image_width == image->raster.cols &&
           jpeg->num_components == components;
}

static fb_status decode(decoder *image, fb_text file, fb_reading *reading) {
    struct jpeg_decompress_struct *jpeg = &image->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &image->progress;
    jpeg_mem_src(jpeg, file.next, fb_bytes_left(file));
    jpeg_save_markers(jpeg, JPEG_APP0 + 1, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    const bool inks = jpeg->out_color_space == JCS_CMYK;
    const bool colour = inks || jpeg->out_color_space == JCS_RGB;
    if (!colour && jpeg->out_color_space != JCS_GRAYSCALE) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found a JPEG image of %d channels, expected grey, RGB or CMYK",
                       jpeg->num_components);
    }
    const fb_pixel_layout layout = {
        .bits = 8, .samples = (uint32_t)jpeg->num_components, .colour = colour, .lossy = true};
    const size_t rows = jpeg->image_height, cols = jpeg->image_width;
    fb_status status = fb_raster_start(&image->raster, reading, rows, cols, &layout);
    status = status == FB_OK ? take_orientation(image) : status;
    if (status != FB_OK) {
        return status;
    }
    /* For several scans, the library allocates the whole image before it reads any. */
    if (jpeg_has_multiple_scans(jpeg)) {
        fb_justify_bytes(reading, rows * cols * layout.samples);
        if (rows * cols / MOST_PIXELS_PER_BYTE > fb_bytes_left(file)) {
            return FB_REJECT_DAMAGED(reading, "JPEG", FB_CUT_SHORT);
        }
    }
    jpeg_start_decompress(jpeg);
    JSAMPARRAY row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
                                             jpeg->output_width * layout.samples, 1);
    while (status == FB_OK && jpeg->output_scanline < rows) {
        jpeg_read_scanlines(jpeg, row, 1);
        if (inks) {
            apply_black_ink(row[0], cols);
        }
        status = fb_raster_add(&image->raster, row[0], cols);
    }
    return status;
}

static fb_status decode_or_explain(decoder *image, fb_text file, fb_reading *reading) {
    if (setjmp(image->escape) == 0) {
        return decode(image, file, reading);
    }
    if (image->errors.msg_code == JERR_OUT_OF_MEMORY) {
        return FB_FAIL_MEMORY(reading->error);
    }
    if (image->errors.msg_code == JERR_BAD_PRECISION ||
        image->errors.msg_code == JERR_SOF_UNSUPPORTED) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found a kind of JPEG that is not read (%s), expected a lossy one of 8 bits",
                       image->complaint);
    }
    return FB_REJECT_DAMAGED(reading, "JPEG", image->complaint);
}

static fb_status read_jpeg(fb_text file, fb_reading *reading) {
    decoder image = {.progress.progress_monitor = limit_scans};
    image.jpeg.client_data = &image;
    image.jpeg.err = jpeg_std_error(&image.errors);
    image.errors.error_exit = fail;
    image.errors.emit_message = fail_on_warning;
    fb_status status = decode_or_explain(&image, file, reading);
    if (status == FB_OK && has_twin(&image, file)) {
        status = FB_FAIL(
            reading->error, FB_ERROR_INPUT,
            "found a stack of images in one JPEG, expected a single one: save one of them alone");
    }
    jpeg_destroy_decompress(&image.jpeg);
    return status == FB_OK ? fb_raster_finish(&image.raster) : status;
}
#endif

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, "\xFF\xD8\xFF");
}

const fb_format fb_jpeg_format = {
    .name = "a JPEG image",
    .probe = probe,
    .package = "libjpeg-dev",
#ifdef FLOODBENCH_HAVE_JPEG
    .read = read_jpeg,
#endif
};
