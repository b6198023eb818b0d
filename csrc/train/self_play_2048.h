/* The inner loop of 2048's training, compiled once for each path.
 *
 * The method is TD(lambda) on afterstates with a temporal-coherence rate for each weight
 * (Jaskowski 2018). Threads update the shared weights without locks: a lost update is only noise. */
#ifndef DM_SELF_PLAY_2048_H
#define DM_SELF_PLAY_2048_H

#include "../evaluate/network_2048.h"
#include "lesson.h"

#ifndef P
#define P(name, value) (value)
#endif

enum {
    /* Games take turns, so that one's weights arrive from memory while the others move. */
    GAMES_AT_ONCE = 4,
    MAX_TRACE = 64,
    SAVEPOINTS = 4,
};

/* The sums of a weight's errors and of their sizes. Their ratio is its learning rate. */
typedef struct {
    float drift, travel;
} dm_coherence;

typedef struct {
    uint32_t features[DM_MAX_FEATURES];
    float reward; /* of the move that led here */
    float value;
    bool random;
} dm_trace_step;

typedef struct {
    dm_board board, afters[DM_DIRECTIONS], savepoints[SAVEPOINTS];
    uint64_t points[DM_DIRECTIONS], score;
    uint32_t features[DM_DIRECTIONS][DM_MAX_FEATURES], legal;
    uint32_t age;
    int lives, random_moves;
    bool started, whole;
    int traced;
    dm_trace_step trace[MAX_TRACE];
} dm_rehearsal;

typedef struct {
    dm_code_book books[DM_CODE_BOOKS];
    dm_rehearsal games[GAMES_AT_ONCE];
} dm_lane;

typedef struct {
    const dm_shuffles *shuffles;
    float *weights;
    dm_coherence *coherence;
    dm_lane *lane;
    dm_lesson *lesson;
    uint32_t key, draws;
    float progress;
} dm_study;

void dm_self_play_portable(dm_study *study, int size, uint64_t moves);
void dm_self_play_avx2(dm_study *study, int size, uint64_t moves);

DM_INLINE dm_words next_draw(dm_study *study) {
    return dm_draw(study->key, DM_STREAM_TRAINING, study->draws++);
}

DM_INLINE float magnitude(float number) {
    return __builtin_fabsf(number);
}

DM_INLINE float weight_sum(const dm_study *study, int size, const uint32_t features[]) {
    float sums[4] = {0};
    DM_UNROLL
    for (int i = 0; i < dm_feature_count(size); i++)
        sums[i % 4] += study->weights[features[i]];
    return sums[0] + sums[1] + (sums[2] + sums[3]);
}

DM_INLINE bool is_logit(int size) { return dm_shape_of(size)->horizon && LOGIT; }

DM_INLINE float value_of_sum(int size, float sum) {
    return is_logit(size) ? dm_logistic(sum + P(INIT, -1)) : sum;
}

DM_INLINE void adjust(dm_study *study, int size, const uint32_t features[], float error) {
    float step = error * P(AL, 2) / (float)dm_feature_count(size), size_of_error = magnitude(error);
    float keep = 1 - P(DEC, 0);
    DM_UNROLL
    for (int i = 0; i < dm_feature_count(size); i++) {
        dm_coherence *coherence = &study->coherence[features[i]];
        float drift = coherence->drift, travel = coherence->travel;
        study->weights[features[i]] += step * (magnitude(drift) + 1e-20f) / (travel + 1e-20f);
        *coherence = (dm_coherence){drift * keep + error, travel * keep + size_of_error};
    }
}

