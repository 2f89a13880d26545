/* The wording of verdicts and of replay commands. */
#include "bench/stress/findings.h"

#include "bench/process/output_check.h"
#include "bench/support/diagnostics.h"
#include "bench/support/programs.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN_LINES = 12, MOST_SHOWN_COLS = 80 };

char *describe_size(const fb_case *instance) {
    const fb_input *input = &instance->input;
    if (input->problem == FB_WARD) {
        return format_text("%ux%u, trip of %zu", input->grid.rows, input->grid.cols,
                           instance->trip_length);
    }
    return format_text("%ux%u%s", input->grid.rows, input->grid.cols,
                       input->connectivity == 8 ? ", 8-connected" : "");
}

char *describe_contender(const contender *chosen) {
    const fb_variant *variant = chosen->entry->variant;
    bool vectors = variant->traits & FB_USES_SIMD;
    if (variant->traits & FB_USES_THREADS) {
        return format_text("%s (%s%s%u thread%s)", variant->name,
                           vectors ? fb_isa_name(chosen->isa) : "", vectors ? ", " : "",
                           chosen->threads, chosen->threads == 1 ? "" : "s");
    }
    return vectors ? format_text("%s (%s)", variant->name, fb_isa_name(chosen->isa))
                   : copy_text(variant->name);
}

void print_verdict(const subject *judged, const judgement *result, const char *origin,
                   const fb_case *instance) {
    printf(use_colour(stdout) ? "\033[1;31m%s\033[0m: %s\n" : "%s: %s\n",
           verdict_name(result->verdict), result->detail);
    if (!judged->command) {
        char *name = describe_contender(&judged->contenders[result->contender]);
        printf("variant: %s\n", name);
        free(name);
    }
    char *size = describe_size(instance);
    printf("found on: %s, %s\n", origin, size);
    free(size);
}

/* The text may be a program's, which must not steer the terminal. */
static void print_indented(const char *text) {
    for (bool line_start = true; *text; line_start = *text++ == '\n') {
        bool control = (unsigned char)*text < ' ' ? !strchr("\n\t\r", *text) : *text == '\x7f';
        fputs(line_start ? "    " : "", stdout);
        if (*text != '\r') {
            putchar(control ? '?' : *text);
        }
        if (!text[1] && *text != '\n') {
            putchar('\n');
        }
    }
}

void print_error_tail(const judgement *result) {
    const char *tail = result->error_tail, *start = tail + strlen(tail);
    for (int lines = 0; start > tail; start--) {
        if (start[-1] == '\n' && *start && ++lines == MOST_SHOWN_LINES) {
            break;
        }
    }
    if (*start) {
        puts("end of standard error:");
        print_indented(start);
    }
}

void print_small_case(const fb_case *instance) {
    const fb_grid *grid = &instance->input.grid;
    if (grid->rows > MOST_SHOWN_LINES || grid->cols > MOST_SHOWN_COLS ||
        instance->trip_length > MOST_SHOWN_COLS) {
        return;
    }
    char text[(MOST_SHOWN_LINES + 4) * (MOST_SHOWN_COLS + 1)] = "";
    FILE *stream = fmemopen(text, sizeof text, "w");
    if (stream) {
        fb_write_case(stream, instance, NULL);
        fclose(stream);
        puts("input:");
        print_indented(text);
    }
    size_t size;
    char *expected = expected_output(&instance->input, &size);
    if (size < sizeof text) {
        puts("expected:");
        print_indented(expected);
    }
    free(expected);
}

static void print_word(const char *before, const char *word) {
    char *quoted = shell_quote(word);
    printf("%s%s", before, quoted);
    free(quoted);
}

static void print_changed_limits(const subject *judged, const fb_problem_info *problem) {
    const run_limits *limits = &judged->limits;
    if (limits->seconds != problem->time_limit_ms / 1000.0) {
        printf(" --time-limit %g", limits->seconds);
    }
    if (limits->memory_mb != (judged->command ? problem->memory_limit_mb : 0)) {
        printf(" --memory-limit %g", limits->memory_mb);
    }
    if (limits->stack_mb != (judged->command ? limits->memory_mb : 0)) {
        printf(" --stack-limit %g", limits->stack_mb);
    }
}

static void print_contender_options(const contender *chosen) {
    if (chosen->entry->module && !chosen->entry->peer) {
        print_word(" --plugin ", chosen->entry->module);
    }
    print_word(" --variant ", chosen->entry->variant->name);
    if (chosen->isa != FB_ISA_BEST) {
        printf(" --isa %s", fb_isa_name(chosen->isa));
    }
    if (chosen->entry->variant->traits & FB_USES_THREADS) {
        printf(" --threads %u", chosen->threads);
    }
}

void print_replay(const subject *judged, const judgement *result, const fb_case *instance,
                  const char *path) {
    const fb_problem_info *problem = fb_problem_describe(instance->input.problem);
    char *floodbench = floodbench_path();
    print_word("replay: ", floodbench);
    free(floodbench);
    printf(" stress %s", problem->name);
    print_word(" --input ", path);
    fputs(" --shrink-seconds 0", stdout);
    if (problem->problem == FB_LABEL) {
        printf(" --connectivity %d", instance->input.connectivity == 8 ? 8 : 4);
    }
    print_changed_limits(judged, problem);
    if (judged->command) {
        for (char *const *word = judged->command; *word; word++) {
            print_word(word == judged->command ? " -- " : " ", *word);
        }
    } else {
        print_contender_options(&judged->contenders[result->contender]);
    }
    putchar('\n');
}
