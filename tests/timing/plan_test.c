/* The full run takes too long for a test, so this checks what it would measure. */
#include "bench/base/arguments.h"
#include "bench/measure/sample.h"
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
    bench_setup setup = {.chosen = default_selection(), .mode = MODE_FULL};
    setup.chosen.connectivities = (number_list){{4, 8, 6, 26}, 4};
    setup.chosen.threads = (number_list){{1, 2}, 2};
    plan cases = make_plan(&setup);
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        size_t patterns = pattern_count(problem);
        size_t volumes = 0;
        while (pattern_for(problem, (fb_shape){.layers = 2}, volumes).name) {
            volumes++;
        }
        bool has_stripes = pattern_find(problem, "stripes", NULL, NULL) == FB_OK;
        const size_t expected[SWEEP_KIND_COUNT] = {
            [SWEEP_NONE] = patterns * (problem == FB_LABEL ? 3 : 2) + 2 * volumes,
            [SWEEP_SIZE] = 9,
            [SWEEP_DENSITY] = 9,
            [SWEEP_GRAIN] = 6,
            [SWEEP_THREADS] = 1,
            [SWEEP_WEAK] = 2,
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

static void binary_keeps_just_the_patterns_of_one_value(void **state) {
    (void)state;
    bench_setup setup = {.chosen = {.has_problem = true, .problem = FB_LABEL, .binary = true}};
    size_list_add(&setup.chosen.sizes, fb_flat_shape(40, 50));
    plan cases = make_plan(&setup);
    size_t kept = 0;
    for (size_t i = 0; i < pattern_count(FB_LABEL); i++) {
        const char *name = pattern_at(FB_LABEL, i).name;
        fb_case made;
        require(pattern_generate(FB_LABEL, name, fb_flat_shape(40, 50), 1, &made, NULL) == FB_OK);
        if (!fb_has_many_values(&made.input)) {
            require(kept < cases.count);
            assert_string_equal(cases.cases[kept++].facts.input, name);
        }
        fb_case_free(&made);
    }
    assert_int_equal(kept, cases.count);
    assert_in_range(kept, 1, pattern_count(FB_LABEL) - 1);
    plan_free(&cases);
}

/* The samples of the quick run, or of one of three shards, each weighted by its case's number. */
static size_t count_samples(uint32_t shard) {
    bench_setup setup = {.chosen = default_selection(),
                         .mode = MODE_QUICK,
                         .shard = shard,
                         .shard_count = shard ? 3 : 0};
    size_list_add(&setup.chosen.sizes, fb_flat_shape(9, 9));
    choose_variants(&setup, BUILT_IN_VARIANTS);
    plan cases = make_plan(&setup);
    size_t sum = 0;
    for (size_t i = 0; i < cases.count; i++) {
        g_autoptr(GArray) samplers = samplers_for(&setup, &cases, i, &(results){0});
        const size_t number = shard ? cases.cases[i].facts.number : i + 1;
        for (size_t k = 0; k < samplers->len; k++) {
            sum += number * g_array_index(samplers, sampler, k).rounds;
        }
    }
    plan_free(&cases);
    bench_setup_clear(&setup);
    return sum;
}

static void shards_take_what_the_whole_run_takes(void **state) {
    (void)state;
    assert_int_equal(count_samples(1) + count_samples(2) + count_samples(3), count_samples(0));
}

/* On six cores, with naive, rowsweep and auto chosen. */
static void assert_schedule(sweep_kind sweep, const results *so_far, const char *expected) {
    bench_setup setup = {.chosen = default_selection(), .mode = MODE_FULL, .kernels_only = true};
    split_commas("naive,rowsweep,auto", &setup.chosen.variants);
    setup.chosen.threads = (number_list){{1, 6}, 2};
    choose_variants(&setup, BUILT_IN_VARIANTS);
    planned_case planned = {.facts = {.input = "maze",
                                      .shape = fb_flat_shape(9, 9),
                                      .sweep = sweep,
                                      .position = 81,
                                      .series = "",
                                      .cross_parameter = ""},
                            .threads = 4};
    g_autoptr(GArray) samplers =
        samplers_for(&setup, &(plan){.cases = &planned, .count = 1}, 0, so_far);
    g_autoptr(GString) names = g_string_new("");
    for (size_t i = 0; i < samplers->len; i++) {
        const contender *who = &g_array_index(samplers, sampler, i).who;
        g_string_append_printf(names, "%s%s%u", i ? " " : "", who->name, who->threads);
    }
    assert_string_equal(names->str, expected);
    bench_setup_clear(&setup);
}

static void each_sweep_has_its_contenders(void **state) {
    (void)state;
    results all = {0};
    assert_schedule(SWEEP_SIZE, &all, "naive1 rowsweep1 rowsweep6 auto1 auto6 floor1 floor6");
    assert_schedule(SWEEP_DENSITY, &all, "rowsweep1 rowsweep6 auto1 auto6 floor1 floor6");
    assert_schedule(SWEEP_SCALING, &all, "auto6 floor6");
    assert_schedule(SWEEP_WEAK, &all, "rowsweep4 auto4 floor4");
    assert_schedule(SWEEP_THREADS, &all,
                    "rowsweep1 rowsweep2 rowsweep4 rowsweep6 auto1 auto2 auto4 auto6 "
                    "floor1 floor2 floor4 floor6");

    results_add_case(&all, &(result_case){.input = "maze", .sweep = SWEEP_SIZE});
    results_add_contender(&all, &(contender){.name = "naive", .threads = 1});
    results_add_measurement(&all, &(measurement){.status = RESULT_TIMEOUT});
    assert_schedule(SWEEP_SIZE, &all, "rowsweep1 rowsweep6 auto1 auto6 floor1 floor6");
    assert_schedule(SWEEP_NONE, &all, "naive1 rowsweep1 rowsweep6 auto1 auto6 floor1 floor6");
    results_free(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_problem_has_every_sweep),
        cmocka_unit_test(binary_keeps_just_the_patterns_of_one_value),
        cmocka_unit_test(shards_take_what_the_whole_run_takes),
        cmocka_unit_test(each_sweep_has_its_contenders),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
