/* How compare classifies made-up times. */
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/report/report.h"
#include "bench/results/folder.h"
#include "generators/random.h"
#include "tests/timing/near.h"

#include <glib.h>
#include <string.h>

enum { CONTENDERS = 4, CASES = 10, SAMPLES = 5 };

static void outliers_are_trimmed(void **state) {
    (void)state;
    /* Winsorised, the logarithms are 0.1, 0.1, 0.2, 0.3, 0.3, with a deviation of 0.1. */
    double ratios[] = {exp(-3), exp(0.1), exp(0.2), exp(0.3), exp(5)};
    double reach = 4.3027 * 0.1 / sqrt(5) * 5 / 3;
    assert_estimate(paired_change(ratios, 5, 0.025), exp(0.2), exp(0.2 - reach), exp(0.2 + reach));
}

static change_kind classify(double value, double low, double high) {
    estimate ratio = {value, low, high};
    return classify_change(ratio, ratio, 0.05);
}

static void only_a_change_past_the_tolerance_counts(void **state) {
    (void)state;
    assert_int_equal(classify(1.15, 1.06, 1.25), CHANGE_SLOWER);
    assert_int_equal(classify(1.15, 1.04, 1.25), CHANGE_INCONCLUSIVE);
    assert_int_equal(classify(1.03, 1.02, 1.04), CHANGE_SAME);
    assert_int_equal(classify(1.00, 0.80, 1.20), CHANGE_INCONCLUSIVE);
    assert_int_equal(classify(0.80, 0.70, 0.95), CHANGE_FASTER);
}

static void a_count_convicts_only_if_every_recount_does(void **state) {
    (void)state;
    assert_int_equal(classify_count(counted_change((double[]){1.02}, 1), 0.01), CHANGE_SLOWER);
    assert_int_equal(classify_count(counted_change((double[]){0.98}, 1), 0.01), CHANGE_FASTER);
    assert_int_equal(classify_count(counted_change((double[]){1}, 1), 0), CHANGE_SAME);
    assert_int_equal(classify_count(counted_change((double[]){1.03, 1.02}, 2), 0.01),
                     CHANGE_SLOWER);
    assert_int_equal(classify_count(counted_change((double[]){1.015, 1}, 2), 0.01),
                     CHANGE_INCONCLUSIVE);
}

static void failures_are_classified(void **state) {
    (void)state;
    measurement quick = {.time.value = 10}, slow = {.time.value = 90};
    measurement stopped = {.status = RESULT_TIMEOUT, .limit_ns = 100};
    measurement wrong = {.status = RESULT_WRONG}, absent = {.status = RESULT_UNSUPPORTED};
    assert_int_equal(classify_statuses(&quick, &stopped), CHANGE_SLOWER);
    assert_int_equal(classify_statuses(&slow, &stopped), CHANGE_INCONCLUSIVE);
    assert_int_equal(classify_statuses(&stopped, &quick), CHANGE_FASTER);
    assert_int_equal(classify_statuses(&quick, &wrong), CHANGE_BROKEN);
    assert_int_equal(classify_statuses(&wrong, &quick), CHANGE_FIXED);
    assert_int_equal(classify_statuses(&wrong, &wrong), CHANGE_UNMATCHED);
    assert_int_equal(classify_statuses(&absent, &quick), CHANGE_UNMATCHED);
    assert_int_equal(classify_statuses(&quick, &absent), CHANGE_BROKEN);
    assert_int_equal(classify_statuses(&absent, &absent), CHANGE_UNMATCHED);
    assert_int_equal(classify_statuses(&stopped, &absent), CHANGE_UNMATCHED);
}

typedef struct made_up_run {
    double factors[CONTENDERS]; /* of the floor, bfs, bitset and auto; 0 leaves one out */
    char *cpu;
    uint64_t hash;
} made_up_run;

