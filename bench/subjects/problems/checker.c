/* Judging the output of a described problem: by its checker, or else token by token. */
#include "bench/subjects/problems/helpers.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "generators/cases/edit.h"

#include <errno.h>
#include <glib.h>
#include <math.h>

/* ---- Tokens that may differ ---- */

typedef struct token {
    const char *start;
    size_t size;
} token;

static token next_token(token last, const char *end) {
    token next = {last.start + last.size, 0};
    while (next.start < end && g_ascii_isspace(*next.start)) {
        next.start++;
    }
    while (next.start + next.size < end && !g_ascii_isspace(next.start[next.size])) {
        next.size++;
    }
    return next;
}

/* Only decimal and finite ones count. A token is followed by a space or a NUL. */
static bool read_real(token word, double *value) {
    char *end;
    *value = g_ascii_strtod(word.start, &end);
    return word.size > 0 && strspn(word.start, "+-.0123456789eE") == word.size &&
           end == word.start + word.size && isfinite(*value);
}

static bool is_whole(token word) {
    return strspn(word.start, "+-0123456789") == word.size;
}

/* Two whole numbers are counts, or rows of digits, and must be the same. */
static bool is_near(token right, token got, double tolerance) {
    static const double rounding = 1e-15;
    double expected, found;
    return !(is_whole(right) && is_whole(got)) && read_real(right, &expected) &&
           read_real(got, &found) &&
           fabs(found - expected) <= (tolerance + rounding) * MAX(1, fabs(expected));
}

static bool will_do(const description *form, token right, token got) {
    return (!form->case_sensitive && right.size == got.size &&
            g_ascii_strncasecmp(right.start, got.start, got.size) == 0) ||
           (form->tolerance >= 0 && is_near(right, got, form->tolerance));
}

/* The output with each token that will do replaced by the expected one. */
static GString *snap_to_expected(const description *form, output_pair outputs) {
    GString *snapped = g_string_sized_new(outputs.got_size);
    token right = {outputs.expected, 0}, got = {outputs.got, 0};
    while ((got = next_token(got, outputs.got + outputs.got_size)).size > 0) {
        right = next_token(right, outputs.expected + outputs.expected_size);
        const token kept = will_do(form, right, got) ? right : got;
        g_string_append_c(g_string_append_len(snapped, kept.start, (gssize)kept.size), ' ');
    }
    return snapped;
}

/* ---- A checker ---- */

enum { TESTLIB_WRONG = 1, TESTLIB_PRESENTATION = 2, TESTLIB_DIRT = 4, TESTLIB_EARLY_END = 8 };

typedef enum ruling { RULED_RIGHT, RULED_WRONG, NO_RULING } ruling;

static char *write_scratch(const char *name, const char *text, size_t size) {
    char *path = g_build_filename(scratch_folder(), "checker", name, NULL);
    remove(path); /* some versions of GLib would not cut an older, longer file short */
    if (!g_file_set_contents_full(path, text, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL)) {
        die(EXIT_MACHINE, "cannot write %s: %s", path, strerror(errno));
    }
    return path;
}

/* What the checker said, wherever it said it, ends up in `error_tail`. */
static child_result run_checker(const description *form, token input, output_pair outputs) {
    g_autofree char *feedback = g_strconcat(scratch_folder(), "/checker/feedback/", NULL);
    make_folders(feedback);
    g_autofree char *input_path = write_scratch("input", input.start, input.size);
    g_autofree char *output = write_scratch("output", outputs.got, outputs.got_size);
    g_autofree char *answer = write_scratch("answer", outputs.expected, outputs.expected_size);
    g_autofree char *message_path = g_strconcat(feedback, "judgemessage.txt", NULL);
    remove(message_path);
    const bool kattis = form->checker_style == CHECKER_KATTIS;
    char *arguments[] = {input_path, kattis ? answer : output, kattis ? feedback : answer, NULL};
    child_result run = program_call(built_helper(form, CHECKER),
                                    (child_request){.argv = arguments,
                                                    .input_path = kattis ? output : NULL,
                                                    .output_limit = MOST_OUTPUT});
    g_autofree char *message = read_whole_file(message_path, NULL);
    if (!ended_by_accident(&run) && ((message && *message) || run.error_size == 0)) {
        g_strlcpy(run.error_tail, message ? message : run.output, sizeof run.error_tail);
    }
    child_result_free(&run);
    return run;
}

