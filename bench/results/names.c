/* Titles and labels. */
#include "bench/results/names.h"

#include "bench/base/memory.h"

#include <glib.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Adds ", part" to a text, or starts one with `part` if it is NULL. */
static void append(char **text, const char *part) {
    char *longer = *text ? g_strdup_printf("%s, %s", *text, part) : g_strdup(part);
    free(*text);
    *text = longer;
}

static void append_if(bool wanted, char **text, const char *part) {
    if (wanted) {
        append(text, part);
    }
}

static void append_connectivity(char **text, uint32_t connectivity) {
    char part[24];
    snprintf(part, sizeof part, "%u-connected", connectivity);
    append_if(connectivity > 0, text, part);
}

static char *group_subject(const result_group *group) {
    const char *problem = group->problem->info->name;
    if (group->data_set_count > 1) {
        return g_strdup_printf("%s on %zu data sets", problem, group->data_set_count);
    }
    if (*group->data_set) {
        return g_strdup_printf("%s on data set %s", problem, group->data_set);
    }
    return group->from_files ? g_strdup_printf("%s on %s", problem,
                                               is_of_volumes(group) ? "volume files" : "files")
                             : g_strdup_printf("%s %s", problem, fb_size_text(group->shape).text);
}

char *group_title(const result_group *group) {
    char *title = group_subject(group), width[24];
    snprintf(width, sizeof width, "%u-bit", 8 * group->shape.cell_bytes);
    append_connectivity(&title, group->connectivity);
    append_if(group->many_valued, &title, "many-valued");
    append_if(group->shape.cell_bytes > 1, &title, width);
    append_if(group->with_stats, &title, "with statistics");
    append_if(group->kind == TIMING_PROCESS, &title, "whole process");
    return title;
}

char *input_name(const result_case *member) {
    return g_strdup_printf("%s%s%s", member->data_set, *member->data_set ? "/" : "", member->input);
}

char *contender_label(const contender *who) {
    return who->threads > 1 ? g_strdup_printf("%s x%u", who->name, who->threads)
                            : g_strdup(who->name);
}

static void append_count(char **text, const char *what, size_t count) {
    char part[48];
    snprintf(part, sizeof part, "%s on %zu", what, count);
    append_if(count > 0, text, part);
}

char *missing_times(const result_group *group, const standing *entry) {
    char *text = NULL;
    size_t not_run = group->case_count - entry->status_counts[RESULT_OK];
    for (result_status status = RESULT_OK + 1; status < RESULT_STATUS_COUNT; status++) {
        append_count(&text, status_names[status], entry->status_counts[status]);
        not_run -= entry->status_counts[status];
    }
    append_count(&text, "not run", not_run);
    return text;
}

const char *gravest_status(const standing *entry) {
    static const result_status order[] = {RESULT_WRONG, RESULT_CRASH, RESULT_OVER_THREADS,
                                          RESULT_TIMEOUT, RESULT_OUT_OF_MEMORY};
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        if (entry->status_counts[order[i]] > 0) {
            return status_names[order[i]];
        }
    }
    return status_names[RESULT_UNSUPPORTED];
}

char *rivals_label(const results *all, timing_kind timed, rivalry kind) {
    const char *baseline = timed == TIMING_KERNEL ? run_baseline(all) : "contest program";
    const char *peer = NULL;
    bool has_baseline = find_baseline(all, timed) != NO_INDEX;
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *who = &all->contenders[i];
        if (who->role == ROLE_PEER && who->kind == timed) {
            peer = !peer || strcmp(peer, who->name) == 0 ? who->name : "the peers";
        }
    }
    kind = kind == AGAINST_BOTH && !has_baseline ? AGAINST_PEER : kind;
    switch (kind) {
    case AGAINST_PEER:
        return g_strdup(peer ? peer : "the peers");
    case AGAINST_SAME_IO:
        return g_strdup(BASELINE_VARIANT " with the same I/O");
    case AGAINST_LABELS_ALONE:
        return g_strdup("labels alone");
    case AGAINST_DEFAULT:
        return g_strdup(all->run.default_variant);
    case AGAINST_ONE_THREAD:
        return g_strdup("itself on one thread");
    default:
        return kind == AGAINST_BOTH && peer && strcmp(peer, baseline) != 0
                   ? g_strdup_printf("the faster of %s and %s", baseline, peer)
                   : g_strdup(baseline);
    }
}

static bool varies_sides(sweep_kind kind) {
    return kind == SWEEP_SIZE || kind == SWEEP_ASPECT || kind == SWEEP_SCALING;
}

static bool crossed_by_sides(const result_case *member) {
    return strcmp(member->cross_parameter, sweep_names[SWEEP_SIZE]) == 0 ||
           strcmp(member->cross_parameter, sweep_names[SWEEP_ASPECT]) == 0;
}

char *series_title(const results *all, const sweep *swept) {
    const result_case *first = &all->cases[swept->cases[0]];
    const char *problem = problem_name(all, swept->problem);
    g_autofree char *size = g_strdup_printf(" %s", fb_size_text(first->shape).text);
    bool sized = !varies_sides(swept->kind) && swept->kind != SWEEP_WEAK && !*first->data_set &&
                 !crossed_by_sides(first) && !strstr(swept->series, size);
    char *title = g_strdup_printf("%s%s", problem, sized ? size : "");
    append_connectivity(&title, first->connectivity == 4 ? 0 : first->connectivity);
    append_if(*swept->series, &title, swept->series);
    append_if(all->run.with_stats, &title, "with statistics");
    return title;
}

char *cross_label(const results *all, const sweep *swept) {
    const result_case *first = &all->cases[swept->cases[0]];
    if (crossed_by_sides(first)) {
        return g_strdup(fb_size_text(first->shape).text);
    }
    return *first->cross_word ? g_strdup(first->cross_word)
                              : g_strdup_printf("%.10g", first->cross_position);
}

char *sweep_title(const results *all, const sweep *swept) {
    const char *key = all->cases[swept->cases[0]].cross_parameter;
    char *title = series_title(all, swept);
    g_autofree char *value = cross_label(all, swept), *part = g_strconcat(key, "=", value, NULL);
    append_if(*key, &title, part);
    return title;
}

const char *sweep_subject(const results *all, const sweep *swept) {
    const char *parameter = all->cases[swept->cases[0]].parameter;
    return *parameter ? parameter
                      : sweep_names[varies_threads(swept) ? SWEEP_THREADS : swept->kind];
}

char *position_label(const results *all, const sweep *swept, const sweep_point *point) {
    const result_case *member = &all->cases[point->measured->case_index];
    return varies_sides(swept->kind) ? g_strdup(fb_size_text(member->shape).text)
           : *member->word           ? g_strdup(member->word)
                                     : g_strdup_printf("%.10g", point->position);
}

char *curve_label(const results *all, const sweep *swept, const sweep_curve *curve) {
    const contender *who = &all->contenders[curve->contender_index];
    return varies_threads(swept) ? g_strdup(who->name) : contender_label(who);
}
