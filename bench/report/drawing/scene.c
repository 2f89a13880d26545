/* Solving an input, and handing it to its problem's style. */
#include "bench/report/drawing/scene.h"

#include "bench/base/diagnostics.h"
#include "bench/report/drawing/style.h"

#include <floodbench/problem.h>

#include <stdarg.h>
#include <stdlib.h>

static const style *const styles[FB_PROBLEM_COUNT] = {
    [FB_WARD] = &ward_style,
    [FB_WALLS] = &walls_style,
    [FB_SWANS] = &swans_style,
    [FB_LABEL] = &label_style,
};

void add_to_legend(scene *view, cell_look look, const char *format, ...) {
    legend_entry *entry = &view->legend[view->legend_count++];
    entry->look = look;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(entry->meaning, sizeof entry->meaning, format, arguments);
    va_end(arguments);
}

bool can_draw(fb_problem problem) {
    const fb_problem_info *info = fb_problem_describe(problem);
    return info && styles[info->problem];
}

scene scene_create(const fb_input *input) {
    const fb_problem_info *problem = fb_descriptor(input->problem)->info;
    scene view = {.input = *input, .style = styles[problem->problem]};
    if (!view.style) {
        die(EXIT_USAGE, "there is no way to draw %s", problem->name);
    }
    fb_error error = {0};
    if (fb_answer_create(input, &view.answer, &error) != FB_OK ||
        fb_solve(input, &view.answer, NULL, NULL, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    view.style->prepare(&view);
    return view;
}

void scene_free(scene *view) {
    fb_answer_free(&view->answer);
    free(view->marks);
    free(view->days);
    *view = (scene){0};
}

cell_look scene_cell(const scene *view, uint32_t row, uint32_t col) {
    return view->style->look_of(view, (fb_cell){row, col},
                                (size_t)row * view->input.grid.cols + col);
}
