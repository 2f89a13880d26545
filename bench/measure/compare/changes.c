/* Collecting and printing the changes. */
#include "bench/measure/compare/changes.h"

#include "bench/measure/columns.h"
#include "bench/results/summary.h"
#include "bench/results/text.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FAILURES_TOLD = 10 };

static const char *const kind_names[CHANGE_KIND_COUNT] = {
    "same", "SLOWER", "faster", "inconclusive", "BROKEN", "fixed", "not compared"};

change *add_change(change_list *list, const result_case *facts, const contender *who) {
    char *label = contender_label(who);
    bool plain = who->kind == TIMING_KERNEL || who->role == ROLE_COMMAND;
    list->changes = reallocate(list->changes, list->count + 1, sizeof *list->changes);
    list->changes[list->count] =
        (change){.case_title = case_title(facts),
                 .contender_title = format_text("%s%s", label, plain ? "" : " (process)"),
                 .kind = CHANGE_INCONCLUSIVE};
    free(label);
    return &list->changes[list->count++];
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
    entry->failure = failed->status == RESULT_OK
                         ? NULL
                         : format_text("%s: %s", failed == after ? "new" : "old", failed->detail);
}

static double percent(double ratio) {
    return 100 * (ratio - 1);
}

/* Empty where there is no ratio. */
static short_text format_change(double ratio, int decimals) {
    short_text change_text = {""};
    if (ratio > 0) {
        snprintf(change_text.text, sizeof change_text.text, "%+.*f%%", decimals, percent(ratio));
    }
    return change_text;
}

static void add_row(columns *table, const change *entry, gate rule) {
    bool known = entry->ratio.value > 0;
    add_cell(table, "%s", entry->case_title);
    add_cell(table, "%s", entry->contender_title);
    add_cell(table, "%s", entry->before.text);
    add_cell(table, "%s", entry->after.text);
    add_cell(table, "%s", format_change(entry->ratio.value, 1).text);
    if (!is_counted(rule)) {
        add_cell(table, "%s%s%s", format_change(entry->ratio.low, 0).text, known ? " to " : "",
                 format_change(entry->ratio.high, 0).text);
        add_cell(table, "%s", format_change(entry->drift, 1).text);
    }
    add_cell(table, "%s%s%s", kind_names[entry->kind], entry->remark ? ": " : "",
             entry->remark ? entry->remark : "");
}

static void print_rows(const change_list *list, gate rule) {
    columns table = {0};
    add_heading(&table, 'l', "case");
    add_heading(&table, 'l', "variant");
    add_heading(&table, 'r', "old");
    add_heading(&table, 'r', "new");
    add_heading(&table, 'r', "change");
    if (!is_counted(rule)) {
        add_heading(&table, 'r', "95% interval");
        add_heading(&table, 'r', "drift");
    }
    add_heading(&table, 'l', "result");
    for (size_t i = 0; i < list->count; i++) {
        add_row(&table, &list->changes[i], rule);
    }
    print_columns(&table);
}

static void print_mean_of(const change_list *list, const char *title) {
    estimate *ratios = allocate_zeroed(list->count, sizeof *ratios);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const change *entry = &list->changes[i];
        if (entry->ratio.value > 0 && strcmp(entry->contender_title, title) == 0) {
            ratios[count++] = entry->ratio;
        }
    }
    estimate mean = estimate_geometric_mean(ratios, count);
    if (count > 1 && mean.low == mean.high) {
        print_line("%s: %+.1f%% by geometric mean over %zu cases", title, percent(mean.value),
                   count);
    } else if (count > 1) {
        print_line("%s: %+.1f%% (%+.1f%% to %+.1f%%) by geometric mean over %zu cases", title,
                   percent(mean.value), percent(mean.low), percent(mean.high), count);
    }
    free(ratios);
}

static void print_means(const change_list *list) {
    text_list seen = {0};
    for (size_t i = 0; i < list->count; i++) {
        const char *title = list->changes[i].contender_title;
        if (!holds_text(&seen, title)) {
            text_list_add(&seen, title);
            print_mean_of(list, title);
        }
    }
    text_list_free(&seen);
}

/* Each reason once, at the first row that has it. */
static void print_failures(const change_list *list) {
    text_list seen = {0};
    for (size_t i = 0; i < list->count && seen.count < MOST_FAILURES_TOLD; i++) {
        const change *entry = &list->changes[i];
        if (entry->failure && !holds_text(&seen, entry->failure)) {
            text_list_add(&seen, entry->failure);
            print_line("%s on %s, %s", entry->contender_title, entry->case_title, entry->failure);
        }
    }
    text_list_free(&seen);
}

bool report_changes(change_list *list, gate rule) {
    size_t counts[CHANGE_KIND_COUNT] = {0};
    print_rows(list, rule);
    putchar('\n');
    print_failures(list);
    print_means(list);
    for (size_t i = 0; i < list->count; i++) {
        counts[list->changes[i].kind]++;
        free(list->changes[i].case_title);
        free(list->changes[i].contender_title);
        free(list->changes[i].failure);
    }
    bool regression = counts[CHANGE_SLOWER] + counts[CHANGE_BROKEN] > 0;
    printf("%s, at a tolerance of %g%%", regression ? "Regression" : "No regression found",
           100 * rule.tolerance);
    const char *separator = ": ";
    for (size_t i = 0; i < CHANGE_KIND_COUNT; i++) {
        if (counts[i] > 0) {
            printf("%s%zu %s", separator, counts[i], kind_names[i]);
            separator = ", ";
        }
    }
    puts(".");
    free(list->changes);
    *list = (change_list){0};
    return regression;
}
