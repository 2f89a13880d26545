/* The statistics of a comparison. */
#include "bench/measure/compare/classify.h"

#include "bench/base/memory.h"

#include <math.h>
#include <stdlib.h>

static const double slack_of_same = 0.05;
static const double sure_timeout_factor = 2;

/* Tukey and McLaughlin's interval: a fifth is trimmed from each end, so that a few disturbed
 * samples neither make a change nor hide one. */
estimate paired_change(const double *ratios, size_t count, double tail) {
    double *sorted = sorted_copy(ratios, count), *logs = allocate_zeroed(count, sizeof *logs);
    size_t trimmed = count / 5, kept = count - 2 * trimmed;
    for (size_t i = 0; i < count; i++) {
        logs[i] = log(fmin(fmax(sorted[i], sorted[trimmed]), sorted[count - 1 - trimmed]));
    }
    double centre = moments_of(logs + trimmed, kept).mean;
    double error = moments_of(logs, count).standard_error * (double)count / (double)kept;
    double reach = fmin(student_quantile(tail, kept - 1) * error, 100);
    free(logs);
    free(sorted);
    return (estimate){exp(centre), exp(centre - reach), exp(centre + reach)};
}

static bool within(double ratio, double tolerance) {
    return ratio <= 1 + tolerance && ratio >= 1 / (1 + tolerance);
}

change_kind classify_change(estimate plain, estimate strict, double tolerance) {
    if (strict.low > 1 + tolerance) {
        return CHANGE_SLOWER;
    }
    if (strict.high < 1 / (1 + tolerance)) {
        return CHANGE_FASTER;
    }
    bool narrow = within(plain.low, tolerance + slack_of_same) &&
                  within(plain.high, tolerance + slack_of_same);
    return narrow && within(plain.value, tolerance) ? CHANGE_SAME : CHANGE_INCONCLUSIVE;
}

estimate counted_change(const double *ratios, size_t count) {
    double *sorted = sorted_copy(ratios, count);
    estimate range = {median_of(ratios, count), sorted[0], sorted[count - 1]};
    free(sorted);
    return range;
}

change_kind classify_count(estimate ratio, double tolerance) {
    change_kind kind = classify_change(ratio, ratio, tolerance);
    bool straddles = !within(ratio.low, tolerance) || !within(ratio.high, tolerance);
    return kind == CHANGE_SAME && straddles ? CHANGE_INCONCLUSIVE : kind;
}

/* A time just under the limit may have been just over it by chance. */
static bool far_below_limit(const measurement *finished, const measurement *stopped) {
    return finished->time.value > 0 &&
           finished->time.value * sure_timeout_factor < stopped->limit_ns;
}

change_kind classify_statuses(const measurement *before, const measurement *after) {
    if (after->status == RESULT_OUT_OF_MEMORY) {
        return CHANGE_UNMATCHED;
    }
    if (is_failure(after->status)) {
        return is_failure(before->status) ? CHANGE_UNMATCHED : CHANGE_BROKEN;
    }
    if (before->status == RESULT_OK && after->status == RESULT_UNSUPPORTED) {
        return CHANGE_BROKEN;
    }
    if (before->status == RESULT_UNSUPPORTED || before->status == RESULT_OUT_OF_MEMORY ||
        after->status == RESULT_UNSUPPORTED) {
        return CHANGE_UNMATCHED;
    }
    if (is_failure(before->status)) {
        return after->status == RESULT_OK ? CHANGE_FIXED : CHANGE_UNMATCHED;
    }
    if (before->status == RESULT_OK && far_below_limit(before, after)) {
        return CHANGE_SLOWER;
    }
    return after->status == RESULT_OK && far_below_limit(after, before) ? CHANGE_FASTER
                                                                        : CHANGE_INCONCLUSIVE;
}
