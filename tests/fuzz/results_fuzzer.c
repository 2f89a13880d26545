/* Results folders: the input is run.json, a form feed, then samples.json, and perhaps another and a
 * sample's line of a journal. Whatever loads must summarise to finite figures, and be the same
 * after it is saved and loaded again. */
#include "bench/results/breakdown.h"
#include "bench/results/fields.h"
#include "bench/results/folder.h"
#include "bench/results/names.h"
#include "bench/results/summary.h"
#include "bench/results/sweeps.h"
#include "tests/fuzz/reading.h"

#include <math.h>
#include <string.h>

static void insist_ordered(estimate figure) {
    insist(figure.low <= figure.value && figure.value <= figure.high && isfinite(figure.high));
    insist(figure.low > 0 || figure.high == 0);
}

static void check_breakdown(breakdown parts) {
    for (size_t i = 0; i < parts.row_count; i++) {
        insist(isfinite(parts.rows[i].sum) && isfinite(parts.rows[i].per_cell[METRIC_TIME]));
    }
    breakdown_free(&parts);
}

static void check_summaries(const results *all) {
    summary groups = summarise(all);
    for (size_t i = 0; i < groups.group_count; i++) {
        const result_group *group = &groups.groups[i];
        free(group_title(group));
        check_breakdown(break_down_group(all, group, false));
        check_breakdown(break_down_group(all, group, true));
        for (size_t k = 0; k < group->standing_count; k++) {
            const standing *entry = &group->standings[k];
            insist_ordered(entry->time);
            insist_ordered(entry->speedup);
            insist_ordered(entry->over_floor);
            insist(entry->rank <= k + 1);
            insist(entry->rank == 0 || entry->status_counts[RESULT_OK] == group->case_count);
        }
    }
    summary_free(&groups);
    sweep_list sweeps = collect_sweeps(all);
    for (size_t i = 0; i < sweeps.count; i++) {
        free(sweep_title(all, &sweeps.sweeps[i]));
        check_breakdown(break_down_sweep(all, &sweeps.sweeps[i]));
        for (size_t k = 0; k < sweeps.sweeps[i].curve_count; k++) {
            insist_ordered(sweeps.sweeps[i].curves[k].rise);
            insist(isfinite(sweeps.sweeps[i].curves[k].growth.exponent));
        }
    }
    sweep_list_free(&sweeps);
    insist(isfinite(measure_noise(all).spread));
}

static char *written(const results *all, void (*write)(FILE *stream, const results *all)) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    insist(stream);
    write(stream, all);
    insist(fclose(stream) == 0);
    return text;
}

static void write_tables(FILE *stream, const results *all) {
    write_csv_table(stream, all, CSV_SUMMARY);
    write_csv_table(stream, all, CSV_PROCESSES);
    write_csv_table(stream, all, CSV_SWEEPS);
}

static void check_round_trip(const results *all) {
    char *run = written(all, write_run_json), *samples = written(all, write_samples_json);
    results again;
    results_error error;
    insist(results_parse(run, strlen(run), samples, strlen(samples), &again, &error));
    char *samples_again = written(&again, write_samples_json);
    insist(strcmp(samples, samples_again) == 0);
    free(written(&again, write_tables));
    results_free(&again);
    free(samples_again);
    free(samples);
    free(run);
}

static void add_journal_line(results *all, const char *text, size_t size) {
    json_auto_t *line = json_loadb(text, size, 0, NULL);
    result_case facts = {0};
    contender who = {0};
    measurement part = {0};
    results_error error;
    if (read_part(all, line, &facts, &who, &part, &error)) {
        results_extend(all, &facts, &who, &part);
    }
    record_free(&case_form, &facts);
    record_free(&contender_form, &who);
    record_free(&measurement_form, &part);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *run = (const char *)bytes, *gap = size ? memchr(run, '\f', size) : NULL;
    if (!gap) {
        return 0;
    }
    size_t run_size = (size_t)(gap - run);
    results all;
    results_error error;
    const char *samples = gap + 1, *end = run + size;
    const char *line = memchr(samples, '\f', (size_t)(end - samples));
    if (results_parse(run, run_size, samples, (size_t)((line ? line : end) - samples), &all,
                      &error)) {
        if (line) {
            add_journal_line(&all, line + 1, (size_t)(end - line - 1));
        }
        check_round_trip(&all);
        results_pool_seeds(&all);
        check_summaries(&all);
        results_free(&all);
    } else {
        insist(strstr(error.message, ".json"));
    }
    return 0;
}
