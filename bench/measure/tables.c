/* A table for each group of cases: its contenders in order, and on request every case. */
#include "bench/measure/tables.h"

#include "bench/measure/tables_parts.h"

#include <stdlib.h>
#include <string.h>

void add_outcome(columns *table, const measurement *measured) {
    add_cell(table, "%s",
             measured && measured->status != RESULT_OK
                 ? status_names[measured->status]
                 : format_time(measured ? measured->time.value : 0).text);
}

void add_figure(columns *table, const char *bound, short_text figure) {
    bool known = strcmp(figure.text, "-") != 0;
    add_cell(table, "%s%s", known ? bound : "", known ? figure.text : "");
}

static void add_interval(columns *table, estimate figure, bool exact) {
    if (figure.high > 10 * figure.value && exact) {
        add_cell(table, "over tenfold");
    } else if (figure.high > figure.low && exact) {
        add_cell(table, "-%.0f%% +%.0f%%", 100 * (1 - figure.low / figure.value),
                 100 * (figure.high / figure.value - 1));
    } else {
        add_cell(table, "%s", "");
    }
}

static void add_margins(columns *table, judge_margins margins) {
    add_owned_cell(table, margins.memory > 0
                              ? format_text("%s time, %s memory", format_ratio(margins.time).text,
                                            format_ratio(margins.memory).text)
                              : NULL);
}

static void add_standing(columns *table, const results *all, const result_group *group,
                         const standing *entry) {
    bool exact = entry->status_counts[RESULT_TIMEOUT] == 0;
    bool is_floor = entry->contender_index == group->floor;
    const char *above = exact ? "" : ">";
    if (entry->rank > 0) {
        add_cell(table, "%zu%s", entry->rank, entry->tied ? " tied" : "");
    } else {
        add_cell(table, "-");
    }
    add_owned_cell(table, contender_label(&all->contenders[entry->contender_index]));
    add_figure(table, above, format_time(entry->time.value));
    add_interval(table, entry->time, exact);
    add_figure(table, exact ? "" : "<", format_ratio(entry->speedup.value));
    add_figure(table, above, format_ratio(cost_of_statistics(all, group, entry).value));
    add_figure(table, above, format_ratio(is_floor ? 0 : entry->over_floor.value));
    add_figure(table, above, format_time(entry->slowest_time.value));
    add_owned_cell(table, entry->slowest_case == NO_INDEX
                              ? NULL
                              : input_name(&all->cases[entry->slowest_case]));
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        bool shown = is_shown_in_rankings(id) && !is_floor && entry->most[id] > 0;
        add_cell(table, "%s", shown ? format_figure(metrics[id].unit, entry->most[id]).text : "");
    }
    add_margins(table, entry->rank > 0 ? margins_of(all, group, entry) : (judge_margins){0});
    add_owned_cell(table, missing_times(group, entry));
}

static void print_standings(const results *all, const result_group *group) {
    columns table = {0};
    add_heading(&table, 'l', "rank");
    add_heading(&table, 'l', strcmp(all->run.mode, "race") == 0 ? "command" : "variant");
    add_heading(&table, 'r', "geomean");
    add_heading(&table, 'r', "interval");
    add_heading(&table, 'r', group->kind == TIMING_KERNEL ? "speed-up" : "vs contest");
    add_heading(&table, 'r', "/ labels alone");
    add_heading(&table, 'r', "floors");
    add_heading(&table, 'r', "worst");
    add_heading(&table, 'l', group->from_files ? "file" : "pattern");
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        add_heading(&table, 'r', metrics[id].title);
    }
    add_heading(&table, 'l', "margin to the judge's limits");
    add_heading(&table, 'l', "status");
    for (size_t i = 0; i < group->standing_count; i++) {
        add_standing(&table, all, group, &group->standings[i]);
    }
    print_columns(&table);
}

static columns start_grid(const results *all, const result_group *group, const char *heading) {
    columns table = {0};
    add_heading(&table, 'l', heading);
    for (size_t i = 0; i < group->standing_count; i++) {
        add_owned_heading(&table, 'r',
                          contender_label(&all->contenders[group->standings[i].contender_index]));
    }
    return table;
}

