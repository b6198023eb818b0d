/* One step of gradient descent on the pooling network.
 *
 * The weights are the 16-bit ones that a hint uses, which halves the memory that play must read.
 * Most steps are far smaller than their last bit, and gather in a *residue* beside each weight. */
#ifndef DM_UPDATES_POOLING_H
#define DM_UPDATES_POOLING_H

#include "../evaluate/pooling_drop.h"

enum {
    DM_RESIDUE_BITS = 11,
    DM_RESIDUE_ONE = 1 << DM_RESIDUE_BITS, /* a weight's last bit */
    DM_LARGEST_STEP = INT16_MAX - DM_RESIDUE_ONE,
    DM_POOL_ROWS = DM_DROP_MAX_SIDE * DM_COLUMN_FEATURES + 1,
};

/* What an afterstate is trained for: always its points, and in some games the chance of a tile. */
enum { DM_POINTS, DM_CHANCE, DM_MEASURES };

typedef struct {
    dm_pooling_network network;
    dm_units *weights, *residues;
    uint64_t *updates; /* of each row; the first output row, which no tile picks, counts them all */
    float rate_scale;  /* scales every rate, and falls to 0 over the training */
} dm_pooling_learner;

/* Within 4%, by halving the exponent and negating it: the core has no libm. */
DM_INLINE float dm_rough_inverse_root(float number) {
    uint32_t bits;
    dm_copy(&bits, &number, sizeof bits);
    bits = 0x5F375A86u - (bits >> 1);
    dm_copy(&number, &bits, sizeof bits);
    return number;
}

/* Rounds a number below 2^30 to a step. The offset makes truncation round both signs alike. */
DM_INLINE int16_t dm_step_of(float number) {
    int32_t step = (int32_t)(number + 65536.5f) - 65536;
    step = step < DM_LARGEST_STEP ? step : DM_LARGEST_STEP;
    return (int16_t)(step > -DM_LARGEST_STEP ? step : -DM_LARGEST_STEP);
}

/* Its factor keeps every weight times this within what dm_step_of takes. */
DM_INLINE float dm_step_factor(float factor) {
    return dm_within(factor, -2048, 2048);
}

DM_INLINE void dm_take_step(int16_t *weight, int16_t *residue, int16_t step) {
    int16_t sum = dm_wrapped(*residue + step);
    *weight = dm_wrapped(*weight + (sum >> DM_RESIDUE_BITS));
    *residue = sum & (DM_RESIDUE_ONE - 1);
}

/* Takes `share` 2^15ths of a step, in the form that compiles to one multiplication for each lane.
 */
DM_OUT_OF_LINE void dm_step_row(dm_units *restrict weights, dm_units *restrict residues,
                                const dm_units *restrict steps, int16_t share) {
    for (int unit = 0; unit < DM_UNITS; unit++)
        dm_take_step(&weights->units[unit], &residues->units[unit],
                     (int16_t)(((steps->units[unit] * share >> 14) + 1) >> 1));
}

/* How far a value is from its goal, in doublings of the points, times how much that matters. Errors
 * count for less where few points are left, and where a tile is nearly sure or nearly lost. */
DM_INLINE float dm_weighed_error(const dm_drop *after, int target, float value, float goal) {
    const float log_of_2 = 0.69f, few_points = 3 * (float)((int64_t)1 << after->biggest);
    float weight = target ? 0.7f * dm_rough_inverse_root(value * (1 - value) + 0.002f)
                          : 1 / (log_of_2 * (value + few_points));
    return dm_within(weight * (goal - value), -1, 1);
}

/* Counts an update of each row, and gives each its share of the step: as in AdaGrad, more if it is
 * seldom seen. Returns by how many times a step the rows then move their sum. */
DM_INLINE float dm_share_step(dm_pooling_learner *learner, const int rows[], int count,
                              int16_t shares[]) {
    const float rarest = 1e-4f; /* of all updates; a rarer row gets no more */
    float least = rarest * (float)(int64_t)++learner->updates[learner->network.layout.outputs];
    float rarities[DM_POOL_ROWS], largest = 0, sum = 0;
    for (int i = 0; i < count; i++) {
        float updates = (float)(int64_t)++learner->updates[rows[i]];
        rarities[i] = dm_rough_inverse_root(updates > least ? updates : least);
        largest = rarities[i] > largest ? rarities[i] : largest;
        /* A row that n columns use is moved n times and counts n times, and n * n = 1 + 3 + ... */
        int uses = 1;
        for (int other = i - DM_COLUMN_FEATURES; other >= 0; other -= DM_COLUMN_FEATURES)
            uses += 2 * (rows[other] == rows[i]);
        sum += rarities[i] * (float)uses;
    }
    float scale = INT16_MAX / largest;
    for (int i = 0; i < count; i++)
        shares[i] = (int16_t)(rarities[i] * scale);
    return sum / largest;
}

