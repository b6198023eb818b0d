/* The root of a search: iterative deepening under the limits, and the choice of a move. */
#include "search.h"

/* A default hint gives up a depth once it has spent this many times its budget. */
enum { OVERRUN = 3 };

/* What is known of each move at the root. */
typedef struct {
    dm_estimate moves[DM_MAX_MOVES];
    int best;
} move_standing;

/* The chance that the very next tile ends the game. */
static float sudden_risk(const dm_task *task, const dm_state *after) {
    dm_outcome outcomes[DM_MAX_OUTCOMES];
    int count = dm_state_outcomes(&task->rules, after, outcomes), lots = 0, fatal = 0;
    for (int i = 0; i < count; i++) {
        dm_state position = *after;
        dm_state_follow(&task->rules, &position, outcomes[i]);
        lots += outcomes[i].lots;
        fatal += dm_state_legal(task->engine, &task->rules, &position) ? 0 : outcomes[i].lots;
    }
    return (float)fatal / (float)lots;
}

/* Finds the best move; a tie goes to the first. Beside a move that can survive, certain death is
 * worth nothing, whatever points it scores on the way. */
static void rank_moves(move_standing *standing, uint32_t legal) {
    uint32_t doomed = 0;
    DM_EACH_BIT (move, legal)
        doomed |= (uint32_t)(standing->moves[move].risk >= 1) << move;
    standing->best = dm_lowest_bit(legal);
    DM_EACH_BIT (move, legal) {
        if (doomed != legal && doomed >> move & 1)
            standing->moves[move].value = 0;
        if (standing->moves[move].value > standing->moves[standing->best].value)
            standing->best = move;
    }
}

static float second_value(const move_standing *standing, uint32_t legal) {
    float second = 0;
    DM_EACH_BIT (move, legal & ~(1u << standing->best))
        second = standing->moves[move].value > second ? standing->moves[move].value : second;
    return second;
}

/* One more move of depth. Unless a depth was asked for, moves far behind keep their last value. */
static void search_root(dm_worker *worker, const dm_choices *choices, int depth,
                        move_standing *standing) {
    uint32_t waiting = choices->legal;
    float best = 0;
    while (waiting && !worker->stopped) {
        int move = dm_lowest_bit(waiting);
        DM_EACH_BIT (other, waiting)
            move = standing->moves[other].value > standing->moves[move].value ? other : move;
        if (!worker->task.options.depth && depth > 2 &&
            standing->moves[move].value < dm_bar(worker->evaluation.valuation.root_margin, best))
            break;
        waiting &= ~(1u << move);
        dm_estimate *estimate = &standing->moves[move];
        *estimate = worker->code->expect(worker, &choices->afters[move], depth - 1);
        estimate->value += choices->rewards[move];
        best = estimate->risk < 1 && estimate->value > best ? estimate->value : best;
    }
    rank_moves(standing, choices->legal);
}

/* A default hint starts a depth only if the growth so far says that it can afford to finish it. */
static bool can_afford(dm_worker *worker, const move_standing *standing, uint32_t legal,
                       uint64_t last_cost, uint64_t cost_before) {
    uint64_t effort = worker->evaluation.valuation.effort(
        &worker->evaluation, standing->moves[standing->best].value, second_value(standing, legal));
    worker->node_limit = OVERRUN * effort;
    return worker->nodes + last_cost * last_cost / cost_before <= effort;
}

void dm_deepen(dm_worker *worker, dm_hint *hint) {
    const dm_task *task = &worker->task;
    dm_choices choices;
    move_standing standing;
    float values[DM_MAX_MOVES];
    worker->code->list_choices(worker, &task->root, &choices);
    worker->evaluation.valuation.evaluate(&worker->evaluation, &choices, values);
    DM_EACH_BIT (move, choices.legal)
        standing.moves[move] = (dm_estimate){choices.rewards[move] + values[move],
                                             sudden_risk(task, &choices.afters[move])};
    rank_moves(&standing, choices.legal);
    worker->nodes = (uint64_t)dm_count_bits(choices.legal);

    int depth = 1;
    int deepest = task->options.depth && task->options.depth < DM_MAX_DEPTH ? task->options.depth
                                                                            : DM_MAX_DEPTH;
    for (uint64_t last_cost = worker->nodes, cost_before = 1; depth < deepest; depth++) {
        if (task->by_default &&
            !can_afford(worker, &standing, choices.legal, last_cost, cost_before))
            break;
        uint64_t nodes_before = worker->nodes;
        move_standing deeper = standing;
        search_root(worker, &choices, depth + 1, &deeper);
        if (worker->stopped)
            break;
        /* If every line is lost, the last values that told the moves apart play on the longest. */
        if (task->prune && deeper.moves[deeper.best].value == 0) {
            DM_EACH_BIT (move, choices.legal)
                standing.moves[move].risk = deeper.moves[move].risk;
        } else {
            standing = deeper;
        }
        cost_before = last_cost + 1;
        last_cost = worker->nodes - nodes_before;
    }

    *hint = (dm_hint){
        .nodes = worker->nodes,
        .move = dm_public_move(&task->rules, standing.best),
        .depth = depth,
        .legal_moves = dm_public_moves(&task->rules, choices.legal),
        .unit = worker->evaluation.valuation.unit,
    };
    DM_EACH_BIT (move, choices.legal) {
        hint->values[dm_public_move(&task->rules, move)] = standing.moves[move].value;
        hint->risks[dm_public_move(&task->rules, move)] = standing.moves[move].risk;
    }
}
