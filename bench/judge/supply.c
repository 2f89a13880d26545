/* Reading --input's files and folders, and drawing from the schedules. */
#include "bench/judge/campaign.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"
#include "bench/judge/test_sets.h"

#include <glib.h>
#include <inttypes.h>

static fb_case read_file(const case_supply *supply, size_t index) {
    const user_input *file = &supply->files.items[index];
    fb_case instance;
    fb_error error;
    if (read_input(&supply->files, file, &instance, &error) != FB_OK) {
        die_with(file->path, &error);
    }
    return instance;
}

static void require_fitting_cells(const stress_request *request, const user_input *file) {
    if (file->shape.cell_bytes > 1 && request->for_programs) {
        die(EXIT_USAGE,
            "%s: has values past a byte, but a program gets one character for each cell",
            file->path);
    }
    if (file->shape.cell_bytes > sizeof(uint32_t)) {
        die(EXIT_USAGE, "%s: stress takes values of up to 32 bits", file->path);
    }
}

/* Our own answers are right. A description's reference is no surer than the answer file. */
static void check_answer_files(const case_supply *supply, size_t index) {
    fb_case instance = read_file(supply, index);
    g_autofree char *disagreement = answer_disagreement(supply->files.items[index].path, &instance);
    fb_case_free(&instance);
    if (disagreement && !problem_of(supply->files.problem)->has_variants) {
        die(EXIT_USAGE, "%s; that file or the reference is at fault", disagreement);
    }
    if (disagreement) {
        warning("%s; the verdict goes by our answer", disagreement);
    }
}

case_supply supply_open(const stress_request *request) {
    case_supply supply = {request, .schedules = g_new(case_schedule *, request->plan_count)};
    for (size_t i = 0; i < request->plan_count; i++) {
        supply.schedules[i] = require_schedule(schedule_create(&request->plans[i]));
        supply.opening =
            MAX(supply.opening, schedule_opening(supply.schedules[i]) * request->plan_count);
    }
    const fb_problem problem = request->chosen->problem;
    supply.files = find_user_inputs(&request->chosen->inputs);
    if (examine_inputs(&supply.files, request->chosen, problem) > 0) {
        die(EXIT_USAGE, "stress: nothing is judged unless every file of --input can be read");
    }
    for (size_t i = 0; i < supply.files.count; i++) {
        if (problem_of(problem)->has_variants) {
            require_fitting_cells(request, &supply.files.items[i]);
        }
        if (supply.files.items[i].answer_path) {
            check_answer_files(&supply, i);
        }
    }
    supply.opening = supply.files.count > 0 ? supply.files.count : supply.opening;
    return supply;
}

void supply_close(case_supply *supply) {
    for (size_t i = 0; i < supply->request->plan_count; i++) {
        schedule_free(supply->schedules[i]);
    }
    g_free(supply->schedules);
    input_list_free(&supply->files);
}

supplied_case supply_case(const case_supply *supply, uint64_t index) {
    supplied_case made = {0};
    if (supply->files.count > 0) {
        made.instance = read_file(supply, index);
        made.origin = copy_printable(supply->files.items[index].path);
        return made;
    }
    size_t count = supply->request->plan_count;
    case_name name;
    made.instance = scheduled_case(supply->schedules[index % count], index / count, &name);
    made.full_size = name.full_size;
    made.refused = !admit_case(&made.instance);
    if (made.refused) {
        fb_case_free(&made.instance);
    } else {
        made.origin = format_text("case %" PRIu64 " of seed %" PRIu64 ", %s", index + 1,
                                  supply->request->plans[index % count].seed, name.text);
    }
    return made;
}
