/* Sorting the measurements of sweeps into curves, and fitting their growth. */
#include "bench/results/sweeps.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* Format 1 has no series, and sweeps density and grain on plain noise alone. */
static const char *series_of(const result_case *member) {
    bool pattern_varies = member->sweep == SWEEP_DENSITY || member->sweep == SWEEP_GRAIN;
    return *member->series || pattern_varies ? member->series : member->input;
}

static bool same_but_for_crossing(const result_case *first, const result_case *second) {
    return first->sweep == second->sweep && first->problem == second->problem &&
           first->connectivity == second->connectivity &&
           strcmp(first->parameter, second->parameter) == 0 &&
           strcmp(first->cross_parameter, second->cross_parameter) == 0 &&
           strcmp(series_of(first), series_of(second)) == 0;
}

static bool same_sweep(const result_case *first, const result_case *second) {
    return same_but_for_crossing(first, second) && first->cross_position == second->cross_position;
}

bool same_series(const results *all, const sweep *first, const sweep *second) {
    return same_but_for_crossing(&all->cases[first->cases[0]], &all->cases[second->cases[0]]);
}

/* Also enters the case, whose measurements come one after another. */
static sweep *sweep_for(const results *all, sweep_list *list, size_t case_index) {
    const result_case *member = &all->cases[case_index];
    size_t place = 0;
    while (place < list->count && !same_sweep(&all->cases[list->sweeps[place].cases[0]], member)) {
        place++;
    }
    if (place == list->count) {
        list->sweeps = g_realloc_n(list->sweeps, ++list->count, sizeof *list->sweeps);
        list->sweeps[place] = (sweep){.kind = member->sweep,
                                      .problem = member->problem,
                                      .series = series_of(member),
                                      .curves = g_new(sweep_curve, 1)};
    }
    sweep *found = &list->sweeps[place];
    if (found->case_count == 0 || found->cases[found->case_count - 1] != case_index) {
        found->cases = g_realloc_n(found->cases, found->case_count + 1, sizeof *found->cases);
        found->cases[found->case_count++] = case_index;
    }
    return found;
}

static sweep_curve *curve_for(const results *all, sweep *owner, size_t contender_index) {
    const contender *who = &all->contenders[contender_index];
    if (who->role == ROLE_PROJECTION) {
        return &owner->projection;
    }
    for (size_t i = 0; i < owner->curve_count; i++) {
        const contender *known = &all->contenders[owner->curves[i].contender_index];
        if (known == who || (varies_threads(owner) && known->kind == who->kind &&
                             strcmp(known->name, who->name) == 0)) {
            return &owner->curves[i];
        }
    }
    owner->curves = g_realloc_n(owner->curves, owner->curve_count + 1, sizeof *owner->curves);
    owner->curves[owner->curve_count] = (sweep_curve){.contender_index = contender_index};
    return &owner->curves[owner->curve_count++];
}

static void insert_point(sweep_curve *curve, sweep_point point) {
    size_t place = curve->point_count++;
    curve->points = g_realloc_n(curve->points, curve->point_count, sizeof point);
    for (; place > 0 && curve->points[place - 1].position > point.position; place--) {
        curve->points[place] = curve->points[place - 1];
    }
    curve->points[place] = point;
    curve->contender_index = curve->points[0].measured->contender_index;
}

static void fit_curve(sweep_curve *curve) {
    double *positions = g_malloc0_n(curve->point_count, sizeof *positions);
    double *times = g_malloc0_n(curve->point_count, sizeof *times);
    size_t count = 0;
    for (size_t i = 0; i < curve->point_count; i++) {
        if (curve->points[i].measured->status == RESULT_OK && curve->points[i].position > 0) {
            positions[count] = curve->points[i].position;
            times[count++] = curve->points[i].measured->time.value;
        }
    }
    curve->growth = fit_power_law(positions, times, count);
    if (curve->point_count > 1) {
        curve->rise = estimate_ratio(curve->points[curve->point_count - 1].measured->time,
                                     curve->points[0].measured->time);
    }
    free(positions);
    free(times);
}

