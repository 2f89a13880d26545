/* How far the figures can be trusted: cautions, failures, the machine and the method. */
#include "bench/report/sections/sections.h"

#include <inttypes.h>

typedef struct sample_counts {
    size_t least, most, measurements, single, timeouts;
} sample_counts;

/* With TIMING_KIND_COUNT, of both kinds. */
static sample_counts count_samples(const results *all, timing_kind kind) {
    sample_counts counts = {.least = SIZE_MAX};
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        counts.timeouts += measured->status == RESULT_TIMEOUT;
        if (measured->sample_count > 0 &&
            (kind == TIMING_KIND_COUNT ||
             all->contenders[measured->contender_index].kind == kind)) {
            counts.least = MIN(counts.least, measured->sample_count);
            counts.most = MAX(counts.most, measured->sample_count);
            counts.single += measured->sample_count == 1;
            counts.measurements++;
        }
    }
    return counts;
}

static const char *name_samples(const survey *run, sample_counts counts) {
    return counts.least == counts.most
               ? SAY(run, "%zu process%s", counts.most, counts.most == 1 ? "" : "es")
               : SAY(run, "%zu to %zu processes", counts.least, counts.most);
}

static const char *or_else(const char *text, const char *unknown) {
    return text && *text ? text : unknown;
}

static bool timed_by(const survey *run, const char *method) {
    return g_strcmp0(run->all->run.method, method) == 0 &&
           count_samples(run->all, TIMING_KERNEL).measurements > 0;
}

const char *of_calls(const survey *run) {
    return timed_by(run, METHOD_FIRST)  ? " of first calls"
           : timed_by(run, METHOD_WARM) ? " of warm calls"
                                        : "";
}

static uint32_t most_threads(const survey *run) {
    uint32_t most = 1;
    for (size_t i = 0; i < run->all->contender_count; i++) {
        const contender *who = &run->all->contenders[i];
        most = who->role == ROLE_PROJECTION ? most : MAX(most, who->threads);
    }
    return most;
}

const char *explain_rivals(const survey *run) {
    return SAY(run, "%s%s",
               has_role(run, ROLE_PEER) && most_threads(run) > 1
                   ? SAY(run,
                         " Against %s, one thread meets one, and more meet its best count on each "
                         "input.",
                         rivals_name(run, TIMING_KERNEL, AGAINST_PEER))
                   : "",
               has_role(run, ROLE_LABELS_ALONE)
                   ? " \"Labels alone\" is the default variant without statistics, on as many "
                     "threads."
                   : "");
}

static bool has_parallel_copy(const survey *run) {
    size_t widest = find_contender(run->all, TIMING_KERNEL, FLOOR_NAME, 0);
    return widest != NO_INDEX && run->all->contenders[widest].threads > 1;
}

const char *explain_marks(const survey *run) {
    sample_counts counts = count_samples(run->all, TIMING_KIND_COUNT);
    return SAY(
        run, "%s%s%s",
        counts.most > 1 ? " Ranges are 95% intervals, and two figures are tied when the "
                          "interval of their ratio holds 1."
                        : "",
        counts.timeouts > 0 ? " A timeout counts at its limit, so > and < mark bounds." : "",
        has_role(run, ROLE_FLOOR)
            ? SAY(run, " The floor only reads the input and writes an answer's worth%s.",
                  has_parallel_copy(run) ? "; on several threads it is the parallel copy" : "")
            : "");
}

const char *machine_in_a_line(const survey *run) {
    const run_facts *facts = &run->all->run;
    const char *isa = or_else(facts->isa, "");
    return SAY(run, "%s, %s%s%s, %s, %.10s.%s%s", or_else(facts->cpu, "An unknown CPU"),
               count_of(run, facts->cores, "core"), *isa ? ", " : "", isa,
               or_else(facts->compiler, "an unknown compiler"), or_else(facts->date, "undated"),
               facts->interrupted ? " The run was interrupted." : "",
               measure_noise(run->all).noisy ? " The machine was noisy." : "");
}

