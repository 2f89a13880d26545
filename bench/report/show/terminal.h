/* A scene as text on standard output, with a caption and a legend. */
#ifndef FLOODBENCH_SHOW_TERMINAL_H
#define FLOODBENCH_SHOW_TERMINAL_H

#include "bench/report/drawing/scene.h"

/* COLUMNS if that is set, else the terminal's width, else 80. */
uint32_t terminal_width(void);
void print_scene(const scene *view, uint32_t width);

#endif
