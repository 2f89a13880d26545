/* Reading a results folder. Every value is checked here, so that the rest can trust the model.
 * Unknown keys are ignored, which lets a format version gain some. */
#include "bench/results/results.h"

#include "bench/base/files.h"
#include "bench/base/memory.h"

#include <errno.h>
#include <inttypes.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double most_figure = 1e15;
enum { MOST_CONTENDERS = 4096 };

/* Keeps the first fault. After it the getters return harmless values, so callers check once. */
typedef struct reader {
    const char *file;
    results_error *error;
    bool failed;
} reader;

static void reject(reader *from, const char *key, const char *expected) {
    if (!from->failed) {
        snprintf(from->error->message, sizeof from->error->message,
                 "%s is damaged: \"%s\" should be %s", from->file, key, expected);
    }
    from->failed = true;
}

static char *get_text(reader *from, const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    if (!text) {
        reject(from, key, "a string");
    }
    return (char *)(text ? text : "");
}

static char *get_optional_text(reader *from, const json_t *object, const char *key) {
    return json_object_get(object, key) ? get_text(from, object, key) : "";
}

static double check_number(reader *from, const json_t *value, const char *key, double least,
                           double most) {
    double number = json_number_value(value);
    if (!json_is_number(value) || number < least || number > most) {
        char expected[80];
        snprintf(expected, sizeof expected, "a number from %.10g to %.10g", least, most);
        reject(from, key, expected);
        return least;
    }
    return number;
}

static double get_number(reader *from, const json_t *object, const char *key, double least,
                         double most) {
    return check_number(from, json_object_get(object, key), key, least, most);
}

static double get_optional_number(reader *from, const json_t *object, const char *key) {
    return json_object_get(object, key) ? get_number(from, object, key, 0, most_figure) : 0;
}

static uint32_t get_count(reader *from, const json_t *object, const char *key, uint32_t least,
                          uint32_t most) {
    if (!json_is_integer(json_object_get(object, key))) {
        reject(from, key, "a whole number");
    }
    return (uint32_t)get_number(from, object, key, least, most);
}

static bool get_flag(reader *from, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_boolean(value)) {
        reject(from, key, "true or false");
    }
    return json_is_true(value);
}

static const json_t *get_array(reader *from, const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_array(value)) {
        reject(from, key, "an array");
    }
    return value;
}

/* Jansson takes NULL for an empty array. */
static const json_t *get_optional_array(reader *from, const json_t *object, const char *key) {
    return json_object_get(object, key) ? get_array(from, object, key) : NULL;
}

static int get_choice(reader *from, const json_t *object, const char *key, const char *const *names,
                      int count) {
    const char *text = get_text(from, object, key);
    for (int i = 0; i < count; i++) {
        if (strcmp(text, names[i]) == 0) {
            return i;
        }
    }
    reject(from, key, "one of its known names");
    return 0;
}

/* JSON readers lose the low bits of a 64-bit number, so these are strings. */
static uint64_t get_digits(reader *from, const json_t *object, const char *key, int base) {
    const char *text = get_text(from, object, key);
    errno = 0;
    uint64_t value = strtoull(text, NULL, base);
    if (errno || !*text || text[strspn(text, base == 16 ? "0123456789abcdef" : "0123456789")]) {
        reject(from, key, "the digits of a 64-bit number");
    }
    return value;
}

static void read_inputs_and_plugins(reader *from, const json_t *root, results *all) {
    const json_t *skipped = get_optional_array(from, root, "skipped");
    for (size_t i = 0; i < json_array_size(skipped); i++) {
        const json_t *file = json_array_get(skipped, i);
        results_add_skipped(all, get_text(from, file, "name"), get_text(from, file, "reason"));
    }
    const json_t *plugins = get_optional_array(from, root, "plugins");
    for (size_t i = 0; i < json_array_size(plugins); i++) {
        const json_t *plugin = json_array_get(plugins, i);
        results_add_plugin(all, get_text(from, plugin, "name"), get_text(from, plugin, "file"),
                           get_digits(from, plugin, "hash", 16),
                           get_text(from, plugin, "parameters"),
                           get_optional_text(from, plugin, "isa"));
    }
}

/* Any number will do that the library does not use. */
static void read_described(reader *from, const json_t *object, results *all) {
    fb_problem_info info = {.problem = FB_PROBLEM_COUNT, .name = get_text(from, object, "name")};
    info.judge_side = get_count(from, object, "judge_side", 0, FB_MAX_SIDE);
    info.time_limit_ms = get_count(from, object, "time_limit_ms", 0, UINT32_MAX);
    info.memory_limit_mb = get_count(from, object, "memory_limit_mb", 0, UINT32_MAX);
    results_set_described(all, &info);
}

