/* The programs in a problem package: validators, the checker and the submissions. */
#include "bench/judge/package.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/programs.h"
#include "bench/subjects/languages/build.h"
#include "bench/subjects/problems/helpers.h"

#include <errno.h>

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

/* ---- Validators ---- */

#define ENTER_FOLDER "cd \"$(dirname \"$0\")\" || exit 1\n"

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
    const char *const paths[] = {[REFERENCE] = pack->form->reference,
                                 [VALIDATOR] = pack->form->validator,
                                 [CHECKER] = pack->form->checker};
    const struct {
        const char *name;
        file_kind kind;
        GString *text;
    } files[] = {{source, lang ? PLAIN_FILE : SCRIPT, whole_source(paths[role])},
                 {"build", SCRIPT, text_of("#!/bin/sh\n" ENTER_FOLDER "%s\n", build)},
                 {"run", SCRIPT, text_of("#!/bin/sh\n%s%s%s", before, run, after)}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        g_autofree char *name = g_build_filename(folder, files[i].name, NULL);
        add_file(pack, name, files[i].kind, files[i].text);
    }
}

static void add_input_validators(package *pack) {
    const bool formatted = pack->form && pack->form->format;
    const bool has_own = pack->form && pack->form->validator;
    if (has_own) {
        add_helper(pack, "input_validators/validator", VALIDATOR, ENTER_FOLDER,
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
    static const char paths[] = "input=$(realpath \"$1\") answer=$(realpath \"$2\") "
                                "feedback=$(realpath \"$3\")/\n" ENTER_FOLDER;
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
        g_autofree char *input = shell_quote(pack->form->input_file);
        g_autofree char *output = shell_quote(pack->form->output_file);
        g_autofree char *before = g_strdup_printf(ENTER_FOLDER "cat >%s\n", input);
        g_autofree char *after = g_strdup_printf(" <%s >/dev/null && cat <%s\n", input, output);
        add_helper(pack, "submissions/accepted/reference", REFERENCE, before, after);
        printf("note: a package's programs use standard input and output, so a script hands the "
               "reference its files\n");
    } else {
        g_autofree char *source =
            reference ? g_strdup(pack->form->reference) : shipped_source(pack->problem->info->name);
        add_submission(pack, verdict_folders[0], reference, source);
    }
    for (size_t i = 0; i < pack->request->wrong_programs.count; i++) {
        if (programs[i].killer) {
            add_submission(pack, verdict_folder(&programs[i]), &programs[i].prepared,
                           pack->request->wrong_programs.items[i]);
        }
    }
}

void remove_refiled(const package *pack, const char *path) {
    for (size_t i = 0; i < COUNT_OF(verdict_folders); i++) {
        g_autofree char *other = g_strdup_printf("%s/submissions/%s/%s", pack->request->folder,
                                                 verdict_folders[i], base_name(path));
        if (!has_file(pack, other) && origin_of_file(other) == FILE_OURS &&
            file_checksum(other) == file_checksum(path)) {
            remove_output(other);
        }
    }
}

/* ---- All of them ---- */

static void require_source(const char *path) {
    if (!language_of_file(path)) {
        die(EXIT_USAGE, "--package: %s is no source file, so a judge can't build it", path);
    }
}

/* The format's folders promise that the set fails them. Each is judged as a copy, since its own
 * file may be replaced or moved. */
static void add_earlier_kills(const suite_request *request, text_list *programs) {
    for (size_t i = 1; i < COUNT_OF(verdict_folders); i++) {
        g_autofree char *folder =
            g_strdup_printf("%s/submissions/%s", request->folder, verdict_folders[i]);
        text_list files = is_folder(folder) ? list_folder(folder) : (text_list){0};
        for (size_t j = 0; j < files.count; j++) {
            const char *name = base_name(files.items[j]);
            bool given = false;
            for (size_t k = 0; k < request->wrong_programs.count; k++) {
                g_autofree char *filed = portable_name(request->wrong_programs.items[k]);
                given |= strcmp(filed, name) == 0;
            }
            if (!given && origin_of_file(files.items[j]) == FILE_OURS) {
                g_autofree char *place = g_strdup_printf("%s/%zu-%zu", scratch_folder(), i, j);
                g_autofree char *path = g_build_filename(place, name, NULL);
                g_autoptr(GString) text = contents_of(files.items[j]);
                make_folders(place);
                atomic_file copy = atomic_open(path);
                fwrite(text->str, 1, text->len, copy.stream);
                atomic_commit(&copy);
                text_list_add(programs, path);
            }
        }
        text_list_free(&files);
    }
}

text_list programs_to_package(const suite_request *request) {
    text_list programs = {0};
    const description *form = problem_of(request->problem)->form;
    if (form) {
        require_source(form->reference);
    }
    for (size_t i = 0; i < request->wrong_programs.count; i++) {
        require_source(request->wrong_programs.items[i]);
        text_list_add(&programs, request->wrong_programs.items[i]);
    }
    add_earlier_kills(request, &programs);
    return programs;
}

void add_programs(package *pack, const wrong_program *programs) {
    add_submissions(pack, programs);
    add_input_validators(pack);
    if (pack->form && pack->form->checker) {
        add_checker(pack);
    }
}
