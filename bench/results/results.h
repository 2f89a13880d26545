/* A results folder in memory: cases, contenders, and a measurement for each pair that was run.
 * Every text may be a user's: it is valid UTF-8 and never NULL, but needs escaping. */
#ifndef FLOODBENCH_RESULTS_RESULTS_H
#define FLOODBENCH_RESULTS_RESULTS_H

#include "bench/results/metrics.h"
#include "bench/results/statistics.h"
#include "bench/subjects/contender.h"

#define RESULTS_FORMAT_VERSION 3
#define BASELINE_VARIANT "bfs" /* unless the run names another */
#define FLOOR_NAME "floor"
#define CONTEST_NAME "contest"
#define LABELS_ALONE_NAME "labels-alone"
#define METHOD_FIRST "first"         /* no timed call sees a grid that its process has solved */
#define METHOD_WARM "warm"           /* one grid is solved over and over */
#define JOURNAL_NAME "journal.jsonl" /* in the folder of a run that has not finished */
#define NO_INDEX SIZE_MAX

typedef enum sweep_kind {
    SWEEP_NONE,      /* a case of the main tables */
    SWEEP_SIZE,      /* one pattern at growing sizes; the position is the number of cells */
    SWEEP_DENSITY,   /* noise; the position is its density */
    SWEEP_GRAIN,     /* noise; the position is its grain, in cells */
    SWEEP_THREADS,   /* one case, with a contender for each thread count; the position is 0 */
    SWEEP_SCALING,   /* the default variant on each pattern, then on ten times the cells; as size */
    SWEEP_STRIP,     /* a grid of one row; as size */
    SWEEP_ASPECT,    /* about as many cells throughout; the position is columns / rows */
    SWEEP_PARAMETER, /* a pattern's or a variant's; the position is its value */
    SWEEP_WEAK,      /* the cells grow with the threads; the position is the thread count */
    SWEEP_KIND_COUNT
} sweep_kind;

typedef struct result_case {
    fb_problem problem;
    char *input; /* a spec for pattern_generate, a file's base name, or its path in the data set */
    char *data_set; /* "" for a pattern and a loose file */
    char *reading;  /* how a file was read; "" for a pattern, and in older folders */
    bool from_file; /* then the grid can't be made again */
    fb_shape shape;
    uint32_t connectivity; /* 4 or 8, or in a volume 6, 18 or 26; 0 if the problem has none */
    bool many_valued;
    uint64_t seed;
    uint64_t hash; /* of the input as the solvers see it */
    sweep_kind sweep;
    double position; /* along the sweep */
    char *parameter; /* the key that is swept, or "" */
    char *series;    /* the input without that key. Cases that share it make one chart. */
    char *word;      /* the value if it is no number, or ""; the position then counts from 1 */
    /* The same three of a second sweep that crosses the first. The series lacks both keys, and
     * names the values of any further sweeps. */
    char *cross_parameter, *cross_word;
    double cross_position;
    uint32_t number;    /* in a shard: its place in the whole run, from 1; otherwise 0 */
    double seconds;     /* with a precision to reach: spent on sampling it so far */
    uint32_t instances; /* not stored: how many seeds results_pool_seeds has joined, or 0 */
} result_case;

typedef enum result_status {
    RESULT_OK,
    RESULT_TIMEOUT,
    RESULT_WRONG,
    RESULT_CRASH,
    RESULT_UNSUPPORTED,
    RESULT_OVER_THREADS,  /* it used more than it was granted */
    RESULT_OUT_OF_MEMORY, /* the machine's, so no fault of the contender */
    RESULT_STATUS_COUNT
} result_status;

/* The contender's own fault, which costs it all its times in a table. */
static inline bool is_failure(result_status status) {
    return status == RESULT_WRONG || status == RESULT_CRASH || status == RESULT_OVER_THREADS;
}

typedef struct phase_time {
    char *name;
    double nanoseconds;
} phase_time;

/* Something that a variant counts for itself, such as retries. */
typedef struct own_counter {
    char *name;
    double *values; /* one for each sample that had it */
    size_t value_count;
} own_counter;

