/* The report's first screen. */
#include "bench/report/sections/sections.h"

#include "bench/report/drawing/scene.h"

#include <string.h>

static bool competes(const contender *who) {
    return who->role == ROLE_VARIANT || who->role == ROLE_PLUGIN || who->role == ROLE_PEER ||
           who->role == ROLE_COMMAND;
}

static bool was_timed(const results *all, size_t who) {
    for (size_t i = 0; i < all->case_count; i++) {
        const measurement *measured = find_measurement(all, i, who);
        if (measured && measured->status != RESULT_UNSUPPORTED) {
            return true;
        }
    }
    return false;
}

static const char *what_was_run(const survey *run) {
    const results *all = run->all;
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    const char **names = document_allocate(run->page, all->contender_count + 1, sizeof *names);
    size_t count = 0;
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *who = &all->contenders[i];
        if (competes(who) && was_timed(all, i) && g_hash_table_add(seen, (char *)who->name)) {
            names[count++] = who->name;
        }
    }
    enum { MOST_NAMED = 12 };
    return count == 0 ? ""
                      : SAY(run, "This run timed %s on %s, and checked every answer. ",
                            count > MOST_NAMED ? count_of(run, count, "solver")
                                               : join_words(run, names, count),
                            count_of(run, all->case_count, "grid"));
}

/* A trip would light up all of a noisy grid, so it is shown in a maze. */
static void add_problem_card(const survey *run, table *grid, fb_problem problem) {
    const fb_problem_descriptor *described = results_problem(run->all, problem);
    result_case example = {.problem = problem,
                           .input = described->has_trip ? "maze" : "noise:density=0.4,grain=2",
                           .shape = fb_flat_shape(1, 1),
                           .connectivity = described->has_connectivity ? 4 : 0,
                           .seed = 1};
    if (described->info->summary) {
        start_row(grid, "problem",
                  (cell){described->info->name,
                         .thumbnail = document_keep(run->page, pattern_thumbnail(&example))});
        put_cell(grid, "answer", text_cell(described->info->summary));
    }
}

static void add_problem_cards(const survey *run) {
    table *grid = new_table(run->page, NULL, "What a solver must find, on a small example:");
    grid->gallery = true;
    grid->picture = "problems";
    bool shown[FB_PROBLEM_COUNT] = {false};
    for (size_t i = 0; i < run->all->case_count; i++) {
        const result_case *member = &run->all->cases[i];
        if (member->problem < FB_PROBLEM_COUNT && !shown[member->problem]) {
            shown[member->problem] = true;
            add_problem_card(run, grid, member->problem);
        }
    }
    add_table(run->page, grid);
}

/* The first ranked standing of this name, and so the one on its best thread count; or NULL. */
static const standing *best_standing(const survey *run, const result_group *group,
                                     const char *name) {
    for (size_t i = 0; i < group->standing_count && group->standings[i].rank > 0; i++) {
        if (strcmp(contender_of(run, &group->standings[i])->name, name) == 0) {
            return &group->standings[i];
        }
    }
    return NULL;
}

static bool all_have_baselines(const survey *run) {
    for (size_t i = 0; i < run->headline.count; i++) {
        const result_group *group = run->headline.groups[i];
        const standing *baseline = find_standing(group, group->baseline);
        if (!baseline || baseline->rank == 0) {
            return false;
        }
    }
    return true;
}

/* With one group, each name can have a row to itself. */
static void turn_into_rows(panel *part) {
    for (size_t i = 0; i < part->series_count; i++) {
        series line = part->series[i];
        line.figure = figure_cell(part->unit, line.points[0].figure);
        line.points = NULL;
        line.point_count = 0;
        size_t place = i;
        for (; place > 0 && (part->series[place - 1].figure.figure.value <
                             line.figure.figure.value) == (part->unit == UNIT_RATIO);
             place--) {
            part->series[place] = part->series[place - 1];
        }
        part->series[place] = line;
    }
    part->kind = PANEL_DOTS;
    part->title = part->layers[0].label;
    part->layer_count = 0;
}

/* A strip for each group, with a mark for each name. */
static void add_overview_chart(const survey *run) {
    const group_list *list = &run->headline;
    bool relative = all_have_baselines(run);
    chart figure = {
        "overview",
        .caption =
            SAY(run, "Each ranked solver on its best number of threads. Further %s is faster.",
                relative ? "right" : "left")};
    panel *part = add_panel(run->page, &figure, PANEL_STRIPS, run->all->contender_count);
    part->title = relative ? "Speed-up" : "Time";
    part->position_axis = "problem";
    part->unit = relative ? UNIT_RATIO : UNIT_NANOSECONDS;
    part->reference = relative;
    part->figure_axis = relative ? SAY(run, "times as fast as %s",
                                       rivals_name(run, list->groups[0]->kind, AGAINST_BASELINE))
                                 : "mean time";
    part->layer_count = list->count;
    part->layers = document_allocate(run->page, list->count, sizeof *part->layers);
    for (size_t row = 0; row < list->count; row++) {
        part->layers[row].label = title_of(run, list->groups[row]);
    }
    for (size_t who = 0; who < run->all->contender_count; who++) {
        const char *name = run->all->contenders[who].name;
        series line = {SAY(run, "%s", name), style_of(run, who),
                       document_allocate(run->page, list->count, sizeof(chart_point)),
                       .point_count = 0};
        for (size_t row = 0; row < list->count; row++) {
            const standing *entry = best_standing(run, list->groups[row], name);
            if (entry) {
                line.points[line.point_count++] =
                    (chart_point){(double)row, relative ? entry->speedup : entry->time};
            }
        }
        if (line.point_count > 0 &&
            who == find_contender(run->all, list->groups[0]->kind, name, 0)) {
            part->series[part->series_count++] = line;
        }
    }
    if (list->count == 1) {
        turn_into_rows(part);
    }
    add_chart(run->page, figure);
}

