/* Drop Merge's network as an evaluator. */
#include "network_drop.h"

#include "evaluation.h"

/* Of the figures tried, these lost least against a far longer search, for their time. A clear lead
 * seldom changes with depth, so most nodes go to the close calls. */
#define DOUBLINGS_MARGIN 0.04f
enum { DOUBLINGS_CLOSE_CALL_NODES = 30000, DOUBLINGS_CLEAR_LEAD_NODES = 2000 };

DM_INLINE dm_drop_network network_of(const dm_evaluation *evaluation) {
    const dm_rules *rules = evaluation->rules;
    return (dm_drop_network){dm_drop_layout_of(rules->columns, rules->rows),
                             evaluation->options->evaluator->weights};
}

static void evaluate_doublings(dm_evaluation *evaluation, const dm_choices *choices,
                               float values[]) {
    /* The last move is the Discard if there is one, and every other is a column away from it. */
    dm_drop_network network = network_of(evaluation);
    dm_board_sums known;
    dm_sum_board(&network, &choices->afters[dm_highest_bit(choices->legal)].drop, &known);
    DM_EACH_BIT (move, choices->legal)
        values[move] = dm_network_drop(&network, &known, &choices->afters[move].drop);
}

static void last_drops_by_doublings(dm_evaluation *evaluation, const dm_drop *after, int count,
                                    float best[]) {
    dm_drop_network network = network_of(evaluation);
    dm_board_sums known;
    dm_sum_board(&network, after, &known);
    DM_EACH_BIT (move, dm_drop_legal(after)) {
        float values[DM_DEAL_RANKS];
        dm_drop moved = *after;
        dm_drop_move(&moved, move);
        float reward = dm_drop_reward(after, &moved);
        dm_network_drop_deals(&network, &known, &moved, count, values);
        for (int i = 0; i < count; i++)
            best[i] = values[i] + reward > best[i] ? values[i] + reward : best[i];
    }
}

static uint64_t doublings_effort(const dm_evaluation *evaluation, float best, float second) {
    (void)evaluation;
    return best - second > DOUBLINGS_MARGIN ? DOUBLINGS_CLEAR_LEAD_NODES
                                            : DOUBLINGS_CLOSE_CALL_NODES;
}

static float doublings_reward(const dm_drop *before, const dm_drop *after) {
    return dm_drop_reward(before, after);
}

static void begin_doublings(dm_evaluation *evaluation) {
    dm_valuation *valuation = &evaluation->valuation;
    valuation->unit = "doublings";
    valuation->evaluate = evaluate_doublings;
    valuation->effort = doublings_effort;
    valuation->drop_reward = doublings_reward;
    valuation->last_drops = last_drops_by_doublings;
    dm_set_margins(valuation, (dm_margin){DOUBLINGS_MARGIN, 0});
}

static uint32_t count_doublings_weights(const dm_rules *rules) {
    return dm_weight_count_drop(rules->columns, rules->rows);
}

const dm_architecture DM_ON_PATH(dm_network_drop_architecture) = {
    .begin = begin_doublings,
    .weight_count = count_doublings_weights,
};
