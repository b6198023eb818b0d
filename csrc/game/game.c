#include "game.h"

size_t dm_game_size(void) {
    return sizeof(dm_game);
}

static dm_status begin(dm_game *game, size_t size, const dm_engine *engine, int variant,
                       const dm_moment *start, uint32_t seed) {
    dm_status status = dm_check_memory(game, size, sizeof *game);
    if (status != DM_OK)
        return status;
    *game = (dm_game){
        .tag = DM_TAG_GAME,
        .seed = seed,
        .variant = (uint8_t)variant,
        .engine = engine,
        .start = *start,
    };
    return dm_game_restart(game);
}

dm_status dm_game_start(dm_game *game, size_t size, const dm_engine *engine, int kind, int columns,
                        int rows, uint32_t seed) {
    if (!dm_engine_ready(engine))
        return DM_ERROR_NULL;
    if (!dm_board_exists(kind, columns, rows))
        return DM_ERROR_BOARD;
    dm_moment start = {.score = 0};
    if (kind == DM_2048)
        start.state.board = dm_board_opening(dm_engine_shuffles(engine, rows), rows, seed);
    else
        start.state.drop = dm_drop_opening(columns, rows, seed);
    return begin(game, size, engine, dm_variant(kind, columns), &start, seed);
}

dm_status dm_game_start_at(dm_game *game, size_t size, const dm_engine *engine,
                           const dm_position *position, uint64_t score, uint32_t seed) {
    if (!dm_engine_ready(engine) || !position)
        return DM_ERROR_NULL;
    dm_moment start = {.score = score};
    dm_status status = dm_state_read(&start.state, position);
    if (status != DM_OK)
        return status;
    if (!dm_position_can_start(position) || score > DM_MAX_START_SCORE)
        return DM_ERROR_POSITION;
    return begin(game, size, engine, dm_variant(position->game, position->columns), &start, seed);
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
    game->move_count = 0;
    game->undos = game->variant == DM_VARIANT_DROP ? DM_DROP_UNDOS : 0;
    return DM_OK;
}

DM_INLINE dm_status advance_2048(const dm_game *game, dm_moment *moment, dm_record record,
                                 uint32_t draw) {
    int size = game->variant;
    const dm_shuffles *shuffles = dm_engine_shuffles(game->engine, size);
    dm_words words = dm_draw(game->seed, DM_STREAM_2048, draw);
    dm_board board = moment->state.board;
    uint64_t points;
    if (!game->engine->path->move(shuffles, size, &board, record.move, record.given ? NULL : &words,
                                  &points))
        return DM_REFUSED;
    if (record.given) {
        int cell = (record.given - 1) / 2;
        if (cell >= size * size || board.cells[cell])
            return DM_ERROR_TILE;
        board.cells[cell] = (uint8_t)(record.given - 2 * cell);
    }
    moment->state.board = board;
    moment->score += points;
    return DM_OK;
}

DM_INLINE dm_status advance_drop(const dm_game *game, dm_moment *moment, dm_record record,
                                 uint32_t draw) {
    dm_drop *drop = &moment->state.drop;
    if (record.given > DM_MAX_GIVEN_RANK)
        return DM_ERROR_TILE;
    if (!dm_drop_accepts(drop, record.move))
        return DM_REFUSED;
    moment->score += dm_drop_move(drop, record.move);
    drop->next = record.given ? record.given : (uint8_t)dm_deal(game->seed, draw, drop->biggest);
    return DM_OK;
}

/* Plays the move that follows `move_count` moves. */
static dm_status advance(const dm_game *game, dm_moment *moment, dm_record record,
                         uint32_t move_count) {
    uint32_t draw = move_count + DM_OPENING_DRAWS;
    return game->variant == DM_VARIANT_DROP ? advance_drop(game, moment, record, draw)
                                            : advance_2048(game, moment, record, draw);
}

dm_status dm_game_play_record(dm_game *game, dm_record record) {
    if (record.move > (game->variant == DM_VARIANT_DROP ? game->now.state.drop.columns : DM_LEFT))
        return DM_ERROR_MOVE;
    dm_status status = advance(game, &game->now, record, game->move_count);
    if (status != DM_OK)
        return status;
    game->recent[game->move_count++ % DM_RECENT_MOVES] = record;
    if (game->move_count % DM_CHECKPOINT_GAP == 0)
        game->checkpoints[game->move_count / DM_CHECKPOINT_GAP % 2] = game->now;
    if (game->variant != DM_VARIANT_DROP && game->undos < DM_UNDO_STEPS)
        game->undos++;
    return DM_OK;
}

static dm_status play(dm_game *game, int move, int given) {
    move = dm_private_move(game->variant, &game->now.state, move);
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
    if (game->variant == DM_VARIANT_DROP)
        return play(game, move, tile->rank);
    int size = game->variant, row = tile->cell.row, column = tile->cell.column;
    if (tile->rank > 2 || row < 0 || row >= size || column < 0 || column >= size)
        return DM_ERROR_TILE;
    return play(game, move, 2 * (row * size + column) + tile->rank);
}

dm_moment dm_game_moment(const dm_game *game, uint32_t move_count) {
    dm_moment moment = game->checkpoints[move_count / DM_CHECKPOINT_GAP % 2];
    for (uint32_t played = move_count - move_count % DM_CHECKPOINT_GAP; played < move_count;
         played++)
        advance(game, &moment, game->recent[played % DM_RECENT_MOVES], played);
    return moment;
}

dm_status dm_game_undo(dm_game *game) {
    if (!dm_game_ready(game))
        return DM_ERROR_NULL;
    if (game->undos == 0 || game->move_count == 0)
        return DM_REFUSED;
    game->undos--;
    game->now = dm_game_moment(game, --game->move_count);
    return DM_OK;
}

dm_status dm_game_view(const dm_game *game, dm_view *view) {
    if (!dm_game_ready(game) || !view)
        return DM_ERROR_NULL;
    const dm_state *state = &game->now.state;
    int variant = game->variant;
    *view = (dm_view){
        .score = game->now.score,
        .seed = game->seed,
        .move_count = game->move_count,
        .undos_left = game->undos,
        .legal_moves =
            dm_public_moves(variant, state, dm_state_legal(game->engine, variant, state)),
        .max_rank = (uint8_t)dm_state_max_rank(variant, state),
        .target_rank = (uint8_t)(variant == DM_VARIANT_DROP ? 0 : dm_target_rank(variant)),
    };
    dm_state_write(variant, state, &view->position);
    return DM_OK;
}
