/* Replaces the lines between two comments, and keeps every other byte of the file. */
#include "bench/report/readme.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/report/formats/formats.h"
#include "bench/report/formats/markup.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define OPENING_MARK "<!-- headline -->"
#define CLOSING_MARK "<!-- /headline -->"

static size_t line_after(const readme *file, size_t start) {
    const char *end = memchr(file->text + start, '\n', file->size - start);
    return end ? (size_t)(end - file->text) + 1 : file->size;
}

/* The offset of the one line that holds the mark and nothing else. */
static size_t find_mark(const readme *file, const char *mark) {
    size_t found = 0, count = 0, length = strlen(mark);
    for (size_t start = 0; start < file->size; start = line_after(file, start)) {
        const char *line = file->text + start;
        if (strncmp(line, mark, length) == 0 &&
            start + length + strspn(line + length, " \t\r\n") >= line_after(file, start)) {
            found = start;
            count++;
        }
    }
    if (count != 1) {
        die(EXIT_USAGE, "%s needs one line '%s', and has %zu", file->path, mark, count);
    }
    return found;
}

readme readme_load(const char *path) {
    readme file = {.path = path};
    file.text = read_whole_file(path, &file.size);
    if (!file.text) {
        die(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    }
    file.start = line_after(&file, find_mark(&file, OPENING_MARK));
    file.end = find_mark(&file, CLOSING_MARK);
    if (file.end < file.start) {
        die(EXIT_USAGE, "%s has '" CLOSING_MARK "' before '" OPENING_MARK "'", path);
    }
    file.crlf = file.text[file.start - 2] == '\r';
    return file;
}

void readme_rewrite(const readme *file, const headline *quoted) {
    text_buffer lines;
    FILE *stream = buffer_open(&lines);
    write_markdown_table(stream, quoted->table);
    fputc('\n', stream);
    write_markdown_text(stream, quoted->method);
    fputc('\n', stream);
    char *text = buffer_close(&lines);

    atomic_file output = atomic_open(file->path);
    fwrite(file->text, 1, file->start, output.stream);
    for (const char *next = text; *next; next++) {
        fprintf(output.stream, "%s%c", *next == '\n' && file->crlf ? "\r" : "", *next);
    }
    fwrite(file->text + file->end, 1, file->size - file->end, output.stream);
    atomic_commit(&output);
    free(text);
}
