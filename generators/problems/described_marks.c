/* Every step here takes time linear in the cells, even when the marks fill the grid. */
#include "generators/problems/described_marks.h"

#include "generators/cases/edit.h"

typedef struct board {
    const grid_rules *rules;
    fb_grid grid;
    fb_shape size;
} board;

static board board_of(const fb_case *instance) {
    const fb_grid grid = cells_of(instance);
    return (board){rules_of(instance), grid, fb_grid_shape(&grid)};
}

uint32_t forced_value(const grid_rules *rules, fb_shape size, fb_cell cell) {
    bool top = cell.row == 0, bottom = cell.row == size.rows - 1;
    bool left = cell.col == 0, right = cell.col == size.cols - 1;
    if (top && left && rules->first != NOT_FORCED) {
        return rules->first;
    }
    if (bottom && right && rules->last != NOT_FORCED) {
        return rules->last;
    }
    return top || bottom || left || right ? rules->border : NOT_FORCED;
}

/* How many of the forced corners hold one of the values. */
static uint32_t forced_corners(const grid_rules *rules, fb_shape size, value_span values) {
    bool one_cell = size.rows == 1 && size.cols == 1;
    return (uint32_t)span_holds(values, rules->first) +
           (span_holds(values, rules->last) && !(one_cell && rules->first != NOT_FORCED));
}

uint32_t free_cell_count(const grid_rules *rules, fb_shape size) {
    if (rules->border != NOT_FORCED) {
        return (larger(size.rows, 2) - 2) * (larger(size.cols, 2) - 2);
    }
    return size.rows * size.cols - forced_corners(rules, size, (value_span){0, NOT_FORCED});
}

/* How many of `count` marks are left once the corners have theirs. */
static uint32_t beyond_corners(const grid_rules *rules, fb_shape size, uint32_t kind,
                               uint32_t count) {
    return count - smaller(count, forced_corners(rules, size, rules->marks[kind].values));
}

static uint64_t cells_needed(const grid_rules *rules, fb_shape size) {
    uint64_t needed = 0;
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        needed += beyond_corners(rules, size, kind, rules->marks[kind].least);
    }
    return needed;
}

bool marks_fit(const grid_rules *rules, fb_shape size) {
    bool corners_clash = size.rows == 1 && size.cols == 1 && rules->first != rules->last &&
                         rules->first != NOT_FORCED && rules->last != NOT_FORCED;
    return !corners_clash && cells_needed(rules, size) <= free_cell_count(rules, size);
}

static uint64_t cells_for_one_grid(const grid_rules *rules) {
    const uint64_t least = fb_shape_cells(rules->least), needed = cells_needed(rules, rules->least);
    const uint64_t others = (rules->least_grids - 1) * (least > needed ? least : needed);
    return !rules->most_cells           ? UINT64_MAX
           : rules->most_cells > others ? rules->most_cells - others
                                        : 0;
}

bool grid_fits(const grid_rules *rules, fb_shape size) {
    return marks_fit(rules, size) && fb_shape_cells(size) <= cells_for_one_grid(rules);
}

/* The side that goes with `other` in so many cells. */
static uint32_t side_within(uint64_t cells, uint32_t other, uint32_t least, uint32_t most) {
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a side is at least 1
    return larger(least, cells / other < most ? (uint32_t)(cells / other) : most);
}

static fb_shape size_from_rows(const grid_rules *rules, uint64_t cells, uint32_t rows) {
    const fb_shape least = rules->least, most = rules->most;
    rows = larger(least.rows, smaller(rows, most.rows));
    const uint32_t cols = rules->square ? rows : side_within(cells, rows, least.cols, most.cols);
    return fb_flat_shape(rules->square ? rows : side_within(cells, cols, least.rows, most.rows),
                         cols);
}

fb_shape largest_size(const grid_rules *rules, uint32_t parts) {
    const uint64_t cells = cells_for_one_grid(rules) / parts;
    uint32_t root = 1;
    while (root < rules->most.rows && (uint64_t)(root + 1) * (root + 1) <= cells) {
        root++;
    }
    return size_from_rows(rules, cells, root);
}

