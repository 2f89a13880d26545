/* What makes a test set a problem package, in the legacy version of Kattis's format, which DOMjudge
 * takes too: the settings, a statement to fill in, the validators and the submissions. */
#include "bench/judge/package.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/programs.h"
#include "bench/subjects/languages/build.h"
#include "bench/subjects/problems/helpers.h"

#include <errno.h>
#include <jansson.h>
#include <math.h>
#include <unistd.h>

enum { FULL_SCORE = 100, USUAL_OUTPUT_MB = 8 };

typedef enum file_kind {
    PLAIN_FILE,
    SCRIPT,
    TO_FILL_IN /* once the user has changed it, it stays */
} file_kind;

typedef struct package_file {
    atomic_file output;
    char *path;
    file_kind kind;
} package_file;

typedef struct package {
    const suite_request *request;
    const problem_row *problem;
    const description *form; /* NULL for a problem of the library's */
    GArray *files;
} package;

/* ---- Files ---- */

static bool has_file(const package *pack, const char *path) {
    for (guint i = 0; i < pack->files->len; i++) {
        if (strcmp(g_array_index(pack->files, package_file, i).path, path) == 0) {
            return true;
        }
    }
    return false;
}

/* Frees the text. */
static void add_file(package *pack, const char *name, file_kind kind, GString *text) {
    g_autoptr(GString) contents = text;
    g_autofree char *path = g_strconcat(pack->request->folder, "/", name, NULL);
    g_autofree char *folder = g_path_get_dirname(path), *present = read_whole_file(path, NULL);
    const file_origin origin = origin_of_file(path);
    if (kind == TO_FILL_IN && (origin == FILE_EDITED || origin == FILE_UNMARKED)) {
        if (g_strcmp0(present, contents->str) != 0) {
            printf("note: kept your %s; remove it to get a new one\n", path);
        }
        return;
    }
    make_folders(folder);
    package_file file = {output_open(path), g_strdup(path), kind};
    fwrite(contents->str, 1, contents->len, file.output.stream);
    output_check(&file.output);
    g_array_append_val(pack->files, file);
}

static G_GNUC_PRINTF(1, 2) GString *text_of(const char *format, ...) {
    va_list values;
    va_start(values, format);
    GString *text = g_string_new(NULL);
    g_string_append_vprintf(text, format, values);
    va_end(values);
    return text;
}

static GString *contents_of(const char *path) {
    size_t size;
    g_autofree char *text = read_whole_file(path, &size);
    if (!text) {
        die(EXIT_USAGE, "%s: cannot read: %s", path, strerror(errno));
    }
    return g_string_new_len(text, (gssize)size);
}

/* A source with the headers beside it copied in, each once, so that it stands alone. */
static GString *whole_source(const char *path) {
    g_autoptr(GRegex) include = g_regex_new("^[ \\t]*#[ \\t]*include[ \\t]*\"([^\"\\n]+)\".*$",
                                            G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GString *text = contents_of(path);
    for (int start = 0, end = 0; language_of_file(path);) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(include, text->str, (gssize)text->len, start, 0, &match, NULL)) {
            break;
        }
        g_match_info_fetch_pos(match, 0, &start, &end);
        g_autofree char *name = g_match_info_fetch(match, 1), *header = path_beside(path, name);
        if (!g_file_test(header, G_FILE_TEST_IS_REGULAR)) {
            start = end;
            continue;
        }
        g_string_erase(text, start, end - start);
        if (g_hash_table_add(seen, g_canonicalize_filename(header, NULL))) {
            g_autoptr(GString) included = contents_of(header);
            g_string_insert_len(text, start, included->str, (gssize)included->len);
        }
    }
    return text;
}

static char *shipped_source(const char *name) {
    g_autofree char *helper = g_strdup_printf("sources/%s.c", name);
    return require_helper(helper, NULL);
}

