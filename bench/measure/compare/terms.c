#include "bench/measure/compare/terms.h"

#include "bench/base/diagnostics.h"
#include "bench/measure/columns.h"
#include "bench/measure/worker/protocol.h"

#include <stdlib.h>
#include <string.h>

static const char *const side_names[SIDES] = {"old", "new"};
static const double answer_seconds = 30;

/* A build's standard output, to be freed, or NULL after filling in `failure`. */
static char *ask(const char *const *argv, sample *failure) {
    child_result child = child_run(&(child_request){
        .argv = (char *const *)argv, .time_limit = answer_seconds, .output_limit = 1 << 20});
    exit_if_interrupted();
    char *answer = NULL;
    if (child.outcome == CHILD_EXITED && child.code == 0) {
        answer = copy_text(child.output);
    } else {
        *failure = failed_sample(&child, answer_seconds);
    }
    child_result_free(&child);
    return answer;
}

static const char *reason_of(const sample *failure) {
    return *failure->message ? failure->message : failure->detail;
}

static bool agrees(const char *const *argv, sample *failure) {
    char *answer = ask(argv, failure);
    bool agreed = answer;
    free(answer);
    return agreed;
}

/* Prints the build's line about itself. */
static void introduce(const char *side, const char *path) {
    sample failure = sample_with_status(RESULT_WRONG, "it gives another answer");
    char *answer = ask((const char *[]){path, "bench", WORKER_PROTOCOL, NULL}, &failure);
    char *rest = answer;
    if (!answer || strcmp(strsep(&rest, " "), WORKER_PROTOCOL) != 0 || !rest) {
        die(EXIT_USAGE, "compare: %s is not a floodbench of version 1.1 or later with bench: %s",
            path, reason_of(&failure));
    }
    print_line("%s: %s (%s)", side, path, strsep(&rest, "\n"));
    free(answer);
}

static bool knows_isa(const char *path, uint32_t isa) {
    sample failure = {0};
    return agrees(
        (const char *[]){path, "solve", "--isa", fb_isa_name((fb_isa)isa), "--help", NULL},
        &failure);
}

/* Unless sets were named, a build runs its own best one, as it does for its users. */
static void settle_isas(bench_setup *side) {
    selection *chosen = &side->chosen;
    for (size_t i = 0; i < chosen->isa_count; i++) {
        uint32_t *isa = &chosen->isas[i];
        if (*isa == FB_ISA_BEST) {
            *isa = FB_ISA_COUNT - 1;
            while (*isa > FB_ISA_PORTABLE &&
                   !(fb_isa_available((fb_isa)*isa) && knows_isa(side->floodbench, *isa))) {
                --*isa;
            }
        } else if (!knows_isa(side->floodbench, *isa)) {
            die(EXIT_USAGE, "compare: %s lacks the instruction set %s", side->floodbench,
                fb_isa_name((fb_isa)*isa));
        }
    }
}

/* Otherwise a plug-in that is too new for the old build would pass for a crash that was fixed. */
static void require_plugins(const bench_setup *side) {
    const text_list *specs = &side->chosen.plugins;
    for (size_t i = 0; i < specs->count; i++) {
        sample failure = {0};
        if (!agrees((const char *[]){side->floodbench, "list", "variants", "--plugin",
                                     specs->items[i], NULL},
                    &failure)) {
            die(EXIT_USAGE, "compare: %s cannot load the plug-in %s: %s", side->floodbench,
                specs->items[i], reason_of(&failure));
        }
    }
}

static void print_terms(const bench_setup sides[SIDES], bool counted) {
    const char *before = fb_isa_name((fb_isa)sides[BEFORE].chosen.isas[0]);
    const char *after = fb_isa_name((fb_isa)sides[AFTER].chosen.isas[0]);
    if (counted) {
        printf("Instructions in one call, by callgrind's simulation%s%s.\n",
               sides[AFTER].chosen.isa_count == 1 ? " of " : "",
               sides[AFTER].chosen.isa_count == 1 ? after : "");
    } else {
        printf("Kernels are timed by %s calls.\n", sides[AFTER].warm ? METHOD_WARM : METHOD_FIRST);
    }
    if (strcmp(before, after) != 0) {
        printf("Each uses its best instruction set: %s, then %s. --isa names one for both.\n",
               before, after);
    }
    putchar('\n');
}

void settle_terms(bench_setup sides[SIDES], bool counted) {
    for (size_t side = 0; side < SIDES; side++) {
        introduce(side_names[side], sides[side].floodbench);
        settle_isas(&sides[side]);
    }
    require_plugins(&sides[BEFORE]);
    print_terms(sides, counted);
}
