/* Finding sources in a folder, and telling them apart by short names. */
#include "bench/subjects/languages/program.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/user_text.h"

#include <glib.h>

bool looks_like_program(const char *path) {
    char start[5] = "";
    FILE *stream = fopen(path, "re");
    bool started = stream && fgets(start, sizeof start, stream);
    if (stream) {
        fclose(stream);
    }
    return started && (g_str_has_prefix(start, "\177ELF") || g_str_has_prefix(start, "#!"));
}

/* Test data, notes and our own tables are nobody's submission. */
static bool is_paperwork(const char *name) {
    return g_regex_match_simple(
        "^(readme|licen[cs]e|verdicts.*[.]csv$)|[.](in|ans|a)$|(?<!^a)[.]out$", name,
        G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Nor are a source's headers and what was built from it, if the source is there too. */
static bool belongs_to_source(const char *path, const text_list *files) {
    const char *name = base_name(path);
    bool belongs = g_regex_match_simple("^(makefile|a[.]out)$|[.](h|hh|hpp|o|class|pyc)$", name,
                                        G_REGEX_CASELESS | G_REGEX_RAW, 0);
    g_autofree char *prefix =
        belongs ? g_strndup(path, (size_t)(name - path)) : g_strdup_printf("%s.", path);
    for (size_t i = 0; i < files->count; i++) {
        if (g_str_has_prefix(files->items[i], prefix) && language_of_file(files->items[i])) {
            return belongs || looks_like_program(path);
        }
    }
    return strstr(path, "/__pycache__/") != NULL;
}

void find_sources(text_list *paths, const char *path, text_list *left_out) {
    if (!is_folder(path)) {
        require_readable(path);
        text_list_add_once(paths, path);
        return;
    }
    text_list files = list_folder(path);
    bool found = false;
    for (size_t i = 0; i < files.count; i++) {
        const char *file = files.items[i];
        if (language_of_file(file)) {
            text_list_add_once(paths, file);
            found = true;
        } else if (!is_paperwork(base_name(file)) && !belongs_to_source(file, &files)) {
            text_list_add_once(left_out, file);
        }
    }
    if (!found) {
        die(EXIT_USAGE, "%s holds no file with the extension of a known language", path);
    }
    text_list_free(&files);
}

void add_sources(text_list *paths, const char *path) {
    text_list left_out = {0};
    find_sources(paths, path, &left_out);
    for (size_t i = 0; i < left_out.count; i++) {
        g_autofree char *shown = copy_printable(left_out.items[i]);
        warning("left out %s, which is of no known language", shown);
    }
    text_list_free(&left_out);
}

void check_sources(const text_list *paths, const language *chosen) {
    bool applies = !chosen || paths->count == 0;
    for (size_t i = 0; i < paths->count; i++) {
        const language *lang = source_language(paths->items[i], chosen);
        applies |= !lang || lang == chosen;
    }
    if (!applies) {
        die(EXIT_USAGE, "--language %s does not fit the extension of %s", chosen->name,
            paths->items[0]);
    }
}

static bool ends_in_parts(const char *path, const char *end) {
    size_t length = strlen(path), end_length = strlen(end);
    return length >= end_length && strcmp(path + length - end_length, end) == 0 &&
           (length == end_length || path[length - end_length - 1] == '/');
}

const char *short_name(const text_list *paths, size_t index) {
    const char *path = paths->items[index], *name = base_name(path);
    for (size_t i = 0; i < paths->count; i++) {
        while (i != index && name > path && ends_in_parts(paths->items[i], name)) {
            for (name--; name > path && name[-1] != '/';) {
                name--;
            }
        }
    }
    return name;
}
