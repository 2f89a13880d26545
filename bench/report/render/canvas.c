/* What the backends share: placing marks, and shortening texts. */
#include "bench/report/render/canvas.h"

#include "bench/base/diagnostics.h"
#include "bench/base/programs.h"

#include <dlfcn.h>
#include <math.h>

const canvas_backend *load_pdf_backend(void) {
    g_autofree char *path = find_helper("pdf.so");
    void *module = path ? dlopen(path, RTLD_NOW) : NULL;
    if (!module) {
        warning("no figure is written as PDF: %s",
                path ? dlerror() : "floodbench was built without cairo and Pango");
    }
    return module ? dlsym(module, "pdf_backend") : NULL;
}

canvas canvas_start(const canvas_backend *backend) {
    return (canvas){.backend = backend, .marks = backend->start()};
}

GBytes *canvas_finish(canvas *sheet, double width, double height, const char *title) {
    GBytes *file = sheet->backend->finish(sheet->marks, (point){width, height}, title);
    if (!file) {
        die(EXIT_MACHINE, "cannot draw the figure '%s'", title);
    }
    return file;
}

double to_tenths(double pixels) {
    return round(settle(10 * pixels)) / 10;
}

static point on_sheet(const canvas *sheet, point at) {
    return (point){to_tenths(sheet->origin.x + at.x), to_tenths(sheet->origin.y + at.y)};
}

void draw_path(canvas *sheet, const point *corners, size_t count, bool closed, pen style) {
    point *placed = g_new(point, count);
    for (size_t i = 0; i < count; i++) {
        placed[i] = on_sheet(sheet, corners[i]);
    }
    sheet->backend->path(sheet->marks, placed, count, closed, style);
    g_free(placed);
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
    g_autofree char *shown = shorten(text ? text : "", style.longest ? style.longest : 60);
    sheet->backend->text(sheet->marks, on_sheet(sheet, at), shown, style,
                         style.background ? ink_on(style.background) : 0);
}

void draw_thumbnail(canvas *sheet, point corner, double side, const char *address) {
    sheet->backend->image(sheet->marks, on_sheet(sheet, corner), side, address);
}
