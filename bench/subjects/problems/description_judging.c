/* The keys that say how programs are run and judged. */
#include "bench/subjects/problems/description_keys.h"

#include <limits.h>

static char *read_optional_program(const description *form, const char *key) {
    return member(form, key) ? read_program_path(form, key) : NULL;
}

static bool is_true_or_absent(const description *form, const char *key) {
    const json_t *value = member(form, key);
    if (value && !json_is_boolean(value)) {
        fault(form, key, "found %s, expected true or false", shown(value));
    }
    return !json_is_false(value);
}

static void read_comparison(description *form) {
    form->checker = read_optional_program(form, "checker");
    const char *style = read_text(form, "checker_style", "testlib", "");
    form->checker_style = strcmp(style, "kattis") == 0 ? CHECKER_KATTIS : CHECKER_TESTLIB;
    if (form->checker_style == CHECKER_TESTLIB && strcmp(style, "testlib") != 0) {
        fault(form, "checker_style", "found %s, expected \"testlib\" or \"kattis\"",
              shown(member(form, "checker_style")));
    }
    if (!form->checker && member(form, "checker_style")) {
        fault(form, "checker_style", "there is no \"checker\"");
    }
    form->tolerance = read_limit(form, "tolerance", NO_TOLERANCE, 0, 1);
    form->case_sensitive = is_true_or_absent(form, "case_sensitive");
    const char *rival = member(form, "tolerance") ? "tolerance" : "case_sensitive";
    if (form->checker && member(form, rival)) {
        fault(form, rival, "the \"checker\" alone judges an output; give one of the two");
    }
}

static bool is_file_name(const char *name) {
    return name && *name && *name != '.' && strlen(name) <= NAME_MAX && !strchr(name, '/') &&
           is_printable(name, "");
}

static void read_files(description *form) {
    const json_t *files = member(form, "files");
    form->input_file = json_string_value(json_array_get(files, 0));
    form->output_file = json_string_value(json_array_get(files, 1));
    if (files &&
        (json_array_size(files) != 2 || !is_file_name(form->input_file) ||
         !is_file_name(form->output_file) || strcmp(form->input_file, form->output_file) == 0)) {
        fault(
            form, "files",
            "found %s, expected two different names with no folder, such as [\"x.in\", \"x.out\"]",
            shown(files));
    }
}

void read_judging_keys(description *form) {
    form->seconds = read_limit(form, "time_limit", 2, 0.001, 3600);
    form->memory_mb = read_limit(form, "memory_limit", 512, 1, 1048576);
    form->allowances = is_true_or_absent(form, "allowances");
    read_files(form);
    form->reference = read_program_path(form, "reference");
    form->validator = read_optional_program(form, "validator");
    form->format = read_optional_program(form, "format");
    form->rules.seeded = form->format != NULL;
    read_comparison(form);
}
