/* The patterns are what they say they are. */
#include "tests/patterns/cases.h"

#include <string.h>

static uint32_t count_regions(const char *spec, uint32_t rows, uint32_t cols,
                              uint32_t connectivity) {
    fb_case grid = generate(FB_LABEL, spec, rows, cols);
    grid.input.connectivity = connectivity;
    fb_answer answer = solve_by_bfs(&grid.input);
    uint32_t regions = answer.regions;
    fb_answer_free(&answer);
    fb_case_free(&grid);
    return regions;
}

static uint32_t meeting_day(const char *spec, uint32_t rows, uint32_t cols) {
    fb_case lake = generate(FB_SWANS, spec, rows, cols);
    fb_answer answer = solve_by_bfs(&lake.input);
    uint32_t day = answer.day;
    fb_answer_free(&answer);
    fb_case_free(&lake);
    return day;
}

/* Cells that are not `solid`. */
static uint32_t count_neighbours(const fb_case *instance, size_t cell, uint8_t solid) {
    require(instance->input.grid.cols > 0);
    const size_t cols = instance->input.grid.cols, col = cell % cols;
    const uint8_t *cells = instance->cells;
    return (uint32_t)((cell >= cols && cells[cell - cols] != solid) +
                      (cell + cols < area_of(instance) && cells[cell + cols] != solid) +
                      (col > 0 && cells[cell - 1] != solid) +
                      (col + 1 < cols && cells[cell + 1] != solid));
}

static void require_tree(const char *spec, uint32_t rows, uint32_t cols, uint32_t most_neighbours) {
    fb_case grid = generate(FB_LABEL, spec, rows, cols);
    size_t open = 0, edge_ends = 0;
    uint32_t most_found = 0;
    for (size_t cell = 0; cell < area_of(&grid); cell++) {
        uint32_t neighbours = grid.cells[cell] ? count_neighbours(&grid, cell, 0) : 0;
        most_found = neighbours > most_found ? neighbours : most_found;
        open += grid.cells[cell] != 0;
        edge_ends += neighbours;
    }
    if (count_regions(spec, rows, cols, 4) != 1 || edge_ends != 2 * (open - 1) ||
        most_found > most_neighbours || 4 * open < area_of(&grid)) {
        fail_msg("%s at %ux%u is not one tree that fills the grid", spec, rows, cols);
    }
    fb_case_free(&grid);
}

static const char *const corridors[] = {"serpentine", "serpentine-vertical", "spiral", "hilbert"};

static void corridors_are_paths_and_mazes_are_trees(void **state) {
    (void)state;
    for (uint32_t rows = 1; rows <= 45; rows++) {
        for (uint32_t cols = 1; cols <= 45; cols++) {
            for (size_t i = 0; i < LENGTH(corridors); i++) {
                require_tree(corridors[i], rows, cols, 2);
            }
            require_tree("maze", rows, cols, 4);
            require_tree("comb", rows, cols, 3);
            require_tree("tournament", rows, cols, 4);
            assert_int_equal(count_regions("stairs", rows, cols, 4), 1);
            assert_int_equal(count_regions("seams", rows, cols, 4), 1);
        }
    }
    require_tree("hilbert", 1000, 1000, 2);
    require_tree("hilbert", 6, 20001, 2);
}

static void swans_sit_at_the_ends_of_corridors(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(corridors); i++) {
        for (uint32_t side = 97; side <= 104; side++) {
            fb_case lake = generate(FB_SWANS, corridors[i], side, 201 - side);
            for (size_t cell = 0; cell < area_of(&lake); cell++) {
                assert_true(lake.cells[cell] != 'L' || count_neighbours(&lake, cell, 'X') == 1);
            }
            fb_case_free(&lake);
        }
    }
}

/* The stairs have a small loop at some turns, but a wall halfway along still cuts them in two. */
static void stairs_are_one_corridor(void **state) {
    (void)state;
    fb_case grid = generate(FB_LABEL, "stairs", 100, 100);
    grid.cells[50 * 100 + 50] = 0;
    fb_answer answer = solve_by_bfs(&grid.input);
    assert_int_equal(answer.regions, 2);
    fb_answer_free(&answer);
    fb_case_free(&grid);
}

static void regions_are_as_many_as_claimed(void **state) {
    (void)state;
    assert_int_equal(count_regions("open", 100, 100, 4), 1);
    assert_int_equal(count_regions("solid", 100, 100, 4), 0);
    assert_int_equal(count_regions("pillars", 100, 100, 4), 1);
    assert_int_equal(count_regions("checkerboard", 100, 100, 4), 5000);
    assert_int_equal(count_regions("checkerboard", 100, 100, 8), 1);
    assert_int_equal(count_regions("checkerboard:grain=10", 95, 100, 4), 50);
    assert_int_equal(count_regions("dots", 100, 100, 8), 2500);
    assert_int_equal(count_regions("diagonals", 100, 100, 4), 3334);
    assert_int_equal(count_regions("diagonals", 100, 100, 8), 67);
    assert_int_equal(count_regions("rings", 100, 100, 8), 25);
    assert_int_equal(count_regions("stripes", 100, 52, 8), 50);
}

