/* A pattern, size and seed give the same file for ever. hashes.txt has a line for each pattern,
 * with a hash for each problem; this test prints the line that a new pattern needs. */
#include "tests/patterns/cases.h"

#include <inttypes.h>
#include <string.h>

enum { LINE_SIZE = 160 };

/* FNV-1a, carried on from `hash`. */
static uint64_t hash_case(uint64_t hash, fb_case instance) {
    size_t size = 0;
    char *text = case_text(&instance, &size);
    for (size_t i = 0; i < size; i++) {
        hash = (hash ^ (uint8_t)text[i]) * 0x100000001B3u;
    }
    free(text);
    fb_case_free(&instance);
    return hash;
}

static uint64_t hash_pattern(fb_problem problem, const char *spec) {
    static const struct {
        uint32_t rows, cols;
        uint64_t seed;
    } samples[] = {{1, 2, 1},
                   {7, 1, 0},
                   {2, 300, 2},
                   {33, 64, 1},
                   {33, 64, 2},
                   {130, 97, 77},
                   {100, 100, UINT64_MAX},
                   {400, 401, 1}};
    uint64_t hash = 0xCBF29CE484222325u;
    for (size_t i = 0; i < LENGTH(samples); i++) {
        hash = hash_case(hash, generate_seeded(problem, spec, samples[i].rows, samples[i].cols,
                                               samples[i].seed));
    }
    return hash;
}

static void make_line(const char *spec, char line[LINE_SIZE]) {
    int used = snprintf(line, LINE_SIZE, "%-32s", spec);
    for (int problem = 0; problem < FB_PROBLEM_COUNT; problem++) {
        size_t left = (size_t)(LINE_SIZE - used);
        used += pattern_find((fb_problem)problem, spec, NULL, NULL) == FB_OK
                    ? snprintf(line + used, left, " %016" PRIx64,
                               hash_pattern((fb_problem)problem, spec))
                    : snprintf(line + used, left, " %16s", "-");
    }
}

static FILE *open_hashes(void) {
    FILE *file = fopen(HASHES_FILE, "r");
    require(file);
    return file;
}

/* Reads the next line, without its end, and its first word. */
static bool next_line(FILE *file, char line[LINE_SIZE], char spec[LINE_SIZE]) {
    if (!fgets(line, LINE_SIZE, file)) {
        return false;
    }
    line[strcspn(line, "\r\n")] = '\0';
    snprintf(spec, LINE_SIZE, "%.*s", (int)strcspn(line, " "), line);
    return true;
}

static void pinned_patterns_are_unchanged(void **state) {
    (void)state;
    FILE *file = open_hashes();
    char pinned[LINE_SIZE], spec[LINE_SIZE], actual[LINE_SIZE];
    size_t changed = 0;
    while (next_line(file, pinned, spec)) {
        make_line(spec, actual);
        if (strcmp(pinned, actual) != 0) {
            print_message("changed: %s\n", actual);
            changed++;
        }
    }
    fclose(file);
    assert_int_equal(changed, 0);
}

static size_t unpinned;

static void look_for_pin(fb_problem problem, const pattern_info *info) {
    (void)problem;
    FILE *file = open_hashes();
    char line[LINE_SIZE], spec[LINE_SIZE];
    bool found = false;
    while (!found && next_line(file, line, spec)) {
        found = strcmp(spec, info->name) == 0;
    }
    fclose(file);
    if (!found) {
        make_line(info->name, line);
        print_message("add to hashes.txt: %s\n", line);
        unpinned++;
    }
}

static void every_pattern_is_pinned(void **state) {
    (void)state;
    for_each_pattern(look_for_pin);
    assert_int_equal(unpinned, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(pinned_patterns_are_unchanged),
                                       cmocka_unit_test(every_pattern_is_pinned)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
