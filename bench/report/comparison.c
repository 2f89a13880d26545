/* Printing the changes of a comparison, and what they come to. */
#include "bench/report/report.h"

#include "bench/base/diagnostics.h"
#include "bench/report/render/render.h"

#include <string.h>

enum { MOST_FAILURES_TOLD = 10 };

static const struct {
    const char *name;
    cell_tone tone;
    bool judged;
} kinds[CHANGE_KIND_COUNT] = {[CHANGE_SAME] = {"same", TONE_PLAIN, true},
                              [CHANGE_SLOWER] = {"SLOWER", TONE_BAD, true},
                              [CHANGE_FASTER] = {"faster", TONE_GOOD, true},
                              [CHANGE_NOT_SLOWER] = {"not slower", TONE_PLAIN, true},
                              [CHANGE_INCONCLUSIVE] = {"inconclusive", TONE_WARNING, false},
                              [CHANGE_BROKEN] = {"BROKEN", TONE_BAD, true},
                              [CHANGE_FIXED] = {"fixed", TONE_GOOD, true},
                              [CHANGE_UNMATCHED] = {"not compared", TONE_WARNING, false}};

static const char *percent(document *page, double ratio, int decimals) {
    return phrase(page, "%+.*f%%", decimals, 100 * (ratio - 1));
}

static void put_number(table *grid, const char *title, bool known, const char *text) {
    put_cell(grid, title, (cell){known ? text : NULL, .numeric = true});
}

static void add_change_row(document *page, table *grid, const change *entry, gate rule) {
    estimate ratio = entry->ratio;
    change_kind kind = final_kind(entry, rule);
    start_row(grid, "case", text_cell(entry->case_title));
    put_cell(grid, "variant", text_cell(entry->contender_title));
    put_number(grid, "old", *entry->before.text, entry->before.text);
    put_number(grid, "new", *entry->after.text, entry->after.text);
    put_number(grid, "change", ratio.value > 0, percent(page, ratio.value, 1));
    put_number(grid, "95% interval", ratio.low < ratio.high && !is_counted(rule),
               phrase(page, "%s to %s", percent(page, ratio.low, 0), percent(page, ratio.high, 0)));
    put_number(grid, "drift", entry->drift > 0, percent(page, entry->drift, 1));
    put_cell(grid, "result",
             (cell){phrase(page, "%s%s%s", kinds[kind].name, entry->remark ? ": " : "",
                           entry->remark ? entry->remark : ""),
                    .tone = kinds[kind].tone});
}

static void add_mean(document *page, const change_list *list, const char *title) {
    estimate *ratios = document_allocate(page, list->count, sizeof *ratios);
    size_t count = 0;
    for (size_t i = 0; i < list->count; i++) {
        const change *entry = &list->changes[i];
        if (entry->ratio.value > 0 && strcmp(entry->contender_title, title) == 0) {
            ratios[count++] = entry->ratio;
        }
    }
    estimate mean = estimate_geometric_mean(ratios, count);
    if (count > 1) {
        add_line(page, "%s: %s%s by geometric mean over %zu cases", title,
                 percent(page, mean.value, 1),
                 mean.low == mean.high ? ""
                                       : phrase(page, " (%s to %s)", percent(page, mean.low, 1),
                                                percent(page, mean.high, 1)),
                 count);
    }
}

/* Each reason for a failure once, at the first row that has it; then each contender's mean. */
static void add_remarks(document *page, const change_list *list) {
    g_autoptr(GHashTable) failures = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) titles = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < list->count && g_hash_table_size(failures) < MOST_FAILURES_TOLD; i++) {
        const change *entry = &list->changes[i];
        if (entry->failure && g_hash_table_add(failures, entry->failure)) {
            add_line(page, "%s on %s, %s", entry->contender_title, entry->case_title,
                     entry->failure);
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        if (g_hash_table_add(titles, list->changes[i].contender_title)) {
            add_mean(page, list, list->changes[i].contender_title);
        }
    }
}

static int add_outcome(document *page, const change_list *list) {
    size_t counts[CHANGE_KIND_COUNT] = {0}, judged = 0;
    for (size_t i = 0; i < list->count; i++) {
        change_kind kind = final_kind(&list->changes[i], list->rule);
        counts[kind]++;
        judged += kinds[kind].judged;
    }
    const char *tally = "";
    for (change_kind kind = 0; kind < CHANGE_KIND_COUNT; kind++) {
        if (counts[kind] > 0) {
            tally = phrase(page, "%s%s %zu %s", tally, *tally ? "," : ":", counts[kind],
                           kinds[kind].name);
        }
    }
    bool regression = counts[CHANGE_SLOWER] + counts[CHANGE_BROKEN] > 0;
    add_line(page, "%s, at a tolerance of %g%%%s. %zu of %zu case%s judged.",
             regression   ? "Regression"
             : judged > 0 ? "No regression found"
                          : "Nothing could be judged",
             100 * list->rule.tolerance, tally, judged, list->count, list->count == 1 ? "" : "s");
    return regression ? EXIT_FINDING : judged > 0 ? EXIT_FINE : EXIT_USAGE;
}

int print_comparison(const change_list *list) {
    document page = {0};
    for (size_t i = 0; i < list->notes.count; i++) {
        add_line(&page, "%s", list->notes.items[i]);
    }
    table *grid = new_table(&page, "changes", NULL);
    for (size_t i = 0; i < list->count; i++) {
        add_change_row(&page, grid, &list->changes[i], list->rule);
    }
    add_table(&page, grid);
    add_line(&page, "%s", "");
    add_remarks(&page, list);
    int exit_status = add_outcome(&page, list);
    write_terminal(stdout, &page);
    document_free(&page);
    return exit_status;
}
