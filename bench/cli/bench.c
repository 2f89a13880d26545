/* floodbench bench: times the variants, prints the tables and writes a results folder. */
#include "bench/cli/measuring.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/user_text.h"

#include <inttypes.h>

typedef struct bench_request {
    bench_setup setup; /* first, for the rows that commands share */
    bool quick, full, verbose, counters, resume, dry_run;
    const char *out;
} bench_request;

static void take_shard(const command_option *option G_GNUC_UNUSED, const char *text, void *field) {
    bench_setup *setup = field;
    g_auto(GStrv) parts = g_strsplit(text, "/", -1);
    if (g_strv_length(parts) != 2) {
        die(EXIT_USAGE, "--shard: found '%s', expected I/N, such as 2/8", text);
    }
    setup->shard_count = (uint32_t)parse_whole("the N of --shard I/N", parts[1], 1, 100000);
    setup->shard = (uint32_t)parse_whole("the I of --shard I/N", parts[0], 1, setup->shard_count);
}

static void take_seed(const command_option *option, const char *text, void *field) {
    bench_setup *setup = field;
    seed_list *seeds = &setup->seeds;
    const uint64_t seed = parse_whole(option->name, text, 0, UINT64_MAX);
    for (size_t i = 0; i < seeds->count; i++) {
        if (seeds->items[i] == seed) {
            return;
        }
    }
    if (seeds->count == MOST_LISTED) {
        die(EXIT_USAGE, "--seed takes at most %d seeds", MOST_LISTED);
    }
    seeds->items[seeds->count++] = seed;
    setup->chosen.seed = seeds->items[0];
}

static void take_placement(const command_option *option G_GNUC_UNUSED, const char *text,
                           void *field) {
    static cpu_order order;
    bench_setup *setup = field;
    if (strcmp(text, "close") != 0 && strcmp(text, "spread") != 0) {
        die(EXIT_USAGE, "--placement: found '%s', expected close or spread", text);
    }
    order = order_cpus("", allowed_cpus(), strcmp(text, "spread") == 0);
    if (order.count == 0) {
        die(EXIT_MACHINE, "--placement takes a machine of at most %d CPUs", CPU_SETSIZE);
    }
    setup->placement = text;
    setup->cpus = &order;
}

static const command_option long_run_options[] = {
    {"resume", NULL,
     "Go on with the run in the results folder, if it has one: take only the samples that it "
     "lacks, "
     "also of new variants, rounds or cases.",
     INTO(bench_request, resume)},
    {"shard", "I/N", "Take only part I of N of the cases, counted from 1, for `floodbench merge`.",
     PARSED_INTO(bench_request, setup, take_shard)},
    {"dry-run", NULL, "List the cases and estimate the time. Nothing is written.",
     INTO(bench_request, dry_run)},
    {0}};

static const command_option sampling_options[] = {
    {"seed", "N",
     "The seed of the patterns. With several, intervals cover those instances. Default: 1.",
     PARSED_INTO(bench_request, setup, take_seed), .list_value = "N,..", .split = split_commas},
    {"precision", "PERCENT",
     "Add rounds to a case until each time's interval reaches at most this far each way.",
     INTO(bench_request, setup.precision), .least = 0.01, .most = 100},
    {"budget", "SECONDS",
     "With `--precision`: add no round once a case has taken this long. Default: 10.",
     INTO(bench_request, setup.budget), .least = 0.001, .most = 1e6},
    {0}};

static const command_option run_options[] = {
    {"quick", NULL, "One size, few rounds and no peers: about a minute.",
     INTO(bench_request, quick)},
    {"full", NULL,
     "Large grids, volumes, the sweeps, and any `--input` beside the patterns: under 20 minutes.",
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
     "Run just a sweep: `size`, `density`, `grain`, `aspect`, `threads`, `weak`, or `KEY=VALUE,..` "
     "for one of those or for a parameter of a pattern, variant or plug-in. Several sweeps cross.",
     INTO(bench_request, setup.sweeps)},
    {"placement", "close|spread",
     "Pin threads to CPUs that share as much as possible, or as little. Default: the system places "
     "them.",
     PARSED_INTO(bench_request, setup, take_placement)},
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
                 {"Long runs", .options = long_run_options},
                 {"Cases", .options = sampling_options},
                 {.options = measured_case_options},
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
    if (chosen->sizes.count == 0 && setup->sweeps.count == 0 && !request->full) {
        chosen->sizes =
            request->quick ? (size_list){{fb_flat_shape(700, 700)}, 1}
                           : (size_list){{fb_flat_shape(1000, 1000), fb_flat_shape(1500, 1500)}, 2};
    }
    if (chosen->connectivities.count == 0 && request->full) {
        chosen->connectivities = (number_list){{4, 8, 6, 26}, 4};
    }
    if (setup->budget > 0 && setup->precision == 0) {
        die(EXIT_USAGE, "bench: --budget is only for --precision");
    }
    setup->budget = setup->budget > 0 ? setup->budget : 10;
    if (request->counters) {
        setup->counters = choose_counter_source();
        keep_to_countable_isas(setup->counters, chosen->isas.items, &chosen->isas.count);
    }
}

static void print_duration(double seconds) {
    if (seconds < 90) {
        printf("%.2g s", seconds);
    } else {
        printf(seconds < 5400 ? "%.0f minutes" : "%.1f hours",
               seconds / (seconds < 5400 ? 60 : 3600));
    }
}

static void print_forecast(bench_run *run, const bench_setup *setup, const plan *cases) {
    g_autoptr(GArray) forecasts = forecast_run(run, setup, cases);
    forecast total = {0};
    size_t open = 0;
    double longest = 0;
    puts("contenders  samples  seconds  case");
    for (size_t i = 0; i < cases->count; i++) {
        const forecast *next = &g_array_index(forecasts, forecast, i);
        const result_case *facts = &cases->cases[i].facts;
        g_autofree char *title = case_title(facts), *place = place_in_sweep(facts, ", ");
        g_autofree char *printable = copy_printable(place);
        printf("%10zu %8zu %8.2f  %s%s", next->contenders, next->samples, next->seconds, title,
               printable);
        if (setup->seeds.count > 1 && !facts->from_file) {
            printf(", seed %" PRIu64, facts->seed);
        }
        putchar('\n');
        open += next->samples > 0;
        total.samples += next->samples;
        total.seconds += next->seconds;
        longest += next->samples > 0 ? MAX(next->seconds, setup->budget) : 0;
    }
    printf("%zu samples are to be taken, on %zu of %zu cases. That takes roughly ", total.samples,
           open, cases->count);
    print_duration(total.seconds);
    if (setup->precision > 0) {
        fputs(", and for the precision up to ", stdout);
        print_duration(longest);
    }
    puts(setup->phases || setup->counters ? ", without phases and counters." : ".");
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
    bench_run run = {.folder = request.out};
    if (request.resume) {
        run_recall(&run, setup, request.dry_run);
    }
    choose_variants(setup, request.quick ? BUILT_IN_VARIANTS : ALL_VARIANTS);
    plan cases = make_plan(setup);
    run_open(&run, request.dry_run);
    run_describe(&run, facts, setup, &cases);
    if (request.dry_run) {
        print_forecast(&run, setup, &cases);
        run_free(&run);
    } else {
        run_start(&run, setup);
        run_measure(&run, setup, &cases);
        run_show(&run, print_run, request.verbose);
    }
    plan_free(&cases);
    bench_setup_clear(setup);
    return request.dry_run ? EXIT_FINE : run_finish(&run);
}
