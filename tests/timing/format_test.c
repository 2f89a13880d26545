/* The stored folders of each format, which must open for ever and so are never edited. Their times
 * are made up: samples lie within 2% of round medians, so that summaries can be worked by hand. */
#include "bench/base/files.h"
#include "bench/results/folder.h"
#include "bench/results/summary.h"
#include "bench/results/sweeps.h"
#include "tests/timing/near.h"

#include <glib.h>

enum { NAIVE, BFS, AUTO, AUTO_TWO, OPENCV, MINE, FLOOR, SOLVE, CONTEST };
enum { MAZE, PILLARS };

static results stored;

static int load_stored(void **state) {
    (void)state;
    results_error error;
    return results_load(STORED_FOLDER, &stored, &error) ? 0 : fputs(error.message, stderr) | 1;
}

static int free_stored(void **state) {
    (void)state;
    results_free(&stored);
    return 0;
}

static char *contents(const char *folder, const char *name) {
    char *path = g_strdup_printf("%s/%s", folder, name), *text = read_whole_file(path, NULL);
    require(text);
    free(path);
    return text;
}

/* Each line of `saved` is that of `kept` and then `heading`, or in later lines `empty`. */
static void assert_more_columns(const char *name, const char *heading, const char *empty) {
    char *saved = contents(scratch_folder(), name), *kept = contents(STORED_FOLDER, name);
    char *saved_rest = saved;
    for (char *rest = kept; *rest; heading = empty) {
        char *expected = g_strdup_printf("%s%s", strsep(&rest, "\n"), heading);
        assert_string_equal(strsep(&saved_rest, "\n"), expected);
        free(expected);
    }
    assert_string_equal(saved_rest, "");
    free(saved);
    free(kept);
}

static void saving_keeps_everything(void **state) {
    (void)state;
    results_save(scratch_folder(), &stored, &(raw_records){0});
    assert_more_columns("samples.json", "", "");
    assert_more_columns("summary.csv", ",data_set", ",");
    assert_more_columns("processes.csv", ",data_set", ",");
    assert_more_columns("sweeps.csv", ",parameter,data_set", ",,");

    char *saved = contents(scratch_folder(), "run.json"),
         *kept = contents(STORED_FOLDER, "run.json");
    for (char *rest = strstr(kept, "\"mode\""); *rest != '}';) {
        assert_non_null(strstr(saved, strsep(&rest, "\n")));
    }
    assert_non_null(strstr(saved, "\"method\": \"warm\""));
    assert_non_null(strstr(saved, "\"baseline\": \"bfs\""));
    free(saved);
    free(kept);
}

static void assert_saved_as_read(const char *folder) {
    static const char *const names[] = {"run.json", "samples.json", "summary.csv", "processes.csv",
                                        "sweeps.csv"};
    results loaded;
    results_error error;
    require(results_load(folder, &loaded, &error));
    results_save(scratch_folder(), &loaded, &(raw_records){0});
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char *saved = contents(scratch_folder(), names[i]), *kept = contents(folder, names[i]);
        assert_string_equal(saved, kept);
        free(saved);
        free(kept);
    }
    results_free(&loaded);
}

/* The second is a real run of version 2.0, with the keys that it added. */
static void format_2_is_saved_as_it_was_read(void **state) {
    (void)state;
    assert_saved_as_read(FORMAT_2_FOLDER);
    assert_saved_as_read(FORMAT_2_FOLDER "-later");
}

static void kernels_are_ranked(void **state) {
    (void)state;
    summary groups = summarise(&stored);
    require(groups.group_count == 3);
    const result_group *walls = &groups.groups[0];
    const size_t order[] = {AUTO_TWO, AUTO, OPENCV, BFS, NAIVE, MINE, FLOOR};
    const size_t ranks[] = {1, 2, 3, 4, 0, 0, 0};
    require(walls->standing_count == COUNT_OF(order));
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        assert_int_equal(walls->standings[i].contender_index, order[i]);
        assert_int_equal(walls->standings[i].rank, ranks[i]);
    }
    const standing *best = &walls->standings[0], *naive = &walls->standings[4];
    assert_near(best->time.value, 2000);
    assert_near(best->speedup.value, 4);
    assert_near(best->over_floor.value, 20);
    assert_int_equal(best->slowest_case, PILLARS);
    assert_near(naive->time.value, 400000);         /* its timeout counts at the limit */
    assert_near(walls->standings[5].time.value, 0); /* one wrong answer forfeits all times */
    assert_near(walls->standings[1].most[METRIC_PEAK_MEMORY], 8192);

    advantage ahead = advantage_against(&stored, walls, best, AGAINST_BOTH);
    assert_near(ahead.mean.value, sqrt(16 * 0.75));
    assert_near(ahead.least.value, 0.75);
    assert_int_equal(ahead.least_case, PILLARS);
    assert_near(groups.groups[2].standings[0].speedup.value, 3); /* over the contest program */
    summary_free(&groups);
}

