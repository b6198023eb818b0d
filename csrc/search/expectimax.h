/* Expectimax for both games: the value of an afterstate, looking `depth` further moves ahead. */
#ifndef DM_EXPECTIMAX_H
#define DM_EXPECTIMAX_H

#include "tree.h"

/* Searches a move, and returns its estimate if that beats `best`. */
DM_INLINE dm_estimate dm_better_of(dm_worker *worker, const dm_choices *choices, int move,
                                   int depth, dm_estimate best) {
    dm_estimate estimate = worker->code->expect(worker, &choices->afters[move], depth - 1);
    estimate.value += choices->rewards[move];
    return estimate.value > best.value ? estimate : best;
}

/* The player's turn: the best of a position's moves. */
DM_INLINE dm_estimate dm_choose(dm_worker *worker, dm_kernel kernel, const dm_state *position,
                                int depth, dm_choices *choices) {
    const dm_valuation *valuation = &worker->evaluation.valuation;
    dm_tree_choices(worker, kernel, position, choices);
    uint32_t legal = choices->legal, candidates = legal;
    worker->nodes += (uint64_t)dm_count_bits(legal) + 1;
    if (!legal)
        return (dm_estimate){0, 1};

    const dm_margin *margin =
        &valuation->margins[depth < DM_MARGIN_DEPTHS ? depth : DM_MARGIN_DEPTHS - 1];
    bool has_choice = legal & (legal - 1);
    float values[DM_MAX_MOVES];
    if (depth == 1 || (has_choice && margin->absolute != DM_NO_MARGIN)) {
        float best = 0;
        valuation->evaluate(&worker->evaluation, choices, values);
        DM_EACH_BIT (move, legal) {
            values[move] += choices->rewards[move];
            best = values[move] > best ? values[move] : best;
        }
        if (depth == 1)
            return (dm_estimate){best, 0};
        float bar = dm_bar(*margin, best);
        DM_EACH_BIT (move, legal)
            candidates &= ~((uint32_t)(values[move] < bar) << move);
    }

    dm_estimate best = {-1, 1};
    DM_EACH_BIT (move, candidates)
        best = dm_better_of(worker, choices, move, depth, best);
    DM_EACH_BIT (move, valuation->reconsiders ? legal & ~candidates : 0)
        if (values[move] >= dm_bar(*margin, best.value))
            best = dm_better_of(worker, choices, move, depth, best);
    return best;
}

/* dm_choose at depth 1 for each of Drop Merge's deals, by the evaluator's shortcut. */
DM_INLINE void dm_choose_last_drops(dm_worker *worker, const dm_drop *after, int count,
                                    dm_estimate estimates[]) {
    uint32_t legal = dm_drop_legal(after);
    float best[DM_DROP_LAST_RANK] = {0};
    worker->evaluation.valuation.last_drops(&worker->evaluation, after, count, best);
    for (int i = 0; i < count; i++)
        estimates[i] = (dm_estimate){best[i], (float)!legal};
    worker->nodes += (uint64_t)(count * (dm_count_bits(legal) + 1));
}

/* Threads search the same tree from different ends, and find each other's work in the cache. */
DM_INLINE int dm_outcome_in_turn(const dm_worker *worker, int turn, int count) {
    if (worker->number == 0)
        return turn;
    int shifted = (turn + count / (worker->number / 2 + 1)) % count;
    return worker->number & 1 ? count - 1 - shifted : shifted;
}

/* Chance's turn: the mean over an afterstate's outcomes. Worthless once the worker has stopped. */
DM_INLINE dm_estimate dm_average(dm_worker *worker, dm_kernel kernel, const dm_state *after,
                                 int depth) {
    const dm_valuation *valuation = &worker->evaluation.valuation;
    if (valuation->estimates_chances && dm_holds_target(&worker->task, after))
        return (dm_estimate){1, 0};
    dm_estimate mean = {0, 0};
    uint64_t key = dm_cache_key(dm_tree_hash(worker, kernel, after), depth), data;
    if (dm_cache_find(&worker->task.cache, key, depth, &data)) {
        dm_copy(&mean, &data, sizeof mean);
        return mean;
    }
    if (worker->nodes >= worker->next_check && !worker->stopped)
        dm_check_limits(worker);
    if (worker->stopped)
        return mean;

    dm_frame *frame = &worker->frames[depth];
    dm_outcome *outcomes = frame->outcomes;
    dm_estimate *estimates = frame->estimates;
    int count = dm_tree_outcomes(worker, kernel, after, depth, outcomes);
    bool all_at_once = kernel == DM_KERNEL_DROP && depth == 1 && valuation->last_drops;
    if (all_at_once)
        dm_choose_last_drops(worker, &after->drop, count, estimates);
    for (int turn = 0; turn < count && !all_at_once; turn++) {
        int i = dm_outcome_in_turn(worker, turn, count);
        int left = depth - (outcomes[i].rank == worker->rare_rank) * valuation->rare_spawn_cut;
        dm_state position;
        dm_tree_follow(worker, kernel, after, outcomes[i], &position);
        estimates[i] = dm_choose(worker, kernel, &position, left > 1 ? left : 1, &frame->choices);
        if (worker->stopped)
            return mean;
    }

    /* Whole lots, summed in one order, keep a risk of 0 or 1 exact and every thread's sum equal. */
    float lots = 0;
    for (int i = 0; i < count; i++) {
        lots += (float)outcomes[i].lots;
        mean.value += (float)outcomes[i].lots * estimates[i].value;
        mean.risk += (float)outcomes[i].lots * estimates[i].risk;
    }
    mean = (dm_estimate){mean.value / lots, mean.risk / lots};
    dm_copy(&data, &mean, sizeof data);
    dm_cache_store(&worker->task.cache, key, depth, data);
    return mean;
}

#endif
