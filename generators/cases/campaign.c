/* The order of a campaign's cases. Each has a random stream of its own, so any one can be made
 * without those before it. */
#include "generators/cases/cases.h"

#include "generators/cases/paint.h"
#include "generators/patterns.h"

enum { SECOND_SIDE = 1000, LONGEST_STRIP = 70000, SMALL_SIDE = 40 };

typedef struct drawing {
    const case_plan *plan;
    random_stream random;
    fb_case *result;
    case_name *name;
    fb_error *error;
} drawing;

static void set_name(drawing *draw, const char *kind, const char *which) {
    snprintf(draw->name->text, sizeof draw->name->text, "%s%s", kind, which);
}

const char *planned_pattern(const case_plan *plan, size_t index) {
    for (size_t i = 0; i < pattern_count(plan->problem); i++) {
        pattern_info info = pattern_at(plan->problem, i);
        if (!(plan->binary && info.many_valued) && index-- == 0) {
            return info.name;
        }
    }
    return NULL;
}

size_t planned_pattern_count(const case_plan *plan) {
    size_t count = 0;
    while (planned_pattern(plan, count)) {
        count++;
    }
    return count;
}

static fb_status draw_tiny(drawing *draw, uint32_t most_cells) {
    set_name(draw, "tiny", "");
    return tiny_case(draw->plan, most_cells, &draw->random, draw->result, draw->error);
}

/* One side lies at the width of a byte, a word or a vector, or just beside it. */
static fb_status draw_awkward(drawing *draw, uint32_t number) {
    static const uint32_t widths[] = {8, 16, 32, 64, 128, 256, 512, 1024};
    case_plan plan = *draw->plan;
    uint32_t side = widths[number / 3 % 8] + number % 3 - 1;
    uint32_t other = random_scale(&draw->random, 70);
    if (plan.past_judge && random_below(&draw->random, 24) == 0) {
        plan.rows = plan.cols = LONGEST_STRIP;
        side = LONGEST_STRIP - random_below(&draw->random, 5000);
        other = 1 + other % 3;
    }
    bool wide = random_below(&draw->random, 4) != 0;
    set_name(draw, "awkward", "");
    return random_case(&plan, wide ? other : side, wide ? side : other, &draw->random, draw->result,
                       draw->error);
}

static fb_status draw_edge(drawing *draw, const char *kind, size_t index) {
    set_name(draw, kind, edge_name(draw->plan, index));
    return edge_case(draw->plan, index, &draw->random, draw->result, draw->error);
}

static fb_status draw_pattern(drawing *draw, const char *kind, size_t index, uint32_t rows,
                              uint32_t cols, uint64_t seed) {
    const char *pattern = planned_pattern(draw->plan, index);
    set_name(draw, kind, pattern);
    return pattern_generate(draw->plan->problem, pattern, rows, cols, seed, draw->result,
                            draw->error);
}

/* Mostly small, since many small cases find more than one large one. */
static case_area draw_size(drawing *draw) {
    const case_plan *plan = draw->plan;
    uint32_t choice = random_below(&draw->random, 40);
    case_area size = {.rows = plan->rows, .cols = plan->cols};
    if (choice > 15) {
        size.rows = 1 + random_below(&draw->random, lesser(plan->rows, SMALL_SIDE));
        size.cols = 1 + random_below(&draw->random, lesser(plan->cols, SMALL_SIDE));
    } else if (choice > 0) {
        size.rows = random_scale(&draw->random, plan->rows);
        size.cols = random_scale(&draw->random, plan->cols);
    }
    if (size.rows * size.cols == 1) {
        size.rows = lesser(plan->rows, 2);
        size.cols = lesser(plan->cols, 2);
    }
    return size;
}

static fb_status draw_mutated(drawing *draw, case_area size) {
    const case_plan *plan = draw->plan;
    uint32_t patterns = (uint32_t)planned_pattern_count(plan);
    uint32_t choice = random_below(&draw->random, patterns + (uint32_t)edge_count(plan));
    case_plan smaller = {plan->problem, size.rows, size.cols, .binary = plan->binary};
    draw->plan = &smaller;
    fb_status status = choice < patterns ? draw_pattern(draw, "mutated ", choice, size.rows,
                                                        size.cols, random_next(&draw->random))
                                         : draw_edge(draw, "mutated ", choice - patterns);
    draw->plan = plan;
    for (uint32_t i = random_scale(&draw->random, 4); status == FB_OK && i > 0; i--) {
        status = mutate_case(plan, &draw->random, draw->result, draw->error);
    }
    return status;
}

static fb_status draw_any(drawing *draw) {
    uint32_t choice = random_below(&draw->random, 10);
    if (choice < 2) {
        return draw_tiny(draw, TINY_CELLS);
    }
    if (choice < 3) {
        return draw_awkward(draw, random_below(&draw->random, AWKWARD_CASE_COUNT));
    }
    case_area size = draw_size(draw);
    if (choice < 6) {
        return draw_mutated(draw, size);
    }
    set_name(draw, "random", "");
    return random_case(draw->plan, size.rows, size.cols, &draw->random, draw->result, draw->error);
}

uint64_t opening_length(const case_plan *plan) {
    return TINY_CASE_COUNT + AWKWARD_CASE_COUNT + edge_count(plan) +
           planned_pattern_count(plan) * (plan->past_judge ? 2 : 1);
}

static fb_status draw_opening(drawing *draw, uint32_t index) {
    const case_plan *plan = draw->plan;
    if (index < TINY_CASE_COUNT) {
        return draw_tiny(draw, lesser(TINY_CELLS, 2 + index / 4));
    }
    index -= TINY_CASE_COUNT;
    if (index < AWKWARD_CASE_COUNT) {
        return draw_awkward(draw, index);
    }
    index -= AWKWARD_CASE_COUNT;
    if (index < edge_count(plan)) {
        return draw_edge(draw, "edge ", index);
    }
    size_t pattern = index - edge_count(plan), patterns = planned_pattern_count(plan);
    if (pattern < patterns) {
        return draw_pattern(draw, "pattern ", pattern, plan->rows, plan->cols, plan->seed);
    }
    return draw_pattern(draw, "pattern ", pattern - patterns, SECOND_SIDE, SECOND_SIDE, plan->seed);
}

fb_status campaign_case(const case_plan *plan, uint64_t index, fb_case *result, case_name *name,
                        fb_error *error) {
    drawing draw = {plan, random_start(plan->seed, index), result, name, error};
    *result = (fb_case){0};
    return index < opening_length(plan) ? draw_opening(&draw, (uint32_t)index) : draw_any(&draw);
}
