/* The report as GitHub's Markdown. */
#include "bench/report/render/canvas.h"
#include "bench/report/render/render.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Characters that are markup only in some places: a list's bullet or number, the start of an
 * address, and an emoji's name. */
static bool starts_markup(const char *text, size_t at) {
    size_t indent = strspn(text, " ");
    bool after_number = at > indent && indent + strspn(text + indent, "0123456789") == at;
    switch (text[at]) {
    case '-':
    case '+':
    case '=':
        return at == indent;
    case ')':
        return after_number;
    case '.':
        return (after_number && !isdigit((unsigned char)text[at + 1])) ||
               (at >= 3 && strncasecmp(text + at - 3, "www", 3) == 0);
    case ':':
        return text[at + 1] == '/' || text[at + 1 + strcspn(text + at + 1, ": ")] == ':';
    default:
        return false;
    }
}

void write_markdown_text(FILE *stream, const char *text) {
    for (size_t at = 0; text[at]; at++) {
        char next = text[at];
        if (strchr("<>&", next)) {
            fputs(next == '<' ? "&lt;" : next == '>' ? "&gt;" : "&amp;", stream);
        } else if (next == '@') {
            fputs("@<!-- -->", stream); /* no backslash keeps a mail address from being linked */
        } else if (next == ' ' && at == 0) {
            fputs("&#32;", stream);
        } else {
            bool special = strchr("\\`*_[]|~$#", next) || starts_markup(text, at);
            fprintf(stream, "%s%c", special ? "\\" : "", next);
        }
    }
}

static void write_wrapped(FILE *stream, const char *before, const char *text, const char *after) {
    fputs(before, stream);
    write_markdown_text(stream, text);
    fputs(after, stream);
}

static void write_row(FILE *stream, const table *grid, size_t row) {
    for (size_t col = 0; col < grid->cols; col++) {
        const cell *entry = cell_at(grid, row, col);
        const char *emphasis = entry->strong ? "**" : "";
        fputs("| ", stream);
        if (entry->text) {
            write_wrapped(stream, emphasis, entry->text, emphasis);
            fputc(' ', stream);
        }
        if (entry->aside) {
            write_wrapped(stream, "(", entry->aside, ") ");
        }
    }
    fputs("|\n", stream);
}

void write_markdown_table(FILE *stream, const table *grid) {
    write_row(stream, grid, 0);
    for (size_t col = 0; col < grid->cols; col++) {
        fputs(column_has_figures(grid, col) ? "| ---: " : "| --- ", stream);
    }
    fputs("|\n", stream);
    for (size_t row = 1; row < grid->rows; row++) {
        write_row(stream, grid, row);
    }
}

/* `root` leads from the page to the results folder. */
static void write_picture(FILE *stream, const char *root, const char *file, const char *caption) {
    write_wrapped(stream, "\n", caption, "\n");
    fprintf(stream, "\n![Chart: %s](%s" CHART_FOLDER "/%s.svg)\n", file, root, file);
}

static void write_contents(FILE *stream, const block *contents) {
    write_wrapped(stream, "\n## ", contents->text, "\n\n");
    for (const block *part = contents; part; part = part->next) {
        if (part->kind == BLOCK_SECTION) {
            write_wrapped(stream, "- [", part->text, "]");
            fprintf(stream, part->apart ? "(" PAGE_FOLDER "/%s.md)" : "(#%s)", part->stem);
            write_wrapped(stream, ": ", part->lead, "\n");
        }
    }
}

static void open_fold(FILE *stream, const char *summary) {
    g_autofree char *escaped = escape_markup(summary);
    fprintf(stream, "\n<details><summary>%s</summary>\n", escaped);
}

static void close_fold(FILE *stream) {
    fputs("\n</details>\n", stream);
}

/* Markdown has no coloured cells, so a heat map is a picture, with its text folded below. */
static void write_captioned_table(FILE *stream, const char *root, const table *grid) {
    if (grid->gallery) {
        write_picture(stream, root, grid->picture, grid->caption);
        return;
    }
    if (grid->picture) {
        write_picture(stream, root, grid->picture, grid->caption);
        open_fold(stream, "The same as text");
    } else {
        write_wrapped(stream, "\n", grid->caption, "\n");
    }
    fputc('\n', stream);
    write_markdown_table(stream, grid);
    if (grid->picture) {
        close_fold(stream);
    }
}

static void write_block(FILE *stream, const char *root, const block *part) {
    switch (part->kind) {
    case BLOCK_SECTION:
    case BLOCK_SUBSECTION:
        write_wrapped(stream, part->kind == BLOCK_SECTION ? "\n## " : "\n### ", part->text, "\n");
        break;
    case BLOCK_TERMS:
        write_wrapped(stream, "\n> ", part->text, "\n");
        break;
    case BLOCK_CONTENTS:
        write_contents(stream, part);
        break;
    case BLOCK_PARAGRAPH:
    case BLOCK_LINE:
        fputc('\n', stream);
        if (part->lead) {
            write_wrapped(stream, "**", part->lead, ".** ");
        }
        write_wrapped(stream, "", part->text, "\n");
        break;
    case BLOCK_TABLE:
        write_captioned_table(stream, root, part->table);
        break;
    case BLOCK_CHART:
        write_picture(stream, root, part->chart->file, part->chart->caption);
        break;
    case BLOCK_FOLD:
        open_fold(stream, part->text);
        break;
    case BLOCK_FOLD_END:
        close_fold(stream);
        break;
    }
}

void write_markdown(FILE *stream, const document *page) {
    write_wrapped(stream, "# ", page->title, "\n");
    bool apart = false;
    for (const block *part = page->first; part; part = part->next) {
        apart = part->kind == BLOCK_SECTION ? part->apart : apart;
        if (!apart) {
            write_block(stream, "", part);
        }
    }
}

void write_markdown_page(FILE *stream, const block *section) {
    write_wrapped(stream, "# ", section->text, "\n\n[Back to the report](../README.md)\n");
    for (const block *part = section->next; part && part->kind != BLOCK_SECTION;
         part = part->next) {
        write_block(stream, "../", part);
    }
}
