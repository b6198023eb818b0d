/* The neural network for 3x3: its weights, and what it says of an afterstate.
 *
 * One head is for the points to come, and the others for the chance of a tile. As on 4x4, a head
 * learns only how far a board falls short of the best ones with the same total, as the log odds of
 * a share. What those best boards are worth, the *ceiling*, is kept in a table. */
#ifndef DM_NEURAL_3X3_H
#define DM_NEURAL_3X3_H

#include "../powers.h"
#include "features_3x3.h"

enum {
    DM_POINTS_HEAD = 0,
    DM_FIRST_TARGET_3X3 = 5, /* the rank of the next head's tile */
    DM_HEADS_3X3 = 2 + DM_TOP_RANK_3X3 - DM_FIRST_TARGET_3X3,
    DM_CERTAIN_CEILING = INT16_MAX,
};

/* The weights of a file, in its order. */
typedef struct {
    dm_byte_row rows[DM_ROWS_3X3];
    dm_head heads[DM_HEADS_3X3];
    /* For points a ceiling includes the worth of the board's tiles, so that one serves a board
     * before a merge and after it. */
    int16_t ceilings[DM_HEADS_3X3][DM_PLACES_3X3];
} dm_neural_3x3;

/* A tile below 32 is lost only within a few moves, which the search sees for itself. */
DM_INLINE int dm_head_for_target(int rank) {
    return !rank ? DM_POINTS_HEAD : rank < DM_FIRST_TARGET_3X3 ? 1 : 1 + rank - DM_FIRST_TARGET_3X3;
}

/* The most that a board with these tiles can have to come: points, or a chance. */
DM_INLINE float dm_ceiling_3x3(const dm_neural_3x3 *network, int head, dm_tally_3x3 tally) {
    const int fewest_points = 32;
    int ceiling = network->ceilings[head][tally.place];
    if (head != DM_POINTS_HEAD)
        return (float)(ceiling > 0 ? ceiling : 0) / (float)DM_CERTAIN_CEILING;
    return (float)(ceiling - tally.worth > fewest_points ? ceiling - tally.worth : fewest_points);
}

DM_INLINE float dm_apply_3x3(const dm_neural_3x3 *network, int head, const dm_board *after) {
    dm_picked_rows picked;
    dm_activations hidden;
    dm_tally_3x3 tally = dm_features_3x3(after, &picked);
    dm_sum_rows(network->rows, &picked, &hidden);
    float share = dm_logistic(-dm_apply_head(&network->heads[head], &hidden));
    /* Training leaves even the best boards a little short, which is given back here. */
    share = dm_within(share / (1 - DM_LEAST_RISK), 0, head == DM_POINTS_HEAD ? 2 : 1);
    return share * dm_ceiling_3x3(network, head, tally);
}

#endif
