/* Drop Merge as the search sees it. */
#ifndef DM_TREE_DROP_H
#define DM_TREE_DROP_H

#include "../evaluate/compact_drop.h"
#include "search.h"

DM_INLINE const char *dm_drop_unit(const dm_worker *worker) {
    (void)worker;
    return "room";
}

DM_INLINE void dm_drop_choices(const dm_worker *worker, const dm_drop *drop, dm_choices *choices) {
    (void)worker;
    choices->legal = dm_drop_legal(drop);
    DM_EACH_BIT (move, choices->legal) {
        choices->afters[move].drop = *drop;
        choices->rewards[move] = 0;
        dm_drop_move(&choices->afters[move].drop, move);
    }
}

DM_INLINE void dm_drop_evaluate(dm_worker *worker, const dm_choices *choices, float values[]) {
    (void)worker;
    DM_EACH_BIT (move, choices->legal)
        values[move] = dm_compact_drop(&choices->afters[move].drop);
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

DM_INLINE float dm_drop_margin(const dm_worker *worker, float best) {
    (void)worker, (void)best;
    return DM_NO_MARGIN;
}

DM_INLINE uint64_t dm_drop_effort(const dm_worker *worker, float best, float second) {
    (void)worker, (void)best, (void)second;
    return 4000;
}

#endif
