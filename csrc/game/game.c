#include "game.h"

#include "../bytes.h"

size_t dm_game_size(void) {
    return sizeof(dm_game);
}

/* Reads a position that a game may start from, or be edited to. */
static dm_status read_given(dm_state *state, const dm_rules *rules, const dm_position *position) {
    if (!dm_rules_fit(rules, position))
        return DM_ERROR_BOARD;
    dm_status status = dm_state_read(state, position);
    return status == DM_OK && !dm_position_can_start(position) ? DM_ERROR_POSITION : status;
}

/* The same, with room for the Discards that the position's biggest tile may have earned. */
static dm_status read_start(dm_state *state, const dm_rules *rules, dm_position position) {
    uint8_t discards = position.discards;
    if (rules->game != DM_DROP_MERGE || discards <= DM_MAX_GIVEN_DISCARDS)
        return read_given(state, rules, &position);
    position.discards = DM_MAX_GIVEN_DISCARDS;
    dm_status status = read_given(state, rules, &position);
    if (status != DM_OK)
        return status;
    int earned = state->drop.biggest - DM_DROP_EARNING_RANK + 1;
    state->drop.discards = discards;
    return discards <= DM_MAX_GIVEN_DISCARDS + earned ? DM_OK : DM_ERROR_POSITION;
}

dm_status dm_game_begin(dm_game *game, const dm_engine *engine, const dm_rules *rules,
                        const dm_position *position, uint64_t score, uint32_t seed) {
    dm_moment start = {.score = score, .as_dealt = !position};
    dm_status status = score > DM_MAX_START_SCORE ? DM_ERROR_POSITION : DM_OK;
    if (!position)
        start.state = dm_state_opening(engine, rules, seed);
    else if (status == DM_OK)
        status = read_start(&start.state, rules, *position);
    if (status != DM_OK)
        return status;
    dm_rules kept = *rules; /* which may be the game's own */
    dm_fill(game, 0, DM_UNEDITED_GAME_SIZE);
    game->tag = DM_TAG_GAME;
    game->seed = seed;
    game->rules = kept;
    game->engine = engine;
    game->start = start;
    return dm_game_restart(game);
}

static dm_status check_and_begin(dm_game *game, size_t size, const dm_engine *engine,
                                 const dm_rules *given, const dm_position *position, uint64_t score,
                                 uint32_t seed) {
    dm_rules rules;
    dm_status status = dm_engine_ready(engine) ? dm_rules_read(&rules, given) : DM_ERROR_NULL;
    if (status == DM_OK)
        status = dm_check_memory(game, size, sizeof *game);
    if (status == DM_OK && position && position->discards > DM_MAX_GIVEN_DISCARDS)
        status = DM_ERROR_POSITION;
    return status == DM_OK ? dm_game_begin(game, engine, &rules, position, score, seed) : status;
}

dm_status dm_game_start_with_rules(dm_game *game, size_t size, const dm_engine *engine,
                                   const dm_rules *rules, uint32_t seed) {
    return check_and_begin(game, size, engine, rules, NULL, 0, seed);
}

dm_status dm_game_start_at_with_rules(dm_game *game, size_t size, const dm_engine *engine,
                                      const dm_rules *rules, const dm_position *position,
                                      uint64_t score, uint32_t seed) {
    if (!position)
        return DM_ERROR_NULL;
    return check_and_begin(game, size, engine, rules, position, score, seed);
}

dm_status dm_game_start(dm_game *game, size_t size, const dm_engine *engine, int kind, int columns,
                        int rows, uint32_t seed) {
    if (!dm_is_original_board(kind, columns, rows))
        return DM_ERROR_BOARD;
    dm_rules rules = dm_standard_rules(kind, columns, rows);
    return check_and_begin(game, size, engine, &rules, NULL, 0, seed);
}

dm_status dm_game_start_at(dm_game *game, size_t size, const dm_engine *engine,
                           const dm_position *position, uint64_t score, uint32_t seed) {
    if (!position)
        return DM_ERROR_NULL;
    if (!dm_is_original_board(position->game, position->columns, position->rows))
        return DM_ERROR_BOARD;
    dm_rules rules = dm_standard_rules(position->game, position->columns, position->rows);
    return check_and_begin(game, size, engine, &rules, position, score, seed);
}

