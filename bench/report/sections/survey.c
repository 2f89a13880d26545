/* Choosing the groups that stand for each problem, and naming and colouring contenders. */
#include "bench/report/sections/sections.h"

#include <string.h>

static group_list main_groups(const summary *all, timing_kind kind) {
    group_list list = {0};
    for (size_t i = 0; i < all->group_count; i++) {
        if (&all->groups[i] == main_group(all, kind, all->groups[i].problem)) {
            list.groups[list.count++] = &all->groups[i];
        }
    }
    return list;
}

survey survey_create(const results *all, const report_request *request, document *page) {
    survey run = {.page = page, .view = document_allocate(page, 1, sizeof *run.view)};
    const char *asked = request->subject ? find_subject(all, request->subject) : NULL;
    *run.view = view_contenders(all, &request->variants, asked ? asked : "");
    run.all = &run.view->model;
    run.subject = asked ? asked : usual_subject(run.all);
    run.hidden_count = all->contender_count - run.all->contender_count;
    run.summary = summarise(run.all);
    run.sweeps = collect_sweeps(run.all);
    run.kernels = main_groups(&run.summary, TIMING_KERNEL);
    run.processes = main_groups(&run.summary, TIMING_PROCESS);
    run.headline.count = headline_groups(&run.summary, run.headline.groups);
    return run;
}

survey survey_of_means(const survey *run) {
    survey means = {.page = run->page,
                    .view = document_allocate(run->page, 1, sizeof *run->view),
                    .subject = run->subject,
                    .brief = run->brief};
    *means.view = view_sweep_means(run->all);
    means.all = &means.view->model;
    means.sweeps = collect_sweeps(means.all);
    return means;
}

void survey_free(survey *run) {
    summary_free(&run->summary);
    sweep_list_free(&run->sweeps);
    view_free(run->view);
}

const standing *subject_standing(const survey *run, const result_group *group, uint32_t threads) {
    return named_standing(run->all, group, run->subject, threads);
}

bool is_about_default(const survey *run) {
    return strcmp(run->subject, run->all->run.default_variant) == 0;
}

const result_group *group_of_problem(const group_list *list, const fb_problem_descriptor *problem) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->groups[i]->problem == problem) {
            return list->groups[i];
        }
    }
    return NULL;
}

const contender *contender_of(const survey *run, const standing *entry) {
    return &run->all->contenders[entry->contender_index];
}

bool is_timed(const standing *entry) {
    return entry->time.value > 0 && !entry->does_less;
}

bool has_role(const survey *run, contender_role role) {
    for (size_t i = 0; i < run->all->contender_count; i++) {
        if (run->all->contenders[i].role == role) {
            return true;
        }
    }
    return false;
}

const char *title_of(const survey *run, const result_group *group) {
    return keep_text(run->page, group_title(group));
}

const char *label_of(const survey *run, size_t contender_index) {
    return keep_text(run->page, contender_label(&run->all->contenders[contender_index]));
}

const char *title_of_sweep(const survey *run, const sweep *swept) {
    return keep_text(run->page, sweep_title(run->all, swept));
}

const char *rivals_name(const survey *run, timing_kind timed, rivalry kind) {
    return keep_text(run->page, rivals_label(run->all, timed, kind));
}

const char *input_of(const survey *run, size_t case_index) {
    const result_case *subject = &run->all->cases[case_index];
    const char *name = keep_text(run->page, input_name(subject));
    return subject->from_file && !run->brief
               ? SAY(run, "%s, %s", name, fb_size_text(subject->shape).text)
               : name;
}

