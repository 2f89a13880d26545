/* A test set is the samples, a suite's schedule less its duplicates, and then whichever cases of a
 * search fail a wrong program that passed all those. It is written aside, and moved into place only
 * when it is whole. */
#include "bench/judge/test_sets.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/progress.h"
#include "bench/base/user_text.h"
#include "bench/judge/verdict.h"
#include "generators/cases/edit.h"

#include <errno.h>
#include <glib.h>
#include <inttypes.h>
#include <unistd.h>

/* `sample` or `secret`. */
typedef struct case_folder {
    char *path, *draft; /* the second is hidden inside the first */
    text_list names;    /* of the cases in the draft, without their extensions */
    size_t blank_answers;
} case_folder;

/* A wrong program that the set is meant to fail. */
typedef struct target {
    program prepared;
    char *fate; /* the verdict and the case; NULL while it has passed all */
} target;

typedef struct test_set {
    case_folder samples, secret;
    target *targets;
    size_t target_count, alive;
    size_t refused, refused_full_size;
    uint64_t tried;
} test_set;

/* ---- The folders ---- */

static case_folder open_folder(const char *parent, const char *name) {
    case_folder folder = {.path = g_strdup_printf("%s/%s", parent, name)};
    require_writable_folder(folder.path);
    folder.draft = g_strdup_printf("%s/.floodbench-partial-XXXXXX", folder.path);
    remove_at_end(folder.draft);
    if (!g_mkdtemp(folder.draft)) {
        die(EXIT_MACHINE, "cannot write in %s: %s", folder.path, strerror(errno));
    }
    return folder;
}

static void add_case(case_folder *folder, const char *name, const fb_case *instance) {
    g_autofree char *stem = g_build_filename(folder->path, name, NULL);
    g_autofree char *draft = g_build_filename(folder->draft, name, NULL);
    if (!may_save_case(stem, instance)) {
        die(EXIT_USAGE,
            "%s.in or its answer is in the way, and floodbench did not write it as it stands; move "
            "or remove it, or choose another folder",
            stem);
    }
    save_case(draft, instance);
    text_list_add(&folder->names, name);
    if (!problem_of(instance->input.problem)->has_variants) {
        size_t size;
        g_autofree char *answer = right_output(instance, &size);
        folder->blank_answers += is_blank(answer);
    }
}

/* The old answer goes first, so that it never stands beside the new input. */
static void publish(const case_folder *folder) {
    for (size_t i = 0; i < 2 * folder->names.count; i++) {
        const char *name = folder->names.items[i / 2], *extension = i % 2 ? "ans" : "in";
        g_autofree char *answer = g_strdup_printf("%s/%s.ans", folder->path, name);
        g_autofree char *path = g_strdup_printf("%s/%s.%s", folder->path, name, extension);
        g_autofree char *draft = g_strdup_printf("%s/%s.%s", folder->draft, name, extension);
        if ((unlink(answer) != 0 && errno != ENOENT) || rename(draft, path) != 0) {
            die(EXIT_MACHINE, "cannot write %s: %s", path, strerror(errno));
        }
        adopt_output(path);
    }
}

/* Cases from before may be a setter's own, or an earlier set's. The problem may have changed since
 * that, so those are checked. Frees the folder, but for the draft's name, which is needed at exit.
 */
static void close_folder(case_folder *folder, set_check *check) {
    text_list files = list_folder(folder->path), earlier = {0};
    size_t others = 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i], *name = base_name(path);
        g_autofree char *stem = g_strndup(name, strcspn(name, "."));
        if (g_str_has_suffix(name, ".in") && !holds_text(&folder->names, stem)) {
            others++;
            if (origin_of_file(path) == FILE_OURS) {
                text_list_add(&earlier, path);
            }
        }
    }
    check_set(check, &earlier);
    if (others > 0) {
        printf("note: %s also holds %zu from before; `floodbench check %s` tests them\n",
               folder->path, others, problem_of(check->problem)->argument);
    }
    text_list_free(&files);
    text_list_free(&earlier);
    text_list_free(&folder->names);
    g_free(folder->path);
}

/* ---- The wrong programs ---- */

static void prepare_targets(test_set *set, const suite_request *request) {
    const program_rules rules = {.base = base_limits(problem_of(request->problem)->info)};
    set->target_count = set->alive = request->wrong_programs.count;
    set->targets = g_new0(target, set->target_count);
    for (size_t i = 0; i < set->target_count; i++) {
        program *prepared = &set->targets[i].prepared;
        *prepared = program_prepare(request->wrong_programs.items[i], &rules);
        if (prepared->compile_error) {
            die(EXIT_USAGE, "--kill: %s does not compile:\n%s", prepared->name,
                prepared->compile_error);
        }
    }
}

/* Runs those that are alive, and returns whether one fails. A marginal failure might not happen on
 * the judge's machine, so it is no kill. */