typedef struct measurement {
    size_t case_index, contender_index;
    result_status status;
    char *detail;    /* why it is not ok, or "" */
    double *samples; /* nanoseconds, one for each process; at least one if ok, otherwise none */
    size_t sample_count;
    estimate time;                /* their median; zeros unless ok */
    double limit_ns;              /* timeout: the time that it is known to exceed */
    double figures[METRIC_COUNT]; /* whole numbers, reduced over the samples; 0 for none */
    phase_time *phases; /* in the order that they start; from other calls than the samples */
    size_t phase_count;
    /* A projection: the most strips that a loop had. In older folders it is 0, and the threads of
     * the contender are only the most that were allowed. */
    uint32_t strips;
    uint32_t fewest_threads, most_threads; /* that its timed calls really used; 0 if unknown */
    own_counter *counters;
    size_t counter_count;
    uint32_t sitting; /* in which it began: an index into results.sittings */
    /* If it joined the case in a later sitting: a contender of the earlier one, the baseline if
     * there is one, and that one's times in the same rounds as the samples. See comparable_time. */
    double *anchor_samples;
    size_t anchor_sample_count, anchor_index;
} measurement;

/* A text is "" where it is unknown. */
typedef struct run_facts {
    char *mode;    /* "bench", "quick", "full" or "race" */
    char *command; /* as typed, with paths cut to their base names */
    char *date;    /* 2026-01-31T12:00:00Z */
    char *version, *commit, *compiler, *flags;
    char *cpu, *system, *isa;
    char *benchmark_version, *hyperfine_version, *opencv_version;
    char *default_variant;
    char *method;     /* of timing kernels: METHOD_FIRST or METHOD_WARM; "" in a race */
    char *baseline;   /* the name that kernels' speed-ups are over */
    char *counters;   /* "hardware" or "simulation", if there are any */
    bool with_stats;  /* the kernels also measured the regions that they labelled */
    char *placement;  /* of threads: "close", "spread", or "" where the system chose */
    double precision; /* in percent: the half-width that intervals were sampled down to, or 0 */
    uint32_t cores;   /* the CPUs that the run could keep busy */
    uint32_t sockets, threads_per_core; /* of the machine; 0 if unknown */
    char *caches;                       /* "L1d 48 KiB, L1i 32 KiB, L2 1 MiB, L3 32 MiB" */
    char *governor;                     /* of the CPUs' frequency */
    char *affinity;                     /* the CPUs that it could run on: "0-3,8" */
    double memory_bytes;                /* 0 if unknown */
    uint64_t build_hash;                /* of the program that times the kernels, or 0 */
    uint32_t shard, shard_count;        /* from 1; zeros unless the run is one shard */
    uint64_t plan_hash;                 /* of its cases; in a shard, of all the shards' */
    char *missing_shards;               /* of a merged run: "2, 5 of 8", or "" */
    double seconds;                     /* how long the run took, over all sittings */
    double other_load; /* cores that other programs kept busy meanwhile, on average */
    bool interrupted;
} run_facts;

/* One process's share of a run that was resumed or merged. */
typedef struct sitting {
    char *command, *date;
    double seconds, other_load;
} sitting;

typedef struct skipped_file {
    char *name, *reason;
} skipped_file;

typedef struct plugin_facts {
    char *name;       /* its contenders' */
    char *file;       /* the base name */
    uint64_t hash;    /* of the file */
    char *parameters; /* "KEY=VALUE,KEY=VALUE" */
    char *isa;        /* the instruction sets that it was handed; "" if it takes none */
} plugin_facts;

/* The problem of a race, if the library doesn't know it. */
typedef struct described_facts {
    fb_problem_descriptor descriptor;
    fb_problem_info info;
} described_facts;