static void read_run(reader *from, const json_t *root, results *all) {
    uint32_t version = get_count(from, root, "format_version", 1, UINT32_MAX);
    if (version > RESULTS_FORMAT_VERSION) {
        snprintf(from->error->message, sizeof from->error->message,
                 "%s has format version %" PRIu32
                 ", and this floodbench reads up to %d; upgrade it",
                 from->file, version, RESULTS_FORMAT_VERSION);
        from->failed = true;
    }
    for (size_t i = 0; i < RUN_TEXT_COUNT; i++) {
        const run_text_field *field = &run_text_fields[i];
        bool implied = field->in_format_1 && !json_object_get(root, field->key) &&
                       (version == 1 || !*field->in_format_1);
        *run_text(&all->run, i) =
            copy_text(implied ? field->in_format_1 : get_text(from, root, field->key));
    }
    if (version == 1 && strcmp(all->run.mode, "race") == 0) {
        *all->run.method = '\0';
    }
    all->run.with_stats = version > 1 && get_flag(from, root, "with_stats");
    read_inputs_and_plugins(from, root, all);
    if (json_object_get(root, "described")) {
        read_described(from, json_object_get(root, "described"), all);
    }
    all->run.cores = get_count(from, root, "cores", 1, 1u << 20);
    all->run.seconds = get_number(from, root, "seconds", 0, 1e9);
    all->run.other_load = get_number(from, root, "other_load", 0, 1u << 20);
    all->run.interrupted = get_flag(from, root, "interrupted");
}

static void read_contender(reader *from, const json_t *object, results *all) {
    contender who = {0};
    who.kind = (timing_kind)get_choice(from, object, "kind", timing_kind_names, TIMING_KIND_COUNT);
    who.role = (contender_role)get_choice(from, object, "role", role_names, ROLE_COUNT);
    who.name = get_text(from, object, "name");
    who.threads = get_count(from, object, "threads", who.role != ROLE_COMMAND, FB_MAX_THREADS);
    who.limit_seconds = get_optional_number(from, object, "limit_seconds");
    who.limit_mb = get_optional_number(from, object, "limit_mb");
    size_t next = all->contender_count;
    if (results_add_contender(all, &who) != next || next == MOST_CONTENDERS) {
        reject(from, "contenders", "all different, and at most 4096");
    }
}

static void read_figures(reader *from, const json_t *object, measurement *read) {
    const char *times = metrics[METRIC_TIME].key;
    const json_t *samples = json_object_get(object, times);
    read->sample_count = json_array_size(samples);
    if (read->sample_count == 0) {
        reject(from, times, "an array of at least one time");
    }
    read->samples = allocate_zeroed(read->sample_count, sizeof *read->samples);
    for (size_t i = 0; i < read->sample_count; i++) {
        read->samples[i] = check_number(from, json_array_get(samples, i), times, 1, most_figure);
    }
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        if (id != METRIC_TIME) {
            read->figures[id] = get_optional_number(from, object, metrics[id].key);
        }
    }
    read->strips = (uint32_t)get_optional_number(from, object, "strips");
    const json_t *phases = get_optional_array(from, object, "phases");
    read->phase_count = json_array_size(phases);
    read->phases = allocate_zeroed(read->phase_count, sizeof *read->phases);
    for (size_t i = 0; i < read->phase_count; i++) {
        const json_t *phase = json_array_get(phases, i);
        read->phases[i] = (phase_time){get_text(from, phase, "name"),
                                       get_number(from, phase, "ns", 0, most_figure)};
    }
}

static void read_measurement(reader *from, const json_t *object, results *all) {
    measurement read = {.case_index = all->case_count - 1};
    read.contender_index = get_count(from, object, "contender", 0, UINT32_MAX);
    if (read.contender_index >= all->contender_count ||
        find_measurement(all, read.case_index, read.contender_index)) {
        reject(from, "contender", "the index of a contender, once in a case");
    }
    read.status =
        (result_status)get_choice(from, object, "status", status_names, RESULT_STATUS_COUNT);
    if (read.status == RESULT_OK) {
        read_figures(from, object, &read);
    } else {
        read.detail = get_text(from, object, "detail");
    }
    if (read.status == RESULT_TIMEOUT) {
        read.limit_ns = get_number(from, object, "limit_ns", 1, most_figure);
    }
    if (!from->failed) {
        results_add_measurement(all, &read);
    }
    free(read.samples);
    free(read.phases);
}

