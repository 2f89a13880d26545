/* Each list holds only what the rules give a meaning to. */
#include "generators/problems/described_lists.h"

#include "generators/problems/described_grids.h"
#include "generators/problems/described_marks.h"

/* Open and solid values by turns: the first of each, the last, then the second and onwards. */
static void list_values(described_staging *described) {
    const value_span spans[] = {described->rules.open, described->rules.solid};
    uint32_t count = 0;
    for (uint32_t i = 0; count < MOST_VALUES && i < 2 * MOST_VALUES; i++) {
        const value_span span = spans[i % 2];
        uint32_t turn = i / 2;
        if (turn < span.count) {
            described->values[count++] =
                span.first + (turn == 1 ? span.count - 1 : larger(turn, 1) - 1);
        }
    }
    described->row.values = described->values;
    described->row.value_count = count;
    for (uint32_t kind = 0; kind < described->rules.mark_count; kind++) {
        described->marks[kind] = described->rules.marks[kind].values.first;
    }
    described->row.marks = described->marks;
    described->row.mark_count = described->rules.mark_count;
}

typedef struct preset {
    const char *name;
    double place, marks, bands;
    const char *worst_for; /* where the catalogue speaks of a built-in problem */
} preset;

/* Common patterns without a row have few marks, at the ends, and random texts. */
static const preset presets[] = {
    {"open", AT_ENDS, 0, 1, NULL},
    {"solid", AT_ENDS, 0, 1, NULL},
    {"pillars", AT_ENDS, 0, 0, "a search for each solid cell: all stand alone in one big room"},
    {"serpentine", AT_ENDS, 0, 1, NULL},
    {"spiral", AT_ENDS_SWAPPED, 0, 0, NULL}, /* a start from which even the border is far */
    {"comb", AT_ENDS, 0, 7, NULL},
    {"hilbert", AT_ENDS_SWAPPED, 0, 3, NULL},
    {"noise-sparse", ANYWHERE, 0.1, 0, NULL},
    {"noise", ANYWHERE, 0.01, 0, NULL},
    {"percolation", ANYWHERE, 0.001, 0, NULL},
    {"noise-dense", ANYWHERE, 0.01, 0, NULL},
    {"tournament", IN_CORNERS, 0, 0, NULL},
    {"blobs", ANYWHERE, 0.001, 16, NULL},
    {"seams", SIDE_BY_SIDE, 0, 0, NULL},
    {"dots", ANYWHERE, 0.1, 0, NULL},
    {"rooms", WALLED_IN, 0, 0, NULL},
    {"diagonals", AT_ENDS, 0, 0, NULL},
    {"last-melt", AT_ENDS, 0, 0, "a search that fails late: a long maze with one thick plug"},
    {"ponds", AT_ENDS, 0, 0, "ways through solid cells: open strips between ever thicker walls"},
    {"puddles", AT_ENDS, 0, 0, "work for each round of wearing down: open specks in solid ground"},
    {"letters", ANYWHERE, 0, 0, "a pass for each text: many of them, in tiny regions"},
    {"stripes", AT_ENDS, 0, 0, NULL},
    {"patches", ANYWHERE, 0, 0, NULL},
    {"streaks", ANYWHERE, 0, 0, NULL},
    {"switchbacks", AT_ENDS, 0, 1, "fills along rows or columns: stairs on the other diagonal"},
    {"dominoes", ANYWHERE, 0, 0, NULL},
    {"leaky-maze", AT_ENDS, 0, 0, "ways through solid cells: a maze with thick, speckled walls"},
    {"instances", ANYWHERE, 0, 0, "telling regions apart: round ones that touch"},
    {0}};

/* These shapes have no corridor whose ends would make the worst case. */
static bool has_no_ends(const char *name) {
    static const char *const names[] = {"solid",     "pillars", "checkerboard", "comb", "rings",
                                        "diagonals", "puddles", "stripes",      NULL};
    const char *const *next = names;
    while (*next && strcmp(*next, name) != 0) {
        next++;
    }
    return *next != NULL;
}

