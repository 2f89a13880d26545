/* Comparing doubles, which cmocka does only as floats. */
#ifndef FLOODBENCH_TESTS_TIMING_NEAR_H
#define FLOODBENCH_TESTS_TIMING_NEAR_H

#include "tests/support/testing.h"

#include <math.h>

/* To a part in a thousand, the precision of a value worked by hand. */
#define assert_near(actual, expected)                                                              \
    do {                                                                                           \
        if (!(fabs((actual) - (expected)) <= 1e-3 * fabs((double)(expected)))) {                   \
            fail_msg("%s is %.9g, expected %.9g", #actual, (double)(actual), (double)(expected));  \
        }                                                                                          \
    } while (0)

#define assert_estimate(actual, expected, expected_low, expected_high)                             \
    do {                                                                                           \
        estimate found = (actual);                                                                 \
        assert_near(found.value, expected);                                                        \
        assert_near(found.low, expected_low);                                                      \
        assert_near(found.high, expected_high);                                                    \
    } while (0)

#endif
