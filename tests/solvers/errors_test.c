/* fb_solve refuses a bad call with a reason, and survives any one allocation failing. */
#include "generators/patterns.h"
#include "tests/support/testing.h"

#include <floodbench/shape.h>

#include <string.h>

static uint8_t answer_cells[64];

static void expect_error(fb_input input, fb_options options, fb_status status, const char *reason) {
    fb_error error = {0};
    fb_answer answer = {.cells = answer_cells, .stride = 16};
    assert_int_equal(fb_solve(&input, &answer, &options, NULL, &error), status);
    assert_int_equal(error.status, status);
    if (!strstr(error.message, reason)) {
        fail_msg("no '%s' in '%s'", reason, error.message);
    }
}

static fb_input one_row(fb_problem problem, const char *cells) {
    uint32_t cols = (uint32_t)strlen(cells);
    return (fb_input){.problem = problem, .grid = fb_grid_over(cells, fb_flat_shape(1, cols))};
}

static void bad_inputs(void **state) {
    (void)state;
    const fb_options defaults = {0};
    fb_input input = one_row(FB_WALLS, "010");
    input.grid.stride = 2;
    expect_error(input, defaults, FB_ERROR_ARGUMENT, "stride");
    expect_error(one_row(FB_WALLS, ""), defaults, FB_ERROR_INPUT, "1x0");
    expect_error(one_row((fb_problem)9, "0"), defaults, FB_ERROR_ARGUMENT, "no problem 9");
    expect_error(one_row(FB_WALLS, "00000000000000000"), defaults, FB_ERROR_ARGUMENT, "stride");
    input = one_row(FB_LABEL, "1");
    expect_error(input, defaults, FB_ERROR_ARGUMENT, "labels");
    input.connectivity = 6;
    expect_error(input, defaults, FB_ERROR_ARGUMENT, "connectivity 6");
    input = one_row(FB_WARD, "abc");
    input.last.col = 3;
    expect_error(input, defaults, FB_ERROR_INPUT, "last cell");
}

static void a_ward_off_the_grid_anywhere_in_the_list(void **state) {
    (void)state;
    for (size_t i = 0; i < 40; i++) {
        fb_cell wards[40] = {{0, 2}};
        wards[i] = i % 3 ? (fb_cell){1, 0} : (fb_cell){0, UINT32_MAX};
        fb_input input = one_row(FB_WARD, "abc");
        input.wards = wards;
        input.ward_count = 40;
        expect_error(input, (fb_options){0}, FB_ERROR_INPUT, "off the grid");
    }
}

static void wide_cells_that_do_not_fit(void **state) {
    (void)state;
    const uint16_t cells[4] = {256, 512, 256, 0};
    uint32_t labels[3];
    fb_answer answer = {.labels = labels, .stride = 3};
    fb_input input = {.problem = FB_LABEL_16,
                      .grid = {.cells = (const uint8_t *)cells, .rows = 1, .cols = 3, .stride = 3}};
    expect_error(input, (fb_options){0}, FB_ERROR_ARGUMENT, "counted in bytes");
    input.grid.stride = 7;
    expect_error(input, (fb_options){0}, FB_ERROR_ARGUMENT, "multiples");
    input.grid.stride = 6;
    assert_int_equal(fb_solve(&input, &answer, NULL, NULL, NULL), FB_OK);
    assert_int_equal(answer.regions, 3);
    fb_variant narrow = *fb_variant_find("bfs");
    narrow.traits &= ~FB_WIDE_VALUES;
    fb_options bytes_only = {.variant = &narrow};
    assert_int_equal(fb_solve(&input, &answer, &bytes_only, NULL, NULL), FB_ERROR_UNSUPPORTED);
}

static void binary_only_variants_decline_other_grids(void **state) {
    (void)state;
    fb_variant binary = *fb_variant_find("bfs");
    binary.traits |= FB_BINARY_ONLY;
    fb_options options = {.variant = &binary};
    uint32_t labels[3];
    fb_answer answer = {.labels = labels, .stride = 3};
    fb_input one_value = one_row(FB_LABEL, "aaa"), two_values = one_row(FB_LABEL, "aab");
    assert_int_equal(fb_solve(&one_value, &answer, &options, NULL, NULL), FB_OK);
    assert_int_equal(fb_solve(&two_values, &answer, &options, NULL, NULL), FB_ERROR_UNSUPPORTED);
}

static void *allocate_from_arena(void *user, size_t bytes) {
    static _Alignas(64) char arena[1 << 16];
    size_t *used = user, start = *used;
    *used += (bytes + 63) / 64 * 64;
    return *used <= sizeof arena ? arena + start : NULL;
}

static void zero_is_the_default_of_an_allocator(void **state) {
    (void)state;
    size_t used = 0;
    const fb_allocator allocators[] = {{0}, {.allocate = allocate_from_arena, .user = &used}};
    for (size_t i = 0; i < 2; i++) {
        fb_workspace *workspace = fb_workspace_create(&allocators[i]);
        fb_input input = one_row(FB_SWANS, "LXXXL");
        fb_answer answer = {0};
        assert_non_null(workspace);
        assert_int_equal(fb_solve(&input, &answer, NULL, workspace, NULL), FB_OK);
        assert_int_equal(answer.day, 2);
        fb_workspace_destroy(workspace);
    }
    assert_true(used > 0);
}