static bool try_targets(test_set *set, const char *name, const fb_case *instance) {
    const size_t alive_before = set->alive;
    set->tried++;
    for (size_t i = 0; i < set->target_count; i++) {
        target *next = &set->targets[i];
        if (next->fate) {
            continue;
        }
        const subject judged = {.program = &next->prepared, .limits = next->prepared.limits};
        judgement result = judge_case(&judged, instance);
        find_margin(&judged, instance, &result);
        if (is_rejection(result.verdict) && !result.marginal) {
            next->fate = g_strdup_printf("%s on %s/%s.in", verdict_name(result.verdict),
                                         set->secret.path, name);
            set->alive--;
        }
    }
    return set->alive < alive_before;
}

static void close_targets(test_set *set) {
    for (size_t i = 0; i < set->target_count; i++) {
        target *next = &set->targets[i];
        g_autofree char *name = copy_printable(next->prepared.name);
        if (next->fate) {
            printf("%s: %s\n", name, next->fate);
        } else {
            printf("%s: not killed: none of the %" PRIu64
                   " cases tried clearly failed it; --seconds looks longer\n",
                   name, set->tried);
        }
        program_free(&next->prepared);
        g_free(next->fate);
    }
    g_free(set->targets);
}

/* ---- The cases ---- */

/* The names do not depend on the seed, so a new set replaces an old one's files. */
static void add_scheduled(test_set *set, const case_plan *plan) {
    case_schedule *schedule = require_schedule(schedule_create_suite(plan));
    const uint64_t end = schedule_opening(schedule);
    g_autofree uint64_t *hashes = g_new(uint64_t, end);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_int64_hash, g_int64_equal);
    progress bar = progress_start();
    for (uint64_t index = 0; index < end; index++) {
        case_name kind;
        fb_case instance = scheduled_case(schedule, index, &kind);
        progress_update(&bar, (double)index / (double)end, kind.text);
        hashes[index] = case_hash(&instance);
        bool is_new = !g_hash_table_contains(seen, &hashes[index]);
        if (is_new && !admit_case(&instance)) {
            set->refused++;
            set->refused_full_size += kind.full_size;
        } else if (is_new) {
            g_hash_table_add(seen, &hashes[index]);
            g_autofree char *name =
                g_strdup_printf("%03" PRIu64 "-%s", index + 1,
                                kind.random ? "random" : g_strdelimit(kind.text, " ", '-'));
            add_case(&set->secret, name, &instance);
            try_targets(set, name, &instance);
        }
        fb_case_free(&instance);
    }
    progress_clear(&bar);
    schedule_free(schedule);
}

/* A setter's own samples are likely to be 1.in and so on, so ours keep clear of those names. */
static void add_samples(test_set *set, const case_plan *plan) {
    fb_case chosen[SAMPLE_COUNT];
    for (size_t i = 0, count = choose_samples(plan, chosen); i < count; i++) {
        g_autofree char *name = g_strdup_printf("generated-%zu", i + 1);
        add_case(&set->samples, name, &chosen[i]);
        fb_case_free(&chosen[i]);
    }
}

/* The search is stress's with another seed, less the full-size cases, whose like are in the set. A
 * find is named by its contents, so that a later run does not replace it. */
static void add_kills(test_set *set, case_plan plan, double seconds) {
    plan.seed = random_mix(plan.seed + 1);
    case_schedule *schedule = require_schedule(schedule_create(&plan));
    progress bar = progress_start();
    for (uint64_t index = 0; set->alive > 0 && seconds_now() < bar.started + seconds; index++) {
        case_name kind;
        fb_case instance = scheduled_case(schedule, index, &kind);
        progress_update(&bar, (seconds_now() - bar.started) / seconds, "searching");
        g_autofree char *name = g_strdup_printf("kill-%010" PRIx64, case_hash(&instance) >> 24);
        if (!kind.full_size && case_is_legal(&instance) && try_targets(set, name, &instance)) {
            add_case(&set->secret, name, &instance);
        }
        fb_case_free(&instance);
    }
    progress_clear(&bar);
    schedule_free(schedule);
}

int write_suite(const suite_request *request) {
    const case_plan plan = judge_plan(request->problem, request->seed);
    test_set set = {0};
    prepare_targets(&set, request);
    set.samples = open_folder(request->folder, "sample");
    set.secret = open_folder(request->folder, "secret");
    add_scheduled(&set, &plan);
    if (set.secret.names.count == 0) {
        die(EXIT_USAGE, "the validator refused every case; `floodbench gen` shows what it says");
    }
    add_samples(&set, &plan);
    if (set.alive > 0) {
        add_kills(&set, plan, request->search_seconds);
    }
    catch_interrupts(); /* from here on, one would leave half of each set */
    publish(&set.samples);
    publish(&set.secret);
    exit_if_interrupted();
    printf("wrote %zu cases to %s and %zu to %s\n", set.samples.names.count, set.samples.path,
           set.secret.names.count, set.secret.path);
    if (set.refused > 0) {
        printf("note: the validator refused %zu more, %zu of them full-size\n", set.refused,
               set.refused_full_size);
    }
    if (set.secret.blank_answers > 0) {
        printf("note: the reference's answer is empty for %zu\n", set.secret.blank_answers);
    }
    set_check earlier = {.problem = request->problem, .quiet = true};
    close_folder(&set.samples, &earlier);
    close_folder(&set.secret, &earlier);
    close_targets(&set);
    return set.alive > 0 ? EXIT_FINDING : earlier.exit_status;
}
