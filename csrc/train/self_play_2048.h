/* What 2048's training plays. This inner loop is compiled once for each path.
 *
 * Good play never makes a mess, so whole games alone would not teach how to clear one up. A few
 * moves go to *drills*: short games from a spoilt board. Nor does a learner that has never got
 * past two walls see why it should try. Half of the games are *climbs*, which start between them
 * from a *camp*: a board noted in a whole game, or one from the chain before, made a rank larger.
 * Polishing can mend only the boards that it meets, so then most games are *detours*: careless
 * play from a *fork*, the last board of some total in a whole game. */
#ifndef DM_SELF_PLAY_2048_H
#define DM_SELF_PLAY_2048_H

#include "lesson.h"
#include "student_2048.h"

enum {
    /* Games take turns, so that one's weights arrive from memory while the others move. */
    GAMES_AT_ONCE = 4,
    CLIMBERS = 2, /* of those games */
    CAMPS = 256,
    MOVES_BETWEEN_CAMPS = 64,
    FORKS = 540, /* one for each total, to a little past the tile 1024 */
    LEAST_DARING = 100,
    DARING_DOUBLINGS = 5,
    ROUNDS_PER_DRILL_MOVE = 6,
    DRILL_MOVES = 2 * TRACE_MOVES,
    MAX_SWAPS = 6,
    MAX_AIMLESS_MOVES = 256,
};

typedef enum { WHOLE_GAME, DRILL, CLIMB, DETOUR } dm_exercise;

typedef struct {
    dm_exercise exercise;
    float daring; /* in a detour, the most that chance adds to a move's worth */
    dm_board board, afters[DM_DIRECTIONS];
    uint64_t points[DM_DIRECTIONS], score;
    uint32_t features[DM_DIRECTIONS][DM_MAX_FEATURES], legal;
    uint32_t moves;
    dm_trace trace;
} dm_rehearsal;

typedef struct {
    dm_code_book books[DM_CODE_BOOKS];
    dm_rehearsal games[GAMES_AT_ONCE], drill;
    uint64_t camps_made;
    dm_board camps[CAMPS], forks[FORKS];
} dm_lane;

typedef struct {
    dm_student student;
    dm_lane *lane;
    dm_lesson *lesson;
    uint32_t key, draws;
} dm_study;

void dm_self_play_avx2(dm_study *study, int size, uint64_t moves);

DM_INLINE dm_words next_draw(dm_study *study) {
    return dm_draw(study->key, DM_STREAM_TRAINING, study->draws++);
}

DM_INLINE void look_ahead(dm_study *study, int size, dm_rehearsal *game) {
    game->legal =
        dm_board_moves(study->student.shuffles, size, &game->board, game->afters, game->points);
    DM_EACH_BIT (move, game->legal) {
        dm_features(study->student.shuffles, size, study->student.books, &game->afters[move],
                    game->features[move]);
        DM_UNROLL
        for (int i = 0; i < dm_feature_count(size); i++)
            dm_prefetch(&study->student.weights[game->features[move][i]]);
    }
}

DM_INLINE float points(int size, const dm_rehearsal *game, int move) {
    return dm_shape_of(size)->reward == DM_POINTS ? (float)(int64_t)game->points[move] : 0;
}

DM_INLINE float wage(int size, const dm_board *after) {
    bool by_the_cell = dm_shape_of(size)->reward == DM_FREE_CELLS;
    return by_the_cell ? (float)dm_count_bits(dm_board_empties(size, after)) : 1;
}

DM_INLINE void play_best_move(dm_study *study, int size, dm_rehearsal *game) {
    int best = 0;
    float best_worth = -1e30f;
    DM_EACH_BIT (move, game->legal) {
        float worth =
            points(size, game, move) + estimate(&study->student, size, game->features[move]);
        if (game->exercise == DETOUR)
            worth += game->daring * (float)(next_draw(study).a >> 8) / (1 << 24);
        best = worth > best_worth ? move : best;
        best_worth = worth > best_worth ? worth : best_worth;
    }
    if (game->trace.length == TRACE_MOVES)
        learn_trace(&study->student, size, &game->trace, best_worth);
    dm_trace_step *step = &game->trace.steps[game->trace.length++];
    dm_copy(step->features, game->features[best], sizeof step->features);
    step->after = game->afters[best];
    step->points = points(size, game, best);
    step->wage = wage(size, &game->afters[best]);
    DM_UNROLL
    for (int i = 0; i < dm_feature_count(size); i++)
        dm_prefetch(&study->student.coherence[step->features[i]]);
    game->moves++;
    game->score += game->points[best];
    game->board = game->afters[best];
    dm_board_spawn(study->student.shuffles, size, &game->board, next_draw(study));
}

/* The top bit keeps training off the game numbers that measure strength. */
DM_INLINE dm_board opening(dm_study *study, int size) {
    return dm_board_opening(study->student.shuffles, size, next_draw(study).a | 1u << 31);
}

