/* Parsing the options of stress and hunt. */
#include "bench/judge/stress/options.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/judge/stress/syntax.h"
#include "bench/subjects/languages/sources.h"
#include "bench/subjects/problems/problem.h"

#include <stdlib.h>
#include <string.h>

static const double most_seconds = 1e7;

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
    } else if (option == OPTION_KEEP_GOING) {
        options->keep_going = true;
    } else if (option == OPTION_SKIP) {
        split_commas(value, &options->skipped_names);
    } else if (option == OPTION_ANY_ASPECT) {
        options->any_aspect = true;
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
    } else {
        take_input_option(option, value, &options->reading);
    }
}

static void take_subject_option(int option, const char *value, stress_options *options) {
    run_limits *limits = &options->rules.given;
    if (option == OPTION_LANGUAGE) {
        options->rules.language = parse_language(value);
    } else if (option == OPTION_TIME_LIMIT) {
        limits->seconds = parse_real("--time-limit", value, 0.001, most_seconds);
    } else if (option == OPTION_MEMORY_LIMIT) {
        limits->memory_mb = parse_real("--memory-limit", value, 1, MOST_MEGABYTES);
    } else if (option == OPTION_STACK_LIMIT) {
        limits->stack_mb = parse_real("--stack-limit", value, 0.125, MOST_MEGABYTES);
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

bool judges_programs(const stress_options *options) {
    return options->command || options->sources.count > 0;
}

const char *failures_folder(const stress_options *options) {
    return options->out ? options->out : "floodbench-failures";
}

static void reject_conflicts(const char *name, const stress_options *options) {
    const problem_row *problem = problem_of(options->plan.problem);
    if (options->command && !options->command[0]) {
        die(EXIT_USAGE, "%s: -- needs a command after it", name);
    }
    if (options->command && options->sources.count > 0) {
        die(EXIT_USAGE, "%s: give sources or a command after --, not both", name);
    }
    if (judges_programs(options) && (options->variant_names.count || options->plugins.count ||
                                     options->thread_counts.count || options->isa)) {
        die(EXIT_USAGE, "%s: --variant, --plugin, --threads and --isa don't go with a program",
            name);
    }
    if (!judges_programs(options) && (!problem->has_variants || options->rules.language)) {
        die(EXIT_USAGE, "%s: %s needs a source, or a command after --", name,
            problem->has_variants ? "--language" : "a described problem");
    }
    if ((options->reading.connectivity && !problem->descriptor->has_connectivity) ||
        (options->plan.binary && !problem->descriptor->has_values)) {
        die(EXIT_USAGE, "%s: --connectivity and --binary are for label only", name);
    }
    const fb_read_options *read = &options->reading.read;
    if ((read->flags || read->background) && (!options->inputs.count || !problem->has_variants)) {
        die(EXIT_USAGE, "%s: the options for reading need --input and a built-in problem", name);
    }
    if (options->out && !*options->out) {
        die(EXIT_USAGE, "%s: --out needs a name", name);
    }
}

static tag_set parse_tag(fb_problem problem, const char *name) {
    char *known = NULL;
    for (size_t bit = 0; tag_name(problem, bit); bit++) {
        if (strcmp(tag_name(problem, bit), name) == 0) {
            free(known);
            return (tag_set)1 << bit;
        }
        add_to_comma_list(&known, "", tag_name(problem, bit));
    }
    die(EXIT_USAGE, "unknown tag '%s'; this problem's tags are %s", name, known);
}

static uint32_t largest_judge_side(void) {
    uint32_t side = 0;
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        uint32_t own = problem_of(problem)->info->judge_side;
        side = own > side ? own : side;
    }
    return side;
}

static void complete_plan(const char *name, stress_options *options) {
    case_plan *plan = &options->plan;
    if (!plan->rows) {
        const case_plan judges = judge_plan(plan->problem, plan->seed);
        plan->past_judge = !judges_programs(options) && !options->variants.timed;
        plan->rows = plan->past_judge ? largest_judge_side() : judges.rows;
        plan->cols = plan->past_judge ? largest_judge_side() : judges.cols;
    }
    fb_error error;
    if (check_plan(plan, &error) != FB_OK) {
        die_with(name, &error);
    }
    for (size_t i = 0; i < options->skipped_names.count; i++) {
        options->skipped_tags |= parse_tag(plan->problem, options->skipped_names.items[i]);
    }
}

static void complete_limits(stress_options *options) {
    options->rules.base = base_limits(problem_of(options->plan.problem)->info);
    options->variants.limits = options->rules.given;
    if (options->variants.limits.seconds == 0) {
        options->variants.limits.seconds = options->rules.base.seconds;
    }
}

static stress_options parse(int argc, char **argv, bool hunting) {
    stress_options options = {
        .plan.seed = 1, .variants.timed = hunting, .shard_count = 1, .shrink_seconds = 10};
    int ours = 1;
    while (ours < argc && strcmp(argv[ours], "--") != 0) {
        ours++;
    }
    options.command = ours < argc ? argv + ours + 1 : NULL;
    const command_syntax *syntax = hunting ? &hunt_syntax : &stress_syntax;
    for (int option; (option = read_option(ours, argv, syntax)) != -1;) {
        take_case_option(option, optarg, &options);
        take_subject_option(option, optarg, &options);
    }
    options.plan.problem = parse_any_problem(optind < ours ? argv[optind++] : NULL);
    for (; optind < ours; optind++) {
        options.is_class |= options.sources.count > 0 || is_folder(argv[optind]);
        add_sources(&options.sources, argv[optind]);
    }
    reject_conflicts(argv[0], &options);
    check_sources(&options.sources, options.rules.language);
    complete_plan(argv[0], &options);
    complete_limits(&options);
    return options;
}

stress_options parse_stress_options(int argc, char **argv) {
    return parse(argc, argv, false);
}

stress_options parse_hunt_options(int argc, char **argv) {
    stress_options options = parse(argc, argv, true);
    size_t variants =
        options.variant_names.count ? options.variant_names.count : options.plugins.count;
    if (variants + options.sources.count + (options.command != NULL) != 1) {
        die(EXIT_USAGE, "hunt: name one source, one variant with --variant, or a command after --");
    }
    if (options.thread_counts.count > 1) {
        die(EXIT_USAGE, "hunt: --threads takes one number");
    }
    return options;
}

void stress_options_free(stress_options *options) {
    text_list_free(&options->sources);
    text_list_free(&options->inputs);
    text_list_free(&options->skipped_names);
    text_list_free(&options->variant_names);
    text_list_free(&options->plugins);
    text_list_free(&options->thread_counts);
    roster_free(&options->known_variants);
    free(options->setups);
}
