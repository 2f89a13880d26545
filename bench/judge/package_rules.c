/* A problem's rules as C, for the end of package/grid_validator.c. */
#include "bench/judge/package.h"

#include <floodbench/text.h>

#include <inttypes.h>

/* Octal escapes have three digits, so the next character can't join one. */
static void add_literal(GString *code, const char *text, size_t length) {
    g_autofree char *piece = g_strndup(text, length), *escaped = g_strescape(piece, NULL);
    g_string_append_printf(code, "\"%s\"", escaped);
}

static void add_pieces(GString *code, const char *name, const header_piece *piece) {
    g_string_append_printf(code, "    .%s = (const piece[]){", name);
    for (;; piece++) {
        g_string_append_c(code, '{');
        add_literal(code, piece->text, piece->length);
        if (piece->field == NO_FIELD) {
            break;
        }
        static const char *const sides[] = {"ROWS", "COLS", "GRIDS"};
        if (piece->field >= FIELD_ROWS) {
            g_string_append_printf(code, ", %s}, ", sides[piece->field - FIELD_ROWS]);
        } else {
            g_string_append_printf(code, ", %u}, ", piece->field);
        }
    }
    g_string_append(code, ", NONE}},\n");
}

static void add_range(GString *code, const char *before, int64_t least, int64_t most) {
    g_string_append_printf(code, "%s{%" PRId64 ", %" PRId64 "}, ", before, least, most);
}

static void add_span(GString *code, const char *before, value_span span) {
    add_range(code, before, span.first, (int64_t)span.first + span.count - 1);
}

static void add_forced(GString *code, const char *name, uint32_t value) {
    g_string_append_printf(code, value == NOT_FORCED ? ".%s = NONE, " : ".%s = %u, ", name, value);
}

static void add_fields(GString *code, const grid_rules *rules) {
    g_string_append(code, "    .fields = {");
    for (uint32_t i = 0; i < rules->number_count; i++) {
        add_range(code, "", rules->numbers[i].least, rules->numbers[i].most);
    }
    add_range(code, "[ROWS] = ", rules->least.rows, rules->most.rows);
    add_range(code, "[COLS] = ", rules->least.cols, rules->most.cols);
    add_range(code, "[GRIDS] = ", rules->least_grids, rules->most_grids);
    g_string_append_printf(code, "},\n    .square = %d, .most_cells = %" PRIu64 ",\n",
                           rules->square, rules->most_cells);
}

static void add_spellings(GString *code, const description *form) {
    g_string_append_printf(code, "    .cell_width = %zu, .separator = ", form->cell_width);
    add_literal(code, form->separator, strlen(form->separator));
    g_string_append(code, ",\n    .spellings = (const spelling[]){\n");
    for (size_t i = 0; i < form->texts.range_count; i++) {
        const text_range *range = &form->texts.ranges[i];
        const bool one = range->kind == RANGE_OF_ONE;
        g_string_append_printf(code, "        {%s, ",
                               one                               ? "TEXT"
                               : range->kind == RANGE_OF_NUMBERS ? "NUMBERS"
                                                                 : "CHARACTERS");
        add_literal(code, range->text, one ? strlen(range->text) : 0);
        add_range(code, ", ", range->least, range->most);
        g_string_append_printf(code, "%u},\n", range->first_value);
    }
    g_string_append(code, "        {END, \"\", {0, 0}, 0}},\n");
}

static void add_cells(GString *code, const grid_rules *rules) {
    static const char *const connections[] = {[CONNECTED_NONE] = "APART",
                                              [CONNECTED_MARKS] = "MARKS_JOINED",
                                              [CONNECTED_ALL] = "ALL_JOINED"};
    add_span(code, "    .open = ", rules->open);
    add_span(code, ".solid = ", rules->solid);
    add_forced(code, "first", rules->first);
    add_forced(code, "last", rules->last);
    add_forced(code, "border", rules->border);
    g_string_append_printf(code, "\n    .connected = %s, .mark_count = %u,\n",
                           connections[rules->connected], rules->mark_count);
    for (uint32_t i = 0; i < rules->mark_count; i++) {
        g_string_append_printf(code, "    .marks[%u] = {", i);
        add_span(code, "", rules->marks[i].values);
        add_range(code, "", rules->marks[i].least, rules->marks[i].most);
        g_string_append(code, "},\n");
    }
}

static void add_description(GString *code, const description *form) {
    add_pieces(code, "opening", form->opening);
    add_pieces(code, "header", form->header);
    add_pieces(code, "closing", form->closing);
    add_fields(code, &form->rules);
    add_spellings(code, form);
    add_cells(code, &form->rules);
}

/* A problem of the library's is told as a description. Its alphabet is found by trying each
 * character: first those that may stand anywhere, and then its marks. */
static void add_built_in(GString *code, const fb_problem_descriptor *problem) {
    header_piece nothing[] = {{"", 0, NO_FIELD}};
    header_piece size_line[] = {{"", 0, FIELD_ROWS}, {" ", 1, FIELD_COLS}, {"\n", 1, NO_FIELD}};
    g_autofree text_range *ranges = g_new(text_range, UINT8_MAX);
    const uint32_t side = problem->info->judge_side, marks = (uint32_t)problem->text->marks;
    description form = {.opening = nothing, .header = size_line, .closing = nothing};
    form.separator = "";
    form.cell_width = 1;
    form.texts.ranges = ranges;
    form.rules = (grid_rules){.least = fb_flat_shape(1, 1), .most = fb_flat_shape(side, side)};
    form.rules.first = form.rules.last = form.rules.border = NOT_FORCED;
    form.rules.least_grids = form.rules.most_grids = 1;
    for (size_t is_mark = 0; is_mark <= 1; is_mark++) {
        form.rules.open.count = form.texts.count;
        text_range *run = NULL;
        for (uint8_t character = '!'; character <= (uint8_t)'~'; character++) {
            const fb_census census = problem->text->count(&character, 1);
            if (!census.members || (marks && census.marks) != is_mark) {
                run = NULL;
                continue;
            }
            if (!run) {
                run = &ranges[form.texts.range_count++];
                *run = (text_range){RANGE_OF_LETTERS, "", character, 0, form.texts.count};
            }
            run->most = character;
            form.texts.count++;
        }
    }
    const uint32_t plain = form.rules.open.count;
    form.rules.mark_count = marks > 0;
    form.rules.marks[0] = (mark_rule){"", {plain, form.texts.count - plain}, marks, marks};
    add_description(code, &form);
    g_string_append_printf(code, "    .most_steps = %u,\n", problem->info->judge_trip);
}

void append_validator_rules(GString *code, const problem_row *problem) {
    g_string_append(code, "\nconst problem_rules rules = {\n");
    if (problem->form) {
        add_description(code, problem->form);
    } else {
        add_built_in(code, problem->descriptor);
    }
    g_string_append(code, "};\n");
}
