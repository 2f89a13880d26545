/* Checking a pattern named on the command line. It is apart from selection.c so that a
 * program which takes no pattern links no generator. */
#include "bench/subjects/selection.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "generators/staging.h"

#include <stdlib.h>
#include <string.h>

void require_pattern(fb_problem problem, const char *spec) {
    fb_error error = {0};
    if (pattern_find(problem, spec, NULL, &error) == FB_OK) {
        return;
    }
    size_t length = strcspn(spec, ":");
    char *known = NULL;
    for (fb_shape size = {.layers = 1}; size.layers <= 2; size.layers++) {
        pattern_info info;
        for (size_t i = 0; (info = pattern_for(problem, size, i)).name; i++) {
            if (spells(spec, length, info.name)) {
                die_with(NULL, &error);
            }
            if (size.layers == 1 || !info.flat) {
                add_to_comma_list(&known, "", info.name);
            }
        }
    }
    die(EXIT_USAGE, "unknown pattern '%.*s'; the patterns of %s are %s", (int)length, spec,
        descriptor_of(staging_of(problem))->info->name, known);
}
