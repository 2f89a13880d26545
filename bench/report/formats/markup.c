/* XML escaping, Base64 and memory streams. */
#include "bench/report/formats/markup.h"

#include "bench/base/diagnostics.h"

#include <string.h>

void write_xml_text(FILE *stream, const char *text) {
    for (; *text; text++) {
        if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            fputc('?', stream); /* U+FFFE and U+FFFF are valid UTF-8, but XML forbids them */
            text += 2;
        } else if (*text == '<' || *text == '>' || *text == '&') {
            fputs(*text == '<' ? "&lt;" : *text == '>' ? "&gt;" : "&amp;", stream);
        } else if (*text == '"' || *text == '\'') {
            fprintf(stream, "&#%d;", *text);
        } else {
            fputc(*text, stream);
        }
    }
}

char *data_address(const char *media_type, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const uint8_t *data = bytes;
    text_buffer address;
    FILE *stream = buffer_open(&address);
    fprintf(stream, "data:%s;base64,", media_type);
    for (size_t at = 0; at < size; at += 3) {
        uint32_t triple = 0;
        for (size_t i = 0; i < 3; i++) {
            triple = triple << 8 | (at + i < size ? data[at + i] : 0);
        }
        for (size_t i = 0; i < 4; i++) {
            fputc(at + i <= size ? digits[triple >> (18 - 6 * i) & 63] : '=', stream);
        }
    }
    return buffer_close(&address);
}

FILE *buffer_open(text_buffer *buffer) {
    *buffer = (text_buffer){0};
    buffer->stream = open_memstream(&buffer->text, &buffer->size);
    if (!buffer->stream) {
        die(EXIT_MACHINE, "out of memory");
    }
    return buffer->stream;
}

char *buffer_close(text_buffer *buffer) {
    bool failed = ferror(buffer->stream);
    if (fclose(buffer->stream) != 0 || failed || !buffer->text) {
        die(EXIT_MACHINE, "out of memory");
    }
    return buffer->text;
}
