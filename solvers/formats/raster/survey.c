/* Measures of an image by which masks, label images and photographs differ; steps.h defines each.
 * A first pass tallies the values and counts the regions. A second looks at each pixel's
 * neighbours. Both hold only a few rows. */
#include "formats/raster/steps.h"

#include <math.h>
#include <stdlib.h>

enum {
    ENOUGH_RUNS = 1 << 19, /* with more, only some bands of rows are measured */
    BAND_ROWS = 64
};

typedef struct tally {
    uint64_t value;
    uint32_t count, layer; /* the last layer that had it */
} tally;

/* A run of equal values in a row, and a node of the forest that joins runs into regions. */
typedef struct run {
    uint64_t value;
    uint32_t end, parent, area;
} run;

typedef struct surveyor {
    const fb_raster *raster;
    fb_survey *survey;
    size_t band_period; /* in rows */
    tally *tallies;     /* a hash table, at most half full */
    size_t tally_mask;
    uint64_t *rows; /* three of them */
    run *runs;      /* those of the row above, then those of this row */
} surveyor;

static double share(size_t part, size_t whole) {
    return whole > 0 ? (double)part / (double)whole : 0;
}

static double greater(double one, double other) {
    return one > other ? one : other;
}

static fb_colour colour_of(const surveyor *work, uint64_t value) {
    return fb_is_seen(value) ? fb_colour_of(&work->raster->layout, value) : (fb_colour){{0}};
}

static bool is_between(double before, double luma, double after) {
    return (before - luma) * (luma - after) > 0;
}

static uint64_t *load_row(const surveyor *work, size_t row) {
    const size_t cols = work->raster->cols;
    uint64_t *values = work->rows + row % 3 * cols;
    fb_recall_values(work->raster, row * cols, cols, values);
    return values;
}

static size_t band_end(const surveyor *work, size_t top) {
    const size_t rows = work->raster->rows;
    return work->band_period == BAND_ROWS || rows - top < BAND_ROWS ? rows : top + BAND_ROWS;
}

static size_t next_band(const surveyor *work, size_t top) {
    return band_end(work, top) + work->band_period - BAND_ROWS;
}

/* ---- Values and regions ---- */

static void add_to_tally(surveyor *work, uint64_t value, uint32_t count, uint32_t layer) {
    size_t slot = (value * UINT64_C(0x9E3779B97F4A7C15)) >> 40 & work->tally_mask;
    while (work->tallies[slot].count > 0 && work->tallies[slot].value != value) {
        slot = (slot + 1) & work->tally_mask;
    }
    tally *found = &work->tallies[slot];
    if (found->count > 0 || work->survey->values < FB_MOST_VALUES) {
        work->survey->values += found->count == 0;
        work->survey->appearances += found->count == 0 || found->layer != layer;
        *found = (tally){value, found->count + count, layer};
    }
}

static uint32_t root_of(run *runs, uint32_t node) {
    while (runs[node].parent != node) {
        node = runs[node].parent = runs[runs[node].parent].parent;
    }
    return node;
}

/* Joins the runs from `above` to `count` with the equal ones before them that they touch. A root is
 * always the later run, so one that stays in the row above ends its region. */
static void join_runs(run *runs, uint32_t above, uint32_t count) {
    for (uint32_t upper = 0, lower = above; upper < above && lower < count;) {
        if (runs[upper].value == runs[lower].value) {
            const uint32_t root = root_of(runs, upper);
            runs[lower].area += root == lower ? 0 : runs[root].area;
            runs[root].parent = lower;
        }
        const uint32_t upper_end = runs[upper].end, lower_end = runs[lower].end;
        upper += upper_end <= lower_end;
        lower += lower_end <= upper_end;
    }
}

typedef struct region_counts {
    size_t tiny, inner_runs, stairs;
} region_counts;

static uint32_t add_runs(surveyor *work, size_t row, uint32_t above, region_counts *counts) {
    const uint64_t *values = load_row(work, row);
    uint32_t count = above;
    double lumas[3] = {0};
    for (uint32_t start = 0, end = 0; start < work->raster->cols; start = end, count++) {
        while (end < work->raster->cols && values[end] == values[start]) {
            end++;
        }
        work->runs[count] = (run){values[start], end, count, end - start};
        add_to_tally(work, values[start], end - start, (uint32_t)row / work->raster->height);
        lumas[count % 3] = fb_luma(colour_of(work, values[start]));
        if (count >= above + 2) {
            counts->inner_runs++;
            counts->stairs +=
                is_between(lumas[(count - 2) % 3], lumas[(count - 1) % 3], lumas[count % 3]);
        }
    }
    return count;
}

