/* A test set is the samples and, for each size, a suite's schedule less its duplicates. To those
 * come the cases of a search that fail a wrong program which passed the rest. All are written
 * aside. The ones that are kept are moved into place only when the set is whole. */
#include "bench/judge/package.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/progress.h"
#include "generators/cases/edit.h"

#include <errno.h>
#include <inttypes.h>
#include <unistd.h>

/* ---- The folders ---- */

char *secret_folder_name(const suite_request *request, size_t index) {
    const size_t count = request->sizes.count;
    return count > 1 ? g_strdup_printf("secret/subtask%0*zu", count > 9 ? 2 : 1, index + 1)
                     : g_strdup("secret");
}

static char *data_path(const suite_request *request, const char *name) {
    return g_strconcat(request->folder, request->package ? "/data/" : "/", name, NULL);
}

static void open_folder(test_set *set, const char *name) {
    case_folder *folder = &set->folders[set->folder_count++];
    folder->path = data_path(set->request, name);
    folder->cases = g_array_new(FALSE, FALSE, sizeof(set_case));
    require_writable_folder(folder->path);
    folder->draft = g_strdup_printf("%s/.floodbench-partial-XXXXXX", folder->path);
    remove_at_end(folder->draft);
    if (!g_mkdtemp(folder->draft)) {
        die(EXIT_MACHINE, "cannot write in %s: %s", folder->path, strerror(errno));
    }
}

/* Takes over the name and the verdicts. `kind` is NULL for a sample. */
static void add_case(test_set *set, case_folder *folder, set_case entry, const fb_case *instance,
                     const case_name *kind) {
    g_autofree char *stem = g_build_filename(folder->path, entry.name, NULL);
    g_autofree char *draft = g_build_filename(folder->draft, entry.name, NULL);
    if (!may_save_case(stem, instance)) {
        die(EXIT_USAGE,
            "%s.in or its answer is in the way, and floodbench did not write it as it stands; move "
            "or remove it, or choose another folder",
            stem);
    }
    save_case(draft, instance);
    g_autofree char *answer_path = g_strconcat(draft, ".ans", NULL);
    size_t size = 0;
    g_autofree char *answer = read_whole_file(answer_path, &size);
    set->largest_answer = MAX(set->largest_answer, size);
    entry.blank_answer = answer && is_blank(answer);
    entry.kept = true;
    if (kind && set->request->cases > 0) {
        entry.full_size = kind->full_size;
        entry.traits = case_traits(instance, kind, hash_bytes(0, answer, size));
    }
    g_array_append_val(folder->cases, entry);
}

/* The old answer goes first, so that it never stands beside the new input. */
static void publish(const case_folder *folder, GHashTable *written) {
    for (size_t i = 0; i < 2 * (size_t)folder->cases->len; i++) {
        const char *name = case_at(folder, i / 2)->name, *extension = i % 2 ? "ans" : "in";
        if (!case_at(folder, i / 2)->kept) {
            continue;
        }
        g_autofree char *answer = g_strdup_printf("%s/%s.ans", folder->path, name);
        g_autofree char *draft = g_strdup_printf("%s/%s.%s", folder->draft, name, extension);
        char *path = g_strdup_printf("%s/%s.%s", folder->path, name, extension);
        if ((unlink(answer) != 0 && errno != ENOENT) || rename(draft, path) != 0) {
            die(EXIT_MACHINE, "cannot write %s: %s", path, strerror(errno));
        }
        adopt_output(path);
        g_hash_table_add(written, path);
    }
}

/* Whether the file is a scheduled case or a subtask's settings, as floodbench wrote them. A case
 * counts as one with its answer. */
static bool is_generated(const char *path) {
    if (!g_regex_match_simple("/([0-9]{3}-[^/]*\\.in|testdata\\.yaml)$", path, G_REGEX_RAW, 0)) {
        return false;
    }
    g_auto(GStrv) answers = answer_files(path);
    return origin_of_file(path) == FILE_OURS &&
           (!answers[0] || (!answers[1] && origin_of_file(answers[0]) == FILE_OURS));
}

/* A set with a chosen number, size or kind of cases replaces the earlier one whole. Other cases
 * from before stay. The problem may have changed since then, so those that we wrote are checked. */
