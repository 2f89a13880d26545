/* How far the figures can be trusted: cautions, failures, the machine and the method. */
#include "bench/report/sections/sections.h"

#include "bench/base/memory.h"

#include <inttypes.h>

typedef struct sample_counts {
    size_t least, most, measurements;
} sample_counts;

static sample_counts count_samples(const results *all, timing_kind kind) {
    sample_counts counts = {.least = SIZE_MAX};
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        size_t samples = measured->sample_count;
        if (samples > 0 && all->contenders[measured->contender_index].kind == kind) {
            counts.least = samples < counts.least ? samples : counts.least;
            counts.most = samples > counts.most ? samples : counts.most;
            counts.measurements++;
        }
    }
    return counts;
}

static const char *plural(size_t count, const char *ending) {
    return count == 1 ? "" : ending;
}

static const char *name_samples(const survey *run, sample_counts counts) {
    return counts.least == counts.most
               ? phrase(run->report, "%zu process%s", counts.most, plural(counts.most, "es"))
               : phrase(run->report, "%zu to %zu processes", counts.least, counts.most);
}

static const char *or_unknown(const char *fact, const char *unknown) {
    return *fact ? fact : unknown;
}

static const char *explain_thread_suffix(const survey *run) {
    uint32_t most = 1;
    for (size_t i = 0; i < run->all->contender_count; i++) {
        const contender *who = &run->all->contenders[i];
        most = who->threads > most && who->role != ROLE_PROJECTION ? who->threads : most;
    }
    return most > 1 ? phrase(run->report, " After a name, x%u means %u threads. " RIVALS_SENTENCE,
                             most, most)
                    : "";
}

const char *method_in_a_line(const survey *run) {
    const run_facts *facts = &run->all->run;
    sample_counts counts = count_samples(run->all, TIMING_KERNEL);
    const char *calls = counts.measurements > 0 ? method_sentence(run->all) : "";
    counts = counts.measurements > 0 ? counts : count_samples(run->all, TIMING_PROCESS);
    const char *method = counts.measurements == 0
                             ? ""
                             : phrase(run->report,
                                      " Geometric means over the inputs; each time is the median "
                                      "of %s, with the answer checked.%s%s",
                                      name_samples(run, counts), *calls ? " " : "", calls);
    return phrase(run->report, "%s, %u core%s%s%s, %s, %.10s.%s%s%s%s",
                  or_unknown(facts->cpu, "An unknown CPU"), facts->cores, plural(facts->cores, "s"),
                  *facts->isa ? ", " : "", facts->isa,
                  or_unknown(facts->compiler, "an unknown compiler"),
                  or_unknown(facts->date, "undated"), method, explain_thread_suffix(run),
                  facts->interrupted ? " The run was interrupted." : "",
                  measure_noise(run->all).noisy ? " The machine was noisy." : "");
}

static const char *name_noise(const survey *run) {
    return phrase(run->report,
                  "a typical sample lay %.1f%% from its median, and other programs kept %.2f "
                  "cores busy",
                  settle(100 * measure_noise(run->all).spread), run->all->run.other_load);
}

void add_cautions(const survey *run) {
    document *report = run->report;
    const results *all = run->all;
    size_t failures = count_failures(all), single = 0;
    for (size_t i = 0; i < all->measurement_count; i++) {
        single += all->measurements[i].sample_count == 1;
    }
    if (all->measurement_count == 0) {
        add_paragraph(report, "No measurements", "The run ended before it had timed anything.");
    } else if (all->run.interrupted) {
        add_paragraph(report, "Incomplete",
                      phrase(report, "The tables hold the %zu measurement%s made before the stop.",
                             all->measurement_count, plural(all->measurement_count, "s")));
    }
    if (failures > 0) {
        add_paragraph(
            report, "Failures",
            phrase(report,
                   "%zu measurement%s ended in a wrong answer, a crash or the use of threads that "
                   "were not granted. What fails on an input is not ranked in that input's table.",
                   failures, plural(failures, "s")));
    }
    if (all->skipped_count > 0) {
        add_paragraph(report, "Skipped files", keep_text(run, skipped_sentence(all)));
    }
    if (measure_noise(all).noisy) {
        add_paragraph(report, "Noise", phrase(report, "During the run, %s.", name_noise(run)));
    }
    if (single > 0) {
        add_paragraph(report, "Single samples",
                      phrase(report,
                             "In %zu of %zu measurements there is one sample, which gives no "
                             "interval and can show no tie.",
                             single, all->measurement_count));
    }
}

void add_failures(const survey *run) {
    static const char *const titles[] = {"name", "case", "status", "detail"};
    const results *all = run->all;
    size_t rows = count_failures(all), row = 0;
    if (rows == 0) {
        return;
    }
    table *grid =
        new_table(run->report, "failures", "What failed, and how.", rows, COUNT_OF(titles));
    set_titles(grid, titles, COUNT_OF(titles));
    for (size_t i = 0; i < all->measurement_count; i++) {
        const measurement *measured = &all->measurements[i];
        const result_case *subject = &all->cases[measured->case_index];
        if (is_failure(measured->status)) {
            cell *line = cell_at(grid, ++row, 0);
            line[0] = contender_cell(run, measured->contender_index);
            line[1].text = phrase(run->report, "%s %ux%u%s, %s",
                                  problem_name(all, subject->problem), subject->rows, subject->cols,
                                  subject->connectivity == 8 ? ", 8-connected" : "",
                                  keep_text(run, input_name(subject)));
            line[2].text = status_names[measured->status];
            line[3].text = *measured->detail ? measured->detail : NULL;
        }
    }
    add_block(run->report, BLOCK_SECTION, "Failures");
    add_table(run->report, grid);
}

