/* Where a document goes: into the files of a results folder, a user's README, or the terminal. */
#include "bench/report/report.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/report/render/canvas.h"
#include "bench/report/render/render.h"
#include "bench/report/sections/sections.h"
#include "bench/results/fields.h"
#include "bench/results/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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
    GPtrArray *contents;       /* of GBytes */
    const canvas_backend *pdf; /* or NULL */
    text_buffer buffer;
} file_set;

/* `folder` ends in a slash, or is empty. */
static void add_file(file_set *files, const char *folder, const char *stem, const char *ending,
                     GBytes *contents) {
    g_autofree char *name = g_strconcat(folder, stem, ending, NULL);
    text_list_add(&files->names, name);
    g_ptr_array_add(files->contents, contents);
}

/* What has been written to the set's buffer, which lives as long as the document. */
static GBytes *buffered(document *page, file_set *files) {
    const char *text = close_buffer(page, &files->buffer);
    return g_bytes_new_static(text, files->buffer.size);
}

static void render_chart(document *page, file_set *files, const chart *figure) {
    add_file(files, CHART_FOLDER "/", figure->file, ".svg", chart_picture(&svg_backend, figure));
    for (const panel *part = figure->panels; part; part = part->next) {
        write_panel_csv(open_buffer(&files->buffer), part);
        add_file(files, FIGURE_FOLDER "/", part->stem, ".csv", buffered(page, files));
        if (files->pdf) {
            add_file(files, FIGURE_FOLDER "/", part->stem, ".pdf", panel_picture(files->pdf, part));
        }
    }
}

/* Tables of a kind are together in one file, and each is also in a LaTeX file of its own. */
static void render_table(document *page, file_set *files, const block *part) {
    table *grid = part->table;
    if (grid->picture) {
        add_file(files, CHART_FOLDER "/", grid->picture, ".svg", table_picture(&svg_backend, grid));
    }
    if (grid->picture && files->pdf) {
        add_file(files, FIGURE_FOLDER "/", grid->picture, ".pdf", table_picture(files->pdf, grid));
    }
    if (!grid->file) {
        return;
    }
    if (grid->picture) {
        write_table_csv(open_buffer(&files->buffer), grid);
        add_file(files, FIGURE_FOLDER "/", grid->picture, ".csv", buffered(page, files));
    }
    if (next_table(page->first, grid->file) == part) {
        write_csv(open_buffer(&files->buffer), page, grid->file);
        add_file(files, TABLE_FOLDER "/", grid->file, ".csv", buffered(page, files));
        write_latex(open_buffer(&files->buffer), page, grid->file);
        add_file(files, TABLE_FOLDER "/", grid->file, ".tex", buffered(page, files));
    }
    if (strcmp(grid->stem, grid->file) != 0) {
        write_table_latex(open_buffer(&files->buffer), grid);
        add_file(files, TABLE_FOLDER "/", grid->stem, ".tex", buffered(page, files));
    }
}

static void render_files(document *page, file_set *files) {
    name_parts(page);
    for (const block *part = page->first; part; part = part->next) {
        if (part->chart) {
            render_chart(page, files, part->chart);
        } else if (part->table) {
            render_table(page, files, part);
        } else if (part->apart) {
            write_markdown_page(open_buffer(&files->buffer), part);
            add_file(files, PAGE_FOLDER "/", part->stem, ".md", buffered(page, files));
        }
    }
    write_markdown(open_buffer(&files->buffer), page);
    add_file(files, "", MARKDOWN_FILE, "", buffered(page, files));
    write_html(open_buffer(&files->buffer), page);
    add_file(files, "", PAGE_FILE, "", buffered(page, files));
}

/* A folder may have come from someone else, and a link in it could lead to any of our files. */
static void refuse_link(const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        die(EXIT_USAGE, "%s is a symbolic link, which floodbench did not write; move it", path);
    }
}

/* A file has no mark after a checkout or a copy, or from version 1.1. With the very contents that
 * it is to get, it is ours. Without the report's title, a README.md is the user's. */
