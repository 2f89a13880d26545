/* What an image holds, and the rule that follows from that. The limits in judge_content lie in the
 * gaps between the measures of masks, label images and photographs of many kinds, which
 * tests/formats/content_test.py makes. An image that falls between them is refused. */
#include "formats/raster/steps.h"

#include <floodbench/formats.h>

#include <math.h>
#include <stdlib.h>

/* The measures can't tell what it is. */
#define UNCLEAR FB_CONTENT_NUMBERS

/* All values look nearly alike. */
static bool is_dim(const fb_survey *survey, const fb_pixel_layout *layout) {
    return survey->span < (layout->white < 255 ? (double)layout->white : 255) / 8;
}

/* Nothing reaches the threshold of 128. */
static bool is_dark(const fb_survey *survey, const fb_pixel_layout *layout) {
    return 2 * survey->brightest < (double)layout->white * FB_LUMA_SCALE;
}

/* Among many values, gradients and enlarged pictures have flat patches too. */
static bool is_shaded(const fb_survey *survey, double regions_per_value) {
    const bool gradient = survey->smooth > 0.8 && survey->gentle > 0.7;
    const bool enlarged = survey->crossings > 0.3 && survey->tiny < 0.4 && regions_per_value > 1 &&
                          survey->gentle > (regions_per_value > 5 ? 0.15 : 0.4);
    const bool terraced = regions_per_value > 2 && survey->stairs > 0.4 && survey->gentle > 0.25;
    return survey->values > FB_FEW_VALUES && (gradient || enlarged || terraced);
}

/* Few values, of which all but two are specks that look nearly like those two. A mask has such once
 * it has been through JPEG at its best. */
static bool is_faint_noise(const fb_survey *survey) {
    return survey->values <= FB_FEW_VALUES && survey->terraces < 0.002 &&
           survey->level_middle == 0 && survey->strays == 0 && survey->near_figure > 0.99;
}

/* A label image has few tiny regions, and few pixels that blend their neighbours. Tiny regions are
 * no objection where they are lone specks, or where each value is one region. Small consecutive
 * numbers are labels however they lie, since no cut would leave any of them. */
static bool has_flat_patches(const fb_survey *survey, const fb_pixel_layout *layout) {
    const double regions_per_value = (double)survey->regions / (double)survey->appearances;
    const bool instances = regions_per_value <= 1.02 && survey->values > FB_FEW_VALUES;
    const bool numbered = is_dark(survey, layout) && survey->span <= 2 * (double)survey->values;
    if (numbered && (instances || survey->values <= FB_FEW_VALUES / 2)) {
        return true;
    }
    if (survey->tiny > 0.65 && !instances && is_faint_noise(survey)) {
        return false;
    }
    if (survey->values == 3) {
        return survey->blends < 0.9 || survey->tiny < 0.7;
    }
    const bool specks =
        survey->blends < 0.1 && survey->gentle < 0.3 &&
        (survey->edges < 0.15 || (survey->blends < 0.02 && survey->values > FB_FEW_VALUES));
    return survey->blends < 0.35 &&
           (survey->tiny <= 0.65 || specks || (instances && survey->edges < 0.8)) &&
           !is_shaded(survey, regions_per_value);
}

/* All colours lie between two, and those in the middle are on the slopes from one to the other. */
static bool has_two_levels(const fb_survey *survey, const fb_pixel_layout *layout) {
    const bool thin_strokes = survey->gentle < 0.3;
    const bool filled = survey->near_figure > 0.2 && (survey->has_plateau || survey->gentle < 0.85);
    return (survey->values > 3 || layout->lossy) && survey->regions >= 8 &&
           !is_dim(survey, layout) && survey->on_ground > 0.1 && survey->strays < 0.03 &&
           survey->terraces < 0.02 && (survey->blends > 0.25 || layout->lossy) &&
           survey->level_middle < (thin_strokes && !layout->lossy ? 0.15 : 0.065) &&
           (thin_strokes || filled);
}

