/* Which files of a folder are the tests, as Kattis, Polygon and others lay them out. */
#include "bench/subjects/problems/problem.h"

#include "bench/base/files.h"
#include "bench/subjects/languages/program.h"

#include <glib.h>

static const char *const answer_extensions[] = {".ans", ".out", ".a", ".ANS", ".OUT", NULL};

/* Only these folders of a package hold its tests. It is known by the first file. */
static const char *const packages[][3] = {{"problem.yaml", "data/sample/", "data/secret/"},
                                          {"problem.xml", "tests/", "pretests/"}};
/* These test a package's validator or checker, and many of their cases are meant to be illegal. */
static const char *const other_folders[] = {"invalid_input",   "invalid_inputs", "invalid_output",
                                            "invalid_outputs", "valid_output",   "validator-tests",
                                            "checker-tests",   "stresses",       NULL};

/* The length of an input's path before its .in; 0 if it has another extension. */
static size_t stem_length(const char *path) {
    const char *extension = strrchr(base_name(path), '.');
    if (!extension) {
        return strlen(path);
    }
    return g_ascii_strcasecmp(extension, ".in") == 0 ? (size_t)(extension - path) : 0;
}

char **answer_files(const char *input) {
    char **found = g_new0(char *, COUNT_OF(answer_extensions));
    for (size_t i = 0, count = 0; answer_extensions[i] && stem_length(input) > 0; i++) {
        g_autofree char *path =
            g_strdup_printf("%.*s%s", (int)stem_length(input), input, answer_extensions[i]);
        if (g_file_test(path, G_FILE_TEST_EXISTS | G_FILE_TEST_IS_SYMLINK) &&
            !(g_str_has_suffix(path, "a.out") && looks_like_program(path))) {
            found[count++] = g_steal_pointer(&path);
        }
    }
    return found;
}

bool is_surely_test_case(const char *path) {
    const char *name = base_name(path);
    if (strchr(name, '.')) {
        return stem_length(path) > 0;
    }
    g_auto(GStrv) answers = answer_files(path);
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer does not see g_autofree
    return (answers[0] || !name[strspn(name, "0123456789")]) && !looks_like_program(path);
}

bool may_be_test_case(const char *path) {
    const char *name = base_name(path);
    return is_surely_test_case(path) ||
           (!strchr(name, '.') && !g_ascii_isupper(*name) && strcmp(name, "makefile") != 0 &&
            !looks_like_program(path));
}

bool is_among_tests(const char *folder, const char *path) {
    const char *rest = path + strlen(folder);
    for (rest += *rest == '/';; rest = strchr(rest, '/') + 1) {
        for (size_t i = 0; i < COUNT_OF(packages); i++) {
            g_autofree char *sign =
                g_strdup_printf("%.*s%s", (int)(rest - path), path, packages[i][0]);
            if (g_file_test(sign, G_FILE_TEST_EXISTS)) {
                return g_str_has_prefix(rest, packages[i][1]) ||
                       g_str_has_prefix(rest, packages[i][2]);
            }
        }
        g_autofree char *name = g_strndup(rest, strcspn(rest, "/"));
        if (!strchr(rest, '/') || g_strv_contains(other_folders, name)) {
            return !strchr(rest, '/');
        }
    }
}
