/* Choosing, wording and drawing the ticks of an axis. */
#include "bench/report/render/axis.h"

#include "bench/base/memory.h"

#include <math.h>

/* A value beyond the axis is drawn at its end. */
double pixel_of(const axis *scale, double value) {
    range span = scale->values;
    value = fmin(fmax(value, span.low), span.high);
    double share = scale->logarithmic ? log(value / span.low) / log(span.high / span.low)
                                      : (value - span.low) / (span.high - span.low);
    return scale->pixels.low + share * (scale->pixels.high - scale->pixels.low);
}

static short_text tick_label(const axis *scale, double value) {
    static const char *const time_units[] = {" ns", " µs", " ms", " s"};
    const char *suffix = scale->unit == UNIT_RATIO ? "x" : scale->unit == UNIT_PERCENT ? "%" : "";
    for (size_t step = 0; scale->unit == UNIT_NANOSECONDS; step++) {
        suffix = time_units[step];
        if (value < 1000 || step + 1 == COUNT_OF(time_units)) {
            break;
        }
        value /= 1000;
    }
    bool fraction = scale->logarithmic && scale->unit == UNIT_NONE && value < 1;
    short_text label;
    snprintf(label.text, sizeof label.text, "%s%.7g%s", fraction ? "1/" : "",
             fraction ? 1 / value : value, suffix);
    return label;
}

static void draw_tick(canvas *sheet, const axis *scale, double value) {
    if (value < scale->values.low || value > scale->values.high) {
        return;
    }
    double at = pixel_of(scale, value), from = scale->across.low, to = scale->across.high;
    pen grid = {GREY, 1, .pale = true};
    short_text label = tick_label(scale, settle(value));
    if (scale->upright) {
        draw_line(sheet, (point){from, at}, (point){to, at}, grid);
        draw_text(sheet, (point){from - 6, at}, label.text, (lettering){.side = TEXT_ENDS});
    } else {
        double edge = panel_width - text_width(label.text, INT_MAX) / 2;
        draw_line(sheet, (point){at, from}, (point){at, to}, grid);
        if (!scale->unlabelled) {
            draw_text(sheet, (point){fmin(at, edge), from + 12}, label.text,
                      (lettering){.side = TEXT_CENTRED});
        }
    }
}

/* A linear axis has ticks at a round step. A logarithmic one has them at 1, 2 and 5 over a short
 * span, then at 1 and 3, then at every power of ten, then at fewer; but counts, such as threads, at
 * powers of two.
 */
void draw_axis(canvas *sheet, const axis *scale) {
    range span = scale->values;
    double room = scale->upright ? 28 : scale->logarithmic && span.low < 1e-5 ? 64 : 46;
    double most = fmax(2, fabs(scale->pixels.high - scale->pixels.low) / room);
    if (!scale->logarithmic) {
        double least = (span.high - span.low) / most, step = pow(10, floor(log10(least)));
        step *= least > 5 * step ? 10 : least > 2 * step ? 5 : least > step ? 2 : 1;
        step = scale->whole ? fmax(step, 1) : step;
        for (int i = 0; i <= most; i++) {
            draw_tick(sheet, scale, (ceil(span.low / step) + i) * step + 0.0);
        }
        return;
    }
    double base = scale->unit == UNIT_NONE && span.low > 0.5 ? 2 : 10;
    double powers = log(span.high / span.low) / log(base);
    int stride = (int)ceil(powers / most);
    for (int power = (int)floor(log(span.low) / log(base)); pow(base, power) <= span.high;
         power++) {
        if (power % stride == 0) {
            draw_tick(sheet, scale, pow(base, power));
        }
        if (base == 10 && 3 * powers > most && 2 * powers <= most) {
            draw_tick(sheet, scale, 3 * pow(base, power));
        }
        if (base == 10 && 3 * powers <= most) {
            draw_tick(sheet, scale, 2 * pow(base, power));
            draw_tick(sheet, scale, 5 * pow(base, power));
        }
    }
}
