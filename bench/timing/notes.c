/* What the tables don't show at a glance: the default variant against the outside world, the gain
 * from threads, growth with size, and noise. */
#include "bench/timing/tables.h"

#include "bench/results/sweeps.h"
#include "bench/results/text.h"
#include "bench/timing/columns.h"

#include <stdlib.h>

static void print_default_against_rivals(const results *all, const result_group *group) {
    size_t own = find_contender(all, group->kind, all->run.default_variant, 0);
    const standing *entry = find_standing(group, own);
    if (!entry || entry->rank == 0) {
        return;
    }
    char *label = contender_label(&all->contenders[own]);
    const char *names[] = {BASELINE_VARIANT, NULL};
    for (size_t i = 0; i < group->standing_count && !names[1]; i++) {
        const contender *who = &all->contenders[group->standings[i].contender_index];
        names[1] = who->role == ROLE_PEER ? who->name : NULL;
    }
    advantage peer = advantage_over_names(all, group, own, names + 1, names[1] ? 1 : 0);
    if (peer.case_count > 0) {
        print_line("  %s: %s (%s to %s) as fast as %s at its best thread count on each case", label,
                   format_ratio(peer.mean.value).text, format_ratio(peer.mean.low).text,
                   format_ratio(peer.mean.high).text, names[1]);
    }
    advantage both = advantage_over_names(all, group, own, names, names[1] ? 2 : 1);
    if (both.case_count > 1 && group->baseline != NO_INDEX && group->baseline != own) {
        print_line("  %s: at worst %s as fast as %s%s%s%s, on %s", label,
                   format_ratio(both.least.value).text, names[1] ? "the faster of " : "", names[0],
                   names[1] ? " and " : "", names[1] ? names[1] : "",
                   all->cases[both.least_case].input);
    }
    free(label);
}

static void print_thread_gain(const results *all, const result_group *group, size_t index) {
    const contender *who = &all->contenders[index];
    size_t alone = find_contender(all, who->kind, who->name, 1);
    advantage gain = advantage_over(all, group, index, &alone, 1);
    if (who->threads < 2 || gain.case_count == 0) {
        return;
    }
    char share[40] = "";
    if (gain.mean.low > 1 && gain.mean.value <= who->threads) {
        snprintf(share, sizeof share, ", a serial share of %.0f%%",
                 100 * serial_share(gain.mean.value, who->threads));
    }
    print_line("  %s: %s (%s to %s) from %u threads%s", who->name,
               format_ratio(gain.mean.value).text, format_ratio(gain.mean.low).text,
               format_ratio(gain.mean.high).text, who->threads, share);
}

void print_group_notes(const results *all, const result_group *group) {
    if (group->kind != TIMING_KERNEL) {
        return;
    }
    print_default_against_rivals(all, group);
    for (size_t i = 0; i < group->standing_count; i++) {
        if (group->standings[i].rank > 0) {
            print_thread_gain(all, group, group->standings[i].contender_index);
        }
    }
}

/* A row for each curve of a sweep of sizes or of a strip. */
static void print_curves(const results *all, const sweep *swept) {
    const result_case *first = &all->cases[swept->first_case];
    print_line("%s %s, %s sweep", fb_problem_describe(swept->problem)->name, first->input,
               sweep_names[swept->kind]);
    columns table = {0};
    add_heading(&table, 'l', "variant");
    add_heading(&table, 'l', "growth");
    add_heading(&table, 'r', "largest");
    add_heading(&table, 'r', "time");
    for (size_t i = 0; i < swept->curve_count; i++) {
        const sweep_curve *curve = &swept->curves[i];
        const measurement *last = curve->points[curve->point_count - 1].measured;
        char *label = contender_label(&all->contenders[curve->contender_index]);
        add_cell(&table, "%s", label);
        free(label);
        if (curve->growth.factor > 0) {
            add_cell(&table, "cells^%.2f", curve->growth.exponent);
        } else {
            add_cell(&table, "%s", "");
        }
        add_cell(&table, "%ux%u", all->cases[last->case_index].rows,
                 all->cases[last->case_index].cols);
        add_cell(&table, "%s",
                 last->status == RESULT_OK ? format_time(last->time.value).text
                                           : status_names[last->status]);
    }
    print_columns(&table);
    putchar('\n');
}

static bool print_steepest_scaling(const results *all, const sweep_list *list, fb_problem problem) {
    scaling worst = worst_scaling(all, list, problem);
    if (worst.steepest) {
        print_line("%s: ten times the cells costs %s at most %s the time, on %s%s",
                   fb_problem_describe(problem)->name, all->run.default_variant,
                   format_ratio(default_curve(all, worst.steepest)->rise.value).text,
                   all->cases[worst.steepest->first_case].input,
                   worst.unfinished ? ", among the patterns that it finished" : "");
    }
    return worst.steepest != NULL;
}

void print_sweep_notes(const results *all) {
    sweep_list list = collect_sweeps(all);
    for (size_t i = 0; i < list.count; i++) {
        if (list.sweeps[i].kind == SWEEP_SIZE || list.sweeps[i].kind == SWEEP_STRIP) {
            print_curves(all, &list.sweeps[i]);
        }
    }
    bool printed = false;
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        printed |= print_steepest_scaling(all, &list, problem);
    }
    fputs(printed ? "\n" : "", stdout);
    sweep_list_free(&list);
}

void print_noise_note(const char *subject, const results *all) {
    machine_noise noise = measure_noise(all);
    if (noise.noisy) {
        printf("%s was noisy: samples typically lay %.1f%% from their median, and other programs\n"
               "kept %.2f cores busy. Trust the ratios more than the times.\n",
               subject, 100 * noise.spread, all->run.other_load);
    }
}
