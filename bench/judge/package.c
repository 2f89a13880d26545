/* What makes a test set a problem package, in the legacy version of Kattis's format, which DOMjudge
 * takes too: the settings, a statement to fill in, and the programs. */
#include "bench/judge/package.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <unistd.h>

enum { FULL_SCORE = 100, USUAL_OUTPUT_MB = 8 };

typedef struct package_file {
    atomic_file output;
    char *path;
    file_kind kind;
} package_file;

/* ---- Files ---- */

bool has_file(const package *pack, const char *path) {
    for (guint i = 0; i < pack->files->len; i++) {
        if (strcmp(g_array_index(pack->files, package_file, i).path, path) == 0) {
            return true;
        }
    }
    return false;
}

/* The name and the licence are the setter's to choose. Any other line follows from the problem. */
static void tell_of_other_settings(const char *present, const char *wanted) {
    g_auto(GStrv) have = g_regex_split_simple("\\s*\\n", present, G_REGEX_RAW, 0);
    g_auto(GStrv) lines = g_strsplit(wanted, "\n", -1);
    for (char **line = lines; *line && **line; line++) {
        if (!g_str_has_prefix(*line, "name:") && !g_str_has_prefix(*line, "license:") &&
            !g_strv_contains((const char *const *)have, *line)) {
            printf("      it lacks this line, which the set was made for: %s\n", g_strchug(*line));
        }
    }
}

void add_file(package *pack, const char *name, file_kind kind, GString *text) {
    g_autoptr(GString) contents = text;
    g_autofree char *path = g_strconcat(pack->request->folder, "/", name, NULL);
    g_autofree char *folder = g_path_get_dirname(path), *present = read_whole_file(path, NULL);
    const file_origin origin = origin_of_file(path);
    if (kind == TO_FILL_IN && (origin == FILE_EDITED || origin == FILE_UNMARKED)) {
        if (g_strcmp0(present, contents->str) != 0) {
            printf("note: kept your %s; remove it to get a new one\n", path);
        }
        if (!g_str_has_suffix(name, ".tex")) {
            tell_of_other_settings(present ? present : "", contents->str);
        }
        return;
    }
    make_folders(folder);
    package_file file = {output_open(path), g_strdup(path), kind};
    fwrite(contents->str, 1, contents->len, file.output.stream);
    output_check(&file.output);
    g_array_append_val(pack->files, file);
}

GString *text_of(const char *format, ...) {
    va_list values;
    va_start(values, format);
    GString *text = g_string_new(NULL);
    g_string_append_vprintf(text, format, values);
    va_end(values);
    return text;
}

/* ---- Settings ---- */

static double time_limit(const package *pack) {
    return base_limits(pack->problem->info).seconds;
}

/* A JSON string is also a quoted one of YAML's. */
static void add_settings(package *pack, size_t largest_answer) {
    json_t *name = json_string(pack->problem->info->name);
    g_autofree char *quoted = json_dumps(name, JSON_ENCODE_ANY);
    json_decref(name);
    const bool checked = pack->form && pack->form->checker;
    GString *settings = text_of("name: %s\ntype: %s\nlicense: unknown\nvalidation: %s\n", quoted,
                                pack->request->sizes.count > 1 ? "scoring" : "pass-fail",
                                checked ? "custom" : "default");
    if (!checked) {
        const bool either_case = pack->form && !pack->form->case_sensitive;
        g_string_append_printf(settings, "validator_flags: '%s",
                               either_case ? "" : "case_sensitive");
        if (pack->form && pack->form->tolerance >= 0) {
            g_string_append_printf(settings, " float_tolerance %g", pack->form->tolerance);
        }
        g_string_append(settings, "'\n");
    }
    g_string_append_printf(
        settings, "limits:\n  memory: %.0f\n  output: %.0f\n",
        ceil(base_limits(pack->problem->info).memory_mb),
        MAX((double)USUAL_OUTPUT_MB, ceil(2 * (double)largest_answer / MEGABYTE)));
    if (pack->request->sizes.count > 1) {
        g_string_append(settings, "grading:\n  show_test_data_groups: true\n");
    }
    add_file(pack, "problem.yaml", TO_FILL_IN, settings);
    add_file(pack, "domjudge-problem.ini", TO_FILL_IN,
             text_of("timelimit = '%g'\n", time_limit(pack)));
    add_file(pack, ".timelimit", TO_FILL_IN, text_of("%g\n", time_limit(pack)));
}

/* The last subtask gets what does not divide. */
static size_t subtask_score(const suite_request *request, size_t index) {
    const size_t count = request->sizes.count;
    return FULL_SCORE / count + (index + 1 == count ? FULL_SCORE % count : 0);
}

