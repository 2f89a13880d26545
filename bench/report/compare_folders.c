/* Comparing two results folders, between whose runs the machine may have changed its speed.
 *
 * The other contenders on a case were timed in the same rounds, so the median of their changes
 * estimates the drift. A finding must hold both with the drift taken out and without, by a margin
 * that grows with the drift, with how much the others disagree, and with the number of cases. */
#include "bench/report/report.h"

#include "bench/base/diagnostics.h"
#include "bench/report/sections/sections.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What the machine alone may do to a time, beyond what it does to the copy floor. */
static const double widest_drift = 1.5;
static const double least_disagreement = 0.02;
enum { FEWEST_SAMPLES = 3, DEGREES_OF_DISAGREEMENT = 30 };

typedef struct two_runs {
    results before, after;
    size_t *earlier_case, *earlier_contender; /* for each of `after`, or NO_INDEX */
    measurement_filter chosen;
    const void *user;
    change_list list;
} two_runs;

/* What the others on one case say. Changes are logarithms. */
typedef struct witnesses {
    double *changes;
    size_t count;
    double drift, floor_change;
    bool only_floor;
} witnesses;

static bool same_case(const result_case *first, const result_case *second) {
    return first->problem == second->problem && first->sweep == second->sweep &&
           first->connectivity == second->connectivity && first->from_file == second->from_file &&
           strcmp(first->input, second->input) == 0 &&
           strcmp(first->data_set, second->data_set) == 0 &&
           fb_same_size(first->shape, second->shape);
}

static void match_up(two_runs *runs) {
    runs->earlier_case = g_malloc0_n(runs->after.case_count, sizeof(size_t));
    runs->earlier_contender = g_malloc0_n(runs->after.contender_count, sizeof(size_t));
    for (size_t i = 0; i < runs->after.case_count; i++) {
        runs->earlier_case[i] = NO_INDEX;
        for (size_t k = 0; k < runs->before.case_count; k++) {
            if (same_case(&runs->before.cases[k], &runs->after.cases[i])) {
                runs->earlier_case[i] = k;
            }
        }
    }
    for (size_t i = 0; i < runs->after.contender_count; i++) {
        const contender *who = &runs->after.contenders[i];
        runs->earlier_contender[i] =
            find_contender(&runs->before, who->kind, who->name, who->threads);
    }
}

static const measurement *earlier(const two_runs *runs, const measurement *later) {
    return find_measurement(&runs->before, runs->earlier_case[later->case_index],
                            runs->earlier_contender[later->contender_index]);
}

/* A variant at another thread count shares its code, and so is no witness. */
static witnesses hear_witnesses(const two_runs *runs, size_t case_index, const contender *accused) {
    witnesses heard = {.changes = g_malloc0_n(runs->after.contender_count, sizeof(double)),
                       .only_floor = true};
    for (size_t i = 0; i < runs->after.contender_count; i++) {
        const contender *who = &runs->after.contenders[i];
        const measurement *after = find_measurement(&runs->after, case_index, i);
        const measurement *before = after ? earlier(runs, after) : NULL;
        if (before && before->status == RESULT_OK && after->status == RESULT_OK &&
            who->kind == accused->kind && strcmp(who->name, accused->name) != 0) {
            double change_of_witness = log(after->time.value / before->time.value);
            heard.changes[heard.count++] = change_of_witness;
            heard.floor_change = who->role == ROLE_FLOOR ? change_of_witness : heard.floor_change;
            heard.only_floor = heard.only_floor && who->role == ROLE_FLOOR;
        }
    }
    heard.drift = median_of(heard.changes, heard.count);
    return heard;
}

/* A robust standard deviation of the witnesses about their drift, over the whole run. */
static double disagreement(const two_runs *runs, const contender *accused) {
    g_autoptr(GArray) distances = g_array_new(FALSE, FALSE, sizeof(double));
    for (size_t i = 0; i < runs->after.case_count; i++) {
        witnesses heard = hear_witnesses(runs, i, accused);
        for (size_t k = 0; k < heard.count; k++) {
            if (heard.changes[k] != heard.drift) { /* the median itself says nothing */
                double distance = fabs(heard.changes[k] - heard.drift);
                g_array_append_val(distances, distance);
            }
        }
        free(heard.changes);
    }
    return fmax(1.4826 * median_of((double *)(void *)distances->data, distances->len),
                least_disagreement);
}

/* The changes that the code itself may have made. No drift explains more than `widest_drift`, so a
 * large change counts even when most of the witnesses share it. */
static estimate allow_for_drift(estimate ratio, const witnesses *heard, double margin) {
    double up = log(widest_drift) + fmax(0, heard->floor_change);
    double down = log(widest_drift) + fmax(0, -heard->floor_change);
    if (!heard->only_floor) {
        double unevenness = margin + fabs(heard->drift) / 2;
        up = fmin(up, fmax(0, heard->drift) + unevenness);
        down = fmin(down, fmax(0, -heard->drift) + unevenness);
    }
    return (estimate){ratio.value, ratio.low / exp(up), ratio.high * exp(down)};
}

