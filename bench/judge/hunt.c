/* The end of a hunt: the find is timed afresh against the slowest patterns, in rounds that
 * alternate them, and saved with an account. No time from the search enters the claim. */
#include "bench/judge/hunt.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/base/user_text.h"
#include "bench/judge/test_sets.h"
#include "bench/results/statistics.h"
#include "generators/cases/edit.h"

#include <glib.h>
#include <inttypes.h>

enum { MANY_FINALISTS = 5, MANY_ROUNDS = 15 };

typedef struct finalist {
    sized_recipe sized;
    fb_case instance;
    double seconds[MANY_ROUNDS], median;
} finalist;

typedef struct final_round {
    finalist finalists[MANY_FINALISTS]; /* the find comes first */
    size_t finalist_count, rounds, wins;
    const finalist *worst_pattern;
    const finalist *slowest; /* the find only if it is clearly slower than that pattern */
    double baseline_seconds; /* of bfs on the slowest; 0 for a program */
} final_round;

/* By chance alone, the find would be slower than a pattern in all but two of 15 rounds once in 270
 * hunts, and in all of 7 once in 128. */
enum { FIND = 0, FEW_FINALISTS = 3, LOSSES_IN_MANY_ROUNDS = 2, FEW_ROUNDS = 7 };
static const double longest_time_for_many_rounds = 0.05;

static void time_finalists(hunt *state, final_round *final) {
    for (size_t round = 0; round < final->rounds; round++) {
        progress_update(&state->bar, 1, "timing afresh");
        for (size_t turn = 0; turn < final->finalist_count; turn++) {
            finalist *next = &final->finalists[(round + turn) % final->finalist_count];
            next->seconds[round] = time_case(state, &next->sized, &next->instance, round == 0);
        }
    }
    for (size_t i = 0; i < final->finalist_count; i++) {
        final->finalists[i].median = median_of(final->finalists[i].seconds, final->rounds);
    }
}

static void decide(final_round *final) {
    const finalist *find = &final->finalists[FIND], *worst = find + 1;
    bool is_pattern = false;
    for (const finalist *rival = find + 1; rival < find + final->finalist_count; rival++) {
        is_pattern |= case_hash(&rival->instance) == case_hash(&find->instance);
        worst = rival->median > worst->median ? rival : worst;
    }
    for (size_t round = 0; round < final->rounds; round++) {
        final->wins += find->seconds[round] > worst->seconds[round];
    }
    size_t needed = final->rounds - (final->rounds == MANY_ROUNDS ? LOSSES_IN_MANY_ROUNDS : 0);
    final->worst_pattern = worst;
    final->slowest = !is_pattern && final->wins >= needed ? find : worst;
}

static void time_baseline(const hunt *state, final_round *final) {
    hunt_request request = *state->request;
    request.judged.variants =
        &(contender){.name = "bfs", .threads = 1, .variant = fb_variant_find("bfs")};
    hunt baseline = {.request = &request};
    double seconds[MANY_ROUNDS] = {0};
    for (size_t round = 0; round < final->rounds; round++) {
        seconds[round] =
            time_case(&baseline, &final->slowest->sized, &final->slowest->instance, false);
    }
    final->baseline_seconds = baseline.ending.verdict ? 0 : median_of(seconds, final->rounds);
}

/* False if the hunt ended meanwhile. */
static bool hold_final(hunt *state, const timed_recipe *find, const timed_recipe *survey,
                       final_round *final) {
    bool quick = find->seconds < longest_time_for_many_rounds;
    *final = (final_round){.finalist_count = quick ? MANY_FINALISTS : FEW_FINALISTS,
                           .rounds = quick ? MANY_ROUNDS : FEW_ROUNDS};
    while (survey[final->finalist_count - 2].seconds == 0) { /* a pattern that could not be timed */
        final->finalist_count--;
    }
    for (size_t i = 0; i < final->finalist_count; i++) {
        finalist *next = &final->finalists[i];
        next->sized = i == FIND ? find->sized : survey[i - 1].sized;
        if (!make_case(state, &next->sized, &next->instance)) {
            exit_if_interrupted();
            die(EXIT_USAGE, "hunt: the patterns don't fit this size");
        }
    }
    time_finalists(state, final);
    if (state->ending.verdict != VERDICT_ACCEPTED) {
        return false;
    }
    decide(final);
    if (!state->request->judged.program) {
        time_baseline(state, final);
    }
    return true;
}

/* ---- Telling and saving ---- */

