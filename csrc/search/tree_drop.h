/* Drop Merge as the search sees it. */
#ifndef DM_TREE_DROP_H
#define DM_TREE_DROP_H

#include "../evaluate/compact_drop.h"
#include "../evaluate/network_drop.h"
#include "search.h"

DM_INLINE const char *dm_drop_unit(const dm_worker *worker) {
    return worker->task.options.evaluator ? "doublings" : "room";
}

DM_INLINE dm_drop_network dm_network_of(const dm_evaluator *evaluator) {
    const dm_evaluator_header *board = &evaluator->header;
    return (dm_drop_network){dm_drop_layout_of(board->columns, board->rows), evaluator->weights};
}

DM_INLINE void dm_drop_choices(const dm_worker *worker, const dm_drop *drop, dm_choices *choices) {
    choices->legal = dm_drop_legal(drop);
    DM_EACH_BIT (move, choices->legal) {
        dm_drop *after = &choices->afters[move].drop;
        *after = *drop;
        dm_drop_move(after, move);
        choices->rewards[move] = worker->task.options.evaluator ? dm_drop_reward(drop, after) : 0;
    }
}

/* The evaluator's estimate of each legal move's afterstate. */
DM_OUT_OF_LINE void dm_drop_evaluate(dm_worker *worker, const dm_choices *choices, float values[]) {
    if (!worker->task.options.evaluator) {
        DM_EACH_BIT (move, choices->legal)
            values[move] = dm_compact_drop(&choices->afters[move].drop);
        return;
    }
    /* The last move is the Discard if there is one, and every other is a column away from it. */
    dm_drop_network network = dm_network_of(worker->task.options.evaluator);
    dm_board_sums known;
    dm_sum_board(&network, &choices->afters[dm_highest_bit(choices->legal)].drop, &known);
    DM_EACH_BIT (move, choices->legal)
        values[move] = dm_network_drop(&network, &known, &choices->afters[move].drop);
}

/* The last move of each deal's line, which is most of a search. The deal does not change where Now
 * can go, so each board is made once, and then valued with every deal as its Now. */
DM_OUT_OF_LINE void dm_drop_last_moves(dm_worker *worker, const dm_drop *after, int count,
                                       dm_estimate estimates[]) {
    const dm_evaluator *evaluator = worker->task.options.evaluator;
    uint32_t legal = dm_drop_legal(after);
    float best[DM_DEAL_RANKS] = {0}, values[DM_DEAL_RANKS];
    dm_drop_network network;
    dm_board_sums known;
    if (evaluator) {
        network = dm_network_of(evaluator);
        dm_sum_board(&network, after, &known);
    }
    DM_EACH_BIT (move, legal) {
        dm_drop moved = *after;
        dm_drop_move(&moved, move);
        float reward = evaluator ? dm_drop_reward(after, &moved) : 0;
        if (evaluator)
            dm_network_drop_deals(&network, &known, &moved, count, values);
        else
            dm_compact_drop_deals(&moved, count, values);
        for (int i = 0; i < count; i++)
            best[i] = values[i] + reward > best[i] ? values[i] + reward : best[i];
    }
    for (int i = 0; i < count; i++)
        estimates[i] = (dm_estimate){best[i], (float)!legal};
    worker->nodes += (uint64_t)(count * (dm_count_bits(legal) + 1));
}

DM_INLINE int dm_drop_outcomes(const dm_drop *after, dm_outcome outcomes[]) {
    int lots = dm_deal_lots(after->biggest), count = dm_lot_rank(lots - 1);
    for (int i = 0; i < count; i++)
        outcomes[i] = (dm_outcome){0, (uint8_t)(i + 1), 2 * i + 1 < lots ? 2 : 1, 0};
    return count;
}

/* Columns never interact, so a sum lets every order of them share a cache entry. */
DM_INLINE uint64_t dm_drop_hash(const dm_drop *after) {
    uint64_t hash = dm_mix(~(uint64_t)(after->now << 8 | after->discards));
    for (int column = 0; column < after->columns; column++)
        hash += dm_mix(after->stacks[column]);
    return hash;
}

/* How far below the best a move's estimate may be, and the move still be searched. */
DM_INLINE float dm_drop_margin(const dm_worker *worker) {
    return worker->task.options.evaluator ? 0.04f : 60;
}

/* The nodes that a default hint may spend, given the values of the best two moves so far. A clear
 * lead seldom changes with depth, so most go to the close calls. */
DM_INLINE uint64_t dm_drop_effort(const dm_worker *worker, float best, float second) {
    /* At each node the compact evaluator tries Now on every column. */
    uint64_t close_call =
        worker->task.options.evaluator ? 30000 : 90000u / worker->task.root.drop.columns;
    const uint64_t clear_lead = 2000;
    return best - second > dm_drop_margin(worker) ? clear_lead : close_call;
}

#endif
