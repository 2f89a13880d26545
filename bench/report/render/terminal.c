/* A document as text for a terminal. A cell's aside stands in a column of its own, so that the
 * figures line up, and a long title is broken into lines. */
#include "bench/report/render/render.h"

#include "bench/base/diagnostics.h"

#include <stdlib.h>
#include <string.h>

enum { LINE_WIDTH = 100, GAP = 2, NARROW_TITLE = 14 };

GPtrArray *wrap_words(const char *text, size_t width) {
    GPtrArray *lines = g_ptr_array_new_with_free_func(free);
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    for (char **word = words; *word; word++) {
        char *last = lines->len > 0 ? lines->pdata[lines->len - 1] : NULL;
        if (last && display_width(last) + 1 + display_width(*word) <= width) {
            lines->pdata[lines->len - 1] = g_strdup_printf("%s %s", last, *word);
            free(last);
        } else {
            g_ptr_array_add(lines, g_strdup(*word));
        }
    }
    return lines;
}

/* Widths are in characters. That of the asides includes their brackets and the space before. */
typedef struct column {
    size_t width, aside_width;
    bool right;
    GPtrArray *title;
} column;

static column measure_column(const table *grid, size_t col) {
    column made = {.right = col > 0 && column_has_figures(grid, col)};
    for (size_t row = 1; row < grid->rows; row++) {
        const cell *entry = cell_at(grid, row, col);
        made.width = MAX(made.width, entry->text ? display_width(entry->text) : 0);
        made.aside_width =
            MAX(made.aside_width, entry->aside ? display_width(entry->aside) + 3 : 0);
    }
    const cell *header = cell_at(grid, 0, col);
    size_t room = MAX(made.width + made.aside_width, NARROW_TITLE);
    made.title = wrap_words(header->text, header->swatch ? SIZE_MAX : room);
    for (guint line = 0; line < made.title->len; line++) {
        size_t length = display_width(made.title->pdata[line]);
        made.width =
            length > made.width + made.aside_width ? length - made.aside_width : made.width;
    }
    return made;
}

/* Spaces are held back until a text follows them, so that no line ends in any. A title may
 * reach over the asides. */
static void write_cell(FILE *stream, const column *place, const cell *entry, size_t *spaces) {
    size_t length = entry->text ? display_width(entry->text) : 0;
    size_t indent = place->right && length < place->width ? place->width - length : 0;
    *spaces += GAP + indent;
    if (entry->text) {
        bool styled = (entry->tone || entry->strong) && use_colour(stream);
        fprintf(stream, "%*s", (int)*spaces, "");
        if (styled) {
            fprintf(stream, "\033[1;%dm", entry->tone ? 30 + (int)entry->tone : 39);
        }
        fprintf(stream, "%s%s", entry->text, styled ? "\033[0m" : "");
        *spaces = 0;
    }
    *spaces += place->width + place->aside_width - indent - length;
    if (entry->aside) {
        fprintf(stream, " (%s)", entry->aside);
        *spaces -= display_width(entry->aside) + 3;
    }
}

static void write_table(FILE *stream, const table *grid) {
    column *columns = g_malloc0_n(grid->cols, sizeof *columns);
    guint title_lines = 1;
    for (size_t col = 0; col < grid->cols; col++) {
        columns[col] = measure_column(grid, col);
        title_lines = MAX(title_lines, columns[col].title->len);
    }
    for (guint from_end = title_lines; from_end > 0; from_end--) {
        for (size_t col = 0, spaces = 0; col < grid->cols; col++) {
            const GPtrArray *title = columns[col].title;
            const char *text = from_end <= title->len ? title->pdata[title->len - from_end] : NULL;
            write_cell(stream, &columns[col], &(cell){.text = text, .strong = true}, &spaces);
        }
        fputc('\n', stream);
    }
    for (size_t row = 1; row < grid->rows; row++) {
        for (size_t col = 0, spaces = 0; col < grid->cols; col++) {
            write_cell(stream, &columns[col], cell_at(grid, row, col), &spaces);
        }
        fputc('\n', stream);
    }
    for (size_t col = 0; col < grid->cols; col++) {
        g_ptr_array_unref(columns[col].title);
    }
    g_free(columns);
}

static void write_paragraph(FILE *stream, const char *lead, const char *text) {
    g_autofree char *whole = g_strdup_printf("%s%s%s", lead ? lead : "", lead ? ". " : "", text);
    g_autoptr(GPtrArray) lines = wrap_words(whole, LINE_WIDTH);
    for (guint line = 0; line < lines->len; line++) {
        fprintf(stream, "%s\n", (char *)lines->pdata[line]);
    }
}

void write_terminal(FILE *stream, const document *page) {
    const block *previous = NULL;
    for (const block *part = page->first; part; part = part->next) {
        if (part->chart || part->kind == BLOCK_FOLD || part->kind == BLOCK_FOLD_END) {
            continue;
        }
        bool joined = !previous || (previous->kind == BLOCK_LINE && !*previous->text) ||
                      part->kind == BLOCK_LINE ||
                      (part->kind == BLOCK_PARAGRAPH && previous->kind == BLOCK_PARAGRAPH);
        fputs(joined ? "" : "\n", stream);
        const char *text = part->table ? part->table->caption : part->text;
        if (part->kind == BLOCK_LINE) {
            fprintf(stream, "%s\n", text);
        } else if (text) {
            write_paragraph(stream, part->lead, text);
        }
        if (part->table) {
            write_table(stream, part->table);
        }
        previous = part;
    }
}
