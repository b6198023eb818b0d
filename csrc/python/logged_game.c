/* A game for Python. The core remembers only what undo needs, so the whole log is kept here. */
#include "system.h"

#include <stdlib.h>
#include <string.h>

#include "../game/game.h"
#include "binding.h"

typedef struct {
    dm_lock lock;
    bool is_shared;
    dm_game *core;
    size_t core_size; /* The room for undoing edits is most of a dm_game, so it comes on demand. */
    uint8_t *log;
    size_t length, capacity;
} logged_game;

static logged_game *enter(dm_py_game game) {
    logged_game *self = (logged_game *)game;
    if (self->is_shared)
        dm_lock_take(&self->lock);
    return self;
}

static int leave(logged_game *self, dm_status status) {
    if (self->is_shared)
        dm_lock_release(&self->lock);
    return (int)status;
}

/* Growing by a quarter keeps a game within two bytes a move. */
static bool reserve_log(logged_game *self, size_t length) {
    if (length <= self->capacity)
        return true;
    size_t capacity = length + length / 4 + 64;
    uint8_t *log = realloc(self->log, capacity);
    if (log) {
        self->log = log;
        self->capacity = capacity;
    }
    return log;
}

static bool reserve_core(logged_game *self, size_t size) {
    if (size <= self->core_size)
        return true;
    dm_game *core = realloc(self->core, size);
    if (core) {
        self->core = core;
        self->core_size = size;
    }
    return core;
}

dm_py_game dm_py_game_new(void) {
    logged_game *self = malloc(sizeof *self);
    if (!self)
        return 0;
    *self = (logged_game){.core = NULL};
    if (!reserve_core(self, DM_UNEDITED_GAME_SIZE)) {
        free(self);
        return 0;
    }
    self->core->tag = 0;
    return (dm_py_game)self;
}

void dm_py_game_free(dm_py_game game) {
    logged_game *self = (logged_game *)game;
    free(self->core);
    free(self->log);
    free(self);
}

void dm_py_game_share(dm_py_game game) {
    logged_game *self = (logged_game *)game;
    if (!self->is_shared) /* Once it is, other threads may be reading this. */
        self->is_shared = true;
}

int dm_py_game_start(dm_py_game game, const dm_py_variant *variant, uint32_t seed,
                     const char *position, uint64_t score) {
    logged_game *self = enter(game);
    dm_status status = dm_game_begin(self->core, variant->engine, &variant->rules,
                                     (const dm_position *)position, score, seed);
    if (status == DM_OK)
        self->length = 0;
    return leave(self, status);
}

/* Only the model is locked, so two threads that copy each other's games cannot deadlock. The copy
 * is built apart and then swapped in. */
int dm_py_game_copy(dm_py_game game, dm_py_game model) {
    logged_game copy = {.core = NULL}, *from = enter(model);
    bool has_room = reserve_core(&copy, from->core_size) && reserve_log(&copy, from->length);
    if (has_room) {
        memcpy(copy.core, from->core, from->core_size);
        if ((copy.length = from->length))
            memcpy(copy.log, from->log, from->length);
    }
    leave(from, DM_OK);
    if (!has_room) {
        free(copy.core);
        return DM_ERROR_MEMORY;
    }
    logged_game *self = enter(game);
    free(self->core);
    free(self->log);
    self->core = copy.core;
    self->core_size = copy.core_size;
    self->log = copy.log;
    self->length = copy.length;
    self->capacity = copy.capacity;
    return leave(self, DM_OK);
}

int dm_py_game_play(dm_py_game game, int move) {
    logged_game *self = enter(game);
    if (self->length == self->capacity && !reserve_log(self, self->length + 1))
        return leave(self, DM_ERROR_MEMORY);
    dm_status status = dm_game_play(self->core, move);
    if (status == DM_OK)
        self->log[self->length++] = (uint8_t)move;
    return leave(self, status);
}

static dm_status play_given_tile(dm_game *core, int move, int detail) {
    dm_tile tile = {.rank = (uint8_t)detail};
    if (core->rules.game == DM_2048) {
        int cell = detail / 2, columns = core->rules.columns;
        tile.cell = (dm_cell){(int8_t)(cell / columns), (int8_t)(cell % columns)};
        tile.rank = (uint8_t)(detail % 2 + 1);
    }
    return dm_game_play_tile(core, move, &tile);
}

