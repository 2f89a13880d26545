/* The library's calls on label's input. An empty array never reaches the library. */
#include "module.h"

#include "kept_memory.h"

#include <string.h>

/* The library takes a volume of one layer as flat. To NumPy, a bool's every nonzero byte is True.
 */
static fb_input input_of(const Py_buffer *cells, uint32_t connectivity, uint64_t background) {
    const fb_grid grid = grid_of(cells);
    if (cells->ndim == 3 && grid.layers == 1) {
        connectivity = connectivity == 6 ? 4 : 8;
    }
    return (fb_input){.problem = FB_LABEL,
                      .grid = grid,
                      .connectivity = connectivity,
                      .background = background,
                      .binary = cells->format[0] == '?'};
}

static uint32_t all_sides(const Py_buffer *cells) {
    return FB_LEFT_AND_RIGHT | (cells->ndim > 1 ? FB_TOP_AND_BOTTOM : 0) |
           (cells->ndim > 2 ? FB_FRONT_AND_BACK : 0);
}

/* The order of the 64-bit columns that _tables.py unpacks. */
enum { VALUE, AREA, FRONT, TOP, LEFT, BACK, BOTTOM, RIGHT, LAYER_SUM, ROW_SUM, COL_SUM, COLUMNS };

static PyObject *columns_of(const fb_region_table *table) {
    const size_t count = table->count;
    PyObject *bytes =
        PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)(count * COLUMNS * sizeof(uint64_t)));
    if (!bytes) {
        return NULL;
    }
    uint64_t *columns = (uint64_t *)PyByteArray_AS_STRING(bytes);
    PyThreadState *thread = PyEval_SaveThread();
    for (size_t i = 0; i < count; i++) {
        const fb_region_stats *region = &table->regions[i];
        columns[VALUE * count + i] = region->value;
        columns[AREA * count + i] = region->area;
        columns[FRONT * count + i] = region->front;
        columns[TOP * count + i] = region->top;
        columns[LEFT * count + i] = region->left;
        columns[BACK * count + i] = region->back;
        columns[BOTTOM * count + i] = region->bottom;
        columns[RIGHT * count + i] = region->right;
        columns[LAYER_SUM * count + i] = region->layer_sum;
        columns[ROW_SUM * count + i] = region->row_sum;
        columns[COL_SUM * count + i] = region->col_sum;
    }
    PyEval_RestoreThread(thread);
    return bytes;
}

static PyObject *label(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer cells = {0}, labels = {0};
    unsigned long long background = 0;
    uint32_t connectivity = 0;
    fb_options options = {0};
    fb_region_filter filter = {0};
    int transposed = 0, clears_border = 0, measures = 0;
    if (!PyArg_ParseTuple(arguments, "O&KpO&(IIIIp)p", hold_input, &cells, &background, &transposed,
                          hold_output, &labels, &connectivity, &options.threads, &filter.min_area,
                          &filter.largest, &clears_border, &measures)) {
        return NULL;
    }
    const fb_input input = input_of(&cells, connectivity, background);
    fb_answer answer = answer_in(&labels, &cells, sizeof *answer.labels);
    filter.clear_border = clears_border ? all_sides(&cells) : 0;
    options.flags = transposed ? FB_COLUMN_MAJOR : 0;
    fb_region_table table = {0};
    fb_error error;
    fb_status status = FB_OK;
    if (cells.len > 0) {
        PyThreadState *thread = PyEval_SaveThread();
        scratch space;
        status = fb_label_regions(&input, &answer, &filter, measures ? &table : NULL, &options,
                                  open_scratch(&space), &error);
        close_scratch(&space);
        PyEval_RestoreThread(thread);
    }
    PyBuffer_Release(&cells);
    PyBuffer_Release(&labels);
    PyObject *result = status != FB_OK ? raise_error(&error)
                       : measures      ? columns_of(&table)
                                       : PyLong_FromUnsignedLong(answer.regions);
    fb_region_table_free(&table);
    return result;
}

/* 0 for an object that is neither None nor an int from 1 to `most`. */
static uint32_t small_number(PyObject *object, uint32_t for_none, uint32_t most) {
    int overflows = 0;
    const long number = object == Py_None           ? (long)for_none
                        : PyLong_CheckExact(object) ? PyLong_AsLongAndOverflow(object, &overflows)
                                                    : 0;
    return number >= 1 && number <= (long)most ? (uint32_t)number : 0;
}

/* label(cells, labels, connectivity, threads) for a small image, where checking the arguments in
 * Python would take longer than labelling. Whatever is unusual or wrong gives None, and the caller
 * then takes the general path. */
