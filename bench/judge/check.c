/* Checking a test set: its inputs, its answers, and that each has the other. */
#include "bench/judge/test_sets.h"

#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/user_text.h"
#include "bench/subjects/languages/program.h"

#include <glib.h>

char *answer_disagreement(const char *path, const fb_case *instance) {
    g_auto(GStrv) answers = answer_files(path);
    size_t size, right_size;
    g_autofree char *right = answers[0] ? right_output(instance, &right_size) : NULL;
    for (char **answer = answers; right && *answer; answer++) {
        g_autofree char *theirs = NULL;
        fb_difference difference;
        if (!g_file_get_contents(*answer, &theirs, &size, NULL)) {
            return g_strdup_printf("cannot read %s", *answer);
        }
        if (output_is_wrong(instance, (output_pair){right, right_size, theirs, size},
                            &difference)) {
            return g_strdup_printf("%s disagrees with our answer: %s", *answer, difference.text);
        }
    }
    return NULL;
}

static uint32_t bit_of(uint32_t connectivity) {
    return 1u << connectivity;
}

/* An answer file does not say its connectivity. So unless the user has, each answer rules out for
 * the rest of the set those that it does not fit. `allowed` has a bit for each that is left. */
static bool answer_agrees(const set_check *check, const char *path, uint32_t *allowed) {
    fb_case instance = read_case(check->problem, path);
    const bool matters = problem_of(check->problem)->descriptor->has_connectivity;
    const uint32_t *next = fb_connectivities(fb_input_shape(&instance.input));
    g_autofree char *first = matters ? NULL : answer_disagreement(path, &instance);
    uint32_t tried = 0, unfit = 0;
    for (; matters && *next; next++) {
        if (*allowed & bit_of(*next)) {
            instance.input.connectivity = *next;
            g_autofree char *disagreement = answer_disagreement(path, &instance);
            tried |= bit_of(*next);
            unfit |= disagreement ? bit_of(*next) : 0;
            first = first ? first : g_steal_pointer(&disagreement);
        }
    }
    const bool agrees = matters ? unfit != tried : !first;
    if (matters && tried == 0) {
        warning("%s: no connectivity that was given fits its dimensions", path);
    } else if (!agrees && matters && tried == bit_of(instance.input.connectivity)) {
        warning("%s (the set's connectivity is %u)", first, instance.input.connectivity);
    } else if (!agrees) {
        warning("%s", first);
    } else if (!check->connectivities[0]) {
        *allowed &= ~unfit;
    }
    fb_case_free(&instance);
    return agrees;
}

/* Returns the exit status that the file deserves. If there is no telling whether it is legal, its
 * answer can still be checked, and `caveat` gets words for that. */
static int check_input(fb_problem problem, const user_input *input, const char **caveat) {
    const char *path = input->path;
    input_file file;
    fb_error error;
    if (input_file_try_open_as(path, problem, &(input_options){0}, &file, &error) != FB_OK) {
        print_failure(file.name, &error);
        return error.status == FB_ERROR_IO || error.status == FB_ERROR_MEMORY ? EXIT_MACHINE
                                                                              : EXIT_USAGE;
    }
    fb_status status = check_case_text(problem, file.bytes, file.size, &error);
    if (status == FB_ERROR_MEMORY) {
        die_with(file.name, &error);
    }
    if (status == FB_ERROR_UNSUPPORTED && problem_of(problem)->form && input->answer_path) {
        *caveat = " (the answer only: the description has a format program, but no validator)";
        status = FB_OK;
    }
    if (status != FB_OK) {
        print_failure(file.name, &error);
    }
    input_file_close(&file);
    return status == FB_OK                                               ? EXIT_FINE
           : status == FB_ERROR_UNSUPPORTED && problem_of(problem)->form ? EXIT_USAGE
                                                                         : EXIT_FINDING;
}

static void count_case(set_check *check, int exit_status) {
    check->cases++;
    check->faulty += exit_status != EXIT_FINE;
    check->exit_status = MAX(check->exit_status, exit_status);
}

static void check_cases(set_check *check, const input_list *inputs) {
    const uint32_t *given = check->connectivities;
    uint32_t allowed = given[0] ? bit_of(given[0]) | bit_of(given[1]) : UINT32_MAX;
    size_t answered = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        answered += inputs->items[i].answer_path != NULL;
    }
    check->answered += answered;
    for (size_t i = 0; i < inputs->count; i++) {
        const char *path = inputs->items[i].path;
        g_autofree char *name = copy_printable(input_file_name(path));
        const char *caveat = "";
        int status = check_input(check->problem, &inputs->items[i], &caveat);
        if (status == EXIT_FINE && inputs->items[i].answer_path) {
            status = answer_agrees(check, path, &allowed) ? EXIT_FINE : EXIT_FINDING;
        } else if (status == EXIT_FINE && answered > 0 && is_surely_test_case(path)) {
            warning("%s: its answer is missing, though other cases have theirs", name);
            status = EXIT_FINDING;
        }
        if (status == EXIT_FINE && !check->quiet) {
            printf("%s: ok%s\n", name, caveat);
        }
        count_case(check, status);
    }
}

static void check_for_lone_answers(set_check *check, const char *folder, const input_list *inputs) {
    /* Holds the answers that have an input, and the extensions that those have. */
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(known, g_strdup(".ans"));
    for (size_t i = 0; i < inputs->count; i++) {
        g_auto(GStrv) answers = answer_files(inputs->items[i].path);
        for (char **answer = answers; *answer; answer++) {
            g_hash_table_add(known, g_strdup(*answer));
            g_hash_table_add(known, g_strdup(strrchr(*answer, '.')));
        }
    }
    text_list files = list_folder(folder);
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i], *extension = strrchr(base_name(path), '.');
        if (extension && g_hash_table_contains(known, extension) &&
            !g_hash_table_contains(known, path) && is_among_tests(folder, path) &&
            !looks_like_program(path)) {
            g_autofree char *name = copy_printable(path);
            warning("%s: its input is missing", name);
            count_case(check, EXIT_FINDING);
        }
    }
    text_list_free(&files);
}

void check_set(set_check *check, const text_list *paths) {
    input_list inputs = find_user_inputs(paths, TEST_CASES_ONLY);
    const char *folder = paths->count == 1 && is_folder(paths->items[0]) ? paths->items[0] : NULL;
    if (folder && !inputs.items[0].in_test_set && !may_be_test_case(inputs.items[0].path)) {
        die(EXIT_USAGE, "the folder %s holds no .in file", folder);
    }
    check_cases(check, &inputs);
    if (folder) {
        check_for_lone_answers(check, folder, &inputs);
    }
    input_list_free(&inputs);
}
