/* A contender is whatever solves a case in a command: a variant or a plug-in with its instruction
 * set, threads and parameters, or a program. It is a plain value. Its texts are interned, and what
 * is loaded stays loaded, so it can be copied at will and is never freed. */
#ifndef FLOODBENCH_SUBJECTS_CONTENDER_H
#define FLOODBENCH_SUBJECTS_CONTENDER_H

#include "bench/subjects/plugins/plugin.h"
#include "bench/subjects/selection.h"

typedef enum timing_kind { TIMING_KERNEL, TIMING_PROCESS, TIMING_KIND_COUNT } timing_kind;

typedef enum contender_role {
    ROLE_VARIANT,
    ROLE_PLUGIN,
    ROLE_PEER,    /* a module that ships with floodbench, such as opencv */
    ROLE_FLOOR,   /* "floor": reads the input and writes an answer's worth; never ranked */
    ROLE_CONTEST, /* "contest": the plain queue-BFS program, the baseline of whole processes */
    ROLE_COMMAND, /* a user's program */
    /* In a run with statistics, the default variant without them; never ranked. */
    ROLE_LABELS_ALONE,
    /* In a sweep of threads, the default variant split `threads` ways and run on one thread. Its
     * time is the critical path, which no machine was seen to reach. */
    ROLE_PROJECTION,
    ROLE_COUNT
} contender_role;

/* A plug-in or a peer, as it was named and loaded. */
typedef struct plugin_module {
    plugin_spec spec;
    loaded_plugin loaded;
    char *argument; /* what --plugin takes to load it again, from any folder */
} plugin_module;

typedef struct contender {
    /* A results folder keeps these. */
    timing_kind kind;
    contender_role role;
    const char *name;               /* "auto", or "auto:avx2" if several sets are chosen */
    uint32_t threads;               /* 0 for a program, whose threads are its own business */
    double limit_seconds, limit_mb; /* the judge's, for its language; 0 for the problem's own */

    const fb_variant *variant;   /* NULL for a program */
    const plugin_module *module; /* NULL if it is built in */
    const char *spec;            /* a built-in variant's "NAME:KEY=VALUE,..", as typed; or NULL */
    fb_isa isa;
    const char *setting; /* "KEY=VALUE,..", to follow the parameters in its spec; or NULL */

    const struct program *program; /* borrowed; NULL unless the caller has prepared one */
    const char *command;           /* a line for sh, or NULL */
    run_limits limits;             /* in force for a program */
} contender;

typedef struct contender_list {
    contender *items;
    size_t count;
} contender_list;

void contender_list_add(contender_list *list, contender added);
void contender_list_free(contender_list *list);
/* What --variant takes to choose this contender's variant again, with its parameters. */
const char *variant_argument(const contender *who);
/* Whether one of these texts of --variant means it. */
bool is_named(const contender *who, const text_list *names);
/* NULL if its variant, built in or not, takes "KEY=VALUE". Otherwise the reason, in text that lasts
 * until the next call. */
const char *setting_refusal(const contender *who, const char *setting);
/* The first that this text of --variant means; NULL if there is none. */
const contender *contender_named(const contender_list *list, const char *name);
/* The same, but dies with EXIT_USAGE and lists the names. */
const contender *require_contender(const contender_list *list, const char *name);

/* A contender on one thread for each built-in variant, each peer if asked for, and each text of
 * --plugin. Dies with EXIT_USAGE on a plug-in that can't be used, and on a name used twice. */
contender_list load_variants(const text_list *plugins, bool with_peers);
/* The same, with one more for each name that gives a built-in variant parameters, such as
 * "lockfree:find=split". Dies unless each name is there. */
contender_list load_named_variants(const text_list *plugins, const text_list *names,
                                   bool with_peers);
/* The same. Peers take long to load and slow down every fork,
 * so they come only for a name that nothing else has. */
contender_list load_variants_for(const text_list *plugins, const text_list *names);

/* ---- From the options to contenders ---- */

/* What runs beside the plug-ins when --variant is not given. */
typedef enum usual_variants { NO_VARIANTS, BUILT_IN_VARIANTS, ALL_VARIANTS } usual_variants;

/* The variants that --variant and --baseline name, and every plug-in, each in every form that
 * add_forms gives. A command fills in its own default threads and sets beforehand. With a problem,
 * a usual variant that can't solve it is left out, and a named one or a plug-in is an error. */
contender_list choose_contenders(const selection *chosen, usual_variants usual);
/* The first half of that: one contender for each of those variants, whatever it solves. */
contender_list select_variants(const selection *chosen, usual_variants usual);
/* The second half: adds `model` for each set and thread count, as far as its variant uses them. No
 * set means the best, and no count means 1. */
void add_forms(contender_list *list, contender model, const number_list *isas,
               const number_list *threads);

/* Adds a program that runs as this line for sh, with the limits of its language, which may be NULL.
 * A name that is taken gets a number. The result is valid until the list grows. */
contender *add_program(contender_list *list, const char *name, const char *command,
                       const language *lang, const program_rules *rules);

#endif
