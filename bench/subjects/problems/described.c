/* A described problem is answered by its reference and vetted by its validator. */
#include "bench/subjects/problems/helpers.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/programs.h"
#include "bench/subjects/input_file.h"
#include "generators/cases/edit.h"

#include <floodbench/error.h>

#include <ctype.h>
#include <errno.h>
#include <glib.h>
#include <stdlib.h>

enum { PROBES = 24 };
enum { LONGEST_FILE_NAME = 40 }; /* in characters */

static struct {
    description form;
    described_staging generator;
    fb_problem_info info;
    fb_problem_descriptor descriptor;
    /* A case is often asked about several times in a row: once for each program, and to save it. */
    uint64_t answered_hash;
    char *answer;
    size_t answer_size;
    bool vetted;               /* the reference */
    GHashTable *answer_hashes; /* of known_answer */
} problem;

static const program *built_reference(void) {
    return built_helper(&problem.form, REFERENCE);
}

/* How many legal cases get this same output, out of a few small ones; -1 if one does not. */
static int count_same_answers(const child_result *first) {
    const case_plan plan = judge_plan(problem.info.problem, 1);
    int same = 0;
    for (uint32_t index = 0; index < PROBES && same >= 0; index++) {
        fb_case probe;
        if (draw_probe(&plan, index, &probe)) {
            size_t size;
            g_autofree char *text = case_text(&probe, &size);
            child_result run = program_run(built_reference(), text, size, MOST_OUTPUT);
            bool both_blank = is_blank(run.output) && is_blank(first->output);
            bool differs = !both_blank && strcmp(run.output, first->output) != 0;
            same = differs || !succeeded(&run) ? -1 : same + 1;
            child_result_free(&run);
            fb_case_free(&probe);
        }
    }
    return interrupted() ? -1 : same;
}

/* These ways to read a file go on in silence when it is missing. */
static bool opens_file(const program *helper) {
    g_autofree char *text = helper->source ? read_whole_file(helper->name, NULL) : NULL;
    return text && (strstr(text, "freopen") || strstr(text, "ifstream") || strstr(text, "os.Open"));
}

/* A reference that was written to use named files prints nothing, or the same thing whatever the
 * case. One case can't show that, since an empty answer may be the right one. NULL if it is fine.
 */
static const char *vet_reference(const child_result *first) {
    int same = problem.vetted ? -1 : count_same_answers(first);
    problem.vetted = true;
    if (same >= 0 && is_blank(first->output)) {
        return problem.form.input_file
                   ? "must answer in the output file or on standard output, but wrote nothing in "
                     "every try, as"
                   : "must answer on standard output, but printed nothing in every try, as";
    }
    if (same > PROBES / 2 && !problem.form.input_file && opens_file(built_reference())) {
        return "must read standard input, but opens a file, and gave one answer in every try, as";
    }
    if (same > PROBES / 2) {
        warning("the reference gave the same answer to %d random cases", same);
    }
    return NULL;
}

static char *answer_by_reference(const fb_case *instance, size_t *size) {
    uint64_t hash = case_hash(instance);
    if (!problem.answer || hash != problem.answered_hash) {
        size_t text_size;
        g_autofree char *text = case_text(instance, &text_size);
        child_result run = program_run(built_reference(), text, text_size, MOST_OUTPUT);
        if (run.outcome == CHILD_INTERRUPTED) {
            child_result_free(&run);
            return NULL;
        }
        const char *fault =
            succeeded(&run) ? vet_reference(&run) : describe_ending(built_reference(), &run);
        if (fault) {
            blame(&problem.form, REFERENCE, fault, &run, text, text_size);
        }
        free(problem.answer);
        problem.answer = run.output;
        problem.answer_size = run.output_size;
        problem.answered_hash = hash;
    }
    *size = problem.answer_size;
    return g_memdup2(problem.answer, *size + 1);
}

