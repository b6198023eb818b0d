/* The base classes of games. */
#include "speedups.h"

/* All zeros until `_adopt`. */
typedef struct {
    PyObject ob_base;
    dm_py_game game;
    PyObject *variant;
    PyObject *direction_class; /* borrowed from the variant, as every move asks for it */
    const dm_py_calls *calls;
    const module_state *module; /* which this object's class keeps alive */
} game_object;

static bool has_started(const game_object *self) {
    if (!self->game)
        PyErr_SetString(PyExc_ValueError, "this game has not started: its __init__ did not run");
    return self->game;
}

static void game_dealloc(game_object *self) {
    if (self->game)
        self->calls->game_free(self->game);
    Py_XDECREF(self->variant);
    free_object((PyObject *)self);
}

/* The handle for a call through cffi, which runs without the GIL. */
static PyObject *share(const game_object *self) {
    self->calls->game_share(self->game);
    return PyLong_FromVoidPtr((void *)self->game);
}

/* Null, with an exception set, if it fails. */
static const dm_py_variant *adopt(game_object *self, PyTypeObject *defining_class,
                                  PyObject *variant) {
    const dm_py_variant *core = variant_core(variant);
    if (!core || !(self->module = PyType_GetModuleState(defining_class)))
        return NULL;
    self->calls = core->calls;
    if (!self->game && !(self->game = self->calls->game_new())) {
        PyErr_NoMemory();
        return NULL;
    }
    PyObject *earlier = self->variant;
    self->variant = Py_NewRef(variant);
    self->direction_class = PyTuple_GetItem(variant, DIRECTION_CLASS);
    Py_XDECREF(earlier);
    return core;
}

static PyObject *game_adopt(game_object *self, PyTypeObject *defining_class, PyObject *const *args,
                            Py_ssize_t count, PyObject *keywords) {
    if (count != 1 || keywords)
        return PyErr_Format(PyExc_TypeError, "_adopt() takes a variant");
    return adopt(self, defining_class, args[0]) ? share(self) : NULL;
}

static PyObject *game_open(game_object *self, PyTypeObject *defining_class, PyObject *const *args,
                           Py_ssize_t count, PyObject *keywords) {
    if (count != 2 || keywords)
        return PyErr_Format(PyExc_TypeError, "_open() takes a variant and a seed");
    int overflow;
    long long seed =
        PyLong_CheckExact(args[1]) ? PyLong_AsLongLongAndOverflow(args[1], &overflow) : -1;
    if (seed < 0 || seed > UINT32_MAX)
        return Py_NewRef(Py_False);
    const dm_py_variant *core = adopt(self, defining_class, args[0]);
    if (!core)
        return NULL;
    return PyBool_FromLong(self->calls->game_start(self->game, core, (uint32_t)seed, NULL, 0) ==
                           DM_OK);
}

static PyObject *game_copy_core(game_object *self, PyTypeObject *defining_class,
                                PyObject *const *args, Py_ssize_t count, PyObject *keywords) {
    if (count != 1 || keywords || !PyObject_TypeCheck(args[0], defining_class))
        return PyErr_Format(PyExc_TypeError, "_copy_core() takes a game");
    const game_object *model = (game_object *)args[0];
    if (!has_started(model) || !adopt(self, defining_class, model->variant))
        return NULL;
    bool copied = self->calls->game_copy(self->game, model->game) == DM_OK;
    return copied ? Py_NewRef(Py_None) : PyErr_NoMemory();
}

static PyObject *game_play(game_object *self, PyObject *const *args, Py_ssize_t count,
                           PyObject *keywords) {
    if (!has_started(self))
        return NULL;
    int move = -1;
    if (count == 1 && !keywords)
        move = args[0] == self->module->discard
                   ? DM_DISCARD
                   : plain_move(self->variant, self->direction_class, args[0]);
    int status = move < 0 ? DM_ERROR_MOVE : self->calls->game_play(self->game, move);
    if (status > DM_REFUSED)
        return call_method((PyObject *)self, self->module->play_checked, args, count, keywords);
    return Py_NewRef(status == DM_OK ? Py_True : Py_False);
}

static PyObject *game_undo(game_object *self, PyObject *Py_UNUSED(none)) {
    return has_started(self) ? PyBool_FromLong(self->calls->game_undo(self->game) == DM_OK) : NULL;
}

enum { SEED, SCORE, MOVE_COUNT, MAX_TILE, IS_OVER, LEGAL_MOVES, POSITION, PACKED, VARIANT, HANDLE };

static uint64_t read_field(const game_object *self, int field) {
    return self->calls->game_field(self->game, field);
}

static PyObject *game_get(PyObject *object, void *attribute) {
    const game_object *self = (game_object *)object;
    if (!has_started(self))
        return NULL;
    switch ((uintptr_t)attribute) {
    case SEED:
        return PyLong_FromUnsignedLongLong(read_field(self, DM_PY_SEED));
    case SCORE:
        return PyLong_FromUnsignedLongLong(read_field(self, DM_PY_SCORE));
    case MOVE_COUNT:
        return PyLong_FromUnsignedLongLong(read_field(self, DM_PY_MOVE_COUNT));
    case MAX_TILE:
        return tile_of_rank(read_field(self, DM_PY_MAX_RANK));
    case IS_OVER:
        return Py_NewRef(read_field(self, DM_PY_LEGAL_MOVES) ? Py_False : Py_True);
    case LEGAL_MOVES:
        return moves_of_mask(self->variant, read_field(self, DM_PY_LEGAL_MOVES));
    case VARIANT:
        return Py_NewRef(self->variant);
    case HANDLE:
        return share(self);
    }
    char packed[sizeof(dm_position)] = {0};
    self->calls->game_position(self->game, packed);
    if ((uintptr_t)attribute == POSITION)
        return new_state(self->module, self->variant, POSITION_CLASS, packed);
    return PyBytes_FromStringAndSize(packed, sizeof packed);
}

