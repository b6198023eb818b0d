/* The base classes of positions and afterstates. */
#include "speedups.h"

#include <structmember.h>

typedef struct {
    PyObject ob_base;
    PyObject *packed, *variant;
} state_object;

static const char *bytes_of_position(PyObject *packed) {
    if (packed && PyBytes_CheckExact(packed) && PyBytes_Size(packed) == sizeof(dm_position))
        return PyBytes_AsString(packed);
    PyErr_SetString(PyExc_TypeError, "a position comes from a game, and is not made directly");
    return NULL;
}

static bool unpack(state_object *self, const dm_py_variant **core, const char **position) {
    *position = bytes_of_position(self->variant ? self->packed : NULL);
    return *position && (*core = variant_core(self->variant));
}

PyObject *new_state(const module_state *module, PyObject *variant, int role, const char *packed) {
    PyObject *type = PyTuple_GetItem(variant, role);
    if (!type || !PyType_Check(type) ||
        !PyType_IsSubtype((PyTypeObject *)type, (PyTypeObject *)module->state_type))
        return PyErr_Format(PyExc_TypeError, "a variant's classes must derive from State");
    state_object *self = (state_object *)PyType_GenericAlloc((PyTypeObject *)type, 0);
    if (!self)
        return NULL;
    self->variant = Py_NewRef(variant);
    if (!(self->packed = PyBytes_FromStringAndSize(packed, sizeof(dm_position))))
        Py_CLEAR(self);
    return (PyObject *)self;
}

static void state_dealloc(state_object *self) {
    Py_XDECREF(self->packed);
    Py_XDECREF(self->variant);
    free_object((PyObject *)self);
}

/* Takes over both references, of which either may be null after an error. */
static PyObject *pair(PyObject *first, PyObject *second) {
    PyObject *both = first && second ? PyTuple_Pack(2, first, second) : NULL;
    Py_XDECREF(first);
    Py_XDECREF(second);
    return both;
}

static PyObject *position_legal_moves(PyObject *object, void *Py_UNUSED(closure)) {
    state_object *self = (state_object *)object;
    const dm_py_variant *core;
    const char *position;
    if (!unpack(self, &core, &position))
        return NULL;
    return moves_of_mask(self->variant, core->calls->position_legal(core, position));
}

static PyObject *position_afterstate(state_object *self, PyTypeObject *defining_class,
                                     PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    const module_state *module = PyType_GetModuleState(defining_class);
    const dm_py_variant *core;
    const char *position;
    if (!module || !unpack(self, &core, &position))
        return NULL;
    PyObject *direction_class = PyTuple_GetItem(self->variant, DIRECTION_CLASS);
    int move = count == 1 && !keywords ? plain_move(self->variant, direction_class, args[0]) : -1;
    char after[sizeof(dm_position)];
    int64_t points = core->calls->position_move(core, position, move, after);
    if (points == -DM_REFUSED)
        return Py_NewRef(Py_None);
    if (points < 0)
        return call_method((PyObject *)self, module->afterstate_checked, args, count, keywords);
    return pair(new_state(module, self->variant, AFTERSTATE_CLASS, after),
                PyLong_FromLongLong(points));
}

static PyObject *afterstate_outcomes(state_object *self, PyTypeObject *defining_class,
                                     PyObject *const *Py_UNUSED(args), Py_ssize_t argument_count,
                                     PyObject *keywords) {
    if (argument_count || keywords)
        return PyErr_Format(PyExc_TypeError, "outcomes() takes no arguments");
    const module_state *module = PyType_GetModuleState(defining_class);
    const dm_py_variant *core;
    const char *after;
    if (!module || !unpack(self, &core, &after))
        return NULL;
    char positions[DM_PY_MAX_OUTCOMES][sizeof(dm_position)];
    double odds[DM_PY_MAX_OUTCOMES];
    int count = core->calls->position_outcomes(core, after, (char *)positions, odds);
    PyObject *pairs = PyTuple_New(count);
    for (int i = 0; pairs && i < count; i++) {
        PyObject *outcome = pair(new_state(module, self->variant, POSITION_CLASS, positions[i]),
                                 PyFloat_FromDouble(odds[i]));
        if (!outcome || PyTuple_SetItem(pairs, i, outcome) < 0)
            Py_CLEAR(pairs);
    }
    return pairs;
}

