/* Ranges, ticks and margins are all set here, so that versions of gnuplot agree on the layout. */
#include "bench/report/charts/script.h"

#include "bench/report/charts/svg.h"

#include <math.h>
#include <stdlib.h>

#define AXIS_COLOUR "lc rgb '#848d97'"

enum {
    TITLE_HEIGHT = 30, /* in pixels */
    AXIS_HEIGHT = 46,
    ROW_HEIGHT = 21,
    CURVES_HEIGHT = 230,
    KEY_ROW_HEIGHT = 20,
    KEY_COLUMNS = 3,
    LONGEST_LABEL = 22, /* in characters */
    LONGEST_KEY_LABEL = 13,
    LONGEST_TITLE = 54
};

typedef struct script {
    FILE *stream;
    text_list *texts;
    const panel *part;
} script;

typedef struct range {
    double low, high;
} range;

static void write_token(const script *out, const char *text, size_t most) {
    char *shown = shorten(text, most);
    int length = fprintf(out->stream, "'%c%zu", TOKEN_MARK, out->texts->count) - 1;
    for (; length < (int)count_characters(shown); length++) {
        fputc('_', out->stream);
    }
    fputc('\'', out->stream);
    text_list_add(out->texts, shown);
    free(shown);
}

static void write_setting(const script *out, const char *before, const char *text,
                          const char *after) {
    fputs(before, out->stream);
    write_token(out, text, LONGEST_TITLE);
    fputs(after, out->stream);
}

static void widen(range *span, double value) {
    span->low = fmin(span->low, value);
    span->high = fmax(span->high, value);
}

static void widen_positive(range *span, double value) {
    if (value > 0) {
        widen(span, value);
    }
}

static range figure_range(const panel *part) {
    range span = {INFINITY, 0};
    widen_positive(&span, part->reference);
    for (size_t i = 0; i < part->series_count; i++) {
        const series *line = &part->series[i];
        widen_positive(&span, line->worst);
        /* An interval is shown whole, unless that would squash all else. */
        estimate figure = line->figure.figure;
        widen_positive(&span, fmax(figure.low, figure.value / 3));
        widen_positive(&span, fmin(figure.high, figure.value * 3));
        for (size_t at = 0; at < line->point_count; at++) {
            widen_positive(&span, line->points[at].figure.value);
        }
    }
    return span.high > 0 ? span : (range){1, 1};
}

static void add_tick(const script *out, const char *axis, double value) {
    static const char *const time_units[] = {"ns", "µs", "ms", "s"};
    size_t step = 0;
    double shown = value;
    for (; out->part->unit == UNIT_NANOSECONDS && shown > 999 && step < 3; step++) {
        shown /= 1000;
    }
    char *label = out->part->unit == UNIT_NANOSECONDS
                      ? format_text("%g %s", shown, time_units[step])
                      : format_text("%gx", shown);
    fprintf(out->stream, "set %stics add (", axis);
    write_token(out, label, LONGEST_LABEL);
    fprintf(out->stream, " %.9g)\n", value);
    free(label);
}

/* Ticks at 1, 2 and 5 over a short span, then at every power of ten, then at fewer. */
static void write_log_axis(const script *out, const char *axis, int most_ticks) {
    range span = figure_range(out->part);
    double margin = fmax(1.5, sqrt(6 * span.low / span.high)); /* a span of 6x holds two ticks */
    span = (range){span.low / margin, span.high * margin};
    fprintf(out->stream, "set logscale %s\nset %srange [%.9g:%.9g]\nset %stics ()\n", axis, axis,
            span.low, span.high, axis);
    double decades = log10(span.high / span.low);
    int stride = (int)ceil(decades / most_ticks);
    const double multiples[] = {1, 2, 5};
    size_t per_decade = 3 * decades <= most_ticks ? COUNT_OF(multiples) : 1;
    for (int power = (int)floor(log10(span.low)); power <= log10(span.high); power++) {
        for (size_t i = 0; i < per_decade && power % stride == 0; i++) {
            add_tick(out, axis, multiples[i] * pow(10, power));
        }
    }
}

static void write_linear_axis(const script *out) {
    double high = figure_range(out->part).high * 1.04;
    double step = pow(10, floor(log10(high / 3)));
    step *= high / step > 15 ? 5 : high / step > 6 ? 2 : 1;
    fprintf(out->stream, "set xrange [0:%.9g]\nset xtics ()\n", high);
    for (int i = 0; i * step <= high; i++) {
        add_tick(out, "x", i * step);
    }
}

