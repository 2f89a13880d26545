/* What fb_solve hands a plug-in: shapes, methods by name, the observer and the parallel loop. */
#include "tests/support/testing.h"

#include <floodbench/shape.h>

#include <string.h>

static const uint16_t halves[] = {256, 512, 512, 0, 0, 7};
static uint32_t labels[6];
static fb_error error;
static fb_input handed;
static size_t handed_layer_stride;

static fb_status note_input(const fb_input *input, fb_answer *answer, fb_context *context) {
    handed = *input;
    handed_layer_stride = answer->layer_stride;
    fb_enter_phase(context, "note");
    return FB_OK;
}

static fb_variant plugin_of(fb_solver label, uint32_t traits) {
    return (fb_variant){.interface_version = FB_INTERFACE_VERSION,
                        .traits = traits,
                        .name = "plugin",
                        .label = {label, ""}};
}

static fb_input two_rows(fb_problem problem, uint32_t cell_bytes) {
    fb_input input = {.problem = problem, .grid = fb_grid_over(halves, (fb_shape){0, 2, 3, 2})};
    input.grid.cell_bytes = cell_bytes;
    input.grid.layers = 0;
    return input;
}

static fb_status solve(fb_input input, const fb_variant *variant) {
    fb_answer answer = {.cells = (uint8_t *)labels, .labels = labels, .stride = 3};
    fb_status status = fb_solve(&input, &answer, &(fb_options){.variant = variant}, NULL, &error);
    assert_int_equal(answer.layer_stride, 0);
    return status;
}

static void a_width_may_be_given_either_way(void **state) {
    (void)state;
    const fb_input inputs[] = {two_rows(FB_LABEL, 2), two_rows(FB_LABEL_16, 0),
                               two_rows(FB_LABEL_16, 2)};
    const fb_variant plugin = plugin_of(note_input, FB_WIDE_VALUES);
    for (size_t i = 0; i < 3; i++) {
        memset(labels, 0xFF, sizeof labels);
        assert_int_equal(solve(inputs[i], NULL), FB_OK);
        assert_memory_equal(labels, ((uint32_t[]){1, 2, 2, 0, 0, 3}), sizeof labels);
        assert_int_equal(solve(inputs[i], fb_variant_find("levelbfs")), FB_ERROR_UNSUPPORTED);
        handed = (fb_input){0};
        assert_int_equal(solve(inputs[i], &plugin), FB_OK);
        assert_int_equal(handed.problem, FB_LABEL_16);
        assert_int_equal(handed.grid.cell_bytes, 2);
        assert_int_equal(handed.grid.layers, 1);
        assert_int_equal(handed.grid.layer_stride, 12);
        assert_int_equal(handed_layer_stride, 6);
    }
}

static void a_width_that_does_not_fit_is_refused(void **state) {
    (void)state;
    assert_int_equal(solve(two_rows(FB_LABEL_16, 1), NULL), FB_ERROR_ARGUMENT);
    assert_int_equal(solve(two_rows(FB_LABEL_32, 2), NULL), FB_ERROR_ARGUMENT);
    assert_int_equal(solve(two_rows(FB_WALLS, 2), NULL), FB_ERROR_ARGUMENT);
    assert_string_equal(error.message, "found cells of 2 bytes, expected 1");
    assert_int_equal(solve(two_rows(FB_LABEL, 3), NULL), FB_ERROR_ARGUMENT);
    assert_string_equal(error.message, "found cells of 3 bytes, expected 1, 2, 4 or 8");
}

static void too_many_layers_are_refused(void **state) {
    (void)state;
    fb_input volume = {.problem = FB_LABEL, .grid = fb_grid_over(halves, (fb_shape){2, 1, 3, 1})};
    volume.grid.layers = UINT32_MAX;
    assert_int_equal(solve(volume, NULL), FB_ERROR_LIMIT);
    assert_non_null(strstr(error.message, "4294967295x1x3"));
}

