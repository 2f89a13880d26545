/* Completes a run's setup with what the user left to the defaults, and frees it. */
#include "bench/measure/plan.h"

#include "bench/base/diagnostics.h"
#include "bench/base/environment.h"

void choose_variants(bench_setup *setup, usual_variants usual) {
    static const char *const taken[] = {FLOOR_NAME, CONTEST_NAME, LABELS_ALONE_NAME, NULL};
    selection *chosen = &setup->chosen;
    if (chosen->threads.count == 0) {
        number_list_add(&chosen->threads, 1);
        number_list_add(&chosen->threads, default_thread_count());
    }
    if (chosen->isas.count == 0) {
        number_list_add(&chosen->isas, FB_ISA_BEST);
    }
    setup->contenders = select_variants(chosen, usual);
    for (size_t i = 0; i < setup->contenders.count; i++) {
        const contender *who = &setup->contenders.items[i];
        if (g_strv_contains(taken, who->name)) {
            die(EXIT_USAGE, "%s: the name '%s' is taken by a row of the tables",
                who->module ? who->module->spec.file : who->spec, who->name);
        }
    }
}

void bench_setup_clear(bench_setup *setup) {
    contender_list_free(&setup->contenders);
    text_list_free(&setup->sweeps);
    selection_clear(&setup->chosen);
}
