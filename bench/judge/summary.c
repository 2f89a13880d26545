/* The last lines about a campaign. */
#include "bench/judge/campaign.h"

#include "bench/subjects/problems/problem.h"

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
        if (list_variants(judged, "note: wider cells are unsupported by", FB_WIDE_VALUES, 0)) {
            putchar('\n');
        }
    }
    if (state->declined > 0) {
        printf("note: a plug-in or peer declined %" PRIu64 " of the cases as unsupported\n",
               state->declined);
    }
}

bool is_near_limit(const campaign *state, bool memory) {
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
        printf("note: the validator refused %" PRIu64 " case%s, %" PRIu64 " of them full-size\n",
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

void print_summary(const campaign *state, verdict kind) {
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
