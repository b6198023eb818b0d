/* The root of a search: iterative deepening under the limits, and the choice of a move. */
#include "search.h"

/* A default hint gives up a depth once it has spent this many times its budget. */
enum { OVERRUN = 3 };

/* What is known of each move at the root. */
typedef struct {
    dm_estimate moves[DM_MAX_MOVES];
    int best;
} move_standing;

/* The deepening of the root's moves by one measure: a target's chance, or the whole game's value.
 */
typedef struct {
    int target_rank, depth;
    bool finished;
    uint64_t nodes, last_cost, cost_before;
    dm_choices choices;
    move_standing standing;
} deepening;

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

/* A tie goes to the first. */
static int best_of(const move_standing *standing, uint32_t moves) {
    int best = dm_lowest_bit(moves);
    DM_EACH_BIT (move, moves)
        best = standing->moves[move].value > standing->moves[best].value ? move : best;
    return best;
}

/* Finds the best move. Beside a move that can survive, certain death is worth nothing, whatever
 * points it scores on the way. */
static void rank_moves(move_standing *standing, uint32_t moves) {
    uint32_t doomed = 0;
    DM_EACH_BIT (move, moves)
        doomed |= (uint32_t)(standing->moves[move].risk >= 1) << move;
    DM_EACH_BIT (move, doomed == moves ? 0 : doomed)
        standing->moves[move].value = 0;
    standing->best = best_of(standing, moves);
}

/* One more move of depth. Unless a depth was asked for, moves far behind keep their last value. */
static void search_root(dm_worker *worker, const dm_choices *choices, uint32_t moves, int depth,
                        move_standing *standing) {
    uint32_t waiting = worker->task.sweeps ? 0 : moves;
    float best = 0;
    if (worker->task.sweeps)
        dm_sweep(worker, choices, moves, depth - 1, standing->moves);
    while (waiting && !worker->stopped) {
        int move = best_of(standing, waiting);
        if (!worker->task.options.depth && depth > 2 &&
            standing->moves[move].value < dm_bar(worker->evaluation.valuation.root_margin, best))
            break;
        waiting &= ~(1u << move);
        dm_estimate *estimate = &standing->moves[move];
        *estimate = worker->code->expect(worker, &choices->afters[move], depth - 1);
        estimate->value += choices->rewards[move];
        best = estimate->risk < 1 && estimate->value > best ? estimate->value : best;
    }
    rank_moves(standing, moves);
}

/* A default hint starts a depth only if the growth so far says that it can afford to finish it. */
static bool can_afford(dm_worker *worker, const deepening *search, uint32_t moves) {
    const move_standing *standing = &search->standing;
    int best = best_of(standing, moves);
    uint32_t others = moves & ~(1u << best);
    uint64_t effort = worker->evaluation.valuation.effort(
        &worker->evaluation, standing->moves[best].value,
        others ? standing->moves[best_of(standing, others)].value : 0);
    worker->node_limit = worker->nodes - search->nodes + OVERRUN * effort;
    return search->nodes + search->last_cost * search->last_cost / search->cost_before <= effort;
}

/* Depth 1, which no limit cuts short. */
static void begin_deepening(dm_worker *worker, int target_rank, deepening *search) {
    const dm_task *task = &worker->task;
    const dm_valuation *valuation = &worker->evaluation.valuation;
    dm_choices *choices = &search->choices;
    float values[DM_MAX_MOVES];
    dm_aim(worker, target_rank);
    worker->code->list_choices(worker, &task->root, choices);
    valuation->evaluate(&worker->evaluation, choices, values);
    DM_EACH_BIT (move, choices->legal) {
        bool is_won = valuation->estimates_chances && dm_holds_target(task, &choices->afters[move]);
        search->standing.moves[move] = (dm_estimate){
            choices->rewards[move] + values[move],
            is_won ? 0 : sudden_risk(task, &choices->afters[move]),
        };
    }
    rank_moves(&search->standing, choices->legal);
    search->target_rank = target_rank;
    search->depth = 1;
    search->finished = worker->evaluation.status != DM_OK;
    search->nodes = search->last_cost = (uint64_t)dm_count_bits(choices->legal);
    search->cost_before = 1;
    worker->nodes += search->nodes;
}

/* Searches these moves one deeper, and returns whether the limits let it. */
static bool deepen_once(dm_worker *worker, deepening *search, uint32_t moves) {
    const dm_task *task = &worker->task;
    if (search->finished || search->depth == DM_MAX_DEPTH || search->depth == task->options.depth)
        return false;
    dm_aim(worker, search->target_rank);
    if (task->by_default && !can_afford(worker, search, moves))
        return false;
    uint64_t nodes_before = worker->nodes;
    move_standing deeper = search->standing;
    search_root(worker, &search->choices, moves, search->depth + 1, &deeper);
    if (worker->stopped) {
        search->finished = true;
        worker->stopped = !task->by_default; /* By default each measure has a budget of its own. */
        return false;
    }
    /* If every line is lost, keep the last values that told the moves apart. */
    if (task->prune && !worker->evaluation.valuation.estimates_chances &&
        deeper.moves[deeper.best].value == 0) {
        DM_EACH_BIT (move, moves)
            search->standing.moves[move].risk = deeper.moves[move].risk;
    } else {
        search->standing = deeper;
    }
    search->cost_before = search->last_cost + 1;
    search->last_cost = worker->nodes - nodes_before;
    search->nodes += search->last_cost;
    search->depth++;
    return true;
}

