/* floodbench bench: times the variants, prints the tables and writes a results folder. */
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/user_text.h"
#include "bench/measure/bench_lineup.h"
#include "bench/measure/commands.h"
#include "bench/measure/counters/counters.h"
#include "bench/measure/plan_sweeps.h"
#include "bench/measure/reference.h"
#include "bench/measure/tables.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum {
    OPTION_QUICK = FIRST_COMMAND_OPTION,
    OPTION_FULL,
    OPTION_KERNELS,
    OPTION_VERBOSE,
    OPTION_WARM,
    OPTION_STATS,
    OPTION_BASELINE,
    OPTION_SWEEP,
    OPTION_PHASES,
    OPTION_COUNTERS,
    OPTION_OUT
};

static const option_row run_rows[] = {
    {OPTION_QUICK, "quick", NULL, "One size, three rounds and no peers: about a minute."},
    {OPTION_FULL, "full", NULL,
     "Both connectivities, the sweeps, and any `--input` beside the patterns: under 20 minutes."},
    {OPTION_KERNELS, "kernels-only", NULL, "Leave out whole processes. Needs no hyperfine."},
    {OPTION_VERBOSE, "verbose", NULL, "Also print the time on every case."},
    {OPTION_OUT, "out", "DIR", "The results folder. Default: `floodbench-results`."},
    {0}};

static const option_row experiment_rows[] = {
    {OPTION_WARM, "warm", NULL, "Time repeated calls on one grid instead of first calls."},
    {OPTION_STATS, "stats", NULL,
     "`label`: time labelling with each region's value, area, bounds and centroid."},
    {OPTION_BASELINE, "baseline", "V",
     "Give speed-ups over this variant or plug-in, which joins the run. Default: `bfs`."},
    {OPTION_SWEEP, "sweep", "WHAT",
     "Run just a sweep: `size`, `density`, `grain`, `threads`, `aspect`, or `KEY=VALUE,..` for "
     "one of those or for a pattern's or plug-in's parameter. May be repeated."},
    {OPTION_PHASES, "phases", NULL, "Also show where each kernel's time goes."},
    {OPTION_COUNTERS, "counters", NULL,
     "Also count instructions, branch misses and cache misses: in hardware, or else with "
     "valgrind."},
    {0}};

static const command_syntax syntax = {
    "[PROBLEM] [OPTION]...",
    "Checks and times every variant on every pattern, prints the tables, and writes a results "
    "folder for `floodbench report`. Without PROBLEM, `--input` files go to `label`. It exits with "
    "status 1 if a variant is wrong or crashes, or a plug-in times out or uses too many threads. "
    "See `docs/measuring.md`.",
    {{NULL, run_rows},
     {"Cases", case_option_rows},
     {"Contenders", variant_option_rows},
     {"Experiments", experiment_rows},
     {"Reading", input_option_rows}}};

static const char *const mode_names[] = {"bench", "quick", "full"};

static void choose_mode(bench_setup *setup, bench_mode mode) {
    if (setup->mode != MODE_BENCH && setup->mode != mode) {
        die(EXIT_USAGE, "bench: choose one of --quick and --full");
    }
    setup->mode = mode;
}

static void fill_in_defaults(bench_setup *setup) {
    selection *chosen = &setup->chosen;
    if (setup->sweeps.count > 0 && setup->mode == MODE_FULL) {
        die(EXIT_USAGE, "bench: choose one of --sweep and --full, which has sweeps of its own");
    }
    if (setup->statistics) {
        chosen->problem = files_problem(chosen);
        chosen->has_problem = true;
        if (fb_descriptor(chosen->problem)->answer_kind != FB_ANSWER_LABELS) {
            die(EXIT_USAGE, "--stats is only for %s", fb_image_descriptor()->info->name);
        }
    }
    setup->kernels_only |= setup->statistics || setup->sweeps.count > 0;
    if (chosen->size_count == 0 && setup->sweeps.count == 0) {
        chosen->sizes[0] = (grid_size){1000, 1000};
        chosen->sizes[1] = (grid_size){1500, 1500};
        chosen->size_count = setup->mode == MODE_QUICK ? 1 : 2;
    }
    if (chosen->connectivity_count == 0 && setup->mode == MODE_FULL) {
        chosen->connectivities[chosen->connectivity_count++] = 4;
        chosen->connectivities[chosen->connectivity_count++] = 8;
    }
}

static bench_setup parse_setup(int argc, char **argv) {
    bench_setup setup = {.chosen = selection_start(), .folder = "floodbench-results"};
    for (int option = 0; (option = read_option(argc, argv, &syntax)) != -1;) {
        if (option == OPTION_QUICK || option == OPTION_FULL) {
            choose_mode(&setup, option == OPTION_QUICK ? MODE_QUICK : MODE_FULL);
        } else if (option == OPTION_KERNELS) {
            setup.kernels_only = true;
        } else if (option == OPTION_VERBOSE) {
            setup.verbose = true;
        } else if (option == OPTION_WARM) {
            setup.warm = true;
        } else if (option == OPTION_STATS) {
            setup.statistics = true;
        } else if (option == OPTION_PHASES) {
            setup.phases = true;
        } else if (option == OPTION_COUNTERS) {
            setup.counters = true;
        } else if (option == OPTION_BASELINE) {
            setup.chosen.baseline = optarg;
        } else if (option == OPTION_SWEEP) {
            text_list_add(&setup.sweeps, optarg);
        } else if (option == OPTION_OUT) {
            setup.folder = optarg;
        } else {
            take_selection_option(option, optarg, &setup.chosen);
        }
    }
    take_last_argument(argc, argv, &setup.chosen);
    fill_in_defaults(&setup);
    return setup;
}