static void read_case(reader *from, const json_t *object, results *all) {
    const char *name = get_text(from, object, "problem");
    const fb_problem_info *problem = all->described && strcmp(all->described->info.name, name) == 0
                                         ? &all->described->info
                                         : fb_problem_find(name);
    if (!problem) {
        reject(from, "problem", "the name of a problem");
        return;
    }
    result_case read = {.problem = problem->problem};
    read.input = get_text(from, object, "input");
    read.from_file = get_flag(from, object, "from_file");
    read.data_set = read.from_file ? get_optional_text(from, object, "data_set") : "";
    read.reading = get_optional_text(from, object, "reading");
    read.rows = get_count(from, object, "rows", 1, FB_MAX_SIDE);
    read.cols = get_count(from, object, "cols", 1, FB_MAX_SIDE);
    if ((uint64_t)read.rows * read.cols > FB_MAX_CELLS) {
        reject(from, "cols", "small enough for a grid of 2^30 cells");
    }
    if (results_problem(all, read.problem)->has_connectivity) {
        read.connectivity = get_count(from, object, "connectivity", 4, 8);
    }
    read.many_valued =
        results_problem(all, read.problem)->has_values && get_flag(from, object, "many_valued");
    if (json_object_get(object, "cell_bits")) {
        read.cell_bits = get_count(from, object, "cell_bits", 8, 64);
        if (read.cell_bits % 8 != 0 ||
            !fb_descriptor_with_width(read.problem, read.cell_bits / 8)) {
            reject(from, "cell_bits", "a width that the problem has");
        }
    }
    if (read.connectivity % 4 != 0) {
        reject(from, "connectivity", "4 or 8");
    }
    read.seed = get_digits(from, object, "seed", 10);
    read.hash = get_digits(from, object, "hash", 16);
    if (json_object_get(object, "sweep")) {
        read.sweep = (sweep_kind)get_choice(from, object, "sweep", sweep_names, SWEEP_KIND_COUNT);
        read.position = get_number(from, object, "position", -1e18, 1e18);
        read.parameter = get_optional_text(from, object, "parameter");
        read.series = get_optional_text(from, object, "series");
    }
    results_add_case(all, &read);
    const json_t *measurements = get_array(from, object, "measurements");
    for (size_t i = 0; i < json_array_size(measurements) && !from->failed; i++) {
        read_measurement(from, json_array_get(measurements, i), all);
    }
}

static void read_samples(reader *from, const json_t *root, results *all) {
    const json_t *contenders = get_array(from, root, "contenders");
    for (size_t i = 0; i < json_array_size(contenders) && !from->failed; i++) {
        read_contender(from, json_array_get(contenders, i), all);
    }
    const json_t *cases = get_array(from, root, "cases");
    for (size_t i = 0; i < json_array_size(cases) && !from->failed; i++) {
        read_case(from, json_array_get(cases, i), all);
    }
}

typedef void (*part_reader)(reader *from, const json_t *root, results *all);

static bool parse_part(const char *file, const char *text, size_t size, part_reader read,
                       results *all, results_error *error) {
    reader from = {file, error, false};
    json_error_t fault;
    json_t *root = json_loadb(text, size, JSON_REJECT_DUPLICATES, &fault);
    if (root) {
        read(&from, root, all);
        json_decref(root);
    } else {
        snprintf(error->message, sizeof error->message, "%s is damaged at line %d, column %d: %s",
                 file, fault.line, fault.column, fault.text);
    }
    return root && !from.failed;
}

static bool load_part(const char *folder, const char *name, part_reader read, results *all,
                      results_error *error) {
    char *path = format_text("%s/%s", folder, name);
    struct stat status;
    bool special = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    size_t size = 0;
    char *text = special ? NULL : read_whole_file(path, &size);
    if (!text) {
        snprintf(error->message, sizeof error->message, "cannot read %s: %s", path,
                 special ? "it is not a regular file" : strerror(errno));
    }
    bool loaded = text && parse_part(path, text, size, read, all, error);
    free(text);
    free(path);
    return loaded;
}

static bool keep_if(bool whole, results *loaded) {
    if (!whole) {
        results_free(loaded);
    }
    return whole;
}

bool results_parse(const char *run_json, size_t run_size, const char *samples_json,
                   size_t samples_size, results *loaded, results_error *error) {
    *loaded = (results){0};
    return keep_if(
        parse_part("run.json", run_json, run_size, read_run, loaded, error) &&
            parse_part("samples.json", samples_json, samples_size, read_samples, loaded, error),
        loaded);
}

bool results_load(const char *folder, results *loaded, results_error *error) {
    *loaded = (results){0};
    return keep_if(load_part(folder, "run.json", read_run, loaded, error) &&
                       load_part(folder, "samples.json", read_samples, loaded, error),
                   loaded);
}
