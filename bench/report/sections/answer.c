/* The run at a glance: the headline, the table for a README, and the terminal's winners. */
#include "bench/report/sections/sections.h"

#include <string.h>

static cell mean_time_cell(const survey *run, const result_group *group, const standing *entry) {
    if (entry->time.value == 0) {
        return text_cell(gravest_status(entry));
    }
    cell time = without_interval(bounded_cell(UNIT_NANOSECONDS, entry->time, entry));
    time.note = entry->complete ? NULL : keep_text(run->page, missing_times(group, entry));
    return time;
}

static void put_lead(const survey *run, table *grid, const char *scope, const result_group *group,
                     const standing *entry, rivalry kind) {
    timing_kind timed = group ? group->kind : TIMING_PROCESS;
    put_cell(grid, SAY(run, "%svs %s", scope, rivals_name(run, timed, kind)),
             without_interval(lead_cell(run, group, entry, kind)));
}

static void put_default_lead(const survey *run, table *grid, const result_group *group,
                             const standing *entry) {
    if (!is_about_default(run) &&
        strcmp(run_baseline(run->all), run->all->run.default_variant) != 0) {
        put_lead(run, grid, "", group, entry, AGAINST_DEFAULT);
    }
}

static void add_headline_row(const survey *run, table *grid, const result_group *group,
                             const standing *entry) {
    bool kernel = group->kind == TIMING_KERNEL;
    cell name = entry ? contender_cell(run, entry->contender_index) : text_cell("none ranked");
    name.note = entry && entry->tied && !subject_standing(run, group, 0) &&
                        !named_standing(run->all, group, run->all->run.default_variant, 0)
                    ? "tied"
                    : NULL;
    start_row(grid, "problem", text_cell(title_of(run, group)));
    put_cell(grid, kernel ? "variant" : "program", name);
    if (!entry) {
        return;
    }
    put_cell(grid, kernel ? "kernel time" : "time", mean_time_cell(run, group, entry));
    put_cell(grid, "ns per cell", per_cell_cell(entry));
    put_lead(run, grid, "", group, entry, AGAINST_BASELINE);
    put_lead(run, grid, "", group, entry, AGAINST_PEER);
    put_default_lead(run, grid, group, entry);
    put_cell(grid, SAY(run, "worst input, vs %s", rivals_name(run, group->kind, AGAINST_BOTH)),
             without_interval(least_lead_cell(run, group, entry)));
    put_cell(grid, "time / labels alone",
             figure_cell(UNIT_RATIO, cost_of_statistics(run->all, group, entry)));
    const contender *who = contender_of(run, entry);
    const result_group *processes = process_group(&run->summary, group);
    size_t index = find_contender(run->all, TIMING_PROCESS, who->name, who->threads);
    const standing *process = processes ? find_standing(processes, index) : NULL;
    put_lead(run, grid, "whole process, ", processes, process, AGAINST_BASELINE);
    put_lead(run, grid, "whole process, ", processes, process, AGAINST_SAME_IO);
}

/* Once the table is finished, it is known whether it has a ratio to explain. */
static const char *explain_versus(table *grid) {
    for (size_t col = 0; finish_table(grid) && col < grid->cols; col++) {
        if (strstr(cell_at(grid, 0, col)->text, "vs ")) {
            return " A ratio with \"vs\" says how many times as fast.";
        }
    }
    return "";
}

static void add_headline_table(const survey *run) {
    table *grid = new_table(run->page, "headline", NULL);
    for (size_t i = 0; i < run->headline.count; i++) {
        const standing *featured[2] = {NULL};
        size_t count =
            featured_standings(run->all, run->headline.groups[i], run->subject, featured);
        for (size_t k = 0; k == 0 || k < count; k++) {
            add_headline_row(run, grid, run->headline.groups[i], featured[k]);
        }
    }
    grid->caption = SAY(run, "Geometric means%s over the inputs.%s%s", of_calls(run),
                        explain_versus(grid), explain_rivals(run));
    add_table(run->page, grid);
}

static cell worst_case_cell(const survey *run, const standing *entry) {
    if (!entry || entry->does_less) {
        return (cell){0};
    }
    if (entry->slowest_case == NO_INDEX) {
        return text_cell(gravest_status(entry));
    }
    cell worst = without_interval(bounded_cell(UNIT_NANOSECONDS, entry->slowest_time, entry));
    size_t timeouts = entry->status_counts[RESULT_TIMEOUT];
    worst.note =
        timeouts > 1 ? count_of(run, timeouts, "timeout") : input_of(run, entry->slowest_case);
    return worst;
}

void add_answer(const survey *run) {
    const group_list *list = &run->headline;
    add_section(run->page, "Who wins where", "the winners, their margins, and where they lose");
    for (size_t i = 0; i < list->count; i++) {
        add_conclusion(run, list->groups[i]);
    }
    add_headline_table(run);
    add_headline_chart(run);
    table *grid = new_table(run->page, "worst-cases", "The slowest input of each, and its time.");
    for (size_t who = 0; who < run->all->contender_count; who++) {
        start_row(grid, run->kernels.count > 0 ? "variant" : "program", contender_cell(run, who));
        for (size_t i = 0; i < list->count; i++) {
            put_cell(grid, title_of(run, list->groups[i]),
                     worst_case_cell(run, find_standing(list->groups[i], who)));
        }
    }
    add_block(run->page, BLOCK_FOLD, "The slowest inputs");
    add_table(run->page, grid);
    add_block(run->page, BLOCK_FOLD_END, NULL);
}

