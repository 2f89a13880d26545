/* A file in memory, as libtiff reads it, and libtiff's complaints about it. */
#include "formats/tiff/decoder.h"

#ifdef FLOODBENCH_HAVE_TIFF
#define COMPLAINT(format_at) __attribute__((format(printf, format_at, 0)))

static tmsize_t read_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    fb_tiff *tiff = handle;
    fb_text unread = tiff->file;
    unread.next =
        tiff->position < fb_bytes_left(unread) ? unread.next + tiff->position : unread.end;
    const size_t taken = fb_take_bytes(&unread, bytes, (size_t)size);
    tiff->position += taken;
    return (tmsize_t)taken;
}

static toff_t size_of(thandle_t handle) {
    const fb_tiff *tiff = handle;
    return fb_bytes_left(tiff->file);
}

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    fb_tiff *tiff = handle;
    const uint64_t base = whence == SEEK_CUR   ? tiff->position
                          : whence == SEEK_END ? size_of(tiff)
                                               : 0;
    tiff->position = base + offset;
    /* The directory may follow the pixels, of which the limit allows eight bytes a cell. */
    if (tiff->position <= 8 * (uint64_t)FB_MAX_CELLS) {
        fb_justify_bytes(tiff->reading, tiff->position);
    }
    return tiff->position;
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* The file is opened for reading, so the second function, for writing, is never called. */
#define OPENING(tiff)                                                                              \
    "TIFF", "rm", tiff, read_bytes, read_bytes, seek, close_nothing, size_of, NULL, NULL

COMPLAINT(4)
static int note_error(TIFF *handle, void *user, const char *module, const char *format,
                      va_list arguments) {
    (void)handle, (void)module;
    fb_tiff *tiff = user;
    if (!tiff->complaint[0]) {
        vsnprintf(tiff->complaint, sizeof tiff->complaint, format, arguments);
    }
    return 1;
}

/* The fax and JPEG codecs make up the pixels that a file lacks, and only warn. */
COMPLAINT(4)
static int note_warning(TIFF *handle, void *user, const char *module, const char *format,
                        va_list arguments) {
    fb_tiff *tiff = user;
    tiff->unnamed_extras |= strstr(format, "ExtraSamples") != NULL;
    tiff->blocks_missing |= module && strcmp(module, "TIFFFetchStripThing") == 0;
    const bool made_up =
        tiff->decoding && module && (strstr(module, "Fax") || strstr(module, "JPEGLib"));
    return made_up ? note_error(handle, user, module, format, arguments) : 1;
}

#if TIFFLIB_VERSION >= 20221213 /* 4.5, from which each file has its own handlers */
static TIFF *open_with_handlers(fb_tiff *tiff) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) {
        return NULL;
    }
    TIFFOpenOptionsSetErrorHandlerExtR(options, note_error, tiff);
    TIFFOpenOptionsSetWarningHandlerExtR(options, note_warning, tiff);
    TIFF *handle = TIFFClientOpenExt(OPENING(tiff), options);
    TIFFOpenOptionsFree(options);
    return handle;
}

static void restore_handlers(void) {
}
#else
#include <pthread.h>

/* The handlers are the whole program's. So one file is read at a time, and meanwhile the complaints
 * of other threads go on to the program's own handlers. */
static pthread_mutex_t handlers_lock = PTHREAD_MUTEX_INITIALIZER;
static TIFFErrorHandler program_error, program_warning;
static _Thread_local fb_tiff *current;

COMPLAINT(2) static void route_error(const char *module, const char *format, va_list arguments) {
    if (current) {
        note_error(NULL, current, module, format, arguments);
    } else if (program_error) {
        program_error(module, format, arguments);
    }
}

COMPLAINT(2) static void route_warning(const char *module, const char *format, va_list arguments) {
    if (current) {
        note_warning(NULL, current, module, format, arguments);
    } else if (program_warning) {
        program_warning(module, format, arguments);
    }
}

static TIFF *open_with_handlers(fb_tiff *tiff) {
    pthread_mutex_lock(&handlers_lock);
    current = tiff;
    program_error = TIFFSetErrorHandler(route_error);
    program_warning = TIFFSetWarningHandler(route_warning);
    return TIFFClientOpen(OPENING(tiff));
}

static void restore_handlers(void) {
    TIFFSetErrorHandler(program_error);
    TIFFSetWarningHandler(program_warning);
    current = NULL;
    pthread_mutex_unlock(&handlers_lock);
}
#endif

fb_status fb_tiff_open(fb_tiff *tiff) {
    tiff->handle = open_with_handlers(tiff);
    return tiff->handle ? FB_OK : fb_tiff_explain(tiff);
}

void fb_tiff_close(fb_tiff *tiff) {
    if (tiff->handle) {
        TIFFClose(tiff->handle);
    }
    restore_handlers();
}

fb_status fb_tiff_explain(const fb_tiff *tiff) {
    return FB_REJECT_DAMAGED(tiff->reading, "TIFF",
                             *tiff->complaint ? tiff->complaint : FB_CUT_SHORT);
}

uint16_t fb_tiff_short(const fb_tiff *tiff, uint32_t tag) {
    uint16_t value = 0;
    TIFFGetFieldDefaulted(tiff->handle, tag, &value);
    return value;
}

uint32_t fb_tiff_long(const fb_tiff *tiff, uint32_t tag) {
    uint32_t value = 0;
    TIFFGetFieldDefaulted(tiff->handle, tag, &value);
    return value;
}

/* A tag that this libtiff doesn't know, as GDAL's are to most, comes after its length. */
const char *fb_tiff_text(const fb_tiff *tiff, uint32_t tag) {
    const TIFFField *field = TIFFFindField(tiff->handle, tag, TIFF_ASCII);
    const char *text = NULL;
    uint32_t length = 0;
    if (field && !TIFFFieldPassCount(field)) {
        TIFFGetField(tiff->handle, tag, &text);
    } else if (field && TIFFGetField(tiff->handle, tag, &length, &text) && text &&
               !memchr(text, '\0', length)) {
        text = NULL;
    }
    return text ? text : "";
}
#endif
