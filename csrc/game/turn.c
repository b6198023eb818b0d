/* The events of the last move, read off the positions before and after it. */
#include "game.h"

static dm_cell cell_at(int row, int column) {
    return (dm_cell){(int8_t)row, (int8_t)column};
}

static void describe_line(dm_turn *turn, int size, int line, const dm_board *before,
                          const dm_board *after) {
    int step = 0;
    bool half_merged = false;
    for (int source_step = 0; source_step < size; source_step++) {
        int source = dm_line_cell(size, turn->move, line, source_step);
        if (!before->cells[source])
            continue;
        int target = dm_line_cell(size, turn->move, line, step);
        dm_cell target_cell = cell_at(target / size, target % size);
        if (source != target)
            turn->slides[turn->slide_count++] = (dm_slide){cell_at(source / size, source % size),
                                                           target_cell, before->cells[source]};
        if (half_merged)
            turn->merges[turn->merge_count++] = (dm_tile){target_cell, after->cells[target]};
        half_merged = !half_merged && after->cells[target] != before->cells[source];
        step += !half_merged;
    }
}

static void describe_2048(dm_turn *turn, const dm_game *game, const dm_state *before) {
    int size = game->variant;
    dm_state after = *before;
    dm_state_move(game->engine, size, &after, turn->move, &turn->points);
    for (int line = 0; line < size; line++)
        describe_line(turn, size, line, &before->board, &after.board);
    for (int cell = 0; cell < size * size; cell++)
        if (game->now.state.board.cells[cell] != after.board.cells[cell])
            turn->new_tile =
                (dm_tile){cell_at(cell / size, cell % size), game->now.state.board.cells[cell]};
}

static void describe_drop(dm_turn *turn, const dm_drop *before, const dm_drop *now) {
    int column = turn->move;
    turn->new_tile = (dm_tile){cell_at(-1, -1), now->next};
    turn->earned_discard = now->discards > before->discards;
    if (column == DM_DISCARD)
        return;
    int row = before->rows - 1 - dm_stack_height(before->stacks[column]);
    turn->slides[turn->slide_count++] =
        (dm_slide){cell_at(-1, column), cell_at(row, column), before->now};
    for (int rank = before->now + 1; rank <= dm_stack_top(now->stacks[column]); rank++)
        turn->merges[turn->merge_count++] = (dm_tile){cell_at(++row, column), (uint8_t)rank};
}

dm_status dm_game_last_turn(const dm_game *game, dm_turn *turn) {
    if (!dm_game_ready(game) || !turn)
        return DM_ERROR_NULL;
    if (game->move_count == 0)
        return DM_REFUSED;
    dm_moment before = dm_game_moment(game, game->move_count - 1);
    int move = game->recent[(game->move_count - 1) % DM_RECENT_MOVES].move;
    *turn = (dm_turn){
        .points = game->now.score - before.score,
        .move = dm_public_move(game->variant, &before.state, move),
    };
    if (game->variant == DM_VARIANT_DROP)
        describe_drop(turn, &before.state.drop, &game->now.state.drop);
    else
        describe_2048(turn, game, &before.state);
    return DM_OK;
}
