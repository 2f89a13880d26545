/* A case's right answer, and the pair of files that holds both. */
#ifndef FLOODBENCH_STRESS_CASE_FILES_H
#define FLOODBENCH_STRESS_CASE_FILES_H

#include <floodbench.h>

/* naive where even its worst case is quick, and otherwise bfs. */
const fb_variant *reference_variant(const fb_input *input);
/* Release it with fb_answer_free. */
fb_answer reference_answer(const fb_input *input);

void save_input(const char *path, const fb_case *instance);
/* Writes STEM.in and STEM.ans. At no moment does the one stand beside an older other. */
void save_case(const char *stem, const fb_case *instance);

/* Makes the folder. Better to learn before a search than after it that a find has nowhere to go. */
void require_writable_folder(const char *folder);

#endif
