/* Times vary by factors, so every interval is worked out on their logarithms. */
#include "bench/results/statistics.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Five samples all fall on one given side of the true median with this chance. */
static const double tail_of_five = 1.0 / 32;

static int by_value(const void *first, const void *second) {
    double left = *(const double *)first, right = *(const double *)second;
    return (left > right) - (left < right);
}

double *sorted_copy(const double *values, size_t count) {
    double *sorted = g_malloc0_n(count, sizeof *sorted);
    memcpy(sorted, values, count * sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_value);
    return sorted;
}

double median_of(const double *values, size_t count) {
    if (count == 0) {
        return 0;
    }
    double *sorted = sorted_copy(values, count);
    double median = (sorted[(count - 1) / 2] + sorted[count / 2]) / 2;
    free(sorted);
    return median;
}

moments moments_of(const double *values, size_t count) {
    double sum = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    double mean = sum / (double)count;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - mean) * (values[i] - mean);
    }
    return (moments){mean, sqrt(squares / (double)(count - 1) / (double)count)};
}

/* How many samples to leave out at each end. The number below the true median is binomial. */
static size_t samples_outside(size_t count) {
    double log_chance = -(double)count * M_LN2, tail = exp(log_chance);
    for (size_t outside = 0;; outside++) {
        log_chance += log((double)(count - outside) / (double)(outside + 1));
        tail += exp(log_chance);
        if (tail > tail_of_five) {
            return outside;
        }
    }
}

/* The range of two to four samples misses the median too often, so it is widened. So few samples
 * can't show how far a long tail goes, and the widening stops at a factor of two. */
static estimate widen_by_student(estimate range, const double *samples, size_t count) {
    double logs[4];
    for (size_t i = 0; i < count; i++) {
        logs[i] = log(samples[i]);
    }
    double reach = student_quantile(0.025, count - 1) * moments_of(logs, count).standard_error;
    double factor = exp(fmin(reach, M_LN2));
    return (estimate){range.value, fmin(range.low, range.value / factor),
                      fmax(range.high, range.value * factor)};
}

/* An interruption only ever adds time. It shows as a slowest sample that lies a quarter above the
 * next, and three times as far from it as all the others are apart. */
static bool slowest_is_wild(const double *sorted, size_t count) {
    return count >= 3 && log(sorted[count - 1] / sorted[count - 2]) >
                             fmax(log(1.25), 3 * log(sorted[count - 2] / sorted[0]));
}

estimate estimate_median(const double *samples, size_t count) {
    if (count == 0) {
        return (estimate){0};
    }
    g_autofree double *sorted = sorted_copy(samples, count);
    size_t outside = count > 5 ? samples_outside(count) : 0;
    size_t kept = count - (outside == 0 && slowest_is_wild(sorted, count));
    estimate median = {median_of(sorted, count), sorted[outside], sorted[kept - 1 - outside]};
    return kept >= 2 && kept <= 4 ? widen_by_student(median, sorted, kept) : median;
}

static double reach_down(estimate part) {
    return log(part.value / part.low);
}

static double reach_up(estimate part) {
    return log(part.high / part.value);
}

static estimate with_reach(double value, double down, double up) {
    const double most = 100; /* keeps every later product finite */
    return (estimate){value, value / exp(fmin(down, most)), value * exp(fmin(up, most))};
}

/* Independent errors add as squares, each side of the interval on its own (the MOVER rule). */
estimate estimate_ratio(estimate numerator, estimate denominator) {
    if (numerator.value <= 0 || denominator.value <= 0) {
        return (estimate){0};
    }
    return with_reach(numerator.value / denominator.value,
                      hypot(reach_down(numerator), reach_up(denominator)),
                      hypot(reach_up(numerator), reach_down(denominator)));
}

estimate estimate_scaled(estimate figure, double factor) {
    return (estimate){figure.value * factor, figure.low * factor, figure.high * factor};
}

estimate estimate_geometric_mean(const estimate *parts, size_t count) {
    double sum = 0, down = 0, up = 0;
    for (size_t i = 0; i < count; i++) {
        if (parts[i].value <= 0) {
            return (estimate){0};
        }
        sum += log(parts[i].value);
        down = hypot(down, reach_down(parts[i]));
        up = hypot(up, reach_up(parts[i]));
    }
    double share = count ? 1 / (double)count : 0;
    return count ? with_reach(exp(sum * share), down * share, up * share) : (estimate){0};
}

bool estimates_tied(estimate first, estimate second) {
    estimate ratio = estimate_ratio(first, second);
    return ratio.low <= 1 && ratio.high >= 1;
}

bool clearly_faster(estimate first, estimate second) {
    return estimate_ratio(second, first).low > 1;
}

bool ratio_is_tied(estimate ratio) {
    return ratio.low < ratio.high && ratio.low <= 1 && ratio.high >= 1;
}

power_law fit_power_law(const double *x, const double *y, size_t count) {
    double mean_x = 0, mean_y = 0, squares = 0, products = 0;
    for (size_t i = 0; i < count; i++) {
        if (x[i] <= 0 || y[i] <= 0) {
            return (power_law){0};
        }
        mean_x += log(x[i]) / (double)count;
        mean_y += log(y[i]) / (double)count;
    }
    for (size_t i = 0; i < count; i++) {
        squares += (log(x[i]) - mean_x) * (log(x[i]) - mean_x);
        products += (log(x[i]) - mean_x) * (log(y[i]) - mean_y);
    }
    if (squares < 1e-12) {
        return (power_law){0};
    }
    return (power_law){products / squares, exp(mean_y - products / squares * mean_x)};
}

double serial_share(double gain, double threads) {
    return (1 / gain - 1 / threads) / (1 - 1 / threads);
}

/* For whole degrees of freedom the distribution is a finite series in the cosine of an angle. */
double student_tail(double t, size_t degrees) {
    double angle = atan(t / sqrt((double)degrees));
    bool odd = degrees % 2 == 1;
    double term = odd ? cos(angle) : 1, series = 0;
    for (size_t power = odd ? 1 : 0; power + 2 <= degrees; power += 2) {
        series += term;
        term *= cos(angle) * cos(angle) * (double)(power + 1) / (double)(power + 2);
    }
    double within = odd ? (angle + sin(angle) * series) * M_2_PI : sin(angle) * series;
    return (1 - within) / 2;
}

double student_quantile(double tail, size_t degrees) {
    double below = 0, above = 1e9;
    for (int step = 0; step < 64; step++) {
        double middle = (below + above) / 2;
        *(student_tail(middle, degrees) > tail ? &below : &above) = middle;
    }
    return above;
}
