/* Why a contender takes its time: phases and counters, for each group and each sweep. */
#include "bench/report/sections/sections.h"

/* A breakdown, with what to call it. */
typedef struct subject {
    const char *title, *scope;
    const char *place;  /* the heading of the rows' places; NULL for means, which have none */
    const sweep *swept; /* or NULL */
    bool folded;
    breakdown parts;
} subject;

static subject group_subject(const survey *run, const result_group *group, bool each_case) {
    const char *scope = each_case ? "input by input"
                        : group->case_count == 1
                            ? input_of(run, group->cases[0])
                            : SAY(run, "mean of %s", count_inputs(run, group, group->case_count));
    return (subject){title_of(run, group), scope, each_case ? "input" : NULL, .folded = each_case,
                     break_down_group(run->all, group, each_case)};
}

static subject sweep_as_subject(const survey *run, const sweep *swept) {
    const char *place = sweep_subject(run->all, swept);
    return (subject){title_of_sweep(run, swept), SAY(run, "by %s", place), place, swept,
                     .parts = break_down_sweep(run->all, swept)};
}

static bool is_simulated(const survey *run) {
    return g_strcmp0(run->all->run.counters, "hardware") != 0;
}

static const char *counter_source_of(const survey *run) {
    return is_simulated(run) ? "simulated by callgrind" : "read from the hardware";
}

const char *counter_title(const survey *run, metric_id id) {
    return SAY(run, "%s%s", is_simulated(run) ? "simulated " : "", metrics[id].title);
}

static void put_phases(const survey *run, table *grid, const breakdown *parts,
                       const breakdown_row *row) {
    for (size_t i = 0; i < parts->phase_count; i++) {
        /* A plug-in may call a phase anything, even what another column is called. */
        put_cell(grid, SAY(run, "in %s", parts->phases[i]),
                 row->shares[i] < 0 ? (cell){0} : exact_cell(UNIT_PERCENT, 100 * row->shares[i]));
    }
    put_cell(grid, "sum", exact_cell(UNIT_PERCENT, 100 * row->sum));
}

/* Of the phases, or else of the counters. */
static void add_subject_table(const survey *run, const subject *own, bool phases) {
    const breakdown *parts = &own->parts;
    if (!(phases ? parts->phased : parts->counted)) {
        return;
    }
    table *grid = new_named_table(run, phases ? "phases" : "counters",
                                  SAY(run, "%s, %s", own->title, own->scope),
                                  phases ? "each phase as a share of the time"
                                         : SAY(run, "events per cell, %s", counter_source_of(run)));
    for (size_t i = 0; i < parts->row_count; i++) {
        const breakdown_row *row = &parts->rows[i];
        if (phases && !row->phased) {
            continue;
        }
        start_row(grid, "name", contender_cell(run, row->contender_index));
        put_cell(grid, own->place, text_cell(row->place));
        put_cell(grid, "time", figure_cell(UNIT_NANOSECONDS, row->time));
        if (phases) {
            put_phases(run, grid, parts, row);
        }
        for (metric_id id = 0; id < METRIC_COUNT && !phases && row->counted; id++) {
            if (metrics[id].is_counter) {
                put_cell(grid, counter_title(run, id), exact_cell(UNIT_NUMBER, row->per_cell[id]));
            }
        }
    }
    if (own->folded) {
        add_block(run->page, BLOCK_FOLD, grid->name);
    }
    add_table(run->page, grid);
    if (own->folded) {
        add_block(run->page, BLOCK_FOLD_END, NULL);
    }
}

static void add_both_tables(const survey *run, subject own) {
    add_subject_table(run, &own, true);
    add_subject_table(run, &own, false);
    breakdown_free(&own.parts);
}

void add_group_breakdown(const survey *run, const result_group *group, bool each_case) {
    add_both_tables(run, group_subject(run, group, each_case));
}

void add_sweep_breakdown(const survey *run, const sweep *swept) {
    add_both_tables(run, sweep_as_subject(run, swept));
}

