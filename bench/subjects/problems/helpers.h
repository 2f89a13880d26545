/* The programs that a description names: its reference, validator, format program and checker.
 * Each is built when it is first needed, and once. A fault in one is never a verdict. */
#ifndef FLOODBENCH_PROBLEMS_HELPERS_H
#define FLOODBENCH_PROBLEMS_HELPERS_H

#include "bench/subjects/languages/program.h"
#include "bench/subjects/problems/description.h"

enum { MOST_OUTPUT = 256 << 20 };
/* The exit statuses of Kattis's validators. */
enum { KATTIS_ACCEPTED = 42, KATTIS_REJECTED = 43 };

typedef enum helper_role { REFERENCE, VALIDATOR, FORMAT, CHECKER, HELPER_COUNT } helper_role;

/* A format program may be one: NAME.awk, with no #! line. */
bool is_awk_source(const char *path);
const program *built_helper(const description *form, helper_role role);

bool succeeded(const child_result *run);
/* Whether a status other than 0 is an interpreter's or a shell's, and no choice of the program's.
 */
bool ended_by_accident(const child_result *run);
/* How a run ended that did not exit with 0. Free it. */
char *describe_ending(const program *helper, const child_result *run);
/* Cuts a program's text to its last line that says something, and makes that safe to print. */
const char *last_words(char *text);

/* Saves the text under a name that the hash `key` decides. Free the path. */
char *save_evidence(helper_role role, uint64_t key, const char *extension, const char *text,
                    size_t size);
/* `fault` says what the helper did on the case, which is `text`. Saves that and dies. */
_Noreturn void blame(const description *form, helper_role role, const char *fault,
                     child_result *run, const char *text, size_t size);

/* ---- The format program ---- */

/* The real input, which lasts until the next call. FB_ERROR_INPUT if the program refuses the case.
 */
fb_status format_case(const description *form, const fb_case *instance, const char **text,
                      size_t *size, fb_error *error);
/* A case that stands for these bytes, less a byte order mark and each CR before a line end. */
fb_case verbatim_case(fb_problem problem, const char *text, size_t size);

#endif
