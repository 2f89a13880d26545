/* floodbench stress: a campaign for the variants, for a command, or for each source. */
#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/outputs.h"
#include "bench/base/user_text.h"
#include "bench/cli/commands.h"
#include "bench/cli/judging.h"
#include "bench/judge/test_sets.h"

#include <glib.h>
#include <inttypes.h>

typedef struct stress_line {
    stress_request request;
    text_list skipped;
    const char *out;
} stress_line;

static void take_shard(const command_option *option, const char *text, void *field) {
    stress_request *request = field;
    g_auto(GStrv) parts = g_strsplit(text, "/", 2);
    if (g_strv_length(parts) != 2) {
        die(EXIT_USAGE, "--%s takes I/N, such as 1/4, not '%s'", option->name, text);
    }
    request->shard_count = parse_whole("--shard's N", parts[1], 1, UINT32_MAX);
    request->shard = parse_whole("--shard's I", parts[0], 1, request->shard_count) - 1;
}

static const command_option options[] = {
    {"seconds", "S",
     "Stop after this long. Default: 10, but not before every edge case and pattern has run.",
     INTO(stress_line, request.seconds), .least = 0.001, .most = MOST_SECONDS},
    {"cases", "N", "Stop after the first N cases.", INTO(stress_line, request.cases), .least = 1},
    {"repeat", "N",
     "Try each case N times, to catch a failure that comes and goes, such as a race.",
     INTO(stress_line, request.repeat), .least = 1},
    {"shard", "I/N", "Run only every Nth case, starting with case I.",
     PARSED_INTO(stress_line, request, take_shard)},
    {.shared = &input_option, .help = "These are judged in place of generated cases."},
    {"keep-going", NULL,
     "Go on after a failure, group the failures by kind, and shrink one of each.",
     INTO(stress_line, request.keep_going)},
    {"skip", "TAG,..", "Leave out the cases with one of these tags, such as `day-0`.",
     INTO(stress_line, skipped), .split = split_commas},
    {"shrink-seconds", "S", "The time for shrinking a failure. Default: 10.",
     INTO(stress_line, request.shrink_seconds), .most = MOST_SECONDS},
    {"out", "DIR", "Where failures and `verdicts.csv` go. Default: `floodbench-failures`.",
     INTO(stress_line, out)},
    {.shared = &size_option,
     .help = "No case is larger. Default: the judge's largest, and 1500x1500 for the variants."},
    {.shared = &seed_option},
    {.shared = &connectivity_option,
     .help = "Default: 4 for a program, or 6 on a volume; all for the variants."},
    {.shared = &binary_option},
    {0}};

static const command_option variant_options[] = {
    {.shared = &variant_option, .help = "Default: all, with the peers."},
    {.shared = &plugin_option},
    {.shared = &threads_option, .help = "Default: 1, 2, 3, 7 and all cores."},
    {.shared = &isa_option, .help = "Default: each that this CPU has."},
    {0}};

enum { READING_SECTION = 2 };

static const command_line syntax = {
    .operands = "PROBLEM [SOURCE|DIR]... [OPTION]... [-- COMMAND [ARGUMENT]...]",
    .about = "Judges source files, or `COMMAND`, on standard input and output. With neither, it "
             "tests the variants. A failing case is shrunk and saved, and the exit status is 1. "
             "`PROBLEM` may be the path of a description. `COMMAND` gets its arguments as given, "
             "with no shell. Programs run with your rights: this is no sandbox. See "
             "`docs/stress.md`.",
    .sections = {{.options = options},
                 {.heading = "Limits", .options = limit_options},
                 [READING_SECTION] = {.heading = "Reading the files of `--input`",
                                      .options = reading_options},
                 {.heading = "Without a program", .options = variant_options}},
    .takes_command = true};

/* The variants are held to more than a judge asks for. */
static void choose_variant_defaults(selection *chosen) {
    const uint32_t counts[] = {1, 2, 3, 7, default_thread_count()};
    for (size_t i = 0, usual = chosen->threads.count ? 0 : COUNT_OF(counts); i < usual; i++) {
        number_list_add(&chosen->threads, counts[i]);
    }
    for (uint32_t isa = FB_ISA_PORTABLE, end = chosen->isas.count ? 0 : FB_ISA_COUNT; isa < end;
         isa++) {
        if (fb_isa_available((fb_isa)isa)) {
            number_list_add(&chosen->isas, isa);
        }
    }
    if (!chosen->connectivities.count && fb_descriptor(chosen->problem)->has_connectivity) {
        chosen->connectivities = (number_list){{4, 8, 6, 18, 26}, 5};
    }
    if (!chosen->sizes.count) {
        size_list_add(&chosen->sizes, fb_flat_shape(1500, 1500));
    }
}

/* Without --size, the connectivities say whether the cases are flat, volumes or both. */
static void plan_volumes(const selection *chosen, case_plan *plan) {
    const number_list *given = &chosen->connectivities;
    const size_t flat = (size_t)number_list_has(given, 4) + number_list_has(given, 8);
    plan->with_volumes = flat < given->count;
    if (plan->with_volumes && flat == 0) {
        *plan = plan_of_volumes(plan);
    }
}

