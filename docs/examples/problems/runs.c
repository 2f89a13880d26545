/* For each grid, the mean length of the runs of open cells along its rows; 0 if it has none. */
#include <stdio.h>

static char line[200002] = "#";

int main(void) {
    int grids, rows, cols;
    if (scanf("%d", &grids) != 1) {
        return 1;
    }
    while (grids-- > 0 && scanf("%d %d", &rows, &cols) == 2) {
        int open = 0, runs = 0;
        while (rows-- > 0 && scanf("%200000s", line + 1) == 1) {
            for (int col = 1; col <= cols; col++) {
                open += line[col] == '.';
                runs += line[col] == '.' && line[col - 1] == '#';
            }
        }
        printf("%.9f\n", runs ? (double)open / runs : 0.0);
    }
    return 0;
}