/* A validator may refuse by any other status, or by a failed assertion. */
static fb_status ask_validator(const char *text, size_t size, fb_error *error) {
    const program *validator = built_helper(&problem.form, VALIDATOR);
    child_result run = program_run(validator, text, size, MOST_OUTPUT);
    fb_status status = FB_OK;
    if (run.outcome == CHILD_INTERRUPTED) {
        status = FB_FAIL(error, FB_ERROR_IO, "interrupted");
    } else if (run.outcome != CHILD_EXITED && run.outcome != CHILD_SIGNALED) {
        blame(&problem.form, VALIDATOR, describe_ending(validator, &run), &run, text, size);
    } else if (run.outcome == CHILD_SIGNALED || (run.code != 0 && run.code != KATTIS_ACCEPTED)) {
        g_autofree char *ending = describe_ending(validator, &run);
        const char *words = last_words(run.error_size ? run.error_tail : run.output);
        status =
            FB_FAIL(error, FB_ERROR_INPUT, "the validator %s%s", *words ? "says: " : ending, words);
    }
    child_result_free(&run);
    return status;
}

static fb_status validate_described(const fb_case *instance, fb_error *error) {
    fb_status status = is_verbatim(instance) ? FB_OK : check_promises(instance, error);
    size_t size;
    if (status == FB_OK && problem.form.format) {
        const char *formatted;
        status = format_case(&problem.form, instance, &formatted, &size, error);
    }
    if (status != FB_OK || !problem.form.validator) {
        return status;
    }
    g_autofree char *text = case_text(instance, &size);
    return ask_validator(text, size, error);
}

static fb_status check_described(fb_problem number, const void *bytes, size_t size,
                                 fb_error *error) {
    if (problem.form.format && !problem.form.validator) {
        return FB_FAIL(error, FB_ERROR_UNSUPPORTED,
                       "only a validator can check what a format program prints");
    }
    if (problem.form.format) {
        return ask_validator(bytes, size, error);
    }
    fb_case instance;
    fb_status status = parse_described_case(&problem.form, number, bytes, size, &instance, error);
    fb_case_free(&instance);
    return status == FB_OK && problem.form.validator ? ask_validator(bytes, size, error) : status;
}

/* The text without what editors add: a byte order mark, CR, blanks that end a line, and empty lines
 * at the end. It ends with one line end. */
static char *tidy_text(const char *text, size_t size, size_t *tidy_size) {
    bool blank_cells = false;
    for (size_t i = 0; i < problem.form.texts.range_count; i++) {
        blank_cells |= strchr(problem.form.texts.ranges[i].text, ' ') != NULL;
    }
    const char *blanks = blank_cells || strstr(problem.form.header_text, " \n") ? "\r" : "\r \t";
    char *tidy = g_malloc0(size + 2);
    size_t length = 0, content = 0;
    for (size_t i = byte_order_mark_size(text, size); i <= size; i++) {
        char next = (char)(i < size ? text[i] : '\n');
        while (next == '\n' && length > 0 && tidy[length - 1] && strchr(blanks, tidy[length - 1])) {
            length--;
        }
        content = next == '\n' && length > 0 && tidy[length - 1] != '\n' ? length + 1 : content;
        tidy[length++] = next;
    }
    *tidy_size = content;
    return tidy;
}

