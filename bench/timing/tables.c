/* A table for each group of cases: its contenders in order, and on request every case. */
#include "bench/timing/tables.h"

#include "bench/results/text.h"
#include "bench/support/arguments.h"
#include "bench/timing/columns.h"

#include <stdlib.h>
#include <string.h>

static void add_label(columns *table, const contender *who) {
    char *label = contender_label(who);
    add_cell(table, "%s", label);
    free(label);
}

/* `bound` is ">" or "<" where timeouts make the figure one. */
static void add_figure(columns *table, const char *bound, short_text figure) {
    bool known = strcmp(figure.text, "-") != 0;
    add_cell(table, "%s%s", known ? bound : "", known ? figure.text : "");
}

static void add_interval(columns *table, estimate figure, bool exact) {
    if (figure.high > figure.low && exact) {
        add_cell(table, "-%.0f%% +%.0f%%", 100 * (1 - figure.low / figure.value),
                 100 * (figure.high / figure.value - 1));
    } else {
        add_cell(table, "%s", "");
    }
}

static void add_failures(columns *table, const standing *entry) {
    char *failures = NULL;
    for (result_status status = RESULT_TIMEOUT; status < RESULT_STATUS_COUNT; status++) {
        if (entry->status_counts[status] > 0) {
            char *count = format_text(" on %zu", entry->status_counts[status]);
            add_to_comma_list(&failures, status_names[status], count);
            free(count);
        }
    }
    add_cell(table, "%s", failures ? failures : "");
    free(failures);
}

/* How many times over the worst case would fit into the judge's limits. */
static void add_margins(columns *table, const result_group *group, const standing *entry) {
    const fb_problem_info *judge = fb_problem_describe(group->problem);
    if (group->kind == TIMING_PROCESS && entry->rank > 0 && entry->peak_memory > 0) {
        add_cell(
            table, "%s time, %s memory",
            format_ratio(judge->time_limit_ms * 1e6 / entry->slowest_time.value).text,
            format_ratio(judge->memory_limit_mb * 1048576.0 / (double)entry->peak_memory).text);
    } else {
        add_cell(table, "%s", "");
    }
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
    add_label(table, &all->contenders[entry->contender_index]);
    add_figure(table, above, format_time(entry->time.value));
    add_interval(table, entry->time, exact);
    add_figure(table, exact ? "" : "<", format_ratio(entry->speedup.value));
    add_figure(table, above, format_ratio(is_floor ? 0 : entry->over_floor.value));
    add_figure(table, above, format_time(entry->slowest_time.value));
    add_cell(table, "%s",
             entry->slowest_case == NO_INDEX ? "" : all->cases[entry->slowest_case].input);
    add_figure(table, "", format_memory(is_floor ? 0 : entry->peak_memory));
    add_margins(table, group, entry);
    add_failures(table, entry);
}

static void print_standings(const results *all, const result_group *group) {
    columns table = {0};
    add_heading(&table, 'l', "rank");
    add_heading(&table, 'l', strcmp(all->run.mode, "race") == 0 ? "command" : "variant");
    add_heading(&table, 'r', "geomean");
    add_heading(&table, 'r', "interval");
    add_heading(&table, 'r', group->kind == TIMING_KERNEL ? "speed-up" : "vs contest");
    add_heading(&table, 'r', "floors");
    add_heading(&table, 'r', "worst");
    add_heading(&table, 'l', group->from_files ? "file" : "pattern");
    add_heading(&table, 'r', "memory");
    add_heading(&table, 'l', "margin to the judge's limits");
    add_heading(&table, 'l', "status");
    for (size_t i = 0; i < group->standing_count; i++) {
        add_standing(&table, all, group, &group->standings[i]);
    }
    print_columns(&table);
}

static void print_each_case(const results *all, const result_group *group) {
    columns table = {0};
    add_heading(&table, 'l', group->from_files ? "file" : "pattern");
    for (size_t i = 0; i < group->standing_count; i++) {
        char *label = contender_label(&all->contenders[group->standings[i].contender_index]);
        add_heading(&table, 'r', label);
        free(label);
    }
    for (size_t row = 0; row < group->case_count; row++) {
        add_cell(&table, "%s", all->cases[group->cases[row]].input);
        for (size_t i = 0; i < group->standing_count; i++) {
            const measurement *measured =
                find_measurement(all, group->cases[row], group->standings[i].contender_index);
            add_cell(&table, "%s",
                     measured && measured->status != RESULT_OK
                         ? status_names[measured->status]
                         : format_time(measured ? measured->time.value : 0).text);
        }
    }
    putchar('\n');
    print_columns(&table);
}

static void print_legend(const results *all) {
    puts("Times are geometric means over the cases, with 95% intervals.");
    if (strcmp(all->run.mode, "race") != 0) {
        puts("Speed-up is over " BASELINE_VARIANT ". The floor only copies the input to the "
             "answer; floors is a time as a\nmultiple of that. \"x2\" is two threads. A timeout "
             "counts at its limit, so > and < mark bounds.");
    }
    print_line("%s, %u core%s, %s, %s", all->run.cpu, all->run.cores, all->run.cores > 1 ? "s" : "",
               all->run.isa, all->run.compiler);
    print_noise_note("The machine", all);
}

void print_tables(const results *all, bool each_case) {
    summary groups = summarise(all);
    for (size_t i = 0; i < groups.group_count; i++) {
        const result_group *group = &groups.groups[i];
        char *title = group_title(group);
        printf("%s: %zu %s%s\n", title, group->case_count, group->from_files ? "file" : "pattern",
               group->case_count == 1 ? "" : "s");
        free(title);
        print_standings(all, group);
        print_group_notes(all, group);
        if (each_case) {
            print_each_case(all, group);
        }
        putchar('\n');
    }
    print_sweep_notes(all);
    if (all->measurement_count > 0) {
        print_legend(all);
    }
    summary_free(&groups);
}
