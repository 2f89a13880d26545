/* floodbench hunt: searches, confirms the find, and saves it with an account. */
#include "bench/judge/stress/commands.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/user_text.h"
#include "bench/judge/stress/final_round.h"
#include "bench/judge/stress/findings.h"
#include "bench/judge/suite/saved_cases.h"
#include "bench/subjects/problems/problem.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const double default_seconds = 30;

/* Every account has this line, which tells it from someone else's file of the same name. */
#define RECIPE_HEADING "made from:\n"

static void print_outcome(FILE *stream, const hunt *state, const final_round *final) {
    const subject *judged = &state->judged;
    double slowest = final->slowest->median;
    double worst = final->worst_pattern->median;
    char *name = judged->program ? copy_printable(base_name(judged->program->name))
                                 : describe_setup(judged->setups);
    char *size = describe_size(&final->slowest->instance);
    fprintf(stream, "hunted: %s on %s, %s; %" PRIu64 " inputs tried\n", name,
            problem_of(state->options->plan.problem)->info->name, size, state->tried);
    fprintf(stream, "worst pattern: %s, %.3f ms\n", final->worst_pattern->sized.recipe.pattern,
            worst * 1e3);
    if (final->slowest == final->worst_pattern) {
        fputs("find: none that is clearly slower, so that pattern is saved\n", stream);
    } else {
        fprintf(stream,
                "find: %.3f ms, %.2fx that pattern's time (slower in %zu of %zu fresh rounds)\n",
                slowest * 1e3, slowest / worst, final->wins, final->rounds);
    }
    if (final->baseline_seconds > 0) {
        fprintf(stream, "bfs there: %.3f ms, so %s takes %.2fx the time of bfs\n",
                final->baseline_seconds * 1e3, judged->setups->entry->variant->name,
                slowest / final->baseline_seconds);
    }
    free(name);
    free(size);
}

static const char *out_path(const stress_options *options) {
    return options->out ? options->out : "floodbench-hunt.in";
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
    fputs(RECIPE_HEADING, stream);
    const case_plan plan = plan_of(state, sized);
    print_recipe(stream, &plan, &sized->recipe);
}

static bool is_device(const char *path) {
    struct stat status;
    return (strncmp(path, "/dev/", 5) == 0 && strncmp(path, "/dev/shm/", 9) != 0) ||
           (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

/* Prints the account of the case, and writes it beside the case unless that went to a device.
 * `final` is NULL if the hunt ended early. */
static void save_find(const hunt *state, const final_round *final, const sized_recipe *sized,
                      const fb_case *instance) {
    const char *path = out_path(state->options);
    print_account(stdout, state, final, sized);
    fflush(stdout);
    save_input(path, instance);
    if (is_device(path)) {
        return;
    }
    char *note_path = format_text("%s.txt", path);
    atomic_file note = atomic_open(note_path);
    print_account(note.stream, state, final, sized);
    atomic_commit(&note);
    printf("saved: %s, and this account in %s\n", path, note_path);
    free(note_path);
}

static void confirm_and_save(hunt *state, const timed_recipe *find, const timed_recipe *survey) {
    final_round final;
    if (hold_final(state, find, survey, &final)) {
        progress_clear(&state->bar);
        save_find(state, &final, &final.slowest->sized, &final.slowest->instance);
    }
    final_round_free(&final);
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
    if (failed) {
        print_verdict(&state->judged, &state->ending, "a hunted input", &instance);
        print_errors(stdout, &state->ending);
        print_language_hint(state->options, &state->judged, state->ending.verdict);
    }
    save_find(state, NULL, sized, &instance);
    if (failed) {
        print_replay(state->options, &state->judged, &state->ending, &instance,
                     out_path(state->options));
    }
    fb_case_free(&instance);
}

/* The user names the input's file, but not the account's. */
static void require_no_stranger_beside(const char *path) {
    char *note_path = format_text("%s.txt", path), *text = read_whole_file(note_path, NULL);
    if (text ? !strstr(text, "\n" RECIPE_HEADING) : errno != ENOENT) {
        die(EXIT_USAGE,
            "hunt: %s is in the way, and floodbench did not write it; move it or choose another "
            "--out",
            note_path);
    }
    free(text);
    free(note_path);
}

static void require_room_for_find(const char *path) {
    struct stat status;
    if (!*base_name(path) || (stat(path, &status) == 0 && S_ISDIR(status.st_mode))) {
        die(EXIT_USAGE, "hunt: --out takes a file, but %s is a folder", path);
    }
    char *folder = format_text("%.*s.", (int)(base_name(path) - path), path);
    if (!is_device(path)) {
        require_writable_folder(folder);
        require_no_stranger_beside(path);
    }
    free(folder);
}

static int hunt_subject(const stress_options *options, subject judged) {
    hunt state = {.options = options, .judged = judged, .bar = progress_start()};
    warn_of_small_stack((uint64_t)(judged.limits.stack_mb * MEGABYTE));
    timed_recipe *survey = survey_patterns(&state);
    if (state.ending.verdict == VERDICT_ACCEPTED && survey[0].seconds == 0) {
        die(EXIT_USAGE, "hunt: %s",
            judged.program ? "no pattern makes a legal case at this size"
                           : "the variant supports none of the patterns");
    }
    double seconds = options->seconds > 0 ? options->seconds : default_seconds;
    timed_recipe find = climb(&state, survey, state.bar.started + seconds);
    if (state.ending.verdict == VERDICT_ACCEPTED) {
        confirm_and_save(&state, &find, survey);
    }
    if (state.ending.verdict != VERDICT_ACCEPTED) {
        report_early_end(&state, &find);
    }
    free(survey);
    return state.ending.verdict == VERDICT_ACCEPTED ? EXIT_FINE : EXIT_FINDING;
}

int run_hunt(const stress_options *options) {
    require_room_for_find(out_path(options));
    if (!judges_programs(options)) {
        return hunt_subject(options, options->variants);
    }
    program prepared = options->command
                           ? program_from_command(options->command, &options->rules)
                           : program_prepare(options->sources.items[0], &options->rules);
    int exit_status = EXIT_FINDING;
    if (prepared.compile_error) {
        print_compile_error(&prepared);
    } else {
        print_limits(&prepared);
        exit_status =
            hunt_subject(options, (subject){.program = &prepared, .limits = prepared.limits});
    }
    program_free(&prepared);
    return exit_status;
}
