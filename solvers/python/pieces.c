/* Joining the pieces of regions that a chunked array cuts apart. The buffers are contiguous. */
#include "module.h"

static int64_t find_root(int64_t *parents, int64_t node) {
    while (parents[node] != node) {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    return node;
}

/* Union-find with path halving. A parent is never above its child, so one rising pass numbers all.
 * Returns the count of sets, or -1 for a pair that names no piece. */
static int64_t number_sets(const int64_t *pairs, size_t pair_count, int64_t *sets, int64_t pieces) {
    for (int64_t piece = 0; piece < pieces; piece++) {
        sets[piece] = piece;
    }
    for (const int64_t *pair = pairs; pair < pairs + 2 * pair_count; pair += 2) {
        if ((uint64_t)pair[0] >= (uint64_t)pieces || (uint64_t)pair[1] >= (uint64_t)pieces) {
            return -1;
        }
        const int64_t one = find_root(sets, pair[0]), other = find_root(sets, pair[1]);
        sets[one < other ? other : one] = one < other ? one : other;
    }
    int64_t count = 0;
    for (int64_t piece = 0; piece < pieces; piece++) {
        sets[piece] = sets[piece] == piece ? count++ : sets[sets[piece]];
    }
    return count;
}

static PyObject *join(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer pairs, sets;
    if (!PyArg_ParseTuple(arguments, "y*w*", &pairs, &sets)) {
        return NULL;
    }
    PyThreadState *thread = PyEval_SaveThread();
    const int64_t count = number_sets(pairs.buf, (size_t)pairs.len / (2 * sizeof(int64_t)),
                                      sets.buf, sets.len / (Py_ssize_t)sizeof(int64_t));
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&pairs);
    PyBuffer_Release(&sets);
    return count >= 0 ? PyLong_FromLongLong(count)
                      : PyErr_Format(PyExc_ValueError, "a pair names no piece");
}

enum { STRETCH = 32 };

static inline void store_name(void *renamed, size_t at, int64_t name, bool wide) {
    if (wide) {
        ((int64_t *)renamed)[at] = name;
    } else {
        ((int32_t *)renamed)[at] = (int32_t)name;
    }
}

/* Most stretches of a real label map hold one label, and are filled with vectors. A label past the
 * last name takes that name. */
static inline __attribute__((always_inline)) void rename_labels(const uint32_t *labels,
                                                                size_t count, const int64_t *names,
                                                                size_t last, void *renamed,
                                                                bool wide) {
    for (size_t at = 0; at < count; at += STRETCH) {
        const uint32_t first = labels[at];
        uint32_t differences = at + STRETCH > count;
        for (size_t i = 0, end = differences ? 0 : STRETCH; i < end; i++) {
            differences |= labels[at + i] ^ first;
        }
        if (differences) {
            for (size_t i = at; i < at + STRETCH && i < count; i++) {
                store_name(renamed, i, names[labels[i] < last ? labels[i] : last], wide);
            }
        } else {
            const int64_t name = names[first < last ? first : last];
            for (size_t i = 0; i < STRETCH; i++) {
                store_name(renamed, at + i, name, wide);
            }
        }
    }
}

static PyObject *rename_all(PyObject *Py_UNUSED(module), PyObject *arguments) {
    Py_buffer labels, names, renamed;
    if (!PyArg_ParseTuple(arguments, "y*y*w*", &labels, &names, &renamed)) {
        return NULL;
    }
    const size_t count = (size_t)labels.len / sizeof(uint32_t);
    const size_t name_count = (size_t)names.len / sizeof(int64_t);
    const bool wide = renamed.len == 2 * labels.len;
    const bool fits = name_count > 0 && (wide || renamed.len == labels.len);
    PyThreadState *thread = PyEval_SaveThread();
    if (fits && wide) {
        rename_labels(labels.buf, count, names.buf, name_count - 1, renamed.buf, true);
    } else if (fits) {
        rename_labels(labels.buf, count, names.buf, name_count - 1, renamed.buf, false);
    }
    PyEval_RestoreThread(thread);
    PyBuffer_Release(&labels);
    PyBuffer_Release(&names);
    PyBuffer_Release(&renamed);
    return fits ? Py_NewRef(Py_None)
                : PyErr_Format(PyExc_ValueError, "expected names, and 32 or 64 bits a label");
}

PyMethodDef piece_functions[] = {
    {"join", join, METH_VARARGS, "Numbers the sets that pairs join, and returns their count."},
    {"rename", rename_all, METH_VARARGS, "Stores names[labels], perhaps over the labels."},
    {0},
};
