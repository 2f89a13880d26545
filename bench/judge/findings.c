/* The wording of verdicts, and of what is shown with them. */
#include "bench/judge/verdict.h"

#include "bench/base/diagnostics.h"
#include "bench/base/programs.h"
#include "bench/base/user_text.h"
#include "bench/subjects/input_file.h"
#include "bench/subjects/problems/problem.h"

#include <glib.h>
#include <inttypes.h>

enum { MOST_SHOWN_ROWS = 12, MOST_SHOWN_COLS = 80, MOST_SHOWN_BYTES = 1300 };
enum { MOST_SHOWN_LINES = 40, LINES_AT_AN_END = 10 };

static uint32_t connectivity_of(const fb_case *instance) {
    const fb_input *input = &instance->input;
    return input->connectivity ? input->connectivity : default_connectivity(fb_input_shape(input));
}

char *describe_size(const fb_case *instance) {
    if (is_verbatim(instance)) {
        size_t size;
        g_free(case_text(instance, &size));
        return g_strdup_printf("%zu bytes", size);
    }
    char text[256] = "";
    FILE *stream = fmemopen(text, sizeof text - 1, "w");
    if (stream) {
        print_case_size(stream, instance);
        fclose(stream);
    }
    const uint32_t connectivity = connectivity_of(instance);
    return connectivity == default_connectivity(fb_input_shape(&instance->input))
               ? g_strdup(text)
               : g_strdup_printf("%s, %u-connected", text, connectivity);
}

char *describe_variant(const contender *chosen) {
    const fb_variant *variant = chosen->variant;
    bool vectors = variant->traits & FB_USES_SIMD;
    if (variant->traits & FB_USES_THREADS) {
        return g_strdup_printf("%s (%s%s%u thread%s)", variant->name,
                               vectors ? fb_isa_name(chosen->isa) : "", vectors ? ", " : "",
                               chosen->threads, chosen->threads == 1 ? "" : "s");
    }
    return vectors ? g_strdup_printf("%s (%s)", variant->name, fb_isa_name(chosen->isa))
                   : g_strdup(variant->name);
}

void print_verdict_name(verdict kind) {
    enum { RED = 31, GREEN = 32, YELLOW = 33 };
    int colour = kind == VERDICT_ACCEPTED ? GREEN : is_rejection(kind) ? RED : YELLOW;
    if (use_colour(stdout)) {
        printf("\033[1;%dm%s\033[0m", colour, verdict_name(kind));
    } else {
        fputs(verdict_name(kind), stdout);
    }
}

bool announce_program(const program *prepared) {
    if (prepared->compile_error) {
        print_verdict_name(VERDICT_COMPILE_ERROR);
        print_block(stdout, "", prepared->compile_error, strlen(prepared->compile_error));
    } else if (prepared->language) {
        g_autofree char *limits = describe_limits(&prepared->limits);
        printf("limits: %s (%s)\n", limits, prepared->language->name);
        if (prepared->dialect && prepared->dialect != prepared->language->dialects[0]) {
            printf("note: built as %s, since it does not compile as %s\n", prepared->dialect,
                   prepared->language->dialects[0]);
        }
    }
    fflush(stdout);
    return !prepared->compile_error;
}

void print_verdict(const subject *judged, const judgement *result, const char *origin,
                   const fb_case *instance) {
    print_verdict_name(result->verdict);
    printf(": %s\n", result->detail);
    if (!judged->program) {
        g_autofree char *name = describe_variant(&judged->variants[result->variant]);
        printf("variant: %s\n", name);
    }
    g_autofree char *size = describe_size(instance);
    printf("found on: %s, %s\n", origin, size);
    print_tries(judged, result);
}

void print_tries(const subject *judged, const judgement *result) {
    if (comes_and_goes(result) || (judged->repeat > 1 && result->tries > 0)) {
        printf("%s: failed %" PRIu64 " of %" PRIu64 " tries\n",
               comes_and_goes(result) ? "it comes and goes" : "repeated", result->failures,
               result->tries);
    }
}

/* How many bytes the first lines take, or with a step of -1 the last ones. */
static size_t length_of_end(const char *text, int step) {
    size_t size = strlen(text), length = 0;
    for (int lines = 0; length < size && length < MOST_SHOWN_BYTES; length++) {
        if (length > 0 && text[step > 0 ? length - 1 : size - 1 - length] == '\n' &&
            ++lines == LINES_AT_AN_END) {
            break;
        }
    }
    return length;
}

void print_errors(FILE *stream, const judgement *result) {
    const char *head = result->error_head, *tail = result->error_tail;
    size_t start = length_of_end(head, 1), end = length_of_end(tail, -1);
    if (result->error_size == 0) {
        return;
    }
    if (result->error_size < ERROR_END_SIZE && start + end >= strlen(head)) {
        print_block(stream, "standard error", head, strlen(head));
    } else {
        print_block(stream, "start of standard error", head, start);
        print_block(stream, "end of standard error", tail + strlen(tail) - end, end);
    }
}

