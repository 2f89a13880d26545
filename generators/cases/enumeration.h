/* Every case of the smallest sizes, over the problem's two plainest values and its marks. */
#ifndef FLOODBENCH_GENERATORS_CASES_ENUMERATION_H
#define FLOODBENCH_GENERATORS_CASES_ENUMERATION_H

#include "generators/cases/cases.h"

enum { MOST_ENUMERATED = 1500, MOST_ENUMERATED_IN_SUITE = 100 };

typedef struct enumerated {
    fb_shape size;
    uint32_t digits; /* of a number whose base is the count of values and marks: a digit a cell */
    uint32_t cast;
    uint64_t hash;
    uint32_t place, class_slot, turn; /* it is case `place` of all, and `turn` of its class */
} enumerated;

/* By rising number of cells. Each count ends with all the cases of some number of cells, unless
 * even the fewest cells have too many. */
typedef struct enumeration {
    enumerated cases[MOST_ENUMERATED];
    uint32_t count, count_in_suite;
} enumeration;

fb_status enumerate_smallest(const case_plan *plan, enumeration *all, fb_error *error);
/* Keeps the first `count_in_suite`, and adds the smallest case of each class that those lack. Some
 * classes are too rare for random cases to bring. */
fb_status cut_to_suite(const case_plan *plan, enumeration *all, fb_error *error);
/* Reorders them, so that each class has its first case before any has its second. */
void order_by_variety(enumeration *all);
fb_status enumerated_case(const case_plan *plan, const enumerated *entry, fb_case *result,
                          fb_error *error);

#endif
