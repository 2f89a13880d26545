/* The table of formats. A file's kind is told by its content, and only by these probes. */
#include "formats/format.h"

#include <floodbench/formats.h>

#include <strings.h>

static bool is_zip(fb_text file) {
    return FB_OPENS_WITH(file, "PK\3\4");
}

static bool is_other_compression(fb_text file) {
    return FB_OPENS_WITH(file, "\xFD"
                               "7zXZ\0") ||
           FB_OPENS_WITH(file, "\x28\xB5\x2F\xFD") || FB_OPENS_WITH(file, "BZh91AY&SY") ||
           FB_OPENS_WITH(file, "\x1F\x8B");
}

static bool is_utf32(fb_text file) {
    return FB_OPENS_WITH(file, "\xFF\xFE\0\0") || FB_OPENS_WITH(file, "\0\0\xFE\xFF");
}

/* UTF-16 may have a NUL after its mark, but not in it. */
static bool is_binary(fb_text file) {
    return memchr(file.next, 0, fb_bytes_left(file) < 2 ? fb_bytes_left(file) : 2) != NULL;
}

static bool has_at(fb_text file, size_t offset, const char *signature, size_t length) {
    return fb_bytes_left(file) >= offset + length && !memcmp(file.next + offset, signature, length);
}

static bool is_nrrd(fb_text file) {
    return FB_OPENS_WITH(file, "NRRD000");
}

static bool is_webp(fb_text file) {
    return FB_OPENS_WITH(file, "RIFF") && has_at(file, 8, "WEBP", 4);
}

/* Whether the first two lines each open with one of these words of five letters, in either case. */
static bool opens_with_keys(fb_text file, const char *one, const char *other) {
    for (size_t i = 0; i < 2; i++) {
        fb_line line;
        if (!fb_take_line(&file, &line) || line.end - line.next <= 5 ||
            (strncasecmp((const char *)line.next, one, 5) != 0 &&
             strncasecmp((const char *)line.next, other, 5) != 0)) {
            return false;
        }
    }
    return true;
}

static bool is_esri_grid(fb_text file) {
    return opens_with_keys(file, "ncols", "nrows");
}

static bool is_grass_grid(fb_text file) {
    return FB_OPENS_WITH(file, "north:") && opens_with_keys(file, "north", "south");
}

static bool is_matrix_market(fb_text file) {
    return FB_OPENS_WITH(file, "%%MatrixMarket");
}

static bool is_jpeg_2000(fb_text file) {
    return has_at(file, 4, "jP  ", 4);
}

static bool is_pfm(fb_text file) {
    return (FB_OPENS_WITH(file, "Pf\n") || FB_OPENS_WITH(file, "PF\n")) &&
           fb_looks_binary(file.next, file.end);
}

static bool is_pam(fb_text file) {
    return FB_OPENS_WITH(file, "P7\nWIDTH ");
}

static const fb_format nrrd = {.name = "an NRRD volume", .probe = is_nrrd};
static const fb_format webp = {.name = "a WebP image", .probe = is_webp};
static const fb_format esri = {.name = "an ESRI ASCII grid", .probe = is_esri_grid};
static const fb_format grass = {.name = "a GRASS ASCII grid", .probe = is_grass_grid};
static const fb_format matrix = {.name = "a Matrix Market file", .probe = is_matrix_market};
static const fb_format jpeg_2000 = {.name = "a JPEG 2000 image", .probe = is_jpeg_2000};
static const fb_format pfm = {.name = "a PFM image", .probe = is_pfm};
static const fb_format pam = {.name = "a PAM image", .probe = is_pam};
static const fb_format zip = {.name = "a zip archive, such as .npz or .xlsx", .probe = is_zip};
static const fb_format compressed = {.name =
                                         "data compressed by xz, zstd or bzip2, or twice by gzip",
                                     .probe = is_other_compression};
static const fb_format utf32 = {.name = "UTF-32 text", .probe = is_utf32};
static const fb_format binary = {.name = "binary data, or UTF-16 without a byte-order mark",
                                 .probe = is_binary};

extern const fb_format fb_gzip_format, fb_npy_format, fb_png_format, fb_tiff_format, fb_jpeg_format,
    fb_gif_format, fb_bmp_format, fb_nifti_format, fb_utf16_format, fb_netpbm_format, fb_map_format;

// clang-format off
const fb_format *const fb_formats[] = {
    &fb_gzip_format,
    &fb_npy_format,
    &fb_png_format,
    &fb_tiff_format,
    &fb_jpeg_format,
    &fb_gif_format,
    &fb_bmp_format,
    &nrrd,
    &fb_nifti_format,
    &webp,
    &jpeg_2000,
    &pfm,
    &pam,
    &zip,
    &compressed,
    &utf32,
    &binary,
    &fb_utf16_format,
    &esri,
    &grass,
    &matrix,
    &fb_netpbm_format,
    &fb_map_format,
    &fb_text_format,
    NULL,
};
// clang-format on

fb_status fb_reject_left_out(const fb_format *format, fb_error *error) {
    return FB_FAIL(error, FB_ERROR_UNSUPPORTED,
                   "support for %s was left out of this build; install %s and build again",
                   format->name, format->package);
}

fb_status fb_label_format_of(const char *name, fb_label_format *format, fb_error *error) {
    const char *ending = strrchr(name, '.');
    char known[64] = "";
    for (const fb_format *const *row = fb_formats; *row; row++) {
        if (!(*row)->ending) {
            continue;
        }
        if (ending && (strcasecmp(ending, (*row)->ending) == 0 ||
                       ((*row)->other_ending && strcasecmp(ending, (*row)->other_ending) == 0))) {
            *format = (*row)->label_format;
            return FB_OK;
        }
        size_t length = strlen(known);
        const char *joint = length == 0 ? "" : row[1] ? ", " : " or ";
        snprintf(known + length, sizeof known - length, "%s%s", joint, (*row)->ending);
    }
    return FB_FAIL(error, FB_ERROR_ARGUMENT, "found '%s', expected a name that ends in %s", name,
                   known);
}

fb_status fb_write_labels(FILE *stream, fb_label_format format, const fb_input *input,
                          const fb_answer *answer, fb_error *error) {
    fb_status status = fb_check_writable(stream, input, answer, error);
    if (status != FB_OK) {
        return status;
    }
    if (fb_descriptor(input->problem)->answer_kind != FB_ANSWER_LABELS) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "only label has a label map");
    }
    const fb_format *const *row = fb_formats;
    while (*row && !((*row)->ending && (*row)->label_format == format)) {
        row++;
    }
    if (!*row) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no format number %d", (int)format);
    }
    if (!(*row)->write) {
        return fb_reject_left_out(*row, error);
    }
    fb_output output;
    fb_output_start(&output, stream);
    status = (*row)->write(&output, &input->grid, answer, error);
    return status == FB_OK ? fb_output_finish(&output, error) : status;
}
