/* Drop Merge's self-play, compiled once for each path.
 *
 * Each afterstate is moved toward the mean, over every deal, of its best move's value. One hidden
 * layer serves all deals, so this whole expectation costs little more than the one sample that
 * plain TD(0) takes, and has none of its noise. Traces on top of it learn no faster. */
#ifndef DM_SELF_PLAY_DROP_H
#define DM_SELF_PLAY_DROP_H

#include "../engine.h"
#include "../powers.h"
#include "starts_drop.h"
#include "trainer.h"

enum {
    DM_DROP_EPISODES = 8, /* played in turn, so that successive updates differ */
    DM_BOARD_FEATURES = DM_DROP_MAX_SIDE * DM_COLUMN_FEATURES + 1,
    DM_FLOAT_LANES = 8,
};

typedef struct {
    float units[DM_HIDDEN];
} dm_row;

typedef struct {
    dm_drop_layout layout;
    int columns, rows;
    dm_row *weights;
    uint64_t *updates; /* of each row; the first output row, which no tile picks, counts them all */
    dm_drop_episode *games;
    dm_play_stats *stats;
    dm_dice dice;
    float rate_scale; /* scales every rate, and falls to 0 over the training */
} dm_drop_run;

/* An afterstate's hidden layer, and what it was summed from. */
typedef struct {
    int features[DM_BOARD_FEATURES]; /* the columns', then the Discards' */
    dm_row shares[DM_DROP_MAX_SIDE], hidden;
} dm_drop_pass;

typedef void dm_play_drop_function(dm_drop_run *run, uint64_t moves);
dm_play_drop_function DM_ON_EACH_PATH(dm_play_drop);

/* A compiler may not reorder a sum of floats, so the lanes are written out. */
DM_INLINE float dm_dot(const dm_row *a, const dm_row *b) {
    float lanes[DM_FLOAT_LANES];
    for (int lane = 0; lane < DM_FLOAT_LANES; lane++) {
        float sums[2] = {0, 0};
        DM_UNROLL
        for (int i = 0; i < DM_HIDDEN / DM_FLOAT_LANES; i++)
            sums[i % 2] +=
                a->units[i * DM_FLOAT_LANES + lane] * b->units[i * DM_FLOAT_LANES + lane];
        lanes[lane] = sums[0] + sums[1];
    }
    return ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6])) +
           ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]));
}

/* Inlined, GCC jams the loops over two rows together, and then cannot vectorise them. */
DM_OUT_OF_LINE void dm_add_scaled(dm_row *restrict row, float scale, const dm_row *restrict other) {
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        row->units[unit] += scale * other->units[unit];
}

DM_INLINE void dm_rectify(dm_row *row) {
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        row->units[unit] = row->units[unit] > 0 ? row->units[unit] : 0;
}

/* Within 7%, by halving the exponent: the core has no libm. */
DM_INLINE float dm_rough_root(float number) {
    uint32_t bits;
    dm_copy(&bits, &number, sizeof bits);
    bits = (bits >> 1) + (127u << 22);
    dm_copy(&number, &bits, sizeof bits);
    return number;
}

DM_INLINE void dm_sum_column(const dm_drop_run *run, const dm_drop *drop, int column, int *features,
                             dm_row *restrict share) {
    const float *rows[DM_COLUMN_FEATURES];
    dm_column_features(&run->layout, drop, column, features);
    for (int i = 0; i < DM_COLUMN_FEATURES; i++)
        rows[i] = run->weights[features[i]].units;
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        share->units[unit] = (rows[0][unit] + rows[1][unit]) + (rows[2][unit] + rows[3][unit]) +
                             (rows[4][unit] + rows[5][unit]);
}

DM_OUT_OF_LINE void dm_forward(const dm_drop_run *run, const dm_drop *drop,
                               dm_drop_pass *restrict pass) {
    int discards = dm_discards_feature(&run->layout, drop);
    pass->features[drop->columns * DM_COLUMN_FEATURES] = discards;
    pass->hidden = run->weights[discards];
    for (int column = 0; column < drop->columns; column++) {
        dm_sum_column(run, drop, column, pass->features + column * DM_COLUMN_FEATURES,
                      &pass->shares[column]);
        dm_add_scaled(&pass->hidden, 1, &pass->shares[column]);
    }
}

/* The rectified hidden layer of `moved`, which `move` made of the board that `pass` is for. */
DM_INLINE void dm_forward_move(const dm_drop_run *run, const dm_drop_pass *pass,
                               const dm_drop *drop, int move, const dm_drop *moved,
                               dm_row *restrict activity) {
    dm_drop_pass other;
    const dm_row *leaving = &pass->hidden, *coming = &other.hidden;
    if (moved->biggest != drop->biggest) {
        dm_forward(run, moved, &other);
    } else if (move == drop->columns) {
        leaving = &run->weights[dm_discards_feature(&run->layout, drop)];
        coming = &run->weights[dm_discards_feature(&run->layout, moved)];
    } else {
        leaving = &pass->shares[move];
        dm_sum_column(run, moved, move, other.features, &other.hidden);
    }
    for (int unit = 0; unit < DM_HIDDEN; unit++) {
        float sum = pass->hidden.units[unit] - leaving->units[unit] + coming->units[unit];
        activity->units[unit] = sum > 0 ? sum : 0;
    }
}

DM_INLINE float *dm_learnt_bias(const dm_drop_run *run, const dm_drop *drop, int rank) {
    return (float *)run->weights + dm_first_bias(&run->layout, drop) + rank;
}

