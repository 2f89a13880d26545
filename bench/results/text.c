/* Rounding figures for people. */
#include "bench/results/text.h"

#include "bench/base/memory.h"

#include <math.h>

static short_text three_digits(double value, const char *unit) {
    short_text result = {"-"};
    if (value > 0 && (value < 0.001 || value >= 1e12)) {
        snprintf(result.text, sizeof result.text, "%.2e%s", value, unit);
    } else if (value > 0) {
        int decimals = 0;
        for (double scaled = value; scaled < 99.95; decimals++) {
            scaled *= 10;
        }
        snprintf(result.text, sizeof result.text, "%.*f%s", decimals, value, unit);
    }
    return result;
}

short_text format_time(double nanoseconds) {
    static const char *const units[] = {" ns", " us", " ms", " s"};
    size_t unit = 0;
    for (; nanoseconds >= 999.5 && unit + 1 < COUNT_OF(units); unit++) {
        nanoseconds /= 1000;
    }
    return three_digits(nanoseconds, units[unit]);
}

short_text format_ratio(double ratio) {
    return three_digits(ratio, "x");
}

short_text format_memory(uint64_t bytes) {
    return three_digits((double)bytes / (1 << 20), " MB");
}

/* Adding zero turns the negative zero of a small negative value into a plain one. */
static short_text with_decimals(double value, int decimals, const char *suffix) {
    short_text made;
    double scale = decimals == 0 ? 1 : 100;
    snprintf(made.text, sizeof made.text, "%.*f%s", decimals, round(value * scale) / scale + 0.0,
             suffix);
    return made;
}

short_text format_figure(figure_unit measure, double value) {
    switch (measure) {
    case UNIT_NANOSECONDS:
        return format_time(value);
    case UNIT_RATIO:
        return format_ratio(value);
    case UNIT_BYTES:
        return format_memory((uint64_t)fmin(value, 1e18));
    case UNIT_PERCENT:
        return with_decimals(value, 0, "%");
    case UNIT_EXPONENT:
        return with_decimals(value, 2, "");
    case UNIT_NUMBER:
        return value > 0 ? three_digits(value, "") : (short_text){"0"};
    default:
        return with_decimals(value, 0, "");
    }
}
