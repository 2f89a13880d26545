/* How one problem looks. Each has a file of its own, and a row in scene.c. */
#ifndef FLOODBENCH_DRAWING_STYLE_H
#define FLOODBENCH_DRAWING_STYLE_H

#include "bench/report/drawing/scene.h"

enum { NIGHT = 0x14171f };

typedef struct style {
    /* Fills in the caption, the legend and whatever `look_of` needs beside the answer. */
    void (*prepare)(scene *view);
    /* `at` is the cell's place in raster order. */
    cell_look (*look_of)(const scene *view, fb_cell cell, size_t at);
} style;

extern const style ward_style, walls_style, swans_style, label_style;

void add_to_legend(scene *view, cell_look look, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

static inline size_t cell_count(const scene *view) {
    return (size_t)view->input.grid.rows * view->input.grid.cols;
}

static inline uint8_t input_byte(const scene *view, fb_cell cell) {
    return view->input.grid.cells[cell.row * view->input.grid.stride + cell.col];
}

static inline bool is_marked(const scene *view, size_t at) {
    return view->marks[at] && !view->hides_marks;
}

#endif