static void bad_options(void **state) {
    (void)state;
    fb_input input = one_row(FB_WALLS, "010");
    fb_variant empty = {.interface_version = FB_INTERFACE_VERSION, .name = "empty"};
    expect_error(input, (fb_options){.variant = &empty}, FB_ERROR_UNSUPPORTED, "not solve walls");
    empty.interface_version = 99;
    expect_error(input, (fb_options){.variant = &empty}, FB_ERROR_UNSUPPORTED, "version 99");
    expect_error(input, (fb_options){.threads = 5000}, FB_ERROR_LIMIT, "5000 threads");
    fb_isa absent = fb_isa_available(FB_ISA_NEON) ? FB_ISA_AVX2 : FB_ISA_NEON;
    expect_error(input, (fb_options){.isa = absent}, FB_ERROR_UNSUPPORTED, fb_isa_name(absent));
}

static void not_two_swans(void **state) {
    (void)state;
    for (size_t i = 0; i < fb_variant_count(); i++) {
        fb_options options = {.variant = fb_variant_at(i)};
        expect_error(one_row(FB_SWANS, "....XX...."), options, FB_ERROR_INPUT, "found 0 swans");
        expect_error(one_row(FB_SWANS, "L...XX...."), options, FB_ERROR_INPUT, "found 1 swans");
        expect_error(one_row(FB_SWANS, "L.L.XX.L.L"), options, FB_ERROR_INPUT, "found 4 swans");
    }
}

static fb_status label_backwards(const fb_input *input, fb_answer *answer, fb_context *context) {
    (void)context;
    answer->regions = input->grid.cols;
    for (uint32_t col = 0; col < input->grid.cols; col++) {
        answer->labels[col] = input->grid.cols - col;
    }
    return FB_OK;
}

static void labels_in_any_order_are_renumbered(void **state) {
    (void)state;
    fb_variant backwards = {.interface_version = FB_INTERFACE_VERSION,
                            .traits = FB_ANY_LABEL_ORDER,
                            .name = "backwards",
                            .label = {label_backwards, ""}};
    fb_input input = one_row(FB_LABEL, "abc");
    uint32_t labels[3];
    fb_answer answer = {.labels = labels, .stride = 3};
    fb_options options = {.variant = &backwards};
    assert_int_equal(fb_solve(&input, &answer, &options, NULL, NULL), FB_OK);
    assert_memory_equal(labels, ((uint32_t[]){1, 2, 3}), sizeof labels);
    options.flags = FB_KEEP_LABEL_ORDER;
    assert_int_equal(fb_solve(&input, &answer, &options, NULL, NULL), FB_OK);
    assert_memory_equal(labels, ((uint32_t[]){3, 2, 1}), sizeof labels);
}

typedef struct ledger {
    size_t requests, failing_request, bytes_held;
} ledger;

static void *allocate_or_fail(void *user, size_t bytes) {
    ledger *books = user;
    void *memory = NULL;
    if (books->requests++ == books->failing_request || posix_memalign(&memory, 64, bytes) != 0) {
        return NULL;
    }
    books->bytes_held += bytes;
    return memory;
}

static void release(void *user, void *memory, size_t bytes) {
    ((ledger *)user)->bytes_held -= bytes;
    free(memory);
}

/* Returns whether the solve made that many requests. The workspace must be good for another try,
 * and after that must need no more memory. */
static bool fail_request(const fb_input *input, const fb_options *options,
                         const fb_answer *expected, size_t failing_request) {
    ledger books = {.failing_request = failing_request};
    fb_workspace *workspace =
        fb_workspace_create(&(fb_allocator){allocate_or_fail, release, &books});
    fb_answer answer;
    fb_error error;
    require(fb_answer_create(input, &answer, NULL) == FB_OK);
    fb_status status =
        workspace ? fb_solve(input, &answer, options, workspace, &error) : FB_ERROR_MEMORY;
    bool failed = books.requests > failing_request;
    assert_int_equal(status, failed ? FB_ERROR_MEMORY : FB_OK);
    if (workspace) {
        assert_true(!failed || strstr(error.message, "out of memory"));
        assert_int_equal(fb_solve(input, &answer, options, workspace, NULL), FB_OK);
        assert_true(fb_answers_equal(input, expected, &answer, NULL));
        size_t requests = books.requests;
        assert_int_equal(fb_solve(input, &answer, options, workspace, NULL), FB_OK);
        assert_int_equal(books.requests, requests);
    }
    fb_workspace_destroy(workspace);
    fb_answer_free(&answer);
    assert_int_equal(books.bytes_held, 0);
    return failed;
}

static void each_allocation_failing_in_turn(void **state) {
    (void)state;
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        fb_case instance;
        fb_answer expected;
        require(pattern_generate((fb_problem)problem, "noise", fb_flat_shape(20, 30), 1, &instance,
                                 NULL) == FB_OK);
        instance.input.connectivity = 8;
        require(fb_answer_create(&instance.input, &expected, NULL) == FB_OK);
        require(fb_solve(&instance.input, &expected, NULL, NULL, NULL) == FB_OK);
        for (size_t i = 0; i < fb_variant_count(); i++) {
            fb_options options = {fb_variant_at(i), 2, FB_ISA_BEST, FB_FORCE_THREADS};
            size_t request = 0;
            while (fail_request(&instance.input, &options, &expected, request)) {
                request++;
            }
            assert_true(request >= 3);
        }
        fb_answer_free(&expected);
        fb_case_free(&instance);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_inputs),
        cmocka_unit_test(a_ward_off_the_grid_anywhere_in_the_list),
        cmocka_unit_test(wide_cells_that_do_not_fit),
        cmocka_unit_test(binary_only_variants_decline_other_grids),
        cmocka_unit_test(zero_is_the_default_of_an_allocator),
        cmocka_unit_test(bad_options),
        cmocka_unit_test(not_two_swans),
        cmocka_unit_test(labels_in_any_order_are_renumbered),
        cmocka_unit_test(each_allocation_failing_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
