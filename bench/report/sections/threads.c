/* What threads gain, always beside the parallel copy: a table over the groups, and strong and weak
 * scaling as speed-up and efficiency. */
#include "bench/report/sections/sections.h"

#include <string.h>

#define COPY_LABEL "parallel copy"

/* One contender on its threads. */
typedef struct step {
    size_t contender_index;
    uint32_t threads;
    cell time, used;
    estimate per_cell;
} step;

/* All the steps of one sweep or group, by rising threads. */
typedef struct study {
    const char *title;
    bool weak;
    GArray *steps;
} study;

static const step *step_at(const study *own, size_t index) {
    return &g_array_index(own->steps, step, index);
}

static const contender *who_takes(const survey *run, const step *at) {
    return &run->all->contenders[at->contender_index];
}

static const char *name_of(const survey *run, const contender *who) {
    return who->role == ROLE_FLOOR ? COPY_LABEL : SAY(run, "%s", who->name);
}

static const step *find_step(const survey *run, const study *own, const char *name,
                             uint32_t threads) {
    for (size_t i = 0; i < own->steps->len; i++) {
        if (step_at(own, i)->threads == threads &&
            strcmp(who_takes(run, step_at(own, i))->name, name) == 0) {
            return step_at(own, i);
        }
    }
    return NULL;
}

static bool is_threaded(const survey *run, const study *own, const step *at) {
    size_t count = 0;
    for (size_t i = 0; i < own->steps->len; i++) {
        count += strcmp(who_takes(run, step_at(own, i))->name, who_takes(run, at)->name) == 0;
    }
    return count > 1;
}

/* What speed-ups are over: the fewest threads of any variant that ran on several counts, or 0. */
static uint32_t base_threads(const survey *run, const study *own) {
    for (size_t i = 0; i < own->steps->len; i++) {
        if (is_threaded(run, own, step_at(own, i)) &&
            who_takes(run, step_at(own, i))->role != ROLE_FLOOR) {
            return step_at(own, i)->threads;
        }
    }
    return 0;
}

/* A ratio of times for a cell serves both kinds of scaling. */
static estimate speedup_of(const survey *run, const study *own, const step *at) {
    const step *base =
        at ? find_step(run, own, who_takes(run, at)->name, base_threads(run, own)) : NULL;
    if (!base || at->threads < base->threads || !is_threaded(run, own, at)) {
        return (estimate){0};
    }
    return at == base && at->per_cell.value > 0 ? (estimate){1, 1, 1}
                                                : estimate_ratio(base->per_cell, at->per_cell);
}

static estimate efficiency_of(const survey *run, const study *own, const step *at) {
    return estimate_scaled(speedup_of(run, own, at),
                           100.0 * base_threads(run, own) / MAX(at->threads, 1));
}

static int by_threads(const void *first, const void *second) {
    return (int)((const step *)first)->threads - (int)((const step *)second)->threads;
}

static study study_of_sweep(const survey *run, const sweep *swept) {
    study own = {title_of_sweep(run, swept), swept->kind == SWEEP_WEAK,
                 g_array_new(false, false, sizeof(step))};
    for (size_t j = 0; j < swept->curve_count; j++) {
        const sweep_curve *curve = &swept->curves[j];
        for (size_t i = 0; i < curve->point_count; i++) {
            const measurement *measured = curve->points[i].measured;
            double cells = (double)fb_shape_cells(run->all->cases[measured->case_index].shape);
            step made = {measured->contender_index,
                         run->all->contenders[measured->contender_index].threads,
                         measurement_cell(measured),
                         used_threads_cell(run, measured->fewest_threads, measured->most_threads),
                         estimate_scaled(measured->time, 1 / cells)};
            g_array_append_val(own.steps, made);
        }
    }
    g_array_sort(own.steps, by_threads);
    return own;
}

/* Only means over all of the group's inputs can be divided. */
static study study_of_group(const survey *run, const result_group *group) {
    study own = {title_of(run, group), false, g_array_new(false, false, sizeof(step))};
    for (size_t i = 0; i < group->standing_count; i++) {
        const standing *entry = &group->standings[i];
        step made = {entry->contender_index, contender_of(run, entry)->threads,
                     figure_cell(UNIT_NANOSECONDS, entry->time),
                     used_threads_cell(run, entry->fewest_threads, entry->most_threads),
                     entry->per_cell};
        if (entry->status_counts[RESULT_OK] == group->case_count) {
            g_array_append_val(own.steps, made);
        }
    }
    g_array_sort(own.steps, by_threads);
    return own;
}

