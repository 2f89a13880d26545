/* A label map as a baseline TIFF: one directory, then one strip of 16 or 32 bits a cell. That needs
 * no library, so every build writes it, and to a pipe too. */
#include "formats/tiff/decoder.h"

typedef struct entry {
    uint16_t tag, type;
    uint32_t count, value; /* the value is an offset, if it needs over four bytes */
} entry;

enum { TEXT = 2, SHORT = 3, LONG = 4, FRACTION = 5, ENTRIES = 13 };

typedef struct __attribute__((packed)) opening {
    char signature[4];
    uint32_t directory_at;
    uint16_t entry_count;
    entry entries[ENTRIES];
    uint32_t next_directory_at;
    uint32_t resolution[2];
    char description[sizeof FB_TIFF_LABEL_MAP];
} opening;

fb_status fb_write_tiff(fb_output *output, const fb_grid *grid, const fb_answer *answer,
                        fb_error *error) {
    const size_t width = answer->regions <= UINT16_MAX ? 2 : 4;
    const uint64_t size = (uint64_t)grid->rows * grid->cols * width;
    if (size > UINT32_MAX - sizeof(opening)) {
        return FB_FAIL(error, FB_ERROR_LIMIT,
                       "the label map is past a TIFF's limit of 4 GB; write it as .npy");
    }
    const opening start = {
        .signature = "II*",
        .directory_at = offsetof(opening, entry_count),
        .entry_count = ENTRIES,
        .entries =
            {
                {256, LONG, 1, grid->cols},           /* ImageWidth */
                {257, LONG, 1, grid->rows},           /* ImageLength */
                {258, SHORT, 1, 8 * (uint32_t)width}, /* BitsPerSample */
                {259, SHORT, 1, 1},                   /* Compression: none */
                {262, SHORT, 1, 1},                   /* PhotometricInterpretation: 0 is black */
                {270, TEXT, sizeof start.description, offsetof(opening, description)},
                {273, LONG, 1, sizeof start},                      /* StripOffsets */
                {277, SHORT, 1, 1},                                /* SamplesPerPixel */
                {278, LONG, 1, grid->rows},                        /* RowsPerStrip */
                {279, LONG, 1, (uint32_t)size},                    /* StripByteCounts */
                {282, FRACTION, 1, offsetof(opening, resolution)}, /* XResolution */
                {283, FRACTION, 1, offsetof(opening, resolution)}, /* YResolution */
                {296, SHORT, 1, 1},                                /* ResolutionUnit: none */
            },
        .resolution = {1, 1},
        .description = FB_TIFF_LABEL_MAP,
    };
    fb_output_bytes(output, &start, sizeof start);
    for (size_t row = 0; row < grid->rows && !output->failure; row++) {
        for (size_t col = 0; col < grid->cols; col++) {
            uint8_t *out = fb_output_reserve(output, sizeof *answer->labels);
            memcpy(out, &answer->labels[row * answer->stride + col], sizeof *answer->labels);
            fb_output_advance(output, out + width);
        }
    }
    return FB_OK;
}
