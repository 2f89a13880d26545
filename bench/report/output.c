/* Where a document goes: into the files of a results folder, a user's README, or the terminal. */
#include "bench/report/report.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/report/render/render.h"
#include "bench/report/sections/sections.h"
#include "bench/results/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define OPENING_MARK "<!-- headline -->"
#define CLOSING_MARK "<!-- /headline -->"

void print_run(const results *all, bool each_case) {
    document page = {0};
    compose_terminal(all, each_case, &page);
    write_terminal(stdout, &page);
    document_free(&page);
}

/* Stays where it is while it is open. */
typedef struct text_buffer {
    FILE *stream;
    char *text;
    size_t size;
} text_buffer;

static FILE *open_buffer(text_buffer *buffer) {
    buffer->stream = open_memstream(&buffer->text, &buffer->size);
    if (!buffer->stream) {
        die(EXIT_MACHINE, "out of memory");
    }
    return buffer->stream;
}

static char *close_buffer(document *page, text_buffer *buffer) {
    if (ferror(buffer->stream) || fclose(buffer->stream) != 0 || !buffer->text) {
        die(EXIT_MACHINE, "out of memory");
    }
    return document_keep(page, buffer->text);
}

/* ---- The headline's place in a README. Every other byte of the file is kept. ---- */

typedef struct readme {
    const char *path, *text;
    size_t size, start, end; /* the lines between the two marks */
} readme;

static size_t line_after(const readme *file, size_t start) {
    const char *end = memchr(file->text + start, '\n', file->size - start);
    return end ? (size_t)(end - file->text) + 1 : file->size;
}

/* The offset of the one line that holds the mark and nothing else. */
static size_t find_mark(const readme *file, const char *mark) {
    size_t found = 0, count = 0, length = strlen(mark);
    size_t first = g_str_has_prefix(file->text, "\xef\xbb\xbf") ? 3 : 0;
    for (size_t start = first; start < file->size; start = line_after(file, start)) {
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

static readme load_readme(document *page, const char *path) {
    readme file = {.path = path};
    file.text = document_keep(page, read_whole_file(path, &file.size));
    if (!file.text) {
        die(EXIT_USAGE, "cannot read %s: %s", path, strerror(errno));
    }
    protect_input(path);
    file.start = line_after(&file, find_mark(&file, OPENING_MARK));
    file.end = find_mark(&file, CLOSING_MARK);
    if (file.end < file.start) {
        die(EXIT_USAGE, "%s has '" CLOSING_MARK "' before '" OPENING_MARK "'", path);
    }
    return file;
}

static void rewrite_readme(const readme *file, const table *headline) {
    text_buffer lines;
    write_markdown_table(open_buffer(&lines), headline);
    fputc('\n', lines.stream);
    write_markdown_text(lines.stream, headline->caption);
    fputc('\n', lines.stream);
    const char *text = close_buffer(headline->page, &lines);
    bool crlf = file->text[file->start - 2] == '\r';
    atomic_file output = atomic_open(file->path);
    fwrite(file->text, 1, file->start, output.stream);
    for (const char *next = text; *next; next++) {
        fprintf(output.stream, "%s%c", *next == '\n' && crlf ? "\r" : "", *next);
    }
    fwrite(file->text + file->end, 1, file->size - file->end, output.stream);
    atomic_commit(&output);
}

/* ---- The report's files ---- */

/* All are rendered before any is written. */
typedef struct file_set {
    text_list names;
    GPtrArray *contents; /* the document's */
} file_set;

static void add_file(file_set *files, const char *name, char *contents) {
    text_list_add(&files->names, name);
    g_ptr_array_add(files->contents, contents);
}

static file_set render_files(document *page) {
    file_set files = {.contents = g_ptr_array_new()};
    text_buffer buffer;
    for (const block *part = page->first; part; part = part->next) {
        const table *grid = part->table;
        const char *picture = part->chart ? part->chart->file : grid ? grid->picture : NULL;
        if (picture) {
            add_file(
                &files, phrase(page, CHART_FOLDER "/%s.svg", picture),
                document_keep(page, part->chart ? chart_svg(part->chart) : heat_map_svg(grid)));
        }
        if (grid && next_table(page->first, grid->file) == part) {
            write_csv(open_buffer(&buffer), page, grid->file);
            add_file(&files, phrase(page, TABLE_FOLDER "/%s.csv", grid->file),
                     close_buffer(page, &buffer));
            write_latex(open_buffer(&buffer), page, grid->file);
            add_file(&files, phrase(page, TABLE_FOLDER "/%s.tex", grid->file),
                     close_buffer(page, &buffer));
        }
    }
    write_markdown(open_buffer(&buffer), page);
    add_file(&files, MARKDOWN_FILE, close_buffer(page, &buffer));
    write_html(open_buffer(&buffer), page);
    add_file(&files, PAGE_FILE, close_buffer(page, &buffer));
    return files;
}

/* A folder may have come from someone else, and a link in it could lead to any of our files. */
static void refuse_link(const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        die(EXIT_USAGE, "%s is a symbolic link, which floodbench did not write; move it", path);
    }
}

/* A file has no mark after a checkout or a copy, or from version 1.1. With the very contents that
 * it is to get, it is ours. Without the report's title, a README.md is the user's. */
static void examine_file(const char *folder, const char *name, const char *contents) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    refuse_link(strchr(name, '/') ? parent : path);
    refuse_link(path);
    size_t size = 0;
    char *present = origin_of_file(path) == FILE_UNMARKED ? read_whole_file(path, &size) : NULL;
    if (present && size == strlen(contents) && strcmp(present, contents) == 0) {
        adopt_output(path);
    } else if (present && strcmp(name, MARKDOWN_FILE) == 0 &&
               strncmp(present, contents, strcspn(contents, "\n")) != 0) {
        die(EXIT_USAGE, "%s is in the way, and floodbench did not write it; move it", path);
    }
    free(present);
}

static void write_files(const char *folder, const file_set *files) {
    for (size_t i = 0; i < files->names.count; i++) {
        examine_file(folder, files->names.items[i], files->contents->pdata[i]);
    }
    folder_claim(folder, &files->names);
    for (size_t i = 0; i < files->names.count; i++) {
        g_autofree char *path = g_build_filename(folder, files->names.items[i], NULL);
        claim_output(path);
    }
    for (size_t i = 0; i < files->names.count; i++) {
        g_autofree char *path = g_build_filename(folder, files->names.items[i], NULL);
        g_autofree char *parent = g_path_get_dirname(path);
        make_folders(parent);
        atomic_file file = output_open(path);
        fputs(files->contents->pdata[i], file.stream);
        output_commit(&file);
    }
}

void write_report(const char *folder, const char *readme_path) {
    results all = {0};
    results_error error = {{0}};
    if (folder_has_results(folder)) {
        folder_lock(folder); /* first, so that no run replaces the data under its report */
    }
    if (!results_load(folder, &all, &error)) {
        die(EXIT_USAGE, "%s", error.message);
    }
    document page = {0};
    readme quoting = readme_path ? load_readme(&page, readme_path) : (readme){0};
    const table *headline = compose_report(&all, &page);
    if (readme_path && !headline) {
        die(EXIT_USAGE, "%s holds no headline to put into %s", folder, readme_path);
    }
    file_set files = render_files(&page);
    write_files(folder, &files);
    if (readme_path) {
        rewrite_readme(&quoting, headline);
    }
    text_list_free(&files.names);
    g_ptr_array_unref(files.contents);
    document_free(&page);
    results_free(&all);
}
