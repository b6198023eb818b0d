/* The game tree of either game. `variant` is a constant in each caller, so one branch remains. */
#ifndef DM_TREE_H
#define DM_TREE_H

#include "tree_2048.h"
#include "tree_drop.h"

DM_INLINE const char *dm_tree_unit(const dm_worker *worker, int variant) {
    return variant == DM_VARIANT_DROP ? dm_drop_unit(worker) : dm_2048_unit(worker, variant);
}

DM_INLINE void dm_tree_choices(const dm_worker *worker, int variant, const dm_state *position,
                               dm_choices *choices) {
    if (variant == DM_VARIANT_DROP)
        dm_drop_choices(worker, &position->drop, choices);
    else
        dm_2048_choices(worker, variant, &position->board, choices);
}

DM_INLINE void dm_tree_evaluate(dm_worker *worker, int variant, const dm_choices *choices,
                                float values[]) {
    if (variant == DM_VARIANT_DROP)
        dm_drop_evaluate(worker, choices, values);
    else
        dm_2048_evaluate(worker, variant, choices, values);
}

DM_INLINE int dm_tree_outcomes(int variant, const dm_state *after, bool likely_only,
                               dm_outcome outcomes[]) {
    return variant == DM_VARIANT_DROP
               ? dm_drop_outcomes(&after->drop, outcomes)
               : dm_2048_outcomes(variant, &after->board, likely_only, outcomes);
}

/* The position that an outcome makes of an afterstate. */
DM_INLINE void dm_tree_follow(const dm_engine *engine, int variant, const dm_state *after,
                              dm_outcome outcome, dm_state *position) {
    if (variant == DM_VARIANT_DROP) {
        position->drop = after->drop;
        position->drop.next = outcome.rank;
    } else {
        position->board = after->board;
        dm_board_place(dm_engine_shuffles(engine, variant), variant, &position->board, outcome.cell,
                       outcome.rank);
    }
}

DM_INLINE uint64_t dm_tree_hash(int variant, const dm_state *after) {
    return variant == DM_VARIANT_DROP ? dm_drop_hash(&after->drop)
                                      : dm_2048_hash(variant, &after->board);
}

DM_INLINE float dm_tree_margin(const dm_worker *worker, int variant, int depth) {
    if (!worker->task.prune)
        return DM_NO_MARGIN;
    return variant == DM_VARIANT_DROP ? dm_drop_margin(worker)
                                      : dm_2048_margin(worker, variant, depth);
}

DM_INLINE uint64_t dm_tree_effort(const dm_worker *worker, int variant, float best, float second) {
    return variant == DM_VARIANT_DROP ? dm_drop_effort(worker, best, second)
                                      : dm_2048_effort(worker, variant, best, second);
}

#endif
