/* Every shape. Each draws at any size from 1x1, in linear time and with no memory of its own. */
#ifndef FLOODBENCH_GENERATORS_SHAPES_H
#define FLOODBENCH_GENERATORS_SHAPES_H

#include "generators/canvas.h"

typedef void shape_drawer(canvas *art);

/* regular.c */
shape_drawer draw_open, draw_solid, draw_pillars, draw_dots, draw_checkerboard, draw_diagonals,
    draw_rings;
/* corridors.c */
shape_drawer draw_serpentine, draw_serpentine_vertical, draw_spiral, draw_stairs, draw_switchbacks;
shape_drawer draw_hilbert;                              /* hilbert.c */
shape_drawer draw_maze, draw_plugged_maze;              /* maze.c */
shape_drawer draw_comb, draw_tournament, draw_seams;    /* merges.c */
shape_drawer draw_noise, draw_blobs, draw_rooms;        /* noise.c */
shape_drawer draw_ponds;                                /* ponds.c */
shape_drawer draw_letters, draw_stripes, draw_dominoes; /* letters.c */
shape_drawer draw_streaks, draw_leaky_maze;             /* speckled.c */
shape_drawer draw_delta, draw_mesh, draw_slants;        /* frontiers.c */
shape_drawer draw_instances;                            /* instances.c */

/* Volumes. draw_open, draw_solid, draw_noise and draw_letters fill them too. */
shape_drawer draw_peano; /* peano.c */
/* volumes.c */
shape_drawer draw_volume_checkerboard, draw_volume_dots, draw_lattice, draw_sheets,
    draw_upright_sheets, draw_shells, draw_edge_contacts, draw_corner_contacts,
    draw_volume_serpentine, draw_volume_blobs, draw_balls;

/* The instance that draw_instances drew at a cell that is not solid, from 1 to `most`. Instances
 * that touch never have the same number. */
uint32_t instance_number(const canvas *art, fb_cell cell, uint32_t most);

#endif
