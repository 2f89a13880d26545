/* The tags of the size, which every problem has, come before the problem's own. */
#include "generators/cases/tags.h"

enum { ONE_ROW, ONE_COLUMN, TALL, WIDE, MOST_ROWS, MOST_COLUMNS, SIZE_TAG_COUNT };

static const case_tag size_tags[SIZE_TAG_COUNT] = {
    [ONE_ROW] = {"one-row", "there is one row", true},
    [ONE_COLUMN] = {"one-column", "there is one column", true},
    [TALL] = {"tall", "there are more rows than columns", false},
    [WIDE] = {"wide", "there are more columns than rows", false},
    [MOST_ROWS] = {"most-rows", "the rows reach the judge's limit", false},
    [MOST_COLUMNS] = {"most-columns", "the columns reach the judge's limit", false}};

tag_set case_tags(const fb_case *instance) {
    const staging *problem = staging_of(instance->input.problem);
    const fb_shape most = full_size(problem);
    uint32_t rows = instance->input.grid.rows, cols = instance->input.grid.cols;
    return bit_if(rows == 1, ONE_ROW) | bit_if(cols == 1, ONE_COLUMN) | bit_if(rows > cols, TALL) |
           bit_if(cols > rows, WIDE) | bit_if(rows >= most.rows, MOST_ROWS) |
           bit_if(cols >= most.cols, MOST_COLUMNS) |
           (problem->find_tags ? problem->find_tags(instance) << SIZE_TAG_COUNT : 0);
}

const case_tag *tag_at(fb_problem problem, size_t index) {
    if (index < SIZE_TAG_COUNT) {
        return &size_tags[index];
    }
    for (const case_tag *own = staging_of(problem)->tags; own && own->name; own++) {
        if (index-- == SIZE_TAG_COUNT) {
            return own;
        }
    }
    return NULL;
}

const char *tag_name(fb_problem problem, size_t index) {
    const case_tag *tag = tag_at(problem, index);
    return tag ? tag->name : NULL;
}

tag_set corner_tags(fb_problem problem) {
    tag_set corners = 0;
    const case_tag *tag;
    for (uint32_t i = 0; (tag = tag_at(problem, i)); i++) {
        corners |= bit_if(tag->corner, i);
    }
    return corners;
}
