/* Parts are sorted by machine. Those of one machine must be of one build and method, and have no
 * case in common, so no samples of different parts are ever mixed. */
#include "bench/results/merge.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/user_text.h"
#include "bench/results/fields.h"
#include "bench/results/folder.h"

#include <glib.h>
#include <string.h>

typedef struct part {
    char *folder;
    results all;
    size_t machine;
} part;

typedef struct part_list {
    part *items;
    size_t count, machine_count;
    bool whole;
} part_list;

static _Noreturn void refuse(const part *first, const part *second, const char *reason,
                             const char *detail) {
    g_autofree char *printable = copy_printable(detail);
    die(EXIT_USAGE, "cannot merge %s and %s: %s%s", first->folder, second->folder, reason,
        printable);
}

/* ---- Reading and checking the parts ---- */

static void require_joinable(const part *first, const part *second) {
    const run_facts *one = &first->all.run, *other = &second->all.run;
    char *difference = build_difference(&first->all, &second->all);
    if (difference) {
        refuse(first, second, "they are of different builds; ", difference);
    }
    if ((difference = method_difference(one, other))) {
        refuse(first, second, "they are of different methods; ", difference);
    }
    if (one->shard_count != other->shard_count ||
        (one->shard_count && one->plan_hash != other->plan_hash)) {
        refuse(first, second, "they are not shards of one run", "");
    }
    if (one->shard_count && one->shard == other->shard) {
        refuse(first, second, "a shard is there twice: ",
               g_strdup_printf("%u of %u", one->shard, one->shard_count));
    }
    if (*one->missing_shards || *other->missing_shards) {
        refuse(first, second, "one is merged from too few shards; give the shards themselves", "");
    }
}

/* Takes over `folder` and `all`. */
static void add_part(part_list *parts, char *folder, const results *all) {
    parts->items = g_renew(part, parts->items, parts->count + 1);
    part *added = &parts->items[parts->count++];
    *added = (part){folder, *all, parts->machine_count};
    for (const part *other = parts->items; other < added; other++) {
        g_autofree char *difference = machine_difference(&other->all.run, &all->run);
        if (!difference &&
            (added->machine == parts->machine_count || added->machine == other->machine)) {
            added->machine = other->machine;
            require_joinable(other, added);
        }
    }
    parts->machine_count = MAX(parts->machine_count, added->machine + 1);
    if (all->run.interrupted || *all->run.missing_shards) {
        warning("the run in %s has not finished", folder);
        parts->whole = false;
    }
}

static void read_folder(part_list *parts, const char *folder) {
    results all;
    results_error error;
    if (!results_load(folder, &all, &error)) {
        if (folder_has_results(folder)) {
            die(EXIT_USAGE, "%s", error.message);
        }
        warning("%s", error.message);
        parts->whole = false;
        return;
    }
    if (strcmp(all.run.mode, "race") == 0) {
        die(EXIT_USAGE, "%s holds a race, and merge takes only runs of bench", folder);
    }
    g_autofree char *run_file = g_build_filename(folder, "run.json", NULL);
    g_autofree char *journal = g_build_filename(folder, JOURNAL_NAME, NULL);
    protect_input(run_file);
    all.run.interrupted |= g_file_test(journal, G_FILE_TEST_EXISTS);
    g_autofree results *others = g_steal_pointer(&all.other_machines);
    const size_t other_count = all.other_machine_count;
    all.other_machine_count = 0;
    add_part(parts, g_strdup(folder), &all);
    for (size_t i = 0; i < other_count; i++) {
        add_part(parts, g_strdup_printf("%s/" OTHER_MACHINE_FOLDER, folder, i + 2), &others[i]);
    }
}

/* Of the run that `like` is a shard of: "2, 5 of 8", or "". Free it. */
static char *missing_shards(const part_list *parts, const part *like, bool on_any_machine) {
    const run_facts *run = &like->all.run;
    g_autofree bool *found = g_new0(bool, run->shard_count + 1);
    for (size_t i = 0; i < parts->count; i++) {
        const part *each = &parts->items[i];
        const run_facts *other = &each->all.run;
        if ((on_any_machine || each->machine == like->machine) &&
            other->shard_count == run->shard_count && other->plan_hash == run->plan_hash) {
            found[MIN(other->shard, run->shard_count)] = true;
        }
    }
    GString *list = g_string_new("");
    for (uint32_t shard = 1; shard <= run->shard_count; shard++) {
        if (!found[shard]) {
            g_string_append_printf(list, list->len ? ", %u" : "%u", shard);
        }
    }
    // NOLINTNEXTLINE(clang-analyzer-unix.Malloc): the analyzer does not see g_autofree
    if (list->len > 0) {
        g_string_append_printf(list, " of %u", run->shard_count);
    }
    return g_string_free(list, false);
}

/* ---- Joining one machine's parts ---- */

typedef struct placed_case {
    const part *from;
    size_t index;
    uint32_t first_sitting; /* of its part, among the joined ones */
} placed_case;

