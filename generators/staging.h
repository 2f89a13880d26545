/* The step that turns a shape into a case of one problem. */
#ifndef FLOODBENCH_GENERATORS_STAGING_H
#define FLOODBENCH_GENERATORS_STAGING_H

#include "generators/catalogue.h"

fb_status case_from_pattern(fb_problem problem, const pattern *row,
                            const pattern_settings *settings, uint32_t rows, uint32_t cols,
                            uint64_t seed, fb_case *result, fb_error *error);

#endif
