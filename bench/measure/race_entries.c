/* From race's operands to lines for the shell, each with a name and limits. */
#include "bench/measure/race_entries.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/programs.h"
#include "bench/base/user_text.h"
#include "bench/subjects/languages/sources.h"
#include "bench/subjects/problems/problem.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The shell can run ./solve.py by its #! line, which may name another interpreter than ours. */
static bool runs_as_typed(const char *path) {
    char *text = strchr(path, '/') && access(path, X_OK) == 0 ? read_whole_file(path, NULL) : NULL;
    bool runs = text && (strncmp(text, "#!", 2) == 0 || strncmp(text, "\177ELF", 4) == 0);
    free(text);
    return runs;
}

/* A command may have the name of a folder here, as `solve` may. */
static bool names_sources(const char *operand) {
    if (!is_folder(operand)) {
        return language_of_file(operand) && access(operand, F_OK) == 0 && !runs_as_typed(operand);
    }
    char *namesake = strchr(operand, '/') ? NULL : find_program(operand);
    bool is_command = namesake != NULL;
    free(namesake);
    return !is_command;
}

static void add_command(text_list *commands, const char *command) {
    char *clean = copy_as_utf8(command);
    if (strcmp(clean, command) != 0) {
        die(EXIT_USAGE, "race: the command '%s' is not UTF-8, which hyperfine needs", clean);
    }
    free(clean);
    if (command[strspn(command, " \t\n")] == '\0') {
        die(EXIT_USAGE, "race: found an empty command");
    }
    if (holds_text(commands, command)) {
        die(EXIT_USAGE, "race: the command '%s' is given twice", command);
    }
    text_list_add(commands, command);
}

void sort_operands(char *const *operands, text_list *sources, text_list *commands) {
    for (; *operands; operands++) {
        if (names_sources(*operands)) {
            add_sources(sources, *operands);
        } else {
            add_command(commands, *operands);
        }
    }
}

static bool name_is_taken(const race_entries *entries, const char *name) {
    for (size_t i = 0; i < entries->count; i++) {
        if (strcmp(entries->items[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* Takes over the script. Results go by name, and two file names in an older encoding can give the
 * same UTF-8, so a name that is taken gets a number. */
static void enter(race_entries *entries, const char *wanted_name, char *script,
                  const language *lang, const program_rules *rules) {
    char *clean = copy_as_utf8(wanted_name), *name = copy_text(clean);
    for (unsigned number = 2; name_is_taken(entries, name); number++) {
        free(name);
        name = format_text("%s (%u)", clean, number);
    }
    free(clean);
    race_entry added = {name, script, limits_for(lang, rules),
                        limits_for(lang, &(program_rules){.base = rules->base}),
                        lang || rules->given.memory_mb > 0};
    entries->items = reallocate(entries->items, entries->count + 1, sizeof added);
    entries->items[entries->count++] = added;
    if (lang) {
        char *shown = copy_printable(name), *limits = describe_limits(&added.limits);
        printf("limits of %s: %s (%s)\n", shown, limits, lang->name);
        fflush(stdout);
        free(limits);
        free(shown);
    }
}

static void leave_out(race_entries *entries, const char *path, const char *why, int exit_status) {
    char *shown = copy_printable(path);
    warning("leaving out %s: %s", shown, why);
    free(shown);
    entries->exit_status = exit_status > entries->exit_status ? exit_status : entries->exit_status;
}

static void enter_source(race_entries *entries, const char *path, const char *name,
                         const program_rules *rules) {
    program built = program_try_prepare(path, rules);
    if (built.machine_error) {
        leave_out(entries, path, built.machine_error, EXIT_MACHINE);
    } else if (built.compile_error) {
        leave_out(entries, path, "it does not compile", EXIT_FINDING);
        print_block(stderr, "the compiler says", built.compile_error, strlen(built.compile_error));
    } else {
        enter(entries, name, program_script(&built), built.language, rules);
    }
    program_free(&built);
}

race_entries enter_programs(const text_list *sources, const text_list *commands,
                            const program_rules *rules) {
    race_entries entries = {0};
    for (size_t i = 0; i < commands->count; i++) {
        enter(&entries, commands->items[i], copy_text(commands->items[i]), rules->language, rules);
    }
    for (size_t i = 0; i < sources->count; i++) {
        enter_source(&entries, sources->items[i], short_name(sources, i), rules);
    }
    return entries;
}

/* `floodbench solve` runs this very build, whatever PATH holds. */
void enter_own_program(race_entries *entries, const selection *chosen, const program_rules *rules) {
    const problem_row *problem = problem_of(chosen->problem);
    if (!problem->has_variants) {
        const program *reference = problem->methods->reference();
        enter(entries, "reference", program_script(reference), reference->language, rules);
        return;
    }
    char *name = format_text("floodbench solve %s%s", problem->info->name,
                             chosen->connectivities[0] == 8 ? " --connectivity 8" : "");
    if (!name_is_taken(entries, name)) {
        char *path = floodbench_path(), *quoted = shell_quote(path);
        enter(entries, name, format_text("%s%s", quoted, strchr(name, ' ')), NULL, rules);
        free(quoted);
        free(path);
    }
    free(name);
}

void race_entries_free(race_entries *entries) {
    for (size_t i = 0; i < entries->count; i++) {
        free(entries->items[i].name);
        free(entries->items[i].script);
    }
    free(entries->items);
    *entries = (race_entries){0};
}
