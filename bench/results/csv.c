/* The CSV files of a results folder. They share their columns, and split the rows so that a
 * kernel's time on a case of the main tables is never mistaken for anything else. */
#include "bench/results/folder.h"

#include "bench/base/user_text.h"

#include <glib.h>
#include <inttypes.h>

static csv_table table_of(const result_case *member, const contender *who) {
    if (member->sweep != SWEEP_NONE) {
        return CSV_SWEEPS;
    }
    return who->kind == TIMING_KERNEL || who->role == ROLE_COMMAND ? CSV_SUMMARY : CSV_PROCESSES;
}

/* Three fields, empty where there is no estimate. */
static void write_estimate(FILE *stream, estimate figure, int decimals) {
    if (figure.value > 0) {
        fprintf(stream, ",%.*f,%.*f,%.*f", decimals, figure.value, decimals, figure.low, decimals,
                figure.high);
    } else {
        fputs(",,,", stream);
    }
}

static void write_if_known(FILE *stream, double figure) {
    fputc(',', stream);
    if (figure > 0) {
        fprintf(stream, "%.0f", figure);
    }
}

static estimate time_of(const results *all, size_t case_index, size_t contender_index) {
    const measurement *found = find_measurement(all, case_index, contender_index);
    return found ? comparable_time(all, found) : (estimate){0};
}

static const char *values_of(const results *all, const result_case *member) {
    if (!results_problem(all, member->problem)->has_values) {
        return "";
    }
    return member->many_valued ? "many" : "binary";
}

/* Those of format 3 come last, so that the earlier ones keep their places. */
static void write_later_columns(FILE *stream, const results *all, const measurement *measured) {
    const result_case *member = &all->cases[measured->case_index];
    const contender *who = &all->contenders[measured->contender_index];
    fprintf(stream, ",%u,", member->shape.layers);
    if (!member->from_file) {
        fprintf(stream, "%" PRIu64, member->seed);
    }
    write_if_known(stream, measured->fewest_threads);
    write_if_known(stream, measured->most_threads);
    size_t copy =
        who->threads ? find_contender(all, who->kind, FLOOR_NAME, who->threads) : NO_INDEX;
    write_if_known(stream, time_of(all, measured->case_index, copy).value);
    g_autoptr(GString) counters = g_string_new("");
    for (size_t i = 0; i < measured->counter_count; i++) {
        const own_counter *counted = &measured->counters[i];
        g_string_append_printf(counters, "%s%s=%.15g", i ? ";" : "", counted->name,
                               median_of(counted->values, counted->value_count));
    }
    fputc(',', stream);
    write_csv_text(stream, counters->str);
    if (member->sweep == SWEEP_NONE) {
        return;
    }
    const char *texts[] = {member->series, member->word, member->cross_parameter,
                           member->cross_word};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        fputc(',', stream);
        write_csv_text(stream, texts[i]);
    }
    fputc(',', stream);
    if (*member->cross_parameter) {
        fprintf(stream, "%.10g", member->cross_position);
    }
}

static void write_row(FILE *stream, const results *all, const measurement *measured) {
    const result_case *member = &all->cases[measured->case_index];
    const contender *who = &all->contenders[measured->contender_index];
    write_csv_text(stream, problem_name(all, member->problem));
    fputc(',', stream);
    write_csv_text(stream, member->input);
    fprintf(stream, ",%u,%u,", member->shape.rows, member->shape.cols);
    write_csv_text(stream, who->name);
    fprintf(stream, ",%u,%s", who->threads, status_names[measured->status]);
    write_estimate(stream, measured->time, 0);

    write_if_known(stream, member->connectivity);
    fprintf(stream, ",%s,%s,%zu", values_of(all, member), member->from_file ? "file" : "pattern",
            measured->sample_count);
    size_t baseline = find_baseline(all, who->kind);
    estimate speedup = estimate_ratio(time_of(all, measured->case_index, baseline),
                                      comparable_time(all, measured));
    bool is_baseline = speedup.value > 0 && measured->contender_index == baseline;
    write_estimate(stream, is_baseline ? (estimate){1, 1, 1} : speedup, 4);
    size_t floor = find_contender(all, who->kind, FLOOR_NAME, 1);
    write_if_known(stream, time_of(all, measured->case_index, floor).value);
    write_if_known(stream, measured->figures[METRIC_PEAK_MEMORY]);
    fprintf(stream, ",%016" PRIx64 ",", member->hash);
    write_csv_text(stream, measured->detail);
    if (member->sweep != SWEEP_NONE) {
        fprintf(stream, ",%s,%.10g", sweep_names[member->sweep],
                member->sweep == SWEEP_THREADS ? who->threads : member->position);
        fputc(',', stream);
        write_csv_text(stream, member->parameter);
    }
    fputc(',', stream);
    write_csv_text(stream, member->data_set);
    write_later_columns(stream, all, measured);
    fputc('\n', stream);
}

void write_csv_table(FILE *stream, const results *all, csv_table table) {
    fprintf(
        stream,
        "problem,input,rows,cols,variant,threads,status,median_ns,low_ns,high_ns,connectivity,"
        "values,source,samples,speedup,speedup_low,speedup_high,floor_ns,peak_memory_bytes,"
        "input_hash,detail%s,data_set,layers,seed,fewest_threads,most_threads,copy_ns,counters%s\n",
        table == CSV_SWEEPS ? ",sweep,position,parameter" : "",
        table == CSV_SWEEPS ? ",series,word,cross_parameter,cross_word,cross_position" : "");
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        const contender *who = &all->contenders[measured->contender_index];
        if (who->role != ROLE_FLOOR && table_of(&all->cases[measured->case_index], who) == table) {
            write_row(stream, all, measured);
        }
    }
}
