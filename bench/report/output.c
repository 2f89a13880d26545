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
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *lines = open_memstream(&text, &size);
    if (lines) {
        write_markdown_table(lines, headline);
        fputc('\n', lines);
        write_markdown_text(lines, headline->caption);
        fputc('\n', lines);
    }
    if (!lines || fclose(lines) != 0 || !text) {
        die(EXIT_MACHINE, "out of memory");
    }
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

/* The report is gone through twice: to claim every file, and only then to write them. */
typedef struct file_set {
    const char *folder;
    document *page;
    text_list names;
    bool writing;
    atomic_file open;
} file_set;

/* A folder may have come from someone else, and a link in it could lead to any of our files. */
static void refuse_link(const char *path) {
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        die(EXIT_USAGE, "%s is a symbolic link, which floodbench did not write; move it", path);
    }
}

/* Ends the file before. Returns whether to write this one, into `files->open.stream`. */
static bool next_file(file_set *files, const char *subfolder, const char *stem,
                      const char *ending) {
    g_autofree char *name = g_strdup_printf("%s%s%s", subfolder, stem, ending);
    g_autofree char *path = g_build_filename(files->folder, name, NULL);
    g_autofree char *parent = g_path_get_dirname(path);
    if (!files->writing) {
        refuse_link(*subfolder ? parent : path);
        refuse_link(path);
        text_list_add(&files->names, name);
        return false;
    }
    if (files->open.stream) {
        output_commit(&files->open);
    }
    make_folders(parent);
    files->open = output_open(path);
    return true;
}

static void visit_files(file_set *files) {
    const document *page = files->page;
    for (const block *part = page->first; part; part = part->next) {
        const table *grid = part->table;
        const char *picture = part->chart ? part->chart->file : grid ? grid->picture : NULL;
        if (picture && next_file(files, CHART_FOLDER "/", picture, ".svg")) {
            g_autofree char *svg = part->chart ? chart_svg(part->chart) : heat_map_svg(grid);
            fputs(svg, files->open.stream);
        }
        bool first = grid && next_table(page->first, grid->file) == part;
        if (first && next_file(files, TABLE_FOLDER "/", grid->file, ".csv")) {
            write_csv(files->open.stream, page, grid->file);
        }
        if (first && next_file(files, TABLE_FOLDER "/", grid->file, ".tex")) {
            write_latex(files->open.stream, page, grid->file);
        }
    }
    if (next_file(files, "", MARKDOWN_FILE, "")) {
        write_markdown(files->open.stream, page);
    }
    if (next_file(files, "", PAGE_FILE, "")) {
        write_html(files->open.stream, page);
        output_commit(&files->open);
    }
}

/* In a copied folder or one from version 1.1 no file has a mark, and only its title tells the
 * report from a README.md that the user has put in its place. */
static void require_own_markdown(const char *folder, document *page) {
    g_autofree char *path = g_build_filename(folder, MARKDOWN_FILE, NULL);
    g_autofree char *text =
        origin_of_file(path) == FILE_UNMARKED ? read_whole_file(path, NULL) : NULL;
    if (text && !g_str_has_prefix(text, phrase(page, "# %s", page->title))) {
        die(EXIT_USAGE, "%s is in the way, and floodbench did not write it; move it", path);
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
    file_set files = {.folder = folder, .page = &page};
    visit_files(&files);
    require_own_markdown(folder, &page);
    folder_claim(folder, &files.names);
    for (size_t i = 0; i < files.names.count; i++) {
        g_autofree char *path = g_build_filename(folder, files.names.items[i], NULL);
        claim_output(path);
    }
    files.writing = true;
    visit_files(&files);
    if (readme_path) {
        rewrite_readme(&quoting, headline);
    }
    text_list_free(&files.names);
    document_free(&page);
    results_free(&all);
}
