/* Ranking the contenders of a group, and setting one against its rivals. */
#include "bench/results/summary.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A timeout counts at its limit. Zeros for any other failure. */
static estimate bounded_time(const measurement *measured) {
    if (measured && measured->status == RESULT_TIMEOUT) {
        return (estimate){measured->limit_ns, measured->limit_ns, measured->limit_ns};
    }
    return measured ? measured->time : (estimate){0};
}

static bool is_faster(const measurement *candidate, const measurement *best) {
    return candidate && candidate->status == RESULT_OK &&
           (!best || candidate->time.value < best->time.value);
}

/* NULL unless the contender can be ranked on that case. */
static const measurement *ranked_time(const results *all, const standing *entry,
                                      size_t case_index) {
    const measurement *own = find_measurement(all, case_index, entry->contender_index);
    return own && own->status == RESULT_OK && !entry->does_less && !entry->failed ? own : NULL;
}

const measurement *fastest_on_case(const results *all, const result_group *group,
                                   size_t case_index) {
    const measurement *best = NULL;
    for (size_t i = 0; i < group->standing_count; i++) {
        const measurement *candidate = ranked_time(all, &group->standings[i], case_index);
        best = is_faster(candidate, best) ? candidate : best;
    }
    return best;
}

const measurement *clear_winner_over(const results *all, const result_group *group,
                                     const measurement *own) {
    const measurement *best = NULL;
    for (size_t i = 0; i < group->standing_count; i++) {
        const measurement *other = ranked_time(all, &group->standings[i], own->case_index);
        best = is_faster(other, best) && clearly_faster(other->time, own->time) ? other : best;
    }
    return best;
}

bool leads_on_case(const results *all, const result_group *group, const standing *entry,
                   size_t case_index) {
    const measurement *own = ranked_time(all, entry, case_index);
    for (size_t i = 0; own && i < group->standing_count; i++) {
        const measurement *other = ranked_time(all, &group->standings[i], case_index);
        if (other && other->time.value <= own->time.value && clear_winner_over(all, group, other)) {
            return false;
        }
    }
    return own != NULL;
}

static advantage advantage_over(const results *all, const result_group *group,
                                size_t contender_index, const size_t *rivals, size_t rival_count) {
    advantage found = {.least_case = NO_INDEX};
    estimate *ratios = g_malloc0_n(group->case_count, sizeof *ratios);
    for (size_t i = 0; i < group->case_count; i++) {
        const measurement *own = find_measurement(all, group->cases[i], contender_index);
        const measurement *best = NULL;
        for (size_t k = 0; k < rival_count; k++) {
            const measurement *rival = find_measurement(all, group->cases[i], rivals[k]);
            best = is_faster(rival, best) ? rival : best;
        }
        estimate ratio = estimate_ratio(bounded_time(best), bounded_time(own));
        if (ratio.value == 0) {
            continue;
        }
        ratio = best == own ? (estimate){1, 1, 1} : ratio;
        if (found.case_count == 0 || ratio.value < found.least.value) {
            found.least = ratio;
            found.least_case = group->cases[i];
        }
        ratios[found.case_count++] = ratio;
    }
    found.mean = estimate_geometric_mean(ratios, found.case_count);
    free(ratios);
    return found;
}

static bool is_rival(const results *all, const result_group *group, const contender *own,
                     size_t index, rivalry kind) {
    const contender *who = &all->contenders[index];
    bool baseline = index == group->baseline, peer = who->role == ROLE_PEER;
    if (kind == OVER_BASELINE) {
        return baseline;
    }
    if (who == own || (own->threads == 1 && who->threads > 1)) {
        return false;
    }
    switch (kind) {
    case AGAINST_PEER:
        return peer;
    case AGAINST_BASELINE:
        return baseline;
    case AGAINST_BOTH:
        return peer || baseline;
    case AGAINST_SAME_IO:
        return who->role == ROLE_VARIANT && strcmp(who->name, BASELINE_VARIANT) == 0;
    case AGAINST_DEFAULT:
        return strcmp(who->name, all->run.default_variant) == 0 &&
               strcmp(who->name, own->name) != 0;
    case AGAINST_LABELS_ALONE:
        return who->role == ROLE_LABELS_ALONE && who->threads == own->threads;
    default:
        return own->threads > 1 && who->threads == 1 && strcmp(who->name, own->name) == 0;
    }
}

