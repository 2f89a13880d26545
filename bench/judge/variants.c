/* Judging variants against the reference answer. The solves run in a forked child that ends
 * after one case, so a solver may crash or hang without taking us along. */
#include "bench/judge/verdict.h"

#include "bench/base/diagnostics.h"
#include "bench/base/progress.h"
#include "bench/judge/hostile.h"
#include "bench/measure/sample.h"
#include "bench/subjects/problems/problem.h"

#include <glib.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* A larger grid gets one layout for each variant, not both, and one of the wider cells, not all. */
enum { MOST_CELLS_FOR_EVERY_FORM = 1 << 18, WIDEST_CELL = 8, WIDER_FORMS = 3 };

/* Shared with the child, so what it wrote outlives a crash. */
typedef struct progress_notes {
    judgement result;
    uint32_t cell_bytes;
    atomic_uint solves; /* counts each start and each end of a solve */
    bool finished;
    bool answered[]; /* for each variant */
} progress_notes;

typedef struct examination {
    const subject *judged;
    const fb_input *input;
    progress_notes *notes;
    fb_answer expected;
    fb_options options;
    fb_workspace *workspace;
} examination;

/* True if the solver gave an answer within the limits. Keeps the longest time. */
static bool solve_watched(examination *exam, const fb_input *input, fb_answer *answer) {
    judgement *result = &exam->notes->result;
    const run_limits *limits = &exam->judged->limits;
    fb_error error;
    exam->notes->solves++;
    double started = seconds_now();
    fb_status status = fb_solve(input, answer, &exam->options, exam->workspace, &error);
    double seconds = seconds_now() - started;
    exam->notes->solves++;
    result->seconds = MAX(seconds, result->seconds);

    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    if (status == FB_ERROR_MEMORY) {
        die_with(exam->options.variant->name, &error);
    } else if (status == FB_ERROR_UNSUPPORTED && exam->judged->variants[result->variant].module) {
        result->declined = true;
    } else if (status != FB_OK) {
        set_verdict(result, VERDICT_WRONG_ANSWER, "gave no answer: %s", error.message);
    } else if (limits->memory_mb > 0 && (double)usage.ru_maxrss / 1024 > limits->memory_mb) {
        result->verdict = VERDICT_MEMORY_LIMIT; /* the supervisor will give the figure */
    }
    exam->notes->answered[result->variant] |= status == FB_OK;
    return status == FB_OK && result->verdict == VERDICT_ACCEPTED;
}

static bool solve_checked(examination *exam, const fb_input *input, fb_answer *answer) {
    fb_difference difference;
    if (!solve_watched(exam, input, answer)) {
        return false;
    }
    if (fb_describe_difference(input, &exam->expected, answer, &difference)) {
        set_verdict(&exam->notes->result, VERDICT_WRONG_ANSWER, "%s", difference.text);
        return false;
    }
    return true;
}

static bool gets_every_form(const fb_input *input) {
    return fb_shape_cells(fb_input_shape(input)) <= MOST_CELLS_FOR_EVERY_FORM;
}

/* The second solve finds the workspace, and any static data, as the first left them. */
static void examine(examination *exam, hostile_call *calls) {
    for (uint32_t layout = LAYOUT_PACKED; layout <= LAYOUT_PADDED; layout++) {
        if (!gets_every_form(exam->input) && layout != exam->options.threads % 2) {
            continue;
        }
        hostile_call *call = &calls[layout];
        exam->options.flags = layout == LAYOUT_PADDED ? FB_FORCE_THREADS : 0;
        soil_answer(call);
        if (!solve_checked(exam, &call->input, &call->answer)) {
            return;
        }
        const uint32_t row = overrun_row(call), height = call->input.grid.rows;
        if (row > 0 && call->input.grid.layers > 1) {
            set_verdict(&exam->notes->result, VERDICT_WRONG_ANSWER,
                        "wrote past the end of layer %u, row %u of the answer",
                        (row - 1) / height + 1, (row - 1) % height + 1);
        } else if (row > 0) {
            set_verdict(&exam->notes->result, VERDICT_WRONG_ANSWER,
                        "wrote past the end of row %u of the answer", row);
        }
    }
}

static void examine_variants(examination *exam, uint32_t cell_bytes) {
    const fb_input *input = exam->input;
    hostile_call calls[] = {hostile_call_create(input, cell_bytes, &exam->expected, LAYOUT_PACKED),
                            hostile_call_create(input, cell_bytes, &exam->expected, LAYOUT_PADDED)};
    const fb_variant *naive = fb_variant_find("naive");
    exam->notes->cell_bytes = cell_bytes;
    for (size_t i = 0; i < exam->judged->variant_count && !exam->notes->result.verdict; i++) {
        const contender *chosen = &exam->judged->variants[i];
        if (!fb_variant_method(chosen->variant, calls->input.problem) ||
            (input->grid.layers > 1 && !(chosen->variant->traits & FB_VOLUMES)) ||
            (chosen->variant == naive && reference_variant(input) != naive)) {
            continue;
        }
#ifdef M_PERTURB
        mallopt(M_PERTURB, chosen->module ? 0x5A : 0); /* a plug-in's own malloc gets junk too */
#endif
        exam->notes->result.variant = i;
        exam->options = (fb_options){chosen->variant, chosen->threads, chosen->isa, 0};
        exam->workspace = soiled_workspace();
        examine(exam, calls);
        fb_workspace_destroy(exam->workspace);
    }
    hostile_call_free(&calls[LAYOUT_PACKED]);
    hostile_call_free(&calls[LAYOUT_PADDED]);
}

