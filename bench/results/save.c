/* The JSON files of a results folder. Long arrays have an element to a line, which keeps them
 * compact and still fit for diff and grep. */
#include "bench/results/save.h"

#include "bench/results/folder.h"
#include "bench/support/diagnostics.h"

#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>

enum { KERNELS, PROCESSES, SUMMARY_CSV, PROCESSES_CSV, SWEEPS_CSV, SAMPLES, RUN, FILE_COUNT };
static const char *const file_names[FILE_COUNT] = {
    "kernels.json", "processes.json", "summary.csv", "processes.csv",
    "sweeps.csv",   "samples.json",   "run.json"};

static void require_memory(bool succeeded) {
    if (!succeeded) {
        die(EXIT_MACHINE, "out of memory");
    }
}

static void put(json_t *object, const char *key, json_t *value) {
    require_memory(json_object_set_new(object, key, value) == 0);
}

static void append(json_t *array, json_t *value) {
    require_memory(json_array_append_new(array, value) == 0);
}

static void write_and_release(FILE *stream, json_t *value, size_t layout) {
    require_memory(json_dumpf(value, stream, layout | JSON_REAL_PRECISION(10)) == 0);
    json_decref(value);
}

void write_run_json(FILE *stream, const results *all) {
    run_facts run = all->run;
    json_t *root = json_object();
    put(root, "format_version", json_integer(RESULTS_FORMAT_VERSION));
    for (size_t i = 0; i < RUN_TEXT_COUNT; i++) {
        put(root, run_text_key(i), json_string(*run_text(&run, i) ? *run_text(&run, i) : ""));
    }
    put(root, "cores", json_integer(run.cores));
    put(root, "seconds", json_real(run.seconds));
    put(root, "other_load", json_real(run.other_load));
    put(root, "interrupted", json_boolean(run.interrupted));
    write_and_release(stream, root, JSON_INDENT(2));
    fputc('\n', stream);
}

static json_t *measurement_json(const measurement *measured) {
    json_t *object = json_pack("{sIss}", "contender", (json_int_t)measured->contender_index,
                               "status", status_names[measured->status]);
    if (measured->status == RESULT_OK) {
        json_t *samples = json_array();
        for (size_t i = 0; i < measured->sample_count; i++) {
            append(samples, json_integer((json_int_t)measured->samples[i]));
        }
        put(object, "samples_ns", samples);
        put(object, "peak_memory", json_integer((json_int_t)measured->peak_memory));
    } else {
        put(object, "detail", json_string(measured->detail));
    }
    if (measured->status == RESULT_TIMEOUT) {
        put(object, "limit_ns", json_integer((json_int_t)measured->limit_ns));
    }
    return object;
}

static json_t *case_json(const results *all, size_t index) {
    const result_case *member = &all->cases[index];
    json_t *object =
        json_pack("{sssssbsisi}", "problem", fb_problem_describe(member->problem)->name, "input",
                  member->input, "from_file", member->from_file, "rows", (int)member->rows, "cols",
                  (int)member->cols);
    if (member->problem == FB_LABEL) {
        put(object, "connectivity", json_integer(member->connectivity));
        put(object, "many_valued", json_boolean(member->many_valued));
    }
    put(object, "seed", json_sprintf("%" PRIu64, member->seed));
    put(object, "hash", json_sprintf("%016" PRIx64, member->hash));
    if (member->sweep != SWEEP_NONE) {
        put(object, "sweep", json_string(sweep_names[member->sweep]));
        put(object, "position", json_real(member->position));
    }
    json_t *measurements = json_array();
    for (size_t i = 0; i < all->contender_count; i++) {
        const measurement *measured = find_measurement(all, index, i);
        if (measured) {
            append(measurements, measurement_json(measured));
        }
    }
    put(object, "measurements", measurements);
    return object;
}

void write_samples_json(FILE *stream, const results *all) {
    fputs("{\"contenders\":[", stream);
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *who = &all->contenders[i];
        fputs(i ? ",\n" : "\n", stream);
        write_and_release(stream,
                          json_pack("{sssssssi}", "kind", timing_kind_names[who->kind], "role",
                                    role_names[who->role], "name", who->name, "threads",
                                    (int)who->threads),
                          JSON_COMPACT);
    }
    fputs("\n],\"cases\":[", stream);
    for (size_t i = 0; i < all->case_count; i++) {
        fputs(i ? ",\n" : "\n", stream);
        write_and_release(stream, case_json(all, i), JSON_COMPACT);
    }
    fputs("\n]}\n", stream);
}

static void write_raw(FILE *stream, const char *key, const text_list *records) {
    fprintf(stream, "{\"%s\":[", key);
    for (size_t i = 0; i < records->count; i++) {
        fprintf(stream, "%s\n%s", i ? "," : "", records->items[i]);
    }
    fputs("\n]}\n", stream);
}

void results_prepare(const char *folder) {
    folder_prepare(folder, file_names, FILE_COUNT);
}

void results_save(const char *folder, const results *all, const raw_records *raw) {
    folder_file files[FILE_COUNT];
    FILE *streams[FILE_COUNT];
    for (size_t i = 0; i < FILE_COUNT; i++) {
        files[i] = (folder_file){.name = file_names[i]};
        streams[i] = open_memstream(&files[i].contents, &files[i].size);
        require_memory(streams[i] != NULL);
    }
    write_raw(streams[KERNELS], "benchmarks", &raw->by_kind[TIMING_KERNEL]);
    write_raw(streams[PROCESSES], "results", &raw->by_kind[TIMING_PROCESS]);
    write_csv_table(streams[SUMMARY_CSV], all, CSV_SUMMARY);
    write_csv_table(streams[PROCESSES_CSV], all, CSV_PROCESSES);
    write_csv_table(streams[SWEEPS_CSV], all, CSV_SWEEPS);
    write_samples_json(streams[SAMPLES], all);
    write_run_json(streams[RUN], all);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        require_memory(!ferror(streams[i]) && fclose(streams[i]) == 0);
    }
    folder_replace(folder, files, FILE_COUNT);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        free(files[i].contents);
    }
}
