/* From a campaign to its summary and its verdict. "Accepted" takes more than the lack of a failure:
 * enough must have been judged. */
#include "bench/judge/campaign.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/description.h"

#include <glib.h>
#include <inttypes.h>

char *describe_tags(fb_problem problem, tag_set tags) {
    GString *names = g_string_new("");
    for (unsigned bit = 0; tag_name(problem, bit); bit++) {
        if (tags >> bit & 1) {
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", tag_name(problem, bit));
        }
    }
    return g_string_free(names, FALSE);
}

static const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}

/* Prints the label and the variants whose traits, under the mask, are the wanted ones, if any are.
 */
static bool list_variants(const subject *judged, const char *label, uint32_t mask,
                          uint32_t wanted) {
    const fb_variant *last = NULL;
    for (size_t i = 0; i < judged->variant_count; i++) {
        const fb_variant *variant = judged->variants[i].variant;
        if (variant != last && (variant->traits & mask) == wanted) {
            printf("%s %s", last ? "," : label, variant->name);
            last = variant;
        }
    }
    return last != NULL;
}

static void print_variants(const campaign *state) {
    const subject *judged = state->judged;
    list_variants(judged, "variants:", 0, 0);
    printf(" (%zu with their instruction sets and thread counts)\n", judged->variant_count);
    if (fb_descriptor(state->request->chosen->problem)->has_values) {
        if (list_variants(judged, "also with cells of 16, 32 and 64 bits:", FB_WIDE_VALUES,
                          FB_WIDE_VALUES)) {
            putchar('\n');
        }
        const case_plan *plan = state->request->plans;
        if ((plans_volumes(plan) || plan->with_volumes) &&
            list_variants(judged, "note: volumes were not given to", FB_VOLUMES, 0)) {
            putchar('\n');
        }
        if (list_variants(judged, "note: wider cells are unsupported by", FB_WIDE_VALUES, 0)) {
            putchar('\n');
        }
    }
    if (state->declined > 0) {
        printf("note: a plug-in or peer declined %" PRIu64 " of the cases as unsupported\n",
               state->declined);
    }
}

/* Whether a program's slowest run, or its largest, was marginal. */
static bool is_near_limit(const campaign *state, bool memory) {
    const run_limits *limits = &state->judged->limits;
    return memory ? state->largest.amount * (1 + MARGINAL_MEMORY) > limits->memory_mb
                  : state->slowest.amount * (1 + MARGINAL_TIME) > limits->seconds;
}

static void print_margins(const campaign *state) {
    const run_limits *limits = &state->judged->limits;
    const char *near = state->log.failed ? "" : ", which is marginal";
    printf("slowest: %.3f s, %.0f%% of the limit of %g s%s (%s)\n", state->slowest.amount,
           100 * state->slowest.amount / limits->seconds, limits->seconds,
           is_near_limit(state, false) ? near : "", state->slowest.origin);
    printf("largest: %.1f MB, %.0f%% of the limit of %g MB%s (%s)\n", state->largest.amount,
           100 * state->largest.amount / limits->memory_mb, limits->memory_mb,
           is_near_limit(state, true) ? near : "", state->largest.origin);
}

static void print_group(const campaign *state, const failure_group *group) {
    const judgement *result = &group->smallest.result;
    fb_problem problem = state->request->chosen->problem;
    printf("  %s", verdict_name(result->verdict));
    if (result->verdict == VERDICT_CRASH) {
        printf(" (%s)", result->detail);
    }
    printf(" on %" PRIu64 " case%s", group->count, plural(group->count));
    unsigned commonest = 0;
    for (unsigned bit = 0; bit < MOST_TAGS; bit++) {
        commonest = group->counts_by_tag[bit] > group->counts_by_tag[commonest] ? bit : commonest;
    }
    if (group->shared) {
        g_autofree char *names = describe_tags(problem, group->shared);
        printf(", all tagged %s\n", names);
    } else if (2 * group->counts_by_tag[commonest] > group->count) {
        printf(" that share no tag; %" PRIu64 " are tagged %s\n", group->counts_by_tag[commonest],
               tag_name(problem, commonest));
    } else {
        puts(" that share no tag");
    }
}

