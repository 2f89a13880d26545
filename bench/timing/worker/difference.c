/* Checking a kernel's answer against the right one. */
#include "bench/timing/worker/worker.h"

#include "bench/support/memory.h"

#include <stdlib.h>

/* The labels are right if one renaming turns them into the right ones. Every right label is then
 * reached from one of as many others, so no two can share a name. */
static bool same_regions(const solved_case *right, const fb_answer *got, fb_cell *where) {
    const fb_grid *grid = &right->input.grid;
    size_t count = (size_t)grid->rows * grid->cols, cell = 0;
    uint32_t *renamed = allocate_zeroed((size_t)got->regions + 1, sizeof *renamed);
    for (; cell < count; cell++) {
        uint32_t label = got->labels[cell], wanted = right->answer.labels[cell];
        if (label > got->regions) {
            break;
        }
        if (renamed[label] != wanted) {
            if (label == 0 || renamed[label] != 0) {
                break;
            }
            renamed[label] = wanted;
        } else if ((label != 0) & (wanted == 0)) {
            break;
        }
    }
    free(renamed);
    *where = (fb_cell){(uint32_t)(cell / grid->cols), (uint32_t)(cell % grid->cols)};
    return cell == count;
}

char *find_difference(const solved_case *right, const fb_answer *got, bool any_order) {
    const fb_answer *wanted = &right->answer;
    fb_problem problem = right->input.problem;
    if (problem == FB_SWANS) {
        return got->day == wanted->day
                   ? NULL
                   : format_text("expected day %u, got %u", wanted->day, got->day);
    }
    if (problem == FB_LABEL && got->regions != wanted->regions) {
        return format_text("expected %u regions, got %u", wanted->regions, got->regions);
    }
    fb_cell where;
    if (fb_answers_equal(&right->input, wanted, got, &where) ||
        (problem == FB_LABEL && any_order && same_regions(right, got, &where))) {
        return NULL;
    }
    size_t cell = (size_t)where.row * right->input.grid.cols + where.col;
    if (problem == FB_LABEL) {
        return format_text("row %u, column %u: expected label %u, got %u", where.row + 1,
                           where.col + 1, wanted->labels[cell], got->labels[cell]);
    }
    uint8_t found = got->cells[cell];
    return format_text(found >= ' ' && found <= '~'
                           ? "row %u, column %u: expected '%c', got '%c'"
                           : "row %u, column %u: expected '%c', got byte %u",
                       where.row + 1, where.col + 1, wanted->cells[cell], found);
}
