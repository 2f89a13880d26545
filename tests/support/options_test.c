/* Parsing, help and the manual's text, all from one table of options. */
#include "bench/base/diagnostics.h"
#include "bench/cli/options.h"
#include "tests/support/dying.h"
#include "tests/support/testing.h"

#include <glib.h>

typedef struct request {
    uint64_t seed;
    uint32_t sides;
    bool quick;
} request;

static const command_option own_rows[] = {{"seed", "N", "Its own `seed`.", INTO(request, seed)},
                                          {"quick", NULL, "Hurry.", INTO(request, quick)},
                                          {0}};

static const command_option other_rows[] = {
    {.shared = &seed_option},
    {"sides", "4|8",
     "A sentence that is too long for one line of a terminal goes on under its first word.",
     INTO(request, sides), .least = 4, .most = 8},
    {0}};

static const command_line syntax = {
    .operands = "PROBLEM [OPTION]...",
    .about = "Does `a` job.",
    .sections = {{.options = own_rows}, {"Shared", .options = other_rows}}};

static void parse(char *word) {
    request got = {0};
    const parsed_line line =
        parse_command_line(3, (char *[]){"job", "walls", word, NULL}, &syntax, &got, NULL);
    printf("got %d %d %d, %s", (int)got.seed, got.quick, (int)got.sides,
           line.given[line.given[0] == NULL]);
}

static const command_option list_rows[] = {{.shared = &size_option, .help = "Default: none."},
                                           {.shared = &pattern_option},
                                           {.shared = &connectivity_option},
                                           {.shared = &threads_option, .single = true},
                                           {0}};

static const command_line list_syntax = {
    .operands = "",
    .about = "",
    .sections = {{.options = list_rows}, {.options = reading_options}},
    .takes_command = true};

static parsed_line parse_words(selection *chosen, char **words) {
    *chosen = default_selection();
    return parse_command_line((int)g_strv_length(words), words, &list_syntax, NULL, chosen);
}
#define PARSE(chosen, ...) parse_words(chosen, (char *[]){"job", __VA_ARGS__, NULL})

static void shared_lists_gather_their_values(void **state) {
    (void)state;
    selection chosen;
    parsed_line line = PARSE(&chosen, "--size=2x3,4x5", "walls", "--size=2x3,6x7",
                             "--pattern=noise:density=0.4,grain=2,maze", "--connectivity=8,4",
                             "--threads=2", "--threads=3", "--", "run", "--size");
    assert_int_equal(chosen.sizes.count, 3);
    assert_int_equal(chosen.sizes.items[2].cols, 7);
    assert_int_equal(chosen.patterns.count, 2);
    assert_int_equal(chosen.connectivities.count, 2);
    assert_int_equal(chosen.reading.connectivity, 8);
    assert_int_equal(chosen.threads.count, 1);
    assert_int_equal(chosen.threads.items[0], 3);
    assert_string_equal(next_operand(&line), "walls");
    assert_null(next_operand(&line));
    assert_string_equal(line.command[1], "--size");
    assert_null(line.given[1]);
    selection_clear(&chosen);
    assert_exits(PARSE(&chosen, "--threads=1,2"), EXIT_USAGE, "takes one value here");
    assert_exits(PARSE(&chosen, "--"), EXIT_USAGE, "needs a command");
    assert_exits(PARSE(&chosen, "--help"), EXIT_FINE, "--size RxC,..         Rows and columns");
    assert_exits(PARSE(&chosen, "--help"), EXIT_FINE, "LAYERSxROWSxCOLS. Default: none.");
    assert_exits(PARSE(&chosen, "--help"), EXIT_FINE, "--threads N  ");
}

static void reading_options_combine_or_conflict(void **state) {
    (void)state;
    selection chosen;
    PARSE(&chosen, "--threshold=-0.5", "--foreground=1,2", "--header", "--no-index");
    assert_int_equal(chosen.reading.read.flags,
                     FB_READ_THRESHOLD | FB_READ_FOREGROUND | FB_READ_HEADER | FB_READ_NO_INDEX);
    assert_true(chosen.reading.read.threshold == -0.5);
    assert_string_equal(chosen.reading.read.background, "1,2");
    assert_exits(PARSE(&chosen, "--header", "--no-header"), EXIT_USAGE, "only one of --header");
    assert_exits(PARSE(&chosen, "--no-index", "--index"), EXIT_USAGE, "only one of --index");
    assert_exits(PARSE(&chosen, "--values", "--threshold=1"), EXIT_USAGE, "only one of");
    assert_exits(PARSE(&chosen, "--background=1", "--background=2"), EXIT_USAGE, "once");
    assert_exits(PARSE(&chosen, "--threshold=1e999"), EXIT_USAGE, "takes a number, not");
    assert_exits(PARSE(&chosen, "--threshold=0,5"), EXIT_USAGE, "takes a number, not");
}

static void options_are_answered_or_refused(void **state) {
    (void)state;
    assert_exits(parse("--seed=4"), 100, "got 4 0 0, seed");
    assert_exits(parse("--sid=4"), 100, "got 0 0 4, sides");
    assert_exits(parse("--quick"), 100, "got 0 1 0, quick");
    assert_exits(parse("--sides=9"), EXIT_USAGE, "--sides takes a whole number from 4 to 8");
    assert_exits(parse("--seed"), EXIT_USAGE, "job: --seed needs a value");
    assert_exits(parse("--quick=1"), EXIT_USAGE, "--quick takes no value");
    assert_exits(parse("-q"), EXIT_USAGE, "unknown option '-q'");
    assert_exits(parse("--s=4"), EXIT_USAGE, "'--s=4' could be --seed, --sides");
    assert_exits(parse("--slow"), EXIT_USAGE,
                 "unknown option '--slow'; the options are --seed, --quick, --sides, --help");
}

static void help_is_wrapped_and_plain(void **state) {
    (void)state;
    const char *help = "Usage: floodbench job PROBLEM [OPTION]...\n"
                       "Does a job.\n\n"
                       "  --seed N              Its own seed.\n"
                       "  --quick               Hurry.\n\n"
                       "Shared:\n"
                       "  --sides 4|8           A sentence that is too long for one line of a "
                       "terminal\n"
                       "                        goes on under its first word.\n";
    assert_exits(parse("--help"), EXIT_FINE, help);
    assert_exits(parse("-h"), EXIT_FINE, help);
}

static void the_manual_gets_markdown(void **state) {
    (void)state;
    assert_exits(parse("--help=markdown"), EXIT_FINE, "| `--seed N` | Its own `seed`. |\n");
    assert_exits(parse("--help=markdown"), EXIT_FINE, "| `--sides 4\\|8` | A sentence");
    assert_exits(parse("--help=html"), EXIT_USAGE, "--help takes no value but 'markdown'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_are_answered_or_refused),
        cmocka_unit_test(shared_lists_gather_their_values),
        cmocka_unit_test(reading_options_combine_or_conflict),
        cmocka_unit_test(help_is_wrapped_and_plain),
        cmocka_unit_test(the_manual_gets_markdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
