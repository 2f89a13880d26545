/* Tables as LaTeX floats that need no package and fit the page of a plain article. Long texts are
 * wrapped here, onto further lines of the tabular, so that the size of each float is known. A table
 * that is still too wide or too long goes on in the next float. */
#include "bench/report/render/render.h"

#include "bench/report/render/latex_text.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE_WIDTH = 34400, /* widths are as latex_width's */
    COLUMN_GAP = 600,
    NARROW_COLUMN = 4200, /* a title may make its column this wide before it wraps */
    WIDE_COLUMN = 9500,
    MOST_LINES = 44,
    MOST_TITLE_LINES = 8,
    MOST_WAITING_FLOATS = 12 /* LaTeX can hold only so many */
};

typedef struct writer {
    FILE *stream;
    size_t floats;
    const table *grid;
    int *widths;       /* of each column */
    size_t names;      /* how many columns name the rows, and so stand in every float */
    size_t first, end; /* the columns at hand, beside those */
    bool continued;
} writer;

static size_t next_column(const writer *out, size_t col) {
    return col + 1 == out->names ? out->first : col + 1;
}

static int text_width(const char *text, bool bold) {
    return text ? latex_width(text, strlen(text), bold) : 0;
}

static int longest_word(const char *text) {
    int widest = 0;
    for (; *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        widest = MAX(widest, latex_width(text, length, false));
        text += length;
    }
    return widest;
}

/* What a column needs with each cell's aside on a line of its own. */
static int natural_width(const table *grid, size_t col) {
    const char *title = cell_at(grid, 0, col)->text;
    int word = longest_word(title), whole = text_width(title, false);
    int width = MAX(word, MIN(whole, NARROW_COLUMN));
    for (size_t row = 1; row < grid->rows; row++) {
        const cell *entry = cell_at(grid, row, col);
        width = MAX(width, text_width(entry->text, entry->strong));
        if (entry->aside) {
            width = MAX(width, text_width(entry->aside, false) + text_width("()", false));
        }
    }
    return width;
}

/* Takes as many columns from `first` on as fit, and gives the room left over to those that wrap. */
static void choose_columns(writer *out) {
    int room = LINE_WIDTH;
    for (out->end = 0; out->end < out->grid->cols; out->end = next_column(out, out->end)) {
        int natural = natural_width(out->grid, out->end), width = MIN(natural, WIDE_COLUMN);
        if (width + COLUMN_GAP > room) {
            break;
        }
        out->widths[out->end] = width;
        room -= width + COLUMN_GAP;
    }
    for (size_t col = 0; col < out->end; col = next_column(out, col)) {
        int wanted = natural_width(out->grid, col) - out->widths[col], more = MIN(room, wanted);
        out->widths[col] += more;
        room -= more;
    }
}

/* The lines of a cell. The first `bold_count` are in bold. */
typedef struct wrapped_cell {
    text_list lines;
    size_t bold_count;
} wrapped_cell;

static wrapped_cell wrap_cell(const cell *entry, int width) {
    wrapped_cell made = {0};
    wrap_latex_text(&made.lines, entry->text ? entry->text : "", entry->strong, width);
    made.bold_count = entry->strong ? made.lines.count : 0;
    if (entry->aside) {
        g_autofree char *aside = g_strdup_printf("(%s)", entry->aside);
        wrap_latex_text(&made.lines, aside, false, width);
    }
    return made;
}

typedef struct wrapped_row {
    wrapped_cell *cells; /* empty but for the columns at hand */
    size_t line_count;
} wrapped_row;

static wrapped_row wrap_row(const writer *out, size_t row) {
    wrapped_row made = {g_malloc0_n(out->end, sizeof(wrapped_cell)), 0};
    for (size_t col = 0; col < out->end; col = next_column(out, col)) {
        made.cells[col] = wrap_cell(cell_at(out->grid, row, col), out->widths[col]);
        made.line_count = MAX(made.line_count, made.cells[col].lines.count);
    }
    return made;
}

