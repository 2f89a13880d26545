/* A schedule is a list of slots, each naming a source and one of its cases. Every case has a random
 * stream of its own, so any one can be made without those before it. */
#include "generators/cases/schedule.h"

#include "generators/cases/enumeration.h"
#include "generators/cases/paint.h"
#include "generators/cases/variety.h"

#include <stdlib.h>

enum { SECOND_SIDE = 1000, LONGEST_STRIP = 70000, MEDIUM_SIDE = 40, AWKWARD_COUNT = 24 };
enum { FIRST_SMALL = 2, BURST = 64, SMALL_PER_LARGE = 3, CASES_PER_VOLUME = 5 };
enum { VARIED_IN_SUITE = 120, RANDOM_IN_SUITE = 16 };
/* The finite sources, a random case after every two of theirs, and room for edges and patterns. */
enum { MOST_SLOTS = 2 * (MOST_ENUMERATED + VARIED_CASE_COUNT) + 512 };

typedef enum source {
    VARIED,
    ENUMERATED,
    AWKWARD,
    THIN_EDGE,
    FULL_EDGE,
    PATTERN,
    SECOND_SIZE, /* the patterns again */
    RANDOM,
    SOURCE_COUNT
} source;

typedef struct slot {
    source from;
    uint32_t number;
} slot;

struct case_schedule {
    case_plan plan;
    variety choices;
    enumeration smallest;
    uint32_t taken[SOURCE_COUNT], available[SOURCE_COUNT];
    slot slots[MOST_SLOTS];
    uint32_t slot_count, opening;
    case_schedule *volumes; /* those that a flat plan mixes in, or NULL */
};

/* ---- Drawing one case ---- */

typedef struct drawing {
    case_plan plan;
    random_stream random;
    fb_case *result;
    case_name *name;
    fb_error *error;
} drawing;

static void set_name(drawing *draw, const char *kind, const char *which) {
    snprintf(draw->name->text, sizeof draw->name->text, "%s%s", kind, which);
}

/* One side lies at the width of a byte, a word or a vector, or just beside it. */
static fb_status draw_awkward(drawing *draw, uint32_t number) {
    static const uint32_t widths[] = {8, 16, 32, 64, 128, 256, 512, 1024};
    uint32_t side = widths[number / 3 % 8] + number % 3 - 1;
    uint32_t other = random_scale(&draw->random, 70);
    if (draw->plan.past_judge && random_below(&draw->random, 24) == 0) {
        draw->plan.size.rows = draw->plan.size.cols = LONGEST_STRIP;
        side = LONGEST_STRIP - random_below(&draw->random, 5000);
        other = 1 + other % 3;
    }
    other = staging_of(draw->plan.problem)->square ? side : other;
    bool wide = random_below(&draw->random, 4) != 0;
    set_name(draw, "awkward", "");
    return random_case(&draw->plan, wide ? fb_flat_shape(other, side) : fb_flat_shape(side, other),
                       &draw->random, draw->result, draw->error);
}

static fb_status draw_edge(drawing *draw, const char *kind, const edge *chosen) {
    set_name(draw, kind, chosen->name);
    return edge_case(&draw->plan, chosen, &draw->random, draw->result, draw->error);
}

static fb_status draw_pattern(drawing *draw, const char *kind, const char *name) {
    const case_plan *plan = &draw->plan;
    set_name(draw, kind, name);
    return pattern_generate(plan->problem, name, plan->size, plan->seed, draw->result, draw->error);
}

/* Mostly small, since many small cases find more than one large one. */
static fb_shape draw_size(drawing *draw) {
    const case_plan *plan = &draw->plan;
    uint32_t choice = random_below(&draw->random, 40);
    fb_shape size = plan->size;
    if (choice > 15) {
        size.rows = 1 + random_below(&draw->random, smaller(plan->size.rows, MEDIUM_SIDE));
        size.cols = 1 + random_below(&draw->random, smaller(plan->size.cols, MEDIUM_SIDE));
    } else if (choice > 0) {
        size.rows = random_scale(&draw->random, plan->size.rows);
        size.cols = random_scale(&draw->random, plan->size.cols);
    }
    if (plans_volumes(plan) && choice > 0) {
        size.layers = 1 + random_scale(&draw->random, smaller(plan->size.layers, MEDIUM_SIDE));
    }
    return plan_fit(plan, size);
}