/* Whether no step before it has its name. */
static bool opens_curve(const survey *run, const study *own, size_t index) {
    for (size_t i = 0; i < index; i++) {
        if (strcmp(who_takes(run, step_at(own, i))->name,
                   who_takes(run, step_at(own, index))->name) == 0) {
            return false;
        }
    }
    return true;
}

static void add_scaling_panel(const survey *run, chart *figure, const study *own, bool efficiency) {
    enum { MOST_ON_A_LINEAR_AXIS = 16 };
    size_t count = own->steps->len;
    uint32_t base = base_threads(run, own), most = step_at(own, count - 1)->threads;
    panel *part = add_panel(run->page, figure, PANEL_CURVES, count + 1);
    part->title = own->title;
    part->unit = efficiency ? UNIT_PERCENT : UNIT_RATIO;
    part->figure_axis =
        efficiency ? "efficiency" : SAY(run, "speed-up over %s", count_of(run, base, "thread"));
    part->position_axis = own->weak ? "threads, and cells in proportion" : "threads";
    part->whole_positions = true;
    part->log_positions = most > MOST_ON_A_LINEAR_AXIS;
    part->linear_figures = efficiency || !part->log_positions;
    chart_point *ideal = document_allocate(run->page, 2, sizeof *ideal);
    for (int end = 0; end < 2; end++) {
        double threads = end ? most : base, height = efficiency ? 100 : threads / base;
        ideal[end] = (chart_point){threads, {height, height, height}};
    }
    part->series[part->series_count++] =
        (series){"ideal", {.colour = 0x848d97, .guide = true}, ideal, .point_count = 2};
    for (size_t first = 0; first < count; first++) {
        const contender *who = who_takes(run, step_at(own, first));
        if (!opens_curve(run, own, first) || !is_threaded(run, own, step_at(own, first))) {
            continue;
        }
        series *line = &part->series[part->series_count++];
        *line = (series){name_of(run, who), style_of(run, step_at(own, first)->contender_index),
                         .points = document_allocate(run->page, count, sizeof *line->points)};
        line->style.muted = false;
        for (const step *at = step_at(own, first); at <= step_at(own, count - 1); at++) {
            if (strcmp(who_takes(run, at)->name, who->name) == 0) {
                line->points[line->point_count++] = (chart_point){
                    at->threads, (efficiency ? efficiency_of : speedup_of)(run, own, at)};
            }
        }
    }
}

/* Whether no other thread count gives this name a clearly shorter time for a cell. */
static bool is_best_step(const survey *run, const study *own, const step *at) {
    bool best = at->per_cell.value > 0 && is_threaded(run, own, at);
    for (const step *other = step_at(own, 0); other < step_at(own, 0) + own->steps->len; other++) {
        best &= strcmp(who_takes(run, other)->name, who_takes(run, at)->name) != 0 ||
                !clearly_faster(other->per_cell, at->per_cell);
    }
    return best;
}

/* Narrow enough for one column of a paper. */
static void add_scaling_table(const survey *run, const study *own) {
    table *grid =
        new_named_table(run, own->weak ? "weak-scaling" : "strong-scaling", own->title,
                        own->weak    ? "weak scaling"
                        : run->brief ? "strong scaling"
                                     : "strong scaling, with each one's best times in bold");
    for (size_t first = 0; first < own->steps->len; first++) {
        const contender *who = who_takes(run, step_at(own, first));
        for (size_t i = first; i < own->steps->len && opens_curve(run, own, first); i++) {
            const step *at = step_at(own, i);
            cell name = contender_cell(run, at->contender_index);
            name.text = is_threaded(run, own, at) ? name_of(run, who) : who->name;
            if (strcmp(who_takes(run, at)->name, who->name) == 0) {
                start_row(grid, "name", name);
                put_cell(grid, "threads", exact_cell(UNIT_WHOLE, at->threads));
                put_cell(grid, "threads used", at->threads > 1 ? at->used : (cell){0});
                cell time = at->time;
                time.strong = !own->weak && is_best_step(run, own, at);
                put_cell(grid, "time", time);
                put_cell(grid, "ns per cell", figure_cell(UNIT_NUMBER, at->per_cell));
                put_cell(grid, "speed-up", interval_cell(UNIT_RATIO, speedup_of(run, own, at)));
                put_cell(grid, "efficiency",
                         figure_cell(UNIT_PERCENT, efficiency_of(run, own, at)));
            }
        }
    }
    add_table(run->page, grid);
}

/* The sweeps of one kind, with the mean of each data set. In a run without any of threads, the
 * headline's groups stand in. */
