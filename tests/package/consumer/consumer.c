/* A user of the library, valid as C and as C++: labels a grid held with a row stride. It also reads
 * a file's bytes, so that a static link has to find the image reader's libraries. */
#include <floodbench.h>

#include <string.h>

int main(void) {
    static const uint8_t cells[3][4] = {{1, 0, 1, 9}, {1, 0, 0, 9}, {0, 1, 1, 9}};
    fb_input input;
    memset(&input, 0, sizeof input);
    input.problem = FB_LABEL;
    input.grid.cells = &cells[0][0];
    input.grid.rows = 3;
    input.grid.cols = 3;
    input.grid.stride = 4;

    fb_answer answer;
    fb_case instance;
    fb_error error;
    if (fb_answer_create(&input, &answer, &error) != FB_OK ||
        fb_solve(&input, &answer, NULL, NULL, &error) != FB_OK ||
        fb_read(FB_WALLS, "1 2\n01\n", 7, NULL, &instance, &error) != FB_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    printf("%u regions, %u columns\n", answer.regions, instance.input.grid.cols);
    fb_case_free(&instance);
    fb_answer_free(&answer);
    return 0;
}
