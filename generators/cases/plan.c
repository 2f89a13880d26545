/* The sizes and the patterns that a plan allows. */
#include "generators/cases/cases.h"

case_plan judge_plan(fb_problem problem, uint64_t seed) {
    return (case_plan){.problem = problem, .size = full_size(staging_of(problem)), .seed = seed};
}

fb_status check_plan(const case_plan *plan, fb_error *error) {
    return check_case_size(staging_of(plan->problem), plan->size, error);
}

fb_shape plan_fit(const case_plan *plan, fb_shape size) {
    return fit_size(staging_of(plan->problem), size, plan->size);
}

fb_status blank_case(const case_plan *plan, fb_shape size, fb_case *result, fb_error *error) {
    return create_case(staging_of(plan->problem), plan_fit(plan, size), result, error);
}

void print_case_size(FILE *stream, const fb_case *instance) {
    const staging *row = staging_of(instance->input.problem);
    fputs(fb_size_text(fb_input_shape(&instance->input)).text, stream);
    if (row->print_cast) {
        row->print_cast(stream, instance);
    }
}

const char *planned_pattern(const case_plan *plan, size_t index) {
    if (!plan->binary) {
        return pattern_for(plan->problem, plan->size, index).name;
    }
    pattern_info info;
    for (size_t i = 0; (info = pattern_for(plan->problem, plan->size, i)).name; i++) {
        if (!info.many_valued && index-- == 0) {
            break;
        }
    }
    return info.name;
}

size_t planned_pattern_count(const case_plan *plan) {
    size_t count = 0;
    while (planned_pattern(plan, count)) {
        count++;
    }
    return count;
}