advantage advantage_against(const results *all, const result_group *group, const standing *entry,
                            rivalry kind) {
    if (!entry || entry->failed) {
        return (advantage){.least_case = NO_INDEX};
    }
    size_t *rivals = g_malloc0_n(group->standing_count, sizeof *rivals);
    size_t rival_count = 0;
    for (size_t i = 0; i < group->standing_count; i++) {
        const standing *other = &group->standings[i];
        if (!other->failed && is_rival(all, group, &all->contenders[entry->contender_index],
                                       other->contender_index, kind)) {
            rivals[rival_count++] = other->contender_index;
        }
    }
    advantage found = advantage_over(all, group, entry->contender_index, rivals, rival_count);
    free(rivals);
    return found;
}

estimate cost_of_statistics(const results *all, const result_group *group, const standing *entry) {
    advantage ahead = advantage_against(all, group, entry, AGAINST_LABELS_ALONE);
    return entry->does_less ? (estimate){0} : estimate_ratio((estimate){1, 1, 1}, ahead.mean);
}

/* False if the contender ran on none of the group's cases. */
static bool count_statuses(const results *all, const result_group *group, standing *entry) {
    bool present = false;
    for (size_t i = 0; i < group->case_count; i++) {
        const measurement *own = find_measurement(all, group->cases[i], entry->contender_index);
        if (own) {
            entry->status_counts[own->status]++;
            entry->failed |= is_failure(own->status);
            present = true;
        }
    }
    entry->complete =
        entry->status_counts[RESULT_OK] + entry->status_counts[RESULT_TIMEOUT] == group->case_count;
    return present;
}

static void add_times(const results *all, const result_group *group, standing *entry) {
    estimate *times = g_malloc0_n(group->case_count, sizeof *times);
    size_t count = 0;
    double log_cells = 0;
    for (size_t i = 0; i < group->case_count; i++) {
        const measurement *own = find_measurement(all, group->cases[i], entry->contender_index);
        estimate time = bounded_time(own);
        if (!own || time.value == 0) {
            continue;
        }
        entry->fewest_threads =
            count == 0 ? own->fewest_threads : MIN(entry->fewest_threads, own->fewest_threads);
        entry->most_threads = MAX(entry->most_threads, own->most_threads);
        log_cells += log((double)fb_shape_cells(all->cases[group->cases[i]].shape));
        times[count++] = time;
        if (time.value > entry->slowest_time.value) {
            entry->slowest_time = time;
            entry->slowest_case = group->cases[i];
        }
        for (metric_id id = 0; id < METRIC_COUNT; id++) {
            entry->most[id] = fmax(entry->most[id], own->figures[id]);
        }
        entry->wins += leads_on_case(all, group, entry, group->cases[i]);
    }
    entry->time = estimate_geometric_mean(times, count);
    double cells = exp(log_cells / (double)MAX(count, 1));
    entry->per_cell = estimate_scaled(entry->time, 1 / cells);
    free(times);
}

static void add_ratios(const results *all, const result_group *group, standing *entry) {
    entry->speedup = advantage_against(all, group, entry, OVER_BASELINE).mean;
    advantage of_floor = advantage_over(all, group, entry->contender_index, &group->floor, 1);
    entry->over_floor = estimate_ratio((estimate){1, 1, 1}, of_floor.mean);
}

/* Ranked contenders, those with only a bound, those that miss cases, those without a time, and
 * those that do less. */
static int tier_of(const standing *entry, const result_group *group) {
    if (entry->does_less) {
        return entry->contender_index == group->floor ? 5 : 4;
    }
    if (entry->complete) {
        return entry->status_counts[RESULT_TIMEOUT] > 0;
    }
    return entry->time.value > 0 ? 2 : 3;
}

static int by_standing(const void *first, const void *second, void *group) {
    const standing *left = first, *right = second;
    if (tier_of(left, group) != tier_of(right, group)) {
        return tier_of(left, group) - tier_of(right, group);
    }
    if (left->time.value != right->time.value) {
        return left->time.value < right->time.value ? -1 : 1;
    }
    return left->contender_index < right->contender_index ? -1 : 1;
}

