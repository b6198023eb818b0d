/* What the network for 3x3 plays to learn. This inner loop is compiled once for each path.
 *
 * Each move of each position is a sample. Its value is the exact one where a teacher holds the
 * board, and elsewhere the mean, over every spawn, of the network's own for the best move.
 *
 * Random moves would end most games early. So a game keeps to sound moves, and now and then
 * explores: it spoils its board, plays on from there for a while, and then goes back. */
#ifndef DM_SELF_PLAY_3X3_H
#define DM_SELF_PLAY_3X3_H

#include "../evaluate/neural_3x3.h"
#include "../paths/path.h"
#include "replay.h"
#include "trainer.h"

_Static_assert((int)DM_HEADS_3X3 == (int)DM_TEACHERS, "each head has a teacher");

enum {
    DM_GAMES_3X3 = 1024, /* so many that a replay holds every part of the game */
    DM_MOVES_BETWEEN_EXPLORATIONS = 12,
    DM_EXPLORING_MOVES = 12,
};

/* All that is learnt. It has no pointers, as its bytes are the checkpoint. */
typedef struct {
    dm_neural_3x3 network;
    dm_fine_row rows[DM_ROWS_3X3];
    dm_fine_head heads[DM_HEADS_3X3];
    float row_squares[DM_ROWS_3X3];
    dm_recent recent;
} dm_learner_3x3;

typedef struct {
    dm_board board, before_exploring;
    int random_moves, exploring_moves; /* that are left */
    uint64_t score;
} dm_game_3x3;

/* One thread's games in progress. */
typedef struct {
    dm_learner_3x3 *learner;
    const dm_shuffles *shuffles;
    int fours;
    dm_dice dice;
    dm_teacher teachers[DM_TEACHERS];
    dm_game_3x3 games[DM_GAMES_3X3], whole_game; /* the last is for the learning curve alone */
    uint64_t turn;
    dm_replay replays[DM_HEADS_3X3];
    dm_training_batch batch;
} dm_actor_3x3;

typedef void dm_play_3x3_function(dm_actor_3x3 *actor, uint64_t moves, float progress,
                                  dm_play_stats *stats);
dm_play_3x3_function DM_ON_EACH_PATH(dm_play_3x3);

DM_INLINE dm_row_table dm_rows_3x3(dm_learner_3x3 *learner) {
    return (dm_row_table){learner->network.rows, learner->rows, learner->row_squares,
                          &learner->recent, DM_ROWS_3X3};
}

/* A position's moves, as one head sees them. */
typedef struct {
    dm_board afters[DM_DIRECTIONS];
    uint64_t points[DM_DIRECTIONS];
    uint32_t legal;
    int best;
    float value; /* of the best move; 0 if there is none */
} dm_moves_3x3;

static bool wins(int head, const dm_board *after) {
    return head != DM_POINTS_HEAD && dm_board_ranks(3, after) >> (DM_FIRST_TARGET_3X3 + head - 1);
}

DM_OUT_OF_LINE void rate_moves(const dm_actor_3x3 *actor, int head, const dm_board *board,
                               dm_moves_3x3 *moves) {
    moves->legal = dm_board_moves(actor->shuffles, 3, board, moves->afters, moves->points);
    moves->best = moves->legal ? dm_lowest_bit(moves->legal) : 0;
    moves->value = 0;
    DM_EACH_BIT (move, moves->legal) {
        const dm_board *after = &moves->afters[move];
        float value = wins(head, after) ? 1 : dm_apply_3x3(&actor->learner->network, head, after);
        value += head == DM_POINTS_HEAD ? (float)(int64_t)moves->points[move] : 0;
        moves->best = value > moves->value ? move : moves->best;
        moves->value = value > moves->value ? value : moves->value;
    }
}

