/* A kernel's sample: one run of the worker. Before its first, a trial in a process of its own makes
 * one cold call on the case. That gives its memory, shows whether it is too slow to need warming
 * up, and takes a plug-in through the guards. */
#include "bench/measure/sample.h"

#include "bench/base/diagnostics.h"
#include "bench/base/programs.h"
#include "bench/measure/contenders.h"
#include "bench/measure/counters/counters.h"
#include "bench/measure/reference.h"
#include "bench/measure/worker/protocol.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void add_owned(text_list *words, char *word) {
    text_list_add(words, word);
    free(word);
}

static void add_pair(text_list *words, const char *key, const char *value) {
    add_owned(words, format_text("%s=%s", key, value));
}

static double call_limit(const entrant *runner) {
    return runner->limit_seconds * (runner->counters ? runner->counters->slowdown : 1);
}

static void add_request(text_list *words, const entrant *runner, prepared_case *current) {
    const roster_entry *entry = runner->entry;
    bool cold = runner->cold || !runner->tried;
    text_list_add(words, WORKER_PROTOCOL);
    add_pair(words, "case", scratch_path(current, SCRATCH_IMAGE));
    if (entry && entry->loaded) {
        add_pair(words, "plugin", entry->module);
        add_pair(words, "setting", runner->setting ? runner->setting : "");
    } else if (entry) {
        add_pair(words, "variant", entry->variant->name);
    }
    add_owned(words, format_text("threads=%u", runner->who.threads));
    add_pair(words, "isa", fb_isa_name(runner->isa));
    add_owned(words, format_text("seconds=%.6f", call_limit(runner)));
    add_pair(words, "method", cold ? "cold" : runner->warm ? "warm" : "first");
    if (!cold && (!runner->warm || runner->counters)) {
        add_pair(words, "look-alikes", scratch_path(current, SCRATCH_LOOK_ALIKES));
    }
    if (!runner->tried && runner->who.role == ROLE_PLUGIN) {
        add_pair(words, "spot-checks", scratch_path(current, SCRATCH_SPOT_CHECKS));
    }
    add_pair(words, "statistics", runner->statistics ? "yes" : "");
    add_pair(words, "phases", runner->phases ? "yes" : "");
    add_pair(words, "projection", runner->who.role == ROLE_PROJECTION ? "yes" : "");
    add_pair(words, "counters", runner->counters ? runner->counters->name : "");
    if (runner->prefaults) {
        add_owned(words, format_text("prefault=%zu", runner->heap_growth));
    }
}

/* Keys that are the same in every record would double the size of a full run's folder. */
static void read_record(sample *taken, const char *json) {
    static const char *const constant_keys[] = {"family_index",     "per_family_instance_index",
                                                "run_name",         "run_type",
                                                "repetition_index", "aggregate_unit"};
    taken->record = json_loads(json, 0, NULL);
    const json_t *time = json_object_get(taken->record, "real_time");
    if (!json_is_number(time)) {
        json_decref(taken->record);
        *taken = sample_with_status(RESULT_CRASH, "Google Benchmark's record has no time");
        return;
    }
    taken->figures[METRIC_TIME] = json_number_value(time);
    for (size_t i = 0; i < COUNT_OF(constant_keys); i++) {
        json_object_del(taken->record, constant_keys[i]);
    }
}

/* What follows the word and a space at the start of `text`, or NULL. */
static char *after(char *text, const char *word) {
    size_t length = strlen(word);
    return text && strncmp(text, word, length) == 0 && text[length] == ' ' ? text + length + 1
                                                                           : NULL;
}

static void read_line(sample *taken, entrant *runner, char *line) {
    for (size_t metric = 0; metric < METRIC_COUNT; metric++) {
        const char *value = after(after(line, "figure"), metrics[metric].key);
        taken->figures[metric] = value ? strtod(value, NULL) : taken->figures[metric];
    }
    char *rest = after(line, "phase");
    if (rest && taken->phase_count < MOST_SAMPLE_PHASES) {
        size_t index = taken->phase_count++;
        taken->phases[index].nanoseconds = strtod(rest, &rest);
        snprintf(taken->phases[index].name, sizeof taken->phases[index].name, "%s",
                 rest + (*rest == ' '));
    }
    if ((rest = after(line, "strips"))) {
        taken->strips = (uint32_t)strtoul(rest, NULL, 10);
    }
    if ((rest = after(line, "prefault"))) {
        runner->prefaults = true;
        runner->heap_growth = strtoull(rest, NULL, 10);
    }
}