static PyObject *label_small(PyObject *Py_UNUSED(module), PyObject *const *arguments,
                             Py_ssize_t count) {
    const uint32_t connectivity = count == 4 ? small_number(arguments[2], 4, 8) : 0;
    Py_buffer cells = {0}, labels = {0};
    fb_answer answer = {0};
    fb_status status = FB_ERROR_ARGUMENT;
    if (connectivity && small_number(arguments[3], 1, FB_MAX_THREADS) &&
        hold_input(arguments[0], &cells) && cells.ndim == 2 &&
        strchr("?bBhHiIlLqQ", cells.format[0]) && hold_output(arguments[1], &labels)) {
        const fb_input input = input_of(&cells, connectivity, 0);
        answer = answer_in(&labels, &cells, sizeof *answer.labels);
        PyThreadState *thread = PyEval_SaveThread();
        scratch space;
        status = fb_solve(&input, &answer, &(fb_options){.threads = 1}, open_scratch(&space), NULL);
        close_scratch(&space);
        PyEval_RestoreThread(thread);
    }
    PyErr_Clear();
    PyBuffer_Release(&cells);
    PyBuffer_Release(&labels);
    return status == FB_OK ? PyLong_FromUnsignedLong(answer.regions) : Py_NewRef(Py_None);
}

static PyObject *measure(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer cells = {0};
    unsigned long long background = 0;
    if (!PyArg_ParseTuple(arguments, "O&K", hold_input, &cells, &background)) {
        return NULL;
    }
    const fb_input input = input_of(&cells, cells.ndim == 3 ? 6 : 4, background);
    fb_region_table table = {0};
    fb_error error;
    PyThreadState *thread = PyEval_SaveThread();
    const fb_status status = cells.len > 0 ? fb_measure_values(&input, &table, &error) : FB_OK;
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&cells);
    PyObject *result = status == FB_OK ? columns_of(&table) : raise_error(&error);
    fb_region_table_free(&table);
    return result;
}

static PyObject *intensity(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer map = {0}, values = {0}, image = {0}, results = {0};
    int kind = 0;
    if (!PyArg_ParseTuple(arguments, "O&z*O&Cw*", hold_input, &map, &values, hold_input, &image,
                          &kind, &results)) {
        return NULL;
    }
    const size_t count = (size_t)results.len / sizeof(fb_intensity);
    const fb_grid map_grid = grid_of(&map), image_grid = grid_of(&image);
    const fb_number_type type = kind == 'f'   ? FB_NUMBER_FLOAT
                                : kind == 'i' ? FB_NUMBER_SIGNED
                                              : FB_NUMBER_UNSIGNED;
    fb_error error = {.message = "expected a 64-bit value for each result"};
    fb_status status = FB_ERROR_ARGUMENT;
    if (!values.buf || (size_t)values.len == count * sizeof(uint64_t)) {
        PyThreadState *thread = PyEval_SaveThread();
        status = count ? fb_measure_intensity(&map_grid, values.buf, count, &image_grid, type,
                                              results.buf, &error)
                       : FB_OK;
        PyEval_RestoreThread(thread);
    }
    PyBuffer_Release(&map);
    PyBuffer_Release(&values);
    PyBuffer_Release(&image);
    PyBuffer_Release(&results);
    return status == FB_OK ? Py_NewRef(Py_None) : raise_error(&error);
}

static PyObject *fill(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer cells = {0}, mask = {0};
    uint32_t connectivity = 0, layer = UINT32_MAX;
    fb_options options = {0};
    fb_cell seed = {0};
    if (!PyArg_ParseTuple(arguments, "O&O&II|(III)", hold_input, &cells, hold_output, &mask,
                          &connectivity, &options.threads, &layer, &seed.row, &seed.col)) {
        return NULL;
    }
    const fb_input input = input_of(&cells, connectivity, 0);
    fb_answer answer = answer_in(&mask, &cells, 1);
    fb_error error;
    fb_status status = FB_OK;
    if (cells.len > 0) {
        PyThreadState *thread = PyEval_SaveThread();
        scratch space;
        fb_workspace *workspace = open_scratch(&space);
        status =
            layer == UINT32_MAX
                ? fb_fill_holes(&input, all_sides(&cells), &answer, &options, workspace, &error)
                : fb_flood_region(&input, layer, seed, &answer, &options, workspace, &error);
        close_scratch(&space);
        PyEval_RestoreThread(thread);
    }
    PyBuffer_Release(&cells);
    PyBuffer_Release(&mask);
    return status == FB_OK ? Py_NewRef(Py_None) : raise_error(&error);
}

PyMethodDef labelling_functions[] = {
    {"label", label, METH_VARARGS, "The count of regions, or their table if it is asked for."},
    {"label_small", (PyCFunction)(void (*)(void))label_small, METH_FASTCALL,
     "The count of regions, or None if the general path must be taken."},
    {"measure", measure, METH_VARARGS, "The table of a map's values."},
    {"intensity", intensity, METH_VARARGS, "Fills in a sum, least and greatest for each value."},
    {"fill", fill, METH_VARARGS, "Floods from a seed, or without one fills the holes."},
    {0},
};
