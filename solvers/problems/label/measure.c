/* Statistics for each value of a given map, connected or not, and of an image under it. */
#include "core/solve.h"
#include "problems/label/region_runs.h"

#include <floodbench/error.h>

#include <math.h>
#include <stdlib.h>

/* The table, and a hash table with linear probing that finds a value's entry in it. */
typedef struct value_index {
    fb_region_table *table;
    uint32_t *slots; /* an entry's number from 1, or 0 */
    int slot_bits;
} value_index;

static uint32_t *slot_for(const value_index *index, uint64_t value) {
    const uint64_t golden = 0x9E3779B97F4A7C15u, mixed = value * golden;
    size_t slot = (mixed ^ mixed >> 32) * golden >> (64 - index->slot_bits);
    while (index->slots[slot] && index->table->regions[index->slots[slot] - 1].value != value) {
        slot = (slot + 1) & (((size_t)1 << index->slot_bits) - 1);
    }
    return &index->slots[slot];
}

/* Doubles the slots, which are then at most half full until the table is. */
static bool grow_index(value_index *index) {
    fb_region_table *table = index->table;
    const size_t entries = (size_t)1 << index->slot_bits++;
    if (table->capacity < entries) {
        fb_region_stats *regions = realloc(table->regions, entries * sizeof *regions);
        if (!regions) {
            return false;
        }
        *table = (fb_region_table){regions, table->count, entries};
    }
    free(index->slots);
    index->slots = calloc(2 * entries, sizeof *index->slots);
    for (uint32_t i = 0; index->slots && i < table->count; i++) {
        *slot_for(index, table->regions[i].value) = i + 1;
    }
    return index->slots;
}

static inline bool add_to_value(void *job, fb_run run) {
    value_index *index = job;
    fb_region_table *table = index->table;
    if (2 * table->count == (size_t)1 << index->slot_bits && !grow_index(index)) {
        return false;
    }
    uint32_t *slot = slot_for(index, run.value);
    if (!*slot) {
        table->regions[table->count].area = 0;
        *slot = (uint32_t)++table->count;
    }
    fb_add_run(&table->regions[*slot - 1], run);
    table->regions[*slot - 1].value = run.value;
    return true;
}

static int by_value(const void *first, const void *second) {
    const fb_region_stats *one = first, *other = second;
    return (one->value > other->value) - (one->value < other->value);
}

/* Checks a grid as label's, and fills in its defaults. */
static fb_status complete_grid(fb_problem problem, fb_grid *grid, fb_error *error) {
    fb_input input = {.problem = problem, .grid = *grid};
    fb_status status = fb_check_is_label(&input, error);
    status = status == FB_OK ? fb_complete_input(&input, error) : status;
    *grid = input.grid;
    return status;
}

fb_status fb_measure_values(const fb_input *input, fb_region_table *table, fb_error *error) {
    enum { FIRST_SLOT_BITS = 6 };
    if (!input || !table) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the input or the table is NULL");
    }
    if (input->binary) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "a binary input has no values to tell apart");
    }
    fb_grid grid = input->grid;
    fb_status status = complete_grid(input->problem, &grid, error);
    if (status != FB_OK) {
        return status;
    }
    table->count = 0;
    value_index index = {.table = table, .slot_bits = FIRST_SLOT_BITS};
    bool measured = grow_index(&index) &&
                    fb_each_run(grid, input->background, FB_ISA_BEST, add_to_value, &index);
    free(index.slots);
    if (!measured) {
        return FB_FAIL_MEMORY(error);
    }
    qsort(table->regions, table->count, sizeof *table->regions, by_value);
    return FB_OK;
}

typedef struct intensity_job {
    const uint64_t *values;
    size_t count;
    fb_grid image;
    fb_number_type type;
    fb_intensity *intensities;
} intensity_job;

/* `count` if the value is not wanted. */
static size_t place_of(const intensity_job *job, uint64_t value) {
    if (!job->values) {
        return value - 1 < job->count ? value - 1 : job->count;
    }
    size_t first = 0;
    for (size_t length = job->count; length > 1; length -= length / 2) {
        first += job->values[first + length / 2] <= value ? length / 2 : 0;
    }
    return job->values[first] == value ? first : job->count;
}

