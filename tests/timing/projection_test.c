/* The projection onto many cores: the split that the library shows, and the sum that is made of it.
 */
#include "bench/base/progress.h"
#include "bench/measure/worker/worker.h"
#include "generators/patterns.h"
#include "tests/support/testing.h"

/* The clock and the call are the test's own. */
static double now;

double seconds_now(void) {
    return now;
}

static void run_loop(const double *strip_seconds, uint32_t count) {
    for (uint32_t strip = 0; strip < count; strip++) {
        strip_timer.enter_strip(NULL, strip, count);
        now += strip_seconds[strip];
    }
    strip_timer.enter_strip(NULL, count, count);
}

void kernel_call(void *user) {
    (void)user;
    now += 1;
    run_loop((double[]){10, 30, 20}, 3);
    now += 2;
    run_loop((double[]){4, 8}, 2);
    now += 100;
}

static void only_the_slowest_strip_of_each_loop_counts(void **state) {
    (void)state;
    for (int call = 0; call < 2; call++) {
        now += 1000;
        call_strip_by_strip(NULL);
        assert_int_equal((long)(critical_path_nanoseconds() / 1e9), 1 + 30 + 2 + 8 + 100);
        assert_int_equal(critical_path_strips(), 3);
    }
}

typedef struct strip_log {
    uint32_t next, most;
} strip_log;

static void log_strip(void *user, uint32_t strip, uint32_t count) {
    strip_log *log = user;
    assert_int_equal(strip, log->next);
    log->next = strip == count ? 0 : strip + 1;
    log->most = count > log->most ? count : log->most;
}

static void the_default_variant_splits_for_cores_that_are_not_there(void **state) {
    (void)state;
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        fb_case made;
        fb_answer split, whole;
        strip_log log = {0};
        fb_workspace *workspace = fb_workspace_create(NULL);
        fb_workspace_observe(workspace,
                             &(fb_phase_observer){.user = &log, .enter_strip = log_strip});
        assert_int_equal(
            pattern_generate(problem, "percolation", fb_flat_shape(1024, 1024), 1, &made, NULL),
            FB_OK);
        assert_int_equal(fb_answer_create(&made.input, &split, NULL), FB_OK);
        assert_int_equal(fb_answer_create(&made.input, &whole, NULL), FB_OK);
        assert_int_equal(
            fb_solve(&made.input, &split, &(fb_options){.threads = 16}, workspace, NULL), FB_OK);
        assert_int_equal(fb_solve(&made.input, &whole, &(fb_options){.threads = 1}, NULL, NULL),
                         FB_OK);
        assert_int_equal(log.most, 16);
        assert_int_equal(log.next, 0);
        assert_true(fb_answers_equal(&made.input, &split, &whole, NULL));
        fb_answer_free(&split);
        fb_answer_free(&whole);
        fb_case_free(&made);
        fb_workspace_destroy(workspace);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_slowest_strip_of_each_loop_counts),
        cmocka_unit_test(the_default_variant_splits_for_cores_that_are_not_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
