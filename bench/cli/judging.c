#include "bench/cli/judging.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/subjects/problems/description.h"
#include "generators/problems/described_marks.h"

#include <glib.h>
#include <signal.h>

const command_option limit_options[] = {
    {.shared = &language_option, .help = "Default: by the extension, and none for a command."},
    {.shared = &time_limit_option, .help = "Default: the judge's limit for the language."},
    {.shared = &memory_limit_option,
     .help = "Default: the judge's limit for the language, and none for variants."},
    {.shared = &stack_limit_option,
     .help = "Default: the memory limit, and unchanged for variants."},
    {0}};

static void reject_conflicts(const char *name, const judged_programs *programs,
                             const selection *chosen) {
    const problem_row *problem = problem_of(chosen->problem);
    if (programs->command && !programs->command[0]) {
        die(EXIT_USAGE, "%s: -- needs a command after it", name);
    }
    if (programs->command && programs->sources.count > 0) {
        die(EXIT_USAGE, "%s: give sources or a command after --, not both", name);
    }
    if (programs->any && (chosen->variants.count || chosen->plugins.count ||
                          chosen->threads.count || chosen->isas.count)) {
        die(EXIT_USAGE, "%s: --variant, --plugin, --threads and --isa don't go with a program",
            name);
    }
    if (!programs->any && (!problem->has_variants || chosen->rules.language)) {
        die(EXIT_USAGE, "%s: %s needs a source, or a command after --", name,
            problem->has_variants ? "--language" : "a described problem");
    }
    if ((chosen->connectivities.count && !problem->descriptor->has_connectivity) ||
        (chosen->binary && !problem->descriptor->has_values)) {
        die(EXIT_USAGE, "%s: --connectivity and --binary are for label only", name);
    }
    if (programs->any && chosen->connectivities.count > 1) {
        die(EXIT_USAGE, "%s: a program is not told the connectivity, so give the one that it has",
            name);
    }
}

judged_programs take_judged_programs(const char *name, parsed_line *line, selection *chosen) {
    chosen->problem = parse_any_problem(next_operand(line));
    chosen->has_problem = true;
    chosen->rules.base = base_limits(problem_of(chosen->problem)->info);
    judged_programs programs = {.command = line->command, .is_class = line->operand_count > 1};
    for (const char *path; (path = next_operand(line));) {
        programs.is_class |= is_folder(path);
        find_sources(&programs.sources, path, &programs.left_out);
    }
    programs.any = programs.command || programs.sources.count > 0;
    reject_conflicts(name, &programs, chosen);
    check_sources(&programs.sources, chosen->rules.language);
    signal(SIGCHLD, SIG_DFL); /* if it is ignored, no child's status can be had */
    return programs;
}

void judged_programs_free(judged_programs *programs) {
    text_list_free(&programs->sources);
    text_list_free(&programs->left_out);
}

case_plan *plan_sizes(const char *name, const selection *chosen, bool with_longest, size_t *count) {
    const description *form = problem_of(chosen->problem)->form;
    size_list sizes = chosen->sizes;
    if (sizes.count == 0 && with_longest && form && form->rules.most_cells) {
        const fb_shape all[] = {largest_size(&form->rules, 1), longest_size(&form->rules, true),
                                longest_size(&form->rules, false)};
        for (size_t i = 0; i < COUNT_OF(all); i++) {
            if (i == 0 || (!fb_same_size(all[i], all[0]) && grid_fits(&form->rules, all[i]))) {
                size_list_add(&sizes, all[i]);
            }
        }
    }
    *count = MAX(sizes.count, 1);
    case_plan *plans = g_new(case_plan, *count);
    for (size_t i = 0; i < *count; i++) {
        plans[i] = judge_plan(chosen->problem, chosen->seed);
        plans[i].binary = chosen->binary;
        plans[i].size = sizes.count > 0 ? sizes.items[i] : plans[i].size;
        fb_error error;
        require_success(check_plan(&plans[i], &error), name, &error);
    }
    return plans;
}

subject variants_subject(const selection *chosen, const contender *variants, size_t count) {
    const program_rules *rules = &chosen->rules;
    subject judged = {
        .variants = variants, .variant_count = count, .rules = rules, .limits = rules->given};
    judged.limits.seconds = limits_for(NULL, rules).seconds;
    return judged;
}
