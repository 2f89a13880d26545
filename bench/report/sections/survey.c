/* Choosing the groups that stand for each problem, and naming and colouring contenders. */
#include "bench/report/sections/survey.h"

#include "bench/base/memory.h"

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

survey survey_create(const results *all, document *report) {
    survey run = {
        .report = report, .all = all, .summary = summarise(all), .sweeps = collect_sweeps(all)};
    run.kernels = main_groups(&run.summary, TIMING_KERNEL);
    run.processes = main_groups(&run.summary, TIMING_PROCESS);
    run.headline.count = headline_groups(&run.summary, run.headline.groups);
    return run;
}

void survey_free(survey *run) {
    summary_free(&run->summary);
    sweep_list_free(&run->sweeps);
}

const result_group *group_of_problem(const group_list *list, const fb_problem_descriptor *problem) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->groups[i]->problem == problem) {
            return list->groups[i];
        }
    }
    return NULL;
}

const result_group *related_group(const survey *run, const result_group *like,
                                  uint32_t connectivity, bool from_files) {
    for (size_t i = 0; i < run->summary.group_count; i++) {
        const result_group *group = &run->summary.groups[i];
        if (group != like && group->kind == like->kind && group->problem == like->problem &&
            group->many_valued == like->many_valued && group->connectivity == connectivity &&
            group->cell_bits == like->cell_bits && group->from_files == from_files &&
            !*group->data_set && group->data_set_count == 0 &&
            (from_files || (group->rows == like->rows && group->cols == like->cols))) {
            return group;
        }
    }
    return NULL;
}

const contender *contender_of(const survey *run, const standing *entry) {
    return &run->all->contenders[entry->contender_index];
}

bool is_timed(const standing *entry) {
    return entry->time.value > 0 && !entry->yardstick;
}

const char *keep_text(const survey *run, char *text) {
    return phrase(run->report, "%s", (char *)document_keep(run->report, text));
}

const char *title_of(const survey *run, const result_group *group) {
    return keep_text(run, group_title(group));
}

const char *label_of(const survey *run, size_t contender_index) {
    return keep_text(run, contender_label(&run->all->contenders[contender_index]));
}

const char *input_of(const survey *run, size_t case_index) {
    const result_case *subject = &run->all->cases[case_index];
    const char *name = keep_text(run, input_name(subject));
    return subject->from_file ? phrase(run->report, "%s, %ux%u", name, subject->rows, subject->cols)
                              : name;
}

const char *count_inputs(const survey *run, const result_group *group, size_t count) {
    return keep_text(run, input_count(group, count));
}

const char *join_words(const survey *run, const char *const *words, size_t count) {
    const char *joined = "";
    for (size_t i = 0; i < count; i++) {
        const char *separator = i == 0 ? "" : i + 1 < count ? ", " : " and ";
        joined = phrase(run->report, "%s%s%s", joined, separator, words[i]);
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
    /* Okabe and Ito's colours for colour-blind readers, and some of Paul Tol's. None is so dark or
     * so pale that it fades into either background. */
    static const rgb palette[] = {0x999933, 0xe69f00, 0xcc79a7, 0x56b4e9, 0x009e73,
                                  0x0072b2, 0xd55e00, 0xaa4499, 0x44aa99, 0xcc6677};
    return palette[number % COUNT_OF(palette)];
}

series_style style_of(const survey *run, size_t contender_index) {
    const contender *who = &run->all->contenders[contender_index];
    if (who->role == ROLE_FLOOR || who->role == ROLE_CONTEST || who->role == ROLE_LABELS_ALONE) {
        return (series_style){.colour = 0x8c8c8c, .symbol = 1};
    }
    unsigned place = palette_place(run->all, who);
    size_t widest = find_contender(run->all, who->kind, who->name, 0);
    return (series_style){palette_colour(place), place + 1,
                          who->threads == 1 && widest != contender_index};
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

cell bounded_cell(figure_unit measure, estimate figure, const standing *entry) {
    cell made = interval_cell(measure, figure);
    made.bound = entry->status_counts[RESULT_TIMEOUT] > 0 ? '>' : '\0';
    return made;
}

cell speedup_cell(const result_group *group, const standing *entry) {
    cell made = is_timed(entry) ? ratio_cell(entry->speedup) : (cell){0};
    if (entry->status_counts[RESULT_TIMEOUT] > 0 && entry->contender_index != group->baseline) {
        made.bound = '<';
        made.note = NULL;
    }
    return made;
}

void set_titles(table *grid, const char *const *titles, size_t count) {
    for (size_t col = 0; col < count; col++) {
        cell_at(grid, 0, col)->text = titles[col];
    }
}

void add_note(const survey *run, cell *entry, const char *note) {
    entry->note = entry->note ? phrase(run->report, "%s, %s", entry->note, note) : note;
}

const char *with_interval(const survey *run, figure_unit measure, estimate figure) {
    short_text value = word_figure(measure, figure.value);
    short_text interval = format_interval(measure, figure);
    return interval.text[0] ? phrase(run->report, "%s (%s)", value.text, interval.text)
                            : phrase(run->report, "%s", value.text);
}
