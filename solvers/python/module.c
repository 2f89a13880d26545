/* floodbench._core: the library on Python's buffers, with the GIL released. */
#include "module.h"

#include "kept_memory.h"

static bool has_packed_rows(const Py_buffer *view) {
    bool packed = view->ndim >= 1 && view->ndim <= 3;
    for (int axis = 0; packed && axis < view->ndim; axis++) {
        const Py_ssize_t stride = view->strides[axis];
        packed = view->shape[axis] <= 1 ||
                 (view->shape[axis] <= FB_MAX_SIDE &&
                  (axis == view->ndim - 1 ? stride == view->itemsize : stride > 0));
    }
    return packed;
}

/* PyArg_ParseTuple calls a converter again with NULL if a later argument is bad. */
static int hold_rows(PyObject *array, Py_buffer *view, int flags) {
    if (!array) {
        PyBuffer_Release(view);
        return 0;
    }
    if (PyObject_GetBuffer(array, view, PyBUF_STRIDES | flags) != 0) {
        return 0;
    }
    if (view->len > 0 && !has_packed_rows(view)) {
        PyBuffer_Release(view);
        PyErr_SetString(PyExc_ValueError, "expected a buffer of packed rows");
        return 0;
    }
    return Py_CLEANUP_SUPPORTED;
}

int hold_input(PyObject *array, void *view) {
    return hold_rows(array, view, PyBUF_FORMAT);
}

int hold_output(PyObject *array, void *view) {
    return array == Py_None ? 1 : hold_rows(array, view, PyBUF_WRITABLE);
}

/* The stride of an axis of length 1 can be anything, so it is not read. */
fb_grid grid_of(const Py_buffer *view) {
    if (view->len == 0) {
        return (fb_grid){0};
    }
    const int last = view->ndim - 1;
    fb_grid grid = {.cells = view->buf,
                    .layers = last > 1 ? (uint32_t)view->shape[0] : 1,
                    .rows = last > 0 ? (uint32_t)view->shape[last - 1] : 1,
                    .cols = (uint32_t)view->shape[last],
                    .cell_bytes = (uint32_t)view->itemsize};
    grid.stride = (size_t)(grid.rows > 1 ? view->strides[last - 1] : grid.cols * view->itemsize);
    grid.layer_stride = grid.layers > 1 ? (size_t)view->strides[0] : 0;
    return grid;
}

fb_answer answer_in(const Py_buffer *output, const Py_buffer *cells, Py_ssize_t itemsize) {
    const fb_grid grid = grid_of(output), wanted = grid_of(cells);
    const bool fits = output->itemsize == itemsize && grid.layers == wanted.layers &&
                      grid.rows == wanted.rows && grid.cols == wanted.cols;
    return (fb_answer){.cells = itemsize == 1 ? output->buf : NULL,
                       .labels = itemsize == 1 ? NULL : output->buf,
                       .stride = fits ? grid.stride / (size_t)itemsize : 0,
                       .layer_stride = grid.layer_stride / (size_t)itemsize};
}

PyObject *raise_error(const fb_error *error) {
    return PyErr_Format(error->status == FB_ERROR_MEMORY ? PyExc_MemoryError : PyExc_ValueError,
                        "%s", error->message);
}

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
    fb_answer answer = answer_in(&characters, &cells, 1);
    fb_error error = {.message = "unknown problem"};
    fb_status status = FB_ERROR_ARGUMENT;
    if (problem) {
        PyThreadState *thread = PyEval_SaveThread();
        fb_case instance = {.input = {.problem = problem->problem, .grid = grid_of(&cells)}};
        status =
            trip ? fb_case_set_trip(&instance, start, trip, (size_t)trip_length, &error) : FB_OK;
        if (status == FB_OK) {
            scratch space;
            status = fb_solve(&instance.input, &answer, &options, open_scratch(&space), &error);
            close_scratch(&space);
        }
        fb_case_free(&instance);
        PyEval_RestoreThread(thread);
    }
    PyBuffer_Release(&cells);
    PyBuffer_Release(&characters);
    return status == FB_OK ? PyLong_FromUnsignedLong(answer.day) : raise_error(&error);
}

static int fill_module(PyObject *module) {
    const bool failed = PyModule_AddStringConstant(module, "VERSION", fb_version()) ||
                        PyModule_AddIntConstant(module, "MAX_SIDE", FB_MAX_SIDE) ||
                        PyModule_AddIntConstant(module, "MAX_CELLS", FB_MAX_CELLS) ||
                        PyModule_AddIntConstant(module, "MAX_TRIP", FB_MAX_TRIP) ||
                        PyModule_AddIntConstant(module, "MAX_THREADS", FB_MAX_THREADS) ||
                        PyModule_AddFunctions(module, labelling_functions) ||
                        PyModule_AddFunctions(module, piece_functions) || add_blocks(module);
    return failed ? -1 : 0;
}

static PyMethodDef functions[] = {
    {"solve", solve, METH_VARARGS, "Fills in an answer's characters, or returns its number."},
    {0},
};

static PyModuleDef_Slot slots[] = {
    {Py_mod_exec, (void *)fill_module},
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "floodbench._core",
                                 .m_methods = functions, .m_slots = slots};

PyMODINIT_FUNC PyInit__core(void) {
    return PyModuleDef_Init(&definition);
}
