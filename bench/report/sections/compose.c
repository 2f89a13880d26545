/* The order of the report and of the terminal's tables. */
#include "bench/report/sections/sections.h"

/* The answer first, the evidence after it, the method last. */
const table *compose_report(const results *all, const report_request *request, document *page) {
    survey run = survey_create(all, request, page);
    page->title = "floodbench results";
    add_overview(&run);
    block *overview_end = page->last;
    add_block(page, BLOCK_CONTENTS, "Contents");
    add_machines(&run, request);
    add_answer(&run);
    add_data_sets(&run);
    add_threads(&run);
    add_section(page, "Parameters", "how the time depends on a setting, and the best one");
    add_parameter_sweeps(&run);
    add_failures(&run);
    add_ratios(&run);
    add_details(page, "Input by input", "every time and every ranking");
    add_problems(&run, &run.kernels);
    add_sweeps(&run);
    add_breakdowns(&run);
    add_details(page, "Own counters", "what the variants count for themselves");
    add_own_counters(&run, true);
    add_floor(&run);
    add_details(page, "Whole processes", "programs from start to exit");
    if (run.kernels.count > 0) {
        add_time_chart(&run, run.processes.groups, run.processes.count, "processes");
    }
    add_problems(&run, &run.processes);
    add_memory(&run);
    add_left_out(&run);
    add_method(&run);
    drop_empty_parts(page);
    add_first_picture(&run, overview_end);
    define_terms(&run);
    const table *quoted = short_headline(&run);
    survey_free(&run);
    return quoted;
}

static void add_group(const survey *run, const result_group *group, bool each_case) {
    add_ranking(run, group);
    add_leads(run, group);
    if (group->data_set_count > 1) {
        add_data_set_means(run, group);
    }
    add_group_breakdown(run, group, false);
    if (each_case) {
        add_heat_map(run, group, NULL);
    }
    if (each_case && group->case_count > 1) {
        add_group_breakdown(run, group, true);
    }
}

/* The answer comes last, where the screen stops. */
void compose_terminal(const results *all, bool each_case, document *page) {
    survey run = survey_create(all, &(report_request){0}, page);
    run.brief = page->ascii = true;
    for (size_t i = 0; i < run.summary.group_count; i++) {
        if (!is_one_of_several_sets(&run.summary.groups[i])) {
            add_group(&run, &run.summary.groups[i], each_case);
        }
    }
    add_brief_sweeps(&run, each_case || run.summary.group_count == 0);
    add_parameter_sweeps(&run);
    add_threads(&run);
    add_own_counters(&run, each_case);
    const char *const legend[] = {
        SAY(&run, "%s%s%s", machine_in_a_line(&run), method_in_a_line(&run), explain_marks(&run)),
        explain_phases(&run), explain_counters(&run)};
    for (size_t i = 0; i < COUNT_OF(legend) && all->measurement_count > 0; i++) {
        if (legend[i]) {
            add_paragraph(page, NULL, legend[i]);
        }
    }
    add_winners(&run);
    add_subject_verdicts(&run);
    add_left_out(&run);
    add_cautions(&run);
    survey_free(&run);
}
