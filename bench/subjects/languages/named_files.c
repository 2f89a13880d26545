/* Programs that read and write named files, as on USACO. Each runs in a folder of its own. */
#include "bench/subjects/languages/build.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/programs.h"

#include <errno.h>
#include <glib.h>
#include <unistd.h>

char *make_workplace(void) {
    static unsigned count;
    char *folder = g_strdup_printf("%s/files-%u", scratch_folder(), ++count);
    make_folders(folder);
    return folder;
}

char *word_from_elsewhere(const char *word, bool is_first, const named_files *files) {
    const char *name = g_str_has_prefix(word, "./") ? word + 2 : word;
    if (!files->input || *word == '/' || (is_first && !strchr(word, '/')) ||
        strcmp(name, files->input) == 0 || strcmp(name, files->output) == 0 ||
        access(word, F_OK) != 0) {
        return g_strdup(word);
    }
    g_autofree char *here = g_get_current_dir();
    return g_build_filename(here, name, NULL);
}

void lay_out_files(const program *prepared, child_request *request) {
    g_autofree char *input = g_build_filename(prepared->workplace, prepared->files.input, NULL);
    g_autofree char *output = g_build_filename(prepared->workplace, prepared->files.output, NULL);
    remove(output);
    remove(input);
    if (!g_file_set_contents_full(input, request->input, (gssize)request->input_size,
                                  G_FILE_SET_CONTENTS_NONE, 0600, NULL)) {
        die(EXIT_MACHINE, "cannot write %s: %s", input, strerror(errno));
    }
    request->folder = prepared->workplace;
    request->file_limit = request->output_limit + 1;
    request->input = prepared->files.optional ? request->input : NULL;
}

bool wrote_output_file(const program *prepared) {
    g_autofree char *path = g_build_filename(prepared->workplace, prepared->files.output, NULL);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

void collect_output_file(const program *prepared, size_t output_limit, child_result *result) {
    g_autofree char *path = g_build_filename(prepared->workplace, prepared->files.output, NULL);
    size_t size = 0;
    char *text = wrote_output_file(prepared) ? read_whole_file(path, &size) : NULL;
    if ((!text && prepared->files.optional) || result->outcome == CHILD_OUTPUT_LIMIT) {
        free(text);
        return;
    }
    free(result->output);
    result->output = text ? text : g_strdup("");
    result->output_size = MIN(size, output_limit);
    if (size > output_limit && result->outcome != CHILD_INTERRUPTED) {
        result->outcome = CHILD_OUTPUT_LIMIT;
    }
}

/* The files are links to descriptors, so that no copying is timed. */
char *streams_as_files(const named_files *files) {
    g_autofree char *folder = make_workplace(), *quoted = shell_quote(folder);
    g_autofree char *input = g_build_filename(folder, files->input, NULL);
    g_autofree char *output = g_build_filename(folder, files->output, NULL);
    if (symlink("/dev/fd/8", input) != 0 || symlink("/dev/fd/9", output) != 0) {
        die(EXIT_MACHINE, "cannot make a link in %s: %s", folder, strerror(errno));
    }
    return g_strdup_printf("cd %s && exec 8<&0 9>&1 </dev/null >/dev/null", quoted);
}

char *command_script(const char *line, const program_rules *rules) {
    const named_files *files = &rules->base.files;
    if (!files->input) {
        return g_strdup(line);
    }
    g_autofree char *start = streams_as_files(files);
    GString *script = g_string_new(start);
    g_string_append(script, " &&");
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    for (size_t i = 0; words[i]; i++) {
        g_autofree char *whole = word_from_elsewhere(words[i], i == 0, files);
        g_autofree char *quoted = shell_quote(whole);
        g_string_append_printf(script, " %s", strcmp(whole, words[i]) == 0 ? whole : quoted);
    }
    return g_string_free(script, FALSE);
}