/* Ties are not transitive. Going from the fastest, a contender shares the current rank unless one
 * that holds it is clearly faster; then it opens the next. */
static void rank_standings(result_group *group) {
    standing *entries = group->standings;
    qsort_r(entries, group->standing_count, sizeof *entries, by_standing, group);
    for (size_t i = 0, first = 0; i < group->standing_count && tier_of(&entries[i], group) == 0;
         i++) {
        for (size_t ahead = first; ahead < i; ahead++) {
            first = clearly_faster(entries[ahead].time, entries[i].time) ? i : first;
        }
        entries[i].tied = entries[first].tied = first < i;
        entries[i].rank = first + 1;
    }
}

/* Of several thread counts, the fewest. */
static bool becomes_baseline(const results *all, const result_group *group, const contender *who) {
    bool named = who->role == ROLE_CONTEST ||
                 (who->kind == TIMING_KERNEL && strcmp(who->name, run_baseline(all)) == 0);
    return named &&
           (group->baseline == NO_INDEX || who->threads < all->contenders[group->baseline].threads);
}

void rank_group(const results *all, result_group *group) {
    group->standings = g_malloc0_n(all->contender_count, sizeof *group->standings);
    group->baseline = group->floor = NO_INDEX;
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *who = &all->contenders[i];
        standing entry = {.contender_index = i, .slowest_case = NO_INDEX};
        if (who->kind != group->kind || !count_statuses(all, group, &entry)) {
            continue;
        }
        entry.does_less = who->role == ROLE_FLOOR || who->role == ROLE_LABELS_ALONE;
        group->standings[group->standing_count++] = entry;
        if (who->role == ROLE_FLOOR && who->threads <= 1) {
            group->floor = i;
        } else if (becomes_baseline(all, group, who)) {
            group->baseline = i;
        }
    }
    for (size_t i = 0; i < group->standing_count; i++) {
        standing *entry = &group->standings[i];
        if (!entry->failed) {
            add_times(all, group, entry);
            add_ratios(all, group, entry);
        }
    }
    rank_standings(group);
}

const standing *find_standing(const result_group *group, size_t contender_index) {
    for (size_t i = 0; i < group->standing_count; i++) {
        if (group->standings[i].contender_index == contender_index) {
            return &group->standings[i];
        }
    }
    return NULL;
}

const standing *named_standing(const results *all, const result_group *group, const char *name,
                               uint32_t threads) {
    const standing *found = NULL;
    for (size_t i = 0; group && i < group->standing_count; i++) {
        const contender *who = &all->contenders[group->standings[i].contender_index];
        if (strcmp(who->name, name) == 0 && (threads == 0 || who->threads == threads) &&
            (!found || who->threads > all->contenders[found->contender_index].threads)) {
            found = &group->standings[i];
        }
    }
    return found;
}

size_t featured_standings(const results *all, const result_group *group, const char *subject,
                          const standing *chosen[2]) {
    const char *name = named_standing(all, group, subject, 0) ? subject : all->run.default_variant;
    const standing *one = named_standing(all, group, name, 1),
                   *most = named_standing(all, group, name, 0);
    size_t count = 0;
    if (one && one != most) {
        chosen[count++] = one;
    }
    if (most || group->standings[0].rank == 1) {
        chosen[count++] = most ? most : &group->standings[0];
    }
    return count;
}

judge_margins margins_of(const results *all, const result_group *group, const standing *entry) {
    const contender *who = &all->contenders[entry->contender_index];
    const fb_problem_info *judge = group->problem->info;
    double seconds = who->limit_seconds > 0 ? who->limit_seconds : judge->time_limit_ms / 1e3;
    double bytes = (who->limit_mb > 0 ? who->limit_mb : judge->memory_limit_mb) * (1 << 20);
    double memory = entry->most[METRIC_PEAK_MEMORY];
    if (group->kind != TIMING_PROCESS || entry->slowest_case == NO_INDEX) {
        return (judge_margins){0};
    }
    return (judge_margins){seconds * 1e9 / entry->slowest_time.value,
                           memory > 0 ? bytes / memory : 0};
}
