/* What 2048's training plays. This inner loop is compiled once for each path.
 *
 * Good play never makes a mess, so whole games alone would not teach how to clear one up. A few
 * moves therefore go to short episodes from a *disturbed* board.
 *
 * A learner that has never got past two walls sees no reason to try. Half of the games start
 * between them, from a *restart state*: a board of a whole game, or one with its large tiles
 * doubled.
 *
 * Fine-tuning can mend only the boards that it meets. During it most games start from a board of a
 * whole game and add noise to their choices, so that the network also learns bad positions. */
#ifndef DM_SELF_PLAY_2048_H
#define DM_SELF_PLAY_2048_H

#include "../engine.h"
#include "trainer.h"
#include "updates_2048.h"

enum {
    /* Games take turns, so that one's weights arrive from memory while the others move. */
    GAMES_AT_ONCE = 4,
    RESTARTING_GAMES = 2, /* of those games */
    RESTART_STATES = 256,
    MOVES_BETWEEN_RESTART_STATES = 64,
    EXPLORING_STARTS = 540, /* one for each total, to a little past the tile 1024 */
    LEAST_EXPLORATION = 100,
    EXPLORATION_DOUBLINGS = 5,
    ROUNDS_PER_DISTURBED_MOVE = 6,
    SHORT_EPISODE_MOVES = 2 * TRACE_MOVES,
    MAX_SWAPS = 6,
    MAX_RANDOM_MOVES = 256,
};

typedef enum { WHOLE_GAME, DISTURBED, RESTARTED, EXPLORING } dm_episode_kind;

typedef struct {
    dm_episode_kind kind;
    float exploration; /* the most that noise adds to a move's value */
    dm_board board;
    dm_moves_2048 next;
    uint64_t score;
    uint32_t moves;
    dm_trace trace;
} dm_episode;

typedef struct {
    dm_code_book books[DM_CODE_BOOKS];
    dm_episode games[GAMES_AT_ONCE], disturbed;
    uint64_t restart_states_kept;
    dm_board restart_states[RESTART_STATES], exploring_starts[EXPLORING_STARTS];
} dm_actor_2048;

typedef struct {
    const dm_engine *engine;
    const dm_rules *rules;
    dm_learner_2048 learner;
    dm_actor_2048 *actor;
    dm_play_stats *stats;
    uint32_t key, draws;
} dm_self_play_2048;

typedef void dm_play_2048_function(dm_self_play_2048 *run, int size, uint64_t moves);
dm_play_2048_function DM_ON_EACH_PATH(dm_play_2048);

DM_OUT_OF_LINE dm_words next_draw(dm_self_play_2048 *run) {
    return dm_draw(run->key, DM_STREAM_TRAINING, run->draws++);
}

DM_OUT_OF_LINE void spawn(dm_self_play_2048 *run, int size, dm_board *board) {
    dm_words words = next_draw(run);
    DM_WITH_TUNED_SIZE(
        size, SIZE, dm_board_spawn(run->learner.shuffles, SIZE, board, words, run->learner.fours))
}

DM_INLINE float points(int size, const dm_episode *game, int move) {
    return dm_tuple_layout_of(size)->reward == DM_POINTS ? (float)(int64_t)game->next.points[move]
                                                         : 0;
}

DM_INLINE float reward(int size, const dm_board *after) {
    bool by_the_cell = dm_tuple_layout_of(size)->reward == DM_FREE_CELLS;
    return by_the_cell ? (float)dm_count_bits(dm_board_empties(size, after)) : 1;
}

DM_INLINE void play_best_move(dm_self_play_2048 *run, int size, dm_episode *game) {
    int best = 0;
    float best_value = -1e30f;
    DM_EACH_BIT (move, game->next.legal) {
        float value =
            points(size, game, move) + estimate(&run->learner, size, game->next.features[move]);
        if (game->kind == EXPLORING)
            value += game->exploration * (float)(next_draw(run).a >> 8) / (1 << 24);
        best = value > best_value ? move : best;
        best_value = value > best_value ? value : best_value;
    }
    if (game->trace.length == TRACE_MOVES)
        learn_trace(&run->learner, size, &game->trace, best_value);
    dm_trace_step *step = &game->trace.steps[game->trace.length++];
    dm_copy(step->features, game->next.features[best], sizeof step->features);
    step->after = game->next.afters[best];
    step->points = points(size, game, best);
    step->reward = reward(size, &game->next.afters[best]);
    for (int i = 0, count = dm_feature_count(size); i < count; i++)
        dm_prefetch(&run->learner.coherence[step->features[i]]);
    game->moves++;
    game->score += game->next.points[best];
    game->board = game->next.afters[best];
    spawn(run, size, &game->board);
}

/* The top bit keeps training off the game numbers that measure strength. */
DM_INLINE dm_board opening(dm_self_play_2048 *run) {
    return dm_state_opening(run->engine, run->rules, next_draw(run).a | 1u << 31).board;
}

