/* Ctrl-C and its kin, for a command that runs children. */
#ifndef FLOODBENCH_PROCESS_INTERRUPTS_H
#define FLOODBENCH_PROCESS_INTERRUPTS_H

#include <stdbool.h>

/* From here on SIGINT, SIGTERM and SIGHUP only set a flag and stop the running child. */
void catch_interrupts(void);
bool interrupted(void);
/* If a signal was caught: cleans up as at exit, then ends by that signal. Otherwise returns. */
void exit_if_interrupted(void);

/* Names the socket whose end tells the running child's supervisor to stop; -1 for none. */
void shut_on_interrupt(int socket);

#endif
