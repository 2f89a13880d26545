/* Ward: each letter in its own colour, dimmed where hidden. */
#include "bench/report/drawing/scene.h"

#include <ctype.h>
#include <glib.h>

static const cell_look walker = {0xff1f1f, '@', RANK_ACTOR, NO_NUMBER};

static cell_look letter_look(uint8_t letter, bool visible) {
    char glyph = (char)tolower(letter);
    rgb colour = distinct_colour((uint32_t)(glyph - 'a' + 1));
    if (visible) {
        return (cell_look){colour, glyph, RANK_PLAIN, NO_NUMBER};
    }
    return (cell_look){blend(NIGHT, colour, 1, 5), '#', RANK_PLAIN, NO_NUMBER};
}

/* A long trip leaves wards everywhere, so they keep a tint of their region. */
static cell_look ward_look(uint8_t letter) {
    return (cell_look){blend(letter_look(letter, true).colour, WHITE, 1, 2), 'W', RANK_PLAIN,
                       NO_NUMBER};
}

static void prepare(scene *view) {
    const fb_input *input = &view->input;
    view->marks = g_malloc0_n(cell_count(view), 1);
    for (size_t i = 0; i < input->ward_count; i++) {
        view->marks[(size_t)input->wards[i].row * input->grid.cols + input->wards[i].col] = 1;
    }
    size_t visible = 0;
    for (size_t at = 0; at < cell_count(view); at++) {
        visible += view->answer.cells[at] == '.';
    }
    snprintf(view->caption, sizeof view->caption, "%zu of %zu cells visible", visible,
             cell_count(view));
    add_to_legend(view, letter_look('a', true), "visible (its letter)");
    add_to_legend(view, letter_look('a', false), "hidden");
    add_to_legend(view, ward_look('a'), "ward");
    add_to_legend(view, walker, "end of the trip");
}

static cell_look look_of(const scene *view, fb_cell cell, size_t at) {
    if (cell.row == view->input.last.row && cell.col == view->input.last.col) {
        return walker;
    }
    const uint8_t letter = input_byte(view, cell);
    return is_marked(view, at) ? ward_look(letter)
                               : letter_look(letter, view->answer.cells[at] == '.');
}

const style ward_style = {prepare, look_of};