static void print_omissions(const campaign *state) {
    if (state->skipped) {
        printf("note: --skip left out %" PRIu64 " case%s\n", state->skipped,
               plural(state->skipped));
    }
    if (state->refused) {
        const description *form = problem_of(state->request->chosen->problem)->form;
        printf("note: the %s refused %" PRIu64 " case%s, %" PRIu64 " of them full-size\n",
               !form->format     ? form->validator ? "validator" : "description"
               : form->validator ? "format program or the validator"
                                 : "format program",
               state->refused, plural(state->refused), state->full_size_refused);
    }
    if (state->full_size_refused + state->full_size_skipped > 0 &&
        state->full_size_due == state->full_size_refused) {
        puts("note: no full-size case has run");
    }
    if (state->spared) {
        printf("note: left out %" PRIu64 " case%s as large as one that had hit the time limit\n",
               state->spared, plural(state->spared));
    }
    if (state->request->chosen->inputs.count == 0 && state->next < state->opening) {
        printf("note: stopped before case %" PRIu64 "; the edge cases and patterns run to case "
               "%" PRIu64 "\n",
               state->next + 1, state->opening);
    }
}

static void print_summary(const campaign *state, verdict kind) {
    const failure_log *log = &state->log;
    if (log->failed) {
        printf("\nfailed: %" PRIu64 " of %" PRIu64 " cases in %.1f s\n", log->failed,
               log->failed + log->passed, state->seconds);
    } else {
        print_verdict_name(kind);
        printf(": %" PRIu64 " case%s passed in %.1f s\n", log->passed, plural(log->passed),
               state->seconds);
    }
    for (size_t i = 0; i < log->group_count; i++) {
        print_group(state, &log->groups[i]);
    }
    if (!state->judged->program) {
        print_variants(state);
    } else if (state->slowest.origin) {
        print_margins(state);
    }
    print_omissions(state);
}

/* ---- The verdict ---- */

/* Of the full-size cases, at least one in this many has to be judged. */
enum { FULL_SIZE_SHARE = 10 };

/* Why the program, or this variant, has too few passed cases to speak for it; or NULL. */
static char *describe_gap(const campaign *state, const char *name, const coverage *passed) {
    if (passed->cases == 0) {
        return g_strdup_printf("%s was judged on no case", name);
    }
    if (state->next >= state->opening &&
        FULL_SIZE_SHARE * passed->full_size < state->full_size_due) {
        return g_strdup_printf("%s was judged on only %" PRIu64 " of %" PRIu64
                               " full-size cases; a "
                               "smaller --size may suit",
                               name, passed->full_size, state->full_size_due);
    }
    return NULL;
}

/* Why too little was judged, other than that the user asked for little; or NULL. */
static char *describe_shortfall(const campaign *state) {
    const subject *judged = state->judged;
    if (state->undecided) {
        return g_strdup_printf("%" PRIu64 " of the cases could not be judged; on %s, %s",
                               state->undecided, state->first_undecided.origin,
                               state->first_undecided.result.detail);
    }
    if (judged->program || state->log.passed == 0) {
        return describe_gap(state, judged->program ? "the program" : "each variant", state->passed);
    }
    char *gap = NULL;
    for (size_t i = 0; i < judged->variant_count && !gap; i++) {
        const contender *who = &judged->variants[i];
        if (state->request->chosen->variants.count > 0 || who->role == ROLE_PLUGIN) {
            gap = describe_gap(state, who->variant->name, &state->passed[i]);
        }
    }
    return gap;
}

