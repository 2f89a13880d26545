/* Finding a pattern by name. */
#include "generators/patterns.h"

#include "core/error.h"
#include "generators/staging.h"

#include <string.h>

static pattern_info describe(fb_problem problem, const pattern *row) {
    pattern_info info = {row->name, row->worst_for, row->parameters, 0, false};
    for (size_t i = 0; i < MOST_PARAMETERS && row->parameters[i].name; i++) {
        info.parameter_count++;
        info.many_valued |= problem == FB_LABEL && strcmp(row->parameters[i].name, "values") == 0;
    }
    return info;
}

size_t pattern_count(fb_problem problem) {
    size_t count = 0;
    while (catalogue_at(problem, count)) {
        count++;
    }
    return count;
}

pattern_info pattern_at(fb_problem problem, size_t index) {
    const pattern *row = catalogue_at(problem, index);
    return row ? describe(problem, row) : (pattern_info){0};
}

static fb_status look_up(fb_problem problem, const char *spec, const pattern **found,
                         pattern_settings *settings, fb_error *error) {
    if (!spec || !fb_problem_describe(problem)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a pattern needs a known problem and a name");
    }
    size_t length = strcspn(spec, ":");
    for (size_t i = 0; (*found = catalogue_at(problem, i)); i++) {
        if (spells(spec, length, (*found)->name)) {
            return settings_parse(describe(problem, *found),
                                  spec[length] ? spec + length + 1 : NULL, settings, error);
        }
    }
    return FB_FAIL(error, FB_ERROR_ARGUMENT, "%s has no pattern '%.*s'",
                   fb_problem_describe(problem)->name, length < 80 ? (int)length : 80, spec);
}

fb_status pattern_find(fb_problem problem, const char *spec, pattern_info *info, fb_error *error) {
    const pattern *row = NULL;
    pattern_settings settings;
    fb_status status = look_up(problem, spec, &row, &settings, error);
    if (status == FB_OK && info) {
        *info = settings.info;
    }
    return status;
}

fb_status pattern_generate(fb_problem problem, const char *spec, uint32_t rows, uint32_t cols,
                           uint64_t seed, fb_case *result, fb_error *error) {
    *result = (fb_case){0};
    const pattern *row = NULL;
    pattern_settings settings;
    fb_status status = look_up(problem, spec, &row, &settings, error);
    return status == FB_OK
               ? case_from_pattern(problem, row, &settings, rows, cols, seed, result, error)
               : status;
}