/* The sort is stable, so cases without numbers stay as they came. */
static int by_number(const void *first, const void *second) {
    const placed_case *left = first, *right = second;
    uint32_t one = left->from->all.cases[left->index].number;
    uint32_t other = right->from->all.cases[right->index].number;
    return (one > other) - (one < other);
}

static void copy_case(results *joined, const GArray *order, size_t place) {
    const placed_case *next = &g_array_index(order, placed_case, place);
    const results *from = &next->from->all;
    result_case facts = from->cases[next->index];
    const size_t twin = find_case(joined, &facts);
    if (twin != NO_INDEX && g_array_index(order, placed_case, twin).from != next->from) {
        refuse(g_array_index(order, placed_case, twin).from, next->from,
               "`bench --resume` adds to a case, and both have ", facts.input);
    }
    facts.number = 0;
    const size_t index = results_add_case(joined, &facts);
    for (size_t who = 0; who < from->contender_count; who++) {
        const measurement *found = find_measurement(from, next->index, who);
        if (found) {
            measurement copy = *found;
            copy.case_index = index;
            copy.contender_index = results_add_contender(joined, &from->contenders[who]);
            if (copy.anchor_sample_count > 0) {
                copy.anchor_index =
                    results_add_contender(joined, &from->contenders[copy.anchor_index]);
            }
            copy.sitting += next->first_sitting;
            results_add_measurement(joined, &copy);
        }
    }
}

/* A folder of an older format was one sitting. */
static void join_facts(results *joined, const results *from) {
    const sitting only = {from->run.command, from->run.date, from->run.seconds,
                          from->run.other_load};
    for (size_t i = 0; i < MAX(from->sitting_count, 1); i++) {
        const sitting *next = from->sitting_count ? &from->sittings[i] : &only;
        results_add_sitting(joined, next);
        results_time_sitting(joined, next->seconds, next->other_load);
    }
    for (size_t i = 0; i < from->skipped_count; i++) {
        bool known = false;
        for (size_t k = 0; k < joined->skipped_count; k++) {
            known |= strcmp(joined->skipped[k].name, from->skipped[i].name) == 0;
        }
        if (!known) {
            results_add_skipped(joined, from->skipped[i].name, from->skipped[i].reason);
        }
    }
    results_adopt_plugins(joined, from);
    joined->run.interrupted |= from->run.interrupted;
    joined->run.precision = joined->run.precision == from->run.precision ? from->run.precision : 0;
}

static results start_joined(part_list *parts, const part *first) {
    g_autofree char *here = missing_shards(parts, first, false);
    g_autofree char *anywhere = missing_shards(parts, first, true);
    if (*anywhere) {
        warning("missing shards: %s", anywhere);
        parts->whole = false;
    } else if (*here) {
        warning("the machine of %s lacks shards %s, which ran on another", first->folder, here);
    }
    results joined = {.run = first->all.run};
    joined.run.missing_shards = *here ? here : joined.run.missing_shards;
    joined.run.shard = joined.run.shard_count = 0;
    record_own(&run_form, &joined);
    return joined;
}

static results join_machine(part_list *parts, size_t machine, raw_records *raw) {
    results joined = {0};
    g_autoptr(GArray) order = g_array_new(false, false, sizeof(placed_case));
    for (size_t j = 0; j < parts->count; j++) {
        const part *next = &parts->items[j];
        if (next->machine != machine) {
            continue;
        }
        joined = joined.sitting_count ? joined : start_joined(parts, next);
        for (size_t i = 0; i < next->all.case_count; i++) {
            const placed_case placed = {next, i, (uint32_t)joined.sitting_count};
            g_array_append_val(order, placed);
        }
        join_facts(&joined, &next->all);
        raw_records_load(raw, next->folder);
    }
    g_array_sort(order, by_number);
    for (size_t i = 0; i < order->len; i++) {
        copy_case(&joined, order, i);
    }
    return joined;
}

bool merge_folders(char *const *folders, size_t count, const char *out) {
    part_list parts = {.whole = true};
    for (size_t i = 0; i < count; i++) {
        read_folder(&parts, folders[i]);
    }
    if (parts.count == 0) {
        die(EXIT_USAGE, "there is nothing to merge");
    }
    g_autofree raw_records *raw = g_new0(raw_records, parts.machine_count);
    results merged = join_machine(&parts, 0, raw);
    merged.other_machines = g_new(results, parts.machine_count - 1);
    for (size_t i = 1; i < parts.machine_count; i++) {
        merged.other_machines[merged.other_machine_count++] = join_machine(&parts, i, &raw[i]);
        g_autofree char *difference =
            machine_difference(&merged.run, &merged.other_machines[i - 1].run);
        g_autofree char *printable = copy_printable(difference);
        warning("machine %zu is kept apart from the first (%s)", i + 1, printable);
    }
    results_prepare(out);
    results_deliver(out, &merged, raw, parts.whole ? NULL : "incomplete");
    results_free(&merged);
    for (size_t i = 0; i < parts.count; i++) {
        raw_records_free(&raw[parts.items[i].machine]);
        results_free(&parts.items[i].all);
        g_free(parts.items[i].folder);
    }
    g_free(parts.items);
    return parts.whole;
}
