/* A kernel's sample: one run of the worker. Before its first, a trial in a process of its own makes
 * one cold call on the case. That gives its memory, shows whether it is too slow to need warming
 * up, and takes a plug-in through the guards. */
#include "bench/measure/sample.h"

#include "bench/base/diagnostics.h"
#include "bench/base/programs.h"

#include <signal.h>

static double call_limit(const sampler *runner) {
    return runner->limit_seconds * (runner->counters ? runner->counters->slowdown : 1);
}

static void add_pair(GPtrArray *words, const char *key, const char *value) {
    if (value) {
        g_ptr_array_add(words, g_strconcat(key, "=", value, NULL));
    }
}

static GPtrArray *make_request(const sampler *runner, prepared_case *current) {
    const contender *who = &runner->who;
    bool cold = runner->cold || !runner->tried;
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    if (runner->floodbench) {
        g_ptr_array_add(words, g_strdup(runner->floodbench));
        g_ptr_array_add(words, g_strdup("bench"));
    } else {
        g_ptr_array_add(words, require_helper("floodbench-worker", "g++ and libbenchmark-dev"));
    }
    g_ptr_array_add(words, g_strdup(WORKER_PROTOCOL));
    add_pair(words, "case", scratch_path(current, SCRATCH_IMAGE));
    add_pair(words, "plugin", who->module ? who->module->argument : NULL);
    add_pair(words, "variant", who->variant && !who->module ? variant_argument(who) : NULL);
    add_pair(words, "setting", who->setting);
    g_ptr_array_add(words, g_strdup_printf("threads=%u", who->threads));
    add_pair(words, "isa", fb_isa_name(who->isa));
    g_ptr_array_add(words, g_strdup_printf("seconds=%.6f", call_limit(runner)));
    add_pair(words, "method", cold ? "cold" : runner->warm ? "warm" : "first");
    if (!cold && (!runner->warm || runner->counters)) {
        add_pair(words, "look-alikes", scratch_path(current, SCRATCH_LOOK_ALIKES));
    }
    if (!runner->tried && who->role == ROLE_PLUGIN) {
        add_pair(words, "spot-checks", scratch_path(current, SCRATCH_SPOT_CHECKS));
    }
    add_pair(words, "statistics", runner->statistics ? "yes" : NULL);
    add_pair(words, "phases", runner->phases ? "yes" : NULL);
    add_pair(words, "placed", runner->placed ? "yes" : NULL);
    add_pair(words, "counters", runner->counters ? runner->counters->name : NULL);
    if (runner->prefaults) {
        g_ptr_array_add(words, g_strdup_printf("prefault=%zu", runner->heap_growth));
    }
    g_ptr_array_add(words, NULL);
    return words;
}

/* Keys that are the same in every record would double the size of a full run's folder. */
static void read_record(sample *taken, const char *json, json_t *record) {
    static const char *const constant_keys[] = {"family_index",     "per_family_instance_index",
                                                "run_name",         "run_type",
                                                "repetition_index", "aggregate_unit"};
    json_auto_t *read = json_loads(json, 0, NULL);
    const json_t *time = json_object_get(read, "real_time");
    if (!json_is_number(time)) {
        *taken = sample_with_status(RESULT_CRASH, "Google Benchmark's record has no time");
        return;
    }
    taken->figures[METRIC_TIME] = json_number_value(time);
    for (size_t i = 0; i < COUNT_OF(constant_keys); i++) {
        json_object_del(read, constant_keys[i]);
    }
    json_object_update(record, read);
}

/* What follows the word and a space at the start of `text`, or NULL. */
static char *after(char *text, const char *word) {
    size_t length = strlen(word);
    return text && g_str_has_prefix(text, word) && text[length] == ' ' ? text + length + 1 : NULL;
}

/* "VALUE NAME" */
static void read_named(named_figure *list, size_t *count, char *text) {
    if (text && *count < MOST_NAMED_FIGURES) {
        named_figure *added = &list[(*count)++];
        added->value = strtod(text, &text);
        g_strlcpy(added->name, text + (*text == ' '), sizeof added->name);
    }
}

