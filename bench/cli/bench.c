/* floodbench bench: times the variants, prints the tables and writes a results folder. */
#include "bench/cli/measuring.h"

#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"

typedef struct bench_request {
    bench_setup setup; /* first, for the rows that commands share */
    bool quick, full, verbose, counters;
    const char *out;
} bench_request;

static const command_option run_options[] = {
    {"quick", NULL, "One size, three rounds and no peers: about a minute.",
     INTO(bench_request, quick)},
    {"full", NULL,
     "Both connectivities, the sweeps, and any `--input` beside the patterns: under 20 minutes.",
     INTO(bench_request, full)},
    {"kernels-only", NULL, "Leave out whole processes. Needs no hyperfine.",
     INTO(bench_request, setup.kernels_only)},
    {"verbose", NULL, "Also print the time on every case.", INTO(bench_request, verbose)},
    {"out", "DIR", "The results folder. Default: `floodbench-results`.", INTO(bench_request, out)},
    {0}};

static const command_option experiment_options[] = {
    {"warm", NULL, "Time repeated calls on one grid instead of first calls.",
     INTO(bench_request, setup.warm)},
    {"stats", NULL, "`label`: time labelling with each region's value, area, bounds and centroid.",
     INTO(bench_request, setup.statistics)},
    {"baseline", "V",
     "Give speed-ups over this variant or plug-in, which joins the run. Default: `bfs`.",
     INTO(bench_request, setup.chosen.baseline)},
    {"sweep", "WHAT",
     "Run just a sweep: `size`, `density`, `grain`, `threads`, `aspect`, or `KEY=VALUE,..` for "
     "one of those or for a pattern's or plug-in's parameter. May be repeated.",
     INTO(bench_request, setup.sweeps)},
    {"phases", NULL, "Also show where each kernel's time goes.", INTO(bench_request, setup.phases)},
    {"counters", NULL,
     "Also count instructions, branch misses and cache misses: in hardware, or else with valgrind.",
     INTO(bench_request, counters)},
    {0}};

static const command_line syntax = {
    .operands = "[PROBLEM] [OPTION]...",
    .about =
        "Checks and times every variant on every pattern, prints the tables, and writes a results "
        "folder for `floodbench report`. Without PROBLEM, `--input` files go to `label`. It exits "
        "with status 1 if a variant is wrong or crashes, or a plug-in times out or uses too many "
        "threads. See `docs/measuring.md`.",
    .sections = {{.options = run_options},
                 {"Cases", .options = measured_case_options},
                 {"Contenders", .options = measured_variant_options},
                 {"Experiments", .options = experiment_options},
                 {"Reading", .options = reading_options}}};

static void fill_in_defaults(bench_request *request) {
    bench_setup *setup = &request->setup;
    selection *chosen = &setup->chosen;
    if (request->full && (request->quick || setup->sweeps.count > 0)) {
        die(EXIT_USAGE, "bench: choose one of %s and --full%s",
            request->quick ? "--quick" : "--sweep",
            request->quick ? "" : ", which has sweeps of its own");
    }
    setup->mode = request->quick ? MODE_QUICK : request->full ? MODE_FULL : MODE_BENCH;
    if (setup->statistics) {
        chosen->problem = problem_of_files(chosen);
        chosen->has_problem = true;
    }
    setup->kernels_only |= setup->statistics || setup->sweeps.count > 0;
    if (chosen->sizes.count == 0 && setup->sweeps.count == 0) {
        chosen->sizes = (size_list){{fb_flat_shape(1000, 1000), fb_flat_shape(1500, 1500)},
                                    request->quick ? 1 : 2};
    }
    if (chosen->connectivities.count == 0 && request->full) {
        chosen->connectivities = (number_list){{4, 8}, 2};
    }
    if (request->counters) {
        setup->counters = choose_counter_source();
        keep_to_countable_isas(setup->counters, chosen->isas.items, &chosen->isas.count);
    }
}

/* For the `compare` of any build: see bench/measure/worker/protocol.h. */
static int serve_as_worker(int argc, char **argv) {
    if (argc > 2) {
        become_helper("floodbench-worker", argv);
    }
    g_autofree char *build = describe_build();
    printf("%s %s\n", WORKER_PROTOCOL, build);
    return EXIT_FINE;
}

int bench_command(int argc, char **argv) {
    use_clean_environment(argv, IDLE_THREADS_SPIN);
    if (argc > 1 && strcmp(argv[1], WORKER_PROTOCOL) == 0) {
        return serve_as_worker(argc, argv);
    }
    const run_facts facts = describe_run(argc, argv);
    bench_request request = {.setup.chosen = default_selection(), .out = "floodbench-results"};
    bench_setup *setup = &request.setup;
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, &setup->chosen);
    take_problem_and_files("bench", &line, &setup->chosen);
    fill_in_defaults(&request);
    choose_variants(setup, request.quick ? BUILT_IN_VARIANTS : ALL_VARIANTS);
    plan cases = make_plan(setup);

    bench_run run = run_start(facts, setup, request.out);
    run_measure(&run, setup, &cases);
    print_run(&run.all, request.verbose);
    plan_free(&cases);
    bench_setup_clear(setup);
    return run_finish(&run);
}
