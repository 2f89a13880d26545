/* floodbench-worker: one process, one sample of one kernel on one case. See protocol.h. */
#include "bench/measure/worker/worker.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"

#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { CASE, LOOK_ALIKES, SPOT_CHECKS, LIST_COUNT };
static const char *const list_keys[LIST_COUNT] = {"case", "look-alikes", "spot-checks"};

static const struct {
    const char *name;
    outcome (*take)(const job *work);
} methods[] = {{"cold", time_cold_call}, {"first", time_first_call}, {"warm", time_warm_calls}};

static char *const *words; /* of the request */
static int reply_descriptor;

void reply_print(const char *format, ...) {
    va_list values;
    va_start(values, format);
    int written = vdprintf(reply_descriptor, format, values);
    va_end(values);
    if (written < 0) {
        _exit(EXIT_MACHINE);
    }
}

/* Every reply ends by _exit, since a plug-in or its threads might crash or hang in exit handlers.
 */
void reply_failure(result_status status, const char *detail) {
    reply_print("%s %s", status_names[status], detail);
    _exit(EXIT_FINE);
}

/* NULL if the word is missing or empty. */
static const char *value_of(const char *key) {
    size_t length = strlen(key);
    for (char *const *word = words; *word; word++) {
        if (strncmp(*word, key, length) == 0 && (*word)[length] == '=' && (*word)[length + 1]) {
            return *word + length + 1;
        }
    }
    return NULL;
}

static _Noreturn void refuse(void) {
    die(EXIT_USAGE, "floodbench-worker is started by floodbench, not by hand");
}

static const char *required(const char *key) {
    const char *value = value_of(key);
    if (!value) {
        refuse();
    }
    return value;
}

static void apply_settings(loaded_plugin *module) {
    char *settings = value_of("setting") ? copy_text(value_of("setting")) : NULL;
    for (char *rest = settings; rest;) {
        const char *refusal = configure_variant(module, strsep(&rest, ","));
        if (refusal) {
            reply_failure(RESULT_UNSUPPORTED, refusal);
        }
    }
    free(settings);
}

/* Returns the module's path, or NULL. */
static const char *choose_variant(kernel *tested) {
    const char *path = NULL;
    if (value_of("plugin")) {
        plugin_spec spec = parse_plugin_spec(value_of("plugin"));
        tested->module = load_plugin(&spec, false);
        path = spec.path;
    } else if (value_of("variant")) {
        const loaded_plugin *found = load_built_in(value_of("variant"));
        if (!found) {
            reply_failure(RESULT_UNSUPPORTED, "this build has no such variant");
        }
        tested->module = *found;
    } else {
        tested->options.variant = &copy_floor;
        return NULL;
    }
    apply_settings(&tested->module);
    tested->options.variant = &tested->module.variant;
    return path;
}

/* The library would make this check within each call, at the variant's cost. */
static void require_binary_if_declared(kernel *tested, const fb_input *input) {
    if ((tested->options.variant->traits & FB_BINARY_ONLY) &&
        fb_descriptor(input->problem)->has_values && fb_has_many_values(input)) {
        reply_failure(RESULT_UNSUPPORTED, "takes binary grids only");
    }
    tested->options.flags |= FB_KNOWN_BINARY;
}

static void do_nothing(void *user) {
    (void)user;
}

static outcome take_sample(const job *work) {
    shim_time_batches((shim_step){do_nothing, NULL}, 1, 1); /* its start-up is not the kernel's */
    for (size_t i = 0; i < COUNT_OF(methods); i++) {
        if (strcmp(methods[i].name, required("method")) == 0) {
            return methods[i].take(work);
        }
    }
    refuse();
}

static void reply_with_figure(metric_id metric, double value) {
    reply_print("figure %s %.17g\n", metrics[metric].key, value);
}

