/* Finding sources in a folder, and telling them apart by short names. */
#include "bench/subjects/languages/sources.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/input_file.h"
#include "bench/base/user_text.h"
#include "bench/subjects/languages/program.h"

#include <stdlib.h>
#include <string.h>

static void add_once(text_list *paths, const char *path) {
    if (!holds_text(paths, path)) {
        text_list_add(paths, path);
    }
}

void add_sources(text_list *paths, const char *path) {
    if (!is_folder(path)) {
        require_readable(path);
        add_once(paths, path);
        return;
    }
    text_list files = list_folder(path);
    size_t others = 0;
    const char *other = NULL;
    for (size_t i = 0; i < files.count; i++) {
        if (language_of_file(files.items[i])) {
            add_once(paths, files.items[i]);
        } else {
            other = files.items[i];
            others++;
        }
    }
    if (others == files.count) {
        die(EXIT_USAGE, "%s holds no file with the extension of a known language", path);
    }
    if (other) {
        char *shown = copy_printable(other);
        warning("left out %zu file%s of no known language, such as %s", others,
                others == 1 ? "" : "s", shown);
        free(shown);
    }
    text_list_free(&files);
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
