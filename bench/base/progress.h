/* Progress on standard error: a bar on a terminal, and a plain line now and then elsewhere. */
#ifndef FLOODBENCH_SUPPORT_PROGRESS_H
#define FLOODBENCH_SUPPORT_PROGRESS_H

#include <stdbool.h>

typedef struct progress {
    double started, last_shown;
    bool on_screen;
} progress;

/* On the monotonic clock. */
double seconds_now(void);

progress progress_start(void);
/* `done` runs from 0 to 1; the time left is estimated from it. */
void progress_update(progress *bar, double done, const char *activity);
/* Takes the bar off the screen, before other output and at the end. */
void progress_clear(progress *bar);

#endif