static ruling ruling_of(const description *form, const child_result *run) {
    const int code = run->code;
    if (ended_by_accident(run)) {
        return NO_RULING;
    }
    if (form->checker_style == CHECKER_KATTIS) {
        return code == KATTIS_ACCEPTED   ? RULED_RIGHT
               : code == KATTIS_REJECTED ? RULED_WRONG
                                         : NO_RULING;
    }
    const bool wrong = code == TESTLIB_WRONG || code == TESTLIB_PRESENTATION ||
                       code == TESTLIB_DIRT || code == TESTLIB_EARLY_END;
    return code == 0 ? RULED_RIGHT : wrong ? RULED_WRONG : NO_RULING;
}

static _Noreturn void blame_checker(const description *form, child_result *run, token input,
                                    output_pair outputs) {
    const uint64_t key = hash_bytes(0, input.start, input.size);
    g_free(save_evidence(CHECKER, key, "ans", outputs.expected, outputs.expected_size));
    const uint64_t output_key = hash_bytes(key, outputs.got, outputs.got_size);
    const char *output = save_evidence(CHECKER, output_key, "got", outputs.got, outputs.got_size);
    const bool other_style = run->outcome == CHILD_EXITED &&
                             form->checker_style == CHECKER_TESTLIB &&
                             (run->code == KATTIS_ACCEPTED || run->code == KATTIS_REJECTED);
    const char *ending = ruling_of(form, run) == RULED_WRONG
                             ? "rejects the reference's own answer"
                             : describe_ending(built_helper(form, CHECKER), run);
    blame(form, CHECKER,
          g_strdup_printf("%s%s, given the output %s,", ending,
                          other_style ? " (is its \"checker_style\" \"kattis\"?)" : "", output),
          run, input.start, input.size);
}

/* A checker that never looks at the output would accept every program. */
static void try_nonsense(const description *form, token input, output_pair outputs) {
    static bool tried;
    if (!tried) {
        tried = true;
        outputs.got = "nonsense\n";
        outputs.got_size = strlen(outputs.got);
        const child_result run = run_checker(form, input, outputs);
        if (ruling_of(form, &run) == RULED_RIGHT) {
            warning("the checker accepts the output 'nonsense', so it may accept any");
        }
    }
}

/* A rejection counts only if the checker accepts the reference's answer to the same case. */
static bool checker_rejects(const description *form, const fb_case *instance, output_pair outputs,
                            fb_difference *difference) {
    size_t size;
    g_autofree char *text = case_text(instance, &size);
    const token input = {text, size};
    child_result run = run_checker(form, input, outputs);
    const ruling ruled = ruling_of(form, &run);
    if (ruled == RULED_RIGHT) {
        try_nonsense(form, input, outputs);
        return false;
    }
    if (ruled == RULED_WRONG) {
        const char *words = last_words(run.error_tail);
        snprintf(difference->text, sizeof difference->text, "the checker %s%.200s",
                 *words ? "says: " : "rejects it", words);
        outputs.got = outputs.expected;
        outputs.got_size = outputs.expected_size;
        run = run_checker(form, input, outputs);
    }
    if (interrupted()) {
        snprintf(difference->text, sizeof difference->text, "interrupted");
    } else if (ruling_of(form, &run) != RULED_RIGHT) {
        blame_checker(form, &run, input, outputs);
    }
    return true;
}

bool output_is_wrong(const fb_case *instance, output_pair outputs, fb_difference *difference) {
    const problem_row *problem = problem_of(instance->input.problem);
    const description *form = problem->form;
    if (form && form->checker) {
        return checker_rejects(form, instance, outputs, difference);
    }
    g_autoptr(GString) snapped = form && (form->tolerance >= 0 || !form->case_sensitive)
                                     ? snap_to_expected(form, outputs)
                                     : NULL;
    return fb_describe_output_difference(problem->descriptor, outputs.expected,
                                         outputs.expected_size,
                                         snapped ? snapped->str : outputs.got,
                                         snapped ? snapped->len : outputs.got_size, difference);
}
