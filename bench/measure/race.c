/* floodbench race: ranks whole programs on the worst cases. */
#include "bench/base/diagnostics.h"
#include "bench/measure/commands.h"
#include "bench/measure/contenders.h"
#include "bench/measure/race_entries.h"
#include "bench/measure/tables.h"
#include "bench/subjects/languages/sources.h"
#include "bench/subjects/problems/problem.h"
#include "generators/cases/cases.h"

#include <math.h>

enum { OPTION_VERBOSE = FIRST_COMMAND_OPTION, OPTION_OUT, OPTION_LANGUAGE, OPTION_MEMORY_LIMIT };
enum { USUAL_ROUNDS = 5 };

static const option_row race_rows[] = {
    {OPTION_SIZE, "size", "RxC,..", "The patterns' sizes. Default: the judge's largest."},
    {OPTION_CONNECTIVITY, "connectivity", "4|8",
     "`label`: with 8, cells that share only a corner touch. Default: 4."},
    {OPTION_ROUNDS, "rounds", "N", "Samples of each program on each case. Default: 5."},
    {OPTION_LANGUAGE, "language", "L",
     "The language of the sources, such as `pypy`, or the one whose allowances the commands get. "
     "Default: by the extension, and none for a command."},
    {OPTION_TIME_LIMIT, "time-limit", "S",
     "Stop a run after this long. Default: the judge's limit for the language."},
    {OPTION_MEMORY_LIMIT, "memory-limit", "MB",
     "Stop a run at this much resident memory. Default: the judge's limit for the language, and "
     "four times the problem's for a command."},
    {OPTION_VERBOSE, "verbose", NULL, "Also print the time on every case."},
    {OPTION_OUT, "out", "DIR", "Also write a results folder."},
    {0}};

static const command_syntax syntax = {
    "PROBLEM (SOURCE | DIR | 'COMMAND')... [OPTION]...",
    "Ranks programs against each other and `floodbench solve` on the worst-case patterns. A source "
    "is built as the judge would, and `COMMAND` is run by `sh`. Each reads standard input and "
    "writes standard output, with your rights: this is no sandbox. `PROBLEM` may be the path of a "
    "description. The exit status is 1 if a program was wrong, crashed or did not compile. See "
    "`docs/hunt-and-race.md`.",
    {{NULL, race_rows}, {NULL, case_option_rows}, {"Reading", input_option_rows}}};

typedef struct race_setup {
    selection chosen;
    text_list sources, commands;
    program_rules rules;
    bool verbose;
    const char *folder;
} race_setup;

static void take_option(int option, const char *value, race_setup *setup) {
    if (option == OPTION_VERBOSE) {
        setup->verbose = true;
    } else if (option == OPTION_OUT) {
        setup->folder = value;
    } else if (option == OPTION_LANGUAGE) {
        setup->rules.language = parse_language(value);
    } else if (option == OPTION_MEMORY_LIMIT) {
        setup->rules.given.memory_mb = parse_real("--memory-limit", value, 1, MOST_MEGABYTES);
    } else {
        take_selection_option(option, value, &setup->chosen);
    }
}

static void fill_in_defaults(race_setup *setup) {
    selection *chosen = &setup->chosen;
    if (chosen->size_count == 0) {
        const case_plan judges = judge_plan(chosen->problem, chosen->seed);
        chosen->sizes[chosen->size_count++] = (grid_size){judges.rows, judges.cols};
    }
    chosen->rounds = chosen->rounds ? chosen->rounds : USUAL_ROUNDS;
    setup->rules.base = base_limits(problem_of(chosen->problem)->info);
    setup->rules.given.seconds = chosen->time_limit;
}

static race_setup parse_setup(int argc, char **argv) {
    race_setup setup = {.chosen = selection_start()};
    for (int option = 0; (option = read_option(argc, argv, &syntax)) != -1;) {
        take_option(option, optarg, &setup);
    }
    setup.chosen.has_problem = true;
    setup.chosen.problem = parse_any_problem(optind < argc ? argv[optind++] : NULL);
    if (optind == argc) {
        die(EXIT_USAGE, "race: missing a command or a source to run, such as './solution'");
    }
    sort_operands(argv + optind, &setup.sources, &setup.commands);
    check_sources(&setup.sources, setup.commands.count ? NULL : setup.rules.language);
    if (setup.chosen.connectivity_count > 1) {
        die(EXIT_USAGE, "race: a command answers for one connectivity; choose 4 or 8");
    }
    fill_in_defaults(&setup);
    return setup;
}

static lineup race_lineup(const race_setup *setup, const race_entries *entries,
                          const result_case *facts) {
    lineup list = {0};
    for (size_t i = 0; i < entries->count; i++) {
        const race_entry *entry = &entries->items[i];
        entrant runner = {.who = {.kind = TIMING_PROCESS,
                                  .role = ROLE_COMMAND,
                                  .name = entry->name,
                                  .limit_seconds = entry->judge_limits.seconds,
                                  .limit_mb = entry->judge_limits.memory_mb},
                          .limit_seconds =
                              time_limit_for(&setup->chosen, facts, entry->limits.seconds),
                          .command = copy_text(entry->script),
                          .stack_limit = (uint64_t)(entry->limits.stack_mb * MEGABYTE)};
        if (entry->held_to_memory) {
            runner.memory_limit = (uint64_t)(entry->limits.memory_mb * MEGABYTE);
        }
        lineup_add(&list, runner);
    }
    return list;
}

static void run_race(session *run, const race_setup *setup, const race_entries *entries,
                     const plan *cases) {
    double most_stack_mb = 0;
    for (size_t i = 0; i < entries->count; i++) {
        most_stack_mb = fmax(most_stack_mb, entries->items[i].limits.stack_mb);
    }
    warn_of_small_stack((uint64_t)(most_stack_mb * MEGABYTE));
    for (size_t i = 0; i < cases->count && !interrupted(); i++) {
        lineup entrants = race_lineup(setup, entries, &cases->cases[i].facts);
        session_measure(run, &cases->cases[i], &entrants, setup->chosen.rounds,
                        (double)i / (double)cases->count);
        lineup_free(&entrants);
    }
}

int race_command(int argc, char **argv) {
    run_facts facts = describe_run(argc, argv); /* before getopt reorders them */
    race_setup setup = parse_setup(argc, argv);
    plan cases = plan_cases(&setup.chosen, false);
    facts.mode = copy_text("race");
    facts.isa = copy_text(fb_isa_name(FB_ISA_BEST));
    facts.hyperfine_version = copy_text(require_hyperfine());

    session run = session_start(facts, setup.folder);
    const problem_row *problem = problem_of(setup.chosen.problem);
    if (!problem->has_variants) {
        results_set_described(&run.all, problem->info);
    }
    session_note_skipped(&run, &cases.inputs);
    race_entries entries = enter_programs(&setup.sources, &setup.commands, &setup.rules);
    run.exit_status = entries.exit_status;
    if (entries.count > 0) {
        enter_own_program(&entries, &setup.chosen, &setup.rules);
        run.started = read_load(); /* the compilers are no part of the race */
        run_race(&run, &setup, &entries, &cases);
        if (run.all.case_count == 0 && run.exit_status == EXIT_FINE && !interrupted()) {
            die(EXIT_USAGE, "race: no case is left to run");
        }
    }
    session_stop(&run);
    print_tables(&run.all, setup.verbose);
    race_entries_free(&entries);
    plan_free(&cases);
    text_list_free(&setup.sources);
    text_list_free(&setup.commands);
    selection_free(&setup.chosen);
    return session_finish(&run);
}
