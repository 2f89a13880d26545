/* Numbers as tables show them. */
#ifndef FLOODBENCH_RESULTS_TEXT_H
#define FLOODBENCH_RESULTS_TEXT_H

#include "bench/base/user_text.h"
#include "bench/results/metrics.h"

#include <stdint.h>

/* Returned by value, so that format_time(t).text can be an argument of printf. */
typedef struct short_text {
    char text[48];
} short_text;

/* Three significant digits: "412 us", "1.50 ms", "8.25x", "11.2 MB" (of 2^20 bytes, as judges
 * count). Zero, which stands for no figure, is "-". */
short_text format_time(double nanoseconds);
short_text format_ratio(double ratio);
short_text format_memory(uint64_t bytes);
/* Any unit. In the others, zero is a figure. */
short_text format_figure(figure_unit measure, double value);

#endif
