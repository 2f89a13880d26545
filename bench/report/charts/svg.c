/* The frame of every SVG file, and the layout of panels in it. */
#include "bench/report/charts/svg.h"

#include "bench/base/memory.h"
#include "bench/report/formats/markup.h"

enum { PANELS_PER_ROW = 2, PANEL_GAP = 16 };

void open_svg(FILE *stream, int width, int height, const char *title) {
    fprintf(
        stream,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%d\" height=\"%d\" viewBox=\"0 0 %d %d\" role=\"img\">\n<title>",
        width, height, width, height);
    write_xml_text(stream, title);
    fprintf(stream,
            "</title>\n<style>\n"
            "text{font-family:" CHART_FONT ";stroke:none;fill:" LIGHT_INK
            "}.paper{fill:" LIGHT_PAPER "}\n"
            "g[font-size^='%d']{font-weight:bold}\n"
            ".gridline{stroke-opacity:.4}image{image-rendering:pixelated}\n"
            "@media (prefers-color-scheme:dark){text{fill:" DARK_INK "}.paper{fill:" DARK_PAPER
            "}}\n"
            "text.on-light{fill:#000}text.on-dark{fill:#fff}\n"
            "</style>\n<rect class=\"paper\" width=\"%d\" height=\"%d\"/>\n",
            TITLE_FONT_SIZE, width, height);
}

/* Where the row that starts with panel `first` begins; past the last, where another would. */
static int row_top(const panel *panels, size_t count, size_t first) {
    int top = 0;
    for (size_t start = 0; start < first; start += PANELS_PER_ROW) {
        int tallest = 0;
        for (size_t i = start; i < start + PANELS_PER_ROW && i < count; i++) {
            tallest = panels[i].height > tallest ? panels[i].height : tallest;
        }
        top += tallest + PANEL_GAP;
    }
    return top;
}

void write_panels_svg(FILE *stream, const panel *panels, size_t count, const char *title) {
    int across = count < PANELS_PER_ROW ? (int)count : PANELS_PER_ROW;
    open_svg(stream, across * (PANEL_WIDTH + PANEL_GAP) - PANEL_GAP,
             row_top(panels, count, count) - PANEL_GAP, title);
    fputs(panels[0].symbols, stream);
    for (size_t i = 0; i < count; i++) {
        size_t column = i % PANELS_PER_ROW;
        fprintf(stream, "<g transform=\"translate(%d,%d)\"" PANEL_PEN PANEL_FONT ">\n%s</g>\n",
                (int)column * (PANEL_WIDTH + PANEL_GAP), row_top(panels, count, i - column),
                panels[i].drawing);
    }
    fputs("</svg>\n", stream);
}

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

size_t count_characters(const char *text) {
    size_t count = 0;
    for (; *text; text++) {
        count += !continues_character(*text);
    }
    return count;
}

static const char *skip_characters(const char *text, size_t count) {
    for (; count > 0; count--) {
        do {
            text++;
        } while (continues_character(*text));
    }
    return text;
}

char *shorten(const char *text, size_t most) {
    size_t length = count_characters(text), head = most / 3;
    if (length <= most) {
        return copy_text(text);
    }
    return format_text("%.*s…%s", (int)(skip_characters(text, head) - text), text,
                       skip_characters(text, length - (most - head - 1)));
}
