/* The optional extension: the classes of dropmerge/_core/plain.py, written in C.
 *
 * A call through cffi and a Python method costs several times what a move does, so this takes over
 * the few calls that sit in users' inner loops. It holds no rule and no check: it takes plainly
 * spelt moves to the engine, and leaves every other call, and each error message, to Python. */
#ifndef DM_SPEEDUPS_H
#define DM_SPEEDUPS_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include "../calls.h"

/* Keeps the short names below to this module. On Windows that is the default. */
#ifdef __GNUC__
#pragma GCC visibility push(hidden)
#endif

/* CPython's tables hold functions of many signatures under one type. */
#define METHOD(function) ((PyCFunction)(void (*)(void))(function))
#define GENERIC_CLASS {"__class_getitem__", Py_GenericAlias, METH_O | METH_CLASS, NULL}
#define WITH_DEFINING_CLASS (METH_METHOD | METH_FASTCALL | METH_KEYWORDS)

typedef struct {
    PyObject *state_type;
    PyObject *play_checked, *afterstate_checked; /* the names of those methods */
    PyObject *discard;                           /* the move, which needs no lookup */
} module_state;

/* The first fields of the tuple Variant, in dropmerge/_core/variant.py. */
enum { ADDRESS, DIRECTION_CLASS, MOVES_BY_NAME, MOVES_BY_MASK, POSITION_CLASS, AFTERSTATE_CLASS };

/* Null, with an exception set, if `variant` is none. */
const dm_py_variant *variant_core(PyObject *variant);

/* The number of a plainly spelt move, which the board may yet lack; or else -1. Never raises. */
static inline int plain_move(PyObject *variant, PyObject *direction_class, PyObject *move) {
    if (PyLong_CheckExact(move) || (PyObject *)Py_TYPE(move) == direction_class) {
        int overflow;
        long number = PyLong_AsLongAndOverflow(move, &overflow);
        return number >= 0 && number < DM_DISCARD ? (int)number : -1;
    }
    if (!PyUnicode_CheckExact(move))
        return -1;
    PyObject *number = PyDict_GetItemWithError(PyTuple_GetItem(variant, MOVES_BY_NAME), move);
    return number ? (int)PyLong_AsLong(number) : -1;
}

PyObject *moves_of_mask(PyObject *variant, uint64_t mask);
PyObject *tile_of_rank(uint64_t rank);

/* A position or an afterstate, as `role` is POSITION_CLASS or AFTERSTATE_CLASS. */
PyObject *new_state(const module_state *module, PyObject *variant, int role, const char *packed);

/* Passes a call on to the Python method `name`. */
PyObject *call_method(PyObject *self, PyObject *name, PyObject *const *args, Py_ssize_t count,
                      PyObject *keywords);

void free_object(PyObject *self);

/* Returns a reference that the module holds. */
PyObject *add_class(PyObject *module, const char *name, size_t size, PyType_Slot *slots,
                    PyObject *base);

/* Each gives 0, or -1 with an exception set. */
int add_positions(PyObject *module);
int add_games(PyObject *module);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif

#endif
