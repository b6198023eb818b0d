/* Drop Merge's pooling network, which knows the points to come and the chance of each tile.
 *
 * Each column picks rows of weights (see features_drop.h), whose sum is its *share*. Some units of
 * the hidden layer add the columns' shares up, and the others take the largest, as a player asks
 * both how much room there is and where a tile fits best. Now and the *gap*, which is the doublings
 * from the biggest tile to the target, pick the output weights. Gap 0 stands for the points.
 *
 * Every sum is of integers, so a compiler may vectorise it in any order and all paths still agree.
 * The learner plays with this same code. */
#ifndef DM_POOLING_DROP_H
#define DM_POOLING_DROP_H

#include "../powers.h"
#include "features_drop.h"

enum {
    DM_UNITS = 256,
    DM_SUMMING_UNITS = 96, /* the first; the rest take the largest share */
    DM_HEADS = 6,          /* sets of output weights, by gap; the last serves for any wider gap */
    DM_NOWS_AT_ONCE = 4,

    DM_UNIT_ONE = 1 << 10,  /* 1.0 in the hidden layer and the rows that make it */
    DM_HEAD_ONE = 1 << 14,  /* in the output weights */
    DM_LEVEL_ONE = 1 << 10, /* in the output's bias, which each biggest tile has for each gap */

    /* An output counts doublings of the points. The odds of a tile change about this many times as
     * fast, so that one scale of weights suits every head. */
    DM_ODDS_PER_POINTS = 4,
};

typedef struct {
    int16_t units[DM_UNITS];
} dm_units;

/* The rows of features_drop.h, then each head's row for each Now, then the biases. */
typedef struct {
    dm_drop_layout layout;
    const dm_units *rows;
} dm_pooling_network;

DM_INLINE int dm_head_row(const dm_drop_layout *layout, int gap, int now) {
    return layout->outputs + (gap < DM_HEADS ? gap : DM_HEADS - 1) * layout->ranks + now;
}

/* Counted in weights. */
DM_INLINE int dm_level_bias(const dm_drop_layout *layout, int biggest, int gap) {
    return (layout->outputs + DM_HEADS * layout->ranks) * DM_UNITS + biggest * layout->ranks + gap;
}

DM_INLINE int dm_pooling_row_count(const dm_drop_layout *layout) {
    return (dm_level_bias(layout, layout->ranks, 0) + DM_UNITS - 1) / DM_UNITS;
}

/* `target` is a rank above the biggest, or 0 for the points. */
DM_INLINE int dm_gap(const dm_drop_layout *layout, const dm_drop *after, int target) {
    int gap = target ? target - after->biggest : 0;
    return gap < layout->ranks ? gap : layout->ranks - 1;
}

/* A board's columns, pooled. With the runner-up of each largest share, any one can be replaced. */
typedef struct {
    dm_units shares[DM_DROP_MAX_SIDE], all, runner_up;
    int features[DM_DROP_MAX_SIDE][DM_COLUMN_FEATURES];
    int biggest;
} dm_pool;

DM_INLINE int16_t dm_larger_unit(int16_t a, int16_t b) {
    return a > b ? a : b;
}

DM_INLINE int16_t dm_smaller_unit(int16_t a, int16_t b) {
    return a < b ? a : b;
}

/* Sums wrap around, so that no file's weights can make them overflow. */
DM_INLINE int16_t dm_wrapped(int sum) {
    return (int16_t)(uint16_t)sum;
}

DM_INLINE void dm_add_rows(const dm_pooling_network *network,
                           const int features[DM_COLUMN_FEATURES], dm_units *restrict share) {
    const int16_t *rows[DM_COLUMN_FEATURES];
    for (int i = 0; i < DM_COLUMN_FEATURES; i++)
        rows[i] = network->rows[features[i]].units;
    for (int unit = 0; unit < DM_UNITS; unit++)
        share->units[unit] = dm_wrapped(rows[0][unit] + rows[1][unit] + rows[2][unit] +
                                        rows[3][unit] + rows[4][unit] + rows[5][unit]);
}

