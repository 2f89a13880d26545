#include "bench/subjects/problems/helpers.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "generators/cases/edit.h"

#include <ctype.h>
#include <glib.h>
#include <inttypes.h>

/* A helper has to be right, not fast. */
static const double time_factor = 4, memory_factor = 2;
/* The problem's limits say nothing of what it takes to write a case, or to check one or its output.
 */
static const double least_seconds = 10, least_memory_mb = 1024;
/* A shell ends with this status or a higher one if its command could not start, or was killed. */
enum { SHELL_FAILED = 126, LAST_SHELL_STATUS = 128 + 64 };

static const struct {
    const char *key, *title;
} roles[HELPER_COUNT] = {{"reference", "reference"},
                         {"validator", "validator"},
                         {"format", "format program"},
                         {"checker", "checker"}};

static const char *fault_folder = "floodbench-failures";

void keep_reference_faults_in(const char *folder) {
    fault_folder = folder;
}

bool is_awk_source(const char *path) {
    return g_str_has_suffix(path, ".awk") && !looks_like_program(path);
}

/* awk would open the seed as a file. So the script is told it as a variable instead. */
static program prepare_helper(const char *path, helper_role role, const program_rules *rules) {
    if (role != FORMAT || !is_awk_source(path)) {
        return program_prepare(path, rules);
    }
    g_autofree char *script = g_canonicalize_filename(path, NULL);
    char *words[] = {"sh", "-c", "exec awk -v seed=\"$1\" -f \"$0\"", script, NULL};
    program prepared = program_from_command(words, rules);
    g_free(prepared.name);
    prepared.name = g_strdup(path);
    return prepared;
}

const program *built_helper(const description *form, helper_role role) {
    static program helpers[HELPER_COUNT];
    const char *const paths[HELPER_COUNT] = {form->reference, form->validator, form->format,
                                             form->checker};
    program *helper = &helpers[role];
    if (!helper->name) {
        problem_terms terms = {.seconds = time_factor * form->seconds,
                               .memory_mb = memory_factor * form->memory_mb};
        if (role == REFERENCE) {
            terms.files = (named_files){form->input_file, form->output_file, true};
        } else {
            terms.seconds = MAX(terms.seconds, least_seconds);
            terms.memory_mb = MAX(terms.memory_mb, least_memory_mb);
        }
        *helper = prepare_helper(paths[role], role, &(program_rules){.base = terms});
    }
    if (helper->compile_error) {
        die(EXIT_USAGE, "%s: \"%s\": %s does not compile:\n%s", form->path, roles[role].key,
            paths[role], helper->compile_error);
    }
    return helper;
}

const char *last_words(char *text) {
    char *line_end = strrchr(g_strchomp(text), '\n'), *start = line_end ? line_end + 1 : text;
    for (char *at = start; *at; at++) {
        *at = (char)(iscntrl((unsigned char)*at) ? '?' : *at);
    }
    return start;
}

char *describe_ending(const program *helper, const child_result *run) {
    switch (run->outcome) {
    case CHILD_TIME_LIMIT:
        return g_strdup_printf("was still running after %g s", helper->limits.seconds);
    case CHILD_MEMORY_LIMIT:
        return g_strdup_printf("passed %g MB of memory", helper->limits.memory_mb);
    case CHILD_OUTPUT_LIMIT:
        return g_strdup_printf("printed more than %d MB", MOST_OUTPUT >> 20);
    case CHILD_SIGNALED:
        return g_strdup_printf("crashed with signal %d (%s)", run->code, strsignal(run->code));
    default:
        return g_strdup_printf("exited with status %d", run->code);
    }
}

bool succeeded(const child_result *run) {
    return run->outcome == CHILD_EXITED && run->code == 0;
}

/* The signs are those of Python, the JVM, Rust, Go, Node and awk. A failed assertion is a choice.
 */
bool ended_by_accident(const child_result *run) {
    static const char signs[] =
        "^Traceback \\(most recent|^Exception in thread|panicked at|^panic: |"
        "^Node\\.js v|^[gm]?awk: |^\\S+: (line )?\\d+: [Ss]yntax error";
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_MULTILINE;
    if (run->outcome != CHILD_EXITED ||
        (run->code >= SHELL_FAILED && run->code <= LAST_SHELL_STATUS)) {
        return true;
    }
    return run->code != 0 && !strstr(run->error_tail, "AssertionError") &&
           (g_regex_match_simple(signs, run->error_head, flags, 0) ||
            g_regex_match_simple(signs, run->error_tail, flags, 0));
}

char *save_evidence(helper_role role, uint64_t key, const char *extension, const char *text,
                    size_t size) {
    char *path =
        g_strdup_printf("%s/%s-%s-%010" PRIx64 ".%s", fault_folder, described_problem()->file_name,
                        roles[role].key, random_mix(key) >> 24, extension);
    make_folders(fault_folder);
    atomic_file file = output_open(path);
    fwrite(text, 1, size, file.stream);
    output_commit(&file);
    return path;
}

void blame(const description *form, helper_role role, const char *fault, child_result *run,
           const char *text, size_t size) {
    const char *path = save_evidence(role, hash_bytes(0, text, size), "in", text, size);
    const char *words = last_words(run->error_tail);
    fflush(stdout);
    die(EXIT_USAGE, "the %s is at fault: %s %s on the case saved as %s%s%s", roles[role].title,
        built_helper(form, role)->name, fault, path, *words ? "\nit said: " : "", words);
}