static void sort_out_earlier(const suite_request *request, const char *name, GHashTable *written,
                             set_check *check) {
    const bool replaces =
        request->cases || request->skipped_tags || request->sizes.count > 0 || request->package;
    g_autofree char *folder = data_path(request, name);
    text_list files = list_folder(folder), ours = {0};
    size_t others = 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i];
        if (g_hash_table_contains(written, path)) {
            continue;
        }
        if (replaces && is_generated(path)) {
            g_auto(GStrv) answers = answer_files(path);
            g_autofree char *parent = g_path_get_dirname(path);
            if (answers[0]) {
                remove_output(answers[0]);
            }
            remove_output(path);
            rmdir(parent); /* only if that was the last file of a subtask */
        } else if (g_str_has_suffix(path, ".in")) {
            others++;
            if (origin_of_file(path) == FILE_OURS) {
                text_list_add(&ours, path);
            }
        }
    }
    check_set(check, &ours);
    if (others > 0) {
        printf("note: %s also holds %zu from before; `floodbench check %s %s` tests them\n", folder,
               others, problem_of(check->problem)->argument, folder);
    }
    text_list_free(&files);
    text_list_free(&ours);
}

/* The draft's name stays, since it is needed at exit. */
static void close_folder(case_folder *folder) {
    for (size_t i = 0; i < folder->cases->len; i++) {
        set_case *next = case_at(folder, i);
        g_free(next->name);
        g_free(next->verdicts);
        g_clear_pointer(&next->traits, g_array_unref);
    }
    g_array_unref(folder->cases);
    g_free(folder->path);
}

/* ---- The cases ---- */

static bool is_wanted(const test_set *set, const fb_case *instance, uint64_t hash) {
    const tag_set skipped = set->request->skipped_tags;
    return !g_hash_table_contains(set->seen, &hash) && !(skipped && case_tags(instance) & skipped);
}

/* The names do not depend on the seed, so a new set replaces an old one's files. */
static void add_scheduled(test_set *set, case_folder *folder, const case_plan *plan) {
    case_schedule *schedule = require_schedule(schedule_create_suite(plan));
    const uint64_t end = schedule_opening(schedule);
    progress bar = progress_start();
    for (uint64_t index = 0; index < end; index++) {
        case_name kind;
        fb_case instance = scheduled_case(schedule, index, &kind);
        progress_update(&bar, (double)index / (double)end, kind.text);
        const uint64_t hash = case_hash(&instance);
        const bool wanted = is_wanted(set, &instance, hash);
        if (wanted && !admit_case(&instance)) {
            set->refused++;
            set->refused_full_size += kind.full_size;
        } else if (wanted) {
            g_hash_table_add(set->seen, g_memdup2(&hash, sizeof hash));
            set_case entry = {
                g_strdup_printf("%03" PRIu64 "-%s", index + 1, kind.random ? "random" : kind.text),
                .verdicts = try_programs(set, &instance, set->request->cases > 0)};
            g_strdelimit(entry.name, " ", '-');
            add_case(set, folder, entry, &instance, &kind);
        }
        fb_case_free(&instance);
    }
    progress_clear(&bar);
    schedule_free(schedule);
}

/* The search is stress's with another seed, less the full-size cases, whose like are in the set. A
 * find is named by its contents, so that a later run does not replace it. */
static void add_kills(test_set *set, case_folder *folder, case_plan plan) {
    const double seconds = set->request->search_seconds;
    plan.seed = random_mix(plan.seed + 1);
    case_schedule *schedule = require_schedule(schedule_create(&plan));
    progress bar = progress_start();
    size_t survivors = count_survivors(set);
    for (uint64_t index = 0; survivors > 0 && seconds_now() < bar.started + seconds; index++) {
        case_name kind;
        fb_case instance = scheduled_case(schedule, index, &kind);
        progress_update(&bar, (seconds_now() - bar.started) / seconds, "searching");
        const uint64_t hash = case_hash(&instance);
        if (!kind.full_size && is_wanted(set, &instance, hash) && case_is_legal(&instance)) {
            set_case entry = {.verdicts = try_programs(set, &instance, false)};
            if (count_survivors(set) < survivors) {
                survivors = count_survivors(set);
                entry.name = g_strdup_printf("kill-%010" PRIx64, hash >> 24);
                add_case(set, folder, entry, &instance, &kind);
            } else {
                g_free(entry.verdicts);
            }
        }
        fb_case_free(&instance);
    }
    progress_clear(&bar);
    schedule_free(schedule);
}

static case_plan plan_of_size(const suite_request *request, size_t index) {
    case_plan plan = judge_plan(request->problem, request->seed + index);
    plan.size = request->sizes.count > 0 ? request->sizes.items[index] : plan.size;
    return plan;
}

