/* Finding the pages of a TIFF, which become the layers of a volume. Besides pages, its directories
 * may hold thumbnails, the levels of a pyramid and masks, and each may have further ones below it.
 * See tiff/decoder.h. */
#include "formats/case.h"
#include "formats/tiff/decoder.h"

#ifdef FLOODBENCH_HAVE_TIFF
#include <stdlib.h>

enum { MOST_NESTED = 1024, MOST_DIRECTORIES = FB_MAX_SIDE };

typedef struct directory {
    uint64_t offset, layout;
    uint32_t rows, cols;
    uint16_t orientation;
    bool nested, reduced, mask, page;
    bool deep; /* its samples have more than the 8 bits that a conversion keeps */
} directory;

typedef struct directories {
    directory *found;
    size_t count, capacity;
    size_t pages;
    fb_tiff_axes axes;
} directories;

static uint64_t cells_of(const directory *one) {
    return (uint64_t)one->rows * one->cols;
}

static bool same_size(const directory *one, const directory *other) {
    return one->rows == other->rows && one->cols == other->cols;
}

static fb_status enter(fb_tiff *tiff, const directory *target) {
    tiff->unnamed_extras = false;
    return TIFFSetSubDirectory(tiff->handle, target->offset) ? FB_OK : fb_tiff_explain(tiff);
}

static void describe(const fb_tiff *tiff, directory *current) {
    const uint32_t kind = fb_tiff_long(tiff, TIFFTAG_SUBFILETYPE);
    current->rows = fb_tiff_long(tiff, TIFFTAG_IMAGELENGTH);
    current->cols = fb_tiff_long(tiff, TIFFTAG_IMAGEWIDTH);
    current->layout = fb_tiff_hash_layout(tiff);
    current->orientation = fb_tiff_short(tiff, TIFFTAG_ORIENTATION);
    current->deep = fb_tiff_short(tiff, TIFFTAG_BITSPERSAMPLE) > 8;
    current->reduced = kind & FILETYPE_REDUCEDIMAGE;
    current->mask = kind & FILETYPE_MASK;
}

/* Adds the current directory, and the offsets of those below it. */
static fb_status note_directory(const fb_tiff *tiff, directories *all) {
    uint16_t count = 0;
    const uint64_t *offsets = NULL;
    TIFFGetField(tiff->handle, TIFFTAG_SUBIFD, &count, &offsets);
    if (count > MOST_NESTED || all->count + count >= MOST_DIRECTORIES) {
        return FB_FAIL(tiff->reading->error, FB_ERROR_LIMIT,
                       "found a TIFF past the limit of 1,000,000 directories, or 1024 below one");
    }
    if (all->count + count >= all->capacity) {
        all->capacity = 2 * (all->count + count + 1);
        directory *found = realloc(all->found, all->capacity * sizeof *found);
        if (!found) {
            return FB_FAIL_MEMORY(tiff->reading->error);
        }
        all->found = found;
    }
    all->found[all->count] = (directory){.offset = TIFFCurrentDirOffset(tiff->handle)};
    describe(tiff, &all->found[all->count++]);
    for (size_t i = 0; i < count; i++) {
        all->found[all->count++] = (directory){.offset = offsets[i], .nested = true};
    }
    return FB_OK;
}

static bool halves(uint32_t side, uint32_t whole) {
    return side < whole && (side == whole / 2 || side == (whole + 1) / 2);
}

static fb_status list_directories(fb_tiff *tiff, directories *all) {
    directory previous = {0};
    for (bool more = true; more;) {
        const size_t index = all->count;
        const fb_status status = note_directory(tiff, all);
        if (status != FB_OK) {
            return status;
        }
        /* ImageMagick calls the levels of its pyramids pages. */
        directory *current = &all->found[index];
        current->reduced |=
            halves(current->rows, previous.rows) && halves(current->cols, previous.cols);
        previous = *current;
        more = !TIFFLastDirectory(tiff->handle);
        if (more && !TIFFReadDirectory(tiff->handle)) {
            return fb_tiff_explain(tiff);
        }
    }
    fb_status status = FB_OK;
    for (size_t i = 0; i < all->count && status == FB_OK; i++) {
        if (all->found[i].nested && (status = enter(tiff, &all->found[i])) == FB_OK) {
            describe(tiff, &all->found[i]);
        }
    }
    return status;
}

/* The largest is a page, and so is any other like it. A smaller one is too, unless it is marked as
 * reduced or one of the two lies below another directory. */
