/* The n-tuple network as an evaluator. */
#include "network_2048.h"

#include "../powers.h"
#include "tuned.h"

_Static_assert(DM_CODE_BOOKS * sizeof(dm_code_book) <= DM_SCRATCH_SIZE, "the books must fit");

/* How the search spends its nodes, in each size's unit. Of the figures tried, these lost least
 * against a far longer search, for their time. */
typedef struct {
    float margin;
    float nodes; /* for a default hint */
    float close; /* a lead of this much over the second move halves the nodes */
    float safe;  /* the further the best value falls below this, the more nodes */
} tuple_budget;

static const tuple_budget tuple_budgets[] = {
    {.margin = 300, .nodes = 16000, .close = 1e9f, .safe = 0},
    {.margin = 50, .nodes = 12000, .close = 30, .safe = 2048},
    {.margin = 100, .nodes = 14000, .close = 100, .safe = 5000},
};

DM_INLINE void evaluate_tuples(int size, dm_evaluation *evaluation, const dm_choices *choices,
                               float values[]) {
    const dm_shuffles *shuffles = dm_engine_shuffles(evaluation->engine, size);
    const int16_t *weights = evaluation->options->evaluator->weights;
    dm_code_book *books = (void *)evaluation->scratch;
    uint32_t features[DM_DIRECTIONS][DM_MAX_FEATURES];
    uint64_t keys[DM_DIRECTIONS];
    uint32_t unknown = dm_recall_boards(evaluation, size, choices, keys, values);
    /* All the indices come first, so that the weights' cache misses then overlap. */
    DM_EACH_BIT (move, unknown)
        dm_features(shuffles, size, books, &choices->afters[move].board, features[move]);
    DM_EACH_BIT (move, unknown) {
        values[move] = dm_network_2048(size, weights, features[move]);
        *dm_memo_for(evaluation, keys[move]) = (dm_memo){keys[move], values[move]};
    }
}

DM_SPECIALISE(evaluate_tuples)

static uint64_t tuple_effort(const dm_evaluation *evaluation, float best, float second) {
    const float danger_bonus = 3; /* a position worth nothing gets this many budgets more */
    const tuple_budget *budget = &tuple_budgets[evaluation->rules->rows - DM_MIN_SIZE];
    float danger = best < budget->safe ? 1 - best / budget->safe : 0;
    return (uint32_t)(budget->nodes * (1 + danger_bonus * danger) /
                      (1 + (best - second) / budget->close));
}

static void begin_tuples(dm_evaluation *evaluation) {
    static const char *const units[] = {
        [DM_POINTS] = "points", [DM_MOVES] = "moves", [DM_FREE_CELLS] = "free cells"};
    /* A line with few moves left seldom overturns an estimate, so its margin is narrower. */
    const float share_at_2 = 0.12f, share_at_3 = 0.45f;
    int size = evaluation->rules->rows;
    float margin = tuple_budgets[size - DM_MIN_SIZE].margin;
    dm_valuation *valuation = &evaluation->valuation;
    valuation->unit = units[dm_tuple_layout_of(size)->reward];
    valuation->counts_points = dm_tuple_layout_of(size)->reward == DM_POINTS;
    valuation->evaluate = evaluate_tuples_for(size);
    valuation->effort = tuple_effort;
    dm_set_margins(valuation, (dm_margin){margin, 0});
    valuation->margins[2].absolute = share_at_2 * margin;
    valuation->margins[3].absolute = share_at_3 * margin;
}

static uint32_t count_tuple_weights(const dm_rules *rules) {
    return dm_is_tuned(rules->columns, rules->rows) ? dm_weight_count_2048(rules->rows) : 0;
}

const dm_architecture DM_ON_PATH(dm_network_2048_architecture) = {
    .begin = begin_tuples,
    .weight_count = count_tuple_weights,
};

/* Games on 5x5 end too seldom for a network to learn when. The tile totals at which they end lie
 * near a Weibull distribution of this shape, whose scale is this many times the largest tile of the
 * network's games at depth 1. Both were fitted to ten whole games of the default hint. */
#define LIFE_SHAPE 2.5f
#define SEARCH_GAIN 9.0f

/* Less the logarithm of the chance that a game lasts to this total. */
static float hazard_up_to(const dm_evaluation *evaluation, float total) {
    float usual_rank = (float)evaluation->options->evaluator->weights[dm_weight_count_2048(5)] /
                       (float)DM_RANK_ONE;
    return dm_exp(LIFE_SHAPE * (dm_log(total / SEARCH_GAIN) - usual_rank * DM_LOG_OF_2));
}

static float chance_5x5(dm_evaluation *evaluation, const dm_state *after, dm_estimate searched) {
    const float time_to_merge = 1.03f; /* a tile comes a little after the total that allows it */
    float total = (float)(int64_t)dm_board_total(5, &after->board);
    float target = (float)((int64_t)1 << evaluation->target_rank);
    float end = time_to_merge * (total > target ? total : target);
    float hazard = hazard_up_to(evaluation, end) - hazard_up_to(evaluation, total);
    return dm_within((1 - searched.risk) * dm_exp(-hazard), 0, 1);
}

static void begin_5x5(dm_evaluation *evaluation) {
    begin_tuples(evaluation);
    evaluation->valuation.chance_of = chance_5x5;
    /* The move that is best for the whole game is the likeliest to reach any tile. */
    evaluation->valuation.tie_margin = (dm_margin){1, 0};
}

static uint32_t count_5x5_weights(const dm_rules *rules) {
    return rules->columns == 5 && rules->rows == 5 ? dm_weight_count_2048(5) + 1 : 0;
}

const dm_architecture DM_ON_PATH(dm_network_5x5_architecture) = {
    .begin = begin_5x5,
    .weight_count = count_5x5_weights,
    .knows_chances = true,
};
