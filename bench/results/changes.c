/* Collecting the changes of a comparison, and its statistics. */
#include "bench/results/changes.h"

#include "bench/results/names.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

static const double slack_of_same = 0.05;
static const double sure_timeout_factor = 2;

change *add_change(change_list *list, const result_case *facts, const contender *who) {
    g_autofree char *label = contender_label(who), *input = input_name(facts);
    const fb_problem_info *problem = fb_problem_describe(facts->problem);
    bool plain = who->kind == TIMING_KERNEL || who->role == ROLE_COMMAND;
    list->changes = g_realloc_n(list->changes, list->count + 1, sizeof *list->changes);
    list->changes[list->count] = (change){
        .case_title = g_strdup_printf("%s%s%s %s%s", problem ? problem->name : "",
                                      problem ? " " : "", input, fb_size_text(facts->shape).text,
                                      facts->connectivity == 8 ? " 8-connected" : ""),
        .contender_title = g_strdup_printf("%s%s", label, plain ? "" : " (process)"),
        .kind = CHANGE_INCONCLUSIVE};
    return &list->changes[list->count++];
}

void add_change_note(change_list *list, const char *format, ...) {
    va_list values;
    va_start(values, format);
    g_autofree char *note = g_strdup_vprintf(format, values);
    va_end(values);
    text_list_add(&list->notes, note);
}

static short_text figure_or_status(metric_id metric, const measurement *measured) {
    short_text shown = metric == METRIC_TIME ? format_time(measured->time.value)
                                             : format_figure(UNIT_WHOLE, measured->figures[metric]);
    if (measured->status != RESULT_OK) {
        snprintf(shown.text, sizeof shown.text, "%s", status_names[measured->status]);
    }
    return shown;
}

void show_figures(change *entry, metric_id metric, const measurement *before,
                  const measurement *after) {
    entry->before = figure_or_status(metric, before);
    entry->after = figure_or_status(metric, after);
}

void explain_failure(change *entry, const measurement *before, const measurement *after) {
    const measurement *failed = after->status != RESULT_OK ? after : before;
    free(entry->failure);
    entry->failure =
        failed->status == RESULT_OK
            ? NULL
            : g_strdup_printf("%s: %s", failed == after ? "new" : "old", failed->detail);
}

void change_list_free(change_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->changes[i].case_title);
        free(list->changes[i].contender_title);
        free(list->changes[i].failure);
    }
    free(list->changes);
    text_list_free(&list->notes);
    *list = (change_list){0};
}

/* Tukey and McLaughlin's interval: a fifth is trimmed from each end, so that a few disturbed
 * samples neither make a change nor hide one. */
estimate paired_change(const double *ratios, size_t count, double tail) {
    double *sorted = sorted_copy(ratios, count), *logs = g_malloc0_n(count, sizeof *logs);
    size_t trimmed = count / 5, kept = count - 2 * trimmed;
    for (size_t i = 0; i < count; i++) {
        logs[i] = log(fmin(fmax(sorted[i], sorted[trimmed]), sorted[count - 1 - trimmed]));
    }
    double centre = moments_of(logs + trimmed, kept).mean;
    double error = moments_of(logs, count).standard_error * (double)count / (double)kept;
    double reach = fmin(student_quantile(tail, kept - 1) * error, 100);
    free(logs);
    free(sorted);
    return (estimate){exp(centre), exp(centre - reach), exp(centre + reach)};
}

static bool within(double ratio, double tolerance) {
    return ratio <= 1 + tolerance && ratio >= 1 / (1 + tolerance);
}

change_kind classify_change(estimate plain, estimate strict, double tolerance) {
    if (strict.low > 1 + tolerance) {
        return CHANGE_SLOWER;
    }
    if (strict.high < 1 / (1 + tolerance)) {
        return CHANGE_FASTER;
    }
    bool narrow = within(plain.low, tolerance + slack_of_same) &&
                  within(plain.high, tolerance + slack_of_same);
    return narrow && within(plain.value, tolerance) ? CHANGE_SAME : CHANGE_INCONCLUSIVE;
}

estimate counted_change(const double *ratios, size_t count) {
    double *sorted = sorted_copy(ratios, count);
    estimate range = {median_of(ratios, count), sorted[0], sorted[count - 1]};
    free(sorted);
    return range;
}

change_kind classify_count(estimate ratio, double tolerance) {
    change_kind kind = classify_change(ratio, ratio, tolerance);
    bool straddles = !within(ratio.low, tolerance) || !within(ratio.high, tolerance);
    return kind == CHANGE_SAME && straddles ? CHANGE_INCONCLUSIVE : kind;
}

/* A time just under the limit may have been just over it by chance. */
static bool far_below_limit(const measurement *finished, const measurement *stopped) {
    return finished->time.value > 0 &&
           finished->time.value * sure_timeout_factor < stopped->limit_ns;
}

change_kind classify_statuses(const measurement *before, const measurement *after) {
    if (after->status == RESULT_OUT_OF_MEMORY) {
        return CHANGE_UNMATCHED;
    }
    if (is_failure(after->status)) {
        return is_failure(before->status) ? CHANGE_UNMATCHED : CHANGE_BROKEN;
    }
    if (before->status == RESULT_OK && after->status == RESULT_UNSUPPORTED) {
        return CHANGE_BROKEN;
    }
    if (before->status == RESULT_UNSUPPORTED || before->status == RESULT_OUT_OF_MEMORY ||
        after->status == RESULT_UNSUPPORTED) {
        return CHANGE_UNMATCHED;
    }
    if (is_failure(before->status)) {
        return after->status == RESULT_OK ? CHANGE_FIXED : CHANGE_UNMATCHED;
    }
    if (before->status == RESULT_OK && far_below_limit(before, after)) {
        return CHANGE_SLOWER;
    }
    return after->status == RESULT_OK && far_below_limit(after, before) ? CHANGE_FASTER
                                                                        : CHANGE_INCONCLUSIVE;
}

change_kind final_kind(const change *entry, gate rule) {
    bool cleared = entry->ratio.value > 0 && entry->ratio.value <= 1 + rule.tolerance &&
                   entry->ratio.high <= 1 + rule.tolerance + slack_of_same;
    return entry->kind == CHANGE_INCONCLUSIVE && cleared && !entry->remark && !is_counted(rule)
               ? CHANGE_NOT_SLOWER
               : entry->kind;
}
