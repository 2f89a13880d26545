/* Reading the values of a description's keys. Each dies with EXIT_USAGE, naming the key at fault.
 */
#ifndef FLOODBENCH_PROBLEMS_DESCRIPTION_KEYS_H
#define FLOODBENCH_PROBLEMS_DESCRIPTION_KEYS_H

#include "bench/subjects/problems/description.h"

#include <jansson.h>

typedef struct interval {
    int64_t least, most;
} interval;

json_t *load_document(const char *path);
_Noreturn void fault(const description *form, const char *key, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The value as JSON, so that no control character reaches the terminal. For a last message. */
const char *shown(const json_t *value);
bool is_printable(const char *text, const char *allowed);

/* NULL if the key is absent. */
const json_t *member(const description *form, const char *key);
/* `absent` is NULL for a key that must be there. `controls` are the control characters allowed. */
const char *read_text(const description *form, const char *key, const char *absent,
                      const char *controls);
interval read_interval(const description *form, const char *key, const json_t *value,
                       interval bounds);
double read_limit(const description *form, const char *key, double absent, double least,
                  double most);
/* The object under `key`, or NULL. */
json_t *read_object(const description *form, const char *key, const char *example, size_t most);
char *read_program_path(const description *form, const char *key);

/* The keys that say how programs are run and judged. */
void read_judging_keys(description *form);

#endif
