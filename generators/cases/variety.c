/* Choosing small cases by their classes. */
#include "generators/cases/variety.h"

#include "generators/cases/edit.h"
#include "generators/cases/paint.h"

enum { CANDIDATES = 32, FINALISTS = 4, LONGEST_SIDE = 16 };
/* Keeps the candidates' random streams apart from those of a schedule's cases. */
static const uint64_t first_stream = UINT64_C(1) << 62;

/* The lowest byte is the count, and each further one a feature. */
uint64_t class_of(const uint64_t *features, size_t count) {
    uint64_t packed = count;
    for (size_t i = 0; i < count; i++) {
        packed |= features[i] << 8 * (i + 1);
    }
    return packed;
}

uint32_t magnitude(uint32_t count) {
    return count ? 32 - (uint32_t)__builtin_clz(count) : 0;
}

void solve_plainly(const fb_input *input, fb_answer *answer) {
    const fb_options options = {.variant = fb_variant_find("bfs"), .threads = 1};
    fb_solve(input, answer, &options, NULL, NULL);
}

uint32_t neighbours(const fb_grid *grid, uint32_t cell, uint32_t found[4]) {
    uint32_t count = 0;
    for (uint32_t direction = 0; direction < 4; direction++) {
        fb_cell next =
            cell_towards((fb_cell){cell / grid->cols, cell % grid->cols}, heading_of(direction), 1);
        if (next.row < grid->rows && next.col < grid->cols) {
            found[count++] = next.row * grid->cols + next.col;
        }
    }
    return count;
}

region_map map_regions(const fb_grid *grid) {
    region_map map = {0};
    bool seen[SMALL_CELLS] = {false};
    for (uint32_t start = 0; start < grid->rows * grid->cols; start++) {
        if (seen[start]) {
            continue;
        }
        uint32_t queue[SMALL_CELLS], area = 1, next[4];
        uint32_t value = get_cell(grid, start / grid->cols, start % grid->cols);
        queue[0] = start;
        seen[start] = true;
        for (uint32_t head = 0; head < area; head++) {
            map.region_of[queue[head]] = (uint16_t)map.count;
            for (uint32_t i = neighbours(grid, queue[head], next); i-- > 0;) {
                if (!seen[next[i]] &&
                    get_cell(grid, next[i] / grid->cols, next[i] % grid->cols) == value) {
                    seen[next[i]] = true;
                    queue[area++] = next[i];
                }
            }
        }
        map.value[map.count] = value;
        map.first_cell[map.count] = (uint16_t)start;
        map.area[map.count++] = (uint16_t)area;
    }
    return map;
}

fb_status small_case(const case_plan *plan, random_stream *random, fb_case *result,
                     fb_error *error) {
    uint32_t border = 2 * staging_of(plan->problem)->margin;
    uint32_t longest = 4 + random_below(random, LONGEST_SIDE - border - 3);
    fb_shape size = {0};
    size.rows = border + 1 + random_below(random, longest);
    size.cols = border + 1 + random_below(random, longest);
    return random_case(plan, size, random, result, error);
}

static fb_status candidate(const case_plan *plan, uint32_t index, uint32_t number, fb_case *result,
                           fb_error *error) {
    random_stream random =
        random_start(plan->seed, first_stream + (uint64_t)index * CANDIDATES + number);
    return small_case(plan, &random, result, error);
}

size_t class_features(const fb_case *instance, uint8_t features[MOST_FEATURES]) {
    const staging *problem = staging_of(instance->input.problem);
    if (!problem->classify || case_cell_count(instance) > SMALL_CELLS) {
        return 0;
    }
    const uint64_t packed = problem->classify(instance);
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        features[i] = (uint8_t)(packed >> 8 * (i + 1));
    }
    return packed & 0xFF;
}

size_t class_slot(const fb_case *instance) {
    uint8_t features[MOST_FEATURES];
    const size_t count = class_features(instance, features);
    uint64_t mixed = count;
    for (size_t i = 0; i < count; i++) {
        mixed = random_mix(mixed + features[i]) + 1;
    }
    bool tall = instance->input.grid.rows > instance->input.grid.cols;
    return count == 0 ? 0 : random_mix(mixed + tall) % CLASS_SLOTS;
}

/* The candidates for one case. */
typedef struct field {
    size_t slots[CANDIDATES]; /* of their classes */
    uint32_t running;         /* a bit for each that may still win */
} field;

/* Stops at the first of a new class, unless answers count too. */
static fb_status classify_candidates(const case_plan *plan, variety *choices, field *found,
                                     fb_error *error) {
    bool first_will_do = !staging_of(plan->problem)->hash_answer;
    for (uint32_t number = 0; number < CANDIDATES; number++) {
        fb_case instance;
        fb_status status = candidate(plan, choices->chosen_count, number, &instance, error);
        if (status != FB_OK) {
            return status;
        }
        found->slots[number] = class_slot(&instance);
        found->running |= 1u << number;
        fb_case_free(&instance);
        if (first_will_do && choices->turns[found->slots[number]] == 0) {
            break;
        }
    }
    return FB_OK;
}

/* The first of those whose class has had the fewest turns. */
static uint32_t rarest(const variety *choices, const field *among) {
    uint32_t best = (uint32_t)__builtin_ctz(among->running);
    for (uint32_t number = best; number < CANDIDATES; number++) {
        if (among->running >> number & 1 &&
            choices->turns[among->slots[number]] < choices->turns[among->slots[best]]) {
            best = number;
        }
    }
    return best;
}

/* Leaves `winner` alone if no finalist is legal. */
static fb_status compare_answers(const case_plan *plan, variety *choices, field *among,
                                 uint32_t *winner, fb_error *error) {
    uint16_t *fewest = NULL;
    for (uint32_t i = 0; i < FINALISTS && (!fewest || *fewest > 0); i++) {
        uint32_t number = rarest(choices, among);
        among->running &= ~(1u << number);
        fb_case instance;
        uint64_t hash;
        fb_status status = candidate(plan, choices->chosen_count, number, &instance, error);
        if (status != FB_OK) {
            return status;
        }
        if (staging_of(plan->problem)->hash_answer(&instance, &hash)) {
            uint16_t *answers = &choices->answer_turns[random_mix(hash) % CLASS_SLOTS];
            if (!fewest || *answers < *fewest) {
                fewest = answers;
                *winner = number;
            }
        }
        fb_case_free(&instance);
        /* Also for a loser, so that a class of dull answers falls behind. */
        choices->turns[among->slots[number]]++;
    }
    if (fewest) {
        ++*fewest;
    }
    return FB_OK;
}

static fb_status choose_next(const case_plan *plan, variety *choices, fb_error *error) {
    field found = {0};
    fb_status status = classify_candidates(plan, choices, &found, error);
    if (status != FB_OK) {
        return status;
    }
    uint32_t winner = rarest(choices, &found);
    if (staging_of(plan->problem)->hash_answer) {
        status = compare_answers(plan, choices, &found, &winner, error);
    } else {
        choices->turns[found.slots[winner]]++;
    }
    choices->chosen[choices->chosen_count++] = (uint8_t)winner;
    return status;
}

fb_status varied_case(const case_plan *plan, variety *choices, uint32_t index, fb_case *result,
                      fb_error *error) {
    *result = (fb_case){0};
    fb_status status = FB_OK;
    while (status == FB_OK && choices->chosen_count <= index) {
        status = choose_next(plan, choices, error);
    }
    return status == FB_OK ? candidate(plan, index, choices->chosen[index], result, error) : status;
}
