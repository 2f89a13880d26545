/* A forked child solves rightly, whoever started OpenMP's threads in its parent. */
#include "generators/patterns.h"
#include "tests/solvers/trial.h"

#include <omp.h>
#include <sys/wait.h>
#include <unistd.h>

enum { SIDE = 512, SECONDS_TO_A_HANG = 120 };

static void solve_all(void) {
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        fb_case instance;
        fb_answer expected, answer;
        ENSURE(pattern_generate((fb_problem)problem, "blobs", fb_flat_shape(SIDE, SIDE), 1,
                                &instance, NULL) == FB_OK);
        const fb_input *input = &instance.input;
        ENSURE(fb_answer_create(input, &expected, NULL) == FB_OK);
        ENSURE(fb_answer_create(input, &answer, NULL) == FB_OK);
        ENSURE(fb_solve(input, &expected, &(fb_options){.variant = fb_variant_find("bfs")}, NULL,
                        NULL) == FB_OK);
        const fb_options options[] = {
            {0}, {.threads = 2}, {.threads = 2, .flags = FB_FORCE_THREADS}};
        for (size_t i = 0; i < COUNT_OF(options); i++) {
            ENSURE(fb_solve(input, &answer, &options[i], NULL, NULL) == FB_OK);
            ENSURE(fb_answers_equal(input, &expected, &answer, NULL));
        }
        fb_answer_free(&expected);
        fb_answer_free(&answer);
        fb_case_free(&instance);
    }
}

static void in_child(void (*work)(void)) {
    pid_t child = fork();
    ENSURE(child >= 0);
    if (child == 0) {
        alarm(SECONDS_TO_A_HANG);
        work();
        _exit(0);
    }
    int status;
    ENSURE(waitpid(child, &status, 0) == child && status == 0);
}

static void solve_in_two_generations(void) {
    solve_all();
    in_child(solve_all);
}

static void after_the_librarys_threads(void) {
    solve_all();
    in_child(solve_in_two_generations);
    solve_all();
}

static void after_the_programs_own_threads(void) {
    int members = 0;
#pragma omp parallel num_threads(2) reduction(+ : members)
    members++;
    ENSURE(members == 2);
    in_child(solve_all);
}

static void expect_threads(void) {
    omp_set_num_threads(3);
    ENSURE(fb_default_threads() == 3);
}

int main(void) {
    in_child(expect_threads); /* a parent without threads costs its child nothing */
    in_child(after_the_librarys_threads);
    in_child(after_the_programs_own_threads);
    return 0;
}