static PyGetSetDef attributes[] = {
    {"seed", game_get, NULL, "The game's number.", (void *)SEED},
    {"score", game_get, NULL, "The sum of the tiles that merges have made.", (void *)SCORE},
    {"move_count", game_get, NULL, "The length of ``history``.", (void *)MOVE_COUNT},
    {"max_tile", game_get, NULL, "The largest tile on the board.", (void *)MAX_TILE},
    {"is_over", game_get, NULL, "Whether no move is legal.", (void *)IS_OVER},
    {"legal_moves", game_get, NULL, "The moves that ``play`` would accept.", (void *)LEGAL_MOVES},
    {"position", game_get, NULL, "What a player sees, immutable and with no seed.",
     (void *)POSITION},
    {"_packed", game_get, NULL, NULL, (void *)PACKED},
    {"_variant", game_get, NULL, NULL, (void *)VARIANT},
    {"_core_handle", game_get, NULL, NULL, (void *)HANDLE},
    {0},
};

static PyMethodDef methods[] = {
    {"undo", METHOD(game_undo), METH_NOARGS,
     "undo($self, /)\n--\n\n"
     "Take back the last move or edit. False if there is none, or no Undo is left."},
    {"_open", METHOD(game_open), WITH_DEFINING_CLASS, NULL},
    {"_copy_core", METHOD(game_copy_core), WITH_DEFINING_CLASS, NULL},
    {"_adopt", METHOD(game_adopt), WITH_DEFINING_CLASS, NULL},
    GENERIC_CLASS,
    {0},
};

/* The interpreter calls a C method by its shortest way only on objects of the very class that owns
 * the method, which saves a quarter of a move. So a class that derives directly from `base` is made
 * with `play`, the first method of `base`, as its own. Classes below it inherit as usual. */
static PyObject *init_subclass(PyObject *subclass, PyTypeObject *base, PyObject *const *args,
                               Py_ssize_t count, PyObject *keywords) {
    PyObject *bases = PyObject_GetAttrString(subclass, "__bases__");
    int is_direct = bases ? PySequence_Contains(bases, (PyObject *)base) : -1;
    PyObject *play = NULL, *next = NULL, *name = NULL, *result = NULL;
    if (is_direct > 0)
        play = PyDescr_NewMethod((PyTypeObject *)subclass, PyType_GetSlot(base, Py_tp_methods));
    if (!is_direct || (play && PyObject_SetAttrString(subclass, "play", play) == 0))
        next = PyObject_CallFunctionObjArgs((PyObject *)&PySuper_Type, base, subclass, NULL);
    if (next && (name = PyUnicode_FromString("__init_subclass__")))
        result = call_method(next, name, args, count, keywords);
    Py_XDECREF(bases);
    Py_XDECREF(play);
    Py_XDECREF(next);
    Py_XDECREF(name);
    return result;
}

static PyMethodDef methods_2048[] = {
    {"play", METHOD(game_play), METH_FASTCALL | METH_KEYWORDS,
     "play($self, /, move, spawn=None)\n--\n\n"
     "Slide the tiles. False, with nothing changed, if none would move.\n\n"
     "``move`` is a Direction, its number or its name. ``spawn`` is the ``(row, column, value)``\n"
     "of the new tile, for a game dealt elsewhere."},
    {"__init_subclass__", METHOD(init_subclass), WITH_DEFINING_CLASS | METH_CLASS, NULL},
    {0},
};

static PyMethodDef methods_drop[] = {
    {"play", METHOD(game_play), METH_FASTCALL | METH_KEYWORDS,
     "play($self, /, move, deal=None)\n--\n\n"
     "Drop Now into a column, counted from 0, or ``DISCARD`` it.\n\n"
     "False, with nothing changed, if the column refuses it or no Discard is left. ``deal`` is\n"
     "the new Next, for a game dealt elsewhere."},
    {"__init_subclass__", METHOD(init_subclass), WITH_DEFINING_CLASS | METH_CLASS, NULL},
    {0},
};

int add_games(PyObject *module) {
    PyType_Slot game[] = {
        {Py_tp_dealloc, game_dealloc}, {Py_tp_getset, attributes}, {Py_tp_methods, methods}, {0}};
    PyType_Slot game_2048[] = {{Py_tp_methods, methods_2048}, {0}};
    PyType_Slot drop[] = {{Py_tp_methods, methods_drop}, {0}};
    size_t size = sizeof(game_object);
    PyObject *base = add_class(module, "dropmerge._core._speedups.Game", size, game, NULL);
    if (!base || !add_class(module, "dropmerge._core._speedups.Game2048", size, game_2048, base))
        return -1;
    return add_class(module, "dropmerge._core._speedups.DropMerge", size, drop, base) ? 0 : -1;
}