static fb_case read_described(fb_problem number, const char *path) {
    input_file file = input_file_open(path);
    const char *bytes = (const char *)file.bytes;
    size_t size;
    g_autofree char *text = tidy_text(bytes, file.size, &size);
    fb_case instance;
    fb_error error;
    if (problem.form.format && size == 0) {
        die(EXIT_USAGE, "%s: it is empty", file.name);
    } else if (problem.form.format) {
        instance = verbatim_case(number, bytes, file.size);
    } else if (parse_described_case(&problem.form, number, bytes, file.size, &instance, NULL) !=
               FB_OK) {
        require_success(parse_described_case(&problem.form, number, text, size, &instance, &error),
                        file.name, &error);
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer does not see g_autofree
    require_legal(file.name, &instance);
    input_file_close(&file);
    return instance;
}

static fb_status write_described(FILE *stream, const fb_case *instance, fb_error *error) {
    if (!problem.form.format) {
        return write_described_case(stream, &problem.form, instance, error);
    }
    const char *text;
    size_t size;
    fb_status status = format_case(&problem.form, instance, &text, &size, error);
    if (status == FB_OK && (fwrite(text, 1, size, stream) != size || fflush(stream) != 0)) {
        return FB_FAIL(error, FB_ERROR_IO, "cannot write: %s", strerror(errno));
    }
    return status;
}

/* Where programs have named files, the reference may use the streams instead. A run shows which. */
static const program *reference_as_contestant(void) {
    static program settled;
    settled = *built_reference();
    const case_plan plan = judge_plan(problem.info.problem, 1);
    for (uint32_t index = 0; settled.files.optional && index < PROBES; index++) {
        fb_case probe;
        size_t size;
        if (draw_probe(&plan, index, &probe)) {
            g_free(answer_by_reference(&probe, &size));
            fb_case_free(&probe);
            break;
        }
    }
    if (settled.files.optional && !wrote_output_file(&settled)) {
        settled.files = (named_files){0};
    }
    return &settled;
}

typedef struct known_answer {
    uint64_t case_hash, answer_hash;
    bool legal;
} known_answer;

/* Choosing varied small cases asks about thousands, and many of them are the same. */
static bool hash_answer(const fb_case *instance, uint64_t *hash) {
    const uint64_t key = case_hash(instance);
    known_answer *known = g_hash_table_lookup(problem.answer_hashes, &key);
    if (!known) {
        size_t size = 0;
        g_autofree char *answer =
            case_is_legal(instance) ? answer_by_reference(instance, &size) : NULL;
        known = g_new(known_answer, 1);
        *known = (known_answer){key, hash_bytes(0, answer, size), answer != NULL};
        g_hash_table_add(problem.answer_hashes, known);
    }
    *hash = known->answer_hash;
    return known->legal;
}

static void print_value(FILE *stream, const staging *self, uint32_t value) {
    (void)self;
    text_buffer buffer;
    fputs(text_of_value(&problem.form.texts, value, &buffer), stream);
}

/* Letters of any script, digits and inner hyphens stay. */
static char *safe_file_name(const char *name) {
    char *safe = g_strdup(name);
    safe[bytes_of_characters(name, strlen(name), LONGEST_FILE_NAME)] = '\0';
    for (size_t i = 0; safe[i]; i++) {
        unsigned char byte = (unsigned char)safe[i];
        safe[i] = (char)(byte > 0x7F || isalnum(byte) || (byte == '-' && i > 0) ? byte : '_');
    }
    return safe;
}

problem_row open_described_problem(const char *path) {
    static const case_methods methods = {read_described,      write_described,
                                         check_described,     validate_described,
                                         answer_by_reference, reference_as_contestant};
    const description *form = &problem.form;
    read_description(path, &problem.form);
    protect_input(path);
    problem.answer_hashes = g_hash_table_new(g_int64_hash, g_int64_equal);
    problem.generator.rules = form->rules;
    problem.generator.is_legal = form->format || form->validator ? case_is_legal : NULL;
    problem.generator.row = (staging){.descriptor = &problem.descriptor,
                                      .shell_word = shell_quote(path),
                                      .print_value = print_value,
                                      .hash_answer = hash_answer};
    add_described_staging(&problem.generator);
    fb_problem number = problem.generator.row.problem;
    problem.info =
        (fb_problem_info){.problem = number,
                          .name = form->name,
                          .summary = "a problem of your own",
                          .judge_side = larger(form->rules.most.rows, form->rules.most.cols),
                          .time_limit_ms = (uint32_t)(form->seconds * 1000 + 0.25),
                          .memory_limit_mb = (uint32_t)form->memory_mb};
    problem.descriptor = (fb_problem_descriptor){
        .info = &problem.info, .benchmark_side = problem.info.judge_side, .least_cells = 1};
    return (problem_row){&problem.descriptor,
                         &problem.info,
                         path,
                         safe_file_name(form->name),
                         false,
                         &methods,
                         form};
}
