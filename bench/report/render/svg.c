/* The canvas as SVG that follows the reader's colour scheme. Each picture paints its own
 * background, so it stays legible where the page around it follows another. No font is measured,
 * so the bytes are the same on every machine. */
#include "bench/report/render/canvas.h"

#include <string.h>

char *escape_markup(const char *text) {
    /* U+FFFE and U+FFFF are valid UTF-8, but XML forbids them. */
    g_autoptr(GString) allowed = g_string_new(text);
    g_string_replace(allowed, "\xef\xbf\xbe", "?", 0);
    g_string_replace(allowed, "\xef\xbf\xbf", "?", 0);
    return g_markup_escape_text(allowed->str, -1);
}

/* A closed shape that comes again, as symbols do, is written once and then referred to. */
typedef struct svg_marks {
    GString *body, *definitions;
    GHashTable *shapes; /* from a shape's attributes to its number */
} svg_marks;

static void *start(void) {
    svg_marks made = {g_string_new(""), g_string_new(""),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    return g_memdup2(&made, sizeof made);
}

static GBytes *finish(void *drawn, point size, const char *title) {
    g_autofree svg_marks *own = drawn;
    g_autofree char *escaped = escape_markup(title),
                    *shapes = g_string_free(own->definitions, FALSE),
                    *marks = g_string_free(own->body, FALSE);
    g_hash_table_unref(own->shapes);
    char *file = g_strdup_printf(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" "
        "width=\"%g\" height=\"%g\" viewBox=\"0 0 %g %g\" role=\"img\" fill=\"none\">\n"
        "<title>%s</title>\n<style>\n"
        "text{font:13px Helvetica,Arial,sans-serif;fill:" LIGHT_INK "}.paper{fill:" LIGHT_PAPER
        "}\n"
        "@media (prefers-color-scheme:dark){text{fill:" DARK_INK "}.paper{fill:" DARK_PAPER "}}\n"
        ".bold{font-weight:bold}.on-light{fill:#000}.on-dark{fill:#fff}\n"
        ".centred{text-anchor:middle}.ends{text-anchor:end}image{image-rendering:pixelated}\n"
        "</style>\n<defs>\n%s</defs>\n<rect class=\"paper\" width=\"%g\" "
        "height=\"%g\"/>\n%s</svg>\n",
        size.x, size.y, size.x, size.y, escaped, shapes, size.x, size.y, marks);
    return g_bytes_new_take(file, strlen(file));
}

static char *path_attributes(const point *corners, size_t count, point origin, bool closed,
                             pen style) {
    GString *out = g_string_new("d=\"M");
    for (size_t i = 0; i < count; i++) {
        g_string_append_printf(out, "%s%.9g %.9g", i == 0 ? "" : " ",
                               to_tenths(corners[i].x - origin.x),
                               to_tenths(corners[i].y - origin.y));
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
    g_string_append_printf(out, "%s%s", style.dashed ? " stroke-dasharray=\"4 3\"" : "",
                           style.pale ? " opacity=\".45\"" : "");
    return g_string_free(out, FALSE);
}

/* Boxes are the shapes without an outline, and hardly any two are alike. */
static void write_path(void *marks, const point *corners, size_t count, bool closed, pen style) {
    svg_marks *own = marks;
    bool shared = closed && style.width > 0;
    g_autofree char *attributes =
        path_attributes(corners, count, shared ? corners[0] : (point){0}, closed, style);
    if (!shared) {
        g_string_append_printf(own->body, "<path %s/>\n", attributes);
        return;
    }
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(own->shapes, attributes));
    if (number == 0) {
        number = g_hash_table_size(own->shapes) + 1;
        g_string_append_printf(own->definitions, "<path id=\"s%u\" %s/>\n", number, attributes);
        g_hash_table_insert(own->shapes, g_steal_pointer(&attributes), GUINT_TO_POINTER(number));
    }
    g_string_append_printf(own->body, "<use href=\"#s%u\" x=\"%.9g\" y=\"%.9g\"/>\n", number,
                           corners[0].x, corners[0].y);
}

static void write_text(void *marks, point at, const char *text, lettering style, rgb ink) {
    GString *out = ((svg_marks *)marks)->body;
    static const char *const sides[] = {"starts", "centred", "ends"};
    g_autofree char *escaped = escape_markup(text);
    g_string_append_printf(out, "<text x=\"%.9g\" y=\"%.9g\" class=\"%s%s%s\"", at.x, at.y + 4.5,
                           sides[style.side], style.bold ? " bold" : "",
                           !style.background ? ""
                           : ink == WHITE    ? " on-dark"
                                             : " on-light");
    if (style.upwards) {
        g_string_append_printf(out, " transform=\"rotate(-90 %.9g %.9g)\"", at.x, at.y);
    }
    g_string_append_printf(out, ">%s</text>\n", escaped);
}

static void write_image(void *marks, point corner, double side, const char *address) {
    GString *out = ((svg_marks *)marks)->body;
    g_string_append_printf(
        out, "<image x=\"%.9g\" y=\"%.9g\" width=\"%g\" height=\"%g\" xlink:href=\"%s\"/>",
        corner.x, corner.y, side, side, address);
}

const canvas_backend svg_backend = {start, write_path, write_text, write_image, finish};
