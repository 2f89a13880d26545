/* floodbench stress: a campaign for the variants, for a command, or for each source. */
#include "bench/judge/stress/commands.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/judge/stress/campaign.h"
#include "bench/judge/stress/failure.h"
#include "bench/judge/stress/findings.h"
#include "bench/judge/stress/scoreboard.h"
#include "bench/judge/suite/saved_cases.h"
#include "bench/subjects/languages/sources.h"

#include <inttypes.h>
#include <stdlib.h>

static void pursue_groups(const campaign *state, score_row *row) {
    for (size_t i = 0; i < state->log.group_count; i++) {
        failure_group *group = &state->log.groups[i];
        failure *found = &group->smallest;
        fputs(i > 0 ? "\n" : "", stdout);
        char *path = pursue_failure(state->options, state->judged, found,
                                    group->avoided | state->options->skipped_tags);
        if (i > 0) {
            add_to_comma_list(&row->other_verdicts, "", verdict_name(found->result.verdict));
            free(path);
            continue;
        }
        row->detail = copy_text(found->result.detail);
        row->case_size = describe_size(&found->instance);
        row->case_path = path;
        row->shared_tags = describe_tags(state->options->plan.problem, group->shared);
    }
}

static void judge_subject(const case_supply *supply, const subject *judged, score_row *row) {
    warn_of_small_stack((uint64_t)(judged->limits.stack_mb * MEGABYTE));
    campaign state = run_campaign(supply, judged);
    row->verdict = campaign_verdict(&state);
    row->passed = state.log.passed;
    row->failed = state.log.failed;
    row->slowest_seconds = state.slowest.amount;
    row->peak_memory_mb = state.largest.amount;
    row->limits = judged->limits;
    pursue_groups(&state, row);
    if (!state.log.failed || state.options->keep_going) {
        print_summary(&state);
    }
    campaign_free(&state);
}

/* Frees the program. */
static void judge_prepared(const case_supply *supply, program prepared, score_row *row) {
    row->language = prepared.language ? prepared.language->name : NULL;
    if (prepared.machine_error) {
        char *name = copy_printable(prepared.name);
        fflush(stdout);
        warning("%s: %s", name, prepared.machine_error);
        free(name);
        row->verdict = VERDICT_NOT_JUDGED;
        row->detail = copy_text(prepared.machine_error);
    } else if (prepared.compile_error) {
        print_compile_error(&prepared);
        row->verdict = VERDICT_COMPILE_ERROR;
        row->detail = copy_text(prepared.compile_error);
    } else {
        print_limits(&prepared);
        judge_subject(supply, &(subject){.program = &prepared, .limits = prepared.limits}, row);
    }
    program_free(&prepared);
}

static int exit_status_of(verdict kind) {
    if (kind == VERDICT_NOT_JUDGED) {
        return EXIT_MACHINE;
    }
    bool fine =
        kind == VERDICT_ACCEPTED || kind == VERDICT_INCOMPLETE || kind == VERDICT_INTERRUPTED;
    return fine ? EXIT_FINE : EXIT_FINDING;
}

/* Shards may share a folder. */
static char *verdicts_path(const stress_options *options) {
    if (options->shard_count == 1) {
        return format_text("%s/verdicts.csv", failures_folder(options));
    }
    return format_text("%s/verdicts-%" PRIu64 "-of-%" PRIu64 ".csv", failures_folder(options),
                       options->shard + 1, options->shard_count);
}

/* The file is written after each program, so that a run which is cut short loses no row. */
static int judge_sources(const case_supply *supply) {
    const stress_options *options = supply->options;
    const text_list *paths = &options->sources;
    char *path = options->out || options->is_class ? verdicts_path(options) : NULL;
    score_row *rows = allocate_zeroed(paths->count, sizeof *rows);
    size_t done = 0;
    int exit_status = EXIT_FINE;
    while (done < paths->count && !interrupted()) {
        score_row *row = &rows[done];
        *row = (score_row){.name = short_name(paths, done), .path = paths->items[done]};
        done++;
        if (options->is_class) {
            char *name = copy_printable(row->name);
            printf("== %s (%zu of %zu)\n", name, done, paths->count);
            fflush(stdout);
            free(name);
        }
        judge_prepared(supply, program_try_prepare(row->path, &options->rules), row);
        fputs(options->is_class ? "\n" : "", stdout);
        int status = exit_status_of(row->verdict);
        exit_status = status > exit_status ? status : exit_status;
        if (path) {
            save_scoreboard(path, rows, done);
        }
    }
    if (options->is_class) {
        print_scoreboard(rows, done);
        printf("saved: %s\n", path);
    }
    while (done > 0) {
        score_row_free(&rows[--done]);
    }
    free(rows);
    free(path);
    return exit_status;
}

int run_stress(const stress_options *options) {
    keep_reference_faults_in(failures_folder(options));
    case_supply supply = supply_open(options);
    if (options->out || options->is_class) {
        require_writable_folder(failures_folder(options));
    }
    score_row row = {0};
    if (options->command) {
        judge_prepared(&supply, program_from_command(options->command, &options->rules), &row);
    } else if (options->sources.count == 0) {
        judge_subject(&supply, &options->variants, &row);
    }
    int exit_status = options->sources.count ? judge_sources(&supply) : exit_status_of(row.verdict);
    score_row_free(&row);
    supply_close(&supply);
    return exit_status;
}
