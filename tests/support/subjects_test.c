/* From the options to contenders, and from paths to inputs. */
#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"
#include "bench/subjects/contender.h"
#include "bench/subjects/inputs.h"
#include "tests/support/dying.h"
#include "tests/support/testing.h"

#include <glib.h>
#include <unistd.h>

static void assert_contenders(const selection *chosen, usual_variants usual, const char *expected) {
    contender_list list = choose_contenders(chosen, usual);
    g_autoptr(GString) names = g_string_new("");
    for (size_t i = 0; i < list.count; i++) {
        g_string_append_printf(names, "%s/%u ", list.items[i].name, list.items[i].threads);
    }
    assert_string_equal(names->str, expected);
    contender_list_free(&list);
}

static void a_variant_takes_only_the_forms_that_it_uses(void **state) {
    (void)state;
    selection chosen = default_selection();
    assert_contenders(&chosen, NO_VARIANTS, "");
    text_list_add(&chosen.variants, "auto");
    assert_contenders(&chosen, BUILT_IN_VARIANTS, "auto/1 ");
    chosen.baseline = "bfs";
    chosen.threads = (number_list){{1, 3}, 2};
    assert_contenders(&chosen, BUILT_IN_VARIANTS, "bfs/1 auto/1 auto/3 ");
    chosen.isas = (number_list){{FB_ISA_PORTABLE, FB_ISA_NEON}, 2};
    chosen.baseline = "auto:neon";
    assert_contenders(&chosen, NO_VARIANTS,
                      "auto:portable/1 auto:portable/3 auto:neon/1 auto:neon/3 ");
    chosen.baseline = "quick";
    assert_exits(choose_contenders(&chosen, NO_VARIANTS), EXIT_USAGE, "unknown variant 'quick'");
    selection_clear(&chosen);
}

static void programs_get_names_of_their_own(void **state) {
    (void)state;
    contender_list list = {0};
    const program_rules rules = {.base = {.seconds = 2, .memory_mb = 256}, .given.seconds = 9};
    assert_string_equal(add_program(&list, "a\xe9.c", "true", NULL, &rules)->name, "a?.c");
    const contender *second = add_program(&list, "a\xe8.c", "true", NULL, &rules);
    assert_string_equal(second->name, "a?.c (2)");
    assert_true(second->limits.seconds == 9 && second->limit_seconds == 2);
    contender_list_free(&list);
}

static void make_files(const char *names, const char *text) {
    require(chdir(scratch_folder()) == 0);
    g_auto(GStrv) paths = g_strsplit(names, " ", 0);
    for (char **path = paths; *path; path++) {
        g_autofree char *folder = g_path_get_dirname(*path);
        make_folders(folder);
        require(g_file_set_contents(*path, text, -1, NULL));
    }
}

static input_list list_named(const char *names) {
    g_auto(GStrv) paths = g_strsplit(names, " ", 0);
    return find_user_inputs(&(text_list){paths, g_strv_length(paths)}, ALL_GRID_FILES);
}

/* Each as "SET:NAME", then "+" if it has an answer. */
static void assert_inputs(const char *names, const char *expected) {
    input_list inputs = list_named(names);
    g_autoptr(GString) found = g_string_new("");
    for (const user_input *file = inputs.items; file < inputs.items + inputs.count; file++) {
        g_string_append_printf(found, "%s:%s%s ", file->data_set, file->name,
                               file->answer_path ? "+" : "");
    }
    assert_string_equal(found->str, expected);
    input_list_free(&inputs);
}

static void folders_are_data_sets_or_test_sets(void **state) {
    (void)state;
    make_files("all/cells/a.png all/cells/license all/maps/a.png all/maps/more/b.map", "x");
    assert_inputs("all/", "cells:a.png cells:license maps:a.png maps:more/b.map ");
    assert_inputs("all/maps all/maps/../maps", "maps:a.png maps:more/b.map ");
    assert_inputs("all/cells/a.png all/maps/a.png", ":cells/a.png :maps/a.png ");
    make_files("data/secret/1.in data/secret/1.ans data/secret/1.png data/invalid_input/1.in", "x");
    assert_inputs("data", "secret:1.in+ ");
    make_files("mixed/1.in mixed/1.ans mixed/scan.png", "x");
    assert_inputs("mixed", "mixed:1.in+ mixed:scan.png ");
    assert_inputs("data/invalid_input", "invalid_input:1.in ");
    make_files("tests/01 tests/01.a tests/02 tests/README", "x");
    assert_inputs("tests", "tests:01+ tests:02 ");
    assert_exits(claim_output("tests/01.a"), EXIT_USAGE, "would overwrite the input");
}

static void files_are_examined_and_read_again(void **state) {
    (void)state;
    make_files("grids/good.txt", "2 3\n101\n000\n");
    make_files("grids/torn.txt", "2 3\n101\n0\n");
    const selection chosen = default_selection();
    input_list inputs = list_named("grids");
    assert_int_equal(examine_inputs(&inputs, &chosen, FB_WALLS), 1);
    assert_non_null(inputs.items[1].fault);
    assert_true(fb_same_shape(inputs.items[0].shape, fb_flat_shape(2, 3)));
    fb_case instance;
    require(read_input(&inputs, &inputs.items[0], &instance, NULL) == FB_OK);
    assert_memory_equal(instance.input.grid.cells, "101", 3);
    fb_case_free(&instance);
    assert_exits(examine_inputs(&inputs, &chosen, FB_SWANS), EXIT_USAGE, "no file of --input");
    input_list_free(&inputs);
}

static void text_with_no_background_is_no_shape(void **state) {
    (void)state;
    make_files("maze.txt", "#.#\n#..\n");
    assert_exits(load_shape("maze.txt", NULL), EXIT_USAGE, "--background CHARS");
    fb_case shape = load_shape("maze.txt", &(input_options){.read.background = "#"});
    assert_memory_equal(shape.cells, ((char[]){0, '1', 0, 0, '1', '1'}), 6);
    fb_case_free(&shape);
    input_list inputs = list_named("maze.txt");
    assert_exits(examine_inputs(&inputs, &(selection){.binary = true}, FB_LABEL), EXIT_USAGE,
                 "--background CHARS");
    input_list_free(&inputs);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_variant_takes_only_the_forms_that_it_uses),
        cmocka_unit_test(programs_get_names_of_their_own),
        cmocka_unit_test(folders_are_data_sets_or_test_sets),
        cmocka_unit_test(files_are_examined_and_read_again),
        cmocka_unit_test(text_with_no_background_is_no_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
