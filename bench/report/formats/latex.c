/* Tables as LaTeX floats that need no package. With graphicx, a wide one shrinks to fit. */
#include "bench/report/formats/formats.h"

#include <string.h>

/* Besides TeX's special characters: those that its default font encoding prints as others, the
 * pairs that it joins, and what \\ would take for its own argument at the start of a row. */
static const struct {
    const char *plain, *escaped;
} escapes[] = {{"\\", "\\textbackslash{}"},
               {"{", "\\{"},
               {"}", "\\}"},
               {"$", "\\$"},
               {"&", "\\&"},
               {"#", "\\#"},
               {"%", "\\%"},
               {"_", "\\_"},
               {"^", "\\textasciicircum{}"},
               {"~", "\\textasciitilde{}"},
               {"<", "\\textless{}"},
               {">", "\\textgreater{}"},
               {"|", "\\textbar{}"},
               {"\"", "\\texttt{\\char34}"},
               {"`", "\\textasciigrave{}"},
               {"'", "\\textquotesingle{}"},
               {"[", "{[}"},
               {"]", "{]}"},
               {"*", "{*}"},
               {"µ", "$\\mu$"},
               {"–", "--"},
               {NULL, NULL}};

static void write_latex_text(FILE *stream, const char *text) {
    while (*text) {
        size_t i = 0;
        while (escapes[i].plain && strncmp(text, escapes[i].plain, strlen(escapes[i].plain)) != 0) {
            i++;
        }
        if (escapes[i].plain) {
            fputs(escapes[i].escaped, stream);
            text += strlen(escapes[i].plain);
        } else {
            fprintf(stream, "%c%s", text[0], strncmp(text, "--", 2) == 0 ? "{}" : "");
            text++;
        }
    }
}

static void write_wrapped(FILE *stream, const char *before, const char *text, const char *after) {
    if (text) {
        fputs(before, stream);
        write_latex_text(stream, text);
        fputs(after, stream);
    }
}

static void write_table(FILE *stream, const table *grid) {
    fputs("\\begin{table}\n\\centering\\footnotesize\n", stream);
    write_wrapped(stream, "\\caption{", grid->caption, "}\n");
    fputs("\\sbox0{\\begin{tabular}{", stream);
    for (size_t col = 0; col < grid->cols; col++) {
        fputc(column_has_figures(grid, col) ? 'r' : 'l', stream);
    }
    fputs("}\n\\hline\n", stream);
    for (size_t row = 0; row < grid->rows; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            const cell *entry = cell_at(grid, row, col);
            fputs(col > 0 ? " & " : "", stream);
            write_wrapped(stream, entry->strong ? "\\textbf{" : "", entry->text,
                          entry->strong ? "}" : "");
            write_wrapped(stream, " (", entry->aside, ")");
        }
        fputs(row == 0 || row + 1 == grid->rows ? " \\\\\n\\hline\n" : " \\\\\n", stream);
    }
    fputs("\\end{tabular}}\n"
          "\\ifdefined\\resizebox\\ifdim\\wd0>\\linewidth"
          "\\sbox0{\\resizebox{\\linewidth}{!}{\\usebox0}}\\fi\\fi\n"
          "\\usebox0\n\\end{table}\n",
          stream);
}

void write_latex(FILE *stream, const document *report, const char *file) {
    const block *first = next_table(report->first, file);
    for (const block *part = first; part; part = next_table(part->next, file)) {
        fputs(part == first ? "" : "\n", stream);
        write_table(stream, part->table);
    }
}
