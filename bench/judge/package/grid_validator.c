/* An input validator for a grid problem. It reads a case on standard input, and exits with 42 if
 * that has the exact format and keeps `rules`, at the end of this file, or else with 43. Two
 * arguments, if given, are the most rows and columns of a subtask. */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ACCEPTED = 42, REJECTED = 43, MOST_MARKS = 16, NONE = -1 };
/* The fields before ROWS are the header's other numbers. */
enum { ROWS = 8, COLS, GRIDS, FIELD_COUNT };

/* Both ends are included. */
typedef struct range {
    long long least, most;
} range;

/* Some text, then a field. The last piece has the field NONE. */
typedef struct piece {
    const char *text;
    int field;
} piece;

/* The cells' texts are numbered. These are one text, or else a range of numbers or characters. */
typedef struct spelling {
    enum { END, TEXT, NUMBERS, CHARACTERS } kind;
    const char *text;
    range covers;
    long long first_value;
} spelling;

typedef struct mark {
    range values, count;
} mark;

typedef struct problem_rules {
    const piece *opening, *header, *closing;
    range fields[FIELD_COUNT];
    bool square;
    const char *separator;
    int cell_width; /* in characters, if the separator is empty */
    const spelling *spellings;
    range open, solid;
    int mark_count;
    mark marks[MOST_MARKS];
    long long first, last, border; /* the values forced there, or NONE */
    enum { APART, MARKS_JOINED, ALL_JOINED } connected;
    long long most_cells; /* in all grids together; 0 for no limit */
    long long
        most_steps; /* if not 0, a start cell and a walk of U, D, L, R and W follow the grid */
} problem_rules;

extern const problem_rules rules;

static const char *input, *at, *end;

static void require(bool condition, const char *expected) {
    if (!condition) {
        long line = 1;
        for (const char *next = input; next < at; next++) {
            line += *next == '\n';
        }
        fprintf(stderr, "line %ld: expected %s\n", line, expected);
        exit(REJECTED);
    }
}

static void *resize(void *memory, size_t size) {
    memory = realloc(memory, size);
    if (!memory) {
        abort();
    }
    return memory;
}

static bool holds(range allowed, long long value) {
    return allowed.least <= value && value <= allowed.most;
}

/* ---- Text. A `take` returns whether the input goes on with what it looks for. ---- */

static bool take_text(const char *text) {
    const bool found = strncmp(at, text, strlen(text)) == 0;
    at += found ? strlen(text) : 0;
    return found;
}

/* The length of the number that starts there, as a program would print it, or 0. */
static size_t scan_number(const char *text, const char *limit, long long *number) {
    char digits[24] = "", printed[24];
    size_t length = 0;
    while (text + length < limit && length < 20 &&
           (text[length] == '-' ? length == 0 : text[length] >= '0' && text[length] <= '9')) {
        digits[length] = text[length];
        length++;
    }
    *number = strtoll(digits, NULL, 10);
    snprintf(printed, sizeof printed, "%lld", *number);
    return strcmp(digits, printed) == 0 ? length : 0;
}

/* Narrows the range to the number, so that a second mention must agree. */
static bool take_number(range *allowed) {
    long long number;
    const size_t length = scan_number(at, end, &number);
    if (length == 0 || !holds(*allowed, number)) {
        return false;
    }
    at += length;
    *allowed = (range){number, number};
    return true;
}

static bool take_pieces(const piece *next, range *fields) {
    for (; take_text(next->text); next++) {
        if (next->field == NONE || !take_number(&fields[next->field])) {
            return next->field == NONE;
        }
    }
    return false;
}

/* ---- Grids ---- */

static long long read_cell(void) {
    const char *start = at;
    for (int characters = 0; at < end && !strchr("\r\n", *at) && *at != *rules.separator; at++) {
        if ((*at & 0xC0) != 0x80 && characters++ == rules.cell_width && !*rules.separator) {
            break;
        }
    }
    const size_t length = (size_t)(at - start);
    for (const spelling *next = rules.spellings; length > 0 && next->kind != END; next++) {
        long long found = next->kind == CHARACTERS ? *start : 0;
        const bool fits = next->kind == NUMBERS      ? scan_number(start, at, &found) == length
                          : next->kind == CHARACTERS ? length == 1
                                                     : strlen(next->text) == length &&
                                                           memcmp(next->text, start, length) == 0;
        if (fits && holds(next->covers, found)) {
            return next->first_value + found - next->covers.least;
        }
    }
    return NONE;
}

static long long forced_value(long long row, long long col, long long rows, long long cols) {
    const bool top = row == 0, bottom = row == rows - 1, left = col == 0, right = col == cols - 1;
    return top && left && rules.first != NONE      ? rules.first
           : bottom && right && rules.last != NONE ? rules.last
           : top || bottom || left || right        ? rules.border
                                                   : NONE;
}

typedef enum cell_role { BLOCKED, PASSABLE, MUST_JOIN } cell_role;

static cell_role role_of(long long value, bool forced_corner) {
    const bool open = holds(rules.open, value);
    if (!open && (holds(rules.solid, value) || value == rules.border)) {
        return BLOCKED;
    }
    return rules.connected == ALL_JOINED || !open || forced_corner ? MUST_JOIN : PASSABLE;
}

