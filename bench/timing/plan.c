/* Turning a selection into the cases of the main tables. */
#include "bench/timing/plan.h"

#include "bench/results/text.h"
#include "bench/support/diagnostics.h"
#include "bench/support/files.h"
#include "generators/patterns.h"

#include <stdlib.h>
#include <string.h>

static void add_case(plan *cases, result_case facts, const fb_case *file) {
    facts.input = copy_as_utf8(facts.input);
    facts.connectivity = facts.problem != FB_LABEL ? 0 : facts.connectivity == 8 ? 8 : 4;
    cases->cases = reallocate(cases->cases, cases->count + 1, sizeof *cases->cases);
    cases->cases[cases->count++] = (planned_case){facts, file};
}

void plan_add_pattern(plan *cases, result_case facts) {
    pattern_info info;
    if (pattern_find(facts.problem, facts.input, &info, NULL) == FB_OK) {
        facts.many_valued = facts.problem == FB_LABEL && info.many_valued;
        add_case(cases, facts, NULL);
    }
}

/* Without a problem, a pattern need only exist for one of them. */
static void require_known_pattern(const selection *chosen, const char *spec) {
    char *name = format_text("%.*s", (int)strcspn(spec, ":"), spec);
    fb_problem blamed = chosen->has_problem ? chosen->problem : FB_LABEL;
    bool known = false;
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        if (selects_problem(chosen, problem) && pattern_find(problem, name, NULL, NULL) == FB_OK) {
            blamed = problem;
            known = known || pattern_find(problem, spec, NULL, NULL) == FB_OK;
        }
    }
    free(name);
    if (!known) {
        require_pattern(blamed, spec);
    }
}

static void add_patterns(plan *cases, const selection *chosen, result_case facts) {
    const text_list *named = &chosen->patterns;
    size_t count = named->count ? named->count : pattern_count(facts.problem);
    for (size_t size = 0; size < chosen->size_count; size++) {
        facts.rows = chosen->sizes[size].rows;
        facts.cols = chosen->sizes[size].cols;
        for (size_t i = 0; i < count; i++) {
            facts.input =
                named->count ? named->items[i] : (char *)pattern_at(facts.problem, i).name;
            plan_add_pattern(cases, facts);
        }
    }
}

/* Each signature could also open the title of a problem's text, so that reading is tried first. */
static bool is_map_or_image(const input_file *file, fb_problem problem) {
    static const char *const signatures[] = {"\x89PNG", "type ", "P1", "P2",
                                             "P3",      "P4",    "P5", "P6"};
    size_t opening = file->size < 16 ? file->size : 16;
    bool has_signature = false;
    for (size_t i = 0; i < COUNT_OF(signatures); i++) {
        has_signature =
            has_signature || memmem(file->bytes, opening, signatures[i], strlen(signatures[i]));
    }
    fb_case text = {0};
    bool shape =
        has_signature && fb_read(problem, file->bytes, file->size, NULL, &text, NULL) != FB_OK;
    fb_case_free(&text);
    return shape;
}

static fb_case load_input(const selection *chosen, fb_problem problem, const char *path) {
    input_file file = input_file_open(path);
    bool is_shape = problem != FB_LABEL && is_map_or_image(&file, problem);
    fb_case loaded = input_file_parse(&file, is_shape ? FB_LABEL : problem, &chosen->reading);
    input_file_close(&file);
    if (!is_shape) {
        return loaded;
    }
    fb_case converted;
    fb_error error;
    if (case_from_shape(problem, &loaded.input.grid, chosen->seed, &converted, &error) != FB_OK) {
        die_with(path, &error);
    }
    fb_case_free(&loaded);
    return converted;
}

static bool has_many_values(const fb_grid *grid) {
    uint8_t first = 0;
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (uint32_t col = 0; col < grid->cols; col++) {
            uint8_t value = grid->cells[row * grid->stride + col];
            first = first ? first : value;
            if (value && value != first) {
                return true;
            }
        }
    }
    return false;
}

/* Files from different folders may share a base name; the later ones get "name (2)". */
static char *name_of_file(const text_list *paths, size_t index) {
    const char *name = base_name(paths->items[index]);
    size_t twins = 1;
    for (size_t i = 0; i < index; i++) {
        twins += strcmp(base_name(paths->items[i]), name) == 0;
    }
    return twins > 1 ? format_text("%s (%zu)", name, twins) : copy_text(name);
}

static void add_files(plan *cases, const selection *chosen, result_case facts) {
    for (size_t i = 0; i < cases->file_count; i++) {
        const fb_grid *grid = &cases->files[i].input.grid;
        facts.input = name_of_file(&chosen->inputs, i);
        facts.from_file = true;
        facts.rows = grid->rows;
        facts.cols = grid->cols;
        facts.many_valued = facts.problem == FB_LABEL && has_many_values(grid);
        add_case(cases, facts, &cases->files[i]);
        free(facts.input);
    }
}

plan plan_cases(const selection *chosen, bool keep_patterns) {
    for (size_t i = 0; i < chosen->patterns.count; i++) {
        require_known_pattern(chosen, chosen->patterns.items[i]);
    }
    if (chosen->connectivity_count > 0 && !selects_problem(chosen, FB_LABEL) && !keep_patterns) {
        die(EXIT_USAGE, "--connectivity is only for label");
    }
    fb_problem files_problem = chosen->has_problem ? chosen->problem : FB_LABEL;
    plan cases = {.file_count = chosen->inputs.count};
    cases.files = allocate_zeroed(cases.file_count, sizeof *cases.files);
    for (size_t i = 0; i < cases.file_count; i++) {
        cases.files[i] = load_input(chosen, files_problem, chosen->inputs.items[i]);
    }
    for (fb_problem problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        size_t kinds = problem == FB_LABEL && chosen->connectivity_count == 2 ? 2 : 1;
        for (size_t i = 0; i < kinds && selects_problem(chosen, problem); i++) {
            result_case facts = {.problem = problem,
                                 .connectivity = chosen->connectivities[i],
                                 .seed = chosen->seed};
            if (keep_patterns || chosen->patterns.count > 0 || cases.file_count == 0) {
                add_patterns(&cases, chosen, facts);
            }
            if (problem == files_problem) {
                add_files(&cases, chosen, facts);
            }
        }
    }
    return cases;
}

void plan_free(plan *cases) {
    for (size_t i = 0; i < cases->count; i++) {
        free(cases->cases[i].facts.input);
    }
    for (size_t i = 0; i < cases->file_count; i++) {
        fb_case_free(&cases->files[i]);
    }
    free(cases->cases);
    free(cases->files);
    *cases = (plan){0};
}

char *case_title(const result_case *facts) {
    char *input = copy_printable(facts->input);
    char *title =
        format_text("%s %s %ux%u%s", fb_problem_describe(facts->problem)->name, input, facts->rows,
                    facts->cols, facts->connectivity == 8 ? " 8-connected" : "");
    free(input);
    return title;
}
