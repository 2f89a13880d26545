/* Drawing a chart's panels on a canvas: rows of dots or stacks, strips, and curves. */
#include "bench/report/render/axis.h"

#include "bench/base/memory.h"

#include <math.h>

/* In pixels. */
static const double title_height = 30, axis_height = 46, row_height = 21, half_bar = 8;
static const double curves_height = 230, strip_height = 44, key_row_height = 20, panel_gap = 16,
                    symbol_size = 3.6;

enum { LONGEST_LABEL = 22, LONGEST_KEY_LABEL = 14 }; /* in characters */
enum { KEY_COLUMNS = 3 };

static void widen(range *span, double value) {
    *span = (range){fmin(span->low, value), fmax(span->high, value)};
}

static range figure_range(const panel *part) {
    range span = {INFINITY, 0};
    for (size_t j = 0; j < part->series_count; j++) {
        const series *line = &part->series[j];
        if (line->figure.bound == '<' && line > part->series) {
            continue; /* a timeout must not squash the others */
        }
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

/* Twelve shapes tell series apart without colour. Each is a regular polygon, or a star whose every
 * other corner lies further in. It is hollow for a muted series. */
static void draw_symbol(canvas *sheet, point centre, double size, series_style style) {
    enum { MOST_CORNERS = 10 };
    static const struct {
        size_t corners;
        double turn, radius, inner;
    } symbols[SYMBOL_COUNT] = {{4, 0.5, 1.25, 1},  {4, 1, 1.7, 0.5},   {3, 0, 1.35, 1},
                               {4, 0, 1.3, 1},     {3, 0.5, 1.35, 1},  {10, 0, 1.55, 0.4},
                               {8, 0, 1.55, 0.3},  {3, 0.75, 1.35, 1}, {8, 1, 1.6, 0.3},
                               {3, 0.25, 1.35, 1}, {4, 0, 1.7, 0.5},   {10, 0, 1.1, 1}};
    size_t kind = style.symbol % COUNT_OF(symbols), count = symbols[kind].corners;
    point corners[MOST_CORNERS];
    for (size_t i = 0; i < count; i++) {
        double angle = 2 * G_PI * ((double)i + symbols[kind].turn) / (double)count;
        double radius = size * symbols[kind].radius * (i % 2 ? symbols[kind].inner : 1);
        corners[i] = (point){to_tenths(centre.x) + to_tenths(radius * sin(angle)),
                             to_tenths(centre.y) - to_tenths(radius * cos(angle))};
    }
    if (!style.guide) {
        draw_path(sheet, corners, count, true, (pen){style.colour, 1, .filled = !style.muted});
    }
}

static pen curve_pen(series_style style) {
    bool faint = style.muted || style.guide;
    return (pen){style.colour, faint ? 1.2 : 1.8, .dashed = faint};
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
    draw_symbol(sheet, at, curve ? 4 : 5, line->style);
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
    if (part->reference > 0) {
        draw_line(sheet, (point){pixel_of(scale, part->reference), y}, mean,
                  (pen){line->style.colour, 3, .pale = true});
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
    if (part->kind == PANEL_DOTS && figure.value >= scale->values.low) {
        draw_symbol(sheet, mean, 4.5, line->style);
    }
}

static void draw_reference(canvas *sheet, const panel *part, const axis *scale) {
    if (part->reference > 0) {
        double x = pixel_of(scale, part->reference);
        draw_line(sheet, (point){x, scale->across.high}, (point){x, scale->across.low},
                  (pen){GREY, 1.5, .dashed = true});
    }
}

static void draw_figure_axis_title(canvas *sheet, const panel *part, point at, bool upwards) {
    bool linear = part->kind == PANEL_STACKS || part->linear_figures;
    g_autofree char *title = g_strconcat(part->figure_axis, linear ? "" : " (log scale)", NULL);
    draw_text(sheet, at, title, (lettering){TEXT_CENTRED, .upwards = upwards});
}

static double draw_rows(canvas *sheet, const panel *part) {
    double bottom = title_height + (double)part->series_count * row_height + 2;
    double left = 0, right = 0,
           longest = part->kind == PANEL_STACKS ? 100 : figure_range(part).high;
    bool *has_layer = g_malloc0_n(part->layer_count + 1, sizeof *has_layer);
    for (size_t j = 0; j < part->series_count; j++) {
        const series *line = &part->series[j];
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
    draw_reference(sheet, part, &scale);
    lettering label = {.side = TEXT_ENDS, .longest = LONGEST_LABEL};
    for (size_t row = 0; row < part->series_count; row++) {
        double y = title_height + ((double)row + 0.5) * row_height;
        draw_row(sheet, part, &scale, y, &part->series[row]);
        draw_text(sheet, (point){left - 8, y}, part->series[row].label, label);
        draw_text(sheet, (point){panel_width - 6, y}, part->series[row].figure.text, label);
    }
    draw_figure_axis_title(sheet, part, (point){panel_width / 2, bottom + 32}, false);
    double end = bottom + axis_height;
    for (size_t i = 0, entries = 0; i < part->layer_count; i++) {
        if (has_layer[i]) {
            end = draw_key_entry(sheet, bottom + axis_height, entries++, &part->layers[i], false);
        }
    }
    g_free(has_layer);
    return end;
}

/* Marks alternate above and below their strip's middle, so that close ones stay visible. */
static double draw_strips(canvas *sheet, const panel *part) {
    double bottom = title_height + (double)part->layer_count * strip_height, end = 0;
    axis scale = {log_range(figure_range(part)), true, .unit = part->unit,
                  .pixels = {16, panel_width - 16}, .across = {bottom, bottom - 4}};
    draw_axis(sheet, &scale);
    for (size_t row = 0; row < part->layer_count; row++) {
        double top = title_height + (double)row * strip_height;
        axis strip = scale;
        strip.across = (range){top + strip_height, top + 20};
        strip.unlabelled = true;
        draw_text(sheet, (point){4, top + 10}, part->layers[row].label, (lettering){0});
        draw_axis(sheet, &strip);
        draw_reference(sheet, part, &strip);
        draw_line(sheet, (point){4, top + 32}, (point){panel_width - 4, top + 32},
                  (pen){GREY, 1, .pale = true});
    }
    for (size_t i = 0; i < part->series_count; i++) {
        const series *line = &part->series[i];
        for (size_t j = 0; j < line->point_count; j++) {
            const chart_point *at = &line->points[j];
            double y = title_height + at->position * strip_height + 28 + 4 * (double)(i % 3);
            if (at->figure.value > 0) {
                draw_line(sheet, (point){pixel_of(&scale, at->figure.low), y},
                          (point){pixel_of(&scale, at->figure.high), y},
                          (pen){.colour = line->style.colour, .width = 1});
                draw_symbol(sheet, (point){pixel_of(&scale, at->figure.value), y}, 4.5,
                            line->style);
            }
        }
        end = draw_key_entry(sheet, bottom + axis_height, i, line, false);
    }
    draw_figure_axis_title(sheet, part, (point){panel_width / 2, bottom + 32}, false);
    return end;
}

static axis position_axis(const panel *part, range pixels, range across) {
    range span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < part->series_count; i++) {
        const series *line = &part->series[i];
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
    return (axis){{span.low - margin, span.high + margin},
                  .whole = part->whole_positions,
                  .pixels = pixels,
                  across};
}

static void draw_curve(canvas *sheet, const axis *along, const axis *up, const series *line) {
    point *stretch = g_malloc0_n(line->point_count + 1, sizeof *stretch);
    size_t count = 0;
    for (size_t at = 0; at <= line->point_count; at++) {
        estimate figure = at < line->point_count ? line->points[at].figure : (estimate){0};
        if (figure.value > 0) {
            double x = pixel_of(along, line->points[at].position);
            stretch[count] = (point){x, pixel_of(up, figure.value)};
            point low = {x, pixel_of(up, figure.low)}, high = {x, pixel_of(up, figure.high)};
            if (low.y - high.y > symbol_size) { /* or else the symbol covers it */
                draw_line(sheet, low, high, (pen){.colour = line->style.colour, .width = 1});
            }
            draw_symbol(sheet, stretch[count++], symbol_size, line->style);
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
    range figures = figure_range(part);
    axis up = {part->linear_figures ? (range){0, 1.08 * figures.high} : log_range(figures),
               !part->linear_figures,
               true,
               .unit = part->unit,
               tall,
               wide};
    draw_axis(sheet, &along);
    draw_axis(sheet, &up);
    draw_text(sheet, (point){(wide.low + wide.high) / 2, tall.low + 32}, part->position_axis,
              (lettering){.side = TEXT_CENTRED});
    draw_figure_axis_title(sheet, part, (point){10, (tall.low + tall.high) / 2}, true);
    double end = 0;
    for (size_t i = 0; i < part->series_count; i++) {
        draw_curve(sheet, &along, &up, &part->series[i]);
        end = draw_key_entry(sheet, tall.low + axis_height, i, &part->series[i], true);
    }
    return end;
}

double draw_panel(canvas *sheet, const panel *part) {
    draw_text(sheet, (point){4, 14}, part->title, (lettering){.bold = true, .longest = 56});
    return part->kind == PANEL_CURVES   ? draw_curves(sheet, part)
           : part->kind == PANEL_STRIPS ? draw_strips(sheet, part)
                                        : draw_rows(sheet, part);
}

GBytes *panel_picture(const canvas_backend *backend, const panel *part) {
    canvas sheet = canvas_start(backend);
    double height = draw_panel(&sheet, part);
    return canvas_finish(&sheet, panel_width, height, part->title);
}

GBytes *chart_picture(const canvas_backend *backend, const chart *figure) {
    canvas sheet = canvas_start(backend);
    double right = 0, bottom = 0;
    for (const panel *part = figure->panels; part; part = part->next) {
        right = fmax(right, sheet.origin.x + panel_width);
        bottom = fmax(bottom, sheet.origin.y + draw_panel(&sheet, part));
        sheet.origin = sheet.origin.x > 0 ? (point){0, bottom + panel_gap}
                                          : (point){panel_width + panel_gap, sheet.origin.y};
    }
    return canvas_finish(&sheet, right, bottom, figure->caption);
}
