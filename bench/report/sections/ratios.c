/* The subject against its rivals: a row for each measure, a column for each problem. */
#include "bench/report/sections/sections.h"

#include <string.h>

/* The group that differs from `like` in connectivity or in being of files; or NULL. */
static const result_group *related_group(const survey *run, const result_group *like,
                                         uint32_t connectivity, bool from_files) {
    for (size_t i = 0; i < run->summary.group_count; i++) {
        const result_group *group = &run->summary.groups[i];
        if (group != like && group->kind == like->kind && group->problem == like->problem &&
            group->many_valued == like->many_valued && group->connectivity == connectivity &&
            group->shape.cell_bytes == like->shape.cell_bytes && group->from_files == from_files &&
            !*group->data_set && group->data_set_count == 0 &&
            (from_files || fb_same_size(group->shape, like->shape))) {
            return group;
        }
    }
    return NULL;
}

static void put_leads(const survey *run, table *grid, const char *subject,
                      const result_group *group) {
    const standing *entry = subject_standing(run, group, 0);
    for (rivalry kind = AGAINST_PEER; kind <= AGAINST_BOTH; kind++) {
        bool worst = kind == AGAINST_BOTH;
        put_cell(grid,
                 SAY(run, "%s, %sagainst %s", subject, worst ? "worst input, " : "",
                     rivals_name(run, TIMING_KERNEL, kind)),
                 worst ? least_lead_cell(run, group, entry) : lead_cell(run, group, entry, kind));
    }
}

static void put_process(const survey *run, table *grid, const result_group *kernels) {
    const result_group *group = group_of_problem(&run->processes, kernels->problem);
    const standing *entry = subject_standing(run, group, 0);
    double bytes = entry ? entry->most[METRIC_PEAK_MEMORY] : 0;
    const char *const measures[] = {
        "whole process, against the contest program",
        SAY(run, "whole process, against %s", rivals_name(run, TIMING_PROCESS, AGAINST_SAME_IO)),
        "peak memory of that process"};
    cell figures[] = {lead_cell(run, group, entry, AGAINST_BASELINE),
                      lead_cell(run, group, entry, AGAINST_SAME_IO),
                      bytes > 0 ? exact_cell(UNIT_BYTES, bytes) : (cell){0}};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (group && group != process_group(&run->summary, kernels)) {
            add_note(run->page, &figures[i], title_of(run, group));
        }
        put_cell(grid, measures[i], figures[i]);
    }
}

static cell serial_share_cell(estimate gain, uint32_t threads) {
    if (gain.value == 0) {
        return (cell){0};
    }
    estimate share = {100 * serial_share(gain.value, threads),
                      100 * serial_share(gain.high, threads),
                      100 * serial_share(gain.low, threads)};
    return (cell){.unit = UNIT_PERCENT, .figure = share, .shows_interval = true};
}

static void put_thread_gain(const survey *run, table *grid, const result_group *group,
                            size_t contender_index) {
    const contender *who = &run->all->contenders[contender_index];
    if (who->kind != TIMING_KERNEL || who->threads < 2 || strcmp(who->name, run->subject) != 0) {
        return;
    }
    const standing *entry = find_standing(group, contender_index);
    cell gain = lead_cell(run, group, entry && entry->rank > 0 ? entry : NULL, AGAINST_ONE_THREAD);
    put_cell(grid, SAY(run, "%s on %u threads, against one", who->name, who->threads), gain);
    put_cell(grid, SAY(run, "the parallel copy on %u threads, against one", who->threads),
             gain.unit == UNIT_NONE ? (cell){0} : copy_gain_cell(run, group, who->threads));
    put_cell(grid, SAY(run, "%s on %u threads, serial share", who->name, who->threads),
             serial_share_cell(gain.figure, who->threads));
}

static cell scaling_cell(const survey *run, fb_problem problem) {
    scaling worst = worst_scaling(run->all, &run->sweeps, problem, run->subject);
    if (worst.unfinished) {
        return (cell){.text = status_names[worst.unfinished->status],
                      .note = input_of(run, worst.unfinished->case_index)};
    }
    if (!worst.steepest) {
        return (cell){0};
    }
    cell rise =
        interval_cell(UNIT_RATIO, named_curve(run->all, worst.steepest, run->subject)->rise);
    rise.note = input_of(run, worst.steepest->cases[0]);
    return rise;
}

static bool is_worse(const measurement *candidate, const measurement *worst) {
    return !worst || (worst->status == RESULT_OK && (candidate->status != RESULT_OK ||
                                                     candidate->time.value > worst->time.value));
}

static cell slowest_strip(const survey *run, fb_problem problem) {
    const measurement *worst = NULL;
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        bool is_strip = swept->kind == SWEEP_STRIP && swept->problem == problem;
        const sweep_curve *curve = is_strip ? named_curve(run->all, swept, run->subject) : NULL;
        for (size_t at = 0; curve && at < curve->point_count; at++) {
            worst =
                is_worse(curve->points[at].measured, worst) ? curve->points[at].measured : worst;
        }
    }
    cell time = measurement_cell(worst);
    if (worst) {
        const result_case *strip = &run->all->cases[worst->case_index];
        time.shows_interval = true;
        time.note = SAY(run, "%s %s", strip->input, fb_size_text(strip->shape).text);
    }
    return time;
}

