/* 2048's compact evaluator: the health of a board, from 0 to 100, with no file.
 *
 * Each row and column is charged for its disorder, its weight of tiles and its filled cells, and
 * credited for pairs that could merge. The choice of terms and their rough proportions follow
 * nneonneo/2048-ai. Here they are computed for eight lines at once rather than looked up, so they
 * serve every size and every tile. */
#include "tuned.h"

enum {
    LINES_AT_ONCE = 8,
    COST_OF_DISORDER = 47, /* times the climb, in rank^4, against a line's main direction */
    WORTH_OF_PAIR = 1400,
    CRAMPED_CELLS = 9, /* on a board of no more cells, a free one is worth far more */
};

DM_INLINE int32_t cost_of_tile(int cells) {
    return cells <= CRAMPED_CELLS ? 1400 : 270;
}

/* Also how much worse than a flawless board a lost game is. */
DM_INLINE int32_t cost_at_half_health(int cells) {
    return cells <= CRAMPED_CELLS ? 200000 : 500000;
}

/* `ranks` is indexed by step and line. An empty line costs nothing. */
DM_INLINE int32_t cost_of_lines(int32_t per_tile, int length, uint16_t ranks[][LINES_AT_ONCE]) {
    int32_t total = 0;
    for (int line = 0; line < LINES_AT_ONCE; line++) {
        int32_t cost = 0, rise = 0, fall = 0, last_power = 0, last_tile = -1;
        DM_UNROLL
        for (int step = 0; step < length; step++) {
            int32_t rank = ranks[step][line], cube = (uint16_t)(rank * rank * rank);
            int32_t power = cube * rank, climb = step ? power - last_power : 0;
            rise += climb > 0 ? climb : 0;
            fall -= climb < 0 ? climb : 0;
            /* The weight of a tile is close to 11 * rank^3.5, so that merging large ones pays. */
            cost += 2 * power + 16 * cube + (rank ? per_tile : 0);
            cost -= rank == last_tile ? WORTH_OF_PAIR : 0;
            last_tile = rank ? rank : last_tile;
            last_power = power;
        }
        total += cost + COST_OF_DISORDER * (rise < fall ? rise : fall);
    }
    return total;
}

/* A ratio stays above the 0 of a lost game, however large the tiles grow. */
DM_INLINE float health_at(int cells, int64_t cost) {
    return 100.0f * (float)cost_at_half_health(cells) / (float)(cost_at_half_health(cells) + cost);
}

DM_INLINE float health_of_board(const dm_shuffles *shuffles, int size, const dm_board *after) {
    int32_t cost = 0;
    DM_UNROLL
    for (int pass = 0; pass < dm_parts(size); pass++) {
        uint16_t ranks[DM_MAX_SIZE][LINES_AT_ONCE];
        DM_UNROLL
        for (int step = 0; step < size; step++) {
            dm_bytes lanes = dm_gather(size, after, shuffles->axes[pass][step]);
            dm_copy(ranks[step], &lanes, sizeof lanes);
        }
        cost += cost_of_lines(cost_of_tile(size * size), size, ranks);
    }
    return health_at(size * size, cost);
}

DM_INLINE void evaluate_boards(int size, dm_evaluation *evaluation, const dm_choices *choices,
                               float values[]) {
    const dm_shuffles *shuffles = dm_engine_shuffles(evaluation->engine, size);
    uint64_t keys[DM_DIRECTIONS];
    DM_EACH_BIT (move, dm_recall_boards(evaluation, size, choices, keys, values)) {
        values[move] = health_of_board(shuffles, size, &choices->afters[move].board);
        *dm_memo_for(evaluation, keys[move]) = (dm_memo){keys[move], values[move]};
    }
}

DM_SPECIALISE(evaluate_boards)

/* The cost of the lines that run across those of the square. */
static int32_t cost_across(const dm_square *square, int cells, int length) {
    uint8_t bytes[DM_MAX_SIDE][LINES_AT_ONCE];
    uint16_t ranks[DM_MAX_SIDE][LINES_AT_ONCE];
    dm_copy(bytes, square->lines, sizeof bytes);
    for (int step = 0; step < DM_MAX_SIDE; step++)
        for (int line = 0; line < LINES_AT_ONCE; line++)
            ranks[step][line] = bytes[step][line];
    int32_t cost = 0, per_tile = cost_of_tile(cells);
    DM_WITH_SIDE(length, LENGTH, cost = cost_of_lines(per_tile, LENGTH, ranks))
    return cost;
}

static float health_of_grid(const dm_rules *rules, const dm_grid *after) {
    int cells = rules->columns * rules->rows;
    dm_square rows = dm_grid_rows(rules, after), columns = rows;
    dm_transpose_square(&columns);
    return health_at(cells, (int64_t)cost_across(&rows, cells, rules->rows) +
                                cost_across(&columns, cells, rules->columns));
}

static void evaluate_grids(dm_evaluation *evaluation, const dm_choices *choices, float values[]) {
    DM_EACH_BIT (move, choices->legal) {
        const dm_grid *after = &choices->afters[move].grid;
        uint64_t key = dm_memo_key(evaluation, dm_grid_hash(evaluation->rules, after));
        dm_memo *memo = dm_memo_for(evaluation, key);
        if (memo->key != key)
            *memo = (dm_memo){key, health_of_grid(evaluation->rules, after)};
        values[move] = memo->value;
    }
}

/* Each budget keeps a default hint near a millisecond. Among the plain boards, depth pays most on
 * those about as large as 4x5: a smaller one is soon lost anyway, and a larger one hardly ever. */
static uint64_t health_effort(const dm_evaluation *evaluation, float best, float second) {
    const uint64_t cramped_nodes = 36000, tuned_nodes = 24000;
    const uint64_t roomy_cells = 22, roomy_nodes = 10000, nodes_per_cell = 1200;
    const dm_rules *rules = evaluation->rules;
    uint64_t cells = (uint64_t)rules->columns * rules->rows;
    (void)best, (void)second;
    if (dm_kernel_of(rules) == DM_KERNEL_PLAIN)
        return cells < roomy_cells ? nodes_per_cell * cells : roomy_nodes;
    return cells <= CRAMPED_CELLS ? cramped_nodes : tuned_nodes;
}

static void begin_health(dm_evaluation *evaluation) {
    bool is_plain = dm_kernel_of(evaluation->rules) == DM_KERNEL_PLAIN;
    evaluation->valuation.unit = "health";
    evaluation->valuation.evaluate =
        is_plain ? evaluate_grids : evaluate_boards_for(evaluation->rules->rows);
    evaluation->valuation.effort = health_effort;
}

const dm_architecture DM_ON_PATH(dm_compact_2048_architecture) = {.begin = begin_health};
