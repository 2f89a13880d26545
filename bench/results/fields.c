/* The rows are in the order of the files. */
#include "bench/results/fields.h"

#include "bench/base/user_text.h"

#include <glib.h>

/* A member of RECORD, under its own name or another key. */
#define KEYED(name, member, kind) .key = (name), .type = (kind), .offset = offsetof(RECORD, member)
#define MEMBER(member, kind) KEYED(#member, member, kind)
#define RANGE(from, to) .least = (from), .most = (to)
#define AMONG(choices) .names = (choices), .choice_count = COUNT_OF(choices)
#define EACH(form, count) .element = &(form), .count_offset = offsetof(RECORD, count)
#define FORM(fields)                                                                               \
    { sizeof(RECORD), fields, COUNT_OF(fields) }

/* ---- run.json ---- */

#define RECORD plugin_facts
static const field plugin_fields[] = {{MEMBER(name, FIELD_TEXT)},
                                      {MEMBER(file, FIELD_TEXT)},
                                      {MEMBER(hash, FIELD_HEX)},
                                      {MEMBER(parameters, FIELD_TEXT)},
                                      {MEMBER(isa, FIELD_TEXT), .since = 3}};
const record_form plugin_form = FORM(plugin_fields);
#undef RECORD

#define RECORD skipped_file
static const field skipped_fields[] = {{MEMBER(name, FIELD_TEXT)}, {MEMBER(reason, FIELD_TEXT)}};
const record_form skipped_form = FORM(skipped_fields);
#undef RECORD

#define RECORD sitting
static const field sitting_fields[] = {{MEMBER(command, FIELD_TEXT)},
                                       {MEMBER(date, FIELD_TEXT)},
                                       {MEMBER(seconds, FIELD_REAL), RANGE(0, 1e9)},
                                       {MEMBER(other_load, FIELD_REAL), RANGE(0, 1 << 20)}};
const record_form sitting_form = FORM(sitting_fields);
#undef RECORD

#define RECORD fb_problem_info
static const field described_fields[] = {
    {MEMBER(name, FIELD_TEXT)},
    {MEMBER(judge_side, FIELD_COUNT), RANGE(0, FB_MAX_SIDE)},
    {MEMBER(time_limit_ms, FIELD_COUNT), RANGE(0, UINT32_MAX)},
    {MEMBER(memory_limit_mb, FIELD_COUNT), RANGE(0, UINT32_MAX)}};
const record_form described_form = FORM(described_fields);
#undef RECORD

static bool is_shard(const results *all G_GNUC_UNUSED, const void *record) {
    return ((const results *)record)->run.shard_count > 0;
}

#define RECORD results
#define RUN(member, kind) KEYED(#member, run.member, kind)
static const field run_fields[] = {
    {RUN(mode, FIELD_TEXT)},
    {RUN(command, FIELD_TEXT)},
    {RUN(date, FIELD_TEXT)},
    {RUN(version, FIELD_TEXT)},
    {RUN(commit, FIELD_TEXT)},
    {RUN(compiler, FIELD_TEXT)},
    {RUN(flags, FIELD_TEXT)},
    {RUN(cpu, FIELD_TEXT)},
    {RUN(system, FIELD_TEXT)},
    {RUN(isa, FIELD_TEXT)},
    {RUN(benchmark_version, FIELD_TEXT)},
    {RUN(hyperfine_version, FIELD_TEXT)},
    {RUN(opencv_version, FIELD_TEXT), .since = 3},
    {RUN(default_variant, FIELD_TEXT)},
    {RUN(method, FIELD_TEXT), .since = 2},
    {RUN(baseline, FIELD_TEXT), .since = 2},
    {RUN(counters, FIELD_TEXT), .since = 3},
    {RUN(with_stats, FIELD_FLAG), .since = 2},
    {RUN(cores, FIELD_COUNT), RANGE(1, 1 << 20)},
    {RUN(sockets, FIELD_COUNT), RANGE(0, 1 << 20), .since = 3},
    {RUN(threads_per_core, FIELD_COUNT), RANGE(0, 1 << 20), .since = 3},
    {RUN(caches, FIELD_TEXT), .since = 3},
    {RUN(memory_bytes, FIELD_WHOLE), RANGE(0, MOST_FIGURE), .since = 3},
    {RUN(governor, FIELD_TEXT), .since = 3},
    {RUN(affinity, FIELD_TEXT), .since = 3},
    {RUN(placement, FIELD_TEXT), .since = 3},
    {RUN(build_hash, FIELD_HEX), .since = 3},
    {RUN(precision, FIELD_REAL), RANGE(0, 100), .optional = true},
    {RUN(shard_count, FIELD_COUNT), RANGE(0, 1 << 20), .optional = true},
    {RUN(shard, FIELD_COUNT), RANGE(1, 1 << 20), .applies = is_shard},
    {RUN(plan_hash, FIELD_HEX), .optional = true},
    {RUN(missing_shards, FIELD_TEXT), .optional = true},
    {RUN(seconds, FIELD_REAL), RANGE(0, 1e9)},
    {RUN(other_load, FIELD_REAL), RANGE(0, 1 << 20)},
    {RUN(interrupted, FIELD_FLAG)},
    {MEMBER(sittings, FIELD_LIST), EACH(sitting_form, sitting_count), .since = 3},
    {MEMBER(plugins, FIELD_LIST), EACH(plugin_form, plugin_count), .since = 3},
    {MEMBER(skipped, FIELD_LIST), EACH(skipped_form, skipped_count), .since = 3}};
