/* Writing the command that judges a saved case again. */
#include "bench/judge/stress/findings.h"

#include "bench/base/programs.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* A word that could steer the terminal is spelt byte by byte, in the shell's $'...'. */
static void print_word(const char *before, const char *word) {
    char *quoted = shell_quote(word), *printable = copy_printable(word);
    fputs(before, stdout);
    if (strcmp(printable, word) == 0) {
        fputs(quoted, stdout);
    } else {
        fputs("$'", stdout);
        for (const unsigned char *at = (const unsigned char *)word; *at; at++) {
            printf(isprint(*at) && !strchr("'\\", *at) ? "%c" : "\\%03o", *at);
        }
        putchar('\'');
    }
    free(printable);
    free(quoted);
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

static void print_setup_options(const variant_setup *chosen) {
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

void print_replay(const stress_options *options, const subject *judged, const judgement *result,
                  const fb_case *instance, const char *path) {
    const problem_row *problem = problem_of(options->plan.problem);
    char *floodbench = floodbench_path();
    print_word("replay: ", floodbench);
    free(floodbench);
    print_word(" stress ", problem->argument);
    print_word(" --input ", path);
    fputs(" --shrink-seconds 0", stdout);
    if (problem->descriptor->has_connectivity) {
        printf(" --connectivity %d", instance->input.connectivity == 8 ? 8 : 4);
    }
    print_rules(&options->rules);
    for (char *const *word = options->command; word && *word; word++) {
        print_word(word == options->command ? " -- " : " ", *word);
    }
    if (!judged->program) {
        print_setup_options(&judged->setups[result->setup]);
    } else if (!options->command) {
        print_word(" ", judged->program->name);
    }
    putchar('\n');
}
