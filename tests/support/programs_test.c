/* Finding programs, and quoting words for sh. */
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/memory.h"
#include "bench/base/programs.h"
#include "tests/support/dying.h"
#include "tests/support/testing.h"

#include <unistd.h>

static void echo_through_shell(const char *word) {
    char *command = format_text("printf '<%%s>' %s", shell_quote(word));
    execl("/bin/sh", "sh", "-c", command, NULL);
    free(command);
}

static void quoted_words_survive_the_shell(void **state) {
    (void)state;
    const char *words[] = {"", "plain", "two words", "it's", "''", "$HOME", "a\nb", "*", "~", "\\"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        char *expected = format_text("<%s>", words[i]);
        assert_exits(echo_through_shell(words[i]), 0, expected);
        free(expected);
    }
}

static void a_missing_tool_names_its_package(void **state) {
    (void)state;
    free(require_tool("sh", "dash"));
    assert_exits(require_tool("no-such-tool", "its-package"), EXIT_MACHINE,
                 "apt install its-package");
}

static void helpers_are_found_from_the_executable(void **state) {
    (void)state;
    char *helper = require_helper("floodbench-tools", NULL), *front = floodbench_path();
    assert_int_equal(access(helper, X_OK), 0);
    assert_string_equal(base_name(front), "floodbench");
    assert_exits(require_helper("absent", "libabsent-dev"), EXIT_MACHINE, "install libabsent-dev");
    free(helper);
    free(front);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quoted_words_survive_the_shell),
        cmocka_unit_test(a_missing_tool_names_its_package),
        cmocka_unit_test(helpers_are_found_from_the_executable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