static void read_line(sample *taken, sampler *runner, char *line) {
    for (size_t metric = 0; metric < METRIC_COUNT; metric++) {
        const char *value = after(after(line, "figure"), metrics[metric].key);
        taken->figures[metric] = value ? strtod(value, NULL) : taken->figures[metric];
    }
    read_named(taken->phases, &taken->phase_count, after(line, "phase"));
    read_named(taken->counters, &taken->counter_count, after(line, "counter"));
    char *rest = after(line, "threads");
    if (rest) {
        taken->threads = (uint32_t)MIN(strtoul(rest, NULL, 10), FB_MAX_THREADS);
    }
    if ((rest = after(line, "counted-threads"))) {
        runner->counted_threads = (uint32_t)strtoul(rest, NULL, 10);
    }
    if ((rest = after(line, "prefault"))) {
        runner->prefaults = true;
        runner->heap_growth = strtoull(rest, NULL, 10);
    }
}

static sample read_reply(sampler *runner, char *reply, json_t *record) {
    for (result_status status = RESULT_OK + 1; status < RESULT_STATUS_COUNT; status++) {
        if (after(reply, status_names[status])) {
            return sample_with_status(status, "%s", after(reply, status_names[status]));
        }
    }
    char *rest = after(reply, status_names[RESULT_OK]);
    if (!rest) {
        return sample_with_status(RESULT_CRASH, "ended the process instead of returning");
    }
    sample taken = {0};
    while (rest && !after(rest, "record")) {
        read_line(&taken, runner, strsep(&rest, "\n"));
    }
    if (rest) {
        read_record(&taken, after(rest, "record"), record);
    }
    return taken;
}

static sample run_worker(sampler *runner, prepared_case *current, json_t *record) {
    g_autoptr(GPtrArray) words = make_request(runner, current);
    /* The worker keeps its own, exact limit. This one is for a plug-in that defeats it. */
    double cells = (double)fb_shape_cells(current->facts.shape);
    child_result child = child_run(&(child_request){
        .argv = (char **)words->pdata,
        .time_limit = 4 * call_limit(runner) + 10 + cells * 1e-7,
        .output_limit = 1 << 20,
    });
    if (child.outcome == CHILD_SIGNALED && child.code == SIGALRM) {
        child.outcome = CHILD_TIME_LIMIT;
    }
    json_object_clear(record);
    sample taken = child.outcome == CHILD_EXITED && child.code == 0
                       ? read_reply(runner, child.output, record)
                       : failed_own_sample(&child, call_limit(runner));
    child_result_free(&child);
    /* The library reports every team that it starts. A module's own threads it can't see. */
    if (taken.threads == 0) {
        taken.threads = runner->who.module && runner->who.threads > 1 ? runner->counted_threads : 1;
    }
    return taken;
}

sample sample_kernel(sampler *runner, prepared_case *current, json_t *record) {
    if (!runner->tried) {
        sampler plain = *runner;
        plain.counters = NULL;
        sample trial = run_worker(&plain, current, record);
        runner->tried = trial.status == RESULT_OK;
        runner->cold = trial.figures[METRIC_TIME] >= COLD_ENOUGH * runner->limit_seconds * 1e9;
        runner->peak_memory = (uint64_t)trial.figures[METRIC_PEAK_MEMORY];
        if (!runner->tried || (runner->cold && !runner->counters)) {
            return trial;
        }
    }
    bool prefaulted = runner->prefaults;
    sample taken = run_worker(runner, current, record);
    /* The case took a fraction of the limit in the trial, so a look-alike may be what ran out. */
    bool stalled = taken.status == RESULT_TIMEOUT && !runner->cold && !runner->warm;
    if (stalled || runner->prefaults != prefaulted) {
        runner->cold = stalled;
        taken = run_worker(runner, current, record);
    }
    taken.figures[METRIC_PEAK_MEMORY] = (double)runner->peak_memory;
    return taken;
}

sample time_on_case(const contender *who, const fb_input *input, double limit_seconds,
                    bool checked) {
    prepared_case current = {.facts = {.problem = fb_descriptor(input->problem)->info->problem,
                                       .from_file = true,
                                       .shape = fb_input_shape(input),
                                       .connectivity = input->connectivity},
                             .right.input = *input};
    fb_error error;
    bool confirm = strcmp(who->variant->name, REFERENCE_VARIANT) == 0;
    if (checked && solve_for_reference(&current.right, confirm, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    sampler runner = {.who = *who, .limit_seconds = limit_seconds, .tried = !checked};
    sample taken = sample_kernel(&runner, &current, NULL);
    prepared_case_free(&current);
    return taken;
}
