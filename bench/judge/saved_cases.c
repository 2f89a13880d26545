/* Writing cases with their answers. */
#include "bench/judge/test_sets.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

typedef struct case_file {
    char *path, *text; /* the text is NULL for an answer that an interrupt has kept from us */
    size_t size;
    bool saved; /* the file holds the text already */
} case_file;

static void case_file_clear(case_file *file) {
    g_free(file->path);
    g_free(file->text);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(case_file, case_file_clear)

static case_file file_of(const char *stem, const fb_case *instance, bool answer) {
    case_file file = {.path = g_strconcat(stem, answer ? ".ans" : ".in", NULL)};
    file.text = (answer ? right_output : case_text)(instance, &file.size);
    g_autofree char *present = NULL;
    size_t size;
    file.saved = file.text && g_file_test(file.path, G_FILE_TEST_IS_REGULAR) &&
                 g_file_get_contents(file.path, &present, &size, NULL) && size == file.size &&
                 memcmp(present, file.text, size) == 0;
    return file;
}

bool may_save_case(const char *stem, const fb_case *instance) {
    for (int answer = 0; answer <= 1; answer++) {
        g_autofree char *path = g_strconcat(stem, answer ? ".ans" : ".in", NULL);
        const file_origin origin = origin_of_file(path);
        if (origin == FILE_EDITED || origin == FILE_UNMARKED) {
            g_auto(case_file) file = file_of(stem, instance, answer);
            if (!file.saved) {
                return false;
            }
        }
    }
    return true;
}

static void write_file(const case_file *file) {
    if (file->text && !file->saved) {
        atomic_file output = output_open(file->path);
        fwrite(file->text, 1, file->size, output.stream);
        output_commit(&output);
    }
}

void save_case(const char *stem, const fb_case *instance) {
    g_auto(case_file) input = file_of(stem, instance, false);
    g_auto(case_file) answer = file_of(stem, instance, true);
    if (!input.saved && !answer.saved) {
        remove_output(answer.path);
    }
    write_file(&input);
    write_file(&answer);
}

void require_writable_folder(const char *folder) {
    make_folders(folder);
    if (access(folder, W_OK | X_OK) != 0) {
        die(EXIT_MACHINE, "cannot write in %s: %s", folder, strerror(errno));
    }
}

case_schedule *require_schedule(case_schedule *schedule) {
    if (!schedule) {
        die(EXIT_MACHINE, "out of memory");
    }
    return schedule;
}

fb_case scheduled_case(case_schedule *schedule, uint64_t index, case_name *name) {
    fb_case instance;
    fb_error error;
    require_success(schedule_case(schedule, index, &instance, name, &error), NULL, &error);
    return instance;
}