/* The move to play. If even the best is sure to lose, that is the one that may last longest, and
 * the quicker deaths are worth nothing. Exact values stay as they are, and come first. */
static int choose_move(dm_worker *worker, deepening *search, uint32_t moves) {
    dm_estimate *estimates = search->standing.moves;
    int best = best_of(&search->standing, moves);
    if (estimates[best].risk < 1 || worker->number != 0)
        return best;
    if (!worker->task.prune)
        DM_EACH_BIT (move, moves)
            moves &= ~((uint32_t)(estimates[move].value < estimates[best].value) << move);
    uint32_t lasting = dm_longest_lasting(worker, &search->choices, moves);
    DM_EACH_BIT (move, lasting >> best & 1 || !worker->task.prune ? 0 : moves & ~lasting)
        estimates[move].value = 0;
    return best_of(&search->standing, lasting);
}

/* The moves that the whole game chooses between: the wins, or else those of the best chance. */
static uint32_t tied_moves(const dm_task *task, const dm_choices *choices,
                           const move_standing *chances, dm_margin margin) {
    uint32_t wins = 0, tied = 0;
    float best = chances->moves[best_of(chances, choices->legal)].value;
    float bar = best - (margin.absolute + margin.share_of_best * best * (1 - best));
    DM_EACH_BIT (move, choices->legal) {
        wins |= (uint32_t)dm_holds_target(task, &choices->afters[move]) << move;
        tied |= (uint32_t)(chances->moves[move].value >= bar) << move;
    }
    return wins ? wins : tied;
}

/* Puts each move's chance, as the evaluator reports it, in the place of its searched value. */
static void report_chances(dm_worker *worker, deepening *search) {
    const dm_valuation *valuation = &worker->evaluation.valuation;
    dm_aim(worker, search->target_rank);
    DM_EACH_BIT (move, valuation->chance_of ? search->choices.legal : 0) {
        const dm_state *after = &search->choices.afters[move];
        dm_estimate *estimate = &search->standing.moves[move];
        float to_come = estimate->value - search->choices.rewards[move];
        dm_estimate searched = {to_come > 0 ? to_come : 0, estimate->risk};
        estimate->value = dm_holds_target(&worker->task, after) ? 1
                          : sudden_risk(&worker->task, after) >= 1
                              ? 0
                              : valuation->chance_of(&worker->evaluation, after, searched);
    }
}

/* For an evaluator that estimates chances. The two measures deepen in turn, so that a limit of time
 * or nodes still leaves a good choice between equal chances. */
static int search_chances(dm_worker *worker, deepening *chances) {
    const dm_margin margin = worker->evaluation.valuation.tie_margin;
    deepening whole_game;
    begin_deepening(worker, 0, &whole_game);
    uint32_t tied;
    bool went_deeper;
    do {
        went_deeper = deepen_once(worker, chances, chances->choices.legal);
        tied = tied_moves(&worker->task, &chances->choices, &chances->standing, margin);
        if (tied & (tied - 1))
            went_deeper |= deepen_once(worker, &whole_game, tied);
    } while (went_deeper);
    report_chances(worker, chances);
    return choose_move(worker, &whole_game, tied);
}

/* For the whole game, and for an evaluator that reads its chances from that search. */
static int search_whole_game(dm_worker *worker, deepening *search) {
    while (deepen_once(worker, search, search->choices.legal))
        continue;
    if (!search->target_rank)
        return choose_move(worker, search, search->choices.legal);
    deepening whole_game = *search;
    report_chances(worker, search);
    return choose_move(worker, &whole_game,
                       tied_moves(&worker->task, &search->choices, &search->standing,
                                  worker->evaluation.valuation.tie_margin));
}

void dm_deepen(dm_worker *worker, dm_hint *hint) {
    const dm_task *task = &worker->task;
    deepening search;
    begin_deepening(worker, task->options.target_rank, &search);
    int best = worker->evaluation.valuation.estimates_chances ? search_chances(worker, &search)
                                                              : search_whole_game(worker, &search);
    *hint = (dm_hint){
        .nodes = worker->nodes,
        .move = dm_public_move(&task->rules, best),
        .depth = search.depth,
        .legal_moves = dm_public_moves(&task->rules, search.choices.legal),
        .unit = search.target_rank ? "chance" : worker->evaluation.valuation.unit,
    };
    DM_EACH_BIT (move, search.choices.legal) {
        hint->values[dm_public_move(&task->rules, move)] = search.standing.moves[move].value;
        hint->risks[dm_public_move(&task->rules, move)] = search.standing.moves[move].risk;
    }
}