DM_INLINE dm_board after_aimless_play(dm_study *study, int size) {
    dm_board board = opening(study, size), afters[DM_DIRECTIONS];
    for (uint32_t left = next_draw(study).a % MAX_AIMLESS_MOVES; left; left--) {
        uint32_t move = next_draw(study).a % DM_DIRECTIONS;
        if (dm_board_moves(study->student.shuffles, size, &board, afters, NULL) >> move & 1) {
            board = afters[move];
            dm_board_spawn(study->student.shuffles, size, &board, next_draw(study));
        }
    }
    return board;
}

DM_INLINE dm_board with_cells_swapped(dm_study *study, int size, dm_board board) {
    for (uint32_t left = 1 + next_draw(study).a % MAX_SWAPS; left; left--) {
        dm_words draw = next_draw(study);
        uint8_t *one = &board.cells[draw.a % (uint32_t)(size * size)];
        uint8_t *other = &board.cells[draw.b % (uint32_t)(size * size)];
        uint8_t held = *one;
        *one = *other;
        *other = held;
    }
    return board;
}

DM_INLINE dm_board spoilt_board(dm_study *study, int size) {
    dm_words draw = next_draw(study);
    if (draw.a % 8 == 0)
        return after_aimless_play(study, size);
    return with_cells_swapped(study, size, study->lane->games[draw.b % GAMES_AT_ONCE].board);
}

DM_INLINE void make_camp(dm_study *study, int size, dm_board board) {
    uint32_t ranks = dm_board_ranks(size, &board);
    if (!dm_is_walled(size, ranks << 1))
        return;
    if (!dm_is_walled(size, ranks)) {
        uint32_t first_raised = 5 + next_draw(study).a % 4;
        for (int cell = 0; cell < size * size; cell++)
            board.cells[cell] = (uint8_t)(board.cells[cell] + (board.cells[cell] >= first_raised));
    }
    study->lane->camps[study->lane->camps_made++ % CAMPS] = board;
}

DM_INLINE void mark_fork(dm_study *study, int size, const dm_board *board) {
    uint32_t total = 0;
    for (int cell = 0; cell < size * size; cell++)
        total += 1u << board->cells[cell] & ~1u;
    study->lane->forks[total / 2 % FORKS] = *board;
}

DM_INLINE void report_game(dm_lesson *lesson, int size, const dm_rehearsal *game) {
    lesson->games++;
    lesson->score += (double)game->score;
    lesson->reached[dm_highest_bit(dm_board_ranks(size, &game->board))]++;
}

DM_INLINE void begin_again(dm_study *study, int size, dm_rehearsal *game) {
    dm_lane *lane = study->lane;
    if (game == &lane->drill) {
        game->exercise = DRILL;
        game->board = spoilt_board(study, size);
    } else if (is_polishing(&study->student, size) && game != lane->games) {
        dm_words draw = next_draw(study);
        game->exercise = DETOUR;
        game->board = lane->forks[draw.a % FORKS];
        game->daring = (float)(LEAST_DARING << draw.b % DARING_DOUBLINGS);
    } else if (game - lane->games < CLIMBERS && lane->camps_made >= CAMPS) {
        game->exercise = CLIMB;
        game->board = lane->camps[next_draw(study).a % CAMPS];
    } else {
        game->exercise = WHOLE_GAME;
        game->board = opening(study, size);
    }
    game->score = game->moves = game->trace.length = 0;
}

/* An exercise stops just after a trace was learnt, so that only one move goes to waste. */
DM_INLINE bool has_served(int size, const dm_rehearsal *game) {
    if (game->trace.length != 1 || game->exercise == WHOLE_GAME)
        return false;
    return game->exercise == CLIMB ? !dm_is_walled(size, dm_board_ranks(size, &game->board))
                                   : game->moves > DRILL_MOVES;
}

DM_INLINE void take_turn(dm_study *study, int size, dm_rehearsal *game) {
    if (!game->legal) {
        learn_trace(&study->student, size, &game->trace, 0);
        if (game->moves && game->exercise == WHOLE_GAME)
            report_game(study->lesson, size, game);
        begin_again(study, size, game);
    } else if (has_served(size, game)) {
        begin_again(study, size, game);
    } else {
        play_best_move(study, size, game);
        if (game->exercise == WHOLE_GAME && game->moves % MOVES_BETWEEN_CAMPS == 0)
            make_camp(study, size, game->board);
        if (game->exercise == WHOLE_GAME && dm_sees_whole_board(size))
            mark_fork(study, size, &game->board);
    }
    look_ahead(study, size, game);
}

DM_INLINE void self_play_on(dm_study *study, int size, uint64_t moves) {
    dm_lane *lane = study->lane;
    for (uint64_t played = 0; played < moves; played++) {
        uint64_t turn = (played + 1) % (GAMES_AT_ONCE * ROUNDS_PER_DRILL_MOVE + 1);
        take_turn(study, size, turn ? &lane->games[turn % GAMES_AT_ONCE] : &lane->drill);
    }
    study->lesson->moves += moves;
}

/* Each size is compiled apart, with its shape as constants. */
DM_INLINE void self_play(dm_study *study, int size, uint64_t moves) {
    if (size == 3)
        self_play_on(study, 3, moves);
    else if (size == 4)
        self_play_on(study, 4, moves);
    else
        self_play_on(study, 5, moves);
}

#endif
