/* What a group's table doesn't show at a glance: the default variant against the outside world, and
 * the gain from threads. */
#include "bench/measure/tables_parts.h"

#include <stdlib.h>

static void print_lead(const results *all, const result_group *group, const standing *entry,
                       rivalry kind) {
    advantage lead = advantage_against(all, group, entry, kind);
    if (lead.case_count == 0 || (kind == AGAINST_BOTH && lead.case_count == 1)) {
        return;
    }
    const contender *who = &all->contenders[entry->contender_index];
    char *label = contender_label(who), *rivals = rivals_label(all, group->kind, kind);
    char *input = input_name(&all->cases[lead.least_case]);
    if (kind == AGAINST_BOTH) {
        print_line("  %s: at worst %s as fast as %s, on %s", label,
                   format_ratio(lead.least.value).text, rivals, input);
    } else {
        print_line("  %s: %s (%s to %s) as fast as %s%s", label, format_ratio(lead.mean.value).text,
                   format_ratio(lead.mean.low).text, format_ratio(lead.mean.high).text, rivals,
                   kind != AGAINST_PEER ? ""
                   : who->threads > 1   ? " at its best thread count on each case"
                                        : " on one thread");
    }
    free(input);
    free(rivals);
    free(label);
}

static void print_thread_gain(const results *all, const result_group *group,
                              const standing *entry) {
    const contender *who = &all->contenders[entry->contender_index];
    advantage gain = advantage_against(all, group, entry, AGAINST_ONE_THREAD);
    if (gain.case_count == 0) {
        return;
    }
    char share[40] = "";
    if (gain.mean.low > 1 && gain.mean.value <= who->threads) {
        snprintf(share, sizeof share, ", a serial share of %.0f%%",
                 100 * serial_share(gain.mean.value, who->threads));
    }
    print_line("  %s: %s (%s to %s) from %u threads%s", who->name,
               format_ratio(gain.mean.value).text, format_ratio(gain.mean.low).text,
               format_ratio(gain.mean.high).text, who->threads, share);
}

void print_group_notes(const results *all, const result_group *group) {
    const standing *featured[2];
    size_t count = default_standing(all, group, 0) ? featured_standings(all, group, featured) : 0;
    for (size_t i = 0; i < count; i++) {
        if (featured[i]->rank > 0) {
            print_lead(all, group, featured[i],
                       group->kind == TIMING_KERNEL ? AGAINST_PEER : AGAINST_SAME_IO);
        }
    }
    if (group->kind != TIMING_KERNEL) {
        return;
    }
    if (count > 0 && featured[count - 1]->rank > 0) {
        print_lead(all, group, featured[count - 1], AGAINST_BOTH);
    }
    for (size_t i = 0; i < group->standing_count; i++) {
        if (group->standings[i].rank > 0) {
            print_thread_gain(all, group, &group->standings[i]);
        }
    }
}
