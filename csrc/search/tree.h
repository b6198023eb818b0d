/* The game tree of either game. `kernel` is a constant in each caller, so one branch remains. */
#ifndef DM_TREE_H
#define DM_TREE_H

#include "search.h"

DM_INLINE void dm_drop_choices(const dm_worker *worker, const dm_drop *drop, dm_choices *choices) {
    const dm_valuation *valuation = &worker->evaluation.valuation;
    choices->legal = dm_drop_legal(drop);
    DM_EACH_BIT (move, choices->legal) {
        dm_drop *after = &choices->afters[move].drop;
        *after = *drop;
        uint64_t points = dm_drop_move(after, move);
        choices->rewards[move] = valuation->drop_reward     ? valuation->drop_reward(drop, after)
                                 : valuation->counts_points ? (float)(int64_t)points
                                                            : 0;
    }
}

DM_INLINE void dm_grid_choices(const dm_worker *worker, const dm_grid *grid, dm_choices *choices) {
    dm_grid *afters[DM_DIRECTIONS];
    uint64_t points[DM_DIRECTIONS] = {0};
    for (int move = 0; move < DM_DIRECTIONS; move++)
        afters[move] = &choices->afters[move].grid;
    choices->legal = dm_grid_moves(&worker->task.rules, grid, afters,
                                   worker->evaluation.valuation.counts_points ? points : NULL);
    for (int move = 0; move < DM_DIRECTIONS; move++)
        choices->rewards[move] = (float)(int64_t)points[move];
}

DM_INLINE void dm_board_choices(const dm_worker *worker, int size, const dm_board *board,
                                dm_choices *choices) {
    const dm_shuffles *shuffles = dm_engine_shuffles(worker->task.engine, size);
    dm_lines lines[2];
    dm_board afters[DM_DIRECTIONS];
    choices->legal = dm_board_slide_all(shuffles, size, board, lines, afters);
    DM_UNROLL
    for (int move = 0; move < DM_DIRECTIONS; move++) {
        choices->afters[move].board = afters[move];
        choices->rewards[move] = 0;
    }
    if (!worker->evaluation.valuation.counts_points)
        return;
    DM_UNROLL
    for (int move = 0; move < DM_DIRECTIONS; move++)
        choices->rewards[move] =
            (float)(int64_t)dm_lines_points(size, &lines[dm_pass_of(size, move)], move);
}

DM_INLINE void dm_tree_choices(const dm_worker *worker, dm_kernel kernel, const dm_state *position,
                               dm_choices *choices) {
    if (kernel == DM_KERNEL_DROP)
        dm_drop_choices(worker, &position->drop, choices);
    else if (kernel == DM_KERNEL_PLAIN)
        dm_grid_choices(worker, &position->grid, choices);
    else
        dm_board_choices(worker, kernel, &position->board, choices);
}

/* The outcomes that are searched with `depth` moves left. */
DM_INLINE int dm_tree_outcomes(const dm_worker *worker, dm_kernel kernel, const dm_state *after,
                               int depth, dm_outcome outcomes[DM_MAX_OUTCOMES]) {
    if (kernel == DM_KERNEL_DROP)
        return dm_deal_outcomes(&after->drop, outcomes);
    uint64_t empties = kernel == DM_KERNEL_PLAIN
                           ? dm_grid_empties(&worker->task.rules, &after->grid)
                           : dm_board_empties(kernel, &after->board);
    bool fills_board = !(empties & (empties - 1));
    return dm_spawn_outcomes(empties, depth == 1 && !fills_board ? worker->last_odds : worker->odds,
                             outcomes);
}

/* The position that an outcome makes of an afterstate. */
DM_INLINE void dm_tree_follow(const dm_worker *worker, dm_kernel kernel, const dm_state *after,
                              dm_outcome outcome, dm_state *position) {
    if (kernel == DM_KERNEL_DROP || kernel == DM_KERNEL_PLAIN) {
        *position = *after;
        dm_state_follow(&worker->task.rules, position, outcome);
    } else {
        position->board = after->board;
        dm_board_place(dm_engine_shuffles(worker->task.engine, kernel), kernel, &position->board,
                       outcome.cell, outcome.rank);
    }
}

DM_INLINE uint64_t dm_tree_hash(const dm_worker *worker, dm_kernel kernel, const dm_state *after) {
    if (kernel == DM_KERNEL_DROP)
        return dm_drop_hash(&after->drop);
    return kernel == DM_KERNEL_PLAIN ? dm_grid_hash(&worker->task.rules, &after->grid)
                                     : dm_board_hash(kernel, &after->board);
}

#endif