static void close_contenders_share_a_rank(void **state) {
    (void)state;
    results maze_only = stored;
    maze_only.measurement_count = OPENCV + 1;
    summary groups = summarise(&maze_only);
    const standing *bfs = find_standing(groups.groups, BFS),
                   *peer = find_standing(groups.groups, OPENCV);
    assert_true(bfs->tied && peer->tied && bfs->rank == 3 && peer->rank == 3);
    assert_int_equal(find_standing(groups.groups, NAIVE)->rank, 5);
    assert_false(find_standing(groups.groups, AUTO)->tied);
    summary_free(&groups);
}

static void sweeps_become_curves(void **state) {
    (void)state;
    sweep_list list = collect_sweeps(&stored);
    require(list.count == 2 && list.sweeps[0].curve_count == 2 && list.sweeps[1].curve_count == 1);
    assert_near(list.sweeps[0].curves[0].growth.exponent, 2);
    assert_near(list.sweeps[0].curves[1].growth.exponent, 1);
    assert_near(list.sweeps[1].curves[0].points[1].position, 2);
    assert_near(list.sweeps[1].curves[0].rise.value, 2.0 / 3);
    sweep_list_free(&list);
}

static void noise_is_named(void **state) {
    (void)state;
    assert_near(measure_noise(&stored).spread, 0.012);
    assert_false(measure_noise(&stored).noisy);
    results loaded = stored;
    loaded.run.other_load = 0.5;
    assert_true(measure_noise(&loaded).noisy);
}

/* With `message` NULL, the edit must do no harm. */
static void assert_edit(const char *name, const char *old, const char *new, const char *message) {
    char *texts[] = {contents(STORED_FOLDER, "run.json"), contents(STORED_FOLDER, "samples.json")};
    char **edited = &texts[strcmp(name, "run.json") != 0], *whole = *edited;
    const char *place = strstr(whole, old);
    require(place);
    *edited = g_strdup_printf("%.*s%s%s", (int)(place - whole), whole, new, place + strlen(old));
    results loaded;
    results_error error = {""};
    bool opened =
        results_parse(texts[0], strlen(texts[0]), texts[1], strlen(texts[1]), &loaded, &error);
    if (message ? opened || !strstr(error.message, name) || !strstr(error.message, message)
                : !opened) {
        fail_msg("'%s' in %s gave '%s'", new, name, error.message);
    }
    results_free(&loaded);
    free(whole);
    free(texts[0]);
    free(texts[1]);
}

static void damage_is_named(void **state) {
    (void)state;
    assert_edit("run.json", "\"mode\"", "\"later\": [], \"mode\"", NULL);
    assert_edit("run.json", "{\n", "\xEF\xBB\xBF{\r\n", NULL);
    assert_edit("run.json", "\"format_version\": 1", "\"format_version\": 3", "format version 3");
    assert_edit("run.json", "\"cpu\"", "\"gpu\"", "\"cpu\" should be a string");
    assert_edit("run.json", "}", "", "damaged at line");
    assert_edit("samples.json", "156800", "NaN", "damaged at line 12");
    assert_edit("samples.json", "156800", "-5", "samples_ns");
    assert_edit("samples.json", "[156800,160000,163200,158400,161600]", "[]", "samples_ns");
    assert_edit("samples.json", "\"contender\":0", "\"contender\":9", "\"contender\"");
    assert_edit("samples.json", "\"contender\":0", "\"contender\":1", "once in a case");
    assert_edit("samples.json", "\"naive\"", "\"bfs\"", "all different");
    assert_edit("samples.json", "\"walls\"", "\"doors\"", "\"problem\"");
    assert_edit("samples.json", "\"ok\"", "\"fine\"", "\"status\"");
    assert_edit("samples.json", "100,\"cols\":100", "100000,\"cols\":100000", "2^30");
    assert_edit("samples.json", "\"connectivity\":8", "\"connectivity\":6", "4 or 8");
    assert_edit("samples.json", "\"seed\":\"1\"", "\"seed\":\"-1\"", "\"seed\"");
    assert_edit("samples.json", "\"limit_ns\"", "\"limit\"", "limit_ns");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(saving_keeps_everything),
        cmocka_unit_test(format_2_is_saved_as_it_was_read),
        cmocka_unit_test(kernels_are_ranked),
        cmocka_unit_test(close_contenders_share_a_rank),
        cmocka_unit_test(sweeps_become_curves),
        cmocka_unit_test(noise_is_named),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, load_stored, free_stored);
}
