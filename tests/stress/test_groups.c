/* Which failures make one group. */
#include "bench/judge/groups.h"
#include "tests/support/testing.h"

enum { CORNER = 1, THIN = 2, RARE = 4 };

static void fail_on(failure_log *log, unsigned count, verdict kind, tag_set tags) {
    for (; count > 0; count--) {
        failure added = {.result.verdict = kind, .tags = tags};
        require(fb_case_create(FB_WALLS, 1, count, &added.instance, NULL) == FB_OK);
        log_failure(log, &added);
    }
}

static failure_log after_passes(unsigned count, tag_set tags) {
    failure_log log = {0};
    for (; count > 0; count--) {
        log_pass(&log, tags);
    }
    return log;
}

static void a_corner_that_always_fails_stands_apart(void **state) {
    (void)state;
    failure_log log = after_passes(100, THIN);
    fail_on(&log, 10, VERDICT_WRONG_ANSWER, CORNER | THIN);
    fail_on(&log, 4, VERDICT_WRONG_ANSWER, THIN);
    fail_on(&log, 2, VERDICT_CRASH, CORNER);
    fail_on(&log, 10, VERDICT_WRONG_ANSWER, CORNER);
    fail_on(&log, 3, VERDICT_WRONG_ANSWER, 0);
    join_groups(&log);
    require(log.group_count == 3);
    assert_int_equal(log.groups[0].count, 20);
    assert_int_equal(log.groups[0].shared, CORNER);
    assert_int_equal(log.groups[0].smallest.instance.input.grid.cols, 1);
    assert_int_equal(log.groups[1].count, 7);
    assert_int_equal(log.groups[1].shared, 0);
    assert_int_equal(log.groups[1].counts_by_tag[1], 4);
    assert_int_equal(log.groups[1].avoided, CORNER);
    assert_int_equal(log.groups[2].smallest.result.verdict, VERDICT_CRASH);
    failure_log_free(&log);
}

static void chance_makes_no_corner(void **state) {
    (void)state;
    for (unsigned passes = 0; passes <= 20; passes += 20) {
        failure_log log = after_passes(passes, 0);
        fail_on(&log, 5, VERDICT_WRONG_ANSWER, RARE);
        fail_on(&log, 80, VERDICT_WRONG_ANSWER, 0);
        join_groups(&log);
        assert_int_equal(log.group_count, 1);
        failure_log_free(&log);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_corner_that_always_fails_stands_apart),
                                       cmocka_unit_test(chance_makes_no_corner)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
