/* The report as one HTML page, with no scripts and nothing to fetch. */
#include "bench/report/render/canvas.h"
#include "bench/report/render/render.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" "
    "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<style>\n"
    ":root{color-scheme:light dark;--paper:" LIGHT_PAPER ";--ink:" LIGHT_INK
    ";--soft:#59636e;--rule:#d8dee4;--link:#0b5cad}\n"
    "@media (prefers-color-scheme:dark){:root{--paper:" DARK_PAPER ";--ink:" DARK_INK
    ";--soft:#9ba5b0;--rule:#30363d;--link:#6cb6ff}}\n"
    "body{max-width:76rem;margin:0 auto;padding:1rem 1rem 4rem;background:var(--paper);"
    "color:var(--ink);font:16px/1.5 system-ui,sans-serif;overflow-wrap:break-word}\n"
    "h1{margin:0 0 .5rem;font-size:1.7rem}\n"
    "p,figcaption{max-width:62rem}\n"
    ".terms{color:var(--soft);font-size:.85rem;padding-left:.7rem;"
    "border-left:3px solid var(--rule)}\n"
    ".cards{display:grid;gap:.75rem;margin:1rem 0;font-size:.875rem;line-height:1.3;"
    "grid-template-columns:repeat(auto-fill,minmax(16rem,1fr))}\n"
    ".cards div{display:flex;gap:.6rem;align-items:start}\n"
    ".cards img{flex:none;image-rendering:pixelated}\n"
    ".cards b{display:block}\n"
    ".beside{display:flex;flex-wrap:wrap;gap:0 2.5rem}\n"
    ".beside figure{margin:.5rem 0;flex:1 1 auto;min-width:0}\n"
    ".beside figure:first-child{flex:0 1 27rem}\n"
    "section>details>summary h2{display:inline;border:0;font-size:1.25rem}\n"
    "section>details{border-bottom:1px solid var(--rule);padding:.3rem 0}\n"
    "h2{margin-top:2.5rem;padding-bottom:.25rem;border-bottom:1px solid var(--rule)}\n"
    "nav ul{columns:26rem;column-gap:3rem;padding-left:1.2rem;margin:0}\n"
    "nav li{break-inside:avoid}\n"
    "a,summary{color:var(--link)}\n"
    "summary{cursor:pointer;padding:.3rem 0}\n"
    "figure{margin:1.5rem 0}\n"
    "figcaption,small{color:var(--soft)}\n"
    "figcaption{margin-bottom:.5rem;font-size:.9rem}\n"
    ".panels{display:grid;gap:1rem 2rem;align-items:start;"
    "grid-template-columns:repeat(auto-fill,minmax(min(100%,22rem),1fr))}\n"
    ".panels img{width:100%;height:auto}\n"
    ".scroll{overflow-x:auto}\n"
    "table{border-collapse:collapse;font-size:.875rem;font-variant-numeric:tabular-nums}\n"
    "th,td{padding:.3rem .6rem;border-bottom:1px solid var(--rule);text-align:left}\n"
    "thead th{vertical-align:bottom}\n"
    "tbody th{font-weight:400}\n"
    "tr>:first-child{position:sticky;left:0;background:var(--paper);padding-left:0}\n"
    "tr div{display:flex;align-items:center;gap:.4rem;width:max-content;"
    "max-width:min(22rem,38vw);overflow-wrap:anywhere}\n"
    "th img{flex:none;image-rendering:pixelated}\n"
    ".figure{text-align:right}\n"
    "td.figure{white-space:nowrap}\n"
    "small{display:block;font-size:.75rem;font-weight:400;white-space:normal}\n"
    "td.figure small{width:max-content;max-width:11rem;margin-left:auto}\n"
    "th.figure{min-width:3.5rem}\n"
    "th.long{min-width:8rem}\n"
    "i{flex:none;display:inline-block;width:.7em;height:.7em;border-radius:50%}\n"
    "thead i{display:block;width:auto;height:3px;border-radius:0}\n"
    ".heat td,.heat tbody th{padding-block:1px;border:1px solid var(--paper)}\n"
    ".heat td,.heat thead .figure{padding-inline:.45rem}\n"
    ".key{font-size:.8rem;margin:.5rem 0}\n"
    ".key span{display:inline-block;padding:0 .5em}\n"
    "@media (max-width:30rem){body{font-size:15px}th,td{padding-inline:.3rem}"
    "table{font-size:.8rem}tr div{max-width:30vw}}\n"
    "</style>\n";

