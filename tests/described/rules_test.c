/* Whatever the rules, every case, pattern, edit and recipe obeys them, and the limits are reached.
 * The rules are drawn at random, and checked here by code that the generators don't share. */
#include "generators/cases/edit.h"
#include "generators/cases/recipe.h"
#include "generators/cases/schedule.h"
#include "generators/problems/described_grids.h"
#include "generators/problems/described_marks.h"
#include "tests/support/testing.h"

enum { RULE_SETS = 40, MOST_AREA = 400 };
/* From this seed on, the rules have several grids, a connection and a limit on cells too. */
enum { FIRST_LATER_SEED = 1000 };

static uint64_t seed_of_either_kind(uint64_t index) {
    return index % 2 * FIRST_LATER_SEED + index;
}

static described_staging described;
static const grid_rules *const rules = &described.rules;

static value_span next_span(uint32_t *used, random_stream *random) {
    value_span span = {*used, random_below(random, 2) ? 1 : 1 + random_below(random, 40)};
    *used += span.count;
    return span;
}

/* Nothing, terrain, a text of its own, or the first mark if there is one. */
static uint32_t draw_forced(uint32_t *used, uint32_t mark, random_stream *random) {
    const uint32_t choices[] = {NOT_FORCED, NOT_FORCED, 0, rules->solid.first, (*used)++, mark};
    return choices[random_below(random, 6)];
}

static void draw_rules(random_stream *random) {
    grid_rules *next = &described.rules;
    uint32_t used = 0;
    *next = (grid_rules){.square = random_below(random, 4) == 0, .least_grids = 1, .most_grids = 1};
    next->least.rows = 1 + random_below(random, 3);
    next->least.cols = next->square ? next->least.rows : 1 + random_below(random, 3);
    next->most.rows = next->least.rows + random_below(random, 18);
    next->most.cols = next->square ? next->most.rows : next->least.cols + random_below(random, 18);
    next->open = next_span(&used, random);
    next->solid = next_span(&used, random);
    next->mark_count = random_below(random, 4);
    for (mark_rule *mark = next->marks; mark < next->marks + next->mark_count; mark++) {
        *mark = (mark_rule){.name = "m", .values = next_span(&used, random)};
        mark->least = random_below(random, 3);
        mark->most = larger(mark->least, 1) + (uint32_t[]){0, 3, 1000}[random_below(random, 3)];
    }
    next->number_count = random_below(random, 3);
    next->numbers[0] = (number_rule){"k", -3, 30};
    next->numbers[1] = (number_rule){"t", 1, INT64_C(1) << 59};
    uint32_t mark = next->mark_count ? next->marks[0].values.first : NOT_FORCED;
    next->first = draw_forced(&used, mark, random);
    next->last = draw_forced(&used, next->first == mark ? NOT_FORCED : mark, random);
    next->border = draw_forced(&used, NOT_FORCED, random);
}

/* A connection is promised only where the forced cells can't rule it out. */
static void draw_later_rules(random_stream *random) {
    grid_rules *next = &described.rules;
    next->varied = next->seeded = true;
    next->least_grids = 1 + random_below(random, 2);
    next->most_grids = next->least_grids + (uint32_t[]){0, 2, 12}[random_below(random, 3)];
    if (next->border == NOT_FORCED && next->first != next->solid.first &&
        next->last != next->solid.first) {
        next->connected = random_below(random, 2) ? CONNECTED_ALL : CONNECTED_MARKS;
    }
    next->most_cells =
        next->least_grids == 1 && random_below(random, 2) ? 40 + random_below(random, 200) : 0;
}

static case_plan describe_at_random(uint64_t seed) {
    static fb_problem_info info = {.name = "it"};
    static fb_problem_descriptor descriptor = {.info = &info, .least_cells = 1};
    random_stream random = random_start(seed, 0);
    described = (described_staging){.row.descriptor = &descriptor};
    do {
        draw_rules(&random);
        if (seed >= FIRST_LATER_SEED) {
            draw_later_rules(&random);
        }
    } while (!grid_fits(rules, rules->most_cells ? largest_size(rules, 1) : rules->most));
    add_described_staging(&described);
    return judge_plan(described.row.problem, seed);
}

