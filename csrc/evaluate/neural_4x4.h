/* The neural network for 4x4: its weights, and what it says of an afterstate.
 *
 * It estimates *excess risk*: the chance of losing the game that an afterstate has beyond the
 * safest boards of the same total. Good and bad moves often differ by a thousandth, under a risk of
 * a fifth that they share, so the shared part is kept in a table and the network learns only the
 * rest, as log odds. *Safety* is 1 less the excess risk. */
#ifndef DM_NEURAL_4X4_H
#define DM_NEURAL_4X4_H

#include "features_4x4.h"

enum { DM_HEADS_4X4 = 4, DM_SHARED_RISK_ONE = 1 << 15 };

/* The weights of a file, in its order. */
typedef struct {
    dm_byte_row rows[DM_ROWS_4X4];
    dm_head heads[DM_HEADS_4X4];
    /* What the safest boards risk in one move, by the walls, whether one is a 512, and the place.
     */
    int16_t shared_risks[DM_MOST_WALLS + 1][2][DM_PLACES];
} dm_neural_4x4;

/* Up to three walls share a head, as do six or more. */
DM_INLINE int dm_head_number(int walls) {
    return walls <= 3 ? 0 : walls >= 6 ? 3 : walls - 3;
}

/* The log odds of an afterstate's excess risk. */
DM_INLINE float dm_apply_4x4(const dm_neural_4x4 *network, const dm_picked_rows *picked, int walls,
                             dm_activations *hidden) {
    dm_sum_rows(network->rows, picked, hidden);
    return dm_apply_head(&network->heads[dm_head_number(walls)], hidden);
}

#endif
