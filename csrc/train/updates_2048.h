/* How 2048's network learns from a trace of its moves.
 *
 * The method is TD(lambda) on afterstates with a temporal-coherence rate for each weight
 * (Jaskowski 2018). Threads update the shared weights without locks: a lost update is only noise.
 *
 * A whole board's weight is met too seldom to average out the luck of the spawns. Those weights
 * wait until the tuples have found a way to play, and are then fine-tuned toward the mean over
 * every spawn, as in real-time dynamic programming (Barto, Bradtke and Singh 1995). */
#ifndef DM_UPDATES_2048_H
#define DM_UPDATES_2048_H

#include "../evaluate/network_2048.h"

enum { TRACE_MOVES = 24 };

/* The sums of a weight's errors and of their sizes. Their ratio is its learning rate. */
typedef struct {
    float error_sum, absolute_error_sum;
} dm_coherence;

typedef struct {
    dm_board after;
    uint32_t features[DM_MAX_FEATURES];
    float points; /* of the move that led here, if they count */
    float reward; /* for having survived to here, if they do not */
} dm_trace_step;

typedef struct {
    uint32_t length;
    dm_trace_step steps[TRACE_MOVES];
} dm_trace;

typedef struct {
    const dm_shuffles *shuffles;
    dm_code_book *books;
    float *weights;
    dm_coherence *coherence;
    int fours;
    float progress; /* through the budget, from 0 to 1 */
} dm_learner_2048;

DM_INLINE bool is_fine_tuning(const dm_learner_2048 *learner, int size) {
    const float tuples_alone = 0.25f; /* of the budget */
    return dm_sees_whole_board(size) && learner->progress >= tuples_alone;
}

DM_INLINE float estimate_on(const dm_learner_2048 *learner, int size, const uint32_t features[]) {
    float sums[4] = {0};
    DM_UNROLL
    for (int i = 0; i < dm_feature_count(size); i++)
        sums[i % 4] += learner->weights[features[i]];
    return sums[0] + sums[1] + (sums[2] + sums[3]);
}

DM_INLINE void adjust_tuples_on(dm_learner_2048 *learner, int size, const uint32_t features[],
                                float error) {
    const float tiny = 1e-20f; /* gives a new weight the full rate */
    float share = error / (float)dm_tuple_feature_count(size);
    for (int i = 0; i < dm_tuple_feature_count(size); i++) {
        dm_coherence *coherence = &learner->coherence[features[i]];
        float error_sum = coherence->error_sum, absolute_error_sum = coherence->absolute_error_sum;
        learner->weights[features[i]] +=
            share * (dm_magnitude(error_sum) + tiny) / (absolute_error_sum + tiny);
        *coherence = (dm_coherence){error_sum + error, absolute_error_sum + dm_magnitude(error)};
    }
}

/* A position's moves, and the features of their afterstates, whose weights start to load. */
typedef struct {
    uint32_t legal;
    dm_board afters[DM_DIRECTIONS];
    uint64_t points[DM_DIRECTIONS];
    uint32_t features[DM_DIRECTIONS][DM_MAX_FEATURES];
} dm_moves_2048;

DM_INLINE void list_moves_on(const dm_learner_2048 *learner, int size, const dm_board *board,
                             dm_moves_2048 *moves) {
    moves->legal = dm_board_moves(learner->shuffles, size, board, moves->afters, moves->points);
    DM_EACH_BIT (move, moves->legal) {
        dm_features(learner->shuffles, size, learner->books, &moves->afters[move],
                    moves->features[move]);
        DM_UNROLL
        for (int i = 0; i < dm_feature_count(size); i++)
            dm_prefetch(&learner->weights[moves->features[move][i]]);
    }
}

/* Only these three are compiled for each size. Specialising the rest of training with them would
 * take the compiler longer than the whole library does. */
DM_OUT_OF_LINE float estimate(const dm_learner_2048 *learner, int size, const uint32_t features[]) {
    float value = 0;
    DM_WITH_TUNED_SIZE(size, SIZE, value = estimate_on(learner, SIZE, features))
    return value;
}

DM_OUT_OF_LINE void adjust_tuples(dm_learner_2048 *learner, int size, const uint32_t features[],
                                  float error){
    DM_WITH_TUNED_SIZE(size, SIZE, adjust_tuples_on(learner, SIZE, features, error))}

DM_OUT_OF_LINE void list_moves(const dm_learner_2048 *learner, int size, const dm_board *board,
                               dm_moves_2048 *moves){
    DM_WITH_TUNED_SIZE(size, SIZE, list_moves_on(learner, SIZE, board, moves))}

/* The points to come after a position's best move, or 0 if it has none. */
DM_INLINE float position_value(const dm_learner_2048 *learner, int size, const dm_board *board) {
    dm_moves_2048 moves;
    list_moves(learner, size, board, &moves);
    float best = 0;
    DM_EACH_BIT (move, moves.legal) {
        float value =
            (float)(int64_t)moves.points[move] + estimate(learner, size, moves.features[move]);
        best = value > best ? value : best;
    }
    return best;
}

DM_INLINE float mean_over_spawns(const dm_learner_2048 *learner, int size, const dm_board *after) {
    uint32_t empties = dm_board_empties(size, after);
    dm_odds odds = dm_spawn_odds(learner->fours);
    float sum = 0;
    DM_EACH_BIT (cell, empties) {
        dm_board with_2 = *after, with_4 = *after;
        dm_board_place(learner->shuffles, size, &with_2, cell, 1);
        dm_board_place(learner->shuffles, size, &with_4, cell, 2);
        sum += odds.twos * position_value(learner, size, &with_2);
        sum += odds.fours * position_value(learner, size, &with_4);
    }
    return sum / (float)((odds.twos + odds.fours) * dm_count_bits(empties));
}

/* The tuples keep learning, or the boards not yet met would fall behind the rest. */
DM_INLINE void fine_tune(dm_learner_2048 *learner, int size, const dm_trace_step *step) {
    const float tuples_share = 0.2f, whole_share = 0.5f;
    float error =
        mean_over_spawns(learner, size, &step->after) - estimate(learner, size, step->features);
    uint32_t whole = step->features[dm_tuple_feature_count(size)];
    adjust_tuples(learner, size, step->features, tuples_share * error);
    learner->weights[whole] += whole_share * error;
    learner->coherence[whole].absolute_error_sum += dm_magnitude(error);
}

/* Learns the trace backward from `target`, the value of what followed its last step. */
DM_OUT_OF_LINE void learn_trace(dm_learner_2048 *learner, int size, dm_trace *trace, float target) {
    /* Long traces spread news quickly at first; short ones are less noisy at the end. */
    const float first_lambda = 0.85f, fall = 0.3f;
    float lambda = first_lambda - fall * learner->progress;
    int horizon = dm_tuple_layout_of(size)->horizon;
    while (trace->length) {
        const dm_trace_step *step = &trace->steps[--trace->length];
        if (is_fine_tuning(learner, size)) {
            fine_tune(learner, size, step);
            continue;
        }
        if (horizon)
            target += step->reward - target / (float)horizon;
        float value = estimate(learner, size, step->features);
        adjust_tuples(learner, size, step->features, target - value);
        target = step->points + value + lambda * (target - value);
    }
}

#endif
