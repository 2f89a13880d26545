/* Messages, exit statuses, lost output, colour and progress. */
#include "bench/base/diagnostics.h"
#include "bench/base/memory.h"
#include "bench/base/progress.h"
#include "tests/support/dying.h"
#include "tests/support/testing.h"

#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

static void errors_give_their_place_and_status(void **state) {
    (void)state;
    const fb_error placed = {FB_ERROR_INPUT, 3, 7, "cause"};
    const fb_error on_a_line = {FB_ERROR_LIMIT, 3, 0, "cause"};
    const fb_error memory = {FB_ERROR_MEMORY, 0, 0, "cause"};
    const fb_error disk = {FB_ERROR_IO, 0, 0, "cause"};
    assert_exits(die_with("file", &placed), EXIT_USAGE, "floodbench: file:3:7: cause\n");
    assert_exits(die_with(NULL, &on_a_line), EXIT_USAGE, "floodbench: 3: cause\n");
    assert_exits(die_with(NULL, &memory), EXIT_MACHINE, "floodbench: cause\n");
    assert_exits(die_with("file", &disk), EXIT_MACHINE, "floodbench: file: cause\n");
    assert_exits(free(allocate_zeroed(SIZE_MAX / 2 + 2, 2)), EXIT_MACHINE, "out of memory");
    assert_exits(free(reallocate(NULL, SIZE_MAX, 1)), EXIT_MACHINE, "out of memory");
}

static void print_to(int descriptor, bool flush_early) {
    dup2(descriptor, STDOUT_FILENO);
    fputs("text", stdout);
    if (flush_early) {
        fflush(stdout);
    }
    finish_output(EXIT_FINE);
}

static void lost_output_is_never_success(void **state) {
    (void)state;
    int full = open("/dev/full", O_WRONLY), ends[2];
    require(full >= 0 && pipe(ends) == 0);
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN);
    assert_exits(print_to(full, false), EXIT_MACHINE, "No space left");
    assert_exits(print_to(full, true), EXIT_MACHINE, "cannot write to standard output");
    assert_exits(print_to(ends[1], false), EXIT_MACHINE, "Broken pipe");
    assert_int_equal(finish_output(EXIT_FINDING), EXIT_FINDING);
    close(full);
    close(ends[1]);
}

static void show_progress_after(double seconds) {
    progress bar = progress_start();
    bar.started -= seconds;
    bar.last_shown -= seconds;
    fputs("<", stderr);
    progress_update(&bar, 0.999, "two\nlines");
    fputs(">", stderr);
}

static void logs_get_an_occasional_plain_line(void **state) {
    (void)state;
    assert_exits(show_progress_after(-1000), 100, "<>");
    assert_exits(show_progress_after(65000), 100, "< 99%, 1:05 left: two?lines\n>");
}

static void warn_over_a_bar(FILE *terminal) {
    dup2(fileno(terminal), STDERR_FILENO);
    show_progress_after(65000);
    warning("careful");
}

static void terminals_get_colour_and_a_bar(void **state) {
    (void)state;
    int screen = posix_openpt(O_RDWR | O_NOCTTY);
    if (screen < 0) {
        skip();
    }
    require(grantpt(screen) == 0 && unlockpt(screen) == 0);
    FILE *terminal = fdopen(open(ptsname(screen), O_WRONLY | O_NOCTTY), "w");
    require(terminal);
    setenv("NO_COLOR", "", 1);
    setenv("TERM", "dumb", 1);
    assert_false(use_colour(terminal));
    setenv("TERM", "xterm", 1);
    assert_true(use_colour(terminal));
    assert_exits(printf("colour %d", use_colour(stdout)), 100, "colour 0");
    setenv("NO_COLOR", "1", 1);
    assert_false(use_colour(terminal));

    assert_exits(warn_over_a_bar(terminal), 100, "");
    fclose(terminal);
    char shown[512] = "";
    for (size_t length = 0; length < sizeof shown - 1 && read(screen, shown + length, 1) == 1;) {
        length++;
    }
    assert_non_null(strstr(shown, "\r[################### ]  99%, 1:05 left: two?lines\r"));
    assert_non_null(strstr(shown, "          \rfloodbench: careful"));
    close(screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(errors_give_their_place_and_status),
        cmocka_unit_test(lost_output_is_never_success),
        cmocka_unit_test(logs_get_an_occasional_plain_line),
        cmocka_unit_test(terminals_get_colour_and_a_bar),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
