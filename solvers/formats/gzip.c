/* gzip through zlib: a wrapper around any other format. A small file can inflate a thousandfold, so
 * the content is watched as it grows. Text is first counted to its end without being kept. */
#include "formats/text/watch.h"

#ifdef FLOODBENCH_HAVE_GZIP
#define ZLIB_CONST
#include <limits.h>
#include <stdlib.h>
#include <zlib.h>

extern const fb_format fb_gzip_format;

enum { FIRST_CAPACITY = 64 << 10, GZIP_HEADER = 16 };

typedef struct inflater {
    z_stream stream;
    fb_text file;
    bool ended;
} inflater;

static uInt at_most_uint(size_t size) {
    return size < UINT_MAX ? (uInt)size : UINT_MAX;
}

/* Adds to `size` until it reaches `capacity` or the content ends. Members may follow one another,
 * as after cat, and zeros may pad the last. */
static fb_status fill(inflater *from, uint8_t *bytes, size_t capacity, size_t *size,
                      fb_reading *reading) {
    z_stream *stream = &from->stream;
    fb_text *file = &from->file;
    while (*size < capacity && !from->ended) {
        stream->next_in = file->next;
        stream->avail_in = at_most_uint(fb_bytes_left(*file));
        stream->next_out = bytes + *size;
        stream->avail_out = at_most_uint(capacity - *size);
        const int outcome = inflate(stream, Z_NO_FLUSH);
        file->next = stream->next_in;
        *size = (size_t)(stream->next_out - bytes);
        fb_justify_bytes(reading, (uint64_t)(file->next - file->start));
        if (outcome == Z_STREAM_END) {
            while (file->next < file->end && *file->next == 0) {
                file->next++;
            }
            from->ended = file->next == file->end;
            inflateReset(stream);
        } else if (outcome == Z_MEM_ERROR) {
            return FB_FAIL_MEMORY(reading->error);
        } else if (outcome != Z_OK) {
            return FB_REJECT_DAMAGED(reading, "gzip file",
                                     stream->msg ? stream->msg : FB_CUT_SHORT);
        }
    }
    return FB_OK;
}

static fb_status count_ahead(inflater *from, fb_watch *watch, fb_reading *reading) {
    inflater ahead = {.file = from->file, .ended = from->ended};
    if (inflateCopy(&ahead.stream, &from->stream) != Z_OK) {
        return FB_FAIL_MEMORY(reading->error);
    }
    inflateValidate(&ahead.stream, 0); /* the checksum takes as long as the rest */
    fb_status status = FB_OK;
    while (status == FB_OK && !ahead.ended) {
        uint8_t block[FIRST_CAPACITY];
        size_t size = 0;
        status = fill(&ahead, block, sizeof block, &size, reading);
        status = status == FB_OK ? fb_watch_count(watch, block, size, reading->error) : status;
    }
    inflateEnd(&ahead.stream);
    return status;
}

static fb_status unwrap(fb_text file, fb_reading *reading, uint8_t **bytes, size_t *size) {
    inflater from = {.file = file};
    if (inflateInit2(&from.stream, GZIP_HEADER + MAX_WBITS) != Z_OK) {
        return FB_FAIL_MEMORY(reading->error);
    }
    fb_watch watch = fb_watch_content(reading, &fb_gzip_format);
    fb_status status = FB_OK;
    *size = 0;
    for (size_t capacity = FIRST_CAPACITY; status == FB_OK && !from.ended; capacity *= 2) {
        uint8_t *larger = realloc(*bytes, capacity);
        if (!larger) {
            status = FB_FAIL_MEMORY(reading->error);
            break;
        }
        *bytes = larger;
        status = fill(&from, larger, capacity, size, reading);
        if (status == FB_OK && !from.ended && !watch.counting) {
            status = fb_watch_check(&watch, larger, *size, reading->error);
            status =
                status == FB_OK && watch.counting ? count_ahead(&from, &watch, reading) : status;
        }
    }
    inflateEnd(&from.stream);
    return status;
}
#endif

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, "\x1F\x8B");
}

const fb_format fb_gzip_format = {
    .name = "gzip data",
    .probe = probe,
    .wrapper = true,
    .package = "zlib1g-dev",
#ifdef FLOODBENCH_HAVE_GZIP
    .unwrap = unwrap,
#endif
};