void add_skipped(const survey *run) {
    const results *all = run->all;
    if (all->skipped_count == 0) {
        return;
    }
    table *grid =
        new_table(run->report, "skipped", "Files that could not be read.", all->skipped_count, 2);
    set_titles(grid, (const char *[]){"file", "reason"}, 2);
    for (size_t i = 0; i < all->skipped_count; i++) {
        cell_at(grid, i + 1, 0)->text = all->skipped[i].name;
        cell_at(grid, i + 1, 1)->text = all->skipped[i].reason;
    }
    add_block(run->report, BLOCK_SECTION, "Skipped files");
    add_block(run->report, BLOCK_FOLD, keep_text(run, skipped_sentence(all)));
    add_table(run->report, grid);
    add_block(run->report, BLOCK_FOLD_END, NULL);
}

static void add_plugins(const survey *run) {
    static const char *const titles[] = {"name", "file", "hash", "parameters", "instruction set"};
    table *grid = new_table(run->report, "plugins", "The plug-ins.", run->all->plugin_count,
                            COUNT_OF(titles));
    set_titles(grid, titles, COUNT_OF(titles));
    for (size_t i = 0; i < run->all->plugin_count; i++) {
        const plugin_facts *plugin = &run->all->plugins[i];
        cell *row = cell_at(grid, i + 1, 0);
        row[0].text = plugin->name;
        row[1].text = plugin->file;
        row[2].text = phrase(run->report, "%016" PRIx64, plugin->hash);
        row[3].text = *plugin->parameters ? plugin->parameters : NULL;
        row[4].text = *plugin->isa ? plugin->isa : NULL;
    }
    add_table(run->report, grid);
}

static bool has_peer(const results *all) {
    for (size_t i = 0; i < all->contender_count; i++) {
        if (all->contenders[i].role == ROLE_PEER) {
            return true;
        }
    }
    return false;
}

static void add_facts(const survey *run) {
    const run_facts *facts = &run->all->run;
    const char *const rows[][2] = {
        {"CPU", facts->cpu},
        {"cores", phrase(run->report, "%u", facts->cores)},
        {"instruction set", facts->isa},
        {"system", facts->system},
        {"compiler", facts->compiler},
        {"flags", facts->flags},
        {"floodbench", facts->version},
        {"commit", facts->commit},
        {"default variant", facts->default_variant},
        {"method", facts->method},
        {"counters", *facts->counters ? counter_origin(run->all) : ""},
        {"Google Benchmark", facts->benchmark_version},
        {"hyperfine", facts->hyperfine_version},
        {"OpenCV", has_peer(run->all) ? facts->opencv_version : ""},
        {"command", facts->command},
        {"date", facts->date},
        {"duration", phrase(run->report, "%.0f s", facts->seconds)},
        {"noise", run->all->measurement_count > 0 ? name_noise(run) : ""}};
    table *grid = new_table(run->report, "machine", "The run.", COUNT_OF(rows), 2);
    set_titles(grid, (const char *[]){"fact", "value"}, 2);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        cell_at(grid, i + 1, 0)->text = rows[i][0];
        cell_at(grid, i + 1, 1)->text = *rows[i][1] ? rows[i][1] : NULL;
    }
    add_table(run->report, grid);
}

void add_method(const survey *run) {
    static const char *const terms[TIMING_KIND_COUNT][2] = {
        [TIMING_KERNEL] = {"Kernel time",
                           "From a problem in memory to its answer in memory, by Google Benchmark"},
        [TIMING_PROCESS] = {"Whole-process time",
                            "From start to exit, with the input on standard input, by hyperfine"}};
    add_block(run->report, BLOCK_SECTION, "Machine and method");
    add_facts(run);
    add_plugins(run);
    for (timing_kind kind = 0; kind < TIMING_KIND_COUNT; kind++) {
        sample_counts counts = count_samples(run->all, kind);
        if (counts.measurements > 0) {
            add_paragraph(run->report, terms[kind][0],
                          phrase(run->report, "%s. The run has %zu median%s of %s.", terms[kind][1],
                                 counts.measurements, plural(counts.measurements, "s"),
                                 name_samples(run, counts)));
        }
    }
    add_paragraph(run->report, "Reading the figures",
                  "Two figures are tied when the 95% interval of their ratio holds 1. A timeout "
                  "enters a mean at its limit, which makes that mean a bound, marked > or <. A "
                  "name that ends in x2 ran on two threads, and so on. Ratios hold within this "
                  "run; times from different runs do not compare, and least of all first calls "
                  "with warm ones.");
}
