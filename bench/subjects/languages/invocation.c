/* Filling in and running a command line of the table of languages. */
#include "bench/subjects/languages/build.h"

#include <glib.h>

/* Of the memory limit, this much is left to a runtime for its own code and data. */
static const double runtime_mb = 64, most_runtime_stack_mb = 512;

static char *replace_all(const char *text, const char *old, const char *new) {
    g_auto(GStrv) parts = g_strsplit(text, old, -1);
    return g_strjoinv(new, parts);
}

/* A value is never searched, since a path may hold braces too. */
static char *fill_in(const char *word, const program *built) {
    const double memory_mb = built->limits.memory_mb, half = memory_mb / 2;
    g_autofree char *heap =
        g_strdup_printf("%.0f", half > runtime_mb ? memory_mb - runtime_mb : half + 2);
    g_autofree char *stack =
        g_strdup_printf("%.0f", CLAMP(built->limits.stack_mb, 1, most_runtime_stack_mb));
    const char *const values[][2] = {
        {"{source}", built->source}, {"{folder}", built->folder},   {"{runtime}", built->runtime},
        {"{class}", built->entry},   {"{dialect}", built->dialect}, {"{heap}", heap},
        {"{stack}", stack}};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (strstr(word, values[i][0])) {
            return replace_all(word, values[i][0], values[i][1]);
        }
    }
    return g_strdup(word);
}

char **command_words(const char *words, const program *built, size_t *variables) {
    char **split = g_strsplit(words, " ", -1);
    for (*variables = 0; strchr(split[*variables], '=');) {
        ++*variables;
    }
    for (char **word = split; built && *word; word++) {
        g_autofree char *unfilled = *word;
        *word = fill_in(unfilled, built);
    }
    return split;
}

/* A longer name is left alone where it would push the end out of a full buffer. */
static void name_users_file(const program *built, char message[ERROR_END_SIZE]) {
    g_autofree char *renamed = replace_all(message, built->source, built->name);
    if (strlen(renamed) < ERROR_END_SIZE) {
        g_strlcpy(message, renamed, ERROR_END_SIZE);
    }
}

child_result run_words(const program *built, const char *words, child_request request) {
    size_t variables;
    g_auto(GStrv) call = command_words(words, built, &variables);
    g_auto(GStrv) environment = g_new0(char *, variables + 1);
    for (size_t i = 0; i < variables; i++) {
        environment[i] = g_strdup(call[i]);
    }
    g_autoptr(GPtrArray) argv = g_ptr_array_new();
    char *const *const parts[] = {call + variables, request.argv};
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        for (char *const *word = parts[i]; word && *word; word++) {
            g_ptr_array_add(argv, *word);
        }
    }
    g_ptr_array_add(argv, NULL);
    request.argv = (char **)argv->pdata;
    request.environment = environment;
    child_result result = child_run(&request);
    name_users_file(built, result.error_head);
    name_users_file(built, result.error_tail);
    return result;
}
