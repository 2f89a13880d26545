/* A label map as a baseline TIFF: for each layer a directory, then one strip of 16 or 32 bits a
 * cell. That needs no library, so every build writes it, and to a pipe too. */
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

/* What comes before a layer's cells, at the offset `at`. Only the first one's header is used. */
static void write_opening(fb_output *output, const fb_grid *grid, uint32_t width, uint32_t at,
                          bool last) {
    const uint32_t size = grid->rows * grid->cols * width;
    const opening start = {
        .signature = "II*",
        .directory_at = offsetof(opening, entry_count),
        .entry_count = ENTRIES,
        .entries =
            {
                {256, LONG, 1, grid->cols}, /* ImageWidth */
                {257, LONG, 1, grid->rows}, /* ImageLength */
                {258, SHORT, 1, 8 * width}, /* BitsPerSample */
                {259, SHORT, 1, 1},         /* Compression: none */
                {262, SHORT, 1, 1},         /* PhotometricInterpretation: 0 is black */
                {270, TEXT, sizeof start.description,
                 at + (uint32_t)offsetof(opening, description)},
                {273, LONG, 1, at + (uint32_t)sizeof start}, /* StripOffsets */
                {277, SHORT, 1, 1},                          /* SamplesPerPixel */
                {278, LONG, 1, grid->rows},                  /* RowsPerStrip */
                {279, LONG, 1, size},                        /* StripByteCounts */
                {282, FRACTION, 1, at + (uint32_t)offsetof(opening, resolution)}, /* XResolution */
                {283, FRACTION, 1, at + (uint32_t)offsetof(opening, resolution)}, /* YResolution */
                {296, SHORT, 1, 1}, /* ResolutionUnit: none */
            },
        .next_directory_at =
            last ? 0
                 : at + (uint32_t)sizeof start + size + (uint32_t)offsetof(opening, entry_count),
        .resolution = {1, 1},
        .description = FB_TIFF_LABEL_MAP,
    };
    fb_output_bytes(output, &start, sizeof start);
}

fb_status fb_write_tiff(fb_output *output, const fb_grid *grid, const fb_answer *answer,
                        fb_error *error) {
    const uint32_t width = answer->regions <= UINT16_MAX ? 2 : 4;
    const size_t layers = fb_grid_shape(grid).layers;
    const uint64_t page = sizeof(opening) + (uint64_t)grid->rows * grid->cols * width;
    if (layers * page > UINT32_MAX) {
        return FB_FAIL(error, FB_ERROR_LIMIT,
                       "the label map is past a TIFF's limit of 4 GB; write it as .npy");
    }
    for (size_t row = 0; row < layers * grid->rows && !output->failure; row++) {
        const size_t layer = row / grid->rows;
        if (row % grid->rows == 0) {
            write_opening(output, grid, width, (uint32_t)(layer * page), layer + 1 == layers);
        }
        const uint32_t *labels = fb_labels_of_row(grid, answer, row);
        for (size_t col = 0; col < grid->cols; col++) {
            uint8_t *out = fb_output_reserve(output, sizeof *labels);
            memcpy(out, &labels[col], sizeof *labels);
            fb_output_advance(output, out + width);
        }
    }
    return FB_OK;
}