static dm_status edit(logged_game *self, const uint8_t *details) {
    dm_position position;
    for (size_t i = 0; i < sizeof position; i++)
        ((uint8_t *)&position)[i] = (uint8_t)(details[i] - DM_PY_DETAIL);
    if (!reserve_core(self, sizeof(dm_game)))
        return DM_ERROR_MEMORY;
    return dm_game_edit(self->core, &position);
}

static dm_status take_step(logged_game *self, const uint8_t *step, size_t length) {
    if (!reserve_log(self, self->length + length))
        return DM_ERROR_MEMORY;
    dm_status status = DM_ERROR_MOVE;
    if (length == 1)
        status = dm_game_play(self->core, step[0]);
    else if (length == 2)
        status = play_given_tile(self->core, step[0], step[1] - DM_PY_DETAIL);
    else if (length == 1 + sizeof(dm_position) && step[0] == DM_PY_EDIT)
        status = edit(self, step + 1);
    for (size_t i = 0; status == DM_OK && i < length; i++)
        self->log[self->length++] = step[i];
    return status;
}

int dm_py_game_step(dm_py_game game, const char *step, size_t length) {
    logged_game *self = enter(game);
    return leave(self, take_step(self, (const uint8_t *)step, length));
}

size_t dm_py_game_replay(dm_py_game game, const char *log, size_t length) {
    logged_game *self = enter(game);
    const uint8_t *bytes = (const uint8_t *)log;
    size_t played = 0;
    while (played < length) {
        size_t end = played + 1;
        while (end < length && bytes[end] >= DM_PY_DETAIL)
            end++;
        if (take_step(self, bytes + played, end - played) != DM_OK)
            break;
        played = end;
    }
    leave(self, DM_OK);
    return played;
}

int dm_py_game_undo(dm_py_game game) {
    logged_game *self = enter(game);
    dm_status status = dm_game_undo(self->core);
    if (status == DM_OK) {
        do
            self->length--;
        while (self->log[self->length] >= DM_PY_DETAIL);
    }
    return leave(self, status);
}

void dm_py_game_restart(dm_py_game game) {
    logged_game *self = enter(game);
    self->length = 0;
    leave(self, dm_game_restart(self->core));
}

void dm_py_game_limit_undos(dm_py_game game, uint32_t undos_left, uint32_t undo_steps) {
    logged_game *self = enter(game);
    dm_game_limit_undos(self->core, undos_left, undo_steps);
    leave(self, DM_OK);
}

static uint64_t field_of(const dm_game *core, int field) {
    const dm_rules *rules = &core->rules;
    switch (field) {
    case DM_PY_SEED:
        return core->seed;
    case DM_PY_SCORE:
        return core->now.score;
    case DM_PY_MOVE_COUNT:
        return core->now.move_count;
    case DM_PY_UNDOS_LEFT:
        return dm_game_undos_left(core);
    case DM_PY_UNDO_STEPS:
        return dm_game_undoable(core);
    case DM_PY_LEGAL_MOVES:
        return dm_public_moves(rules, dm_state_legal(core->engine, rules, &core->now.state));
    case DM_PY_MAX_RANK:
        return (uint64_t)dm_state_max_rank(rules, &core->now.state);
    default:
        return core->now.as_dealt;
    }
}

uint64_t dm_py_game_field(dm_py_game game, int field) {
    logged_game *self = enter(game);
    uint64_t value = dm_game_ready(self->core) ? field_of(self->core, field) : 0;
    leave(self, DM_OK);
    return value;
}

void dm_py_game_position(dm_py_game game, char *position) {
    logged_game *self = enter(game);
    if (dm_game_ready(self->core))
        dm_state_write(&self->core->rules, &self->core->now.state, (dm_position *)position);
    leave(self, DM_OK);
}

int dm_py_game_last_turn(dm_py_game game, dm_turn_report *report) {
    logged_game *self = enter(game);
    return leave(self, dm_game_describe_turn(self->core, report));
}

size_t dm_py_game_log(dm_py_game game, char *log, size_t capacity) {
    logged_game *self = enter(game);
    size_t length = self->length;
    if (length && length <= capacity)
        memcpy(log, self->log, length);
    leave(self, DM_OK);
    return length;
}
