/* Filling in and running a command line of the table of languages. */
#include "bench/subjects/languages/invocation.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Of the memory limit, this much is left to a runtime for its own code and data. */
static const double runtime_mb = 64, most_runtime_stack_mb = 512;

/* Takes over `text`. */
static char *replace_all(char *text, const char *old, const char *new) {
    size_t done = 0;
    for (const char *found; (found = strstr(text + done, old));) {
        char *changed =
            format_text("%.*s%s%s", (int)(found - text), text, new, found + strlen(old));
        done = (size_t)(found - text) + strlen(new);
        free(text);
        text = changed;
    }
    return text;
}

/* Takes over `word`. A value is never searched, since a path may hold braces too. */
static char *fill_in(char *word, const program *built) {
    const run_limits *limits = &built->limits;
    char heap[32], stack[32];
    double half = limits->memory_mb / 2;
    snprintf(heap, sizeof heap, "%.0f",
             half > runtime_mb ? limits->memory_mb - runtime_mb : half + 2);
    snprintf(stack, sizeof stack, "%.0f",
             limits->stack_mb < 1                       ? 1
             : limits->stack_mb < most_runtime_stack_mb ? limits->stack_mb
                                                        : most_runtime_stack_mb);
    const char *const values[][2] = {
        {"{source}", built->source}, {"{folder}", built->folder},   {"{runtime}", built->runtime},
        {"{class}", built->entry},   {"{dialect}", built->dialect}, {"{heap}", heap},
        {"{stack}", stack}};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (strstr(word, values[i][0])) {
            return replace_all(word, values[i][0], values[i][1]);
        }
    }
    return word;
}

invocation invoke(const char *words, const program *built) {
    invocation call = {0};
    for (size_t length; *words; words += length + (words[length] == ' ')) {
        length = strcspn(words, " ");
        char *word = format_text("%.*s", (int)length, words);
        bool variable = call.argv.count == 0 && strchr(word, '=');
        word = built ? fill_in(word, built) : word;
        text_list_add(variable ? &call.environment : &call.argv, word);
        free(word);
    }
    return call;
}

void invocation_free(invocation *call) {
    text_list_free(&call->environment);
    text_list_free(&call->argv);
}

/* A longer name is left alone where it would push the end out of a full buffer. */
static void name_users_file(const program *built, char message[ERROR_END_SIZE]) {
    char *renamed = replace_all(copy_text(message), built->source, built->name);
    if (strlen(renamed) < ERROR_END_SIZE) {
        memcpy(message, renamed, strlen(renamed) + 1);
    }
    free(renamed);
}

child_result run_words(const program *built, const char *words, child_request request) {
    invocation call = invoke(words, built);
    request.argv = call.argv.items;
    request.environment = call.environment.items;
    child_result result = child_run(&request);
    invocation_free(&call);
    name_users_file(built, result.error_head);
    name_users_file(built, result.error_tail);
    return result;
}