static void count_regions(surveyor *work) {
    fb_survey *survey = work->survey;
    run *runs = work->runs;
    region_counts counts = {0};
    for (size_t top = 0; top < work->raster->rows; top = next_band(work, top)) {
        const size_t end = band_end(work, top);
        uint32_t above = 0;
        for (size_t row = top; row <= end; row++) {
            const uint32_t count = row < end ? add_runs(work, row, above, &counts) : above;
            join_runs(runs, above, count);
            for (uint32_t i = 0; i < above; i++) {
                survey->regions += runs[i].parent == i;
                counts.tiny += runs[i].parent == i && runs[i].area <= 2;
            }
            for (uint32_t i = above; i < count; i++) {
                runs[i - above] = runs[i];
                runs[i - above].parent -= above;
            }
            above = count - above;
        }
    }
    survey->tiny = share(counts.tiny, survey->regions);
    survey->stairs = share(counts.stairs, counts.inner_runs);
}

/* Packs the tallies to the front of their table, and takes what needs only one look at each. */
static void find_ground(surveyor *work) {
    fb_survey *survey = work->survey;
    const fb_pixel_layout *layout = &work->raster->layout;
    tally ground = {0}, black = {0};
    size_t seen = 0, first_entry = 0;
    survey->grey = true;
    for (size_t slot = 0, count = 0; slot <= work->tally_mask; slot++) {
        const tally each = work->tallies[slot];
        if (each.count == 0) {
            continue;
        }
        work->tallies[count++] = each;
        ground = each.count > ground.count && each.value != FB_MISSING_VALUE ? each : ground;
        if (fb_is_seen(each.value)) {
            const fb_colour colour = colour_of(work, each.value);
            const double luma = fb_luma(colour);
            survey->grey &= colour.channels[0] == colour.channels[1] &&
                            colour.channels[1] == colour.channels[2];
            survey->brightest = greater(survey->brightest, luma);
            black = luma == 0 && each.count > black.count ? each : black;
            first_entry += each.value == layout->first_entry ? each.count : 0;
            seen += each.count;
        }
    }
    size_t common = 0;
    for (size_t i = 0; i < survey->values; i++) {
        const tally each = work->tallies[i];
        common += fb_is_seen(each.value) && 50 * (size_t)each.count >= seen ? each.count : 0;
    }
    survey->common = share(common, seen);
    survey->ground = ground.value;
    survey->ground_colour = colour_of(work, ground.value);
    survey->black_value = black.value;
    survey->black = share(black.count, seen);
    survey->first_entry = share(first_entry, seen);
}

/* How far a value looks from the ground. */
static double reach_of(const surveyor *work, const tally *each) {
    return each->value == FB_MISSING_VALUE
               ? 0
               : fb_colour_distance(colour_of(work, each->value), work->survey->ground_colour);
}

/* The distance from the ground, in the upper half of all, near which most pixels are. */
static double find_peak(const surveyor *work, double farthest) {
    enum { BINS = 32 };
    size_t bins[BINS + 2] = {0}, peak = BINS, most = 0;
    for (size_t i = 0; farthest > 0 && i < work->survey->values; i++) {
        bins[(size_t)(reach_of(work, &work->tallies[i]) / farthest * (double)BINS + 0.5)] +=
            work->tallies[i].count;
    }
    for (size_t bin = BINS; bin >= BINS / 2; bin--) {
        const size_t around = bins[bin - 1] + 2 * bins[bin] + bins[bin + 1];
        peak = around > most ? bin : peak;
        most = around > most ? around : most;
    }
    return farthest * (double)peak / (double)BINS;
}