const record_form run_form = FORM(run_fields);
#undef RECORD

/* ---- samples.json ---- */

#define RECORD contender
static const field contender_fields[] = {
    {MEMBER(kind, FIELD_CHOICE), AMONG(timing_kind_names)},
    {MEMBER(role, FIELD_CHOICE), AMONG(role_names)},
    {MEMBER(name, FIELD_TEXT)},
    {MEMBER(threads, FIELD_COUNT), RANGE(0, FB_MAX_THREADS)},
    {MEMBER(limit_seconds, FIELD_REAL), RANGE(0, MOST_FIGURE), .optional = true},
    {MEMBER(limit_mb, FIELD_REAL), RANGE(0, MOST_FIGURE), .optional = true}};
const record_form contender_form = FORM(contender_fields);
#undef RECORD

static bool has_connectivity(const results *all, const void *record) {
    return results_problem(all, ((const result_case *)record)->problem)->has_connectivity;
}

static bool has_values(const results *all, const void *record) {
    return results_problem(all, ((const result_case *)record)->problem)->has_values;
}

static bool is_swept(const results *all G_GNUC_UNUSED, const void *record) {
    return ((const result_case *)record)->sweep != SWEEP_NONE;
}

static bool is_crossed(const results *all G_GNUC_UNUSED, const void *record) {
    const char *key = ((const result_case *)record)->cross_parameter;
    return key && *key;
}

#define RECORD result_case
static const field case_fields[] = {
    {MEMBER(problem, FIELD_PROBLEM)},
    {MEMBER(input, FIELD_TEXT)},
    {MEMBER(from_file, FIELD_FLAG)},
    {KEYED("layers", shape.layers, FIELD_SIDE), RANGE(1, FB_MAX_SIDE), .optional = true},
    {KEYED("rows", shape.rows, FIELD_COUNT), RANGE(1, FB_MAX_SIDE)},
    {KEYED("cols", shape.cols, FIELD_COUNT), RANGE(1, FB_MAX_SIDE)},
    {MEMBER(data_set, FIELD_TEXT), .optional = true},
    {MEMBER(reading, FIELD_TEXT), .optional = true},
    {MEMBER(connectivity, FIELD_COUNT), RANGE(4, 26), .applies = has_connectivity},
    {MEMBER(many_valued, FIELD_FLAG), .applies = has_values},
    {KEYED("cell_bits", shape.cell_bytes, FIELD_BITS), RANGE(8, 64), .optional = true},
    {MEMBER(seed, FIELD_DECIMAL)},
    {MEMBER(hash, FIELD_HEX)},
    {MEMBER(sweep, FIELD_CHOICE), AMONG(sweep_names), .optional = true},
    {MEMBER(position, FIELD_REAL), RANGE(-1e18, 1e18), .applies = is_swept},
    {MEMBER(parameter, FIELD_TEXT), .applies = is_swept, .optional = true},
    {MEMBER(series, FIELD_TEXT), .applies = is_swept, .optional = true},
    {MEMBER(word, FIELD_TEXT), .applies = is_swept, .optional = true},
    {MEMBER(cross_parameter, FIELD_TEXT), .applies = is_swept, .optional = true},
    {MEMBER(cross_position, FIELD_REAL), RANGE(-1e18, 1e18), .applies = is_crossed},
    {MEMBER(cross_word, FIELD_TEXT), .applies = is_crossed, .optional = true},
    {MEMBER(seconds, FIELD_REAL), RANGE(0, 1e9), .optional = true},
    {MEMBER(number, FIELD_COUNT), RANGE(0, UINT32_MAX), .optional = true}};