static void mark_pages(directories *all) {
    directory *const end = all->found + all->count, *best = all->found;
    size_t unmarked = 0;
    for (directory *each = all->found; each < end; each++) {
        const bool better = cells_of(each) == cells_of(best) ? best->reduced && !each->reduced
                                                             : cells_of(each) > cells_of(best);
        best = !each->mask && (best->mask || better) ? each : best;
        unmarked += !each->mask && !each->reduced && !each->nested;
    }
    for (directory *each = all->found; each < end; each++) {
        const bool like_best = same_size(each, best) && each->reduced == best->reduced;
        const bool listed = unmarked > 1 && !best->nested && !each->reduced && !each->nested;
        each->page = each == best || (!each->mask && (like_best || listed));
        all->pages += each->page;
    }
}

static const directory *page_at(const directories *all, size_t index) {
    const directory *each = all->found;
    while (!each->page || index-- > 0) {
        each++;
    }
    return each;
}

/* The mask of a page lies between it and the next. That of a single image may lie anywhere. */
static const directory *mask_of(const directories *all, const directory *page) {
    const bool single = all->pages == 1;
    for (const directory *each = single ? all->found : page + 1;
         each < all->found + all->count && (single || !each->page); each++) {
        if (each != page && each->mask && same_size(each, page)) {
            return each;
        }
    }
    return NULL;
}

/* Writers such as ImageMagick store each page in as few bits as it needs. Those are then all read
 * as they look. */
static fb_status check_alike(fb_tiff *tiff, const directories *all) {
    const directory *first = page_at(all, 0);
    bool deep = false;
    for (const directory *each = first; each < all->found + all->count; each++) {
        if (each->page && (!same_size(each, first) || each->orientation != first->orientation)) {
            return FB_REJECT_STACK(tiff->reading, "pages of different sizes or orientations");
        }
        if (each->page && mask_of(all, each)) {
            return FB_REJECT_STACK(tiff->reading, "pages with validity masks");
        }
        tiff->mixed |= each->page && each->layout != first->layout;
        deep |= each->page && each->deep;
    }
    return tiff->mixed && deep ? FB_REJECT_STACK(tiff->reading, "pages of different kinds") : FB_OK;
}

/* The mask is read first, as a case of its own. */
static fb_status read_mask(fb_tiff *tiff, const directory *mask, fb_case *valid) {
    fb_reading reading = *tiff->reading;
    reading.options = (fb_read_options){.flags = FB_READ_NONZERO};
    reading.result = valid;
    valid->input.problem = tiff->reading->result->input.problem;
    fb_pixel_layout layout;
    fb_raster raster;
    bool converted = false;
    fb_status status = enter(tiff, mask);
    status = status == FB_OK ? fb_tiff_choose_layout(tiff, &layout, &converted) : status;
    if (status == FB_OK) {
        status = fb_raster_start(&raster, &reading, mask->rows, mask->cols, &layout);
    }
    status = status == FB_OK ? fb_tiff_add_pixels(tiff, &raster, converted) : status;
    return status == FB_OK ? fb_raster_finish(&raster) : status;
}

/* ImageJ and tifffile may give a stack one directory, with all pixels in a row after the first
 * page's. A page that was taken out of one may keep the description, but not those bytes. */