static _Noreturn void reply_with_counts(const job *work) {
    static const metric_id rows[COUNTER_COUNT] = {[COUNTER_INSTRUCTIONS] = METRIC_INSTRUCTIONS,
                                                  [COUNTER_BRANCH_MISSES] = METRIC_BRANCH_MISSES,
                                                  [COUNTER_CACHE_MISSES] = METRIC_CACHE_MISSES};
    event_counts counted = count_one_call(work);
    reply_print("%s \n", status_names[RESULT_OK]);
    for (size_t i = 0; i < COUNTER_COUNT; i++) {
        reply_with_figure(rows[i], (double)counted.events[i]);
    }
    _exit(EXIT_FINE);
}

static _Noreturn void reply_with_outcome(const outcome *taken, uint32_t counted_threads) {
    reply_print("%s \n", status_names[RESULT_OK]);
    reply_with_figure(METRIC_TIME, taken->timing.nanoseconds);
    if (counted_threads > 0) {
        reply_print("counted-threads %" PRIu32 "\n", counted_threads);
    }
    if (taken->peak_memory > 0) {
        reply_with_figure(METRIC_PEAK_MEMORY, (double)taken->peak_memory);
    }
    if (value_of("phases")) {
        reply_with_phases();
    }
    if (taken->spoilt) {
        reply_print("prefault %zu\n", taken->heap_growth);
    }
    reply_with_observation();
    reply_print("record %s", taken->timing.record);
    _exit(EXIT_FINE);
}

static void open_counters(char **argv) {
    const counter_source *source = find_counter_source(value_of("counters"));
    if (!source) {
        refuse();
    }
    counters_open(source, argv, dirname(copy_text(required("case"))));
}

int main(int argc, char **argv) {
    if (argc <= 2 || strcmp(argv[1], WORKER_PROTOCOL) != 0) {
        refuse();
    }
    words = argv + 2;
    if (value_of("counters")) {
        open_counters(argv);
    }
    keep_freed_memory();
    /* What a plug-in prints must not get into the reply. */
    reply_descriptor = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    dup2(STDERR_FILENO, STDOUT_FILENO);

    image_list lists[LIST_COUNT] = {{0}};
    for (size_t i = 0; i < LIST_COUNT; i++) {
        const char *path = i == CASE ? required(list_keys[i]) : value_of(list_keys[i]);
        lists[i] = path ? map_case_images(path) : lists[i];
    }
    kernel tested = {.options = {.threads = (uint32_t)parse_whole("threads", required("threads"), 1,
                                                                  FB_MAX_THREADS),
                                 .isa = parse_isa(required("isa")),
                                 .flags = FB_KEEP_LABEL_ORDER},
                     .statistics = value_of("statistics"),
                     .limit_seconds = parse_real("seconds", required("seconds"), 1e-6, 1e9)};
    const char *growth = value_of("prefault");
    job work = {.tested = &tested,
                .call = {kernel_call, &tested},
                .right = lists[CASE].images,
                .look_alikes = lists[LOOK_ALIKES],
                .prefaults = growth,
                .heap_growth = growth ? parse_whole("prefault", growth, 0, SIZE_MAX) : 0,
                .module = choose_variant(&tested)};
    require_binary_if_declared(&tested, &work.right->input);
    kernel_allocate(&tested, lists, LIST_COUNT);
    observe_calls(&tested, value_of("phases"));
    work.call.run = value_of("phases") ? call_in_phases : kernel_call;
    if (value_of("placed")) {
        keep_threads_placed();
    }

    if (value_of("counters")) {
        reply_with_counts(&work);
    }
    outcome taken = take_sample(&work);
    if (taken.timing.nanoseconds < 0) {
        reply_failure(RESULT_CRASH, "Google Benchmark reported no time");
    }
    uint32_t counted_threads = 0;
    if (lists[SPOT_CHECKS].count > 0) {
        require_steady_answers(&tested, &lists[SPOT_CHECKS]);
        /* Last, so that what is observed is again a call on the case. */
        counted_threads = require_granted_threads(&tested, work.right);
    }
    reply_with_outcome(&taken, counted_threads);
}