static char *save_run(const char *name, made_up_run run) {
    static char *const names[CONTENDERS] = {FLOOR_NAME, "bfs", "bitset", "auto"};
    results all = {.run = {.cores = 1, .cpu = g_strdup(run.cpu ? run.cpu : "one")}};
    random_stream stream = random_start(1, (uint64_t)*name);
    for (uint32_t size = 1; size <= CASES; size++) {
        result_case facts = {.input = "maze", .shape = fb_flat_shape(size, size), .hash = run.hash};
        size_t case_index = results_add_case(&all, &facts);
        for (size_t i = 0; i < CONTENDERS; i++) {
            contender who = {.kind = TIMING_KERNEL,
                             .role = i ? ROLE_VARIANT : ROLE_FLOOR,
                             .name = names[i],
                             .threads = 1};
            double samples[SAMPLES];
            for (size_t k = 0; k < SAMPLES; k++) {
                samples[k] = run.factors[i] * (100000 + random_below(&stream, 2000));
            }
            measurement measured = {case_index, results_add_contender(&all, &who),
                                    .samples = samples, .sample_count = SAMPLES};
            if (run.factors[i] > 0) {
                results_add_measurement(&all, &measured);
            }
        }
    }
    static int saved;
    char *folder = g_strdup_printf("%s/%s-%d", scratch_folder(), name, saved++);
    results_save(folder, &all, &(raw_records){0});
    results_free(&all);
    return folder;
}

/* Against a run with all factors 1: the kind of change of auto in every case, and the outcome. */
static void assert_folders(made_up_run later, change_kind expected) {
    static char *before;
    before = before ? before : save_run("before", (made_up_run){.factors = {1, 1, 1, 1}});
    char *after = save_run("after", later);
    gate rule = {METRIC_TIME, 0.05};
    change_list list = compare_folders(before, after, rule, NULL, NULL);
    size_t matches = 0;
    for (size_t i = 0; i < list.count; i++) {
        matches += strcmp(list.changes[i].contender_title, "auto") == 0 &&
                   list.changes[i].kind == expected;
    }
    assert_int_equal(print_comparison(&list) == EXIT_FINDING, expected == CHANGE_SLOWER);
    change_list_free(&list);
    assert_int_equal(matches, CASES);
    free(after);
}

static void folders_allow_for_drift(void **state) {
    (void)state;
    assert_folders((made_up_run){.factors = {1, 1, 1, 1}}, CHANGE_SAME);
    assert_folders((made_up_run){.factors = {1, 1, 1, 1.2}}, CHANGE_SLOWER);
    assert_folders((made_up_run){.factors = {1, 1, 1, 0.8}}, CHANGE_FASTER);
    assert_folders((made_up_run){.factors = {1.3, 1.3, 1.3, 1.3}}, CHANGE_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {1, 1.3, 1.3, 1.3}}, CHANGE_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {3, 3, 3, 3}}, CHANGE_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {1.3, 1.3, 1.3, 2}}, CHANGE_SLOWER);
    assert_folders((made_up_run){.factors = {1, 2, 2, 2}}, CHANGE_SLOWER);
    assert_folders((made_up_run){.factors = {1, 0, 0, 1.3}}, CHANGE_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {1, 0, 0, 2}}, CHANGE_SLOWER);
}

static void another_cpu_or_input_decides_nothing(void **state) {
    (void)state;
    assert_folders((made_up_run){.factors = {1, 1, 1, 2}, .cpu = "two"}, CHANGE_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {1, 1, 1, 2}, .hash = 2}, CHANGE_INCONCLUSIVE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outliers_are_trimmed),
        cmocka_unit_test(only_a_change_past_the_tolerance_counts),
        cmocka_unit_test(a_count_convicts_only_if_every_recount_does),
        cmocka_unit_test(failures_are_classified),
        cmocka_unit_test(folders_allow_for_drift),
        cmocka_unit_test(another_cpu_or_input_decides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