fb_shape longest_size(const grid_rules *rules, bool wide) {
    const uint64_t cells = cells_for_one_grid(rules);
    return rules->square ? largest_size(rules, 1)
                         : size_from_rows(rules, cells, wide ? 1 : FB_MAX_SIDE);
}

uint32_t count_marks(const fb_case *instance, uint32_t kind) {
    const fb_grid grid = cells_of(instance);
    const value_span values = rules_of(instance)->marks[kind].values;
    return count_cells(&grid, values.first, values.count);
}

static uint32_t value_at(const board *on, fb_cell cell) {
    return get_cell(&on->grid, cell.row, cell.col);
}

static bool is_terrain(const grid_rules *rules, uint32_t value) {
    return span_holds(rules->open, value) || span_holds(rules->solid, value);
}

/* Neither forced nor marked. */
static bool is_vacant(const board *on, fb_cell cell) {
    return is_terrain(on->rules, value_at(on, cell)) &&
           forced_value(on->rules, on->size, cell) == NOT_FORCED;
}

/* There must be one. */
static fb_cell next_vacant(const board *on, fb_cell cell) {
    while (!is_vacant(on, cell)) {
        cell.col = (cell.col + 1) % on->size.cols;
        // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): a side is at least 1
        cell.row = (cell.row + (cell.col == 0)) % on->size.rows;
    }
    return cell;
}

/* Forces cells, and opens each other cell that is neither terrain nor a mark that `quota` still
 * allows. `quota` counts down. */
static void tidy(const board *on, uint32_t quota[MOST_MARKS]) {
    const grid_rules *rules = on->rules;
    for (fb_cell at = {0, 0}; at.row < on->size.rows; at.row++) {
        for (at.col = 0; at.col < on->size.cols; at.col++) {
            uint32_t forced = forced_value(rules, on->size, at), kind = 0;
            if (forced != NOT_FORCED) {
                set_cell(&on->grid, at.row, at.col, forced);
                continue;
            }
            uint32_t value = value_at(on, at);
            if (is_terrain(rules, value)) {
                continue;
            }
            while (kind < rules->mark_count && !span_holds(rules->marks[kind].values, value)) {
                kind++;
            }
            if (kind < rules->mark_count && quota[kind] > 0) {
                quota[kind]--;
            } else {
                set_cell(&on->grid, at.row, at.col, rules->open.first);
            }
        }
    }
}

void force_cells(fb_case *instance) {
    const board on = board_of(instance);
    uint32_t quota[MOST_MARKS];
    memset(quota, 0xFF, sizeof quota);
    tidy(&on, quota);
}

static void put_mark(const board *on, fb_cell cell, uint32_t kind, random_stream *random) {
    const value_span values = on->rules->marks[kind].values;
    set_cell(&on->grid, cell.row, cell.col, values.first + random_below(random, values.count));
}

/* Gives each kind its least, then shares out the cells that remain. Returns the total. */
static uint32_t allot(const board *on, const uint32_t *wanted, uint32_t *counts) {
    const grid_rules *rules = on->rules;
    uint32_t cells = free_cell_count(rules, on->size);
    uint32_t spare = cells - (uint32_t)cells_needed(rules, on->size);
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        counts[kind] = beyond_corners(rules, on->size, kind, rules->marks[kind].least);
    }
    for (uint32_t pass = 0; pass < 2; pass++) {
        for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
            uint32_t more =
                smaller(beyond_corners(rules, on->size, kind, wanted[kind]) - counts[kind],
                        pass == 0 ? spare / (rules->mark_count - kind) : spare);
            counts[kind] += more;
            spare -= more;
        }
    }
    return cells - spare;
}

/* Selection sampling: each candidate cell is taken with the chance (marks left) / (cells left).
 * The candidates are the open cells if there are enough, so that the shape's walls stand. */
