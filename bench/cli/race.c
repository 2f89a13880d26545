/* floodbench race: ranks whole programs on the worst cases. */
#include "bench/cli/measuring.h"

#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/files.h"
#include "bench/base/programs.h"
#include "bench/base/user_text.h"
#include "bench/subjects/languages/program.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/cases.h"

typedef struct race_request {
    bench_setup setup; /* first, for the rows that commands share */
    bool verbose;
    const char *out;
    text_list sources, commands;
    text_list unknown; /* the files in a folder that are of no known language */
} race_request;

static const command_option race_options[] = {
    {.shared = &size_option, .help = "Default: the judge's largest."},
    {.shared = &connectivity_option, .help = "Default: 4.", .single = true},
    {.shared = &language_option},
    {.shared = &time_limit_option, .help = "Default: the judge's limit for the language."},
    {.shared = &memory_limit_option,
     .help = "Default: the judge's limit for the language, and four times the problem's for a "
             "command."},
    {.shared = &stack_limit_option},
    {"verbose", NULL, "Also print the time on every case.", INTO(race_request, verbose)},
    {"out", "DIR", "Also write a results folder.", INTO(race_request, out)},
    {0}};

static const command_line syntax = {
    .operands = "PROBLEM (SOURCE | DIR | 'COMMAND')... [OPTION]...",
    .about =
        "Ranks programs against each other and `floodbench solve` on the worst-case patterns. A "
        "source is built as the judge would, and `COMMAND` is run by `sh`. Each reads standard "
        "input and writes standard output, with your rights: this is no sandbox. `PROBLEM` may be "
        "the path of a description. The exit status is 1 if a program was wrong, crashed or did "
        "not compile. See `docs/hunt-and-race.md`.",
    .sections = {{.options = race_options},
                 {.options = measured_case_options},
                 {"Reading", .options = reading_options}}};

/* A command may have the name of a folder here, as `solve` may. The shell can run ./solve.py by its
 * #! line, which may name another interpreter than ours. */
static bool names_sources(const char *operand) {
    bool is_path = strchr(operand, '/');
    if (is_folder(operand)) {
        g_autofree char *namesake = is_path ? NULL : g_find_program_in_path(operand);
        return !namesake;
    }
    return language_of_file(operand) && g_file_test(operand, G_FILE_TEST_EXISTS) &&
           !(is_path && g_file_test(operand, G_FILE_TEST_IS_EXECUTABLE) &&
             looks_like_program(operand));
}

static void take_operand(race_request *request, const char *operand) {
    if (names_sources(operand)) {
        find_sources(&request->sources, operand, &request->unknown);
    } else if (!g_utf8_validate(operand, -1, NULL)) {
        die(EXIT_USAGE, "race: the command '%s' is not UTF-8, which hyperfine needs",
            copy_as_utf8(operand));
    } else if (operand[strspn(operand, " \t\n")] == '\0') {
        die(EXIT_USAGE, "race: found an empty command");
    } else if (holds_text(&request->commands, operand)) {
        die(EXIT_USAGE, "race: the command '%s' is given twice", operand);
    } else {
        text_list_add(&request->commands, operand);
    }
}

static void parse_request(race_request *request, int argc, char **argv) {
    selection *chosen = &request->setup.chosen;
    parsed_line line = parse_command_line(argc, argv, &syntax, request, chosen);
    chosen->has_problem = true;
    chosen->problem = parse_any_problem(next_operand(&line));
    chosen->rules.base = base_limits(problem_of(chosen->problem)->info);
    for (const char *operand; (operand = next_operand(&line));) {
        take_operand(request, operand);
    }
    if (request->sources.count + request->commands.count == 0) {
        die(EXIT_USAGE, "race: missing a command or a source to run, such as './solution'");
    }
    check_sources(&request->sources, request->commands.count ? NULL : chosen->rules.language);
    if (chosen->sizes.count == 0) {
        size_list_add(&chosen->sizes, judge_plan(chosen->problem, chosen->seed).size);
    }
}

/* A command with no language has the generous memory limit of any timed process. */
static contender *enter(bench_setup *setup, const char *name, const char *command,
                        const language *lang) {
    contender *who = add_program(&setup->contenders, name, command, lang, &setup->chosen.rules);
    if (!lang) {
        who->limits.memory_mb = setup->chosen.rules.given.memory_mb;
    } else if (command) {
        g_autofree char *shown = copy_printable(who->name), *limits = describe_limits(&who->limits);
        printf("limits of %s: %s (%s)\n", shown, limits, lang->name);
        fflush(stdout);
    }
    return who;
}

