/* A journal has a JSON object on each line. The first holds run.json and samples.json as they stood
 * when the sitting began. Then come samples, the tools' records, and the ends of rounds. */
#include "bench/results/journal.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/results/fields.h"

#include <errno.h>
#include <unistd.h>

#define OPENING "{\"floodbench_journal\":"

/* It owns all that it holds. Without a name in `who`, it is only a record. */
typedef struct entry {
    result_case facts;
    contender who;
    measurement part;
    json_t *record;
} entry;

static void free_entry(void *item) {
    entry *old = item;
    record_free(&case_form, &old->facts);
    record_free(&contender_form, &old->who);
    record_free(&measurement_form, &old->part);
    json_decref(old->record);
}

static void hold(journal *log, const entry *added) {
    if (!log->pending) {
        log->pending = g_array_new(false, false, sizeof(entry));
        g_array_set_clear_func(log->pending, free_entry);
    }
    g_array_append_vals(log->pending, added, 1);
}

void journal_take_pending(journal *log) {
    for (size_t i = 0; log->pending && i < log->pending->len; i++) {
        const entry *next = &g_array_index(log->pending, entry, i);
        results_extend(log->all, &next->facts, &next->who, &next->part);
        if (json_object_size(next->record) > 0) {
            raw_records_add(log->raw, next->who.kind, next->record);
        }
    }
    g_clear_pointer(&log->pending, g_array_unref);
}

/* ---- Writing ---- */

static _Noreturn void fail_to_write(const journal *log) {
    die(EXIT_MACHINE, "cannot write %s: %s", log->path, strerror(errno));
}

static void write_line(const journal *log, FILE *stream, json_t *line) {
    if (json_dumpf(line, stream, JSON_COMPACT | JSON_REAL_PRECISION(10)) != 0 ||
        fputc('\n', stream) < 0 || fflush(stream) != 0) {
        fail_to_write(log);
    }
    json_decref(line);
}

static json_t *text_of(void (*write)(FILE *stream, const results *all), const results *all) {
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (stream) {
        write(stream, all);
    }
    if (!stream || fclose(stream) != 0) {
        die(EXIT_MACHINE, "out of memory");
    }
    return json_stringn(text, size);
}

static bool is_journal(const char *path) {
    char start[sizeof OPENING] = "";
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "re") : NULL;
    bool opens = stream && fgets(start, sizeof start, stream) && strcmp(start, OPENING) == 0;
    if (stream) {
        fclose(stream);
    } else if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        return false;
    }
    if (!opens) {
        die(EXIT_USAGE, "%s is in the way, and is no journal; move it or choose another folder",
            path);
    }
    return true;
}

static void set_aside(const char *path) {
    g_autofree char *aside = g_strconcat(path, ".previous", NULL);
    is_journal(aside);
    if (rename(path, aside) != 0) {
        die(EXIT_MACHINE, "cannot rename %s: %s", path, strerror(errno));
    }
    warning("starting afresh, as --resume was not given; the unfinished run is kept as %s", aside);
}

static void write_records(const journal *log, FILE *stream, timing_kind kind) {
    json_auto_t *records = raw_records_list(log->raw, kind);
    for (size_t i = 0; i < json_array_size(records); i++) {
        write_line(log, stream,
                   json_pack("{sO}", timing_kind_names[kind], json_array_get(records, i)));
    }
}

void journal_open(journal *log, const char *folder, bool continues) {
    log->path = g_build_filename(folder, JOURNAL_NAME, NULL);
    if (is_journal(log->path) && !continues) {
        set_aside(log->path);
    }
    atomic_file start = atomic_open(log->path);
    write_line(log, start.stream,
               json_pack("{sisoso}", "floodbench_journal", RESULTS_FORMAT_VERSION, "run",
                         text_of(write_run_json, log->all), "samples",
                         text_of(write_samples_json, log->all)));
    for (timing_kind kind = 0; kind < TIMING_KIND_COUNT; kind++) {
        write_records(log, start.stream, kind);
    }
    atomic_commit(&start);
    log->stream = fopen(log->path, "ae");
    if (!log->stream) {
        fail_to_write(log);
    }
}

