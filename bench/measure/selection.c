/* Parsing the options that choose what to measure. */
#include "bench/measure/selection.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/subjects/problems/problem.h"
#include "generators/patterns.h"

#include <unistd.h>

const option_row case_option_rows[] = {
    {OPTION_PATTERN, "pattern", "P,..",
     "Only these patterns: see `list patterns`. Default: all, or none beside `--input`."},
    {OPTION_INPUT, "input", "FILE",
     "An input, map or image of your own, or a folder of them as a data set. May be repeated, or "
     "followed by more files."},
    {OPTION_SIZE, "size", "RxC,..", "The patterns' sizes. Default: 1000x1000 and 1500x1500."},
    {OPTION_SEED, "seed", "N", "The seed of the patterns. Default: 1."},
    {OPTION_CONNECTIVITY, "connectivity", "4|8|4,8",
     "`label`: either or both. With 8, cells that share only a corner touch. Default: 4."},
    {OPTION_BINARY, "binary", NULL,
     "`label`: leave out the many-valued patterns, and give a file's foreground one value."},
    {OPTION_ROUNDS, "rounds", "N",
     "Samples of each contender on each case, at least 2. Default: 5."},
    {OPTION_TIME_LIMIT, "time-limit", "S",
     "Stop a call after S seconds. Default: 2, and less for `naive`."},
    {0}};

const option_row variant_option_rows[] = {
    {OPTION_VARIANT, "variant", "V,..",
     "Only these variants, and the plug-ins: see `list variants`. Default: all."},
    {OPTION_THREADS, "threads", "N,..",
     "The thread counts of threaded variants. Default: 1 and all cores."},
    {OPTION_ISA, "isa", "SET,..",
     "Instruction sets, such as `portable` or `avx2`. Each is a contender. Default: the best that "
     "this CPU has."},
    {OPTION_PLUGIN, "plugin", "FILE.so",
     "Add a variant of your own. `FILE.so:name=N,KEY=VALUE` renames it and passes it parameters. "
     "May be repeated."},
    {0}};

selection selection_start(void) {
    return (selection){.seed = PATTERN_DEFAULT_SEED};
}

bool holds_number(const uint32_t *numbers, size_t count, uint32_t number) {
    for (size_t i = 0; i < count; i++) {
        if (numbers[i] == number) {
            return true;
        }
    }
    return false;
}

bool holds_size(const selection *chosen, grid_size size) {
    for (size_t i = 0; i < chosen->size_count; i++) {
        if (chosen->sizes[i].rows == size.rows && chosen->sizes[i].cols == size.cols) {
            return true;
        }
    }
    return false;
}

static size_t next_place(size_t *count) {
    if (*count == MOST_LISTED) {
        die(EXIT_USAGE, "a list of sizes or thread counts holds at most %d", MOST_LISTED);
    }
    return (*count)++;
}

static void add_text(text_list *list, const char *text) {
    if (!holds_text(list, text)) {
        text_list_add(list, text);
    }
}

static void add_number(uint32_t *numbers, size_t *count, uint64_t number) {
    if (!holds_number(numbers, *count, (uint32_t)number)) {
        numbers[next_place(count)] = (uint32_t)number;
    }
}

static void take_list_item(int option, const char *item, selection *chosen) {
    if (option == OPTION_VARIANT || option == OPTION_PATTERN) {
        add_text(option == OPTION_VARIANT ? &chosen->variants : &chosen->patterns, item);
    } else if (option == OPTION_THREADS) {
        add_number(chosen->threads, &chosen->thread_count,
                   parse_whole("--threads", item, 1, FB_MAX_THREADS));
    } else if (option == OPTION_ISA) {
        add_number(chosen->isas, &chosen->isa_count, parse_isa(item));
    } else if (option == OPTION_CONNECTIVITY) {
        input_options parsed = {0};
        take_input_option(option, item, &parsed);
        add_number(chosen->connectivities, &chosen->connectivity_count, parsed.connectivity);
    } else if (!holds_size(chosen, parse_size(item))) {
        chosen->sizes[next_place(&chosen->size_count)] = parse_size(item);
    }
}

static void take_list(int option, const char *value, selection *chosen) {
    text_list items = {0};
    (option == OPTION_PATTERN ? split_patterns : split_commas)(value, &items);
    for (size_t i = 0; i < items.count; i++) {
        take_list_item(option, items.items[i], chosen);
    }
    text_list_free(&items);
}

void take_selection_option(int option, const char *value, selection *chosen) {
    switch (option) {
    case OPTION_VARIANT:
    case OPTION_PATTERN:
    case OPTION_THREADS:
    case OPTION_CONNECTIVITY:
    case OPTION_SIZE:
    case OPTION_ISA:
        take_list(option, value, chosen);
        break;
    case OPTION_INPUT:
        add_text(&chosen->inputs, value);
        break;
    case OPTION_PLUGIN:
        add_text(&chosen->plugins, value);
        break;
    case OPTION_SEED:
        chosen->seed = parse_whole("--seed", value, 0, UINT64_MAX);
        break;
    case OPTION_BINARY:
        chosen->binary = true;
        break;
    case OPTION_ROUNDS:
        chosen->rounds = (unsigned)parse_whole("--rounds", value, 2, 1000);
        break;
    case OPTION_TIME_LIMIT:
        chosen->time_limit = parse_real("--time-limit", value, 0.001, 86400);
        break;
    default:
        take_input_option(option, value, &chosen->reading);
    }
}

void choose_threads(selection *chosen, const char *list) {
    chosen->thread_count = 0;
    take_list(OPTION_THREADS, list, chosen);
}

void take_last_argument(int argc, char **argv, selection *chosen) {
    for (; optind < argc; optind++) {
        const char *word = argv[optind];
        bool is_file = chosen->inputs.count > 0 && access(word, F_OK) == 0;
        if (!chosen->has_problem && (!is_file || fb_problem_find(word))) {
            chosen->has_problem = true;
            chosen->problem = parse_problem(word);
        } else if (is_file) {
            add_text(&chosen->inputs, word);
        } else {
            die(EXIT_USAGE, "%s: found the extra argument '%s', expected one problem", argv[0],
                word);
        }
    }
}

bool selects_problem(const selection *chosen, fb_problem problem) {
    return !chosen->has_problem || chosen->problem == problem;
}

bool selected_problem(const selection *chosen, size_t index, fb_problem *problem) {
    *problem = chosen->has_problem ? chosen->problem : (fb_problem)index;
    return index < (chosen->has_problem ? 1 : FB_PROBLEM_COUNT);
}

fb_problem files_problem(const selection *chosen) {
    return chosen->has_problem ? chosen->problem : fb_image_descriptor()->problem;
}

void require_use_of_connectivity(const selection *chosen) {
    if (chosen->connectivity_count > 0 &&
        !problem_of(files_problem(chosen))->descriptor->has_connectivity) {
        die(EXIT_USAGE, "--connectivity is only for %s", fb_image_descriptor()->info->name);
    }
}

void selection_free(selection *chosen) {
    text_list_free(&chosen->variants);
    text_list_free(&chosen->patterns);
    text_list_free(&chosen->inputs);
    text_list_free(&chosen->plugins);
}
