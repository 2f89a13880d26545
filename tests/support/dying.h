/* Testing code that ends its process. */
#ifndef FLOODBENCH_TESTS_DYING_H
#define FLOODBENCH_TESTS_DYING_H

#include <stdbool.h>

/* True in a new child process, whose standard output and error are captured. */
bool in_child(void);
/* Fails the test unless that child exits with `status`, having printed `text` somewhere. */
void expect_child_exit(int status, const char *text);

/* A statement that returns counts as exiting with 100. */
#define assert_exits(statement, status, text)                                                      \
    do {                                                                                           \
        if (in_child()) {                                                                          \
            statement;                                                                             \
            leave_child();                                                                         \
        }                                                                                          \
        expect_child_exit(status, text);                                                           \
    } while (0)

_Noreturn void leave_child(void);

#endif
