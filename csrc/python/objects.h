/* The base types of games and positions, and what they share. dropmerge/_native.pyi lists them.
 *
 * A call through cffi and a Python method costs five times as much as a move does, so the calls
 * that sit in users' inner loops are CPython types. They take only plain arguments, and leave every
 * check and error message to their Python subclasses. None releases the GIL, so each is atomic. */
#ifndef DM_OBJECTS_H
#define DM_OBJECTS_H

#include "host.h"

#include "../engine.h"

/* CPython's tables hold functions of many signatures under one type. */
#define DM_METHOD(function) ((PyCFunction)(void (*)(void))(function))
#define DM_GENERIC {"__class_getitem__", Py_GenericAlias, METH_O | METH_CLASS, NULL}

/* What a player sees, or an afterstate. */
typedef struct {
    dm_state state;
    dm_rules rules;
} dm_py_seen;

extern const dm_engine *dm_py_engine;

/* Each of these gives 0, or -1 with an exception set. */
int dm_py_add_position_types(PyObject *module);
int dm_py_add_game_type(PyObject *module);

/* Returns a reference that the module holds. */
PyObject *dm_py_add_type(PyObject *module, const char *name, size_t size, PyType_Slot *slots,
                         PyObject *base);

/* Looks up a method of the Python subclass. */
PyObject *dm_py_method(PyObject *self, const char *name);

/* An int from 0 to `most`, or else -1. No exception is set. */
int64_t dm_py_plain_int(PyObject *number, int64_t most);

/* The rules' number for a move spelt in an everyday way, or else -1. No exception is set. */
int dm_py_plain_move(const dm_rules *rules, const dm_state *state, PyObject *move);

PyObject *dm_py_legal_moves(const dm_rules *rules, const dm_state *state);
PyObject *dm_py_max_tile(const dm_rules *rules, const dm_state *state);
PyObject *dm_py_packed(const dm_rules *rules, const dm_state *state);

/* These take a copy: making an object can run the collector, and with it another thread. */
PyObject *dm_py_tiles(dm_py_seen seen);
PyObject *dm_py_position(dm_py_seen seen);

#endif
