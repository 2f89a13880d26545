/* Titles and labels. */
#include "bench/results/names.h"

#include "bench/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Adds ", part" to a text, or starts one with `part` if it is NULL. */
static void append(char **text, const char *part) {
    char *longer = *text ? format_text("%s, %s", *text, part) : copy_text(part);
    free(*text);
    *text = longer;
}

static void append_if(bool wanted, char **text, const char *part) {
    if (wanted) {
        append(text, part);
    }
}

static char *group_subject(const result_group *group) {
    const char *problem = group->problem->info->name;
    if (group->data_set_count > 1) {
        return format_text("%s on %zu data sets", problem, group->data_set_count);
    }
    if (*group->data_set) {
        return format_text("%s on data set %s", problem, group->data_set);
    }
    return group->from_files ? format_text("%s on files", problem)
                             : format_text("%s %ux%u", problem, group->rows, group->cols);
}

char *group_title(const result_group *group) {
    char *title = group_subject(group), width[24];
    snprintf(width, sizeof width, "%u-bit", group->cell_bits);
    append_if(group->connectivity, &title,
              group->connectivity == 8 ? "8-connected" : "4-connected");
    append_if(group->many_valued, &title, "many-valued");
    append_if(group->cell_bits > 8, &title, width);
    append_if(group->with_stats, &title, "with statistics");
    append_if(group->kind == TIMING_PROCESS, &title, "whole process");
    return title;
}

char *input_count(const result_group *group, size_t count) {
    return format_text("%zu %s%s", count, group->from_files ? "file" : "pattern",
                       count == 1 ? "" : "s");
}

short_text case_size(const result_case *member) {
    short_text size;
    snprintf(size.text, sizeof size.text, "%ux%u", member->rows, member->cols);
    return size;
}

char *input_name(const result_case *member) {
    const char *data_set = member->data_set ? member->data_set : "";
    return format_text("%s%s%s", data_set, *data_set ? "/" : "", member->input);
}

char *contender_label(const contender *who) {
    return who->threads > 1 ? format_text("%s x%u", who->name, who->threads) : copy_text(who->name);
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
        return copy_text(peer ? peer : "the peers");
    case AGAINST_SAME_IO:
        return copy_text(BASELINE_VARIANT " with the same I/O");
    case AGAINST_LABELS_ALONE:
        return copy_text("labels alone");
    case AGAINST_ONE_THREAD:
        return copy_text("itself on one thread");
    default:
        return kind == AGAINST_BOTH && peer && strcmp(peer, baseline) != 0
                   ? format_text("the faster of %s and %s", baseline, peer)
                   : copy_text(baseline);
    }
}

static bool varies_sides(sweep_kind kind) {
    return kind == SWEEP_SIZE || kind == SWEEP_ASPECT || kind == SWEEP_SCALING;
}

char *sweep_title(const results *all, const sweep *swept) {
    const result_case *first = &all->cases[swept->cases[0]];
    const char *problem = problem_name(all, swept->problem);
    char size[32];
    snprintf(size, sizeof size, " %ux%u", first->rows, first->cols);
    bool sized = !varies_sides(swept->kind) && !strstr(swept->series, size);
    char *title = format_text("%s%s", problem, sized ? size : "");
    append_if(first->connectivity == 8, &title, "8-connected");
    append_if(*swept->series, &title, swept->series);
    append_if(all->run.with_stats, &title, "with statistics");
    return title;
}

const char *sweep_subject(const results *all, const sweep *swept) {
    const char *parameter = all->cases[swept->cases[0]].parameter;
    return *parameter ? parameter : sweep_names[swept->kind];
}

char *position_label(const results *all, const sweep *swept, const sweep_point *point) {
    const result_case *member = &all->cases[point->measured->case_index];
    return varies_sides(swept->kind) ? format_text("%ux%u", member->rows, member->cols)
                                     : format_text("%.10g", point->position);
}

char *curve_label(const results *all, const sweep *swept, const sweep_curve *curve) {
    const contender *who = &all->contenders[curve->contender_index];
    return swept->kind == SWEEP_THREADS ? copy_text(who->name) : contender_label(who);
}

static bool is_text(const char *fact, const char *text) {
    return fact && strcmp(fact, text) == 0;
}

const char *method_sentence(const results *all) {
    if (is_text(all->run.method, METHOD_FIRST)) {
        return "Kernel times are first calls: on a grid that the process has not solved before.";
    }
    return is_text(all->run.method, METHOD_WARM)
               ? "Kernel times are warm: one grid solved over and over, which can be faster than a "
                 "first call."
               : "";
}

const char *calls_name(const results *all) {
    return is_text(all->run.method, METHOD_WARM) ? "warm calls" : "first calls";
}

char *skipped_sentence(const results *all) {
    bool one = all->skipped_count == 1;
    return format_text("%zu file%s could not be read, and %s skipped.", all->skipped_count,
                       one ? "" : "s", one ? "was" : "were");
}

bool counters_are_simulated(const results *all) {
    return !is_text(all->run.counters, "hardware");
}

const char *counter_origin(const results *all) {
    return counters_are_simulated(all) ? "simulated by callgrind" : "read from the hardware";
}

char *counters_sentence(const results *all) {
    return format_text(
        "The counters are %s, for one call over all its threads.%s", counter_origin(all),
        counters_are_simulated(all)
            ? " Its branch predictor and caches are simpler than a real CPU's. The times are real."
            : "");
}