/* Unlike flat patches that were blurred or compressed, a photograph varies nearly everywhere. */
static bool has_texture(const fb_survey *survey, const fb_pixel_layout *layout) {
    const bool on_black = fb_luma(survey->ground_colour) == 0 &&
                          survey->on_ground > (survey->gentle < 0.82 ? 0.1 : 0.3);
    const bool compressed_patches =
        layout->lossy && (on_black || (!survey->grey && survey->common > 0.45));
    const bool enlarged = survey->blends < 0.1 && survey->gentle > 0.7 && survey->crossings > 0.3;
    const bool varied = survey->flat < 0.35 || enlarged ||
                        (survey->common < (layout->lossy ? 0.35 : 0.5) &&
                         survey->regions > 2 * survey->appearances);
    return survey->values > FB_FEW_VALUES && varied &&
           survey->on_ground < (layout->lossy ? 0.5 : 0.7) && !compressed_patches;
}

static fb_content judge_content(const fb_survey *survey, const fb_pixel_layout *layout) {
    if (survey->values == 0 || survey->first_count < 2) {
        return FB_CONTENT_MASK;
    }
    /* Pixels that can't be seen are the background then, and neither value need be. */
    if (survey->first_count == 2) {
        const bool has_zero = !survey->first_values[0] || !survey->first_values[1];
        return has_zero && !survey->any_transparent ? FB_CONTENT_MASK : FB_CONTENT_LABELS;
    }
    if (!layout->lossy && has_flat_patches(survey, layout)) {
        return FB_CONTENT_LABELS;
    }
    if (has_two_levels(survey, layout)) {
        return FB_CONTENT_SOFT_MASK;
    }
    return has_texture(survey, layout) && !is_dark(survey, layout) ? FB_CONTENT_PHOTOGRAPH
                                                                   : UNCLEAR;
}

/* ---- The rule for each content ---- */

static fb_status describe(fb_verdict *verdict, fb_content content, const char *description) {
    verdict->content = content;
    snprintf(verdict->description, sizeof verdict->description, "%s", description);
    return FB_OK;
}

static double luma_of(const fb_raster *raster, uint64_t value) {
    return fb_luma(fb_colour_of(&raster->layout, value));
}

static fb_status rule_for_mask(fb_raster *raster, const fb_survey *survey, fb_verdict *verdict) {
    fb_cell_rule *rule = &raster->rule;
    const uint64_t one = survey->first_values[0], other = survey->first_values[1];
    double figure_luma = luma_of(raster, one);
    rule->joined = true;
    rule->named_count = 0;
    if (survey->first_count == 2) {
        /* Large numbers may have the same luma, once rounded. */
        const double other_luma = luma_of(raster, other);
        const bool one_is_darker =
            figure_luma == other_luma ? one < other : figure_luma < other_luma;
        fb_name_background(rule, one_is_darker ? one : other);
        figure_luma = one_is_darker ? other_luma : figure_luma;
    } else if (!survey->any_transparent && figure_luma == 0) {
        fb_name_background(rule, one);
    }
    verdict->obvious = 2 * figure_luma >= (double)raster->layout.white * FB_LUMA_SCALE ||
                       survey->first_count == rule->named_count;
    return describe(verdict, FB_CONTENT_MASK,
                    survey->any_transparent    ? "a mask on a transparent background"
                    : survey->first_count == 2 ? "a mask whose darker value is background"
                                               : "a mask of one value");
}

/* With a palette, the background is the first entry. But converters put the colours in any order,
 * so black may be meant; then the one that is far commoner is taken. Greys are plain levels. */
static fb_status rule_for_labels(fb_raster *raster, const fb_survey *survey, fb_verdict *verdict) {
    const fb_pixel_layout *layout = &raster->layout;
    const fb_colour first = fb_colour_of(layout, layout->first_entry);
    const bool paletted = layout->palette_size > 0 || layout->first_entry != 0;
    const bool first_may_be =
        paletted && !survey->any_transparent && (!survey->grey || first.channels[0] == 255);
    if (survey->any_transparent && survey->black > 0 && survey->black < 0.25) {
        return FB_FAIL(raster->reading->error, FB_ERROR_INPUT,
                       "found a label image with both transparent and black pixels, expected one "
                       "background: --values takes both for it, and --background '' only the "
                       "transparent ones");
    }
    if (!paletted) {
        fb_name_background(&raster->rule, 0);
    } else if (first_may_be ? fb_luma(first) == 0 || survey->first_entry >= 2 * survey->black
                            : fb_luma(first) == 0 && survey->first_entry > 0) {
        fb_name_background(&raster->rule, layout->first_entry);
    } else if (survey->black == 0 && layout->palette_size > 0) {
        fb_name_no_background(raster);
    } else if (!first_may_be || survey->black >= 2 * survey->first_entry) {
        fb_name_background(&raster->rule, survey->black_value);
    } else {
        return FB_FAIL(raster->reading->error, FB_ERROR_INPUT,
                       "found a label image whose background may be black or its palette's "
                       "first colour, expected one of them: --background '#000000' or "
                       "--background '#%02x%02x%02x' says which",
                       (int)first.channels[0], (int)first.channels[1], (int)first.channels[2]);
    }
    return describe(verdict, FB_CONTENT_LABELS, "a label image, by value (--values)");
}