static void write_xml_text(FILE *stream, const char *text) {
    g_autofree char *escaped = escape_markup(text);
    fputs(escaped, stream);
}

static void write_element(FILE *stream, const char *tag, const char *text) {
    fprintf(stream, "<%s>", tag);
    write_xml_text(stream, text);
    fprintf(stream, "</%s>", tag);
}

static void write_heat_style(FILE *stream, rgb heat) {
    fprintf(stream, " style=\"background:#%06x;color:#%s\"", heat,
            ink_on(heat) == WHITE ? "fff" : "000");
}

static void write_swatch(FILE *stream, const cell *entry) {
    if (entry->swatch) {
        fprintf(stream, "<i style=\"background:#%06x\"></i>", entry->swatch);
    }
}

static void write_contents(FILE *stream, const cell *entry) {
    if (entry->text && entry->strong) {
        write_element(stream, "b", entry->text);
    } else if (entry->text) {
        write_xml_text(stream, entry->text);
    }
    if (entry->aside) {
        write_element(stream, "small", entry->aside);
    }
}

static void write_name(FILE *stream, const cell *entry) {
    fputs("<div>", stream);
    if (entry->thumbnail) {
        fprintf(stream, "<img alt=\"\" width=\"%g\" src=\"%s\">", thumbnail_side, entry->thumbnail);
    }
    write_swatch(stream, entry);
    fputs("<span>", stream);
    write_contents(stream, entry);
    fputs("</span></div>", stream);
}

static void write_cell(FILE *stream, const table *grid, size_t row, size_t col) {
    enum { LONG_TITLE = 20 };
    const cell *entry = cell_at(grid, row, col);
    const char *tag = row == 0 || col == 0 ? "th" : "td";
    fprintf(stream, "<%s", tag);
    if (column_has_figures(grid, col)) {
        bool is_long = row == 0 && g_utf8_strlen(entry->text, -1) > LONG_TITLE;
        fprintf(stream, " class=\"figure%s\"", is_long ? " long" : "");
    }
    if (entry->heat) {
        write_heat_style(stream, entry->heat);
    }
    fputc('>', stream);
    if (col == 0 || (row > 0 && entry->swatch)) {
        write_name(stream, entry);
    } else {
        write_contents(stream, entry);
        write_swatch(stream, entry);
    }
    fprintf(stream, "</%s>", tag);
}

static void write_row(FILE *stream, const table *grid, size_t row) {
    fputs("<tr>", stream);
    for (size_t col = 0; col < grid->cols; col++) {
        write_cell(stream, grid, row, col);
    }
    fputs("</tr>\n", stream);
}

static void write_heat_key(FILE *stream, const table *grid) {
    fputs("<p class=\"key\">", stream);
    for (int step = 0; step < HEAT_KEY_STEPS; step++) {
        cell sample = heat_key_step(grid, step);
        fputs("<span", stream);
        write_heat_style(stream, sample.heat);
        fprintf(stream, ">%s</span>", sample.text);
    }
    fputc(' ', stream);
    write_xml_text(stream, heat_key_title(grid));
    fputs("</p>", stream);
}

static void write_gallery(FILE *stream, const table *grid) {
    fputs("<div class=\"cards\">", stream);
    for (size_t row = 1; row < grid->rows; row++) {
        const cell *name = cell_at(grid, row, 0);
        fputs("<div>", stream);
        if (name->thumbnail) {
            fprintf(stream, "<img alt=\"\" width=\"%g\" src=\"%s\">", card_side, name->thumbnail);
        }
        fputs("<span>", stream);
        write_element(stream, "b", name->text);
        write_xml_text(stream, cell_at(grid, row, 1)->text);
        fputs("</span></div>", stream);
    }
    fputs("</div>", stream);
}

static void write_table(FILE *stream, const table *grid) {
    bool heated = false;
    for (size_t i = 0; i < grid->rows * grid->cols; i++) {
        heated |= grid->cells[i].heat != 0;
    }
    fputs("<figure>", stream);
    write_element(stream, "figcaption", grid->caption);
    if (heated) {
        write_heat_key(stream, grid);
    }
    fprintf(stream, "\n<div class=\"scroll\" tabindex=\"0\"><table%s><thead>",
            heated ? " class=\"heat\"" : "");
    write_row(stream, grid, 0);
    fputs("</thead><tbody>\n", stream);
    for (size_t row = 1; row < grid->rows; row++) {
        write_row(stream, grid, row);
    }
    fputs("</tbody></table></div></figure>", stream);
}

