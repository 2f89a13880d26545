/* Generated cases are valid, repeatable and reach the limits; edits and recipes keep them valid. */
#include "bench/subjects/problems/problem.h"
#include "generators/cases/edit.h"
#include "generators/cases/recipe.h"
#include "generators/cases/schedule.h"
#include "tests/support/testing.h"

#include <string.h>

static void expect_valid(const fb_case *instance) {
    size_t size = 0;
    char *text = case_text(instance, &size);
    fb_error error;
    if (fb_check(instance->input.problem, text, size, &error) != FB_OK) {
        fail_msg("%s in:\n%.500s", error.message, text);
    }
    free(text);
}

static fb_case case_at(case_schedule *schedule, uint64_t index) {
    fb_case instance;
    case_name name;
    require(schedule_case(schedule, index, &instance, &name, NULL) == FB_OK);
    return instance;
}

static void every_case_is_valid_and_within_the_size(void **state) {
    (void)state;
    static const uint32_t sizes[][2] = {{1, 2}, {2, 1}, {3, 50}, {45, 33}};
    for (uint32_t i = 0; i < 4 * FB_PROBLEM_COUNT; i++) {
        case_plan plan = {.problem = (fb_problem)(i / 4),
                          .size = fb_flat_shape(sizes[i % 4][0], sizes[i % 4][1]),
                          .seed = i};
        case_schedule *schedule = schedule_create(&plan);
        for (uint64_t index = 0; index < 700; index++) {
            fb_case instance = case_at(schedule, index < 500 ? index : 100 * index);
            expect_valid(&instance);
            assert_true(instance.input.grid.rows <= plan.size.rows);
            assert_true(instance.input.grid.cols <= plan.size.cols);
            fb_case_free(&instance);
        }
        schedule_free(schedule);
    }
}

/* The cases that come from no pattern, and so stay the same when the catalogue grows. */
static void seeds_give_the_same_cases_everywhere(void **state) {
    (void)state;
    uint64_t hash = 0;
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        case_plan plan = {.problem = (fb_problem)problem, .size = fb_flat_shape(70, 90), .seed = 7};
        case_schedule *schedule = schedule_create_suite(&plan);
        for (size_t i = 0; i < 160; i++) {
            fb_case instance = case_at(schedule, i);
            random_stream random = random_start(1, i);
            hash = random_mix(hash + case_hash(&instance));
            require(mutate_case(&plan, &random, &instance, NULL) == FB_OK);
            hash = random_mix(hash + case_hash(&instance));
            fb_case_free(&instance);
        }
        schedule_free(schedule);
    }
    assert_int_equal(hash, 0xC22B723F8369D2CFu);
}

static bool is_case(const fb_case *instance, const char *wanted) {
    size_t size = 0;
    char *text = case_text(instance, &size);
    bool same = strcmp(text, wanted) == 0;
    free(text);
    return same;
}

static void a_suite_has_every_smallest_lake_and_many_that_take_days(void **state) {
    (void)state;
    const case_plan plan = {.problem = FB_SWANS, .size = fb_flat_shape(16, 16), .seed = 3};
    case_schedule *schedule = schedule_create_suite(&plan);
    uint32_t with_area[5] = {0}, several_days = 0;
    bool needs_first_melt = false;
    for (uint64_t index = 0; index < 230; index++) {
        fb_case lake = case_at(schedule, index);
        fb_answer answer = reference_answer(&lake.input);
        uint32_t area = case_cell_count(&lake);
        with_area[area <= 4 && index < 100 ? area : 0]++;
        several_days += answer.day > 1;
        needs_first_melt |= is_case(&lake, "2 4\n.XXL\nLXXX\n");
        fb_answer_free(&answer);
        fb_case_free(&lake);
    }
    schedule_free(schedule);
    /* Sizes, times the places of the swans, times the fillings of the other cells. */
    assert_int_equal(with_area[2], 2 * 1 * 1);
    assert_int_equal(with_area[3], 2 * 3 * 2);
    assert_int_equal(with_area[4], 3 * 6 * 4);
    assert_true(several_days >= 60);
    assert_true(needs_first_melt);
}

static fb_case full_size_edge(fb_problem problem, const char *name) {
    case_plan plan = judge_plan(problem, 1);
    size_t index = 0;
    while (strcmp(edge_at(&plan, index)->name, name) != 0) {
        index++;
    }
    fb_case instance;
    random_stream random = random_start(1, 0);
    require(edge_case(&plan, edge_at(&plan, index), &random, &instance, NULL) == FB_OK);
    expect_valid(&instance);
    return instance;
}

