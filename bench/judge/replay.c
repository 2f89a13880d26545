/* Writing the command that judges a saved case again. */
#include "bench/judge/verdict.h"

#include "bench/base/programs.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"

#include <glib.h>

/* A word that could steer the terminal is spelt byte by byte, in the shell's $'...'. */
static void print_word(const char *before, const char *word) {
    g_autofree char *quoted = shell_quote(word);
    g_autofree char *printable = copy_printable(word);
    fputs(before, stdout);
    if (strcmp(printable, word) == 0) {
        fputs(quoted, stdout);
    } else {
        fputs("$'", stdout);
        for (const unsigned char *at = (const unsigned char *)word; *at; at++) {
            printf(g_ascii_isprint(*at) && !strchr("'\\", *at) ? "%c" : "\\%03o", *at);
        }
        putchar('\'');
    }
}

static void print_rules(const program_rules *rules) {
    const struct {
        const char *option;
        double value;
    } limits[] = {{"time", rules->given.seconds},
                  {"memory", rules->given.memory_mb},
                  {"stack", rules->given.stack_mb}};
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        if (limits[i].value > 0) {
            printf(" --%s-limit %g", limits[i].option, limits[i].value);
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
    print_word(" --variant ", chosen->variant->name);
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
        printf(" --connectivity %d", instance->input.connectivity == 8 ? 8 : 4);
    }
    print_rules(judged->rules);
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
