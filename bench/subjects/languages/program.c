/* Telling what kind of program a file is, and running it under its limits. */
#include "bench/subjects/languages/program.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/programs.h"
#include "bench/subjects/languages/build.h"
#include "bench/subjects/problems/description.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

problem_terms base_limits(const fb_problem_info *problem) {
    const description *form = problem_of(problem->problem)->form;
    problem_terms terms = {.seconds = problem->time_limit_ms / 1000.0,
                           .memory_mb = problem->memory_limit_mb};
    if (form) {
        terms.no_allowances = !form->allowances;
        terms.files = (named_files){.input = form->input_file, .output = form->output_file};
    }
    return terms;
}

static double allow(double given, double base, const allowance *extra) {
    return given > 0 ? given : extra ? base * extra->factor + extra->extra : base;
}

run_limits limits_for(const language *lang, const program_rules *rules) {
    const run_limits *given = &rules->given;
    const problem_terms *base = &rules->base;
    lang = base->no_allowances ? NULL : lang;
    double memory_mb = allow(given->memory_mb, base->memory_mb, lang ? &lang->megabytes : NULL);
    return (run_limits){allow(given->seconds, base->seconds, lang ? &lang->seconds : NULL),
                        memory_mb, allow(given->stack_mb, memory_mb, NULL)};
}

void apply_limits(const run_limits *limits, child_request *request) {
    request->time_limit = limits->seconds;
    request->memory_limit = (uint64_t)(limits->memory_mb * MEGABYTE);
    request->stack_limit = (uint64_t)(limits->stack_mb * MEGABYTE);
}

char *describe_limits(const run_limits *limits) {
    return limits->stack_mb == limits->memory_mb
               ? g_strdup_printf("%g s, %g MB", limits->seconds, limits->memory_mb)
               : g_strdup_printf("%g s, %g MB, a stack of %g MB", limits->seconds,
                                 limits->memory_mb, limits->stack_mb);
}

static bool is_binary(const char *path) {
    size_t size;
    g_autofree char *bytes = read_whole_file(path, &size);
    return bytes && strlen(bytes) < size;
}

/* NULL if it can be read. */
static const char *why_unreadable(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0 || access(path, R_OK) != 0) {
        return strerror(errno);
    }
    return S_ISREG(status.st_mode) ? NULL : "it is not a regular file";
}

void require_readable(const char *path) {
    const char *cause = why_unreadable(path);
    if (cause) {
        die(EXIT_USAGE, "cannot read %s: %s", path, cause);
    }
}

const language *source_language(const char *path, const language *chosen) {
    const language *named = language_of_file(path);
    if (named) {
        return chosen && same_sources(chosen, named) ? chosen : named;
    }
    if (chosen && !is_binary(path)) {
        return chosen;
    }
    if (access(path, X_OK) != 0) {
        die(EXIT_USAGE,
            "%s is no executable, and its extension is no known language's; give --language", path);
    }
    return NULL;
}

/* PyPy sizes its nursery by the CPU's cache, and with a small one it collects so often that a right
 * program takes three times as long. Any command may turn out to start PyPy, so all inherit this.
 */
static program start_program(const char *name, const language *lang, const program_rules *rules) {
    g_setenv("PYPY_GC_NURSERY", "4M", FALSE);
    return (program){.name = g_strdup(name),
                     .language = lang,
                     .limits = limits_for(lang, rules),
                     .files = rules->base.files,
                     .workplace = rules->base.files.input ? make_workplace() : NULL};
}

static void add_word(program *prepared, const char *word) {
    g_autofree char *whole =
        word_from_elsewhere(word, prepared->command.count == 0, &prepared->files);
    text_list_add(&prepared->command, whole);
}

program program_from_command(char *const *words, const program_rules *rules) {
    program prepared = start_program(words[0], rules->language, rules);
    for (; *words; words++) {
        add_word(&prepared, *words);
        protect_input(*words);
    }
    return prepared;
}

program program_try_prepare(const char *path, const program_rules *rules) {
    const language *lang = source_language(path, rules->language);
    program prepared = start_program(path, lang ? lang : rules->language, rules);
    protect_input(path);
    const char *unreadable = why_unreadable(path);
    if (unreadable) {
        prepared.machine_error = g_strdup_printf("cannot read it: %s", unreadable);
    } else if (lang) {
        build_source(&prepared);
    } else {
        g_autofree char *executable = explicit_path(path);
        add_word(&prepared, executable);
    }
    return prepared;
}

