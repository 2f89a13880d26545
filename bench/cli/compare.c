/* floodbench compare: looks for regressions between two results folders, builds or plug-ins. */
#include "bench/cli/measuring.h"

#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"
#include "bench/base/files.h"

#include <fcntl.h>
#include <link.h>
#include <unistd.h>

typedef struct compare_request {
    bench_setup setup; /* first, for the rows that commands share */
    double tolerance;  /* in percent; negative until it is given */
    bool instructions, quick;
} compare_request;

static const command_option compare_options[] = {
    {"tolerance", "PERCENT",
     "A change up to this is no finding. Default: 5, or 1 with `--instructions`.",
     INTO(compare_request, tolerance), .least = 0, .most = 10000},
    {"instructions", NULL,
     "Compare the kernels' simulated instruction counts, which a busy machine does not disturb. "
     "Executables and plug-ins need valgrind, and run one thread unless `--threads` is given.",
     INTO(compare_request, instructions)},
    {"warm", NULL, "Time repeated calls on one grid instead of first calls.",
     INTO(compare_request, setup.warm)},
    {"quick", NULL, "A shorter first look, and whole processes on a few patterns only.",
     INTO(compare_request, quick)},
    {"kernels-only", NULL, "Leave out whole processes. Needs no hyperfine.",
     INTO(compare_request, setup.kernels_only)},
    {.shared = &size_option, .help = "Default: 1000x1000, or 256x256 with `--instructions`."},
    {"rounds", "N", "Pairs of times in the first look at each case. Default: 6.",
     INTO(compare_request, setup.rounds), .least = 2, .most = 1000},
    {.shared = &time_limit_option, .help = "Default: 2."},
    {0}};

static const command_line syntax = {
    .operands = "OLD NEW [PROBLEM] [OPTION]...",
    .about =
        "Prints the change on each case between two results folders, or between two floodbench "
        "executables or two plug-ins, which it runs in turn. Those tell far smaller changes apart. "
        "On "
        "folders, the options only filter what was measured. It exits with status 1 if something "
        "is slower, or is now wrong, crashes or is unsupported, and with 2 if no case could be "
        "judged. See `docs/compare.md`.",
    .sections = {{.options = compare_options},
                 {.options = measured_case_options},
                 {.options = measured_variant_options},
                 {"Reading", .options = reading_options}}};

/* ---- Telling what OLD and NEW are ---- */

#define WHAT_COMPARE_TAKES                                                                         \
    "compare takes two results folders, two floodbench executables or two plug-ins"

static bool read_at(int file, void *record, size_t size, size_t offset) {
    return pread(file, record, size, (off_t)offset) == (ssize_t)size;
}

/* A position-independent program has a library's ELF type. It differs by naming a loader or, if it
 * is static, by a flag among its dynamic entries. */
static bool marks_a_program(int file, const ElfW(Phdr) * segment) {
    ElfW(Dyn) entry;
    for (size_t at = 0; segment->p_type == PT_DYNAMIC && at < segment->p_filesz &&
                        read_at(file, &entry, sizeof entry, segment->p_offset + at);
         at += sizeof entry) {
        if (entry.d_tag == DT_FLAGS_1 && entry.d_un.d_val & DF_1_PIE) {
            return true;
        }
    }
    return segment->p_type == PT_INTERP;
}

static bool is_shared_library(const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return false;
    }
    ElfW(Ehdr) header;
    bool library = read_at(file, &header, sizeof header, 0) &&
                   memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_type == ET_DYN;
    for (size_t i = 0; library && i < header.e_phnum; i++) {
        ElfW(Phdr) segment;
        library = !read_at(file, &segment, sizeof segment, header.e_phoff + i * sizeof segment) ||
                  !marks_a_program(file, &segment);
    }
    close(file);
    return library;
}

/* FILE.so, or FILE.so:KEY=VALUE,.. */
static bool is_plugin(const char *text) {
    g_autofree char *file = g_strdup(text);
    bool found = is_shared_library(file);
    for (char *colon; !found && (colon = strrchr(file, ':'));) {
        *colon = '\0';
        found = is_shared_library(file);
    }
    return found;
}

/* The path of an executable, to be freed, or NULL for a folder. A name without a slash is a file
 * here if there is one, and otherwise a command on PATH. Dies on anything else. */
static char *find_build(const char *name) {
    if (is_folder(name)) {
        return NULL;
    }
    g_autofree char *here = g_strconcat(strchr(name, '/') ? "" : "./", name, NULL);
    char *path = g_file_test(here, G_FILE_TEST_IS_EXECUTABLE) ? g_steal_pointer(&here)
                                                              : g_find_program_in_path(name);
    if (!path) {
        die(EXIT_USAGE, "compare: %s is no folder, executable or plug-in; " WHAT_COMPARE_TAKES,
            name);
    }
    return path;
}