static void teeth_cross_every_seam(void **state) {
    (void)state;
    fb_case grid = generate(FB_LABEL, "seams", 200, 302);
    for (size_t row = 1; row < 199; row++) {
        const uint8_t *cells = grid.cells + row * 302, *above = cells - 302;
        size_t crossings = 0;
        for (size_t col = 0; col < 302; col++) {
            crossings += cells[col] && above[col];
        }
        assert_int_equal(crossings, 100);
        assert_memory_not_equal(cells, above, 302);
    }
    fb_case_free(&grid);
}

static void density_is_the_open_share(void **state) {
    (void)state;
    static const char open[FB_PROBLEM_COUNT] = {
        [FB_WARD] = 'b', [FB_WALLS] = '0', [FB_SWANS] = '.', [FB_LABEL] = '1'};
    static const struct {
        const char *spec;
        size_t cells;
    } shares[] = {{"percolation", 148250}, {"noise:density=0.1", 25000}, {"noise:grain=2", 125000}};
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        for (size_t i = 0; i < LENGTH(shares); i++) {
            fb_case grid = generate((fb_problem)problem, shares[i].spec, 500, 500);
            assert_in_range(count_bytes(grid.cells, 250000, open[problem]), shares[i].cells - 2000,
                            shares[i].cells + 2000);
            fb_case_free(&grid);
        }
    }
}

static void melts_take_as_long_as_claimed(void **state) {
    (void)state;
    assert_int_equal(meeting_day("solid", 1500, 1500), 1499);
    assert_int_equal(meeting_day("solid", 1, 1000000), 499999);
    assert_int_equal(meeting_day("ponds", 1500, 1500), 36);
    assert_int_equal(meeting_day("ponds", 1500, 2), 36);
    assert_int_equal(meeting_day("last-melt", 1500, 1500), 5);
    assert_int_equal(meeting_day("last-melt:days=1", 9, 30), 1);
    assert_int_equal(meeting_day("last-melt:days=30", 400, 300), 30);
    assert_int_equal(meeting_day("rings", 300, 300), 3);
    assert_in_range(meeting_day("puddles", 500, 500), 14, 60);
    for (uint32_t side = 97; side <= 104; side++) {
        assert_int_equal(meeting_day("serpentine", side, side), 0);
        assert_int_equal(meeting_day("maze", side, side), 0);
        assert_int_equal(meeting_day("hilbert", side, side), 0);
        assert_int_equal(meeting_day("serpentine-vertical", side, side), 1);
        assert_int_equal(meeting_day("spiral", side, side), 1);
    }
}

/* At the judge's size: a full trip, with wards and visible cells in the given ranges. */
static void expect_trip(const char *spec, size_t least_wards, size_t most_wards,
                        size_t least_visible, size_t most_visible) {
    fb_case trip = generate(FB_WARD, spec, 1000, 1000);
    fb_answer answer = solve_by_bfs(&trip.input);
    assert_int_equal(trip.trip_length, 200000);
    assert_in_range(trip.input.ward_count, least_wards, most_wards);
    assert_in_range(count_bytes(answer.cells, area_of(&trip), '.'), least_visible, most_visible);
    fb_answer_free(&answer);
    fb_case_free(&trip);
}

static void trips_ward_what_they_claim(void **state) {
    (void)state;
    expect_trip("all-wards", 200000, 200000, 750000, 750000);
    expect_trip("no-wards", 0, 0, 3, 5);
    expect_trip("solid", 100000, 100000, 1000000, 1000000);
    expect_trip("tour", 8000, 12000, 980000, 1000000);
    expect_trip("checkerboard", 99000, 100000, 99000, 100005);
    expect_trip("stripes", 962, 962, 960000, 1000000);
    expect_trip("rings", 250, 250, 500000, 502000);
    expect_trip("percolation", 40000, 60000, 500000, 900000);
    for (size_t i = 0; i < LENGTH(corridors); i++) {
        expect_trip(corridors[i], 1, 1, 499000, 502000);
    }
    fb_case letters = generate(FB_WARD, "letters", 50, 50);
    for (int letter = 'a'; letter <= 'z'; letter++) {
        assert_non_null(memchr(letters.cells, letter, area_of(&letters)));
    }
    fb_case_free(&letters);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(corridors_are_paths_and_mazes_are_trees),
                                       cmocka_unit_test(swans_sit_at_the_ends_of_corridors),
                                       cmocka_unit_test(stairs_are_one_corridor),
                                       cmocka_unit_test(regions_are_as_many_as_claimed),
                                       cmocka_unit_test(teeth_cross_every_seam),
                                       cmocka_unit_test(density_is_the_open_share),
                                       cmocka_unit_test(melts_take_as_long_as_claimed),
                                       cmocka_unit_test(trips_ward_what_they_claim)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
