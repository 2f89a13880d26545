/* NumPy's .npy: a magic string, a version, the length of a header, the header, which is a Python
 * dictionary as text, and then the items. */
#include "formats/raster/array.h"

#define MAGIC "\x93NUMPY"
/* A comment in the header, by which a label map is known to be a volume, where its shape is not
 * enough. */
#define LABEL_MAP "# floodbench labels"

enum { VERSION_AT = sizeof MAGIC - 1, LENGTH_AT = VERSION_AT + 2, MOST_AXES = 64 };

typedef struct array {
    fb_line type; /* such as <i4; empty for a record */
    bool fortran_order, label_map;
    uint64_t sides[MOST_AXES];
    size_t axes;
    fb_line shape;
} array;

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, MAGIC);
}

static bool may_be_colours(uint64_t side) {
    return side == 3 || side == 4;
}

static void skip_spaces(fb_line *header) {
    while (header->next < header->end && (*header->next == ' ' || *header->next == '\n')) {
        header->next++;
    }
}

/* Takes the token and the spaces after it, if it is next. */
static bool take(fb_line *header, const char *token) {
    const size_t length = strlen(token);
    if ((size_t)(header->end - header->next) < length || memcmp(header->next, token, length) != 0) {
        return false;
    }
    header->next += length;
    skip_spaces(header);
    return true;
}

static bool take_string(fb_line *header, fb_line *string) {
    if (header->next == header->end || (*header->next != '\'' && *header->next != '"')) {
        return false;
    }
    string->next = header->next + 1;
    string->end = memchr(string->next, *header->next, (size_t)(header->end - string->next));
    if (!string->end) {
        return false;
    }
    header->next = string->end + 1;
    skip_spaces(header);
    return true;
}

static bool take_shape(fb_line *header, array *found) {
    found->shape.next = header->next;
    found->axes = 0;
    if (!take(header, "(")) {
        return false;
    }
    for (fb_number side; found->axes < MOST_AXES && fb_take_number(header, &side);) {
        found->sides[found->axes++] = (uint64_t)side.value;
        take(header, "L"); /* Python 2's long integers */
        skip_spaces(header);
        if (side.value < 0) {
            return false;
        }
        if (!take(header, ",")) {
            break;
        }
    }
    found->shape.end = header->next + (header->next < header->end);
    return take(header, ")");
}

static bool is_key(fb_line key, const char *name) {
    return take(&key, name) && key.next == key.end;
}

/* Stops early, with an empty type, at the list that describes a record. */
static bool take_dictionary(fb_line header, array *found) {
    bool has_order = false, valid = take(&header, "{");
    for (fb_line key; valid && take_string(&header, &key); take(&header, ",")) {
        valid = take(&header, ":");
        if (is_key(key, "descr")) {
            if (take(&header, "[")) {
                found->type = (fb_line){header.next, header.next};
                return valid;
            }
            valid &= take_string(&header, &found->type);
        } else if (is_key(key, "fortran_order")) {
            found->fortran_order = take(&header, "True");
            has_order = found->fortran_order || take(&header, "False");
        } else {
            valid &= is_key(key, "shape") && take_shape(&header, found);
        }
    }
    valid = valid && take(&header, "}");
    found->label_map = take(&header, LABEL_MAP);
    return valid && found->type.next && has_order && found->shape.next;
}

/* Leaves `file` at the items. */
static fb_status read_header(fb_text *file, array *found, fb_reading *reading) {
    const size_t size = fb_bytes_left(*file);
    const uint8_t version = size > VERSION_AT ? file->next[VERSION_AT] : 1;
    if (version < 1 || version > 3) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found version %d of the .npy format, expected 1, 2 or 3", version);
    }
    const size_t start = LENGTH_AT + (version == 1 ? 2 : 4);
    size_t length = 0;
    for (size_t at = start; size >= start && at-- > LENGTH_AT;) {
        length = length << 8 | file->next[at];
    }
    if (size < start || size - start < length) {
        return FB_REJECT_DAMAGED(reading, "NumPy array", "the header is cut short");
    }
    const fb_line header = {file->next + start, file->next + start + length};
    file->next = header.end;
    return take_dictionary(header, found)
               ? FB_OK
               : FB_REJECT_DAMAGED(reading, "NumPy array", "the header can't be understood");
}

