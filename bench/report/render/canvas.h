/* The few marks that all charts are made of, and the backends that write them: svg.c and pdf/.
 * Lengths are in pixels, from the top left corner. */
#ifndef FLOODBENCH_REPORT_CANVAS_H
#define FLOODBENCH_REPORT_CANVAS_H

#include "bench/report/document.h"

#define LIGHT_PAPER "#ffffff"
#define LIGHT_INK "#1f2328"
#define DARK_PAPER "#0d1117"
#define DARK_INK "#e6edf3"

/* A character's width is a generous mean. */
static const double character_width = 7, panel_width = 420, thumbnail_side = 34, card_side = 85;

typedef struct point {
    double x, y;
} point;

typedef struct pen {
    rgb colour;
    double width; /* of the line; 0 for none */
    bool filled, dashed, pale;
} pen;

typedef enum text_side { TEXT_STARTS, TEXT_CENTRED, TEXT_ENDS } text_side;

typedef struct lettering {
    text_side side;
    bool bold, upwards;
    rgb background; /* a colour that it must be read against; 0 for the paper */
    int longest;    /* a text of more characters loses its middle; 0 for 60 */
} lettering;

/* `marks` is what `start` returned. A text is final, and its ink is 0 for the paper's own. */
typedef struct canvas_backend {
    void *(*start)(void);
    void (*path)(void *marks, const point *corners, size_t count, bool closed, pen style);
    void (*text)(void *marks, point at, const char *text, lettering style, rgb ink);
    void (*image)(void *marks, point corner, double side, const char *address);
    /* Frees the marks. Returns the file, or NULL if it can't be made. */
    GBytes *(*finish)(void *marks, point size, const char *title);
} canvas_backend;

extern const canvas_backend svg_backend;
/* It is a module, so that no other command loads a font library. NULL if it was not built. */
const canvas_backend *load_pdf_backend(void);

typedef struct canvas {
    const canvas_backend *backend;
    void *marks;
    point origin; /* is added to every position */
} canvas;

/* Every position is rounded so. */
double to_tenths(double pixels);
canvas canvas_start(const canvas_backend *backend);
GBytes *canvas_finish(canvas *sheet, double width, double height, const char *title);
void draw_path(canvas *sheet, const point *corners, size_t count, bool closed, pen style);
/* `at` is halfway up the letters. */
void draw_text(canvas *sheet, point at, const char *text, lettering style);
/* `address` is the data: address of a PNG image. */
void draw_thumbnail(canvas *sheet, point corner, double side, const char *address);

static inline void draw_line(canvas *sheet, point from, point to, pen style) {
    draw_path(sheet, (point[]){from, to}, 2, false, style);
}

static inline void draw_box(canvas *sheet, point from, point to, pen style) {
    style.filled = true;
    draw_path(sheet, (point[]){from, {to.x, from.y}, to, {from.x, to.y}}, 4, true, style);
}

/* The width that the text needs, if it is cut to that many characters. */
static inline double text_width(const char *text, int longest) {
    glong length = text ? g_utf8_strlen(text, -1) : 0;
    return character_width * (double)MIN(length, longest);
}

/* Draws the panel at the origin, and returns its height. */
double draw_panel(canvas *sheet, const panel *part);

/* Files to be freed. A chart has two panels to a row, and a table is a heat map or a gallery. */
GBytes *panel_picture(const canvas_backend *backend, const panel *part);
GBytes *chart_picture(const canvas_backend *backend, const chart *figure);
GBytes *table_picture(const canvas_backend *backend, const table *grid);

/* For HTML and SVG: the text, safe between tags and inside quoted attributes. Free it. */
char *escape_markup(const char *text);

#endif