DM_INLINE dm_board after_random_play(dm_self_play_2048 *run, int size) {
    dm_state state = {.board = opening(run)};
    for (uint32_t left = next_draw(run).a % MAX_RANDOM_MOVES; left; left--) {
        uint64_t unused;
        int move = (int)(next_draw(run).a % DM_DIRECTIONS);
        if (dm_state_move(run->engine, run->rules, &state, move, &unused))
            spawn(run, size, &state.board);
    }
    return state.board;
}

DM_INLINE dm_board with_cells_swapped(dm_self_play_2048 *run, int size, dm_board board) {
    for (uint32_t left = 1 + next_draw(run).a % MAX_SWAPS; left; left--) {
        dm_words draw = next_draw(run);
        uint8_t *one = &board.cells[draw.a % (uint32_t)(size * size)];
        uint8_t *other = &board.cells[draw.b % (uint32_t)(size * size)];
        uint8_t held = *one;
        *one = *other;
        *other = held;
    }
    return board;
}

DM_INLINE dm_board disturbed_board(dm_self_play_2048 *run, int size) {
    dm_words draw = next_draw(run);
    if (draw.a % 8 == 0)
        return after_random_play(run, size);
    return with_cells_swapped(run, size, run->actor->games[draw.b % GAMES_AT_ONCE].board);
}

DM_INLINE void keep_restart_state(dm_self_play_2048 *run, int size, dm_board board) {
    uint32_t ranks = dm_board_ranks(size, &board);
    if (!dm_is_walled(size, ranks << 1))
        return;
    if (!dm_is_walled(size, ranks)) {
        uint32_t first_raised = 5 + next_draw(run).a % 4;
        for (int cell = 0; cell < size * size; cell++)
            board.cells[cell] = (uint8_t)(board.cells[cell] + (board.cells[cell] >= first_raised));
    }
    run->actor->restart_states[run->actor->restart_states_kept++ % RESTART_STATES] = board;
}

DM_INLINE void keep_exploring_start(dm_self_play_2048 *run, int size, const dm_board *board) {
    uint32_t total = 0;
    for (int cell = 0; cell < size * size; cell++)
        total += 1u << board->cells[cell] & ~1u;
    run->actor->exploring_starts[total / 2 % EXPLORING_STARTS] = *board;
}

DM_OUT_OF_LINE void begin_episode(dm_self_play_2048 *run, int size, dm_episode *game) {
    dm_actor_2048 *actor = run->actor;
    if (game == &actor->disturbed) {
        game->kind = DISTURBED;
        game->board = disturbed_board(run, size);
    } else if (is_fine_tuning(&run->learner, size) && game != actor->games) {
        dm_words draw = next_draw(run);
        game->kind = EXPLORING;
        game->board = actor->exploring_starts[draw.a % EXPLORING_STARTS];
        game->exploration = (float)(LEAST_EXPLORATION << draw.b % EXPLORATION_DOUBLINGS);
    } else if (game - actor->games < RESTARTING_GAMES &&
               actor->restart_states_kept >= RESTART_STATES) {
        game->kind = RESTARTED;
        game->board = actor->restart_states[next_draw(run).a % RESTART_STATES];
    } else {
        game->kind = WHOLE_GAME;
        game->board = opening(run);
    }
    game->score = game->moves = game->trace.length = 0;
}

/* An episode stops just after a trace was learnt, so that only one move goes to waste. */
DM_INLINE bool is_cut_short(int size, const dm_episode *game) {
    if (game->trace.length != 1 || game->kind == WHOLE_GAME)
        return false;
    return game->kind == RESTARTED ? !dm_is_walled(size, dm_board_ranks(size, &game->board))
                                   : game->moves > SHORT_EPISODE_MOVES;
}

DM_INLINE void take_turn(dm_self_play_2048 *run, int size, dm_episode *game) {
    if (!game->next.legal) {
        learn_trace(&run->learner, size, &game->trace, 0);
        if (game->moves && game->kind == WHOLE_GAME)
            dm_count_game(run->stats, game->score,
                          dm_highest_bit(dm_board_ranks(size, &game->board)));
        begin_episode(run, size, game);
    } else if (is_cut_short(size, game)) {
        begin_episode(run, size, game);
    } else {
        play_best_move(run, size, game);
        if (game->kind == WHOLE_GAME && game->moves % MOVES_BETWEEN_RESTART_STATES == 0)
            keep_restart_state(run, size, game->board);
        if (game->kind == WHOLE_GAME && dm_sees_whole_board(size))
            keep_exploring_start(run, size, &game->board);
    }
    list_moves(&run->learner, size, &game->board, &game->next);
}

void DM_ON_PATH(dm_play_2048)(dm_self_play_2048 *run, int size, uint64_t moves) {
    dm_actor_2048 *actor = run->actor;
    for (uint64_t played = 0; played < moves; played++) {
        uint64_t turn = (played + 1) % (GAMES_AT_ONCE * ROUNDS_PER_DISTURBED_MOVE + 1);
        take_turn(run, size, turn ? &actor->games[turn % GAMES_AT_ONCE] : &actor->disturbed);
    }
    run->stats->moves += moves;
}

/* Each size is compiled apart, with its layout as constants. */
#endif