static void print_each_case(const results *all, const result_group *group) {
    columns table = start_grid(all, group, group->from_files ? "file" : "pattern");
    for (size_t row = 0; row < group->case_count; row++) {
        add_owned_cell(&table, input_name(&all->cases[group->cases[row]]));
        for (size_t i = 0; i < group->standing_count; i++) {
            add_outcome(&table, find_measurement(all, group->cases[row],
                                                 group->standings[i].contender_index));
        }
    }
    putchar('\n');
    print_columns(&table);
}

static void print_each_data_set(const results *all, const summary *groups,
                                const result_group *whole) {
    columns table = start_grid(all, whole, "data set");
    for (const result_group *set = groups->groups; set < groups->groups + groups->group_count;
         set++) {
        if (!is_part_of(set, whole)) {
            continue;
        }
        add_cell(&table, "%s (%zu)", set->data_set, set->case_count);
        for (size_t i = 0; i < whole->standing_count; i++) {
            const standing *entry = find_standing(set, whole->standings[i].contender_index);
            if (entry && entry->complete) {
                add_figure(&table, entry->status_counts[RESULT_TIMEOUT] ? ">" : "",
                           format_time(entry->time.value));
            } else {
                add_owned_cell(&table, entry ? missing_times(set, entry) : NULL);
            }
        }
    }
    putchar('\n');
    print_columns(&table);
}

static void print_group(const results *all, const summary *groups, const result_group *group,
                        bool each_case) {
    char *title = group_title(group), *count = input_count(group, group->case_count);
    print_line("%s: %s", title, count);
    free(title);
    free(count);
    print_standings(all, group);
    print_group_notes(all, group);
    if (group->data_set_count > 1) {
        print_each_data_set(all, groups, group);
    }
    print_breakdown(all, break_down_group(all, group, false), "");
    if (each_case) {
        print_each_case(all, group);
    }
    if (each_case && group->case_count > 1) {
        print_breakdown(all, break_down_group(all, group, true), "input");
    }
    putchar('\n');
}

static void print_legend(const results *all, bool has_groups) {
    if (has_groups) {
        puts("Times are geometric means over the cases, with 95% intervals.");
    }
    if (strcmp(all->run.mode, "race") != 0) {
        char *text = format_text("Speed-up is over %s. The floor only copies the input to the "
                                 "answer; floors is a time as a multiple of that. \"x2\" is two "
                                 "threads. A timeout counts at its limit, so > and < mark bounds.",
                                 run_baseline(all));
        print_paragraph(has_groups ? text : "Times are medians. \"x2\" is two threads.");
        print_paragraph(method_sentence(all));
        print_paragraph(all->run.with_stats && has_groups ? LABELS_ALONE_SENTENCE : "");
        free(text);
    }
    print_breakdown_legend(all);
    print_line("%s, %u core%s, %s, %s", all->run.cpu, all->run.cores, all->run.cores > 1 ? "s" : "",
               all->run.isa, all->run.compiler);
}

void print_noise_note(const char *subject, const results *all) {
    machine_noise noise = measure_noise(all);
    if (noise.noisy) {
        printf("%s was noisy: samples typically lay %.1f%% from their median, and other programs\n"
               "kept %.2f cores busy. Trust the ratios more than the times.\n",
               subject, 100 * noise.spread, all->run.other_load);
    }
}

void print_tables(const results *all, bool each_case) {
    if (all->measurement_count == 0) {
        return;
    }
    summary groups = summarise(all);
    for (size_t i = 0; i < groups.group_count; i++) {
        if (!is_one_of_several_sets(&groups.groups[i])) {
            print_group(all, &groups, &groups.groups[i], each_case);
        }
    }
    print_sweeps(all, each_case || groups.group_count == 0);
    print_legend(all, groups.group_count > 0);
    print_winners(all, &groups);
    if (all->skipped_count > 0) {
        char *skipped = skipped_sentence(all);
        puts(skipped);
        free(skipped);
    }
    print_noise_note("The machine", all);
    summary_free(&groups);
}