const char *count_of(const survey *run, size_t count, const char *noun) {
    return SAY(run, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

const char *count_inputs(const survey *run, const result_group *group, size_t count) {
    return count_of(run, count, group->from_files ? "file" : "pattern");
}

table *new_named_table(const survey *run, const char *file, const char *name, const char *content) {
    table *grid = new_table(run->page, file, SAY(run, "%s: %s.", name, content));
    grid->name = name;
    return grid;
}

const char *join_words(const survey *run, const char *const *words, size_t count) {
    const char *joined = "";
    for (size_t i = 0; i < count; i++) {
        const char *separator = i == 0 ? "" : i + 1 < count ? ", " : " and ";
        joined = SAY(run, "%s%s%s", joined, separator, words[i]);
    }
    return joined;
}

static size_t first_with_name(const results *all, const char *name) {
    size_t index = 0;
    while (strcmp(all->contenders[index].name, name) != 0) {
        index++;
    }
    return index;
}

static bool is_guest(const contender *who) {
    return who->role == ROLE_PLUGIN || who->role == ROLE_COMMAND ||
           (who->role == ROLE_VARIANT && !fb_variant_find(who->name));
}

/* The built-in variants in the library's order, the peer, then all others as they appear. */
static unsigned palette_place(const results *all, const contender *who) {
    unsigned place = 0;
    for (; place < fb_variant_count(); place++) {
        if (!is_guest(who) && strcmp(fb_variant_at(place)->name, who->name) == 0) {
            return place;
        }
    }
    if (!is_guest(who)) {
        return place;
    }
    for (size_t i = 0, first = first_with_name(all, who->name); i < first; i++) {
        place +=
            is_guest(&all->contenders[i]) && first_with_name(all, all->contenders[i].name) == i;
    }
    return place + 1;
}

rgb palette_colour(size_t number) {
    /* Dark and light ones alternate, so that neighbours differ in grey too. None fades into either
     * background. Their number shares no factor with that of their symbols. */
    static const rgb palette[] = {0x8a6d3b, 0xf0a800, 0x7b52c7, 0x5cc8f0, 0xb5307a,
                                  0x9bc53d, 0x157f7a, 0xf28cb8, 0x1660c4, 0xe8692c,
                                  0xc01c28, 0x2fbf8f, 0xb59cf2};
    return palette[number % COUNT_OF(palette)];
}

series_style style_of(const survey *run, size_t contender_index) {
    const contender *who = &run->all->contenders[contender_index];
    bool muted =
        who->threads == 1 && find_contender(run->all, who->kind, who->name, 0) != contender_index;
    if (who->role == ROLE_FLOOR || who->role == ROLE_CONTEST || who->role == ROLE_LABELS_ALONE) {
        return (series_style){.colour = 0x8c8c8c, .muted = muted};
    }
    unsigned place = palette_place(run->all, who);
    return (series_style){palette_colour(place), 1 + place % (SYMBOL_COUNT - 1), .muted = muted};
}

cell contender_cell(const survey *run, size_t contender_index) {
    return (cell){.text = label_of(run, contender_index),
                  .swatch = style_of(run, contender_index).colour};
}

cell measurement_cell(const measurement *measured) {
    if (!measured) {
        return (cell){0};
    }
    if (measured->status == RESULT_TIMEOUT && measured->limit_ns > 0) {
        cell limit = exact_cell(UNIT_NANOSECONDS, measured->limit_ns);
        limit.bound = '>';
        return limit;
    }
    return measured->status == RESULT_OK ? figure_cell(UNIT_NANOSECONDS, measured->time)
                                         : (cell){.text = status_names[measured->status]};
}

cell ratio_cell(estimate ratio) {
    cell made = interval_cell(UNIT_RATIO, ratio);
    made.note = ratio_is_tied(ratio) ? "tied" : NULL;
    return made;
}

cell bounded_cell(figure_unit unit, estimate figure, const standing *entry) {
    cell made = interval_cell(unit, figure);
    made.bound = entry->status_counts[RESULT_TIMEOUT] > 0 ? '>' : '\0';
    return made;
}

cell per_cell_cell(const standing *entry) {
    return without_interval(bounded_cell(UNIT_NUMBER, entry->per_cell, entry));
}

cell used_threads_cell(const survey *run, uint32_t fewest, uint32_t most) {
    if (fewest == 0) {
        return (cell){0};
    }
    return fewest == most ? exact_cell(UNIT_WHOLE, most)
                          : (cell){SAY(run, "%u to %u", fewest, most), .numeric = true};
}

cell without_interval(cell entry) {
    entry.shows_interval = false;
    return entry;
}

static cell advantage_cell(const survey *run, const result_group *group, const standing *entry,
                           rivalry kind, bool least) {
    advantage lead = advantage_against(run->all, group, entry, kind);
    if (!entry || lead.case_count == 0) {
        return (cell){0};
    }
    cell made = ratio_cell(least ? lead.least : lead.mean);
    if (entry->status_counts[RESULT_TIMEOUT] > 0 &&
        (kind != OVER_BASELINE || entry->contender_index != group->baseline)) {
        made.bound = '<';
        made.note = NULL;
    }
    if (least) {
        add_note(run->page, &made,
                 keep_text(run->page, input_name(&run->all->cases[lead.least_case])));
    }
    if (lead.case_count < group->case_count) {
        add_note(
            run->page, &made,
            SAY(run, "%zu of %s", lead.case_count, count_inputs(run, group, group->case_count)));
    }
    return made;
}

cell lead_cell(const survey *run, const result_group *group, const standing *entry, rivalry kind) {
    return advantage_cell(run, group, entry, kind, false);
}

cell least_lead_cell(const survey *run, const result_group *group, const standing *entry) {
    return advantage_cell(run, group, entry, AGAINST_BOTH, true);
}
