/* The stored fields of each record of a run. Loading, saving, copying and freeing all walk these
 * tables, so a new field is a member in results.h and a row in fields.c. */
#ifndef FLOODBENCH_RESULTS_FIELDS_H
#define FLOODBENCH_RESULTS_FIELDS_H

#include "bench/results/results.h"

#include <jansson.h>

typedef enum field_type {
    FIELD_TEXT,    /* char * */
    FIELD_FLAG,    /* bool */
    FIELD_COUNT,   /* uint32_t */
    FIELD_SIDE,    /* uint32_t, which is empty at 1 */
    FIELD_INDEX,   /* size_t */
    FIELD_BITS,    /* uint32_t bytes, stored as bits */
    FIELD_REAL,    /* double */
    FIELD_WHOLE,   /* double, stored as an integer */
    FIELD_DECIMAL, /* uint64_t, stored as a string: many JSON readers would lose its low bits */
    FIELD_HEX,     /* the same */
    FIELD_CHOICE,  /* an enum, stored by name */
    FIELD_PROBLEM, /* fb_problem, stored by name */
    FIELD_FIGURES, /* double[METRIC_COUNT], stored under the keys of the metrics */
    FIELD_LIST     /* a pointer to records, with a size_t that counts them */
} field_type;

typedef struct field {
    const char *key; /* NULL in a record that is stored as this one bare value */
    field_type type;
    size_t offset;
    double least, most; /* of a number */
    /* Whether this record stores the field, going by the fields before it. NULL: always. */
    bool (*applies)(const results *all, const void *record);
    bool optional;  /* it is left out where it is zero or empty */
    uint32_t since; /* the first format in which no folder lacks it */
    const char *const *names;
    size_t choice_count;
    const struct record_form *element;
    size_t count_offset;
} field;

typedef struct record_form {
    size_t size;
    const field *fields;
    size_t field_count;
} record_form;

/* The first is of `results` itself, and has what run.json holds. */
extern const record_form run_form, described_form, plugin_form, skipped_form, sitting_form,
    contender_form, case_form, measurement_form;

#define FIELD_OF(type, record, offset) (*(type *)((char *)(record) + (offset)))
#define MOST_FIGURE 1e15
#define OTHER_MACHINE_FOLDER "machine-%zu" /* from 2 */

/* Replaces what the record borrows by copies. Texts become valid UTF-8, and NULL becomes "". */
void record_own(const record_form *form, void *record);
void record_free(const record_form *form, void *record);
json_t *record_json(const results *all, const record_form *form, const void *record);
/* Reads a sample's line of a journal into zeroed records, which are to be freed even if it fails.
 */
bool read_part(results *all, const json_t *line, result_case *facts, contender *who,
               measurement *part, results_error *error);
/* Makes its figures whole numbers, as a folder holds them, and works out its `time`. */
void round_measurement(measurement *measured);

#endif
