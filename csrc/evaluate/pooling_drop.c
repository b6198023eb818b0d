/* Drop Merge's pooling network as an evaluator. */
#include "pooling_drop.h"

#include "evaluation.h"

/* A clear lead seldom changes with depth, so most nodes go to the close calls. A lead is clear at
 * this share of the points, or of the odds. */
#define CLEAR_POINTS_LEAD 0.02f
#define CLEAR_ODDS_LEAD 0.08f
enum { POOLING_CLOSE_CALL_NODES = 20000, POOLING_CLEAR_LEAD_NODES = 1500 };

/* The network cannot tell chances apart that are nearer than this; see dm_valuation. */
static const dm_margin POOLING_TIE = {0.0002f, 0.002f};

DM_INLINE dm_pooling_network pooling_network_of(const dm_evaluation *evaluation) {
    const dm_rules *rules = evaluation->rules;
    return (dm_pooling_network){dm_drop_layout_of(rules->columns, rules->rows),
                                (const dm_units *)evaluation->options->evaluator->weights};
}

/* A board from which each afterstate differs only in the column of its move. */
DM_INLINE dm_drop common_board(const dm_choices *choices) {
    int first = dm_lowest_bit(choices->legal), last = dm_highest_bit(choices->legal);
    dm_drop board = choices->afters[last].drop;
    if (last < board.columns)
        board.stacks[last] = choices->afters[first].drop.stacks[last];
    return board;
}

static void evaluate_by_pooling(dm_evaluation *evaluation, const dm_choices *choices,
                                float values[]) {
    dm_pooling_network network = pooling_network_of(evaluation);
    dm_drop board = common_board(choices);
    dm_pool pool;
    dm_pool_columns(&network, &board, &pool);
    DM_EACH_BIT (move, choices->legal) {
        const dm_drop *after = &choices->afters[move].drop;
        dm_units activity;
        dm_activate_move(&network, &pool, move, after, &activity);
        values[move] = dm_pooling_value(&network, after, &activity, evaluation->target_rank);
    }
}

static void last_drops_by_pooling(dm_evaluation *evaluation, const dm_drop *after, int count,
                                  float best[]) {
    dm_pooling_network network = pooling_network_of(evaluation);
    int target = evaluation->target_rank;
    float values[DM_DEAL_RANKS] = {0};
    dm_pool pool;
    dm_pool_columns(&network, after, &pool);
    DM_EACH_BIT (move, dm_drop_legal(after)) {
        dm_drop moved = *after;
        dm_units activity;
        float points = (float)(int64_t)dm_drop_move(&moved, move);
        dm_activate_move(&network, &pool, move, &moved, &activity);
        dm_pooling_values(&network, &moved, &activity, target, count, values);
        dm_keep_best(best, values, target ? 0 : points, count);
    }
}

static uint64_t points_effort(const dm_evaluation *evaluation, float best, float second) {
    (void)evaluation;
    return best - second > CLEAR_POINTS_LEAD * best ? POOLING_CLEAR_LEAD_NODES
                                                    : POOLING_CLOSE_CALL_NODES;
}

/* While the target is all but sure, or all but lost, the whole game's search makes the choice. */
static uint64_t chances_effort(const dm_evaluation *evaluation, float best, float second) {
    (void)evaluation;
    float lead = CLEAR_ODDS_LEAD * best * (1 - best);
    return best - second > lead || lead < POOLING_TIE.absolute ? POOLING_CLEAR_LEAD_NODES
                                                               : POOLING_CLOSE_CALL_NODES;
}

/* A share of the odds is about that share of the chance, or of the risk where that is smaller. */
static dm_margin chances_margin(const dm_evaluation *evaluation) {
    dm_pooling_network network = pooling_network_of(evaluation);
    const dm_drop *root = &evaluation->root->drop;
    dm_pool pool;
    dm_units activity;
    dm_pool_columns(&network, root, &pool);
    dm_activate_pool(&network, root, &pool.all, &activity);
    float chance = dm_pooling_value(&network, root, &activity, evaluation->target_rank);
    float of_chance = CLEAR_ODDS_LEAD * (1 - chance), of_risk = CLEAR_ODDS_LEAD * chance;
    return chance < 0.5f ? (dm_margin){POOLING_TIE.absolute, of_chance}
                         : (dm_margin){POOLING_TIE.absolute + of_risk, -of_risk};
}

static void begin_pooling(dm_evaluation *evaluation) {
    dm_valuation *valuation = &evaluation->valuation;
    valuation->unit = "points";
    valuation->evaluate = evaluate_by_pooling;
    valuation->last_drops = last_drops_by_pooling;
    if (evaluation->target_rank) {
        valuation->estimates_chances = true;
        valuation->effort = chances_effort;
        valuation->tie_margin = POOLING_TIE;
        dm_set_margins(valuation, chances_margin(evaluation));
    } else {
        valuation->counts_points = true;
        valuation->effort = points_effort;
        dm_set_margins(valuation, (dm_margin){0, CLEAR_POINTS_LEAD});
    }
}

static uint32_t count_pooling_weights(const dm_rules *rules) {
    dm_drop_layout layout = dm_drop_layout_of(rules->columns, rules->rows);
    return (uint32_t)dm_pooling_row_count(&layout) * DM_UNITS;
}

const dm_architecture DM_ON_PATH(dm_pooling_drop_architecture) = {
    .begin = begin_pooling,
    .weight_count = count_pooling_weights,
    .knows_chances = true,
};