static void list_parameters(const described_staging *described, const catalogue_row *base,
                            const preset *usual, size_t index, pattern_parameter *next) {
    const grid_rules *rules = &described->rules;
    const double place = rules->varied && has_no_ends(base->name) ? (double)ANYWHERE : usual->place;
    for (const pattern_parameter *own = base->parameters; own->name; own++) {
        *next++ = *own;
    }
    // clang-format off
    if (rules->mark_count > 0) {
        *next++ = (pattern_parameter){"place", "where the first two marks go: 0 the shape's ends, 1 those ends swapped, 2 the other corners, 3 side by side, 4 walled in, 5 anywhere", place, AT_ENDS, ANYWHERE, true};
        *next++ = (pattern_parameter){"marks", "how many marks: from 0, a few, to 1, the most allowed", usual->marks, 0, 1, false};
    }
    if (described->row.value_count > 2) {
        *next++ = (pattern_parameter){"bands", "the width of the diagonal bands that share a text; 0 is random texts", usual->bands, 0, 1024, true};
    }
    if (rules->number_count > 0 && !rules->varied) {
        *next++ = (pattern_parameter){"numbers", "the header's numbers: from 0, their least, to 1, their most", 1, 0, 1, false};
    } else if (rules->number_count > 0) {
        *next++ = (pattern_parameter){"numbers", "the header's numbers: from 0, their least, to 1, their most; above 1, each at random", place == (double)ANYWHERE && index % 3 != 2 ? 2 : 1, 0, 2, false};
    }
    if (rules->most_grids > 1) {
        *next++ = (pattern_parameter){"grids", "how many grids: from 0, a few, to 1, the most allowed", 0, 0, 1, false};
        *next = (pattern_parameter){"order", "where the large grid goes: 0 first, 1 last, 2 first and last, 3 anywhere", (double)(index % ANY_ORDER), LARGE_FIRST, ANY_ORDER, true};
    }
    // clang-format on
}

static void list_patterns(described_staging *described) {
    const catalogue_row *base;
    for (size_t i = 0, count = 0; (base = catalogue_at(i)) && count + 1 < MOST_DESCRIBED_PATTERNS;
         i++) {
        const preset *usual = presets;
        while (usual->name && strcmp(usual->name, base->name) != 0) {
            usual++;
        }
        if (usual->name || base->traits & PATTERN_COMMON) {
            list_parameters(described, base, usual, count, described->parameters[count]);
            described->patterns[count] =
                (pattern_use){base->name, 0, usual->worst_for, described->parameters[count]};
            count++;
        }
    }
    described->row.patterns = described->patterns;
}

static void list_edges(described_staging *described) {
    const grid_rules *rules = &described->rules;
    edge *next = described->edges;
    *next++ = (edge){"smallest-solid", SIDES(1, 1), FILL_SOLID, CAST_IDLE};
    *next++ = (edge){"solid", FULL_SIZE, FILL_SOLID, CAST_IDLE};
    *next++ = (edge){"walled-in", FULL_SIZE, FILL_PLAIN, CAST_WALLED_IN};
    if (described->row.value_count > 2) {
        *next++ = (edge){"every-value", FULL_SIZE, FILL_EVERY_VALUE, CAST_APART};
    }
    if (rules->mark_count + rules->number_count > 0) {
        *next++ = (edge){"smallest-with-most", SIDES(1, 1), FILL_PLAIN, CAST_BUSY};
        *next++ = (edge){"least-allowed", FULL_SIZE, FILL_DOTTED, CAST_IDLE};
        *next++ = (edge){"most-allowed", FULL_SIZE, FILL_PLAIN, CAST_BUSY};
    }
    if (rules->mark_count > 0) {
        *next++ = (edge){"adjacent-marks", FULL_SIZE, FILL_PLAIN, CAST_TOGETHER};
        *next++ = (edge){"crossed-marks", FULL_SIZE, FILL_PLAIN, CAST_CROSSED};
    }
    if (rules->most_grids > 1) {
        const fb_shape full = FULL_SIZE;
        const bool summed = rules->most_cells > 0;
        const fb_shape large = summed ? largest_size(rules, 2) : full;
        *next++ = (edge){"large-then-small", large, FILL_DOTTED, CAST_APART};
        *next++ = (edge){"small-then-large", large, FILL_DOTTED, CAST_CROSSED};
        *next = (edge){"most-grids", summed ? largest_size(rules, rules->most_grids) : full,
                       FILL_MIXED, CAST_BUSY};
    }
    described->row.edges = described->edges;
}

