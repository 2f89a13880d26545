/* floodbench._core: the library on Python's buffers, with the GIL released. The package around it
 * checks the arguments and gives the arrays the layout that the library needs. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <floodbench.h>

/* A converter for PyArg_ParseTuple, which calls it again with NULL if a later argument is bad. */
static int hold_rows(PyObject *array, Py_buffer *view, int flags) {
    if (!array) {
        PyBuffer_Release(view);
        return 0;
    }
    if (PyObject_GetBuffer(array, view, PyBUF_STRIDES | flags) != 0) {
        return 0;
    }
    if (view->ndim != 2 || view->shape[0] > FB_MAX_SIDE || view->shape[1] > FB_MAX_SIDE ||
        view->strides[0] < 0 || (view->strides[1] != view->itemsize && view->shape[1] > 1)) {
        PyBuffer_Release(view);
        PyErr_SetString(PyExc_ValueError, "expected a 2-D buffer of packed rows");
        return 0;
    }
    return Py_CLEANUP_SUPPORTED;
}

static int hold_input(PyObject *array, void *view) {
    return hold_rows(array, view, 0);
}

/* None leaves the view zeroed. */
static int hold_output(PyObject *array, void *view) {
    return array == Py_None ? 1 : hold_rows(array, view, PyBUF_WRITABLE);
}

static fb_grid grid_of(const Py_buffer *view) {
    return (fb_grid){.cells = view->buf,
                     .rows = (uint32_t)view->shape[0],
                     .cols = (uint32_t)view->shape[1],
                     .stride = (size_t)view->strides[0],
                     .cell_bytes = (uint32_t)view->itemsize};
}

/* In elements. For a buffer of the wrong shape or type it is 0, which the library refuses. */
static size_t answer_stride(const Py_buffer *answer, const Py_buffer *cells, Py_ssize_t itemsize) {
    const bool fits = answer->buf && answer->itemsize == itemsize &&
                      answer->shape[0] == cells->shape[0] && answer->shape[1] == cells->shape[1];
    return fits ? (size_t)(answer->strides[0] / itemsize) : 0;
}

static PyObject *raise_error(const fb_error *error) {
    return PyErr_Format(error->status == FB_ERROR_MEMORY ? PyExc_MemoryError : PyExc_ValueError,
                        "%s", error->message);
}

/* ---- label ---- */

/* The order of the columns that `regions` unpacks. */
enum { LABEL, VALUE, AREA, TOP, LEFT, BOTTOM, RIGHT, CENTROID_ROW, CENTROID_COL, COLUMN_COUNT };

typedef union table_entry {
    uint64_t whole;
    double real;
} table_entry;

static PyObject *columns_of(const fb_region_table *table) {
    const size_t count = table->count;
    PyObject *bytes = PyByteArray_FromStringAndSize(
        NULL, (Py_ssize_t)(count * COLUMN_COUNT * sizeof(table_entry)));
    if (!bytes) {
        return NULL;
    }
    table_entry *columns = (table_entry *)PyByteArray_AS_STRING(bytes);
    PyThreadState *thread = PyEval_SaveThread();
    for (size_t i = 0; i < count; i++) {
        const fb_region_stats *region = &table->regions[i];
        columns[LABEL * count + i].whole = i + 1;
        columns[VALUE * count + i].whole = region->value;
        columns[AREA * count + i].whole = region->area;
        columns[TOP * count + i].whole = region->top;
        columns[LEFT * count + i].whole = region->left;
        columns[BOTTOM * count + i].whole = region->bottom;
        columns[RIGHT * count + i].whole = region->right;
        columns[CENTROID_ROW * count + i].real = (double)region->row_sum / region->area;
        columns[CENTROID_COL * count + i].real = (double)region->col_sum / region->area;
    }
    PyEval_RestoreThread(thread);
    return bytes;
}

static PyObject *label(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer cells = {0}, labels = {0};
    fb_input input = {.problem = FB_LABEL};
    fb_options options = {0};
    fb_region_filter filter = {0};
    int measures = 0;
    if (!PyArg_ParseTuple(arguments, "O&O&IIIIp", hold_input, &cells, hold_output, &labels,
                          &input.connectivity, &options.threads, &filter.min_area, &filter.largest,
                          &measures)) {
        return NULL;
    }
    input.grid = grid_of(&cells);
    fb_answer answer = {.labels = labels.buf,
                        .stride = answer_stride(&labels, &cells, sizeof *answer.labels)};
    fb_region_table table = {0};
    fb_error error;
    fb_status status = FB_OK;
    if (cells.len > 0) {
        PyThreadState *thread = PyEval_SaveThread();
        status = fb_label_regions(&input, &answer, &filter, measures ? &table : NULL, &options,
                                  NULL, &error);
        PyEval_RestoreThread(thread);
    }
    PyBuffer_Release(&cells);
    PyBuffer_Release(&labels);
    PyObject *result = status == FB_OK ? Py_BuildValue("IN", answer.regions, columns_of(&table))
                                       : raise_error(&error);
    fb_region_table_free(&table);
    return result;
}

/* ---- The judge's problems ---- */

static PyObject *solve(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer cells = {0}, characters = {0};
    const char *name = NULL, *trip = NULL;
    Py_ssize_t trip_length = 0;
    fb_options options = {0};
    fb_cell start = {0};
    if (!PyArg_ParseTuple(arguments, "sO&O&I|IIz#", &name, hold_input, &cells, hold_output,
                          &characters, &options.threads, &start.row, &start.col, &trip,
                          &trip_length)) {
        return NULL;
    }
    const fb_problem_info *problem = fb_problem_find(name);
    fb_answer answer = {.cells = characters.buf, .stride = answer_stride(&characters, &cells, 1)};
    fb_error error = {.message = "unknown problem"};
    fb_status status = FB_ERROR_ARGUMENT;
    if (problem) {
        PyThreadState *thread = PyEval_SaveThread();
        fb_case instance = {.input = {.problem = problem->problem, .grid = grid_of(&cells)}};
        status =
            trip ? fb_case_set_trip(&instance, start, trip, (size_t)trip_length, &error) : FB_OK;
        if (status == FB_OK) {
            status = fb_solve(&instance.input, &answer, &options, NULL, &error);
        }
        fb_case_free(&instance);
        PyEval_RestoreThread(thread);
    }
    PyBuffer_Release(&cells);
    PyBuffer_Release(&characters);
    return status == FB_OK ? PyLong_FromUnsignedLong(answer.day) : raise_error(&error);
}

/* ---- The module ---- */

static int add_constants(PyObject *module) {
    const bool failed = PyModule_AddStringConstant(module, "VERSION", fb_version()) ||
                        PyModule_AddIntConstant(module, "MAX_SIDE", FB_MAX_SIDE) ||
                        PyModule_AddIntConstant(module, "MAX_CELLS", FB_MAX_CELLS) ||
                        PyModule_AddIntConstant(module, "MAX_TRIP", FB_MAX_TRIP) ||
                        PyModule_AddIntConstant(module, "MAX_THREADS", FB_MAX_THREADS);
    return failed ? -1 : 0;
}

static PyMethodDef functions[] = {
    {"label", label, METH_VARARGS, "The count of regions, and their table if it is asked for."},
    {"solve", solve, METH_VARARGS, "Fills in an answer's characters, or returns its number."},
    {0},
};

static PyModuleDef_Slot slots[] = {{Py_mod_exec, (void *)add_constants}, {0}};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "floodbench._core",
                                 .m_methods = functions, .m_slots = slots};

PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(&definition);
}
