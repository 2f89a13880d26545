/* Running a campaign's cases. */
#include "bench/judge/stress/campaign.h"

#include "bench/base/diagnostics.h"
#include "bench/base/progress.h"
#include "bench/judge/stress/findings.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/edit.h"

#include <stdlib.h>
#include <string.h>

static const double default_seconds = 10;
/* Each time limit costs the whole wait. After this many, a case is spared if it is as large as one
 * of them. */
enum { MOST_TIME_LIMITS = 3 };
enum { PROBE_COUNT = 12 };

typedef struct runner {
    campaign state;
    const case_supply *supply;
    uint64_t time_limits, least_slow_cells;
    progress bar;
} runner;

/* From 0 to 1, where the campaign is over. */
static double share_done(const runner *run) {
    const stress_options *options = run->state.options;
    double elapsed = seconds_now() - run->bar.started, next = (double)run->state.next;
    if (run->supply->files) {
        return next / (double)run->state.opening;
    }
    if (options->cases || options->seconds > 0) {
        bool begun = run->state.next > options->shard;
        double by_cases = options->cases ? next / (double)options->cases : 0;
        double by_time = options->seconds > 0 && begun ? elapsed / options->seconds : 0;
        return by_cases > by_time ? by_cases : by_time;
    }
    double by_cases = next / (double)run->state.opening, by_time = elapsed / default_seconds;
    return by_cases < by_time ? by_cases : by_time;
}

static void keep_record(record *best, double amount, const failure *tried) {
    if (!best->origin || amount > best->amount) {
        char *size = describe_size(&tried->instance);
        free(best->origin);
        *best = (record){amount, format_text("%s, %s", tried->origin, size)};
        free(size);
    }
}

/* Leaves the case with the connectivity that failed, if one did. */
static judgement judge_each_connectivity(const campaign *state, fb_case *instance) {
    judgement result = judge_case(state->judged, instance);
    if (result.verdict == VERDICT_ACCEPTED && !state->judged->program &&
        !state->options->reading.connectivity &&
        problem_of(instance->input.problem)->descriptor->has_connectivity) {
        instance->input.connectivity = 8;
        bool declined = result.declined, answered = result.answered;
        result = judge_case(state->judged, instance);
        result.declined |= declined;
        result.answered |= answered;
    }
    return result;
}

static bool fails_alike_on_every_probe(const runner *run, const judgement *first) {
    bool alike = true;
    for (uint64_t index = 0; index < PROBE_COUNT && alike; index++) {
        supplied_case probe = generate_case(run->supply, index);
        if (!probe.refused) {
            judgement result = judge_once(run->state.judged, &probe.instance);
            alike =
                fails_alike(&result, first) && strcmp(result.error_head, first->error_head) == 0;
            fb_case_free(&probe.instance);
            free(probe.origin);
        }
    }
    return alike;
}

/* An interpreter that can't find its script exits with the same complaint whatever the input. */
static void reject_broken_command(runner *run, const judgement *first) {
    const program *judged = run->state.judged->program;
    if (judged && !judged->source && run->state.options->sources.count <= 1 && first->cause < 0 &&
        first->error_size > 0 && fails_alike_on_every_probe(run, first)) {
        progress_clear(&run->bar);
        print_errors(stderr, first);
        die(EXIT_USAGE,
            "'%s' fails like that on every input, with exit status %d; check the command",
            judged->name, -first->cause);
    }
}

/* Takes over the case and its origin. */
static void try_case(runner *run, failure *tried, uint64_t cells) {
    campaign *state = &run->state;
    progress_update(&run->bar, share_done(run), tried->origin);
    tried->result = judge_each_connectivity(state, &tried->instance);
    verdict kind = tried->result.verdict;
    if (kind != VERDICT_INTERRUPTED) {
        keep_record(&state->slowest, tried->result.seconds, tried);
        keep_record(&state->largest, tried->result.memory_mb, tried);
        state->answered |= state->judged->program || tried->result.answered;
        state->declined += tried->result.declined;
    }
    if (kind == VERDICT_TIME_LIMIT) {
        run->time_limits++;
        run->least_slow_cells = cells < run->least_slow_cells ? cells : run->least_slow_cells;
    }
    if (kind == VERDICT_ACCEPTED) {
        log_pass(&state->log, tried->tags);
    } else if (kind != VERDICT_INTERRUPTED) {
        if (state->log.passed + state->log.failed == 0) {
            reject_broken_command(run, &tried->result);
        }
        tried->tags = case_tags(&tried->instance);
        log_failure(&state->log, tried);
        *tried = (failure){0};
    }
}

static void run_next_case(runner *run) {
    campaign *state = &run->state;
    const stress_options *options = state->options;
    const supplied_case next = supply_case(run->supply, state->next);
    state->full_size_offered += next.full_size;
    if (next.refused) {
        state->refused += !interrupted();
        state->full_size_refused += next.full_size;
        return;
    }
    failure tried = {.instance = next.instance, .origin = next.origin};
    uint64_t cells = case_cell_count(&tried.instance);
    if (options->keep_going || options->skipped_tags) { /* some tags take a solve */
        tried.tags = case_tags(&tried.instance);
    }
    if (tried.tags & options->skipped_tags) {
        state->skipped++;
    } else if (run->time_limits >= MOST_TIME_LIMITS && cells >= run->least_slow_cells) {
        state->spared++;
    } else {
        state->full_size_run += next.full_size;
        try_case(run, &tried, cells);
    }
    fb_case_free(&tried.instance);
    free(tried.origin);
}

campaign run_campaign(const case_supply *supply, const subject *judged) {
    const stress_options *options = supply->options;
    uint64_t opening = supply->files ? supply->paths.count : schedule_opening(supply->schedule);
    runner run = {
        .state = {.options = options, .judged = judged, .next = options->shard, .opening = opening},
        .supply = supply,
        .least_slow_cells = UINT64_MAX,
        .bar = progress_start()};
    while ((options->keep_going || !run.state.log.failed) && !interrupted() &&
           share_done(&run) < 1) {
        run_next_case(&run);
        run.state.next += interrupted() ? 0 : options->shard_count;
    }
    progress_clear(&run.bar);
    run.state.seconds = seconds_now() - run.bar.started;
    join_groups(&run.state.log);
    return run.state;
}

verdict campaign_verdict(const campaign *state) {
    if (state->log.failed) {
        return state->log.groups[0].smallest.result.verdict;
    }
    if (interrupted()) {
        return VERDICT_INTERRUPTED;
    }
    bool only_small = state->full_size_offered > 0 && state->full_size_run == 0;
    bool complete = state->next >= state->opening && state->answered && !only_small;
    return complete ? VERDICT_ACCEPTED : VERDICT_INCOMPLETE;
}

void campaign_free(campaign *state) {
    failure_log_free(&state->log);
    free(state->slowest.origin);
    free(state->largest.origin);
}