/* The format allows only these characters in a file's name. */
static char *portable_name(const char *path) {
    char *name =
        g_strcanon(g_strdup(base_name(path)), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS ".-", '_');
    *name = g_ascii_isalnum(*name) ? *name : '_';
    return name;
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
        g_string_append(settings, "validator_flags: case_sensitive");
        if (pack->form && pack->form->tolerance >= 0) {
            g_string_append_printf(settings, " float_tolerance %g", pack->form->tolerance);
        }
        g_string_append_c(settings, '\n');
    }
    g_string_append_printf(settings, "limits:\n  memory: %.0f\n  output: %.0f\n",
                           ceil(base_limits(pack->problem->info).memory_mb),
                           MAX(USUAL_OUTPUT_MB, ceil(2 * (double)largest_answer / MEGABYTE)));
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

/* ---- Validators ---- */

/* A line of the table of languages, for sh in the program's own folder. */
static char *shell_line(const char *words, const program *placed) {
    size_t variables;
    g_auto(GStrv) parts = command_words(words, placed, &variables);
    for (char **word = parts + variables; *word; word++) {
        g_autofree char *plain = *word;
        *word = shell_quote(plain);
    }
    return g_strjoinv(" ", parts);
}

/* A description's program, with the scripts `build` and `run` that the format asks for. In `run`,
 * the command that starts the program stands between `before` and `after`. */
static void add_helper(package *pack, const char *folder, helper_role role, const char *before,
                       const char *after) {
    program placed = *built_helper(pack->form, role);
    const language *lang = placed.language;
    g_autofree char *source = lang ? portable_name(placed.source) : g_strdup("program");
    g_autofree char *runtime = lang ? g_strndup(lang->build, strcspn(lang->build, " ")) : NULL;
    placed.source = source;
    placed.folder = ".";
    placed.runtime = runtime;
    g_autofree char *build = lang ? shell_line(lang->build, &placed) : g_strdup("true");
    g_autofree char *run = lang ? shell_line(lang->run, &placed) : g_strdup("./program");
    static const char enter[] = "cd \"$(dirname \"$0\")\"";
    const struct {
        const char *name;
        file_kind kind;
        GString *text;
    } files[] = {
        {source, lang ? PLAIN_FILE : SCRIPT,
         whole_source(role == CHECKER ? pack->form->checker : pack->form->validator)},
        {"build", SCRIPT, text_of("#!/bin/sh\n%s && %s\n", enter, build)},
        {"run", SCRIPT, text_of("#!/bin/sh\n%s%s || exit 1\n%s%s", before, enter, run, after)}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        g_autofree char *name = g_build_filename(folder, files[i].name, NULL);
        add_file(pack, name, files[i].kind, files[i].text);
    }
}

static void add_input_validators(package *pack) {
    const bool formatted = pack->form && pack->form->format;
    const bool has_own = pack->form && pack->form->validator;
    if (has_own) {
        add_helper(pack, "input_validators/validator", VALIDATOR, "",
                   "\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac\n");
    }
    if (formatted && has_own) {
        return;
    }
    g_autofree char *source = shipped_source(formatted ? "text_validator" : "grid_validator");
    GString *code = contents_of(source);
    if (formatted) {
        printf("note: only a \"validator\" can know what the format program prints; without one, "
               "the package's checks just that an input is tidy text\n");
    } else {
        append_validator_rules(code, pack->problem);
    }
    add_file(pack, "input_validators/format.c", PLAIN_FILE, code);
}

static void add_checker(package *pack) {
    static const char paths[] =
        "input=$(realpath \"$1\") answer=$(realpath \"$2\") feedback=$(realpath \"$3\")/\n";
    static const char as_kattis[] = " \"$input\" \"$answer\" \"$feedback\"\n";
    static const char as_testlib[] =
        " \"$input\" \"$output\" \"$answer\" >\"${feedback}judgemessage.txt\" 2>&1\n"
        "case $? in 0) exit 42 ;; 1 | 2 | 4 | 8) exit 43 ;; *) exit 1 ;; esac\n";
    const bool kattis = pack->form->checker_style == CHECKER_KATTIS;
    g_autofree char *before = g_strconcat(
        paths, kattis ? "" : "output=$(mktemp)\ntrap 'rm -f \"$output\"' EXIT\ncat >\"$output\"\n",
        NULL);
    add_helper(pack, "output_validators/checker", CHECKER, before, kattis ? as_kattis : as_testlib);
}

