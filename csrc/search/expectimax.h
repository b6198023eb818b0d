/* Expectimax for both games: the value of an afterstate, looking `depth` further moves ahead. */
#ifndef DM_EXPECTIMAX_H
#define DM_EXPECTIMAX_H

#include "tree.h"

enum { DM_NODES_BETWEEN_CHECKS = 256 };

/* The recursion passes through these, so that each variant has its own copy of the code below. */
static dm_estimate dm_expect_3x3(dm_worker *worker, const dm_state *after, int depth);
static dm_estimate dm_expect_4x4(dm_worker *worker, const dm_state *after, int depth);
static dm_estimate dm_expect_5x5(dm_worker *worker, const dm_state *after, int depth);
static dm_estimate dm_expect_drop(dm_worker *worker, const dm_state *after, int depth);

DM_INLINE dm_estimate dm_expect(dm_worker *worker, int variant, const dm_state *after, int depth) {
    return variant == 3   ? dm_expect_3x3(worker, after, depth)
           : variant == 4 ? dm_expect_4x4(worker, after, depth)
           : variant == 5 ? dm_expect_5x5(worker, after, depth)
                          : dm_expect_drop(worker, after, depth);
}

static void dm_check_limits(dm_worker *worker) {
    const dm_hint_options *options = &worker->task.options;
    uint64_t next = worker->nodes + DM_NODES_BETWEEN_CHECKS;
    worker->next_check = next < worker->node_limit ? next : worker->node_limit;
    worker->stopped = worker->nodes >= worker->node_limit ||
                      dm_shared_load(worker->task.finished) ||
                      (options->should_stop && options->should_stop(options->context));
}

/* The player's turn: the best of a position's moves. */
DM_INLINE dm_estimate dm_choose(dm_worker *worker, int variant, const dm_state *position,
                                int depth) {
    dm_choices choices;
    dm_tree_choices(worker, variant, position, &choices);
    worker->nodes += (uint64_t)dm_count_bits(choices.legal) + 1;
    if (!choices.legal)
        return (dm_estimate){0, 1};

    uint32_t candidates = choices.legal;
    bool has_choice = candidates & (candidates - 1);
    if (depth == 1 || (has_choice && dm_tree_margin(worker, variant, depth) != DM_NO_MARGIN)) {
        float values[DM_MAX_MOVES], best = 0;
        dm_tree_evaluate(worker, variant, &choices, values);
        DM_EACH_BIT (move, choices.legal) {
            values[move] += choices.rewards[move];
            best = values[move] > best ? values[move] : best;
        }
        if (depth == 1)
            return (dm_estimate){best, 0};
        float bar = best - dm_tree_margin(worker, variant, depth);
        DM_EACH_BIT (move, choices.legal)
            candidates &= ~((uint32_t)(values[move] < bar) << move);
    }

    dm_estimate best = {-1, 1};
    DM_EACH_BIT (move, candidates) {
        dm_estimate estimate = dm_expect(worker, variant, &choices.afters[move], depth - 1);
        estimate.value += choices.rewards[move];
        best = estimate.value > best.value ? estimate : best;
    }
    return best;
}

/* Threads search the same tree from different ends, and find each other's work in the cache. */
DM_INLINE int dm_outcome_in_turn(const dm_worker *worker, int turn, int count) {
    if (worker->number == 0)
        return turn;
    int shifted = (turn + count / (worker->number / 2 + 1)) % count;
    return worker->number & 1 ? count - 1 - shifted : shifted;
}

/* Chance's turn: the mean over an afterstate's outcomes. Worthless once the worker has stopped. */
DM_INLINE dm_estimate dm_average(dm_worker *worker, int variant, const dm_state *after, int depth) {
    dm_estimate mean = {0, 0};
    uint64_t key = dm_cache_key(dm_tree_hash(variant, after), depth), data;
    if (dm_cache_find(&worker->task.cache, key, depth, &data)) {
        dm_copy(&mean, &data, sizeof mean);
        return mean;
    }
    if (worker->nodes >= worker->next_check && !worker->stopped)
        dm_check_limits(worker);
    if (worker->stopped)
        return mean;

    dm_outcome outcomes[DM_MAX_OUTCOMES];
    dm_estimate estimates[DM_MAX_OUTCOMES];
    int count = dm_tree_outcomes(variant, after, worker->task.prune && depth == 1, outcomes);
    bool all_at_once = variant == DM_VARIANT_DROP && depth == 1;
    if (all_at_once)
        dm_drop_last_moves(worker, &after->drop, count, estimates);
    for (int turn = 0; turn < count && !all_at_once; turn++) {
        int i = dm_outcome_in_turn(worker, turn, count);
        int its_depth = worker->task.prune ? depth - outcomes[i].unlikely : depth;
        dm_state position;
        dm_tree_follow(worker->task.engine, variant, after, outcomes[i], &position);
        estimates[i] = dm_choose(worker, variant, &position, its_depth > 1 ? its_depth : 1);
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

static dm_estimate dm_expect_3x3(dm_worker *worker, const dm_state *after, int depth) {
    return dm_average(worker, 3, after, depth);
}

static dm_estimate dm_expect_4x4(dm_worker *worker, const dm_state *after, int depth) {
    return dm_average(worker, 4, after, depth);
}

static dm_estimate dm_expect_5x5(dm_worker *worker, const dm_state *after, int depth) {
    return dm_average(worker, 5, after, depth);
}

static dm_estimate dm_expect_drop(dm_worker *worker, const dm_state *after, int depth) {
    return dm_average(worker, DM_VARIANT_DROP, after, depth);
}

#endif
