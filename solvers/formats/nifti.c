/* NIfTI-1 and NIfTI-2: a header of fixed fields in either byte order, perhaps extensions, and then
 * the voxels, with the first axis fastest. That axis gives the layers, as in nibabel's array. The
 * orientation in space is left aside, as it is there. */
#include "formats/case.h"
#include "formats/raster/array.h"
#include "formats/raster/steps.h"

#include <math.h>

enum { MOST_AXES = 7, PADDING = 15, MOST_EXTENSIONS = 64 << 20 };

/* Where a version keeps its fields. The voxels' offset is a float in the first version. */
typedef struct version {
    size_t size, magic_at, type_at, sides_at, offset_at, scaling_at;
    size_t side_bytes, real_bytes;
    const char *magic, *magic_of_pair;
} version;

static const version versions[] = {{348, 344, 70, 40, 108, 112, 2, 4, "n+1", "ni1"},
                                   {540, 4, 12, 16, 168, 176, 8, 8, "n+2", "ni2"}};

typedef struct header {
    const uint8_t *bytes;
    const version *fields;
    bool big_endian;
} header;

static bool has_magic(fb_text file, const version *fields, const char *magic) {
    return fb_bytes_left(file) >= fields->magic_at + 4 &&
           memcmp(file.next + fields->magic_at, magic, 4) == 0;
}

static const version *version_of(fb_text file) {
    for (const version *each = versions; each < versions + 2; each++) {
        if (has_magic(file, each, each->magic) || has_magic(file, each, each->magic_of_pair)) {
            return each;
        }
    }
    return NULL;
}

static bool probe(fb_text file) {
    return version_of(file) != NULL;
}

static uint64_t word_at(const header *head, size_t offset, size_t width) {
    uint64_t word;
    fb_load_words(head->bytes + offset, width, head->big_endian, 1, &word);
    return word;
}

static double real_at(const header *head, size_t offset) {
    const size_t width = head->fields->real_bytes;
    return fb_float_of(word_at(head, offset, width), 8 * (uint32_t)width);
}

/* Entry 0 is the number of axes. */
static int64_t side_at(const header *head, size_t entry) {
    const size_t width = head->fields->side_bytes;
    return (int64_t)fb_extend_sign(word_at(head, head->fields->sides_at + entry * width, width),
                                   width);
}

/* A side of length 1 is dropped, as in a NumPy array. */
static fb_status choose_sides(const header *head, fb_reading *reading, uint64_t sides[3]) {
    const int64_t axes = side_at(head, 0);
    if (axes < 1 || axes > MOST_AXES) {
        return FB_REJECT_DAMAGED(reading, "NIfTI file", "its number of axes is impossible");
    }
    sides[0] = sides[1] = sides[2] = 1;
    bool spare = axes >= 3 && !(reading->options.flags & FB_READ_VOLUME);
    for (size_t axis = 1; axis <= (size_t)axes; axis++) {
        const int64_t side = side_at(head, axis);
        if (side < 1) {
            return FB_REJECT_DAMAGED(reading, "NIfTI file", "a side is not positive");
        }
        if (axis > 3 && side > 1) {
            return FB_FAIL(reading->error, FB_ERROR_INPUT,
                           "found a NIfTI file with a further axis of %" PRId64
                           " %s, expected one volume: save one of them alone, as nibabel's "
                           "image.slicer[..., 0] gives it",
                           side, axis == 4 ? "times or channels" : "channels");
        }
        if (spare && side == 1) {
            spare = false;
        } else if (axis <= 3) {
            sides[0] = sides[1];
            sides[1] = sides[2];
            sides[2] = (uint64_t)side;
        }
    }
    return FB_OK;
}