/* ---- The options as filters on folders ---- */

static bool names_input(const text_list *paths, const result_case *facts) {
    const char *data_set = base_name(facts->data_set);
    bool named = false;
    for (size_t i = 0; i < paths->count; i++) {
        g_autofree char *name = g_path_get_basename(paths->items[i]);
        g_autofree char *inside = g_build_filename(paths->items[i], data_set, NULL);
        named |= strcmp(name, base_name(facts->input)) == 0 ||
                 (*data_set && (strcmp(name, data_set) == 0 || is_folder(inside)));
    }
    return named;
}

/* A variant's name also stands for it on each instruction set, as in "auto:avx2". */
static bool names_variant(const text_list *names, const char *contender_name) {
    g_autofree char *variant = g_strndup(contender_name, strcspn(contender_name, ":"));
    return holds_text(names, contender_name) || holds_text(names, variant);
}

static bool passes_filters(const void *user, const results *all, const measurement *measured) {
    const bench_setup *setup = user;
    const selection *chosen = &setup->chosen;
    const result_case *facts = &all->cases[measured->case_index];
    const contender *who = &all->contenders[measured->contender_index];
    bool input_chosen = facts->from_file ? names_input(&chosen->inputs, facts)
                                         : holds_text(&chosen->patterns, facts->input);
    return (!chosen->has_problem || chosen->problem == facts->problem) &&
           !(chosen->binary && facts->many_valued) &&
           (input_chosen || chosen->inputs.count + chosen->patterns.count == 0) &&
           (!chosen->sizes.count || size_list_has(&chosen->sizes, facts->shape)) &&
           (!chosen->connectivities.count ||
            number_list_has(&chosen->connectivities, facts->connectivity)) &&
           (!chosen->variants.count || names_variant(&chosen->variants, who->name)) &&
           (!chosen->threads.count || number_list_has(&chosen->threads, who->threads)) &&
           (!setup->kernels_only || who->kind == TIMING_KERNEL);
}

static int compare_sides(const char *old, const char *new, bench_setup *setup, gate rule) {
    const bool plugins = is_plugin(old);
    if (plugins != is_plugin(new)) {
        g_free(find_build(plugins ? new : old));
        die(EXIT_USAGE, "compare: %s is a plug-in and %s is not; give two of a kind",
            plugins ? old : new, plugins ? new : old);
    }
    if (plugins && setup->chosen.variants.count + setup->chosen.plugins.count > 0) {
        die(EXIT_USAGE, "compare: two plug-ins meet alone, without --variant or --plugin");
    }
    g_autofree char *before = plugins ? NULL : find_build(old),
                    *after = plugins ? NULL : find_build(new);
    if (!before != !after) {
        die(EXIT_USAGE, "compare: %s is a folder and %s an executable; give two of a kind",
            before ? new : old, before ? old : new);
    }
    if ((before || plugins) && setup->chosen.sizes.count == 0) {
        uint32_t side = is_counted(rule) ? 256 : 1000;
        size_list_add(&setup->chosen.sizes, fb_flat_shape(side, side));
    }
    int exit_status = EXIT_FINE;
    change_list list = plugins  ? compare_plugins(old, new, setup, rule, &exit_status)
                       : before ? compare_builds(before, after, setup, rule, &exit_status)
                                : compare_folders(old, new, rule, passes_filters, setup);
    int verdict = print_comparison(&list);
    change_list_free(&list);
    return verdict == EXIT_FINDING ? verdict : MAX(verdict, exit_status);
}

int compare_command(int argc, char **argv) {
    use_clean_environment(argv, IDLE_THREADS_SPIN);
    compare_request request = {.setup.chosen = default_selection(), .tolerance = -1};
    bench_setup *setup = &request.setup;
    parsed_line line = parse_command_line(argc, argv, &syntax, &request, &setup->chosen);
    const char *old = next_operand(&line), *new = next_operand(&line);
    if (!new) {
        die(EXIT_USAGE,
            "compare: expected OLD and NEW, two results folders, executables or plug-ins");
    }
    take_problem_and_files("compare", &line, &setup->chosen);
    setup->mode = request.quick ? MODE_QUICK : MODE_BENCH;
    setup->kernels_only |= request.instructions;
    gate rule =
        request.instructions ? (gate){METRIC_INSTRUCTIONS, 0.01} : (gate){METRIC_TIME, 0.05};
    rule.tolerance = request.tolerance < 0 ? rule.tolerance : request.tolerance / 100;
    int exit_status = compare_sides(old, new, setup, rule);
    bench_setup_clear(setup);
    exit_if_interrupted();
    return exit_status;
}