static void score_passes(const campaign *state, score *result) {
    if (interrupted()) {
        result->verdict = VERDICT_INTERRUPTED;
        return;
    }
    result->detail = describe_shortfall(state);
    bool only_small = state->full_size_skipped > 0 && state->full_size_due == 0;
    bool complete = state->next >= state->opening && !only_small && !result->detail;
    result->verdict = complete ? VERDICT_ACCEPTED : VERDICT_INCOMPLETE;
    result->exit_status = result->detail ? EXIT_USAGE : EXIT_FINE;
    result->marginal =
        state->judged->program && (is_near_limit(state, false) || is_near_limit(state, true));
    if (result->marginal && !result->detail) {
        result->detail = g_strdup_printf("marginal: it came close to the %s limit",
                                         is_near_limit(state, true) ? "memory" : "time");
    }
}

static void score_failures(const campaign *state, score *result) {
    result->exit_status = EXIT_FINDING;
    for (size_t i = 0; i < state->log.group_count; i++) {
        failure_group *group = &state->log.groups[i];
        failure *found = &group->smallest;
        fputs(i > 0 ? "\n" : "", stdout);
        g_autofree char *path = pursue_failure(state->request, state->judged, found,
                                               group->avoided | state->request->skipped_tags);
        if (i > 0) {
            add_to_comma_list(&result->other_verdicts, "", verdict_name(found->result.verdict));
            continue;
        }
        result->verdict = found->result.verdict;
        result->marginal = found->result.marginal;
        result->detail =
            comes_and_goes(&found->result)
                ? g_strdup_printf("%s; failed %" PRIu64 " of %" PRIu64 " tries",
                                  found->result.detail, found->result.failures, found->result.tries)
                : g_strdup(found->result.detail);
        result->case_size = describe_size(&found->instance);
        result->case_path = g_steal_pointer(&path);
        result->shared_tags = describe_tags(state->request->chosen->problem, group->shared);
    }
}

score stress_subject(const case_supply *supply, const subject *judged) {
    campaign state = run_campaign(supply, judged);
    score result = {.passed = state.log.passed,
                    .failed = state.log.failed,
                    .slowest_seconds = state.slowest.amount,
                    .peak_memory_mb = state.largest.amount,
                    .limits = judged->limits};
    (state.log.failed ? score_failures : score_passes)(&state, &result);
    if (!state.log.failed || state.request->keep_going) {
        print_summary(&state, result.verdict);
    }
    if (result.exit_status == EXIT_USAGE) {
        if (state.undecided) {
            g_free(save_failure(state.request, "undecided", &state.first_undecided.instance));
        }
        fflush(stdout);
        warning("no verdict: %s", result.detail);
    }
    campaign_free(&state);
    return result;
}

score stress_program(const case_supply *supply, program prepared) {
    const program_rules *rules = &supply->request->chosen->rules;
    score result;
    if (prepared.machine_error) {
        g_autofree char *name = copy_printable(prepared.name);
        fflush(stdout);
        warning("%s: %s", name, prepared.machine_error);
        result = (score){.verdict = VERDICT_NOT_JUDGED,
                         .exit_status = EXIT_MACHINE,
                         .detail = g_strdup(prepared.machine_error)};
    } else if (!announce_program(&prepared)) {
        result = (score){.verdict = VERDICT_COMPILE_ERROR,
                         .exit_status = EXIT_FINDING,
                         .detail = g_strdup(prepared.compile_error)};
    } else {
        result = stress_subject(supply, &(subject){.program = &prepared,
                                                   .rules = rules,
                                                   .limits = prepared.limits,
                                                   .repeat = supply->request->repeat});
    }
    result.language = prepared.language ? prepared.language->name : NULL;
    program_free(&prepared);
    return result;
}

void score_free(score *result) {
    g_free(result->detail);
    g_free(result->case_size);
    g_free(result->case_path);
    g_free(result->shared_tags);
    g_free(result->other_verdicts);
}