DM_OUT_OF_LINE void dm_pool_columns(const dm_pooling_network *network, const dm_drop *drop,
                                    dm_pool *restrict pool) {
    int16_t *all = pool->all.units, *runner_up = pool->runner_up.units;
    pool->biggest = drop->biggest;
    for (int column = 0; column < drop->columns; column++)
        dm_column_features(&network->layout, drop, column, pool->features[column]);
    for (int unit = 0; unit < DM_SUMMING_UNITS; unit++)
        all[unit] = 0;
    for (int unit = DM_SUMMING_UNITS; unit < DM_UNITS; unit++)
        all[unit] = runner_up[unit] = INT16_MIN;
    for (int column = 0; column < drop->columns; column++) {
        dm_add_rows(network, pool->features[column], &pool->shares[column]);
        const int16_t *share = pool->shares[column].units;
        for (int unit = 0; unit < DM_SUMMING_UNITS; unit++)
            all[unit] = dm_wrapped(all[unit] + share[unit]);
        for (int unit = DM_SUMMING_UNITS; unit < DM_UNITS; unit++) {
            runner_up[unit] =
                dm_larger_unit(runner_up[unit], dm_smaller_unit(all[unit], share[unit]));
            all[unit] = dm_larger_unit(all[unit], share[unit]);
        }
    }
}

/* The hidden layer. The Discards join the pool as one more column would, as they too take a tile.
 */
DM_INLINE void dm_activate_pool(const dm_pooling_network *network, const dm_drop *drop,
                                const dm_units *all, dm_units *restrict activity) {
    const int16_t *discards = network->rows[dm_discards_feature(&network->layout, drop)].units;
    for (int unit = 0; unit < DM_SUMMING_UNITS; unit++)
        activity->units[unit] = dm_larger_unit(dm_wrapped(all->units[unit] + discards[unit]), 0);
    for (int unit = DM_SUMMING_UNITS; unit < DM_UNITS; unit++)
        activity->units[unit] = dm_larger_unit(all->units[unit], discards[unit]);
}

/* The hidden layer of `moved`, which `move` made of the board in `before`. */
DM_OUT_OF_LINE void dm_activate_move(const dm_pooling_network *network, const dm_pool *before,
                                     int move, const dm_drop *moved, dm_units *restrict activity) {
    if (moved->biggest != before->biggest) {
        dm_pool pool;
        dm_pool_columns(network, moved, &pool);
        dm_activate_pool(network, moved, &pool.all, activity);
    } else if (move == moved->columns) {
        dm_activate_pool(network, moved, &before->all, activity);
    } else {
        int features[DM_COLUMN_FEATURES];
        dm_units pooled;
        dm_column_features(&network->layout, moved, move, features);
        dm_add_rows(network, features, &pooled);
        const int16_t *leaving = before->shares[move].units, *all = before->all.units;
        for (int unit = 0; unit < DM_SUMMING_UNITS; unit++)
            pooled.units[unit] = dm_wrapped(pooled.units[unit] + all[unit] - leaving[unit]);
        for (int unit = DM_SUMMING_UNITS; unit < DM_UNITS; unit++) {
            int16_t first = all[unit], second = before->runner_up.units[unit];
            pooled.units[unit] =
                dm_larger_unit(pooled.units[unit], leaving[unit] == first ? second : first);
        }
        dm_activate_pool(network, moved, &pooled, activity);
    }
}

DM_INLINE uint32_t dm_dot_units(const dm_units *a, const dm_units *b) {
    uint32_t sum = 0;
    for (int unit = 0; unit < DM_UNITS; unit++)
        sum += (uint32_t)(a->units[unit] * b->units[unit]);
    return sum;
}

/* With the next four rows. Adding up a vector's lanes costs as much as the products do, and AVX2
 * can do it for four at once. */
DM_INLINE void dm_dot_four_rows(const dm_units *activity, const dm_units *rows,
                                uint32_t sums[DM_NOWS_AT_ONCE]) {
#ifdef DM_AVX2
    __m256i lanes[DM_NOWS_AT_ONCE] = {0};
    DM_KEEP_LOOP
    for (int unit = 0; unit < DM_UNITS; unit += 16) {
        __m256i units = _mm256_loadu_si256((const __m256i *)&activity->units[unit]);
        for (int i = 0; i < DM_NOWS_AT_ONCE; i++) {
            __m256i weights = _mm256_loadu_si256((const __m256i *)&rows[i].units[unit]);
            lanes[i] = _mm256_add_epi32(lanes[i], _mm256_madd_epi16(units, weights));
        }
    }
    __m256i halves = _mm256_hadd_epi32(_mm256_hadd_epi32(lanes[0], lanes[1]),
                                       _mm256_hadd_epi32(lanes[2], lanes[3]));
    _mm_storeu_si128((__m128i *)sums, _mm_add_epi32(_mm256_castsi256_si128(halves),
                                                    _mm256_extracti128_si256(halves, 1)));
#else
    for (int i = 0; i < DM_NOWS_AT_ONCE; i++)
        sums[i] = dm_dot_units(activity, &rows[i]);
#endif
}

