/* Reading --input's files and folders, and drawing from the schedule. */
#include "bench/judge/stress/supply.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/judge/suite/saved_cases.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/edit.h"

#include <inttypes.h>
#include <stdlib.h>

static fb_case read_file(const stress_options *options, const char *path) {
    fb_problem problem = options->plan.problem;
    if (!problem_of(problem)->has_variants) {
        return read_case(problem, path);
    }
    input_options reading = options->reading;
    reading.read.flags |= FB_READ_WIDE;
    fb_case instance = load_case(problem, path, &reading);
    uint32_t cell_bytes = fb_descriptor(instance.input.problem)->cell_bytes;
    if (cell_bytes > 1 && judges_programs(options)) {
        die(EXIT_USAGE,
            "%s: has values past a byte, but a program gets one character for each cell", path);
    }
    if (cell_bytes > sizeof(uint32_t)) {
        die(EXIT_USAGE, "%s: stress takes values of up to 32 bits", path);
    }
    return instance;
}

static void add_file(case_supply *supply, const char *path) {
    const stress_options *options = supply->options;
    supply->files = reallocate(supply->files, supply->paths.count + 1, sizeof *supply->files);
    fb_case *added = &supply->files[supply->paths.count];
    *added = read_file(options, path);
    added->input.connectivity = options->reading.connectivity;
    text_list_add(&supply->paths, path);
    char *disagreement = answer_file_disagreement(path, added);
    if (disagreement) {
        warning("%s; the verdict goes by our answer", disagreement);
    }
    free(disagreement);
}

case_supply supply_open(const stress_options *options) {
    case_supply supply = {.options = options, .schedule = schedule_create(&options->plan)};
    if (!supply.schedule) {
        die(EXIT_MACHINE, "out of memory");
    }
    for (size_t i = 0; i < options->inputs.count; i++) {
        text_list paths = list_case_files(options->inputs.items[i]);
        for (size_t j = 0; j < paths.count; j++) {
            add_file(&supply, paths.items[j]);
        }
        text_list_free(&paths);
    }
    return supply;
}

void supply_close(case_supply *supply) {
    for (size_t i = 0; i < supply->paths.count; i++) {
        fb_case_free(&supply->files[i]);
    }
    free(supply->files);
    text_list_free(&supply->paths);
    schedule_free(supply->schedule);
}

supplied_case generate_case(const case_supply *supply, uint64_t index) {
    supplied_case made = {0};
    case_name name;
    fb_error error;
    if (schedule_case(supply->schedule, index, &made.instance, &name, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    made.full_size = name.full_size;
    made.refused = !admit_case(&made.instance);
    if (made.refused) {
        fb_case_free(&made.instance);
        return made;
    }
    made.instance.input.connectivity = supply->options->reading.connectivity;
    made.origin = format_text("case %" PRIu64 " of seed %" PRIu64 ", %s", index + 1,
                              supply->options->plan.seed, name.text);
    return made;
}

supplied_case supply_case(const case_supply *supply, uint64_t index) {
    if (!supply->files) {
        return generate_case(supply, index);
    }
    supplied_case copied = {.origin = copy_printable(supply->paths.items[index])};
    fb_error error;
    if (case_copy(&supply->files[index], &copied.instance, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    return copied;
}
