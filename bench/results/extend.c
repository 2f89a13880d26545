/* Growing a run a sample at a time, and telling whether two runs may be joined. */
#include "bench/results/fields.h"

#include <glib.h>
#include <math.h>
#include <string.h>

size_t find_case(const results *all, const result_case *facts) {
    for (size_t i = all->case_count; i-- > 0;) {
        if ((facts->from_file || all->cases[i].seed == facts->seed) &&
            same_but_for_seed(&all->cases[i], facts)) {
            return i;
        }
    }
    return NO_INDEX;
}

static void append(double **values, size_t *count, const double *added, size_t added_count) {
    *values = g_renew(double, *values, *count + added_count);
    for (size_t i = 0; i < added_count; i++) {
        (*values)[(*count)++] = added[i];
    }
}

static void extend_counter(measurement *whole, const own_counter *added) {
    size_t index = 0;
    while (index < whole->counter_count && strcmp(whole->counters[index].name, added->name) != 0) {
        index++;
    }
    if (index == whole->counter_count) {
        whole->counters = g_renew(own_counter, whole->counters, ++whole->counter_count);
        whole->counters[index] = (own_counter){.name = g_strdup(added->name)};
    }
    own_counter *counter = &whole->counters[index];
    append(&counter->values, &counter->value_count, added->values, added->value_count);
}

static void extend_measurement(measurement *whole, const measurement *part) {
    append(&whole->samples, &whole->sample_count, part->samples, part->sample_count);
    append(&whole->anchor_samples, &whole->anchor_sample_count, part->anchor_samples,
           part->anchor_sample_count);
    whole->anchor_index = part->anchor_sample_count ? part->anchor_index : whole->anchor_index;
    fold_figures(whole->figures, part->figures);
    if (part->most_threads > 0) {
        whole->fewest_threads = whole->most_threads
                                    ? MIN(whole->fewest_threads, part->fewest_threads)
                                    : part->fewest_threads;
        whole->most_threads = MAX(whole->most_threads, part->most_threads);
    }
    for (size_t i = 0; i < part->counter_count; i++) {
        extend_counter(whole, &part->counters[i]);
    }
    if (whole->phase_count == 0) {
        whole->phases = g_renew(phase_time, whole->phases, part->phase_count);
        for (size_t i = 0; i < part->phase_count; i++) {
            whole->phases[whole->phase_count++] =
                (phase_time){g_strdup(part->phases[i].name), part->phases[i].nanoseconds};
        }
    }
    round_measurement(whole);
}

static void remove_measurement(results *all, measurement *old) {
    record_free(&measurement_form, old);
    size_t later = --all->measurement_count - (size_t)(old - all->measurements);
    memmove(old, old + 1, later * sizeof *old);
}

void results_extend(results *all, const result_case *facts, const contender *who,
                    const measurement *part) {
    measurement placed = *part;
    placed.case_index = find_case(all, facts);
    if (placed.case_index == NO_INDEX) {
        placed.case_index = results_add_case(all, facts);
    }
    all->cases[placed.case_index].seconds = facts->seconds;
    placed.contender_index = results_add_contender(all, who);
    measurement *known =
        (measurement *)find_measurement(all, placed.case_index, placed.contender_index);
    if (known && known->status == RESULT_OK && part->status == RESULT_OK) {
        extend_measurement(known, part);
    } else if (part->status != RESULT_OK || part->sample_count > 0) {
        if (known) {
            remove_measurement(all, known);
        }
        results_add_measurement(all, &placed);
    }
}

void results_time_sitting(results *all, double seconds, double other_load) {
    sitting *last = &all->sittings[all->sitting_count - 1];
    last->seconds = seconds;
    last->other_load = other_load;
    double total = 0, load = 0;
    for (const sitting *each = all->sittings; each <= last; each++) {
        total += each->seconds;
        load += each->seconds * each->other_load;
    }
    all->run.seconds = fmin(total, 1e9);
    all->run.other_load = total > 0 ? round(100 * load / total) / 100 : 0;
}

