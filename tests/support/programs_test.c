/* Finding programs, and quoting words for sh. */
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/memory.h"
#include "bench/base/programs.h"
#include "tests/support/dying.h"
#include "tests/support/testing.h"

#include <fcntl.h>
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

static void assert_found_at(const char *name, const char *expected) {
    char *path = find_program(name);
    assert_string_equal(path ? path : "nowhere", expected);
    free(path);
}

static void only_executable_files_are_programs(void **state) {
    (void)state;
    require(chdir(scratch_folder()) == 0);
    make_folders("first/tool");
    make_folders("second");
    make_folders("third");
    close(creat("second/tool", 0644));
    close(creat("third/tool", 0755));
    close(creat("local", 0755));
    setenv("PATH", "first:second:third:", 1);
    assert_found_at("tool", "third/tool");
    assert_found_at("local", "./local");
    assert_found_at("third/tool", "third/tool");
    assert_found_at("second/tool", "nowhere");
    assert_found_at("", "nowhere");
    assert_exits(require_tool("gnuplot", "gnuplot-nox"), EXIT_MACHINE, "apt install gnuplot-nox");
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
        cmocka_unit_test(only_executable_files_are_programs),
        cmocka_unit_test(helpers_are_found_from_the_executable),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
