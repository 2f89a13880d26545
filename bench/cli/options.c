#include "bench/cli/options.h"

#include "bench/base/arguments.h"
#include "bench/base/diagnostics.h"

#include <float.h>
#include <string.h>

/* ---- Cases and variants ---- */

static void add_number(const command_option *option, number_list *list, uint64_t number) {
    list->count = option->single ? 0 : list->count;
    number_list_add(list, (uint32_t)number);
}

static void take_threads(const command_option *option, const char *text, void *list) {
    add_number(option, list, parse_whole(option->name, text, 1, FB_MAX_THREADS));
}

static void take_isa(const command_option *option, const char *text, void *list) {
    add_number(option, list, parse_isa(text));
}

static void take_connectivity(const command_option *option, const char *text, void *field) {
    selection *chosen = field;
    static const char *const known[] = {"4", "8", "6", "18", "26"};
    size_t index = 0;
    while (strcmp(text, known[index]) != 0) {
        if (++index == COUNT_OF(known)) {
            die(EXIT_USAGE,
                "--connectivity: found '%s', expected 4 or 8, or for a volume 6, 18 or 26", text);
        }
    }
    add_number(option, &chosen->connectivities, parse_whole(option->name, text, 0, UINT32_MAX));
    chosen->reading.connectivity = chosen->connectivities.items[0];
}

static void take_size(const command_option *option, const char *text, void *field) {
    size_list *sizes = field;
    sizes->count = option->single ? 0 : sizes->count;
    size_list_add(sizes, parse_size(text));
}

const command_option pattern_option = {
    "pattern",
    "P",
    "`NAME` or `NAME:KEY=VALUE,...`: see `floodbench list patterns`.",
    INTO(selection, patterns),
    .list_value = "P,..",
    .split = split_patterns};

const command_option input_option = {
    "input", "FILE",
    "An input, map or image of your own, or a folder of them: a data set or a test set. May be "
    "repeated.",
    INTO(selection, inputs)};

const command_option size_option = {
    "size",
    "RxC",
    "Rows and columns, or for a volume of `label`, `LAYERSxROWSxCOLS`.",
    PARSED_INTO(selection, sizes, take_size),
    .list_value = "RxC,..",
    .split = split_commas};

const command_option seed_option = {"seed", "N", "The seed of the random choices. Default: 1.",
                                    INTO(selection, seed)};

const command_option connectivity_option = {
    "connectivity",
    "4|8|6|18|26",
    "`label`: with 8, cells that share only a corner touch too. In a volume, cells touch at faces "
    "(6), also at edges (18), or also at corners (26).",
    .parse = take_connectivity,
    .list_value = "4|8|6|18|26,..",
    .split = split_commas};

const command_option binary_option = {
    "binary", NULL,
    "`label`: leave out the many-valued patterns, and give a file's foreground one value.",
    INTO(selection, binary)};

const command_option variant_option = {"variant",
                                       "V",
                                       "A solver by name: see `floodbench list variants`. "
                                       "`V:name=N,KEY=VALUE` renames it and passes it parameters.",
                                       INTO(selection, variants),
                                       .list_value = "V,..",
                                       .split = split_patterns};

const command_option plugin_option = {
    "plugin", "FILE.so",
    "Load a variant of your own. `FILE.so:name=N,KEY=VALUE` renames it and passes it parameters. "
    "May be repeated.",
    INTO(selection, plugins)};

const command_option threads_option = {"threads",
                                       "N",
                                       "The most threads that a variant may use.",
                                       PARSED_INTO(selection, threads, take_threads),
                                       .list_value = "N,..",
                                       .split = split_commas};

const command_option isa_option = {"isa",
                                   "SET",
                                   "The instruction set, such as `portable` or `avx2`.",
                                   PARSED_INTO(selection, isas, take_isa),
                                   .list_value = "SET,..",
                                   .split = split_commas};