static void leave_out(bench_run *run, const char *path, const char *name, const char *why,
                      int exit_status) {
    g_autofree char *shown = copy_printable(path);
    warning("leaving out %s: %s", shown, why);
    results_add_skipped(&run->all, name, why);
    run->exit_status = MAX(run->exit_status, exit_status);
}

/* Returns whether it can be run. If not, it still gets a row. */
static bool enter_source(bench_run *run, race_request *request, size_t index, program *built) {
    const char *path = request->sources.items[index], *name = short_name(&request->sources, index);
    *built = program_try_prepare(path, &request->setup.chosen.rules);
    g_autofree char *script = NULL;
    if (built->machine_error) {
        leave_out(run, path, name, built->machine_error, EXIT_MACHINE);
    } else if (built->compile_error) {
        leave_out(run, path, name, "it does not compile", EXIT_FINDING);
        print_block(stderr, "the compiler says", built->compile_error,
                    strlen(built->compile_error));
    } else {
        script = program_script(built);
    }
    enter(&request->setup, name, script, built->language)->program = built;
    return script != NULL;
}

/* `floodbench solve` of this very build, whatever PATH holds, or a description's reference. */
static void enter_own_program(bench_setup *setup) {
    const problem_row *problem = problem_of(setup->chosen.problem);
    if (!problem->has_variants) {
        const program *reference = problem->methods->reference();
        g_autofree char *script = program_script(reference);
        enter(setup, "reference", script, reference->language);
        return;
    }
    const uint32_t touching = number_list_largest(&setup->chosen.connectivities);
    g_autofree char *option = g_strdup_printf(" --connectivity %u", touching);
    g_autofree char *name =
        g_strconcat("floodbench solve ", problem->info->name, touching > 6 ? option : "", NULL);
    if (!contender_named(&setup->contenders, name)) {
        g_autofree char *path = floodbench_path(), *quoted = shell_quote(path);
        g_autofree char *script = g_strconcat(quoted, strchr(name, ' '), NULL);
        enter(setup, name, script, NULL);
    }
}

/* Returns whether any of the user's programs can be run. */
static bool enter_programs(bench_run *run, race_request *request, program *built) {
    bench_setup *setup = &request->setup;
    bool any = request->commands.count > 0;
    for (size_t i = 0; i < request->commands.count; i++) {
        const char *command = request->commands.items[i];
        g_autofree char *script = command_script(command, &setup->chosen.rules);
        enter(setup, command, script, setup->chosen.rules.language);
    }
    for (size_t i = 0; i < request->sources.count; i++) {
        any |= enter_source(run, request, i, &built[i]);
    }
    for (size_t i = 0; i < request->unknown.count; i++) {
        leave_out(run, request->unknown.items[i], short_name(&request->unknown, i),
                  "it is in no known language", EXIT_FINE);
    }
    enter_own_program(setup);
    return any;
}

int race_command(int argc, char **argv) {
    use_clean_environment(argv, IDLE_THREADS_SPIN);
    const run_facts facts = describe_run(argc, argv);
    race_request request = {.setup = {.chosen = default_selection(), .mode = MODE_RACE}};
    parse_request(&request, argc, argv);
    plan cases = make_plan(&request.setup);

    bench_run run = {.folder = request.out};
    run_open(&run, false);
    run_describe(&run, facts, &request.setup, &cases);
    run_start(&run, &request.setup);
    const problem_row *problem = problem_of(request.setup.chosen.problem);
    if (!problem->has_variants) {
        results_set_described(&run.all, problem->info);
    }
    program *built = g_new(program, request.sources.count);
    if (enter_programs(&run, &request, built)) {
        run_measure(&run, &request.setup, &cases);
        print_run(&run.all, request.verbose);
    }
    for (size_t i = 0; i < request.sources.count; i++) {
        program_free(&built[i]);
    }
    g_free(built);
    plan_free(&cases);
    text_list_free(&request.sources);
    text_list_free(&request.commands);
    text_list_free(&request.unknown);
    bench_setup_clear(&request.setup);
    return run_finish(&run);
}