dm_status dm_game_rules(const dm_game *game, dm_rules *rules, size_t size) {
    return dm_game_ready(game) ? dm_rules_write(&game->rules, rules, size) : DM_ERROR_NULL;
}

dm_status dm_daily_seed(int columns, int rows, int year, int month, int day, uint32_t *seed) {
    static const uint8_t days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    if (!seed)
        return DM_ERROR_NULL;
    if (!dm_board_exists(DM_DROP_MERGE, columns, rows))
        return DM_ERROR_BOARD;
    bool leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 ||
        day > days[month - 1] + (leap && month == 2))
        return DM_ERROR_ARGUMENT;
    *seed = dm_drop_daily_seed(columns, rows, (uint32_t)(year * 10000 + month * 100 + day));
    return DM_OK;
}

dm_status dm_game_restart(dm_game *game) {
    if (!dm_game_ready(game))
        return DM_ERROR_NULL;
    game->now = game->checkpoints[0] = game->start;
    game->undos = game->rules.undos;
    game->reach = 0;
    return DM_OK;
}

static dm_status move_with_given_tile(const dm_game *game, dm_state *state, dm_record record,
                                      uint64_t *points) {
    const dm_rules *rules = &game->rules;
    bool is_drop = rules->game == DM_DROP_MERGE;
    int cell = is_drop ? 0 : (record.given - 1) / 2, rank = record.given - 2 * cell;
    if (rank > DM_MAX_GIVEN_RANK)
        return DM_ERROR_TILE;
    dm_state after = *state;
    if (!dm_state_move(game->engine, rules, &after, record.move, points))
        return DM_REFUSED;
    if (!is_drop && (cell >= rules->columns * rules->rows || after.grid.cells[cell]))
        return DM_ERROR_TILE;
    dm_state_follow(rules, &after, (dm_outcome){.cell = (uint8_t)cell, .rank = (uint8_t)rank});
    *state = after;
    return DM_OK;
}

DM_INLINE dm_status advance(const dm_game *game, dm_moment *moment, dm_record record) {
    uint64_t points;
    if (record.given) {
        dm_status status = move_with_given_tile(game, &moment->state, record, &points);
        if (status != DM_OK)
            return status;
        moment->as_dealt = false;
    } else if (!dm_state_play(game->engine, &game->rules, &moment->state, record.move, game->seed,
                              DM_OPENING_DRAWS + moment->move_count, &points)) {
        return DM_REFUSED;
    }
    moment->score += points;
    moment->move_count++;
    return DM_OK;
}

/* Keeps what undo needs of the step that has just led to `now`. */
DM_INLINE void note_step(dm_game *game, dm_record record) {
    uint32_t steps = dm_step_count(&game->now);
    game->recent[(steps - 1) % DM_RECENT_STEPS] = record;
    if (steps % DM_CHECKPOINT_GAP == 0)
        game->checkpoints[steps / DM_CHECKPOINT_GAP % 2] = game->now;
    if (game->reach < DM_UNDO_STEPS)
        game->reach++;
}

dm_status dm_game_play_record(dm_game *game, dm_record record) {
    if (record.move >= dm_move_count(&game->rules))
        return DM_ERROR_MOVE;
    /* Asking is far cheaper than the draw that a move begins with. */
    if (game->rules.game == DM_DROP_MERGE && !record.given &&
        !dm_drop_accepts(&game->now.state.drop, record.move))
        return DM_REFUSED;
    dm_status status = advance(game, &game->now, record);
    if (status == DM_OK)
        note_step(game, record);
    return status;
}

static dm_status play(dm_game *game, int move, int given) {
    move = dm_private_move(&game->rules, move);
    if (move < 0)
        return DM_ERROR_MOVE;
    return dm_game_play_record(game, (dm_record){(uint8_t)move, (uint8_t)given});
}

dm_status dm_game_play(dm_game *game, int move) {
    return dm_game_ready(game) ? play(game, move, 0) : DM_ERROR_NULL;
}