/* Floods from the first cell that must be joined, and then finds no other. */
static void require_connection(char *roles, long long rows, long long cols) {
    const size_t area = (size_t)(rows * cols);
    const char *first = memchr(roles, MUST_JOIN, area);
    require(first || rules.connected != ALL_JOINED, "an open cell");
    long long *stack = resize(NULL, area * sizeof *stack), count = 0;
    if (first) {
        roles[stack[count++] = first - roles] = BLOCKED;
    }
    while (count > 0) {
        const long long cell = stack[--count];
        const long long sides[] = {cell - cols, cell + cols, cell % cols ? cell - 1 : NONE,
                                   (cell + 1) % cols ? cell + 1 : NONE};
        for (int side = 0; side < 4; side++) {
            if (sides[side] >= 0 && sides[side] < rows * cols && roles[sides[side]] != BLOCKED) {
                roles[stack[count++] = sides[side]] = BLOCKED;
            }
        }
    }
    free(stack);
    require(!memchr(roles, MUST_JOIN, area), "connected cells");
}

static void read_cells(long long rows, long long cols) {
    require(rows * cols <= end - at, "more cells");
    char *roles = resize(NULL, (size_t)(rows * cols));
    long long counts[MOST_MARKS] = {0};
    for (long long cell = 0; cell < rows * cols; cell++) {
        const long long value = read_cell();
        const long long forced = forced_value(cell / cols, cell % cols, rows, cols);
        bool known = holds(rules.open, value) || holds(rules.solid, value);
        for (int kind = 0; kind < rules.mark_count; kind++) {
            counts[kind] += holds(rules.marks[kind].values, value);
            known |= holds(rules.marks[kind].values, value);
        }
        require(forced == NONE ? known : value == forced, "another cell");
        require(take_text((cell + 1) % cols ? rules.separator : "\n"), "a separator or a line end");
        roles[cell] = (char)role_of(value, (cell == 0 && rules.first != NONE) ||
                                               (cell == rows * cols - 1 && rules.last != NONE));
    }
    for (int kind = 0; kind < rules.mark_count; kind++) {
        require(holds(rules.marks[kind].count, counts[kind]), "another number of marks");
    }
    if (rules.connected != APART) {
        require_connection(roles, rows, cols);
    }
    free(roles);
}

static void read_walk(long long rows, long long cols) {
    range start_row = {1, rows}, start_col = {1, cols};
    require(take_number(&start_row) && take_text(" ") && take_number(&start_col) && take_text("\n"),
            "a start on the grid");
    const long long steps = (long long)strspn(at, "UDLRW");
    require(steps <= rules.most_steps, "fewer steps");
    long long row = start_row.least, col = start_col.least;
    for (const char *last = at + steps; at < last; at++) {
        row += (*at == 'D') - (*at == 'U');
        col += (*at == 'R') - (*at == 'L');
        require(row >= 1 && row <= rows && col >= 1 && col <= cols, "a step on the grid");
    }
    require(take_text("\n") || steps == 0, "a step or a line end");
}

/* Returns its number of cells. */
static long long read_grid(const range *limits) {
    range fields[FIELD_COUNT];
    memcpy(fields, limits, sizeof fields);
    require(take_pieces(rules.header, fields), "a header within the limits");
    long long rows = fields[ROWS].most, cols = fields[COLS].most;
    if (rules.square) { /* the side that was not read is still at its most */
        rows = cols = rows < cols ? rows : cols;
    }
    read_cells(rows, cols);
    if (rules.most_steps > 0) {
        read_walk(rows, cols);
    }
    return rows * cols;
}

static bool only_closing_is_left(long long grids) {
    const char *start = at;
    range fields[FIELD_COUNT] = {[GRIDS] = {grids, grids}};
    const bool closed = take_pieces(rules.closing, fields) && at == end;
    at = start;
    return closed;
}

static void read_input(void) {
    char *text = NULL;
    size_t size = 0;
    for (size_t room = 1 << 16; !text || (!feof(stdin) && !ferror(stdin)); room *= 2) {
        text = resize(text, room + 1);
        size += fread(text + size, 1, room - size, stdin);
    }
    text[size] = '\0';
    input = at = text;
    end = text + size;
}

int main(int argc, char **argv) {
    range fields[FIELD_COUNT];
    memcpy(fields, rules.fields, sizeof fields);
    if (argc == 3) {
        fields[ROWS].most = strtoll(argv[1], NULL, 10);
        fields[COLS].most = strtoll(argv[2], NULL, 10);
    }
    read_input();
    require(take_pieces(rules.opening, fields), "the opening");
    long long grids = 0, cells = 0;
    while (grids < fields[GRIDS].least ||
           (grids < fields[GRIDS].most && !only_closing_is_left(grids))) {
        cells += read_grid(fields);
        grids++;
    }
    require(only_closing_is_left(grids), "the end of the input");
    require(rules.most_cells == 0 || cells <= rules.most_cells, "fewer cells in all");
    return ACCEPTED;
}