/* Each subtask judges the programs afresh. A slow one is meant to pass the small ones, so only the
 * last searches for kills. */
static void add_secret(test_set *set, size_t index, size_t count) {
    const suite_request *request = set->request;
    const case_plan plan = plan_of_size(request, index);
    case_folder *folder = &set->folders[1 + index];
    forget_failures(set);
    add_scheduled(set, folder, &plan);
    if (folder->cases->len == 0) {
        die(EXIT_USAGE, "no case of %s is left: %s", fb_size_text(plan.size).text,
            set->refused > 0 ? "the validator refused them; `floodbench gen` shows what it says"
                             : "each has a skipped tag, or is in a smaller subtask");
    }
    if (index + 1 == count && count_survivors(set) > 0) {
        add_kills(set, folder, plan);
    }
    if (request->cases > 0) {
        choose_cases(&plan, case_at(folder, 0), folder->cases->len, set->program_count,
                     (request->cases + index) / count);
    }
}

/* A setter's own samples are likely to be 1.in and so on, so ours keep clear of those names. A
 * judge runs them first, so they can decide a program's verdict, unless only subtasks count. */
static void add_samples(test_set *set) {
    const case_plan plan = plan_of_size(set->request, 0);
    const bool judged = set->request->package && set->request->sizes.count <= 1;
    fb_case chosen[SAMPLE_COUNT];
    const size_t count = choose_samples(&plan, set->request->skipped_tags, chosen);
    for (size_t i = 0; i < count; i++) {
        const set_case entry = {g_strdup_printf("generated-%zu", i + 1),
                                .verdicts = judged ? try_programs(set, &chosen[i], false) : NULL};
        add_case(set, &set->folders[0], entry, &chosen[i], NULL);
        fb_case_free(&chosen[i]);
    }
}

static void print_counts(const test_set *set) {
    size_t blank = 0, secret = 0;
    for (size_t i = 0; i < set->folder_count; i++) {
        const case_folder *folder = &set->folders[i];
        size_t kept = 0;
        for (size_t j = 0; j < folder->cases->len; j++) {
            kept += case_at(folder, j)->kept;
            blank += case_at(folder, j)->kept && case_at(folder, j)->blank_answer && i > 0;
        }
        secret += i > 0 ? kept : 0;
        printf(i == 0 ? "wrote %zu cases to %s" : " and %zu to %s", kept, folder->path);
    }
    putchar('\n');
    if (secret < set->request->cases) {
        printf("note: there were only %zu different cases to choose from\n", secret);
    }
    if (set->refused > 0) {
        printf("note: the validator refused %zu more, %zu of them full-size\n", set->refused,
               set->refused_full_size);
    }
    if (blank > 0) {
        printf("note: the reference's answer is empty for %zu\n", blank);
    }
}

static int write_set(const suite_request *request) {
    const size_t size_count = MAX(request->sizes.count, 1);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    test_set set = {request, .seen = seen};
    prepare_programs(&set);
    open_folder(&set, "sample");
    for (size_t i = 0; i < size_count; i++) {
        g_autofree char *name = secret_folder_name(request, i);
        open_folder(&set, name);
    }
    add_samples(&set);
    for (size_t i = 0; i < size_count; i++) {
        add_secret(&set, i, size_count);
    }
    settle_fates(&set);
    GArray *draft =
        request->package ? draft_package(request, set.programs, set.largest_answer) : NULL;

    catch_interrupts(); /* from here on, one would leave half of each set */
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < set.folder_count; i++) {
        publish(&set.folders[i], written);
    }
    print_counts(&set);
    if (draft) {
        publish_package(request, draft, written);
    }
    exit_if_interrupted();
    set_check earlier = {.problem = request->problem, .quiet = true};
    sort_out_earlier(request, "sample", written, &earlier);
    sort_out_earlier(request, "secret", written, &earlier);
    for (size_t i = 0; i < set.folder_count; i++) {
        close_folder(&set.folders[i]);
    }
    return close_programs(&set) ? earlier.exit_status : EXIT_FINDING;
}

int write_suite(const suite_request *request) {
    if (!request->package) {
        return write_set(request);
    }
    suite_request whole = *request;
    whole.wrong_programs = programs_to_package(request);
    const int exit_status = write_set(&whole);
    text_list_free(&whole.wrong_programs);
    return exit_status;
}