static void examine_file(const char *folder, const char *name, GBytes *bytes) {
    const char *contents = g_bytes_get_data(bytes, NULL);
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    refuse_link(strchr(name, '/') ? parent : path);
    refuse_link(path);
    size_t size = 0;
    char *present = origin_of_file(path) == FILE_UNMARKED ? read_whole_file(path, &size) : NULL;
    if (present && size == g_bytes_get_size(bytes) && memcmp(present, contents, size) == 0) {
        adopt_output(path);
    } else if (present && strcmp(name, MARKDOWN_FILE) == 0 &&
               strncmp(present, contents, strcspn(contents, "\n")) != 0) {
        die(EXIT_USAGE, "%s is in the way, and floodbench did not write it; move it", path);
    }
    free(present);
}

/* A figure of an earlier report, with other rows, must not pass for one of this report. */
static void remove_stale_files(const char *folder, const file_set *files) {
    static const char *const subfolders[] = {CHART_FOLDER, FIGURE_FOLDER, PAGE_FOLDER,
                                             TABLE_FOLDER};
    g_autofree char *list = g_build_filename(folder, "files.txt", NULL);
    g_autofree char *text = read_whole_file(list, NULL);
    g_auto(GStrv) names = g_strsplit_set(text ? text : "", "\r\n", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *subfolder = g_path_get_dirname(*name);
        g_autofree char *parent = g_build_filename(folder, subfolder, NULL);
        g_autofree char *path = g_build_filename(folder, *name, NULL);
        for (size_t i = 0; i < COUNT_OF(subfolders); i++) {
            if (strcmp(subfolder, subfolders[i]) == 0 && !holds_text(&files->names, *name) &&
                !g_file_test(parent, G_FILE_TEST_IS_SYMLINK) && origin_of_file(path) == FILE_OURS) {
                unlink(path);
            }
        }
    }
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
        GBytes *contents = files->contents->pdata[i];
        fwrite(g_bytes_get_data(contents, NULL), 1, g_bytes_get_size(contents), file.stream);
        output_commit(&file);
    }
    remove_stale_files(folder, files);
}

static void require_name(const results *all, const char *folder, const char *name) {
    text_list known = {0};
    for (size_t i = 0; i <= all->other_machine_count; i++) {
        const results *machine = i == 0 ? all : &all->other_machines[i - 1];
        if (find_subject(machine, name)) {
            text_list_free(&known);
            return;
        }
        for (size_t k = 0; k < machine->contender_count; k++) {
            if (find_subject(machine, machine->contenders[k].name)) {
                text_list_add_once(&known, machine->contenders[k].name);
            }
        }
    }
    g_autofree char *list = known.count > 0 ? g_strjoinv(", ", known.items) : g_strdup("none");
    text_list_free(&known);
    die(EXIT_USAGE, "the run in %s has no variant '%s'; it has %s", folder, name, list);
}

static void write_machine_report(const char *folder, const results *all,
                                 const report_request *request, const canvas_backend *pdf) {
    const char *readme_path = request->readme_path;
    document page = {0};
    readme quoting = readme_path ? load_readme(&page, readme_path) : (readme){0};
    const table *headline = compose_report(all, request, &page);
    if (readme_path && !headline) {
        die(EXIT_USAGE, "%s holds no headline to put into %s", folder, readme_path);
    }
    file_set files = {.contents = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref),
                      .pdf = pdf};
    render_files(&page, &files);
    write_files(folder, &files);
    if (readme_path) {
        rewrite_readme(&quoting, headline);
    }
    text_list_free(&files.names);
    g_ptr_array_unref(files.contents);
    document_free(&page);
}

void write_report(const char *folder, const report_request *request) {
    results all = {0};
    results_error error = {{0}};
    if (folder_has_results(folder)) {
        folder_lock(folder); /* first, so that no run replaces the data under its report */
    }
    if (!results_load(folder, &all, &error)) {
        die(EXIT_USAGE, "%s", error.message);
    }
    results_pool_seeds(&all);
    if (request->subject) {
        require_name(&all, folder, request->subject);
    }
    for (size_t i = 0; i < request->variants.count; i++) {
        require_name(&all, folder, request->variants.items[i]);
    }
    const canvas_backend *pdf = load_pdf_backend();
    write_machine_report(folder, &all, request, pdf);
    for (size_t i = 0; i < all.other_machine_count; i++) {
        g_autofree char *own = g_strdup_printf("%s/" OTHER_MACHINE_FOLDER, folder, i + 2);
        refuse_link(own);
        write_machine_report(own, &all.other_machines[i],
                             &(report_request){NULL, request->subject, request->variants}, pdf);
    }
    results_free(&all);
}