static const char *explain_seeds(const survey *run) {
    uint32_t instances = 0;
    for (size_t i = 0; i < run->all->case_count; i++) {
        instances = MAX(instances, run->all->cases[i].instances);
    }
    return instances < 2 ? ""
                         : SAY(run,
                               " A random pattern's time is the mean of %u seeds, and its interval "
                               "covers their scatter.",
                               instances);
}

const char *method_in_a_line(const survey *run) {
    sample_counts counts = count_samples(run->all, TIMING_KIND_COUNT);
    uint32_t threads = most_threads(run);
    if (counts.measurements == 0) {
        return "";
    }
    return SAY(
        run, " Each time is the median of %s, with the answer checked.%s%s%s%s%s",
        name_samples(run, counts), explain_seeds(run),
        run->summary.group_count > 0 ? " Means over the inputs are geometric." : "",
        timed_by(run, METHOD_FIRST)
            ? " Kernel times are first calls: on a grid that the process has not solved before."
        : timed_by(run, METHOD_WARM) ? " Kernel times are warm: one grid solved over and over, "
                                       "which can be faster than a first call."
                                     : "",
        threads > 1 ? SAY(run, " After a name, x%u means %u threads.", threads, threads) : "",
        explain_rivals(run));
}

char *noise_in_words(const results *all) {
    g_autofree char *spread = g_strdup_printf("a typical sample lay %.1f%% from its median, and ",
                                              settle(100 * measure_noise(all).spread));
    return g_strdup_printf("%sother programs kept %.2f cores busy",
                           count_samples(all, TIMING_KIND_COUNT).most > 1 ? spread : "",
                           all->run.other_load);
}

/* Of a run that was split, joined or continued, or that is shown in part. */
static void add_scope_cautions(const survey *run) {
    const results *all = run->all;
    size_t scaled = 0;
    for (size_t i = 0; i < all->measurement_count; i++) {
        scaled += all->measurements[i].anchor_sample_count > 0;
    }
    if (all->other_machine_count > 0) {
        add_paragraph(
            run->page, "Several machines",
            SAY(run,
                "The section Machines sets %zu side by side. All else here is of the first alone.",
                all->other_machine_count + 1));
    }
    if (all->run.shard_count > 1) {
        add_paragraph(run->page, "One shard",
                      SAY(run,
                          "This is part %u of %u of a run, so its means cover only some of the "
                          "inputs. Join the parts with floodbench merge.",
                          all->run.shard, all->run.shard_count));
    }
    if (*or_else(all->run.missing_shards, "")) {
        add_paragraph(
            run->page, "Missing shards",
            SAY(run, "The merged run lacks shard %s, so its means cover only some of the inputs.",
                all->run.missing_shards));
    }
    if (scaled > 0) {
        add_paragraph(run->page, "Resumed",
                      SAY(run,
                          "%s joined the run later, with the baseline timed again in the same "
                          "rounds. Those times are scaled by the baseline's change, so that a "
                          "ratio never spans two sittings.",
                          count_of(run, scaled, "measurement")));
    }
    if (run->hidden_count > 0) {
        add_paragraph(run->page, "A selection",
                      "The run has further variants. Winners and ranks are among those shown.");
    }
    if (all->run.cores > 0 && most_threads(run) > all->run.cores) {
        add_paragraph(run->page, "More threads than cores",
                      SAY(run,
                          "Times on more than %s show the cost of sharing a core, and not how a "
                          "method scales.",
                          count_of(run, all->run.cores, "thread")));
    }
}

