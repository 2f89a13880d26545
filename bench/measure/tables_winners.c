/* The closing screen: who wins each problem, and by how much. scripts/run shows only this. */
#include "bench/measure/tables_parts.h"

#include <stdlib.h>
#include <string.h>

/* The best ranked contender on one thread; or NULL. */
static const standing *best_on_one_thread(const results *all, const result_group *group) {
    for (size_t i = 0; i < group->standing_count && group->standings[i].rank > 0; i++) {
        if (all->contenders[group->standings[i].contender_index].threads == 1) {
            return &group->standings[i];
        }
    }
    return NULL;
}

static char *runner_up(const results *all, const result_group *group, const standing *winner) {
    const contender *own = &all->contenders[winner->contender_index];
    for (const standing *next = winner + 1;
         next < group->standings + group->standing_count && next->rank > 0; next++) {
        const contender *who = &all->contenders[next->contender_index];
        if (strcmp(who->name, own->name) != 0 && who->threads <= own->threads) {
            char *label = contender_label(who);
            char *text =
                estimates_tied(next->time, winner->time)
                    ? format_text("tied with %s", label)
                    : format_text("%s %s", format_ratio(next->time.value / winner->time.value).text,
                                  label);
            free(label);
            return text;
        }
    }
    return NULL;
}

static void add_lead(columns *table, const results *all, const result_group *group,
                     const standing *entry, rivalry kind) {
    estimate lead = advantage_against(all, group, entry, kind).mean;
    add_figure(table, ratio_is_tied(lead) ? "tied, " : "", format_ratio(lead.value));
}

/* `winner` is NULL if nothing is ranked. */
static void add_winner(columns *table, const results *all, const result_group *group,
                       const standing *winner, char *title) {
    add_owned_cell(table, title);
    add_owned_cell(table, winner ? contender_label(&all->contenders[winner->contender_index])
                                 : copy_text("none ranked"));
    add_figure(table, "", format_time(winner ? winner->time.value : 0));
    add_lead(table, all, group, winner, AGAINST_BASELINE);
    add_lead(table, all, group, winner, AGAINST_PEER);
    add_owned_cell(table, winner ? runner_up(all, group, winner) : NULL);
}

static void add_versus(columns *table, const results *all, rivalry kind) {
    char *rivals = rivals_label(all, TIMING_KERNEL, kind);
    add_owned_heading(table, 'r', format_text("vs %s", rivals));
    free(rivals);
}

static void print_kernel_winners(const results *all, const result_group *const *chosen,
                                 size_t count) {
    columns table = {0};
    add_heading(&table, 'l', "kernel");
    add_heading(&table, 'l', "fastest");
    add_heading(&table, 'r', "time");
    add_versus(&table, all, AGAINST_BASELINE);
    add_versus(&table, all, AGAINST_PEER);
    add_heading(&table, 'l', "vs the next");
    for (size_t i = 0; i < count; i++) {
        const standing *first = chosen[i]->standings[0].rank > 0 ? chosen[i]->standings : NULL;
        const standing *alone = best_on_one_thread(all, chosen[i]);
        add_winner(&table, all, chosen[i], first, group_title(chosen[i]));
        if (alone && alone != first) {
            add_winner(&table, all, chosen[i], alone, copy_text("  on one thread"));
        }
    }
    print_columns(&table);
}

static void print_processes(const results *all, const summary *groups,
                            const result_group *const *chosen, size_t count) {
    columns table = {0};
    add_heading(&table, 'l', "whole process");
    add_heading(&table, 'l', "variant");
    add_heading(&table, 'r', "time");
    add_heading(&table, 'r', "vs " CONTEST_NAME);
    add_heading(&table, 'r', "vs " BASELINE_VARIANT ", same I/O");
    add_heading(&table, 'r', "that, on one thread");
    for (size_t i = 0; i < count; i++) {
        const result_group *group = process_group(groups, chosen[i]);
        const standing *entry = default_standing(all, group, 0);
        if (entry && entry->rank > 0) {
            char *inputs = input_count(group, group->case_count);
            add_cell(&table, "%s, %s", group->problem->info->name, inputs);
            free(inputs);
            add_owned_cell(&table, contender_label(&all->contenders[entry->contender_index]));
            add_figure(&table, "", format_time(entry->time.value));
            add_lead(&table, all, group, entry, AGAINST_BASELINE);
            add_lead(&table, all, group, entry, AGAINST_SAME_IO);
            const standing *alone = default_standing(all, group, 1);
            add_lead(&table, all, group, alone != entry && alone && alone->rank > 0 ? alone : NULL,
                     AGAINST_SAME_IO);
        }
    }
    fputs(has_rows(&table) ? "\n" : "", stdout);
    print_columns(&table);
}

void print_winners(const results *all, const summary *groups) {
    const result_group *chosen[MOST_HEADLINE_GROUPS];
    size_t count = headline_groups(groups, chosen), failures = count_failures(all);
    if (count < 2) {
        return;
    }
    putchar('\n');
    print_line("Who wins, by geometric mean over %s. \"x2\" is two threads.", calls_name(all));
    print_kernel_winners(all, chosen, count);
    print_processes(all, groups, chosen, count);
    if (failures > 0) {
        printf("Measurements that failed: %zu. The tables say which.\n", failures);
    }
}
