/* Each sample is the best of some random cases of its size. A good one is no corner case, has an
 * answer that no earlier sample has, is short, and mixes its characters in input and answer. */
#include "bench/judge/test_sets.h"

#include "bench/base/diagnostics.h"
#include "generators/cases/edit.h"
#include "generators/cases/tags.h"

#include <ctype.h>
#include <glib.h>

enum { CANDIDATES = 24, MOST_TRIES = 400, LONGEST_LINE = 40, LONGEST_ANSWER = 300 };

typedef struct sample {
    fb_case instance;
    uint64_t answer_hash;
    double merit;
} sample;

/* The chance that two of the text's visible characters differ. */
static double mixture(const char *text) {
    double counts[256] = {0}, total = 0, alike = 0;
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        counts[*at] += !isspace(*at);
        total += !isspace(*at);
    }
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        alike += counts[i] * counts[i];
    }
    return total > 0 ? 1 - alike / (total * total) : 0;
}

static bool has_long_line(const char *text) {
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        length = strcspn(text, "\n");
        if (length > LONGEST_LINE) {
            return true;
        }
    }
    return false;
}

/* Past one half, more mixture is only noise. */
static void appraise(sample *candidate, const sample *earlier, size_t earlier_count) {
    size_t input_size, answer_size;
    g_autofree char *input = case_text(&candidate->instance, &input_size);
    g_autofree char *answer = right_output(&candidate->instance, &answer_size);
    bool repeats = false;
    candidate->answer_hash = hash_bytes(0, answer, answer_size);
    for (size_t i = 0; i < earlier_count; i++) {
        repeats |= earlier[i].answer_hash == candidate->answer_hash;
    }
    candidate->merit = MIN(mixture(input), 0.5) + MIN(mixture(answer), 0.5) - 2.0 * repeats -
                       (has_long_line(input) || answer_size > LONGEST_ANSWER);
}

/* Corner cases get a turn only when there seems to be nothing else. */
static sample choose_sample(const case_plan *plan, tag_set skipped, uint32_t number,
                            const sample *earlier, size_t earlier_count) {
    const tag_set corners = corner_tags(plan->problem);
    random_stream random = random_start(~plan->seed, number);
    sample best = {0};
    for (uint32_t tries = 0, appraised = 0; tries < MOST_TRIES && appraised < CANDIDATES; tries++) {
        sample next;
        fb_error error;
        require_success(random_case(plan, fb_flat_shape(3 + number, 3 + 2 * number), &random,
                                    &next.instance, &error),
                        NULL, &error);
        bool desperate = appraised == 0 && tries > MOST_TRIES / 2;
        if (!(case_tags(&next.instance) & (desperate ? skipped : skipped | corners)) &&
            case_is_legal(&next.instance)) {
            appraise(&next, earlier, earlier_count);
            if (appraised++ == 0 || next.merit > best.merit) {
                const sample beaten = best;
                best = next;
                next = beaten;
            }
        }
        fb_case_free(&next.instance);
    }
    return best;
}

size_t choose_samples(const case_plan *plan, tag_set skipped, fb_case chosen[SAMPLE_COUNT]) {
    sample best[SAMPLE_COUNT];
    size_t count = 0;
    for (uint32_t number = 1; number <= SAMPLE_COUNT; number++) {
        best[count] = choose_sample(plan, skipped, number, best, count);
        chosen[count] = best[count].instance;
        count += chosen[count].cells != NULL;
    }
    return count;
}
