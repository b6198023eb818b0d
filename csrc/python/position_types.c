/* The base types of positions and afterstates. */
#include "objects.h"

typedef struct {
    PyObject ob_base;
    dm_py_seen seen;
} state_object;

enum { POSITION, AFTERSTATE };

static PyTypeObject *state_type;

/* The public classes, by whether the game is Drop Merge, and then by the enum above. */
static PyTypeObject *classes[2][2];

static const dm_py_seen *seen_in(PyObject *self) {
    return &((state_object *)self)->seen;
}

static PyObject *wrap(PyTypeObject *type, const dm_py_seen *seen) {
    PyObject *self = PyType_GenericAlloc(type, 0);
    if (self)
        ((state_object *)self)->seen = *seen;
    return self;
}

static PyTypeObject *class_of(const dm_py_seen *seen, int role) {
    return classes[seen->rules.game == DM_DROP_MERGE][role];
}

PyObject *dm_py_position(dm_py_seen seen) {
    return wrap(class_of(&seen, POSITION), &seen);
}

/* Takes over both references, of which either may be NULL after an error. */
static PyObject *pair(PyObject *first, PyObject *second) {
    PyObject *both = first && second ? PyTuple_Pack(2, first, second) : NULL;
    Py_XDECREF(first);
    Py_XDECREF(second);
    return both;
}

static bool unpack(PyTypeObject *type, PyObject *packed, dm_py_seen *seen) {
    if (!PyBytes_CheckExact(packed) || PyBytes_Size(packed) != sizeof(dm_position))
        return false;
    const dm_position *position = (const dm_position *)PyBytes_AsString(packed);
    if (dm_state_read(&seen->state, position) != DM_OK)
        return false;
    seen->rules = dm_standard_rules(position->game, position->columns, position->rows);
    bool is_2048 = position->game == DM_2048;
    return ((is_2048 || position->next) && PyType_IsSubtype(type, class_of(seen, POSITION))) ||
           ((is_2048 || !position->next) && PyType_IsSubtype(type, class_of(seen, AFTERSTATE)));
}

static PyObject *state_new(PyTypeObject *type, PyObject *args, PyObject *keywords) {
    dm_py_seen seen;
    if (!keywords && PyTuple_Size(args) == 1 && unpack(type, PyTuple_GetItem(args, 0), &seen))
        return wrap(type, &seen);
    return PyErr_Format(PyExc_TypeError,
                        "%R comes from a game's position, and is not made directly", type);
}

static PyObject *state_packed(PyObject *self, void *Py_UNUSED(closure)) {
    return dm_py_packed(&seen_in(self)->rules, &seen_in(self)->state);
}

static PyObject *state_tiles(PyObject *self, void *Py_UNUSED(closure)) {
    return dm_py_tiles(*seen_in(self));
}

static PyObject *state_max_tile(PyObject *self, void *Py_UNUSED(closure)) {
    return dm_py_max_tile(&seen_in(self)->rules, &seen_in(self)->state);
}

static Py_hash_t state_hash(PyObject *self) {
    PyObject *packed = state_packed(self, NULL);
    Py_hash_t hash = packed ? PyObject_Hash(packed) : -1;
    Py_XDECREF(packed);
    return hash;
}

static PyObject *state_compare(PyObject *self, PyObject *other, int relation) {
    if ((relation != Py_EQ && relation != Py_NE) || !Py_IS_TYPE(other, Py_TYPE(self)))
        return Py_NewRef(Py_NotImplemented);
    dm_position ours, theirs;
    dm_state_write(&seen_in(self)->rules, &seen_in(self)->state, &ours);
    dm_state_write(&seen_in(other)->rules, &seen_in(other)->state, &theirs);
    return PyBool_FromLong((memcmp(&ours, &theirs, sizeof ours) == 0) == (relation == Py_EQ));
}

static PyObject *position_legal_moves(PyObject *self, void *Py_UNUSED(closure)) {
    return dm_py_legal_moves(&seen_in(self)->rules, &seen_in(self)->state);
}

static PyObject *position_is_over(PyObject *self, void *Py_UNUSED(closure)) {
    const dm_py_seen *seen = seen_in(self);
    return PyBool_FromLong(!dm_state_legal(dm_py_engine, &seen->rules, &seen->state));
}

/* Any other spelling of a move goes to the subclass, which raises or gives the plain one. */
static int read_move(PyObject *self, PyObject *move) {
    const dm_py_seen *seen = seen_in(self);
    int code = dm_py_plain_move(&seen->rules, &seen->state, move);
    if (code >= 0)
        return code;
    PyObject *method = dm_py_method(self, "_plain_move");
    PyObject *plain = method ? PyObject_CallFunctionObjArgs(method, move, NULL) : NULL;
    code = plain ? dm_py_plain_move(&seen->rules, &seen->state, plain) : -1;
    Py_XDECREF(method);
    Py_XDECREF(plain);
    return code;
}