/* A subtask scores only if all its cases pass, and the subtasks' scores add up. */
static void add_groups(package *pack) {
    const size_list *sizes = &pack->request->sizes;
    const bool scored = sizes->count > 1;
    add_file(pack, "data/testdata.yaml", PLAIN_FILE,
             scored ? text_of("on_reject: continue\nrange: 0 %d\ngrader_flags: ignore_sample\n",
                              FULL_SCORE)
                    : text_of("on_reject: break\n"));
    if (scored) {
        add_file(pack, "data/sample/testdata.yaml", PLAIN_FILE,
                 text_of("accept_score: 0\nrange: 0 0\ngrader_flags: first_error\n"));
        add_file(pack, "data/secret/testdata.yaml", PLAIN_FILE,
                 text_of("grader_flags: first_error accept_if_any_accepted\n"));
    }
    for (size_t i = 0; i < sizes->count; i++) {
        GString *settings =
            text_of("input_validator_flags: '%u %u'\n", sizes->items[i].rows, sizes->items[i].cols);
        if (scored) {
            const size_t score = subtask_score(pack->request, i);
            g_string_append_printf(
                settings, "on_reject: break\naccept_score: %zu\nrange: 0 %zu\ngrader_flags: min\n",
                score, score);
        }
        g_autofree char *folder = secret_folder_name(pack->request, i);
        g_autofree char *name = g_build_filename("data", folder, "testdata.yaml", NULL);
        add_file(pack, name, PLAIN_FILE, settings);
    }
}

/* ---- The statement ---- */

static void append_latex(GString *text, const char *words) {
    for (; *words; words++) {
        const char *command = *words == '\\'  ? "\\textbackslash{}"
                              : *words == '~' ? "\\textasciitilde{}"
                              : *words == '^' ? "\\textasciicircum{}"
                                              : NULL;
        g_string_append(text, command ? command : strchr("#$%&_{}", *words) ? "\\" : "");
        if (!command) {
            g_string_append_c(text, g_ascii_iscntrl(*words) ? ' ' : *words);
        }
    }
}

static void add_statement(package *pack) {
    const size_list *sizes = &pack->request->sizes;
    const fb_shape most = sizes->count > 0 ? sizes->items[sizes->count - 1]
                          : pack->form     ? pack->form->rules.most
                                           : judge_plan(pack->request->problem, 0).size;
    GString *text = g_string_new("\\problemname{");
    append_latex(text, pack->problem->info->name);
    g_string_append_printf(text,
                           "}\n\nTell the story here, and what is to be found.\n\n"
                           "\\section*{Input}\n\nDescribe the input here. A grid has at most $%u$ "
                           "rows and $%u$ columns.\n\n"
                           "\\section*{Output}\n\nDescribe the output here.\n",
                           most.rows, most.cols);
    for (size_t i = 0; sizes->count > 1 && i < sizes->count; i++) {
        g_string_append_printf(
            text,
            "%s\nSubtask %zu gives %zu points. It has at most $%u$ rows and $%u$ "
            "columns.\n",
            i == 0 ? "\n\\section*{Scoring}\n" : "", i + 1, subtask_score(pack->request, i),
            sizes->items[i].rows, sizes->items[i].cols);
    }
    add_file(pack, "problem_statement/problem.en.tex", TO_FILL_IN, text);
}

/* ---- The whole ---- */

GArray *draft_package(const suite_request *request, const wrong_program *programs,
                      size_t largest_answer) {
    const problem_row *problem = problem_of(request->problem);
    package pack = {request, problem, problem->form,
                    g_array_new(FALSE, FALSE, sizeof(package_file))};
    add_programs(&pack, programs);
    add_settings(&pack, largest_answer);
    add_groups(&pack);
    add_statement(&pack);
    return pack.files;
}

void publish_package(const suite_request *request, GArray *draft, GHashTable *written) {
    const package pack = {.request = request, .files = draft};
    for (guint i = 0; i < draft->len; i++) {
        package_file *file = &g_array_index(draft, package_file, i);
        if (file->kind == SCRIPT && fchmod(fileno(file->output.stream), 0755) != 0) {
            die(EXIT_MACHINE, "cannot make %s executable: %s", file->path, strerror(errno));
        }
        output_commit(&file->output);
        remove_refiled(&pack, file->path);
    }
    for (guint i = 0; i < draft->len; i++) {
        g_hash_table_add(written, g_array_index(draft, package_file, i).path);
    }
    g_array_unref(draft);
    g_autofree char *folder = g_canonicalize_filename(request->folder, NULL);
    if (!g_regex_match_simple("^[a-z0-9]+$", base_name(folder), G_REGEX_RAW, 0)) {
        printf("note: problemtools wants only a to z and digits in the folder's name\n");
    }
    printf("wrote the package %s; fill in problem_statement/problem.en.tex\n", request->folder);
}