/* ---- Submissions ---- */

static const char *const verdict_folders[] = {"accepted", "partially_accepted", "wrong_answer",
                                              "time_limit_exceeded", "run_time_error"};

/* The format takes too much memory or output for an error at run time. */
static const char *verdict_folder(const wrong_program *wrong) {
    return verdict_folders[wrong->passes_subtask                    ? 1
                           : wrong->verdict == VERDICT_WRONG_ANSWER ? 2
                           : wrong->verdict == VERDICT_TIME_LIMIT   ? 3
                                                                    : 4];
}

/* Java's file must keep its name, so a second program of one name gets a folder. */
static void add_submission(package *pack, const char *verdict_name, const program *built,
                           const char *path) {
    const bool named_by_text = built && built->language->name_copy;
    g_autofree char *file = portable_name(named_by_text ? built->source : path);
    for (unsigned copy = 1;; copy++) {
        g_autofree char *name =
            copy == 1 ? g_strdup_printf("submissions/%s/%s", verdict_name, file)
                      : g_strdup_printf("submissions/%s/%u/%s", verdict_name, copy, file);
        g_autofree char *whole = g_strconcat(pack->request->folder, "/", name, NULL);
        if (!has_file(pack, whole)) {
            add_file(pack, name, PLAIN_FILE, whole_source(path));
            return;
        }
    }
}

static void add_submissions(package *pack, const wrong_program *programs) {
    const program *reference = pack->form ? built_helper(pack->form, REFERENCE) : NULL;
    if (reference && wrote_output_file(reference)) {
        die(EXIT_USAGE,
            "--package: the reference writes %s, but a package's programs use standard input and "
            "output; make it do so too",
            pack->form->output_file);
    }
    g_autofree char *source =
        reference ? g_strdup(pack->form->reference) : shipped_source(pack->problem->info->name);
    add_submission(pack, verdict_folders[0], reference, source);
    for (size_t i = 0; i < pack->request->wrong_programs.count; i++) {
        if (programs[i].killer) {
            add_submission(pack, verdict_folder(&programs[i]), &programs[i].prepared,
                           pack->request->wrong_programs.items[i]);
        }
    }
}

/* An earlier run may have filed the same program under another verdict. */
static void remove_refiled(const package *pack, const char *path) {
    for (size_t i = 0; i < COUNT_OF(verdict_folders); i++) {
        g_autofree char *other = g_strdup_printf("%s/submissions/%s/%s", pack->request->folder,
                                                 verdict_folders[i], base_name(path));
        if (!has_file(pack, other) && origin_of_file(other) == FILE_OURS &&
            file_checksum(other) == file_checksum(path)) {
            remove_output(other);
        }
    }
}

/* ---- The whole ---- */

static void require_source(const char *path) {
    if (!language_of_file(path)) {
        die(EXIT_USAGE, "--package: %s is no source file, so a judge can't build it", path);
    }
}

void check_package(const suite_request *request) {
    const description *form = problem_of(request->problem)->form;
    if (form) {
        require_source(form->reference);
    }
    for (size_t i = 0; i < request->wrong_programs.count; i++) {
        require_source(request->wrong_programs.items[i]);
    }
}

GArray *draft_package(const suite_request *request, const wrong_program *programs,
                      size_t largest_answer) {
    const problem_row *problem = problem_of(request->problem);
    package pack = {request, problem, problem->form,
                    g_array_new(FALSE, FALSE, sizeof(package_file))};
    add_submissions(&pack, programs);
    add_settings(&pack, largest_answer);
    add_groups(&pack);
    add_statement(&pack);
    add_input_validators(&pack);
    if (pack.form && pack.form->checker) {
        add_checker(&pack);
    }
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
