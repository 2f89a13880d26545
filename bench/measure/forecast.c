/* How long a run will take. Each kernel is timed once on a small grid of noise, and its time is
 * scaled by the cells. Patterns differ by far more than the sum over them does. */
#include "bench/measure/run.h"

#include "bench/base/progress.h"
#include "generators/patterns.h"

#include <math.h>

enum { PROBE_SIDE = 256, PROBE_LAYERS = 16, CALLS_IN_A_SAMPLE = 4 };
/* Seconds for a cell: to make and solve a case, to fill a worker's buffers, for a whole process. */
static const double preparing = 4e-8, placing = 4e-9, piping = 2e-8;

typedef struct speeds {
    GHashTable *per_cell; /* seconds, by problem and contender */
    double start;         /* the least that a sample has taken */
} speeds;

static double seconds_per_cell(speeds *known, const contender *who, const result_case *facts) {
    const bool volume = facts->shape.layers > 1;
    g_autofree char *key =
        g_strdup_printf("%d %d %u %s", facts->problem, volume, who->threads, who->name);
    double *found = g_hash_table_lookup(known->per_cell, key);
    if (found) {
        return *found;
    }
    found = g_new0(double, 1);
    g_hash_table_insert(known->per_cell, g_steal_pointer(&key), found);
    const fb_shape size = volume ? (fb_shape){PROBE_LAYERS, PROBE_SIDE / 4, PROBE_SIDE / 4, 1}
                                 : fb_flat_shape(PROBE_SIDE, PROBE_SIDE);
    fb_case probe;
    if (who->variant && pattern_generate(facts->problem, "noise", size, 1, &probe, NULL) == FB_OK) {
        probe.input.connectivity = facts->connectivity;
        const double limit = 0.2, started = seconds_now();
        const sample taken = time_on_case(who, &probe.input, limit, false);
        known->start = fmin(known->start, seconds_now() - started);
        *found = (taken.status == RESULT_TIMEOUT ? limit : taken.figures[METRIC_TIME] / 1e9) /
                 (double)fb_shape_cells(size);
        fb_case_free(&probe);
    }
    return *found;
}

static double seconds_for(speeds *known, const sampler *runner, const result_case *facts) {
    const double cells = (double)fb_shape_cells(facts->shape);
    const double call = cells * seconds_per_cell(known, &runner->who, facts);
    if (call > runner->limit_seconds) {
        return runner->limit_seconds;
    }
    if (runner->who.kind == TIMING_PROCESS) {
        return (runner->rounds + 1) * (6 * known->start + cells * piping + call);
    }
    const double calls = (double)CALLS_IN_A_SAMPLE / (call > 0.03 ? 2 : 1);
    return (runner->rounds + !runner->tried) * (known->start + cells * placing) +
           (runner->rounds * calls + !runner->tried) * call;
}

GArray *forecast_run(bench_run *run, const bench_setup *setup, const plan *cases) {
    g_autoptr(GHashTable) per_cell = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    speeds known = {per_cell, 0.05};
    GArray *forecasts = g_array_new(false, true, sizeof(forecast));
    for (size_t index = 0; index < cases->count; index++) {
        const result_case *facts = &cases->cases[index].facts;
        g_autoptr(GArray) missing = missing_samples(run, setup, cases, index);
        forecast next = {.contenders = missing->len};
        for (size_t i = 0; i < missing->len; i++) {
            next.samples += g_array_index(missing, sampler, i).rounds;
            next.seconds += seconds_for(&known, &g_array_index(missing, sampler, i), facts);
        }
        next.seconds += missing->len ? preparing * (double)fb_shape_cells(facts->shape) : 0;
        g_array_append_val(forecasts, next);
    }
    return forecasts;
}
