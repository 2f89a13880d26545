/* All rounds of a case run together, so a slow spell of the machine hits its contenders alike. */
#include "bench/timing/session.h"

#include "bench/results/folder.h"
#include "bench/results/summary.h"
#include "bench/results/text.h"
#include "bench/support/diagnostics.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FAILURES_TOLD = 20 };

void lineup_add(lineup *list, entrant runner) {
    list->entrants = reallocate(list->entrants, list->count + 1, sizeof runner);
    list->entrants[list->count++] = runner;
}

void lineup_free(lineup *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->entrants[i].command);
    }
    free(list->entrants);
    *list = (lineup){0};
}

session session_start(run_facts facts, const char *folder) {
    /* A closed pipe or a limit on file size must be an error to report, not the end of the run. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    if (folder && !*folder) {
        die(EXIT_USAGE, "--out needs the name of a folder");
    }
    if (folder) {
        results_prepare(folder);
    }
    catch_interrupts();
    return (session){
        .all.run = facts, .folder = folder, .bar = progress_start(), .started = read_load()};
}

static void raise_status(int *exit_status, int least) {
    *exit_status = least > *exit_status ? least : *exit_status;
}

bool stage_or_skip(const planned_case *planned, bool confirm, stage *current, int *exit_status) {
    fb_error error;
    fb_status status = stage_open(planned, confirm, current, &error);
    if (status != FB_OK) {
        char *title = case_title(&planned->facts);
        warning("leaving out %s: %s", title, error.message);
        free(title);
        raise_status(exit_status, status == FB_ERROR_MEMORY ? EXIT_MACHINE : EXIT_USAGE);
    }
    return status == FB_OK;
}

/* The record is renamed after its measurement, since the tools' own names hold scratch paths. */
static void keep_record(session *run, const stage *current, const contender *who, json_t *record) {
    const result_case *facts = &current->facts;
    char *name = format_text("%s%s/%s/%ux%u/%s/%u%s%s", fb_problem_describe(facts->problem)->name,
                             facts->connectivity == 8 ? "8" : "", facts->input, facts->rows,
                             facts->cols, who->name, who->threads, facts->sweep ? "/" : "",
                             facts->sweep ? sweep_names[facts->sweep] : "");
    char *clean = copy_as_utf8(name);
    json_object_set_new(record, who->kind == TIMING_KERNEL ? "name" : "command",
                        json_string(clean));
    char *text = json_dumps(record, JSON_COMPACT | JSON_REAL_PRECISION(9));
    if (!text) {
        die(EXIT_MACHINE, "out of memory");
    }
    text_list_add(&run->raw.by_kind[who->kind], text);
    free(text);
    free(clean);
    free(name);
}

/* A built-in variant or an entry in a race may just be slow; a plug-in's author wants to know. */
static void tell_failure(session *run, const stage *current, const contender *who,
                         const sample *taken) {
    if (taken->status == RESULT_UNSUPPORTED ||
        (taken->status == RESULT_TIMEOUT && who->role != ROLE_PLUGIN)) {
        return;
    }
    raise_status(&run->exit_status, EXIT_FINDING);
    if (run->failures_told++ == MOST_FAILURES_TOLD) {
        warning("further failures are only counted in the table");
    }
    if (run->failures_told > MOST_FAILURES_TOLD) {
        return;
    }
    char *label = contender_label(who), *title = case_title(&current->facts);
    char *line = format_text("%s on %s: %s: %s%s%s", label, title, status_names[taken->status],
                             taken->detail, *taken->message ? ": " : "", taken->message);
    char *printable = copy_printable(line);
    warning("%s", printable);
    free(printable);
    free(line);
    free(title);
    free(label);
}

static void take_turn(session *run, stage *current, entrant *runner, measurement *tally) {
    sample taken = take_sample(runner, current);
    if (taken.status == RESULT_OK) {
        tally->samples[tally->sample_count++] = taken.nanoseconds;
        if (taken.peak_memory > tally->peak_memory) {
            tally->peak_memory = taken.peak_memory;
        }
        keep_record(run, current, &runner->who, taken.record);
        json_decref(taken.record);
    } else if (!interrupted()) {
        tally->status = taken.status;
        tally->detail = copy_text(taken.detail);
        tally->limit_ns = runner->limit_seconds * 1e9;
        tell_failure(run, current, &runner->who, &taken);
    }
}

/* Kernels come first in a lineup. A variant whose kernel has failed is not run as a process too. */
static const measurement *failed_kernel(const lineup *entrants, const measurement *tallies,
                                        size_t index) {
    const contender *who = &entrants->entrants[index].who;
    for (size_t i = 0; i < index && who->kind == TIMING_PROCESS; i++) {
        if (tallies[i].status != RESULT_OK &&
            strcmp(entrants->entrants[i].who.name, who->name) == 0) {
            return &tallies[i];
        }
    }
    return NULL;
}

/* Each round starts one place later and turns around, so no entrant always follows another. */
static void run_rounds(session *run, stage *current, lineup *entrants, measurement *tallies,
                       unsigned rounds) {
    size_t count = entrants->count;
    for (unsigned round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < count && !interrupted(); turn++) {
            size_t index = (round / 2 + (round % 2 ? count - 1 - turn : turn)) % count;
            entrant *runner = &entrants->entrants[index];
            if (tallies[index].status == RESULT_OK && !failed_kernel(entrants, tallies, index) &&
                (runner->most_rounds == 0 || round < runner->most_rounds)) {
                take_turn(run, current, runner, &tallies[index]);
            }
        }
    }
}

