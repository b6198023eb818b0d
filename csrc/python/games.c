/* Games and positions for Python. */
#include "host.h"

#include "../game/game.h"
#include "../search/tree.h"

struct dm_py_game {
    dm_game game;
    uint8_t *log;
    size_t length, capacity;
};

static dm_py_game *adopt(const dm_game *game, const uint8_t *log, size_t length) {
    dm_py_game *owned = PyMem_Malloc(sizeof *owned);
    uint8_t *copy = length ? PyMem_Malloc(length) : NULL;
    if (!owned || (length && !copy)) {
        PyMem_Free(owned);
        PyMem_Free(copy);
        return NULL;
    }
    if (length)
        dm_copy(copy, log, length);
    *owned = (dm_py_game){*game, copy, length, length};
    return owned;
}

dm_py_game *dm_py_new(const dm_engine *engine, int kind, int columns, int rows, uint32_t seed) {
    dm_game game;
    dm_status status = dm_game_start(&game, sizeof game, engine, kind, columns, rows, seed);
    return status == DM_OK ? adopt(&game, NULL, 0) : NULL;
}

dm_py_game *dm_py_new_at(const dm_engine *engine, const char *position, uint64_t score,
                         uint32_t seed) {
    dm_game game;
    dm_status status =
        dm_game_start_at(&game, sizeof game, engine, (const dm_position *)position, score, seed);
    return status == DM_OK ? adopt(&game, NULL, 0) : NULL;
}

dm_py_game *dm_py_copy(const dm_py_game *game) {
    return adopt(&game->game, game->log, game->length);
}

void dm_py_free(dm_py_game *game) {
    PyMem_Free(game->log);
    PyMem_Free(game);
}

/* Growing by a quarter keeps a game within two bytes a move. */
static bool make_room(dm_py_game *game) {
    if (game->length + 2 <= game->capacity)
        return true;
    size_t capacity = game->length + game->length / 4 + 64;
    uint8_t *log = PyMem_Realloc(game->log, capacity);
    if (log) {
        game->log = log;
        game->capacity = capacity;
    }
    return log != NULL;
}

static dm_record last_record(const dm_py_game *game) {
    return game->game.recent[(game->game.move_count - 1) % DM_RECENT_MOVES];
}

static int log_if_played(dm_py_game *game, dm_status status) {
    if (status == DM_OK) {
        dm_record record = last_record(game);
        game->log[game->length++] = record.move;
        if (record.given)
            game->log[game->length++] = record.given | DM_PY_GIVEN;
    }
    return (int)status;
}

int dm_py_play(dm_py_game *game, int move) {
    return make_room(game) ? log_if_played(game, dm_game_play(&game->game, move)) : DM_PY_NO_MEMORY;
}

int dm_py_play_tile(dm_py_game *game, int move, int row, int column, int rank) {
    dm_tile tile = {{(int8_t)row, (int8_t)column}, (uint8_t)rank};
    return make_room(game) ? log_if_played(game, dm_game_play_tile(&game->game, move, &tile))
                           : DM_PY_NO_MEMORY;
}

int dm_py_undo(dm_py_game *game) {
    size_t undone = last_record(game).given ? 2 : 1;
    dm_status status = dm_game_undo(&game->game);
    game->length -= status == DM_OK ? undone : 0;
    return (int)status;
}

void dm_py_restart(dm_py_game *game) {
    dm_game_restart(&game->game);
    game->length = 0;
}

size_t dm_py_replay(dm_py_game *game, const char *log, size_t length) {
    const uint8_t *bytes = (const uint8_t *)log;
    size_t at = 0;
    while (at < length && make_room(game)) {
        bool given = at + 1 < length && bytes[at + 1] > DM_PY_GIVEN;
        dm_record record = {bytes[at], (uint8_t)(given ? bytes[at + 1] - DM_PY_GIVEN : 0)};
        if (log_if_played(game, dm_game_play_record(&game->game, record)) != DM_OK)
            break;
        at += given ? 2 : 1;
    }
    return at;
}

/* Only ever lowers the count: more would reach past the checkpoints. */
void dm_py_set_undos(dm_py_game *game, int undos) {
    if (undos >= 0 && undos < game->game.undos)
        game->game.undos = (uint8_t)undos;
}

static uint32_t public_legal(const dm_engine *engine, int variant, const dm_state *state) {
    return dm_public_moves(variant, state, dm_state_legal(engine, variant, state));
}

uint32_t dm_py_legal(const dm_py_game *game) {
    return public_legal(game->game.engine, game->game.variant, &game->game.now.state);
}

uint64_t dm_py_score(const dm_py_game *game) {
    return game->game.now.score;
}

uint32_t dm_py_move_count(const dm_py_game *game) {
    return game->game.move_count;
}

int dm_py_undos(const dm_py_game *game) {
    return game->game.undos;
}

int dm_py_max_rank(const dm_py_game *game) {
    return dm_state_max_rank(game->game.variant, &game->game.now.state);
}

int dm_py_target_rank(int size) {
    return dm_target_rank(size);
}

void dm_py_position(const dm_py_game *game, char *position) {
    dm_state_write(game->game.variant, &game->game.now.state, (dm_position *)position);
}

int dm_py_last_turn(const dm_py_game *game, dm_turn *turn) {
    return (int)dm_game_last_turn(&game->game, turn);
}

size_t dm_py_log(const dm_py_game *game, char *log, size_t capacity) {
    if (game->length && game->length <= capacity)
        dm_copy(log, game->log, game->length);
    return game->length;
}

/* Returns the variant, or -1 for bytes that are no position. */
static int read_state(dm_state *state, const char *bytes) {
    const dm_position *position = (const dm_position *)bytes;
    return dm_state_read(state, position) == DM_OK ? dm_variant(position->game, position->columns)
                                                   : -1;
}

uint32_t dm_py_position_legal(const dm_engine *engine, const char *position) {
    dm_state state;
    int variant = read_state(&state, position);
    return variant < 0 ? 0 : public_legal(engine, variant, &state);
}

int64_t dm_py_afterstate(const dm_engine *engine, const char *position, int move, char *after) {
    dm_state state;
    uint64_t points;
    int variant = read_state(&state, position);
    if (variant < 0 || (move = dm_private_move(variant, &state, move)) < 0 ||
        !dm_state_move(engine, variant, &state, move, &points))
        return -1;
    dm_state_write(variant, &state, (dm_position *)after);
    return (int64_t)points;
}

int dm_py_outcomes(const dm_engine *engine, const char *after, char *outcomes) {
    dm_state state, position;
    dm_outcome chances[DM_MAX_OUTCOMES];
    int variant = read_state(&state, after);
    int count = variant < 0 ? 0 : dm_tree_outcomes(variant, &state, chances);
    for (int i = 0; i < count; i++, outcomes += sizeof(dm_position) + 1) {
        dm_tree_follow(engine, variant, &state, chances[i], &position);
        dm_state_write(variant, &position, (dm_position *)outcomes);
        outcomes[sizeof(dm_position)] = (char)chances[i].lots;
    }
    return count;
}

double dm_py_value(dm_search *search, const char *after, const dm_evaluator *evaluator) {
    float value;
    dm_status status = dm_search_evaluate(search, (const dm_position *)after, evaluator, &value);
    return status == DM_OK ? (double)value : -(double)status;
}
