/* The sweeps: their times, growth with size, the worst shape, and projections. */
#include "bench/measure/tables_parts.h"

#include <stdlib.h>

static void print_heading(const results *all, const sweep *swept) {
    char *title = sweep_title(all, swept);
    print_line("%s, by %s", title, sweep_subject(all, swept));
    free(title);
}

static void print_points(const results *all, const sweep *swept) {
    columns table = {0};
    add_heading(&table, 'l', sweep_subject(all, swept));
    for (size_t i = 0; i < swept->curve_count; i++) {
        add_owned_heading(&table, 'r', curve_label(all, swept, &swept->curves[i]));
    }
    for (const sweep_point *at = next_position(swept, NULL); at; at = next_position(swept, at)) {
        add_owned_cell(&table, position_label(all, swept, at));
        for (size_t i = 0; i < swept->curve_count; i++) {
            add_outcome(&table, measured_at(&swept->curves[i], at->position));
        }
    }
    print_columns(&table);
}

static void print_growth(const results *all, const sweep *swept) {
    columns table = {0};
    add_heading(&table, 'l', "variant");
    add_heading(&table, 'l', "growth");
    add_heading(&table, 'r', "largest");
    add_heading(&table, 'r', "time");
    for (size_t i = 0; i < swept->curve_count; i++) {
        const sweep_curve *curve = &swept->curves[i];
        const measurement *last = curve->points[curve->point_count - 1].measured;
        add_owned_cell(&table, curve_label(all, swept, curve));
        add_owned_cell(&table, curve->growth.factor > 0
                                   ? format_text("cells^%.2f", curve->growth.exponent)
                                   : NULL);
        add_cell(&table, "%ux%u", all->cases[last->case_index].rows,
                 all->cases[last->case_index].cols);
        add_outcome(&table, last);
    }
    print_columns(&table);
}

static void print_weakest_point(const results *all, const sweep *swept) {
    weak_spot weakest = weakest_point(all, swept);
    if (weakest.point) {
        char *label = curve_label(all, swept, default_curve(all, swept));
        char *position = position_label(all, swept, weakest.point);
        print_line("  %s: at worst %s as fast as %s, at %s", label,
                   format_ratio(weakest.speedup.value).text, run_baseline(all), position);
        free(position);
        free(label);
    }
}

static void print_projection(const results *all, const sweep *swept) {
    columns table = {0};
    add_heading(&table, 'l', "projection");
    add_heading(&table, 'r', "critical path");
    add_heading(&table, 'r', "gain over one thread");
    for (size_t at = 0; at < swept->projection.point_count; at++) {
        const sweep_point *point = &swept->projection.points[at];
        add_cell(&table, "%s in %.0f strips", all->run.default_variant, point->position);
        add_outcome(&table, point->measured);
        add_figure(&table, "", format_ratio(projected_gain(all, swept, point).value));
    }
    print_columns(&table);
}

static void print_sweep(const results *all, const sweep *swept, bool each_point) {
    bool grows = swept->kind == SWEEP_SIZE || swept->kind == SWEEP_STRIP;
    bool projected = swept->projection.point_count > 0;
    if (swept->kind == SWEEP_SCALING ||
        !(each_point || grows || projected || swept->kind == SWEEP_ASPECT)) {
        return;
    }
    print_heading(all, swept);
    if (each_point || projected) {
        print_points(all, swept);
    }
    if (grows) {
        print_growth(all, swept);
    } else if (swept->kind != SWEEP_THREADS) {
        print_weakest_point(all, swept);
    }
    if (projected) {
        print_projection(all, swept);
    }
    print_breakdown(all, break_down_sweep(all, swept), sweep_subject(all, swept));
    putchar('\n');
}

static bool print_steepest_scaling(const results *all, const sweep_list *list, fb_problem problem) {
    scaling worst = worst_scaling(all, list, problem);
    if (worst.steepest) {
        print_line("%s: ten times the cells costs %s at most %s the time, on %s%s",
                   problem_name(all, problem), all->run.default_variant,
                   format_ratio(default_curve(all, worst.steepest)->rise.value).text,
                   all->cases[worst.steepest->cases[0]].input,
                   worst.unfinished ? ", among the patterns that it finished" : "");
    }
    return worst.steepest != NULL;
}

void print_sweeps(const results *all, bool each_point) {
    sweep_list list = collect_sweeps(all);
    bool projected = false, scaled = false;
    for (size_t i = 0; i < list.count; i++) {
        print_sweep(all, &list.sweeps[i], each_point);
        projected |= list.sweeps[i].projection.point_count > 0;
    }
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        scaled |= print_steepest_scaling(all, &list, problem);
    }
    fputs(scaled ? "\n" : "", stdout);
    print_paragraph(projected ? PROJECTION_SENTENCE : "");
    sweep_list_free(&list);
}
