/* Drop Merge's trained evaluator: a network of one hidden layer (see features_drop.h). Its sums are
 * integers, so a compiler may vectorise them in any order and every path still agrees. */
#ifndef DM_NETWORK_DROP_H
#define DM_NETWORK_DROP_H

#include "features_drop.h"

enum {
    DM_HIDDEN_ONE = 256,  /* 1.0 in the hidden layer and the rows that add up to it */
    DM_OUTPUT_ONE = 8192, /* 1.0 in the output weights */
    DM_BIAS_ONE = 1024,   /* 1.0 in the output's bias */
};

typedef struct {
    dm_drop_layout layout;
    const int16_t *weights;
} dm_drop_network;

/* Sums are unsigned, so that no file's weights can make them overflow. */
typedef struct {
    uint16_t units[DM_HIDDEN];
} dm_hidden;

/* A board's hidden layer in parts, from which those of similar boards follow cheaply. */
typedef struct {
    const dm_drop *drop;
    dm_hidden shares[DM_DROP_MAX_SIDE], all_columns;
} dm_board_sums;

DM_INLINE const uint16_t *dm_weight_row(const dm_drop_network *network, int row) {
    return (const uint16_t *)network->weights + row * DM_HIDDEN;
}

DM_INLINE void dm_column_share(const dm_drop_network *network, const dm_drop *drop, int column,
                               dm_hidden *restrict share) {
    int features[DM_COLUMN_FEATURES];
    const uint16_t *rows[DM_COLUMN_FEATURES];
    dm_column_features(&network->layout, drop, column, features);
    for (int i = 0; i < DM_COLUMN_FEATURES; i++)
        rows[i] = dm_weight_row(network, features[i]);
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        share->units[unit] = (uint16_t)(rows[0][unit] + rows[1][unit] + rows[2][unit] +
                                        rows[3][unit] + rows[4][unit] + rows[5][unit]);
}

DM_OUT_OF_LINE void dm_sum_board(const dm_drop_network *network, const dm_drop *drop,
                                 dm_board_sums *restrict sums) {
    dm_hidden total = {{0}};
    for (int column = 0; column < drop->columns; column++) {
        dm_column_share(network, drop, column, &sums->shares[column]);
        for (int unit = 0; unit < DM_HIDDEN; unit++)
            total.units[unit] = (uint16_t)(total.units[unit] + sums->shares[column].units[unit]);
    }
    sums->drop = drop;
    sums->all_columns = total;
}

/* The hidden layer of `drop`, with negative units as 0. Only the columns in which it differs from
 * the `known` board are looked up. */
DM_INLINE void dm_activate(const dm_drop_network *network, const dm_board_sums *known,
                           const dm_drop *drop, int16_t *restrict activity) {
    uint32_t changed = 0;
    for (int column = 0; column < drop->columns; column++)
        changed |= (uint32_t)((drop->stacks[column] != known->drop->stacks[column]) |
                              (drop->biggest != known->drop->biggest))
                   << column;
    dm_hidden total = known->all_columns, share;
    DM_EACH_BIT (column, changed) {
        dm_column_share(network, drop, column, &share);
        for (int unit = 0; unit < DM_HIDDEN; unit++)
            total.units[unit] = (uint16_t)(total.units[unit] + share.units[unit] -
                                           known->shares[column].units[unit]);
    }
    const uint16_t *discards = dm_weight_row(network, dm_discards_feature(&network->layout, drop));
    for (int unit = 0; unit < DM_HIDDEN; unit++) {
        int16_t sum = (int16_t)(uint16_t)(total.units[unit] + discards[unit]);
        activity[unit] = sum > 0 ? sum : 0;
    }
}

/* The output before its bend, were this rank Now. */
DM_INLINE float dm_drop_output(const dm_drop_network *network, const dm_drop *after,
                               const int16_t *activity, int now) {
    int rank = dm_seen_rank(&network->layout, after, now);
    const int16_t *row = network->weights + (network->layout.outputs + rank) * DM_HIDDEN;
    uint32_t sum = 0;
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        sum += (uint32_t)(activity[unit] * row[unit]);
    int bias = network->weights[dm_first_bias(&network->layout, after) + rank];
    sum += (uint32_t)(bias * (DM_HIDDEN_ONE * DM_OUTPUT_ONE / DM_BIAS_ONE));
    return (float)(int32_t)sum / (DM_HIDDEN_ONE * DM_OUTPUT_ONE);
}

/* Only a typed position has more Discards than the network knows. They are not free to waste. */
DM_INLINE float dm_spare_discards_value(const dm_drop *after) {
    const float doublings_each = 0.05f;
    int spare = after->discards - (DM_KNOWN_DISCARDS - 1);
    return spare > 0 ? doublings_each * (float)spare : 0;
}

/* The value of an afterstate: positive, or 0 if Now has nowhere to go. */
DM_INLINE float dm_network_drop(const dm_drop_network *network, const dm_board_sums *known,
                                const dm_drop *after) {
    if (!(dm_playable_ranks(after) >> after->now & 1))
        return 0;
    int16_t activity[DM_HIDDEN];
    dm_activate(network, known, after, activity);
    return dm_bend_output(dm_drop_output(network, after, activity, after->now)) +
           dm_spare_discards_value(after);
}

/* The same for each Now from 1 to `count`, into values[now - 1]. */
DM_INLINE void dm_network_drop_deals(const dm_drop_network *network, const dm_board_sums *known,
                                     const dm_drop *after, int count, float *restrict values) {
    int16_t activity[DM_HIDDEN];
    dm_activate(network, known, after, activity);
    uint64_t playable = dm_playable_ranks(after);
    float spare = dm_spare_discards_value(after);
    for (int now = 1; now <= count; now++) {
        float value = dm_bend_output(dm_drop_output(network, after, activity, now)) + spare;
        values[now - 1] = playable >> now & 1 ? value : 0;
    }
}

#endif
