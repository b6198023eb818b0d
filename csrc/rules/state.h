/* Either game's position in the form that the rules work on, and its public form. */
#ifndef DM_STATE_H
#define DM_STATE_H

#include "2048.h"
#include "drop.h"
#include "grid.h"

/* A tuned board is the start of a grid, so `grid.cells` reads any board of 2048. */
typedef union {
    dm_board board;
    dm_grid grid;
    dm_drop drop;
} dm_state;

/* Accepts whatever play can lead to, which goes beyond the limits of a start. */
dm_status dm_state_read(dm_state *state, const dm_position *position);

/* For a position that dm_state_read has accepted. */
bool dm_position_can_start(const dm_position *position);

void dm_state_write(const dm_rules *rules, const dm_state *state, dm_position *position);
int dm_state_max_rank(const dm_rules *rules, const dm_state *state);

/* One way that chance can go on from an afterstate. Drop Merge has no use for `cell`. */
typedef struct {
    uint8_t cell, rank;
    uint16_t lots; /* its odds against the others */
} dm_outcome;

enum { DM_MAX_OUTCOMES = 2 * DM_GRID_CELLS }; /* Drop Merge has at most one for each rank */

/* These three return how many outcomes they have listed. */
int dm_state_outcomes(const dm_rules *rules, const dm_state *after,
                      dm_outcome outcomes[DM_MAX_OUTCOMES]);

DM_INLINE int dm_spawn_outcomes(uint64_t empties, dm_odds odds,
                                dm_outcome outcomes[DM_MAX_OUTCOMES]) {
    int count = 0;
    for (; empties; empties &= empties - 1) {
        uint8_t cell = (uint8_t)dm_lowest_bit_of_64(empties);
        outcomes[count] = (dm_outcome){cell, 1, odds.twos};
        count += odds.twos != 0;
        outcomes[count] = (dm_outcome){cell, 2, odds.fours};
        count += odds.fours != 0;
    }
    return count;
}

DM_INLINE int dm_deal_outcomes(const dm_drop *after, dm_outcome outcomes[DM_MAX_OUTCOMES]) {
    /* Play never passes this bound, but without it GCC warns that a byte's worth of ranks could. */
    int highest = dm_highest_deal(after);
    int count = highest < DM_DROP_LAST_RANK ? highest : DM_DROP_LAST_RANK;
    for (int rank = 1; rank <= count; rank++)
        outcomes[rank - 1] = (dm_outcome){0, (uint8_t)rank, (uint16_t)dm_lots_of_rank(after, rank)};
    return count;
}

/* Turns an afterstate into the position that an outcome makes of it. */
DM_INLINE void dm_state_follow(const dm_rules *rules, dm_state *state, dm_outcome outcome) {
    if (rules->game == DM_DROP_MERGE)
        state->drop.next = outcome.rank;
    else
        state->grid.cells[outcome.cell] = outcome.rank;
}

#endif
