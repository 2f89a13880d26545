/* Runs part of a test in a child process and checks how it ends. */
#include "tests/support/dying.h"

#include "tests/support/testing.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static FILE *capture;
static pid_t child;

bool in_child(void) {
    fflush(NULL);
    capture = tmpfile();
    require(capture);
    child = fork();
    require(child >= 0);
    if (child == 0) {
        dup2(fileno(capture), STDOUT_FILENO);
        dup2(fileno(capture), STDERR_FILENO);
    }
    return child == 0;
}

void leave_child(void) {
    fflush(NULL);
    _exit(100);
}

void expect_child_exit(int status, const char *text) {
    int ending = 0;
    require(waitpid(child, &ending, 0) == child);
    char output[4096];
    rewind(capture);
    output[fread(output, 1, sizeof output - 1, capture)] = '\0';
    fclose(capture);
    if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status || !strstr(output, text)) {
        fail_msg("expected status %d and '%s', got wait status %#x and '%s'", status, text,
                 (unsigned)ending, output);
    }
}
