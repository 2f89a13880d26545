/* The JSON files of a results folder. Long arrays have an element to a line, which keeps them
 * compact and still fit for diff and grep. */
#include "bench/results/fields.h"
#include "bench/results/folder.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <jansson.h>
#include <string.h>
#include <unistd.h>

static void require_memory(int jansson_result) {
    if (jansson_result != 0) {
        die(EXIT_MACHINE, "out of memory");
    }
}

static void put(json_t *object, const char *key, json_t *value) {
    require_memory(json_object_set_new(object, key, value));
}

static void write_and_release(FILE *stream, json_t *value, size_t layout) {
    require_memory(json_dumpf(value, stream, layout | JSON_REAL_PRECISION(10)));
    json_decref(value);
}

/* Sets `empty` if an optional field would be left out. */
static json_t *single_json(const results *all, const field *row, const void *place, bool *empty) {
    switch (row->type) {
    case FIELD_TEXT:
        *empty = !*(char *const *)place || !**(char *const *)place;
        return json_string(*empty ? "" : *(char *const *)place);
    case FIELD_FLAG:
        return json_boolean(*(const bool *)place);
    case FIELD_COUNT:
    case FIELD_SIDE:
        *empty = *(const uint32_t *)place <= (row->type == FIELD_SIDE);
        return json_integer(*(const uint32_t *)place);
    case FIELD_INDEX:
        return json_integer((json_int_t) * (const size_t *)place);
    case FIELD_BITS:
        *empty = *(const uint32_t *)place <= 1;
        return json_integer(8LL * *(const uint32_t *)place);
    case FIELD_DECIMAL:
        return json_sprintf("%" PRIu64, *(const uint64_t *)place);
    case FIELD_HEX:
        return json_sprintf("%016" PRIx64, *(const uint64_t *)place);
    case FIELD_CHOICE:
        *empty = *(const unsigned *)place == 0;
        return json_string(row->names[*(const unsigned *)place]);
    case FIELD_PROBLEM:
        return json_string(problem_name(all, *(const fb_problem *)place));
    default: {
        double number = *(const double *)place;
        *empty = number == 0;
        return row->type == FIELD_WHOLE ? json_integer((json_int_t)number) : json_real(number);
    }
    }
}

static void put_figures(json_t *object, const double *figures) {
    for (metric_id id = METRIC_TIME + 1; id < METRIC_COUNT; id++) {
        if (metrics[id].is_counter ? has_counters(figures)
                                   : figures[id] > 0 || id == METRIC_PEAK_MEMORY) {
            put(object, metrics[id].key, json_integer((json_int_t)figures[id]));
        }
    }
}

// NOLINTNEXTLINE(misc-no-recursion)
json_t *record_json(const results *all, const record_form *form, const void *record) {
    bool empty = false;
    if (!form->fields[0].key) {
        return single_json(all, form->fields, record, &empty);
    }
    json_t *object = json_object();
    for (const field *row = form->fields; row < form->fields + form->field_count; row++) {
        const void *place = (const char *)record + row->offset;
        if (row->applies && !row->applies(all, record)) {
            continue;
        }
        if (row->type == FIELD_FIGURES) {
            put_figures(object, place);
            continue;
        }
        json_auto_t *value = NULL;
        if (row->type == FIELD_LIST) {
            value = json_array();
            for (size_t i = 0; i < FIELD_OF(size_t, record, row->count_offset); i++) {
                const char *item = *(char *const *)place + i * row->element->size;
                require_memory(json_array_append_new(value, record_json(all, row->element, item)));
            }
            empty = json_array_size(value) == 0;
        } else {
            empty = false;
            value = single_json(all, row, place, &empty);
        }
        if (!(row->optional && empty)) {
            put(object, row->key, json_incref(value));
        }
    }
    return object;
}

void write_run_json(FILE *stream, const results *all) {
    json_t *root = json_pack("{si}", "format_version", RESULTS_FORMAT_VERSION);
    require_memory(json_object_update_new(root, record_json(all, &run_form, all)));
    if (all->described) {
        put(root, "described", record_json(all, &described_form, &all->described->info));
    }
    if (all->other_machine_count > 0) {
        put(root, "other_machines", json_integer((json_int_t)all->other_machine_count));
    }
    write_and_release(stream, root, JSON_INDENT(2));
    fputc('\n', stream);
}