const record_form case_form = FORM(case_fields);
#undef RECORD

#define RECORD double
static const field sample_fields[] = {{.type = FIELD_WHOLE, RANGE(1, MOST_FIGURE)}};
static const record_form sample_form = FORM(sample_fields);
static const field value_fields[] = {{.type = FIELD_WHOLE, RANGE(0, MOST_FIGURE)}};
static const record_form value_form = FORM(value_fields);
#undef RECORD

#define RECORD own_counter
static const field counter_fields[] = {{MEMBER(name, FIELD_TEXT)},
                                       {MEMBER(values, FIELD_LIST), EACH(value_form, value_count)}};
static const record_form counter_form = FORM(counter_fields);
#undef RECORD

#define RECORD phase_time
static const field phase_fields[] = {
    {MEMBER(name, FIELD_TEXT)}, {KEYED("ns", nanoseconds, FIELD_WHOLE), RANGE(0, MOST_FIGURE)}};
static const record_form phase_form = FORM(phase_fields);
#undef RECORD

static bool is_ok(const results *all G_GNUC_UNUSED, const void *record) {
    return ((const measurement *)record)->status == RESULT_OK;
}

static bool is_not_ok(const results *all, const void *record) {
    return !is_ok(all, record);
}

static bool timed_out(const results *all G_GNUC_UNUSED, const void *record) {
    return ((const measurement *)record)->status == RESULT_TIMEOUT;
}

static bool has_anchor(const results *all G_GNUC_UNUSED, const void *record) {
    return ((const measurement *)record)->anchor_sample_count > 0;
}

#define IF_OK .applies = is_ok, .optional = true
#define RECORD measurement
static const field measurement_fields[] = {
    {KEYED("contender", contender_index, FIELD_INDEX), RANGE(0, UINT32_MAX)},
    {MEMBER(status, FIELD_CHOICE), AMONG(status_names)},
    {KEYED("samples_ns", samples, FIELD_LIST), EACH(sample_form, sample_count), .applies = is_ok},
    {MEMBER(figures, FIELD_FIGURES), .applies = is_ok},
    {MEMBER(strips, FIELD_COUNT), RANGE(1, FB_MAX_THREADS), IF_OK},
    {MEMBER(phases, FIELD_LIST), EACH(phase_form, phase_count), IF_OK},
    {MEMBER(fewest_threads, FIELD_COUNT), RANGE(0, FB_MAX_THREADS), IF_OK},
    {MEMBER(most_threads, FIELD_COUNT), RANGE(0, FB_MAX_THREADS), IF_OK},
    {MEMBER(counters, FIELD_LIST), EACH(counter_form, counter_count), IF_OK},
    {KEYED("anchor_ns", anchor_samples, FIELD_LIST), EACH(sample_form, anchor_sample_count), IF_OK},
    {KEYED("anchor", anchor_index, FIELD_INDEX), RANGE(0, UINT32_MAX), .applies = has_anchor},
    {MEMBER(sitting, FIELD_COUNT), RANGE(0, UINT32_MAX), .optional = true},
    {MEMBER(detail, FIELD_TEXT), .applies = is_not_ok},
    {MEMBER(limit_ns, FIELD_WHOLE), RANGE(1, MOST_FIGURE), .applies = timed_out}};
const record_form measurement_form = FORM(measurement_fields);
#undef RECORD

/* ---- Ownership ---- */

void record_own(const record_form *form, void *record) { // NOLINT(misc-no-recursion)
    for (const field *row = form->fields; row < form->fields + form->field_count; row++) {
        char **place = &FIELD_OF(char *, record, row->offset);
        if (row->type == FIELD_TEXT) {
            *place = copy_as_utf8(*place ? *place : "");
        } else if (row->type == FIELD_LIST) {
            size_t count = FIELD_OF(size_t, record, row->count_offset);
            *place = g_memdup2(*place, count * row->element->size);
            for (size_t i = 0; i < count; i++) {
                record_own(row->element, *place + i * row->element->size);
            }
        }
    }
}

void record_free(const record_form *form, void *record) { // NOLINT(misc-no-recursion)
    for (const field *row = form->fields; row < form->fields + form->field_count; row++) {
        char **place = &FIELD_OF(char *, record, row->offset);
        size_t count = row->type == FIELD_LIST ? FIELD_OF(size_t, record, row->count_offset) : 0;
        for (size_t i = 0; i < count; i++) {
            record_free(row->element, *place + i * row->element->size);
        }
        if (row->type == FIELD_TEXT || row->type == FIELD_LIST) {
            g_free(*place);
        }
    }
}
