#include "bench/subjects/inputs.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"

#include <errno.h>
#include <glib.h>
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

static user_input *add_input(input_list *inputs, const char *path, const char *data_set,
                             const char *name) {
    inputs->items = g_renew(user_input, inputs->items, inputs->count + 1);
    user_input *added = &inputs->items[inputs->count++];
    g_auto(GStrv) answers = strcmp(path, "-") == 0 ? g_new0(char *, 1) : answer_files(path);
    *added = (user_input){.path = g_strdup(path),
                          .data_set = g_strdup(data_set),
                          .name = copy_as_utf8(name),
                          .answer_path = g_strdup(answers[0])};
    protect_input(path);
    for (char **answer = answers; *answer; answer++) {
        protect_input(*answer);
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer does not see g_autofree
    return added;
}

/* Its path within the folder that list_folder found it in. */
static const char *path_within(const char *folder, const char *path) {
    size_t length = strlen(folder);
    while (length > 0 && folder[length - 1] == '/') {
        length--;
    }
    return path + length + strspn(path + length, "/");
}

/* Whether the file is a case's answer, picture or note: it has the case's name, but for its ending.
 */
static bool belongs_to_case(const char *path) {
    const char *dot = strrchr(base_name(path), '.');
    g_autofree char *stem = g_strndup(path, dot ? (size_t)(dot - path) : strlen(path));
    g_autofree char *input = g_strconcat(stem, ".in", NULL);
    return g_file_test(stem, G_FILE_TEST_IS_REGULAR) || g_file_test(input, G_FILE_TEST_IS_REGULAR);
}

/* The inputs under a folder that the user named. */
static text_list find_inputs(const char *folder, wanted_files wanted, bool *test_set) {
    text_list paths = list_folder(folder), inputs = {0};
    *test_set = false;
    for (size_t i = 0; i < paths.count && !*test_set; i++) {
        *test_set = is_surely_test_case(paths.items[i]);
    }
    size_t candidates = 0;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i];
        const bool candidate = !*test_set || is_among_tests(folder, path);
        candidates += candidate;
        if (candidate && (!*test_set || may_be_test_case(path) ||
                          (wanted == ALL_GRID_FILES && !belongs_to_case(path)))) {
            text_list_add(&inputs, path);
        }
    }
    if (inputs.count == 0) {
        die(EXIT_USAGE, "%s: the folder holds no %s", folder, *test_set ? "test case" : "files");
    }
    if (inputs.count * MOST_FILES_PER_READABLE < candidates) {
        warning("%s is taken for a test set, so only %zu of its %zu files are inputs; to use the "
                "others, name them",
                folder, inputs.count, candidates);
    }
    text_list_free(&paths);
    return inputs;
}

/* `sets` holds the real path of each data set so far. Until all are known and can be told apart,
 * that path stands for the set's name. A set that is named again adds nothing. */
static void add_folder(input_list *inputs, text_list *sets, const char *folder,
                       wanted_files wanted) {
    bool test_set = false, has_own_file = false;
    text_list paths = find_inputs(folder, wanted, &test_set);
    for (size_t i = 0; i < paths.count; i++) {
        has_own_file |= !strchr(path_within(folder, paths.items[i]), '/');
    }
    const size_t earlier = sets->count;
    for (size_t i = 0; i < paths.count; i++) {
        const char *path = paths.items[i], *name = path_within(folder, path);
        name = has_own_file ? name : strchr(name, '/') + 1;
        g_autofree char *set = g_strndup(path, (size_t)(name - path));
        g_autofree char *real = realpath(set, NULL);
        if (!real) {
            die(EXIT_USAGE, "%s: cannot read: %s", set, strerror(errno));
        }
        if (!holds_text(&(text_list){sets->items, earlier}, real)) {
            text_list_add_once(sets, real);
            add_input(inputs, path, real, name)->in_test_set = test_set;
        }
    }
    text_list_free(&paths);
}

