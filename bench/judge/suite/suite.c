/* A test set is the samples, a suite's schedule less its duplicates, and then whichever cases of a
 * search fail a wrong program that passed all those. */
#include "bench/judge/suite/suite.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/progress.h"
#include "bench/judge/suite/samples.h"
#include "bench/judge/suite/saved_cases.h"
#include "bench/judge/suite/targets.h"
#include "generators/cases/edit.h"
#include "generators/cases/schedule.h"

#include <inttypes.h>
#include <stdlib.h>

typedef struct secret_set {
    char *folder;
    target_list targets;
    size_t written, refused, refused_full_size;
    uint64_t tried;
} secret_set;

static case_schedule *require_schedule(case_schedule *schedule) {
    if (!schedule) {
        die(EXIT_MACHINE, "out of memory");
    }
    return schedule;
}

static fb_case scheduled(case_schedule *schedule, uint64_t index, case_name *name) {
    fb_case instance;
    fb_error error;
    if (schedule_case(schedule, index, &instance, name, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    return instance;
}

static bool already_written(const uint64_t *hashes, size_t count, uint64_t hash) {
    while (count > 0 && hashes[count - 1] != hash) {
        count--;
    }
    return count > 0;
}

/* The name does not depend on the seed, so a new suite replaces an old one's files. */
static char *secret_stem(const char *folder, uint64_t index, case_name name) {
    for (char *space; (space = strchr(name.text, ' '));) {
        *space = '-';
    }
    return format_text("%s/%03u-%s", folder, (unsigned)index + 1,
                       name.random ? "random" : name.text);
}

static void write_scheduled(const case_plan *plan, secret_set *set) {
    case_schedule *schedule = require_schedule(schedule_create_suite(plan));
    uint64_t end = schedule_opening(schedule), *hashes = allocate_zeroed(end, sizeof *hashes);
    progress bar = progress_start();
    for (uint64_t index = 0; index < end; index++) {
        case_name name;
        fb_case instance = scheduled(schedule, index, &name);
        progress_update(&bar, (double)index / (double)end, name.text);
        uint64_t hash = case_hash(&instance);
        bool is_new = !already_written(hashes, set->written, hash);
        if (is_new && !admit_case(&instance)) {
            set->refused++;
            set->refused_full_size += name.full_size;
        } else if (is_new) {
            hashes[set->written++] = hash;
            char *stem = secret_stem(set->folder, index, name);
            save_case(stem, &instance);
            try_targets(&set->targets, &instance, stem);
            free(stem);
        }
        fb_case_free(&instance);
    }
    set->tried = set->written;
    progress_clear(&bar);
    free(hashes);
    schedule_free(schedule);
}

/* The search is stress's with another seed, less the full-size cases, whose like are in the set. A
 * find is named by its contents, so that a later run does not replace it. */
static void search_for_kills(case_plan plan, double seconds, secret_set *set) {
    plan.seed = random_mix(plan.seed + 1);
    case_schedule *schedule = require_schedule(schedule_create(&plan));
    progress bar = progress_start();
    for (uint64_t index = 0; set->targets.alive > 0 && seconds_now() < bar.started + seconds;
         index++) {
        case_name name;
        fb_case instance = scheduled(schedule, index, &name);
        progress_update(&bar, (seconds_now() - bar.started) / seconds, "searching");
        if (!name.full_size && case_is_legal(&instance)) {
            char *stem =
                format_text("%s/kill-%010" PRIx64, set->folder, case_hash(&instance) >> 24);
            set->tried++;
            if (try_targets(&set->targets, &instance, stem)) {
                save_case(stem, &instance);
                set->written++;
            }
            free(stem);
        }
        fb_case_free(&instance);
    }
    progress_clear(&bar);
    schedule_free(schedule);
}

/* Cases from before may be a setter's own, or an earlier set's that no longer fit the problem. */
static void print_notes(const suite_request *request, const secret_set *set) {
    if (set->refused > 0) {
        printf("note: the validator refused %zu more, %zu of them full-size\n", set->refused,
               set->refused_full_size);
    }
    text_list present = list_case_files(set->folder);
    if (present.count > set->written) {
        printf("note: %s also holds %zu from before; `floodbench check %s` tests them\n",
               set->folder, present.count - set->written, problem_of(request->problem)->argument);
    }
    text_list_free(&present);
}

bool write_suite(const suite_request *request) {
    if (!*request->folder) {
        die(EXIT_USAGE, "--suite needs the name of a folder");
    }
    const case_plan plan = judge_plan(request->problem, request->seed);
    char *samples = format_text("%s/sample", request->folder);
    secret_set set = {.folder = format_text("%s/secret", request->folder),
                      .targets = prepare_targets(request->problem, &request->wrong_programs)};
    make_folders(samples);
    make_folders(set.folder);
    write_scheduled(&plan, &set);
    if (set.written == 0) {
        die(EXIT_USAGE, "the validator refused every case; `floodbench gen` shows what it says");
    }
    size_t sample_count = write_samples(&plan, samples);
    if (set.targets.alive > 0) {
        search_for_kills(plan, request->search_seconds, &set);
    }
    printf("wrote %zu cases to %s and %zu to %s\n", sample_count, samples, set.written, set.folder);
    print_notes(request, &set);
    print_fates(&set.targets, set.tried);
    bool all_fail = set.targets.alive == 0;
    target_list_free(&set.targets);
    free(samples);
    free(set.folder);
    return all_fail;
}
