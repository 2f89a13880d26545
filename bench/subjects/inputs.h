/* The user's files that a command works on: loose files, data sets and test sets.
 *
 * A folder that holds a NAME.in, or Polygon's 01 or NAME with NAME.a, is a test set, whose answers
 * are no inputs. In any other folder, every file is one. A folder with a file of its own is one
 * data set; in any other, each subfolder is one. */
#ifndef FLOODBENCH_SUBJECTS_INPUTS_H
#define FLOODBENCH_SUBJECTS_INPUTS_H

#include "bench/subjects/selection.h"

typedef struct user_input {
    char *path;     /* "-" is standard input */
    char *data_set; /* "" for a loose file */
    char *name;     /* the end of its path that tells it from the others, or its path in the set */
    char *answer_path; /* the first of STEM.ans, STEM.out and STEM.a that exists, or NULL */
    bool in_test_set;  /* it was found in one */

    /* From examine_inputs. */
    char *fault; /* why it can't be read, or NULL */
    fb_shape shape;
    bool many_valued;
    fb_read_record record;
    input_file stream; /* what a pipe gave, since it can't be read again */
} user_input;

typedef struct input_list {
    user_input *items;
    size_t count;
    const selection *chosen; /* from examine_inputs, which borrows it */
    fb_problem problem;
} input_list;

/* What a test set gives: only its cases, or also the files that belong to no case, such as images.
 */
typedef enum wanted_files { TEST_CASES_ONLY, ALL_GRID_FILES } wanted_files;

/* Reads nothing, and keeps every output off the files. Dies with EXIT_USAGE on a folder with no
 * input. */
input_list find_user_inputs(const text_list *paths, wanted_files wanted);
void input_list_free(input_list *inputs);

/* Reads each file once, as the problem and with the reading options, so that only one is in memory
 * at a time. Tells of each that can't be read, and returns how many those are. Dies with EXIT_USAGE
 * if a path does not exist, or if hardly any file can be read. */
size_t examine_inputs(input_list *inputs, const selection *chosen, fb_problem problem);
/* Reads an examined file again, without its warnings. A map or an image is converted to the
 * problem. The connectivity is the first chosen that fits, or else 0. */
fb_status read_input(const input_list *inputs, const user_input *file, fb_case *result,
                     fb_error *error);

#endif
