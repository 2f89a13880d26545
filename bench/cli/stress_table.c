/* A row for each program that stress was given, on the terminal and in verdicts.csv. */
#include "bench/cli/judging.h"

#include "bench/base/outputs.h"
#include "bench/base/user_text.h"
#include "bench/report/render/render.h"

#include <inttypes.h>

static cell number_cell(const char *text) {
    return (cell){.text = text, .numeric = true};
}

static cell verdict_cell(const score *row) {
    return (cell){.text = verdict_name(row->verdict),
                  .note = row->marginal ? "marginal" : NULL,
                  .tone = row->verdict == VERDICT_ACCEPTED ? TONE_GOOD
                          : is_rejection(row->verdict)     ? TONE_BAD
                                                           : TONE_WARNING};
}

void print_scoreboard(const text_list *paths, const score *scores) {
    document page = {.ascii = true};
    table *grid = new_table(&page, "verdicts", NULL);
    for (size_t i = 0; i < paths->count; i++) {
        const score *row = &scores[i];
        const bool ran = row->passed + row->failed > 0;
        cell slowest = number_cell(phrase(&page, "%s%.2f s",
                                          row->slowest_seconds > row->limits.seconds ? ">" : "",
                                          MIN(row->slowest_seconds, row->limits.seconds)));
        start_row(grid, "program", text_cell(short_name(paths, i)));
        put_cell(grid, "language", text_cell(row->language ? row->language : "-"));
        put_cell(grid, "verdict", verdict_cell(row));
        put_cell(grid, "slowest", ran ? slowest : text_cell(NULL));
        put_cell(grid, "peak memory",
                 number_cell(ran ? phrase(&page, "%.1f MB", row->peak_memory_mb) : NULL));
        put_cell(grid, "shrunk case",
                 text_cell(row->case_path
                               ? phrase(&page, "%s: %s", row->case_size, base_name(row->case_path))
                               : NULL));
        put_cell(grid, "also", text_cell(row->other_verdicts));
        put_cell(grid, "why no verdict", text_cell(row->exit_status > 1 ? row->detail : NULL));
    }
    add_table(&page, grid);
    write_terminal(stdout, &page);
    document_free(&page);
}

void save_scoreboard(const char *file, const text_list *paths, const score *scores) {
    document page = {.ascii = true};
    table *grid = new_table(&page, "verdicts", NULL);
    grid->keeps_empty = true;
    for (size_t i = 0; i < paths->count; i++) {
        const score *row = &scores[i];
        start_row(grid, "program", text_cell(short_name(paths, i)));
        put_cell(grid, "language", text_cell(row->language));
        put_cell(grid, "verdict", text_cell(verdict_name(row->verdict)));
        put_cell(grid, "detail", (cell){row->detail, .verbatim = true});
        put_cell(grid, "shrunk_size", text_cell(row->case_size));
        put_cell(grid, "shrunk_case", text_cell(row->case_path));
        put_cell(grid, "shared_tags", text_cell(row->shared_tags));
        put_cell(grid, "other_verdicts", text_cell(row->other_verdicts));
        put_cell(grid, "source", text_cell(paths->items[i]));
        put_cell(grid, "cases_passed", text_cell(phrase(&page, "%" PRIu64, row->passed)));
        put_cell(grid, "cases_failed", text_cell(phrase(&page, "%" PRIu64, row->failed)));
        const char *const figures[][2] = {
            {"slowest_seconds", phrase(&page, "%.3f", row->slowest_seconds)},
            {"peak_memory_mb", phrase(&page, "%.1f", row->peak_memory_mb)},
            {"time_limit_seconds", phrase(&page, "%g", row->limits.seconds)},
            {"memory_limit_mb", phrase(&page, "%g", row->limits.memory_mb)}};
        for (size_t j = 0; j < COUNT_OF(figures); j++) {
            put_cell(grid, figures[j][0],
                     text_cell(row->passed + row->failed ? figures[j][1] : NULL));
        }
    }
    add_table(&page, grid);
    atomic_file output = output_open(file);
    write_csv(output.stream, &page, "verdicts");
    output_commit(&output);
    document_free(&page);
}