/* ---- What two runs must share ---- */

/* Keeps the first difference. */
static void compare_texts(char **found, const char *what, const char *first, const char *second) {
    first = first && *first ? first : "none";
    second = second && *second ? second : "none";
    if (!*found && strcmp(first, second) != 0) {
        *found = g_strdup_printf("%s: %s, against %s", what, first, second);
    }
}

static void compare_numbers(char **found, const char *what, double first, double second,
                            double tolerance) {
    if (!*found && fabs(first - second) > tolerance * first) {
        *found = g_strdup_printf("%s: %.4g, against %.4g", what, first, second);
    }
}

/* A little memory goes to the firmware, so like machines differ in what they have left. */
char *machine_difference(const run_facts *first, const run_facts *second) {
    char *found = NULL;
    compare_texts(&found, "CPU", first->cpu, second->cpu);
    compare_texts(&found, "system", first->system, second->system);
    compare_texts(&found, "caches", first->caches, second->caches);
    compare_texts(&found, "governor", first->governor, second->governor);
    compare_numbers(&found, "usable cores", first->cores, second->cores, 0);
    compare_numbers(&found, "sockets", first->sockets, second->sockets, 0);
    compare_numbers(&found, "threads of a core", first->threads_per_core, second->threads_per_core,
                    0);
    compare_numbers(&found, "GiB of memory", first->memory_bytes / (1 << 30),
                    second->memory_bytes / (1 << 30), 0.05);
    return found;
}

static void compare_plugins(char **found, const plugin_facts *first, const plugin_facts *second) {
    if (!*found && strcmp(first->name, second->name) == 0 &&
        (first->hash != second->hash || strcmp(first->parameters, second->parameters) != 0)) {
        *found = g_strdup_printf("the plug-in '%s' has another file or other parameters, and so "
                                 "needs another name",
                                 first->name);
    }
}

char *build_difference(const results *first, const results *second) {
    const run_facts *one = &first->run, *other = &second->run;
    char *found = NULL;
    compare_texts(&found, "version", one->version, other->version);
    compare_texts(&found, "commit", one->commit, other->commit);
    compare_texts(&found, "compiler", one->compiler, other->compiler);
    compare_texts(&found, "flags", one->flags, other->flags);
    compare_texts(&found, "Google Benchmark", one->benchmark_version, other->benchmark_version);
    compare_texts(&found, "OpenCV", one->opencv_version, other->opencv_version);
    if (*one->hyperfine_version && *other->hyperfine_version) {
        compare_texts(&found, "hyperfine", one->hyperfine_version, other->hyperfine_version);
    }
    if (!found && one->build_hash != other->build_hash) {
        found = g_strdup("the solvers' code differs");
    }
    for (size_t i = 0; i < first->plugin_count; i++) {
        for (size_t k = 0; k < second->plugin_count; k++) {
            compare_plugins(&found, &first->plugins[i], &second->plugins[k]);
        }
    }
    return found;
}

char *method_difference(const run_facts *first, const run_facts *second) {
    char *found = NULL;
    compare_texts(&found, "timed calls", first->method, second->method);
    compare_texts(&found, "--stats", first->with_stats ? "given" : "not given",
                  second->with_stats ? "given" : "not given");
    compare_texts(&found, "--isa", first->isa, second->isa);
    compare_texts(&found, "--placement", first->placement, second->placement);
    compare_texts(&found, "--counters", first->counters, second->counters);
    compare_texts(&found, "--baseline", first->baseline, second->baseline);
    return found;
}

void results_adopt_plugins(results *all, const results *other) {
    for (size_t i = 0; i < other->plugin_count; i++) {
        bool known = false;
        for (size_t k = 0; k < all->plugin_count; k++) {
            known |= strcmp(all->plugins[k].name, other->plugins[i].name) == 0;
        }
        if (!known) {
            results_add_plugin(all, &other->plugins[i]);
        }
    }
}
