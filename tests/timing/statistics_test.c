/* The statistics, against values worked by hand or taken from printed tables. */
#include "bench/results/statistics.h"
#include "generators/random.h"
#include "tests/timing/near.h"

static void median_intervals_are_order_statistics(void **state) {
    (void)state;
    assert_estimate(estimate_median((double[]){50, 10, 30, 90, 20}, 5), 30, 10, 90);
    double ranks[100];
    for (size_t i = 0; i < 100; i++) {
        ranks[i] = (double)i + 1;
    }
    assert_estimate(estimate_median(ranks, 8), 4.5, 1, 8); /* 9/256 is over 1/32 */
    assert_estimate(estimate_median(ranks, 9), 5, 2, 8);   /* 10/512 is under */
    assert_estimate(estimate_median(ranks, 20), 10.5, 6, 15);
    assert_estimate(estimate_median(ranks, 100), 50.5, 41, 60);
}

static void few_samples_get_a_wider_interval(void **state) {
    (void)state;
    /* The logarithms have a deviation of ln 1.1, so the factor is 1.1^(4.3027 / sqrt 3). */
    assert_estimate(estimate_median((double[]){100, 110, 121}, 3), 110, 110 / 1.2671, 110 * 1.2671);
    assert_estimate(estimate_median((double[]){7}, 1), 7, 7, 7);
    assert_estimate(estimate_median(NULL, 0), 0, 0, 0);
}

static void ratios_and_means_add_errors_as_squares(void **state) {
    (void)state;
    estimate three = {100, 100 / exp(0.3), 100}, four = {10, 10, 10 * exp(0.4)};
    assert_estimate(estimate_ratio(three, four), 10, 10 / exp(0.5), 10);
    assert_estimate(estimate_ratio(four, three), 0.1, 0.1, 0.1 * exp(0.5));
    estimate parts[] = {{2, 2 / exp(0.3), 2 * exp(0.6)}, {8, 8 / exp(0.4), 8 * exp(0.8)}};
    assert_estimate(estimate_geometric_mean(parts, 2), 4, 4 / exp(0.25), 4 * exp(0.5));
    assert_estimate(estimate_ratio(three, (estimate){0}), 0, 0, 0);
    assert_estimate(estimate_geometric_mean((estimate[]){three, {0, 0, 0}}, 2), 0, 0, 0);
}

static void ties_follow_the_interval_of_the_ratio(void **state) {
    (void)state;
    estimate base = {100, 97, 103};
    assert_true(estimates_tied(base, (estimate){104, 101, 107}));
    assert_false(estimates_tied(base, (estimate){105, 102, 108})); /* though they overlap */
    assert_false(estimates_tied(base, (estimate){0}));
}

/* One sample in ten is disturbed by up to a half, as on a shared machine. */
static estimate noisy_median(random_stream *stream, size_t count) {
    double samples[9];
    for (size_t i = 0; i < count; i++) {
        samples[i] = 1000 + random_below(stream, 50) + random_below(stream, 50);
        samples[i] += random_below(stream, 10) == 0 ? random_below(stream, 500) : 0;
    }
    return estimate_median(samples, count);
}

static void equal_contenders_tie_nineteen_times_in_twenty(void **state) {
    (void)state;
    random_stream stream = random_start(1, 0);
    for (size_t count = 3; count <= 9; count += 2) {
        int ties = 0;
        for (int trial = 0; trial < 1000; trial++) {
            estimate first = noisy_median(&stream, count);
            ties += estimates_tied(first, noisy_median(&stream, count));
        }
        assert_in_range(ties, 950, 999);
    }
}