static void name_data_sets(input_list *inputs, const text_list *sets) {
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < sets->count; i++) {
        g_hash_table_insert(names, sets->items[i], (void *)distinct_end(sets, i));
    }
    for (size_t j = 0; j < inputs->count; j++) {
        user_input *file = &inputs->items[j];
        g_autofree char *real = file->data_set;
        file->data_set = copy_as_utf8(*real ? g_hash_table_lookup(names, real) : "");
    }
}

input_list find_user_inputs(const text_list *paths, wanted_files wanted) {
    text_list loose = {0}, sets = {0};
    for (size_t i = 0; i < paths->count; i++) {
        if (!is_folder(paths->items[i])) {
            text_list_add_once(&loose, paths->items[i]);
        }
    }
    input_list inputs = {0};
    for (size_t i = 0; i < loose.count; i++) {
        add_input(&inputs, loose.items[i], "", distinct_end(&loose, i));
    }
    for (size_t i = 0; i < paths->count; i++) {
        if (is_folder(paths->items[i])) {
            add_folder(&inputs, &sets, paths->items[i], wanted);
        }
    }
    name_data_sets(&inputs, &sets);
    text_list_free(&sets);
    text_list_free(&loose);
    return inputs;
}

void input_list_free(input_list *inputs) {
    for (size_t i = 0; i < inputs->count; i++) {
        user_input *file = &inputs->items[i];
        g_free(file->path);
        g_free(file->data_set);
        g_free(file->name);
        g_free(file->answer_path);
        g_free(file->fault);
        input_file_close(&file->stream);
    }
    g_free(inputs->items);
    *inputs = (input_list){0};
}

/* ---- Reading them ---- */

/* The files of a data set tend to draw the same warning, which is told for the first few. */
typedef struct warning_log {
    const char *path;   /* of the file that is being read */
    GHashTable *counts; /* of each message */
} warning_log;

/* Without a log, the file has been read before. */
static void note_warning(void *user, uint64_t line, const char *message) {
    warning_log *log = user;
    if (!log) {
        return;
    }
    size_t *count = g_hash_table_lookup(log->counts, message);
    if (!count) {
        count = g_new0(size_t, 1);
        g_hash_table_insert(log->counts, g_strdup(message), count);
    }
    if (++*count <= MOST_LIKE_WARNINGS) {
        print_reading_warning((void *)input_file_name(log->path), line, message);
    }
}

static void tell_of_the_rest(void *message, void *count, void *user) {
    (void)user;
    if (*(size_t *)count > MOST_LIKE_WARNINGS) {
        warning("and %zu more of the files: %s", *(size_t *)count - MOST_LIKE_WARNINGS,
                (const char *)message);
    }
}

static bool keeps_values(const input_list *inputs) {
    return problem_of(inputs->problem)->descriptor->has_values && !inputs->chosen->binary;
}

static input_options reading_for(const input_list *inputs, warning_log *log) {
    input_options reading = inputs->chosen->reading;
    reading.read.flags |= keeps_values(inputs) ? FB_READ_WIDE : FB_READ_SHAPE;
    reading.connectivity = 0; /* which of those chosen fits is only known afterwards */
    reading.read.warn = note_warning;
    reading.read.user = log;
    return reading;
}

static fb_status parse(const input_list *inputs, const input_file *bytes, warning_log *log,
                       fb_case *result, fb_error *error) {
    const input_options reading = reading_for(inputs, log);
    fb_status status = input_file_try_parse(bytes, inputs->problem, &reading, result, error);
    if (status == FB_OK && !keeps_values(inputs) &&
        problem_of(result->input.problem)->descriptor->has_values) {
        fb_case mask = *result;
        *result = (fb_case){0};
        status = check_background(&mask, &reading, error);
        if (status == FB_OK) {
            status = case_from_shape(inputs->problem, &mask.input.grid, inputs->chosen->seed,
                                     result, error);
        }
        result->record = mask.record;
        fb_case_free(&mask);
    }
    const number_list *given = &inputs->chosen->connectivities;
    for (size_t i = given->count; status == FB_OK && i-- > 0;) {
        if (connectivity_fits(given->items[i], fb_input_shape(&result->input))) {
            result->input.connectivity = given->items[i];
        }
    }
    return status;
}