static void write_frame(const script *out, int height, int left, int right, int bottom) {
    fprintf(out->stream,
            "set encoding utf8\n"
            "set terminal svg size %d,%d dynamic noenhanced font 'Arial,%d'\n"
            "set lmargin at screen %d./%d\nset rmargin at screen 1-%d./%d\n"
            "set tmargin at screen 1-%d./%d\nset bmargin at screen %d./%d\n"
            "set border 1 " AXIS_COLOUR "\nset tics nomirror scale 0\nunset key\n"
            "set xtics offset 0,0.4\n",
            PANEL_WIDTH, height, FONT_SIZE, left, PANEL_WIDTH, right, PANEL_WIDTH, TITLE_HEIGHT,
            height, bottom, height);
    write_setting(out, "set label ", out->part->title, " at screen 0.01, screen ");
    fprintf(out->stream, "1-14./%d font 'Arial,%d'\n", height, TITLE_FONT_SIZE);
}

static void write_axis_label(const script *out, const char *text, int above_bottom, int height) {
    write_setting(out, "set label ", text, " center at graph 0.5, screen ");
    fprintf(out->stream, "%d./%d\n", above_bottom + 12, height);
}

static int filled_symbol(const series_style *style) {
    static const int symbols[] = {7, 5, 9, 13, 11, 15}; /* less one, each is its own outline */
    return symbols[style->symbol % COUNT_OF(symbols)] - style->muted;
}

/* Returns the width in pixels that the labels need. */
static int write_row_labels(const script *out, bool figures) {
    size_t longest = 0;
    for (size_t row = 0; row < out->part->series_count; row++) {
        const series *line = &out->part->series[row];
        const char *text = figures ? line->figure.text : line->label;
        fputs("set label ", out->stream);
        write_token(out, text, LONGEST_LABEL);
        fprintf(out->stream, " right at %s, first %zu offset -0.7,0\n",
                figures ? "screen 1" : "graph 0", row);
        longest = count_characters(text) > longest ? count_characters(text) : longest;
    }
    return (int)(longest < LONGEST_LABEL ? longest : LONGEST_LABEL) * CHARACTER_WIDTH + 18;
}

static void plot_row(const script *out, size_t row) {
    const series *line = &out->part->series[row];
    estimate figure = line->figure.figure;
    rgb colour = line->style.colour;
    FILE *stream = out->stream;
    if (out->part->kind == PANEL_BARS) {
        fprintf(stream,
                ", $row using (0):(%zu):(0):(%.9g):(%zu-.36):(%zu+.36) with boxxyerror "
                "fs transparent solid %s noborder lc rgb '#%06x'",
                row, figure.value, row, row, line->style.muted ? "0.5" : "1", colour);
    } else {
        fprintf(stream, ", $row using (%.9g):(%zu) with points pt %d ps 1.05 lc rgb '#%06x'",
                figure.value, row, filled_symbol(&line->style), colour);
    }
    if (line->worst > 0) {
        fprintf(stream,
                ", $row using (%.9g):(%zu):(%.9g):(0) with vectors nohead dt 3 lc rgb '#%06x'"
                ", $row using (%.9g):(%zu) with points pt 2 ps 0.8 lw 1.5 lc rgb '#%06x'",
                figure.value, row, line->worst - figure.value, colour, line->worst, row, colour);
    }
    if (!line->figure.bound) {
        fprintf(stream,
                ", $row using (%.9g):(%zu):(%.9g):(0) with vectors nohead lw 2 " AXIS_COLOUR,
                figure.low, row, figure.high - figure.low);
    }
}

static int write_rows(const script *out) {
    const panel *part = out->part;
    int height = TITLE_HEIGHT + (int)part->series_count * ROW_HEIGHT + AXIS_HEIGHT;
    int left = write_row_labels(out, false), right = write_row_labels(out, true);
    write_frame(out, height, left, right, AXIS_HEIGHT);
    write_axis_label(out, part->figure_axis, 0, height);
    if (part->kind == PANEL_BARS) {
        write_linear_axis(out);
    } else {
        write_log_axis(out, "x", (PANEL_WIDTH - left - right) / 44);
    }
    fprintf(out->stream,
            "set yrange [%zu-.4:-.6]\nunset ytics\nset grid xtics lt 1 " AXIS_COLOUR "\n",
            part->series_count);
    if (part->reference > 0) {
        fprintf(out->stream,
                "set arrow from %.9g, graph 0 to %.9g, graph 1 nohead dt 2 lw 1.5 " AXIS_COLOUR
                "\n",
                part->reference, part->reference);
    }
    fputs("$row << END\n0\nEND\nplot NaN", out->stream);
    for (size_t row = 0; row < part->series_count; row++) {
        plot_row(out, row);
    }
    fputc('\n', out->stream);
    return height;
}