/* Moves the hidden layer by each head's weights times its pull. */
DM_INLINE void dm_step_hidden(dm_pooling_learner *learner, const dm_drop *after,
                              const dm_pool *pool, const dm_units *activity,
                              const dm_units *heads[DM_MEASURES], const float pulls[DM_MEASURES]) {
    /* Only one column moves a unit that takes the largest share, so it takes a longer step. */
    const float winners_step = 3;
    int rows[DM_POOL_ROWS], count = after->columns * DM_COLUMN_FEATURES + 1;
    int16_t shares[DM_POOL_ROWS];
    dm_copy(rows, pool->features, sizeof pool->features);
    rows[count - 1] = dm_discards_feature(&learner->network.layout, after);
    float reach = dm_share_step(learner, rows, count, shares), factors[DM_MEASURES];
    for (int measure = 0; measure < DM_MEASURES; measure++)
        factors[measure] =
            dm_step_factor(pulls[measure] / reach * (DM_UNIT_ONE * DM_RESIDUE_ONE / DM_HEAD_ONE));

    dm_units steps, own;
    const int16_t *points = heads[DM_POINTS]->units, *chance = heads[DM_CHANCE]->units;
    for (int unit = 0; unit < DM_SUMMING_UNITS; unit++)
        own.units[unit] = (int16_t)(dm_step_of(factors[DM_POINTS] * points[unit] +
                                               factors[DM_CHANCE] * chance[unit]) &
                                    -(activity->units[unit] > 0));
    for (int unit = DM_SUMMING_UNITS; unit < DM_UNITS; unit++)
        steps.units[unit] = dm_step_of(winners_step * factors[DM_POINTS] * points[unit] +
                                       winners_step * factors[DM_CHANCE] * chance[unit]);
    for (int first = 0; first < count; first += DM_COLUMN_FEATURES) {
        const dm_units *share = first == count - 1 ? &learner->weights[rows[first]]
                                                   : &pool->shares[first / DM_COLUMN_FEATURES];
        for (int unit = DM_SUMMING_UNITS; unit < DM_UNITS; unit++)
            own.units[unit] =
                (int16_t)(steps.units[unit] & -(share->units[unit] == activity->units[unit]));
        for (int i = first; i < first + DM_COLUMN_FEATURES && i < count; i++)
            dm_step_row(&learner->weights[rows[i]], &learner->residues[rows[i]], &own, shares[i]);
    }
}

/* Moves an afterstate's values toward their goals; with `target` 0, only its points. Each layer's
 * step is divided by its gradient's square, so a rate is the share of the error that it removes.
 * The hidden layer's is 1. */
DM_OUT_OF_LINE void dm_move_toward(dm_pooling_learner *learner, const dm_drop *after,
                                   const dm_pool *pool, int target,
                                   const float goals[DM_MEASURES]) {
    const float head_rate = 0.1f, bias_rate = 0.005f, decay_rate = 1e-6f;
    const dm_pooling_network *network = &learner->network;
    const dm_drop_layout *layout = &network->layout;
    int measures = target ? DM_MEASURES : 1, now = dm_seen_rank(layout, after, after->now);
    int gaps[DM_MEASURES] = {0, dm_gap(layout, after, target)};
    const dm_units *heads[DM_MEASURES] = {
        &network->rows[dm_head_row(layout, 0, now)],
        &network->rows[dm_head_row(layout, gaps[DM_CHANCE], now)]};
    float errors[DM_MEASURES], squares[DM_MEASURES], pulls[DM_MEASURES] = {0, 0};
    dm_units activity;
    dm_activate_pool(network, after, &pool->all, &activity);
    for (int measure = 0; measure < measures; measure++) {
        int aim = measure == DM_CHANCE ? target : 0;
        float value = dm_pooling_value(network, after, &activity, aim);
        errors[measure] = learner->rate_scale * dm_weighed_error(after, aim, value, goals[measure]);
        squares[measure] = (float)dm_dot_units(heads[measure], heads[measure]) /
                           (float)DM_HEAD_ONE / (float)DM_HEAD_ONE;
        pulls[measure] = errors[measure] / (squares[measure] + 0.02f);
    }
    dm_step_hidden(learner, after, pool, &activity, heads, pulls);

    float square =
        (float)dm_dot_units(&activity, &activity) / (float)DM_UNIT_ONE / (float)DM_UNIT_ONE;
    for (int measure = 0; measure < measures; measure++) {
        float factor = dm_step_factor(head_rate * errors[measure] / (square + 1) *
                                      (DM_HEAD_ONE * DM_RESIDUE_ONE / DM_UNIT_ONE));
        /* Heads that grew without end would magnify the rounding of the hidden layer. */
        float excess = squares[measure] > 1 ? squares[measure] - 1 : 0;
        float decay = learner->rate_scale * decay_rate * excess * (float)DM_RESIDUE_ONE;
        dm_units steps;
        for (int unit = 0; unit < DM_UNITS; unit++)
            steps.units[unit] =
                dm_step_of(factor * activity.units[unit] - decay * heads[measure]->units[unit]);
        int row = dm_head_row(layout, gaps[measure], now);
        dm_step_row(&learner->weights[row], &learner->residues[row], &steps, INT16_MAX);
        int bias = dm_level_bias(layout, dm_seen_biggest(layout, after), gaps[measure]);
        dm_take_step((int16_t *)learner->weights + bias, (int16_t *)learner->residues + bias,
                     dm_step_of(bias_rate * errors[measure] * (DM_LEVEL_ONE * DM_RESIDUE_ONE)));
    }
}

#endif
