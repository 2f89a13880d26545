/* The files that make a test set a problem package. */
#ifndef FLOODBENCH_JUDGE_PACKAGE_H
#define FLOODBENCH_JUDGE_PACKAGE_H

#include "bench/judge/suite.h"
#include "bench/subjects/problems/description.h"

/* The wrong programs that the package must fail: those asked for, and those that an earlier run
 * filed in it. Call it before any work: it dies unless the problem can be packaged. */
text_list programs_to_package(const suite_request *request);
/* Writes every file but the cases aside. Dies if one would replace a file of the user's. */
GArray *draft_package(const suite_request *request, const wrong_program *programs,
                      size_t largest_answer);
/* Moves them into place, adds their paths to `written`, and frees the draft. */
void publish_package(const suite_request *request, GArray *draft, GHashTable *written);

/* ---- What package*.c share ---- */

typedef enum file_kind {
    PLAIN_FILE,
    SCRIPT,
    TO_FILL_IN /* once the user has changed it, it stays */
} file_kind;

typedef struct package {
    const suite_request *request;
    const problem_row *problem;
    const description *form; /* NULL for a problem of the library's */
    GArray *files;
} package;

G_GNUC_PRINTF(1, 2) GString *text_of(const char *format, ...);
/* `name` is a path within the package. Frees the text. */
void add_file(package *pack, const char *name, file_kind kind, GString *text);
bool has_file(const package *pack, const char *path);

void add_programs(package *pack, const wrong_program *programs);
/* An earlier run may have filed the program at `path` under another verdict. */
void remove_refiled(const package *pack, const char *path);
void append_validator_rules(GString *code, const problem_row *problem);

#endif