static bool hides_pages(const fb_tiff *tiff, const directory *page) {
    const char *text = fb_tiff_text(tiff, TIFFTAG_IMAGEDESCRIPTION);
    return (strstr(text, "\"truncated\": true") || strstr(text, "ImageJ=")) &&
           fb_tiff_short(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_NONE &&
           fb_bytes_left(tiff->file) / 2 >= TIFFScanlineSize64(tiff->handle) * page->rows;
}

static fb_status add_hidden_pages(const fb_tiff *tiff, size_t count, fb_raster *raster) {
    const size_t cells = (size_t)raster->height * raster->cols;
    const size_t size = cells * raster->layout.samples * raster->layout.bits / 8;
    const uint64_t start = TIFFGetStrileOffset(tiff->handle, 0), left = fb_bytes_left(tiff->file);
    fb_justify_bytes(tiff->reading, raster->layers * size);
    if (TIFFScanlineSize64(tiff->handle) * raster->height != size || start > left ||
        (left - start) / size < count) {
        return FB_REJECT_DAMAGED(tiff->reading, "TIFF", "pages that it describes are missing");
    }
    raster->layout.big_endian = TIFFIsBigEndian(tiff->handle);
    const size_t first = tiff->reading->page_alone ? tiff->reading->options.page - 1 : 0;
    return fb_raster_add(raster, tiff->file.next + start + first * size, raster->layers * cells);
}

/* Adds the wanted layers, of which each page has `planes`. */
static fb_status add_pages(fb_tiff *tiff, const directories *all, size_t planes, bool converted,
                           fb_raster *raster) {
    fb_status status = FB_OK;
    size_t layer = 0;
    for (const directory *each = all->found; each < all->found + all->count; each++) {
        for (size_t plane = 0; each->page && plane < planes && status == FB_OK; plane++) {
            if (!fb_wants_page(tiff->reading, layer++)) {
                continue;
            }
            /* Choosing a layout also sets up the directory's codec. */
            fb_pixel_layout own;
            tiff->plane = (uint16_t)plane;
            status = enter(tiff, each);
            status = status == FB_OK ? fb_tiff_choose_layout(tiff, &own, &converted) : status;
            if (status == FB_OK &&
                (own.bits != raster->layout.bits || own.samples != raster->layout.samples ||
                 (tiff->by_planes &&
                  fb_tiff_short(tiff, TIFFTAG_PLANARCONFIG) != PLANARCONFIG_SEPARATE))) {
                return FB_REJECT_STACK(tiff->reading, "pages of different kinds");
            }
            raster->layout.lossy |= status == FB_OK && own.lossy;
            status = status == FB_OK ? fb_tiff_add_pixels(tiff, raster, converted) : status;
        }
    }
    return status;
}

static fb_status read_pages(fb_tiff *tiff, const directories *all, fb_case *valid) {
    fb_reading *reading = tiff->reading;
    const directory *first = page_at(all, 0);
    fb_status status = enter(tiff, first);
    if (status != FB_OK) {
        return status;
    }
    /* That is how tifffile stores any array of 3 or 4 slices. */
    const size_t samples = fb_tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL);
    const bool by_planes = all->axes.planes_are_slices && samples > 1 &&
                           fb_tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const size_t planes = by_planes ? samples : 1, stated = fb_tiff_stated_pages(&all->axes);
    const bool hidden = all->pages * planes == 1 && stated > 1 && hides_pages(tiff, first);
    const size_t layers = hidden ? stated : all->pages * planes;
    if (reading->page_alone) {
        status = fb_check_page(reading, layers);
        first =
            status == FB_OK && !hidden ? page_at(all, (reading->options.page - 1) / planes) : first;
    } else if (layers > 1) {
        fb_tiff_axes axes = all->axes;
        axes.unnamed |= by_planes && all->pages > 1;
        status = fb_tiff_check_axes(&axes, layers, reading);
        status = status == FB_OK && all->pages > 1 ? check_alike(tiff, all) : status;
    }
    const directory *mask = layers == 1 || reading->page_alone ? mask_of(all, first) : NULL;
    status = status == FB_OK && mask ? read_mask(tiff, mask, valid) : status;
    tiff->by_planes = by_planes;
    fb_pixel_layout layout;
    fb_raster raster;
    bool converted = false;
    status = status == FB_OK ? enter(tiff, first) : status;
    status = status == FB_OK ? fb_tiff_choose_layout(tiff, &layout, &converted) : status;
    if (status == FB_OK) {
        status = fb_raster_start_stack(&raster, reading, layers, first->rows, first->cols, &layout);
    }
    if (status != FB_OK) {
        return status;
    }
    raster.validity = valid->cells;
    raster.orientation = first->orientation;
    status = hidden ? add_hidden_pages(tiff, layers, &raster)
                    : add_pages(tiff, all, planes, converted, &raster);
    return status == FB_OK ? fb_raster_finish(&raster) : status;
}

static fb_status read_tiff(fb_text file, fb_reading *reading) {
    fb_tiff tiff = {.file = file, .reading = reading};
    directories all = {0};
    fb_case valid = {0};
    fb_status status = fb_tiff_open(&tiff);
    if (status == FB_OK) {
        tiff.holds_array = fb_tiff_holds_array(&tiff);
        all.axes = fb_tiff_find_axes(&tiff);
        status = list_directories(&tiff, &all);
    }
    if (status == FB_OK) {
        mark_pages(&all);
        status = read_pages(&tiff, &all, &valid);
    }
    fb_case_free(&valid);
    free(all.found);
    fb_tiff_close(&tiff);
    return status;
}
#endif

static bool probe(fb_text file) {
    return FB_OPENS_WITH(file, "II*\0") || FB_OPENS_WITH(file, "MM\0*") ||
           FB_OPENS_WITH(file, "II+\0") || FB_OPENS_WITH(file, "MM\0+");
}

const fb_format fb_tiff_format = {
    .name = "a TIFF image",
    .probe = probe,
    .has_pages = true,
    .package = "libtiff-dev",
#ifdef FLOODBENCH_HAVE_TIFF
    .read = read_tiff,
#endif
    .ending = ".tif",
    .other_ending = ".tiff",
    .label_format = FB_LABELS_TIFF,
    .write = fb_write_tiff,
};
