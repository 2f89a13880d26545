/* Block: the buffer under a result. When the last array on it goes, its memory is kept for the next
 * result. */
#include "module.h"

#include "kept_memory.h"

typedef struct block_object {
    PyObject ob_base;
    block held;
    Py_ssize_t bytes;
} block_object;

static PyObject *create_block(PyTypeObject *type, PyObject *arguments,
                              PyObject *Py_UNUSED(keywords)) {
    Py_ssize_t bytes = 0;
    if (!PyArg_ParseTuple(arguments, "n", &bytes)) {
        return NULL;
    }
    block_object *self = (block_object *)type->tp_alloc(type, 0);
    if (!self) {
        return NULL;
    }
    self->held = take_block((size_t)bytes);
    self->bytes = bytes;
    if (!self->held.memory) {
        Py_DECREF(self);
        return PyErr_Format(PyExc_MemoryError, "out of memory for a result of %zd bytes", bytes);
    }
    return (PyObject *)self;
}

static void destroy_block(PyObject *self) {
    give_block(((block_object *)self)->held);
    Py_TYPE(self)->tp_free(self);
}

static int lend_block(PyObject *self, Py_buffer *view, int flags) {
    const block_object *object = (block_object *)self;
    return PyBuffer_FillInfo(view, self, object->held.memory, object->bytes, 0, flags);
}

static PyBufferProcs buffer_methods = {.bf_getbuffer = lend_block};

static PyTypeObject block_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "floodbench._core.Block",
    .tp_doc = "A buffer of so many uncleared bytes.",
    .tp_basicsize = sizeof(block_object),
    .tp_flags = Py_TPFLAGS_DEFAULT,
    .tp_new = create_block,
    .tp_dealloc = destroy_block,
    .tp_as_buffer = &buffer_methods,
};

static PyObject *release_memory(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(arguments)) {
    return PyLong_FromSize_t(free_idle_blocks());
}

static PyMethodDef functions[] = {
    {"release_memory", release_memory, METH_NOARGS,
     "release_memory()\n--\n\nFree the memory that is kept for later calls, and return its bytes."},
    {0},
};

int add_blocks(PyObject *module) {
    return PyModule_AddType(module, &block_type) || PyModule_AddFunctions(module, functions);
}