static void free_row(const writer *out, wrapped_row *row) {
    for (size_t col = 0; col < out->end; col++) {
        text_list_free(&row->cells[col].lines);
    }
    free(row->cells);
}

static void write_line(const writer *out, const wrapped_row *row, size_t line) {
    for (size_t col = 0; col < out->end; col = next_column(out, col)) {
        const wrapped_cell *entry = &row->cells[col];
        fputs(col > 0 ? " & " : "", out->stream);
        fputs(line < entry->bold_count ? "\\textbf{" : "", out->stream);
        write_latex_text(out->stream, line < entry->lines.count ? entry->lines.items[line] : "");
        fputs(line < entry->bold_count ? "}" : "", out->stream);
    }
    fputs(" \\\\\n", out->stream);
}

/* Returns the lines that it takes. */
static size_t open_float(writer *out) {
    if (out->floats > 0) {
        fputs(out->floats % MOST_WAITING_FLOATS == 0 ? "\\clearpage\n\n" : "\n", out->stream);
    }
    out->floats++;
    fputs("\\begin{table}[htbp]\n\\centering\n\\caption{", out->stream);
    write_latex_paragraph(out->stream, out->grid->caption);
    if (out->continued) {
        fputs(" (Continued.)}\n", out->stream);
    } else {
        fprintf(out->stream, "}\n\\label{tab:%s}\n\\smallskip\n", out->grid->stem);
    }
    out->continued = true;
    fputs("\\fontsize{8}{10}\\selectfont\\tabcolsep=3pt\n\\sbox0{\\begin{tabular}{", out->stream);
    for (size_t col = 0; col < out->end; col = next_column(out, col)) {
        fputc(column_has_figures(out->grid, col) ? 'r' : 'l', out->stream);
    }
    fputs("}\n\\hline\n", out->stream);
    wrapped_row header = wrap_row(out, 0);
    size_t line = 0;
    for (; line < header.line_count && line < MOST_TITLE_LINES; line++) {
        write_line(out, &header, line);
    }
    fputs("\\hline\n", out->stream);
    free_row(out, &header);
    return line;
}

/* On a narrower line, as in two columns, graphicx shrinks it. */
static void close_float(const writer *out) {
    fputs("\\hline\n\\end{tabular}}\n"
          "\\ifdefined\\resizebox\\ifdim\\wd0>\\linewidth"
          "\\sbox0{\\resizebox{\\linewidth}{!}{\\usebox0}}\\fi\\fi\n"
          "\\usebox0\n\\end{table}\n",
          out->stream);
}

static void write_columns(writer *out) {
    size_t used = open_float(out);
    for (size_t row = 1; row < out->grid->rows; row++) {
        wrapped_row lines = wrap_row(out, row);
        for (size_t line = 0; line < lines.line_count; line++, used++) {
            /* A row stays whole unless it is longer than a float. */
            if (used + (line == 0 && row > 1 ? lines.line_count : 1) > MOST_LINES) {
                close_float(out);
                used = open_float(out);
            }
            write_line(out, &lines, line);
        }
        free_row(out, &lines);
    }
    close_float(out);
}

static void write_floats(writer *out, const table *grid) {
    out->grid = grid;
    out->widths = g_malloc0_n(grid->cols, sizeof *out->widths);
    out->continued = false;
    out->names = grid->cols > 2 && !column_has_figures(grid, 1) ? 2 : 1;
    for (out->first = out->names; out->first < grid->cols; out->first = out->end) {
        choose_columns(out);
        write_columns(out);
    }
    free(out->widths);
}

void write_table_latex(FILE *stream, const table *grid) {
    write_floats(&(writer){.stream = stream}, grid);
}

void write_latex(FILE *stream, const document *page, const char *file) {
    writer out = {.stream = stream};
    for (const block *part = next_table(page->first, file); part;
         part = next_table(part->next, file)) {
        write_floats(&out, part->table);
    }
}
