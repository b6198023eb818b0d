/* What the network for 4x4 should say of an afterstate: an exact endgame's answer where one
 * applies, and elsewhere the mean, over every spawn, of its own estimate for the best move. */
#ifndef DM_TARGETS_4X4_H
#define DM_TARGETS_4X4_H

#include "../evaluate/neural_4x4.h"
#include "../rules/hash.h"
#include "../rules/state.h"
#include "endgames.h"
#include "replay.h"

enum { DM_MOST_SPAWNS = 2 * 16, DM_BLOCK_WALLS = 6 };

/* The cells of the formation: a block of two rows by three columns, in the heavy corner. */
#define DM_CORNER_BLOCK 0x77u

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
} dm_neural_learner;

/* What a move costs, as a risk, beside the true one. A mistake's true cost may come hundreds of
 * moves later, which is further than estimates carry, so these steer until then. */
typedef struct {
    float stray_wall, unmerged_walls, disorder;
} dm_penalties;

/* What one thread needs to make samples. */
typedef struct {
    dm_neural_learner *learner;
    const dm_shuffles *shuffles;
    int fours;
    float rate_scale;
    dm_penalties penalties;
    dm_endgame endgames[DM_ENDGAMES];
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

/* A bit for each cell with this rank or more. */
DM_INLINE uint32_t dm_cells_from(const dm_board *board, int rank) {
    return dm_lane_bits(dm_greater(board->parts[0], dm_splat(rank - 1)));
}

DM_INLINE uint32_t dm_wall_cells(const dm_board *board) {
    return dm_cells_from(board, DM_WALL_RANK);
}

/* How many walls have an equal, with which they should have merged. */
DM_INLINE int dm_unmerged_walls(const dm_board *board) {
    return dm_count_bits(dm_wall_cells(board)) -
           dm_count_bits(dm_board_ranks(4, board) >> DM_WALL_RANK);
}

/* Of a turned board: the walls outside the corner block or beyond a free cell, and one more if the
 * largest is not in the corner. */
DM_INLINE int dm_stray_walls(const dm_board *turned) {
    const uint32_t first_column = 0x1111, first_row = 0xF;
    uint32_t walls = dm_wall_cells(turned);
    uint32_t backed = (walls << 1 | first_column) & (walls << 4 | first_row) & DM_CORNER_BLOCK;
    bool is_cornered = dm_board_ranks(4, turned) >> turned->cells[0] == 1;
    return dm_count_bits(walls & ~backed) + (walls && !is_cornered);
}

/* Of a turned board: how far its lines climb away from the corner, in tiles of 256. */
DM_INLINE float dm_disorder(const dm_board *turned) {
    int values[16], climb = 0;
    for (int cell = 0; cell < 16; cell++)
        values[cell] =
            1 << (turned->cells[cell] < DM_WALL_RANK ? turned->cells[cell] : DM_WALL_RANK);
    for (int line = 0; line < 4; line++)
        for (int step = 0; step < 3; step++) {
            int across = values[4 * line + step + 1] - values[4 * line + step];
            int down = values[4 * step + line + 4] - values[4 * step + line];
            /* The middle of a line is in two runs of three. */
            climb += (step == 1 ? 2 : 1) * ((across > 0 ? across : 0) + (down > 0 ? down : 0));
        }
    return (float)climb / 256;
}

DM_INLINE float dm_penalty(const dm_penalties *penalties, const dm_board *after, int walls) {
    /* With more walls the true risk is dense enough to learn from, and order is a poorer guide. */
    static const float disorder_by_head[DM_HEADS_4X4] = {1, 0.5f, 0.2f, 0};
    const dm_board turned = {.parts = {dm_turned(after->parts[0])}};
    return penalties->stray_wall * (float)dm_stray_walls(&turned) +
           penalties->unmerged_walls * (float)dm_unmerged_walls(after) +
           penalties->disorder * disorder_by_head[dm_head_number(walls)] * dm_disorder(&turned);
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
    if (number < 0 || !sampler->endgames[number].layer_count)
        return -1;
    const dm_endgame *endgame = &sampler->endgames[number];
    uint64_t layer = dm_coding_total(endgame->coding, turned.cells) / 2;
    if (layer >= (uint64_t)endgame->layer_count)
        return -1;
    double chance = dm_layer_value(endgame->coding, endgame->layers[layer], turned.cells);
    if (chance < 0)
        return -1;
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
    float fours = (float)sampler->fours / DM_PERCENT;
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
