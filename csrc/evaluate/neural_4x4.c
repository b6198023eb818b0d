/* The neural network for 4x4 as an evaluator. */
#include "neural_4x4.h"

#include "../powers.h"
#include "tuned.h"

_Static_assert(DM_LAYOUTS * sizeof(dm_wall_layout) <= DM_SCRATCH_SIZE, "the layouts must fit");

/* Within this total of the target, the search looks for the merge that makes it. */
enum { NEAR_TARGET = 24 };

/* How the search spends its nodes: most where stretches are lost, within a mean of a millisecond on
 * a slow processor. These, the margins and the cut after a 4 gave away the least for their nodes,
 * by the values of a wide search of 100,000 nodes, over 11,000 positions of six games. */
static const float nodes_by_walls[DM_MOST_WALLS + 1] = {2000, 2000, 2500, 3000,
                                                        5000, 7000, 9000, 9000};
#define DANGER_BONUS 8.0f /* a risky position gets up to this many budgets more */
#define DANGER 0.02f      /* the excess risk that earns half of that */
#define CLOSE_LEAD 1.0f   /* a lead of this share of the risk halves the nodes */
#define CLEAR_SHARE 0.15f /* what any lead leaves, as a shallow search can show a false one */

/* The share of stretches that the hint loses, by their walls. They follow from the blocks lost in
 * whole games, as a block with k large tiles is a stretch with k walls and one with k + 1. */
static const float stretch_losses[DM_MOST_WALLS + 1] = {0,      0,      0.0003f, 0.0005f,
                                                        0.001f, 0.009f, 0.195f,  0.96f};

/* With few walls no endgame teaches, and training's penalties overstate the risk. In a thousand
 * games played on from careless positions, the log odds of surviving lay near this line in those of
 * the searched safety. */
enum { MOST_UNTAUGHT_WALLS = 3 };
#define ESCAPE_SLOPE 1.25f
#define ESCAPE_OFFSET 0.75f

DM_INLINE const dm_neural_4x4 *neural_network_of(const dm_evaluation *evaluation) {
    return (const void *)evaluation->options->evaluator->weights;
}

DM_INLINE dm_progress progress_of_board(const dm_board *board) {
    return dm_progress_of(dm_board_total(4, board));
}

/* A safety is shown in percent, but a search for a target counts in chances. */
DM_INLINE float full_safety(const dm_evaluation *evaluation) {
    return evaluation->valuation.estimates_chances ? 1 : 100;
}

static void evaluate_neural(dm_evaluation *evaluation, const dm_choices *choices, float values[]) {
    uint64_t keys[DM_DIRECTIONS];
    DM_EACH_BIT (move, dm_recall_boards(evaluation, 4, choices, keys, values)) {
        dm_picked_rows picked;
        dm_activations hidden;
        dm_wall_layout *layouts = (void *)evaluation->scratch;
        int walls = dm_features_4x4(layouts, &choices->afters[move].board, &picked).walls;
        float log_odds = dm_apply_4x4(neural_network_of(evaluation), &picked, walls, &hidden);
        values[move] = full_safety(evaluation) * dm_logistic(-log_odds);
        *dm_memo_for(evaluation, keys[move]) = (dm_memo){keys[move], values[move]};
    }
}

static void evaluate_near_target(dm_evaluation *evaluation, const dm_choices *choices,
                                 float values[]) {
    evaluate_neural(evaluation, choices, values);
    DM_EACH_BIT (move, choices->legal)
        if (dm_board_ranks(4, &choices->afters[move].board) >> evaluation->target_rank)
            values[move] = 1;
}

static uint64_t neural_effort(const dm_evaluation *evaluation, float best, float second) {
    float safety = best / full_safety(evaluation), risk = 1 - safety;
    float lead = (best - second) / full_safety(evaluation) / (risk * safety + DM_LEAST_RISK);
    float nodes = nodes_by_walls[progress_of_board(&evaluation->root->board).walls];
    nodes *= 1 + DANGER_BONUS * risk * safety / (risk + DANGER);
    float closeness = 1 / (1 + lead * lead / (CLOSE_LEAD * CLOSE_LEAD));
    return (uint32_t)(nodes * (CLEAR_SHARE + (1 - CLEAR_SHARE) * closeness));
}

