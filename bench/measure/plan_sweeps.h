/* Sweeps: cases that differ in one thing only. */
#ifndef FLOODBENCH_TIMING_PLAN_SWEEPS_H
#define FLOODBENCH_TIMING_PLAN_SWEEPS_H

#include "bench/measure/plan.h"
#include "bench/subjects/plugins/roster.h"

/* Those of the full run. */
void plan_add_sweeps(plan *cases, const selection *chosen);

/* Just those that --sweep asks for, each as WHAT or WHAT=VALUE,.. Dies with EXIT_USAGE on one that
 * fits nothing that is chosen. Thread counts among the values replace the selection's. */
plan plan_chosen_sweeps(selection *chosen, const text_list *sweeps, const roster *variants);

/* Whether the case's setting, if it has one, is for this variant. */
bool takes_setting(const roster_entry *entry, const char *setting);

#endif