typedef struct results {
    run_facts run;
    described_facts *described; /* or NULL */
    result_case *cases;
    contender *contenders;     /* in the order for display, with only their stored fields */
    measurement *measurements; /* by case, then by contender */
    size_t case_count, contender_count, measurement_count;
    skipped_file *skipped; /* inputs and programs that had to be left out */
    plugin_facts *plugins;
    sitting *sittings; /* none in older folders */
    size_t skipped_count, plugin_count, sitting_count;
    /* A merged folder holds a whole run for each machine. This is the first machine's. */
    struct results *other_machines;
    size_t other_machine_count;
} results;

/* As the files spell them. */
extern const char *const sweep_names[SWEEP_KIND_COUNT];
extern const char *const timing_kind_names[TIMING_KIND_COUNT];
extern const char *const role_names[ROLE_COUNT];
extern const char *const status_names[RESULT_STATUS_COUNT];

typedef struct results_error {
    char message[1024]; /* names the file */
} results_error;

/* A failure leaves `loaded` zeroed. */
bool results_load(const char *folder, results *loaded, results_error *error);
/* The same, from the contents of run.json and samples.json. */
bool results_parse(const char *run_json, size_t run_size, const char *samples_json,
                   size_t samples_size, results *loaded, results_error *error);
void results_free(results *all);
/* The same run with cases and measurements of its own; it borrows the rest. The second frees those.
 */
results results_copy_cases(const results *all);
void results_free_cases(results *all);

/* The problem of a case, be it the library's or the run's described one. */
const fb_problem_descriptor *results_problem(const results *all, fb_problem problem);
const char *problem_name(const results *all, fb_problem problem);

/* NULL if that pair was not run, or if an index is NO_INDEX. */
const measurement *find_measurement(const results *all, size_t case_index, size_t contender_index);
/* With `threads` 0, the one with the most threads. NO_INDEX if there is none. */
size_t find_contender(const results *all, timing_kind kind, const char *name, uint32_t threads);

/* Of the same kind, role, name and threads; or NO_INDEX. */
size_t index_of_contender(const results *all, const contender *who);
/* The same case, whatever its hash; or NO_INDEX. */
size_t find_case(const results *all, const result_case *facts);

/* What speed-ups are over: the run's baseline on its fewest threads, or the contest program. */
const char *run_baseline(const results *all);
size_t find_baseline(const results *all, timing_kind kind);

/* A measurement's time, for ratios and ranks among the contenders of its case. If it joined in a
 * later sitting, it is scaled by how its anchor's time differs between the sittings, so its ratio
 * to the anchor is the one within its own rounds. */
estimate comparable_time(const results *all, const measurement *measured);

/* Whether two cases are the same but for their seeds, and so their hashes. */
bool same_but_for_seed(const result_case *first, const result_case *second);
/* For summaries, not for saving: makes one case of those, here and for the other machines. Its
 * times are geometric means, with intervals that cover the scatter between the instances. */
void results_pool_seeds(results *all);

/* These copy what they are given, and take a NULL text for "" and 0 for 1 in a shape. The first two
 * return the index, which for a known contender is its old one. A measurement gets its `time` here.
 */
size_t results_add_case(results *all, const result_case *added);
size_t results_add_contender(results *all, const contender *added);
void results_add_measurement(results *all, const measurement *added);
/* Keeps the name, the side and the limits. */
void results_set_described(results *all, const fb_problem_info *info);
void results_add_skipped(results *all, const char *name, const char *reason);
void results_add_plugin(results *all, const plugin_facts *added);
void results_add_sitting(results *all, const sitting *added);
/* Those of the other run whose names are new. */
void results_adopt_plugins(results *all, const results *other);
/* Adds the part's samples, figures and counters to that contender's measurement on that case, and
 * makes whichever of the three is new. A failure replaces the measurement. */
void results_extend(results *all, const result_case *facts, const contender *who,
                    const measurement *part);
/* Of the last sitting. The run's own figures follow. */
void results_time_sitting(results *all, double seconds, double other_load);

/* The first thing that keeps two runs' samples apart, to be freed; or NULL. */
char *machine_difference(const run_facts *first, const run_facts *second);
char *build_difference(const results *first, const results *second);
char *method_difference(const run_facts *first, const run_facts *second);

#endif
