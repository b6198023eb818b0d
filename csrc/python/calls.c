#include "calls.h"

const dm_py_calls *dm_py_fast_calls(void) {
    static const dm_py_calls calls = {
        .position_legal = dm_py_position_legal,
        .position_move = dm_py_position_move,
        .position_outcomes = dm_py_position_outcomes,
        .game_new = dm_py_game_new,
        .game_free = dm_py_game_free,
        .game_share = dm_py_game_share,
        .game_start = dm_py_game_start,
        .game_copy = dm_py_game_copy,
        .game_play = dm_py_game_play,
        .game_undo = dm_py_game_undo,
        .game_field = dm_py_game_field,
        .game_position = dm_py_game_position,
    };
    return &calls;
}
