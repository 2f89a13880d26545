/* The sentences that say who wins a group. A lead is claimed only where the intervals show it. */
#include "bench/report/sections/sections.h"

#include <string.h>

/* The contenders of rank 1 come first. */
static size_t count_leaders(const result_group *group) {
    size_t count = 0;
    while (count < group->standing_count && group->standings[count].rank == 1) {
        count++;
    }
    return count;
}

static bool has_rival(const result_group *group) {
    return group->standing_count > 1 && !group->standings[1].does_less;
}

/* A bare name could mean the variant at any thread count, if the run has it at several. */
static const char *prose_name(const survey *run, size_t contender_index) {
    const contender *named = &run->all->contenders[contender_index];
    for (size_t i = 0; i < run->all->contender_count && named->threads == 1; i++) {
        const contender *other = &run->all->contenders[i];
        if (other->threads > 1 && strcmp(other->name, named->name) == 0) {
            return SAY(run, "one-thread %s", label_of(run, contender_index));
        }
    }
    return label_of(run, contender_index);
}

static const char *name_leaders(const survey *run, const result_group *group, size_t count) {
    const char **names = document_allocate(run->page, count, sizeof *names);
    for (size_t i = 0; i < count; i++) {
        names[i] = prose_name(run, group->standings[i].contender_index);
    }
    const char *time = with_interval(run->page, UNIT_NANOSECONDS, group->standings[0].time);
    const char *scope = group->case_count == 1 ? SAY(run, "on %s", input_of(run, group->cases[0]))
                                               : SAY(run, "by geometric mean over %s",
                                                     count_inputs(run, group, group->case_count));
    if (count > 1) {
        return SAY(run, "%s are tied for fastest; %s takes %s %s.", join_words(run, names, count),
                   names[0], time, scope);
    }
    bool only_ranked = group->standing_count == 1 || group->standings[1].rank == 0;
    const char *claim = !has_rival(group) ? "takes"
                        : only_ranked     ? "alone has a time on every input:"
                                          : "is fastest:";
    return SAY(run, "%s %s %s %s.", names[0], claim, time, scope);
}

/* The lead over the best ranked contender of another name, and over the baseline. */
static const char *name_margins(const survey *run, const result_group *group, size_t leaders) {
    const standing *first = &group->standings[0];
    const char *margins[2];
    size_t count = 0;
    for (size_t i = leaders; i < group->standing_count && group->standings[i].rank > 0; i++) {
        const standing *other = &group->standings[i];
        if (strcmp(contender_of(run, other)->name, contender_of(run, first)->name) == 0 ||
            (count > 0 && other->contender_index != group->baseline)) {
            continue;
        }
        const char *name = prose_name(run, other->contender_index);
        estimate lead = estimate_ratio(other->time, first->time);
        margins[count++] =
            estimates_tied(other->time, first->time)
                ? SAY(run, "tied with %s", name)
                : SAY(run, "%s as fast as %s", with_interval(run->page, UNIT_RATIO, lead), name);
    }
    return count == 0 ? "" : SAY(run, " It is %s.", join_words(run, margins, count));
}

/* The fastest that is clearly ahead of the group's first on a case; or NO_INDEX. */
static size_t upset_on(const survey *run, const result_group *group, size_t case_index) {
    const measurement *own =
        find_measurement(run->all, case_index, group->standings[0].contender_index);
    const measurement *winner = clear_winner_over(run->all, group, own);
    return winner ? winner->contender_index : NO_INDEX;
}

static const char *name_upsets_by(const survey *run, const result_group *group, size_t rival) {
    enum { MOST_NAMED = 3 };
    const char *inputs[MOST_NAMED];
    size_t count = 0;
    for (size_t i = 0; i < group->case_count; i++) {
        if (upset_on(run, group, group->cases[i]) == rival && count++ < MOST_NAMED) {
            inputs[count - 1] = keep_text(run->page, input_name(&run->all->cases[group->cases[i]]));
        }
    }
    if (count == 0) {
        return NULL;
    }
    return SAY(run, "%s on %s", prose_name(run, rival),
               count > MOST_NAMED ? count_inputs(run, group, count)
                                  : join_words(run, inputs, count));
}

static const char *name_wins(const survey *run, const result_group *group) {
    if (group->case_count == 1 || !has_rival(group) || !is_timed(&group->standings[1])) {
        return "";
    }
    const char *upsets = NULL;
    for (size_t i = 1; i < group->standing_count; i++) {
        const char *upset = name_upsets_by(run, group, group->standings[i].contender_index);
        if (upset) {
            upsets = upsets ? SAY(run, "%s; to %s", upsets, upset) : upset;
        }
    }
    if (!upsets) {
        return " Nothing clearly beats it on any of them.";
    }
    return SAY(run, " It is first or tied for first on %zu of %zu, and loses to %s.",
               group->standings[0].wins, group->case_count, upsets);
}

void add_conclusion(const survey *run, const result_group *group) {
    size_t leaders = count_leaders(group);
    const char *text = leaders == 0 ? "Nothing has a time on every input, so nothing is ranked."
                                    : SAY(run, "%s%s%s", name_leaders(run, group, leaders),
                                          name_margins(run, group, leaders), name_wins(run, group));
    add_paragraph(run->page, title_of(run, group), text);
}
