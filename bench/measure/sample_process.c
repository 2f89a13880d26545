/* A whole program's sample: one call of hyperfine. hyperfine neither checks answers, times out nor
 * knows a command's own memory, so the program is first run once without it. */
#include "bench/measure/sample.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/programs.h"
#include "bench/subjects/languages/program.h"
#include "bench/subjects/problems/problem.h"
#include "generators/problems/described_grids.h"

#include <unistd.h>

static const double seconds_per_sample = 0.04;
enum { MOST_RUNS = 5, MEMORY_ALLOWANCE = 4, BYTES_PER_CELL = 64 };

static struct {
    char *path;
    char version[32];
    bool runs_directly; /* from 1.14 */
    bool takes_input;   /* from 1.16 */
} hyperfine;

const char *require_hyperfine(void) {
    if (hyperfine.path) {
        return hyperfine.version;
    }
    hyperfine.path = require_tool("hyperfine", "hyperfine");
    child_result child = child_run(
        &(child_request){.argv = (char *[]){hyperfine.path, "--version", NULL}, .time_limit = 30});
    exit_if_interrupted();
    char *rest = NULL;
    bool named = sscanf(child.output, "hyperfine %31s", hyperfine.version) == 1;
    long major = strtol(hyperfine.version, &rest, 10);
    long minor = *rest == '.' ? strtol(rest + 1, NULL, 10) : 0;
    child_result_free(&child);
    if (!named || major * 1000 + minor < 1012) {
        die(EXIT_MACHINE, "%s is not hyperfine 1.12 or later (it says '%s'); install a newer one",
            hyperfine.path, hyperfine.version);
    }
    hyperfine.runs_directly = major * 1000 + minor >= 1014;
    hyperfine.takes_input = major * 1000 + minor >= 1016;
    return hyperfine.version;
}

static uint64_t memory_limit_of(const sampler *runner, const result_case *facts) {
    uint64_t judged = (uint64_t)problem_of(facts->problem)->info->memory_limit_mb << 20;
    return runner->who.limits.memory_mb > 0
               ? (uint64_t)(runner->who.limits.memory_mb * MEGABYTE)
               : MEMORY_ALLOWANCE * judged + BYTES_PER_CELL * fb_shape_cells(facts->shape);
}

/* Judges let a program's stack take all of its memory. */
static uint64_t stack_for(const sampler *runner, const prepared_case *current) {
    uint64_t judged = (uint64_t)problem_of(current->facts.problem)->info->memory_limit_mb << 20;
    return runner->who.limits.stack_mb > 0    ? (uint64_t)(runner->who.limits.stack_mb * MEGABYTE)
           : runner->who.role == ROLE_COMMAND ? judged
                                              : 0;
}

static size_t output_limit_of(const prepared_case *current) {
    return 4 * current->expected_size + 16 * total_cells(&current->instance) + (1 << 20);
}

static sample check_program(sampler *runner, const prepared_case *current, char *script) {
    child_result child = child_run(&(child_request){
        .argv = (char *[]){"/bin/sh", "-c", script, NULL},
        .time_limit = runner->limit_seconds,
        .memory_limit = memory_limit_of(runner, &current->facts),
        .stack_limit = stack_for(runner, current),
        .output_limit = output_limit_of(current),
    });
    sample checked = {0};
    fb_difference difference;
    if (child.outcome != CHILD_EXITED || child.code != 0) {
        checked = (runner->who.role == ROLE_COMMAND ? failed_sample : failed_own_sample)(
            &child, runner->limit_seconds);
    } else if (output_is_wrong(&current->instance,
                               (output_pair){current->expected, current->expected_size,
                                             child.output, child.output_size},
                               &difference)) {
        checked = sample_with_status(RESULT_WRONG, "%s", difference.text);
    } else {
        double runs = seconds_per_sample / child.wall_seconds;
        runner->runs = runs >= (double)MOST_RUNS ? MOST_RUNS : (unsigned)runs | 1;
        if (runner->runs == 1 && !hyperfine.runs_directly) {
            runner->runs = 3; /* it refuses a single run */
        }
        runner->peak_memory = child.peak_memory;
        runner->tried = true;
    }
    child_result_free(&child);
    return checked;
}

