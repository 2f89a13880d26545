/* Cases in files: an input, and its answer beside it. */
#ifndef FLOODBENCH_SUITE_SAVED_CASES_H
#define FLOODBENCH_SUITE_SAVED_CASES_H

#include "bench/base/memory.h"
#include "bench/subjects/problems/problem.h"

void save_input(const char *path, const fb_case *instance);
/* Writes STEM.in and STEM.ans. At no moment does the one stand beside an older other. After an
 * interrupt, a case that only a program can answer is saved without its answer. */
void save_case(const char *stem, const fb_case *instance);
/* Makes the folder. Better to learn before a search than after it that a find has nowhere to go. */
void require_writable_folder(const char *folder);

/* The path itself or, for a folder, the inputs under it, sorted: the .in files, and those with no
 * extension and no capital at the start. Dies if it has none. */
text_list list_case_files(const char *path);
/* The answer file of STEM.in, or of STEM, is the first of STEM.ans, STEM.out and STEM.a. */
bool has_answer_file(const char *path);
/* NULL, unless the input has an answer file that differs from the right output. Then that file's
 * name and the first difference, to be freed. */
char *answer_file_disagreement(const char *path, const fb_case *instance);

#endif
