/* floodbench hunt: a search for each combination of the sizes, connectivities and variants given.
 */
#include "bench/judge/hunt.h"
#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/files.h"
#include "bench/cli/commands.h"
#include "bench/cli/judging.h"

#include <glib.h>

static const command_option options[] = {
    {"seconds", "S", "How long each search lasts. Every pattern is timed anyway. Default: 30.",
     INTO(hunt_request, seconds), .least = 0.001, .most = MOST_SECONDS},
    {"any-aspect", NULL,
     "Also vary the grid's shape, from one row to one column, at the same number of cells.",
     INTO(hunt_request, any_aspect)},
    {"out", "FILE",
     "Where the input goes, with its recipe in `FILE.txt`. Several hunts number their files. "
     "Default: `floodbench-hunt.in`.",
     INTO(hunt_request, out)},
    {.shared = &size_option, .help = "Default: the judge's largest."},
    {.shared = &seed_option},
    {.shared = &connectivity_option, .help = "Default: 4."},
    {.shared = &binary_option},
    {0}};

static const command_option variant_options[] = {
    {.shared = &variant_option, .help = "Default: the plug-ins."},
    {.shared = &plugin_option},
    {.shared = &threads_option, .help = "Default: all cores."},
    {.shared = &isa_option, .help = "Default: the best that this CPU has."},
    {0}};

static const command_line syntax = {
    .operands = "PROBLEM [OPTION]... (SOURCE | --variant V | -- COMMAND [ARGUMENT]...)",
    .about = "Searches for the input that makes a program or a variant slowest, and times the find "
             "afresh against the worst pattern. Lists give a hunt for each combination. `PROBLEM` "
             "may be the path of a description. Programs run with your rights: this is no sandbox. "
             "See `docs/hunt-and-race.md`.",
    .sections = {{.options = options},
                 {.heading = "Limits", .options = limit_options},
                 {.heading = "Without a program", .options = variant_options}},
    .takes_command = true};

/* With --variant, a plug-in is loaded only so that it can be named. */
static contender_list choose_variants(selection *chosen) {
    if (chosen->threads.count == 0) {
        number_list_add(&chosen->threads, default_thread_count());
    }
    contender_list variants = choose_contenders(chosen, NO_VARIANTS);
    size_t kept = 0;
    for (size_t i = 0; i < variants.count; i++) {
        if (!chosen->variants.count || is_named(&variants.items[i], &chosen->variants)) {
            require_threads(variants.items[i].threads);
            variants.items[kept++] = variants.items[i];
        }
    }
    variants.count = kept;
    return variants;
}

/* slow.in, or of several hunts slow-1.in, slow-2.in and so on. */
static text_list name_finds(const char *out, size_t count) {
    const char *dot = strrchr(base_name(out), '.'), *extension = dot ? dot : "";
    const int stem = (int)(strlen(out) - strlen(extension));
    text_list paths = {0};
    for (size_t i = 0; i < count; i++) {
        g_autofree char *numbered = g_strdup_printf("%.*s-%zu%s", stem, out, i + 1, extension);
        bool plain = count == 1 || !*base_name(out) || is_written_directly(out);
        text_list_add(&paths, plain ? out : numbered);
        require_room_for_find(paths.items[i]);
    }
    return paths;
}

/* Recipes are flat. */
static void refuse_volumes(const selection *chosen) {
    const number_list *given = &chosen->connectivities;
    bool volumes = (size_t)number_list_has(given, 4) + number_list_has(given, 8) < given->count;
    for (size_t i = 0; i < chosen->sizes.count; i++) {
        volumes |= chosen->sizes.items[i].layers > 1;
    }
    if (volumes) {
        die(EXIT_USAGE, "hunt: it takes no volume, and only connectivity 4 or 8");
    }
}

int hunt_command(int argc, char **argv) {
    selection chosen = default_selection();
    hunt_request request = {.seconds = 30, .out = "floodbench-hunt.in"};
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, &chosen);
    judged_programs programs = take_judged_programs(argv[0], &line, &chosen);
    refuse_volumes(&chosen);
    if (programs.sources.count > 1 ||
        !(programs.any || chosen.variants.count || chosen.plugins.count)) {
        die(EXIT_USAGE, "hunt: name one source, a variant with --variant, or a command after --");
    }
    use_clean_environment(argv, IDLE_THREADS_SPIN);
    contender_list variants = programs.any ? (contender_list){0} : choose_variants(&chosen);
    size_t sizes;
    g_autofree case_plan *plans = plan_sizes(argv[0], &chosen, false, &sizes);
    const size_t connectivities = MAX(chosen.connectivities.count, 1);
    text_list paths = name_finds(request.out, MAX(variants.count, 1) * connectivities * sizes);

    catch_interrupts();
    program prepared = programs.command ? program_from_command(programs.command, &chosen.rules)
                       : programs.any   ? program_prepare(programs.sources.items[0], &chosen.rules)
                                        : (program){0};
    const bool runs = announce_program(&prepared);
    int exit_status = runs ? EXIT_FINE : EXIT_FINDING;
    for (size_t i = 0; runs && i < paths.count && !interrupted(); i++) {
        request.out = paths.items[i];
        request.plan = plans[i % sizes];
        request.connectivity = chosen.connectivities.items[i / sizes % connectivities];
        request.judged =
            programs.any
                ? (subject){.program = &prepared, .rules = &chosen.rules, .limits = prepared.limits}
                : variants_subject(&chosen, &variants.items[i / sizes / connectivities], 1);
        fputs(i > 0 ? "\n" : "", stdout);
        const int status = run_hunt(&request);
        exit_status = MAX(exit_status, status);
    }
    program_free(&prepared);
    text_list_free(&paths);
    contender_list_free(&variants);
    judged_programs_free(&programs);
    selection_clear(&chosen);
    exit_if_interrupted();
    return exit_status;
}
