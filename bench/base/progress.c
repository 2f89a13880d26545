/* A progress bar for terminals, and an occasional line for logs. */
#include "bench/base/progress.h"

#include "bench/base/diagnostics.h"

#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

enum { BAR_WIDTH = 20, LINE_SIZE = 200 };
static const double seconds_between_bars = 0.1;
static const double seconds_between_lines = 10;

double seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

progress progress_start(void) {
    double now = seconds_now();
    return (progress){.started = now, .last_shown = now};
}

static bool can_redraw(void) {
    const char *terminal = getenv("TERM");
    return isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
}

static size_t terminal_columns(void) {
    struct winsize size;
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

/* "42%, 1:05 left: activity". The estimate waits until there is something to go on. */
static void describe(char *line, size_t size, double done, double elapsed, const char *activity) {
    int percent = (int)(done * 100);
    if (done >= 0.005 && elapsed >= 1) {
        long left = (long)(elapsed * (1 - done) / done + 0.5);
        snprintf(line, size, "%3d%%, %ld:%02ld left: %s", percent, left / 60, left % 60, activity);
    } else {
        snprintf(line, size, "%3d%%: %s", percent, activity);
    }
    /* An activity may quote a file name, which must not move the cursor. */
    for (; *line; line++) {
        if ((unsigned char)*line < ' ' || *line == '\x7f') {
            *line = '?';
        }
    }
}

static void draw_bar(double done, double elapsed, const char *activity) {
    char line[LINE_SIZE];
    int length = snprintf(line, sizeof line, "[%-*.*s] ", BAR_WIDTH,
                          (int)(done * (double)BAR_WIDTH), "####################");
    describe(line + length, sizeof line - (size_t)length, done, elapsed, activity);
    size_t columns = terminal_columns();
    if (columns <= sizeof line) {
        line[columns - 1] = '\0';
    }
    show_status_line(line);
}

void progress_update(progress *bar, double done, const char *activity) {
    double now = seconds_now();
    if (bar->on_screen && now - bar->last_shown < seconds_between_bars) {
        return;
    }
    done = done > 1 ? 1 : done > 0 ? done : 0;
    activity = activity ? activity : "";
    if (can_redraw()) {
        draw_bar(done, now - bar->started, activity);
        bar->on_screen = true;
        bar->last_shown = now;
    } else if (now - bar->last_shown >= seconds_between_lines) {
        char line[LINE_SIZE];
        describe(line, sizeof line, done, now - bar->started, activity);
        fprintf(stderr, "%s\n", line);
        bar->last_shown = now;
    }
}

void progress_clear(progress *bar) {
    if (bar->on_screen) {
        show_status_line("");
        bar->on_screen = false;
    }
}