static PyObject *position_afterstate(PyObject *self, PyObject *const *args, Py_ssize_t count,
                                     PyObject *names) {
    bool named = names && PyTuple_Size(names) == 1 &&
                 PyUnicode_CompareWithASCIIString(PyTuple_GetItem(names, 0), "move") == 0;
    if (count != (named ? 0 : 1) || (names && !named))
        return PyErr_Format(PyExc_TypeError, "afterstate() takes one argument, 'move'");
    int move = read_move(self, args[0]);
    if (move < 0)
        return NULL;
    dm_py_seen after = *seen_in(self);
    uint64_t points;
    if (!dm_state_move(dm_py_engine, &after.rules, &after.state, move, &points))
        return Py_NewRef(Py_None);
    return pair(wrap(class_of(&after, AFTERSTATE), &after), PyLong_FromUnsignedLongLong(points));
}

static PyObject *afterstate_outcomes(PyObject *self, PyObject *Py_UNUSED(none)) {
    const dm_py_seen *after = seen_in(self);
    dm_outcome outcomes[DM_MAX_OUTCOMES];
    int count = dm_state_outcomes(&after->rules, &after->state, outcomes), lots = 0;
    for (int i = 0; i < count; i++)
        lots += outcomes[i].lots;
    PyObject *pairs = PyTuple_New(count);
    for (int i = 0; pairs && i < count; i++) {
        dm_py_seen seen = *after;
        dm_state_follow(&after->rules, &seen.state, outcomes[i]);
        PyObject *outcome =
            pair(dm_py_position(seen), PyFloat_FromDouble((double)outcomes[i].lots / lots));
        if (!outcome || PyTuple_SetItem(pairs, i, outcome))
            Py_CLEAR(pairs);
    }
    return pairs;
}

static PyObject *use_classes(PyObject *Py_UNUSED(module), PyObject *args) {
    for (int i = 0; i < 4; i++) {
        PyObject *type = PyTuple_GetItem(args, i);
        if (!type || !PyType_Check(type) || !PyType_IsSubtype((PyTypeObject *)type, state_type))
            return PyErr_Format(PyExc_TypeError, "use_classes() takes four subclasses of State");
        classes[i / 2][i % 2] = (PyTypeObject *)Py_NewRef(type);
    }
    return Py_NewRef(Py_None);
}

static PyGetSetDef state_fields[] = {
    {"_packed", state_packed, NULL, NULL, NULL},
    {"_tiles", state_tiles, NULL, NULL, NULL},
    {"max_tile", state_max_tile, NULL, "The largest tile on the board.", NULL},
    {0},
};

static PyGetSetDef position_fields[] = {
    {"legal_moves", position_legal_moves, NULL, "The moves that this position accepts.", NULL},
    {"is_over", position_is_over, NULL, "Whether no move is legal.", NULL},
    {0},
};

static PyMethodDef position_methods[] = {
    {"afterstate", DM_METHOD(position_afterstate), METH_FASTCALL | METH_KEYWORDS,
     "afterstate($self, /, move)\n--\n\n"
     "The state after a move and before chance, and the move's points; None if refused."},
    DM_GENERIC,
    {0},
};

static PyMethodDef afterstate_methods[] = {
    {"outcomes", afterstate_outcomes, METH_NOARGS,
     "outcomes($self, /)\n--\n\nEach position that chance can make of this, with its probability."},
    DM_GENERIC,
    {0},
};

static PyMethodDef functions[] = {{"use_classes", use_classes, METH_VARARGS, NULL}, {0}};

int dm_py_add_position_types(PyObject *module) {
    PyType_Slot state[] = {
        {Py_tp_new, state_new},
        {Py_tp_hash, state_hash},
        {Py_tp_richcompare, state_compare},
        {Py_tp_getset, state_fields},
        {0},
    };
    PyType_Slot position[] = {
        {Py_tp_getset, position_fields}, {Py_tp_methods, position_methods}, {0}};
    PyType_Slot afterstate[] = {{Py_tp_methods, afterstate_methods}, {0}};
    size_t size = sizeof(state_object);
    PyObject *base = dm_py_add_type(module, "dropmerge._native.State", size, state, NULL);
    state_type = (PyTypeObject *)base;
    if (!base || !dm_py_add_type(module, "dropmerge._native.Position", size, position, base) ||
        !dm_py_add_type(module, "dropmerge._native.Afterstate", size, afterstate, base))
        return -1;
    return PyModule_AddFunctions(module, functions);
}
