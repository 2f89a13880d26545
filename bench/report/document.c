/* Building a document. */
#include "bench/report/document.h"

#include <stdlib.h>
#include <string.h>

void *document_keep(document *page, void *allocated) {
    page->owned = page->owned ? page->owned : g_ptr_array_new_with_free_func(free);
    g_ptr_array_add(page->owned, allocated);
    return allocated;
}

void *document_allocate(document *page, size_t count, size_t size) {
    return document_keep(page, g_malloc0_n(MAX(count, 1), size));
}

const char *keep_text(document *page, char *text) {
    const char *kept = text ? document_keep(page, copy_printable(text)) : NULL;
    free(text);
    return kept;
}

const char *phrase(document *page, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = keep_text(page, g_strdup_vprintf(format, values));
    va_end(values);
    return text;
}

void document_free(document *page) {
    g_clear_pointer(&page->owned, g_ptr_array_unref);
    *page = (document){0};
}

block *add_block(document *page, block_kind kind, const char *text) {
    block *added = document_allocate(page, 1, sizeof *added);
    *added = (block){.kind = kind, .text = text};
    *(page->last ? &page->last->next : &page->first) = added;
    page->last = added;
    return added;
}

block *insert_block(document *page, block *after, block_kind kind, const char *text) {
    block *added = document_allocate(page, 1, sizeof *added);
    *added = (block){.next = after->next, .kind = kind, .text = text};
    page->last = page->last == after ? added : page->last;
    return after->next = added;
}

block *add_section(document *page, const char *title, const char *about) {
    block *added = add_block(page, BLOCK_SECTION, title);
    added->lead = about;
    return added;
}

void add_details(document *page, const char *title, const char *about) {
    add_section(page, title, about)->apart = true;
}

void add_paragraph(document *page, const char *lead, const char *text) {
    add_block(page, BLOCK_PARAGRAPH, text)->lead = lead;
}

void add_line(document *page, const char *format, ...) {
    va_list values;
    va_start(values, format);
    add_block(page, BLOCK_LINE, keep_text(page, g_strdup_vprintf(format, values)));
    va_end(values);
}

void add_table(document *page, table *grid) {
    if (finish_table(grid)) {
        add_block(page, BLOCK_TABLE, NULL)->table = grid;
    }
}

void drop_empty_parts(document *page) {
    for (block **link = &page->first; *link;) {
        const block *part = *link, *next = part->next;
        bool fold = part->kind == BLOCK_FOLD && next && next->kind == BLOCK_FOLD_END;
        bool heading = part->kind <= BLOCK_SUBSECTION && (!next || next->kind <= part->kind);
        if (fold || heading) {
            *link = fold ? next->next : part->next;
            link = &page->first; /* what stood before it may now be empty too */
        } else {
            page->last = *link;
            link = &(*link)->next;
        }
    }
}

/* "rankings_label-100x100-4-connected": of a user's text, only ASCII letters and digits stay. */
static const char *unique_stem(document *page, GHashTable *taken, const char *kind,
                               const char *title) {
    enum { LONGEST_STEM = 80 };
    g_autoptr(GString) words = g_string_new(kind);
    const char *separator = *kind ? "_" : "";
    for (const char *at = title; at && *at && words->len < LONGEST_STEM; at++) {
        if (g_ascii_isalnum(*at)) {
            g_string_append_printf(words, "%s%c", separator, g_ascii_tolower(*at));
            separator = "";
        } else if (!*separator) {
            separator = "-";
        }
    }
    g_string_append(words, title && *kind && words->len == strlen(kind) ? "_1" : "");
    const char *stem = phrase(page, "%s", words->str);
    for (int number = 2; g_hash_table_contains(taken, stem); number++) {
        stem = phrase(page, "%s_%d", words->str, number);
    }
    g_hash_table_add(taken, (char *)stem);
    return stem;
}

void name_parts(document *page) {
    g_autoptr(GHashTable) sections = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) tables = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) panels = g_hash_table_new(g_str_hash, g_str_equal);
    for (block *part = page->first; part; part = part->next) {
        if (part->kind == BLOCK_SECTION) {
            part->stem = unique_stem(page, sections, "", part->text);
        } else if (part->table && part->table->file) {
            part->table->stem = unique_stem(page, tables, part->table->file, part->table->name);
        }
        for (panel *own = part->chart ? part->chart->panels : NULL; own; own = own->next) {
            own->stem = unique_stem(page, panels, part->chart->file, own->title);
        }
    }
}

const block *next_table(const block *from, const char *file) {
    while (from && !(from->table && g_strcmp0(from->table->file, file) == 0)) {
        from = from->next;
    }
    return from;
}

panel *add_panel(document *page, chart *figure, panel_kind kind, size_t most_series) {
    panel **end = &figure->panels;
    while (*end) {
        end = &(*end)->next;
    }
    *end = document_allocate(page, 1, sizeof **end);
    **end = (panel){.kind = kind, .series = document_allocate(page, most_series, sizeof(series))};
    return *end;
}

void add_chart(document *page, chart figure) {
    for (panel **link = &figure.panels; *link;) {
        for (size_t row = 0; row < (*link)->series_count; row++) {
            word_cell(page, &(*link)->series[row].figure);
        }
        if ((*link)->series_count == 0) {
            *link = (*link)->next;
        } else {
            link = &(*link)->next;
        }
    }
    if (figure.panels) {
        add_block(page, BLOCK_CHART, NULL)->chart =
            document_keep(page, g_memdup2(&figure, sizeof figure));
    }
}