static const char *const cast_words[CAST_RANDOM] = {
    [CAST_APART] = "a few marks, from the first and the last cell on, and the largest numbers",
    [CAST_CROSSED] = "a few marks, from the other two corners on, and the largest numbers",
    [CAST_TOGETHER] = "a few marks side by side, and the largest numbers",
    [CAST_BUSY] = "the most marks and the largest numbers",
    [CAST_IDLE] = "the fewest marks and the smallest numbers",
    [CAST_WALLED_IN] = "a few marks, one of them walled in, and the largest numbers"};

/* The tags are no-solid and no-open, then a pair for each mark and number that can vary, and for
 * the count of grids. */
static uint64_t find_tags(const fb_case *instance) {
    const grid_rules *rules = rules_of(instance);
    const fb_grid grid = cells_of(instance);
    uint64_t tags = bit_if(count_cells(&grid, rules->solid.first, rules->solid.count) == 0, 0) |
                    bit_if(count_cells(&grid, rules->open.first, rules->open.count) == 0, 1);
    uint32_t bit = 2;
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        const mark_rule *mark = &rules->marks[kind];
        if (mark->least < mark->most) {
            uint32_t count = count_marks(instance, kind);
            tags |= bit_if(count == mark->least, bit) | bit_if(count == mark->most, bit + 1);
            bit += 2;
        }
    }
    for (uint32_t i = 0; i < rules->number_count; i++) {
        const number_rule *number = &rules->numbers[i];
        if (number->least < number->most) {
            int64_t value = numbers_of(instance)[i];
            tags |= bit_if(value == number->least, bit) | bit_if(value == number->most, bit + 1);
            bit += 2;
        }
    }
    if (rules->least_grids < rules->most_grids) {
        tags |= bit_if(grid_count(instance) == rules->least_grids, bit) |
                bit_if(grid_count(instance) == rules->most_grids, bit + 1);
    }
    return tags;
}

/* A name that would not do in a list of tags gives way to its place in the description. */
static void add_tag(described_staging *described, size_t *count, const char *prefix,
                    const char *name, uint32_t place, case_tag tag) {
    char *text = described->tag_names[*count];
    if (strpbrk(name, ", \t") || strlen(name) > TAG_NAME_SIZE / 2) {
        snprintf(text, TAG_NAME_SIZE, "%s-key%u", prefix, place + 1);
    } else {
        snprintf(text, TAG_NAME_SIZE, "%s-%s", prefix, name);
    }
    tag.name = text;
    described->tags[(*count)++] = tag;
}

static void list_tags(described_staging *described) {
    const grid_rules *rules = &described->rules;
    size_t count = 2;
    described->tags[0] = (case_tag){"no-solid", "no cell is solid", true};
    described->tags[1] = (case_tag){"no-open", "no cell is open", true};
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        const mark_rule *mark = &rules->marks[kind];
        if (mark->least < mark->most) {
            add_tag(described, &count, mark->least ? "fewest" : "no", mark->name, kind,
                    (case_tag){NULL, "this mark is as rare as it may be", mark->least == 0});
            add_tag(described, &count, "most", mark->name, kind,
                    (case_tag){NULL, "this mark is as frequent as it may be", false});
        }
    }
    for (uint32_t i = 0; i < rules->number_count; i++) {
        const number_rule *number = &rules->numbers[i];
        if (number->least < number->most) {
            add_tag(described, &count, "least", number->name, i,
                    (case_tag){NULL, "this number is at its least", false});
            add_tag(described, &count, "greatest", number->name, i,
                    (case_tag){NULL, "this number is at its most", false});
        }
    }
    if (rules->least_grids < rules->most_grids) {
        described->tags[count++] =
            (case_tag){"fewest-grids", "the input has as few grids as it may", false};
        described->tags[count] =
            (case_tag){"most-grids", "the input has as many grids as it may", false};
    }
    described->row.tags = described->tags;
    described->row.find_tags = find_tags;
}

void fill_described_lists(described_staging *described) {
    list_values(described);
    list_patterns(described);
    list_edges(described);
    list_tags(described);
    if (described->rules.mark_count + described->rules.number_count > 0) {
        described->row.cast_words = cast_words;
    }
}
