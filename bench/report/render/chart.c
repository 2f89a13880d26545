/* Drawing a chart's panels on a canvas: rows of bars, dots or stacks, and curves. */
#include "bench/report/render/canvas.h"
#include "bench/report/render/render.h"

#include "bench/base/memory.h"

#include <math.h>

/* In pixels. */
static const double title_height = 30, axis_height = 46, row_height = 21, half_bar = 8;
static const double curves_height = 230, key_row_height = 20, panel_gap = 16;

enum { LONGEST_LABEL = 22, LONGEST_KEY_LABEL = 14 }; /* in characters */
enum { KEY_COLUMNS = 3, GREY = 0x848d97 };

typedef struct range {
    double low, high;
} range;

typedef struct axis {
    range values;
    bool logarithmic, upright;
    figure_unit unit;
    range pixels; /* where the lowest and the highest value lie */
    range across; /* its grid lines run between these, and its labels are at the first */
} axis;

static void widen(range *span, double value) {
    *span = (range){fmin(span->low, value), fmax(span->high, value)};
}

/* A value beyond the axis is drawn at its end. */
static double pixel_of(const axis *scale, double value) {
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
        double edge = panel_width - text_width(label.text, LONGEST_LABEL) / 2;
        draw_line(sheet, (point){at, from}, (point){at, to}, grid);
        draw_text(sheet, (point){fmin(at, edge), from + 12}, label.text,
                  (lettering){.side = TEXT_CENTRED});
    }
}

/* A linear axis has ticks at a round step. A logarithmic one has them at 1, 2 and 5 over a short
 * span, then at every power of ten, then at fewer; but counts, such as threads, at powers of two.
 */
static void draw_axis(canvas *sheet, const axis *scale) {
    range span = scale->values;
    double room = scale->upright ? 28 : scale->logarithmic && span.low < 1e-5 ? 64 : 46;
    double most = fmax(2, fabs(scale->pixels.high - scale->pixels.low) / room);
    if (!scale->logarithmic) {
        double least = (span.high - span.low) / most, step = pow(10, floor(log10(least)));
        step *= least > 5 * step ? 10 : least > 2 * step ? 5 : least > step ? 2 : 1;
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
        if (base == 10 && 3 * powers <= most) {
            draw_tick(sheet, scale, 2 * pow(base, power));
            draw_tick(sheet, scale, 5 * pow(base, power));
        }
    }
}

static range figure_range(const panel *part) {
    range span = {INFINITY, 0};
    for (const series *line = part->series; line < part->series + part->series_count; line++) {
        /* An interval is shown whole, unless that would squash all else. */
        estimate figure = line->figure.figure;
        const double marks[] = {part->reference, line->worst, fmax(figure.low, figure.value / 3),
                                fmin(figure.high, figure.value * 3)};
        for (size_t i = 0; i < COUNT_OF(marks) + line->point_count; i++) {
            double value =
                i < COUNT_OF(marks) ? marks[i] : line->points[i - COUNT_OF(marks)].figure.value;
            widen(&span, value > 0 ? value : NAN);
        }
    }
    return span.high > 0 ? span : (range){1, 1};
}

/* With a margin, and so wide that it holds two ticks. */
static range log_range(range span) {
    double margin = fmax(1.5, sqrt(6 * span.low / span.high));
    return (range){span.low / margin, span.high * margin};
}

/* A regular polygon, which is hollow for a muted series. */
static void draw_symbol(canvas *sheet, point centre, double size, series_style style) {
    static const struct {
        size_t corners;
        double turn, radius;
    } symbols[] = {{8, 0.5, 1},  {4, 0.5, 1.25}, {3, 0, 1.3},
                   {4, 0, 1.25}, {3, 0.5, 1.3},  {5, 0, 1.1}};
    size_t kind = style.symbol % COUNT_OF(symbols), count = symbols[kind].corners;
    point corners[8];
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * G_PI * ((double)i + symbols[kind].turn) / (double)count;
        corners[i] = (point){centre.x + size * symbols[kind].radius * sin(angle),
                             centre.y - size * symbols[kind].radius * cos(angle)};
    }
    draw_path(sheet, corners, count, true, (pen){style.colour, 1, .filled = !style.muted});
}

