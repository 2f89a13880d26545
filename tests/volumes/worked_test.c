/* Volumes small enough to label by hand, and calls that must be refused. */
#include "tests/volumes/trial.h"

#include <string.h>

/* The first cell shares an edge with the second, which shares a corner with the third. */
static const uint8_t chain[3][2][3] = {
    {{1, 0, 0}, {0, 0, 0}}, {{0, 1, 0}, {0, 0, 0}}, {{0, 0, 0}, {0, 0, 1}}};

static fb_input chain_input(uint32_t connectivity) {
    return (fb_input){.problem = FB_LABEL,
                      .connectivity = connectivity,
                      .grid = fb_grid_over(chain, (fb_shape){3, 2, 3, 1})};
}

static void chain_has(const fb_variant *variant, uint32_t connectivity, uint32_t second,
                      uint32_t third) {
    const uint32_t expected[18] = {[0] = 1, [7] = second, [17] = third};
    uint32_t labels[18];
    fb_answer answer = {.labels = labels, .stride = 3};
    fb_input input = chain_input(connectivity);
    ENSURE(fb_solve(&input, &answer, &(fb_options){.variant = variant}, NULL, NULL) == FB_OK);
    ENSURE(answer.regions == third && memcmp(labels, expected, sizeof labels) == 0);
}

static void edges_and_corners_join_by_connectivity(void) {
    static const char *const names[] = {"naive", "bfs", "unionfind", "rowsweep", "auto"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const fb_variant *variant = fb_variant_find(names[i]);
        chain_has(variant, 0, 2, 3);
        chain_has(variant, 6, 2, 3);
        chain_has(variant, 18, 1, 2);
        chain_has(variant, 26, 1, 1);
    }
}

static void statistics_have_layers(void) {
    fb_input input = chain_input(18);
    fb_region_table table = {0};
    ENSURE(fb_label_regions(&input, &(fb_answer){0}, NULL, &table, NULL, NULL, NULL) == FB_OK);
    fb_region_stats regions[] = {
        {.value = 1, .area = 2, .col_sum = 1, .right = 1, .back = 1, .layer_sum = 1},
        {1, .row_sum = 1, .col_sum = 2, 1, 1, 2, 1, 2, .front = 2, .back = 2, .layer_sum = 2}};
    fb_difference difference;
    ENSURE(!fb_describe_table_difference(&(fb_region_table){regions, 2, 2}, &table, &difference));
    regions[1].layer_sum = 3;
    ENSURE(fb_describe_table_difference(&(fb_region_table){regions, 2, 2}, &table, &difference));
    ENSURE(strcmp(difference.text, "region 2: expected layer_sum 3, got 2") == 0);
    fb_region_table_free(&table);
}

static void differences_name_the_layer(void) {
    fb_input faces = chain_input(6), edges = chain_input(18);
    fb_answer first = naive_labels(&faces), second = naive_labels(&edges);
    fb_difference difference;
    ENSURE(fb_describe_difference(&faces, &first, &second, &difference));
    ENSURE(strcmp(difference.text, "layer 2, row 1, column 2: expected label 2, got 1") == 0);
    fb_answer_free(&first);
    fb_answer_free(&second);
}

static fb_status label_backwards(const fb_input *input, fb_answer *answer, fb_context *context) {
    (void)context;
    ENSURE(input->connectivity == 6 && input->grid.layer_stride == 6 && answer->layer_stride == 6);
    memcpy(answer->labels, (uint32_t[18]){[0] = 3, [7] = 2, [17] = 1}, sizeof(uint32_t[18]));
    answer->regions = 3;
    return FB_OK;
}

static const fb_variant plugin = {.interface_version = FB_INTERFACE_VERSION,
                                  .traits = FB_VOLUMES | FB_ANY_LABEL_ORDER | FB_BINARY_ONLY,
                                  .name = "backwards",
                                  .label = {label_backwards, ""}};

static void refused(fb_input input, size_t layer_stride, const fb_variant *variant,
                    fb_status status, const char *cause) {
    uint32_t labels[18];
    fb_answer answer = {.labels = labels, .stride = 3, .layer_stride = layer_stride};
    fb_error error;
    ENSURE(fb_solve(&input, &answer, &(fb_options){.variant = variant}, NULL, &error) == status);
    ENSURE(strstr(error.message, cause));
}

static void wrong_calls_are_refused(void) {
    fb_input input = chain_input(0);
    refused(chain_input(8), 0, NULL, FB_ERROR_ARGUMENT, "expected 6, 18 or 26 for a volume");
    refused(input, 5, NULL, FB_ERROR_ARGUMENT, "layers overlap");
    refused(input, 0, fb_variant_find("bitset"), FB_ERROR_UNSUPPORTED, "flat grids, not 3 layers");
    input.grid.cells = (const uint8_t[18]){[0] = 1, [17] = 2};
    refused(input, 0, &plugin, FB_ERROR_UNSUPPORTED, "binary grids only");
    input.problem = FB_WALLS;
    refused(input, 0, NULL, FB_ERROR_ARGUMENT, "walls takes flat grids, not 3 layers");
}

int main(void) {
    edges_and_corners_join_by_connectivity();
    statistics_have_layers();
    differences_name_the_layer();
    chain_has(&plugin, 0, 2, 3);
    wrong_calls_are_refused();
    return 0;
}