void add_cautions(const survey *run) {
    document *page = run->page;
    const results *all = run->all;
    size_t failures = count_failures(all), single = count_samples(all, TIMING_KIND_COUNT).single;
    if (all->measurement_count == 0) {
        add_paragraph(page, "No measurements", "The run ended before it had timed anything.");
    } else if (all->run.interrupted) {
        add_paragraph(page, "Incomplete",
                      SAY(run, "The tables hold the %s made before the stop.",
                          count_of(run, all->measurement_count, "measurement")));
    }
    add_scope_cautions(run);
    if (failures > 0) {
        add_paragraph(page, "Failures",
                      SAY(run,
                          "%s ended in a wrong answer, a crash or the use of threads that were not "
                          "granted. What fails on an input is not ranked in that input's table.",
                          count_of(run, failures, "measurement")));
    }
    if (all->skipped_count > 0) {
        add_paragraph(
            page, "Left out",
            all->skipped_count == 1
                ? "1 input or program could not be used."
                : SAY(run, "%zu inputs or programs could not be used.", all->skipped_count));
    }
    if (measure_noise(all).noisy) {
        add_paragraph(page, "Noise",
                      SAY(run, "During the run, %s.", keep_text(page, noise_in_words(all))));
    }
    if (single > 0) {
        add_paragraph(page, "Single samples",
                      SAY(run,
                          "In %zu of %zu measurements there is one sample, which gives no "
                          "interval and can show no tie.",
                          single, all->measurement_count));
    }
}

void add_failures(const survey *run) {
    const results *all = run->all;
    table *grid = new_table(run->page, "failures", "What failed, and how.");
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        const result_case *subject = &all->cases[measured->case_index];
        if (is_failure(measured->status)) {
            start_row(grid, "name", contender_cell(run, measured->contender_index));
            put_cell(grid, "case",
                     text_cell(SAY(run, "%s %s%s, %s", problem_name(all, subject->problem),
                                   fb_size_text(subject->shape).text,
                                   subject->connectivity > 4
                                       ? SAY(run, ", %u-connected", subject->connectivity)
                                       : "",
                                   keep_text(run->page, input_name(subject)))));
            put_cell(grid, "status", text_cell(status_names[measured->status]));
            put_cell(grid, "detail", text_cell(measured->detail));
        }
    }
    add_section(run->page, "Failures", "wrong answers and crashes");
    add_table(run->page, grid);
}

void add_left_out(const survey *run) {
    enum { MOST_ON_A_TERMINAL = 10 };
    table *grid = new_table(run->page, "skipped", run->brief ? NULL : "What could not be used.");
    for (size_t i = 0; i < run->all->skipped_count && (!run->brief || i < MOST_ON_A_TERMINAL);
         i++) {
        start_row(grid, "left out", text_cell(run->all->skipped[i].name));
        put_cell(grid, "reason", text_cell(or_else(run->all->skipped[i].reason, "unknown")));
    }
    if (!run->brief) {
        add_details(run->page, "Left out", "what could not be used, and why");
    }
    add_table(run->page, grid);
}

static void add_plugins(const survey *run) {
    table *grid = new_table(run->page, "plugins", "The plug-ins.");
    for (size_t i = 0; i < run->all->plugin_count; i++) {
        const plugin_facts *plugin = &run->all->plugins[i];
        start_row(grid, "name", text_cell(plugin->name));
        put_cell(grid, "file", text_cell(plugin->file));
        put_cell(grid, "hash", text_cell(SAY(run, "%016" PRIx64, plugin->hash)));
        put_cell(grid, "parameters", text_cell(plugin->parameters));
        put_cell(grid, "instruction set", text_cell(plugin->isa));
    }
    add_table(run->page, grid);
}

/* A file comes again for each problem, connectivity and sweep, and gets one row for each reading.
 */
static void add_readings(const survey *run) {
    table *grid = new_table(run->page, "readings", "How each file was read.");
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t i = 0; i < run->all->case_count; i++) {
        const char *name = input_of(run, i), *reading = run->all->cases[i].reading;
        if (*reading && g_hash_table_add(seen, g_strconcat(name, "\n", reading, NULL))) {
            start_row(grid, "file", text_cell(name));
            put_cell(grid, "reading", text_cell(reading));
        }
    }
    add_block(run->page, BLOCK_FOLD, "The files");
    add_table(run->page, grid);
    add_block(run->page, BLOCK_FOLD_END, NULL);
}

static const char *known_count(const survey *run, uint32_t count) {
    return count > 0 ? SAY(run, "%u", count) : "";
}

