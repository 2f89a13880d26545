/* Each program is judged under the problem's limits, with its language's allowances. */
#include "bench/judge/suite/targets.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"

#include <inttypes.h>
#include <stdlib.h>

target_list prepare_targets(fb_problem problem, const text_list *paths) {
    const fb_problem_info *info = problem_of(problem)->info;
    const program_rules rules = {
        .base = {.seconds = info->time_limit_ms / 1000.0, .memory_mb = info->memory_limit_mb}};
    target_list targets = {allocate_zeroed(paths->count + 1, sizeof(target)), paths->count,
                           paths->count};
    for (size_t i = 0; i < paths->count; i++) {
        targets.items[i].prepared = program_prepare(paths->items[i], &rules);
        if (targets.items[i].prepared.compile_error) {
            die(EXIT_USAGE, "--kill: %s does not compile:\n%s", paths->items[i],
                targets.items[i].prepared.compile_error);
        }
    }
    return targets;
}

bool try_targets(target_list *targets, const fb_case *instance, const char *stem) {
    size_t alive_before = targets->alive;
    for (target *next = targets->items; next < targets->items + targets->count; next++) {
        if (next->fate) {
            continue;
        }
        judgement result = judge_program(&next->prepared, instance);
        if (deserves_another_try(&result, &next->prepared.limits)) {
            result = judge_program(&next->prepared, instance);
        }
        if (result.verdict != VERDICT_ACCEPTED) {
            next->fate = format_text("%s on %s.in", verdict_name(result.verdict), stem);
            targets->alive--;
        }
    }
    return targets->alive < alive_before;
}

void print_fates(const target_list *targets, uint64_t cases_tried) {
    for (const target *next = targets->items; next < targets->items + targets->count; next++) {
        char *name = copy_printable(next->prepared.name);
        if (next->fate) {
            printf("%s: %s\n", name, next->fate);
        } else {
            printf("%s: not killed: it passed all %" PRIu64
                   " cases tried; --seconds looks longer\n",
                   name, cases_tried);
        }
        free(name);
    }
}

void target_list_free(target_list *targets) {
    for (size_t i = 0; i < targets->count; i++) {
        program_free(&targets->items[i].prepared);
        free(targets->items[i].fate);
    }
    free(targets->items);
}