static void scatter(const board *on, uint32_t *counts, uint32_t left, bool together,
                    random_stream *random) {
    uint32_t vacant = 0, open = 0;
    for (fb_cell at = {0, 0}; at.row < on->size.rows; at.row++) {
        for (at.col = 0; at.col < on->size.cols; at.col++) {
            vacant += is_vacant(on, at);
            open += is_vacant(on, at) && span_holds(on->rules->open, value_at(on, at));
        }
    }
    bool open_only = open >= left && !together;
    uint32_t candidates = open_only ? open : vacant;
    for (uint32_t cell = 0; left > 0; cell++) {
        fb_cell at = {cell / on->size.cols, cell % on->size.cols};
        if (!is_vacant(on, at) || (open_only && !span_holds(on->rules->open, value_at(on, at)))) {
            continue;
        }
        uint32_t draw = random_below(random, together ? left : candidates--), kind = 0;
        if (draw < left) {
            while (draw >= counts[kind]) {
                draw -= counts[kind++];
            }
            put_mark(on, at, kind, random);
            counts[kind]--;
            left--;
        }
    }
}

static void wall_in(const board *on, fb_cell cell) {
    for (uint32_t direction = 0; direction < 4; direction++) {
        fb_cell next = cell_towards(cell, heading_of(direction), 1);
        if (next.row < on->size.rows && next.col < on->size.cols && is_vacant(on, next)) {
            set_cell(&on->grid, next.row, next.col, on->rules->solid.first);
        }
    }
}

void place_marks(fb_case *instance, const mark_layout *layout, random_stream *random) {
    const board on = board_of(instance);
    uint32_t counts[MOST_MARKS] = {0};
    tidy(&on, counts);
    uint32_t left = allot(&on, layout->counts, counts), leaders = smaller(left, 2);
    fb_cell anchors[2] = {layout->anchors[0], layout->anchors[1]};
    for (uint32_t i = 0, kind = 0; i < leaders; i++, left--) {
        while (counts[kind % on.rules->mark_count] == 0) {
            kind++;
        }
        anchors[i] = next_vacant(&on, anchors[i]);
        put_mark(&on, anchors[i], kind % on.rules->mark_count, random);
        counts[kind++ % on.rules->mark_count]--;
    }
    if (layout->cast == CAST_WALLED_IN) {
        wall_in(&on, anchors[random_below(random, larger(leaders, 1))]);
    }
    if (left > 0) {
        scatter(&on, counts, left, layout->cast == CAST_TOGETHER, random);
    }
}

static void bring_back(const fb_case *source, const reshaping *change, fb_case *result,
                       value_span values, uint32_t missing) {
    const board old = board_of(source), on = board_of(result);
    for (fb_cell at = {0, 0}; at.row < old.size.rows && missing > 0; at.row++) {
        for (at.col = 0; at.col < old.size.cols && missing > 0; at.col++) {
            if (!span_holds(values, value_at(&old, at))) {
                continue;
            }
            fb_cell to = move_cell(change, &result->input.grid, at);
            if (!span_holds(values, value_at(&on, to))) {
                to = next_vacant(&on, to);
                set_cell(&on.grid, to.row, to.col, value_at(&old, at));
                missing--;
            }
        }
    }
    for (fb_cell to = {0, 0}; missing > 0; missing--) {
        to = next_vacant(&on, to);
        set_cell(&on.grid, to.row, to.col, values.first);
    }
}

void restore_marks(const fb_case *source, const reshaping *change, fb_case *result) {
    const board on = board_of(result);
    const grid_rules *rules = on.rules;
    uint32_t wanted[MOST_MARKS] = {0}, counts[MOST_MARKS] = {0};
    force_cells(result);
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        const mark_rule *mark = &rules->marks[kind];
        wanted[kind] = larger(mark->least, smaller(mark->most, count_marks(result, kind)));
    }
    allot(&on, wanted, counts);
    tidy(&on, counts);
    for (uint32_t kind = 0; kind < rules->mark_count; kind++) {
        bring_back(source, change, result, rules->marks[kind].values, counts[kind]);
    }
}