static void find_figure(const surveyor *work) {
    fb_survey *survey = work->survey;
    const tally *const end = work->tallies + survey->values, *farthest = work->tallies;
    for (const tally *each = work->tallies; each < end; each++) {
        farthest = reach_of(work, each) > reach_of(work, farthest) ? each : farthest;
    }
    const double reach = reach_of(work, farthest), peak = find_peak(work, reach);
    tally commonest = {0};
    fb_colour sum = {{0}};
    size_t near_peak = 0, near_values = 0, beyond = 0;
    for (const tally *each = work->tallies; each < end; each++) {
        const fb_colour colour = colour_of(work, each->value);
        if (each->value != FB_MISSING_VALUE) {
            survey->span =
                greater(survey->span, fb_colour_distance(colour, colour_of(work, farthest->value)));
        }
        beyond += reach_of(work, each) > 1.2 * peak ? each->count : 0;
        if (fabs(reach_of(work, each) - peak) <= reach / 8) {
            commonest = each->count > commonest.count ? *each : commonest;
            near_peak += each->count;
            near_values++;
            for (size_t i = 0; i < 3; i++) {
                sum.channels[i] += colour.channels[i] * (double)each->count;
            }
        }
    }
    survey->has_plateau = 4 * (size_t)commonest.count >= near_peak && 4 * beyond < near_peak &&
                          (near_values < 8 || commonest.count > 8);
    survey->figure = survey->has_plateau ? commonest.value : farthest->value;
    survey->figure_colour = colour_of(work, survey->figure);
    for (size_t i = 0; work->raster->layout.lossy && !survey->has_plateau && i < 3; i++) {
        survey->figure_colour.channels[i] = sum.channels[i] / (double)near_peak;
    }
}

/* ---- Neighbours ---- */

typedef struct pixel_counts {
    size_t all, on_ground, flat, edges, gentle, smooth, crossings, at_edges, blends;
    size_t strays, past_quarter, near_figure, level_middle, terraces;
} pixel_counts;

/* Where a colour is along the line from the ground to the figure, and whether it is far from it. */
static double place_on_line(const fb_survey *survey, fb_colour colour, bool *stray) {
    fb_colour line, offset;
    for (size_t i = 0; i < 3; i++) {
        line.channels[i] = survey->figure_colour.channels[i] - survey->ground_colour.channels[i];
        offset.channels[i] = colour.channels[i] - survey->ground_colour.channels[i];
    }
    const double length = fb_weigh(line.channels, line);
    const double place = length > 0 ? fb_weigh(line.channels, offset) / length : 0;
    const double within = place < 0 ? 0 : place > 1 ? 1 : place;
    for (size_t i = 0; i < 3; i++) {
        line.channels[i] *= within;
    }
    *stray = fb_colour_distance(line, offset) >
             fb_colour_distance(survey->ground_colour, survey->figure_colour) / 4;
    return place;
}

static void count_edge(const surveyor *work, uint64_t one, uint64_t other, pixel_counts *counts) {
    const fb_survey *survey = work->survey;
    if (one == other || one == FB_MISSING_VALUE || other == FB_MISSING_VALUE) {
        return;
    }
    const double step = fb_colour_distance(colour_of(work, one), colour_of(work, other));
    counts->edges++;
    counts->gentle += 8 * step <= survey->span && one != survey->ground && other != survey->ground;
    counts->smooth += step * (double)survey->values <= 2.5 * survey->span;
}

/* Whether a colour lies between those of two values. JPEG keeps only its luma well. */
static bool is_blend(const surveyor *work, uint64_t one, fb_colour colour, uint64_t other) {
    const fb_colour before = colour_of(work, one), after = colour_of(work, other);
    bool between = is_between(fb_luma(before), fb_luma(colour), fb_luma(after));
    for (size_t i = 0; between && !work->raster->layout.lossy && i < 3; i++) {
        const double detour = fabs(colour.channels[i] - before.channels[i]) +
                              fabs(after.channels[i] - colour.channels[i]) -
                              fabs(after.channels[i] - before.channels[i]);
        between = detour <= work->survey->span / 8;
    }
    return between;
}

/* Counts a pixel, or a stretch of flat ones. `around` is its neighbours: left, right, above and
 * below, or NULL if they all equal it. */
static void count_pixels(const surveyor *work, uint64_t value, const uint64_t *around, size_t count,
                         pixel_counts *counts) {
    const fb_survey *survey = work->survey;
    counts->all += count;
    if (around) {
        count_edge(work, value, around[0], counts);
        count_edge(work, value, around[2], counts);
    }
    if (value == survey->ground) {
        counts->on_ground += count;
        return;
    }
    const fb_colour colour = colour_of(work, value);
    const bool blend = around && (is_blend(work, around[0], colour, around[1]) ||
                                  is_blend(work, around[2], colour, around[3]));
    bool stray = false;
    const double place = place_on_line(survey, colour, &stray);
    const bool exact = survey->values <= FB_FEW_VALUES && !work->raster->layout.lossy;
    const bool between_levels = exact ? value != survey->figure : place >= 0.12 && place <= 0.88;
    counts->flat += count * !around;
    counts->at_edges += around && value != survey->figure;
    counts->blends += blend && value != survey->figure;
    counts->strays += count * stray;
    counts->past_quarter += count * (place > 0.25);
    counts->near_figure += count * (fabs(place - 1) <= 0.1);
    counts->level_middle += count * (place >= 0.3 && place <= 0.7 && !blend);
    counts->terraces += count * (!around && between_levels);
}