static GArray *collect_studies(const survey *run, sweep_kind kind) {
    GArray *studies = g_array_new(false, false, sizeof(study));
    survey means = survey_of_means(run);
    for (size_t i = 0; i < means.sweeps.count; i++) {
        if (means.sweeps.sweeps[i].kind == kind) {
            study own = study_of_sweep(&means, &means.sweeps.sweeps[i]);
            g_array_append_val(studies, own);
        }
    }
    survey_free(&means);
    bool stand_in = kind == SWEEP_THREADS && studies->len == 0 && !run->brief;
    for (size_t i = 0; stand_in && i < run->headline.count && run->kernels.count > 0; i++) {
        study own = study_of_group(run, run->headline.groups[i]);
        g_array_append_val(studies, own);
    }
    return studies;
}

static void add_scaling(const survey *run, sweep_kind kind) {
    bool weak = kind == SWEEP_WEAK;
    const char *name = weak ? "Weak scaling" : "Strong scaling";
    chart speedup = {
        weak ? "weak-speedup" : "speedup",
        .caption =
            SAY(run, "%s: each variant's speed-up over itself. Upright lines span 95%% intervals.",
                name)};
    chart efficiency = {weak ? "weak-efficiency" : "efficiency",
                        .caption = SAY(run, "%s: efficiency.", name)};
    g_autoptr(GArray) studies = collect_studies(run, kind);
    const study *first = (void *)studies->data;
    for (guint i = 0; i < studies->len; i++) {
        if (base_threads(run, &first[i]) > 0) {
            add_scaling_panel(run, &speedup, &first[i], false);
            add_scaling_panel(run, &efficiency, &first[i], true);
        }
    }
    add_chart(run->page, speedup);
    add_block(run->page, BLOCK_FOLD, SAY(run, "%s: efficiency, and the figures", name));
    add_chart(run->page, efficiency);
    for (guint i = 0; i < studies->len; i++) {
        if (base_threads(run, &first[i]) > 0) {
            add_scaling_table(run, &first[i]);
        }
        g_array_unref(first[i].steps);
    }
    add_block(run->page, BLOCK_FOLD_END, NULL);
}

cell copy_gain_cell(const survey *run, const result_group *group, uint32_t threads) {
    return lead_cell(run, group, named_standing(run->all, group, FLOOR_NAME, threads),
                     AGAINST_ONE_THREAD);
}

static cell gain_cell(const survey *run, const result_group *group, const char *name,
                      uint32_t threads) {
    const standing *entry = named_standing(run->all, group, name, threads);
    cell gain = lead_cell(run, group, entry, AGAINST_ONE_THREAD);
    if (entry && entry->most_threads > 0 && entry->most_threads < threads) {
        add_note(run->page, &gain, SAY(run, "used %u", entry->most_threads));
    }
    gain.shows_interval = !run->brief;
    return gain;
}

static void add_gains_row(const survey *run, table *grid, const result_group *group,
                          uint32_t threads) {
    start_row(grid, "inputs", text_cell(SAY(run, "%s; %u threads", title_of(run, group), threads)));
    for (size_t i = 0; i < run->all->contender_count; i++) {
        const contender *who = &run->all->contenders[i];
        if (who->role != ROLE_FLOOR && who->role != ROLE_LABELS_ALONE &&
            i == find_contender(run->all, TIMING_KERNEL, who->name, 0)) {
            put_under(grid, (cell){who->name, .swatch = style_of(run, i).colour},
                      gain_cell(run, group, who->name, threads));
        }
    }
    put_cell(grid, COPY_LABEL, gain_cell(run, group, FLOOR_NAME, threads));
}

static void add_gains(const survey *run) {
    table *grid =
        new_table(run->page, "gains",
                  "How many times as fast each is as itself on one thread, by geometric mean.");
    for (size_t j = 0; j < run->summary.group_count; j++) {
        const result_group *group = &run->summary.groups[j];
        if (group->kind != TIMING_KERNEL || is_one_of_several_sets(group)) {
            continue;
        }
        study own = study_of_group(run, group);
        for (size_t i = 1; i < own.steps->len; i++) {
            if (step_at(&own, i)->threads > step_at(&own, i - 1)->threads) {
                add_gains_row(run, grid, group, step_at(&own, i)->threads);
            }
        }
        g_array_unref(own.steps);
    }
    add_table(run->page, grid);
}

/* Under a terminal's single ranking, the gains are there already. */
void add_threads(const survey *run) {
    if (!run->brief) {
        add_section(run->page, "Threads", "what more threads gain");
    }
    if (!run->brief || run->headline.count > 1) {
        add_gains(run);
    }
    add_scaling(run, SWEEP_THREADS);
    add_scaling(run, SWEEP_WEAK);
}
