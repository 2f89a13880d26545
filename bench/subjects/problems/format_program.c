/* From a case's grids to its real input, by the description's format program. There is no way back,
 * so an input that is read from a file stays as it is. */
#include "bench/subjects/problems/helpers.h"

#include "bench/base/diagnostics.h"
#include "generators/cases/edit.h"

#include <floodbench/error.h>

#include <glib.h>
#include <inttypes.h>

/* The first cases are formatted twice, to see that the seed decides the result. */
enum { CASES_TRIED_TWICE = 4 };

typedef struct printed_input {
    uint64_t case_hash, text_hash;
} printed_input;

/* A case is asked for several times in a row: to validate, answer, judge and save it. */
static struct {
    uint64_t case_hash;
    child_result run;
    GHashTable *printed; /* of printed_input */
} last;

/* The bytes are laid out as cells, in as many rows as they have lines. So the case's hash, and its
 * count of cells, follow the text as any other case's do. */
fb_case verbatim_case(fb_problem problem, const char *text, size_t size) {
    if (size > FB_MAX_CELLS / 2) {
        die(EXIT_USAGE, "found an input of %zu bytes, expected at most %u", size, FB_MAX_CELLS / 2);
    }
    g_autoptr(GString) clean = g_string_sized_new(size);
    uint32_t lines = 0;
    for (size_t i = byte_order_mark_size(text, size); i < size; i++) {
        if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n') {
            g_string_append_c(clean, text[i]);
        }
        lines += text[i] == '\n';
    }
    const uint32_t length = (uint32_t)clean->len;
    const uint32_t rows = CLAMP(lines, length / FB_MAX_SIDE + 1, FB_MAX_SIDE);
    fb_shape shape = fb_flat_shape(rows, larger(divide_up(length, larger(rows, 1)), 1));
    shape.cell_bytes = 1;
    fb_case result = {.input.problem = problem};
    result.storage[STORED_CELLS] = result.cells = g_malloc0(fb_shape_bytes(shape) + 1);
    result.storage[STORED_NUMBERS] = g_new0(int64_t, NUMBER_SLOTS);
    result.input.grid = fb_grid_over(memcpy(result.cells, clean->str, length), shape);
    numbers_of(&result)[FORMAT_SEED] = length;
    return result;
}

bool is_verbatim(const fb_case *instance) {
    return problem_of(instance->input.problem)->form &&
           fb_input_shape(&instance->input).cell_bytes == 1;
}

static bool repeats_itself(uint64_t key, const child_result *run) {
    last.printed = last.printed ? last.printed : g_hash_table_new(g_int64_hash, g_int64_equal);
    const printed_input now = {
        key, hash_bytes((uint64_t)run->code, run->output, run->code ? 0 : run->output_size)};
    const printed_input *before = g_hash_table_lookup(last.printed, &key);
    if (!before) {
        g_hash_table_add(last.printed, g_memdup2(&now, sizeof now));
    }
    return !before || before->text_hash == now.text_hash;
}

/* It runs even after an interrupt, since a failure can't be saved without it. */
static void run_format(const description *form, const fb_case *instance, uint64_t key) {
    g_autofree char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream || write_described_case(stream, form, instance, NULL) != FB_OK ||
        fclose(stream) != 0) {
        die(EXIT_MACHINE, "out of memory");
    }
    g_autofree char *seed = g_strdup_printf("%" PRId64, numbers_of(instance)[FORMAT_SEED]);
    const program *format = built_helper(form, FORMAT);
    child_result_free(&last.run);
    last.case_hash = key;
    last.run = program_call(format, (child_request){.argv = (char *[]){seed, NULL},
                                                    .input = text,
                                                    .input_size = size,
                                                    .output_limit = MOST_OUTPUT,
                                                    .finishes = true});
    const char *fault =
        ended_by_accident(&last.run)                        ? describe_ending(format, &last.run)
        : succeeded(&last.run) && is_blank(last.run.output) ? "printed nothing"
        : !repeats_itself(key, &last.run)
            ? "must draw its random numbers from the seed alone, but gave two results"
            : NULL;
    if (fault) {
        blame(form, FORMAT, g_strdup_printf("%s, with the seed %s,", fault, seed), &last.run, text,
              size);
    }
}

fb_status format_case(const description *form, const fb_case *instance, const char **text,
                      size_t *size, fb_error *error) {
    if (is_verbatim(instance)) {
        *text = (const char *)instance->cells;
        *size = (size_t)numbers_of(instance)[FORMAT_SEED];
        return FB_OK;
    }
    const uint64_t key = case_hash(instance);
    if (!last.run.output || key != last.case_hash) {
        run_format(form, instance, key);
        if (g_hash_table_size(last.printed) <= CASES_TRIED_TWICE) {
            run_format(form, instance, key);
        }
    }
    *text = last.run.output;
    *size = last.run.output_size;
    if (succeeded(&last.run)) {
        return FB_OK;
    }
    const char *words = last_words(last.run.error_tail);
    return FB_FAIL(error, FB_ERROR_INPUT, "the format program refuses it with status %d%s%s",
                   last.run.code, *words ? ": " : "", words);
}
