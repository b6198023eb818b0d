/* Moves and tiles as Python values, and the set-up of the types. */
#include "objects.h"

const dm_engine *dm_py_engine;

enum { KINDS = 2 }; /* indexed by whether the game is Drop Merge */

static PyObject *direction_type, *directions_by_name, *discard;
static PyObject *legal_by_mask[KINDS][2 << DM_DISCARD]; /* tuples */

/* Python spells the moves, in dropmerge/_core/packing.py. */
static PyObject *use_moves(PyObject *Py_UNUSED(module), PyObject *tables) {
    PyObject *legal[KINDS];
    Py_INCREF(tables); /* for good, which keeps all that is borrowed from it */
    if (!PyArg_ParseTuple(tables, "OO!OOO", &direction_type, &PyDict_Type, &directions_by_name,
                          &legal[0], &discard, &legal[1]))
        return NULL;
    for (int kind = 0; kind < KINDS; kind++)
        for (int mask = 0; mask < (kind ? 2 << DM_DISCARD : 1 << DM_DIRECTIONS); mask++)
            if (!(legal_by_mask[kind][mask] = PyList_GetItem(legal[kind], mask)))
                return NULL;
    return Py_NewRef(Py_None);
}

static PyMethodDef functions[] = {{"use_moves", use_moves, METH_VARARGS, NULL}, {0}};

void dm_py_add_types(const dm_engine *engine) {
    dm_py_engine = engine;
    PyObject *module = PyImport_AddModule("dropmerge._native");
    if (module && !PyModule_AddFunctions(module, functions) && !dm_py_add_position_types(module))
        dm_py_add_game_type(module);
}

PyObject *dm_py_add_type(PyObject *module, const char *name, size_t size, PyType_Slot *slots,
                         PyObject *base) {
    PyType_Spec spec = {name, (int)size, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
    PyObject *type = PyType_FromSpecWithBases(&spec, base);
    int failed = !type || PyModule_AddType(module, (PyTypeObject *)type);
    Py_XDECREF(type);
    return failed ? NULL : type;
}

PyObject *dm_py_method(PyObject *self, const char *name) {
    /* A new string for each call would miss Python's cache of methods, and fill it. */
    PyObject *interned = PyUnicode_InternFromString(name);
    PyObject *method = interned ? PyObject_GetAttr(self, interned) : NULL;
    Py_XDECREF(interned);
    return method;
}

int dm_py_target_rank(int size) {
    return dm_standard_rules(DM_2048, size, size).target_rank;
}

int64_t dm_py_plain_int(PyObject *number, int64_t most) {
    int overflow;
    int64_t value =
        PyLong_CheckExact(number) ? PyLong_AsLongLongAndOverflow(number, &overflow) : -1;
    return value >= 0 && value <= most ? value : -1;
}

int dm_py_plain_move(const dm_rules *rules, const dm_state *state, PyObject *move) {
    if (rules->game == DM_DROP_MERGE)
        return move == discard ? state->drop.columns
                               : (int)dm_py_plain_int(move, state->drop.columns - 1);
    if (PyUnicode_CheckExact(move) && !(move = PyDict_GetItemWithError(directions_by_name, move)))
        return -1;
    if (Py_IS_TYPE(move, (PyTypeObject *)direction_type))
        return dm_private_move(rules, (int)PyLong_AsLong(move));
    return (int)dm_py_plain_int(move, DM_DIRECTIONS - 1);
}

PyObject *dm_py_legal_moves(const dm_rules *rules, const dm_state *state) {
    uint32_t mask = dm_public_moves(rules, dm_state_legal(dm_py_engine, rules, state));
    return Py_NewRef(legal_by_mask[rules->game == DM_DROP_MERGE][mask]);
}

static PyObject *value_of(int rank) {
    return PyLong_FromLongLong(rank ? 1LL << rank : 0);
}

PyObject *dm_py_max_tile(const dm_rules *rules, const dm_state *state) {
    return value_of(dm_state_max_rank(rules, state));
}

PyObject *dm_py_packed(const dm_rules *rules, const dm_state *state) {
    dm_position position;
    dm_state_write(rules, state, &position);
    return PyBytes_FromStringAndSize((const char *)&position, sizeof position);
}

/* A row of 2048 from the left, or a stack from the bottom. */
static PyObject *line_of(const dm_py_seen *seen, int line) {
    bool drop = seen->rules.game == DM_DROP_MERGE;
    uint64_t stack = drop ? seen->state.drop.stacks[line] : 0;
    int length = drop ? dm_stack_height(stack) : seen->rules.columns;
    PyObject *tiles = PyTuple_New(length);
    for (int i = 0; tiles && i < length; i++) {
        PyObject *tile = value_of(drop ? dm_stack_top(stack >> 8 * (length - 1 - i))
                                       : seen->state.board.cells[line * length + i]);
        if (!tile || PyTuple_SetItem(tiles, i, tile))
            Py_CLEAR(tiles);
    }
    return tiles;
}

PyObject *dm_py_tiles(dm_py_seen seen) {
    int count = seen.rules.game == DM_DROP_MERGE ? seen.state.drop.columns : seen.rules.rows;
    PyObject *lines = PyTuple_New(count);
    for (int i = 0; lines && i < count; i++) {
        PyObject *line = line_of(&seen, i);
        if (!line || PyTuple_SetItem(lines, i, line))
            Py_CLEAR(lines);
    }
    return lines;
}