static void one_wild_sample_leaves_the_interval_narrow(void **state) {
    (void)state;
    for (size_t count = 3; count <= 12; count++) {
        for (int doublings = 1; doublings < 12; doublings++) {
            double samples[12];
            for (size_t i = 0; i < count; i++) {
                samples[i] = i == 0 ? 1000 << doublings : 1000 + 5 * (double)i;
            }
            estimate median = estimate_median(samples, count);
            assert_true(median.low < median.value && median.value < median.high);
            assert_true(median.high < 1.1 * median.low);
        }
    }
    /* Two slow samples are no accident, but the interval reaches no lower than the third. */
    assert_estimate(estimate_median((double[]){100, 1000, 1100}, 3), 1000, 100, 2000);
}

static double uniform(random_stream *stream) {
    return (random_below(stream, 1 << 30) + 0.5) / (1 << 30);
}

/* Log-normal about 1, and `wild` of them up to a hundred times as slow. */
static double simulated_time(random_stream *stream, double deviation, double wild) {
    double radius = sqrt(-2 * log(uniform(stream))),
           normal = radius * cos(2 * M_PI * uniform(stream));
    return exp(deviation * normal + (uniform(stream) < wild ? uniform(stream) * log(100) : 0));
}

/* In percent, how often the interval holds the truth: for a mean of that many medians. */
static int coverage(size_t samples, size_t medians, double deviation, double wild) {
    enum { TRIALS = 2000, POPULATION = 20001 };
    static double times[POPULATION];
    random_stream stream = random_start(2, samples);
    for (size_t i = 0; i < POPULATION; i++) {
        times[i] = simulated_time(&stream, deviation, wild);
    }
    double truth = median_of(times, POPULATION);
    int held = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        estimate parts[8];
        for (size_t part = 0; part < medians; part++) {
            for (size_t i = 0; i < samples; i++) {
                times[i] = simulated_time(&stream, deviation, wild);
            }
            parts[part] = estimate_median(times, samples);
        }
        estimate mean = estimate_geometric_mean(parts, medians);
        held += mean.low <= truth && truth <= mean.high;
    }
    print_message("%zu of %zu, deviation %g, %g wild: %.1f%%\n", medians, samples, deviation, wild,
                  100.0 * held / (double)TRIALS);
    return 100 * held / TRIALS;
}

static void intervals_hold_the_truth_about_nineteen_times_in_twenty(void **state) {
    (void)state;
    for (size_t samples = 3; samples <= 9; samples += 2) {
        assert_in_range(coverage(samples, 1, 0.03, 0), 92, 99);
        assert_in_range(coverage(samples, 1, 0.15, 0), 90, 99);
        assert_in_range(coverage(samples, 1, 0.03, 0.1), 90, 99);
        assert_in_range(coverage(samples, 8, 0.03, 0.1), 92, 100);
    }
}

static void student_matches_the_tables(void **state) {
    (void)state;
    assert_near(student_quantile(0.025, 1), 12.706);
    assert_near(student_quantile(0.025, 2), 4.303);
    assert_near(student_quantile(0.025, 5), 2.571);
    assert_near(student_quantile(0.0005, 30), 3.646);
    assert_near(student_tail(-1, 1), 0.75);
}

static void growth_and_serial_share(void **state) {
    (void)state;
    power_law law = fit_power_law((double[]){1, 10, 100}, (double[]){3, 300, 30000}, 3);
    assert_near(law.exponent, 2);
    assert_near(law.factor, 3);
    assert_near(fit_power_law((double[]){5, 5}, (double[]){1, 2}, 2).factor, 0);
    assert_near(serial_share(1.6, 2), 0.25);
    assert_near(serial_share(4, 4), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(median_intervals_are_order_statistics),
        cmocka_unit_test(few_samples_get_a_wider_interval),
        cmocka_unit_test(ratios_and_means_add_errors_as_squares),
        cmocka_unit_test(ties_follow_the_interval_of_the_ratio),
        cmocka_unit_test(equal_contenders_tie_nineteen_times_in_twenty),
        cmocka_unit_test(one_wild_sample_leaves_the_interval_narrow),
        cmocka_unit_test(intervals_hold_the_truth_about_nineteen_times_in_twenty),
        cmocka_unit_test(student_matches_the_tables),
        cmocka_unit_test(growth_and_serial_share),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
