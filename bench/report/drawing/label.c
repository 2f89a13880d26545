/* Label: a colour and a letter for each region. */
#include "bench/report/drawing/scene.h"

#include <floodbench/problem.h>

static const cell_look background = {NIGHT, '.', RANK_PLAIN, NO_NUMBER};

static cell_look region_look(uint32_t label) {
    static const char glyphs[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return (cell_look){distinct_colour(label), glyphs[(label - 1) % (sizeof glyphs - 1)],
                       RANK_PLAIN, (int32_t)label};
}

static void prepare(scene *view) {
    const uint32_t regions = view->answer.regions, connectivity = view->input.connectivity;
    snprintf(view->caption, sizeof view->caption, "%u region%s, %u-connected", regions,
             regions == 1 ? "" : "s",
             connectivity ? connectivity : fb_connectivities(fb_input_shape(&view->input))[0]);
    cell_look example = region_look(1);
    example.number = NO_NUMBER;
    add_to_legend(view, background, "background");
    add_to_legend(view, example, "region 1, and so on from a to Z and round again");
}

static cell_look look_of(const scene *view, fb_cell cell, size_t at) {
    (void)cell;
    return view->answer.labels[at] > 0 ? region_look(view->answer.labels[at]) : background;
}

const style label_style = {prepare, look_of};
