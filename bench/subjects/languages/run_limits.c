/* From a problem's limits and a language's allowances to the limits of a run. */
#include "bench/subjects/languages/run_limits.h"

#include "bench/base/memory.h"

run_limits base_limits(const fb_problem_info *problem) {
    return (run_limits){problem->time_limit_ms / 1000.0, problem->memory_limit_mb, 0};
}

run_limits limits_for(const language *lang, const program_rules *rules) {
    run_limits limits = rules->given;
    allowance seconds = lang ? lang->seconds : (allowance){1, 0};
    allowance megabytes = lang ? lang->megabytes : (allowance){1, 0};
    if (limits.seconds == 0) {
        limits.seconds = rules->base.seconds * seconds.factor + seconds.extra;
    }
    if (limits.memory_mb == 0) {
        limits.memory_mb = rules->base.memory_mb * megabytes.factor + megabytes.extra;
    }
    if (limits.stack_mb == 0) {
        limits.stack_mb = limits.memory_mb;
    }
    return limits;
}

void apply_limits(const run_limits *limits, child_request *request) {
    request->time_limit = limits->seconds;
    request->memory_limit = (uint64_t)(limits->memory_mb * MEGABYTE);
    request->stack_limit = (uint64_t)(limits->stack_mb * MEGABYTE);
}

char *describe_limits(const run_limits *limits) {
    return limits->stack_mb == limits->memory_mb
               ? format_text("%g s, %g MB", limits->seconds, limits->memory_mb)
               : format_text("%g s, %g MB, a stack of %g MB", limits->seconds, limits->memory_mb,
                             limits->stack_mb);
}
