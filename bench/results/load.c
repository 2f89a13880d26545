/* Reading a results folder. Every value is checked here, so that the rest can trust the model.
 * Unknown keys are ignored, which lets a format gain some. */
#include "bench/results/fields.h"

#include "bench/base/files.h"

#include <errno.h>
#include <glib.h>
#include <jansson.h>
#include <string.h>

enum { MOST_CONTENDERS = 4096, MOST_MACHINES = 4096 };

/* Keeps the first fault. Reading goes on with harmless values, so callers check once. */
typedef struct reader {
    results *all;
    results_error *error;
    const char *file;
    uint32_t format, other_machines;
    bool failed;
} reader;

static void require(reader *from, bool holds, const char *key, const char *expected) {
    if (!holds && !from->failed) {
        snprintf(from->error->message, sizeof from->error->message,
                 "%s is damaged: \"%s\" should be %s", from->file, key, expected);
    }
    from->failed |= !holds;
}

static const char *read_text(reader *from, const json_t *value, const char *key) {
    require(from, json_is_string(value), key, "a string");
    return json_is_string(value) ? json_string_value(value) : "";
}

static double read_number(reader *from, const json_t *value, const field *row) {
    double number = json_number_value(value);
    bool whole = row->type != FIELD_REAL && row->type != FIELD_WHOLE;
    if ((whole ? json_is_integer(value) : json_is_number(value)) && number >= row->least &&
        number <= row->most) {
        return number;
    }
    g_autofree char *expected = g_strdup_printf("a %snumber from %.10g to %.10g",
                                                whole ? "whole " : "", row->least, row->most);
    require(from, false, row->key, expected);
    return row->least;
}

static unsigned read_choice(reader *from, const char *name, const field *row) {
    for (unsigned i = 0; i < row->choice_count; i++) {
        if (strcmp(name, row->names[i]) == 0) {
            return i;
        }
    }
    require(from, false, row->key, "one of its known names");
    return 0;
}

static fb_problem read_problem(reader *from, const char *name) {
    const described_facts *described = from->all->described;
    const fb_problem_info *info = described && strcmp(described->info.name, name) == 0
                                      ? &described->info
                                      : fb_problem_find(name);
    require(from, info, "problem", "the name of a problem");
    return info ? info->problem : 0;
}

static void read_figures(reader *from, const json_t *object, double *figures) {
    for (metric_id id = METRIC_TIME + 1; id < METRIC_COUNT; id++) {
        const field row = {.key = metrics[id].key, .type = FIELD_WHOLE, .most = MOST_FIGURE};
        const json_t *value = json_object_get(object, row.key);
        figures[id] = value ? read_number(from, value, &row) : 0;
    }
}

static void read_single(reader *from, const json_t *value, const field *row, void *place) {
    if (row->type == FIELD_TEXT) {
        *(char **)place = g_strdup(read_text(from, value, row->key));
    } else if (row->type == FIELD_FLAG) {
        require(from, json_is_boolean(value), row->key, "true or false");
        *(bool *)place = json_is_true(value);
    } else if (row->type == FIELD_COUNT || row->type == FIELD_SIDE) {
        *(uint32_t *)place = (uint32_t)read_number(from, value, row);
    } else if (row->type == FIELD_INDEX) {
        *(size_t *)place = (size_t)read_number(from, value, row);
    } else if (row->type == FIELD_BITS) {
        uint32_t bits = (uint32_t)read_number(from, value, row);
        require(from, bits % 8 == 0, row->key, "a whole number of bytes");
        *(uint32_t *)place = bits / 8;
    } else if (row->type == FIELD_DECIMAL || row->type == FIELD_HEX) {
        bool read = g_ascii_string_to_unsigned(read_text(from, value, row->key),
                                               row->type == FIELD_HEX ? 16 : 10, 0, UINT64_MAX,
                                               place, NULL);
        require(from, read, row->key, "the digits of a 64-bit number");
    } else if (row->type == FIELD_CHOICE) {
        *(unsigned *)place = read_choice(from, read_text(from, value, row->key), row);
    } else if (row->type == FIELD_PROBLEM) {
        *(fb_problem *)place = read_problem(from, read_text(from, value, row->key));
    } else {
        *(double *)place = read_number(from, value, row);
    }
}

/* Jansson takes anything else for an empty array. */
static const json_t *get_array(reader *from, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    require(from, json_is_array(value), key, "an array");
    return value;
}

