/* The default variant against its rivals: a row for each measure, a column for each problem. */
#include "bench/report/sections/sections.h"

#include <string.h>

static bool is_rival(const result_group *group, const contender *who, size_t index, rivalry kind) {
    return (kind != AGAINST_BASELINE && who->role == ROLE_PEER) ||
           (kind != AGAINST_PEER && index == group->baseline);
}

cell lead_cell(const survey *run, const result_group *group, const standing *entry, rivalry kind) {
    if (!group || !entry || entry->time.value == 0) {
        return (cell){0};
    }
    size_t *rivals = document_allocate(run->report, group->standing_count, sizeof *rivals);
    size_t count = 0;
    for (size_t i = 0; i < group->standing_count; i++) {
        const standing *other = &group->standings[i];
        if (is_rival(group, contender_of(run, other), other->contender_index, kind)) {
            rivals[count++] = other->contender_index;
        }
    }
    advantage lead = advantage_over(run->all, group, entry->contender_index, rivals, count);
    if (lead.case_count == 0) {
        return (cell){0};
    }
    cell made = ratio_cell(kind == WORST_AGAINST_BOTH ? lead.least : lead.mean);
    if (entry->status_counts[RESULT_TIMEOUT] > 0) {
        made.bound = '<';
        made.note = NULL;
    }
    if (kind == WORST_AGAINST_BOTH) {
        add_note(run, &made, input_of(run, lead.least_case));
    }
    if (lead.case_count < group->case_count) {
        add_note(run, &made,
                 phrase(run->report, "%zu of %s", lead.case_count,
                        count_inputs(run, group, group->case_count)));
    }
    return made;
}

const char *rivals_name(const survey *run, rivalry kind) {
    const char *peer = NULL;
    for (size_t i = 0; i < run->all->contender_count; i++) {
        const contender *who = &run->all->contenders[i];
        if (who->role == ROLE_PEER) {
            peer = !peer || strcmp(peer, who->name) == 0 ? who->name : "the peers";
        }
    }
    if (kind == AGAINST_PEER) {
        return phrase(run->report, "%s", peer ? peer : "the peers");
    }
    return kind == WORST_AGAINST_BOTH && peer
               ? phrase(run->report, "the faster of " BASELINE_VARIANT " and %s", peer)
               : BASELINE_VARIANT;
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
    const standing *entry = default_standing(run, group);
    for (rivalry kind = AGAINST_PEER; kind <= WORST_AGAINST_BOTH; kind++) {
        put(place,
            phrase(run->report, "%s%s against %s", subject,
                   kind == WORST_AGAINST_BOTH ? ", worst input," : ",", rivals_name(run, kind)),
            lead_cell(run, group, entry, kind));
    }
}

static void put_process(column *place) {
    const survey *run = place->run;
    const result_group *group = group_of_problem(&run->processes, place->group->problem);
    const standing *entry = default_standing(run, group);
    cell lead = lead_cell(run, group, entry, AGAINST_BASELINE), memory = {0};
    if (entry && entry->peak_memory > 0) {
        memory = exact_cell(UNIT_BYTES, (double)entry->peak_memory);
    }
    if (group && (group->rows != place->group->rows || group->cols != place->group->cols)) {
        add_note(run, &lead, title_of(run, group));
        add_note(run, &memory, title_of(run, group));
    }
    put(place, "whole process, against the contest program", lead);
    put(place, "peak memory of that process", memory);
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
    if (who->kind != TIMING_KERNEL || who->threads < 2 || who->role == ROLE_PEER) {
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
    scaling worst = worst_scaling(run->all, &run->sweeps, place->group->problem);
    if (worst.unfinished) {
        return (cell){.text = status_names[worst.unfinished->status],
                      .note = input_of(run, worst.unfinished->case_index)};
    }
    if (!worst.steepest) {
        return (cell){0};
    }
    cell rise = interval_cell(UNIT_RATIO, default_curve(run->all, worst.steepest)->rise);
    rise.note = input_of(run, worst.steepest->first_case);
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
        bool is_strip = swept->kind == SWEEP_STRIP && swept->problem == place->group->problem;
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

/* Four kinds of input against three rivals, two rows for the process and two for the sweeps. */
enum { FIXED_ROWS = 4 * 3 + 2 + 2 };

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
    for (size_t i = 0; i < run->all->contender_count; i++) {
        put_thread_gain(place, i);
    }
}

void add_ratios(const survey *run) {
    const standing *example = NULL;
    for (size_t i = 0; i < run->kernels.count && !example; i++) {
        example = default_standing(run, run->kernels.groups[i]);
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
