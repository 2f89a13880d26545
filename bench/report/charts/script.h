/* A panel as a gnuplot script. No text of the document enters it, since gnuplot's strings can run
 * commands and have escapes of their own: each is stood in for by a token, "~", its index in
 * `texts`, and underscores up to its length. */
#ifndef FLOODBENCH_REPORT_SCRIPT_H
#define FLOODBENCH_REPORT_SCRIPT_H

#include "bench/base/memory.h"
#include "bench/report/document/chart.h"

#define TOKEN_MARK '~'

/* Returns the panel's height in pixels. */
int write_gnuplot_script(FILE *stream, const panel *part, text_list *texts);

#endif
