/* Going on with the run that a folder holds. */
#include "bench/measure/run.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/user_text.h"

#include <math.h>

static _Noreturn void refuse(const bench_run *run, const char *reason, const char *detail) {
    g_autofree char *printable = copy_printable(detail);
    die(EXIT_USAGE, "cannot resume the run in %s: %s%s%s%s", run->folder, reason,
        *detail ? " (" : "", printable, *detail ? ")" : "");
}

static void refuse_difference(const bench_run *run, const char *reason, const char *difference) {
    if (difference) {
        refuse(run, reason, difference);
    }
}

void run_recall(bench_run *run, bench_setup *setup, bool dry) {
    results_error error;
    run->log = (journal){.all = &run->all, .raw = &run->raw};
    if (!dry && is_folder(run->folder)) {
        folder_lock(run->folder);
    }
    if (!journal_read(&run->log, run->folder)) {
        if (!folder_has_results(run->folder)) {
            return;
        }
        if (!results_load(run->folder, &run->all, &error)) {
            die(EXIT_USAGE, "%s", error.message);
        }
        raw_records_load(&run->raw, run->folder);
    }
    if (strcmp(run->all.run.mode, "race") == 0 || run->all.sitting_count == 0) {
        refuse(run, "it is a race, or is from an older floodbench", "");
    }
    if (run->all.other_machine_count > 0) {
        refuse(run, "it holds several machines' runs; resume each one's own, and merge again", "");
    }
    /* A built-in baseline joins again by itself. A plug-in's file is only the user's to name. */
    size_t baseline = find_baseline(&run->all, TIMING_KERNEL);
    if (!setup->chosen.baseline && baseline != NO_INDEX) {
        setup->chosen.baseline = g_intern_string(run->all.run.baseline);
    }
}

static void require_same_terms(const bench_run *run, const results *now) {
    const run_facts *stored = &run->all.run;
    refuse_difference(run, "this is another machine", machine_difference(stored, &now->run));
    refuse_difference(run, "this is another build", build_difference(&run->all, now));
    refuse_difference(run, "this is another method", method_difference(stored, &now->run));
    if (stored->shard != now->run.shard || stored->shard_count != now->run.shard_count) {
        g_autofree char *own = g_strdup_printf("--shard %u/%u", stored->shard, stored->shard_count);
        refuse(run, stored->shard ? "it is another shard" : "it is no shard",
               stored->shard ? own : "");
    }
    if (stored->shard && stored->plan_hash != now->run.plan_hash) {
        refuse(run, "a shard can't change its cases; merge the shards, and add cases to that", "");
    }
}

/* Otherwise the new contenders could be compared with nobody in the same sitting. */
static void require_anchor(bench_run *run, const bench_setup *setup, const plan *cases,
                           size_t index) {
    const results *all = &run->all;
    const size_t stored = find_case(all, &cases->cases[index].facts);
    g_autoptr(GArray) samplers = samplers_for(setup, cases, index, all);
    bool anchored = stored == NO_INDEX || samplers->len == 0;
    for (size_t i = 0; i < samplers->len; i++) {
        const contender *who = &g_array_index(samplers, sampler, i).who;
        anchored |=
            who->role != ROLE_FLOOR && find_measurement(all, stored, index_of_contender(all, who));
    }
    if (!anchored) {
        g_autofree char *title = case_title(&cases->cases[index].facts);
        refuse(run, "name one of its variants too, to be timed again beside the new ones", title);
    }
}

static void require_same_file(const bench_run *run, const plan *cases, size_t index) {
    const result_case *facts = &cases->cases[index].facts;
    uint64_t hash = 0;
    for (size_t i = 0; facts->from_file && i < run->all.case_count; i++) {
        const result_case *stored = &run->all.cases[i];
        if (stored->from_file && stored->problem == facts->problem &&
            strcmp(stored->input, facts->input) == 0 &&
            strcmp(stored->data_set, facts->data_set) == 0) {
            hash = hash ? hash : hash_of_file(cases, index);
            if (hash != stored->hash) {
                refuse(run, "a file has changed, or is read in another way", facts->input);
            }
        }
    }
}

/* The words of a sweep are numbered as they are listed, and the list may have changed. */
static double stored_position(const results *all, const char *key, const char *word,
                              double listed) {
    double last = 0;
    for (size_t i = 0; i < all->case_count; i++) {
        const result_case *stored = &all->cases[i];
        bool crosses = strcmp(stored->cross_parameter, key) == 0;
        if (crosses || strcmp(stored->parameter, key) == 0) {
            double position = crosses ? stored->cross_position : stored->position;
            if (strcmp(crosses ? stored->cross_word : stored->word, word) == 0) {
                return position;
            }
            last = fmax(last, position);
        }
    }
    return last + listed;
}

static void renumber_words(const results *all, result_case *facts) {
    if (*facts->word) {
        facts->position = stored_position(all, facts->parameter, facts->word, facts->position);
    }
    if (*facts->cross_word) {
        facts->cross_position =
            stored_position(all, facts->cross_parameter, facts->cross_word, facts->cross_position);
    }
}

void run_continue(bench_run *run, const results *now, const bench_setup *setup, plan *cases) {
    results *all = &run->all;
    require_same_terms(run, now);
    for (size_t i = 0; i < cases->count; i++) {
        renumber_words(all, &cases->cases[i].facts);
        require_same_file(run, cases, i);
        require_anchor(run, setup, cases, i);
    }
    results_adopt_plugins(all, now);
    results_add_sitting(all, now->sittings);
    all->run.precision = now->run.precision;
    if (!*all->run.hyperfine_version) {
        g_free(all->run.hyperfine_version);
        all->run.hyperfine_version = g_strdup(now->run.hyperfine_version);
    }
    /* Whatever is still left out will be named again. */
    results_free(
        &(results){.skipped = g_steal_pointer(&all->skipped), .skipped_count = all->skipped_count});
    all->skipped_count = 0;
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *stored = &all->measurements[i];
        if (exit_status_for(stored->status, &all->contenders[stored->contender_index]) ==
            EXIT_FINDING) {
            run->exit_status = EXIT_FINDING;
        }
    }
}
