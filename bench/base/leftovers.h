/* Temporary files and folders, removed when this process exits or a signal from outside ends it. */
#ifndef FLOODBENCH_SUPPORT_LEFTOVERS_H
#define FLOODBENCH_SUPPORT_LEFTOVERS_H

/* Keeps the pointer. Call it on the template before mkstemp, and there is no moment at which the
 * file could be left behind. */
void remove_at_end(const char *path);
/* Takes the same pointer. */
void forget_leftover(const char *path);

#endif