/* A row of 2048 from the left, or a stack from the bottom. */
static PyObject *line_of(const dm_position *position, int line) {
    int first = line * position->columns, step = 1, length = position->columns;
    if (position->game == DM_DROP_MERGE) {
        first = (position->rows - 1) * position->columns + line;
        step = -position->columns;
        length = 0;
        while (length < position->rows && position->ranks[first + length * step])
            length++;
    }
    PyObject *tiles = PyTuple_New(length);
    for (int i = 0; tiles && i < length; i++) {
        PyObject *tile = tile_of_rank(position->ranks[first + i * step]);
        if (!tile || PyTuple_SetItem(tiles, i, tile) < 0)
            Py_CLEAR(tiles);
    }
    return tiles;
}

static PyObject *tiles_of(PyObject *Py_UNUSED(module), PyObject *packed) {
    const dm_position *position = (const dm_position *)bytes_of_position(packed);
    if (!position)
        return NULL;
    int count = position->game == DM_DROP_MERGE ? position->columns : position->rows;
    PyObject *lines = PyTuple_New(count);
    for (int i = 0; lines && i < count; i++) {
        PyObject *line = line_of(position, i);
        if (!line || PyTuple_SetItem(lines, i, line) < 0)
            Py_CLEAR(lines);
    }
    return lines;
}

static PyObject *max_tile_of(PyObject *Py_UNUSED(module), PyObject *packed) {
    const dm_position *position = (const dm_position *)bytes_of_position(packed);
    if (!position)
        return NULL;
    uint8_t highest = 0;
    for (size_t cell = 0; cell < sizeof position->ranks; cell++)
        highest = position->ranks[cell] > highest ? position->ranks[cell] : highest;
    return tile_of_rank(highest);
}

static PyMemberDef state_members[] = {
    {"_packed", T_OBJECT_EX, offsetof(state_object, packed), 0, NULL},
    {"_variant", T_OBJECT_EX, offsetof(state_object, variant), 0, NULL},
    {0},
};

static PyGetSetDef position_fields[] = {
    {"legal_moves", position_legal_moves, NULL, "The moves that this position accepts.", NULL},
    {0},
};

static PyMethodDef position_methods[] = {
    {"afterstate", METHOD(position_afterstate), WITH_DEFINING_CLASS,
     "afterstate($self, /, move)\n--\n\n"
     "The state after a move and before chance, and the move's points; None if refused."},
    GENERIC_CLASS,
    {0},
};

static PyMethodDef afterstate_methods[] = {
    {"outcomes", METHOD(afterstate_outcomes), WITH_DEFINING_CLASS,
     "outcomes($self, /)\n--\n\nEach position that chance can make of this, with its probability."},
    GENERIC_CLASS,
    {0},
};

static PyMethodDef functions[] = {
    {"tiles_of", tiles_of, METH_O, NULL},
    {"max_tile_of", max_tile_of, METH_O, NULL},
    {0},
};

int add_positions(PyObject *module) {
    PyType_Slot state[] = {{Py_tp_dealloc, state_dealloc}, {Py_tp_members, state_members}, {0}};
    PyType_Slot position[] = {
        {Py_tp_getset, position_fields}, {Py_tp_methods, position_methods}, {0}};
    PyType_Slot afterstate[] = {{Py_tp_methods, afterstate_methods}, {0}};
    size_t size = sizeof(state_object);
    PyObject *base = add_class(module, "dropmerge._core._speedups.State", size, state, NULL);
    ((module_state *)PyModule_GetState(module))->state_type = Py_XNewRef(base);
    if (!base || !add_class(module, "dropmerge._core._speedups.Position", size, position, base) ||
        !add_class(module, "dropmerge._core._speedups.Afterstate", size, afterstate, base))
        return -1;
    return PyModule_AddFunctions(module, functions);
}