/* Fills a zeroed record, which then owns its texts and lists. `name` is that of its list. */
// NOLINTNEXTLINE(misc-no-recursion)
static void read_record(reader *from, const json_t *object, const char *name,
                        const record_form *form, void *record) {
    for (size_t index = 0; index < form->field_count; index++) {
        field row = form->fields[index];
        const json_t *value = row.key ? json_object_get(object, row.key) : object;
        void *place = (char *)record + row.offset;
        row.key = row.key ? row.key : name;
        if ((row.applies && !row.applies(from->all, record)) ||
            (!value && (row.optional || from->format < row.since))) {
            if (row.type == FIELD_TEXT) {
                *(char **)place = g_strdup("");
            }
        } else if (row.type == FIELD_FIGURES) {
            read_figures(from, object, place);
        } else if (row.type == FIELD_LIST) {
            size_t count = json_array_size(get_array(from, object, row.key));
            char *items = *(char **)place = g_malloc0_n(count, row.element->size);
            FIELD_OF(size_t, record, row.count_offset) = count;
            for (size_t i = 0; i < count; i++) {
                read_record(from, json_array_get(value, i), row.key, row.element,
                            items + i * row.element->size);
            }
        } else {
            read_single(from, value, &row, place);
        }
    }
}

static void read_run(reader *from, const json_t *root) {
    const field format = {"format_version", FIELD_COUNT, .least = 1, .most = UINT32_MAX};
    read_single(from, json_object_get(root, format.key), &format, &from->format);
    if (from->format > RESULTS_FORMAT_VERSION) {
        snprintf(from->error->message, sizeof from->error->message,
                 "%s has format version %u, and this floodbench reads up to %d; upgrade it",
                 from->file, from->format, RESULTS_FORMAT_VERSION);
        from->failed = true;
    }
    read_record(from, root, NULL, &run_form, from->all);
    if (from->format == 1) { /* which knew one method and one baseline */
        run_facts *run = &from->all->run;
        g_free(run->method);
        g_free(run->baseline);
        run->method = g_strdup(strcmp(run->mode, "race") == 0 ? "" : METHOD_WARM);
        run->baseline = g_strdup(BASELINE_VARIANT);
    }
    const field others = {"other_machines", FIELD_COUNT, .most = MOST_MACHINES};
    if (json_object_get(root, others.key)) {
        read_single(from, json_object_get(root, others.key), &others, &from->other_machines);
    }
    const json_t *described = json_object_get(root, "described");
    if (described) {
        fb_problem_info info = {.problem = FB_PROBLEM_COUNT}; /* any that the library lacks */
        read_record(from, described, NULL, &described_form, &info);
        results_set_described(from->all, &info);
        record_free(&described_form, &info);
    }
}

static void read_contender_fields(reader *from, const json_t *object, contender *who) {
    read_record(from, object, NULL, &contender_form, who);
    require(from, who->threads > 0 || who->role == ROLE_COMMAND, "threads", "at least 1");
}

static void read_measurement_fields(reader *from, const json_t *object, measurement *read) {
    read_record(from, object, NULL, &measurement_form, read);
    require(from, read->anchor_index < MAX(from->all->contender_count, 1), "anchor",
            "the index of a contender");
    require(from, read->sitting < MAX(from->all->sitting_count, 1), "sitting",
            "the index of a sitting");
}

static void read_case_fields(reader *from, const json_t *object, result_case *read) {
    read_record(from, object, NULL, &case_form, read);
    require(from, fb_shape_cells(read->shape) <= FB_MAX_CELLS, "cols",
            "small enough for a grid of 2^30 cells");
    const uint32_t bytes = read->shape.cell_bytes, touching = read->connectivity;
    require(from,
            bytes <= 1 || (results_problem(from->all, read->problem)->has_values &&
                           (bytes & (bytes - 1)) == 0),
            "cell_bits", "a width that the problem has");
    bool volume = read->shape.layers > 1;
    require(from,
            touching == 0 || (volume ? touching == 6 || touching == 18 || touching == 26
                                     : touching == 4 || touching == 8),
            "connectivity", volume ? "6, 18 or 26" : "4 or 8");
}

bool read_part(results *all, const json_t *line, result_case *facts, contender *who,
               measurement *part, results_error *error) {
    reader from = {all, error, "the line", .format = RESULTS_FORMAT_VERSION};
    read_case_fields(&from, json_object_get(line, "case"), facts);
    read_contender_fields(&from, json_object_get(line, "contender"), who);
    read_measurement_fields(&from, json_object_get(line, "part"), part);
    return !from.failed;
}