static cell leaders_cell(const survey *run, const result_group *group) {
    if (group->standings[0].rank == 0) {
        return text_cell("none ranked");
    }
    cell name = contender_cell(run, group->standings[0].contender_index);
    size_t others = 0;
    while (others + 1 < group->standing_count && group->standings[others + 1].rank == 1) {
        others++;
    }
    name.strong = true;
    name.note = others == 0 ? NULL
                            : SAY(run, "tied with %s",
                                  others == 1 ? label_of(run, group->standings[1].contender_index)
                                              : count_of(run, others, "other"));
    return name;
}

static void add_winners_table(const survey *run) {
    table *grid =
        new_table(run->page, "winners", "The winners, by geometric mean over the inputs.");
    for (size_t i = 0; i < run->headline.count; i++) {
        const result_group *group = run->headline.groups[i];
        const standing *winner = group->standings;
        start_row(grid, "problem", text_cell(title_of(run, group)));
        put_cell(grid, "fastest", leaders_cell(run, group));
        if (winner->rank > 0) {
            put_cell(grid, "time", figure_cell(UNIT_NANOSECONDS, winner->time));
            put_cell(grid, "ns per cell", per_cell_cell(winner));
            put_cell(grid, SAY(run, "vs %s", rivals_name(run, group->kind, AGAINST_BASELINE)),
                     without_interval(lead_cell(run, group, winner, OVER_BASELINE)));
        }
    }
    add_table(run->page, grid);
}

static const char *subject_verdict(const survey *run, const result_group *group,
                                   const standing *entry) {
    const char *name = label_of(run, entry->contender_index), *leads[3];
    if (entry->rank == 0) {
        return SAY(run, "%s is not ranked: %s.", name,
                   keep_text(run->page, missing_times(group, entry)));
    }
    static const rivalry rivals[COUNT_OF(leads)] = {AGAINST_BASELINE, AGAINST_PEER,
                                                    AGAINST_DEFAULT};
    size_t count = 0, ranked = 0;
    bool default_is_baseline = strcmp(run_baseline(run->all), run->all->run.default_variant) == 0;
    for (size_t i = 0; i < COUNT_OF(rivals) - default_is_baseline; i++) {
        cell lead = without_interval(lead_cell(run, group, entry, rivals[i]));
        word_cell(run->page, &lead);
        if (lead.text) {
            leads[count++] = SAY(run, "%s%s as fast as %s", lead.text,
                                 lead.aside ? SAY(run, " (%s)", lead.aside) : "",
                                 rivals_name(run, group->kind, rivals[i]));
        }
    }
    while (ranked < group->standing_count && group->standings[ranked].rank > 0) {
        ranked++;
    }
    return SAY(run, "%s takes %s, and %s %zu of %zu.%s", name,
               with_interval(run->page, UNIT_NANOSECONDS, entry->time),
               entry->tied ? "shares rank" : "has rank", entry->rank, ranked,
               count > 0 ? SAY(run, " It is %s.", join_words(run, leads, count)) : "");
}

void add_subject_verdicts(const survey *run) {
    bool first = true;
    for (size_t i = 0; i < run->headline.count && !is_about_default(run); i++) {
        const result_group *group = run->headline.groups[i];
        const standing *entry = subject_standing(run, group, 0);
        if (entry && run->brief && first) {
            add_line(run->page, "%s", "");
        }
        if (entry) {
            add_paragraph(run->page, title_of(run, group), subject_verdict(run, group, entry));
            first = false;
        }
    }
}

void add_overview(const survey *run) {
    add_paragraph(run->page, NULL, SAY(run, "%s%s", what_was_run(run), machine_in_a_line(run)));
    add_cautions(run);
    add_problem_cards(run);
    add_subject_verdicts(run);
    if (run->headline.count > 0) {
        add_overview_chart(run);
        run->page->last->beside = run->page->last->chart != NULL;
        add_winners_table(run);
    }
}

void add_first_picture(const survey *run, block *after) {
    const block *part = after->next;
    while (part && !part->chart && !(part->table && part->table->picture)) {
        part = part->next;
    }
    if (!part || run->headline.count > 0) {
        return;
    }
    block *copy = insert_block(run->page, after, part->kind, NULL);
    if (part->table) {
        copy->table = document_keep(run->page, g_memdup2(part->table, sizeof(table)));
        copy->table->picture = "overview";
        copy->table->file = NULL;
    } else {
        panel *first = document_keep(run->page, g_memdup2(part->chart->panels, sizeof(panel)));
        first->next = NULL;
        copy->chart = document_allocate(run->page, 1, sizeof(chart));
        *copy->chart = (chart){"overview", part->chart->caption, first};
    }
}