static void print_outcome(FILE *stream, const hunt *state, const final_round *final) {
    const subject *judged = &state->request->judged;
    double slowest = final->slowest->median;
    double worst = final->worst_pattern->median;
    g_autofree char *name = judged->program ? copy_printable(base_name(judged->program->name))
                                            : describe_variant(judged->variants);
    g_autofree char *size = describe_size(&final->slowest->instance);
    fprintf(stream, "hunted: %s on %s, %s; %" PRIu64 " inputs tried\n", name,
            problem_of(state->request->plan.problem)->info->name, size, state->tried);
    fprintf(stream, "worst pattern: %s, %.3f ms\n", final->worst_pattern->sized.recipe.pattern,
            worst * 1e3);
    if (final->slowest == final->worst_pattern) {
        fprintf(stream, "find: none%s, so that pattern is saved\n",
                state->tried ? " that is clearly slower"
                             : ": timing the patterns took all of --seconds");
    } else {
        fprintf(stream,
                "find: %.3f ms, %.2fx that pattern's time (slower in %zu of %zu fresh rounds)\n",
                slowest * 1e3, slowest / worst, final->wins, final->rounds);
    }
    if (final->baseline_seconds > 0) {
        fprintf(stream, "bfs there: %.3f ms, so %s takes %.2fx the time of bfs\n",
                final->baseline_seconds * 1e3, judged->variants->variant->name,
                slowest / final->baseline_seconds);
    }
}

static void print_account(FILE *stream, const hunt *state, const final_round *final,
                          const sized_recipe *sized) {
    if (final) {
        print_outcome(stream, state, final);
    } else if (state->ending.verdict == VERDICT_INTERRUPTED) {
        fputs("interrupted: this is the slowest input so far, not timed afresh\n", stream);
    } else {
        fprintf(stream, "the hunt ended with the verdict: %s\n",
                verdict_name(state->ending.verdict));
    }
    fputs("made from:\n", stream);
    const case_plan plan = plan_of(state, sized);
    print_recipe(stream, &plan, &sized->recipe);
}

void require_room_for_find(const char *path) {
    if (!*base_name(path) || is_folder(path)) {
        die(EXIT_USAGE, "hunt: --out takes a file, but %s is a folder", path);
    }
    if (!is_written_directly(path)) {
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *account = g_strconcat(path, ".txt", NULL);
        require_writable_folder(folder);
        claim_output(path);
        claim_output(account);
    }
}

/* Prints the account of the case, and writes it beside the case unless that went to a device.
 * `final` is NULL if the hunt ended early. An interrupted hunt replaces no earlier find. */
static void save_find(const hunt *state, const final_round *final, const sized_recipe *sized,
                      const fb_case *instance) {
    const char *out = state->request->out;
    bool aside = state->ending.verdict == VERDICT_INTERRUPTED && origin_of_file(out) != FILE_ABSENT;
    g_autofree char *path = g_strconcat(out, aside ? ".partial" : "", NULL);
    print_account(stdout, state, final, sized);
    fflush(stdout);
    atomic_file input = output_open(path);
    write_case(input.stream, path, instance);
    output_commit(&input);
    if (!is_written_directly(path)) {
        g_autofree char *account_path = g_strconcat(path, ".txt", NULL);
        atomic_file account = output_open(account_path);
        print_account(account.stream, state, final, sized);
        output_commit(&account);
        printf("saved: %s, and this account in %s\n", path, account_path);
    }
}

static void confirm_and_save(hunt *state, const timed_recipe *find, const timed_recipe *survey) {
    final_round final;
    if (hold_final(state, find, survey, &final)) {
        progress_clear(&state->bar);
        save_find(state, &final, &final.slowest->sized, &final.slowest->instance);
    }
    for (size_t i = 0; i < final.finalist_count; i++) {
        fb_case_free(&final.finalists[i].instance);
    }
}

/* A failure is as much a find as a slow case. An interrupted search keeps its best. */
static void report_early_end(hunt *state, const timed_recipe *find) {
    bool failed = state->ending.verdict != VERDICT_INTERRUPTED;
    const sized_recipe *sized = failed ? &state->last : &find->sized;
    fb_case instance;
    progress_clear(&state->bar);
    if ((!failed && state->tried == 0) || !make_case(state, sized, &instance)) {
        return;
    }
    if (is_rejection(state->ending.verdict)) {
        measure_failure_rate(&state->request->judged, &instance, &state->ending);
    }
    if (failed) {
        print_verdict(&state->request->judged, &state->ending, "a hunted input", &instance);
        print_errors(stdout, &state->ending);
        print_language_hint(&state->request->judged, state->ending.verdict);
    }
    save_find(state, NULL, sized, &instance);
    if (failed) {
        print_replay(&state->request->judged, &state->ending, &instance, state->request->out);
    }
    fb_case_free(&instance);
}

int run_hunt(const hunt_request *request) {
    hunt state = {.request = request, .bar = progress_start()};
    g_autofree timed_recipe *survey = survey_patterns(&state);
    if (state.ending.verdict == VERDICT_ACCEPTED && survey[0].seconds == 0) {
        die(EXIT_USAGE, "hunt: %s",
            request->judged.program ? "no pattern makes a legal case at this size"
                                    : "the variant supports none of the patterns");
    }
    timed_recipe find = climb(&state, survey, state.bar.started + request->seconds);
    if (state.ending.verdict == VERDICT_ACCEPTED) {
        confirm_and_save(&state, &find, survey);
    }
    if (state.ending.verdict != VERDICT_ACCEPTED) {
        report_early_end(&state, &find);
    }
    return is_rejection(state.ending.verdict)           ? EXIT_FINDING
           : state.ending.verdict == VERDICT_NOT_JUDGED ? EXIT_USAGE
                                                        : EXIT_FINE;
}
