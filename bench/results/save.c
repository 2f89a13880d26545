/* The JSON files of a results folder. Long arrays have an element to a line, which keeps them
 * compact and still fit for diff and grep. */
#include "bench/results/save.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/results/folder.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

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

static void put_unless_empty(json_t *object, const char *key, const char *text) {
    if (*text) {
        put(object, key, json_string(text));
    }
}

static json_t *hash_json(uint64_t hash) {
    return json_sprintf("%016" PRIx64, hash);
}

static void put_inputs_and_plugins(json_t *root, const results *all) {
    json_t *plugins = json_array(), *skipped = json_array();
    for (size_t i = 0; i < all->plugin_count; i++) {
        const plugin_facts *plugin = &all->plugins[i];
        append(plugins, json_pack("{sssssossss}", "name", plugin->name, "file", plugin->file,
                                  "hash", hash_json(plugin->hash), "parameters", plugin->parameters,
                                  "isa", plugin->isa));
    }
    for (size_t i = 0; i < all->skipped_count; i++) {
        append(skipped,
               json_pack("{ssss}", "name", all->skipped[i].name, "reason", all->skipped[i].reason));
    }
    put(root, "plugins", plugins);
    put(root, "skipped", skipped);
}

static json_t *described_json(const fb_problem_info *info) {
    return json_pack("{sssIsIsI}", "name", info->name, "judge_side", (json_int_t)info->judge_side,
                     "time_limit_ms", (json_int_t)info->time_limit_ms, "memory_limit_mb",
                     (json_int_t)info->memory_limit_mb);
}

void write_run_json(FILE *stream, const results *all) {
    run_facts run = all->run;
    json_t *root = json_object();
    put(root, "format_version", json_integer(RESULTS_FORMAT_VERSION));
    for (size_t i = 0; i < RUN_TEXT_COUNT; i++) {
        put(root, run_text_fields[i].key,
            json_string(*run_text(&run, i) ? *run_text(&run, i) : ""));
    }
    put(root, "with_stats", json_boolean(run.with_stats));
    put(root, "cores", json_integer(run.cores));
    put(root, "seconds", json_real(run.seconds));
    put(root, "other_load", json_real(run.other_load));
    put(root, "interrupted", json_boolean(run.interrupted));
    put_inputs_and_plugins(root, all);
    if (all->described) {
        put(root, "described", described_json(&all->described->info));
    }
    write_and_release(stream, root, JSON_INDENT(2));
    fputc('\n', stream);
}

static void put_figures(json_t *object, const measurement *measured) {
    json_t *samples = json_array();
    for (size_t i = 0; i < measured->sample_count; i++) {
        append(samples, json_integer((json_int_t)measured->samples[i]));
    }
    put(object, metrics[METRIC_TIME].key, samples);
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        bool known =
            metrics[id].is_counter ? has_counters(measured->figures) : measured->figures[id] > 0;
        if (id == METRIC_PEAK_MEMORY || (id != METRIC_TIME && known)) {
            put(object, metrics[id].key, json_integer((json_int_t)measured->figures[id]));
        }
    }
    if (measured->strips > 0) {
        put(object, "strips", json_integer(measured->strips));
    }
    if (measured->phase_count > 0) {
        json_t *phases = json_array();
        for (size_t i = 0; i < measured->phase_count; i++) {
            append(phases, json_pack("{sssI}", "name", measured->phases[i].name, "ns",
                                     (json_int_t)measured->phases[i].nanoseconds));
        }
        put(object, "phases", phases);
    }
}

