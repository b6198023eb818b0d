/* The base type of both games: a game of the core, and the log of all its moves. */
#include "objects.h"

#include "../game/game.h"

/* The log has a byte for each move, in the rules' numbering. A tile given by hand is a further
 * byte, with DM_PY_GIVEN set. */
typedef struct {
    PyObject ob_base;
    dm_game game;
    uint8_t *log;
    size_t length, capacity;
} game_object;

static PyTypeObject *game_type;

static bool started(game_object *self) {
    if (dm_game_ready(&self->game))
        return true;
    PyErr_SetString(PyExc_ValueError, "this game has not started: its __init__ did not run");
    return false;
}

/* Growing by a quarter keeps a game within two bytes a move. */
static bool reserve(game_object *self, size_t length) {
    if (length <= self->capacity)
        return true;
    size_t capacity = length + length / 4 + 64;
    uint8_t *log = PyMem_Realloc(self->log, capacity);
    if (!log)
        return PyErr_NoMemory();
    self->log = log;
    self->capacity = capacity;
    return true;
}

static bool ready_to_play(game_object *self) {
    return started(self) && reserve(self, self->length + 2);
}

static dm_record last_record(const game_object *self) {
    return dm_game_last_record(&self->game);
}

static dm_status log_if_played(game_object *self, dm_status status) {
    if (status == DM_OK) {
        dm_record record = last_record(self);
        self->log[self->length++] = record.move;
        if (record.given)
            self->log[self->length++] = record.given | DM_PY_GIVEN;
    }
    return status;
}

static PyObject *clear_log_if_started(game_object *self, dm_status status) {
    self->length = status == DM_OK ? 0 : self->length;
    return PyBool_FromLong(status == DM_OK);
}

