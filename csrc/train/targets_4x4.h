/* What the network for 4x4 should say of an afterstate: an exact endgame's answer where one
 * applies, and elsewhere the mean, over every spawn, of its own estimate for the best move. */
#ifndef DM_TARGETS_4X4_H
#define DM_TARGETS_4X4_H

#include "../rules/hash.h"
#include "../rules/state.h"
#include "formation_4x4.h"
#include "replay.h"
#include "teachers.h"

enum { DM_MOST_SPAWNS = 2 * 16, DM_BLOCK_WALLS = 6 };

/* A shared risk follows the least that its samples show. */
typedef struct {
    float risk, least;
    int samples;
} dm_shared_risk;

/* All that is learnt. It has no pointers, as its bytes are the checkpoint. */
typedef struct {
    dm_neural_4x4 network;
    dm_fine_row rows[DM_ROWS_4X4];
    dm_fine_head heads[DM_HEADS_4X4];
    float row_squares[DM_ROWS_4X4];
    dm_recent recent;
    dm_shared_risk shared[DM_MOST_WALLS + 1][2][DM_PLACES]; /* of one move */
    dm_shared_risk taught[DM_ENDGAMES][DM_PLACES]; /* of all the way to an endgame's goal */
} dm_learner_4x4;

/* What one thread needs to make samples. */
typedef struct {
    dm_learner_4x4 *learner;
    const dm_shuffles *shuffles;
    int fours;
    float rate_scale;
    dm_penalties penalties;
    dm_teacher endgames[DM_ENDGAMES];
    dm_wall_layout layouts[DM_LAYOUTS];
    dm_replay replays[DM_HEADS_4X4];
} dm_sampler;

/* A position's moves, with the log odds of each one's excess risk. */
typedef struct {
    dm_board afters[DM_DIRECTIONS];
    float log_odds[DM_DIRECTIONS];
    uint32_t legal;
    int best;
    float risk; /* of the best move; 1 if there is none */
} dm_rated_moves;

/* Many spawns lead to the same afterstate, so a lookahead remembers its estimates. */
typedef struct {
    struct {
        uint64_t key;
        float log_odds;
    } entries[128];
} dm_rating_memo;

typedef struct {
    int count;
    float odds[DM_MOST_SPAWNS];
    dm_rated_moves positions[DM_MOST_SPAWNS];
    dm_sample *sample;
    float risk; /* before the shared risk is taken out */
    bool is_taught;
} dm_lookahead;

DM_OUT_OF_LINE float dm_rate_afterstate(dm_sampler *sampler, const dm_board *after) {
    dm_picked_rows picked;
    dm_activations hidden;
    int walls = dm_features_4x4(sampler->layouts, after, &picked).walls;
    return dm_apply_4x4(&sampler->learner->network, &picked, walls, &hidden);
}

/* `memo` may be NULL. */
DM_OUT_OF_LINE void dm_rate_moves(dm_sampler *sampler, const dm_board *board, dm_rating_memo *memo,
                                  dm_rated_moves *moves) {
    moves->legal = dm_board_moves(sampler->shuffles, 4, board, moves->afters, NULL);
    moves->best = moves->legal ? dm_lowest_bit(moves->legal) : 0;
    DM_EACH_BIT (move, moves->legal) {
        uint64_t key = dm_board_hash(4, &moves->afters[move]), at = key >> 57;
        bool is_known = memo && memo->entries[at].key == key;
        moves->log_odds[move] = is_known ? memo->entries[at].log_odds
                                         : dm_rate_afterstate(sampler, &moves->afters[move]);
        if (memo) {
            memo->entries[at].key = key;
            memo->entries[at].log_odds = moves->log_odds[move];
        }
        moves->best = moves->log_odds[move] < moves->log_odds[moves->best] ? move : moves->best;
    }
    moves->risk = moves->legal ? dm_logistic(moves->log_odds[moves->best]) : 1;
}

/* Notes a sample's whole risk, and returns the part of it that is excess. */
DM_INLINE float dm_excess_of(dm_shared_risk *shared, float risk, float rate_scale) {
    const int window = 32;
    float excess = (risk - shared->risk) / (1 - shared->risk);
    shared->least = !shared->samples++ || risk < shared->least ? risk : shared->least;
    if (shared->samples >= window) {
        float aim = dm_within(shared->least, 0, 0.5f) - DM_LEAST_RISK;
        shared->risk += 0.3f * (0.1f + rate_scale) * (aim - shared->risk);
        shared->samples = 0;
    }
    return excess;
}