static void read_contender(reader *from, const json_t *object) {
    contender who = {0};
    read_contender_fields(from, object, &who);
    size_t next = from->all->contender_count;
    require(from, results_add_contender(from->all, &who) == next && next < MOST_CONTENDERS,
            "contenders", "all different, and at most 4096");
    record_free(&contender_form, &who);
}

static void read_measurement(reader *from, const json_t *object, size_t case_index) {
    measurement read = {.case_index = case_index};
    read_measurement_fields(from, object, &read);
    require(from,
            read.contender_index < from->all->contender_count &&
                !find_measurement(from->all, case_index, read.contender_index),
            "contender", "the index of a contender, once in a case");
    require(from, read.status != RESULT_OK || read.sample_count > 0, metrics[METRIC_TIME].key,
            "an array of at least one time");
    if (!from->failed) {
        results_add_measurement(from->all, &read);
    }
    record_free(&measurement_form, &read);
}

static void read_case(reader *from, const json_t *object) {
    result_case read = {0};
    read_case_fields(from, object, &read);
    size_t index = results_add_case(from->all, &read);
    record_free(&case_form, &read);
    const json_t *measurements = get_array(from, object, "measurements");
    for (size_t i = 0; i < json_array_size(measurements) && !from->failed; i++) {
        read_measurement(from, json_array_get(measurements, i), index);
    }
}

static void read_samples(reader *from, const json_t *root) {
    const json_t *contenders = get_array(from, root, "contenders");
    for (size_t i = 0; i < json_array_size(contenders) && !from->failed; i++) {
        read_contender(from, json_array_get(contenders, i));
    }
    const json_t *cases = get_array(from, root, "cases");
    for (size_t i = 0; i < json_array_size(cases) && !from->failed; i++) {
        read_case(from, json_array_get(cases, i));
    }
}

typedef void part_reader(reader *from, const json_t *root);

/* A failure frees all that has been read. */
static bool parse_part(reader *from, const char *file, const char *text, size_t size,
                       part_reader *read) {
    from->file = file;
    json_error_t fault;
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0; /* an editor's */
    json_auto_t *root = json_loadb(text + mark, size - mark, JSON_REJECT_DUPLICATES, &fault);
    if (root) {
        read(from, root);
    } else {
        snprintf(from->error->message, sizeof from->error->message,
                 "%s is damaged at line %d, column %d: %s", file, fault.line, fault.column,
                 fault.text);
    }
    if (!root || from->failed) {
        results_free(from->all);
    }
    return root && !from->failed;
}

static bool load_part(reader *from, const char *folder, const char *name, part_reader *read) {
    g_autofree char *path = g_strdup_printf("%s/%s", folder, name);
    bool special =
        g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR);
    size_t size = 0;
    g_autofree char *text = special ? NULL : read_whole_file(path, &size);
    if (!text) {
        snprintf(from->error->message, sizeof from->error->message, "cannot read %s: %s", path,
                 special ? "it is not a regular file" : strerror(errno));
        results_free(from->all);
    }
    return text && parse_part(from, path, text, size, read);
}

bool results_parse(const char *run_json, size_t run_size, const char *samples_json,
                   size_t samples_size, results *loaded, results_error *error) {
    *loaded = (results){0};
    reader from = {.all = loaded, .error = error};
    return parse_part(&from, "run.json", run_json, run_size, read_run) &&
           parse_part(&from, "samples.json", samples_json, samples_size, read_samples);
}

static bool load_machine(reader *from, const char *folder) {
    return load_part(from, folder, "run.json", read_run) &&
           load_part(from, folder, "samples.json", read_samples);
}

bool results_load(const char *folder, results *loaded, results_error *error) {
    *loaded = (results){0};
    reader from = {.all = loaded, .error = error};
    if (!load_machine(&from, folder)) {
        g_autofree char *journal = g_build_filename(folder, JOURNAL_NAME, NULL);
        if (from.format == 0 && g_file_test(journal, G_FILE_TEST_EXISTS)) {
            snprintf(error->message, sizeof error->message,
                     "the run in %s has not finished; give its command again, with --resume",
                     folder);
        }
        return false;
    }
    loaded->other_machines = g_new0(results, from.other_machines);
    for (size_t i = 0; i < from.other_machines; i++) {
        g_autofree char *inner = g_strdup_printf("%s/" OTHER_MACHINE_FOLDER, folder, i + 2);
        if (!load_machine(&(reader){.all = &loaded->other_machines[i], .error = error}, inner)) {
            results_free(loaded);
            return false;
        }
        loaded->other_machine_count++;
    }
    return true;
}
