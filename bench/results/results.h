/* A results folder in memory: cases, contenders, and a measurement for each pair that was run.
 * Every text may be a user's: it is valid UTF-8 and never NULL, but needs escaping. */
#ifndef FLOODBENCH_RESULTS_RESULTS_H
#define FLOODBENCH_RESULTS_RESULTS_H

#include "bench/results/statistics.h"

#include <floodbench.h>

#define RESULTS_FORMAT_VERSION 1
#define BASELINE_VARIANT "bfs"
#define FLOOR_NAME "floor"
#define CONTEST_NAME "contest"
#define NO_INDEX SIZE_MAX

typedef enum sweep_kind {
    SWEEP_NONE,    /* a case of the main tables */
    SWEEP_SIZE,    /* one pattern at growing sizes; the position is the number of cells */
    SWEEP_DENSITY, /* noise; the position is its density */
    SWEEP_GRAIN,   /* noise; the position is its grain, in cells */
    SWEEP_THREADS, /* one case, with a contender for each thread count; the position is 0 */
    SWEEP_SCALING, /* the default variant on each pattern, then on ten times the cells; as size */
    SWEEP_STRIP,   /* a grid of one row; as size */
    SWEEP_KIND_COUNT
} sweep_kind;

typedef struct result_case {
    fb_problem problem;
    char *input;    /* a spec for pattern_generate, or a file's base name */
    bool from_file; /* then the grid can't be made again */
    uint32_t rows, cols;
    uint32_t connectivity; /* label: 4 or 8; otherwise 0 */
    bool many_valued;      /* label */
    uint64_t seed;
    uint64_t hash; /* of the input as the solvers see it */
    sweep_kind sweep;
    double position; /* along the sweep */
} result_case;

typedef enum timing_kind { TIMING_KERNEL, TIMING_PROCESS, TIMING_KIND_COUNT } timing_kind;

typedef enum contender_role {
    ROLE_VARIANT,
    ROLE_PLUGIN,
    ROLE_PEER,
    ROLE_FLOOR,   /* "floor": reads the input and writes an answer's worth; never ranked */
    ROLE_CONTEST, /* "contest": the plain queue-BFS program, the baseline of whole processes */
    ROLE_COMMAND, /* an entry in a race, named as it was typed */
    ROLE_COUNT
} contender_role;

typedef struct contender {
    timing_kind kind;
    contender_role role;
    char *name;
    uint32_t threads; /* 0 for a command, whose threads are its own business */
} contender;

typedef enum result_status {
    RESULT_OK,
    RESULT_TIMEOUT,
    RESULT_WRONG,
    RESULT_CRASH,
    RESULT_UNSUPPORTED,
    RESULT_STATUS_COUNT
} result_status;

typedef struct measurement {
    size_t case_index, contender_index;
    result_status status;
    char *detail;    /* why it is not ok, or "" */
    double *samples; /* nanoseconds, one for each process; at least one if ok, otherwise none */
    size_t sample_count;
    estimate time;   /* their median; zeros unless ok */
    double limit_ns; /* timeout: the time that it is known to exceed */
    /* Resident bytes; 0 if not ok. A process: its peak. A kernel: what a first call adds to the
     * input and the answer. */
    uint64_t peak_memory;
} measurement;

/* A text is "" where it is unknown. */
typedef struct run_facts {
    char *mode;    /* "bench", "quick", "full" or "race" */
    char *command; /* as typed, with paths cut to their base names */
    char *date;    /* 2026-01-31T12:00:00Z */
    char *version, *commit, *compiler, *flags;
    char *cpu, *system, *isa;
    char *benchmark_version, *hyperfine_version;
    char *default_variant;
    uint32_t cores;
    double seconds;    /* how long the run took */
    double other_load; /* cores that other programs kept busy meanwhile, on average */
    bool interrupted;
} run_facts;

typedef struct results {
    run_facts run;
    result_case *cases;
    contender *contenders;     /* in the order for display */
    measurement *measurements; /* by case, then by contender */
    size_t case_count, contender_count, measurement_count;
} results;

/* As the files spell them. */
extern const char *const sweep_names[SWEEP_KIND_COUNT];
extern const char *const timing_kind_names[TIMING_KIND_COUNT];
extern const char *const role_names[ROLE_COUNT];
extern const char *const status_names[RESULT_STATUS_COUNT];

/* The texts of run_facts, to walk them: the key in run.json, and the member. */
#define RUN_TEXT_COUNT 13
const char *run_text_key(size_t index);
char **run_text(run_facts *run, size_t index);

typedef struct results_error {
    char message[1024]; /* names the file */
} results_error;

/* A failure leaves `loaded` zeroed. */
bool results_load(const char *folder, results *loaded, results_error *error);
/* The same, from the contents of run.json and samples.json. */
bool results_parse(const char *run_json, size_t run_size, const char *samples_json,
                   size_t samples_size, results *loaded, results_error *error);
void results_free(results *all);

/* NULL if that pair was not run, or if an index is NO_INDEX. */
const measurement *find_measurement(const results *all, size_t case_index, size_t contender_index);
/* With `threads` 0, the one with the most threads. NO_INDEX if there is none. */
size_t find_contender(const results *all, timing_kind kind, const char *name, uint32_t threads);

/* These copy what they are given. The first two return the index, which for a known contender is
 * its old one. A measurement gets its `time` here. */
size_t results_add_case(results *all, const result_case *added);
size_t results_add_contender(results *all, const contender *added);
void results_add_measurement(results *all, const measurement *added);

#endif
