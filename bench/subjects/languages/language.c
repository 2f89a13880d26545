/* The table of languages. The allowances are those of Baekjoon Online Judge. */
#include "bench/subjects/languages/language.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"
#include "bench/base/files.h"
#include "bench/subjects/languages/build.h"

#include <glib.h>
#include <strings.h>

#define GCC_FLAGS " -O2 -DONLINE_JUDGE -DBOJ -w {source} -o {folder}/main -lm -pthread"

/* Class names need not be ASCII, and they are file names too. The serial collector has no threads
 * of its own to start, or to take a second core with. With no trap allowed, the JIT compiles the
 * branches that it has not seen taken too. Otherwise a recursion that first returns at a depth of a
 * million has each frame deoptimised, which takes seconds. */
#define JAVA                                                                                       \
    "LC_ALL=C.UTF-8 java -Xss{stack}m -Xms{heap}m -Xmx{heap}m -XX:+UseSerialGC -XX:-UsePerfData "  \
    "-XX:PerMethodTrapLimit=0 -DONLINE_JUDGE=1 -DBOJ=1"
#define JAVA_OUT_OF_MEMORY "java.lang.OutOfMemoryError"

/* Checks the syntax, and prints the interpreter's own path: a version manager's wrapper would add
 * its start-up to every run. */
#define PYTHON_CHECK                                                                               \
    " -I -W ignore -c import\tsys;sys.tracebacklimit=0;"                                           \
    "compile(open(sys.argv[1],'rb').read(),sys.argv[1],'exec');print(sys.executable) {source}"
/* Containers often turn Python's buffer off, which makes every print a system call. */
#define PYTHON_RUN "PYTHONUNBUFFERED= {runtime} -W ignore {source}"

/* An interpreter gets a copy because it would take a module, or a package.json, from beside the
 * source, where a class's folder holds other people's programs. */
static const language languages[] = {
    {"c",
     "c",
     "gcc",
     {1, 0},
     {1, 0},
     /* From version 14, gcc refuses by default what the judge's only warns of. */
     .build = "gcc -x c -std=gnu11 -fpermissive" GCC_FLAGS,
     .run = "{folder}/main"},
    {"c++",
     "cpp cc cxx c++",
     "g++",
     {1, 0},
     {1, 0},
     .build = "g++ -x c++ -std={dialect}" GCC_FLAGS,
     .run = "{folder}/main",
     /* C++20 refuses `cin >> row + 1`, and C++17 a global array named `visit` or `size`. */
     .dialects = {"gnu++20", "gnu++17", "gnu++14"}},
    {"rust",
     "rs",
     "rustc",
     {1, 0},
     {1, 16},
     .build = "rustc --edition {dialect} -O -A warnings --crate-name main {source} "
              "-o {folder}/main",
     .run = "{folder}/main",
     .dialects = {"2021", "2018", "2024"}},
    {"go",
     "go",
     "golang-go",
     {1, 2},
     {1, 512},
     .build = "GO111MODULE=off go build -o {folder}/main {source}",
     .run = "{folder}/main",
     .copy_name = "main.go"},
    {"java",
     "java",
     "default-jdk-headless",
     {2, 1},
     {2, 16},
     .build = "LC_ALL=C.UTF-8 javac -encoding UTF-8 -nowarn -cp {folder} -d {folder} {source}",
     .run = JAVA " -cp {folder} {class}",
     .copy_name = "Main.java",
     .name_copy = java_file_name,
     .find_entry = java_main_class,
     .out_of_memory = JAVA_OUT_OF_MEMORY},
    {"kotlin",
     "kt",
     "kotlin",
     {2, 1},
     {2, 16},
     .build = "LC_ALL=C.UTF-8 kotlinc -nowarn -include-runtime -d {folder}/main.jar {source}",
     .run = JAVA " -jar {folder}/main.jar",
     .copy_name = "Main.kt",
     .out_of_memory = JAVA_OUT_OF_MEMORY},
    {"python",
     "py",
     "python3",
     {3, 2},
     {2, 32},
     .build = "python3" PYTHON_CHECK,
     .run = PYTHON_RUN,
     .copy_name = "main.py"},
    {"pypy",
     "py",
     "pypy3",
     {3, 2},
     {2, 128},
     .build = "pypy3" PYTHON_CHECK,
     .run = PYTHON_RUN,
     .copy_name = "main.py"},
    {"node",
     "js",
     "nodejs",
     {3, 2},
     {2, 0},
     .build = "node --check {source}",
     .run = "node --stack-size=65536 {source}",
     .copy_name = "main.js",
     .out_of_memory = "JavaScript heap out of memory"},
};

const language *language_at(size_t index) {
    return index < COUNT_OF(languages) ? &languages[index] : NULL;
}

static const language *language_with_extension(const char *extension) {
    g_autofree char *lower = g_ascii_strdown(extension, -1);
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        g_auto(GStrv) known = g_strsplit(languages[i].extensions, " ", -1);
        if (g_strv_contains((const char *const *)known, lower)) {
            return &languages[i];
        }
    }
    return NULL;
}

const language *parse_language(const char *name) {
    const language *found = language_with_extension(name);
    g_autofree char *known = NULL;
    for (size_t i = 0; i < COUNT_OF(languages); i++) {
        found = strcasecmp(name, languages[i].name) == 0 ? &languages[i] : found;
        add_to_comma_list(&known, "", languages[i].name);
    }
    if (!found) {
        die(EXIT_USAGE, "unknown language '%s'; the languages are %s", name, known);
    }
    return found;
}

const language *language_of_file(const char *path) {
    const char *dot = strrchr(base_name(path), '.');
    return dot ? language_with_extension(dot + 1) : NULL;
}

bool same_sources(const language *first, const language *second) {
    return strcmp(first->extensions, second->extensions) == 0;
}