/* Learns the trace backward from `target`, the worth of what followed its last step. */
DM_INLINE void learn_trace(dm_study *study, int size, dm_rehearsal *game, float target) {
    const float lambda = P(LAM, 0.8f) + (P(LAM2, 0.8f) - P(LAM, 0.8f)) * study->progress;
    const float leak = dm_shape_of(size)->horizon ? 1 / P(HOR, 1000) : 0;
    while (game->traced) {
        const dm_trace_step *step = &game->trace[--game->traced];
        target += leak * (1 - target);
        float value = value_of_sum(size, weight_sum(study, size, step->features));
        float error = target - value;
        if (is_logit(size)) {
            float slope = value * (1 - value) + P(EPS, 0.002f);
            error = P(PW, 1) == 1 ? error / __builtin_sqrtf(slope) : P(PW, 1) == 2 ? error / slope : error;
            error = error > 8 ? 8 : error < -8 ? -8 : error;
        }
        adjust(study, size, step->features, error);
        target = step->reward + value + lambda * (target - value);
    }
}

DM_INLINE void look_ahead(dm_study *study, int size, dm_rehearsal *game) {
    game->legal = dm_board_moves(study->shuffles, size, &game->board, game->afters, game->points);
    DM_EACH_BIT (move, game->legal) {
        dm_features(study->shuffles, size, study->lane->books, &game->afters[move],
                    game->features[move]);
        DM_UNROLL
        for (int i = 0; i < dm_feature_count(size); i++)
            dm_prefetch(&study->weights[game->features[move][i]]);
    }
}

DM_INLINE void begin_again(dm_study *study, int size, dm_rehearsal *game) {
    if (game->whole) {
        study->lesson->games++;
        study->lesson->score += (double)game->score;
        study->lesson->reached[dm_highest_bit(dm_board_ranks(size, &game->board))]++;
    }
    game->whole = false;
    if (game->lives > 0) {
        game->lives--;
        game->board = game->savepoints[SAVEPOINTS - 1];
        for (int i = 0; i < SAVEPOINTS; i++) game->savepoints[i] = game->board;
        game->age = 1;
        return;
    }
    game->board = dm_board_opening(study->shuffles, size, next_draw(study).a | 1u << 31);
    for (int i = 0; i < SAVEPOINTS; i++) game->savepoints[i] = game->board;
    game->lives = (int)P(LIVES, 0);
    game->score = game->age = 0;
    game->whole = true;
}

DM_INLINE void take_turn(dm_study *study, int size, dm_rehearsal *game) {
    if (!game->legal) {
        learn_trace(study, size, game, 0);
        begin_again(study, size, game);
        return;
    }
    int best = 0;
    float best_sum = -1e30f;
    bool counts_points = !dm_shape_of(size)->horizon;
    DM_EACH_BIT (move, game->legal) {
        float sum = weight_sum(study, size, game->features[move]);
        sum += counts_points ? (float)(int64_t)game->points[move] : 0;
        best = sum > best_sum ? move : best;
        best_sum = sum > best_sum ? sum : best_sum;
    }
    if (game->traced >= (int)P(H, 16))
        learn_trace(study, size, game, value_of_sum(size, best_sum));
    dm_trace_step *step = &game->trace[game->traced++];
    dm_copy(step->features, game->features[best], (size_t)dm_feature_count(size) * 4);
    step->reward = counts_points ? (float)(int64_t)game->points[best] : 0;
    DM_UNROLL
    for (int i = 0; i < dm_feature_count(size); i++)
        dm_prefetch(&study->coherence[step->features[i]]);
    game->score += game->points[best];
    game->board = game->afters[best];
    dm_board_spawn(study->shuffles, size, &game->board, next_draw(study));
    if (++game->age % (uint32_t)P(BACK, 64) == 0) {
        for (int i = SAVEPOINTS - 1; i > 0; i--) game->savepoints[i] = game->savepoints[i - 1];
        game->savepoints[0] = game->board;
    }
}

DM_INLINE void self_play(dm_study *study, int size, uint64_t moves) {
    for (uint64_t played = 0; played < moves; played++) {
        dm_rehearsal *game = &study->lane->games[played % GAMES_AT_ONCE];
        take_turn(study, size, game);
        look_ahead(study, size, game);
    }
    study->lesson->moves += moves;
}

#endif
