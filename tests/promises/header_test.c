/* The header still has the layouts, values and signatures of version 1. It may add more. */
#include "tests/promises/version_1.h"
#include "tests/support/testing.h"

#include <floodbench.h>

#define SAME_SIZE(type) assert_int_equal(sizeof(fb_##type), sizeof(v1_##type))
#define FIELD_SIZE(type, field) sizeof(__typeof__(((type *)NULL)->field))
#define SAME_FIELD(type, field)                                                                    \
    assert_true(offsetof(fb_##type, field) == offsetof(v1_##type, field) &&                        \
                FIELD_SIZE(fb_##type, field) == FIELD_SIZE(v1_##type, field))
#define SIGNATURE(result, function, ...)                                                           \
    assert_true(__builtin_types_compatible_p(__typeof__(function), result(__VA_ARGS__)))

static void plug_in_structs_keep_their_layout(void **state) {
    (void)state;
    SAME_SIZE(cell);
    SAME_FIELD(cell, row);
    SAME_FIELD(cell, col);

    SAME_SIZE(grid);
    SAME_FIELD(grid, cells);
    SAME_FIELD(grid, rows);
    SAME_FIELD(grid, cols);
    SAME_FIELD(grid, stride);

    SAME_SIZE(input);
    SAME_FIELD(input, problem);
    SAME_FIELD(input, connectivity);
    SAME_FIELD(input, grid);
    SAME_FIELD(input, wards);
    SAME_FIELD(input, ward_count);
    SAME_FIELD(input, last);

    SAME_SIZE(answer);
    SAME_FIELD(answer, cells);
    SAME_FIELD(answer, labels);
    SAME_FIELD(answer, stride);
    SAME_FIELD(answer, day);
    SAME_FIELD(answer, regions);

    SAME_SIZE(context);
    SAME_FIELD(context, threads);
    SAME_FIELD(context, isa);
    SAME_FIELD(context, scratch);

    SAME_SIZE(method);
    SAME_FIELD(method, solve);
    SAME_FIELD(method, description);

    SAME_SIZE(variant);
    SAME_FIELD(variant, interface_version);
    SAME_FIELD(variant, traits);
    SAME_FIELD(variant, name);
    SAME_FIELD(variant, ward);
    SAME_FIELD(variant, walls);
    SAME_FIELD(variant, swans);
    SAME_FIELD(variant, label);
}

static void library_structs_keep_their_layout(void **state) {
    (void)state;
    SAME_SIZE(error);
    SAME_FIELD(error, status);
    SAME_FIELD(error, line);
    SAME_FIELD(error, column);
    SAME_FIELD(error, message);

    SAME_SIZE(problem_info);
    SAME_FIELD(problem_info, problem);
    SAME_FIELD(problem_info, name);
    SAME_FIELD(problem_info, judge_number);
    SAME_FIELD(problem_info, summary);
    SAME_FIELD(problem_info, judge_side);
    SAME_FIELD(problem_info, judge_trip);
    SAME_FIELD(problem_info, time_limit_ms);
    SAME_FIELD(problem_info, memory_limit_mb);

    SAME_SIZE(region);
    SAME_FIELD(region, area);
    SAME_FIELD(region, top);
    SAME_FIELD(region, left);
    SAME_FIELD(region, bottom);
    SAME_FIELD(region, right);

    SAME_SIZE(allocator);
    SAME_FIELD(allocator, allocate);
    SAME_FIELD(allocator, release);
    SAME_FIELD(allocator, user);

    SAME_SIZE(options);
    SAME_FIELD(options, variant);
    SAME_FIELD(options, threads);
    SAME_FIELD(options, isa);
    SAME_FIELD(options, flags);

    SAME_SIZE(case);
    SAME_FIELD(case, input);
    SAME_FIELD(case, cells);
    SAME_FIELD(case, start);
    SAME_FIELD(case, trip);
    SAME_FIELD(case, trip_length);
    SAME_FIELD(case, storage);

    SAME_SIZE(read_options);
    SAME_FIELD(read_options, flags);
    SAME_FIELD(read_options, threshold);
    SAME_FIELD(read_options, background);
    SAME_FIELD(read_options, warn);
    SAME_FIELD(read_options, user);
}

static void constants_keep_their_values(void **state) {
    (void)state;
    assert_int_equal(FB_OK, 0);
    assert_int_equal(FB_ERROR_ARGUMENT, 1);
    assert_int_equal(FB_ERROR_INPUT, 2);
    assert_int_equal(FB_ERROR_LIMIT, 3);
    assert_int_equal(FB_ERROR_UNSUPPORTED, 4);
    assert_int_equal(FB_ERROR_MEMORY, 5);
    assert_int_equal(FB_ERROR_IO, 6);
    assert_int_equal(FB_WARD, 0);
    assert_int_equal(FB_WALLS, 1);
    assert_int_equal(FB_SWANS, 2);
    assert_int_equal(FB_LABEL, 3);
    assert_int_equal(FB_ISA_BEST, 0);
    assert_int_equal(FB_ISA_PORTABLE, 1);
    assert_int_equal(FB_ISA_AVX2, 2);
    assert_int_equal(FB_ISA_NEON, 3);
    assert_int_equal(FB_LABELS_NPY, 0);
    assert_int_equal(FB_LABELS_TEXT, 1);
    assert_int_equal(FB_LABELS_PNG, 2);
    assert_int_equal(FB_USES_THREADS, 1);
    assert_int_equal(FB_USES_SIMD, 2);
    assert_int_equal(FB_ANY_LABEL_ORDER, 4);
    assert_int_equal(FB_KEEP_LABEL_ORDER, 1);
    assert_int_equal(FB_FORCE_THREADS, 2);
    assert_int_equal(FB_READ_BORROW, 1);
    assert_int_equal(FB_READ_INVERT, 2);
    assert_int_equal(FB_READ_THRESHOLD, 4);
    assert_int_equal(FB_READ_MERGE_WARDS, 8);
    assert_int_equal(FB_INTERFACE_VERSION, 1);
    assert_int_equal(FB_MAX_SIDE, 1000000);
    assert_int_equal(FB_MAX_CELLS, 1073741824);
    assert_int_equal(FB_MAX_TRIP, 100000000);
    assert_int_equal(FB_MAX_THREADS, 1024);
}

static void functions_keep_their_signatures(void **state) {
    (void)state;
    SIGNATURE(const char *, fb_version, void);
    SIGNATURE(const fb_problem_info *, fb_problem_describe, fb_problem);
    SIGNATURE(const fb_problem_info *, fb_problem_find, const char *);
    SIGNATURE(fb_status, fb_answer_create, const fb_input *, fb_answer *, fb_error *);
    SIGNATURE(void, fb_answer_free, fb_answer *);
    SIGNATURE(bool, fb_answers_equal, const fb_input *, const fb_answer *, const fb_answer *,
              fb_cell *);
    SIGNATURE(fb_status, fb_measure_regions, const fb_input *, const fb_answer *, fb_region *,
              fb_error *);
    SIGNATURE(const char *, fb_isa_name, fb_isa);
    SIGNATURE(bool, fb_isa_available, fb_isa);
    SIGNATURE(size_t, fb_variant_count, void);
    SIGNATURE(const fb_variant *, fb_variant_at, size_t);
    SIGNATURE(const fb_variant *, fb_variant_find, const char *);
    SIGNATURE(const fb_variant *, fb_variant_default, void);
    SIGNATURE(const fb_method *, fb_variant_method, const fb_variant *, fb_problem);
    SIGNATURE(fb_workspace *, fb_workspace_create, const fb_allocator *);
    SIGNATURE(void, fb_workspace_destroy, fb_workspace *);
    SIGNATURE(uint32_t, fb_default_threads, void);
    SIGNATURE(fb_status, fb_solve, const fb_input *, fb_answer *, const fb_options *,
              fb_workspace *, fb_error *);
    SIGNATURE(fb_status, fb_case_create, fb_problem, uint32_t, uint32_t, fb_case *, fb_error *);
    SIGNATURE(fb_status, fb_case_set_trip, fb_case *, fb_cell, const char *, size_t, fb_error *);
    SIGNATURE(void, fb_case_free, fb_case *);
    SIGNATURE(fb_status, fb_read, fb_problem, const void *, size_t, const fb_read_options *,
              fb_case *, fb_error *);
    SIGNATURE(fb_status, fb_check, fb_problem, const void *, size_t, fb_error *);
    SIGNATURE(fb_status, fb_write_case, FILE *, const fb_case *, fb_error *);
    SIGNATURE(fb_status, fb_write_answer, FILE *, const fb_input *, const fb_answer *, fb_error *);
    SIGNATURE(fb_status, fb_write_labels, FILE *, fb_label_format, const fb_input *,
              const fb_answer *, fb_error *);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(plug_in_structs_keep_their_layout),
        cmocka_unit_test(library_structs_keep_their_layout),
        cmocka_unit_test(constants_keep_their_values),
        cmocka_unit_test(functions_keep_their_signatures),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