/* The ratios are of the subject on its fewest threads, so that like stands beside like.
 * A title names whom its column quotes first, and a cell that quotes another says so. */
const table *short_headline(const survey *run) {
    const group_list *list = run->kernels.count > 0 ? &run->kernels : &run->processes;
    table *grid = new_table(run->page, "headline", NULL);
    const char *titles[2] = {NULL};
    for (size_t i = 0; i < list->count; i++) {
        const result_group *group = list->groups[i];
        const standing *featured[2] = {NULL};
        cell times[2] = {text_cell("none ranked"), {0}};
        for (size_t k = featured_standings(run->all, group, run->subject, featured); k-- > 0;) {
            const char *label = label_of(run, featured[k]->contender_index);
            titles[k] = i == 0 ? label : titles[k];
            times[k] = mean_time_cell(run, group, featured[k]);
            if (g_strcmp0(label, titles[k]) != 0) {
                add_note(run->page, &times[k], label);
            }
        }
        start_row(grid, "problem", text_cell(title_of(run, group)));
        put_cell(grid, titles[0] ? titles[0] : "time", times[0]);
        put_lead(run, grid, "", group, featured[0], AGAINST_BASELINE);
        put_lead(run, grid, "", group, featured[0], AGAINST_PEER);
        put_default_lead(run, grid, group, featured[0]);
        put_cell(grid, titles[1] ? titles[1] : "on more threads", times[1]);
    }
    size_t failures = count_failures(run->all);
    grid->caption =
        SAY(run, "Geometric means%s over the inputs.%s%s %s%s", of_calls(run), explain_versus(grid),
            titles[1] ? SAY(run, " The ratios are on one thread, and %s is on %s threads.",
                            titles[1], strrchr(titles[1], 'x') + 1)
                      : "",
            machine_in_a_line(run),
            failures > 0 ? SAY(run, " %s failed.", count_of(run, failures, "measurement")) : "");
    return list->count > 0 ? grid : NULL;
}

/* The lead over the best ranked contender of another name, on no more threads. */
static cell runner_up_cell(const survey *run, const result_group *group, const standing *winner) {
    const contender *own = contender_of(run, winner);
    for (const standing *next = winner + 1;
         next < group->standings + group->standing_count && next->rank > 0; next++) {
        const contender *who = contender_of(run, next);
        if (strcmp(who->name, own->name) != 0 && who->threads <= own->threads) {
            cell lead = without_interval(ratio_cell(estimate_ratio(next->time, winner->time)));
            add_note(run->page, &lead, label_of(run, next->contender_index));
            return lead;
        }
    }
    return (cell){0};
}

static void add_winner(const survey *run, table *grid, const result_group *group,
                       const standing *winner, const char *title) {
    start_row(grid, group->kind == TIMING_KERNEL ? "kernel" : "problem", text_cell(title));
    cell name =
        winner->rank ? contender_cell(run, winner->contender_index) : text_cell("none ranked");
    name.note = winner->rank == 1 && winner->tied ? "tied" : NULL;
    put_cell(grid, "fastest", name);
    if (winner->rank > 0) {
        put_cell(grid, "time", figure_cell(UNIT_NANOSECONDS, winner->time));
        put_lead(run, grid, "", group, winner, AGAINST_BASELINE);
        put_lead(run, grid, "", group, winner, AGAINST_PEER);
        put_cell(grid, "vs the next", runner_up_cell(run, group, winner));
    }
}

static void add_subject_process(const survey *run, table *grid, const result_group *group) {
    const standing *entry = subject_standing(run, group, 0);
    const standing *alone = subject_standing(run, group, 1);
    if (entry && entry->rank > 0) {
        start_row(grid, "whole process",
                  text_cell(SAY(run, "%s, %s", group->problem->info->name,
                                count_inputs(run, group, group->case_count))));
        put_cell(grid, "variant", contender_cell(run, entry->contender_index));
        put_cell(grid, "time", figure_cell(UNIT_NANOSECONDS, entry->time));
        put_lead(run, grid, "", group, entry, AGAINST_BASELINE);
        put_lead(run, grid, "", group, entry, AGAINST_SAME_IO);
        put_cell(grid, "that, on one thread",
                 without_interval(
                     lead_cell(run, group, alone == entry ? NULL : alone, AGAINST_SAME_IO)));
    }
}

void add_winners(const survey *run) {
    table *winners =
        new_table(run->page, "winners", SAY(run, "Who wins, by geometric mean%s.", of_calls(run)));
    table *processes = new_table(run->page, "processes", NULL);
    for (size_t i = 0; i < run->headline.count && run->headline.count > 1; i++) {
        const result_group *group = run->headline.groups[i];
        add_winner(run, winners, group, group->standings, title_of(run, group));
        size_t alone = 0;
        while (alone < group->standing_count &&
               contender_of(run, &group->standings[alone])->threads != 1) {
            alone++;
        }
        if (alone > 0 && alone < group->standing_count && group->standings[alone].rank > 0) {
            add_winner(run, winners, group, &group->standings[alone], "  on one thread");
        }
        add_subject_process(run, processes, process_group(&run->summary, group));
    }
    add_table(run->page, winners);
    add_table(run->page, processes);
}
