/* Parsing the options of stress and hunt. */
#include "bench/stress/options.h"

#include "bench/support/arguments.h"
#include "bench/support/diagnostics.h"

#include <stdlib.h>
#include <string.h>

#define SHARED_USAGE                                                                               \
    "  --size RxC           the full size (default: the judge's largest)\n"                        \
    "  --seed N             for the random choices (default: 1)\n"                                 \
    "  --time-limit S       for each run, in wall seconds (default: the judge's)\n"                \
    "  --memory-limit MB    resident memory (default: the judge's; none for variants)\n"           \
    "  --stack-limit MB     (default: the memory limit; unchanged for variants)\n"                 \
    "  --connectivity 4|8   label: which cells touch (default: 4)\n"                               \
    "  --binary             label: use only grids of 0 and 1\n"

static const char stress_usage[] =
    "Usage: floodbench stress PROBLEM [OPTION]... [-- COMMAND [ARGUMENT]...]\n"
    "Judges COMMAND on its standard input and output, or without one tests the variants.\n"
    "A failing case is shrunk and saved. This is no sandbox: COMMAND runs with your rights.\n\n"
    "  --seconds S          stop after this long (default: 10, but not before every edge\n"
    "                       case and pattern has run)\n"
    "  --cases N            stop after the first N cases\n"
    "  --shard I/N          run only every Nth case, starting with case I\n"
    "  --input FILE         judge this file instead of generated cases; may be repeated\n"
    "  --shrink-seconds S   the time for shrinking a failure (default: 10)\n"
    "  --out DIR            where failures go (default: floodbench-failures)\n" SHARED_USAGE
    "\nWithout a command, label is tested with both connectivities, and these apply:\n"
    "  --variant V,...      (default: all, with plug-ins and peers)\n"
    "  --plugin FILE.so     add your own variant; may be repeated\n"
    "  --threads N,...      (default: 1, 2, 3, 7 and all cores)\n"
    "  --isa NAME           portable, avx2 or neon (default: each that this CPU has)\n";

static const char hunt_usage[] =
    "Usage: floodbench hunt PROBLEM [OPTION]... (--variant V | -- COMMAND [ARGUMENT]...)\n"
    "Searches for the input that makes a variant or a program slowest, and times it afresh\n"
    "against the worst pattern. This is no sandbox: COMMAND runs with your rights.\n\n"
    "  --seconds S          how long to search (default: 30); every pattern is timed anyway\n"
    "  --out FILE           where the input goes, with its recipe in FILE.txt\n"
    "                       (default: floodbench-hunt.in)\n" SHARED_USAGE "\nWithout a command:\n"
    "  --variant V          the variant to time\n"
    "  --plugin FILE.so     add your own variant, which is then the default\n"
    "  --threads N          (default: all cores)\n"
    "  --isa NAME           portable, avx2 or neon (default: the best that this CPU has)\n";

enum {
    OPTION_CASES = 256,
    OPTION_SHARD,
    OPTION_INPUT,
    OPTION_SHRINK_SECONDS,
    OPTION_SIZE,
    OPTION_SECONDS,
    OPTION_SEED,
    OPTION_TIME_LIMIT,
    OPTION_MEMORY_LIMIT,
    OPTION_STACK_LIMIT,
    OPTION_OUT,
    OPTION_TOUCHING,
    OPTION_BINARY,
    OPTION_VARIANT,
    OPTION_PLUGIN,
    OPTION_THREADS,
    OPTION_ISA
};

/* hunt has those from --size on. */
enum { STRESS_ONLY_OPTIONS = OPTION_SIZE - OPTION_CASES };
static const struct option long_options[] = {
    {"cases", required_argument, NULL, OPTION_CASES},
    {"shard", required_argument, NULL, OPTION_SHARD},
    {"input", required_argument, NULL, OPTION_INPUT},
    {"shrink-seconds", required_argument, NULL, OPTION_SHRINK_SECONDS},
    {"size", required_argument, NULL, OPTION_SIZE},
    {"seconds", required_argument, NULL, OPTION_SECONDS},
    {"seed", required_argument, NULL, OPTION_SEED},
    {"time-limit", required_argument, NULL, OPTION_TIME_LIMIT},
    {"memory-limit", required_argument, NULL, OPTION_MEMORY_LIMIT},
    {"stack-limit", required_argument, NULL, OPTION_STACK_LIMIT},
    {"out", required_argument, NULL, OPTION_OUT},
    {"connectivity", required_argument, NULL, OPTION_TOUCHING},
    {"binary", no_argument, NULL, OPTION_BINARY},
    {"variant", required_argument, NULL, OPTION_VARIANT},
    {"plugin", required_argument, NULL, OPTION_PLUGIN},
    {"threads", required_argument, NULL, OPTION_THREADS},
    {"isa", required_argument, NULL, OPTION_ISA},
    {0}};

static const double most_seconds = 1e7, most_megabytes = 1e7;

static void parse_shard(const char *text, stress_options *options) {
    char *number = copy_text(text), *slash = strchr(number, '/');
    if (!slash) {
        die(EXIT_USAGE, "--shard takes I/N, such as 1/4, not '%s'", text);
    }
    *slash = '\0';
    options->shard_count = parse_whole("--shard's N", slash + 1, 1, UINT32_MAX);
    options->shard = parse_whole("--shard's I", number, 1, options->shard_count) - 1;
    free(number);
}

