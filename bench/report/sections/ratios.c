/* The default variant against its rivals: a row for each measure, a column for each problem. */
#include "bench/report/sections/sections.h"

#include "bench/base/memory.h"

static cell advantage_cell(const survey *run, const result_group *group, const standing *entry,
                           rivalry kind, bool least) {
    advantage lead = advantage_against(run->all, group, entry, kind);
    if (!entry || lead.case_count == 0) {
        return (cell){0};
    }
    cell made = ratio_cell(least ? lead.least : lead.mean);
    if (entry->status_counts[RESULT_TIMEOUT] > 0) {
        made.bound = '<';
        made.note = NULL;
    }
    if (least) {
        add_note(run, &made, keep_text(run, input_name(&run->all->cases[lead.least_case])));
    }
    if (lead.case_count < group->case_count) {
        add_note(run, &made,
                 phrase(run->report, "%zu of %s", lead.case_count,
                        count_inputs(run, group, group->case_count)));
    }
    return made;
}

cell lead_cell(const survey *run, const result_group *group, const standing *entry, rivalry kind) {
    return advantage_cell(run, group, entry, kind, false);
}

cell least_lead_cell(const survey *run, const result_group *group, const standing *entry) {
    return advantage_cell(run, group, entry, AGAINST_BOTH, true);
}

const char *rivals_name(const survey *run, timing_kind timed, rivalry kind) {
    return keep_text(run, rivals_label(run->all, timed, kind));
}

/* One problem's column, filled from the top. Every column names the same rows. */
typedef struct column {
    const survey *run;
    const result_group *group;
    table *grid;
    size_t col, row;
} column;

static void put(column *place, const char *measure, cell figure) {
    place->row++;
    cell_at(place->grid, place->row, 0)->text = measure;
    *cell_at(place->grid, place->row, place->col) = figure;
}

static void put_leads(column *place, const char *subject, const result_group *group) {
    const survey *run = place->run;
    const standing *entry = default_standing(run->all, group, 0);
    for (rivalry kind = AGAINST_PEER; kind <= AGAINST_BASELINE; kind++) {
        put(place,
            phrase(run->report, "%s, against %s", subject, rivals_name(run, TIMING_KERNEL, kind)),
            lead_cell(run, group, entry, kind));
    }
    put(place,
        phrase(run->report, "%s, worst input, against %s", subject,
               rivals_name(run, TIMING_KERNEL, AGAINST_BOTH)),
        least_lead_cell(run, group, entry));
}

static void put_process(column *place) {
    const survey *run = place->run;
    const result_group *group = group_of_problem(&run->processes, place->group->problem);
    const standing *entry = default_standing(run->all, group, 0);
    double bytes = entry ? entry->most[METRIC_PEAK_MEMORY] : 0;
    const char *const measures[] = {"whole process, against the contest program",
                                    phrase(run->report, "whole process, against %s",
                                           rivals_name(run, TIMING_PROCESS, AGAINST_SAME_IO)),
                                    "peak memory of that process"};
    cell figures[] = {lead_cell(run, group, entry, AGAINST_BASELINE),
                      lead_cell(run, group, entry, AGAINST_SAME_IO),
                      bytes > 0 ? exact_cell(UNIT_BYTES, bytes) : (cell){0}};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        if (group && group != process_group(&run->summary, place->group)) {
            add_note(run, &figures[i], title_of(run, group));
        }
        put(place, measures[i], figures[i]);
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

static void put_thread_gain(column *place, size_t contender_index) {
    const survey *run = place->run;
    const contender *who = &run->all->contenders[contender_index];
    if (who->kind != TIMING_KERNEL || who->threads < 2 ||
        (who->role != ROLE_VARIANT && who->role != ROLE_PLUGIN)) {
        return;
    }
    const standing *many = find_standing(place->group, contender_index);
    const standing *one =
        find_standing(place->group, find_contender(run->all, TIMING_KERNEL, who->name, 1));
    estimate gain = {0};
    if (many && one && many->rank > 0 && one->rank > 0) {
        gain = estimate_ratio(one->time, many->time);
    }
    put(place, phrase(run->report, "%s on %u threads, against one", who->name, who->threads),
        ratio_cell(gain));
    put(place, phrase(run->report, "%s on %u threads, serial share", who->name, who->threads),
        serial_share_cell(gain, who->threads));
}

static cell scaling_cell(const column *place) {
    const survey *run = place->run;
    scaling worst = worst_scaling(run->all, &run->sweeps, place->group->problem->problem);
    if (worst.unfinished) {
        return (cell){.text = status_names[worst.unfinished->status],
                      .note = input_of(run, worst.unfinished->case_index)};
    }
    if (!worst.steepest) {
        return (cell){0};
    }
    cell rise = interval_cell(UNIT_RATIO, default_curve(run->all, worst.steepest)->rise);
    rise.note = input_of(run, worst.steepest->cases[0]);
    return rise;
}

static bool is_worse(const measurement *candidate, const measurement *worst) {
    return !worst || (worst->status == RESULT_OK && (candidate->status != RESULT_OK ||
                                                     candidate->time.value > worst->time.value));
}

static cell slowest_strip(const column *place) {
    const survey *run = place->run;
    const measurement *worst = NULL;
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        bool is_strip =
            swept->kind == SWEEP_STRIP && swept->problem == place->group->problem->problem;
        const sweep_curve *curve = is_strip ? default_curve(run->all, swept) : NULL;
        for (size_t at = 0; curve && at < curve->point_count; at++) {
            worst =
                is_worse(curve->points[at].measured, worst) ? curve->points[at].measured : worst;
        }
    }
    cell time = measurement_cell(worst);
    if (worst) {
        const result_case *strip = &run->all->cases[worst->case_index];
        time.shows_interval = true;
        time.note = phrase(run->report, "%s %ux%u", strip->input, strip->rows, strip->cols);
    }
    return time;
}

