/* The parameters of levelbfs, lockfree and hooking, for the table of variants. */
#ifndef FLOODBENCH_ENGINES_CONCURRENT_PARAMETERS_H
#define FLOODBENCH_ENGINES_CONCURRENT_PARAMETERS_H

#include <floodbench.h>

extern const fb_parameter fb_levelbfs_parameters[], fb_lockfree_parameters[],
    fb_hooking_parameters[];

#endif
