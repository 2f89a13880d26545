/* A file is whole or as it was before, whatever goes wrong. Each test has a folder of its own. */
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/base/memory.h"
#include "tests/support/dying.h"
#include "tests/support/testing.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const int endings[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU};

static int enter_new_folder(void **state) {
    (void)state;
    char name[] = "XXXXXX";
    return chdir(scratch_folder()) != 0 || !mkdtemp(name) || chdir(name) != 0;
}

static void write_text(const char *path, const char *text) {
    atomic_file file = atomic_open(path);
    fputs(text, file.stream);
    atomic_commit(&file);
}

static void assert_holds(const char *path, const char *expected) {
    char *text = read_whole_file(path, NULL);
    require(text);
    assert_string_equal(text, expected);
    free(text);
}

static size_t partial_files(void) {
    glob_t found = {0};
    size_t count = glob(".floodbench-partial-*", 0, NULL, &found) == 0 ? found.gl_pathc : 0;
    globfree(&found);
    return count;
}

static void nothing_changes_before_the_commit(void **state) {
    (void)state;
    write_text("file", "old");
    atomic_file file = atomic_open("file");
    fputs("new", file.stream);
    fflush(file.stream);
    assert_exits(die(EXIT_USAGE, "a child's exit leaves its parent's files"), EXIT_USAGE, "");
    assert_holds("file", "old");
    assert_int_equal(partial_files(), 1);
    atomic_commit(&file);
    assert_holds("file", "new");
    assert_int_equal(partial_files(), 0);
}

static void write_past_size_limit(int length) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1000, 1000});
    write_text("file", format_text("%*s", length, ""));
}

static void a_full_disk_costs_nothing(void **state) {
    (void)state;
    write_text("file", "old");
    assert_exits(write_past_size_limit(2000), EXIT_MACHINE, "cannot write file");
    assert_exits(write_past_size_limit(1 << 16), EXIT_MACHINE, "cannot write file");
    assert_holds("file", "old");
    assert_int_equal(partial_files(), 0);
    assert_exits(write_text("/dev/full", "text"), EXIT_MACHINE, "No space left");
}

static void write_until_signal(int number) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    make_folders("temporary/below");
    write_text("temporary/below/file", "text");
    remove_at_end("temporary");
    fputs("new", atomic_open("file").stream);
    raise(number);
}

static void a_signal_leaves_nothing_behind(void **state) {
    (void)state;
    write_text("file", "old");
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const pid_t child = fork();
        if (child == 0) {
            write_until_signal(endings[i]);
            _exit(0);
        }
        int status = 0;
        require(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
        assert_int_equal(WTERMSIG(status), endings[i]);
        assert_holds("file", "old");
        assert_int_equal(partial_files(), 0);
        assert_int_equal(access("temporary", F_OK), -1);
    }
}

static void links_modes_and_descriptors_are_respected(void **state) {
    (void)state;
    make_folders("a/b");
    require(symlink("b/file", "a/link") == 0 && symlink("loop", "loop") == 0);
    umask(022);
    write_text("a/link", "first");
    struct stat status;
    require(stat("a/b/file", &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0644);
    require(chmod("a/b/file", 0600) == 0);
    write_text("a/link", "second");
    assert_holds("a/b/file", "second");
    require(stat("a/b/file", &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0600);
    assert_exits(write_text("loop", ""), EXIT_MACHINE, "symbolic links");
    assert_exits(write_text("/dev/stdout", "directly"), 100, "directly");
}

static void impossible_paths_are_named(void **state) {
    (void)state;
    write_text("file", "kept");
    make_folders("one//two/");
    make_folders("one/two");
    assert_exits(write_text("one/two", ""), EXIT_MACHINE, "one/two: Is a directory");
    assert_exits(write_text("absent/file", ""), EXIT_MACHINE, "absent/file: No such file");
    assert_exits(make_folders("file/below"), EXIT_MACHINE, "file/below: Not a directory");
    assert_holds("file", "kept");
}

static void linked_folders_are_listed_once(void **state) {
    (void)state;
    make_folders("set/real");
    make_folders("outside");
    write_text("set/real/a", "a");
    write_text("set/.hidden", "");
    write_text("outside/b", "b");
    write_text("beside", "");
    require(symlink("../outside", "set/linked") == 0 && symlink("real", "set/alias") == 0 &&
            symlink("..", "set/up") == 0 && symlink("../set", "outside/back") == 0);
    text_list files = list_folder("set/");
    require(files.count == 2);
    assert_string_equal(files.items[0], "set/linked/b");
    assert_string_equal(files.items[1], "set/real/a");
    text_list_free(&files);
}

static void files_of_any_length_are_read(void **state) {
    (void)state;
    const int lengths[] = {0, 4095, 4096, 4097, 100000};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        char *text = format_text("%.*d", lengths[i], 0);
        write_text("file", text);
        assert_holds("file", text);
        size_t size = 1;
        free(read_whole_file("file", &size));
        assert_int_equal(size, lengths[i]);
        free(text);
    }
    assert_null(read_whole_file(".", NULL));
    assert_int_equal(errno, EISDIR);
    assert_null(read_whole_file("absent", NULL));
    assert_int_equal(errno, ENOENT);
}

int main(void) {
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        signal(endings[i], SIG_DFL); /* a background job starts with some ignored */
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(nothing_changes_before_the_commit, enter_new_folder),
        cmocka_unit_test_setup(a_full_disk_costs_nothing, enter_new_folder),
        cmocka_unit_test_setup(a_signal_leaves_nothing_behind, enter_new_folder),
        cmocka_unit_test_setup(links_modes_and_descriptors_are_respected, enter_new_folder),
        cmocka_unit_test_setup(impossible_paths_are_named, enter_new_folder),
        cmocka_unit_test_setup(linked_folders_are_listed_once, enter_new_folder),
        cmocka_unit_test_setup(files_of_any_length_are_read, enter_new_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
