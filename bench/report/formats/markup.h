/* What HTML and SVG share: escaping, embedded files, and writing into memory. */
#ifndef FLOODBENCH_REPORT_MARKUP_H
#define FLOODBENCH_REPORT_MARKUP_H

#include <stdio.h>

/* Safe between tags and inside quoted attributes. */
void write_xml_text(FILE *stream, const char *text);
/* A data: address that holds the bytes. Free it. */
char *data_address(const char *media_type, const void *bytes, size_t size);

/* Stays where it is while it is open. */
typedef struct text_buffer {
    FILE *stream;
    char *text;
    size_t size;
} text_buffer;

FILE *buffer_open(text_buffer *buffer);
/* Returns what was written, to be freed. */
char *buffer_close(text_buffer *buffer);

#endif