static fb_status load(const input_list *inputs, const user_input *file, warning_log *log,
                      fb_case *result, fb_error *error) {
    if (!problem_of(inputs->problem)->has_variants) {
        *result = read_case(inputs->problem, file->path);
        return FB_OK;
    }
    if (file->stream.name) {
        return parse(inputs, &file->stream, log, result, error);
    }
    input_file bytes;
    fb_status status = input_file_try_open_as(file->path, inputs->problem, NULL, &bytes, error);
    status = status == FB_OK ? parse(inputs, &bytes, log, result, error) : status;
    input_file_close(&bytes);
    return status;
}

fb_status read_input(const input_list *inputs, const user_input *file, fb_case *result,
                     fb_error *error) {
    return load(inputs, file, NULL, result, error);
}

/* A described problem's reader takes only a path, so what a pipe gave is put into a file. */
static void keep_stream(const input_list *inputs, user_input *file) {
    const input_options reading = reading_for(inputs, NULL);
    file->stream = input_file_open_as(file->path, inputs->problem, &reading);
    if (!problem_of(inputs->problem)->has_variants) {
        g_free(file->path);
        file->path = g_strdup_printf("%s/input-%td", scratch_folder(), file - inputs->items);
        atomic_file copy = atomic_open(file->path);
        fwrite(file->stream.bytes, 1, file->stream.size, copy.stream);
        atomic_commit(&copy);
    }
}

static void examine(const input_list *inputs, user_input *file, warning_log *log) {
    if (!*file->data_set &&
        (strcmp(file->path, "-") == 0 || (!g_file_test(file->path, G_FILE_TEST_IS_REGULAR) &&
                                          g_file_test(file->path, G_FILE_TEST_EXISTS)))) {
        keep_stream(inputs, file);
    }
    fb_case instance = {0};
    fb_error error = {0};
    log->path = file->path;
    const fb_status status = load(inputs, file, log, &instance, &error);
    if (status == FB_ERROR_MEMORY || (status != FB_OK && inputs->count == 1)) {
        die_with(input_file_name(file->path), &error);
    }
    if (status != FB_OK) {
        print_failure(input_file_name(file->path), &error);
        file->fault = g_strdup(error.message);
        return;
    }
    file->shape = fb_input_shape(&instance.input);
    file->many_valued = problem_of(instance.input.problem)->descriptor->has_values &&
                        fb_has_many_values(&instance.input);
    file->record = instance.record;
    fb_case_free(&instance);
}

size_t examine_inputs(input_list *inputs, const selection *chosen, fb_problem problem) {
    inputs->chosen = chosen;
    inputs->problem = problem;
    for (size_t i = 0; i < inputs->count; i++) {
        const char *path = inputs->items[i].path;
        struct stat facts;
        if (strcmp(path, "-") != 0 && lstat(path, &facts) != 0) {
            die(EXIT_USAGE, "%s: cannot read: %s", path, strerror(errno));
        }
    }
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    size_t readable = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        examine(inputs, &inputs->items[i], &(warning_log){.counts = counts});
        readable += !inputs->items[i].fault;
    }
    g_hash_table_foreach(counts, tell_of_the_rest, NULL);
    if (inputs->count > 0 && readable == 0) {
        die(EXIT_USAGE, "no file of --input can be read");
    }
    if (readable * MOST_FILES_PER_READABLE < inputs->count) {
        die(EXIT_USAGE,
            "only %zu of the %zu files can be read as %s, so this looks like the wrong folder or "
            "problem; to use those few, name them",
            readable, inputs->count, problem_of(problem)->info->name);
    }
    return inputs->count - readable;
}