program program_prepare(const char *path, const program_rules *rules) {
    require_readable(path);
    program prepared = program_try_prepare(path, rules);
    if (prepared.machine_error) {
        die(EXIT_MACHINE, "%s: %s", path, prepared.machine_error);
    }
    return prepared;
}

void program_free(program *prepared) {
    text_list_free(&prepared->command);
    free(prepared->name);
    free(prepared->compile_error);
    free(prepared->machine_error);
    free(prepared->folder);
    free(prepared->source);
    free(prepared->runtime);
    free(prepared->entry);
    free(prepared->workplace);
    *prepared = (program){0};
}

static _Noreturn void reject_command(const char *name, int cause) {
    const char *hint = "";
    if (cause == ENOENT && strchr(name, ' ')) {
        hint = " (no shell is used: give each argument as a word of its own)";
    } else if (cause == ENOENT && !strchr(name, '/')) {
        hint = " (a name without a slash is looked up on PATH; a file here needs ./)";
    }
    die(cause == ENOMEM || cause == EAGAIN ? EXIT_MACHINE : EXIT_USAGE, "cannot run '%s': %s%s",
        name, strerror(cause), hint);
}

child_result program_run(const program *prepared, const char *input, size_t input_size,
                         size_t output_limit) {
    return program_call(
        prepared,
        (child_request){.input = input, .input_size = input_size, .output_limit = output_limit});
}

static child_result run_command(const program *prepared, child_request request) {
    text_list words = {0};
    for (size_t i = 0; i < prepared->command.count; i++) {
        text_list_add(&words, prepared->command.items[i]);
    }
    for (char *const *word = request.argv; word && *word; word++) {
        text_list_add(&words, *word);
    }
    request.argv = words.items;
    child_result result = child_run(&request);
    text_list_free(&words);
    return result;
}

child_result program_call(const program *prepared, child_request request) {
    request.folder = prepared->folder;
    request.excuse_waiting = true;
    apply_limits(&prepared->limits, &request);
    if (prepared->files.input) {
        lay_out_files(prepared, &request);
    }
    const language *lang = prepared->language;
    child_result result =
        prepared->source ? run_words(prepared, lang->run, request) : run_command(prepared, request);
    if (result.outcome == CHILD_NOT_STARTED && prepared->source) {
        die(EXIT_MACHINE, "cannot run what was built from %s in %s: %s", prepared->name,
            prepared->folder, strerror(result.code));
    }
    if (result.outcome == CHILD_NOT_STARTED) {
        reject_command(prepared->name, result.code);
    }
    bool crashed =
        result.outcome == CHILD_SIGNALED || (result.outcome == CHILD_EXITED && result.code);
    if (crashed && lang && lang->out_of_memory &&
        (strstr(result.error_head, lang->out_of_memory) ||
         strstr(result.error_tail, lang->out_of_memory))) {
        result.outcome = CHILD_MEMORY_LIMIT;
    }
    if (prepared->files.input) {
        collect_output_file(prepared, request.output_limit, &result);
    }
    return result;
}

static void append_quoted(GString *line, const char *before, const char *word) {
    g_autofree char *quoted = shell_quote(word);
    g_string_append_printf(line, "%s%s", before, quoted);
}

char *program_script(const program *prepared) {
    GString *line = g_string_new("");
    size_t variables = 0;
    g_auto(GStrv) words = prepared->source
                              ? command_words(prepared->language->run, prepared, &variables)
                              : g_strdupv(prepared->command.items);
    if (prepared->files.input) {
        g_autofree char *start = streams_as_files(&prepared->files);
        g_string_append(line, start);
    } else if (prepared->source) {
        append_quoted(line, "cd ", prepared->folder);
    }
    for (size_t i = 0; words[i]; i++) {
        const char *start = line->len ? " && exec " : "exec ";
        append_quoted(line, i < variables ? " && export " : i == variables ? start : " ", words[i]);
    }
    return g_string_free(line, FALSE);
}
