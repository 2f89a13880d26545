/* From the options to the contenders that they ask for. */
#include "bench/subjects/contender.h"

#include "bench/base/diagnostics.h"
#include "bench/base/user_text.h"

#include <glib.h>

/* --baseline may name one form of a variant, such as "auto:avx2". Free the result. */
static char *variant_of_baseline(const selection *chosen) {
    const char *colon = strrchr(chosen->baseline, ':');
    for (size_t i = 0; colon && chosen->isas.count > 1 && i < chosen->isas.count; i++) {
        if (strcmp(colon + 1, fb_isa_name((fb_isa)chosen->isas.items[i])) == 0) {
            return g_strndup(chosen->baseline, (size_t)(colon - chosen->baseline));
        }
    }
    return g_strdup(chosen->baseline);
}

contender_list select_variants(const selection *chosen, usual_variants usual) {
    text_list names = {0};
    for (size_t i = 0; i < chosen->variants.count; i++) {
        text_list_add(&names, chosen->variants.items[i]);
    }
    usual = names.count > 0 ? NO_VARIANTS : usual;
    if (chosen->baseline) {
        g_autofree char *name = variant_of_baseline(chosen);
        text_list_add(&names, name);
    }
    contender_list known = usual == ALL_VARIANTS
                               ? load_named_variants(&chosen->plugins, &names, true)
                               : load_variants_for(&chosen->plugins, &names);
    contender_list selected = {0};
    for (size_t i = 0; i < known.count; i++) {
        const contender *who = &known.items[i];
        if (who->role == ROLE_PLUGIN || is_named(who, &names) || usual == ALL_VARIANTS ||
            (usual == BUILT_IN_VARIANTS && who->role == ROLE_VARIANT)) {
            contender_list_add(&selected, *who);
        }
    }
    contender_list_free(&known);
    text_list_free(&names);
    return selected;
}

void add_forms(contender_list *list, contender model, const number_list *isas,
               const number_list *threads) {
    const fb_variant *variant = model.variant;
    const size_t isa_count = variant->traits & FB_USES_SIMD ? MAX(isas->count, 1) : 1;
    const size_t thread_count = variant->traits & FB_USES_THREADS ? threads->count : 0;
    for (size_t i = 0; i < isa_count; i++) {
        model.isa = isas->count > 0 ? (fb_isa)isas->items[i] : FB_ISA_BEST;
        if (isa_count > 1) {
            g_autofree char *name = g_strdup_printf("%s:%s", variant->name, fb_isa_name(model.isa));
            model.name = g_intern_string(name);
        }
        for (size_t j = 0; j < MAX(thread_count, 1); j++) {
            model.threads = thread_count > 0 ? threads->items[j] : 1;
            contender_list_add(list, model);
        }
    }
}

contender_list choose_contenders(const selection *chosen, usual_variants usual) {
    contender_list variants = select_variants(chosen, usual), forms = {0};
    for (size_t i = 0; i < variants.count; i++) {
        const contender *who = &variants.items[i];
        if (!chosen->has_problem || fb_variant_method(who->variant, chosen->problem)) {
            add_forms(&forms, *who, &chosen->isas, &chosen->threads);
        } else if (who->role == ROLE_PLUGIN || is_named(who, &chosen->variants)) {
            die(EXIT_USAGE, "%s does not solve %s", who->name,
                fb_problem_describe(chosen->problem)->name);
        }
    }
    contender_list_free(&variants);
    return forms;
}

/* Results go by name, and two file names in an older encoding can give the same UTF-8. */
contender *add_program(contender_list *list, const char *name, const char *command,
                       const language *lang, const program_rules *rules) {
    g_autofree char *clean = copy_as_utf8(name);
    g_autoptr(GString) free_name = g_string_new(clean);
    for (unsigned number = 2; contender_named(list, free_name->str); number++) {
        g_string_printf(free_name, "%s (%u)", clean, number);
    }
    const run_limits judges = limits_for(lang, &(program_rules){.base = rules->base});
    contender_list_add(list, (contender){.kind = TIMING_PROCESS,
                                         .role = ROLE_COMMAND,
                                         .name = g_intern_string(free_name->str),
                                         .limit_seconds = judges.seconds,
                                         .limit_mb = judges.memory_mb,
                                         .command = g_intern_string(command),
                                         .limits = limits_for(lang, rules)});
    return &list->items[list->count - 1];
}
