/* floodbench stress: judges case after case, until one fails or the time is up. */
#include "bench/stress/commands.h"

#include "bench/process/child.h"
#include "bench/stress/case_files.h"
#include "bench/stress/findings.h"
#include "bench/support/diagnostics.h"
#include "bench/support/input_file.h"
#include "bench/support/progress.h"

#include <inttypes.h>
#include <stdlib.h>

static const double default_seconds = 10;

typedef struct record {
    double amount;
    char *origin; /* with the size */
} record;

typedef struct campaign {
    const stress_options *options;
    uint64_t opening, next, passed;
    uint64_t declined;
    record slowest, largest;
    progress bar;
} campaign;

/* From 0 to 1, where the campaign is over. */
static double share_done(const campaign *state) {
    const stress_options *options = state->options;
    double elapsed = seconds_now() - state->bar.started;
    if (options->inputs.count > 0) {
        return (double)state->next / (double)options->inputs.count;
    }
    double by_cases = options->cases ? (double)state->next / (double)options->cases : 0;
    double by_time = options->seconds > 0 && state->passed ? elapsed / options->seconds : 0;
    if (options->cases || options->seconds > 0) {
        return by_cases > by_time ? by_cases : by_time;
    }
    const double small_cases = TINY_CASE_COUNT + AWKWARD_CASE_COUNT; /* they take next to no time */
    by_cases = ((double)state->next - small_cases) / ((double)state->opening - small_cases);
    by_time = elapsed / default_seconds;
    return by_cases < by_time ? by_cases : by_time;
}

/* `origin` gets words for where the case came from, to be freed. */
static fb_case next_case(const campaign *state, char **origin) {
    const stress_options *options = state->options;
    if (options->inputs.count > 0) {
        *origin = copy_text(options->inputs.items[state->next]);
        return load_case(options->plan.problem, *origin, NULL);
    }
    fb_case instance;
    case_name name;
    fb_error error;
    if (campaign_case(&options->plan, state->next, &instance, &name, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    *origin = format_text("case %" PRIu64 " of seed %" PRIu64 ", %s", state->next + 1,
                          options->plan.seed, name.text);
    return instance;
}

static void keep_record(record *best, double amount, const char *origin, const fb_case *instance) {
    if (!best->origin || amount > best->amount) {
        char *size = describe_size(instance);
        free(best->origin);
        *best = (record){amount, format_text("%s, %s", origin, size)};
        free(size);
    }
}

/* Leaves the case with the connectivity that failed, if one did. */
static judgement judge_each_connectivity(campaign *state, fb_case *instance) {
    const stress_options *options = state->options;
    instance->input.connectivity = options->connectivity;
    judgement result = judge_case(&options->judged, instance);
    if (result.verdict == VERDICT_ACCEPTED && options->plan.problem == FB_LABEL &&
        !options->connectivity && !options->judged.command) {
        instance->input.connectivity = 8;
        size_t declined = result.declined;
        result = judge_case(&options->judged, instance);
        result.declined += declined;
    }
    return result;
}

static verdict run_next_case(campaign *state) {
    char *origin;
    fb_case instance = next_case(state, &origin);
    progress_update(&state->bar, share_done(state), origin);
    judgement result = judge_each_connectivity(state, &instance);
    if (result.verdict == VERDICT_ACCEPTED) {
        keep_record(&state->slowest, result.seconds, origin, &instance);
        keep_record(&state->largest, result.memory_mb, origin, &instance);
        state->declined += result.declined > 0;
        state->passed++;
        state->next += state->options->shard_count;
    } else if (result.verdict != VERDICT_INTERRUPTED) {
        progress_clear(&state->bar);
        pursue_failure(state->options, &result, origin, &instance);
    }
    fb_case_free(&instance);
    free(origin);
    return result.verdict;
}

static void print_variants(const campaign *state) {
    const subject *judged = &state->options->judged;
    fputs("variants:", stdout);
    for (size_t i = 0; i < judged->contender_count; i++) {
        if (i == 0 || judged->contenders[i].entry != judged->contenders[i - 1].entry) {
            printf("%s %s", i ? "," : "", judged->contenders[i].entry->variant->name);
        }
    }
    printf(" (%zu with their instruction sets and thread counts)\n", judged->contender_count);
    if (state->declined > 0) {
        printf("note: a plug-in or peer declined %" PRIu64 " of the cases as unsupported\n",
               state->declined);
    }
}

static void print_margins(const campaign *state) {
    const run_limits *limits = &state->options->judged.limits;
    printf("slowest: %.3f s, %.0f%% of the limit of %g s (%s)\n", state->slowest.amount,
           100 * state->slowest.amount / limits->seconds, limits->seconds, state->slowest.origin);
    printf("largest: %.1f MB, %.0f%% of the limit of %g MB (%s)\n", state->largest.amount,
           100 * state->largest.amount / limits->memory_mb, limits->memory_mb,
           state->largest.origin);
}

static void print_summary(const campaign *state) {
    const stress_options *options = state->options;
    printf(use_colour(stdout) && !interrupted() ? "\033[1;32m%s\033[0m" : "%s",
           verdict_name(interrupted() ? VERDICT_INTERRUPTED : VERDICT_ACCEPTED));
    printf(": %" PRIu64 " case%s passed in %.1f s\n", state->passed, state->passed == 1 ? "" : "s",
           seconds_now() - state->bar.started);
    if (!options->judged.command) {
        print_variants(state);
    } else if (state->passed > 0) {
        print_margins(state);
    }
    if (options->inputs.count == 0 && state->next < state->opening) {
        printf("note: stopped before case %" PRIu64 "; the edge cases and patterns run to case "
               "%" PRIu64 "\n",
               state->next + 1, state->opening);
    }
}

int run_campaign(const stress_options *options) {
    if (options->out) {
        require_writable_folder(options->out);
    }
    campaign state = {.options = options,
                      .opening = opening_length(&options->plan),
                      .next = options->shard,
                      .bar = progress_start()};
    verdict last = VERDICT_ACCEPTED;
    while (last == VERDICT_ACCEPTED && !interrupted() && share_done(&state) < 1) {
        last = run_next_case(&state);
    }
    progress_clear(&state.bar);
    bool failed = last != VERDICT_ACCEPTED && last != VERDICT_INTERRUPTED;
    if (!failed) {
        print_summary(&state);
    }
    free(state.slowest.origin);
    free(state.largest.origin);
    return failed ? EXIT_FINDING : EXIT_FINE;
}