/* At the border of the image, a pixel stands in for its absent neighbours. */
static void count_row(const surveyor *work, const uint64_t *above, const uint64_t *row,
                      const uint64_t *below, pixel_counts *counts) {
    const size_t cols = work->raster->cols;
    for (size_t col = 0, end = 0; col < cols; col = end) {
        const size_t left = col - (col > 0), right = col + (col + 1 < cols);
        const uint64_t value = row[col];
        while (row[left] == value && end < cols && row[end + (end + 1 < cols)] == value &&
               above[end] == value && below[end] == value) {
            end++;
        }
        const uint64_t around[] = {row[left], row[right], above[col], below[col]};
        const bool flat = end > col;
        end += !flat;
        if (value != FB_MISSING_VALUE) {
            count_pixels(work, value, flat ? NULL : around, end - col, counts);
        }
        counts->crossings += value != row[left] && value != above[col] &&
                             above[left] != row[left] && above[left] != above[col];
    }
}

static void compare_neighbours(const surveyor *work) {
    const size_t rows = work->raster->rows;
    pixel_counts counts = {0};
    for (size_t top = 0; top < rows; top = next_band(work, top)) {
        const uint64_t *above = load_row(work, top - (top > 0)), *values = load_row(work, top);
        for (size_t row = top; row < band_end(work, top); row++) {
            const uint64_t *below = row + 1 < rows ? load_row(work, row + 1) : values;
            count_row(work, above, values, below, &counts);
            above = values;
            values = below;
        }
    }
    fb_survey *survey = work->survey;
    const size_t off_ground = counts.all - counts.on_ground;
    survey->crossings = share(counts.crossings, survey->regions);
    survey->on_ground = share(counts.on_ground, counts.all);
    survey->flat = share(counts.flat, off_ground);
    survey->edges = share(counts.edges, 2 * counts.all);
    survey->gentle = share(counts.gentle, counts.edges);
    survey->smooth = share(counts.smooth, counts.edges);
    survey->blends = share(counts.blends, counts.at_edges);
    survey->strays = share(counts.strays, off_ground);
    survey->near_figure = share(counts.near_figure, counts.past_quarter);
    survey->level_middle = share(counts.level_middle, counts.past_quarter);
    survey->terraces = share(counts.terraces, off_ground - counts.flat + counts.terraces);
}

/* In a stack the bands must not fall on the same rows of every layer, which may all be empty. */
static size_t choose_band_period(const fb_raster *raster, size_t runs) {
    const size_t period = BAND_ROWS * (1 + runs / ENOUGH_RUNS), height = raster->height;
    return raster->layers > 1 && period > BAND_ROWS && period >= height
               ? period / height * height + height * 38 / 100 + 1
               : period;
}

bool fb_survey_pixels(const fb_raster *raster, fb_survey *survey) {
    const size_t runs = fb_glance_at_pixels(raster, survey);
    if (survey->first_count + survey->any_transparent + survey->any_missing <= 2) {
        return true;
    }
    size_t slots = 16;
    while (slots < 2 * runs && slots < 2 * (size_t)FB_MOST_VALUES) {
        slots *= 2;
    }
    surveyor work = {.raster = raster,
                     .survey = survey,
                     .band_period = choose_band_period(raster, runs),
                     .tallies = calloc(slots, sizeof(tally)),
                     .tally_mask = slots - 1,
                     .rows = malloc(3 * sizeof(uint64_t) * raster->cols),
                     .runs = malloc(2 * sizeof(run) * raster->cols)};
    const bool allocated = work.tallies && work.rows && work.runs;
    if (allocated) {
        count_regions(&work);
        find_ground(&work);
        find_figure(&work);
        compare_neighbours(&work);
    }
    free(work.tallies);
    free(work.rows);
    free(work.runs);
    return allocated;
}