static float look_ahead(const dm_actor_3x3 *actor, int head, const dm_board *after) {
    dm_outcome outcomes[DM_MAX_OUTCOMES];
    int count =
        dm_spawn_outcomes(dm_board_empties(3, after), dm_spawn_odds(actor->fours), outcomes);
    float lots = 0, sum = 0;
    for (int i = 0; i < count; i++) {
        dm_board board = *after;
        dm_moves_3x3 moves;
        dm_board_place(actor->shuffles, 3, &board, outcomes[i].cell, outcomes[i].rank);
        rate_moves(actor, head, &board, &moves);
        lots += outcomes[i].lots;
        sum += outcomes[i].lots * moves.value;
    }
    return sum / lots;
}

/* Adds a sample for each move that does not win, and gives every move's value. */
static void sample_moves(dm_actor_3x3 *actor, int head, const dm_moves_3x3 *moves,
                         bool raises_ceilings, float values[]) {
    dm_neural_3x3 *network = &actor->learner->network;
    bool has_sample = false;
    DM_EACH_BIT (move, moves->legal) {
        const dm_board *after = &moves->afters[move];
        values[move] = 1;
        if (wins(head, after))
            continue;
        float value = (float)dm_teacher_value(&actor->teachers[head], after->cells);
        bool is_exact = value >= 0;
        values[move] = value = is_exact ? value : look_ahead(actor, head, after);

        dm_picked_rows picked = {0};
        dm_tally_3x3 tally = dm_features_3x3(after, &picked);
        int16_t *ceiling = &network->ceilings[head][tally.place];
        float height =
            head == DM_POINTS_HEAD ? value + (float)tally.worth : value * (float)DM_CERTAIN_CEILING;
        bool is_trusted = is_exact || !actor->teachers[head].layer_count;
        if (raises_ceilings && is_trusted && height > *ceiling)
            *ceiling = (int16_t)dm_within(height + 1, 0, INT16_MAX);
        float share = value / (dm_ceiling_3x3(network, head, tally) + 1e-9f);
        dm_add_sample(&actor->replays[head], &picked, 1 - (1 - DM_LEAST_RISK) * share, has_sample);
        has_sample = true;
    }
}

static void spawn_3x3(dm_actor_3x3 *actor, dm_board *board) {
    dm_board_spawn(actor->shuffles, 3, board, dm_roll_words(&actor->dice), actor->fours);
}

static dm_board opening_board(dm_actor_3x3 *actor) {
    dm_board board = {{0}};
    spawn_3x3(actor, &board);
    spawn_3x3(actor, &board);
    return board;
}

/* Mostly one slip; or a run of them, as a careless player makes; or two cells swapped, as on a
 * typed board; or a game that is careless from its first move, as most of a beginner's are. */
static void begin_exploring(dm_actor_3x3 *actor, dm_game_3x3 *game) {
    dm_dice *dice = &actor->dice;
    int kind = dm_roll(dice, 16);
    game->before_exploring = game->board;
    game->random_moves = kind == 0 ? 0 : 1 + (kind < 4 ? dm_roll(dice, 32) : 0);
    if (kind == 1) {
        game->board = opening_board(actor);
        game->random_moves = 1 + dm_roll(dice, 80);
    }
    game->exploring_moves = game->random_moves + DM_EXPLORING_MOVES;
    if (kind == 0) {
        int one = dm_roll(dice, 9), other = dm_roll(dice, 9);
        game->board.cells[one] = game->before_exploring.cells[other];
        game->board.cells[other] = game->before_exploring.cells[one];
    }
}

/* A head for one of the next tiles, the nearer the likelier. */
static int draw_chance_head(dm_actor_3x3 *actor, const dm_board *board) {
    int largest = dm_highest_bit(dm_board_ranks(3, board)), rank = largest + 1;
    while (rank < DM_TOP_RANK_3X3 && dm_roll(&actor->dice, 3) > (rank == DM_TOP_RANK_3X3 - 1))
        rank++;
    return dm_head_for_target(rank < DM_TOP_RANK_3X3 ? rank : DM_TOP_RANK_3X3);
}

