/* Runs of several machines, side by side. No figure mixes two of them. */
#include "bench/report/sections/sections.h"

#include "bench/results/fields.h"

#include <string.h>

static const result_group *group_titled(const survey *run, const char *title) {
    for (size_t i = 0; i < run->summary.group_count; i++) {
        if (strcmp(title_of(run, &run->summary.groups[i]), title) == 0) {
            return &run->summary.groups[i];
        }
    }
    return NULL;
}

static const standing *standing_labelled(const survey *run, const result_group *group,
                                         const char *label) {
    for (size_t i = 0; group && i < group->standing_count; i++) {
        if (strcmp(label_of(run, group->standings[i].contender_index), label) == 0) {
            return &group->standings[i];
        }
    }
    return NULL;
}

static void put_machine(const survey *run, table *grid, size_t number, const char *label) {
    const result_group *group = group_titled(run, grid->name);
    const standing *entry = standing_labelled(run, group, label);
    cell time = {0};
    if (entry) {
        time = entry->complete ? bounded_cell(UNIT_NANOSECONDS, entry->time, entry)
                               : text_cell(keep_text(run->page, missing_times(group, entry)));
        time.strong = entry->rank == 1;
    }
    put_cell(grid,
             SAY(run, "machine %zu, time on %s", number,
                 group ? count_inputs(run, group, group->case_count) : ""),
             time);
    put_cell(grid,
             SAY(run, "machine %zu, vs %s", number,
                 group ? rivals_name(run, group->kind, AGAINST_BASELINE) : ""),
             entry && is_timed(entry) ? lead_cell(run, group, entry, OVER_BASELINE) : (cell){0});
}

/* A row for each contender that any machine has in the group of this title. */
static void add_comparison(const survey *machines, size_t count, const char *title) {
    table *grid = new_named_table(machines, "machine-times", title,
                                  "geometric means on each machine, with its winners in bold");
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const survey *run = machines; run < machines + count; run++) {
        const result_group *group = group_titled(run, title);
        for (size_t i = 0; group && i < group->standing_count; i++) {
            cell name = contender_cell(run, group->standings[i].contender_index);
            if (!g_hash_table_add(seen, (char *)name.text)) {
                continue;
            }
            start_row(grid, "name", name);
            for (size_t k = 0; k < count; k++) {
                put_machine(&machines[k], grid, k + 1, name.text);
            }
        }
    }
    add_table(machines->page, grid);
}

static void add_machine_facts(const survey *machines, size_t count) {
    table *grid = new_table(machines->page, "machines", "The machines.");
    grid->transposed = true;
    for (size_t i = 0; i < count; i++) {
        const survey *run = &machines[i];
        const fact *facts = machine_facts(run);
        start_row(grid, "fact", text_cell(SAY(run, "machine %zu", i + 1)));
        for (size_t k = 0; k < MACHINE_FACT_COUNT; k++) {
            put_cell(grid, facts[k].name, text_cell(facts[k].value));
        }
        put_cell(grid, "missing shards", text_cell(run->all->run.missing_shards));
        put_cell(grid, "whole report",
                 text_cell(i == 0 ? "this one"
                                  : SAY(run, OTHER_MACHINE_FOLDER "/" MARKDOWN_FILE, i + 1)));
    }
    add_table(machines->page, grid);
}

void add_machines(const survey *run, const report_request *request) {
    size_t count = run->all->other_machine_count + 1;
    if (count == 1) {
        return;
    }
    survey *machines = document_allocate(run->page, count, sizeof *machines);
    machines[0] = *run;
    for (size_t i = 1; i < count; i++) {
        machines[i] = survey_create(&run->all->other_machines[i - 1], request, run->page);
    }
    add_section(run->page, "Machines", "each machine's times, side by side");
    add_machine_facts(machines, count);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const survey *own = machines; own < machines + count; own++) {
        for (size_t i = 0; i < own->headline.count; i++) {
            const char *title = title_of(own, own->headline.groups[i]);
            if (g_hash_table_add(seen, (char *)title)) {
                add_comparison(machines, count, title);
            }
        }
    }
    for (size_t i = 1; i < count; i++) {
        survey_free(&machines[i]);
    }
}