static fb_status choose_layout(const header *head, fb_pixel_layout *layout, fb_error *error) {
    static const struct {
        uint64_t code;
        fb_sample_kind kind;
        uint32_t bits, samples;
    } types[] = {{2, FB_UNSIGNED, 8, 1},   {256, FB_SIGNED, 8, 1},     {512, FB_UNSIGNED, 16, 1},
                 {4, FB_SIGNED, 16, 1},    {768, FB_UNSIGNED, 32, 1},  {8, FB_SIGNED, 32, 1},
                 {1024, FB_SIGNED, 64, 1}, {1280, FB_UNSIGNED, 64, 1}, {16, FB_FLOAT, 32, 1},
                 {64, FB_FLOAT, 64, 1},    {128, FB_UNSIGNED, 8, 3},   {2304, FB_UNSIGNED, 8, 4}};
    const uint64_t code = word_at(head, head->fields->type_at, 2);
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        if (types[i].code == code) {
            *layout = (fb_pixel_layout){.kind = types[i].kind,
                                        .bits = types[i].bits,
                                        .big_endian = head->big_endian,
                                        .samples = types[i].samples,
                                        .colour = types[i].samples > 1,
                                        .alpha = types[i].samples == 4,
                                        .array = types[i].samples == 1};
            return FB_OK;
        }
    }
    return FB_FAIL(error, FB_ERROR_INPUT,
                   "found the NIfTI data type %" PRIu64
                   ", expected integers, floats of 32 or 64 bits, or colours",
                   code);
}

/* A slope of 0 or NaN means that the voxels are stored as they are. */
static fb_status take_scaling(const header *head, fb_array *voxels, fb_reading *reading) {
    const double slope = real_at(head, head->fields->scaling_at);
    const double intercept = real_at(head, head->fields->scaling_at + head->fields->real_bytes);
    if (slope == 0 || !isfinite(slope) || voxels->layout.colour || (slope == 1 && intercept == 0)) {
        return FB_OK;
    }
    voxels->slope = slope;
    voxels->intercept = intercept;
    fb_record(reading, "scaled by its header");
    return isfinite(intercept)
               ? FB_OK
               : FB_REJECT_DAMAGED(reading, "NIfTI file", "its intercept is no number");
}

/* Four bytes follow the header. Some writers leave the offset at 0. */
static fb_status find_voxels(const header *head, fb_text *file, fb_reading *reading) {
    const version *fields = head->fields;
    const double least = (double)fields->size + 4;
    double offset = fields == versions ? real_at(head, fields->offset_at)
                                       : (double)word_at(head, fields->offset_at, 8);
    offset = offset == 0 ? least : offset;
    if (!(offset >= least && offset <= (double)MOST_EXTENSIONS)) {
        return FB_REJECT_DAMAGED(reading, "NIfTI file", "the offset of its voxels is impossible");
    }
    fb_justify_bytes(reading, (uint64_t)offset);
    if ((size_t)offset > fb_bytes_left(*file)) {
        return FB_REJECT_DAMAGED(reading, "NIfTI file", FB_CUT_SHORT);
    }
    file->next += (size_t)offset;
    return FB_OK;
}

static fb_status read_nifti(fb_text file, fb_reading *reading) {
    const header head = {file.next, version_of(file), .big_endian = file.next[0] == 0};
    if (!head.fields || fb_bytes_left(file) < head.fields->size ||
        word_at(&head, 0, 4) != head.fields->size) {
        return FB_REJECT_DAMAGED(reading, "NIfTI file", "its header has the wrong length");
    }
    if (has_magic(file, head.fields, head.fields->magic_of_pair)) {
        return FB_FAIL(reading->error, FB_ERROR_INPUT,
                       "found the .hdr of a NIfTI pair, expected a single file: save it as .nii");
    }
    fb_array voxels = {.name = "volume", .fortran_order = true, .most_padding = PADDING};
    fb_status status = choose_sides(&head, reading, voxels.sides);
    status = status == FB_OK ? choose_layout(&head, &voxels.layout, reading->error) : status;
    status = status == FB_OK ? take_scaling(&head, &voxels, reading) : status;
    status = status == FB_OK ? find_voxels(&head, &file, reading) : status;
    return status == FB_OK ? fb_read_array(file, &voxels, reading) : status;
}

const fb_format fb_nifti_format = {.name = "a NIfTI volume", .probe = probe, .read = read_nifti};
