/* What variants count for themselves, such as retries or levels. */
#include "bench/report/sections/sections.h"

#include <string.h>

/* In the order that they first come. */
static text_list counter_names(const results *all) {
    text_list names = {0};
    for (size_t i = 0; i < all->measurement_count; i++) {
        for (size_t k = 0; k < all->measurements[i].counter_count; k++) {
            text_list_add_once(&names, all->measurements[i].counters[k].name);
        }
    }
    return names;
}

/* The mean of the cases' medians. A case on which the variant never names the counter counts as 0.
 */
static cell counter_cell(const results *all, const size_t *cases, size_t count, size_t who,
                         const char *name) {
    double sum = 0;
    bool named = false;
    for (size_t i = 0; i < count; i++) {
        const measurement *measured = find_measurement(all, cases[i], who);
        if (!measured || measured->status != RESULT_OK) {
            return (cell){0};
        }
        for (size_t k = 0; k < measured->counter_count; k++) {
            const own_counter *counter = &measured->counters[k];
            if (strcmp(counter->name, name) == 0) {
                sum += median_of(counter->values, counter->value_count);
                named = true;
            }
        }
    }
    return named ? exact_cell(UNIT_NUMBER, sum / (double)count) : (cell){0};
}

static void add_rows(const survey *run, table *grid, const text_list *names, const char *place,
                     const size_t *cases, size_t count) {
    for (size_t who = 0; who < run->all->contender_count; who++) {
        start_row(grid, "name", text_cell(SAY(run, "%s, %s", label_of(run, who), place)));
        for (size_t i = 0; i < names->count; i++) {
            put_cell(grid, SAY(run, "%s", names->items[i]),
                     counter_cell(run->all, cases, count, who, names->items[i]));
        }
    }
}

static table *counter_table(const survey *run, const char *title) {
    return new_named_table(run, "own-counters", title, "what each counts for itself in one call");
}

void add_own_counters(const survey *run, bool each_case) {
    text_list names = counter_names(run->all);
    for (size_t i = 0; i < run->summary.group_count && names.count > 0; i++) {
        const result_group *group = &run->summary.groups[i];
        table *grid = counter_table(run, title_of(run, group));
        if (group->kind == TIMING_KERNEL && group->case_count > 1) {
            add_rows(run, grid, &names,
                     SAY(run, "mean of %s", count_inputs(run, group, group->case_count)),
                     group->cases, group->case_count);
        }
        for (size_t k = 0; k < group->case_count && group->kind == TIMING_KERNEL &&
                           group->data_set_count <= 1 && (each_case || group->case_count == 1);
             k++) {
            add_rows(run, grid, &names, input_of(run, group->cases[k]), &group->cases[k], 1);
        }
        add_table(run->page, grid);
    }
    for (size_t i = 0;
         i < run->sweeps.count && names.count > 0 && (each_case || run->summary.group_count == 0);
         i++) {
        const sweep *swept = &run->sweeps.sweeps[i];
        if (!each_case && *run->all->cases[swept->cases[0]].data_set) {
            continue;
        }
        table *grid = counter_table(
            run, SAY(run, "%s, by %s", title_of_sweep(run, swept), sweep_subject(run->all, swept)));
        size_t last = NO_INDEX;
        for (const sweep_point *at = next_position(swept, NULL); at;
             at = next_position(swept, at)) {
            size_t index = at->measured->case_index;
            const char *place =
                varies_threads(swept)
                    ? SAY(run, "%s", fb_size_text(run->all->cases[index].shape).text)
                    : keep_text(run->page, position_label(run->all, swept, at));
            if (index != last) {
                add_rows(run, grid, &names, place, &index, 1);
            }
            last = index;
        }
        add_table(run->page, grid);
    }
    text_list_free(&names);
}
