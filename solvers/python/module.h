/* What the files of floodbench._core share. The package around it checks the arguments and gives
 * the arrays the layout that the library needs. */
#ifndef FLOODBENCH_PYTHON_MODULE_H
#define FLOODBENCH_PYTHON_MODULE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <floodbench.h>

/* Converters for PyArg_ParseTuple, which fill in a Py_buffer of 1 to 3 dimensions with packed rows.
 * For an output, None leaves the view zeroed. */
int hold_input(PyObject *array, void *view);
int hold_output(PyObject *array, void *view);

/* A 1-D buffer is one row. */
fb_grid grid_of(const Py_buffer *view);
/* For a buffer of the wrong shape or type the stride is 0, which the library refuses. */
fb_answer answer_in(const Py_buffer *output, const Py_buffer *cells, Py_ssize_t itemsize);

PyObject *raise_error(const fb_error *error);

/* Each of these files adds its functions to the module. */
extern PyMethodDef labelling_functions[], piece_functions[];
int add_blocks(PyObject *module);

#endif
