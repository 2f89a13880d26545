/* The patterns of volumes have the regions that they claim, and never change. */
#include "tests/patterns/cases.h"

#include <inttypes.h>
#include <string.h>

static const fb_shape sizes[] = {{2, 1, 1, 1}, {3, 1, 9, 1},   {5, 8, 1, 1},
                                 {9, 9, 9, 1}, {4, 21, 70, 1}, {30, 17, 12, 1}};

static fb_case volume_of(const char *spec, fb_shape size) {
    fb_case instance;
    require(pattern_generate(FB_LABEL, spec, size, 7, &instance, NULL) == FB_OK);
    require(fb_same_size(fb_input_shape(&instance.input), size));
    return instance;
}

static size_t count_regions(const char *spec, fb_shape size, uint32_t connectivity) {
    fb_case instance = volume_of(spec, size);
    instance.input.connectivity = connectivity;
    fb_answer answer = solve_by_bfs(&instance.input);
    const size_t regions = answer.regions;
    fb_answer_free(&answer);
    fb_case_free(&instance);
    return regions;
}

static size_t count_open(const char *spec, fb_shape size) {
    fb_case instance = volume_of(spec, size);
    const size_t open = count_bytes(instance.cells, fb_shape_cells(size), '1');
    fb_case_free(&instance);
    return open;
}

static void regions_are_as_claimed(void **state) {
    (void)state;
    for (const fb_shape *size = sizes; size < sizes + LENGTH(sizes); size++) {
        const size_t layers = (size->layers + 1) / 2, rows = (size->rows + 1) / 2;
        const size_t cols = (size->cols + 1) / 2;
        static const char *const whole[] = {"open", "lattice", "peano", "serpentine",
                                            "peano:grain=2"};
        for (size_t i = 0; i < LENGTH(whole); i++) {
            assert_int_equal(count_regions(whole[i], *size, 6), 1);
        }
        assert_int_equal(count_regions("checkerboard", *size, 6), (fb_shape_cells(*size) + 1) / 2);
        assert_int_equal(count_regions("dots", *size, 26), layers * rows * cols);
        assert_int_equal(count_regions("sheets", *size, 26), layers);
        assert_int_equal(count_regions("sheets-upright", *size, 26), cols);
        assert_int_equal(count_regions("sheets:grain=3", *size, 6), (size->layers + 5) / 6);
        assert_int_equal(count_regions("edges", *size, 6), count_open("edges", *size));
        assert_int_equal(count_regions("edges", *size, 18), count_regions("edges", *size, 26));
        assert_int_equal(count_regions("corners", *size, 18), count_open("corners", *size));
    }
    assert_int_equal(count_regions("edges:density=1", sizes[3], 18), 1);
    assert_int_equal(count_regions("corners:density=1", sizes[3], 26), 1);
    assert_int_equal(count_regions("rings", sizes[3], 26), 3);
}

/* All of the 5 x 11 x 13 rooms, and a door between each and the next. */
static void the_curve_visits_every_room_once(void **state) {
    (void)state;
    assert_int_equal(count_open("peano", (fb_shape){9, 21, 25, 1}), 2 * 5 * 11 * 13 - 1);
}

static double share_of_largest(const char *spec, uint32_t connectivity) {
    const fb_shape size = {48, 48, 48, 1};
    fb_case instance = volume_of(spec, size);
    instance.input.connectivity = connectivity;
    fb_region_table table = {0};
    require(fb_label_regions(&instance.input, &(fb_answer){0}, &(fb_region_filter){.largest = 1},
                             &table, NULL, NULL, NULL) == FB_OK);
    const double share = table.regions[0].area / (double)count_open(spec, size);
    fb_region_table_free(&table);
    fb_case_free(&instance);
    return share;
}

/* At a threshold the largest region is neither a speck nor nearly everything. */
static void noise_is_at_each_threshold(void **state) {
    (void)state;
    const double shares[] = {share_of_largest("percolation-6", 6),
                             share_of_largest("percolation-18", 18),
                             share_of_largest("percolation-26", 26)};
    for (size_t i = 0; i < LENGTH(shares); i++) {
        assert_true(shares[i] > 0.03 && shares[i] < 0.4);
    }
}

static uint64_t hash_pattern(const char *name) {
    uint64_t hash = 0;
    for (size_t i = 0; i < LENGTH(sizes); i++) {
        fb_case instance = volume_of(name, sizes[i]);
        for (size_t at = 0; at < fb_shape_cells(sizes[i]); at++) {
            hash = (hash ^ instance.cells[at]) * 0x100000001B3u + 1;
        }
        fb_case_free(&instance);
    }
    return hash;
}

/* This prints the row that a new pattern needs. */
static void patterns_are_unchanged(void **state) {
    (void)state;
    static const struct {
        const char *name;
        uint64_t hash;
    } pinned[] = {
        {"open", 0xd0569266532bc330u},           {"solid", 0x9da9137ddad7656cu},
        {"checkerboard", 0xb073c5e157561cb8u},   {"serpentine", 0xe7416fd530a37334u},
        {"rings", 0x48b249c833925bd0u},          {"noise-sparse", 0xfc978c1b66c89760u},
        {"noise", 0xe6fd657ea8ce62d4u},          {"noise-dense", 0xe4ce9ca8ad9820e9u},
        {"blobs", 0xdadf14b5f1122c45u},          {"dots", 0x7e72263195b95be8u},
        {"letters", 0x6fc8b0b8e2e66d14u},        {"patches", 0xb7e1552db79c6ea2u},
        {"instances", 0x70b6e87125ec36e0u},      {"percolation-6", 0xd05aade603143098u},
        {"percolation-18", 0x27e3d1b1f5b77599u}, {"percolation-26", 0x1daf9a4a72f6a889u},
        {"peano", 0x631d34eb3d41e804u},          {"sheets", 0x27fe011d178909f0u},
        {"sheets-upright", 0xa0d395f53bcdcf30u}, {"lattice", 0xb2ad2e1fc41f95e0u},
        {"edges", 0xf699dfe17668ffe0u},          {"corners", 0xe43232e122466f84u},
    };
    size_t changed = 0, index = 0;
    for (const char *name; (name = pattern_for(FB_LABEL, sizes[0], index).name); index++) {
        const uint64_t hash = hash_pattern(name);
        if (index >= LENGTH(pinned) || strcmp(pinned[index].name, name) != 0 ||
            pinned[index].hash != hash) {
            print_message("{\"%s\", 0x%016" PRIx64 "u},\n", name, hash);
            changed++;
        }
    }
    assert_int_equal(changed, 0);
    assert_int_equal(index, LENGTH(pinned));
}

static void a_pattern_must_fit_its_size(void **state) {
    (void)state;
    fb_case instance;
    assert_int_equal(pattern_generate(FB_LABEL, "maze", sizes[3], 1, &instance, NULL),
                     FB_ERROR_ARGUMENT);
    assert_int_equal(pattern_generate(FB_LABEL, "peano", fb_flat_shape(9, 9), 1, &instance, NULL),
                     FB_ERROR_ARGUMENT);
    assert_int_equal(pattern_generate(FB_WALLS, "noise", sizes[3], 1, &instance, NULL),
                     FB_ERROR_INPUT);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(regions_are_as_claimed),
                                       cmocka_unit_test(the_curve_visits_every_room_once),
                                       cmocka_unit_test(noise_is_at_each_threshold),
                                       cmocka_unit_test(patterns_are_unchanged),
                                       cmocka_unit_test(a_pattern_must_fit_its_size)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