static cell worst_aspect(const survey *run, fb_problem problem) {
    cell worst = {0};
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        bool fits = swept->kind == SWEEP_ASPECT && swept->problem == problem;
        weak_spot weakest = fits ? weakest_point(run->all, swept, run->subject) : (weak_spot){0};
        if (weakest.point && (!worst.note || weakest.speedup.value < worst.figure.value)) {
            worst = ratio_cell(weakest.speedup);
            add_note(run->page, &worst,
                     SAY(run, "%s %s", swept->series,
                         keep_text(run->page, position_label(run->all, swept, weakest.point))));
        }
    }
    return worst;
}

static void add_problem(const survey *run, table *grid, const result_group *group) {
    fb_problem problem = group->problem->info->problem;
    start_row(grid, "measure", text_cell(title_of(run, group)));
    put_leads(run, grid, "kernel", group);
    put_process(run, grid, group);
    put_leads(run, grid, "8-connected", related_group(run, group, 8, false));
    put_leads(run, grid, "files", related_group(run, group, group->connectivity, true));
    put_leads(run, grid, "files, 8-connected",
              group->connectivity == 8 || group->from_files ? NULL
                                                            : related_group(run, group, 8, true));
    put_cell(grid, "cost of ten times the cells, worst pattern", scaling_cell(run, problem));
    put_cell(grid, "time on a grid of one row", slowest_strip(run, problem));
    put_cell(grid, SAY(run, "worst aspect ratio, against %s", run_baseline(run->all)),
             worst_aspect(run, problem));
    for (size_t i = 0; i < run->all->contender_count; i++) {
        put_thread_gain(run, grid, group, i);
    }
}

static void add_subject_ratios(const survey *run) {
    bool usual = is_about_default(run);
    table *grid = new_table(run->page, usual ? "ratios" : "subject", NULL);
    grid->transposed = true;
    for (size_t i = 0; i < run->kernels.count; i++) {
        const standing *entry = subject_standing(run, run->kernels.groups[i], 0);
        if (entry && !grid->caption) {
            grid->caption = SAY(run,
                                "%s. A ratio against a rival says how many times as fast, by "
                                "geometric mean unless it is for the worst input.%s",
                                label_of(run, entry->contender_index), explain_rivals(run));
        }
        if (entry) {
            add_problem(run, grid, run->kernels.groups[i]);
        }
    }
    if (grid->caption) {
        add_details(run->page, usual ? "The default variant" : "The subject",
                    SAY(run, "%s against its rivals, also at its worst", run->subject));
        add_table(run->page, grid);
    }
}

void add_ratios(const survey *run) {
    add_subject_ratios(run);
    if (!is_about_default(run)) {
        survey usual = *run;
        usual.subject = run->all->run.default_variant;
        add_subject_ratios(&usual);
    }
}

/* Adds nothing if the figure is empty. */
static void add_lead(const survey *run, const standing *entry, const char *before, cell lead,
                     const char *after) {
    word_cell(run->page, &lead);
    if (lead.text) {
        add_line(run->page, "  %s: %s%s%s %s", label_of(run, entry->contender_index), before,
                 lead.text, lead.aside ? SAY(run, " (%s)", lead.aside) : "", after);
    }
}

static const char *as_fast_as(const survey *run, const result_group *group, rivalry kind) {
    return SAY(run, "as fast as %s", rivals_name(run, group->kind, kind));
}

void add_leads(const survey *run, const result_group *group) {
    bool kernels = group->kind == TIMING_KERNEL;
    rivalry rival = kernels ? AGAINST_PEER : AGAINST_SAME_IO;
    const standing *featured[2];
    size_t count = subject_standing(run, group, 0)
                       ? featured_standings(run->all, group, run->subject, featured)
                       : 0;
    for (size_t i = 0; i < count; i++) {
        add_lead(run, featured[i], "", lead_cell(run, group, featured[i], rival),
                 as_fast_as(run, group, rival));
    }
    if (kernels && count > 0 && group->case_count > 1) {
        add_lead(run, featured[count - 1], "at worst ",
                 without_interval(least_lead_cell(run, group, featured[count - 1])),
                 as_fast_as(run, group, AGAINST_BOTH));
    }
    for (size_t i = 0; kernels && i < group->standing_count && group->standings[i].rank > 0; i++) {
        const standing *entry = &group->standings[i];
        uint32_t threads = contender_of(run, entry)->threads;
        cell gain = lead_cell(run, group, entry, AGAINST_ONE_THREAD);
        const char *share = gain.figure.low > 1 && gain.figure.value <= threads
                                ? SAY(run, ", a serial share of %.0f%%",
                                      100 * serial_share(gain.figure.value, threads))
                                : "";
        cell copy = copy_gain_cell(run, group, threads);
        word_cell(run->page, &copy);
        add_lead(run, entry, "", gain,
                 SAY(run, "as fast as on one thread%s%s", share,
                     copy.text ? SAY(run, "; the parallel copy gains %s", copy.text) : ""));
    }
}