/* The share of a stretch's risk that lies at this place or later. */
static float risk_ahead(const dm_neural_4x4 *network, dm_progress now) {
    const int16_t *risks = network->shared_risks[now.walls][now.stretch & 1];
    int ahead = 0, whole = 1;
    for (int place = DM_STRETCH_OVERRUN / 2; place < DM_PLACES; place++) {
        int risk = risks[place] > 0 ? risks[place] : 0;
        whole += risk;
        ahead += place >= now.place ? risk : 0;
    }
    return (float)ahead / (float)whole;
}

/* The target is made at the end of a stretch. The game must survive its own excess risk, what is
 * left of this stretch's shared risk, and each stretch between. */
static float neural_chance(dm_evaluation *evaluation, const dm_state *after, dm_estimate searched) {
    const float negligible = 1e-9f;
    float safety = searched.value / full_safety(evaluation), chance = safety;
    dm_progress now = progress_of_board(&after->board);
    if (now.walls <= MOST_UNTAUGHT_WALLS && safety > 0 && safety < 1)
        chance = dm_logistic(ESCAPE_SLOPE * dm_log(safety / (1 - safety)) + ESCAPE_OFFSET);
    if (evaluation->valuation.estimates_chances)
        return chance;
    chance *= 1 - stretch_losses[now.walls] * risk_ahead(neural_network_of(evaluation), now);
    uint64_t end = ((uint64_t)1 << evaluation->target_rank) / DM_STRETCH;
    for (uint64_t stretch = now.stretch + 1; stretch < end && chance > negligible; stretch++)
        chance *= 1 - stretch_losses[dm_walls_in(stretch)];
    return chance;
}

/* A move is searched if its excess risk is at most `least` plus `share` more than the best one's.
 */
static dm_margin margin_of_risk(const dm_evaluation *evaluation, float least, float share) {
    return (dm_margin){(least + share) * full_safety(evaluation), -share};
}

static void begin_neural(dm_evaluation *evaluation) {
    dm_valuation *valuation = &evaluation->valuation;
    valuation->unit = "safety";
    valuation->evaluate = evaluate_neural;
    valuation->effort = neural_effort;
    if (evaluation->target_rank) {
        uint64_t target = (uint64_t)1 << evaluation->target_rank;
        valuation->chance_of = neural_chance;
        /* From afar, the safest move is the likeliest to reach any tile. */
        valuation->tie_margin = (dm_margin){1, 0};
        if (dm_board_total(4, &evaluation->root->board) + NEAR_TARGET >= target) {
            valuation->estimates_chances = true;
            valuation->evaluate = evaluate_near_target;
            valuation->tie_margin = (dm_margin){DM_LEAST_RISK, 0};
        }
    }
    /* A line with few moves left seldom overturns an estimate, so its margin is narrower. */
    dm_set_margins(valuation, margin_of_risk(evaluation, 0.0006f, 0.36f));
    valuation->margins[2] = margin_of_risk(evaluation, 0.0002f, 0.11f);
    valuation->margins[3] = margin_of_risk(evaluation, 0.0004f, 0.22f);
    valuation->root_margin = margin_of_risk(evaluation, 0.006f, 2.25f);
    valuation->rare_spawn_cut = 2;
    /* On a crowded board a move that looks safe may be fatal, and would hide the one way out. */
    valuation->reconsiders = true;
}

static uint32_t count_neural_weights(const dm_rules *rules) {
    return rules->columns == 4 && rules->rows == 4 ? sizeof(dm_neural_4x4) / sizeof(int16_t) : 0;
}

const dm_architecture DM_ON_PATH(dm_neural_4x4_architecture) = {
    .begin = begin_neural,
    .weight_count = count_neural_weights,
    .byte_pairs = DM_ROWS_4X4 * DM_WIDTH / 2,
    .knows_chances = true,
};