static void classify_times(const two_runs *runs, const measurement *after, double margin,
                           change *entry) {
    const measurement *before = earlier(runs, after);
    witnesses heard =
        hear_witnesses(runs, after->case_index, &runs->after.contenders[after->contender_index]);
    entry->ratio = estimate_ratio(after->time, before->time);
    entry->drift = heard.count > 0 ? exp(heard.drift) : 0;
    entry->kind = classify_change(entry->ratio, allow_for_drift(entry->ratio, &heard, margin),
                                  runs->list.rule.tolerance);
    if (before->sample_count == after->sample_count &&
        memcmp(before->samples, after->samples, after->sample_count * sizeof(double)) == 0) {
        entry->kind = CHANGE_SAME; /* both folders hold the very same measurement */
    } else if (before->sample_count < FEWEST_SAMPLES || after->sample_count < FEWEST_SAMPLES) {
        entry->kind = CHANGE_INCONCLUSIVE;
        entry->remark = "too few samples";
    }
    free(heard.changes);
}

static void classify_counts(const measurement *before, const measurement *after, gate rule,
                            change *entry) {
    if (!has_counters(before->figures) || !has_counters(after->figures)) {
        entry->kind = CHANGE_UNMATCHED;
        entry->remark = "not counted";
        return;
    }
    double ratio = after->figures[rule.metric] / before->figures[rule.metric];
    entry->ratio = counted_change(&ratio, 1);
    entry->kind = classify_count(entry->ratio, rule.tolerance);
}

/* Why the two figures are not of the same thing, or NULL. */
static const char *mismatch(const two_runs *runs, const measurement *after) {
    const run_facts *old_run = &runs->before.run, *new_run = &runs->after.run;
    const contender *who = &runs->after.contenders[after->contender_index];
    bool kernel = who->kind == TIMING_KERNEL;
    if (runs->before.cases[earlier(runs, after)->case_index].hash !=
        runs->after.cases[after->case_index].hash) {
        return "the input differs";
    }
    if (kernel && old_run->with_stats != new_run->with_stats) {
        return "only one has statistics";
    }
    if (is_counted(runs->list.rule)) {
        return strcmp(old_run->isa, new_run->isa) != 0 ? "another instruction set" : NULL;
    }
    if (kernel && strcmp(old_run->method, new_run->method) != 0) {
        return "another method";
    }
    if (strcmp(old_run->cpu, new_run->cpu) != 0) {
        return "another CPU";
    }
    return MIN(old_run->cores, who->threads) != MIN(new_run->cores, who->threads)
               ? "another number of cores"
               : NULL;
}

static void classify_pair(const two_runs *runs, const measurement *after, double margin,
                          change *entry) {
    const measurement *before = earlier(runs, after);
    show_figures(entry, runs->list.rule.metric, before, after);
    explain_failure(entry, before, after);
    if (before->status != RESULT_OK || after->status != RESULT_OK) {
        entry->kind = classify_statuses(before, after);
    } else if (is_counted(runs->list.rule)) {
        classify_counts(before, after, runs->list.rule, entry);
    } else {
        classify_times(runs, after, margin, entry);
    }
    const char *reason = mismatch(runs, after);
    if (reason && entry->kind <= CHANGE_INCONCLUSIVE) {
        entry->kind = CHANGE_INCONCLUSIVE;
        entry->remark = reason;
        entry->ratio = (estimate){0};
        entry->drift = 0;
    }
}

static bool is_chosen(const two_runs *runs, const results *all, const measurement *measured) {
    return all->cases[measured->case_index].sweep == SWEEP_NONE &&
           all->contenders[measured->contender_index].role != ROLE_FLOOR &&
           (!runs->chosen || runs->chosen(runs->user, all, measured));
}

static size_t count_chosen(const two_runs *runs, const results *all) {
    size_t count = 0;
    for (size_t i = 0; i < all->measurement_count; i++) {
        count += is_chosen(runs, all, &all->measurements[i]);
    }
    return count;
}

static void name_difference(change_list *list, const char *what, const char *before,
                            const char *after) {
    if (strcmp(before, after) != 0) {
        add_change_note(list, "The %s differs: '%s', then '%s'.", what, before, after);
    }
}

static void name_plugin_differences(two_runs *runs) {
    change_list *list = &runs->list;
    for (size_t i = 0; i < runs->before.plugin_count; i++) {
        for (size_t k = 0; k < runs->after.plugin_count; k++) {
            const plugin_facts *before = &runs->before.plugins[i], *after = &runs->after.plugins[k];
            if (strcmp(before->name, after->name) == 0) {
                g_autofree char *what = g_strdup_printf("setting of the plug-in %s", after->name);
                name_difference(list, what, before->parameters, after->parameters);
                if (before->hash != after->hash) {
                    add_change_note(list, "The file of the plug-in %s differs.", after->name);
                }
            }
        }
    }
}

