/* child_run against a program that misbehaves in every way. */
#include "bench/base/files.h"
#include "bench/base/memory.h"
#include "bench/base/process/child.h"
#include "bench/base/process/descendants.h"
#include "bench/base/progress.h"
#include "tests/support/testing.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define MISBEHAVE(...) ((char *[]){MISBEHAVE_PATH, __VA_ARGS__, NULL})
#define MEBIBYTE ((uint64_t)1 << 20)

/* The output has been freed. */
static child_result expect_outcome(child_request request, child_outcome outcome) {
    child_result result = child_run(&request);
    child_result_free(&result);
    assert_int_equal(result.outcome, outcome);
    return result;
}

static void expect_output(child_request request, const char *output) {
    child_result result = child_run(&request);
    assert_int_equal(result.outcome, CHILD_EXITED);
    assert_string_equal(result.output, output);
    child_result_free(&result);
}

static char *scratch_file(const char *name, const char *text) {
    char *path = format_text("%s/%s", scratch_folder(), name);
    atomic_file file = atomic_open(path);
    fputs(text, file.stream);
    atomic_commit(&file);
    return path;
}

static void arguments_and_input_arrive_as_given(void **state) {
    (void)state;
    char *path = scratch_file("input", "1 2\n");
    expect_output(
        (child_request){.argv = MISBEHAVE("echo", "$HOME; *", "", "<a b"), .input_path = path},
        "[$HOME; *][][<a b]1 2\n");
    free(path);
    expect_output((child_request){.argv = MISBEHAVE("echo"), .input = "3 4 5", .input_size = 3},
                  "3 4");
    expect_output((child_request){.argv = (char *[]){"pwd", NULL}, .folder = "/"}, "/\n");
}

static int greet(void *user) {
    fputs(user, stdout);
    return 5;
}

static int die_by_signal(void *user) {
    (void)user;
    return raise(SIGTERM);
}

/* Rests for longer than the limit between two spans, and never leaves the second. */
static int hang_in_second_span(void *user) {
    atomic_uint *spans = user;
    *spans += 2;
    usleep(200000);
    ++*spans;
    return pause();
}