static pen curve_pen(series_style style) {
    return (pen){style.colour, style.muted ? 1.2 : 1.8, .dashed = style.muted};
}

/* Draws an entry of the key that starts at `top`, and returns where the key ends so far. */
static double draw_key_entry(canvas *sheet, double top, size_t index, const series *line,
                             bool curve) {
    size_t row = index / KEY_COLUMNS;
    point at = {22 + 136 * (double)(index % KEY_COLUMNS),
                top + ((double)row + 0.5) * key_row_height};
    if (curve) {
        draw_line(sheet, (point){at.x - 14, at.y}, (point){at.x + 14, at.y},
                  curve_pen(line->style));
    }
    draw_symbol(sheet, at, curve ? 3.2 : 5, line->style);
    draw_text(sheet, (point){at.x + (curve ? 19 : 11), at.y}, line->label,
              (lettering){.longest = LONGEST_KEY_LABEL});
    return at.y + key_row_height / 2;
}

static void draw_bar(canvas *sheet, const axis *scale, double y, range span, series_style style) {
    draw_box(sheet, (point){pixel_of(scale, span.low), y - half_bar},
             (point){pixel_of(scale, span.high), y + half_bar},
             (pen){style.colour, .pale = style.muted});
}

static void draw_row(canvas *sheet, const panel *part, const axis *scale, double y,
                     const series *line) {
    estimate figure = line->figure.figure;
    point mean = {pixel_of(scale, figure.value), y};
    double start = 0;
    for (size_t i = 0; i < part->layer_count; i++) {
        draw_bar(sheet, scale, y, (range){start, start + line->lengths[i]}, part->layers[i].style);
        start += line->lengths[i];
    }
    if (part->kind == PANEL_BARS) {
        draw_bar(sheet, scale, y, (range){0, figure.value}, line->style);
    }
    if (line->worst > 0) {
        double x = pixel_of(scale, line->worst);
        pen cross = {.colour = line->style.colour, .width = 1.5};
        draw_line(sheet, mean, (point){x, y}, (pen){cross.colour, 1, .dashed = true});
        draw_line(sheet, (point){x - 4, y - 4}, (point){x + 4, y + 4}, cross);
        draw_line(sheet, (point){x - 4, y + 4}, (point){x + 4, y - 4}, cross);
    }
    if (part->kind != PANEL_STACKS && !line->figure.bound) {
        draw_line(sheet, (point){pixel_of(scale, figure.low), y},
                  (point){pixel_of(scale, figure.high), y}, (pen){.colour = GREY, .width = 2});
    }
    if (part->kind == PANEL_DOTS) {
        draw_symbol(sheet, mean, 4.5, line->style);
    }
}

static double draw_rows(canvas *sheet, const panel *part) {
    double bottom = title_height + (double)part->series_count * row_height + 2;
    double left = 0, right = 0,
           longest = part->kind == PANEL_STACKS ? 100 : figure_range(part).high;
    bool *has_layer = g_malloc0_n(part->layer_count, sizeof *has_layer);
    for (const series *line = part->series; line < part->series + part->series_count; line++) {
        left = fmax(left, text_width(line->label, LONGEST_LABEL) + 18);
        right = fmax(right, text_width(line->figure.text, LONGEST_LABEL) + 18);
        double length = 0;
        for (size_t i = 0; i < part->layer_count; i++) {
            length += line->lengths[i];
            has_layer[i] |= line->lengths[i] > 0;
        }
        longest = fmax(longest, length);
    }
    bool dots = part->kind == PANEL_DOTS;
    axis scale = {dots ? log_range(figure_range(part)) : (range){0, 1.04 * longest},
                  .logarithmic = dots, .unit = part->unit, .pixels = {left, panel_width - right},
                  .across = {bottom, title_height}};
    draw_axis(sheet, &scale);
    if (part->reference > 0) {
        double x = pixel_of(&scale, part->reference);
        draw_line(sheet, (point){x, title_height}, (point){x, bottom},
                  (pen){GREY, 1.5, .dashed = true});
    }
    lettering label = {.side = TEXT_ENDS, .longest = LONGEST_LABEL};
    for (size_t row = 0; row < part->series_count; row++) {
        double y = title_height + ((double)row + 0.5) * row_height;
        draw_row(sheet, part, &scale, y, &part->series[row]);
        draw_text(sheet, (point){left - 8, y}, part->series[row].label, label);
        draw_text(sheet, (point){panel_width - 6, y}, part->series[row].figure.text, label);
    }
    draw_text(sheet, (point){panel_width / 2, bottom + 32}, part->figure_axis,
              (lettering){.side = TEXT_CENTRED});
    double end = bottom + axis_height;
    for (size_t i = 0, entries = 0; i < part->layer_count; i++) {
        if (has_layer[i]) {
            end = draw_key_entry(sheet, bottom + axis_height, entries++, &part->layers[i], false);
        }
    }
    g_free(has_layer);
    return end;
}