static void edges_reach_the_limits(void **state) {
    (void)state;
    fb_case lake = full_size_edge(FB_SWANS, "longest-melt");
    fb_case regions = full_size_edge(FB_LABEL, "most-regions");
    fb_case letters = full_size_edge(FB_WARD, "every-value");
    fb_answer melt = reference_answer(&lake.input), labels = reference_answer(&regions.input);
    assert_int_equal(melt.day, 1499);
    assert_int_equal(labels.regions, 1500 * 1500 / 2);
    assert_int_equal(letters.trip_length, 200000);
    for (int letter = 'a'; letter <= 'z'; letter++) {
        assert_non_null(memchr(letters.cells, letter, 1000));
    }
    fb_answer_free(&melt);
    fb_answer_free(&labels);
    fb_case_free(&lake);
    fb_case_free(&regions);
    fb_case_free(&letters);
}

static void expect_reduction(fb_problem problem, const char *before, const case_edit *edit,
                             uint32_t first, const char *after) {
    fb_case source, result;
    require(fb_read(problem, before, strlen(before), NULL, &source, NULL) == FB_OK);
    assert_int_equal(edit->apply(&source, first, 1, &result, NULL), after ? FB_OK : FB_ERROR_INPUT);
    if (after) {
        char text[64] = "";
        FILE *stream = fmemopen(text, sizeof text, "w");
        fb_write_case(stream, &result, NULL);
        fclose(stream);
        assert_string_equal(text, after);
    }
    fb_case_free(&source);
    fb_case_free(&result);
}

static void reductions_carry_swans_and_trips_along(void **state) {
    (void)state;
    const case_edit *drop_rows = case_cut(FB_WARD, 0), *drop_cols = case_cut(FB_WARD, 1);
    const case_edit *drop_steps = case_cut(FB_WARD, 2), *skip_steps = case_cut(FB_WARD, 3);
    const case_edit *clear_cells = case_simplification(FB_SWANS, 0);
    assert_null(case_cut(FB_SWANS, 2));
    expect_reduction(FB_SWANS, "2 2\nLX\nXL\n", drop_rows, 0, "1 2\nLL\n");
    expect_reduction(FB_SWANS, "1 4\nLXXL\n", drop_cols, 3, "1 3\nLXL\n");
    expect_reduction(FB_SWANS, "1 2\nLL\n", drop_cols, 0, NULL);
    expect_reduction(FB_SWANS, "1 3\nLXL\n", clear_cells, 1, "1 3\nL.L\n");
    expect_reduction(FB_SWANS, "1 3\nLXL\n", clear_cells, 0, NULL);
    expect_reduction(FB_SWANS, "1 3\nL.L\n", clear_cells, 1, NULL);
    const char *ward = "1 3\nabc\n1 1\nRWRLL\n";
    expect_reduction(FB_WARD, ward, drop_cols, 1, "1 2\nac\n1 1\nRWL\n");
    expect_reduction(FB_WARD, ward, drop_steps, 0, "1 3\nabc\n1 1\nWRL\n");
    expect_reduction(FB_WARD, ward, skip_steps, 0, "1 3\nabc\n1 2\nWRLL\n");
    expect_reduction(FB_WARD, ward, drop_rows, 0, NULL);
}

static void changed_recipes_make_valid_full_size_cases(void **state) {
    (void)state;
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        case_plan plan = {.problem = (fb_problem)problem, .size = fb_flat_shape(21, 34), .seed = 1};
        random_stream random = random_start(2, plan.problem);
        size_t made = 0, patterns = planned_pattern_count(&plan);
        for (size_t start = 0; start <= patterns; start++) {
            recipe steps = start < patterns ? pattern_recipe(&plan, planned_pattern(&plan, start))
                                            : motif_recipe(&plan, &random);
            for (int change = 0; change < 30; change++) {
                fb_case instance;
                if (follow_recipe(&plan, &steps, &instance, NULL) == FB_OK) {
                    expect_valid(&instance);
                    assert_true(instance.input.grid.rows == 21 && instance.input.grid.cols == 34);
                    made++;
                }
                fb_case_free(&instance);
                mutate_recipe(&plan, &random, &steps);
            }
        }
        assert_true(made > 25 * patterns);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_case_is_valid_and_within_the_size),
        cmocka_unit_test(seeds_give_the_same_cases_everywhere),
        cmocka_unit_test(a_suite_has_every_smallest_lake_and_many_that_take_days),
        cmocka_unit_test(edges_reach_the_limits),
        cmocka_unit_test(reductions_carry_swans_and_trips_along),
        cmocka_unit_test(changed_recipes_make_valid_full_size_cases),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