/* The case alone decides which wider cells a large grid gets, so that a replay gets the same. */
static void examine_forms(examination *exam) {
    const uint32_t given = fb_input_shape(exam->input).cell_bytes;
    const bool widens = given == 1 && fb_descriptor(exam->input->problem)->has_values;
    examine_variants(exam, given);
    uint32_t only_wider = 2u << exam->expected.regions % WIDER_FORMS;
    for (uint32_t bytes = 2; widens && bytes <= WIDEST_CELL; bytes *= 2) {
        if (!exam->notes->result.verdict && (bytes == only_wider || gets_every_form(exam->input))) {
            examine_variants(exam, bytes);
        }
    }
}

static int hold_examination(void *user) {
    examination *exam = user;
    dup2(STDERR_FILENO, STDOUT_FILENO);
    exam->expected = reference_answer(exam->input);
    examine_forms(exam);
    fb_answer_free(&exam->expected);
    exam->notes->finished = true;
    return EXIT_FINE;
}

/* Our own code exits only outside a solve. Inside one, libgomp does when it gets no memory or no
 * thread, which is as little the solver's fault. */
static bool machine_failed(const child_result *run, const progress_notes *notes) {
    return run->outcome == CHILD_EXITED && !notes->finished &&
           (notes->solves % 2 == 0 || strstr(run->error_tail, "libgomp: "));
}

static judgement conclude(const subject *judged, const child_result *run,
                          const progress_notes *notes) {
    if (machine_failed(run, notes)) {
        die(EXIT_MACHINE, "the process for the variants gave up: %s", run->error_tail);
    }
    judgement result = judge_ending(run, &judged->limits);
    result.variant = notes->result.variant;
    result.declined = notes->result.declined;
    for (size_t i = 0; judged->answered && i < judged->variant_count; i++) {
        judged->answered[i] |= notes->answered[i];
    }
    result.seconds = notes->result.seconds;
    result.cpu_seconds = 0; /* that of the solve alone is not known */
    if (result.verdict == VERDICT_ACCEPTED && notes->finished) {
        set_verdict(&result, notes->result.verdict, "%s", notes->result.detail);
    } else if (result.verdict == VERDICT_ACCEPTED) {
        set_crash(&result, run);
    }
    if (result.verdict != VERDICT_ACCEPTED && notes->cell_bytes > 1) {
        size_t used = strlen(result.detail);
        snprintf(result.detail + used, sizeof result.detail - used, " (with cells of %u bits)",
                 8 * notes->cell_bytes);
    }
    return result;
}

judgement judge_variants(const subject *judged, const fb_case *instance) {
    size_t size = sizeof(progress_notes) + judged->variant_count * sizeof(bool);
    progress_notes *notes =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (notes == MAP_FAILED) {
        die(EXIT_MACHINE, "out of memory");
    }
    child_request request = {.excuse_waiting = true, .spans = &notes->solves};
    apply_limits(&judged->limits, &request);
    examination exam = {.judged = judged, .input = &instance->input, .notes = notes};
    child_result run = child_call(&request, hold_examination, &exam);
    judgement result = conclude(judged, &run, notes);
    child_result_free(&run);
    munmap(notes, size);
    return result;
}

/* judge_case has the fuller words for a failure, and the only check of a limit on memory. */
judgement time_variant(const subject *judged, const fb_case *instance, bool counts) {
    const sample taken =
        time_on_case(judged->variants, &instance->input, judged->limits.seconds, counts);
    if (interrupted()) {
        return (judgement){.verdict = VERDICT_INTERRUPTED};
    }
    if (taken.status == RESULT_OUT_OF_MEMORY) {
        die(EXIT_MACHINE, "out of memory: %s", taken.detail);
    }
    bool failed = taken.status != RESULT_OK && taken.status != RESULT_UNSUPPORTED;
    bool limited = judged->limits.memory_mb > 0 || judged->limits.stack_mb > 0;
    judgement result =
        failed || (limited && counts) ? judge_case(judged, instance) : (judgement){0};
    /* A time limit that does not come again was the machine's doing. */
    if (failed && result.verdict == VERDICT_ACCEPTED && taken.status != RESULT_TIMEOUT) {
        set_verdict(&result, taken.status == RESULT_WRONG ? VERDICT_WRONG_ANSWER : VERDICT_CRASH,
                    "%s", taken.detail);
    }
    result.seconds = taken.status == RESULT_OK ? taken.figures[METRIC_TIME] * 1e-9 : 0;
    return result;
}
