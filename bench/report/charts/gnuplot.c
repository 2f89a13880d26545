/* Runs gnuplot on each panel, trims its SVG, and puts the real texts in place of their tokens. */
#include "bench/report/charts/gnuplot.h"

#include "bench/base/files.h"
#include "bench/base/process/child.h"
#include "bench/base/programs.h"
#include "bench/report/charts/script.h"
#include "bench/report/charts/svg.h"
#include "bench/report/formats/markup.h"

#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

/* Just past the next `mark`, or the text's end. */
static const char *after(const char *text, const char *mark) {
    const char *found = strstr(text, mark);
    return found ? found + strlen(mark) : text + strlen(text);
}

/* Skips what draws nothing: indentation, empty groups, paths that only move, attributes that are
 * inherited or styled, and the identifiers and tooltips of curves. */
static const char *skip_clutter(const char *text) {
    if (starts_with(text, "<g ")) {
        const char *inside = after(text, ">");
        inside += strspn(inside, " \t\n");
        return starts_with(inside, "</g>") ? after(inside, "\n") : text;
    }
    if (starts_with(text, "<title>")) {
        return after(text, "</title>");
    }
    if (starts_with(text, " id=\"gnuplot_plot")) {
        return after(after(text, "\""), "\"");
    }
    if (starts_with(text, "<path ")) {
        const char *move = after(text, " d='M"), *end = move + strspn(move, "0123456789., ");
        return starts_with(end, "'/>") && after(text, ">") > end ? after(end, ">") : text;
    }
    if (starts_with(text, "  ")) {
        return text + 1;
    }
    static const char *const needless[] = {" stroke-linecap=\"butt\"",
                                           " stroke-linejoin=\"miter\"",
                                           " stroke-width=\"1.00\"",
                                           " font-family=\"Arial\"",
                                           " text-anchor=\"start\"",
                                           PANEL_PEN,
                                           PANEL_FONT,
                                           " stroke=\"none\" fill=\"black\"",
                                           " stroke=\"none\" fill=\"rgb(132,141,151)\"",
                                           "\t"};
    for (size_t i = 0; i < COUNT_OF(needless); i++) {
        if (starts_with(text, needless[i])) {
            return text + strlen(needless[i]);
        }
    }
    return text;
}

static char *restore_texts(const char *svg, const text_list *texts) {
    text_buffer result;
    FILE *stream = buffer_open(&result);
    while (*svg) {
        const char *next = skip_clutter(svg);
        if (next != svg) {
            svg = next;
        } else if (*svg == TOKEN_MARK) {
            char *end = NULL;
            size_t index = strtoul(svg + 1, &end, 10);
            write_xml_text(stream, index < texts->count ? texts->items[index] : "");
            svg = end + strspn(end, "_");
        } else {
            fputc(*svg++, stream);
        }
    }
    return buffer_close(&result);
}

/* gnuplot writes <svg>, a group with <defs> and then the drawing, and closes both. */
static bool take_drawing(document *report, panel *part, char *svg, const text_list *texts) {
    char *symbols = strstr(svg, "<defs>"), *end = strstr(svg, "</svg>");
    char *drawing = symbols ? strstr(symbols, "</defs>") : NULL;
    if (!drawing || !end || end < drawing) {
        return false;
    }
    while (end > drawing && !starts_with(end, "</g>")) {
        end--;
    }
    *end = '\0';
    drawing += strlen("</defs>");
    part->drawing = document_keep(report, restore_texts(drawing, texts));
    part->symbols = document_keep(report, format_text("%.*s\n", (int)(drawing - symbols), symbols));
    return true;
}

static const char *explain_failure(document *report, child_result *run) {
    char *tail = run->error_tail;
    size_t length = strlen(tail);
    while (length > 0 && tail[length - 1] == '\n') {
        tail[--length] = '\0';
    }
    const char *last_line = strrchr(tail, '\n') ? strrchr(tail, '\n') + 1 : tail;
    const char *cause = run->outcome == CHILD_NOT_STARTED  ? strerror(run->code)
                        : run->outcome == CHILD_TIME_LIMIT ? "it ran out of time"
                        : *last_line                       ? last_line + strspn(last_line, " ")
                                                           : "it wrote no SVG";
    return phrase(report, "gnuplot failed: %s", cause);
}

static const char *draw_panel(document *report, panel *part, char *gnuplot) {
    char *path = format_text("%s/panel.gnuplot", scratch_folder());
    text_list texts = {0};
    atomic_file script = atomic_open(path);
    part->height = write_gnuplot_script(script.stream, part, &texts);
    atomic_commit(&script);

    char *const arguments[] = {gnuplot, "--default-settings", path, NULL};
    child_result run =
        child_run(&(child_request){.argv = arguments, .time_limit = 300, .output_limit = 1 << 28});
    exit_if_interrupted();
    bool drawn = run.outcome == CHILD_EXITED && run.code == 0 &&
                 take_drawing(report, part, run.output, &texts);
    const char *failure = drawn ? NULL : explain_failure(report, &run);
    child_result_free(&run);
    text_list_free(&texts);
    free(path);
    return failure;
}

const char *draw_charts(document *report) {
    char *gnuplot = document_keep(report, find_program("gnuplot"));
    const char *failure = NULL;
    for (block *part = report->first; part; part = part->next) {
        for (size_t i = 0; part->chart && i < part->chart->panel_count && !failure; i++) {
            failure = gnuplot ? draw_panel(report, &part->chart->panels[i], gnuplot)
                              : "gnuplot is not installed (on Debian, the package is gnuplot-nox)";
        }
    }
    for (block *part = report->first; part && failure; part = part->next) {
        for (size_t i = 0; part->chart && i < part->chart->panel_count; i++) {
            part->chart->panels[i].drawing = NULL;
        }
    }
    return failure;
}
