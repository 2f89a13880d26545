/* Reading an input, solving it and printing the answer, with no copy of either: the solver reads
 * the file where it is mapped, and writes its cells between the line ends of the output. */
#include "bench/cli/solve.h"

#include "bench/base/diagnostics.h"
#include "bench/base/outputs.h"

#include <floodbench/problem.h>

#include <stdlib.h>
#include <unistd.h>

/* For a single solve, a thread has to earn its own start. */
enum { CELLS_PER_NEW_THREAD = 1500000 };

static fb_options options_for(const solve_request *request, const fb_grid *grid) {
    fb_options options = {.variant = request->variant,
                          .threads = request->chosen.threads.items[0],
                          .isa = (fb_isa)request->chosen.isas.items[0]};
    if (options.variant == fb_variant_default()) {
        uint32_t allowed = options.threads ? options.threads : fb_default_threads();
        uint32_t worthwhile = (uint32_t)fb_shape_cells(fb_grid_shape(grid)) / CELLS_PER_NEW_THREAD;
        options.threads = worthwhile < 1 ? 1 : worthwhile < allowed ? worthwhile : allowed;
    }
    return options;
}

static bool solving;

/* A plug-in may call exit, as its OpenMP does if it can't start a thread. No status of its choosing
 * may pass for an answer or a finding. */
static void report_exit_while_solving(void) {
    if (solving) {
        warning("the solver ended the process; if its threads could not start, lower --threads");
        _exit(EXIT_MACHINE);
    }
}

static void solve_or_die(const solve_request *request, const fb_input *input, fb_answer *answer,
                         fb_region_table *table) {
    fb_error error;
    const fb_options options = options_for(request, &input->grid);
    solving = atexit(report_exit_while_solving) == 0;
    fb_status status = solve_on_heap(input, answer, &request->filter, table, &options, &error);
    solving = false;
    if (status != FB_OK) {
        die_with(NULL, &error);
    }
}

static void print_grid_answer(const solve_request *request, const fb_input *input) {
    const size_t stride = (size_t)input->grid.cols + 1, size = input->grid.rows * stride;
    fb_answer answer = {.cells = reallocate(NULL, size, 1), .stride = stride};
    solve_or_die(request, input, &answer, NULL);
    for (size_t line_end = stride - 1; line_end < size; line_end += stride) {
        answer.cells[line_end] = '\n';
    }
    hand_over_output(answer.cells, size);
}

static void check_written(fb_status status, const char *name, const fb_error *error) {
    if (status != FB_OK) {
        die_with(name, error);
    }
}

static void print_number_answer(const solve_request *request, const fb_input *input) {
    fb_answer answer = {0};
    fb_error error;
    solve_or_die(request, input, &answer, NULL);
    check_written(fb_write_answer(stdout, input, &answer, &error), "standard output", &error);
}

/* Both files are written before either replaces an earlier one. */
static void save_files(const solve_request *request, const fb_case *instance,
                       const fb_answer *answer, const fb_region_table *table) {
    atomic_file labels = {0}, stats = {0};
    fb_error error;
    if (request->labels_path) {
        labels = output_open(request->labels_path);
        check_written(fb_write_labels(labels.stream, request->labels_format, &instance->input,
                                      answer, &error),
                      request->labels_path, &error);
    }
    if (request->stats_path) {
        stats = output_open(request->stats_path);
        check_written(fb_write_statistics(stats.stream, instance, table, &error),
                      request->stats_path, &error);
        output_check(&stats);
    }
    if (request->labels_path) {
        output_commit(&labels);
    }
    if (request->stats_path) {
        output_commit(&stats);
    }
}

/* The label map is only made if it is to be saved. */
static void print_regions(const solve_request *request, const fb_case *instance) {
    fb_answer answer = {0};
    fb_region_table table = {0};
    fb_error error;
    if (request->labels_path && fb_answer_create(&instance->input, &answer, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    solve_or_die(request, &instance->input, &answer, &table);
    save_files(request, instance, &answer, &table);
    enum { SHORTEST_LINE = 10 };
    widen_output_pipe(SHORTEST_LINE * table.count);
    check_written(fb_write_table_as_answer(stdout, &instance->input.grid, &table, &error),
                  "standard output", &error);
    fb_region_table_free(&table);
    fb_answer_free(&answer);
}

static fb_case parse_or_hand_over(const solve_request *request, const input_file *file) {
    fb_case instance;
    fb_error error;
    const fb_status status = input_file_try_parse(file, request->chosen.problem,
                                                  &request->chosen.reading, &instance, &error);
    if (status == FB_ERROR_UNSUPPORTED) {
        hand_over_to_decoders(request, file);
    }
    if (status != FB_OK) {
        die_with(file->name, &error);
    }
    return instance;
}

int run_solve(solve_request *request) {
    request->chosen.reading.read.flags |= FB_READ_BORROW | FB_READ_MERGE_WARDS | FB_READ_WIDE;
    input_file file = open_solve_input(request);
    put_heap_on_huge_pages(file.size);
    fb_case instance = parse_or_hand_over(request, &file);
    if (instance.cells) {
        input_file_close(&file); /* nothing was borrowed, and the solver may need the memory */
    }
    const fb_answer_kind kind = fb_descriptor(request->chosen.problem)->answer_kind;
    if (kind == FB_ANSWER_CHARACTERS) {
        print_grid_answer(request, &instance.input);
    } else if (kind == FB_ANSWER_LABELS) {
        print_regions(request, &instance);
    } else {
        print_number_answer(request, &instance.input);
    }
    fb_case_free(&instance);
    input_file_close(&file);
    selection_clear(&request->chosen);
    return finish_output(EXIT_FINE);
}