sweep_list collect_sweeps(const results *all) {
    sweep_list list = {.sweeps = g_new(sweep, 1)}; /* never NULL, so that its end can be named */
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        const result_case *member = &all->cases[measured->case_index];
        if (member->sweep == SWEEP_NONE) {
            continue;
        }
        double threads = all->contenders[measured->contender_index].threads;
        sweep *owner = sweep_for(all, &list, measured->case_index);
        insert_point(
            curve_for(all, owner, measured->contender_index),
            (sweep_point){member->sweep == SWEEP_THREADS ? threads : member->position, measured});
    }
    for (size_t i = 0; i < list.count; i++) {
        for (size_t k = 0; k < list.sweeps[i].curve_count; k++) {
            fit_curve(&list.sweeps[i].curves[k]);
        }
    }
    return list;
}

void sweep_list_free(sweep_list *list) {
    for (size_t i = 0; i < list->count; i++) {
        for (size_t k = 0; k < list->sweeps[i].curve_count; k++) {
            free(list->sweeps[i].curves[k].points);
        }
        free(list->sweeps[i].projection.points);
        free(list->sweeps[i].curves);
        free(list->sweeps[i].cases);
    }
    free(list->sweeps);
    *list = (sweep_list){0};
}

const sweep_point *next_position(const sweep *swept, const sweep_point *previous) {
    const sweep_point *next = NULL;
    for (size_t i = 0; i < swept->curve_count; i++) {
        for (size_t at = 0; at < swept->curves[i].point_count; at++) {
            const sweep_point *point = &swept->curves[i].points[at];
            if ((!previous || point->position > previous->position) &&
                (!next || point->position < next->position)) {
                next = point;
            }
        }
    }
    return next;
}

const measurement *measured_at(const sweep_curve *curve, double position) {
    for (size_t at = 0; at < curve->point_count; at++) {
        if (curve->points[at].position == position) {
            return curve->points[at].measured;
        }
    }
    return NULL;
}

const sweep_curve *named_curve(const results *all, const sweep *swept, const char *name) {
    const sweep_curve *found = NULL;
    for (size_t i = 0; i < swept->curve_count; i++) {
        const contender *who = &all->contenders[swept->curves[i].contender_index];
        if (strcmp(who->name, name) == 0 &&
            (!found || who->threads > all->contenders[found->contender_index].threads)) {
            found = &swept->curves[i];
        }
    }
    return found;
}

const sweep_curve *floor_curve(const results *all, const sweep *swept, const sweep_curve *beside) {
    const sweep_curve *found = NULL;
    for (size_t i = 0; i < swept->curve_count; i++) {
        const contender *who = &all->contenders[swept->curves[i].contender_index];
        if (who->role == ROLE_FLOOR &&
            (who->threads == all->contenders[beside->contender_index].threads ||
             (!found && who->threads == 1))) {
            found = &swept->curves[i];
        }
    }
    return found;
}

estimate projected_gain(const results *all, const sweep *swept, const sweep_point *projected) {
    const sweep_curve *curve = named_curve(all, swept, all->run.default_variant);
    const measurement *alone = curve ? measured_at(curve, 1) : NULL;
    return alone ? estimate_ratio(alone->time, projected->measured->time) : (estimate){0};
}

weak_spot weakest_point(const results *all, const sweep *swept, const char *name) {
    const sweep_curve *curve = named_curve(all, swept, name);
    size_t baseline = find_baseline(all, TIMING_KERNEL);
    weak_spot weakest = {0};
    for (size_t at = 0; curve && curve->contender_index != baseline && at < curve->point_count;
         at++) {
        const measurement *own = curve->points[at].measured;
        const measurement *rival = find_measurement(all, own->case_index, baseline);
        estimate speedup = rival ? estimate_ratio(rival->time, own->time) : (estimate){0};
        if (speedup.value > 0 && (!weakest.point || speedup.value < weakest.speedup.value)) {
            weakest = (weak_spot){&curve->points[at], speedup};
        }
    }
    return weakest;
}

scaling worst_scaling(const results *all, const sweep_list *list, fb_problem problem,
                      const char *name) {
    scaling worst = {0};
    double steepest_rise = 0;
    for (size_t i = 0; i < list->count; i++) {
        const sweep *swept = &list->sweeps[i];
        const sweep_curve *curve = named_curve(all, swept, name);
        if (!curve || swept->kind != SWEEP_SCALING || swept->problem != problem) {
            continue;
        }
        for (size_t at = 0; at < curve->point_count && !worst.unfinished; at++) {
            if (curve->points[at].measured->status != RESULT_OK) {
                worst.unfinished = curve->points[at].measured;
            }
        }
        if (curve->rise.value > steepest_rise) {
            steepest_rise = curve->rise.value;
            worst.steepest = swept;
        }
    }
    return worst;
}
