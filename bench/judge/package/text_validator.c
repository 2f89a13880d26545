/* An input validator that knows nothing of the problem. It accepts any tidy text: lines of
 * printable ASCII, with single spaces between words and a line feed after each line. It exits with
 * 42 or 43. */
#include <stdio.h>

int main(void) {
    int last = EOF;
    for (int next; (next = getchar()) != EOF; last = next) {
        const int blank = next == ' ' || next == '\n';
        if (blank ? last == ' ' || (next == ' ' && last < ' ') : next < ' ' || next > '~') {
            return 43;
        }
    }
    return last == '\n' ? 42 : 43;
}
