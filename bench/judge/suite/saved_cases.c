/* Writing cases with their answers, and finding those that others wrote. */
#include "bench/judge/suite/saved_cases.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/input_file.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void require_writable_folder(const char *folder) {
    make_folders(folder);
    if (access(folder, W_OK | X_OK) != 0) {
        die(EXIT_MACHINE, "cannot write in %s: %s", folder, strerror(errno));
    }
}

void save_input(const char *path, const fb_case *instance) {
    atomic_file file = atomic_open(path);
    write_case(file.stream, path, instance);
    atomic_commit(&file);
}

void save_case(const char *stem, const fb_case *instance) {
    char *input_path = format_text("%s.in", stem), *answer_path = format_text("%s.ans", stem);
    size_t size;
    char *answer = right_output(instance, &size);
    if (answer) {
        atomic_file input = atomic_open(input_path), output = atomic_open(answer_path);
        write_case(input.stream, input_path, instance);
        if (fwrite(answer, 1, size, output.stream) != size || fflush(output.stream) != 0) {
            die(EXIT_MACHINE, "cannot write %s: %s", answer_path, strerror(errno));
        }
        if (output.temporary) {
            unlink(output.path); /* both new files are written by now */
        }
        atomic_commit(&input);
        atomic_commit(&output);
    } else {
        unlink(answer_path);
        save_input(input_path, instance);
    }
    free(answer);
    free(input_path);
    free(answer_path);
}

/* The length of an input's path before its .in, or 0 if the name is no input's. Polygon's tests
 * have no extension; nor have README and Makefile, but those start with a capital. */
static int stem_length(const char *path) {
    const char *name = base_name(path), *extension = strrchr(name, '.');
    if (!extension) {
        return isupper((unsigned char)*name) ? 0 : (int)strlen(path);
    }
    return strcmp(extension, ".in") == 0 ? (int)(extension - path) : 0;
}

text_list list_case_files(const char *path) {
    text_list inputs = {0};
    if (!is_folder(path)) {
        text_list_add(&inputs, path);
        return inputs;
    }
    text_list files = list_folder(path);
    for (size_t i = 0; i < files.count; i++) {
        if (stem_length(files.items[i]) > 0) {
            text_list_add(&inputs, files.items[i]);
        }
    }
    text_list_free(&files);
    if (inputs.count == 0) {
        die(EXIT_USAGE, "the folder %s holds no .in file", path);
    }
    return inputs;
}

/* NULL if there is none. Free the result. */
static char *find_answer_file(const char *path) {
    static const char *const extensions[] = {"ans", "out", "a"};
    for (size_t i = 0; i < COUNT_OF(extensions) && stem_length(path) > 0; i++) {
        char *answer_path = format_text("%.*s.%s", stem_length(path), path, extensions[i]);
        if (access(answer_path, F_OK) == 0) {
            return answer_path;
        }
        free(answer_path);
    }
    return NULL;
}

bool has_answer_file(const char *path) {
    char *answer_path = find_answer_file(path);
    bool found = answer_path != NULL;
    free(answer_path);
    return found;
}

char *answer_file_disagreement(const char *path, const fb_case *instance) {
    char *answer_path = find_answer_file(path);
    if (!answer_path) {
        return NULL;
    }
    size_t size, right_size;
    char *theirs = read_whole_file(answer_path, &size), *right = NULL, *words = NULL;
    fb_difference difference;
    if (!theirs) {
        words = format_text("cannot read %s: %s", answer_path, strerror(errno));
    } else if ((right = right_output(instance, &right_size)) &&
               fb_describe_output_difference(problem_of(instance->input.problem)->descriptor, right,
                                             right_size, theirs, size, &difference)) {
        words = format_text("%s disagrees with our answer: %s", answer_path, difference.text);
    }
    free(right);
    free(theirs);
    free(answer_path);
    return words;
}