DM_INLINE float dm_learnt_value(const dm_drop_run *run, const dm_drop *after,
                                const dm_row *activity, int now) {
    int rank = dm_seen_rank(&run->layout, after, now);
    return dm_bend_output(dm_dot(activity, &run->weights[run->layout.outputs + rank]) +
                          *dm_learnt_bias(run, after, rank));
}

/* The mean over the deals of the best move's value. `*best_move` is the best if `next` is dealt. */
DM_INLINE float dm_look_ahead(const dm_drop_run *run, const dm_drop_pass *pass,
                              const dm_drop *after, int next, int *best_move) {
    float best[DM_DEAL_RANKS] = {0}, sum = 0;
    int deals = dm_highest_deal(after);
    uint32_t legal = dm_drop_legal(after);
    *best_move = dm_lowest_bit(legal);
    DM_EACH_BIT (move, legal) {
        dm_drop moved = *after;
        dm_row activity;
        dm_drop_move(&moved, move);
        dm_forward_move(run, pass, after, move, &moved, &activity);
        float reward = dm_drop_reward(after, &moved), best_before = best[next];
        uint64_t playable = dm_playable_ranks(&moved);
        for (int rank = 1; rank <= deals; rank++) {
            float value = reward;
            if (playable >> rank & 1)
                value += dm_learnt_value(run, &moved, &activity, rank);
            best[rank] = value > best[rank] ? value : best[rank];
        }
        *best_move = best[next] > best_before ? move : *best_move;
    }
    for (int rank = 1; rank <= deals; rank++)
        sum += (float)dm_lots_of_rank(after, rank) * best[rank];
    return sum / (float)dm_deal_lots(after->biggest);
}

/* Moves the rows that add up to a hidden layer, so that it moves by `step` times the gradient. */
DM_INLINE void dm_move_rows(dm_drop_run *run, const dm_drop_pass *pass, float step,
                            const dm_row *gradient) {
    const float largest_share = 100;
    int count = run->columns * DM_COLUMN_FEATURES + 1;
    float all_updates = (float)(int64_t)++run->updates[run->layout.outputs];
    float shares[DM_BOARD_FEATURES], all_shares = 0;
    for (int i = 0; i < count; i++) {
        /* As in AdaGrad, a row that is seldom seen takes more of the step. */
        int row = pass->features[i], uses = 1;
        float rarity = all_updates / (float)(int64_t)++run->updates[row];
        shares[i] = dm_within(dm_rough_root(rarity), -largest_share, largest_share);
        /* A row that n columns use is moved n times and counts n times, and n * n = 1 + 3 + ... */
        for (int other = i - DM_COLUMN_FEATURES; other >= 0; other -= DM_COLUMN_FEATURES)
            uses += 2 * (pass->features[other] == row);
        all_shares += shares[i] * (float)uses;
    }
    for (int i = 0; i < count; i++)
        dm_add_scaled(&run->weights[pass->features[i]], step / all_shares * shares[i], gradient);
}

/* One step of gradient descent. Each layer's step is divided by its gradient's square, so a rate is
 * the share of the error that the layer removes, and any below 2 is stable on every board. The bend
 * is left out of the gradient, which keeps nearly lost positions apart. */
DM_INLINE void dm_correct(dm_drop_run *run, const dm_drop_pass *pass, const dm_drop *after,
                          float target) {
    /* Faster output weights would fit the features that there are before better ones form. */
    const float input_rate = 1.2f, output_rate = 0.015f, bias_rate = 0.003f;
    int rank = dm_seen_rank(&run->layout, after, after->now);
    dm_row *outputs = &run->weights[run->layout.outputs + rank];
    dm_row activity = pass->hidden, gradient = *outputs;
    dm_rectify(&activity);
    for (int unit = 0; unit < DM_HIDDEN; unit++)
        gradient.units[unit] = activity.units[unit] > 0 ? gradient.units[unit] : 0;
    float error = run->rate_scale *
                  dm_within(target - dm_learnt_value(run, after, &activity, after->now), -1, 1);

    dm_move_rows(run, pass, input_rate * error / (dm_dot(&gradient, &gradient) + 0.02f), &gradient);
    dm_add_scaled(outputs, output_rate * error / (dm_dot(&activity, &activity) + 1), &activity);
    *dm_learnt_bias(run, after, rank) += bias_rate * error;
}

DM_INLINE void dm_drop_learn_move(dm_drop_run *run, dm_drop_episode *game) {
    dm_drop *drop = &game->after;
    if (!dm_drop_legal(drop))
        *game = dm_begin_drop_episode(&run->dice, run->columns, run->rows);

    dm_drop_pass pass;
    int move, next = dm_roll_deal(&run->dice, drop);
    dm_forward(run, drop, &pass);
    dm_correct(run, &pass, drop, dm_look_ahead(run, &pass, drop, next, &move));

    if (game->exploration && dm_roll(&run->dice, 1000) < game->exploration) {
        uint32_t legal = dm_drop_legal(drop);
        move = dm_nth_bit(legal, dm_roll(&run->dice, dm_count_bits(legal)));
    }
    drop->next = (uint8_t)next;
    game->score += dm_drop_move(drop, move);
    if (!game->exploration && !dm_drop_legal(drop)) {
        dm_count_game(run->stats, game->score, drop->biggest);
    }
}

void DM_ON_PATH(dm_play_drop)(dm_drop_run *run, uint64_t moves) {
    for (uint64_t move = 0; move < moves; move++)
        dm_drop_learn_move(run, &run->games[move % DM_DROP_EPISODES]);
    run->stats->moves += moves;
}

#endif
