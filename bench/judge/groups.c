/* Grouping failures by how they end and by their cases' tags. */
#include "bench/judge/groups.h"

#include "generators/cases/edit.h"

#include <glib.h>

/* A corner must be less likely than this, were its cases to fail as often as the others. */
static const double most_chance = 0.001;

void failure_free(failure *found) {
    fb_case_free(&found->instance);
    g_free(found->origin);
}

static void absorb(failure_group *group, failure_group *other) {
    group->count += other->count;
    group->shared &= other->shared;
    for (size_t bit = 0; bit < MOST_TAGS; bit++) {
        group->counts_by_tag[bit] += other->counts_by_tag[bit];
    }
    if (case_cell_count(&other->smallest.instance) < case_cell_count(&group->smallest.instance)) {
        failure_free(&group->smallest);
        group->smallest = other->smallest;
    } else {
        failure_free(&other->smallest);
    }
}

static bool alike(const failure_group *first, const failure_group *second) {
    return fails_alike(&first->smallest.result, &second->smallest.result);
}

void log_pass(failure_log *log, tag_set tags) {
    log->passed++;
    log->passed_tags |= tags;
}

void log_failure(failure_log *log, const failure *added) {
    failure_group single = {.smallest = *added, .count = 1, .shared = added->tags};
    for (size_t bit = 0; bit < MOST_TAGS; bit++) {
        single.counts_by_tag[bit] = added->tags >> bit & 1;
    }
    log->failed++;
    for (size_t i = 0; i < log->group_count; i++) {
        if (log->groups[i].shared == single.shared && alike(&log->groups[i], &single)) {
            absorb(&log->groups[i], &single);
            return;
        }
    }
    log->groups = g_renew(failure_group, log->groups, log->group_count + 1);
    log->groups[log->group_count++] = single;
}

/* Of the failures like `kind` that are in no corner yet, how many have all of `tags`. */
static uint64_t count_unplaced(const failure_log *log, const failure_group *kind, tag_set tags) {
    uint64_t count = 0;
    for (size_t i = 0; i < log->group_count; i++) {
        const failure_group *group = &log->groups[i];
        if (!group->corner && (group->shared & tags) == tags && alike(group, kind)) {
            count += group->count;
        }
    }
    return count;
}

/* The corner with the most failures, or 0. */
static tag_set find_corner(const failure_log *log, const failure_group *kind) {
    tag_set corner = 0;
    uint64_t most = 1;
    for (tag_set tag = 1; tag; tag <<= 1) {
        uint64_t count = log->passed_tags & tag ? 0 : count_unplaced(log, kind, tag);
        corner = count > most ? tag : corner;
        most = count > most ? count : most;
    }
    double others = (double)(count_unplaced(log, kind, 0) - most), chance = 1;
    for (uint64_t i = 0; i < most && log->passed > 0; i++) {
        chance *= others / (others + (double)log->passed);
    }
    return chance < most_chance ? corner : 0;
}

static void mark_corners(failure_log *log, const failure_group *kind) {
    for (tag_set corner; (corner = find_corner(log, kind));) {
        for (size_t i = 0; i < log->group_count; i++) {
            failure_group *group = &log->groups[i];
            if (alike(group, kind) && !group->corner) {
                *(group->shared & corner ? &group->corner : &group->avoided) |= corner;
            }
        }
    }
}

void join_groups(failure_log *log) {
    for (size_t i = 0; i < log->group_count; i++) {
        mark_corners(log, &log->groups[i]);
    }
    size_t kept = 0;
    for (size_t i = 0; i < log->group_count; i++) {
        failure_group *group = &log->groups[i], *home = log->groups;
        while (home < log->groups + kept &&
               !(home->corner == group->corner && alike(home, group))) {
            home++;
        }
        if (home < log->groups + kept) {
            absorb(home, group);
        } else {
            memmove(&log->groups[kept++], group, sizeof *group);
        }
    }
    log->group_count = kept;
}

void failure_log_free(failure_log *log) {
    for (size_t i = 0; i < log->group_count; i++) {
        failure_free(&log->groups[i].smallest);
    }
    g_free(log->groups);
    *log = (failure_log){0};
}
