/* A campaign's cases, from the user's files or the schedules, and running them. */
#include "bench/judge/campaign.h"

#include "bench/base/diagnostics.h"
#include "bench/base/progress.h"
#include "bench/base/user_text.h"
#include "bench/judge/test_sets.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/edit.h"

#include <glib.h>
#include <inttypes.h>

static fb_case read_file(const case_supply *supply, size_t index) {
    const user_input *file = &supply->files.items[index];
    fb_case instance;
    fb_error error;
    require_success(read_input(&supply->files, file, &instance, &error), file->path, &error);
    return instance;
}

static void require_fitting_cells(const stress_request *request, const user_input *file) {
    if (file->shape.cell_bytes > 1 && request->for_programs) {
        die(EXIT_USAGE,
            "%s: has values past a byte, but a program gets one character for each cell",
            file->path);
    }
    if (file->shape.cell_bytes > sizeof(uint32_t)) {
        die(EXIT_USAGE, "%s: stress takes values of up to 32 bits", file->path);
    }
}

/* Our own answers are right. A description's reference is no surer than the answer file. */
static void check_answer_files(const case_supply *supply, size_t index) {
    fb_case instance = read_file(supply, index);
    g_autofree char *disagreement = answer_disagreement(supply->files.items[index].path, &instance);
    fb_case_free(&instance);
    if (disagreement && !problem_of(supply->files.problem)->has_variants) {
        die(EXIT_USAGE, "%s; that file or the reference is at fault", disagreement);
    }
    if (disagreement) {
        warning("%s; the verdict goes by our answer", disagreement);
    }
}

case_supply supply_open(const stress_request *request) {
    case_supply supply = {request, .schedules = g_new(case_schedule *, request->plan_count)};
    for (size_t i = 0; i < request->plan_count; i++) {
        supply.schedules[i] = require_schedule(schedule_create(&request->plans[i]));
        supply.opening =
            MAX(supply.opening, schedule_opening(supply.schedules[i]) * request->plan_count);
    }
    const fb_problem problem = request->chosen->problem;
    supply.files = find_user_inputs(&request->chosen->inputs, TEST_CASES_ONLY);
    if (examine_inputs(&supply.files, request->chosen, problem) > 0) {
        die(EXIT_USAGE, "stress: nothing is judged unless every file of --input can be read");
    }
    for (size_t i = 0; i < supply.files.count; i++) {
        if (problem_of(problem)->has_variants) {
            require_fitting_cells(request, &supply.files.items[i]);
        }
        if (supply.files.items[i].answer_path) {
            check_answer_files(&supply, i);
        }
    }
    supply.opening = supply.files.count > 0 ? supply.files.count : supply.opening;
    return supply;
}

void supply_close(case_supply *supply) {
    for (size_t i = 0; i < supply->request->plan_count; i++) {
        schedule_free(supply->schedules[i]);
    }
    g_free(supply->schedules);
    input_list_free(&supply->files);
}

typedef struct supplied_case {
    fb_case instance;
    char *origin;   /* words for where it came from */
    bool full_size; /* an edge or a pattern at the plan's whole size */
    bool refused;   /* by the problem's validator; then there is nothing to free */
} supplied_case;

static supplied_case supply_case(const case_supply *supply, uint64_t index) {
    supplied_case made = {0};
    if (supply->files.count > 0) {
        made.instance = read_file(supply, index);
        made.origin = copy_printable(supply->files.items[index].path);
        return made;
    }
    size_t count = supply->request->plan_count;
    case_name name;
    made.instance = scheduled_case(supply->schedules[index % count], index / count, &name);
    made.full_size = name.full_size;
    made.refused = !admit_case(&made.instance);
    if (made.refused) {
        fb_case_free(&made.instance);
    } else {
        made.origin = g_strdup_printf("case %" PRIu64 " of seed %" PRIu64 ", %s", index + 1,
                                      supply->request->plans[index % count].seed, name.text);
    }
    return made;
}

/* ---- Running them ---- */

static const double default_seconds = 10;
/* Each time limit costs the whole wait. After this many, a case is spared if it is as large as one
 * of them. */
enum { MOST_TIME_LIMITS = 3 };

typedef struct runner {
    campaign state;
    const case_supply *supply;
    uint64_t time_limits, least_slow_cells;
    progress bar;
} runner;

/* From 0 to 1, where the campaign is over. */
static double share_done(const runner *run) {
    const stress_request *request = run->state.request;
    double elapsed = seconds_now() - run->bar.started, next = (double)run->state.next;
    if (run->supply->files.count > 0) {
        return next / (double)run->state.opening;
    }
    if (request->cases || request->seconds > 0) {
        bool begun = run->state.next > request->shard;
        double by_cases = request->cases ? next / (double)request->cases : 0;
        double by_time = request->seconds > 0 && begun ? elapsed / request->seconds : 0;
        return MAX(by_cases, by_time);
    }
    return MIN(next / (double)run->state.opening, elapsed / default_seconds);
}

static void keep_record(record *best, double amount, const failure *tried) {
    if (!best->origin || amount > best->amount) {
        g_autofree char *size = describe_size(&tried->instance);
        g_free(best->origin);
        *best = (record){amount, g_strdup_printf("%s, %s", tried->origin, size)};
    }
}