static uint32_t demanded_at(const fb_grid *grid, uint32_t row, uint32_t col) {
    uint32_t cell = row * grid->cols + col;
    if (cell == 0 && rules->first != NOT_FORCED) {
        return rules->first;
    }
    if (cell == grid->rows * grid->cols - 1 && rules->last != NOT_FORCED) {
        return rules->last;
    }
    bool inside = row > 0 && col > 0 && row + 1 < grid->rows && col + 1 < grid->cols;
    return inside ? NOT_FORCED : rules->border;
}

static bool is_promised(const fb_grid *grid, uint32_t cell) {
    const uint32_t row = cell / grid->cols, col = cell % grid->cols,
                   value = get_cell(grid, row, col);
    return !span_holds(rules->solid, value) &&
           (rules->connected == CONNECTED_ALL || !span_holds(rules->open, value) ||
            demanded_at(grid, row, col) != NOT_FORCED);
}

// NOLINTNEXTLINE(misc-no-recursion): the plainest method, on a small grid
static void flood(const fb_grid *grid, uint32_t row, uint32_t col, bool *reached) {
    if (row < grid->rows && col < grid->cols && !reached[row * grid->cols + col] &&
        !span_holds(rules->solid, get_cell(grid, row, col))) {
        reached[row * grid->cols + col] = true;
        flood(grid, row - 1, col, reached);
        flood(grid, row + 1, col, reached);
        flood(grid, row, col - 1, reached);
        flood(grid, row, col + 1, reached);
    }
}

static void expect_connected(const fb_grid *grid) {
    bool reached[MOST_AREA] = {false};
    uint32_t pieces = 0;
    for (uint32_t cell = 0; cell < grid->rows * grid->cols; cell++) {
        if (is_promised(grid, cell) && !reached[cell]) {
            flood(grid, cell / grid->cols, cell % grid->cols, reached);
            pieces++;
        }
    }
    assert_in_range(pieces, rules->connected == CONNECTED_ALL, 1);
}

static void expect_obedient_grid(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    uint32_t counts[MOST_MARKS] = {0};
    assert_in_range(grid.rows, rules->least.rows, rules->most.rows);
    assert_in_range(grid.cols, rules->least.cols, rules->most.cols);
    assert_true(!rules->square || grid.rows == grid.cols);
    for (uint32_t cell = 0; cell < grid.rows * grid.cols; cell++) {
        uint32_t value = get_cell(&grid, cell / grid.cols, cell % grid.cols);
        uint32_t demanded = demanded_at(&grid, cell / grid.cols, cell % grid.cols);
        bool known = span_holds(rules->open, value) || span_holds(rules->solid, value);
        for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
            counts[kind] += span_holds(rules->marks[kind].values, value);
            known |= span_holds(rules->marks[kind].values, value);
        }
        require(demanded == NOT_FORCED ? known : value == demanded);
    }
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        assert_in_range(counts[kind], rules->marks[kind].least, rules->marks[kind].most);
    }
    for (uint32_t i = 0; i < rules->number_count; i++) {
        int64_t number = numbers_of(instance)[i];
        assert_true(number >= rules->numbers[i].least && number <= rules->numbers[i].most);
    }
    if (rules->connected != CONNECTED_NONE) {
        expect_connected(&grid);
    }
}

static void expect_obedient(const fb_case *instance) {
    uint64_t cells = 0;
    assert_in_range(grid_count(instance), rules->least_grids, rules->most_grids);
    for (uint32_t i = 0; i < grid_count(instance); i++) {
        const fb_case grid = grid_at(instance, i);
        expect_obedient_grid(&grid);
        cells += case_cell_count(&grid);
    }
    assert_true(!rules->most_cells || cells <= rules->most_cells);
}

