/* A scene as a PNG image. */
#ifndef FLOODBENCH_SHOW_POSTER_H
#define FLOODBENCH_SHOW_POSTER_H

#include "bench/report/drawing/scene.h"

/* Replaces the file atomically; "-" is standard output. */
void write_poster(const scene *view, const char *path);

#endif
