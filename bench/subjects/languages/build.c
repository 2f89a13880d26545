/* Building a source in a private folder. */
#include "bench/subjects/languages/build.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/user_text.h"

#include <errno.h>
#include <glib.h>

static const run_limits build_limits = {.seconds = 300, .memory_mb = 4096};
enum { STATUS_NOT_FOUND = 127 }; /* of a wrapper script whose tool is gone */

char *explicit_path(const char *path) {
    return g_strdup_printf("%s%s", strchr(path, '/') && !strchr("-@", *path) ? "" : "./", path);
}

/* NULL if none is missing. */
static char *describe_missing_tool(const language *wanted) {
    const char *const steps[] = {wanted->build, wanted->run};
    for (size_t i = 0, variables; i < COUNT_OF(steps); i++) {
        g_auto(GStrv) call = command_words(steps[i], NULL, &variables);
        const char *tool = call[variables];
        g_autofree char *path = g_find_program_in_path(tool);
        if (!path && *tool != '{') {
            return g_strdup_printf("%s needs %s, which is not on PATH; install the package %s",
                                   wanted->name, tool, wanted->package);
        }
    }
    return NULL;
}

/* A judge gets pasted text. So the copy loses what an editor may have left in the file, and a
 * compiler refuses: a byte order mark, and the bytes of comments in an older encoding. */
static char *copy_source(const program *built) {
    size_t size;
    g_autofree char *text = read_whole_file(built->name, &size);
    if (!text) {
        die(EXIT_USAGE, "cannot read %s: %s", built->name, strerror(errno));
    }
    g_autofree char *clean = copy_as_utf8(text);
    memcpy(text, clean, strlen(clean));
    size_t mark = strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    const language *lang = built->language;
    g_autofree char *demanded = lang->name_copy ? lang->name_copy(text + mark) : NULL;
    char *path = g_strdup_printf("%s/%.250s", built->folder, demanded ? demanded : lang->copy_name);
    atomic_file copy = atomic_open(path);
    fwrite(text + mark, 1, size - mark, copy.stream);
    atomic_commit(&copy);
    return path;
}

static child_result compile_as(program *built, const char *dialect) {
    child_request request = {.output_limit = 1 << 20};
    apply_limits(&build_limits, &request);
    built->dialect = dialect;
    child_result result = run_words(built, built->language->build, request);
    exit_if_interrupted();
    return result;
}

/* If every dialect refuses the source, the first one's words count. */
static child_result compile(program *built) {
    const char *const *dialects = built->language->dialects;
    child_result first = compile_as(built, dialects[0]);
    bool refused = first.outcome == CHILD_EXITED && first.code != 0;
    for (size_t i = 1; refused && i < MOST_DIALECTS && dialects[i]; i++) {
        child_result other = compile_as(built, dialects[i]);
        if (other.outcome == CHILD_EXITED && other.code == 0) {
            child_result_free(&first);
            return other;
        }
        child_result_free(&other);
    }
    return first;
}

static char *describe_broken_tool(const language *lang, const child_result *run) {
    const char *cause = run->outcome == CHILD_NOT_STARTED ? strerror(run->code) : run->error_head;
    return g_strdup_printf("the toolchain for %s does not work (%.*s); install the package %s",
                           lang->name, (int)strcspn(cause, "\n"), cause, lang->package);
}

static void take_compiler_result(program *built, const child_result *run) {
    const language *lang = built->language;
    if (run->outcome == CHILD_NOT_STARTED ||
        (run->outcome == CHILD_EXITED && run->code == STATUS_NOT_FOUND)) {
        built->machine_error = describe_broken_tool(lang, run);
    } else if (run->outcome == CHILD_TIME_LIMIT || run->outcome == CHILD_MEMORY_LIMIT) {
        built->compile_error = g_strdup_printf("the compiler needed more than %g s or %g MB",
                                               build_limits.seconds, build_limits.memory_mb);
    } else if (run->outcome != CHILD_EXITED || run->code != 0) {
        built->compile_error = g_strdup(*run->error_head ? run->error_head : run->output);
    } else if (lang->find_entry &&
               !(built->entry = lang->find_entry(built->folder, base_name(built->source)))) {
        built->compile_error = g_strdup("no class has a method main(String[])");
    }
    built->runtime = g_strdup_printf("%.*s", (int)strcspn(run->output, "\n"), run->output);
}

void build_source(program *built) {
    static unsigned built_count;
    built->machine_error = describe_missing_tool(built->language);
    if (built->machine_error) {
        return;
    }
    built->folder = g_strdup_printf("%s/program-%u", scratch_folder(), ++built_count);
    make_folders(built->folder);
    built->source = built->language->copy_name ? copy_source(built) : explicit_path(built->name);
    child_result run = compile(built);
    take_compiler_result(built, &run);
    child_result_free(&run);
}
