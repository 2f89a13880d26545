/* A kernel's sample: one run of the worker. */
#include "bench/timing/sample.h"

#include "bench/support/programs.h"
#include "bench/timing/worker/protocol.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static void add_owned(text_list *words, char *word) {
    text_list_add(words, word);
    free(word);
}

static text_list worker_words(const entrant *runner, const stage *current) {
    text_list words = {0};
    if (runner->floodbench) {
        text_list_add(&words, runner->floodbench);
        text_list_add(&words, "bench");
        text_list_add(&words, WORKER_PROTOCOL);
    } else {
        add_owned(&words, require_helper("floodbench-worker", NULL));
    }
    text_list_add(&words, current->case_path);
    text_list_add(&words, runner->who.role == ROLE_FLOOR ? "" : runner->who.name);
    text_list_add(&words, runner->module ? runner->module : "");
    add_owned(&words, format_text("%u", runner->who.threads));
    text_list_add(&words, fb_isa_name(runner->isa));
    add_owned(&words, format_text("%.6f", runner->limit_seconds));
    return words;
}

/* These are the same in every record, and would double the size of a full run's folder. */
static void drop_constant_keys(json_t *record) {
    static const char *const keys[] = {
        "family_index", "per_family_instance_index", "run_name",      "run_type",
        "threads",      "repetition_index",          "aggregate_unit"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        json_object_del(record, keys[i]);
    }
}

static sample read_timing(const char *text) {
    char *json = NULL;
    sample taken = {.peak_memory = strtoull(text, &json, 10)};
    taken.record = json_loads(json, 0, NULL);
    const json_t *time = json_object_get(taken.record, "real_time");
    if (!json_is_number(time)) {
        json_decref(taken.record);
        return sample_with_status(RESULT_CRASH, "Google Benchmark's record has no time");
    }
    taken.nanoseconds = json_number_value(time);
    drop_constant_keys(taken.record);
    return taken;
}

static sample read_report(const char *report) {
    for (result_status status = 0; status < RESULT_STATUS_COUNT; status++) {
        size_t length = strlen(status_names[status]);
        if (strncmp(report, status_names[status], length) == 0 && report[length] == ' ') {
            const char *rest = report + length + 1;
            return status == RESULT_OK ? read_timing(rest) : sample_with_status(status, "%s", rest);
        }
    }
    return sample_with_status(RESULT_CRASH, "ended the process instead of returning");
}

sample sample_kernel(const entrant *runner, stage *current) {
    stage_for_kernels(current);
    text_list words = worker_words(runner, current);
    /* The worker keeps its own, exact limit. This one is for a plug-in that defeats it. */
    double cells = (double)current->facts.rows * current->facts.cols;
    child_result child = child_run(&(child_request){
        .argv = words.items,
        .time_limit = 3 * runner->limit_seconds + 10 + cells * 1e-7,
        .output_limit = 1 << 20,
    });
    if (child.outcome == CHILD_SIGNALED && child.code == SIGALRM) {
        child.outcome = CHILD_TIME_LIMIT;
    }
    sample taken = child.outcome == CHILD_EXITED && child.code == 0
                       ? read_report(child.output)
                       : failed_sample(&child, runner->limit_seconds);
    child_result_free(&child);
    text_list_free(&words);
    return taken;
}
