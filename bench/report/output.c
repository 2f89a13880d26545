/* Which files a document becomes, and putting them into the results folder. */
#include "bench/report/output.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/report/charts/svg.h"
#include "bench/report/formats/formats.h"
#include "bench/report/formats/markup.h"
#include "bench/results/folder.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct file_set {
    const char *folder;
    document *report;
    text_list names, contents;
    text_buffer open;
} file_set;

static const char *path_of(const file_set *files, const char *name) {
    return document_keep(files->report, format_text("%s/%s", files->folder, name));
}

static FILE *begin_file(file_set *files, const char *name) {
    text_list_add(&files->names, name);
    return buffer_open(&files->open);
}

static void end_file(file_set *files) {
    char *text = buffer_close(&files->open);
    text_list_add(&files->contents, text);
    free(text);
}

static const char *picture_name(const file_set *files, const char *file) {
    return phrase(files->report, CHART_FOLDER "/%s.svg", file);
}

static void render_table(file_set *files, const block *part) {
    const table *grid = part->table;
    if (grid->picture) {
        write_heat_map_svg(begin_file(files, picture_name(files, grid->picture)), grid);
        end_file(files);
    }
    if (next_table(files->report->first, grid->file) == part) {
        const char *stem = phrase(files->report, TABLE_FOLDER "/%s", grid->file);
        write_csv(begin_file(files, phrase(files->report, "%s.csv", stem)), files->report,
                  grid->file);
        end_file(files);
        write_latex(begin_file(files, phrase(files->report, "%s.tex", stem)), files->report,
                    grid->file);
        end_file(files);
    }
}

static void render_chart(file_set *files, chart *figure, bool drawn) {
    const char *name = picture_name(files, figure->file);
    figure->on_disk = drawn || access(path_of(files, name), F_OK) == 0;
    if (drawn) {
        write_panels_svg(begin_file(files, name), figure->panels, figure->panel_count,
                         figure->caption);
        end_file(files);
    }
}

/* A folder may have come from someone else, and a link in it could lead to any of our files. */
static void refuse_link(const char *path) {
    struct stat status;
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode)) {
        die(EXIT_USAGE, "%s is a symbolic link, which floodbench did not write; move it", path);
    }
}

static void commit_files(const file_set *files) {
    const char *const subfolders[] = {path_of(files, TABLE_FOLDER), path_of(files, CHART_FOLDER)};
    for (size_t i = 0; i < COUNT_OF(subfolders); i++) {
        refuse_link(subfolders[i]);
    }
    for (size_t i = 0; i < files->names.count; i++) {
        refuse_link(path_of(files, files->names.items[i]));
    }
    folder_claim(files->folder, &files->names);
    for (size_t i = 0; i < files->names.count; i++) {
        const char *path = path_of(files, files->names.items[i]);
        make_folders(
            document_keep(files->report, format_text("%.*s", (int)(base_name(path) - path), path)));
        atomic_file file = atomic_open(path);
        fputs(files->contents.items[i], file.stream);
        atomic_commit(&file);
    }
}

void write_report(const char *folder, document *report, bool charts_drawn) {
    file_set files = {.folder = folder, .report = report};
    for (const block *part = report->first; part; part = part->next) {
        if (part->table) {
            render_table(&files, part);
        } else if (part->chart) {
            render_chart(&files, part->chart, charts_drawn);
        }
    }
    write_markdown(begin_file(&files, MARKDOWN_FILE), report);
    end_file(&files);
    if (charts_drawn || access(path_of(&files, PAGE_FILE), F_OK) != 0) {
        write_html(begin_file(&files, PAGE_FILE), report);
        end_file(&files);
    }
    commit_files(&files);
    text_list_free(&files.names);
    text_list_free(&files.contents);
}
