/* Parsing, help and the manual's text, all from one table of options. */
#include "bench/base/diagnostics.h"
#include "bench/base/options.h"
#include "tests/support/dying.h"
#include "tests/support/testing.h"

enum { SEED = 256, QUICK, SIDES, SHARED_SEED };

static const option_row own_rows[] = {
    {SEED, "seed", "N", "Its own `seed`."}, {QUICK, "quick", NULL, "Hurry."}, {0}};

static const option_row shared_rows[] = {
    {SHARED_SEED, "seed", "N", "The shared seed."},
    {SIDES, "sides", "4|8",
     "A sentence that is too long for one line of a terminal goes on under its first word."},
    {0}};

static const command_syntax syntax = {
    "PROBLEM [OPTION]...", "Does `a` job.", {{NULL, own_rows}, {"Shared", shared_rows}}};

static void parse(char *word) {
    char *argv[] = {"job", "walls", word, NULL};
    optind = 0;
    const int id = read_option(3, argv, &syntax);
    printf("got %d, %s", id, option_name_of(&syntax, id));
}

static void options_are_answered_or_refused(void **state) {
    (void)state;
    assert_exits(parse("--seed=4"), 100, "got 256, seed");
    assert_exits(parse("--sid=4"), 100, "got 258, sides");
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
        cmocka_unit_test(help_is_wrapped_and_plain),
        cmocka_unit_test(the_manual_gets_markdown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