static void a_function_runs_as_a_program_does(void **state) {
    (void)state;
    child_result result = child_call(&(child_request){0}, greet, "hello");
    assert_int_equal(result.outcome, CHILD_EXITED);
    assert_int_equal(result.code, 5);
    assert_string_equal(result.output, "hello");
    child_result_free(&result);

    result = child_call(&(child_request){0}, die_by_signal, NULL);
    assert_int_equal(result.outcome, CHILD_SIGNALED);
    child_result_free(&result);

    atomic_uint *spans =
        mmap(NULL, sizeof *spans, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    result = child_call(&(child_request){.time_limit = 0.05, .spans = spans}, hang_in_second_span,
                        spans);
    assert_int_equal(result.outcome, CHILD_TIME_LIMIT);
    assert_int_equal(*spans, 3);
    child_result_free(&result);
    munmap(spans, sizeof *spans);
}

static void exits_and_signals_are_told_apart(void **state) {
    (void)state;
    assert_int_equal(expect_outcome((child_request){.argv = MISBEHAVE("?")}, CHILD_EXITED).code, 7);
    child_result result =
        expect_outcome((child_request){.argv = MISBEHAVE("complain")}, CHILD_SIGNALED);
    assert_int_equal(result.code, SIGABRT);
    assert_int_equal(strlen(result.error_tail), sizeof result.error_tail - 1);
    assert_non_null(strstr(result.error_tail, "last words\n"));
    assert_int_equal(strlen(result.error_head), sizeof result.error_head - 1);
    assert_null(strstr(result.error_head, "last words"));
}

static void what_cannot_run_is_not_handed_to_a_shell(void **state) {
    (void)state;
    child_request request = {.argv = (char *[]){"floodbench-no-such-program", NULL}};
    assert_int_equal(expect_outcome(request, CHILD_NOT_STARTED).code, ENOENT);
    char *path = scratch_file("script", "exit 0\n");
    request.argv = (char *[]){path, NULL};
    assert_int_equal(expect_outcome(request, CHILD_NOT_STARTED).code, EACCES);
    chmod(path, 0700);
    assert_int_equal(expect_outcome(request, CHILD_NOT_STARTED).code, ENOEXEC);
    free(path);
}

static void endless_programs_are_stopped(void **state) {
    (void)state;
    expect_outcome((child_request){.argv = MISBEHAVE("hang"), .time_limit = 0.05},
                   CHILD_TIME_LIMIT);
    expect_outcome((child_request){.argv = MISBEHAVE("flood", "stderr"), .time_limit = 0.05},
                   CHILD_TIME_LIMIT);
    expect_outcome((child_request){.argv = MISBEHAVE("flood", "stdout"), .output_limit = 100000},
                   CHILD_OUTPUT_LIMIT);
    expect_outcome((child_request){.argv = MISBEHAVE("echo", "ab"), .output_limit = 3},
                   CHILD_OUTPUT_LIMIT);
    expect_output((child_request){.argv = MISBEHAVE("echo", "ab"), .output_limit = 4}, "[ab]");
}

static void queuing_for_a_processor_can_be_excused(void **state) {
    (void)state;
    thread_times ours = {0};
    find_busiest_thread(getpid(), &ours);
    if (ours.running == 0) {
        skip();
    }
    child_request request = {.argv = MISBEHAVE("crowd"), .excuse_waiting = true};
    double started = seconds_now();
    child_result result = expect_outcome(request, CHILD_EXITED);
    assert_true(result.wall_seconds > 0.09);
    assert_true(result.wall_seconds < seconds_now() - started - 0.1);
    request =
        (child_request){.argv = MISBEHAVE("hang"), .time_limit = 0.05, .excuse_waiting = true};
    expect_outcome(request, CHILD_TIME_LIMIT);
}

static void memory_is_what_the_program_touches(void **state) {
    (void)state;
    volatile char *ballast = allocate_zeroed(64 * MEBIBYTE, 1);
    for (size_t i = 0; i < 64 * MEBIBYTE; i += 1024) {
        ballast[i] = 1;
    }
    child_request request = {.argv = MISBEHAVE("allocate", "16"), .memory_limit = 32 * MEBIBYTE};
    assert_in_range(expect_outcome(request, CHILD_EXITED).peak_memory, 15 * MEBIBYTE,
                    32 * MEBIBYTE);
    request.argv = MISBEHAVE("allocate", "40");
    expect_outcome(request, CHILD_MEMORY_LIMIT);
    request.argv = MISBEHAVE("allocate", "40", "in a child");
    expect_outcome(request, CHILD_MEMORY_LIMIT);
    free((void *)ballast);
}

static void no_descendant_is_left(void **state) {
    (void)state;
    char *path = scratch_file("strays", "");
    expect_outcome((child_request){.argv = MISBEHAVE("scatter", path)}, CHILD_EXITED);
    size_t size;
    char *numbers = read_whole_file(path, &size), *next = numbers;
    for (int i = 0; i < 4; i++) {
        pid_t stray = (pid_t)strtol(next, &next, 10);
        require(stray > 1);
        assert_int_equal(kill(stray, 0), -1);
    }
    free(numbers);
    free(path);
}

static void our_own_state_is_not_inherited(void **state) {
    (void)state;
    signal(SIGUSR1, SIG_IGN);
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGUSR2);
    sigprocmask(SIG_BLOCK, &blocked, NULL);

    expect_output((child_request){.argv = MISBEHAVE("describe", "ADDED"),
                                  .environment = (char *[]){"ADDED=a=b", NULL},
                                  .stack_limit = MEBIBYTE},
                  "stack=1048576 ignored=0 blocked=0 value=a=b");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_and_input_arrive_as_given),
        cmocka_unit_test(a_function_runs_as_a_program_does),
        cmocka_unit_test(exits_and_signals_are_told_apart),
        cmocka_unit_test(what_cannot_run_is_not_handed_to_a_shell),
        cmocka_unit_test(endless_programs_are_stopped),
        cmocka_unit_test(queuing_for_a_processor_can_be_excused),
        cmocka_unit_test(memory_is_what_the_program_touches),
        cmocka_unit_test(no_descendant_is_left),
        cmocka_unit_test(our_own_state_is_not_inherited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