dm_status dm_game_play_tile(dm_game *game, int move, const dm_tile *tile) {
    if (!dm_game_ready(game) || !tile)
        return DM_ERROR_NULL;
    if (tile->rank == 0)
        return DM_ERROR_TILE;
    const dm_rules *rules = &game->rules;
    if (rules->game == DM_DROP_MERGE)
        return play(game, move, tile->rank);
    int row = tile->cell.row, column = tile->cell.column;
    if (tile->rank > 2 || row < 0 || row >= rules->rows || column < 0 || column >= rules->columns)
        return DM_ERROR_TILE;
    return play(game, move, 2 * (row * rules->columns + column) + tile->rank);
}

dm_status dm_game_edit(dm_game *game, const dm_position *position) {
    if (!dm_game_ready(game) || !position)
        return DM_ERROR_NULL;
    dm_state edited;
    dm_status status = read_given(&edited, &game->rules, position);
    if (status != DM_OK)
        return status;
    /* Written out afresh, neither has stray bytes beyond its board. */
    dm_position before, after;
    dm_state_write(&game->rules, &game->now.state, &before);
    dm_state_write(&game->rules, &edited, &after);
    if (dm_same_bytes(&before, &after, sizeof before))
        return DM_REFUSED;
    uint8_t place = (uint8_t)(game->now.edit_count++ % DM_KEPT_EDITS);
    game->now.state = edited;
    game->now.as_dealt = false;
    game->edits[place] = game->now;
    note_step(game, (dm_record){DM_EDIT, place});
    return DM_OK;
}

dm_status dm_game_is_as_dealt(const dm_game *game, bool *as_dealt) {
    if (!dm_game_ready(game) || !as_dealt)
        return DM_ERROR_NULL;
    *as_dealt = game->now.as_dealt;
    return DM_OK;
}

/* The last moment that was kept whole, no later than after `steps` steps. */
static const dm_moment *last_kept(const dm_game *game, uint32_t steps) {
    const dm_moment *checkpoint = &game->checkpoints[steps / DM_CHECKPOINT_GAP % 2];
    for (uint32_t step = steps; step > dm_step_count(checkpoint); step--) {
        dm_record record = game->recent[(step - 1) % DM_RECENT_STEPS];
        if (record.move == DM_EDIT)
            return &game->edits[record.given];
    }
    return checkpoint;
}

dm_moment dm_game_moment(const dm_game *game, uint32_t steps) {
    dm_moment moment = *last_kept(game, steps);
    for (uint32_t step = dm_step_count(&moment); step < steps; step++)
        advance(game, &moment, game->recent[step % DM_RECENT_STEPS]);
    return moment;
}

dm_status dm_game_undo(dm_game *game) {
    if (!dm_game_ready(game))
        return DM_ERROR_NULL;
    if (!dm_game_undoable(game))
        return DM_REFUSED;
    if (game->undos != DM_UNLIMITED_UNDOS)
        game->undos--;
    game->reach--;
    game->now = dm_game_moment(game, dm_step_count(&game->now) - 1);
    return DM_OK;
}

dm_status dm_game_limit_undos(dm_game *game, uint32_t undos_left, uint32_t reach) {
    if (undos_left > dm_game_undos_left(game))
        return DM_ERROR_ARGUMENT;
    *(game->undos == DM_UNLIMITED_UNDOS ? &game->reach : &game->undos) = (uint8_t)undos_left;
    game->reach = reach < game->reach ? (uint8_t)reach : game->reach;
    return DM_OK;
}

dm_status dm_game_view(const dm_game *game, dm_view *view) {
    if (!dm_game_ready(game) || !view)
        return DM_ERROR_NULL;
    const dm_state *state = &game->now.state;
    const dm_rules *rules = &game->rules;
    *view = (dm_view){
        .score = game->now.score,
        .seed = game->seed,
        .move_count = game->now.move_count,
        .undos_left = dm_game_undos_left(game),
        .legal_moves = dm_public_moves(rules, dm_state_legal(game->engine, rules, state)),
        .max_rank = (uint8_t)dm_state_max_rank(rules, state),
        .target_rank = rules->game == DM_2048 ? rules->target_rank : 0,
    };
    dm_state_write(rules, state, &view->position);
    return DM_OK;
}