/* Leaves the case with the connectivity that failed, if one did. */
static judgement judge_each_connectivity(campaign *state, fb_case *instance, bool full_size) {
    const selection *chosen = state->request->chosen;
    const number_list connectivities =
        chosen->connectivities.count ? connectivities_for(chosen, fb_input_shape(&instance->input))
                                     : (number_list){{0}, 1};
    subject judged = *state->judged;
    size_t count = MAX(judged.variant_count, 1);
    g_autofree bool *answered = judged.answered = g_new0(bool, count);
    judgement result = {0};
    bool declined = false;
    for (size_t i = 0; i < connectivities.count && result.verdict == VERDICT_ACCEPTED; i++) {
        instance->input.connectivity = connectivities.items[i];
        result = judge_repeatedly(&judged, instance);
        declined |= result.declined;
    }
    state->declined += declined;
    for (size_t i = 0; i < count && result.verdict == VERDICT_ACCEPTED; i++) {
        state->passed[i].cases += judged.program || answered[i];
        state->passed[i].full_size += (judged.program || answered[i]) && full_size;
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer does not see g_autofree
    return result;
}

static bool fails_alike_on_every_probe(const campaign *state, const judgement *first) {
    bool alike = true;
    for (uint32_t index = 0; index < PROBES && alike; index++) {
        fb_case probe;
        if (draw_probe(state->request->plans, index, &probe)) {
            judgement result = judge_once(state->judged, &probe);
            alike =
                fails_alike(&result, first) && strcmp(result.error_head, first->error_head) == 0;
            fb_case_free(&probe);
        }
    }
    return alike;
}

/* An interpreter that can't find its script exits with the same complaint whatever the input. */
static void reject_broken_command(runner *run, const judgement *first) {
    const program *judged = run->state.judged->program;
    if (judged && !judged->source && !run->state.request->is_class && first->cause < 0 &&
        first->error_size > 0 && fails_alike_on_every_probe(&run->state, first)) {
        progress_clear(&run->bar);
        print_errors(stderr, first);
        die(EXIT_USAGE,
            "'%s' fails like that on every input, with exit status %d; check the command",
            judged->name, -first->cause);
    }
}

static tag_set tags_of(const fb_case *instance) {
    return is_verbatim(instance) ? 0 : case_tags(instance);
}

/* Takes over the case and its origin, if it wants to keep them. */
static void try_case(runner *run, failure *tried, bool full_size) {
    campaign *state = &run->state;
    progress_update(&run->bar, share_done(run), tried->origin);
    tried->result = judge_each_connectivity(state, &tried->instance, full_size);
    verdict kind = tried->result.verdict;
    if (kind != VERDICT_INTERRUPTED) {
        keep_record(&state->slowest, tried->result.seconds, tried);
        keep_record(&state->largest, tried->result.memory_mb, tried);
    }
    if (kind == VERDICT_TIME_LIMIT) {
        run->time_limits++;
        run->least_slow_cells = MIN(run->least_slow_cells, case_cell_count(&tried->instance));
    }
    if (kind == VERDICT_ACCEPTED) {
        log_pass(&state->log, tried->tags);
    } else if (is_rejection(kind)) {
        if (state->log.passed + state->log.failed == 0) {
            reject_broken_command(run, &tried->result);
        }
        tried->tags = tags_of(&tried->instance);
        log_failure(&state->log, tried);
        *tried = (failure){0};
    } else if (kind == VERDICT_NOT_JUDGED && state->undecided++ == 0) {
        state->first_undecided = *tried;
        *tried = (failure){0};
    }
}

static void run_next_case(runner *run) {
    campaign *state = &run->state;
    const stress_request *request = state->request;
    const supplied_case next = supply_case(run->supply, state->next);
    if (next.refused) {
        state->refused += !interrupted();
        state->full_size_refused += next.full_size;
        state->full_size_due += next.full_size;
        return;
    }
    failure tried = {.instance = next.instance, .origin = next.origin};
    if (request->keep_going || request->skipped_tags) { /* some tags take a solve */
        tried.tags = tags_of(&tried.instance);
    }
    if (tried.tags & request->skipped_tags) {
        state->skipped++;
        state->full_size_skipped += next.full_size;
    } else if (run->time_limits >= MOST_TIME_LIMITS &&
               case_cell_count(&tried.instance) >= run->least_slow_cells) {
        state->spared++;
    } else {
        state->full_size_due += next.full_size;
        try_case(run, &tried, next.full_size);
    }
    failure_free(&tried);
}

campaign run_campaign(const case_supply *supply, const subject *judged) {
    const stress_request *request = supply->request;
    runner run = {.state = {request, judged, .next = request->shard, .opening = supply->opening,
                            .passed = g_new0(coverage, MAX(judged->variant_count, 1))},
                  .supply = supply,
                  .least_slow_cells = UINT64_MAX,
                  .bar = progress_start()};
    while ((request->keep_going || !run.state.log.failed) && !interrupted() &&
           share_done(&run) < 1) {
        run_next_case(&run);
        run.state.next += interrupted() ? 0 : request->shard_count;
    }
    progress_clear(&run.bar);
    run.state.seconds = seconds_now() - run.bar.started;
    join_groups(&run.state.log);
    return run.state;
}

void campaign_free(campaign *state) {
    failure_log_free(&state->log);
    failure_free(&state->first_undecided);
    g_free(state->passed);
    g_free(state->slowest.origin);
    g_free(state->largest.origin);
}