static void record_tallies(results *all, const stage *current, const lineup *entrants,
                           measurement *tallies) {
    size_t case_index = NO_INDEX;
    for (size_t i = 0; i < entrants->count; i++) {
        const measurement *kernel = failed_kernel(entrants, tallies, i);
        if (kernel && tallies[i].status == RESULT_OK) {
            tallies[i].status = kernel->status;
            tallies[i].limit_ns = kernel->limit_ns;
            tallies[i].detail = format_text("its kernel: %s", kernel->detail);
        }
        if (tallies[i].status != RESULT_OK || tallies[i].sample_count > 0) {
            case_index =
                case_index == NO_INDEX ? results_add_case(all, &current->facts) : case_index;
            tallies[i].case_index = case_index;
            tallies[i].contender_index = results_add_contender(all, &entrants->entrants[i].who);
            results_add_measurement(all, &tallies[i]);
        }
    }
}

static bool has_baseline(const lineup *entrants) {
    for (size_t i = 0; i < entrants->count; i++) {
        if (strcmp(entrants->entrants[i].who.name, BASELINE_VARIANT) == 0) {
            return true;
        }
    }
    return false;
}

void session_measure(session *run, const planned_case *planned, lineup *entrants, unsigned rounds,
                     double done) {
    char *title = case_title(&planned->facts);
    progress_update(&run->bar, done, title);
    free(title);
    stage current;
    if (entrants->count == 0 ||
        !stage_or_skip(planned, has_baseline(entrants), &current, &run->exit_status)) {
        return;
    }
    measurement *tallies = allocate_zeroed(entrants->count, sizeof *tallies);
    double *samples = allocate_zeroed(entrants->count * rounds, sizeof *samples);
    for (size_t i = 0; i < entrants->count; i++) {
        tallies[i].samples = samples + i * rounds;
    }
    run_rounds(run, &current, entrants, tallies, rounds);
    record_tallies(&run->all, &current, entrants, tallies);
    for (size_t i = 0; i < entrants->count; i++) {
        free(tallies[i].detail);
    }
    free(samples);
    free(tallies);
    stage_close(&current);
}

void session_stop(session *run) {
    progress_clear(&run->bar);
    run->all.run.seconds = (double)(long)((seconds_now() - run->started.wall) * 10 + 1) / 10;
    run->all.run.other_load = other_load_since(run->started);
    run->all.run.interrupted = interrupted();
}

/* A part of a run never displaces an earlier one. */
static void save(const session *run) {
    bool aside = run->all.run.interrupted && folder_has_results(run->folder);
    char *folder = format_text("%s%s", run->folder, aside ? "/interrupted" : "");
    results_save(folder, &run->all, &run->raw);
    warning("%s in %s",
            run->all.run.interrupted ? "interrupted; what was measured is" : "results are", folder);
    free(folder);
}

int session_finish(session *run) {
    fflush(stdout);
    if (run->folder && run->all.measurement_count > 0) {
        save(run);
    }
    results_free(&run->all);
    for (size_t kind = 0; kind < TIMING_KIND_COUNT; kind++) {
        text_list_free(&run->raw.by_kind[kind]);
    }
    exit_if_interrupted();
    return finish_output(run->exit_status);
}
