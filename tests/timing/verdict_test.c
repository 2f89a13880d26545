/* The verdicts of compare, on made-up times. */
#include "bench/results/save.h"
#include "bench/support/files.h"
#include "bench/timing/compare/changes.h"
#include "generators/random.h"
#include "tests/timing/near.h"

#include <string.h>

enum { CONTENDERS = 4, CASES = 10, SAMPLES = 5 };

static void outliers_are_trimmed(void **state) {
    (void)state;
    /* Winsorised, the logarithms are 0.1, 0.1, 0.2, 0.3, 0.3, with a deviation of 0.1. */
    double ratios[] = {exp(-3), exp(0.1), exp(0.2), exp(0.3), exp(5)};
    double reach = 4.3027 * 0.1 / sqrt(5) * 5 / 3;
    assert_estimate(paired_change(ratios, 5, 0.025), exp(0.2), exp(0.2 - reach), exp(0.2 + reach));
}

static verdict judge(double value, double low, double high) {
    estimate ratio = {value, low, high};
    return judge_change(ratio, ratio, 0.05);
}

static void only_a_change_past_the_tolerance_counts(void **state) {
    (void)state;
    assert_int_equal(judge(1.15, 1.06, 1.25), VERDICT_SLOWER);
    assert_int_equal(judge(1.15, 1.04, 1.25), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(1.03, 1.02, 1.04), VERDICT_SAME);
    assert_int_equal(judge(1.00, 0.80, 1.20), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge(0.80, 0.70, 0.95), VERDICT_FASTER);
}

static void failures_have_verdicts(void **state) {
    (void)state;
    measurement quick = {.time.value = 10}, slow = {.time.value = 90};
    measurement stopped = {.status = RESULT_TIMEOUT, .limit_ns = 100};
    measurement wrong = {.status = RESULT_WRONG}, absent = {.status = RESULT_UNSUPPORTED};
    assert_int_equal(judge_statuses(&quick, &stopped), VERDICT_SLOWER);
    assert_int_equal(judge_statuses(&slow, &stopped), VERDICT_INCONCLUSIVE);
    assert_int_equal(judge_statuses(&stopped, &quick), VERDICT_FASTER);
    assert_int_equal(judge_statuses(&quick, &wrong), VERDICT_BROKEN);
    assert_int_equal(judge_statuses(&wrong, &quick), VERDICT_FIXED);
    assert_int_equal(judge_statuses(&wrong, &wrong), VERDICT_UNMATCHED);
    assert_int_equal(judge_statuses(&absent, &quick), VERDICT_UNMATCHED);
}

typedef struct made_up_run {
    double factors[CONTENDERS]; /* of the floor, bfs, bitset and auto; 0 leaves one out */
    char *cpu;
    uint64_t hash;
} made_up_run;

static char *save_run(const char *name, made_up_run run) {
    static char *const names[CONTENDERS] = {FLOOR_NAME, "bfs", "bitset", "auto"};
    results all = {.run = {.cores = 1, .cpu = copy_text(run.cpu ? run.cpu : "one")}};
    random_stream stream = random_start(1, (uint64_t)*name);
    for (uint32_t size = 1; size <= CASES; size++) {
        result_case facts = {.input = "maze", .rows = size, .cols = size, .hash = run.hash};
        size_t case_index = results_add_case(&all, &facts);
        for (size_t i = 0; i < CONTENDERS; i++) {
            contender who = {TIMING_KERNEL, i ? ROLE_VARIANT : ROLE_FLOOR, names[i], 1};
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
    char *folder = format_text("%s/%s-%d", scratch_folder(), name, saved++);
    results_save(folder, &all, &(raw_records){0});
    results_free(&all);
    return folder;
}

/* Against a run with all factors 1: the verdict on auto in every case, and that on the whole. */
static void assert_folders(made_up_run later, verdict expected) {
    static char *before;
    before = before ? before : save_run("before", (made_up_run){.factors = {1, 1, 1, 1}});
    char *after = save_run("after", later);
    change_list list = compare_folders(before, after, &(bench_setup){0}, 0.05);
    size_t matches = 0;
    for (size_t i = 0; i < list.count; i++) {
        matches += strcmp(list.changes[i].contender_title, "auto") == 0 &&
                   list.changes[i].verdict == expected;
    }
    assert_int_equal(report_changes(&list, 0.05), expected == VERDICT_SLOWER);
    assert_int_equal(matches, CASES);
    free(after);
}

static void folders_allow_for_drift(void **state) {
    (void)state;
    assert_folders((made_up_run){.factors = {1, 1, 1, 1}}, VERDICT_SAME);
    assert_folders((made_up_run){.factors = {1, 1, 1, 1.2}}, VERDICT_SLOWER);
    assert_folders((made_up_run){.factors = {1, 1, 1, 0.8}}, VERDICT_FASTER);
    assert_folders((made_up_run){.factors = {1.3, 1.3, 1.3, 1.3}}, VERDICT_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {1, 1.3, 1.3, 1.3}}, VERDICT_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {3, 3, 3, 3}}, VERDICT_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {1.3, 1.3, 1.3, 2}}, VERDICT_SLOWER);
    assert_folders((made_up_run){.factors = {1, 2, 2, 2}}, VERDICT_SLOWER);
    assert_folders((made_up_run){.factors = {1, 0, 0, 1.3}}, VERDICT_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {1, 0, 0, 2}}, VERDICT_SLOWER);
}

static void another_cpu_or_input_decides_nothing(void **state) {
    (void)state;
    assert_folders((made_up_run){.factors = {1, 1, 1, 2}, .cpu = "two"}, VERDICT_INCONCLUSIVE);
    assert_folders((made_up_run){.factors = {1, 1, 1, 2}, .hash = 2}, VERDICT_INCONCLUSIVE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(outliers_are_trimmed),
        cmocka_unit_test(only_a_change_past_the_tolerance_counts),
        cmocka_unit_test(failures_have_verdicts),
        cmocka_unit_test(folders_allow_for_drift),
        cmocka_unit_test(another_cpu_or_input_decides_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
