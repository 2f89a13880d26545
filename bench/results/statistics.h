/* Medians, ratios and geometric means of times, each with an interval of about 95%. */
#ifndef FLOODBENCH_RESULTS_STATISTICS_H
#define FLOODBENCH_RESULTS_STATISTICS_H

#include <stdbool.h>
#include <stddef.h>

/* 0 < low <= value <= high, or all zero where there is nothing to estimate from. A ratio or a mean
 * with such a part is all zero too. */
typedef struct estimate {
    double value, low, high;
} estimate;

/* In rising order. Free it. */
double *sorted_copy(const double *values, size_t count);
/* Of any numbers; 0 if there are none. */
double median_of(const double *values, size_t count);

typedef struct moments {
    double mean, standard_error;
} moments;

/* Of at least two numbers. */
moments moments_of(const double *values, size_t count);

/* Of positive, independent samples. The interval assumes no distribution from five samples up, is
 * Student's for two to four, and has no width for one. It leaves out a lone wild sample. */
estimate estimate_median(const double *samples, size_t count);
estimate estimate_ratio(estimate numerator, estimate denominator);
estimate estimate_scaled(estimate figure, double factor);
estimate estimate_geometric_mean(const estimate *parts, size_t count);
/* The interval of their ratio holds 1. */
bool estimates_tied(estimate first, estimate second);
/* Of two times. */
bool clearly_faster(estimate first, estimate second);
/* A ratio has an interval, and it holds 1. */
bool ratio_is_tied(estimate ratio);

/* The least-squares fit of y = factor * x^exponent. All zero without two different x. */
typedef struct power_law {
    double exponent, factor;
} power_law;

power_law fit_power_law(const double *x, const double *y, size_t count);
/* Karp and Flatt's measure, from the gain of `threads` > 1 threads over one. */
double serial_share(double gain, double threads);

/* The chance that Student's t with that many degrees of freedom exceeds `t`, and its inverse for
 * a tail of at most a half. */
double student_tail(double t, size_t degrees);
double student_quantile(double tail, size_t degrees);

#endif
