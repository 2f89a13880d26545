/* Phases and counters, each beside the time. */
#include "bench/measure/tables_parts.h"

#include <stdlib.h>

static columns start_table(const char *place, const char *subject) {
    columns table = {0};
    add_heading(&table, 'l', place);
    add_heading(&table, 'l', subject);
    add_heading(&table, 'r', "time");
    return table;
}

static void start_row(columns *table, const results *all, const breakdown_row *row) {
    add_cell(table, "%s", row->place ? row->place : "");
    add_owned_cell(table, contender_label(&all->contenders[row->contender_index]));
    add_figure(table, "", format_time(row->time.value));
}

static void add_share(columns *table, double share) {
    add_cell(table, "%s", share < 0 ? "" : format_figure(UNIT_PERCENT, 100 * share).text);
}

static void print_phases(const results *all, const breakdown *parts, const char *place) {
    columns table = start_table(place, "phases of");
    for (size_t i = 0; i < parts->phase_count; i++) {
        add_heading(&table, 'r', parts->phases[i]);
    }
    add_heading(&table, 'r', "sum");
    for (const breakdown_row *row = parts->rows; row < parts->rows + parts->row_count; row++) {
        if (row->phased) {
            start_row(&table, all, row);
            for (size_t i = 0; i < parts->phase_count; i++) {
                add_share(&table, row->shares[i]);
            }
            add_share(&table, row->sum);
        }
    }
    putchar('\n');
    print_columns(&table);
}

static void print_counters(const results *all, const breakdown *parts, const char *place) {
    columns table =
        start_table(place, counters_are_simulated(all) ? "simulated, per cell" : "per cell");
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        add_heading(&table, 'r', metrics[id].title);
    }
    for (const breakdown_row *row = parts->rows; row < parts->rows + parts->row_count; row++) {
        start_row(&table, all, row);
        for (metric_id id = 0; id < METRIC_COUNT; id++) {
            bool shown = row->counted && metrics[id].is_counter;
            add_cell(&table, "%s", shown ? format_figure(UNIT_NUMBER, row->per_cell[id]).text : "");
        }
    }
    putchar('\n');
    print_columns(&table);
}

void print_breakdown(const results *all, breakdown parts, const char *place) {
    if (parts.phased) {
        print_phases(all, &parts, place);
    }
    if (parts.counted) {
        print_counters(all, &parts, place);
    }
    breakdown_free(&parts);
}

void print_breakdown_legend(const results *all) {
    bool phased = false, counted = false;
    for (size_t i = 0; i < all->measurement_count; i++) {
        phased |= all->measurements[i].phase_count > 0;
        counted |= has_counters(all->measurements[i].figures);
    }
    print_paragraph(phased ? PHASES_SENTENCE : "");
    if (counted) {
        char *sentence = counters_sentence(all);
        print_paragraph(sentence);
        free(sentence);
    }
}
