#include "bench/subjects/problems/description_keys.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/subjects/problems/helpers.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

void fault(const description *form, const char *key, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    die(EXIT_USAGE, "%s: \"%s\": %s", form->path, key, cause);
}

const char *shown(const json_t *value) {
    static char text[64];
    size_t size =
        json_dumpb(value, text, sizeof text - 1, JSON_ENCODE_ANY | JSON_REAL_PRECISION(6));
    if (size >= sizeof text) {
        return "a long value";
    }
    text[size] = '\0';
    return value ? text : "nothing";
}

const json_t *member(const description *form, const char *key) {
    return json_object_get(form->document, key);
}

bool is_printable(const char *text, const char *allowed) {
    for (; *text; text++) {
        if (((unsigned char)*text < ' ' || *text == '\x7f') && !strchr(allowed, *text)) {
            return false;
        }
    }
    return true;
}

const char *read_text(const description *form, const char *key, const char *absent,
                      const char *controls) {
    const json_t *value = member(form, key);
    if (!value && absent) {
        return absent;
    }
    if (!json_is_string(value) || !is_printable(json_string_value(value), controls)) {
        fault(form, key, "found %s, expected printable text in quotes", shown(value));
    }
    return json_string_value(value);
}

interval read_interval(const description *form, const char *key, const json_t *value,
                       interval bounds) {
    const json_t *least = json_array_get(value, 0), *most = json_array_get(value, 1);
    interval found = {json_integer_value(least), json_integer_value(most)};
    if (json_array_size(value) != 2 || !json_is_integer(least) || !json_is_integer(most) ||
        found.least < bounds.least || found.least > found.most || found.most > bounds.most) {
        fault(form, key, "found %s, expected [least, most], two whole numbers from %lld to %lld",
              shown(value), (long long)bounds.least, (long long)bounds.most);
    }
    return found;
}

double read_limit(const description *form, const char *key, double absent, double least,
                  double most) {
    const json_t *value = member(form, key);
    if (value && (!json_is_number(value) || json_number_value(value) < least ||
                  json_number_value(value) > most)) {
        fault(form, key, "found %s, expected a number from %.10g to %.10g", shown(value), least,
              most);
    }
    return value ? json_number_value(value) : absent;
}

json_t *read_object(const description *form, const char *key, const char *example, size_t most) {
    json_t *object = json_object_get(form->document, key);
    if (object && !json_is_object(object)) {
        fault(form, key, "found %s, expected an object such as %s", shown(object), example);
    }
    if (json_object_size(object) > most) {
        fault(form, key, "found %zu of them, expected at most %zu", json_object_size(object), most);
    }
    return object;
}

char *read_program_path(const description *form, const char *key) {
    const char *given = read_text(form, key, NULL, "");
    int folder_length = *given == '/' ? 0 : (int)(base_name(form->path) - form->path);
    char *path = g_strdup_printf("%.*s%s", folder_length, form->path, given);
    struct stat status;
    errno = 0;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
        fault(form, key, "cannot read '%s': %s", path, errno ? strerror(errno) : "it is no file");
    }
    if (!language_of_file(path) && access(path, X_OK) != 0 &&
        !(strcmp(key, "format") == 0 && is_awk_source(path))) {
        fault(form, key,
              "'%s' is no source in a known language, and is not executable; a script needs a #! "
              "line and chmod +x",
              path);
    }
    return path;
}

json_t *load_document(const char *path) {
    size_t size;
    char *text = read_whole_file(path, &size);
    if (!text) {
        die(EXIT_USAGE, "cannot read the description %s: %s", path, strerror(errno));
    }
    size_t start = byte_order_mark_size(text, size);
    json_error_t error;
    json_t *document = json_loadb(text + start, size - start, JSON_REJECT_DUPLICATES, &error);
    free(text);
    if (!document) {
        die(EXIT_USAGE, "%s:%d:%d: not a description in JSON: %s", path, error.line, error.column,
            is_printable(error.text, "") ? error.text : "it is not text");
    }
    if (!json_is_object(document)) {
        die(EXIT_USAGE, "%s: found a list, expected an object that describes a problem", path);
    }
    return document;
}
