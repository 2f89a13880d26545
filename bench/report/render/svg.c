/* The canvas as SVG that follows the reader's colour scheme. Each picture paints its own
 * background, so it stays legible where the page around it follows another. No font is measured,
 * so the bytes are the same on every machine. */
#include "bench/report/render/canvas.h"

#include <math.h>

char *escape_markup(const char *text) {
    /* U+FFFE and U+FFFF are valid UTF-8, but XML forbids them. */
    g_autoptr(GString) allowed = g_string_new(text);
    g_string_replace(allowed, "\xef\xbf\xbe", "?", 0);
    g_string_replace(allowed, "\xef\xbf\xbf", "?", 0);
    return g_markup_escape_text(allowed->str, -1);
}

canvas canvas_start(void) {
    return (canvas){.marks = g_string_new("")};
}

char *canvas_finish(canvas *sheet, double width, double height, const char *title) {
    g_autofree char *escaped = escape_markup(title), *marks = g_string_free(sheet->marks, FALSE);
    return g_strdup_printf(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" role=\"img\" fill=\"none\">\n"
        "<title>%s</title>\n<style>\n"
        "text{font:13px Helvetica,Arial,sans-serif;fill:" LIGHT_INK "}.paper{fill:" LIGHT_PAPER
        "}\n"
        "@media (prefers-color-scheme:dark){text{fill:" DARK_INK "}.paper{fill:" DARK_PAPER "}}\n"
        ".bold{font-weight:bold}.on-light{fill:#000}.on-dark{fill:#fff}\n"
        ".centred{text-anchor:middle}.ends{text-anchor:end}image{image-rendering:pixelated}\n"
        "</style>\n<rect class=\"paper\" width=\"%g\" height=\"%g\"/>\n%s</svg>\n",
        width, height, width, height, escaped, width, height, marks);
}

/* To a tenth of a pixel. */
static point on_sheet(const canvas *sheet, point at) {
    return (point){round(settle(10 * (sheet->origin.x + at.x))) / 10,
                   round(settle(10 * (sheet->origin.y + at.y))) / 10};
}

void draw_path(canvas *sheet, const point *corners, size_t count, bool closed, pen style) {
    GString *out = sheet->marks;
    for (size_t i = 0; i < count; i++) {
        point at = on_sheet(sheet, corners[i]);
        g_string_append_printf(out, "%s%.9g %.9g", i == 0 ? "<path d=\"M" : " ", at.x, at.y);
    }
    g_string_append(out, closed ? "Z\"" : "\"");
    if (style.filled) {
        g_string_append_printf(out, " fill=\"#%06x\"", style.colour);
    }
    if (style.width > 0) {
        g_string_append_printf(out, " stroke=\"#%06x\"", style.colour);
    }
    if (style.width > 0 && style.width != 1) {
        g_string_append_printf(out, " stroke-width=\"%g\"", style.width);
    }
    g_string_append_printf(out, "%s%s/>\n", style.dashed ? " stroke-dasharray=\"4 3\"" : "",
                           style.pale ? " opacity=\".45\"" : "");
}

static char *shorten(const char *text, glong longest) {
    glong length = g_utf8_strlen(text, -1), head = longest / 3;
    if (length <= longest) {
        return g_strdup(text);
    }
    return g_strdup_printf("%.*s…%s", (int)(g_utf8_offset_to_pointer(text, head) - text), text,
                           g_utf8_offset_to_pointer(text, length - (longest - head - 1)));
}

void draw_text(canvas *sheet, point at, const char *text, lettering style) {
    static const char *const sides[] = {"starts", "centred", "ends"};
    g_autofree char *shown = shorten(text ? text : "", style.longest ? style.longest : 60);
    g_autofree char *escaped = escape_markup(shown);
    const char *ink = ink_on(style.background) == WHITE ? " on-dark" : " on-light";
    at = on_sheet(sheet, at);
    g_string_append_printf(sheet->marks, "<text x=\"%.9g\" y=\"%.9g\" class=\"%s%s%s\"", at.x,
                           at.y + 4.5, sides[style.side], style.bold ? " bold" : "",
                           style.background ? ink : "");
    if (style.upwards) {
        g_string_append_printf(sheet->marks, " transform=\"rotate(-90 %.9g %.9g)\"", at.x, at.y);
    }
    g_string_append_printf(sheet->marks, ">%s</text>\n", escaped);
}

void draw_thumbnail(canvas *sheet, point corner, const char *address) {
    corner = on_sheet(sheet, corner);
    g_string_append_printf(
        sheet->marks, "<image x=\"%.9g\" y=\"%.9g\" width=\"%g\" height=\"%g\" xlink:href=\"%s\"/>",
        corner.x, corner.y, thumbnail_side, thumbnail_side, address);
}