static fb_status draw_mutated(drawing *draw, fb_shape size) {
    const case_plan whole = draw->plan;
    uint32_t patterns = (uint32_t)planned_pattern_count(&whole);
    uint32_t choice = random_below(&draw->random, patterns + (uint32_t)edge_count(&whole));
    draw->plan.size = size;
    draw->plan.seed = random_next(&draw->random);
    fb_status status = choice < patterns
                           ? draw_pattern(draw, "mutated ", planned_pattern(&whole, choice))
                           : draw_edge(draw, "mutated ", edge_at(&whole, choice - patterns));
    for (uint32_t i = random_scale(&draw->random, 4); status == FB_OK && i > 0; i--) {
        status = mutate_case(&whole, &draw->random, draw->result, draw->error);
    }
    return status;
}

static fb_status draw_random(drawing *draw) {
    uint32_t choice = random_below(&draw->random, 10);
    if (choice < 1) {
        set_name(draw, "tiny", "");
        return tiny_case(&draw->plan, TINY_CELLS, &draw->random, draw->result, draw->error);
    }
    if (choice < 3) {
        set_name(draw, "small", "");
        return small_case(&draw->plan, &draw->random, draw->result, draw->error);
    }
    if (choice < 4) {
        return draw_awkward(draw, random_below(&draw->random, AWKWARD_COUNT));
    }
    fb_shape size = draw_size(draw);
    if (choice < 7) {
        return draw_mutated(draw, size);
    }
    set_name(draw, "random", "");
    return random_case(&draw->plan, size, &draw->random, draw->result, draw->error);
}

static bool is_full(const case_plan *plan, fb_shape size) {
    return smaller(size.rows, size.cols) == FB_MAX_SIDE &&
           (!plans_volumes(plan) || size.layers == FB_MAX_SIDE);
}

/* The nth edge of full size, or of any other; NULL past the last. */
static const edge *edge_of_size(const case_plan *plan, bool full, uint32_t nth) {
    const edge *found;
    for (size_t i = 0; (found = edge_at(plan, i)); i++) {
        if (is_full(plan, found->size) == full && nth-- == 0) {
            break;
        }
    }
    return found;
}

/* The problem's hardest patterns, then the others in the catalogue's order. */
static const char *pattern_by_hardness(const case_plan *plan, uint32_t nth) {
    const char *const *hardest = staging_of(plan->problem)->hardest;
    const char *name;
    for (size_t i = 0; hardest[i]; i++) {
        if (nth-- == 0) {
            return hardest[i];
        }
    }
    for (size_t i = 0; (name = planned_pattern(plan, i)); i++) {
        size_t place = 0;
        while (hardest[place] && strcmp(hardest[place], name) != 0) {
            place++;
        }
        if (!hardest[place] && nth-- == 0) {
            break;
        }
    }
    return name;
}

static fb_status draw_slot(case_schedule *schedule, uint64_t index, fb_case *result,
                           case_name *name, fb_error *error) {
    const case_plan *plan = &schedule->plan;
    const slot next = index < schedule->slot_count ? schedule->slots[index] : (slot){RANDOM, 0};
    drawing draw = {*plan, random_start(plan->seed, index), result, name, error};
    name->random = next.from == RANDOM;
    name->full_size = next.from == FULL_EDGE || next.from == PATTERN;
    switch (next.from) {
    case VARIED:
        set_name(&draw, "small", "");
        return varied_case(plan, &schedule->choices, next.number, result, error);
    case ENUMERATED:
        set_name(&draw, "tiny", "");
        return enumerated_case(plan, &schedule->smallest.cases[next.number], result, error);
    case AWKWARD:
        return draw_awkward(&draw, next.number);
    case THIN_EDGE:
    case FULL_EDGE:
        return draw_edge(&draw, "edge ", edge_of_size(plan, name->full_size, next.number));
    case SECOND_SIZE:
        draw.plan.size = fb_flat_shape(SECOND_SIDE, SECOND_SIDE);
        return draw_pattern(&draw, "pattern ", pattern_by_hardness(plan, next.number));
    case PATTERN:
        return draw_pattern(&draw, "pattern ", pattern_by_hardness(plan, next.number));
    default:
        return draw_random(&draw);
    }
}

fb_status schedule_case(case_schedule *schedule, uint64_t index, fb_case *result, case_name *name,
                        fb_error *error) {
    const uint64_t volumes_before = schedule->volumes ? index / CASES_PER_VOLUME : 0;
    if (!schedule->volumes || (index + 1) % CASES_PER_VOLUME != 0) {
        return draw_slot(schedule, index - volumes_before, result, name, error);
    }
    const fb_status status = draw_slot(schedule->volumes, volumes_before, result, name, error);
    name->full_size = false;
    return status;
}

/* ---- Laying out the slots ---- */