/* As an image, a panel keeps its styles to itself. */
static void write_panel(FILE *stream, const panel *part) {
    canvas sheet = canvas_start(&svg_backend);
    double height = draw_panel(&sheet, part);
    g_autoptr(GBytes) svg = canvas_finish(&sheet, panel_width, height, part->title);
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
    fprintf(stream, "<img width=\"%g\" height=\"%g\" alt=\"", panel_width, height);
    write_xml_text(stream, part->title);
    fputs(": ", stream);
    write_xml_text(stream, part->figure_axis);
    fprintf(stream, "\" src=\"data:image/svg+xml;base64,%s\">\n", encoded);
}

static void write_chart(FILE *stream, const chart *figure) {
    fputs("<figure>", stream);
    write_element(stream, "figcaption", figure->caption);
    fputs("\n<div class=\"panels\">", stream);
    for (const panel *part = figure->panels; part; part = part->next) {
        write_panel(stream, part);
    }
    fputs("</div></figure>", stream);
}

static void write_paragraph(FILE *stream, const block *part) {
    fputs(part->kind == BLOCK_TERMS ? "<p class=\"terms\">" : "<p>", stream);
    if (part->lead) {
        fputs("<b>", stream);
        write_xml_text(stream, part->lead);
        fputs(".</b> ", stream);
    }
    write_xml_text(stream, part->text);
    fputs("</p>", stream);
}

/* A link into a closed fold opens it, so the anchor of a folded section lies inside. */
static void open_section(FILE *stream, const block *part) {
    fputs(part->apart ? "<section><details><summary><h2>" : "<section><h2", stream);
    if (part->apart) {
        write_xml_text(stream, part->text);
        fprintf(stream, "</h2></summary><div id=\"%s\"></div>", part->stem);
    } else {
        fprintf(stream, " id=\"%s\">", part->stem);
        write_xml_text(stream, part->text);
        fputs("</h2>", stream);
    }
}

static void close_section(FILE *stream, const block *part) {
    fputs(!part ? "" : part->apart ? "</details></section>\n" : "</section>\n", stream);
}

static void write_navigation(FILE *stream, const block *contents) {
    fputs("<nav>", stream);
    write_element(stream, "h2", contents->text);
    fputs("<ul>\n", stream);
    for (const block *part = contents; part; part = part->next) {
        if (part->kind == BLOCK_SECTION) {
            fprintf(stream, "<li><a href=\"#%s\">", part->stem);
            write_xml_text(stream, part->text);
            fputs("</a>: ", stream);
            write_xml_text(stream, part->lead);
            fputs("</li>\n", stream);
        }
    }
    fputs("</ul></nav>", stream);
}

static void write_block(FILE *stream, const block *part) {
    switch (part->kind) {
    case BLOCK_SECTION:
        open_section(stream, part);
        break;
    case BLOCK_CONTENTS:
        write_navigation(stream, part);
        break;
    case BLOCK_SUBSECTION:
        write_element(stream, "h3", part->text);
        break;
    case BLOCK_PARAGRAPH:
    case BLOCK_TERMS:
    case BLOCK_LINE:
        write_paragraph(stream, part);
        break;
    case BLOCK_TABLE:
        (part->table->gallery ? write_gallery : write_table)(stream, part->table);
        break;
    case BLOCK_CHART:
        write_chart(stream, part->chart);
        break;
    case BLOCK_FOLD:
        fputs("<details>", stream);
        write_element(stream, "summary", part->text);
        break;
    case BLOCK_FOLD_END:
        fputs("</details>", stream);
        break;
    }
    fputc('\n', stream);
}

void write_html(FILE *stream, const document *page) {
    fputs(head, stream);
    write_element(stream, "title", page->title);
    fputs("\n</head>\n<body>\n", stream);
    write_element(stream, "h1", page->title);
    const block *section = NULL, *previous = NULL;
    for (const block *part = page->first; part; previous = part, part = part->next) {
        if (part->kind == BLOCK_SECTION) {
            close_section(stream, section);
            section = part;
        }
        fputs(part->beside ? "<div class=\"beside\">" : "", stream);
        write_block(stream, part);
        fputs(previous && previous->beside ? "</div>\n" : "", stream);
    }
    close_section(stream, section);
    fputs("</body>\n</html>\n", stream);
}