static cell worst_aspect(const column *place) {
    const survey *run = place->run;
    cell worst = {0};
    for (size_t i = 0; i < run->sweeps.count; i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        bool fits = swept->kind == SWEEP_ASPECT && swept->problem == place->group->problem->problem;
        weak_spot weakest = fits ? weakest_point(run->all, swept) : (weak_spot){0};
        if (weakest.point && (!worst.note || weakest.speedup.value < worst.figure.value)) {
            worst = ratio_cell(weakest.speedup);
            add_note(run, &worst,
                     phrase(run->report, "%s %s", swept->series,
                            keep_text(run, position_label(run->all, swept, weakest.point))));
        }
    }
    return worst;
}

/* Four kinds of input against three rivals, three rows for the process and three for the sweeps. */
enum { FIXED_ROWS = 4 * 3 + 3 + 3 };

static void fill_column(column *place) {
    const survey *run = place->run;
    const result_group *group = place->group;
    cell_at(place->grid, 0, place->col)->text = title_of(run, group);
    put_leads(place, "kernel", group);
    put_process(place);
    put_leads(place, "8-connected", related_group(run, group, 8, false));
    put_leads(place, "files", related_group(run, group, group->connectivity, true));
    put_leads(place, "files, 8-connected",
              group->connectivity == 8 || group->from_files ? NULL
                                                            : related_group(run, group, 8, true));
    put(place, "cost of ten times the cells, worst pattern", scaling_cell(place));
    put(place, "time on a grid of one row", slowest_strip(place));
    put(place, phrase(run->report, "worst aspect ratio, against %s", run_baseline(run->all)),
        worst_aspect(place));
    for (size_t i = 0; i < run->all->contender_count; i++) {
        put_thread_gain(place, i);
    }
}

void add_ratios(const survey *run) {
    const standing *example = NULL;
    for (size_t i = 0; i < run->kernels.count && !example; i++) {
        example = default_standing(run->all, run->kernels.groups[i], 0);
    }
    if (!example) {
        return;
    }
    const char *caption =
        phrase(run->report,
               "%s, unless a row names another variant. A ratio against a rival says how many "
               "times as fast, by geometric mean unless it is for the worst input; on each input, "
               "the rival has its best thread count. Ranges are 95%% intervals.",
               label_of(run, example->contender_index));
    table *grid = new_table(run->report, "ratios", caption,
                            FIXED_ROWS + 2 * run->all->contender_count, run->kernels.count + 1);
    cell_at(grid, 0, 0)->text = "measure";
    for (size_t i = 0; i < run->kernels.count; i++) {
        fill_column(&(column){run, run->kernels.groups[i], grid, i + 1, 0});
    }
    if (finish_table(run->report, grid)) {
        add_block(run->report, BLOCK_SECTION, "The default variant");
        add_table(run->report, grid);
    }
}
