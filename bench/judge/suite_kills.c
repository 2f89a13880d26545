/* The wrong programs that a test set is meant to fail. */
#include "bench/judge/suite.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/user_text.h"

#include <inttypes.h>

/* Each costs the whole wait, so a program that is slow is not tried for long. */
enum { MOST_TIME_LIMITS = 3 };

/* Kattis and DOMjudge give every language the same limits. */
void prepare_programs(test_set *set) {
    program_rules rules = {.base = base_limits(problem_of(set->request->problem)->info)};
    if (set->request->package) {
        rules.base.no_allowances = true;
        rules.base.files = (named_files){0};
    }
    set->program_count = set->request->wrong_programs.count;
    set->programs = g_new0(wrong_program, set->program_count);
    for (size_t i = 0; i < set->program_count; i++) {
        program *prepared = &set->programs[i].prepared;
        *prepared = program_prepare(set->request->wrong_programs.items[i], &rules);
        if (prepared->compile_error) {
            die(EXIT_USAGE, "--kill: %s does not compile:\n%s", prepared->name,
                prepared->compile_error);
        }
    }
}

/* A marginal failure might not happen on the judge's machine, so it is no kill. */
static verdict try_program(wrong_program *wrong, const fb_case *instance) {
    const subject judged = {.program = &wrong->prepared, .limits = wrong->prepared.limits};
    judgement result = judge_case(&judged, instance);
    find_margin(&judged, instance, &result);
    if (!is_rejection(result.verdict) || result.marginal) {
        return VERDICT_ACCEPTED;
    }
    wrong->failures++;
    wrong->time_limits += result.verdict == VERDICT_TIME_LIMIT;
    return result.verdict;
}

verdict *try_programs(test_set *set, const fb_case *instance, bool again) {
    verdict *verdicts = g_new0(verdict, set->program_count);
    set->tried++;
    for (size_t i = 0; i < set->program_count; i++) {
        wrong_program *wrong = &set->programs[i];
        if (again ? wrong->time_limits < MOST_TIME_LIMITS : wrong->failures == 0) {
            verdicts[i] = try_program(wrong, instance);
        }
    }
    return verdicts;
}

size_t count_survivors(const test_set *set) {
    size_t count = 0;
    for (size_t i = 0; i < set->program_count; i++) {
        count += set->programs[i].failures == 0;
    }
    return count;
}

static const set_case *first_kill(const case_folder *folder, size_t program_index) {
    for (size_t i = 0; i < folder->cases->len; i++) {
        const set_case *next = case_at(folder, i);
        if (next->kept && next->verdicts && is_rejection(next->verdicts[program_index])) {
            return next;
        }
    }
    return NULL;
}

/* As a judge does, this goes by the first case that a program fails. */
void settle_fates(test_set *set) {
    for (size_t i = 0; i < set->program_count; i++) {
        wrong_program *wrong = &set->programs[i];
        for (size_t j = set->folder_count; j-- > 0;) {
            const set_case *kill = first_kill(&set->folders[j], i);
            wrong->passes_subtask |= !kill && j > 0 && set->folder_count > 2;
            if (kill && (j > 0 || wrong->killer)) {
                wrong->verdict = kill->verdicts[i];
                g_free(wrong->killer);
                wrong->killer = g_strdup_printf("%s/%s.in", set->folders[j].path, kill->name);
            }
        }
    }
}

bool close_programs(test_set *set) {
    bool all_killed = true;
    for (size_t i = 0; i < set->program_count; i++) {
        wrong_program *next = &set->programs[i];
        const char *path = next->prepared.name;
        const bool is_copy = g_str_has_prefix(path, scratch_folder());
        g_autofree char *name = copy_printable(is_copy ? base_name(path) : path);
        if (next->killer) {
            printf("%s: %s on %s\n", name, verdict_name(next->verdict), next->killer);
        } else if (next->failures > 0) {
            printf("%s: not killed: --cases leaves no room for a case that fails it\n", name);
        } else {
            printf("%s: not killed: none of the %" PRIu64
                   " cases tried clearly failed it; --seconds looks longer\n",
                   name, set->tried);
        }
        all_killed &= next->killer != NULL;
        program_free(&next->prepared);
        g_free(next->killer);
    }
    g_free(set->programs);
    return all_killed;
}

void forget_failures(test_set *set) {
    for (size_t i = 0; i < set->program_count; i++) {
        set->programs[i].failures = set->programs[i].time_limits = 0;
    }
}