void write_samples_json(FILE *stream, const results *all) {
    fputs("{\"contenders\":[", stream);
    for (size_t i = 0; i < all->contender_count; i++) {
        fputs(i ? ",\n" : "\n", stream);
        write_and_release(stream, record_json(all, &contender_form, &all->contenders[i]),
                          JSON_COMPACT);
    }
    fputs("\n],\"cases\":[", stream);
    for (size_t i = 0, next = 0; i < all->case_count; i++) {
        json_t *object = record_json(all, &case_form, &all->cases[i]), *list = json_array();
        while (next < all->measurement_count && all->measurements[next].case_index == i) {
            json_t *item = record_json(all, &measurement_form, &all->measurements[next++]);
            require_memory(json_array_append_new(list, item));
        }
        put(object, "measurements", list);
        fputs(i ? ",\n" : "\n", stream);
        write_and_release(stream, object, JSON_COMPACT);
    }
    fputs("\n]}\n", stream);
}

/* ---- The tools' own records ---- */

static _Noreturn void fail_to_spool(void) {
    die(EXIT_MACHINE, "cannot keep the timing tools' records in %s: %s", scratch_folder(),
        strerror(errno));
}

void raw_records_add(raw_records *raw, timing_kind kind, const json_t *record) {
    bool first = !raw->spools[kind];
    if (first) {
        g_autofree char *path =
            g_strdup_printf("%s/%s-records", scratch_folder(), timing_kind_names[kind]);
        raw->spools[kind] = fopen(path, "w+e");
        unlink(path);
    }
    /* Flushed at once, so that a forked child inherits nothing to write again. */
    if (!raw->spools[kind] || fputs(first ? "\n" : ",\n", raw->spools[kind]) < 0 ||
        json_dumpf(record, raw->spools[kind], JSON_COMPACT | JSON_REAL_PRECISION(9)) != 0 ||
        fflush(raw->spools[kind]) != 0) {
        fail_to_spool();
    }
}

json_t *raw_records_list(const raw_records *raw, timing_kind kind) {
    json_t *list = json_array();
    FILE *spool = raw->spools[kind];
    if (spool && fseek(spool, 0, SEEK_SET) != 0) {
        fail_to_spool();
    }
    for (bool more = spool; more; more = fgetc(spool) == ',') {
        require_memory(
            json_array_append_new(list, json_loadf(spool, JSON_DISABLE_EOF_CHECK, NULL)));
    }
    return list;
}

void raw_records_load(raw_records *raw, const char *folder) {
    for (timing_kind kind = 0; kind < TIMING_KIND_COUNT; kind++) {
        g_autofree char *path = g_build_filename(
            folder, kind == TIMING_KERNEL ? "kernels.json" : "processes.json", NULL);
        json_auto_t *root =
            g_file_test(path, G_FILE_TEST_IS_REGULAR) ? json_load_file(path, 0, NULL) : NULL;
        const json_t *list =
            json_object_get(root, kind == TIMING_KERNEL ? "benchmarks" : "results");
        if (!json_is_array(list)) {
            warning("cannot read %s, so its records are left out; the samples are not", path);
        }
        for (size_t i = 0; i < json_array_size(list); i++) {
            if (json_is_object(json_array_get(list, i))) {
                raw_records_add(raw, kind, json_array_get(list, i));
            }
        }
    }
}

void raw_records_free(raw_records *raw) {
    for (timing_kind kind = 0; kind < TIMING_KIND_COUNT; kind++) {
        g_clear_pointer(&raw->spools[kind], fclose);
    }
}

void write_raw_json(FILE *stream, const raw_records *raw, timing_kind kind) {
    FILE *spool = raw->spools[kind];
    fprintf(stream, "{\"%s\":[", kind == TIMING_KERNEL ? "benchmarks" : "results");
    if (spool && fseek(spool, 0, SEEK_SET) != 0) {
        fail_to_spool();
    }
    for (char block[BUFSIZ]; spool && !feof(spool);) {
        size_t size = fread(block, 1, sizeof block, spool);
        if (ferror(spool)) {
            fail_to_spool();
        }
        fwrite(block, 1, size, stream);
    }
    fputs("\n]}\n", stream);
}