void journal_add(journal *log, const result_case *facts, const contender *who,
                 const measurement *part, json_t *record) {
    entry added = {*facts, *who, *part, json_incref(record)};
    record_own(&case_form, &added.facts);
    record_own(&contender_form, &added.who);
    record_own(&measurement_form, &added.part);
    round_measurement(&added.part);
    hold(log, &added);
    if (log->stream) {
        write_line(
            log, log->stream,
            json_pack("{sososo sO*}", "case", record_json(log->all, &case_form, &added.facts),
                      "contender", record_json(log->all, &contender_form, &added.who), "part",
                      record_json(log->all, &measurement_form, &added.part), "record", record));
    }
}

void journal_end_round(journal *log, double seconds, double other_load) {
    if (log->stream) {
        write_line(log, log->stream,
                   json_pack("{sfsf}", "seconds", seconds, "other_load", other_load));
    }
    journal_take_pending(log);
    results_time_sitting(log->all, seconds, other_load);
}

void journal_close(journal *log, bool finished) {
    g_clear_pointer(&log->pending, g_array_unref);
    if (log->stream && (fclose(log->stream) != 0 || (finished && unlink(log->path) != 0))) {
        fail_to_write(log);
    }
    log->stream = NULL;
    g_clear_pointer(&log->path, g_free);
}

/* ---- Reading ---- */

static bool read_start(journal *log, const json_t *line, results_error *error) {
    const json_t *run = json_object_get(line, "run"), *samples = json_object_get(line, "samples");
    return json_is_string(run) && json_is_string(samples) &&
           results_parse(json_string_value(run), json_string_length(run),
                         json_string_value(samples), json_string_length(samples), log->all,
                         error) &&
           log->all->sitting_count > 0;
}

static bool read_line(journal *log, const json_t *line, results_error *error) {
    for (timing_kind kind = 0; kind < TIMING_KIND_COUNT; kind++) {
        const json_t *record = json_object_get(line, timing_kind_names[kind]);
        if (json_is_object(record)) {
            raw_records_add(log->raw, kind, record);
            return true;
        }
    }
    const json_t *seconds = json_object_get(line, "seconds");
    if (seconds) {
        journal_end_round(log, CLAMP(json_number_value(seconds), 0, 1e8),
                          CLAMP(json_number_value(json_object_get(line, "other_load")), 0, 1e6));
        return true;
    }
    entry read = {.record = json_incref(json_object_get(line, "record"))};
    bool sound = read_part(log->all, line, &read.facts, &read.who, &read.part, error);
    hold(log, &read);
    return sound;
}

bool journal_read(journal *log, const char *folder) {
    g_autofree char *path = g_build_filename(folder, JOURNAL_NAME, NULL), *text = NULL;
    if (!is_journal(path)) {
        return false;
    }
    FILE *stream = fopen(path, "re");
    size_t capacity = 0, number = 0;
    /* A last line without its end was being written when the run was killed. */
    for (ssize_t size;
         stream && (size = getline(&text, &capacity, stream)) > 0 && text[size - 1] == '\n';) {
        results_error error = {"it is no line of a journal"};
        json_auto_t *line = json_loadb(text, (size_t)size, 0, NULL);
        if (!(number++ == 0 ? read_start : read_line)(log, line, &error)) {
            die(EXIT_USAGE, "%s:%zu: %s; delete the journal from that line on to go on without it",
                path, number, error.message);
        }
    }
    if (!stream || ferror(stream)) {
        die(EXIT_MACHINE, "cannot read %s: %s", path, strerror(errno));
    }
    fclose(stream);
    if (number == 0) {
        die(EXIT_USAGE, "%s is cut short in its first line; delete it", path);
    }
    g_clear_pointer(&log->pending, g_array_unref);
    return true;
}