static case_schedule *empty_schedule(const case_plan *plan) {
    case_schedule *schedule = calloc(1, sizeof *schedule);
    if (!schedule || enumerate_smallest(plan, &schedule->smallest, NULL) != FB_OK) {
        free(schedule);
        return NULL;
    }
    schedule->plan = *plan;
    uint32_t *available = schedule->available;
    available[VARIED] = VARIED_CASE_COUNT;
    available[ENUMERATED] = schedule->smallest.count;
    available[AWKWARD] = AWKWARD_COUNT;
    while (edge_of_size(plan, true, available[FULL_EDGE])) {
        available[FULL_EDGE]++;
    }
    available[THIN_EDGE] = (uint32_t)edge_count(plan) - available[FULL_EDGE];
    available[PATTERN] = (uint32_t)planned_pattern_count(plan);
    available[SECOND_SIZE] = plan->past_judge && !plans_volumes(plan) ? available[PATTERN] : 0;
    available[RANDOM] = UINT32_MAX;
    return schedule;
}

/* Adds the source's next cases, as many of `count` as it has. False if it had none. */
static bool take(case_schedule *schedule, source from, uint32_t count) {
    count = smaller(count, schedule->available[from] - schedule->taken[from]);
    for (uint32_t i = 0; i < count; i++) {
        schedule->slots[schedule->slot_count++] = (slot){from, schedule->taken[from]++};
    }
    return count > 0;
}

/* Three in five are varied ones, which find the most. */
static void take_small(case_schedule *schedule, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        uint32_t turn = schedule->slot_count % 5;
        bool taken = turn == 1   ? take(schedule, ENUMERATED, 1)
                     : turn == 3 ? take(schedule, THIN_EDGE, 1) || take(schedule, AWKWARD, 1)
                                 : false;
        if (!taken) {
            take(schedule, VARIED, 1);
        }
    }
}

static case_schedule *lay_out_search(const case_plan *plan) {
    case_schedule *schedule = empty_schedule(plan);
    if (!schedule) {
        return NULL;
    }
    order_by_variety(&schedule->smallest);
    take(schedule, ENUMERATED, 1);
    take(schedule, VARIED, FIRST_SMALL);
    for (const char *const *name = staging_of(plan->problem)->hardest; *name; name++) {
        take(schedule, PATTERN, 1);
    }
    take_small(schedule, BURST);
    while (take(schedule, PATTERN, 1) || take(schedule, FULL_EDGE, 1) ||
           take(schedule, SECOND_SIZE, 1)) {
        take_small(schedule, SMALL_PER_LARGE);
    }
    take(schedule, THIN_EDGE, UINT32_MAX);
    take(schedule, AWKWARD, UINT32_MAX);
    schedule->opening = schedule->slot_count;
    for (bool more = true; more; take(schedule, RANDOM, 1)) {
        more = take(schedule, VARIED, 1);
        more |= take(schedule, ENUMERATED, 2);
    }
    return schedule;
}

case_schedule *schedule_create(const case_plan *plan) {
    case_schedule *schedule = lay_out_search(plan);
    if (!schedule || !plan->with_volumes || plans_volumes(plan) ||
        !staging_of(plan->problem)->volumes) {
        return schedule;
    }
    const case_plan volumes = plan_of_volumes(plan);
    schedule->volumes = lay_out_search(&volumes);
    schedule->opening += divide_up(schedule->opening, CASES_PER_VOLUME - 1);
    if (!schedule->volumes) {
        free(schedule);
        return NULL;
    }
    return schedule;
}

case_schedule *schedule_create_suite(const case_plan *plan) {
    case_schedule *schedule = empty_schedule(plan);
    if (!schedule || cut_to_suite(plan, &schedule->smallest, NULL) != FB_OK) {
        free(schedule);
        return NULL;
    }
    schedule->available[ENUMERATED] = schedule->smallest.count;
    take(schedule, ENUMERATED, UINT32_MAX);
    take(schedule, VARIED, VARIED_IN_SUITE);
    take(schedule, AWKWARD, UINT32_MAX);
    take(schedule, THIN_EDGE, UINT32_MAX);
    take(schedule, RANDOM, RANDOM_IN_SUITE);
    take(schedule, FULL_EDGE, UINT32_MAX);
    take(schedule, PATTERN, UINT32_MAX);
    schedule->opening = schedule->slot_count;
    return schedule;
}

void schedule_free(case_schedule *schedule) {
    if (schedule) {
        free(schedule->volumes);
    }
    free(schedule);
}

uint64_t schedule_opening(const case_schedule *schedule) {
    return schedule->opening;
}