static void name_differences(two_runs *runs) {
    change_list *list = &runs->list;
    const run_facts *before = &runs->before.run, *after = &runs->after.run;
    if (*before->method && *after->method && strcmp(before->method, after->method) != 0) {
        add_change_note(
            list,
            "The method differs: %s calls, then %s calls. To compare kernels' times, make "
            "both runs with --warm or both without.",
            before->method, after->method);
    }
    if (before->with_stats != after->with_stats) {
        add_change_note(list, "Only the %s run measured statistics.",
                        after->with_stats ? "new" : "old");
    }
    name_plugin_differences(runs);
    name_difference(list, "commit", before->commit, after->commit);
    name_difference(list, "CPU", before->cpu, after->cpu);
    name_difference(list, "instruction set", before->isa, after->isa);
    name_difference(list, "system", before->system, after->system);
    name_difference(list, "compiler", before->compiler, after->compiler);
    name_difference(list, "choice of flags", before->flags, after->flags);
    name_difference(list, "version of Google Benchmark", before->benchmark_version,
                    after->benchmark_version);
    if (*before->hyperfine_version && *after->hyperfine_version) {
        name_difference(list, "version of hyperfine", before->hyperfine_version,
                        after->hyperfine_version);
    }
    if (before->cores != after->cores) {
        add_change_note(list, "The number of cores differs: %u, then %u.", before->cores,
                        after->cores);
    }
    for (int side = 0; side < 2; side++) {
        const results *all = side == 0 ? &runs->before : &runs->after;
        if (measure_noise(all).noisy) {
            g_autofree char *noise = noise_in_words(all);
            add_change_note(list, "The %s run's machine was noisy: %s.", side == 0 ? "old" : "new",
                            noise);
        }
    }
}

static void classify_all(two_runs *runs) {
    double tail = FALSE_ALARM_CHANCE / fmax(1, (double)count_chosen(runs, &runs->after));
    double deviations = student_quantile(tail, DEGREES_OF_DISAGREEMENT);
    double *margins = g_malloc0_n(runs->after.contender_count, sizeof *margins);
    for (size_t i = 0; i < runs->after.contender_count; i++) {
        margins[i] = deviations * disagreement(runs, &runs->after.contenders[i]);
    }
    for (size_t i = 0; i < runs->after.measurement_count; i++) {
        const measurement *after = &runs->after.measurements[i];
        if (is_chosen(runs, &runs->after, after) && earlier(runs, after)) {
            classify_pair(runs, after, margins[after->contender_index],
                          add_change(&runs->list, &runs->after.cases[after->case_index],
                                     &runs->after.contenders[after->contender_index]));
        }
    }
    g_free(margins);
}

static void load_side(two_runs *runs, const char *side, const char *folder, results *all) {
    results_error error;
    if (!results_load(folder, all, &error)) {
        die(EXIT_USAGE, "%s", error.message);
    }
    if (is_counted(runs->list.rule) && strcmp(all->run.counters, "simulation") != 0) {
        die(EXIT_USAGE, "compare: %s holds no simulated counts; compare two executables%s", folder,
            *all->run.counters ? "" : ", or run bench with --counters");
    }
    add_change_note(&runs->list, "%s: %s (%s)", side, folder, all->run.date);
}

change_list compare_folders(const char *before, const char *after, gate rule,
                            measurement_filter chosen, const void *user) {
    two_runs runs = {.chosen = chosen, .user = user, .list.rule = rule};
    load_side(&runs, "old", before, &runs.before);
    load_side(&runs, "new", after, &runs.after);
    if (is_counted(rule)) {
        add_change_note(&runs.list, "Instructions in one call, by callgrind's simulation.");
    }
    name_differences(&runs);
    match_up(&runs);
    classify_all(&runs);
    /* A run may hold one case twice, and then both meet the same earlier one. */
    size_t in_before = count_chosen(&runs, &runs.before), matched = runs.list.count;
    size_t only_before = in_before - MIN(in_before, matched);
    size_t only_after = count_chosen(&runs, &runs.after) - matched;
    if (matched == 0) {
        warning("compare: no measurement in common; of those chosen, %s has %zu and %s %zu", before,
                only_before, after, only_after);
    } else if (only_before + only_after > 0) {
        add_change_note(
            &runs.list,
            "The inputs or variants differ: %zu measurements are only old, and %zu only new.",
            only_before, only_after);
    }
    free(runs.earlier_case);
    free(runs.earlier_contender);
    results_free(&runs.before);
    results_free(&runs.after);
    return runs.list;
}
