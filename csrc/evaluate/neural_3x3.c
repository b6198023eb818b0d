/* The neural network for 3x3 as an evaluator. */
#include "neural_3x3.h"

#include "tuned.h"

/* How the search spends its nodes. Of the figures tried, these lost least against the exact
 * solution in about half a millisecond. */
#define NODES_3X3 12000.0f
#define CLOSE_3X3 0.05f  /* a lead of this share of the usual spread halves the nodes */
#define CLEAR_3X3 0.2f   /* the share that any lead leaves: on a strange board it may be false */
#define MARGIN_3X3 0.02f /* a move is searched if it is within this share of the best */

static void evaluate_3x3(dm_evaluation *evaluation, const dm_choices *choices, float values[]) {
    const dm_neural_3x3 *network = (const void *)evaluation->options->evaluator->weights;
    int target = evaluation->target_rank;
    uint64_t keys[DM_DIRECTIONS];
    DM_EACH_BIT (move, dm_recall_boards(evaluation, 3, choices, keys, values)) {
        const dm_board *after = &choices->afters[move].board;
        /* A tile above 1024 comes only of a typed board, by merges that the search sees. */
        values[move] = target && dm_board_ranks(3, after) >> target ? 1
                       : target > DM_TOP_RANK_3X3
                           ? 0
                           : dm_apply_3x3(network, dm_head_for_target(target), after);
        *dm_memo_for(evaluation, keys[move]) = (dm_memo){keys[move], values[move]};
    }
}

static uint64_t effort_3x3(const dm_evaluation *evaluation, float best, float second) {
    float spread = evaluation->target_rank ? best * (1 - best) + DM_LEAST_RISK : best / 4 + 1;
    float lead = (best - second) / spread / CLOSE_3X3;
    return (uint32_t)(NODES_3X3 * (CLEAR_3X3 + (1 - CLEAR_3X3) / (1 + lead * lead)));
}

static void begin_3x3(dm_evaluation *evaluation) {
    dm_valuation *valuation = &evaluation->valuation;
    valuation->unit = "points";
    valuation->evaluate = evaluate_3x3;
    valuation->effort = effort_3x3;
    valuation->counts_points = !evaluation->target_rank;
    valuation->estimates_chances = evaluation->target_rank;
    valuation->tie_margin = (dm_margin){0.0002f, 0.002f};
    dm_set_margins(valuation, (dm_margin){0, MARGIN_3X3});
    valuation->root_margin.share_of_best *= 2;
    /* A line with few moves left seldom overturns an estimate, so its margin is narrower. */
    valuation->margins[2].share_of_best *= 0.3f;
    valuation->margins[3].share_of_best *= 0.6f;
}

static uint32_t count_3x3_weights(const dm_rules *rules) {
    return rules->columns == 3 && rules->rows == 3 ? sizeof(dm_neural_3x3) / sizeof(int16_t) : 0;
}

const dm_architecture DM_ON_PATH(dm_neural_3x3_architecture) = {
    .begin = begin_3x3,
    .weight_count = count_3x3_weights,
    .byte_pairs = DM_ROWS_3X3 * DM_WIDTH / 2,
    .knows_chances = true,
};
