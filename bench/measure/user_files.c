#include "bench/measure/user_files.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MOST_FILES_PER_READABLE = 8, MOST_LIKE_WARNINGS = 3 };

/* ---- Names ---- */

/* The last `parts` names of a path, or all of it. */
static const char *path_end(const char *path, size_t parts) {
    const char *at = path + strlen(path);
    while (at > path && (at[-1] != '/' || --parts > 0)) {
        at--;
    }
    return at;
}

/* As few of its last names as tell it from the other paths: results name no more of the user's
 * folders than they must. */
static const char *distinct_end(const text_list *paths, size_t index) {
    const char *path = paths->items[index];
    size_t parts = 1;
    for (size_t i = 0; i < paths->count; i++) {
        while (i != index && path_end(path, parts) != path &&
               strcmp(path_end(path, parts), path_end(paths->items[i], parts)) == 0) {
            parts++;
        }
    }
    return path_end(path, parts);
}

/* ---- Finding the files ---- */

static void add_file(user_files *found, const char *path, const char *data_set, const char *name) {
    found->files = reallocate(found->files, found->count + 1, sizeof *found->files);
    found->files[found->count++] = (user_file){
        .path = copy_text(path), .data_set = copy_as_utf8(data_set), .name = copy_as_utf8(name)};
}

static void add_once(text_list *list, const char *text) {
    if (!holds_text(list, text)) {
        text_list_add(list, text);
    }
}

/* A folder with a file of its own is one data set. In any other, each subfolder is one. */
static void add_data_sets(text_list *sets, const char *path) {
    char *folder = realpath(path, NULL);
    if (!folder) {
        die(EXIT_USAGE, "%s: cannot read: %s", path, strerror(errno));
    }
    text_list paths = list_folder(folder);
    if (paths.count == 0) {
        die(EXIT_USAGE, "%s: the folder holds no files", path);
    }
    size_t inside = strlen(folder) + 1;
    bool has_own_file = false;
    for (size_t i = 0; i < paths.count; i++) {
        has_own_file |= !strchr(paths.items[i] + inside, '/');
    }
    for (size_t i = 0; i < paths.count && !has_own_file; i++) {
        *strchr(paths.items[i] + inside, '/') = '\0';
        add_once(sets, paths.items[i]);
    }
    if (has_own_file) {
        add_once(sets, folder);
    }
    text_list_free(&paths);
    free(folder);
}

static user_files list_inputs(const text_list *inputs) {
    text_list loose = {0}, sets = {0};
    for (size_t i = 0; i < inputs->count; i++) {
        const char *path = inputs->items[i];
        struct stat status;
        if (strcmp(path, "-") != 0 && lstat(path, &status) != 0) {
            die(EXIT_USAGE, "%s: cannot read: %s", path, strerror(errno));
        }
        if (is_folder(path)) {
            add_data_sets(&sets, path);
        } else {
            text_list_add(&loose, path);
        }
    }
    user_files found = {0};
    for (size_t i = 0; i < loose.count; i++) {
        add_file(&found, loose.items[i], "", distinct_end(&loose, i));
    }
    for (size_t set = 0; set < sets.count; set++) {
        text_list paths = list_folder(sets.items[set]);
        const char *name = distinct_end(&sets, set);
        for (size_t i = 0; i < paths.count; i++) {
            add_file(&found, paths.items[i], name, paths.items[i] + strlen(sets.items[set]) + 1);
        }
        text_list_free(&paths);
    }
    text_list_free(&sets);
    text_list_free(&loose);
    return found;
}

/* ---- Reading them ---- */

/* The files of a data set tend to draw the same warning, which is told for the first few. */
typedef struct warning_log {
    const char *path; /* of the file that is being read */
    text_list messages;
    size_t *counts;
} warning_log;

/* Without a log, the file has been read before. */
static void note_warning(void *user, uint64_t line, const char *message) {
    warning_log *log = user;
    if (!log) {
        return;
    }
    size_t index = 0;
    while (index < log->messages.count && strcmp(log->messages.items[index], message) != 0) {
        index++;
    }
    if (index == log->messages.count) {
        text_list_add(&log->messages, message);
        log->counts = reallocate(log->counts, index + 1, sizeof *log->counts);
        log->counts[index] = 0;
    }
    if (++log->counts[index] <= MOST_LIKE_WARNINGS) {
        print_reading_warning((void *)input_file_name(log->path), line, message);
    }
}