static void write_position_axis(const script *out) {
    const panel *part = out->part;
    range span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < part->series_count; i++) {
        for (size_t at = 0; at < part->series[i].point_count; at++) {
            widen(&span, part->series[i].points[at].position);
        }
    }
    if (part->doubling && span.low >= 1) {
        fprintf(out->stream, "set logscale x 2\nset xrange [%.9g:%.9g]\nset xtics ()\n",
                span.low / 1.15, span.high * 1.15);
        int stride = 1 + (int)(log2(span.high / span.low) / 8);
        for (int power = (int)floor(log2(span.low)); power <= log2(span.high) + 0.1;
             power += stride) {
            fprintf(out->stream, "set xtics add ('%g' %.9g)\n", ldexp(1, power), ldexp(1, power));
        }
    } else {
        double margin = fmax((span.high - span.low) / 25, fmax(span.high / 100, 0.01));
        fprintf(out->stream, "set xrange [%.9g:%.9g]\n", span.low - margin, span.high + margin);
    }
    fputs("set format x '%g'\n", out->stream);
}

static void write_curve_data(const script *out, size_t index) {
    const series *line = &out->part->series[index];
    fprintf(out->stream, "$curve%zu << END\n", index);
    for (size_t at = 0; at < line->point_count; at++) {
        const chart_point *point = &line->points[at];
        if (point->figure.value > 0) {
            fprintf(out->stream, "%.9g %.9g %.9g %.9g", point->position, point->figure.value,
                    point->figure.low, point->figure.high);
        }
        fputc('\n', out->stream);
    }
    fputs("END\n", out->stream);
}

/* gnuplot's own key moves with its version and its guess at text widths. */
static void write_key_entry(const script *out, size_t index, int key_height, int height) {
    const series *line = &out->part->series[index];
    double x = 0.06 + 0.32 * (double)(index % KEY_COLUMNS);
    int from_top = (int)(index / KEY_COLUMNS) * KEY_ROW_HEIGHT + KEY_ROW_HEIGHT / 2;
    double y = (double)(key_height - from_top) / height;
    fprintf(out->stream,
            "set arrow from screen %.4f,%.4f to screen %.4f,%.4f nohead lt 1 lw 1.5 dt %s "
            "lc rgb '#%06x'\nset label ",
            x - 0.035, y, x + 0.035, y, line->style.muted ? "2" : "solid", line->style.colour);
    write_token(out, line->label, LONGEST_KEY_LABEL);
    fprintf(out->stream,
            " at screen %.4f,%.4f point pt %d ps 0.75 lc rgb '#%06x' offset 1.6,-0.3\n", x, y,
            filled_symbol(&line->style), line->style.colour);
}

static int write_curves(const script *out) {
    const panel *part = out->part;
    int key_height = ((int)part->series_count + KEY_COLUMNS - 1) / KEY_COLUMNS * KEY_ROW_HEIGHT;
    int height = TITLE_HEIGHT + CURVES_HEIGHT + AXIS_HEIGHT + key_height;
    write_frame(out, height, 76, 14, AXIS_HEIGHT + key_height);
    write_axis_label(out, part->position_axis, key_height, height);
    write_setting(out, "set label ", part->figure_axis,
                  " center rotate by 90 at screen 0.025, graph 0.5\n");
    write_log_axis(out, "y", 8);
    write_position_axis(out);
    fputs("set grid xtics ytics lt 1 " AXIS_COLOUR "\n", out->stream);
    for (size_t i = 0; i < part->series_count; i++) {
        write_curve_data(out, i);
        write_key_entry(out, i, key_height, height);
    }
    fputs("plot NaN", out->stream);
    for (size_t i = 0; i < part->series_count; i++) {
        const series_style *style = &part->series[i].style;
        fprintf(out->stream,
                ", $curve%zu using 1:3:(0):($4-$3) with vectors nohead lc rgb '#%06x'"
                ", $curve%zu using 1:2 with linespoints lw %s pt %d ps 0.7 lc rgb '#%06x'",
                i, style->colour, i, style->muted ? "1.2 dt 2" : "1.8 dt solid",
                filled_symbol(style), style->colour);
    }
    fputc('\n', out->stream);
    return height;
}

int write_gnuplot_script(FILE *stream, const panel *part, text_list *texts) {
    script out = {stream, texts, part};
    return part->kind == PANEL_CURVES ? write_curves(&out) : write_rows(&out);
}
