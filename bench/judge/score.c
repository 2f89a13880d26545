/* From a campaign to its verdict. "Accepted" takes more than the lack of a failure: enough must
 * have been judged. */
#include "bench/judge/campaign.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"

#include <glib.h>
#include <inttypes.h>

/* Of the full-size cases, at least one in this many has to be judged. */
enum { FULL_SIZE_SHARE = 10 };

/* Why the program, or this variant, has too few passed cases to speak for it; or NULL. */
static char *describe_gap(const campaign *state, const char *name, const coverage *passed) {
    if (passed->cases == 0) {
        return format_text("%s was judged on no case", name);
    }
    if (state->next >= state->opening &&
        FULL_SIZE_SHARE * passed->full_size < state->full_size_due) {
        return format_text("%s was judged on only %" PRIu64 " of %" PRIu64 " full-size cases; a "
                           "smaller --size may suit",
                           name, passed->full_size, state->full_size_due);
    }
    return NULL;
}

/* Why too little was judged, other than that the user asked for little; or NULL. */
static char *describe_shortfall(const campaign *state) {
    const subject *judged = state->judged;
    if (state->undecided) {
        return format_text("%" PRIu64 " of the cases could not be judged; on %s, %s",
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
        result->detail = format_text("marginal: it came close to the %s limit",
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
        result->detail = copy_text(found->result.detail);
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
                         .detail = copy_text(prepared.machine_error)};
    } else if (!announce_program(&prepared)) {
        result = (score){.verdict = VERDICT_COMPILE_ERROR,
                         .exit_status = EXIT_FINDING,
                         .detail = copy_text(prepared.compile_error)};
    } else {
        result = stress_subject(
            supply, &(subject){.program = &prepared, .rules = rules, .limits = prepared.limits});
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