/* Before 1.14, hyperfine starts a shell and subtracts its time, which could leave 0. Our own shell
 * inside it keeps the figure from falling short, and the output goes to hyperfine's own pipe. */
static child_result run_hyperfine(const sampler *runner, const prepared_case *current,
                                  const char *script, char *export_path) {
    g_autofree char *runs = g_strdup_printf("%u", runner->runs), *quoted = shell_quote(script);
    g_autofree char *through_shell = g_strconcat("/bin/sh -c ", quoted, NULL);
    bool direct = hyperfine.takes_input && runner->who.role != ROLE_COMMAND;
    char *words[] = {hyperfine.path,
                     "--ignore-failure",
                     "--runs",
                     runs,
                     "--export-json",
                     export_path,
                     direct ? (char *)runner->who.command : through_shell,
                     hyperfine.runs_directly ? "--output=pipe" : "--show-output",
                     hyperfine.runs_directly ? "--shell=none" : NULL,
                     "--style=none",
                     direct ? "--input" : NULL,
                     current->paths[SCRATCH_TEXT],
                     NULL};
    return child_run(&(child_request){
        .argv = words,
        .time_limit = runner->limit_seconds * runner->runs + 5,
        .stack_limit = stack_for(runner, current),
        .output_limit = runner->runs * output_limit_of(current),
    });
}

/* With --ignore-failure, failed runs are in hyperfine's figures, so their codes are checked. */
static sample read_export(const sampler *runner, const char *path, json_t *record) {
    json_auto_t *root = json_load_file(path, 0, NULL);
    json_t *result = json_array_get(json_object_get(root, "results"), 0);
    const json_t *median = json_object_get(result, "median");
    const json_t *codes = json_object_get(result, "exit_codes");
    if (!json_is_number(median) || json_array_size(codes) != runner->runs) {
        die(EXIT_MACHINE, "hyperfine left no usable times in %s", path);
    }
    sample taken = {.figures = {[METRIC_TIME] = json_number_value(median) * 1e9,
                                [METRIC_PEAK_MEMORY] = (double)runner->peak_memory}};
    if (json_number_value(median) > runner->limit_seconds) {
        taken = failed_sample(&(child_result){.outcome = CHILD_TIME_LIMIT}, runner->limit_seconds);
    }
    for (size_t i = 0; i < runner->runs; i++) {
        const json_t *code = json_array_get(codes, i);
        if (!json_is_integer(code) || json_integer_value(code) != 0) {
            taken = sample_with_status(RESULT_CRASH, "exit status %d on a later run",
                                       (int)json_integer_value(code));
        }
    }
    json_object_del(result, "memory_usage_byte"); /* not the command's own */
    json_object_update(record, result);
    return taken;
}

sample sample_process(sampler *runner, prepared_case *current, json_t *record) {
    require_hyperfine();
    g_autofree char *input = shell_quote(scratch_path(current, SCRATCH_TEXT));
    g_autofree char *script =
        g_strdup_printf("exec <%s; %s%s", input, runner->who.role == ROLE_COMMAND ? "" : "exec ",
                        runner->who.command);
    sample taken = runner->tried ? (sample){0} : check_program(runner, current, script);
    if (taken.status != RESULT_OK) {
        return taken;
    }
    g_autofree char *export_path = g_build_filename(scratch_folder(), "hyperfine.json", NULL);
    child_result child = run_hyperfine(runner, current, script, export_path);
    if (child.outcome == CHILD_EXITED && child.code != 0) {
        die(EXIT_MACHINE, "hyperfine failed: %s", child.error_tail);
    }
    taken = child.outcome == CHILD_EXITED ? read_export(runner, export_path, record)
                                          : failed_sample(&child, runner->limit_seconds);
    child_result_free(&child);
    unlink(export_path);
    return taken;
}
