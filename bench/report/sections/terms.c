/* The report's terms. Each is defined after the block that first uses it, so the sections can use
 * any of them in any order. What a fold or a page of details defines holds only there. */
#include "bench/report/sections/sections.h"

/* A regular expression that finds the term, and a definition that needs no other term. */
static const char *const terms[][2] = {
    {"-connected", "Cells are 4-connected if they join at their sides, and 8-connected if also at "
                   "their corners."},
    {"\\b(6|18|26)-connected",
     "In a volume they join at faces (6), also at edges (18), or also at corners (26)."},
    {"many-valued", "A many-valued grid has cells of several values, and only equal ones join."},
    {"geometric mean", "In a geometric mean, halving the time on any one input counts the same."},
    {"\\w x\\d+\\b", "After a name, x and a number give its threads."},
    {"ns per cell", "ns per cell is the time in nanoseconds, divided by the cells of the grid."},
    {"\\bbfs\\b", "bfs is a plain breadth-first search."},
    {"\\btied\\b", "A tie is a difference that could be noise."},
    {"\\(\\d[^()]*–\\d|95% interval",
     "A range in brackets, or a line through a mark, is a 95% confidence interval."},
    {"\\bpatterns?\\b", "A pattern is a generated input, such as a maze."},
    {"\\bvariants?\\b", "A variant is one algorithm for the problem."},
    {"\\bbaseline", "The baseline is the solver that speed-ups are measured against."},
    {"kernel", "A kernel's time runs from a grid in memory to its answer in memory."},
    {"first calls?\\b", "A first call is on a grid that the process has not solved before."},
    {"warm calls", "Warm calls solve one grid over and over, which can be faster than real use."},
    {"whole.process", "A whole process is timed from start to exit, with its reading and writing."},
    {"contest program",
     "The contest program is a plain solution, as one would send to an online judge."},
    {"same I/O",
     "\"With the same I/O\" means that only the algorithm differs, not the reading and writing."},
    {"\\bfloor\\b",
     "The floor solves nothing: it reads the input and writes as many bytes as an answer has."},
    {"parallel copy|floor x\\d",
     "The parallel copy only reads the input and writes an answer's worth, on several threads. It "
     "shows what threads gain on this machine where memory is the limit."},
    {"efficiency", "Efficiency is the speed-up divided by the threads: 100% is ideal."},
    {"strong scaling", "Strong scaling gives the same grid to more threads."},
    {"weak scaling",
     "Weak scaling grows the grid with the threads, and its speed-up compares cells per second."},
    {"threads used", "A solver may use fewer threads than it is allowed."},
    {"serial share", "The serial share is the part of the work that would have to stay on one "
                     "thread to explain the gain (Karp and Flatt)."},
    {"^[<>]\\d", "A timeout counts at its limit, so > and < mark bounds."},
    {"\\bsittings?\\b", "A sitting is one unbroken command."},
    {"\\bshards?\\b", "A shard is a part of a run that was split over several commands."}};

typedef uint64_t term_set;

static void add_text(GString *all, const char *text) {
    g_string_append_printf(all, "%s\n", text ? text : "");
}

/* All that the block shows, a text on each line. */
static void gather_texts(GString *all, const block *part) {
    const table *grid = part->table;
    add_text(all, part->lead);
    add_text(all, grid ? grid->caption : part->chart ? part->chart->caption : part->text);
    for (size_t i = 0; grid && !grid->gallery && i < grid->rows * grid->cols; i++) {
        add_text(all, grid->cells[i].text);
        if (grid->cells[i].aside) {
            g_string_append_printf(all, "(%s)\n", grid->cells[i].aside);
        }
    }
    for (const panel *own = part->chart ? part->chart->panels : NULL; own; own = own->next) {
        add_text(all, own->title);
        add_text(all, own->figure_axis);
        for (size_t i = 0; i < own->series_count + own->layer_count; i++) {
            add_text(all, i < own->series_count ? own->series[i].label
                                                : own->layers[i - own->series_count].label);
        }
    }
}

/* Adds the new ones to `known`. */
static const char *definitions_for(const survey *run, const GPtrArray *finders, const char *text,
                                   term_set *known) {
    const char *sentences = NULL;
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        if (!(*known >> i & 1) && g_regex_match(finders->pdata[i], text, 0, NULL)) {
            *known |= (term_set)1 << i;
            sentences = sentences ? SAY(run, "%s %s", sentences, terms[i][1]) : terms[i][1];
        }
    }
    return sentences;
}

/* Paragraphs in a row share their definitions, and so does all of the first screen. */
static bool goes_on(const block *part, bool first_screen) {
    return part->next &&
           (first_screen ? part->next->kind != BLOCK_CONTENTS
                         : part->kind == BLOCK_PARAGRAPH && part->next->kind == BLOCK_PARAGRAPH);
}

void define_terms(const survey *run) {
    g_autoptr(GPtrArray) finders = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (size_t i = 0; i < COUNT_OF(terms); i++) {
        g_ptr_array_add(
            finders,
            g_regex_new(terms[i][0], G_REGEX_CASELESS | G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL));
    }
    g_autoptr(GString) shown = g_string_new("");
    term_set on_main_page = 0, on_own_page = 0, in_fold = 0, *on_page = &on_main_page,
             *known = on_page;
    bool first_screen = true;
    for (block *part = run->page->first; part; part = part->next) {
        if (part->kind == BLOCK_SECTION) {
            on_own_page = 0;
            known = on_page = part->apart ? &on_own_page : &on_main_page;
        } else if (part->kind == BLOCK_FOLD) {
            in_fold = *on_page;
            known = &in_fold;
        } else if (part->kind == BLOCK_FOLD_END) {
            known = on_page;
        } else if (part->kind == BLOCK_CONTENTS) {
            first_screen = false;
        } else {
            gather_texts(shown, part);
        }
        if (shown->len > 0 && part->kind != BLOCK_SUBSECTION && part->kind != BLOCK_FOLD &&
            !goes_on(part, first_screen)) {
            const char *sentences = definitions_for(run, finders, shown->str, known);
            part = sentences ? insert_block(run->page, part, BLOCK_TERMS, sentences) : part;
            g_string_truncate(shown, 0);
        }
    }
}