static void play_move_3x3(dm_actor_3x3 *actor, dm_game_3x3 *game, bool raises_ceilings) {
    const float worst_mistake = 0.005f; /* of the points to come */
    dm_dice *dice = &actor->dice;
    dm_moves_3x3 moves;
    float values[DM_DIRECTIONS];
    if (!game->exploring_moves && !dm_roll(dice, DM_MOVES_BETWEEN_EXPLORATIONS))
        begin_exploring(actor, game);
    rate_moves(actor, DM_POINTS_HEAD, &game->board, &moves);
    if (!dm_roll(dice, 3))
        sample_moves(actor, draw_chance_head(actor, &game->board), &moves, raises_ceilings, values);
    sample_moves(actor, DM_POINTS_HEAD, &moves, raises_ceilings, values);

    int best = moves.best, chosen = moves.best;
    DM_EACH_BIT (move, moves.legal)
        values[move] += (float)(int64_t)moves.points[move];
    DM_EACH_BIT (move, moves.legal)
        best = values[move] > values[best] ? move : best;
    if (moves.legal) {
        if (game->random_moves && game->random_moves--)
            chosen = dm_nth_bit(moves.legal, dm_roll(dice, dm_count_bits(moves.legal)));
        else if (!game->exploring_moves && values[chosen] < (1 - worst_mistake) * values[best])
            chosen = best;
        game->board = moves.afters[chosen];
        spawn_3x3(actor, &game->board);
    }
    if (game->exploring_moves && (!moves.legal || !--game->exploring_moves))
        *game = (dm_game_3x3){.board = game->before_exploring};
    else if (!moves.legal)
        *game = (dm_game_3x3){.board = opening_board(actor)};
}

static void play_whole_game_3x3(dm_actor_3x3 *actor, dm_play_stats *stats) {
    dm_game_3x3 *game = &actor->whole_game;
    dm_moves_3x3 moves;
    rate_moves(actor, DM_POINTS_HEAD, &game->board, &moves);
    if (!moves.legal) {
        if (game->score)
            dm_count_game(stats, game->score, dm_highest_bit(dm_board_ranks(3, &game->board)));
        *game = (dm_game_3x3){.board = opening_board(actor)};
        return;
    }
    game->score += moves.points[moves.best];
    game->board = moves.afters[moves.best];
    spawn_3x3(actor, &game->board);
}

/* A move here is one position, with a sample for each of its moves. */
void DM_ON_PATH(dm_play_3x3)(dm_actor_3x3 *actor, uint64_t moves, float progress,
                             dm_play_stats *stats) {
    const float ceilings_settled = 0.5f;
    const int replays = 1; /* making a sample costs less than learning from it */
    dm_learner_3x3 *learner = actor->learner;
    const dm_row_table rows = dm_rows_3x3(learner);
    for (uint64_t played = 0; played < moves; played++) {
        /* The games join in one by one, so that they spread over the totals. */
        uint64_t turn = actor->turn++;
        int under_way = turn / 256 < DM_GAMES_3X3 ? (int)(turn / 256) + 1 : DM_GAMES_3X3;
        play_move_3x3(actor, &actor->games[dm_roll(&actor->dice, under_way)],
                      progress < ceilings_settled || !actor->teachers[0].layer_count);
        if (turn % 4 == 0)
            play_whole_game_3x3(actor, stats);
        for (int head = 0; head < DM_HEADS_3X3; head++) {
            dm_head *rounded = &learner->network.heads[head];
            if (!dm_replay_is_due(&actor->replays[head], replays))
                continue;
            dm_fill_batch(&actor->replays[head], rows.rounded, rounded, &actor->batch,
                          &actor->dice);
            dm_descend(&rows, &learner->heads[head], rounded, &actor->batch, DM_MAX_ROWS,
                       dm_within(1 - progress, 0, 1), &actor->dice);
        }
    }
    stats->moves += moves;
}

#endif
