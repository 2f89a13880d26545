/* Comparing two results folders, between whose runs the machine may have changed its speed.
 *
 * The other contenders on a case were timed in the same rounds, so the median of their changes
 * estimates the drift. A finding must hold both with the drift taken out and without, by a margin
 * that grows with the drift, with how much the others disagree, and with the number of cases. */
#include "bench/measure/compare/changes.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/measure/columns.h"
#include "bench/measure/counters/counters.h"
#include "bench/measure/tables.h"
#include "bench/results/text.h"

#include <libgen.h>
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
    gate rule;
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
           first->rows == second->rows && first->cols == second->cols &&
           first->connectivity == second->connectivity && first->from_file == second->from_file &&
           strcmp(first->input, second->input) == 0 &&
           strcmp(first->data_set, second->data_set) == 0;
}

static void match_up(two_runs *runs) {
    runs->earlier_case = allocate_zeroed(runs->after.case_count, sizeof(size_t));
    runs->earlier_contender = allocate_zeroed(runs->after.contender_count, sizeof(size_t));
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
    witnesses heard = {.changes = allocate_zeroed(runs->after.contender_count, sizeof(double)),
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
    double *distances = allocate_zeroed(runs->after.measurement_count, sizeof *distances);
    size_t count = 0;
    for (size_t i = 0; i < runs->after.case_count; i++) {
        witnesses heard = hear_witnesses(runs, i, accused);
        for (size_t k = 0; k < heard.count; k++) {
            if (heard.changes[k] != heard.drift) { /* the median itself says nothing */
                distances[count++] = fabs(heard.changes[k] - heard.drift);
            }
        }
        free(heard.changes);
    }
    double deviation = 1.4826 * median_of(distances, count);
    free(distances);
    return fmax(deviation, least_disagreement);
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
                                  runs->rule.tolerance);
    if (before->sample_count < FEWEST_SAMPLES || after->sample_count < FEWEST_SAMPLES) {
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
    bool kernel = runs->after.contenders[after->contender_index].kind == TIMING_KERNEL;
    if (runs->before.cases[earlier(runs, after)->case_index].hash !=
        runs->after.cases[after->case_index].hash) {
        return "the input differs";
    }
    if (kernel && old_run->with_stats != new_run->with_stats) {
        return "only one has statistics";
    }
    if (is_counted(runs->rule)) {
        return strcmp(old_run->isa, new_run->isa) != 0 ? "another instruction set" : NULL;
    }
    if (kernel && strcmp(old_run->method, new_run->method) != 0) {
        return "another method";
    }
    return strcmp(old_run->cpu, new_run->cpu) != 0 ? "another CPU" : NULL;
}

static void classify_pair(const two_runs *runs, const measurement *after, double margin,
                          change *entry) {
    const measurement *before = earlier(runs, after);
    show_figures(entry, runs->rule.metric, before, after);
    explain_failure(entry, before, after);
    if (before->status != RESULT_OK || after->status != RESULT_OK) {
        entry->kind = classify_statuses(before, after);
    } else if (is_counted(runs->rule)) {
        classify_counts(before, after, runs->rule, entry);
    } else {
        classify_times(runs, after, margin, entry);
    }
    const char *reason = mismatch(runs, after);
    if (reason && entry->kind <= CHANGE_INCONCLUSIVE) {
        entry->kind = CHANGE_INCONCLUSIVE;
        entry->remark = reason;
    }
}

/* By the name of the file or of its data set, or by the folder that holds the data set. */
static bool names_input(const text_list *paths, const result_case *facts) {
    bool named = false;
    for (size_t i = 0; i < paths->count && !named; i++) {
        char *path = copy_text(paths->items[i]);
        char *inside = format_text("%s/%s", path, base_name(facts->data_set));
        const char *name = basename(path);
        named = strcmp(name, base_name(facts->input)) == 0 ||
                (*facts->data_set &&
                 (strcmp(name, base_name(facts->data_set)) == 0 || is_folder(inside)));
        free(inside);
        free(path);
    }
    return named;
}

/* A variant's name also stands for it on each instruction set, as in "auto:avx2". */
static bool names_variant(const text_list *names, const char *contender_name) {
    char *variant = format_text("%.*s", (int)strcspn(contender_name, ":"), contender_name);
    bool named = holds_text(names, contender_name) || holds_text(names, variant);
    free(variant);
    return named;
}

static bool passes_filters(const bench_setup *setup, const results *all,
                           const measurement *measured) {
    const selection *chosen = &setup->chosen;
    const result_case *facts = &all->cases[measured->case_index];
    const contender *who = &all->contenders[measured->contender_index];
    bool input_chosen = facts->from_file ? names_input(&chosen->inputs, facts)
                                         : holds_text(&chosen->patterns, facts->input);
    return facts->sweep == SWEEP_NONE && who->role != ROLE_FLOOR &&
           selects_problem(chosen, facts->problem) && !(chosen->binary && facts->many_valued) &&
           (input_chosen || chosen->inputs.count + chosen->patterns.count == 0) &&
           (!chosen->size_count || holds_size(chosen, (grid_size){facts->rows, facts->cols})) &&
           (!chosen->connectivity_count ||
            holds_number(chosen->connectivities, chosen->connectivity_count,
                         facts->connectivity)) &&
           (!chosen->variants.count || names_variant(&chosen->variants, who->name)) &&
           (!chosen->thread_count ||
            holds_number(chosen->threads, chosen->thread_count, who->threads)) &&
           (!setup->kernels_only || who->kind == TIMING_KERNEL);
}

static size_t count_chosen(const bench_setup *setup, const results *all) {
    size_t count = 0;
    for (size_t i = 0; i < all->measurement_count; i++) {
        count += passes_filters(setup, all, &all->measurements[i]);
    }
    return count;
}

static void name_difference(const char *what, const char *before, const char *after) {
    if (strcmp(before, after) != 0) {
        print_line("The %s differs: '%s', then '%s'.", what, before, after);
    }
}

static void name_plugin_differences(const two_runs *runs) {
    for (size_t i = 0; i < runs->before.plugin_count; i++) {
        for (size_t k = 0; k < runs->after.plugin_count; k++) {
            const plugin_facts *before = &runs->before.plugins[i], *after = &runs->after.plugins[k];
            if (strcmp(before->name, after->name) == 0) {
                char *what = format_text("setting of the plug-in %s", after->name);
                name_difference(what, before->parameters, after->parameters);
                free(what);
                if (before->hash != after->hash) {
                    print_line("The file of the plug-in %s differs.", after->name);
                }
            }
        }
    }
}

static void name_differences(const two_runs *runs) {
    const run_facts *before = &runs->before.run, *after = &runs->after.run;
    if (*before->method && *after->method && strcmp(before->method, after->method) != 0) {
        print_line("The method differs: %s calls, then %s calls. To compare kernels' times, make "
                   "both runs with --warm or both without.",
                   before->method, after->method);
    }
    if (before->with_stats != after->with_stats) {
        print_line("Only the %s run measured statistics.", after->with_stats ? "new" : "old");
    }
    name_plugin_differences(runs);
    name_difference("commit", before->commit, after->commit);
    name_difference("CPU", before->cpu, after->cpu);
    name_difference("instruction set", before->isa, after->isa);
    name_difference("system", before->system, after->system);
    name_difference("compiler", before->compiler, after->compiler);
    name_difference("choice of flags", before->flags, after->flags);
    name_difference("version of Google Benchmark", before->benchmark_version,
                    after->benchmark_version);
    if (*before->hyperfine_version && *after->hyperfine_version) {
        name_difference("version of hyperfine", before->hyperfine_version,
                        after->hyperfine_version);
    }
    if (before->cores != after->cores) {
        print_line("The number of cores differs: %u, then %u.", before->cores, after->cores);
    }
    print_noise_note("The old run's machine", &runs->before);
    print_noise_note("The new run's machine", &runs->after);
}

static change_list classify_all(const two_runs *runs, const bench_setup *setup) {
    double tail = FALSE_ALARM_CHANCE / fmax(1, (double)count_chosen(setup, &runs->after));
    double deviations = student_quantile(tail, DEGREES_OF_DISAGREEMENT);
    double *margins = allocate_zeroed(runs->after.contender_count, sizeof *margins);
    for (size_t i = 0; i < runs->after.contender_count; i++) {
        margins[i] = deviations * disagreement(runs, &runs->after.contenders[i]);
    }
    change_list list = {0};
    for (size_t i = 0; i < runs->after.measurement_count; i++) {
        const measurement *after = &runs->after.measurements[i];
        if (passes_filters(setup, &runs->after, after) && earlier(runs, after)) {
            classify_pair(runs, after, margins[after->contender_index],
                          add_change(&list, &runs->after.cases[after->case_index],
                                     &runs->after.contenders[after->contender_index]));
        }
    }
    free(margins);
    return list;
}

static void require_simulated_counts(const char *folder, const run_facts *run) {
    if (strcmp(run->counters, simulated_counters.name) != 0) {
        die(EXIT_USAGE, "compare: %s holds no simulated counts; compare two executables%s", folder,
            *run->counters ? "" : ", or run bench with --counters");
    }
}

change_list compare_folders(const char *before, const char *after, const bench_setup *setup,
                            gate rule) {
    two_runs runs = {.rule = rule};
    results_error error;
    if (!results_load(before, &runs.before, &error) || !results_load(after, &runs.after, &error)) {
        die(EXIT_USAGE, "%s", error.message);
    }
    if (is_counted(rule)) {
        require_simulated_counts(before, &runs.before.run);
        require_simulated_counts(after, &runs.after.run);
    }
    match_up(&runs);
    change_list list = classify_all(&runs, setup);
    size_t only_before = count_chosen(setup, &runs.before) - list.count;
    size_t only_after = count_chosen(setup, &runs.after) - list.count;
    if (list.count == 0) {
        die(EXIT_USAGE, "compare: no measurement in common; of those chosen, %s has %zu and %s %zu",
            before, only_before, after, only_after);
    }
    print_line("old: %s (%s)", before, runs.before.run.date);
    print_line("new: %s (%s)", after, runs.after.run.date);
    if (is_counted(rule)) {
        print_line("Instructions in one call, by callgrind's simulation of %s.",
                   runs.after.run.isa);
    }
    name_differences(&runs);
    if (only_before + only_after > 0) {
        printf("The inputs or variants differ: %zu measurements are only old, and %zu only new.\n",
               only_before, only_after);
    }
    putchar('\n');
    free(runs.earlier_case);
    free(runs.earlier_contender);
    results_free(&runs.before);
    results_free(&runs.after);
    return list;
}
