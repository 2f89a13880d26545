/* A problem as the commands see it: one of the library's, or one that a file describes. Either has
 * an fb_problem number, which the generators take too. Only the library's own functions, such as
 * fb_problem_describe and fb_solve, don't know a described one, so commands ask here instead. */
#ifndef FLOODBENCH_PROBLEMS_PROBLEM_H
#define FLOODBENCH_PROBLEMS_PROBLEM_H

#include "generators/cases/cases.h"

#include <floodbench/problem.h>

/* How a kind of problem reads, writes, checks and answers its cases. */
typedef struct case_methods {
    fb_case (*read)(fb_problem problem, const char *path);
    fb_status (*write)(FILE *stream, const fb_case *instance, fb_error *error);
    fb_status (*check)(fb_problem problem, const void *bytes, size_t size, fb_error *error);
    fb_status (*validate)(const fb_case *instance, fb_error *error); /* NULL: all are legal */
    char *(*answer)(const fb_case *instance, size_t *size);
    const struct program *(*reference)(void); /* built; NULL for a problem that has_variants */
} case_methods;

typedef struct problem_row {
    const fb_problem_descriptor *descriptor;
    const fb_problem_info *info;    /* the descriptor's */
    const char *argument;           /* PROBLEM in a command that works from the current folder */
    const char *file_name;          /* the name, with nothing that is special in a path */
    bool has_variants;              /* if not, only programs solve it */
    const case_methods *methods;    /* call the functions below instead */
    const struct description *form; /* NULL for a problem of the library's */
} problem_row;

/* A name, a judge's number or the path of a description. Dies on anything else, and on NULL. */
fb_problem parse_any_problem(const char *text);
const problem_row *problem_of(fb_problem problem);
/* The one that parse_any_problem has opened. */
const problem_row *described_problem(void);

/* Dies with the error unless the status is FB_OK. `name` is for the message, and may be NULL. */
void require_success(fb_status status, const char *name, const fb_error *error);

/* These die on a failure. NULL or "-" is standard input, and `name` is for the message. */
fb_case read_case(fb_problem problem, const char *path);
void write_case(FILE *stream, const char *name, const fb_case *instance);
/* What write_case writes, with a NUL after it. Free it. */
char *case_text(const fb_case *instance, size_t *size);

/* Whether the case is a file's text and no grid, as when a description has a format program. It can
 * be written, answered and judged, but it has no size and no tags, and can't be edited. */
bool is_verbatim(const fb_case *instance);

/* Accepts only the exact format and limits, and what a description's validator accepts. It is
 * FB_ERROR_UNSUPPORTED if there is no telling: there is a format program, but no validator. */
fb_status check_case_text(fb_problem problem, const void *bytes, size_t size, fb_error *error);

/* The output of a right program, with a NUL after it; NULL only after an interrupt. Free it. If a
 * description's reference fails, this saves the case and dies with EXIT_USAGE. */
char *right_output(const fb_case *instance, size_t *size);
/* Each has a NUL after it. */
typedef struct output_pair {
    const char *expected;
    size_t expected_size;
    const char *got;
    size_t got_size;
} output_pair;

/* By a description's checker or tolerance, if it has one. After an interrupt the result means
 * nothing. If the checker fails, this saves the case and dies with EXIT_USAGE. */
bool output_is_wrong(const fb_case *instance, output_pair outputs, fb_difference *difference);
/* Whether an output holds nothing but white space. */
bool is_blank(const char *output);
/* Where the case goes on which a description's program is at fault; "floodbench-failures" until
 * this is called. */
void keep_reference_faults_in(const char *folder);
/* For a problem that has_variants: naive where even its worst case is quick, and otherwise bfs. */
const fb_variant *reference_variant(const fb_input *input);
/* Release it with fb_answer_free. */
fb_answer reference_answer(const fb_input *input);

/* Generated and edited cases obey the limits by themselves, but a description's validator or
 * format program may ask for more. Both are false after an interrupt. */
bool case_is_legal(const fb_case *instance);
/* Dies with EXIT_USAGE and the validator's message unless it is. */
void require_legal(const char *name, const fb_case *instance);
/* case_is_legal, for a case of a schedule. It keeps count, warns with the validator's message when
 * most have been refused, and dies with EXIT_USAGE when very many have been and none accepted. */
bool admit_case(const fb_case *instance);
/* One of a series of small random cases, with which to see how a program behaves in general. False,
 * with nothing to free, if this one is not legal. */
bool draw_probe(const case_plan *plan, uint32_t index, fb_case *result);

/* ---- The files of a test set ---- */

/* Those that exist of STEM.ans, STEM.out and STEM.a, for the input STEM.in or STEM. Release them
 * with g_strfreev. */
char **answer_files(const char *input);
/* NAME.in, or a name with no extension that is a number, as Polygon's are, or that has an answer.
 */
bool is_surely_test_case(const char *path);
/* In a folder that holds such a file, so is any other with no extension, but for a program and the
 * likes of README. */
bool may_be_test_case(const char *path);
/* False if the file, which is under `folder`, belongs to a package but not to its tests. */
bool is_among_tests(const char *folder, const char *path);

#endif