static void methods_are_found_by_name(void **state) {
    (void)state;
    const fb_named_method methods[] = {{"unheard-of", {note_input, ""}},
                                       {"walls", {note_input, "by name"}},
                                       {"swans", {NULL, ""}},
                                       {FB_ANY_PROBLEM, {note_input, "any"}},
                                       {0}};
    fb_variant plugin = plugin_of(note_input, 0);
    assert_null(fb_variant_method(&plugin, FB_WALLS));
    plugin.methods = methods;
    assert_string_equal(fb_variant_method(&plugin, FB_WALLS)->description, "by name");
    assert_string_equal(fb_variant_method(&plugin, FB_WARD)->description, "any");
    assert_ptr_equal(fb_variant_method(&plugin, FB_LABEL), &plugin.label);
    assert_null(fb_variant_method(&plugin, FB_SWANS));
    assert_null(fb_variant_method(&plugin, FB_LABEL_16));
}

enum { TASKS = 1000 };

static void count_run(void *job, uint32_t index) {
    ((uint8_t *)job)[index]++;
}

static fb_status run_loops(const fb_input *input, fb_answer *answer, fb_context *context) {
    for (uint32_t count = 0; count <= TASKS; count = 3 * count + 1) {
        uint8_t runs[TASKS] = {0};
        context->parallel_for(context, count, count_run, runs);
        for (uint32_t i = 0; i < TASKS; i++) {
            assert_int_equal(runs[i], i < count);
        }
    }
    return note_input(input, answer, context);
}

static void note_phase(void *user, const char *phase) {
    *(const char **)user = phase;
}

static void a_plugin_gets_the_loop_and_the_observer(void **state) {
    (void)state;
    const fb_variant plugin = plugin_of(run_loops, FB_USES_THREADS);
    const fb_input input = two_rows(FB_LABEL, 1);
    fb_workspace *workspace = fb_workspace_create(NULL);
    for (uint32_t threads = 1; threads < 8; threads += 2) {
        const char *phase = "";
        fb_workspace_observe(workspace, &(fb_phase_observer){.enter = note_phase, .user = &phase});
        fb_options options = {.variant = &plugin, .threads = threads, .flags = FB_FORCE_THREADS};
        fb_answer answer = {.labels = labels, .stride = 3};
        assert_int_equal(fb_solve(&input, &answer, &options, workspace, NULL), FB_OK);
        assert_string_equal(phase, "note");
    }
    fb_workspace_destroy(workspace);
}

static fb_status refuse_regions(const fb_input *input, fb_answer *answer, fb_region_table *table,
                                fb_context *context) {
    (void)input, (void)answer, (void)table, (void)context;
    return FB_ERROR_IO;
}

static void a_routine_for_regions_gets_only_what_it_can_do(void **state) {
    (void)state;
    fb_variant plugin = *fb_variant_find("bfs");
    plugin.regions = refuse_regions;
    const fb_options options = {.variant = &plugin};
    const fb_input input = two_rows(FB_LABEL, 2);
    const fb_region_filter filter = {.min_area = 2};
    fb_answer map = {.labels = labels, .stride = 3}, none = {0};
    fb_region_table table = {0};
    assert_int_equal(fb_label_regions(&input, &map, NULL, &table, &options, NULL, NULL),
                     FB_ERROR_IO);
    assert_int_equal(fb_label_regions(&input, &none, NULL, &table, &options, NULL, NULL), FB_OK);
    assert_int_equal(none.regions, 3);
    assert_int_equal(fb_label_regions(&input, &map, &filter, &table, &options, NULL, NULL), FB_OK);
    assert_int_equal(table.count, 1);
    assert_int_equal(table.regions[0].value, 512);
    plugin.traits |= FB_FILTERS_REGIONS;
    assert_int_equal(fb_label_regions(&input, &none, &filter, &table, &options, NULL, NULL),
                     FB_ERROR_IO);
    fb_region_table_free(&table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_width_may_be_given_either_way),
        cmocka_unit_test(a_width_that_does_not_fit_is_refused),
        cmocka_unit_test(too_many_layers_are_refused),
        cmocka_unit_test(methods_are_found_by_name),
        cmocka_unit_test(a_plugin_gets_the_loop_and_the_observer),
        cmocka_unit_test(a_routine_for_regions_gets_only_what_it_can_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
