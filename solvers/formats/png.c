/* PNG through libpng, a row at a time. Chunks that don't bear on the pixels are skipped unread,
 * compressed text among them. */
#include "formats/png_session.h"

#ifdef FLOODBENCH_HAVE_PNG

/* The chunks that are kept: an animation's two, Exif tags, ImageMagick's orientation, and ours. */
static const char kept_chunks[][5] = {"acTL", "fcTL", "eXIf", "orNT", FB_PNG_LABEL_MAP};

typedef struct decoder {
    fb_png_session session;
    png_structp png;
    png_infop info;
    fb_text unread;
    uint8_t *pixels;
    size_t frames;
    fb_raster raster;
} decoder;

static void copy_palette(const decoder *image, fb_pixel_layout *layout) {
    png_colorp palette = NULL;
    png_bytep alphas = NULL;
    int colours = 0, alpha_count = 0;
    png_get_PLTE(image->png, image->info, &palette, &colours);
    png_get_tRNS(image->png, image->info, &alphas, &alpha_count, NULL);
    layout->palette_size = (uint32_t)colours;
    for (int i = 0; i < colours; i++) {
        memcpy(layout->palette[i], (uint8_t[]){palette[i].red, palette[i].green, palette[i].blue},
               3);
        layout->clearness[i] = i < alpha_count ? (uint8_t)(FB_TRANSPARENT - alphas[i]) : FB_OPAQUE;
    }
}

static const png_unknown_chunk *find_chunk(const decoder *image, const char *name) {
    png_unknown_chunkp chunks = NULL;
    const int count = png_get_unknown_chunks(image->png, image->info, &chunks);
    for (int i = 0; i < count; i++) {
        if (memcmp(chunks[i].name, name, 4) == 0) {
            return &chunks[i];
        }
    }
    return NULL;
}

/* 0 for a still image. Ask before the pixels, which are the first frame only if a frame's own chunk
 * has announced them. */
static size_t count_frames(const decoder *image) {
    const png_unknown_chunk *control = find_chunk(image, "acTL");
    const size_t count = control && control->size >= 4 ? png_get_uint_32(control->data) : 0;
    return count == 1 && find_chunk(image, "fcTL") ? 0 : count;
}

static fb_status take_orientation(decoder *image) {
    const png_unknown_chunk *exif = find_chunk(image, "eXIf"), *tag = find_chunk(image, "orNT");
    image->raster.orientation = tag && tag->size == 1 ? tag->data[0] : 0;
    return exif && exif->size > 0 ? fb_orient_by_exif(&image->raster, exif->data, exif->size)
                                  : FB_OK;
}

static void choose_layout(const decoder *image, fb_pixel_layout *layout) {
    const int type = png_get_color_type(image->png, image->info);
    *layout = (fb_pixel_layout){
        .bits = png_get_bit_depth(image->png, image->info),
        .big_endian = true,
        .colour = type != PNG_COLOR_TYPE_PALETTE && (type & PNG_COLOR_MASK_COLOR),
        .alpha = type & PNG_COLOR_MASK_ALPHA,
        .label_map = find_chunk(image, FB_PNG_LABEL_MAP),
    };
    png_color_16p clear = NULL;
    if (type == PNG_COLOR_TYPE_PALETTE) {
        copy_palette(image, layout);
    } else if (png_get_tRNS(image->png, image->info, NULL, NULL, &clear)) {
        if (type == PNG_COLOR_TYPE_GRAY && layout->bits <= 8) {
            layout->clearness[clear->gray & ((1U << layout->bits) - 1)] = FB_TRANSPARENT;
        } else {
            png_set_tRNS_to_alpha(image->png);
            layout->alpha = true;
        }
    }
    layout->samples = (layout->colour ? 3U : 1U) + layout->alpha;
}