/* Returns how many of the edits gave a case. */
static size_t try_edits(const fb_case *source, const case_edit *(*edit_at)(fb_problem, size_t),
                        random_stream *random) {
    size_t made = 0;
    const case_edit *edit;
    for (size_t i = 0; (edit = edit_at(source->input.problem, i)); i++) {
        uint32_t extent = edit->extent(source);
        if (extent == 0) {
            continue;
        }
        uint32_t count = random_scale(random, extent);
        uint32_t first = random_below(random, extent - count + 1);
        fb_case result;
        if (edit->apply(source, first, count, &result, NULL) == FB_OK) {
            expect_obedient(&result);
            made++;
        }
        fb_case_free(&result);
    }
    return made;
}

static void cases_and_their_edits_obey_the_rules(void **state) {
    (void)state;
    size_t edited = 0;
    for (uint64_t seed = 0; seed < RULE_SETS; seed++) {
        const case_plan plan = describe_at_random(seed_of_either_kind(seed));
        case_schedule *schedule = schedule_create(&plan);
        random_stream random = random_start(seed, 1);
        for (uint64_t index = 0; index < 200; index++) {
            fb_case instance;
            case_name name;
            require(schedule_case(schedule, index < 40 ? index : 10000 + index, &instance, &name,
                                  NULL) == FB_OK);
            expect_obedient(&instance);
            edited += try_edits(&instance, case_cut, &random);
            edited += try_edits(&instance, case_simplification, &random);
            fb_case_free(&instance);
        }
        schedule_free(schedule);
    }
    assert_true(edited > 200 * RULE_SETS);
}

static void patterns_and_recipes_obey_them_at_any_size(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < RULE_SETS; seed++) {
        const case_plan whole = describe_at_random(seed_of_either_kind(seed));
        random_stream random = random_start(seed, 1);
        for (size_t i = 0; i < 3 * planned_pattern_count(&whole); i++) {
            fb_shape size = {.rows = random_scale(&random, 24), .cols = 0};
            size.cols = random_scale(&random, 24);
            size = plan_fit(&whole, size);
            const case_plan plan = {.problem = whole.problem, .size = size, .seed = i};
            recipe steps = pattern_recipe(&plan, planned_pattern(&plan, i / 3));
            for (int change = 0; change < 4; change++) {
                fb_case instance;
                fb_status status = follow_recipe(&plan, &steps, &instance, NULL);
                require(status == FB_OK || (change > 0 && status == FB_ERROR_INPUT));
                if (status == FB_OK) {
                    expect_obedient(&instance);
                }
                fb_case_free(&instance);
                mutate_recipe(&plan, &random, &steps);
            }
        }
    }
}

/* With one kind of mark, which so has all the room. */
static void edges_reach_every_limit(void **state) {
    (void)state;
    size_t tried = 0;
    for (uint64_t seed = 0; seed < 4 * RULE_SETS; seed++) {
        const case_plan plan = describe_at_random(seed);
        const mark_rule *mark = &rules->marks[0];
        if (rules->mark_count != 1 || rules->number_count == 0 ||
            span_holds(mark->values, rules->first) || span_holds(mark->values, rules->last)) {
            continue;
        }
        const fb_shape least = plan_fit(&plan, rules->least);
        uint32_t most_marks = smaller(mark->most, free_cell_count(rules, rules->most));
        uint64_t reached = 0;
        for (size_t i = 0; i < edge_count(&plan); i++) {
            fb_case instance;
            random_stream random = random_start(seed, i);
            require(edge_case(&plan, edge_at(&plan, i), &random, &instance, NULL) == FB_OK);
            expect_obedient(&instance);
            const fb_grid *grid = &instance.input.grid;
            reached |= bit_if(grid->rows == least.rows && grid->cols == least.cols, 0) |
                       bit_if(grid->rows == plan.size.rows && grid->cols == plan.size.cols, 1) |
                       bit_if(count_marks(&instance, 0) == mark->least, 2) |
                       bit_if(count_marks(&instance, 0) == most_marks, 3) |
                       bit_if(numbers_of(&instance)[0] == -3, 4) |
                       bit_if(numbers_of(&instance)[0] == 30, 5);
            fb_case_free(&instance);
        }
        assert_int_equal(reached, 0x3F);
        tried++;
    }
    assert_true(tried >= 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cases_and_their_edits_obey_the_rules),
        cmocka_unit_test(patterns_and_recipes_obey_them_at_any_size),
        cmocka_unit_test(edges_reach_every_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