static sample read_success(entrant *runner, char *text) {
    sample taken = {0};
    while (text && !after(text, "record")) {
        read_line(&taken, runner, strsep(&text, "\n"));
    }
    if (text) {
        read_record(&taken, after(text, "record"));
    }
    return taken;
}

static sample read_reply(entrant *runner, char *reply) {
    for (result_status status = 0; status < RESULT_STATUS_COUNT; status++) {
        char *rest = after(reply, status_names[status]);
        if (rest) {
            return status == RESULT_OK ? read_success(runner, rest)
                                       : sample_with_status(status, "%s", rest);
        }
    }
    return sample_with_status(RESULT_CRASH, "ended the process instead of returning");
}

static sample run_worker(entrant *runner, prepared_case *current) {
    text_list words = {0};
    if (runner->floodbench) {
        text_list_add(&words, runner->floodbench);
        text_list_add(&words, "bench");
    } else {
        add_owned(&words, require_helper("floodbench-worker", "g++ and libbenchmark-dev"));
    }
    add_request(&words, runner, current);
    /* The worker keeps its own, exact limit. This one is for a plug-in that defeats it. */
    double cells = (double)current->facts.rows * current->facts.cols;
    child_result child = child_run(&(child_request){
        .argv = words.items,
        .time_limit = 4 * call_limit(runner) + 10 + cells * 1e-7,
        .output_limit = 1 << 20,
    });
    if (child.outcome == CHILD_SIGNALED && child.code == SIGALRM) {
        child.outcome = CHILD_TIME_LIMIT;
    }
    sample taken = child.outcome == CHILD_EXITED && child.code == 0
                       ? read_reply(runner, child.output)
                       : failed_own_sample(&child, call_limit(runner));
    child_result_free(&child);
    text_list_free(&words);
    return taken;
}

/* Returns the trial's sample. */
static sample try_kernel(entrant *runner, prepared_case *current) {
    entrant plain = *runner;
    plain.counters = NULL;
    sample trial = run_worker(&plain, current);
    runner->tried = trial.status == RESULT_OK;
    runner->cold = trial.figures[METRIC_TIME] >= COLD_ENOUGH * runner->limit_seconds * 1e9;
    runner->peak_memory = (uint64_t)trial.figures[METRIC_PEAK_MEMORY];
    return trial;
}

sample sample_kernel(entrant *runner, prepared_case *current) {
    if (!runner->tried) {
        sample trial = try_kernel(runner, current);
        if (!runner->tried || (runner->cold && !runner->counters)) {
            return trial;
        }
        json_decref(trial.record);
    }
    bool prefaulted = runner->prefaults;
    sample taken = run_worker(runner, current);
    /* The case took a fraction of the limit in the trial, so a look-alike may be what ran out. */
    bool stalled = taken.status == RESULT_TIMEOUT && !runner->cold && !runner->warm;
    if (stalled || runner->prefaults != prefaulted) {
        runner->cold = stalled;
        json_decref(taken.record);
        taken = run_worker(runner, current);
    }
    taken.figures[METRIC_PEAK_MEMORY] = (double)runner->peak_memory;
    return taken;
}

sample time_on_case(const roster_entry *entry, fb_isa isa, uint32_t threads, const fb_input *input,
                    double limit_seconds, bool checked) {
    prepared_case current = {.facts = {.problem = fb_descriptor(input->problem)->info->problem,
                                       .from_file = true,
                                       .rows = input->grid.rows,
                                       .cols = input->grid.cols,
                                       .connectivity = input->connectivity},
                             .right.input = *input};
    fb_error error;
    if (checked &&
        solve_for_reference(&current.right, strcmp(entry->variant->name, REFERENCE_VARIANT) == 0,
                            &error) != FB_OK) {
        die_with(NULL, &error);
    }
    entrant runner = {.who = kernel_contender(role_of(entry), NULL, threads),
                      .limit_seconds = limit_seconds,
                      .entry = entry,
                      .isa = isa,
                      .tried = !checked};
    sample taken = sample_kernel(&runner, &current);
    json_decref(taken.record);
    taken.record = NULL;
    prepared_case_free(&current);
    return taken;
}
