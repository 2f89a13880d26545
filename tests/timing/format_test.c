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

/* Each line of the file in `folder` starts the same line of the one just saved. */
static void assert_columns_kept(const char *folder, const char *name) {
    g_autofree char *saved = contents(scratch_folder(), name), *kept = contents(folder, name);
    char *saved_rest = saved;
    for (char *rest = kept; *rest;) {
        g_autofree char *expected = g_strconcat(strsep(&rest, "\n"), ",", NULL);
        require(saved_rest && g_str_has_prefix(strsep(&saved_rest, "\n"), expected));
    }
    assert_string_equal(saved_rest, "");
}

static void assert_same_file(const char *folder, const char *name) {
    g_autofree char *saved = contents(scratch_folder(), name), *kept = contents(folder, name);
    assert_string_equal(saved, kept);
}

static void save_again(const char *folder) {
    results loaded;
    results_error error;
    require(results_load(folder, &loaded, &error));
    results_save(scratch_folder(), &loaded, &(raw_records){0});
    results_free(&loaded);
}

static json_t *run_json_of(const char *folder) {
    g_autofree char *text = contents(folder, "run.json");
    return json_loads(text, 0, NULL);
}

/* The last is a real run, with keys that came after the format's first release. */
static void older_formats_lose_nothing(void **state) {
    (void)state;
    static const char *const folders[] = {STORED_FOLDER, FORMAT_2_FOLDER, FORMAT_2_FOLDER "-later"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        save_again(folders[i]);
        assert_same_file(folders[i], "samples.json");
        assert_columns_kept(folders[i], "summary.csv");
        assert_columns_kept(folders[i], "processes.csv");
        assert_columns_kept(folders[i], "sweeps.csv");
        json_auto_t *saved = run_json_of(scratch_folder()), *kept = run_json_of(folders[i]);
        require(json_object_del(kept, "format_version") == 0);
        const char *key = NULL;
        json_t *value = NULL;
        json_object_foreach(kept, key, value) {
            assert_true(json_equal(value, json_object_get(saved, key)));
        }
    }
    assert_string_equal(stored.run.method, METHOD_WARM);
    assert_string_equal(stored.run.baseline, "bfs");
}

/* A real run: shards merged, resumed with a plug-in and with sweeps, and set beside another. */
static void format_3_is_saved_as_it_was_read(void **state) {
    (void)state;
    static const char *const names[] = {"samples.json", "run.json", "summary.csv", "sweeps.csv"};
    save_again(FORMAT_3_FOLDER);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_same_file(FORMAT_3_FOLDER, names[i]);
    }
    results loaded;
    results_error error;
    require(results_load(FORMAT_3_FOLDER, &loaded, &error));
    require(loaded.other_machine_count == 1);
    assert_string_equal(loaded.other_machines[0].run.missing_shards, "2 of 2");
    results_free(&loaded);
}

/* Three instances at 100, 200 and 400 ns, without any noise. */
static void seeds_widen_the_interval(void **state) {
    (void)state;
    results all = {0};
    for (unsigned seed = 0; seed < 3; seed++) {
        double samples[] = {100 << seed, 100 << seed};
        const result_case facts = {.input = "noise", .shape = fb_flat_shape(9, 9), .seed = seed};
        results_add_contender(&all, &(contender){.name = "bfs", .threads = 1});
        results_add_measurement(&all, &(measurement){.case_index = results_add_case(&all, &facts),
                                                     .samples = samples,
                                                     .sample_count = 2});
    }
    results_pool_seeds(&all);
    require(all.case_count == 1 && all.cases[0].instances == 3 && all.measurement_count == 1);
    assert_near(all.measurements[0].time.value, 200);
    /* Student's t is 4.303 for two degrees of freedom. */
    assert_in_range(all.measurements[0].time.high, 1118, 1119); /* 200 * 2^(4.303 / sqrt(3)) */
    results_free(&all);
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
    assert_edit("run.json", "\"format_version\": 1", "\"format_version\": 4", "format version 4");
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

        cmocka_unit_test(older_formats_lose_nothing),
        cmocka_unit_test(format_3_is_saved_as_it_was_read),
        cmocka_unit_test(seeds_widen_the_interval),
        cmocka_unit_test(kernels_are_ranked),
        cmocka_unit_test(close_contenders_share_a_rank),
        cmocka_unit_test(sweeps_become_curves),
        cmocka_unit_test(noise_is_named),
        cmocka_unit_test(damage_is_named),
    };
    return cmocka_run_group_tests(tests, load_stored, free_stored);
}
