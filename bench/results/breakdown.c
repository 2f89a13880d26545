/* A mean over cases gives each the same weight, as the geometric mean of the times does: so it is
 * taken of shares of the time, and of counts per cell. */
#include "bench/results/breakdown.h"

#include "bench/results/names.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

double per_cell(const results *all, const measurement *measured, metric_id id) {
    const result_case *member = &all->cases[measured->case_index];
    return measured->figures[id] / (double)fb_shape_cells(member->shape);
}

/* Adds the name if it is new. */
static size_t phase_index(breakdown *parts, const char *name) {
    for (size_t i = 0; i < parts->phase_count; i++) {
        if (strcmp(parts->phases[i], name) == 0) {
            return i;
        }
    }
    parts->phases = g_realloc_n(parts->phases, parts->phase_count + 1, sizeof *parts->phases);
    parts->phases[parts->phase_count] = name;
    return parts->phase_count++;
}

/* All names come before the first row, which has a share for each. */
static breakdown start_breakdown(const results *all, const size_t *cases, size_t case_count) {
    breakdown parts = {.rows = g_new(breakdown_row, 1)}; /* never NULL */
    for (size_t who = 0; who < all->contender_count; who++) {
        for (size_t i = 0; i < case_count; i++) {
            const measurement *measured = find_measurement(all, cases[i], who);
            for (size_t k = 0; measured && k < measured->phase_count; k++) {
                phase_index(&parts, measured->phases[k].name);
            }
        }
    }
    return parts;
}

static void add_case(breakdown *parts, breakdown_row *row, const results *all,
                     const measurement *measured, double weight) {
    row->counted &= has_counters(measured->figures);
    row->phased &= measured->phase_count > 0;
    for (metric_id id = 0; id < METRIC_COUNT; id++) {
        row->per_cell[id] += weight * per_cell(all, measured, id);
    }
    for (size_t i = 0; i < measured->phase_count; i++) {
        /* The time as it was taken: that of a view may be scaled to another sitting. */
        double share = weight * measured->phases[i].nanoseconds / measured->figures[METRIC_TIME];
        double *total = &row->shares[phase_index(parts, measured->phases[i].name)];
        *total = fmax(*total, 0) + share;
        row->sum += share;
    }
}

/* The contender is ok on each of the cases. The row takes over `place`. */
static void add_row(breakdown *parts, const results *all, breakdown_row row, const size_t *cases,
                    size_t case_count) {
    row.counted = row.phased = true;
    row.shares = g_malloc0_n(parts->phase_count, sizeof *row.shares);
    for (size_t i = 0; i < parts->phase_count; i++) {
        row.shares[i] = -1;
    }
    for (size_t i = 0; i < case_count; i++) {
        add_case(parts, &row, all, find_measurement(all, cases[i], row.contender_index),
                 1 / (double)case_count);
    }
    size_t entered = 0;
    for (size_t i = 0; i < parts->phase_count; i++) {
        entered += row.shares[i] >= 0;
    }
    row.phased &= entered > 1 && row.sum > 0;
    parts->counted |= row.counted;
    parts->phased |= row.phased;
    parts->rows = g_realloc_n(parts->rows, parts->row_count + 1, sizeof row);
    parts->rows[parts->row_count++] = row;
}

static void add_measurement(breakdown *parts, const results *all, const measurement *measured,
                            char *place) {
    breakdown_row row = {.contender_index = measured->contender_index, .time = measured->time};
    row.place = place;
    add_row(parts, all, row, &measured->case_index, 1);
}

static bool is_ok(const measurement *measured) {
    return measured && measured->status == RESULT_OK;
}

breakdown break_down_group(const results *all, const result_group *group, bool each_case) {
    breakdown parts = start_breakdown(all, group->cases, group->case_count);
    for (size_t i = 0; i < (each_case ? group->case_count : 1); i++) {
        for (size_t k = 0; k < group->standing_count; k++) {
            const standing *entry = &group->standings[k];
            const measurement *own = find_measurement(all, group->cases[i], entry->contender_index);
            if (each_case && is_ok(own) && !entry->failed) {
                add_measurement(&parts, all, own, input_name(&all->cases[group->cases[i]]));
            } else if (!each_case && entry->status_counts[RESULT_OK] == group->case_count) {
                breakdown_row mean = {.contender_index = entry->contender_index,
                                      .time = entry->time};
                add_row(&parts, all, mean, group->cases, group->case_count);
            }
        }
    }
    return parts;
}

breakdown break_down_sweep(const results *all, const sweep *swept) {
    breakdown parts = start_breakdown(all, swept->cases, swept->case_count);
    for (const sweep_point *at = next_position(swept, NULL); at; at = next_position(swept, at)) {
        for (size_t i = 0; i < swept->curve_count; i++) {
            const measurement *measured = measured_at(&swept->curves[i], at->position);
            if (is_ok(measured)) {
                add_measurement(&parts, all, measured, position_label(all, swept, at));
            }
        }
    }
    return parts;
}

void breakdown_free(breakdown *parts) {
    for (size_t i = 0; i < parts->row_count; i++) {
        free(parts->rows[i].place);
        free(parts->rows[i].shares);
    }
    free(parts->rows);
    free(parts->phases);
    *parts = (breakdown){0};
}
