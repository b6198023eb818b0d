/* 2048 as the search sees it. */
#ifndef DM_TREE_2048_H
#define DM_TREE_2048_H

#include "../evaluate/compact_2048.h"
#include "search.h"

DM_INLINE const dm_shuffles *dm_worker_shuffles(const dm_worker *worker, int size) {
    return dm_engine_shuffles(worker->task.engine, size);
}

DM_INLINE bool dm_2048_counts_points(const dm_worker *worker, int size) {
    return dm_shape_of(size)->reward == DM_POINTS && worker->task.options.evaluator;
}

DM_INLINE const char *dm_2048_unit(const dm_worker *worker, int size) {
    if (!worker->task.options.evaluator)
        return "health";
    dm_reward reward = dm_shape_of(size)->reward;
    return reward == DM_POINTS ? "points" : reward == DM_MOVES ? "moves" : "free cells";
}

DM_INLINE void dm_2048_choices(const dm_worker *worker, int size, const dm_board *board,
                               dm_choices *choices) {
    dm_board afters[DM_DIRECTIONS];
    uint64_t points[DM_DIRECTIONS] = {0};
    choices->legal = dm_board_moves(dm_worker_shuffles(worker, size), size, board, afters,
                                    dm_2048_counts_points(worker, size) ? points : NULL);
    DM_UNROLL
    for (int direction = 0; direction < DM_DIRECTIONS; direction++) {
        choices->afters[direction].board = afters[direction];
        choices->rewards[direction] = (float)(int64_t)points[direction];
    }
}

DM_INLINE uint64_t dm_2048_hash(int size, const dm_board *after) {
    uint64_t words[4];
    dm_copy(words, after->cells, sizeof words);
    uint64_t hash = dm_mix(dm_mix(words[0]) + words[1]);
    return size < 5 ? hash : dm_mix(dm_mix(hash + words[2]) + words[3]);
}

/* The evaluator's estimate of each legal move's afterstate. */
DM_INLINE void dm_2048_evaluate(dm_worker *worker, int size, const dm_choices *choices,
                                float values[]) {
    const dm_shuffles *shuffles = dm_worker_shuffles(worker, size);
    const dm_evaluator *evaluator = worker->task.options.evaluator;
    if (!evaluator) {
        DM_EACH_BIT (move, choices->legal)
            values[move] = dm_compact_2048(shuffles, size, &choices->afters[move].board);
        return;
    }
    /* Seven estimates in ten were made before in the same search. The others' indices all come
     * first, so that their cache misses then overlap. */
    uint32_t features[DM_DIRECTIONS][DM_MAX_FEATURES], unknown = 0;
    uint64_t keys[DM_DIRECTIONS];
    DM_EACH_BIT (move, choices->legal) {
        keys[move] = dm_2048_hash(size, &choices->afters[move].board) ^ worker->memo_salt;
        const dm_memo *memo = &worker->memos[keys[move] % DM_MEMOS];
        values[move] = memo->value;
        unknown |= (uint32_t)(memo->key != keys[move]) << move;
    }
    DM_EACH_BIT (move, unknown)
        dm_features(shuffles, size, worker->books, &choices->afters[move].board, features[move]);
    DM_EACH_BIT (move, unknown) {
        values[move] = dm_network_2048(size, evaluator->weights, features[move]);
        worker->memos[keys[move] % DM_MEMOS] = (dm_memo){keys[move], values[move]};
    }
}

/* `likely_only` leaves out the 4s, unless the tile fills the board and so may end the game. */
DM_INLINE int dm_2048_outcomes(int size, const dm_board *after, bool likely_only,
                               dm_outcome outcomes[]) {
    uint32_t empties = dm_board_empties(size, after);
    bool with_fours = !likely_only || !(empties & (empties - 1));
    int count = 0;
    DM_EACH_BIT (cell, empties) {
        outcomes[count++] = (dm_outcome){(uint8_t)cell, 1, DM_SPAWN_LOTS - 1, 0};
        outcomes[count] = (dm_outcome){(uint8_t)cell, 2, 1, 1};
        count += with_fours;
    }
    return count;
}

/* How the search spends its nodes, in each trained evaluator's unit. The figures lost least against
 * a far longer search, for their time. */
typedef struct {
    float margin; /* how far below the best a move's estimate may be, and it still be searched */
    float nodes;  /* for a default hint */
    float close;  /* a lead of this much over the second move halves the nodes */
    float safe;   /* the further the best value falls below this, the more nodes */
} dm_2048_budget;

static const dm_2048_budget dm_2048_budgets[] = {
    {.margin = 300, .nodes = 16000, .close = 1e9f, .safe = 0},
    {.margin = 50, .nodes = 12000, .close = 30, .safe = 2048},
    {.margin = 100, .nodes = 14000, .close = 100, .safe = 5000},
};

/* A line with few moves left seldom overturns an estimate, so its margin is narrower. */
DM_INLINE float dm_2048_margin(const dm_worker *worker, int size, int depth) {
    if (!worker->task.options.evaluator)
        return DM_NO_MARGIN;
    float share = depth > 3 ? 1 : depth == 3 ? 0.45f : 0.12f;
    return share * dm_2048_budgets[size - DM_MIN_SIZE].margin;
}

/* The nodes that a default hint may spend, given the values of the best two moves so far. */
DM_INLINE uint64_t dm_2048_effort(const dm_worker *worker, int size, float best, float second) {
    const uint64_t compact_nodes = size == 3 ? 36000 : 24000;
    if (!worker->task.options.evaluator)
        return compact_nodes;
    const dm_2048_budget *budget = &dm_2048_budgets[size - DM_MIN_SIZE];
    float danger = best < budget->safe ? 1 - best / budget->safe : 0;
    return (uint32_t)(budget->nodes * (1 + 3 * danger) / (1 + (best - second) / budget->close));
}

#endif