static void close_log(warning_log *log) {
    for (size_t i = 0; i < log->messages.count; i++) {
        if (log->counts[i] > MOST_LIKE_WARNINGS) {
            warning("and %zu more of the files: %s", log->counts[i] - MOST_LIKE_WARNINGS,
                    log->messages.items[i]);
        }
    }
    text_list_free(&log->messages);
    free(log->counts);
}

static fb_status parse(const user_file *file, const input_file *bytes, warning_log *log,
                       fb_case *result, fb_error *error) {
    const selection *chosen = file->chosen;
    bool has_values = problem_of(file->problem)->descriptor->has_values;
    input_options reading = chosen->reading;
    reading.read.flags |= has_values && !chosen->binary ? FB_READ_WIDE : FB_READ_SHAPE;
    reading.read.warn = note_warning;
    reading.read.user = log;
    fb_status status = input_file_try_parse(bytes, file->problem, &reading, result, error);
    if (status == FB_OK && problem_of(result->input.problem)->descriptor->has_values &&
        (!has_values || chosen->binary)) {
        fb_case mask = *result;
        status = case_from_shape(file->problem, &mask.input.grid, chosen->seed, result, error);
        fb_case_free(&mask);
    }
    return status;
}

static fb_status load(const user_file *file, warning_log *log, fb_case *result, fb_error *error) {
    if (!problem_of(file->problem)->has_variants) {
        *result = read_case(file->problem, file->path);
        return FB_OK;
    }
    if (file->stream.name) {
        return parse(file, &file->stream, log, result, error);
    }
    input_file bytes;
    fb_status status = input_file_try_open(file->path, &bytes, error);
    status = status == FB_OK ? parse(file, &bytes, log, result, error) : status;
    input_file_close(&bytes);
    return status;
}

fb_status read_user_file(const user_file *file, fb_case *result, fb_error *error) {
    return load(file, NULL, result, error);
}

static void examine(user_file *file, warning_log *log) {
    struct stat status;
    if (!*file->data_set && problem_of(file->problem)->has_variants &&
        (strcmp(file->path, "-") == 0 ||
         (stat(file->path, &status) == 0 && !S_ISREG(status.st_mode)))) {
        file->stream = input_file_open(file->path);
    }
    fb_case instance = {0};
    fb_error error = {0};
    log->path = file->path;
    fb_status result = load(file, log, &instance, &error);
    if (result == FB_ERROR_MEMORY) {
        die_with(file->path, &error);
    }
    if (result != FB_OK) {
        print_failure(file->path, &error);
        file->fault = copy_text(error.message);
        return;
    }
    const fb_problem_descriptor *problem = problem_of(instance.input.problem)->descriptor;
    file->rows = instance.input.grid.rows;
    file->cols = instance.input.grid.cols;
    file->cell_bytes = problem->cell_bytes;
    file->many_valued = problem->has_values && fb_has_many_values(&instance.input);
    fb_case_free(&instance);
}

user_files find_user_files(const selection *chosen, fb_problem problem) {
    user_files found = list_inputs(&chosen->inputs);
    warning_log log = {0};
    size_t faulty = 0;
    for (size_t i = 0; i < found.count; i++) {
        found.files[i].chosen = chosen;
        found.files[i].problem = problem;
        examine(&found.files[i], &log);
        faulty += found.files[i].fault != NULL;
    }
    close_log(&log);
    if (faulty > 0 && faulty == found.count) {
        die(EXIT_USAGE, "no file of --input can be read");
    }
    if ((found.count - faulty) * MOST_FILES_PER_READABLE < found.count) {
        die(EXIT_USAGE,
            "only %zu of the %zu files can be read as %s, so this looks like the wrong folder or "
            "problem; to time those few, name them",
            found.count - faulty, found.count, problem_of(problem)->info->name);
    }
    if (faulty > 0) {
        warning("skipping %zu of the %zu files", faulty, found.count);
    }
    return found;
}

void user_files_free(user_files *found) {
    for (size_t i = 0; i < found->count; i++) {
        user_file *file = &found->files[i];
        free(file->path);
        free(file->data_set);
        free(file->name);
        free(file->fault);
        input_file_close(&file->stream);
    }
    free(found->files);
    *found = (user_files){0};
}