void print_small_case(const subject *judged, const judgement *result, const fb_case *instance) {
    const fb_shape shape = fb_input_shape(&instance->input);
    if (fb_shape_rows(shape) > (is_verbatim(instance) ? MOST_SHOWN_LINES : MOST_SHOWN_ROWS) ||
        shape.cols > MOST_SHOWN_COLS || instance->trip_length > MOST_SHOWN_COLS) {
        return;
    }
    size_t size;
    g_autofree char *input = case_text(instance, &size);
    size_t lines = 0;
    for (size_t i = 0; i < size; i++) {
        lines += input[i] == '\n';
    }
    if (lines > MOST_SHOWN_LINES) { /* of several grids, or of a format program */
        return;
    }
    print_block(stdout, "input", input, size);
    g_autofree char *expected = right_output(instance, &size);
    if (expected && size < MOST_SHOWN_BYTES) {
        print_block(stdout, "expected", expected, size);
    }
    size = strlen(result->output);
    if (judged->program && size == result->output_size) {
        print_block(stdout, "got", result->output, size);
    } else if (judged->program) {
        print_block(stdout, "start of what it printed", result->output,
                    length_of_end(result->output, 1));
    }
}

/* Another language that takes the same files, as PyPy does Python's; NULL if there is none. */
static const language *other_runtime(const language *lang) {
    const language *other;
    for (size_t i = 0; (other = language_at(i)); i++) {
        if (other != lang && same_sources(other, lang)) {
            break;
        }
    }
    return other;
}

void print_language_hint(const subject *judged, verdict kind) {
    const run_limits *given = &judged->rules->given;
    bool default_limit = (kind == VERDICT_TIME_LIMIT && given->seconds == 0) ||
                         (kind == VERDICT_MEMORY_LIMIT && given->memory_mb == 0);
    if (!judged->program || judged->rules->language || !default_limit) {
        return;
    }
    const language *lang = judged->program->language;
    const language *other = lang ? other_runtime(lang) : NULL;
    if (!lang && !judged->rules->base.no_allowances) {
        puts("hint: these are the limits for C; give the source file or --language for another "
             "language's allowances");
    } else if (other) {
        printf("hint: if it is to be submitted as %s, give --language %s\n", other->name,
               other->name);
    }
}

/* ---- The command that judges a saved case again ---- */

/* A word that could steer the terminal is spelt byte by byte, in the shell's $'...'. */
static void print_word(const char *before, const char *word) {
    g_autofree char *printable = copy_printable(word);
    if (strcmp(printable, word) == 0) {
        g_autofree char *quoted = shell_quote(word);
        printf("%s%s", before, quoted);
    } else {
        g_autofree char *escaped = g_strescape(word, NULL);
        g_autoptr(GString) spelt = g_string_new(escaped);
        g_string_replace(spelt, "'", "\\'", 0);
        printf("%s$'%s'", before, spelt->str);
    }
}

static void print_rules(const program_rules *rules) {
    const char *const names[] = {"time", "memory", "stack"};
    const double limits[] = {rules->given.seconds, rules->given.memory_mb, rules->given.stack_mb};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i] > 0) {
            printf(" --%s-limit %g", names[i], limits[i]);
        }
    }
    if (rules->language) {
        printf(" --language %s", rules->language->name);
    }
}

static void print_variant_options(const contender *chosen) {
    if (chosen->role == ROLE_PLUGIN) {
        print_word(" --plugin ", chosen->module->argument);
    }
    print_word(" --variant ", variant_argument(chosen));
    if (chosen->isa != FB_ISA_BEST && chosen->variant->traits & FB_USES_SIMD) {
        printf(" --isa %s", fb_isa_name(chosen->isa));
    }
    if (chosen->variant->traits & FB_USES_THREADS) {
        printf(" --threads %u", chosen->threads);
    }
}

void print_replay(const subject *judged, const judgement *result, const fb_case *instance,
                  const char *path) {
    const problem_row *problem = problem_of(instance->input.problem);
    g_autofree char *floodbench = floodbench_path();
    print_word("replay: ", floodbench);
    print_word(" stress ", problem->argument);
    print_word(" --input ", path);
    fputs(" --shrink-seconds 0", stdout);
    if (problem->descriptor->has_connectivity) {
        printf(" --connectivity %u", connectivity_of(instance));
    }
    print_rules(judged->rules);
    if (tries_to_show(judged, result) > 1) {
        printf(" --repeat %" PRIu64, tries_to_show(judged, result));
    }
    if (!judged->program) {
        print_variant_options(&judged->variants[result->variant]);
    } else if (judged->program->source) {
        print_word(" ", judged->program->name);
    }
    for (size_t i = 0; judged->program && i < judged->program->command.count; i++) {
        print_word(i == 0 ? " -- " : " ", judged->program->command.items[i]);
    }
    putchar('\n');
}