static axis position_axis(const panel *part, range pixels, range across) {
    range span = {INFINITY, -INFINITY};
    for (const series *line = part->series; line < part->series + part->series_count; line++) {
        for (size_t at = 0; at < line->point_count; at++) {
            widen(&span, CLAMP(line->points[at].position, -1e30, 1e30));
        }
    }
    /* Without two powers of two, a logarithmic axis would lack ticks. */
    if (part->log_positions && span.low > 1e-30 && floor(log2(span.high)) > ceil(log2(span.low))) {
        double factor = fmax(1.15, pow(span.high / span.low, 0.03));
        return (axis){{span.low / factor, span.high * factor}, true, .pixels = pixels, across};
    }
    double margin = fmax((span.high - span.low) / 25, fmax(fabs(span.high) / 100, 0.01));
    return (axis){{span.low - margin, span.high + margin}, .pixels = pixels, across};
}

static void draw_curve(canvas *sheet, const axis *along, const axis *up, const series *line) {
    point *stretch = g_malloc0_n(line->point_count, sizeof *stretch);
    size_t count = 0;
    for (size_t at = 0; at <= line->point_count; at++) {
        estimate figure = at < line->point_count ? line->points[at].figure : (estimate){0};
        if (figure.value > 0) {
            double x = pixel_of(along, line->points[at].position);
            stretch[count] = (point){x, pixel_of(up, figure.value)};
            draw_line(sheet, (point){x, pixel_of(up, figure.low)},
                      (point){x, pixel_of(up, figure.high)},
                      (pen){.colour = line->style.colour, .width = 1});
            draw_symbol(sheet, stretch[count++], 2.8, line->style);
        } else if (count > 0) {
            draw_path(sheet, stretch, count, false, curve_pen(line->style));
            count = 0;
        }
    }
    g_free(stretch);
}

static double draw_curves(canvas *sheet, const panel *part) {
    range wide = {76, panel_width - 14}, tall = {title_height + curves_height, title_height};
    axis along = position_axis(part, wide, tall);
    axis up = {log_range(figure_range(part)), true, true, part->unit, tall, wide};
    draw_axis(sheet, &along);
    draw_axis(sheet, &up);
    draw_text(sheet, (point){(wide.low + wide.high) / 2, tall.low + 32}, part->position_axis,
              (lettering){.side = TEXT_CENTRED});
    draw_text(sheet, (point){10, (tall.low + tall.high) / 2}, part->figure_axis,
              (lettering){TEXT_CENTRED, .upwards = true});
    double end = 0;
    for (size_t i = 0; i < part->series_count; i++) {
        draw_curve(sheet, &along, &up, &part->series[i]);
        end = draw_key_entry(sheet, tall.low + axis_height, i, &part->series[i], true);
    }
    return end;
}

double draw_panel(canvas *sheet, const panel *part) {
    draw_text(sheet, (point){4, 14}, part->title, (lettering){.bold = true});
    return part->kind == PANEL_CURVES ? draw_curves(sheet, part) : draw_rows(sheet, part);
}

char *chart_svg(const chart *figure) {
    canvas sheet = canvas_start();
    double right = 0, bottom = 0;
    for (const panel *part = figure->panels; part; part = part->next) {
        right = fmax(right, sheet.origin.x + panel_width);
        bottom = fmax(bottom, sheet.origin.y + draw_panel(&sheet, part));
        sheet.origin = sheet.origin.x > 0 ? (point){0, bottom + panel_gap}
                                          : (point){panel_width + panel_gap, sheet.origin.y};
    }
    return canvas_finish(&sheet, right, bottom, figure->caption);
}
