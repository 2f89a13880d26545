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
    return document_keep(page, g_malloc0_n(count, size));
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

const block *next_table(const block *from, const char *file) {
    while (from && !(from->table && strcmp(from->table->file, file) == 0)) {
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