static int stress_one(const case_supply *supply, char **command) {
    const selection *chosen = supply->request->chosen;
    contender_list variants =
        command ? (contender_list){0} : choose_contenders(chosen, ALL_VARIANTS);
    subject judged = variants_subject(chosen, variants.items, variants.count);
    judged.repeat = supply->request->repeat;
    catch_interrupts();
    score result = command ? stress_program(supply, program_from_command(command, &chosen->rules))
                           : stress_subject(supply, &judged);
    score_free(&result);
    contender_list_free(&variants);
    return result.exit_status;
}

/* Shards may share a folder. */
static char *verdicts_path(const stress_request *request, const char *ending) {
    return request->shard_count == 1
               ? g_strdup_printf("%s/verdicts%s", request->folder, ending)
               : g_strdup_printf("%s/verdicts-%" PRIu64 "-of-%" PRIu64 "%s", request->folder,
                                 request->shard + 1, request->shard_count, ending);
}

/* Every file has its row from the start. The rows go to a partial table after each program, so that
 * a run which is cut short loses none, and replaces no finished table. */
static int stress_sources(const case_supply *supply, judged_programs *programs, bool saves) {
    const stress_request *request = supply->request;
    g_autofree char *path = verdicts_path(request, ".csv");
    g_autofree char *partial = verdicts_path(request, ".partial.csv");
    if (saves) {
        claim_output(path);
        claim_output(partial);
    }
    text_list *paths = &programs->sources;
    const size_t count = paths->count;
    for (size_t i = 0; i < programs->left_out.count; i++) {
        text_list_add_once(paths, programs->left_out.items[i]);
    }
    g_autofree score *scores = g_new(score, paths->count);
    for (size_t i = 0; i < paths->count; i++) {
        scores[i] = (score){.verdict = VERDICT_NOT_JUDGED,
                            .exit_status = EXIT_USAGE,
                            .detail = g_strdup(i < count ? "the run ended before its turn"
                                                         : "its extension is no known language's")};
    }
    catch_interrupts();
    for (size_t i = 0; i < count && !interrupted(); i++) {
        if (request->is_class) {
            g_autofree char *name = copy_printable(short_name(paths, i));
            printf("== %s (%zu of %zu)\n", name, i + 1, count);
            fflush(stdout);
        }
        score_free(&scores[i]);
        scores[i] =
            stress_program(supply, program_try_prepare(paths->items[i], &request->chosen->rules));
        fputs(request->is_class ? "\n" : "", stdout);
        if (saves) {
            save_scoreboard(partial, paths, scores);
        }
    }
    const bool finished = !interrupted();
    if (saves && finished) {
        save_scoreboard(path, paths, scores);
        remove_output(partial);
    }
    if (request->is_class) {
        print_scoreboard(paths, scores);
        printf("saved: %s\n", finished ? path : partial);
    }
    int exit_status = EXIT_FINE;
    for (size_t i = 0; i < paths->count; i++) {
        exit_status = MAX(exit_status, scores[i].exit_status);
        score_free(&scores[i]);
    }
    return exit_status;
}

int stress_command(int argc, char **argv) {
    selection chosen = default_selection();
    stress_line given = {.request = {&chosen, .shard_count = 1, .shrink_seconds = 10}};
    stress_request *request = &given.request;
    parsed_line line = parse_command_line(argc, argv, &syntax, &given, &chosen);
    judged_programs programs = take_judged_programs(argv[0], &line, &chosen);
    if (line.given[READING_SECTION] &&
        (!chosen.inputs.count || !problem_of(chosen.problem)->has_variants)) {
        die(EXIT_USAGE, "stress: the options for reading need --input and a built-in problem");
    }
    if (given.out && !*given.out) {
        die(EXIT_USAGE, "stress: --out needs a name");
    }
    /* The variants run on more threads than there are cores, and threads that spin would hold up
     * the one that has work. */
    use_clean_environment(argv, programs.any ? IDLE_THREADS_SPIN : IDLE_THREADS_SLEEP);
    const bool any_size = chosen.sizes.count == 0;
    if (!programs.any) {
        choose_variant_defaults(&chosen);
    }
    g_autofree case_plan *plans = plan_sizes(argv[0], &chosen, true, &request->plan_count);
    plans->past_judge = any_size && !programs.any;
    if (any_size) {
        plan_volumes(&chosen, plans);
    }
    request->plans = plans;
    request->for_programs = programs.any;
    request->is_class = programs.is_class;
    request->skipped_tags = tags_named(chosen.problem, &given.skipped);
    request->folder = given.out ? given.out : "floodbench-failures";
    keep_reference_faults_in(request->folder);

    case_supply supply = supply_open(request);
    const bool saves_table = given.out || programs.is_class;
    if (saves_table) {
        require_writable_folder(request->folder);
    }
    int exit_status = programs.sources.count > 0 ? stress_sources(&supply, &programs, saves_table)
                                                 : stress_one(&supply, programs.command);
    supply_close(&supply);
    judged_programs_free(&programs);
    text_list_free(&given.skipped);
    selection_clear(&chosen);
    exit_if_interrupted();
    return exit_status;
}