static void take_case_option(int option, const char *value, stress_options *options) {
    if (option == OPTION_CASES) {
        options->cases = parse_whole("--cases", value, 1, INT64_MAX);
    } else if (option == OPTION_SHARD) {
        parse_shard(value, options);
    } else if (option == OPTION_INPUT) {
        text_list_add(&options->inputs, value);
    } else if (option == OPTION_SHRINK_SECONDS) {
        options->shrink_seconds = parse_real("--shrink-seconds", value, 0, most_seconds);
    } else if (option == OPTION_SIZE) {
        grid_size size = parse_size(value);
        options->plan.rows = size.rows;
        options->plan.cols = size.cols;
    } else if (option == OPTION_SECONDS) {
        options->seconds = parse_real("--seconds", value, 0.001, most_seconds);
    } else if (option == OPTION_SEED) {
        options->plan.seed = parse_whole("--seed", value, 0, UINT64_MAX);
    } else if (option == OPTION_OUT) {
        options->out = value;
    } else if (option == OPTION_BINARY) {
        options->plan.binary = true;
    } else if (option == OPTION_TOUCHING) {
        if (strcmp(value, "4") != 0 && strcmp(value, "8") != 0) {
            die(EXIT_USAGE, "--connectivity takes 4 or 8, not '%s'", value);
        }
        options->connectivity = (uint32_t)(value[0] - '0');
    }
}

static void take_subject_option(int option, const char *value, stress_options *options) {
    run_limits *limits = &options->judged.limits;
    if (option == OPTION_TIME_LIMIT) {
        limits->seconds = parse_real("--time-limit", value, 0.001, most_seconds);
    } else if (option == OPTION_MEMORY_LIMIT) {
        limits->memory_mb = parse_real("--memory-limit", value, 1, most_megabytes);
    } else if (option == OPTION_STACK_LIMIT) {
        limits->stack_mb = parse_real("--stack-limit", value, 0.125, most_megabytes);
    } else if (option == OPTION_VARIANT) {
        split_commas(value, &options->variant_names);
    } else if (option == OPTION_PLUGIN) {
        text_list_add(&options->plugins, value);
    } else if (option == OPTION_THREADS) {
        split_commas(value, &options->thread_counts);
    } else if (option == OPTION_ISA) {
        options->isa = parse_isa(value);
    }
}

static void reject_conflicts(const char *name, const stress_options *options) {
    const case_plan *plan = &options->plan;
    char *const *command = options->judged.command;
    if (command && !command[0]) {
        die(EXIT_USAGE, "%s: -- needs a command after it", name);
    }
    if (command && (options->variant_names.count || options->plugins.count ||
                    options->thread_counts.count || options->isa)) {
        die(EXIT_USAGE, "%s: --variant, --plugin, --threads and --isa don't go with a command",
            name);
    }
    if (plan->problem != FB_LABEL && (options->connectivity || plan->binary)) {
        die(EXIT_USAGE, "%s: --connectivity and --binary are for label only", name);
    }
    if (plan->problem == FB_SWANS && plan->rows * plan->cols == 1) {
        die(EXIT_USAGE, "%s: a 1x1 lake has no room for two swans", name);
    }
    if (options->out && !*options->out) {
        die(EXIT_USAGE, "%s: --out needs a name", name);
    }
}

static void fill_in_defaults(stress_options *options) {
    const fb_problem_info *problem = fb_problem_describe(options->plan.problem);
    run_limits *limits = &options->judged.limits;
    if (!options->plan.rows) {
        options->plan.past_judge = !options->judged.command && !options->judged.timed;
        options->plan.rows = options->plan.cols = options->plan.past_judge
                                                      ? fb_problem_describe(FB_SWANS)->judge_side
                                                      : problem->judge_side;
    }
    if (limits->seconds == 0) {
        limits->seconds = problem->time_limit_ms / 1000.0;
    }
    if (options->judged.command && limits->memory_mb == 0) {
        limits->memory_mb = problem->memory_limit_mb;
    }
    if (options->judged.command && limits->stack_mb == 0) {
        limits->stack_mb = limits->memory_mb;
    }
}

static stress_options parse(int argc, char **argv, bool hunting) {
    stress_options options = {
        .plan.seed = 1, .judged.timed = hunting, .shard_count = 1, .shrink_seconds = 10};
    int ours = 1;
    while (ours < argc && strcmp(argv[ours], "--") != 0) {
        ours++;
    }
    options.judged.command = ours < argc ? argv + ours + 1 : NULL;
    const struct option *table = long_options + (hunting ? STRESS_ONLY_OPTIONS : 0);
    const char *usage = hunting ? hunt_usage : stress_usage;
    for (int option; (option = next_option(ours, argv, table, usage)) != -1;) {
        take_case_option(option, optarg, &options);
        take_subject_option(option, optarg, &options);
    }
    options.plan.problem = parse_problem(optind < ours ? argv[optind++] : NULL);
    if (optind < ours) {
        die(EXIT_USAGE, "%s: found the extra argument '%s'; a command follows --", argv[0],
            argv[optind]);
    }
    reject_conflicts(argv[0], &options);
    fill_in_defaults(&options);
    return options;
}

stress_options parse_stress_options(int argc, char **argv) {
    return parse(argc, argv, false);
}

stress_options parse_hunt_options(int argc, char **argv) {
    stress_options options = parse(argc, argv, true);
    size_t named =
        options.variant_names.count ? options.variant_names.count : options.plugins.count;
    if (!options.judged.command && named != 1) {
        die(EXIT_USAGE, "hunt: name one variant with --variant, or a command after --");
    }
    if (options.thread_counts.count > 1) {
        die(EXIT_USAGE, "hunt: --threads takes one number");
    }
    return options;
}

void stress_options_free(stress_options *options) {
    text_list_free(&options->inputs);
    text_list_free(&options->variant_names);
    text_list_free(&options->plugins);
    text_list_free(&options->thread_counts);
    roster_free(&options->variants);
    free(options->contenders);
}
