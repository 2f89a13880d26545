/* What a TIFF's description says of its pages. ImageJ, OME and tifffile each store an array of many
 * axes as a plain run of pages, and name the axes there. */
#include "formats/tiff/decoder.h"

#ifdef FLOODBENCH_HAVE_TIFF
#include <stdlib.h>

/* The number after the key, or 1. It is held low enough for three to be multiplied. */
static uint64_t count_after(const char *text, const char *key) {
    const char *found = strstr(text, key);
    found = found ? found + strlen(key) : "";
    const uint64_t count = strtoull(found + strspn(found, "\"'"), NULL, 10);
    return count < 1 ? 1 : count > FB_MAX_SIDE ? FB_MAX_SIDE + 1 : count;
}

/* tifffile gives the array's whole shape: its last sides are those of a page. */
static void take_shape(const fb_tiff *tiff, const char *text, fb_tiff_axes *axes) {
    const uint64_t rows = fb_tiff_long(tiff, TIFFTAG_IMAGELENGTH);
    const uint64_t cols = fb_tiff_long(tiff, TIFFTAG_IMAGEWIDTH);
    const uint64_t samples = fb_tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL);
    const bool planes = fb_tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    uint64_t sides[32];
    size_t count = 0;
    for (char *next = strchr(text, '['); next && (*next == '[' || *next == ',') && count < 32;) {
        sides[count] = strtoull(next + 1, &next, 10);
        count += sides[count] > 1;
    }
    const size_t of_page = (size_t)(rows > 1) + (cols > 1) + (samples > 1 && !planes);
    const char *names = strstr(text, "\"axes\": \"");
    const int name = names ? names[strlen("\"axes\": \"")] : 'Z';
    if (count > of_page + 1) {
        axes->unnamed = true;
    } else if (count > of_page) {
        *(name == 'C' || name == 'S' ? &axes->channels
          : name == 'T'              ? &axes->times
                        : &axes->slices) = sides[0] > FB_MAX_SIDE ? FB_MAX_SIDE + 1 : sides[0];
    }
}

fb_tiff_axes fb_tiff_find_axes(const fb_tiff *tiff) {
    const char *text = fb_tiff_text(tiff, TIFFTAG_IMAGEDESCRIPTION);
    const char *shape = strstr(text, "\"shape\":");
    fb_tiff_axes axes = {.slices = 1, .times = 1, .channels = 1};
    if (strstr(text, "<OME") || strstr(text, ":OME")) {
        const uint64_t samples = fb_tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL);
        const char *first = strstr(text, "SizeZ=");
        axes.slices = count_after(text, "SizeZ=");
        axes.times = count_after(text, "SizeT=");
        axes.channels = count_after(text, "SizeC=");
        axes.channels /= samples > 0 && axes.channels % samples == 0 ? samples : 1;
        axes.unnamed = first && strstr(first + 1, "SizeZ=");
    } else if (strstr(text, "ImageJ=")) {
        axes.slices = count_after(text, "\nslices=");
        axes.times = count_after(text, "\nframes=");
        axes.channels = count_after(text, "\nchannels=");
        if (fb_tiff_stated_pages(&axes) == 1) {
            axes.slices = count_after(text, "\nimages=");
        }
    } else if (shape) {
        take_shape(tiff, shape, &axes);
    }
    axes.planes_are_slices = !strstr(text, "OME") && !strstr(text, "ImageJ=") &&
                             (shape || strstr(fb_tiff_text(tiff, TIFFTAG_SOFTWARE), "tifffile"));
    return axes;
}

fb_status fb_tiff_check_axes(const fb_tiff_axes *axes, uint64_t pages, fb_reading *reading) {
    const uint64_t stated = fb_tiff_stated_pages(axes);
    if (axes->unnamed) {
        return FB_REJECT_STACK(
            reading, "a TIFF of several series, or with a fourth axis of time or channels");
    }
    if ((axes->slices > 1) + (axes->times > 1) + (axes->channels > 1) > 1) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found a TIFF with a fourth axis (slices %" PRIu64 ", times %" PRIu64
                       ", channels %" PRIu64 "), expected one volume: save one time and channel "
                       "alone, or read one page with --page N",
                       axes->slices, axes->times, axes->channels);
    }
    if (reading->options.flags & FB_READ_VOLUME) {
        return FB_OK;
    }
    if (stated > 1 && stated != pages) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found %" PRIu64 " pages, expected the %" PRIu64 " that the TIFF describes: "
                       "--volume reads those that are there, and --page N one of them",
                       pages, stated);
    }
    if (axes->channels > 1 || axes->times > 1) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found a TIFF of %" PRIu64 " %s, expected an option: --page N reads "
                       "one of them, and --volume takes them for slices",
                       axes->channels * axes->times, axes->times > 1 ? "times" : "channels");
    }
    return FB_OK;
}
#endif