/* ---- Reading ---- */

static void set_one_of(fb_read_options *read, uint32_t flag, uint32_t choices, const char *names) {
    if (read->flags & choices & ~flag) {
        die(EXIT_USAGE, "give only one of %s", names);
    }
    read->flags |= flag;
}

/* The row's `least` holds its flag. */
static void take_reading_flag(const command_option *option, const char *text, void *field) {
    static const struct {
        uint32_t flags;
        const char *names;
    } choices[] = {{FB_READ_THRESHOLD | FB_READ_VALUES | FB_READ_NONZERO,
                    "--threshold, --values and --nonzero"},
                   {FB_READ_HEADER | FB_READ_NO_HEADER, "--header and --no-header"},
                   {FB_READ_INDEX | FB_READ_NO_INDEX, "--index and --no-index"}};
    fb_read_options *read = field;
    const uint32_t flag = (uint32_t)option->least;
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (flag & choices[i].flags) {
            set_one_of(read, flag, choices[i].flags, choices[i].names);
        }
    }
    read->flags |= flag;
    if (flag == FB_READ_THRESHOLD) {
        read->threshold = parse_real(option->name, text, -DBL_MAX, DBL_MAX);
    }
}

static void take_cells(const command_option *option, const char *text, void *field) {
    fb_read_options *read = field;
    const uint32_t flag = (uint32_t)option->least;
    if (read->background && (read->flags & FB_READ_FOREGROUND) != flag) {
        die(EXIT_USAGE, "give only one of --background and --foreground");
    }
    if (read->background && strcmp(read->background, text) != 0) {
        die(EXIT_USAGE, "give --%s once, with all its cells", option->name);
    }
    read->background = text;
    read->flags |= flag;
}

#define READING(parser, flag, ...)                                                                 \
    {                                                                                              \
        .shared = &(const command_option) {                                                        \
            __VA_ARGS__, PARSED_INTO(selection, reading.read, parser), .least = (flag)             \
        }                                                                                          \
    }

const command_option reading_options[] = {
    READING(take_reading_flag, FB_READ_VALUES, "values", NULL,
            "Keep the stored values: 0 is background, and only equal cells join. The default for "
            "label images, arrays and tables of numbers."),
    READING(take_reading_flag, FB_READ_NONZERO, "nonzero", NULL,
            "Every stored value but 0 is the same foreground."),
    READING(take_reading_flag, FB_READ_THRESHOLD, "threshold", "X",
            "The least value that is foreground: a luma from 0 to 255, or a stored number such as "
            "0.5. Default: the file's content decides."),
    READING(take_reading_flag, FB_READ_INVERT, "invert", NULL,
            "Swap foreground and background, in all but text of characters."),
    READING(take_cells, 0, "background", "N,..",
            "The cells that are background: numbers or `#RRGGBB` colours with commas between, or "
            "for text of characters, those characters. Default: `0`."),
    READING(take_cells, FB_READ_FOREGROUND, "foreground", "N,..",
            "The only cells that are foreground, given in the same way."),
    READING(take_reading_flag, FB_READ_HEADER, "header", NULL,
            "A table's first row names its columns."),
    READING(take_reading_flag, FB_READ_NO_HEADER, "no-header", NULL,
            "A table's first row holds cells."),
    READING(take_reading_flag, FB_READ_INDEX, "index", NULL,
            "A table's first column names its rows."),
    READING(take_reading_flag, FB_READ_NO_INDEX, "no-index", NULL,
            "A table's first column holds cells."),
    {.shared = &(const command_option){"page", "N",
                                       "Read only slice N of a volume or a stack, counted from 1.",
                                       INTO(selection, reading.read.page), .least = 1}},
    READING(take_reading_flag, FB_READ_VOLUME, "volume", NULL,
            "Read as a volume what might also be colours or channels, such as an array whose last "
            "axis has 3 or 4 items."),
    {0}};