/* Compression shifts black and white a little. */
static double snapped(double channel, double white, double margin) {
    return fabs(channel) <= margin * white           ? 0
           : fabs(white - channel) <= margin * white ? white
                                                     : channel;
}

/* Cuts across the line between the two colours. JPEG keeps only luma at full resolution. */
static fb_status rule_for_soft_mask(fb_raster *raster, const fb_survey *survey,
                                    fb_verdict *verdict) {
    const bool lossy = raster->layout.lossy;
    const double white = (double)raster->layout.white;
    const double margin = lossy && survey->span > white / 2 ? 0.08 : 0;
    const bool ground_is_darker = fb_luma(survey->ground_colour) <= fb_luma(survey->figure_colour);
    fb_cell_rule *rule = &raster->rule;
    fb_colour half_way;
    for (size_t i = 0; i < 3; i++) {
        const double ground = snapped(survey->ground_colour.channels[i], white, margin);
        const double figure = snapped(survey->figure_colour.channels[i], white, margin);
        rule->weights[i] = ground_is_darker ? figure - ground : ground - figure;
        half_way.channels[i] = (ground + figure) / 2;
    }
    if (lossy && fabs(fb_luma(survey->figure_colour) - fb_luma(survey->ground_colour)) >=
                     survey->span * FB_LUMA_SCALE / 12) {
        memcpy(rule->weights, fb_luma_weights, sizeof rule->weights);
    }
    rule->least = fb_weigh(rule->weights, half_way);
    rule->by_level = rule->joined = true;
    rule->named_count = 0;
    verdict->content = FB_CONTENT_SOFT_MASK;
    snprintf(verdict->description, sizeof verdict->description,
             "a soft mask, cut half-way at the luma %.6g", fb_luma(half_way) / FB_LUMA_SCALE);
    return FB_OK;
}

static fb_status refuse_unclear(const fb_raster *raster, const fb_survey *survey) {
    const bool dark = is_dark(survey, &raster->layout);
    return FB_FAIL(raster->reading->error, FB_ERROR_INPUT,
                   "found %s image of %s%zu values that is not clearly a mask, a label image or a "
                   "photograph, expected an option: --values keeps each value apart, --nonzero "
                   "joins all but 0, and --threshold X cuts at a brightness",
                   raster->layout.lossy ? "a lossy"
                   : dark               ? "a dark"
                                        : "an",
                   survey->values < FB_MOST_VALUES ? "" : "over ", survey->values);
}

static fb_status rule_for(fb_content content, fb_raster *raster, const fb_survey *survey,
                          fb_verdict *verdict) {
    switch (content) {
    case FB_CONTENT_MASK:
        return rule_for_mask(raster, survey, verdict);
    case FB_CONTENT_LABELS:
        return rule_for_labels(raster, survey, verdict);
    case FB_CONTENT_SOFT_MASK:
        return rule_for_soft_mask(raster, survey, verdict);
    case FB_CONTENT_PHOTOGRAPH:
        fb_cut_at(raster, 128);
        return describe(verdict, content, "a photograph, cut at the luma 128 (--threshold 128)");
    default:
        return refuse_unclear(raster, survey);
    }
}

/* ---- Images with partly transparent pixels ---- */

/* Copies each pixel's opacity, and tells whether those that show well have about one colour. */
static bool copy_opacity(const fb_raster *raster, uint8_t *opacity) {
    const double tolerance = raster->layout.colour ? (double)raster->layout.white / 16 : 4;
    fb_colour first = {{0}};
    bool any = false, alike = true;
    for (size_t done = 0; done < raster->count; done += FB_BATCH) {
        fb_pixels pixels;
        fb_recall_batch(raster, done, raster->count, &pixels);
        for (size_t i = 0; i < pixels.count; i++) {
            const uint64_t clearness = pixels.clearness[i];
            opacity[done + i] = clearness < FB_TRANSPARENT ? (uint8_t)(255 - clearness) : 0;
            if (opacity[done + i] >= 64) {
                const fb_colour colour = fb_colour_of(&raster->layout, pixels.values[i]);
                first = any ? first : colour;
                alike &= fb_colour_distance(first, colour) <= tolerance;
                any = true;
            }
        }
    }
    return any && alike;
}

