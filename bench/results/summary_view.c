/* Choosing the contenders that a report shows, and averaging a sweep over a data set. */
#include "bench/results/summary_view.h"

#include "bench/results/names.h"

#include <floodbench/shape.h>
#include <glib.h>
#include <math.h>
#include <string.h>

bool answers_to_name(const contender *who, const char *name) {
    size_t length = strlen(name);
    return strncmp(who->name, name, length) == 0 && strchr(":", who->name[length]);
}

static bool is_reference(const contender *who) {
    return who->role == ROLE_FLOOR || who->role == ROLE_LABELS_ALONE ||
           who->role == ROLE_PROJECTION;
}

const char *find_subject(const results *all, const char *name) {
    const char *found = NULL;
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *who = &all->contenders[i];
        if (!is_reference(who) && answers_to_name(who, name) &&
            (!found || strcmp(who->name, name) == 0)) {
            found = who->name;
        }
    }
    return found;
}

const char *usual_subject(const results *all) {
    const char *lone = NULL;
    for (size_t i = 0; i < all->contender_count; i++) {
        const contender *who = &all->contenders[i];
        g_autofree char *base = g_strndup(lone, lone ? strcspn(lone, ":") : 0);
        if (who->role == ROLE_PLUGIN && base && !answers_to_name(who, base)) {
            return all->run.default_variant;
        }
        lone = who->role == ROLE_PLUGIN ? who->name : lone;
    }
    return lone && strcmp(lone, run_baseline(all)) != 0 ? lone : all->run.default_variant;
}

static bool is_shown(const results *all, const contender *who, const text_list *names,
                     const char *subject) {
    const char *name = who->role == ROLE_PROJECTION ? all->run.default_variant : who->name;
    bool shown = names->count == 0 || strcmp(name, subject) == 0 || holds_text(names, name) ||
                 strcmp(name, run_baseline(all)) == 0 || who->role == ROLE_CONTEST ||
                 who->role == ROLE_FLOOR || who->role == ROLE_LABELS_ALONE;
    for (size_t i = 0; i < names->count; i++) {
        shown |= answers_to_name(who, names->items[i]);
    }
    return shown;
}

results_view view_contenders(const results *all, const text_list *names, const char *subject) {
    results shown = *all;
    size_t *places = g_new(size_t, all->contender_count);
    shown.cases = g_memdup2(all->cases, all->case_count * sizeof *all->cases);
    shown.contenders = g_new(contender, all->contender_count);
    shown.measurements = g_new(measurement, all->measurement_count);
    shown.contender_count = shown.measurement_count = 0;
    for (size_t i = 0; i < all->contender_count; i++) {
        places[i] = NO_INDEX;
        if (is_shown(all, &all->contenders[i], names, subject)) {
            places[i] = shown.contender_count++;
            shown.contenders[places[i]] = all->contenders[i];
        }
    }
    for (size_t i = 0; i < all->measurement_count; i++) {
        measurement copy = all->measurements[i];
        copy.time = comparable_time(all, &all->measurements[i]);
        copy.contender_index = places[copy.contender_index];
        if (copy.contender_index != NO_INDEX) {
            shown.measurements[shown.measurement_count++] = copy;
        }
    }
    g_free(places);
    return (results_view){.model = shown};
}

/* What a file's series says besides its name and size, such as the values of further sweeps. */
static char *series_without_file(const result_case *member) {
    g_autofree char *name = input_name(member);
    g_autofree char *size = g_strdup_printf(" %s", fb_size_text(member->shape).text);
    GString *rest = g_string_new(member->series);
    g_string_replace(rest, name, "", 1);
    g_string_replace(rest, size, "", 1);
    return g_string_free(rest, FALSE);
}

/* Cases with the same key are averaged together. */
static char *key_of(const results *all, size_t index) {
    const result_case *member = &all->cases[index];
    g_autofree char *rest = series_without_file(member);
    return !*member->data_set
               ? g_strdup_printf("%zu", index)
               : g_strdup_printf("%d/%d/%u/%s/%s/%.10g/%s/%.10g/%s", (int)member->sweep,
                                 (int)member->problem, member->connectivity, member->data_set,
                                 member->parameter, member->position, member->cross_parameter,
                                 member->cross_position, rest);
}

static void add_mean(results_view *view, GArray *measurements, const results *all,
                     const GArray *files) {
    const size_t *cases = (void *)files->data;
    result_case mean = all->cases[cases[0]];
    if (*mean.data_set) {
        g_autofree char *rest = series_without_file(&mean);
        g_autofree char *series = g_strdup_printf("data set %s%s", mean.data_set, rest);
        text_list_add(&view->texts, series);
        mean.series = view->texts.items[view->texts.count - 1];
        double log_cells = 0;
        for (size_t i = 0; i < files->len; i++) {
            log_cells += log((double)fb_shape_cells(all->cases[cases[i]].shape));
        }
        /* One row of the files' mean size, so that a time for a cell comes out right. */
        mean.shape =
            fb_flat_shape(1, (uint32_t)fmin(round(exp(log_cells / files->len)), UINT32_MAX));
    }
    estimate *times = g_new(estimate, files->len);
    for (size_t who = 0; who < all->contender_count; who++) {
        const measurement *own = NULL;
        measurement made = {.contender_index = who, .detail = "", .fewest_threads = UINT32_MAX};
        for (size_t i = 0; i < files->len; i++) {
            own = find_measurement(all, cases[i], who);
            times[i] = own ? own->time : (estimate){0};
            made.fewest_threads = MIN(made.fewest_threads, own ? own->fewest_threads : 0);
            made.most_threads = MAX(made.most_threads, own ? own->most_threads : 0);
        }
        made.time = estimate_geometric_mean(times, files->len);
        made = own && files->len == 1 ? *own : made;
        made.case_index = view->model.case_count;
        if (made.time.value > 0 || made.status != RESULT_OK) {
            g_array_append_val(measurements, made);
        }
    }
    g_free(times);
    view->model.cases[view->model.case_count++] = mean;
}

results_view view_sweep_means(const results *all) {
    g_autoptr(GHashTable) by_key = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (size_t i = 0; i < all->case_count; i++) {
        if (all->cases[i].sweep == SWEEP_NONE) {
            continue;
        }
        g_autofree char *key = key_of(all, i);
        GArray *files = g_hash_table_lookup(by_key, key);
        if (!files) {
            files = g_array_new(false, false, sizeof i);
            g_hash_table_insert(by_key, g_steal_pointer(&key), files);
            g_ptr_array_add(sets, files);
        }
        g_array_append_val(files, i);
    }
    results_view view = {.model = *all};
    GArray *measurements = g_array_new(false, false, sizeof(measurement));
    view.model.contenders = g_memdup2(all->contenders, all->contender_count * sizeof(contender));
    view.model.cases = g_new(result_case, sets->len);
    view.model.case_count = 0;
    for (guint i = 0; i < sets->len; i++) {
        add_mean(&view, measurements, all, sets->pdata[i]);
    }
    view.model.measurement_count = measurements->len;
    view.model.measurements = (void *)g_array_free(measurements, FALSE);
    return view;
}

void view_free(results_view *view) {
    g_free(view->model.cases);
    g_free(view->model.contenders);
    g_free(view->model.measurements);
    text_list_free(&view->texts);
}
