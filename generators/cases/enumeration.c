/* Counts through every filling of the cells inside the problem's border, and keeps those that the
 * problem's row can complete. */
#include "generators/cases/enumeration.h"

#include "generators/cases/edit.h"
#include "generators/cases/variety.h"

#include <stdlib.h>

enum { MOST_LAYERS = 3, MOST_FILLINGS = 1 << 13, MOST_SIFTED = 12000, MOST_EXEMPLARS = 40 };

/* Returns FB_ERROR_LIMIT to end the count. */
typedef fb_status (*visitor)(const enumerated *entry, void *user);

fb_status enumerated_case(const case_plan *plan, const enumerated *entry, fb_case *result,
                          fb_error *error) {
    const staging *problem = staging_of(plan->problem);
    fb_status status = create_case(problem, entry->size, result, error);
    if (status != FB_OK) {
        return status;
    }
    const fb_grid grid = cells_of(result);
    uint32_t digits = entry->digits, base = 2 + problem->mark_count, margin = problem->margin;
    for (uint32_t row = margin; row < grid.rows - margin; row++) {
        for (uint32_t col = margin; col < grid.cols - margin; col++, digits /= base) {
            uint32_t digit = digits % base;
            set_cell(&grid, row, col,
                     digit < 2 ? problem->values[digit] : problem->marks[digit - 2]);
        }
    }
    return free_on_error(problem->complete ? problem->complete(result, entry->cast, error)
                         : entry->cast     ? FB_ERROR_INPUT
                                           : FB_OK,
                         result);
}

static bool is_listed(const enumeration *all, uint64_t hash) {
    uint32_t index = 0;
    while (index < all->count && all->cases[index].hash != hash) {
        index++;
    }
    return index < all->count;
}

static fb_status add_if_new(const enumerated *entry, void *user) {
    enumeration *all = user;
    if (all->count == MOST_ENUMERATED) {
        return FB_ERROR_LIMIT;
    }
    if (!is_listed(all, entry->hash)) {
        all->cases[all->count++] = *entry;
    }
    return FB_OK;
}

/* With each of its casts. */
static fb_status visit_filling(const case_plan *plan, enumerated entry, visitor visit, void *user,
                               fb_error *error) {
    for (;; entry.cast++) {
        fb_case instance;
        fb_status status = enumerated_case(plan, &entry, &instance, error);
        if (status != FB_OK) {
            return status == FB_ERROR_INPUT ? FB_OK : status;
        }
        entry.hash = case_hash(&instance);
        entry.class_slot = (uint32_t)class_slot(&instance);
        fb_case_free(&instance);
        status = visit(&entry, user);
        if (status != FB_OK) {
            return status;
        }
    }
}

static fb_status visit_area(const case_plan *plan, uint32_t area, uint32_t fillings, visitor visit,
                            void *user, fb_error *error) {
    uint32_t border = 2 * staging_of(plan->problem)->margin;
    fb_status status = FB_OK;
    for (uint32_t i = 0; i < MOST_LAYERS * area; i++) {
        const uint32_t layers = 1 + i / area, rows = 1 + i % area;
        const fb_shape size = {layers, rows + border, area / (layers * rows) + border, 1};
        if (area % (layers * rows) == 0 && fb_same_size(plan_fit(plan, size), size)) {
            for (uint32_t digits = 0; digits < fillings && status == FB_OK; digits++) {
                status = visit_filling(plan, (enumerated){.size = size, .digits = digits}, visit,
                                       user, error);
            }
        }
    }
    return status;
}

fb_status enumerate_smallest(const case_plan *plan, enumeration *all, fb_error *error) {
    uint32_t base = 2 + staging_of(plan->problem)->mark_count;
    fb_status status = FB_OK;
    all->count = all->count_in_suite = 0;
    for (uint32_t area = 1, fillings = base; fillings <= MOST_FILLINGS && status == FB_OK;
         area++, fillings *= base) {
        uint32_t before = all->count;
        status = visit_area(plan, area, fillings, add_if_new, all, error);
        if (status == FB_ERROR_LIMIT && before > 0) {
            all->count = before;
        }
        if (all->count <= MOST_ENUMERATED_IN_SUITE || before == 0) {
            all->count_in_suite = smaller(all->count, MOST_ENUMERATED_IN_SUITE);
        }
    }
    return status == FB_ERROR_LIMIT ? FB_OK : status;
}

typedef struct sieve {
    enumeration *all;
    uint32_t sifted;
    bool has_class[CLASS_SLOTS];
} sieve;

static fb_status add_if_of_new_class(const enumerated *entry, void *user) {
    sieve *state = user;
    enumeration *all = state->all;
    if (!state->has_class[entry->class_slot]) {
        state->has_class[entry->class_slot] = true;
        all->cases[all->count++] = *entry;
    }
    return ++state->sifted < MOST_SIFTED && all->count < all->count_in_suite + MOST_EXEMPLARS
               ? FB_OK
               : FB_ERROR_LIMIT;
}

fb_status cut_to_suite(const case_plan *plan, enumeration *all, fb_error *error) {
    sieve state = {.all = all};
    all->count = all->count_in_suite;
    for (uint32_t i = 0; i < all->count; i++) {
        state.has_class[all->cases[i].class_slot] = true;
    }
    uint32_t base = 2 + staging_of(plan->problem)->mark_count;
    fb_status status = FB_OK;
    for (uint32_t area = 1, fillings = base; fillings <= MOST_FILLINGS && status == FB_OK;
         area++, fillings *= base) {
        status = visit_area(plan, area, fillings, add_if_of_new_class, &state, error);
    }
    return status == FB_ERROR_LIMIT ? FB_OK : status;
}

static int by_turn(const void *left, const void *right) {
    const enumerated *first = left, *second = right;
    return first->turn != second->turn ? (int)first->turn - (int)second->turn
                                       : (int)first->place - (int)second->place;
}

void order_by_variety(enumeration *all) {
    uint16_t turns[CLASS_SLOTS] = {0};
    for (uint32_t i = 0; i < all->count; i++) {
        all->cases[i].place = i;
        all->cases[i].turn = turns[all->cases[i].class_slot]++;
    }
    qsort(all->cases, all->count, sizeof *all->cases, by_turn);
}
