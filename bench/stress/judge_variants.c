/* Judging variants in process, against the reference answer. All but judge_variants itself runs in
 * a child that ends after one case. */
#include "bench/stress/judge.h"

#include "bench/stress/case_files.h"
#include "bench/stress/hostile.h"
#include "bench/stress/isolation.h"
#include "bench/support/diagnostics.h"
#include "bench/support/progress.h"

#include <malloc.h>
#include <sys/resource.h>

/* A larger grid gets one layout for each contender, not both. */
enum { MOST_CELLS_FOR_BOTH_LAYOUTS = 1 << 18 };
enum { LEAST_TIMED_SOLVES = 2, MOST_TIMED_SOLVES = 40 };
static const double timing_seconds = 0.008;

typedef struct examination {
    const subject *judged;
    trial *shared;
    fb_answer expected;
    fb_options options;
    fb_workspace *workspace;
} examination;

static void describe_difference(examination *exam, const fb_input *input, const fb_answer *got,
                                fb_cell where) {
    const fb_answer *expected = &exam->expected;
    judgement *result = &exam->shared->result;
    size_t right = where.row * expected->stride + where.col;
    size_t wrong = where.row * got->stride + where.col;
    if (input->problem == FB_SWANS) {
        set_verdict(result, VERDICT_WRONG_ANSWER, "expected day %u, got %u", expected->day,
                    got->day);
    } else if (input->problem != FB_LABEL) {
        uint8_t cell = got->cells[wrong];
        set_verdict(result, VERDICT_WRONG_ANSWER,
                    cell >= ' ' && cell <= '~' ? "row %u, column %u: expected '%c', got '%c'"
                                               : "row %u, column %u: expected '%c', got '\\x%02x'",
                    where.row + 1, where.col + 1, expected->cells[right], cell);
    } else if (expected->labels[right] != got->labels[wrong]) {
        set_verdict(result, VERDICT_WRONG_ANSWER, "row %u, column %u: expected label %u, got %u",
                    where.row + 1, where.col + 1, expected->labels[right], got->labels[wrong]);
    } else {
        set_verdict(result, VERDICT_WRONG_ANSWER, "expected %u regions, got %u", expected->regions,
                    got->regions);
    }
}

/* True if the solver gave an answer within the limits. Keeps the shortest time. */
static bool solve_watched(examination *exam, const fb_input *input, fb_answer *answer) {
    judgement *result = &exam->shared->result;
    const run_limits *limits = &exam->judged->limits;
    fb_error error;
    exam->shared->solves++;
    double started = seconds_now();
    fb_status status = fb_solve(input, answer, &exam->options, exam->workspace, &error);
    double seconds = seconds_now() - started;
    exam->shared->solves++;
    result->seconds = result->seconds == 0 || seconds < result->seconds ? seconds : result->seconds;

    struct rusage usage;
    if (limits->memory_mb > 0 && getrusage(RUSAGE_SELF, &usage) == 0) {
        result->memory_mb = (double)usage.ru_maxrss / 1024;
    }
    if (status == FB_ERROR_UNSUPPORTED &&
        exam->judged->contenders[result->contender].entry->module) {
        result->declined++;
    } else if (status != FB_OK) {
        set_verdict(result, status == FB_ERROR_MEMORY ? VERDICT_CRASH : VERDICT_WRONG_ANSWER,
                    "gave no answer: %s", error.message);
    } else if (result->memory_mb > limits->memory_mb) {
        result->verdict = VERDICT_MEMORY_LIMIT;
    }
    return status == FB_OK && result->verdict == VERDICT_ACCEPTED;
}

static bool solve_checked(examination *exam, const fb_input *input, fb_answer *answer) {
    fb_cell where = {0, 0};
    if (!solve_watched(exam, input, answer)) {
        return false;
    }
    if (!fb_answers_equal(input, &exam->expected, answer, &where)) {
        describe_difference(exam, input, answer, where);
        return false;
    }
    return true;
}

static void choose_contender(examination *exam, size_t index) {
    const contender *chosen = &exam->judged->contenders[index];
    exam->shared->result.contender = index;
    exam->options = (fb_options){chosen->entry->variant, chosen->threads, chosen->isa, 0};
    exam->workspace = soiled_workspace();
}

/* The second solve finds the workspace, and any static data, as the first left them. */
static void examine(examination *exam, hostile_call *calls) {
    const fb_grid *grid = &calls->input.grid;
    bool both = grid->rows * grid->cols <= MOST_CELLS_FOR_BOTH_LAYOUTS;
    for (uint32_t layout = LAYOUT_PACKED; layout <= LAYOUT_PADDED; layout++) {
        if (!both && layout != exam->options.threads % 2) {
            continue;
        }
        hostile_call *call = &calls[layout];
        exam->options.flags = layout == LAYOUT_PADDED ? FB_FORCE_THREADS : 0;
        soil_answer(call);
        if (!solve_checked(exam, &call->input, &call->answer)) {
            return;
        }
        if (overrun_row(call)) {
            set_verdict(&exam->shared->result, VERDICT_WRONG_ANSWER,
                        "wrote past the end of row %u of the answer", overrun_row(call));
        }
    }
}

static void examine_all(const subject *judged, const fb_case *instance, trial *shared) {
    const fb_input *input = &instance->input;
    examination exam = {.judged = judged, .shared = shared, .expected = reference_answer(input)};
    hostile_call calls[] = {hostile_call_create(input, LAYOUT_PACKED),
                            hostile_call_create(input, LAYOUT_PADDED)};
    const fb_variant *naive = fb_variant_find("naive");
    for (size_t i = 0; i < judged->contender_count && !shared->result.verdict; i++) {
        const roster_entry *entry = judged->contenders[i].entry;
        if (entry->variant == naive && reference_variant(input) != naive) {
            continue;
        }
#ifdef M_PERTURB
        mallopt(M_PERTURB, entry->module ? 0x5A : 0); /* a plug-in's own malloc gets junk too */
#endif
        choose_contender(&exam, i);
        examine(&exam, calls);
        fb_workspace_destroy(exam.workspace);
    }
    hostile_call_free(&calls[LAYOUT_PACKED]);
    hostile_call_free(&calls[LAYOUT_PADDED]);
    fb_answer_free(&exam.expected);
}

/* Noise only ever adds time, so the shortest of several solves is the steadiest measure. */
static void time_first(const subject *judged, const fb_case *instance, trial *shared) {
    const fb_input *input = &instance->input;
    examination exam = {.judged = judged, .shared = shared};
    if (!judged->trusted) {
        exam.expected = reference_answer(input);
    }
    fb_answer answer;
    fb_error error;
    if (fb_answer_create(input, &answer, &error) != FB_OK) {
        die_with(NULL, &error);
    }
    choose_contender(&exam, 0);
    bool right = (judged->trusted ? solve_watched : solve_checked)(&exam, input, &answer);
    exam.options.flags = FB_KEEP_LABEL_ORDER;
    double end = seconds_now() + timing_seconds;
    for (int i = 0; right && i < MOST_TIMED_SOLVES; i++) {
        if (i >= LEAST_TIMED_SOLVES && seconds_now() > end) {
            break;
        }
        right = solve_watched(&exam, input, &answer);
    }
    fb_workspace_destroy(exam.workspace);
    fb_answer_free(&answer);
    fb_answer_free(&exam.expected);
}

judgement judge_variants(const subject *judged, const fb_case *instance) {
    return run_isolated(judged->timed ? time_first : examine_all, judged, instance);
}