static json_t *measurement_json(const measurement *measured) {
    json_t *object = json_pack("{sIss}", "contender", (json_int_t)measured->contender_index,
                               "status", status_names[measured->status]);
    if (measured->status == RESULT_OK) {
        put_figures(object, measured);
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
    const fb_problem_descriptor *problem = results_problem(all, member->problem);
    json_t *object = json_pack("{sssssbsisi}", "problem", problem->info->name, "input",
                               member->input, "from_file", member->from_file, "rows",
                               (int)member->rows, "cols", (int)member->cols);
    put_unless_empty(object, "data_set", member->data_set);
    put_unless_empty(object, "reading", member->reading);
    if (problem->has_connectivity) {
        put(object, "connectivity", json_integer(member->connectivity));
    }
    if (problem->has_values) {
        put(object, "many_valued", json_boolean(member->many_valued));
    }
    if (member->cell_bits != 8) {
        put(object, "cell_bits", json_integer(member->cell_bits));
    }
    put(object, "seed", json_sprintf("%" PRIu64, member->seed));
    put(object, "hash", hash_json(member->hash));
    if (member->sweep != SWEEP_NONE) {
        put(object, "sweep", json_string(sweep_names[member->sweep]));
        put(object, "position", json_real(member->position));
        put_unless_empty(object, "parameter", member->parameter);
        put_unless_empty(object, "series", member->series);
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

static json_t *contender_json(const contender *who) {
    json_t *object =
        json_pack("{sssssssi}", "kind", timing_kind_names[who->kind], "role", role_names[who->role],
                  "name", who->name, "threads", (int)who->threads);
    if (who->limit_seconds > 0) {
        put(object, "limit_seconds", json_real(who->limit_seconds));
    }
    if (who->limit_mb > 0) {
        put(object, "limit_mb", json_real(who->limit_mb));
    }
    return object;
}

void write_samples_json(FILE *stream, const results *all) {
    fputs("{\"contenders\":[", stream);
    for (size_t i = 0; i < all->contender_count; i++) {
        fputs(i ? ",\n" : "\n", stream);
        write_and_release(stream, contender_json(&all->contenders[i]), JSON_COMPACT);
    }
    fputs("\n],\"cases\":[", stream);
    for (size_t i = 0; i < all->case_count; i++) {
        fputs(i ? ",\n" : "\n", stream);
        write_and_release(stream, case_json(all, i), JSON_COMPACT);
    }
    fputs("\n]}\n", stream);
}

static _Noreturn void fail_to_spool(void) {
    die(EXIT_MACHINE, "cannot keep the timing tools' records in %s: %s", scratch_folder(),
        strerror(errno));
}

void raw_records_add(raw_records *raw, timing_kind kind, const char *json) {
    bool first = !raw->spools[kind];
    if (first) {
        char *path = format_text("%s/%s-records", scratch_folder(), timing_kind_names[kind]);
        raw->spools[kind] = fopen(path, "w+e");
        unlink(path);
        free(path);
    }
    /* Flushed at once, so that a forked child inherits nothing to write again. */
    if (!raw->spools[kind] || fprintf(raw->spools[kind], "%s\n%s", first ? "" : ",", json) < 0 ||
        fflush(raw->spools[kind]) != 0) {
        fail_to_spool();
    }
}

void raw_records_free(raw_records *raw) {
    for (timing_kind kind = 0; kind < TIMING_KIND_COUNT; kind++) {
        if (raw->spools[kind]) {
            fclose(raw->spools[kind]);
        }
    }
    *raw = (raw_records){0};
}

static void write_raw(FILE *stream, const char *key, FILE *spool) {
    fprintf(stream, "{\"%s\":[", key);
    if (spool) {
        char block[BUFSIZ];
        if (fseek(spool, 0, SEEK_SET) != 0) {
            fail_to_spool();
        }
        while (!feof(spool)) {
            size_t size = fread(block, 1, sizeof block, spool);
            if (ferror(spool)) {
                fail_to_spool();
            }
            fwrite(block, 1, size, stream);
        }
    }
    fputs("\n]}\n", stream);
}

void results_prepare(const char *folder) {
    folder_lock(folder);
    folder_prepare(folder, file_names, FILE_COUNT);
}

typedef struct whole_run {
    const results *all;
    const raw_records *raw;
} whole_run;

static void write_files(FILE *const *streams, const void *context) {
    const whole_run *run = context;
    write_raw(streams[KERNELS], "benchmarks", run->raw->spools[TIMING_KERNEL]);
    write_raw(streams[PROCESSES], "results", run->raw->spools[TIMING_PROCESS]);
    write_csv_table(streams[SUMMARY_CSV], run->all, CSV_SUMMARY);
    write_csv_table(streams[PROCESSES_CSV], run->all, CSV_PROCESSES);
    write_csv_table(streams[SWEEPS_CSV], run->all, CSV_SWEEPS);
    write_samples_json(streams[SAMPLES], run->all);
    write_run_json(streams[RUN], run->all);
}

void results_save(const char *folder, const results *all, const raw_records *raw) {
    folder_replace(folder, file_names, FILE_COUNT, write_files, &(whole_run){all, raw});
}
