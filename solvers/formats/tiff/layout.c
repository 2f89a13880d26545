/* What a directory's tags say of its pixels. */
#include "formats/tiff/decoder.h"

#ifdef FLOODBENCH_HAVE_TIFF
#include <float.h>
#include <locale.h>
#include <stdlib.h>

enum { GDAL_NODATA_TAG = 42113 };

bool fb_tiff_holds_array(const fb_tiff *tiff) {
    const char *description = fb_tiff_text(tiff, TIFFTAG_IMAGEDESCRIPTION);
    return strstr(fb_tiff_text(tiff, TIFFTAG_SOFTWARE), "tifffile") ||
           strstr(description, "{\"shape\":") || strstr(description, "ImageJ=");
}

uint64_t fb_tiff_hash_layout(const fb_tiff *tiff) {
    static const uint32_t tags[] = {TIFFTAG_BITSPERSAMPLE, TIFFTAG_SAMPLESPERPIXEL,
                                    TIFFTAG_SAMPLEFORMAT, TIFFTAG_PHOTOMETRIC};
    const uint64_t prime = 0x100000001B3u;
    uint64_t hash = 0;
    for (size_t i = 0; i < sizeof tags / sizeof *tags; i++) {
        hash = (hash ^ fb_tiff_short(tiff, tags[i])) * prime;
    }
    const uint32_t bits = fb_tiff_short(tiff, TIFFTAG_BITSPERSAMPLE);
    uint16_t *maps[3];
    if (bits <= 8 && fb_tiff_short(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_PALETTE &&
        TIFFGetField(tiff->handle, TIFFTAG_COLORMAP, &maps[0], &maps[1], &maps[2])) {
        for (size_t i = 0; i < 3U << bits; i++) {
            hash = (hash ^ maps[i % 3][i / 3]) * prime;
        }
    }
    return hash;
}

static fb_status check_one_slice(const fb_tiff *tiff, const fb_pixel_layout *layout) {
    if (fb_tiff_long(tiff, TIFFTAG_IMAGEDEPTH) > 1) {
        return FB_FAIL(tiff->reading->error, FB_ERROR_INPUT,
                       "found a TIFF with several slices to a page, expected a page for each: save "
                       "it without volumetric=True");
    }
    return layout->samples == (layout->colour ? 3U : 1U) + layout->alpha
               ? FB_OK
               : FB_FAIL(tiff->reading->error, FB_ERROR_INPUT,
                         "found a TIFF with %u channels to a pixel, expected grey or colour: save "
                         "one of them alone",
                         layout->samples);
}

/* Its samples have 16 bits, though some writers leave them at 8. A palette for wider indexes is
 * left aside: only label images have one. */
static void copy_palette(const fb_tiff *tiff, fb_pixel_layout *layout) {
    uint16_t *maps[3], all = 0;
    if (layout->bits > 8 || layout->kind != FB_UNSIGNED ||
        !TIFFGetField(tiff->handle, TIFFTAG_COLORMAP, &maps[0], &maps[1], &maps[2])) {
        return;
    }
    layout->palette_size = 1U << layout->bits;
    for (size_t i = 0; i < 3 * layout->palette_size; i++) {
        all |= maps[i % 3][i / 3];
    }
    for (size_t i = 0; i < 3 * layout->palette_size; i++) {
        layout->palette[i / 3][i % 3] = (uint8_t)(maps[i % 3][i / 3] >> (all > 255 ? 8 : 0));
    }
}

/* The bits of a float of this width. Writers round the greatest float in their own ways. */
static uint64_t float_bits(double number, uint32_t bits) {
    union {
        uint64_t word;
        float single;
        double twice;
    } stored = {0};
    const double size = number < 0 ? -number : number;
    if (bits == 64) {
        stored.twice = number;
    } else if (size > FLT_MAX * 0.99999 && size < FLT_MAX * 1.00001) {
        stored.single = number < 0 ? -FLT_MAX : FLT_MAX;
    } else {
        stored.single = (float)number;
    }
    if (bits > 16) {
        return stored.word;
    }
    /* This scale gives the float binary16's exponent. */
    stored.single *= 0x1p-112F;
    return (stored.word >> 16 & 0x8000) | ((stored.word + 0x1000) >> 13 & 0x7FFF);
}

/* A value that the samples can't hold marks no pixel. */
static void take_no_data(const fb_tiff *tiff, fb_pixel_layout *layout) {
    const char *text = fb_tiff_text(tiff, GDAL_NODATA_TAG);
    const locale_t plain = *text ? newlocale(LC_ALL_MASK, "C", (locale_t)0) : (locale_t)0;
    if (!plain) {
        return;
    }
    char *end = NULL;
    const long double number = strtold_l(text, &end, plain);
    freelocale(plain);
    const uint64_t all = UINT64_MAX >> (64 - layout->bits);
    const uint64_t most = layout->kind == FB_SIGNED ? all / 2 : all;
    const long double least = layout->kind == FB_SIGNED ? -(long double)most - 1 : 0;
    if (layout->kind == FB_FLOAT) {
        layout->has_no_data = end > text;
        layout->no_data = float_bits((double)number, layout->bits);
    } else if (number >= least && number <= most) {
        const uint64_t size = (uint64_t)(number < 0 ? -number : number);
        layout->has_no_data = end > text && (size == number || size == -number);
        layout->no_data = layout->has_no_data ? (number < 0 ? -size : size) & all : 0;
    }
}

/* Samples of an odd size are unpacked into the next size that has whole bytes. */
static fb_status fit_samples(const fb_tiff *tiff, fb_pixel_layout *layout) {
    const uint32_t bits = layout->bits;
    const bool whole = bits == 8 || bits == 16 || bits == 32 || bits == 64;
    const bool readable = layout->kind == FB_UNSIGNED
                              ? bits > 0 && (whole || bits < 32)
                              : whole && (layout->kind == FB_SIGNED || bits > 8);
    if (!readable || fb_tiff_short(tiff, TIFFTAG_SAMPLEFORMAT) > SAMPLEFORMAT_VOID ||
        (layout->samples > 1 && layout->kind == FB_FLOAT) ||
        (layout->colour && (layout->kind != FB_UNSIGNED || bits > 16))) {
        return FB_FAIL(tiff->reading->error, FB_ERROR_INPUT,
                       "found a TIFF with %u-bit samples of a kind that is not read, expected "
                       "grey integers or floats, a palette, or colours of up to 16 bits",
                       bits);
    }
    if (!whole) {
        layout->white = (1U << bits) - 1;
        layout->bits = bits < 8 ? 8 : bits < 16 ? 16 : 32;
    }
    return FB_OK;
}

static fb_status check_compression(const fb_tiff *tiff) {
    const uint16_t compression = fb_tiff_short(tiff, TIFFTAG_COMPRESSION);
    return TIFFIsCODECConfigured(compression)
               ? FB_OK
               : FB_FAIL(tiff->reading->error, FB_ERROR_INPUT,
                         "found the TIFF compression %u, expected one that this libtiff has",
                         compression);
}

static fb_status choose_conversion(const fb_tiff *tiff, fb_pixel_layout *layout) {
    char complaint[1024];
    *layout = (fb_pixel_layout){.bits = 8, .samples = 4, .colour = true, .lossy = layout->lossy};
    return TIFFRGBAImageOK(tiff->handle, complaint)
               ? FB_OK
               : FB_FAIL(tiff->reading->error, FB_ERROR_INPUT,
                         "found a TIFF in a colour space that libtiff can't convert (%.120s), "
                         "expected grey, a palette or RGB",
                         complaint);
}

fb_status fb_tiff_choose_layout(const fb_tiff *tiff, fb_pixel_layout *layout, bool *converted) {
    uint16_t photometric = PHOTOMETRIC_MINISBLACK, extras = 0, *extra_kinds = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_PHOTOMETRIC, &photometric);
    TIFFGetFieldDefaulted(tiff->handle, TIFFTAG_EXTRASAMPLES, &extras, &extra_kinds);
    const uint16_t compression = fb_tiff_short(tiff, TIFFTAG_COMPRESSION);
    const uint16_t format = fb_tiff_short(tiff, TIFFTAG_SAMPLEFORMAT);
    const char *description = fb_tiff_text(tiff, TIFFTAG_IMAGEDESCRIPTION);
    if (photometric == PHOTOMETRIC_YCBCR && compression == COMPRESSION_JPEG &&
        fb_tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG &&
        TIFFSetField(tiff->handle, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB)) {
        photometric = PHOTOMETRIC_RGB;
    }
    /* These programs store an array, whose 0 is background however it is shown. */
    const bool by_array = tiff->holds_array && !(tiff->reading->options.flags & FB_READ_THRESHOLD);
    *layout = (fb_pixel_layout){
        .kind = format == SAMPLEFORMAT_INT      ? FB_SIGNED
                : format == SAMPLEFORMAT_IEEEFP ? FB_FLOAT
                                                : FB_UNSIGNED,
        .bits = fb_tiff_short(tiff, TIFFTAG_BITSPERSAMPLE),
        .big_endian = FB_NATIVE_BIG_ENDIAN,
        .samples = fb_tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL),
        .colour = photometric == PHOTOMETRIC_RGB,
        /* OpenCV writes alpha without naming it. */
        .alpha = extras > 0 && (extra_kinds[0] != EXTRASAMPLE_UNSPECIFIED ||
                                (tiff->unnamed_extras && photometric == PHOTOMETRIC_RGB)),
        .min_is_white = photometric == PHOTOMETRIC_MINISWHITE && !by_array,
        .lossy = compression == COMPRESSION_JPEG || compression == COMPRESSION_OJPEG,
    };
    layout->label_map = strcmp(description, FB_TIFF_LABEL_MAP) == 0 && !layout->lossy;
    if (tiff->by_planes) {
        layout->samples = 1;
        layout->colour = layout->alpha = false;
    }
    *converted = photometric > PHOTOMETRIC_MASK || tiff->mixed;
    fb_status status = check_compression(tiff);
    if (status != FB_OK || *converted) {
        return status == FB_OK ? choose_conversion(tiff, layout) : status;
    }
    if (photometric == PHOTOMETRIC_PALETTE) {
        copy_palette(tiff, layout);
    }
    status = check_one_slice(tiff, layout);
    status = status == FB_OK ? fit_samples(tiff, layout) : status;
    if (status == FB_OK) {
        take_no_data(tiff, layout);
    }
    return status;
}
#endif