static fb_status choose_layout(fb_line type, fb_pixel_layout *layout, fb_error *error) {
    static const struct {
        const char *code;
        fb_sample_kind kind;
    } types[] = {{"b1", FB_BOOL},     {"u1", FB_UNSIGNED}, {"u2", FB_UNSIGNED}, {"u4", FB_UNSIGNED},
                 {"u8", FB_UNSIGNED}, {"i1", FB_SIGNED},   {"i2", FB_SIGNED},   {"i4", FB_SIGNED},
                 {"i8", FB_SIGNED},   {"f2", FB_FLOAT},    {"f4", FB_FLOAT},    {"f8", FB_FLOAT}};
    fb_line code = type;
    *layout = (fb_pixel_layout){.samples = 1, .array = true, .big_endian = take(&code, ">")};
    if (!layout->big_endian && !take(&code, "<") && !take(&code, "|")) {
        take(&code, "=");
    }
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (is_key(code, types[i].code)) {
            layout->kind = types[i].kind;
            layout->bits = 8U * (uint32_t)(types[i].code[1] - '0');
            return FB_OK;
        }
    }
    return FB_FAIL(error, FB_ERROR_INPUT, "found an array of %s, expected bool, integers or floats",
                   type.next == type.end ? "records"
                   : take(&code, "O")    ? "pickled objects"
                                         : fb_quote(type.next, type.end).text);
}

/* Drops sides of length 1, from the first on, until two are left, or three of a known volume.
 * One side alone is a row. */
static fb_status choose_sides(const array *found, fb_reading *reading, uint64_t sides[3]) {
    const bool volume = found->label_map || (reading->options.flags & FB_READ_VOLUME);
    size_t axes = found->axes;
    sides[0] = sides[1] = sides[2] = 1;
    for (size_t axis = 0; axis < found->axes; axis++) {
        if (axes > 2U + volume && found->sides[axis] == 1) {
            axes--;
        } else {
            sides[0] = sides[1];
            sides[1] = sides[2];
            sides[2] = found->sides[axis];
        }
    }
    const fb_phrase shape = fb_quote(found->shape.next, found->shape.end);
    if (axes > 3 || axes == 0) {
        return FB_FAIL(
            reading->error, FB_ERROR_INPUT,
            "found a %zuD array of shape %s, expected a 2D or 3D one%s", found->axes, shape.text,
            axes ? ": a further axis is time or channels, so save one of those alone" : "");
    }
    if (axes == 3 && may_be_colours(sides[2]) && !volume) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found an array of shape %s, whose last axis may be colours, expected an "
                       "option: --volume reads it as a volume; save a colour image as PNG or TIFF",
                       shape.text);
    }
    return FB_OK;
}

static fb_status read_npy(fb_text file, fb_reading *reading) {
    array found = {0};
    fb_array items = {.name = "array"};
    fb_status status = read_header(&file, &found, reading);
    status = status == FB_OK ? choose_layout(found.type, &items.layout, reading->error) : status;
    status = status == FB_OK ? choose_sides(&found, reading, items.sides) : status;
    items.fortran_order = found.fortran_order;
    return status == FB_OK ? fb_read_array(file, &items, reading) : status;
}

/* Version 1.0, with the header padded so that the items are aligned. */
static fb_status write_npy(fb_output *output, const fb_grid *grid, const fb_answer *answer,
                           fb_error *error) {
    (void)error;
    enum { PREFIX_SIZE = 10, HEADER_SIZE = 128 - PREFIX_SIZE };
    static const uint8_t prefix[PREFIX_SIZE] = {0x93, 'N', 'U', 'M',         'P',
                                                'Y',  1,   0,   HEADER_SIZE, 0};
    const bool volume = grid->layers > 1;
    char header[HEADER_SIZE], layers[16] = "";
    if (volume) {
        snprintf(layers, sizeof layers, "%" PRIu32 ", ", grid->layers);
    }
    int length = snprintf(
        header, sizeof header,
        "{'descr': '%ci4', 'fortran_order': False, 'shape': (%s%" PRIu32 ", %" PRIu32 "), }%s",
        FB_NATIVE_BIG_ENDIAN ? '>' : '<', layers, grid->rows, grid->cols,
        volume && (may_be_colours(grid->cols) || grid->rows == 1 || grid->cols == 1) ? LABEL_MAP
                                                                                     : "");
    fb_output_bytes(output, prefix, sizeof prefix);
    fb_output_bytes(output, header, (size_t)length);
    while (++length <= HEADER_SIZE) {
        fb_output_byte(output, length < HEADER_SIZE ? ' ' : '\n');
    }
    for (size_t row = 0; row < fb_shape_rows(fb_grid_shape(grid)); row++) {
        fb_output_bytes(output, fb_labels_of_row(grid, answer, row),
                        grid->cols * sizeof *answer->labels);
    }
    return FB_OK;
}

const fb_format fb_npy_format = {.name = "a NumPy array",
                                 .probe = probe,
                                 .read = read_npy,
                                 .ending = ".npy",
                                 .label_format = FB_LABELS_NPY,
                                 .write = write_npy};