/* Roughly how long a case takes, for the time left: each sample costs a start and some cells. */
static double weight_of(const bench_setup *setup, const plan *cases, size_t index) {
    const result_case *facts = &cases->cases[index].facts;
    lineup entrants = bench_lineup(setup, cases, index, &(results){0});
    double samples = (double)entrants.count * bench_rounds(setup, cases, index);
    lineup_free(&entrants);
    return samples * (1e6 + (double)facts->rows * facts->cols);
}

static void measure_plan(session *run, const bench_setup *setup, const plan *cases) {
    double total = 1, done = 0;
    for (size_t i = 0; i < cases->count; i++) {
        total += weight_of(setup, cases, i);
    }
    for (size_t i = 0; i < cases->count && !interrupted(); i++) {
        const planned_case *planned = &cases->cases[i];
        lineup entrants = bench_lineup(setup, cases, i, &run->all);
        session_measure(run, planned, &entrants, bench_rounds(setup, cases, i), done / total);
        lineup_free(&entrants);
        done += weight_of(setup, cases, i);
    }
}

static plan make_plan(bench_setup *setup) {
    if (setup->sweeps.count > 0) {
        return plan_chosen_sweeps(&setup->chosen, &setup->sweeps, &setup->variants);
    }
    plan cases = plan_cases(&setup->chosen, setup->mode == MODE_FULL);
    if (setup->mode == MODE_FULL) {
        plan_add_sweeps(&cases, &setup->chosen);
    }
    return cases;
}

static void describe_setup(run_facts *facts, const bench_setup *setup) {
    const selection *chosen = &setup->chosen;
    facts->mode = copy_text(mode_names[setup->mode]);
    facts->method = copy_text(setup->warm ? METHOD_WARM : METHOD_FIRST);
    facts->with_stats = setup->statistics;
    facts->baseline = copy_as_utf8(baseline_name(chosen, &setup->variants));
    free(facts->default_variant);
    facts->default_variant =
        copy_text(contender_name(chosen, fb_variant_default(), (fb_isa)chosen->isas[0]));
    for (size_t i = 0; i < chosen->isa_count; i++) {
        add_to_comma_list(&facts->isa, "", fb_isa_name((fb_isa)chosen->isas[i]));
    }
    facts->hyperfine_version = copy_text(setup->kernels_only ? "" : require_hyperfine());
}

/* NULL for a variant that uses none. Free it. */
static char *list_isas(const selection *chosen, const fb_variant *variant) {
    uint32_t isas[FB_ISA_COUNT];
    size_t count = variant->traits & FB_USES_SIMD ? isas_handed_to(chosen, variant, isas) : 0;
    char *names = NULL;
    for (size_t i = 0; i < count; i++) {
        add_to_comma_list(&names, "", fb_isa_name((fb_isa)isas[i]));
    }
    return names;
}

static void record_plugins(results *all, const selection *chosen, const roster *variants) {
    for (size_t i = 0; i < variants->count; i++) {
        const roster_entry *entry = &variants->entries[i];
        if (role_of(entry) == ROLE_PLUGIN) {
            size_t size = 0;
            char *bytes = read_whole_file(entry->spec.path, &size);
            if (!bytes) {
                die(EXIT_MACHINE, "cannot read %s: %s", entry->spec.file, strerror(errno));
            }
            char *isas = list_isas(chosen, entry->variant);
            results_add_plugin(all, &(plugin_facts){(char *)entry->variant->name,
                                                    (char *)base_name(entry->spec.file),
                                                    hash_by_words(size, bytes, size),
                                                    entry->spec.parameters, isas});
            free(isas);
            free(bytes);
        }
    }
}

int bench_command(int argc, char **argv) {
    run_facts facts = describe_run(argc, argv); /* before getopt reorders them */
    bench_setup setup = parse_setup(argc, argv);
    const counter_source *counters = setup.counters ? choose_counter_source() : NULL;
    if (counters) {
        keep_to_countable_isas(counters, setup.chosen.isas, &setup.chosen.isa_count);
    }
    setup.variants = choose_variants(&setup.chosen, setup.mode != MODE_QUICK);
    plan cases = make_plan(&setup);
    describe_setup(&facts, &setup);
    facts.counters = copy_text(counters ? counters->name : "");

    session run = session_start(facts, setup.folder);
    run.phases = setup.phases;
    run.counters = counters;
    record_plugins(&run.all, &setup.chosen, &setup.variants);
    session_note_skipped(&run, &cases.inputs);
    measure_plan(&run, &setup, &cases);
    session_stop(&run);
    print_tables(&run.all, setup.verbose);
    plan_free(&cases);
    roster_free(&setup.variants);
    text_list_free(&setup.sweeps);
    selection_free(&setup.chosen);
    return session_finish(&run);
}
