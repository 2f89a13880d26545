/* The canvas as PDF, by cairo and Pango: black on white, with text kept as text and its fonts
 * embedded. The marks are recorded first, as the page's size is known only at the end. */
#include "bench/report/render/canvas.h"

#include <cairo-pdf.h>
#include <pango/pangocairo.h>
#include <string.h>

static const double points_per_pixel = 0.75, font_size = 13;

static void *start(void) {
    /* Without bounds, cairo would clip the page to its own guess at the ink. */
    const cairo_rectangle_t bounds = {0, 0, 1e6, 1e6};
    cairo_surface_t *recording = cairo_recording_surface_create(CAIRO_CONTENT_COLOR_ALPHA, &bounds);
    cairo_t *pencil = cairo_create(recording);
    cairo_surface_destroy(recording);
    cairo_set_line_join(pencil, CAIRO_LINE_JOIN_ROUND);
    return pencil;
}

/* A pale colour is mixed with white, as some publishers refuse transparency. */
static void set_colour(cairo_t *pencil, rgb colour, bool pale) {
    double share = pale ? 0.45 : 1, parts[CHANNELS];
    for (int channel = 0; channel < CHANNELS; channel++) {
        parts[channel] = share * channel_of(colour, channel) / 255 + (1 - share);
    }
    cairo_set_source_rgb(pencil, parts[0], parts[1], parts[2]);
}

static void write_path(void *pencil, const point *corners, size_t count, bool closed, pen style) {
    for (size_t i = 0; i < count; i++) {
        cairo_line_to(pencil, corners[i].x, corners[i].y);
    }
    if (closed) {
        cairo_close_path(pencil);
    }
    set_colour(pencil, style.colour, style.pale);
    if (style.filled) {
        cairo_fill_preserve(pencil);
    }
    cairo_set_dash(pencil, (double[]){4, 3}, style.dashed ? 2 : 0, 0);
    cairo_set_line_width(pencil, style.width);
    cairo_stroke(pencil);
}

/* cairo refuses Unicode's noncharacters, although they are valid UTF-8. */
static char *without_noncharacters(const char *text) {
    GString *kept = g_string_new("");
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        bool refused = (letter & 0xfffe) == 0xfffe || (letter >= 0xfdd0 && letter <= 0xfdef);
        g_string_append_unichar(kept, refused ? '?' : letter);
    }
    return g_string_free(kept, FALSE);
}

static PangoLayout *lay_out(cairo_t *pencil, const char *text, bool bold) {
    PangoLayout *layout = pango_cairo_create_layout(pencil);
    PangoContext *context = pango_layout_get_context(layout);
    cairo_font_options_t *unhinted = cairo_font_options_create();
    cairo_font_options_set_hint_style(unhinted, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(unhinted, CAIRO_HINT_METRICS_OFF);
    pango_cairo_context_set_font_options(context, unhinted);
    cairo_font_options_destroy(unhinted);
    pango_context_set_round_glyph_positions(context, FALSE);
    pango_context_set_language(context, pango_language_from_string("en"));

    PangoFontDescription *font = pango_font_description_from_string("Helvetica,Arial,sans-serif");
    pango_font_description_set_absolute_size(font, font_size * PANGO_SCALE);
    pango_font_description_set_weight(font, bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);

    PangoAttrList *no_ligatures = pango_attr_list_new(); /* so that a search finds "floor" */
    pango_attr_list_insert(no_ligatures, pango_attr_font_features_new("liga=0"));
    pango_layout_set_attributes(layout, no_ligatures);
    pango_attr_list_unref(no_ligatures);
    g_autofree char *shown = without_noncharacters(text);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    pango_layout_set_text(layout, shown, -1);
    return layout;
}

/* In a wide font, a text is narrowed to the room that the chart has left for it. */
static void write_text(void *pencil, point at, const char *text, lettering style, rgb ink) {
    PangoLayout *layout = lay_out(pencil, text, style.bold);
    int units = 0;
    pango_layout_get_size(layout, &units, NULL);
    double width = pango_units_to_double(units), room = text_width(text, INT_MAX) + character_width;
    cairo_save(pencil);
    cairo_translate(pencil, at.x, at.y);
    cairo_rotate(pencil, style.upwards ? -G_PI_2 : 0);
    cairo_scale(pencil, width > room ? room / width : 1, 1);
    cairo_move_to(pencil,
                  style.side == TEXT_STARTS ? 0
                  : style.side == TEXT_ENDS ? -width
                                            : -width / 2,
                  4.5);
    set_colour(pencil, ink, false);
    pango_cairo_show_layout_line(pencil, pango_layout_get_line_readonly(layout, 0));
    cairo_new_path(pencil);
    cairo_restore(pencil);
    g_object_unref(layout);
}

static cairo_status_t take_bytes(void *bytes, unsigned char *data, unsigned length) {
    GByteArray *left = bytes;
    if (length > left->len) {
        return CAIRO_STATUS_READ_ERROR;
    }
    memcpy(data, left->data, length);
    g_byte_array_remove_range(left, 0, length);
    return CAIRO_STATUS_SUCCESS;
}

static void write_image(void *pencil, point corner, double side, const char *address) {
    gsize size = 0;
    guchar *decoded = g_base64_decode(address + strcspn(address, ",") + 1, &size);
    g_autoptr(GByteArray) file = g_byte_array_new_take(decoded, size);
    cairo_surface_t *image = cairo_image_surface_create_from_png_stream(take_bytes, file);
    double scale = side / MAX(1, MAX(cairo_image_surface_get_width(image),
                                     cairo_image_surface_get_height(image)));
    cairo_save(pencil);
    cairo_translate(pencil, corner.x, corner.y);
    cairo_scale(pencil, scale, scale);
    cairo_set_source_surface(pencil, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(pencil), CAIRO_FILTER_NEAREST);
    cairo_paint(pencil);
    cairo_restore(pencil);
    cairo_surface_destroy(image);
}

static cairo_status_t append_bytes(void *file, const unsigned char *data, unsigned length) {
    g_byte_array_append(file, data, length);
    return CAIRO_STATUS_SUCCESS;
}

/* Version 1.5 is what pdflatex includes, and a fixed date keeps the bytes the same. */
static GBytes *finish(void *pencil, point size, const char *title) {
    (void)title; /* a paper gives its own caption */
    g_autoptr(GByteArray) file = g_byte_array_new();
    cairo_surface_t *page = cairo_pdf_surface_create_for_stream(
        append_bytes, file, size.x * points_per_pixel, size.y * points_per_pixel);
    cairo_pdf_surface_restrict_to_version(page, CAIRO_PDF_VERSION_1_5);
    cairo_pdf_surface_set_metadata(page, CAIRO_PDF_METADATA_CREATE_DATE, "2000-01-01T00:00:00Z");
    cairo_t *printer = cairo_create(page);
    cairo_scale(printer, points_per_pixel, points_per_pixel);
    cairo_set_source_surface(printer, cairo_get_target(pencil), 0, 0);
    cairo_paint(printer);
    bool failed = cairo_status(pencil) || cairo_status(printer);
    cairo_destroy(printer);
    cairo_surface_finish(page);
    failed = failed || cairo_surface_status(page);
    cairo_surface_destroy(page);
    cairo_destroy(pencil);
    return failed ? NULL : g_byte_array_free_to_bytes(g_steal_pointer(&file));
}

__attribute__((visibility("default")))
const canvas_backend pdf_backend = {start, write_path, write_text, write_image, finish};