/* What turns the sums of one afterstate and one gap into values. */
typedef struct {
    uint32_t bias;
    float slope; /* the value is `scale` times 2 to the power of `slope` times the output */
    float scale;
} dm_link;

DM_INLINE dm_link dm_link_of(const dm_pooling_network *network, const dm_drop *after, int gap) {
    const int32_t one = DM_UNIT_ONE * DM_HEAD_ONE;
    int biggest = dm_seen_biggest(&network->layout, after);
    int bias = ((const int16_t *)network->rows)[dm_level_bias(&network->layout, biggest, gap)];
    /* Discards beyond those that the network tells apart are still not free to waste. */
    int spare = after->discards < DM_KNOWN_DISCARDS ? 0 : after->discards - DM_KNOWN_DISCARDS + 1;
    return (dm_link){
        .bias = (uint32_t)(bias * (one / DM_LEVEL_ONE) + spare * (one / 32)),
        .slope = (gap ? -DM_ODDS_PER_POINTS : 1) / (float)one,
        .scale = gap ? 1 : (float)((int64_t)1 << (after->biggest - biggest)),
    };
}

/* The points, or for a gap the odds against its tile. */
DM_INLINE float dm_follow_link(dm_link link, uint32_t sum) {
    const int32_t limit = 30 * DM_UNIT_ONE * DM_HEAD_ONE;
    int32_t output = (int32_t)(sum + link.bias);
    output = output < limit ? output : limit;
    output = output > -limit ? output : -limit;
    return link.scale * dm_power_of_two(link.slope * (float)output);
}

/* An afterstate's points to come if `target` is 0, and otherwise its chance of that rank. */
DM_INLINE float dm_pooling_value(const dm_pooling_network *network, const dm_drop *after,
                                 const dm_units *activity, int target) {
    const dm_drop_layout *layout = &network->layout;
    if (target && after->biggest >= target)
        return 1;
    if (!(dm_playable_ranks(after) >> after->now & 1))
        return 0;
    int gap = dm_gap(layout, after, target), now = dm_seen_rank(layout, after, after->now);
    float value =
        dm_follow_link(dm_link_of(network, after, gap),
                       dm_dot_units(activity, &network->rows[dm_head_row(layout, gap, now)]));
    return gap ? 1 / (1 + value) : value;
}

/* The same for each Now from 1 to `count`, into values[now - 1]. It may write up to three more. */
DM_INLINE void dm_pooling_values(const dm_pooling_network *network, const dm_drop *after,
                                 const dm_units *activity, int target, int count,
                                 float *restrict values) {
    const dm_drop_layout *layout = &network->layout;
    if ((target && after->biggest >= target) || after->biggest >= layout->ranks) {
        dm_drop dealt = *after;
        for (dealt.now = 1; dealt.now <= count; dealt.now++)
            values[dealt.now - 1] = dm_pooling_value(network, &dealt, activity, target);
        return;
    }
    int gap = dm_gap(layout, after, target);
    dm_link link = dm_link_of(network, after, gap);
    for (int first = 0; first < count; first += DM_NOWS_AT_ONCE) {
        uint32_t sums[DM_NOWS_AT_ONCE];
        dm_dot_four_rows(activity, &network->rows[dm_head_row(layout, gap, first + 1)], sums);
        DM_KEEP_LOOP
        for (int i = 0; i < DM_NOWS_AT_ONCE; i++)
            values[first + i] = dm_follow_link(link, sums[i]);
        if (gap) {
            DM_KEEP_LOOP
            for (int i = 0; i < DM_NOWS_AT_ONCE; i++)
                values[first + i] = 1 / (1 + values[first + i]);
        }
    }
    uint64_t playable = dm_playable_ranks(after);
    for (int now = 1; playable != UINT64_MAX && now <= count; now++)
        values[now - 1] = playable >> now & 1 ? values[now - 1] : 0;
}

/* Raises each of `best` to a reward plus a value, for as many as dm_pooling_values wrote. */
DM_INLINE void dm_keep_best(float *restrict best, const float *values, float reward, int count) {
    for (int first = 0; first < count; first += DM_NOWS_AT_ONCE) {
        DM_KEEP_LOOP
        for (int i = 0; i < DM_NOWS_AT_ONCE; i++) {
            float value = values[first + i] + reward;
            best[first + i] = value > best[first + i] ? value : best[first + i];
        }
    }
}

#endif
