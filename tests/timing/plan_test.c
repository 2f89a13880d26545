/* The full run takes too long for a test, so this checks what it would measure. */
#include "bench/measure/bench_lineup.h"
#include "bench/measure/plan_sweeps.h"
#include "generators/patterns.h"
#include "tests/support/testing.h"

#include <string.h>

static size_t count_cases(const plan *cases, fb_problem problem, sweep_kind sweep) {
    size_t count = 0;
    for (size_t i = 0; i < cases->count; i++) {
        count += cases->cases[i].facts.problem == problem && cases->cases[i].facts.sweep == sweep;
    }
    return count;
}

static void every_problem_has_every_sweep(void **state) {
    (void)state;
    selection chosen = selection_start();
    take_selection_option(OPTION_SIZE, "1000x1000,1500x1500,1000x1000", &chosen);
    take_selection_option(OPTION_CONNECTIVITY, "4,8", &chosen);
    plan cases = plan_cases(&chosen, true);
    plan_add_sweeps(&cases, &chosen);
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        size_t patterns = pattern_count(problem);
        bool has_stripes = pattern_find(problem, "stripes", NULL, NULL) == FB_OK;
        const size_t expected[SWEEP_KIND_COUNT] = {[SWEEP_NONE] =
                                                       patterns * (problem == FB_LABEL ? 4 : 2),
                                                   [SWEEP_SIZE] = 9,
                                                   [SWEEP_DENSITY] = 9,
                                                   [SWEEP_GRAIN] = 6,
                                                   [SWEEP_THREADS] = 1,
                                                   [SWEEP_SCALING] = 2 * patterns,
                                                   [SWEEP_STRIP] = 1,
                                                   [SWEEP_ASPECT] = has_stripes ? 27 : 18,
                                                   [SWEEP_PARAMETER] = problem == FB_LABEL ? 3 : 0};
        for (sweep_kind sweep = 0; sweep < SWEEP_KIND_COUNT; sweep++) {
            assert_int_equal(count_cases(&cases, problem, sweep), expected[sweep]);
        }
    }
    plan_free(&cases);
}

/* On six cores, with naive, rowsweep and auto chosen. */
static void assert_lineup(sweep_kind sweep, const results *so_far, const char *expected) {
    bench_setup setup = {.chosen = selection_start(), .mode = MODE_FULL, .kernels_only = true};
    take_selection_option(OPTION_VARIANT, "naive,rowsweep,auto", &setup.chosen);
    take_selection_option(OPTION_THREADS, "1,6", &setup.chosen);
    setup.variants = choose_variants(&setup.chosen, false);
    planned_case planned = {.facts = {.input = "maze", .rows = 9, .cols = 9, .sweep = sweep}};
    lineup list = bench_lineup(&setup, &(plan){.cases = &planned, .count = 1}, 0, so_far);
    char names[200] = "";
    for (size_t i = 0; i < list.count; i++) {
        const contender *who = &list.entrants[i].who;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s%u", i ? " " : "", who->name,
                 who->threads);
    }
    assert_string_equal(names, expected);
    lineup_free(&list);
    roster_free(&setup.variants);
    selection_free(&setup.chosen);
}

static void each_sweep_has_its_contenders(void **state) {
    (void)state;
    results all = {0};
    assert_lineup(SWEEP_SIZE, &all, "naive1 rowsweep1 rowsweep6 auto1 auto6 floor1");
    assert_lineup(SWEEP_DENSITY, &all, "rowsweep1 rowsweep6 auto1 auto6 floor1");
    assert_lineup(SWEEP_SCALING, &all, "auto6 floor1");
    assert_lineup(SWEEP_THREADS, &all,
                  "rowsweep1 rowsweep2 rowsweep4 rowsweep6 auto1 auto2 auto4 auto6 "
                  "projection16 projection64");

    results_add_case(&all, &(result_case){.input = "maze", .sweep = SWEEP_SIZE});
    results_add_contender(&all, &(contender){.name = "naive", .threads = 1});
    results_add_measurement(&all, &(measurement){.status = RESULT_TIMEOUT});
    assert_lineup(SWEEP_SIZE, &all, "rowsweep1 rowsweep6 auto1 auto6 floor1");
    assert_lineup(SWEEP_NONE, &all, "naive1 rowsweep1 rowsweep6 auto1 auto6 floor1");
    results_free(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_problem_has_every_sweep),
        cmocka_unit_test(each_sweep_has_its_contenders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