const fact *machine_facts(const survey *run) {
    const run_facts *facts = &run->all->run;
    const fact rows[MACHINE_FACT_COUNT] = {
        {"CPU", facts->cpu},
        {"cores", known_count(run, facts->cores)},
        {"sockets", known_count(run, facts->sockets)},
        {"hardware threads of a core", known_count(run, facts->threads_per_core)},
        {"caches", facts->caches},
        {"memory",
         facts->memory_bytes > 0 ? SAY(run, "%.1f GiB", facts->memory_bytes / (1 << 30)) : ""},
        {"frequency governor", facts->governor},
        {"CPUs allowed", facts->affinity},
        {"instruction set", facts->isa},
        {"system", facts->system},
        {"compiler", facts->compiler},
        {"flags", facts->flags},
        {"floodbench", facts->version},
        {"commit", facts->commit}};
    return document_keep(run->page, g_memdup2(rows, sizeof rows));
}

static void add_sittings(const survey *run) {
    table *grid = new_table(run->page, "sittings", "The commands that this run was made of.");
    for (size_t i = 0; i < run->all->sitting_count && run->all->sitting_count > 1; i++) {
        const sitting *part = &run->all->sittings[i];
        start_row(grid, "date", text_cell(part->date));
        put_cell(grid, "command", text_cell(part->command));
        put_cell(grid, "seconds", exact_cell(UNIT_NUMBER, part->seconds));
        put_cell(grid, "cores busy with other programs",
                 exact_cell(UNIT_EXPONENT, part->other_load));
    }
    add_table(run->page, grid);
}

static void add_facts(const survey *run) {
    const results *all = run->all;
    const run_facts *facts = &all->run;
    bool kernels = count_samples(all, TIMING_KERNEL).measurements > 0;
    const char *const rows[][2] = {
        {"default variant", facts->default_variant},
        {"method", facts->method},
        {"placement of threads", facts->placement},
        {"precision asked for", facts->precision > 0 ? SAY(run, "%g%%", facts->precision) : ""},
        {"counters", facts->counters},
        {"Google Benchmark", kernels ? facts->benchmark_version : ""},
        {"hyperfine", facts->hyperfine_version},
        {"OpenCV", has_role(run, ROLE_PEER) ? facts->opencv_version : ""},
        {"command", facts->command},
        {"date", facts->date},
        {"duration", SAY(run, "%.0f s", facts->seconds)},
        {"noise", all->measurement_count > 0 ? keep_text(run->page, noise_in_words(all)) : ""}};
    table *grid = new_table(run->page, "machine", "The run.");
    const fact *machine = machine_facts(run);
    for (size_t i = 0; i < MACHINE_FACT_COUNT; i++) {
        start_row(grid, "fact", text_cell(machine[i].name));
        put_cell(grid, "value", text_cell(machine[i].value));
    }
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        start_row(grid, "fact", text_cell(rows[i][0]));
        put_cell(grid, "value", text_cell(rows[i][1]));
    }
    add_table(run->page, grid);
}

void add_method(const survey *run) {
    static const char *const terms[TIMING_KIND_COUNT][2] = {
        [TIMING_KERNEL] = {"Kernel time",
                           "From a problem in memory to its answer in memory, by Google Benchmark"},
        [TIMING_PROCESS] = {"Whole-process time",
                            "From start to exit, with the input on standard input, by hyperfine"}};
    add_details(run->page, "Machine and method",
                "the hardware, the build, and how times were taken");
    add_paragraph(run->page, NULL, SAY(run, "%s%s", machine_in_a_line(run), method_in_a_line(run)));
    add_facts(run);
    add_sittings(run);
    add_plugins(run);
    add_readings(run);
    for (timing_kind kind = 0; kind < TIMING_KIND_COUNT; kind++) {
        sample_counts counts = count_samples(run->all, kind);
        if (counts.measurements > 0) {
            add_paragraph(run->page, terms[kind][0],
                          SAY(run, "%s. The run has %s of %s.", terms[kind][1],
                              count_of(run, counts.measurements, "median"),
                              name_samples(run, counts)));
        }
    }
    add_paragraph(run->page, "Reading the figures",
                  SAY(run,
                      "Ratios hold within this run; times from different runs do not compare, and "
                      "least of all first calls with warm ones.%s",
                      explain_marks(run)));
}
