/* A suite is a few samples, then a campaign's opening with fewer of its small cases, then the first
 * of its random ones. */
#include "bench/stress/suite.h"

#include "bench/stress/case_files.h"
#include "bench/support/diagnostics.h"
#include "bench/support/files.h"
#include "bench/support/memory.h"
#include "bench/support/progress.h"
#include "generators/cases/cases.h"
#include "generators/cases/edit.h"

#include <stdlib.h>
#include <string.h>

enum { SAMPLE_COUNT = 3, SMALL_CASE_STEP = 4, RANDOM_CASE_COUNT = 16 };

/* A setter's own samples are likely to be 1.in and so on, which must survive. */
static void write_samples(const case_plan *plan, const char *folder) {
    for (uint32_t number = 1; number <= SAMPLE_COUNT; number++) {
        random_stream random = random_start(~plan->seed, number);
        fb_case instance;
        fb_error error;
        if (random_case(plan, 2 + number, 3 + 2 * number, &random, &instance, &error) != FB_OK) {
            die_with(NULL, &error);
        }
        char *stem = format_text("%s/generated-%u", folder, number);
        save_case(stem, &instance);
        free(stem);
        fb_case_free(&instance);
    }
}

static bool already_written(const uint64_t *hashes, size_t count, uint64_t hash) {
    while (count > 0 && hashes[count - 1] != hash) {
        count--;
    }
    return count > 0;
}

/* The name does not depend on the seed, so a new suite replaces an old one's files. */
static char *secret_stem(const char *folder, uint64_t index, bool random, case_name name) {
    for (char *space; (space = strchr(name.text, ' '));) {
        *space = '-';
    }
    return format_text("%s/%03u-%s", folder, (unsigned)index + 1, random ? "random" : name.text);
}

static size_t write_secrets(const case_plan *plan, const char *folder) {
    uint64_t opening = opening_length(plan), end = opening + RANDOM_CASE_COUNT;
    uint64_t *hashes = allocate_zeroed(end, sizeof *hashes);
    size_t written = 0;
    progress bar = progress_start();
    for (uint64_t index = 0; index < end;
         index += index < TINY_CASE_COUNT + AWKWARD_CASE_COUNT ? SMALL_CASE_STEP : 1) {
        fb_case instance;
        case_name name;
        fb_error error;
        if (campaign_case(plan, index, &instance, &name, &error) != FB_OK) {
            die_with(NULL, &error);
        }
        progress_update(&bar, (double)index / (double)end, name.text);
        uint64_t hash = case_hash(&instance);
        if (!already_written(hashes, written, hash)) {
            hashes[written++] = hash;
            char *stem = secret_stem(folder, index, index >= opening, name);
            save_case(stem, &instance);
            free(stem);
        }
        fb_case_free(&instance);
    }
    progress_clear(&bar);
    free(hashes);
    return written;
}

void write_suite(fb_problem problem, const char *folder, uint64_t seed) {
    if (!*folder) {
        die(EXIT_USAGE, "--suite needs the name of a folder");
    }
    uint32_t side = fb_problem_describe(problem)->judge_side;
    const case_plan plan = {.problem = problem, .rows = side, .cols = side, .seed = seed};
    char *samples = format_text("%s/sample", folder), *secrets = format_text("%s/secret", folder);
    make_folders(samples);
    make_folders(secrets);
    write_samples(&plan, samples);
    size_t count = write_secrets(&plan, secrets);
    printf("wrote %d cases to %s and %zu to %s\n", SAMPLE_COUNT, samples, count, secrets);
    free(samples);
    free(secrets);
}