/* The rows of one contender, or with NO_INDEX of all. */
static void add_stacks(const survey *run, chart *figure, const subject *own, size_t who) {
    const breakdown *parts = &own->parts;
    panel *part = add_panel(run->page, figure, PANEL_STACKS, parts->row_count);
    part->title =
        who == NO_INDEX ? own->title : SAY(run, "%s on %s", label_of(run, who), own->title);
    part->figure_axis = SAY(run, "share of the time, %s", own->scope);
    part->unit = UNIT_PERCENT;
    part->layer_count = parts->phase_count;
    part->layers = document_allocate(run->page, parts->phase_count, sizeof *part->layers);
    for (size_t i = 0; i < parts->phase_count; i++) {
        part->layers[i] =
            (series){SAY(run, "%s", parts->phases[i]), .style = {.colour = palette_colour(i)}};
    }
    for (size_t j = 0; j < parts->row_count; j++) {
        const breakdown_row *row = &parts->rows[j];
        if (!row->phased || (who != NO_INDEX && row->contender_index != who)) {
            continue;
        }
        series *bar = &part->series[part->series_count++];
        bar->label =
            who == NO_INDEX ? label_of(run, row->contender_index) : SAY(run, "%s", row->place);
        bar->figure = figure_cell(UNIT_NANOSECONDS, row->time);
        bar->lengths = document_allocate(run->page, parts->phase_count, sizeof *bar->lengths);
        for (size_t i = 0; i < parts->phase_count; i++) {
            bar->lengths[i] = MAX(100 * row->shares[i], 0);
        }
    }
}

static void add_panels(const survey *run, const subject *own, chart *phases, chart *counters) {
    bool by_contender = own->swept && !varies_threads(own->swept);
    for (size_t i = 0; !own->folded && i < (by_contender ? own->swept->curve_count : 1); i++) {
        add_stacks(run, phases, own,
                   by_contender ? own->swept->curves[i].contender_index : NO_INDEX);
    }
    for (metric_id id = 0; id < METRIC_COUNT && own->swept && own->parts.counted; id++) {
        if (id == METRIC_TIME || metrics[id].is_counter) {
            add_sweep_panel(run, counters, own->swept, id);
        }
    }
}

const char *explain_phases(const survey *run) {
    for (size_t i = 0; i < run->all->measurement_count; i++) {
        if (run->all->measurements[i].phase_count > 1) {
            return "Phases are timed in calls of their own, so their sum is only near 100% of the "
                   "ranked time. What marks no phases is left out.";
        }
    }
    return NULL;
}

const char *explain_counters(const survey *run) {
    for (size_t i = 0; i < run->all->measurement_count; i++) {
        if (has_counters(run->all->measurements[i].figures)) {
            return SAY(run, "The counters are %s, for one call over all its threads.%s",
                       counter_source_of(run),
                       is_simulated(run) ? " Its branch predictor and caches are simpler than a "
                                           "real CPU's. The times are real."
                                         : "");
        }
    }
    return NULL;
}

void add_breakdowns(const survey *run) {
    subject *subjects = document_allocate(
        run->page, 2 * run->summary.group_count + run->sweeps.count, sizeof *subjects);
    size_t count = 0;
    for (size_t i = 0; i < run->summary.group_count; i++) {
        const result_group *group = &run->summary.groups[i];
        subjects[count++] = group_subject(run, group, false);
        if (group->case_count > 1 && group->data_set_count <= 1) {
            subjects[count++] = group_subject(run, group, true);
        }
    }
    for (size_t i = 0; i < run->sweeps.count; i++) {
        subjects[count++] = sweep_as_subject(run, &run->sweeps.sweeps[i]);
    }
    chart charts[] = {
        {"phases", .caption = "Where the time goes. The figure beside a bar is the kernel's time."},
        {"counters", .caption = SAY(run,
                                    "The time along each sweep, beside the events per cell, %s. "
                                    "The scales are logarithmic.",
                                    counter_source_of(run))}};
    for (size_t i = 0; i < count; i++) {
        add_panels(run, &subjects[i], &charts[0], &charts[1]);
    }
    const char *const sentences[] = {explain_phases(run), explain_counters(run)};
    for (size_t kind = 0; kind < COUNT_OF(charts); kind++) {
        add_details(run->page, kind == 0 ? "Phases" : "Counters",
                    kind == 0 ? "where the time of a call goes"
                              : "instructions and misses for a cell");
        if (sentences[kind]) {
            add_paragraph(run->page, NULL, sentences[kind]);
        }
        add_chart(run->page, charts[kind]);
        for (size_t i = 0; i < count; i++) {
            add_subject_table(run, &subjects[i], kind == 0);
        }
    }
    for (size_t i = 0; i < count; i++) {
        breakdown_free(&subjects[i].parts);
    }
}
