/* The one rule that the keys don't state: there is a blob. */
#include <stdio.h>

int main(void) {
    for (int next; (next = getchar()) != EOF;) {
        if (next == '#') {
            return 42;
        }
    }
    fputs("there is no blob\n", stderr);
    return 43;
}