/* An interlaced image comes in seven passes, each a lattice of its pixels. */
static fb_status read_passes(decoder *image) {
    fb_raster *raster = &image->raster;
    const bool interlaced = png_get_interlace_type(image->png, image->info) != PNG_INTERLACE_NONE;
    const int count = interlaced ? PNG_INTERLACE_ADAM7_PASSES : 1;
    const int rows = (int)raster->rows, cols = (int)raster->cols;
    fb_lattice passes[PNG_INTERLACE_ADAM7_PASSES] = {{.rows = raster->rows, .cols = raster->cols}};
    fb_status status = FB_OK;
    for (int i = 0; i < count; i++) {
        if (interlaced) {
            passes[i] = (fb_lattice){
                .start = (size_t)(PNG_PASS_START_ROW(i) * cols + PNG_PASS_START_COL(i)),
                .rows = (size_t)PNG_PASS_ROWS(rows, i),
                .cols = (size_t)PNG_PASS_COLS(cols, i),
                .row_step = (ptrdiff_t)PNG_PASS_ROW_OFFSET(i) * cols,
                .col_step = PNG_PASS_COL_OFFSET(i)};
        }
        for (size_t row = 0; passes[i].cols > 0 && row < passes[i].rows && status == FB_OK; row++) {
            png_read_row(image->png, image->pixels, NULL);
            status = fb_raster_add(raster, image->pixels, passes[i].cols);
        }
    }
    return status == FB_OK && interlaced ? fb_raster_reorder(raster, passes, (size_t)count)
                                         : status;
}

static fb_status decode(decoder *image, fb_reading *reading) {
    png_set_read_fn(image->png, &image->unread, fb_png_supply_bytes);
    png_set_user_limits(image->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* the raster checks ours */
    png_set_keep_unknown_chunks(image->png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(image->png, PNG_HANDLE_CHUNK_ALWAYS, (png_const_bytep)kept_chunks,
                                sizeof kept_chunks / sizeof *kept_chunks);
    png_set_crc_action(image->png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(image->png, image->info);
    fb_pixel_layout layout;
    choose_layout(image, &layout);
    image->frames = count_frames(image);
    if (image->frames > 0 && layout.bits < 8) {
        layout.white = (1U << layout.bits) - 1;
        layout.bits = 8;
    }
    fb_status status =
        fb_raster_start_stack(&image->raster, reading, image->frames + !image->frames,
                              png_get_image_height(image->png, image->info),
                              png_get_image_width(image->png, image->info), &layout);
    if (status != FB_OK || image->frames > 0) {
        return status == FB_OK ? take_orientation(image) : status;
    }
    png_read_update_info(image->png, image->info);
    image->pixels = png_malloc(image->png, png_get_rowbytes(image->png, image->info));
    /* By default libpng only warns of a bad checksum, or of more rows than the header has. */
    png_set_benign_errors(image->png, 0);
    status = read_passes(image);
    if (status == FB_OK) {
        png_set_benign_errors(image->png, 1);
        png_read_end(image->png, image->info);
        status = take_orientation(image);
    }
    /* libpng drops a chunk that it has no memory for, and only warns. */
    if (image->session.out_of_memory) {
        return FB_FAIL_MEMORY(reading->error);
    }
    return status;
}

static fb_status decode_or_explain(decoder *image, fb_reading *reading) {
    if (!image->info) {
        return FB_FAIL_MEMORY(reading->error);
    }
    if (setjmp(png_jmpbuf(image->png)) == 0) {
        return decode(image, reading);
    }
    return fb_png_explain(&image->session, reading);
}

static fb_status read_png(fb_text file, fb_reading *reading) {
    decoder image = {.unread = file};
    image.png = png_create_read_struct_2(FB_PNG_CALLBACKS(&image.session));
    image.info = png_create_info_struct(image.png);
    fb_status status = decode_or_explain(&image, reading);
    png_free(image.png, image.pixels);
    png_destroy_read_struct(&image.png, &image.info, NULL);
    return status != FB_OK    ? status
           : image.frames > 0 ? fb_read_png_frames(file, image.frames, &image.raster)
                              : fb_raster_finish(&image.raster);
}
#endif

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, "\x89PNG");
}

const fb_format fb_png_format = {
    .name = "a PNG image",
    .probe = probe,
    .has_pages = true,
    .package = "libpng-dev",
    .ending = ".png",
    .label_format = FB_LABELS_PNG,
#ifdef FLOODBENCH_HAVE_PNG
    .read = read_png,
    .write = fb_write_png,
#endif
};