static void game_dealloc(PyObject *self) {
    PyTypeObject *type = Py_TYPE(self);
    PyMem_Free(((game_object *)self)->log);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

static PyObject *game_open(game_object *self, PyObject *const *args, Py_ssize_t count) {
    int64_t numbers[4]; /* the kind of game, the columns, the rows and the seed */
    for (int i = 0; i < 4; i++)
        if (i >= count || (numbers[i] = dm_py_plain_int(args[i], i < 3 ? 255 : UINT32_MAX)) < 0)
            return Py_NewRef(Py_False);
    return clear_log_if_started(self, dm_game_start(&self->game, sizeof self->game, dm_py_engine,
                                                    (int)numbers[0], (int)numbers[1],
                                                    (int)numbers[2], (uint32_t)numbers[3]));
}

static PyObject *game_open_at(game_object *self, PyObject *args) {
    const char *packed;
    Py_ssize_t size;
    unsigned long long score;
    unsigned int seed;
    if (!PyArg_ParseTuple(args, "y#KI", &packed, &size, &score, &seed))
        return NULL;
    const dm_position *position = size == sizeof *position ? (const dm_position *)packed : NULL;
    return clear_log_if_started(self, dm_game_start_at(&self->game, sizeof self->game, dm_py_engine,
                                                       position, score, seed));
}

static PyObject *game_become(game_object *self, PyObject *args) {
    game_object *model;
    if (!PyArg_ParseTuple(args, "O!", game_type, &model) || !started(model) ||
        !reserve(self, model->length))
        return NULL;
    if (model->length)
        memmove(self->log, model->log, model->length);
    self->length = model->length;
    self->game = model->game;
    return Py_NewRef(Py_None);
}

static PyObject *call_play_checked(game_object *self, PyObject *const *args, Py_ssize_t count,
                                   PyObject *names) {
    PyObject *method = dm_py_method((PyObject *)self, "_play_checked");
    PyObject *positional = PyTuple_New(count), *keywords = PyDict_New();
    bool sound = method && positional && keywords;
    for (Py_ssize_t i = 0; sound && i < count; i++)
        sound = PyTuple_SetItem(positional, i, Py_NewRef(args[i])) == 0;
    for (Py_ssize_t i = 0; sound && names && i < PyTuple_Size(names); i++)
        sound = PyDict_SetItem(keywords, PyTuple_GetItem(names, i), args[count + i]) == 0;
    PyObject *played = sound ? PyObject_Call(method, positional, keywords) : NULL;
    Py_XDECREF(method);
    Py_XDECREF(positional);
    Py_XDECREF(keywords);
    return played;
}

static PyObject *game_play(game_object *self, PyObject *const *args, Py_ssize_t count,
                           PyObject *names) {
    if (!ready_to_play(self))
        return NULL;
    dm_game *game = &self->game;
    int move = count == 1 && !names ? dm_py_plain_move(&game->rules, &game->now.state, *args) : -1;
    if (move < 0)
        return call_play_checked(self, args, count, names);
    dm_status status = dm_game_play_record(game, (dm_record){(uint8_t)move, 0});
    return Py_NewRef(log_if_played(self, status) == DM_OK ? Py_True : Py_False);
}

static PyObject *game_play_code(game_object *self, PyObject *args) {
    int move, row = 0, column = 0, rank = 0;
    if (!PyArg_ParseTuple(args, "i|iii", &move, &rank, &row, &column) || !ready_to_play(self))
        return NULL;
    dm_tile tile = {{(int8_t)row, (int8_t)column}, (uint8_t)rank};
    return PyLong_FromLong(log_if_played(self, rank ? dm_game_play_tile(&self->game, move, &tile)
                                                    : dm_game_play(&self->game, move)));
}

static PyObject *game_replay(game_object *self, PyObject *args) {
    const uint8_t *log;
    Py_ssize_t length, at = 0;
    if (!PyArg_ParseTuple(args, "y#", &log, &length))
        return NULL;
    while (at < length) {
        if (!ready_to_play(self))
            return NULL;
        bool given = at + 1 < length && log[at + 1] > DM_PY_GIVEN;
        dm_record record = {log[at], (uint8_t)(given ? log[at + 1] - DM_PY_GIVEN : 0)};
        if (log_if_played(self, dm_game_play_record(&self->game, record)) != DM_OK)
            break;
        at += given ? 2 : 1;
    }
    return PyLong_FromSsize_t(at);
}

static PyObject *game_undo(game_object *self, PyObject *Py_UNUSED(none)) {
    if (!started(self))
        return NULL;
    size_t undone = last_record(self).given ? 2 : 1;
    bool done = dm_game_undo(&self->game) == DM_OK;
    self->length -= done ? undone : 0;
    return PyBool_FromLong(done);
}

static PyObject *game_restart(game_object *self, PyObject *Py_UNUSED(none)) {
    if (!started(self))
        return NULL;
    dm_game_restart(&self->game);
    self->length = 0;
    return Py_NewRef(Py_None);
}

/* Only ever lowers the count: more would reach past the checkpoints. */
static PyObject *game_set_undos(game_object *self, PyObject *count) {
    int64_t undos = dm_py_plain_int(count, UINT8_MAX);
    if (undos >= 0)
        dm_game_limit_undos(&self->game, (uint32_t)undos, DM_UNDO_STEPS);
    return Py_NewRef(Py_None);
}

static PyObject *game_log(game_object *self, PyObject *Py_UNUSED(none)) {
    return PyBytes_FromStringAndSize((const char *)self->log, (Py_ssize_t)self->length);
}

static PyObject *game_last_turn(game_object *self, PyObject *Py_UNUSED(none)) {
    dm_turn turn;
    if (dm_game_last_turn(&self->game, &turn) != DM_OK)
        return Py_NewRef(Py_None);
    return PyBytes_FromStringAndSize((const char *)&turn, sizeof turn);
}

enum field { SEED, SCORE, MOVES, UNDOS, MAX_TILE, IS_OVER, LEGAL, POSITION, TILES, PACKED };

static PyObject *game_field(PyObject *self, void *field) {
    if (!started((game_object *)self))
        return NULL;
    const dm_game *game = &((game_object *)self)->game;
    const dm_state *state = &game->now.state;
    switch ((uintptr_t)field) {
    case SEED:
        return PyLong_FromUnsignedLong(game->seed);
    case SCORE:
        return PyLong_FromUnsignedLongLong(game->now.score);
    case MOVES:
        return PyLong_FromUnsignedLong(game->now.move_count);
    case UNDOS:
        return PyLong_FromLong(dm_game_undos_left(game));
    case MAX_TILE:
        return dm_py_max_tile(&game->rules, state);
    case IS_OVER:
        return PyBool_FromLong(!dm_state_legal(game->engine, &game->rules, state));
    case LEGAL:
        return dm_py_legal_moves(&game->rules, state);
    case POSITION:
        return dm_py_position((dm_py_seen){*state, game->rules});
    case TILES:
        return dm_py_tiles((dm_py_seen){*state, game->rules});
    default:
        return dm_py_packed(&game->rules, state);
    }
}

/* Each game documents its own play. A method's definition must outlive it, so this is kept. */
static PyObject *play_method(PyObject *Py_UNUSED(module), PyObject *args) {
    PyTypeObject *owner;
    const char *doc;
    if (!PyArg_ParseTuple(args, "O!s", &PyType_Type, &owner, &doc))
        return NULL;
    if (!PyType_IsSubtype(owner, game_type))
        return PyErr_Format(PyExc_TypeError, "%R is not a game", owner);
    PyMethodDef *method = PyMem_Malloc(sizeof *method + strlen(doc) + 1);
    if (!method)
        return PyErr_NoMemory();
    *method = (PyMethodDef){"play", DM_METHOD(game_play), METH_FASTCALL | METH_KEYWORDS,
                            strcpy((char *)(method + 1), doc)};
    return PyDescr_NewMethod(owner, method);
}

static PyGetSetDef fields[] = {
    {"seed", game_field, NULL, "The game's number.", (void *)SEED},
    {"score", game_field, NULL, "The sum of the tiles that merges have made.", (void *)SCORE},
    {"move_count", game_field, NULL, "The length of ``history``.", (void *)MOVES},
    {"undos_left", game_field, NULL,
     "In 2048 the moves that can be taken back now; in Drop Merge the Undos not yet spent.",
     (void *)UNDOS},
    {"max_tile", game_field, NULL, "The largest tile on the board.", (void *)MAX_TILE},
    {"is_over", game_field, NULL, "Whether no move is legal.", (void *)IS_OVER},
    {"legal_moves", game_field, NULL, "The moves that ``play`` would accept.", (void *)LEGAL},
    {"position", game_field, NULL, "What a player sees, immutable and with no seed.",
     (void *)POSITION},
    {"_tiles", game_field, NULL, NULL, (void *)TILES},
    {"_packed", game_field, NULL, NULL, (void *)PACKED},
    {0},
};

static PyMethodDef methods[] = {
    {"undo", DM_METHOD(game_undo), METH_NOARGS,
     "undo($self, /)\n--\n\nTake back the last move. False if there is none, or no undo is left."},
    {"restart", DM_METHOD(game_restart), METH_NOARGS,
     "restart($self, /)\n--\n\nGo back to the start of this same game, with all its Undos."},
    {"_open", DM_METHOD(game_open), METH_FASTCALL, NULL},
    {"_open_at", DM_METHOD(game_open_at), METH_VARARGS, NULL},
    {"_become", DM_METHOD(game_become), METH_VARARGS, NULL},
    {"_play_code", DM_METHOD(game_play_code), METH_VARARGS, NULL},
    {"_replay", DM_METHOD(game_replay), METH_VARARGS, NULL},
    {"_set_undos", DM_METHOD(game_set_undos), METH_O, NULL},
    {"_log", DM_METHOD(game_log), METH_NOARGS, NULL},
    {"_last_turn", DM_METHOD(game_last_turn), METH_NOARGS, NULL},
    DM_GENERIC,
    {0},
};

static PyMethodDef functions[] = {{"play_method", play_method, METH_VARARGS, NULL}, {0}};

int dm_py_add_game_type(PyObject *module) {
    PyType_Slot slots[] = {
        {Py_tp_dealloc, game_dealloc}, {Py_tp_getset, fields}, {Py_tp_methods, methods}, {0}};
    game_type = (PyTypeObject *)dm_py_add_type(module, "dropmerge._native.Game",
                                               sizeof(game_object), slots, NULL);
    return game_type ? PyModule_AddFunctions(module, functions) : -1;
}
