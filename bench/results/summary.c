/* Grouping the cases of a run, and choosing the groups that stand for it. */
#include "bench/results/summary.h"

#include "bench/base/memory.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double noisy_spread = 0.05;
static const double noisy_load = 0.25;

static bool same_question(const result_group *first, const result_group *second) {
    return first->problem == second->problem && first->connectivity == second->connectivity;
}

static bool same_cases(const result_group *first, const result_group *second) {
    return same_question(first, second) && first->many_valued == second->many_valued &&
           fb_same_shape(first->shape, second->shape) &&
           strcmp(first->data_set, second->data_set) == 0 &&
           (first->data_set_count > 1) == (second->data_set_count > 1);
}

static result_group key_of(const results *all, timing_kind kind, const result_case *member) {
    bool loose = !*member->data_set;
    fb_shape shape = member->from_file ? (fb_shape){0} : member->shape;
    shape.cell_bytes = loose ? member->shape.cell_bytes : 1;
    return (result_group){.kind = kind,
                          .problem = results_problem(all, member->problem),
                          .connectivity = member->connectivity,
                          .many_valued = loose && member->many_valued,
                          .from_files = member->from_file,
                          .with_stats = kind == TIMING_KERNEL && all->run.with_stats,
                          .data_set = member->data_set,
                          .shape = fb_shape_filled(shape)};
}

static void add_to_group(summary *groups, const result_group *key, size_t case_index) {
    size_t place = 0;
    while (place < groups->group_count &&
           !(groups->groups[place].kind == key->kind && same_cases(&groups->groups[place], key))) {
        place++;
    }
    if (place == groups->group_count) {
        groups->groups = g_realloc_n(groups->groups, ++groups->group_count, sizeof *key);
        groups->groups[place] = *key;
    }
    result_group *group = &groups->groups[place];
    group->cases = g_realloc_n(group->cases, group->case_count + 1, sizeof *group->cases);
    group->cases[group->case_count++] = case_index;
}

static bool is_sibling_set(const result_group *group, const result_group *like) {
    return *group->data_set && group->kind == like->kind && same_question(group, like);
}

/* Adding a group moves the others, so this goes by index. */
static void pool_data_set(summary *groups, size_t index) {
    result_group set = groups->groups[index], pool = set;
    for (size_t i = 0; i < groups->group_count; i++) {
        pool.data_set_count += is_sibling_set(&groups->groups[i], &set);
    }
    if (pool.data_set_count == 1) {
        groups->groups[index].data_set_count = 1;
        return;
    }
    pool.data_set = "";
    pool.cases = NULL;
    pool.case_count = 0;
    for (size_t i = 0; i < set.case_count; i++) {
        add_to_group(groups, &pool, set.cases[i]);
    }
}

static void group_cases(const results *all, timing_kind kind, summary *groups) {
    size_t last_case = NO_INDEX, first_group = groups->group_count;
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        const result_case *member = &all->cases[measured->case_index];
        if (all->contenders[measured->contender_index].kind == kind &&
            member->sweep == SWEEP_NONE && measured->case_index != last_case) {
            result_group key = key_of(all, kind, member);
            last_case = measured->case_index;
            add_to_group(groups, &key, last_case);
        }
    }
    for (size_t i = first_group; i < groups->group_count; i++) {
        if (*groups->groups[i].data_set) {
            pool_data_set(groups, i);
        }
    }
}

summary summarise(const results *all) {
    summary groups = {.groups = g_new(result_group, 1)}; /* never NULL */
    group_cases(all, TIMING_KERNEL, &groups);
    group_cases(all, TIMING_PROCESS, &groups);
    for (size_t i = 0; i < groups.group_count; i++) {
        rank_group(all, &groups.groups[i]);
    }
    return groups;
}

void summary_free(summary *groups) {
    for (size_t i = 0; i < groups->group_count; i++) {
        free(groups->groups[i].cases);
        free(groups->groups[i].standings);
    }
    free(groups->groups);
    *groups = (summary){0};
}

bool is_one_of_several_sets(const result_group *group) {
    return *group->data_set && group->data_set_count == 0;
}

bool is_part_of(const result_group *part, const result_group *whole) {
    return whole->data_set_count > 1 && is_sibling_set(part, whole);
}

/* The merits, in falling order of weight, and then the size. */
static uint64_t prominence(const result_group *group) {
    uint32_t side = group->problem->benchmark_side;
    const bool merits[] = {!is_of_volumes(group),
                           !group->from_files,
                           group->data_set_count > 0,
                           group->shape.cell_bytes == 1,
                           !group->many_valued,
                           group->connectivity <= 6,
                           fb_same_size(group->shape, fb_flat_shape(side, side))};
    uint64_t score = 0;
    for (size_t i = 0; i < COUNT_OF(merits); i++) {
        score = score << 1 | merits[i];
    }
    return score << 48 | (uint64_t)fb_shape_cells(group->shape);
}

const result_group *main_group(const summary *groups, timing_kind kind,
                               const fb_problem_descriptor *problem) {
    const result_group *best = NULL;
    for (size_t i = 0; i < groups->group_count; i++) {
        const result_group *group = &groups->groups[i];
        if (group->kind == kind && group->problem == problem &&
            (!best || prominence(group) > prominence(best))) {
            best = group;
        }
    }
    return best;
}

const result_group *process_group(const summary *groups, const result_group *kernels) {
    for (size_t i = 0; i < groups->group_count && kernels->kind == TIMING_KERNEL; i++) {
        if (groups->groups[i].kind == TIMING_PROCESS && same_cases(&groups->groups[i], kernels)) {
            return &groups->groups[i];
        }
    }
    return NULL;
}

size_t headline_groups(const summary *groups, const result_group **chosen) {
    size_t count = 0;
    for (size_t i = 0; i < groups->group_count; i++) {
        const result_group *first = &groups->groups[i];
        if (first != main_group(groups, groups->groups[0].kind, first->problem)) {
            continue;
        }
        const result_group *volumes = first;
        for (size_t j = 0; j < groups->group_count; j++) {
            const result_group *own = &groups->groups[j];
            if (own->kind == first->kind && own->problem == first->problem && is_of_volumes(own) &&
                (!is_of_volumes(volumes) || prominence(own) > prominence(volumes))) {
                volumes = own;
            }
        }
        chosen[count++] = first;
        if (volumes != first && volumes->data_set_count == 0) {
            chosen[count++] = volumes;
        }
        for (size_t k = 0; k < groups->group_count; k++) {
            const result_group *sets = &groups->groups[k];
            if (sets != first && sets->kind == first->kind && sets->problem == first->problem &&
                sets->data_set_count > 0) {
                chosen[count++] = sets;
            }
        }
    }
    return count;
}

size_t count_failures(const results *all) {
    size_t count = 0;
    for (size_t i = 0; i < all->measurement_count; i++) {
        count += is_failure(all->measurements[i].status);
    }
    return count;
}

machine_noise measure_noise(const results *all) {
    double *spreads = g_malloc0_n(all->measurement_count, sizeof *spreads);
    size_t count = 0;
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        if (measured->sample_count < 2) {
            continue;
        }
        double median = median_of(measured->samples, measured->sample_count);
        for (size_t k = 0; k < measured->sample_count; k++) {
            spreads[count] += fabs(measured->samples[k] / median - 1);
        }
        spreads[count++] /= (double)measured->sample_count;
    }
    double spread = median_of(spreads, count);
    free(spreads);
    return (machine_noise){spread, spread > noisy_spread || all->run.other_load > noisy_load};
}
