/* Finding a Java program's public class in its text, and its main class among the compiled ones. */
#include "bench/subjects/languages/build.h"

#include "bench/base/files.h"

#include <ctype.h>
#include <glib.h>

static bool in_identifier(char character) {
    return isalnum((unsigned char)character) || character == '_' || character == '$' ||
           (unsigned char)character >= 0x80;
}

/* Past the comment, literal, word or single character that starts here. */
static const char *end_of_token(const char *at) {
    static const struct {
        const char *opening, *closing;
    } spans[] = {{"//", "\n"}, {"/*", "*/"}, {"\"\"\"", "\"\"\""}, {"\"", "\""}, {"'", "'"}};
    for (size_t i = 0; i < COUNT_OF(spans); i++) {
        size_t opening = strlen(spans[i].opening), closing = strlen(spans[i].closing);
        if (strncmp(at, spans[i].opening, opening) == 0) {
            bool has_escapes = *at != '/';
            for (at += opening; *at && strncmp(at, spans[i].closing, closing) != 0;) {
                at += has_escapes && at[0] == '\\' && at[1] ? 2 : 1;
            }
            return *at ? at + closing : at;
        }
    }
    const char *end = at + 1;
    while (in_identifier(*at) && in_identifier(*end)) {
        end++;
    }
    return end;
}

static bool is_word(const char *start, const char *end, const char *word) {
    return (size_t)(end - start) == strlen(word) && strncmp(start, word, strlen(word)) == 0;
}

char *java_file_name(const char *text) {
    int depth = 0;
    bool public = false, declared = false;
    for (const char *end; *text; text = end) {
        end = end_of_token(text);
        depth += (*text == '{') - (*text == '}');
        if (depth != 0 || !in_identifier(*text)) {
            continue;
        }
        if (declared) {
            return g_strdup_printf("%.*s.java", (int)(end - text), text);
        }
        public |= is_word(text, end, "public");
        declared = public && (is_word(text, end, "class") || is_word(text, end, "interface") ||
                              is_word(text, end, "enum") || is_word(text, end, "record"));
    }
    return NULL;
}

/* A class file holds each method's name and type as texts, each after the tag 1 and its length in
 * two bytes. */
static bool has_main(const char *path) {
    static const char name[] = "\1\0\4main", type[] = "\1\0\26([Ljava/lang/String;)V";
    size_t size;
    g_autofree char *bytes = read_whole_file(path, &size);
    return bytes && memmem(bytes, size, name, sizeof name - 1) &&
           memmem(bytes, size, type, sizeof type - 1);
}

char *java_main_class(const char *folder, const char *file_name) {
    char *best = NULL;
    text_list files = list_folder(folder);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i], *name = base_name(path);
        if (g_str_has_suffix(name, ".class") && has_main(path) &&
            (!best || strncmp(name, file_name, strlen(name) - strlen("class")) == 0)) {
            const char *relative = path + strlen(folder) + 1;
            g_free(best);
            best = g_strndup(relative, strlen(relative) - strlen(".class"));
        }
    }
    text_list_free(&files);
    return best ? g_strdelimit(best, "/", '.') : NULL;
}