/* If the picture is in the alpha channel alone, that replaces the raster's pixels, and its survey
 * and content replace theirs. */
static fb_status consider_alpha(fb_raster *raster, fb_survey *survey, fb_content *content) {
    void *opacity = malloc(raster->count);
    const bool one_colour = opacity && copy_opacity(raster, opacity);
    fb_raster alpha = *raster;
    alpha.layout = (fb_pixel_layout){.bits = 8, .samples = 1, .white = 255};
    alpha.values = (fb_store){.block = &opacity, .count = raster->count, .width = 1};
    alpha.validity = NULL;
    alpha.clearness.width = 0;
    fb_survey alpha_survey;
    if (!opacity || !fb_survey_pixels(&alpha, &alpha_survey)) {
        free(opacity);
        return FB_FAIL_MEMORY(raster->reading->error);
    }
    const fb_content alpha_content = judge_content(&alpha_survey, &alpha.layout);
    const bool soft = alpha_content != FB_CONTENT_MASK && alpha_content != FB_CONTENT_LABELS;
    if (survey->first_count == 1 || (one_colour && soft)) {
        fb_store_free(&raster->values);
        alpha.values.block = raster->values.block;
        *alpha.values.block = opacity;
        *raster = alpha;
        *survey = alpha_survey;
        *content = alpha_content;
        fb_record(raster->reading, "its alpha channel");
        return FB_OK;
    }
    free(opacity);
    if (soft && (*content == FB_CONTENT_MASK || *content == FB_CONTENT_LABELS)) {
        *content = UNCLEAR;
        survey->values = alpha_survey.values;
    }
    return FB_OK;
}

/* ---- Choosing ---- */

static fb_status complete_given_rule(fb_raster *raster, fb_verdict *verdict) {
    const fb_read_options *options = &raster->reading->options;
    fb_cell_rule *rule = &raster->rule;
    const fb_pixel_layout *layout = &raster->layout;
    verdict->obvious = true;
    verdict->content = layout->label_map ? FB_CONTENT_LABELS : FB_CONTENT_NUMBERS;
    if (rule->by_level) {
        snprintf(verdict->description, sizeof verdict->description, "cut at the threshold %.9g",
                 options->threshold);
        return FB_OK;
    }
    if (raster->keeps_pixels && !options->background && fb_may_be_clear(raster)) {
        fb_survey survey;
        fb_glance_at_pixels(raster, &survey);
        if (survey.any_transparent && survey.first_count == 1 && survey.first_values[0] == 0) {
            rule->named_count = 0;
            rule->zero_as = 1;
        }
    }
    return describe(verdict, verdict->content, rule->joined ? "one foreground" : "by value");
}

/* Some programs leave the alpha of an opaque picture at 0. */
static bool hides_picture(const fb_raster *raster, const fb_survey *survey) {
    fb_raster opaque = *raster;
    opaque.clearness.width = 0;
    fb_survey hidden = {0};
    if (survey->first_count == 0 && !survey->any_missing) {
        fb_glance_at_pixels(&opaque, &hidden);
    }
    return hidden.first_count > 1;
}

fb_status fb_choose_rule(fb_raster *raster, fb_verdict *verdict) {
    *verdict = (fb_verdict){0};
    if (fb_rule_is_given(raster)) {
        return complete_given_rule(raster, verdict);
    }
    fb_survey survey;
    if (!fb_survey_pixels(raster, &survey)) {
        return FB_FAIL_MEMORY(raster->reading->error);
    }
    if (hides_picture(raster, &survey)) {
        return FB_FAIL(raster->reading->error, FB_ERROR_INPUT,
                       "found a picture whose pixels are all transparent, expected some that can "
                       "be seen: save it without its alpha channel");
    }
    fb_content content = judge_content(&survey, &raster->layout);
    const fb_status status =
        survey.any_translucent ? consider_alpha(raster, &survey, &content) : FB_OK;
    return status == FB_OK ? rule_for(content, raster, &survey, verdict) : status;
}