FB_ALWAYS_INLINE double number_at(const void *cells, size_t col, fb_number_type type,
                                  uint32_t cell_bytes) {
    if (type == FB_NUMBER_FLOAT) {
        return cell_bytes == sizeof(float) ? ((const float *)cells)[col]
                                           : ((const double *)cells)[col];
    }
    const uint64_t bits =
        fb_grid_value(&(fb_grid){.cells = cells, .cell_bytes = cell_bytes}, 0, col);
    const uint32_t unused = 64 - 8 * cell_bytes;
    return type == FB_NUMBER_SIGNED ? (double)((int64_t)(bits << unused) >> unused) : (double)bits;
}

FB_ALWAYS_INLINE void add_cells(fb_intensity *whole, const void *cells, fb_run run,
                                fb_number_type type, uint32_t cell_bytes) {
    double sum = 0, min = whole->min, max = whole->max;
    bool has_nan = false;
    for (size_t col = run.first; col <= run.last; col++) {
        const double number = number_at(cells, col, type, cell_bytes);
        has_nan |= type == FB_NUMBER_FLOAT && isnan(number);
        sum += number;
        min = number < min ? number : min;
        max = number > max ? number : max;
    }
    *whole = has_nan ? (fb_intensity){NAN, NAN, NAN} : (fb_intensity){whole->sum + sum, min, max};
}

FB_ALWAYS_INLINE void add_cells_of_type(fb_intensity *whole, const fb_grid *layer, fb_run run,
                                        fb_number_type type) {
    const void *cells = fb_grid_row(layer, run.row);
    if (layer->cell_bytes == 8) {
        add_cells(whole, cells, run, type, 8);
    } else if (layer->cell_bytes == 4 || type == FB_NUMBER_FLOAT) {
        add_cells(whole, cells, run, type, 4);
    } else if (layer->cell_bytes == 2) {
        add_cells(whole, cells, run, type, 2);
    } else {
        add_cells(whole, cells, run, type, 1);
    }
}

static bool add_intensity(void *opaque, fb_run run) {
    const intensity_job *job = opaque;
    const size_t place = place_of(job, run.value);
    if (place == job->count) {
        return true;
    }
    const fb_grid layer = fb_grid_layer(&job->image, run.layer);
    if (job->type == FB_NUMBER_FLOAT) {
        add_cells_of_type(&job->intensities[place], &layer, run, FB_NUMBER_FLOAT);
    } else if (job->type == FB_NUMBER_SIGNED) {
        add_cells_of_type(&job->intensities[place], &layer, run, FB_NUMBER_SIGNED);
    } else {
        add_cells_of_type(&job->intensities[place], &layer, run, FB_NUMBER_UNSIGNED);
    }
    return true;
}

static fb_status check_intensity_job(const intensity_job *job, const fb_grid *map,
                                     fb_error *error) {
    const fb_shape map_shape = fb_grid_shape(map), image_shape = fb_grid_shape(&job->image);
    if (!fb_same_size(map_shape, image_shape)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "found an image of %s, expected the map's %s",
                       fb_size_text(image_shape).text, fb_size_text(map_shape).text);
    }
    if ((unsigned)job->type > FB_NUMBER_FLOAT ||
        (job->type == FB_NUMBER_FLOAT && image_shape.cell_bytes < sizeof(float))) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "there is no number type %d of %u bytes",
                       (int)job->type, image_shape.cell_bytes);
    }
    for (size_t i = 1; job->values && i < job->count; i++) {
        if (job->values[i] <= job->values[i - 1]) {
            return FB_FAIL(error, FB_ERROR_ARGUMENT, "the values must rise, and value %zu does not",
                           i);
        }
    }
    return FB_OK;
}

fb_status fb_measure_intensity(const fb_grid *map, const uint64_t *values, size_t count,
                               const fb_grid *image, fb_number_type type, fb_intensity *intensities,
                               fb_error *error) {
    if (!map || !image || (!intensities && count)) {
        return FB_FAIL(error, FB_ERROR_ARGUMENT, "the map, the image or the intensities are NULL");
    }
    fb_grid grid = *map;
    intensity_job job = {values, count, *image, type, intensities};
    fb_status status = complete_grid(FB_LABEL, &grid, error);
    status = status == FB_OK ? complete_grid(FB_LABEL, &job.image, error) : status;
    status = status == FB_OK ? check_intensity_job(&job, &grid, error) : status;
    if (status != FB_OK || count == 0) {
        return status;
    }
    uint64_t unwanted = 0;
    for (size_t i = 0; i < count; i++) {
        intensities[i] = (fb_intensity){0, INFINITY, -INFINITY};
        unwanted += values && values[i] == unwanted;
    }
    fb_each_run(grid, unwanted, FB_ISA_BEST, add_intensity, &job);
    return FB_OK;
}