/* The endgame that a turned board is in, or -1. It may turn the board once more, to fit. */
DM_INLINE int dm_endgame_of(dm_board *turned) {
    const uint32_t corner = 0x13, square = 0x33, five = 0x37, five_downward = 0x133;
    uint32_t large = dm_cells_from(turned, DM_WALL_RANK - 1), walls = dm_wall_cells(turned);
    if (dm_unmerged_walls(turned))
        return -1;
    /* Making a second 128 beside five large tiles is the first half of making the 256. */
    if (large == square && (walls == square || walls == corner)) {
        large = dm_cells_from(turned, DM_WALL_RANK - 2);
        walls = square;
    }
    if (large == five_downward && walls == square) {
        turned->parts[0] = dm_turned_by(turned->parts[0], DM_TRANSPOSED);
        large = five;
    }
    return walls == DM_CORNER_BLOCK                      ? DM_SIX_TO_512
           : walls == five && large == DM_CORNER_BLOCK   ? DM_SIX_TO_256
           : large == five && (walls & square) == square ? DM_FIVE_TO_256
                                                         : -1;
}

/* An afterstate's exact excess risk, or -1 where no endgame holds it. */
DM_OUT_OF_LINE float dm_ask_teacher(dm_sampler *sampler, const dm_board *after) {
    dm_board turned = {.parts = {dm_turned(after->parts[0])}};
    int number = dm_endgame_of(&turned);
    double chance = number < 0 ? -1 : dm_teacher_value(&sampler->endgames[number], turned.cells);
    if (chance < 0)
        return -1;
    uint64_t layer = dm_coding_total(sampler->endgames[number].coding, turned.cells) / 2;
    float excess = dm_excess_of(&sampler->learner->taught[number][layer], 1 - (float)chance,
                                sampler->rate_scale);
    return excess > 0 ? excess : 0;
}

/* With six walls the shared risk is large, so the boards that the endgame does not hold must take
 * its measure of that. */
DM_INLINE void dm_follow_teacher(const dm_sampler *sampler, dm_progress now,
                                 dm_shared_risk *shared) {
    if (now.walls != DM_BLOCK_WALLS ||
        now.place + 2 >= sampler->endgames[DM_SIX_TO_512].layer_count)
        return;
    const dm_shared_risk *taught = &sampler->learner->taught[DM_SIX_TO_512][now.place];
    float fours = (float)sampler->fours / (float)DM_PERCENT;
    float next = (1 - fours) * taught[1].risk + fours * taught[2].risk;
    shared->risk = 1 - (1 - taught[0].risk) / (1 - next);
}

/* Looks one move past an afterstate that has an empty cell, and adds a sample for it. */
DM_OUT_OF_LINE void dm_look_ahead(dm_sampler *sampler, const dm_board *after,
                                  bool is_sibling_of_last, dm_lookahead *ahead) {
    const float discount = 1 - 1.0f / 400; /* lets the errors of far estimates fade */
    dm_outcome outcomes[DM_MAX_OUTCOMES];
    dm_rating_memo memo = {0};
    float lots = 0, risk = 0;
    ahead->count =
        dm_spawn_outcomes(dm_board_empties(4, after), dm_spawn_odds(sampler->fours), outcomes);
    for (int i = 0; i < ahead->count; i++)
        lots += outcomes[i].lots;
    for (int i = 0; i < ahead->count; i++) {
        dm_board board = *after;
        dm_rated_moves *moves = &ahead->positions[i];
        dm_board_place(sampler->shuffles, 4, &board, outcomes[i].cell, outcomes[i].rank);
        dm_rate_moves(sampler, &board, &memo, moves);
        ahead->odds[i] = outcomes[i].lots / lots;
        risk += ahead->odds[i] * (moves->legal ? discount * moves->risk : 1);
    }

    dm_picked_rows picked;
    dm_progress now = dm_features_4x4(sampler->layouts, after, &picked);
    ahead->risk =
        risk + (1 - risk) * dm_within(dm_penalty(&sampler->penalties, after, now.walls), 0, 1);
    dm_shared_risk *shared = &sampler->learner->shared[now.walls][now.stretch & 1][now.place];
    dm_follow_teacher(sampler, now, shared);
    float excess = dm_excess_of(shared, ahead->risk, sampler->rate_scale);
    float exact = dm_ask_teacher(sampler, after);
    ahead->is_taught = exact >= 0;
    ahead->sample = dm_add_sample(&sampler->replays[dm_head_number(now.walls)], &picked,
                                  ahead->is_taught ? exact : excess, is_sibling_of_last);
}

#endif
