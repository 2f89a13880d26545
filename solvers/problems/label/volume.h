/* The plain solvers' routines for volumes. */
#ifndef FLOODBENCH_PROBLEMS_LABEL_VOLUME_H
#define FLOODBENCH_PROBLEMS_LABEL_VOLUME_H

#include <floodbench.h>

fb_status fb_label_volume_bfs(const fb_input *input, fb_answer *answer, fb_context *context);
/* It also takes flat grids, and cells of any width. */
fb_status fb_label_volume_unionfind(const fb_input *input, fb_answer *answer, fb_context *context);

#endif
